#include "tests/support/system.h"

gboolean
lb_test_limit_file_size (gsize bytes)
{
  g_test_skip ("Windows has no limit on the size of a process's files");
  return FALSE;
}

void
lb_test_lift_file_size_limit (void)
{
  g_assert_not_reached ();
}

gboolean
lb_test_make_link (const char *target, const char *link)
{
  g_test_skip ("on Windows, making a symbolic link needs a privilege");
  return FALSE;
}

GInputStream *
lb_test_attach_terminal (GSubprocessLauncher *launcher)
{
  g_test_skip ("on Windows, GSubprocess cannot give a child a terminal");
  return NULL;
}
