/* lifebridge-sim as a child process. It ends with this object, and with the app however that ends.
 *
 * Properties, read only and with notification:
 *   "ready"      it has started
 *   "plugged"    its cable is in, so that its port can be opened
 *   "automatic"  the panel's switch, as the commands so far have left it
 *
 * Signals:
 *   "ended"  (GError *) it did not start, or has died; emitted once
 */
#pragma once

#include "device/transport.h"

/* What stands for its port where a path is shown. */
#define LB_SIMULATOR_PORT "lifebridge-sim"

#define LB_TYPE_SIMULATOR (lb_simulator_get_type ())
G_DECLARE_FINAL_TYPE (LbSimulator, lb_simulator, LB, SIMULATOR, GObject)

/* `arguments` are further options, and may be NULL; a size of 0×0 leaves the size to them.
 * Returns at once, before it is ready. The caller owns the result. */
LbSimulator *lb_simulator_new (guint width, guint height, const char *const *arguments,
                               GError **error);
/* The same with a port that other programs can open too, at `link`, instead of lb_simulator_open().
 * Only Linux has such ports. */
LbSimulator *lb_simulator_new_linked (const char *link, guint width, guint height,
                                      const char *const *arguments, GError **error);

/* Opens its port, and closes what an earlier call returned. The caller owns the result. */
LbTransport *lb_simulator_open (LbSimulator *self, GError **error);
gboolean lb_simulator_get_ready (LbSimulator *self);
gboolean lb_simulator_get_plugged (LbSimulator *self);
gboolean lb_simulator_get_automatic (LbSimulator *self);

/* Sends one line, as in "wand 1,2". Commands run in order, and may be sent before it is ready.
 * The callback may be NULL. */
void lb_simulator_command_async (LbSimulator *self, const char *command, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
/* The answer, which the caller frees; an answer that starts with "error" comes as an error. */
char *lb_simulator_command_finish (LbSimulator *self, GAsyncResult *result, GError **error);
/* The same for callers that need no answer. */
void lb_simulator_send (LbSimulator *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
