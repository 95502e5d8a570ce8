#include "tests/device/nano.h"

#include "support/paths.h"
#include "tests/support/linked.h"

#define BOOTLOADERS "/usr/share/arduino/hardware/arduino/avr/bootloaders"

LbSimulator *
lb_nano_start (guint width, guint height, const char *image)
{
  g_autofree char *path = lb_paths_find_firmware (image);
  const char *arguments[] = { "--bootloader", "--bridge-firmware", path ? path : image, NULL };
  LbSimulator *nano;

  if (!g_file_test (BOOTLOADERS, G_FILE_TEST_IS_DIR)) {
    g_test_skip ("needs the bootloader from arduino-core-avr");
    return NULL;
  }
  nano = lb_linked_start (width, height, arguments);
  lb_nano_tell (nano, "time");
  return nano;
}

static void
on_answer (GObject *nano, GAsyncResult *result, gpointer answer)
{
  g_autoptr (GError) error = NULL;

  *(char **) answer = lb_simulator_command_finish (LB_SIMULATOR (nano), result, &error);
  g_assert_no_error (error);
}

char *
lb_nano_ask (LbSimulator *nano, const char *command)
{
  char *answer = NULL;

  lb_simulator_command_async (nano, command, NULL, on_answer, &answer);
  lb_test_wait_until (answer);
  return answer;
}

void
lb_nano_tell (LbSimulator *nano, const char *command)
{
  g_free (lb_nano_ask (nano, command));
}

void
lb_nano_plug (LbSimulator *nano, const char *port, const LbAdapter *adapter)
{
  lb_nano_tell (nano, "plug");
  lb_bed_plug (port, adapter, lb_linked_get_port (nano));
}

void
lb_nano_unplug (LbSimulator *nano, const char *port)
{
  lb_bed_unplug (port);
  lb_nano_tell (nano, "unplug");
}

gboolean
lb_have_avrdude (void)
{
  g_autofree char *program = g_find_program_in_path ("avrdude");

  if (!program)
    g_test_skip ("needs avrdude");
  return program != NULL;
}

void
lb_report_delay (const char *what, gint64 since, double target_seconds)
{
  double seconds = (double) (g_get_monotonic_time () - since) / G_USEC_PER_SEC;

  if (!g_test_perf ())
    return;
  g_test_message ("%s: %.3f s (target: under %g s)", what, seconds, target_seconds);
  g_assert_cmpfloat (seconds, <, target_seconds);
}
