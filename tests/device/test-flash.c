/* The real avrdude against Arduino's old bootloader in simavr, and against a played one. */
#include <fcntl.h>
#include <sys/file.h>

#include "device/connection.h"
#include "device/flash.h"

#include "tests/device/bootloader.h"
#include "tests/device/nano.h"
#include "tests/support/linked.h"

typedef struct {
  GString *stages;
  double fraction;
  GAsyncResult *result;
} Progress;

static void
on_progress (const char *stage, double fraction, const char *copy, gpointer data)
{
  Progress *progress = data;

  g_assert_cmpfloat (fraction, >=, progress->fraction);
  progress->fraction = fraction;
  if (!g_str_has_suffix (progress->stages->str, stage))
    g_string_append (progress->stages, stage);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer progress)
{
  ((Progress *) progress)->result = g_object_ref (result);
}

/* Returns the stages it went through. */
static char *
flash (const char *port, LbFirmware firmware, GCancellable *cancellable, GError **error)
{
  Progress progress = { .stages = g_string_new (NULL) };

  lb_flash_async (port, firmware, LB_OVERWRITE_NOTHING, on_progress, cancellable, on_done,
                  &progress);
  while (!progress.result)
    g_main_context_iteration (NULL, TRUE);
  if (lb_flash_finish (progress.result, error))
    g_assert_cmpfloat (progress.fraction, ==, 1);
  g_object_unref (progress.result);
  return g_string_free (progress.stages, FALSE);
}

static LbSimulator *
start_nano (const char *image)
{
  return lb_have_avrdude () ? lb_nano_start (1, 1, image) : NULL;
}

static void
test_blank (void)
{
  g_autoptr (LbSimulator) nano = start_nano ("none");
  g_autoptr (LbConnection) connection = lb_connection_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *stages = NULL;

  if (!nano)
    return;
  stages = flash (lb_linked_get_port (nano), LB_FIRMWARE_BRIDGE, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (
      stages, ==,
      "Looking for the bootloader…Trying another speed…Writing…Checking what was written…");

  /* The simulator had put a set-up into the EEPROM, which has survived. */
  lb_connection_use_port (connection, lb_linked_get_port (nano));
  lb_test_wait_until (lb_bridge_get_status (lb_connection_get_bridge (connection)) ==
                      LB_BRIDGE_READY);
}

/* A running bridge keeps talking, which at the wrong speed keeps avrdude listening. A script
 * overwrites it unasked. */
static void
test_ours (void)
{
  g_autoptr (LbSimulator) nano = start_nano ("bridge.elf");
  g_autoptr (LbCliResult) run = NULL;

  if (!nano)
    return;
  run = lb_run_cli (-1, "flash cell --port %s", lb_linked_get_port (nano));
  g_assert_cmpint (run->status, ==, 0);
  lb_assert_contains (run->out, "written and checked");
}

static LbCliResult *
answer_at_terminal (const char *firmware, const char *port, const char *answer)
{
  g_autoptr (LbBoard) terminal = lb_board_new ();
  int input = open (terminal->terminal, O_RDONLY | O_NOCTTY);

  g_assert_cmpint (write (terminal->master, answer, strlen (answer)), >, 0);
  return lb_run_cli (input, "flash %s --port %s", firmware, port);
}

static void
test_bridge (void)
{
  g_autoptr (LbSimulator) nano = start_nano ("bridge.elf");
  g_autoptr (LbCliResult) declined = NULL, stepped = NULL;

  if (!nano)
    return;
  declined = answer_at_terminal ("cell", lb_linked_get_port (nano), "\n");
  g_assert_cmpint (declined->status, ==, 1);
  lb_assert_contains (declined->err, "is set up for 1×1 cells");
  lb_assert_contains (declined->err, "Overwrite it?");
  stepped = lb_run_cli (-1, "step --port %s", lb_linked_get_port (nano));
  g_assert_cmpint (stepped->status, ==, 0);
}

/* The sketch is random bytes, and Optiboot's place has others. */
static LbBootloader *
play_nano (guint sketch_size)
{
  LbBootloader *nano = lb_have_avrdude () ? lb_bootloader_new () : NULL;

  for (guint i = 0; nano && i < LB_FLASH_SIZE; i++)
    if (i < sketch_size || i >= 0x7e00)
      nano->flash[i] = g_test_rand_int ();
  return nano;
}

static void
test_asks (void)
{
  g_autoptr (LbBootloader) nano = play_nano (1000);
  g_autoptr (LbCliResult) script = NULL, declined = NULL, agreed = NULL, ours = NULL;

  if (!nano)
    return;
  script = lb_run_cli (-1, "flash panel --port %s", nano->port);
  g_assert_cmpint (script->status, ==, 1);
  lb_assert_contains (script->err, "not Lifebridge’s");
  lb_assert_contains (script->err, "--yes");

  declined = answer_at_terminal ("panel", nano->port, "\n");
  g_assert_cmpint (declined->status, ==, 1);
  lb_assert_contains (declined->err, "Overwrite it?");
  g_assert_cmpuint (nano->pages_written, ==, 0);

  agreed = answer_at_terminal ("panel", nano->port, "y\n");
  g_assert_cmpint (agreed->status, ==, 0);
  lb_assert_contains (agreed->err, "is kept as");

  ours = answer_at_terminal ("cell", nano->port, "\n");
  g_assert_cmpint (ours->status, ==, 0);
  g_assert_cmpstr (ours->err, ==, "");
}

/* A small sketch, whose place the firmware outgrows, and the largest that Optiboot allows. */
static void
test_copy (void)
{
  const guint sizes[] = { 1000, 0x7e00 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_autoptr (LbBootloader) nano = play_nano (sizes[i]);
    g_autoptr (LbCliResult) there = NULL, back = NULL;
    g_autofree guint8 *before = NULL;
    g_auto (GStrv) parts = NULL;

    if (!nano)
      return;
    before = g_memdup2 (nano->flash, LB_FLASH_SIZE);
    there = lb_run_cli (-1, "flash cell --yes --port %s", nano->port);
    g_assert_cmpint (there->status, ==, 0);
    g_assert_cmpint (memcmp (nano->flash, before, sizes[i]), !=, 0);

    parts = g_regex_split_simple ("kept as (.*\\.hex)", there->err, 0, 0);
    g_assert_cmpuint (g_strv_length (parts), ==, 3);
    nano->pages_written = 0;
    back = lb_run_cli (-1, "flash --image '%s' --port %s", parts[1], nano->port);
    g_assert_cmpint (back->status, ==, 0);
    g_assert_cmpmem (nano->flash, LB_FLASH_SIZE, before, LB_FLASH_SIZE);
    g_assert_cmpuint (nano->pages_written, ==, MAX (sizes[i], 0x7800) / 128);
  }
}

static char *
write_file (const char *name, const char *contents)
{
  char *path = g_build_filename (g_get_user_data_dir (), name, NULL);

  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return path;
}

static void
test_no_copy (void)
{
  g_autoptr (LbBootloader) nano = play_nano (1000);
  g_autofree char *in_the_way = write_file ("lifebridge", "");
  g_autoptr (LbCliResult) run = NULL;

  if (!nano)
    return;
  run = lb_run_cli (-1, "flash cell --yes --port %s", nano->port);
  g_assert_cmpint (run->status, ==, 1);
  lb_assert_contains (run->err, "No copy");
  lb_assert_contains (run->err, in_the_way);
  g_assert_cmpuint (nano->pages_written, ==, 0);
}

/* Only the sketch is written, and nothing is expected of it, not even as a bridge. */
static void
test_own_sketch (void)
{
  g_autofree char *path = write_file ("LifeCell.ino.with_bootloader.hex",
                                      ":020000000C945E\r\n:047800000C94343C74\r\n:00000001FF\r\n");

  for (LbFirmware firmware = 0; firmware < LB_N_FIRMWARES; firmware++) {
    g_autoptr (LbBootloader) nano = play_nano (0);
    g_autoptr (LbCliResult) run = NULL;

    if (!nano)
      return;
    run = lb_run_cli (-1, "flash %s --port %s --image '%s'", lb_firmware_to_string (firmware),
                      nano->port, path);
    g_assert_cmpint (run->status, ==, 0);
    g_assert_cmpstr (run->err, ==, "");
    g_assert_cmpmem (nano->flash, 3, "\x0c\x94\xff", 3);
    g_assert_cmpuint (nano->pages_written, ==, 1);
  }
}

static void
test_bad_image (void)
{
  const char *cases[][3] = {
    { "my: sketch.hex", ":020000000C945E\n", "end is missing" },
    { "optiboot.hex", ":047E0000112484B70E\n:00000001FF\n", "holds no sketch" },
    { "large.hex", ":020000000C945E\n:027800000C94E6\n:00000001FF\n", "only 30720 are free" },
    /* The start-up code for these two boards, from avr-objdump. */
    { "mega.hex", ":0800000011241FBECFEFD1E275\n:00000001FF\n", "built for another board" },
    { "leonardo.hex", ":0800000011241FBECFEFDAE06E\n:00000001FF\n", "built for another board" },
    { "LifeCell.ino", "void setup() {}\n", "Export Compiled Binary" },
  };
  g_autoptr (LbBootloader) nano = play_nano (0);

  for (gsize i = 0; nano && i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = write_file (cases[i][0], cases[i][1]);
    g_autoptr (LbCliResult) run = NULL;

    nano->speed = B57600;
    run = lb_run_cli (-1, "flash --image '%s' --port %s", path, nano->port);
    g_assert_cmpint (run->status, ==, 1);
    lb_assert_contains (run->err, cases[i][2]);
    g_assert_cmpuint (nano->pages_written, ==, 0);
  }
}

static void
test_no_bootloader (void)
{
  g_autoptr (LbBoard) board = lb_board_new ();
  g_autoptr (GError) error = NULL;

  if (!lb_have_avrdude ())
    return;
  g_free (flash (board->terminal, LB_FIRMWARE_CELL, NULL, &error));
  g_assert_error (error, LB_FLASH_ERROR, LB_FLASH_ERROR_NO_BOOTLOADER);
}

static void
test_cannot_start (void)
{
  g_autoptr (LbBoard) board = lb_board_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (LbCliResult) unknown = lb_run_cli (-1, "flash toaster --port %s", board->terminal);
  g_autoptr (LbCliResult) portless = lb_run_cli (-1, "flash cell");
  g_autoptr (LbCliResult) neither = lb_run_cli (-1, "flash --port " PORT_A);
  g_autoptr (LbCliResult) misnamed = lb_run_cli (-1, "flash toaster --image a.hex --port " PORT_A);
  g_autoptr (LbCliResult) missing = lb_run_cli (-1, "flash cell --port " PORT_A);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (unknown->status, ==, 2);
  g_assert_cmpint (portless->status, ==, 2);
  g_assert_cmpint (neither->status, ==, 2);
  g_assert_cmpint (misnamed->status, ==, 2);
  g_assert_cmpint (missing->status, ==, 1);
  lb_assert_contains (missing->err, "There is no port " PORT_A);

  g_cancellable_cancel (cancellable);
  g_free (flash (board->terminal, LB_FIRMWARE_CELL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/flash/blank", test_blank);
  g_test_add_func ("/flash/ours", test_ours);
  g_test_add_func ("/flash/bridge", test_bridge);
  g_test_add_func ("/flash/asks", test_asks);
  g_test_add_func ("/flash/copy", test_copy);
  g_test_add_func ("/flash/no-copy", test_no_copy);
  g_test_add_func ("/flash/blank/own-sketch", test_own_sketch);
  g_test_add_func ("/flash/bad-image", test_bad_image);
  g_test_add_func ("/flash/no-bootloader", test_no_bootloader);
  g_test_add_func ("/flash/cannot-start", test_cannot_start);
  return g_test_run ();
}
