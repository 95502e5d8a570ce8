/* A serial port as a GIO stream. */
#pragma once

#include <gio/gio.h>

/* The port is locked and raw, has no stale input, and its board has been reset. It closes as soon
 * as the caller drops the result, even while a read is under way. The error says what to do. */
GIOStream *lb_port_stream_open (const char *path, GError **error);
