#include "device/flash-avrdude.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "device/child.h"
#include "device/flash.h"
#include "device/tile-fuses.h"
#include "support/files.h"

/* Without progress. At the wrong speed, avrdude may wait without end for a sketch to stop sending.
 */
#define TIMEOUT_S 10
/* A sound run says far less. A failing one may complain about every byte. */
#define LONGEST_TRANSCRIPT 65536
/* avrdude says this after 5 s of silence, and then tries each further byte for as long. */
#define SILENCE "not responding"
#define BAR_LENGTH 50
#define DUMP_ROW 16
/* The period of a programmer's clock in microseconds. A new chip runs at 1 MHz, and needs more than
 * four of its cycles. */
#define TILE_BIT_CLOCK "8"

#define LOOK_COMMANDS                                                                              \
  "dump flash 0 " G_STRINGIFY (                                                                    \
      LB_AVRDUDE_HEAD_SIZE) "\n"                                                                   \
                            "dump flash " G_STRINGIFY (LB_AVRDUDE_LGT_START) " " G_STRINGIFY (     \
                                DUMP_ROW) "\nquit\n"

typedef struct {
  LbAvrdudeAction action;
  LbAvrdudeTarget *target;
  LbImage *image;
  char *file; /* temporary: the image on its way to or from avrdude */

  GSubprocess *process;
  GString *transcript; /* standard error, then standard output */
  gsize errors_length; /* of the first part */
  guint open_pipes;
  gulong cancel_handler;
  double done;
  guint watchdog;
  gboolean stuck;

  LbAvrdudeProgress progress;
  gpointer user_data;
} Run;

/* The chips that run an image for the ATmega328P. */
static const struct {
  const char *signature, *part;
} chips[] = {
  { "1E 95 0F", "atmega328p" },
  { "1E 95 16", "atmega328pb" },
  { "1E 95 14", "atmega328" },
};

static void
run_free (gpointer data)
{
  Run *run = data;

  if (run->file)
    g_unlink (run->file);
  g_free (run->file);
  g_clear_object (&run->process);
  g_string_free (run->transcript, TRUE);
  g_free (run);
}

static gboolean
writes (const Run *run)
{
  return run->action == LB_AVRDUDE_WRITE || run->action == LB_AVRDUDE_PROGRAM_TILE;
}

/* Reading the transcript. */

/* The first match, of either case, with its groups replaced as in g_regex_replace(); or NULL. */
static char *
extract (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *found = NULL;

  if (!g_regex_match (regex, text, 0, &match))
    return NULL;
  found = g_match_info_expand_references (match, replacement, NULL);
  return g_utf8_make_valid (found, -1);
}

/* What follows the chip's first answer, or NULL. Version 7 goes on with "0x1e9406 (probably m168)",
 * and version 8 with "1E 94 06 (ATmega168, ATmega168A)". */
static const char *
find_answer (const Run *run)
{
  return strstr (run->transcript->str, "evice signature = ");
}

static char *
read_signature (const char *answer)
{
  return extract (answer, "= (?:0x)?(\\w\\w) ?(\\w\\w) ?(\\w\\w)", "\\U\\1 \\2 \\3");
}

static char *
read_chip_name (const char *answer)
{
  g_autofree char *line = g_strndup (answer, strcspn (answer, "\n"));
  char *name = extract (line, "\\(probably m(\\w+)", "ATmega\\U\\1");

  return name ? name : extract (line, "\\((?:probably )?(\\w+)", "\\1");
}

/* From 0 to 1. */
static double
read_bar (const char *text, const char *label)
{
  const char *bar = text ? strstr (text, label) : NULL;

  return bar ? MIN (strspn (bar + strlen (label), "#") / (double) BAR_LENGTH, 1) : 0;
}

static double
read_progress (const Run *run)
{
  const char *answer = find_answer (run);

  return read_bar (answer, "Writing | ") + read_bar (answer, "Reading | ");
}

static gboolean
read_dump_row (const char *answer, guint address, LbImage *image)
{
  /* A row may follow the prompt, where avrdude does not repeat the command. */
  g_autofree char *pattern = g_strdup_printf ("(?:\\n|avrdude> )%04x  (.*)", address);
  g_autofree char *row = extract (answer, pattern, "\\1");
  const char *cursor = row;
  char *end;

  if (!cursor)
    return FALSE;
  for (guint i = 0; i < DUMP_ROW; i++, cursor = end) {
    image->bytes[address + i] = g_ascii_strtoull (cursor, &end, 16);
    if (end == cursor)
      return FALSE;
  }
  return TRUE;
}

/* Version 7.0 asks for single bytes, which a bootloader answers with zeros. */
static void
read_dumps (const char *answer, LbImage *image)
{
  static const guint8 zeros[LB_AVRDUDE_HEAD_SIZE];
  gboolean whole = read_dump_row (answer, LB_AVRDUDE_LGT_START, image);

  for (guint address = 0; address < LB_AVRDUDE_HEAD_SIZE; address += DUMP_ROW)
    whole &= read_dump_row (answer, address, image);
  image->size = whole && memcmp (image->bytes, zeros, sizeof zeros) != 0 ? sizeof zeros : 0;
}

/* The outcome. */

static gboolean
check_chip (Run *run, const char *answer, GError **error)
{
  g_autofree char *signature = read_signature (answer);
  g_autofree char *name = read_chip_name (answer);

  for (gsize i = 0; i < G_N_ELEMENTS (chips); i++)
    if (g_strcmp0 (signature, chips[i].signature) == 0) {
      run->target->part = chips[i].part;
      return TRUE;
    }
  g_set_error (
      error, LB_FLASH_ERROR, LB_FLASH_ERROR_WRONG_CHIP,
      /* Translators: a name such as ATmega168, or "unknown"; then three bytes. */
      _ ("The chip on this board (%s, signature %s) cannot run the firmware, so nothing was written. Use a Nano with an ATmega328P, 328PB or 328."),
      name ? name : C_ ("chip", "unknown"), signature ? signature : "?");
  return FALSE;
}

static char *
describe_cause (const Run *run, const char *text)
{
  /* The first error names the cause, and the others follow from it. Version 8 writes "Error:". */
  g_autofree char *first = extract (text, "error[:,] +([^\\r\\n]+)", "\\1");

  if (run->stuck || strstr (text, SILENCE))
    return g_strdup (run->action == LB_AVRDUDE_PROGRAM_TILE
                         ? _ ("The programmer does not answer.")
                         : _ ("The bootloader stopped answering."));
  if (strstr (text, "mismatch"))
    return g_strdup (_ ("What was read back differs from what was written."));
  return g_strdup_printf (_ ("avrdude broke off (%s)."), first ? first : _ ("no answer"));
}

static GError *
explain_failure (const Run *run)
{
  const char *answer = find_answer (run);
  g_autofree char *cause = describe_cause (run, answer ? answer : run->transcript->str);
  g_autofree char *tried_port = extract (run->transcript->str, "using port", "");

  if (run->action == LB_AVRDUDE_LOOK && tried_port && !answer)
    return g_error_new_literal (
        LB_FLASH_ERROR, LB_FLASH_ERROR_NO_BOOTLOADER,
        _ ("No bootloader answers at any speed, so nothing was written. Check that this port is a Nano’s and that nothing is wired to its pins RX, TX and RST, then try again."));
  if (run->action == LB_AVRDUDE_WRITE && answer)
    return g_error_new (
        LB_FLASH_ERROR, LB_FLASH_ERROR_PARTLY_WRITTEN,
        /* Translators: %s is a sentence that names the cause. */
        _ ("%s The Nano may hold only a part of the firmware, so do not use it yet. It has come to no harm: check its USB cable, and flash it again."),
        cause);
  return g_error_new (
      LB_FLASH_ERROR, LB_FLASH_ERROR_FAILED,
      /* Translators: %s is a sentence that names the cause. */
      _ ("%s Nothing was written, so the Nano is as it was. Check its USB cable, and try again."),
      cause);
}

static GError *
explain_tile_failure (const Run *run)
{
  const char *text = run->transcript->str, *answer = find_answer (run);
  g_autofree char *cause = describe_cause (run, answer ? answer : text);
  g_autofree char *signature = answer ? read_signature (answer) : NULL;
  g_autofree char *unknown = extract (text, "(cannot|can't) find programmer id", "");

  if (unknown)
    return g_error_new (LB_FLASH_ERROR, LB_FLASH_ERROR_FAILED,
                        _ ("avrdude knows no programmer “%s”. “avrdude -c '?'” lists them."),
                        run->target->programmer);
  /* Every signature begins with the maker's byte. */
  if (signature ? !g_str_has_prefix (signature, "1E") : !!strstr (text, "initialization failed"))
    return g_error_new_literal (
        LB_FLASH_ERROR, LB_FLASH_ERROR_NO_CHIP,
        _ ("No chip answers the programmer. Check that a tile is in the socket and has power, and that the cable is the right way round."));
  if (!signature)
    return g_error_new (
        LB_FLASH_ERROR, LB_FLASH_ERROR_FAILED,
        /* Translators: %s is a sentence that names the cause. */
        _ ("%s Nothing was written. Check the programmer’s cable, its name, its port and its speed."),
        cause);
  if (!g_str_equal (signature, "1E 93 0F"))
    return lb_flash_error_new_not_a_tile (signature);
  return lb_flash_error_new_tile_unfinished (cause);
}

static gboolean
take_outcome (Run *run, gboolean succeeded, GError **error)
{
  const char *answer = find_answer (run);

  if (run->action == LB_AVRDUDE_LOOK && answer && !check_chip (run, answer, error))
    return FALSE;
  if (!succeeded || !answer) {
    g_propagate_error (error, run->action == LB_AVRDUDE_PROGRAM_TILE ? explain_tile_failure (run)
                                                                     : explain_failure (run));
    return FALSE;
  }
  if (writes (run))
    return TRUE;

  lb_image_erase (run->image);
  if (run->action == LB_AVRDUDE_READ)
    return lb_image_add_file (run->image, run->file, LB_CHIP_NANO, error);
  read_dumps (answer, run->image);
  return TRUE;
}

/* The process. */

static void
on_exited (GObject *process, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Run *run = g_task_get_task_data (task);
  GError *error = NULL;

  g_clear_handle_id (&run->watchdog, g_source_remove);
  g_cancellable_disconnect (g_task_get_cancellable (task), run->cancel_handler);
  if (take_outcome (run, g_subprocess_wait_check_finish (run->process, result, NULL), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_stuck (gpointer data)
{
  Run *run = data;

  run->watchdog = 0;
  run->stuck = TRUE;
  g_subprocess_force_exit (run->process);
}

static void
restart_watchdog (Run *run)
{
  g_clear_handle_id (&run->watchdog, g_source_remove);
  run->watchdog = g_timeout_add_once (TIMEOUT_S * 1000, on_stuck, run);
}

static void
on_cancelled (GCancellable *cancellable, Run *run)
{
  g_subprocess_force_exit (run->process);
}

static gboolean
must_stop (const Run *run)
{
  return strstr (run->transcript->str, SILENCE) || run->transcript->len > LONGEST_TRANSCRIPT;
}

static void
take_output (Run *run, GBytes *bytes, gboolean is_error)
{
  gsize length;
  const char *text = g_bytes_get_data (bytes, &length);
  double done;

  g_string_insert_len (run->transcript, is_error ? (gssize) run->errors_length : -1, text, length);
  run->errors_length += is_error ? length : 0;
  done = read_progress (run);
  if (must_stop (run)) {
    g_subprocess_force_exit (run->process);
  } else if (done > run->done) {
    run->done = done;
    restart_watchdog (run);
    run->progress (done, run->user_data);
  }
}

static void read_on (GInputStream *pipe, GTask *task);

/* Even a cancelled run ends only when avrdude has let go of the port. */
static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  GInputStream *pipe = G_INPUT_STREAM (source);
  g_autoptr (GBytes) bytes = g_input_stream_read_bytes_finish (pipe, result, NULL);
  g_autoptr (GTask) task = data;
  Run *run = g_task_get_task_data (task);

  if (bytes && g_bytes_get_size (bytes) > 0) {
    if (!must_stop (run))
      take_output (run, bytes, pipe == g_subprocess_get_stderr_pipe (run->process));
    read_on (pipe, task);
  } else if (--run->open_pipes == 0) {
    g_subprocess_wait_check_async (run->process, NULL, on_exited, g_object_ref (task));
  }
}

static void
read_on (GInputStream *pipe, GTask *task)
{
  g_input_stream_read_bytes_async (pipe, 1024, G_PRIORITY_DEFAULT, NULL, on_read,
                                   g_object_ref (task));
}

/* The input is short enough for any pipe, so writing it does not block. If that fails, avrdude has
 * ended, and its output says why. */
static GSubprocess *
spawn (const char *const *argv, const char *input)
{
  GSubprocess *process = lb_child_start (argv, NULL);
  GOutputStream *pipe = process ? g_subprocess_get_stdin_pipe (process) : NULL;

  if (pipe) {
    g_output_stream_write_all (pipe, input, strlen (input), NULL, NULL, NULL);
    g_output_stream_close (pipe, NULL, NULL);
  }
  return process;
}

static gboolean
make_file (Run *run, GError **error)
{
  g_autofree char *hex = writes (run) ? lb_image_to_hex (run->image) : NULL;
  int fd = g_file_open_tmp ("lifebridge-XXXXXX.hex", &run->file, error);

  return fd >= 0 && g_close (fd, error) &&
         (!hex || g_file_set_contents (run->file, hex, -1, error));
}

/* avrdude checks each memory before it writes the next, and stops at the first that fails. */
static void
add_tile_arguments (GStrvBuilder *builder, const Run *run, const char *update)
{
  g_strv_builder_add_many (builder, "-c", run->target->programmer, "-B", TILE_BIT_CLOCK, "-p",
                           "atmega88pa", "-e", "-U", update, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (lb_tile_fuses); i++) {
    g_autofree char *fuse =
        g_strdup_printf ("%s:w:0x%02x:m", lb_tile_fuses[i].name, lb_tile_fuses[i].value);

    g_strv_builder_add_many (builder, "-U", fuse, NULL);
  }
}

/* On Windows, avrdude lies beside the running program, where GLib looks first, and so do its
 * settings. It cannot find them by itself in a folder whose name is outside the code page. */
static void
add_program (GStrvBuilder *builder)
{
  g_autofree char *program = g_find_program_in_path ("avrdude");
  g_autofree char *folder = g_path_get_dirname (program ? program : "");
  g_autofree char *settings = g_build_filename (folder, "avrdude.conf", NULL);
  g_autofree char *plain = lb_files_get_plain_path (settings);

  g_strv_builder_add (builder, program ? program : "avrdude");
  if (!g_str_equal (plain, settings))
    g_strv_builder_add_many (builder, "-C", plain, NULL);
}

/* Version 8 prints the signature only with -v. -F lets it go on with any chip. */
static GStrv
make_arguments (const Run *run)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *file = run->file ? lb_files_get_plain_path (run->file) : NULL;
  g_autofree char *baud = g_strdup_printf ("%u", run->target->baud);
  g_autofree char *update =
      file ? g_strdup_printf ("flash:%c:%s:i", writes (run) ? 'w' : 'r', file) : NULL;

  add_program (builder);
  g_strv_builder_add (builder, "-v");
  if (run->target->path)
    g_strv_builder_add_many (builder, "-P", run->target->path, NULL);
  if (run->target->baud)
    g_strv_builder_add_many (builder, "-b", baud, NULL);
  if (run->action == LB_AVRDUDE_PROGRAM_TILE) {
    add_tile_arguments (builder, run, update);
    return g_strv_builder_end (builder);
  }

  g_strv_builder_add_many (builder, "-c", "arduino", "-x", "attempts=1", "-D", NULL);
  if (run->action == LB_AVRDUDE_LOOK)
    g_strv_builder_add_many (builder, "-p", chips[0].part, "-F", "-t", NULL);
  else
    g_strv_builder_add_many (builder, "-p", run->target->part, "-U", update, NULL);
  return g_strv_builder_end (builder);
}

void
lb_avrdude_run_async (LbAvrdudeAction action, LbAvrdudeTarget *target, LbImage *image,
                      LbAvrdudeProgress progress, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_auto (GStrv) argv = NULL;
  GError *error = NULL;
  Run *run = g_new (Run, 1);

  *run = (Run){ .action = action,
                .target = target,
                .image = image,
                .transcript = g_string_new (NULL),
                .progress = progress,
                .user_data = user_data };
  g_task_set_task_data (task, run, run_free);

  if (action != LB_AVRDUDE_LOOK && !make_file (run, &error)) {
    g_task_return_error (task, error);
    return;
  }
  argv = make_arguments (run);
  run->process = spawn ((const char *const *) argv, action == LB_AVRDUDE_LOOK ? LOOK_COMMANDS : "");
  if (!run->process) {
    g_task_return_new_error (
        task, LB_FLASH_ERROR, LB_FLASH_ERROR_NOT_INSTALLED, "%s",
        _ ("Flashing needs the program avrdude. Install it, for example with “sudo apt install avrdude”. On Windows, install Lifebridge again."));
    return;
  }
  restart_watchdog (run);
  if (cancellable)
    run->cancel_handler = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), run, NULL);
  run->open_pipes = 2;
  read_on (g_subprocess_get_stderr_pipe (run->process), task);
  read_on (g_subprocess_get_stdout_pipe (run->process), task);
}

gboolean
lb_avrdude_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
