#include "installation/simulator/pc-port.h"
#include "protocol/pipes.h"

typedef struct {
  LbPcPort port;
  LbConsole *console;
} PipePort;

static LbConsole *
get_console (LbPcPort *port)
{
  return ((PipePort *) port)->console;
}

static void
pipe_port_free (LbPcPort *port)
{
  lb_console_write (get_console (port), LB_PIPES_UNPLUGGED);
  get_console (port)->takes_bytes = FALSE;
  g_free (port);
}

static gboolean
pipe_port_check_poll (LbPcPort *port, const GPollFD *fds)
{
  gboolean opened = get_console (port)->opened;

  get_console (port)->opened = FALSE;
  return opened;
}

static gsize
pipe_port_read (LbPcPort *port, guint8 *bytes, gsize capacity)
{
  GByteArray *waiting = get_console (port)->bytes;
  gsize length = MIN (waiting->len, capacity);

  if (length > 0) {
    memcpy (bytes, waiting->data, length);
    g_byte_array_remove_range (waiting, 0, length);
  }
  return length;
}

static void
pipe_port_write (LbPcPort *port, const guint8 *bytes, gsize length)
{
  for (gsize sent = 0; sent < length; sent += LB_PIPES_MOST_BYTES) {
    g_autofree char *text =
        g_base64_encode (bytes + sent, MIN (length - sent, LB_PIPES_MOST_BYTES));
    g_autofree char *line = g_strconcat (LB_PIPES_BYTES, text, NULL);

    lb_console_write (get_console (port), line);
  }
}

LbPcPort *
lb_pipe_port_new (LbConsole *console)
{
  PipePort *self = g_new (PipePort, 1);

  *self = (PipePort){
    .port = { .free = pipe_port_free,
              .check_poll = pipe_port_check_poll,
              .read = pipe_port_read,
              .write = pipe_port_write },
    .console = console,
  };
  g_byte_array_set_size (console->bytes, 0);
  console->opened = FALSE;
  console->takes_bytes = TRUE;
  lb_console_write (console, LB_PIPES_PLUGGED);
  return &self->port;
}
