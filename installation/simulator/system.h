/* What the simulator needs from the operating system, and GLib does not offer. */
#pragma once

#include <glib.h>

/* What GPollFD's `fd` is for standard input and output. Entries with -1 are left out. */
#define LB_SYSTEM_INPUT 0
#define LB_SYSTEM_OUTPUT 1

/* Where the system's packages keep their data, whatever the environment says; or NULL. */
extern const char *const lb_system_package_data;

/* Call it first in main(). Returns the arguments, which the caller frees. */
GStrv lb_system_start (char **argv);
/* Keeps Ctrl+C from reaching the simulator, so that its app can still give the clock back. */
void lb_system_leave_terminal (void);
gboolean lb_system_is_told_to_end (void);

/* Like g_poll(), with the time-out in microseconds. */
void lb_system_poll (GPollFD *fds, guint n_fds, gint64 timeout);
/* For after a poll has found input. Returns -1 at its end. */
gssize lb_system_read_input (char *bytes, gsize size);
