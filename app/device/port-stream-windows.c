/* GIO's worker threads wait in libserialport, which allows one to read while another writes. GIO's
 * own streams for handles do not serve: they return from a cancelled read before the driver has let
 * go of its buffer. */
#include "device/port-stream.h"

#include <windows.h>

#include "device/port-error.h"
#include "device/port-system.h"
#include "device/serial-line.h"

#define LONGEST_CLOSE_MS 500

typedef struct {
  struct sp_port *port;
  HANDLE handle;
  GRWLock in_use; /* each worker holds it for reading while it uses the port */
  int closed;     /* atomic */
} Port;

/* Not sp_blocking_read_next(), which under Wine waits until all of `size` has come. */
static int
read_some (struct sp_port *port, void *bytes, gsize size)
{
  int waiting = sp_input_waiting (port);

  return sp_blocking_read (port, bytes, CLAMP (waiting, 1, (int) size), 0);
}

/* Reads into `to`, or else writes `from`. Returns once a byte has passed, or the port has gone. */
static gssize
transfer (Port *self, void *to, const void *from, gsize size, GError **error)
{
  int count = 0;

  g_rw_lock_reader_lock (&self->in_use);
  if (!g_atomic_int_get (&self->closed))
    count = to ? read_some (self->port, to, size) : sp_blocking_write (self->port, from, size, 0);
  g_rw_lock_reader_unlock (&self->in_use);

  if (count > 0)
    return count;
  g_propagate_error (error, lb_port_error_new_unplugged ());
  return -1;
}

/* The library keeps a wait for the port's events under way, and does not end it when it closes.
 * Its result would be written into the port after that has been freed. */
static void
close_line (struct sp_port *port)
{
  struct sp_event_set *events;
  HANDLE handle;

  if (sp_get_port_handle (port, &handle) == SP_OK && handle != INVALID_HANDLE_VALUE &&
      sp_new_event_set (&events) == SP_OK) {
    SetCommMask (handle, 0);
    CancelIoEx (handle, NULL);
    if (sp_add_port_events (events, port, SP_EVENT_RX_READY) == SP_OK)
      sp_wait (events, LONGEST_CLOSE_MS);
    sp_free_event_set (events);
  }
  lb_serial_line_close (port);
}

static void
close_port (gpointer data)
{
  Port *self = data;

  /* A worker may be about to begin its wait, so cancelling once is not enough. */
  g_atomic_int_set (&self->closed, TRUE);
  while (!g_rw_lock_writer_trylock (&self->in_use)) {
    CancelIoEx (self->handle, NULL);
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
  g_rw_lock_writer_unlock (&self->in_use);
  close_line (self->port);
  g_atomic_rc_box_release (self);
}

static Port *
get_port (gpointer half)
{
  return g_object_get_data (half, "port");
}

typedef GInputStream LbPortInput;
typedef GInputStreamClass LbPortInputClass;

GType lb_port_input_get_type (void);
G_DEFINE_FINAL_TYPE (LbPortInput, lb_port_input, G_TYPE_INPUT_STREAM)

static gssize
read_port (GInputStream *stream, void *bytes, gsize size, GCancellable *cancellable, GError **error)
{
  return transfer (get_port (stream), bytes, NULL, size, error);
}

static void
lb_port_input_class_init (LbPortInputClass *klass)
{
  klass->read_fn = read_port;
}

static void
lb_port_input_init (LbPortInput *self)
{
}

typedef GOutputStream LbPortOutput;
typedef GOutputStreamClass LbPortOutputClass;

GType lb_port_output_get_type (void);
G_DEFINE_FINAL_TYPE (LbPortOutput, lb_port_output, G_TYPE_OUTPUT_STREAM)

static gssize
write_port (GOutputStream *stream, const void *bytes, gsize length, GCancellable *cancellable,
            GError **error)
{
  return transfer (get_port (stream), NULL, bytes, length, error);
}

static void
lb_port_output_class_init (LbPortOutputClass *klass)
{
  klass->write_fn = write_port;
}

static void
lb_port_output_init (LbPortOutput *self)
{
}

/* A half outlives the whole stream while a worker has it. */
static gpointer
new_half (GType type, Port *port)
{
  GObject *half = g_object_new (type, NULL);

  g_object_set_data_full (half, "port", g_atomic_rc_box_acquire (port), g_atomic_rc_box_release);
  return half;
}

static GIOStream *
new_stream (struct sp_port *opened)
{
  Port *port = g_atomic_rc_box_new0 (Port);
  g_autoptr (GInputStream) input = new_half (lb_port_input_get_type (), port);
  g_autoptr (GOutputStream) output = new_half (lb_port_output_get_type (), port);
  GIOStream *stream = g_simple_io_stream_new (input, output);

  port->port = opened;
  sp_get_port_handle (opened, &port->handle);
  g_object_set_data_full (G_OBJECT (stream), "port", port, close_port);
  return stream;
}

/* Windows itself lets only one program open a port. */
GIOStream *
lb_port_stream_open (const char *path, GError **error)
{
  struct sp_port *port;
  int cause = ERROR_FILE_NOT_FOUND;

  /* The library would open any device by its name, a disk too. */
  if (lb_port_system_has (path) && sp_get_port_by_name (path, &port) == SP_OK) {
    if (sp_open (port, SP_MODE_READ_WRITE) == SP_OK && lb_serial_line_start (port))
      return new_stream (port);
    cause = sp_last_error_code ();
    close_line (port);
  }
  g_propagate_error (error, lb_port_error_new (path, cause));
  return NULL;
}
