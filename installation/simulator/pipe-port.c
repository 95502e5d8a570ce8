#include "installation/simulator/pc-port.h"
#include "protocol/pipes.h"

typedef struct {
  LbPcPort port;
  LbStdioLines *lines;
} PipePort;

static LbStdioLines *
get_lines (LbPcPort *port)
{
  return ((PipePort *) port)->lines;
}

static void
pipe_port_free (LbPcPort *port)
{
  lb_stdio_lines_write (get_lines (port), LB_PIPES_UNPLUGGED);
  get_lines (port)->takes_bytes = FALSE;
  g_free (port);
}

static gboolean
pipe_port_check_poll (LbPcPort *port, const GPollFD *fds)
{
  gboolean opened = get_lines (port)->opened;

  get_lines (port)->opened = FALSE;
  return opened;
}

static gsize
pipe_port_read (LbPcPort *port, guint8 *bytes, gsize capacity)
{
  GByteArray *waiting = get_lines (port)->bytes;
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

    lb_stdio_lines_write (get_lines (port), line);
  }
}

LbPcPort *
lb_pipe_port_new (LbStdioLines *lines)
{
  PipePort *self = g_new (PipePort, 1);

  *self = (PipePort){
    .port = { .free = pipe_port_free,
              .check_poll = pipe_port_check_poll,
              .read = pipe_port_read,
              .write = pipe_port_write },
    .lines = lines,
  };
  g_byte_array_set_size (lines->bytes, 0);
  lines->opened = FALSE;
  lines->takes_bytes = TRUE;
  lb_stdio_lines_write (lines, LB_PIPES_PLUGGED);
  return &self->port;
}
