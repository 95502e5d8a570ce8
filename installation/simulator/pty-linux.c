#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/inotify.h>
#include <termios.h>
#include <unistd.h>

#include "installation/simulator/pc-port.h"

enum {
  MASTER,
  OPENINGS
};

typedef struct {
  LbPcPort port;
  int master;
  int openings; /* inotify, as polling the master would miss a quick close and open */
  char *link, *device;
  gboolean is_open, has_input;
} LbPty;

static gboolean
open_terminal (LbPty *pty)
{
  struct termios mode;
  char device[64];
  gboolean made_raw;
  int slave;

  pty->master = posix_openpt (O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (pty->master < 0 || grantpt (pty->master) != 0 || unlockpt (pty->master) != 0 ||
      ptsname_r (pty->master, device, sizeof device) != 0)
    return FALSE;
  pty->device = g_strdup (device);

  /* Until it is raw, the terminal would echo the bridge's bytes back at it. */
  slave = open (device, O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (slave < 0)
    return FALSE;
  made_raw = tcgetattr (slave, &mode) == 0;
  cfmakeraw (&mode);
  made_raw = made_raw && cfsetspeed (&mode, B115200) == 0 && tcsetattr (slave, TCSANOW, &mode) == 0;
  close (slave);

  pty->openings = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC);
  return made_raw && pty->openings >= 0 && inotify_add_watch (pty->openings, device, IN_OPEN) >= 0;
}

/* An existing link is replaced only if it points to a terminal, as a killed simulator's does. */
static gboolean
make_link (LbPty *pty, const char *link)
{
  g_autofree char *old_target = g_file_read_link (link, NULL);

  if (old_target != NULL && g_str_has_prefix (old_target, "/dev/pts/"))
    unlink (link);
  if (symlink (pty->device, link) != 0)
    return FALSE;

  pty->link = g_strdup (link);
  return TRUE;
}

static void
pty_free (LbPcPort *port)
{
  LbPty *pty = (LbPty *) port;
  g_autofree char *target = pty->link != NULL ? g_file_read_link (pty->link, NULL) : NULL;

  if (target != NULL && g_str_equal (target, pty->device))
    unlink (pty->link);
  if (pty->master >= 0)
    close (pty->master);
  if (pty->openings >= 0)
    close (pty->openings);
  g_free (pty->link);
  g_free (pty->device);
  g_free (pty);
}

static void
pty_prepare_poll (LbPcPort *port, GPollFD *fds, gboolean want_input)
{
  LbPty *pty = (LbPty *) port;

  /* The master of a closed port reports a hang-up without end. */
  fds[MASTER] = (GPollFD){ pty->is_open && want_input ? pty->master : -1, G_IO_IN, 0 };
  fds[OPENINGS] = (GPollFD){ pty->openings, G_IO_IN, 0 };
}

static gboolean
pty_check_poll (LbPcPort *port, const GPollFD *fds)
{
  LbPty *pty = (LbPty *) port;
  char events[16 * sizeof (struct inotify_event)];

  pty->has_input = fds[MASTER].revents != 0;
  if (fds[OPENINGS].revents == 0 || read (pty->openings, events, sizeof events) <= 0)
    return FALSE;

  pty->is_open = TRUE;
  return TRUE;
}

static gsize
pty_read (LbPcPort *port, guint8 *bytes, gsize capacity)
{
  LbPty *pty = (LbPty *) port;
  gssize length;

  if (!pty->has_input || capacity == 0)
    return 0;

  length = read (pty->master, bytes, capacity);
  if (length == 0 || (length < 0 && errno == EIO))
    pty->is_open = FALSE;
  return MAX (length, 0);
}

static void
pty_write (LbPcPort *port, const guint8 *bytes, gsize length)
{
  LbPty *pty = (LbPty *) port;

  if (pty->is_open && write (pty->master, bytes, length) < 0)
    g_debug ("Nobody reads the port: %s", g_strerror (errno));
}

static int
pty_get_baud (LbPcPort *port)
{
  LbPty *pty = (LbPty *) port;
  static const struct {
    speed_t speed;
    int baud;
  } rates[] = {
    { B9600, 9600 },     { B19200, 19200 },   { B38400, 38400 },   { B57600, 57600 },
    { B115200, 115200 }, { B230400, 230400 }, { B500000, 500000 }, { B1000000, 1000000 },
  };
  struct termios mode;

  if (tcgetattr (pty->master, &mode) != 0)
    return 0;

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++) {
    if (rates[i].speed == cfgetospeed (&mode))
      return rates[i].baud;
  }
  return 0;
}

LbPcPort *
lb_pty_new (const char *link, GError **error)
{
  LbPty *pty = g_new (LbPty, 1);

  *pty = (LbPty){ .port = { pty_free, pty_prepare_poll, pty_check_poll, pty_read, pty_write,
                            pty_get_baud },
                  .master = -1,
                  .openings = -1 };

  if (!open_terminal (pty))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("No pseudo-terminal could be made (%s). Close other simulators and try again."),
                 g_strerror (errno));
  else if (!make_link (pty, link))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The link “%s” could not be made (%s). Name a new file in a folder that you "
                    "may write to."),
                 link, g_strerror (errno));
  else
    return &pty->port;

  pty_free (&pty->port);
  return NULL;
}
