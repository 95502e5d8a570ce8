/* A device is opened by libserialport. A pseudo-terminal, such as the simulator's, is opened here,
 * because the library refuses it. */
#include "device/port-stream.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "device/port-error.h"
#include "device/port-system.h"
#include "device/serial-line.h"

/* GIO's own stream would block if another program took the bytes between its poll and its read. */
typedef GUnixInputStream LbTerminalInput;
typedef GUnixInputStreamClass LbTerminalInputClass;

GType lb_terminal_input_get_type (void);
G_DEFINE_FINAL_TYPE (LbTerminalInput, lb_terminal_input, G_TYPE_UNIX_INPUT_STREAM)

static gssize
read_terminal (GInputStream *stream, void *bytes, gsize size, GCancellable *cancellable,
               GError **error)
{
  GPollFD port = { g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (stream)), G_IO_IN, 0 };
  gssize count = read (port.fd, bytes, size);

  if (count > 0)
    return count;
  /* A device gives 0 both for "nothing yet" and after an unplug. */
  if (g_poll (&port, 1, 0) > 0 && port.revents != G_IO_IN)
    return 0;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK, "");
  return -1;
}

static void
lb_terminal_input_class_init (LbTerminalInputClass *klass)
{
  G_INPUT_STREAM_CLASS (klass)->read_fn = read_terminal;
}

static void
lb_terminal_input_init (LbTerminalInput *self)
{
}

static GIOStream *
new_stream (int fd, gpointer port, GDestroyNotify close_port)
{
  g_autoptr (GInputStream) input =
      g_object_new (lb_terminal_input_get_type (), "fd", fd, "close-fd", FALSE, NULL);
  g_autoptr (GOutputStream) output = g_unix_output_stream_new (fd, FALSE);
  GIOStream *stream = g_simple_io_stream_new (input, output);

  g_object_set_data_full (G_OBJECT (stream), "port", port, close_port);
  return stream;
}

/* Takes the lock that well-behaved serial programs respect. */
static gboolean
lock (int fd)
{
  if (flock (fd, LOCK_EX | LOCK_NB) == 0)
    return TRUE;
  if (errno == EWOULDBLOCK)
    errno = EBUSY;
  return FALSE;
}

static void
close_device (gpointer port)
{
  int fd;

  if (sp_get_port_handle (port, &fd) == SP_OK)
    ioctl (fd, TIOCNXCL);
  lb_serial_line_close (port);
}

static GIOStream *
open_device (const char *path, int *cause)
{
  struct sp_port *port;
  int fd;

  *cause = ENOENT;
  if (sp_get_port_by_name (path, &port) != SP_OK)
    return NULL;
  if (sp_open (port, SP_MODE_READ_WRITE) == SP_OK && sp_get_port_handle (port, &fd) == SP_OK &&
      fcntl (fd, F_SETFD, FD_CLOEXEC) == 0 && lock (fd) && lb_serial_line_start (port) &&
      ioctl (fd, TIOCEXCL) == 0)
    return new_stream (fd, port, close_device);
  *cause = errno;
  lb_serial_line_close (port);
  return NULL;
}

static gboolean
make_raw (int fd)
{
  struct termios settings;

  if (tcgetattr (fd, &settings) != 0)
    return FALSE;
  cfmakeraw (&settings);
  cfsetspeed (&settings, B115200);
  return tcsetattr (fd, TCSANOW, &settings) == 0 && tcflush (fd, TCIFLUSH) == 0;
}

static void
close_pty (gpointer fd)
{
  close (*(int *) fd);
  g_free (fd);
}

/* No TIOCEXCL: on a pseudo-terminal it would outlast a killed app, and shut out the next one. */
static GIOStream *
open_pty (const char *path, int *cause)
{
  int fd = open (path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);

  if (fd >= 0 && isatty (fd) && lock (fd) && make_raw (fd))
    return new_stream (fd, g_memdup2 (&fd, sizeof fd), close_pty);
  *cause = errno;
  if (fd >= 0)
    close (fd);
  return NULL;
}

GIOStream *
lb_port_stream_open (const char *path, GError **error)
{
  g_autoptr (LbPort) port = lb_port_system_find (path);
  int cause = 0;
  GIOStream *stream =
      port ? open_device (lb_port_get_path (port), &cause) : open_pty (path, &cause);

  if (!stream)
    g_propagate_error (error, lb_port_error_new (path, cause));
  return stream;
}
