/* g_unix_signal_add() does not serve here: it needs the main loop, which does not run while a write
 * waits for a reader that has stalled. */
#include "cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int signal_pipe[2] = { -1, -1 };
static volatile sig_atomic_t caught_signal;

GStrv
lb_console_get_arguments (char **argv)
{
  return g_strdupv (argv);
}

/* Output */

gboolean
lb_console_is_terminal (LbStream stream)
{
  return isatty (stream);
}

gboolean
lb_console_get_size (int *columns, int *rows)
{
  struct winsize window;

  if (ioctl (STDOUT_FILENO, TIOCGWINSZ, &window) != 0)
    return FALSE;
  *columns = window.ws_col;
  *rows = window.ws_row;
  return TRUE;
}

gboolean
lb_console_get_charset (const char **charset)
{
  return g_get_charset (charset);
}

/* FALSE if a signal has come and there is still no room. */
static gboolean
wait_for_room (int fd)
{
  struct pollfd fds[] = { { .fd = fd, .events = POLLOUT },
                          { .fd = signal_pipe[0], .events = POLLIN } };

  while (poll (fds, G_N_ELEMENTS (fds), -1) < 0 && errno == EINTR)
    ;
  return fds[0].revents != 0;
}

static gboolean
enlarge_pipe (int fd)
{
  int size = fcntl (fd, F_GETPIPE_SZ);

  return size > 0 && size < G_MAXINT / 2 && fcntl (fd, F_SETPIPE_SZ, 2 * size) > size;
}

/* A pipe that has room takes up to PIPE_BUF bytes whole and at once. A longer line that a signal
 * interrupts is finished by making the pipe larger. */
int
lb_console_write (LbStream stream, const char *bytes, gsize length, gboolean in_mid_line)
{
  while (length > 0) {
    gssize written;

    if (!wait_for_room (stream)) {
      if (!in_mid_line || !enlarge_pipe (stream))
        return EINTR;
      continue;
    }
    written = write (stream, bytes, signal_pipe[0] < 0 ? length : MIN (length, PIPE_BUF));
    if (written >= 0) {
      bytes += written;
      length -= written;
      in_mid_line = TRUE;
    } else if (errno != EAGAIN && (errno != EINTR || caught_signal)) {
      return errno;
    }
  }
  return 0;
}

/* Input */

gboolean
lb_console_has_input (void)
{
  return fcntl (STDIN_FILENO, F_GETFD) >= 0;
}

guint
lb_console_watch_input (GSourceFunc func, gpointer data)
{
  g_autoptr (GSource) source = g_unix_fd_source_new (STDIN_FILENO, G_IO_IN);

  g_source_set_closure (source, g_cclosure_new_swap (G_CALLBACK (func), data, NULL));
  return g_source_attach (source, NULL);
}

gssize
lb_console_read (char *bytes, gsize size)
{
  return read (STDIN_FILENO, bytes, size);
}

gboolean
lb_console_is_yes (const char *answer)
{
  return rpmatch (answer) == 1;
}

/* Signals */

static void
on_signal (int number)
{
  int saved = errno;

  if (!caught_signal && write (signal_pipe[1], "", 1) == 1)
    caught_signal = number;
  errno = saved;
}

static gboolean
on_signal_pipe (int fd, GIOCondition condition, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_REMOVE;
}

/* Without SA_RESTART, so that a write to a stopped terminal returns. */
static const struct sigaction action = { .sa_handler = on_signal };

GCancellable *
lb_console_catch_interrupt (void)
{
  static GCancellable *cancellable;
  g_autoptr (GError) error = NULL;

  if (cancellable)
    return cancellable;
  if (!g_unix_open_pipe (signal_pipe, FD_CLOEXEC, &error))
    g_error ("%s", error->message);
  cancellable = g_cancellable_new ();
  g_unix_fd_add (signal_pipe[0], G_IO_IN, on_signal_pipe, cancellable);
  sigaction (SIGINT, &action, NULL);
  return cancellable;
}

GCancellable *
lb_console_catch_signals (void)
{
  GCancellable *cancellable = lb_console_catch_interrupt ();

  signal (SIGPIPE, SIG_IGN);
  sigaction (SIGTERM, &action, NULL);
  sigaction (SIGHUP, &action, NULL);
  return cancellable;
}

gboolean
lb_console_is_interrupted (void)
{
  return caught_signal != 0;
}

void
lb_console_end_by_signal (void)
{
  signal (caught_signal, SIG_DFL);
  raise (caught_signal);
}
