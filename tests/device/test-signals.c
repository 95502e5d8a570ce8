/* What signals do to an app and its simulator. */
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#include "device/child.h"
#include "tests/support/rig.h"

static const char *own_program;

/* An app at a terminal: after a Ctrl-C to its group it still needs its simulator, and then it is
 * killed while the simulator carries out a long command. */
static int
play_app (const char *trace)
{
  LbSimulator *simulator;

  setpgid (0, 0);
  simulator = lb_simulator_new (
      1, 1, (const char *[]){ "--bridge-firmware=none", "--vcd", trace, NULL }, NULL);
  lb_rig_ask (simulator, "time");
  signal (SIGINT, SIG_IGN);
  kill (0, SIGINT);
  printf ("%s", lb_rig_ask (simulator, "wait 100"));
  fflush (stdout);
  lb_simulator_send (simulator, "wait 600000");
  return raise (SIGKILL);
}

/* So short a trace stays in its buffer until the simulator ends in good order. */
static void
test_killed_app (void)
{
  g_autofree char *trace = g_build_filename (g_get_user_cache_dir (), "trace.vcd", NULL);
  const char *argv[] = { own_program, "--play-app", trace, NULL };
  g_autofree char *answer = NULL;
  GStatBuf status;

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, &answer, NULL, NULL, NULL));
  g_assert_cmpstr (answer, ==, "ok");
  lb_test_wait_until (g_stat (trace, &status) == 0 && status.st_size > 0);
}

static void
test_ended_child (void)
{
  g_autoptr (GSubprocess) child = NULL;
  g_autoptr (GError) error = NULL;

  signal (SIGPIPE, SIG_DFL);
  child = lb_child_start ((const char *[]){ "true", NULL }, NULL);
  g_assert_true (g_subprocess_wait_check (child, NULL, NULL));
  g_output_stream_write (g_subprocess_get_stdin_pipe (child), "x", 1, NULL, &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

int
main (int argc, char **argv)
{
  if (g_strcmp0 (argv[1], "--play-app") == 0)
    return play_app (argv[2]);

  own_program = argv[0];
  lb_test_init (&argc, &argv);
  g_test_add_func ("/signals/killed-app", test_killed_app);
  g_test_add_func ("/signals/ended-child", test_ended_child);
  return g_test_run ();
}
