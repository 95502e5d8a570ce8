/* Keeps the one bridge attached to what the user chose: a port, a simulated installation, or the
 * bridge used last. It reconnects by itself, and watches ports instead of polling while it waits.
 *
 * Properties, read only and with notification:
 *   "state"      LbConnectionState as int
 *   "title"      what is connected, translated, as in "Simulated 3×3"
 *   "detail"     who has the clock, or what is awaited, translated
 *   "simulated"  whether the app's own simulator is in use
 *   "simulator"  that LbSimulator, or NULL
 *   "error"      the GError behind LB_CONNECTION_FAILED or _WAITING, or NULL; a retry that fails
 *                for the same cause does not notify
 */
#pragma once

#include "device/bridge.h"
#include "device/port-list.h"
#include "device/simulator.h"

typedef enum {
  LB_CONNECTION_NONE,       /* nothing has been chosen */
  LB_CONNECTION_CONNECTING, /* the first attempt is under way */
  LB_CONNECTION_CONNECTED,  /* a bridge has greeted; its own status says the rest */
  LB_CONNECTION_FAILED,     /* the choice has never answered; it still connects if that changes */
  LB_CONNECTION_WAITING,    /* the bridge was there and is lost, until it has greeted again */
  LB_CONNECTION_RELEASED,   /* the port is closed, so that it can be flashed */
} LbConnectionState;

#define LB_TYPE_CONNECTION (lb_connection_get_type ())
G_DECLARE_FINAL_TYPE (LbConnection, lb_connection, LB, CONNECTION, GObject)

LbConnection *lb_connection_new (void);

/* Each of these drops the previous choice. The state may be LB_CONNECTION_FAILED on return. */
void lb_connection_use_port (LbConnection *self, const char *path);
/* `arguments` go to lifebridge-sim, and may be NULL; a size of 0×0 leaves the size to them. */
void lb_connection_use_simulator (LbConnection *self, guint width, guint height,
                                  const char *const *arguments);
/* With `or_simulate`, a simulated 3×3 with --demo stands in when that bridge does not answer. */
void lb_connection_use_last (LbConnection *self, gboolean or_simulate);
void lb_connection_use_nothing (LbConnection *self);

/* Call it just after lb_connection_use_port(). While the bridge is lost, another one at that port
 * then takes its place. Other ports are still opened only for the bridge that was lost. */
void lb_connection_accept_replacement (LbConnection *self);

/* Tries the present choice again at once, as after the user has mended something. */
void lb_connection_retry (LbConnection *self);

/* Closes the port, and opens none until lb_connection_resume() or a new choice. */
void lb_connection_release (LbConnection *self);
void lb_connection_resume (LbConnection *self);

/* These results are borrowed. The bridge and the list are the same for the connection's life. */
LbBridge *lb_connection_get_bridge (LbConnection *self);
LbPortList *lb_connection_get_ports (LbConnection *self);
LbConnectionState lb_connection_get_state (LbConnection *self);
const char *lb_connection_get_title (LbConnection *self);
const char *lb_connection_get_detail (LbConnection *self);
gboolean lb_connection_get_simulated (LbConnection *self);
/* These may be NULL. The path is that of the port in use, or tried last. */
LbSimulator *lb_connection_get_simulator (LbConnection *self);
const GError *lb_connection_get_error (LbConnection *self);
const char *lb_connection_get_path (LbConnection *self);
