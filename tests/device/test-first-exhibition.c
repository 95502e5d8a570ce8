/* From a blank Nano to a running exhibition, by the commands that the manual gives. */
#include <signal.h>

#include "tests/cli/running.h"
#include "tests/device/nano.h"
#include "tests/support/linked.h"

#define HEADING "\n## Without a window\n"
#define PREFIX "    lifebridge-cli "

/* The arguments of each command in the section's first block, for the test's own port. */
static GStrv
read_commands (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "docs/setup.md", NULL), *page = NULL;
  g_autoptr (GStrvBuilder) commands = g_strv_builder_new ();
  g_autoptr (GString) section = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  section = g_string_new (strstr (strstr (page, HEADING), PREFIX));
  g_string_replace (section, "/dev/ttyUSB0", PORT_A, 0);
  lines = g_strsplit (section->str, "\n", -1);
  for (char **line = lines; g_str_has_prefix (*line, PREFIX); line++)
    g_strv_builder_add (commands, *line + strlen (PREFIX));
  return g_strv_builder_end (commands);
}

static void
test_manual (void)
{
  const char *const blank[] = { "--bootloader", "--bridge-firmware=none", "--eeprom=blank",
                                "--cells=native", NULL };
  g_autoptr (LbSimulator) nano = lb_have_avrdude () ? lb_nano_start (1, 1, "none") : NULL;
  g_auto (GStrv) commands = read_commands ();
  g_autoptr (Running) play = NULL;
  char **command = commands;

  /* That one has only shown that there is a bootloader. */
  if (!nano)
    return;
  g_object_unref (nano);
  nano = lb_linked_start (3, 3, blank);
  lb_bed_set_up ();
  lb_nano_plug (nano, PORT_A, &lb_ch340);

  for (; command[1]; command++)
    assert_command (0, "", "%s", *command);
  play = running_start ("%s", *command);
  g_assert_cmpstr (running_read (play), ==, "1/7 Glider");
  /* The glider lies over the cells, and leaves them. */
  lb_test_wait_until (strchr (lb_rig_ask (nano, "leds"), 'O'));
  lb_test_wait_until (g_str_equal (lb_rig_ask (nano, "leds"), ".../.../..."));
  g_subprocess_send_signal (play->process, SIGINT);
  g_assert_cmpint (running_finish (play, NULL), ==, 0);
  g_assert_false (running_has_logged (play, "lifebridge-cli"));
  lb_bed_tear_down ();
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/first-exhibition/manual", test_manual);
  return g_test_run ();
}
