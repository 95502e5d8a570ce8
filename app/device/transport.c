#include "device/transport.h"

#include "device/port-error.h"
#include "device/port-stream.h"

/* At most PIPE_BUF, so that a pipe with any room takes it without blocking. */
#define CHUNK_SIZE 1024
/* Beyond this the far end is not reading. Commands are retried, so dropping them is safe. */
#define MAX_UNSENT 65536

struct _LbTransport {
  GObject parent_instance;

  char *path;
  LbTransportSend send; /* NULL once it is closed */
  gpointer user_data;

  GIOStream *stream;
  GCancellable *closing; /* a callback that finds it cancelled must not use the transport */
  GByteArray *unsent;
};

G_DEFINE_FINAL_TYPE (LbTransport, lb_transport, G_TYPE_OBJECT)

enum {
  RECEIVED,
  CLOSED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void send_unsent (LbTransport *self);

static void
on_written (GObject *output, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  gssize count = g_output_stream_write_bytes_finish (G_OUTPUT_STREAM (output), result, &error);
  g_autoptr (LbTransport) self = NULL;

  /* The stream could not be closed during the write, and a child ends only once its input is. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_output_stream_close (G_OUTPUT_STREAM (output), NULL, NULL);
    return;
  }
  self = g_object_ref (data);
  /* On Windows, some drivers leave a read waiting after the cable has been pulled. */
  if (count < 0) {
    lb_transport_lose (self);
    return;
  }
  g_byte_array_remove_range (self->unsent, 0, count);
  send_unsent (self);
}

/* What the stream takes at once needs no turn of the main loop, and so survives a close. A
 * write that fails here is repeated from the main loop, where its failure may be signalled. */
static void
send_unsent (LbTransport *self)
{
  GOutputStream *output = g_io_stream_get_output_stream (self->stream);
  GByteArray *unsent = self->unsent;
  g_autoptr (GBytes) chunk = NULL;

  if (unsent->len > 0 && G_IS_POLLABLE_OUTPUT_STREAM (output)) {
    gssize count = g_pollable_stream_write (output, unsent->data, MIN (unsent->len, CHUNK_SIZE),
                                            FALSE, NULL, NULL);

    g_byte_array_remove_range (unsent, 0, MAX (count, 0));
  }
  if (unsent->len == 0)
    return;
  chunk = g_bytes_new (unsent->data, MIN (unsent->len, CHUNK_SIZE));
  g_output_stream_write_bytes_async (output, chunk, G_PRIORITY_DEFAULT, self->closing, on_written,
                                     self);
}

static void
send_to_stream (const guint8 *bytes, gsize length, gpointer data)
{
  LbTransport *self = data;
  gboolean is_writing = self->unsent->len > 0;

  if (self->unsent->len + length > MAX_UNSENT)
    return;
  g_byte_array_append (self->unsent, bytes, length);
  if (!is_writing)
    send_unsent (self);
}

static void read_on (LbTransport *self);

static void
on_read (GObject *input, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      g_input_stream_read_bytes_finish (G_INPUT_STREAM (input), result, &error);
  g_autoptr (LbTransport) self = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self = g_object_ref (data);
  if (bytes && g_bytes_get_size (bytes) > 0)
    lb_transport_receive (self, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  else
    lb_transport_lose (self);
  if (self->stream)
    read_on (self);
}

static void
read_on (LbTransport *self)
{
  g_input_stream_read_bytes_async (g_io_stream_get_input_stream (self->stream), CHUNK_SIZE,
                                   G_PRIORITY_DEFAULT, self->closing, on_read, self);
}

static void
lb_transport_finalize (GObject *object)
{
  LbTransport *self = LB_TRANSPORT (object);

  lb_transport_close (self);
  g_object_unref (self->closing);
  g_byte_array_unref (self->unsent);
  g_free (self->path);
  G_OBJECT_CLASS (lb_transport_parent_class)->finalize (object);
}

static void
lb_transport_class_init (LbTransportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lb_transport_finalize;

  signals[RECEIVED] = g_signal_new ("received", LB_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
  signals[CLOSED] = g_signal_new ("closed", LB_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
lb_transport_init (LbTransport *self)
{
  self->closing = g_cancellable_new ();
  self->unsent = g_byte_array_new ();
}

LbTransport *
lb_transport_new_relayed (const char *path, LbTransportSend send, gpointer user_data)
{
  LbTransport *self = g_object_new (LB_TYPE_TRANSPORT, NULL);

  self->path = g_strdup (path);
  self->send = send;
  self->user_data = user_data;
  return self;
}

LbTransport *
lb_transport_new (const char *path, GIOStream *stream)
{
  LbTransport *self = lb_transport_new_relayed (path, send_to_stream, NULL);

  self->user_data = self;
  self->stream = stream;
  read_on (self);
  return self;
}

LbTransport *
lb_transport_open (const char *path, GError **error)
{
  GIOStream *stream = lb_port_stream_open (path, error);

  return stream ? lb_transport_new (path, stream) : NULL;
}

const char *
lb_transport_get_path (LbTransport *self)
{
  return self->path;
}

void
lb_transport_write (LbTransport *self, const guint8 *bytes, gsize length)
{
  if (self->send && length > 0)
    self->send (bytes, length, self->user_data);
}

void
lb_transport_receive (LbTransport *self, const guint8 *bytes, gsize length)
{
  if (self->send)
    g_signal_emit (self, signals[RECEIVED], 0, bytes, (guint) length);
}

void
lb_transport_lose (LbTransport *self)
{
  g_autoptr (GError) error = lb_port_error_new_unplugged ();

  if (!self->send)
    return;
  lb_transport_close (self);
  g_signal_emit (self, signals[CLOSED], 0, error);
}

void
lb_transport_close (LbTransport *self)
{
  self->send = NULL;
  g_cancellable_cancel (self->closing);
  g_clear_object (&self->stream);
}
