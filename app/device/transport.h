/* Bytes to and from a bridge, or a child process. Nothing here blocks.
 *
 * Signals:
 *   "received"  (const guint8 *bytes, guint length)
 *   "closed"    (GError *) the cable was pulled; emitted once, and never for lb_transport_close()
 */
#pragma once

#include <gio/gio.h>

#define LB_BAUD_RATE 115200

#define LB_TYPE_TRANSPORT (lb_transport_get_type ())
G_DECLARE_FINAL_TYPE (LbTransport, lb_transport, LB, TRANSPORT, GObject)

/* Locks the port and drops stale input. The error says what to do. The caller owns the result. */
LbTransport *lb_transport_open (const char *path, GError **error);
/* Over any stream, which it takes. Messages call it `path`. */
LbTransport *lb_transport_new (const char *path, GIOStream *stream);

const char *lb_transport_get_path (LbTransport *self);
/* Never emits a signal before it returns. */
void lb_transport_write (LbTransport *self, const guint8 *bytes, gsize length);
void lb_transport_close (LbTransport *self);

/* Without a stream of its own: until it is closed, what is written goes to `send`, and its maker
 * tells it what happens at the far end. */
typedef void (*LbTransportSend) (const guint8 *bytes, gsize length, gpointer user_data);
LbTransport *lb_transport_new_relayed (const char *path, LbTransportSend send, gpointer user_data);
void lb_transport_receive (LbTransport *self, const guint8 *bytes, gsize length);
void lb_transport_lose (LbTransport *self);
