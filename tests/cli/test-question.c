/* The question that a command asks at a terminal before it writes. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/paths.h"
#include "tests/cli/running.h"

/* Returns what the command says on standard error. If it goes ahead, it misses its port. */
static char *
answer (const char *typed)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *program = lb_paths_find_program ("lifebridge-cli"), *port = make_path ("none");
  g_autoptr (GSubprocess) process = NULL;
  int terminal = posix_openpt (O_RDWR | O_NOCTTY);
  char *log = NULL;

  g_assert_true (terminal >= 0 && grantpt (terminal) == 0 && unlockpt (terminal) == 0);
  g_subprocess_launcher_take_stdin_fd (launcher, open (ptsname (terminal), O_RDONLY | O_NOCTTY));
  process =
      g_subprocess_launcher_spawn (launcher, NULL, program, "flash", "cells", "--port", port, NULL);
  g_assert_cmpint (write (terminal, typed, strlen (typed)), ==, strlen (typed));
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &log, NULL));
  close (terminal);
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
  g_assert_nonnull (strstr (log, "Update them? [y/N]"));
  return log;
}

static void
test_answers (void)
{
  static const struct {
    const char *typed;
    gboolean is_yes;
  } cases[] = {
    { "y\n", TRUE }, { "Yes\n", TRUE },    { "n\n", FALSE },
    { "\n", FALSE }, { "maybe\n", FALSE }, { "\004", FALSE }, /* Ctrl+D */
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *log = answer (cases[i].typed);

    g_assert_cmpint (strstr (log, "Nothing was written") == NULL, ==, cases[i].is_yes);
    g_assert_cmpint (strstr (log, "none") != NULL, ==, cases[i].is_yes);
  }
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/question/answers", test_answers);
  return g_test_run ();
}
