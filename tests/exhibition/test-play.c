/* lifebridge-cli play, as a process of its own. */
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#include "device/simulator.h"
#include "support/paths.h"
#include "tests/support/fields.h"
#include "tests/support/linked.h"
#include "tests/support/testing.h"

static guint
count_lines (const char *path, const char *part)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines =
      g_strsplit (g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\n", -1);
  guint count = 0;

  for (int i = 0; lines[i]; i++)
    count += strstr (lines[i], part) != NULL;
  return count;
}

static void
on_answer (GObject *simulator, GAsyncResult *result, gpointer answer)
{
  *(char **) answer = lb_simulator_command_finish (LB_SIMULATOR (simulator), result, NULL);
}

static gboolean
answers (LbSimulator *simulator, const char *command, const char *expected)
{
  g_autofree char *answer = NULL;

  lb_simulator_command_async (simulator, command, NULL, on_answer, &answer);
  lb_test_wait_until (answer != NULL);
  lb_test_run_for (5);
  return g_str_equal (answer, expected);
}

static GSubprocess *
start (const char *playlist, const char *port, const char *output, const char *log)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autofree char *program = lb_paths_find_program ("lifebridge-cli");

  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_set_stdout_file_path (launcher, output);
  g_subprocess_launcher_set_stderr_file_path (launcher, log);
  return g_subprocess_launcher_spawn (launcher, NULL, program, "play", playlist, "--port", port,
                                      NULL);
}

static void
test_waits_and_plays (void)
{
  g_autoptr (LbSimulator) simulator = lb_linked_start (3, 3, (const char *[]){ "--fast", NULL });
  const char *port = lb_linked_get_port (simulator);
  g_autofree char *output = make_path ("output"), *log = make_path ("log");
  g_autofree char *playlist =
      make_file ("a.lifelist", "[Lifebridge Playlist]\nVersion=1\n[A]\nPattern=blinker\n");
  g_autoptr (GSubprocess) process = NULL;
  gboolean upright;

  g_assert_true (answers (simulator, "unplug", "ok"));
  process = start (playlist, port, output, log);
  lb_test_wait_until (count_lines (log, port) == 1);
  g_assert_true (answers (simulator, "plug", "ok"));
  lb_test_wait_until (answers (simulator, "leds", ".../OOO/..."));
  lb_test_wait_until (answers (simulator, "leds", ".O./.O./.O."));

  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  /* The blinker has stayed, and the panel's button moves it. */
  upright = answers (simulator, "leds", ".O./.O./.O.");
  g_assert_true (upright || answers (simulator, "leds", ".../OOO/..."));
  g_assert_true (answers (simulator, "button", "ok"));
  lb_test_wait_until (answers (simulator, "leds", upright ? ".../OOO/..." : ".O./.O./.O."));
  g_assert_cmpuint (count_lines (output, "1/1 Blinker"), ==, 1);
  g_assert_cmpuint (count_lines (log, port), ==, 1);
  g_assert_cmpuint (count_lines (log, "goes on"), ==, 1);
}

static void
test_replacement (void)
{
  g_autoptr (LbSimulator) first = lb_linked_start (1, 1, NULL);
  g_autoptr (LbSimulator) second = lb_linked_start (2, 2, NULL);
  g_autofree char *output = make_path ("output"), *log = make_path ("log");
  g_autofree char *port = make_path ("port");
  g_autofree char *playlist =
      make_file ("a.lifelist", "[Lifebridge Playlist]\nVersion=1\n[A]\nPattern=block\n");
  g_autoptr (GSubprocess) process = NULL;

  g_assert_true (answers (first, "leds", "."));
  g_assert_no_errno (symlink (lb_linked_get_port (first), port));
  process = start (playlist, port, output, log);
  lb_test_wait_until (answers (first, "leds", "O"));

  g_assert_no_errno (g_unlink (port));
  g_assert_true (answers (first, "unplug", "ok"));
  g_assert_true (answers (second, "leds", "../.."));
  g_assert_no_errno (symlink (lb_linked_get_port (second), port));
  lb_test_wait_until (answers (second, "leds", "OO/OO"));
  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static void
test_missing_playlist (void)
{
  g_autofree char *output = make_path ("output"), *log = make_path ("log");
  g_autofree char *playlist = make_path ("gone.lifelist"), *port = make_path ("port");
  g_autoptr (GSubprocess) process = start (playlist, port, output, log);

  g_subprocess_wait (process, NULL, NULL);
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
  g_assert_cmpuint (count_lines (log, "gone.lifelist”: There is no such file"), ==, 1);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/play/waits-and-plays", test_waits_and_plays);
  g_test_add_func ("/play/replacement", test_replacement);
  g_test_add_func ("/play/missing-playlist", test_missing_playlist);
  return g_test_run ();
}
