/* A job looks at the Nano, greets a bridge or reads a sketch if it must, and then writes. */
#include "device/flash.h"

#include <glib/gi18n.h>

#include "device/bridge.h"
#include "device/flash-avrdude.h"
#include "device/kept-sketches.h"
#include "device/port-system.h"
#include "support/paths.h"

/* installation/mark.c puts the mark just after the vectors. */
#define MARK "Lifebridge"
#define VECTOR_SIZE 4
#define VECTOR_USART_RX 18
#define VECTOR_SPM_READY 25

#define OPTIBOOT_BAUD 115200
#define OLD_BOOTLOADER_BAUD 57600
#define ATMEGA168_BAUD 19200
#define PAGE_SIZE_BYTES 128
#define RAM_END_HIGH_BYTE 0x08

/* Shares of the progress bar. */
#define LOOKED 0.1
#define READ 0.4

typedef struct {
  LbAvrdudeTarget nano;
  LbOverwrite overwrite;
  LbImage image, present; /* what is to be written, and what is known of the Nano's flash */

  LbAvrdudeAction action;
  gboolean read_whole;
  LbBridge *bridge;
  char *copy;

  double fraction;
  LbFlashProgress progress;
  gpointer user_data;
} Job;

G_DEFINE_QUARK (lb_flash_error, lb_flash_error)

/* Nanos flashed one after another usually have the same bootloader, so its speed is tried first. */
static guint likely_baud = OPTIBOOT_BAUD;

/* Each step takes the task's reference. */
static void run_avrdude (GTask *task, LbAvrdudeAction action);

const char *
lb_firmware_to_string (LbFirmware firmware)
{
  static const char *const names[LB_N_FIRMWARES] = { "bridge", "cell", "panel" };

  return names[firmware];
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->nano.path);
  g_clear_object (&job->bridge);
  g_free (job->copy);
  g_free (job);
}

/* Takes the error, which is NULL for success. */
static void
end (GTask *task, GError *error)
{
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void
report (GTask *task, const char *stage, double fraction)
{
  Job *job = g_task_get_task_data (task);

  job->fraction = MAX (job->fraction, fraction);
  if (job->progress && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    job->progress (stage, job->fraction, job->copy, job->user_data);
}

static void
on_progress (double done, gpointer task)
{
  Job *job = g_task_get_task_data (task);
  double before = job->read_whole ? READ : LOOKED;

  if (job->action == LB_AVRDUDE_READ)
    report (task, _ ("Reading the sketch…"), LOOKED + (READ - LOOKED) * done);
  else if (job->action == LB_AVRDUDE_WRITE)
    report (task, done > 1 ? _ ("Checking what was written…") : _ ("Writing…"),
            1 - (1 - before) * (1 - done / 2));
}

/* What an image is. */

static gboolean
is_erased (const LbImage *image, guint start, guint length)
{
  for (guint i = start; i < start + length; i++)
    if (image->bytes[i] != 0xff)
      return FALSE;
  return TRUE;
}

static gboolean
is_ours (const LbImage *image)
{
  return lb_image_find (image, LB_AVRDUDE_HEAD_SIZE, MARK, sizeof MARK) != NULL;
}

/* Of our images only the bridge handles bytes from the serial port, and none handles SPM_READY. */
static gboolean
is_bridge (const LbImage *image)
{
  const guint8 (*vectors)[VECTOR_SIZE] = (gconstpointer) image->bytes;

  return is_ours (image) &&
         memcmp (vectors[VECTOR_USART_RX], vectors[VECTOR_SPM_READY], VECTOR_SIZE) != 0;
}

/* The chip reports an ATmega328P's signature, but its bootloader is known by its place and its
 * first instructions, which clear r1 and set the stack pointer. */
static gboolean
is_lgt8f (const LbImage *image)
{
  static const guint8 start[] = { 0x11, 0x24, 0x8f, 0xef, 0x98, 0xe0, 0x9e, 0xbf, 0x8d, 0xbf };

  return memcmp (image->bytes + LB_AVRDUDE_LGT_START, start, sizeof start) == 0;
}

/* Intel HEX does not name its chip. But avr-gcc's start-up code clears r1 and the status register,
 * and then loads the address of the last byte of RAM into r28 and r29. */
static gboolean
needs_more_ram (const LbImage *image)
{
  static const guint8 start[] = { 0x11, 0x24, 0x1f, 0xbe, 0xcf, 0xef };
  const guint8 *code = lb_image_find (image, LB_FLASH_SIZE - 2, start, sizeof start);
  guint next = code ? code[sizeof start] | code[sizeof start + 1] << 8 : 0;
  gboolean loads_r29 = (next & 0xf0f0) == 0xe0d0;
  guint value = (next >> 4 & 0xf0) | (next & 0x0f);

  return loads_r29 && value > RAM_END_HIGH_BYTE;
}

static guint
get_room (const Job *job)
{
  return job->nano.baud == OPTIBOOT_BAUD ? LB_OPTIBOOT_START : LB_BOOTLOADER_START;
}

/* The steps. */

/* The copy includes the erased flash after the sketch, as the sketch's own data may end in 0xff. It
 * goes beyond LB_BOOTLOADER_START only with a sketch that does, so that it fits either bootloader.
 */
static void
keep_copy_and_write (GTask *task)
{
  Job *job = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  job->present.size =
      is_erased (&job->present, LB_BOOTLOADER_START - PAGE_SIZE_BYTES, PAGE_SIZE_BYTES)
          ? LB_BOOTLOADER_START
          : get_room (job);
  job->copy = lb_kept_sketches_add (&job->present, &error);
  if (job->copy)
    run_avrdude (task, LB_AVRDUDE_WRITE);
  else
    end (task,
         g_error_new (LB_FLASH_ERROR, LB_FLASH_ERROR_FAILED,
                      _ ("No copy of the Nano’s sketch can be kept, so nothing was written. %s"),
                      error->message));
}

static void
on_greeting_over (GTask *task)
{
  Job *job = g_task_get_task_data (task);
  g_autofree char *name = g_filename_display_name (job->nano.path);
  const LbLayout *layout = lb_bridge_get_layout (job->bridge);

  g_signal_handlers_disconnect_by_data (job->bridge, task);
  lb_bridge_detach (job->bridge);
  if (!layout)
    run_avrdude (task, LB_AVRDUDE_WRITE);
  else
    end (
        task,
        g_error_new (
            LB_FLASH_ERROR, LB_FLASH_ERROR_SET_UP_BRIDGE,
            _ ("The Nano on %s is the bridge, and is set up for %d×%d cells. With this firmware it stops being the bridge."),
            name, layout->width, layout->height));
}

/* Optiboot cannot read the EEPROM, so the bridge itself is asked for its set-up. */
static void
greet (GTask *task)
{
  Job *job = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (LbTransport) transport = lb_transport_open (job->nano.path, &error);

  if (!transport) {
    end (task, error);
    return;
  }
  job->bridge = lb_bridge_new ();
  g_signal_connect_swapped (job->bridge, "greeted", G_CALLBACK (on_greeting_over), task);
  g_signal_connect_swapped (job->bridge, "lost", G_CALLBACK (on_greeting_over), task);
  lb_bridge_attach (job->bridge, transport, 0);
}

static GError *
find_obstacle (const Job *job, gboolean unknown_sketch)
{
  g_autofree char *name = g_filename_display_name (job->nano.path);

  if (is_lgt8f (&job->present))
    return g_error_new_literal (
        LB_FLASH_ERROR, LB_FLASH_ERROR_WRONG_CHIP,
        _ ("The chip on this board is an LGT8F328P, which reads voltages differently, so nothing was written. Use a Nano with an ATmega328P, 328PB or 328."));
  if (job->image.size > get_room (job))
    return g_error_new (
        LB_FLASH_ERROR, LB_FLASH_ERROR_BAD_IMAGE,
        _ ("The image takes %u bytes, but only %u are free below this Nano’s bootloader, so nothing was written. Make the sketch smaller, or choose an image without a bootloader."),
        job->image.size, get_room (job));
  if (unknown_sketch && !(job->overwrite & LB_OVERWRITE_SKETCH))
    return g_error_new (
        LB_FLASH_ERROR, LB_FLASH_ERROR_UNKNOWN_SKETCH,
        _ ("The Nano on %s runs a sketch that is not Lifebridge’s. Flashing replaces that sketch, and first keeps a copy that can be flashed back."),
        name);
  return NULL;
}

static void
choose_next_step (GTask *task)
{
  Job *job = g_task_get_task_data (task);
  gboolean unknown_sketch =
      !is_erased (&job->present, 0, LB_AVRDUDE_HEAD_SIZE) && !is_ours (&job->present);
  gboolean head_known = job->read_whole || job->present.size > 0;
  GError *obstacle = head_known ? find_obstacle (job, unknown_sketch) : NULL;

  if (obstacle)
    end (task, obstacle);
  else if (!head_known || (unknown_sketch && !job->read_whole))
    run_avrdude (task, LB_AVRDUDE_READ);
  else if (unknown_sketch)
    keep_copy_and_write (task);
  else if (is_bridge (&job->present) && !is_bridge (&job->image) &&
           !(job->overwrite & LB_OVERWRITE_BRIDGE))
    greet (task);
  else
    run_avrdude (task, LB_AVRDUDE_WRITE);
}

/* The likely speed, the other one of a 328P, and last the speed at which an ATmega168 can at least
 * be named. */
static void
try_next_speed (GTask *task)
{
  Job *job = g_task_get_task_data (task);

  if (job->nano.baud != likely_baud)
    job->nano.baud = ATMEGA168_BAUD;
  else
    job->nano.baud = likely_baud == OPTIBOOT_BAUD ? OLD_BOOTLOADER_BAUD : OPTIBOOT_BAUD;
  report (task, _ ("Trying another speed…"), LOOKED / 2);
  run_avrdude (task, LB_AVRDUDE_LOOK);
}

static void
on_avrdude_done (GObject *source, GAsyncResult *result, gpointer task)
{
  Job *job = g_task_get_task_data (task);
  GError *error = NULL;

  if (lb_avrdude_run_finish (result, &error) && job->action != LB_AVRDUDE_WRITE) {
    if (job->nano.baud != ATMEGA168_BAUD)
      likely_baud = job->nano.baud;
    job->read_whole = job->action == LB_AVRDUDE_READ;
    choose_next_step (task);
  } else if (g_error_matches (error, LB_FLASH_ERROR, LB_FLASH_ERROR_NO_BOOTLOADER) &&
             job->nano.baud != ATMEGA168_BAUD) {
    g_error_free (error);
    try_next_speed (task);
  } else {
    end (task, error);
  }
}

static void
run_avrdude (GTask *task, LbAvrdudeAction action)
{
  Job *job = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task)) {
    g_object_unref (task);
    return;
  }
  job->action = action;
  on_progress (0, task);
  lb_avrdude_run_async (action, &job->nano,
                        action == LB_AVRDUDE_WRITE ? &job->image : &job->present, on_progress,
                        g_task_get_cancellable (task), on_avrdude_done, task);
}

static gboolean
load_image (LbImage *image, const char *file, GError **error)
{
  g_autofree char *name = g_filename_display_name (file);
  g_autoptr (GError) fault = NULL;

  lb_image_erase (image);
  lb_image_add_file (image, file, LB_CHIP_NANO, &fault);
  /* The wrong board comes first, as it also explains a file that goes beyond the flash. */
  if (needs_more_ram (image))
    g_set_error (error, LB_FLASH_ERROR, LB_FLASH_ERROR_BAD_IMAGE,
                 _ ("“%s” was built for another board. In the Arduino IDE, choose Arduino Nano."),
                 name);
  else if (fault)
    g_propagate_error (error, g_steal_pointer (&fault));
  else if (is_erased (image, 0, VECTOR_SIZE))
    g_set_error (error, LB_FLASH_ERROR, LB_FLASH_ERROR_BAD_IMAGE,
                 _ ("“%s” holds no sketch: it has nothing at address 0."), name);
  else
    return TRUE;
  return FALSE;
}

/* avrdude does not check the port's lock, and explains a failed open less well. */
static gboolean
check_port (const char *path, GError **error)
{
  g_autoptr (LbTransport) transport = lb_transport_open (path, error);

  return transport != NULL;
}

void
lb_flash_file_async (const char *path, const char *file, LbOverwrite overwrite,
                     LbFlashProgress progress, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  GError *error = NULL;
  Job *job = g_new0 (Job, 1);

  /* Complete, because avrdude gives names such as "net:…" and "usb" a meaning of its own. */
  job->nano.path = lb_port_system_complete (path);
  job->nano.baud = likely_baud;
  job->overwrite = overwrite;
  job->progress = progress;
  job->user_data = user_data;
  g_task_set_task_data (task, job, job_free);

  if (!load_image (&job->image, file, &error) || !check_port (job->nano.path, &error)) {
    end (task, error);
    return;
  }
  report (task, _ ("Looking for the bootloader…"), 0);
  run_avrdude (task, LB_AVRDUDE_LOOK);
}

void
lb_flash_async (const char *path, LbFirmware firmware, LbOverwrite overwrite,
                LbFlashProgress progress, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer user_data)
{
  g_autofree char *name = g_strconcat (lb_firmware_to_string (firmware), ".hex", NULL);
  g_autofree char *file = lb_paths_find_firmware (name);

  if (file)
    lb_flash_file_async (path, file, overwrite, progress, cancellable, callback, user_data);
  else
    g_task_report_new_error (
        NULL, callback, user_data, NULL, LB_FLASH_ERROR, LB_FLASH_ERROR_NOT_INSTALLED, "%s",
        _ ("This Lifebridge was built without its firmware. Install avr-gcc and avr-libc, and build it again."));
}

gboolean
lb_flash_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

LbOverwrite
lb_flash_error_get_question (const GError *error)
{
  if (g_error_matches (error, LB_FLASH_ERROR, LB_FLASH_ERROR_UNKNOWN_SKETCH))
    return LB_OVERWRITE_SKETCH;
  return g_error_matches (error, LB_FLASH_ERROR, LB_FLASH_ERROR_SET_UP_BRIDGE)
             ? LB_OVERWRITE_BRIDGE
             : LB_OVERWRITE_NOTHING;
}

GError *
lb_flash_error_new_not_a_tile (const char *signature)
{
  return g_error_new (
      LB_FLASH_ERROR, LB_FLASH_ERROR_WRONG_CHIP,
      _ ("This chip has the signature %s, so nothing was written. A tile needs an ATmega88PA, which has 1E 93 0F."),
      signature);
}

GError *
lb_flash_error_new_tile_unfinished (const char *cause)
{
  if (!cause)
    return g_error_new_literal (
        LB_FLASH_ERROR, LB_FLASH_ERROR_PARTLY_WRITTEN,
        _ ("The tile is not finished. Program it again before you use it."));
  return g_error_new (
      LB_FLASH_ERROR, LB_FLASH_ERROR_PARTLY_WRITTEN,
      /* Translators: %s is a sentence that names the cause. */
      _ ("%s The tile is not finished. Take it out, check its contacts, and program it again."),
      cause);
}
