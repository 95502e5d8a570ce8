/* Starts another program. */
#pragma once

#include <gio/gio.h>

/* Its standard input and output are pipes, and `flags` say what standard error is. Writing to a
 * child that has ended is an error, and does not end this program. The caller owns the result. */
GSubprocess *lb_child_start (const char *const *argv, GSubprocessFlags flags, GError **error);
