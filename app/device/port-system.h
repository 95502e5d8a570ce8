/* Which serial ports the operating system has, and when that changes. Nothing here opens a port.
 * A path is as in "/dev/ttyUSB0" or "COM3". The caller owns the results. */
#pragma once

#include "device/port.h"

/* The one spelling of what a user has typed, which does not depend on the current folder. */
char *lb_port_system_complete (const char *typed);
gboolean lb_port_system_has (const char *path);

/* Every port, as LbPort. The array owns its ports. */
GPtrArray *lb_port_system_list (void);
/* The port that `path` names, also through symbolic links such as those in /dev/serial/by-id.
 * NULL for anything else, pseudo-terminals included. */
LbPort *lb_port_system_find (const char *path);
/* Whether `path` leads to the pseudo-terminal that it was made for, as a simulator's link does. */
gboolean lb_port_system_is_fresh_link (const char *path);
/* A Nano's adapter that is plugged in but has no port, or NULL. */
LbPort *lb_port_system_find_portless_adapter (void);

typedef struct _LbPortWatch LbPortWatch;

/* Called for each port that has gone, with its path; and with NULL once things have settled. */
typedef void (*LbPortWatchFunc) (const char *gone, gpointer user_data);

/* Tells when the port at `path`, or any if that is NULL, comes, goes or changes its permissions.
 * The watch may be freed from within `func`. */
LbPortWatch *lb_port_watch_new (const char *path, LbPortWatchFunc func, gpointer user_data);
void lb_port_watch_free (LbPortWatch *self);
