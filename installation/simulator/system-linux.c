#include "installation/simulator/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

const char *const lb_system_package_data = "/usr/share";

static volatile sig_atomic_t told_to_end;

static void
end (int number)
{
  told_to_end = TRUE;
}

GStrv
lb_system_start (char **argv)
{
  const struct sigaction action = { .sa_handler = end };

  sigaction (SIGTERM, &action, NULL);
  sigaction (SIGINT, &action, NULL);
  sigaction (SIGHUP, &action, NULL);
  sigaction (SIGPIPE, &action, NULL);
  return g_strdupv (argv);
}

void
lb_system_leave_terminal (void)
{
  setsid ();
}

gboolean
lb_system_is_told_to_end (void)
{
  return told_to_end;
}

/* GPollFD is laid out like the system's own entries. */
void
lb_system_poll (GPollFD *fds, guint n_fds, gint64 timeout)
{
  struct timespec limit = { timeout / G_USEC_PER_SEC, timeout % G_USEC_PER_SEC * 1000 };

  ppoll ((struct pollfd *) fds, n_fds, &limit, NULL);
}

gssize
lb_system_read_input (char *bytes, gsize size)
{
  gssize length = read (STDIN_FILENO, bytes, size);

  if (length < 0 && (errno == EINTR || errno == EAGAIN))
    return 0;
  return length > 0 ? length : -1;
}
