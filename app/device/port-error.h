/* Why a port cannot be used, in words that say what to do. The caller owns the results. */
#pragma once

#include <glib.h>

#define LB_PORT_ERROR (lb_port_error_quark ())
GQuark lb_port_error_quark (void);

typedef enum {
  LB_PORT_ERROR_MISSING,
  LB_PORT_ERROR_UNPLUGGED,
  LB_PORT_ERROR_BUSY,
  LB_PORT_ERROR_PERMISSION,
  LB_PORT_ERROR_TAKEN, /* by brltty or ModemManager: offer the udev rule */
  LB_PORT_ERROR_NOT_SERIAL,
  LB_PORT_ERROR_FAILED,
  LB_PORT_ERROR_DRIVER, /* Windows has none for the adapter, or one that fails */
} LbPortError;

/* Each system has its own advice. */

/* For an open that failed with `cause`, which is an errno, or on Windows a system error code. */
GError *lb_port_error_new (const char *path, int cause);
/* NULL unless it can be told without opening the port that opening it would fail. */
GError *lb_port_error_foresee (const char *path);
/* NULL unless another program is seen to have the port open, with or without a lock. */
GError *lb_port_error_find_holder (const char *path);
/* NULL unless a Nano's adapter is plugged in, and has no port for a known reason. */
GError *lb_port_error_find_portless (void);

/* The same on all systems. */

GError *lb_port_error_new_unplugged (void);
GError *lb_port_error_new_missing (const char *path);
GError *lb_port_error_new_busy (const char *path);
GError *lb_port_error_new_failed (const char *path, const char *cause);

/* Takes the command, and returns `error`. */
GError *lb_port_error_add_command (GError *error, char *command);
/* The shell command that the error's message advises, or NULL. `error` may be any, or NULL.
 * The result is borrowed. */
const char *lb_port_error_get_command (const GError *error);
