#include "tests/support/system.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static struct rlimit usual_file_size;

void
lb_test_prepare_system (void)
{
}

gboolean
lb_test_limit_file_size (gsize bytes)
{
  struct rlimit limit;

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual_file_size));
  limit = (struct rlimit){ bytes, usual_file_size.rlim_max };
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));
  return TRUE;
}

void
lb_test_lift_file_size_limit (void)
{
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual_file_size));
}

gboolean
lb_test_make_link (const char *target, const char *link)
{
  g_assert_no_errno (symlink (target, link));
  return TRUE;
}

GInputStream *
lb_test_attach_terminal (GSubprocessLauncher *launcher)
{
  int terminal = posix_openpt (O_RDWR | O_NOCTTY);

  g_assert_true (terminal >= 0 && grantpt (terminal) == 0 && unlockpt (terminal) == 0);
  g_subprocess_launcher_take_stderr_fd (launcher, open (ptsname (terminal), O_WRONLY | O_NOCTTY));
  return g_unix_input_stream_new (terminal, TRUE);
}

gsize
measure_heap (void)
{
#ifdef __GLIBC__
  struct mallinfo2 info = mallinfo2 ();

  return info.uordblks + info.hblkhd;
#else
  return 0;
#endif
}
