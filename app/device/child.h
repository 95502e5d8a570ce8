/* Starts another program. */
#pragma once

#include <gio/gio.h>

/* Its standard input, output and error are pipes, since GIO merges none on Windows. Writing to a
 * child that has ended is an error, and does not end this program. The caller owns the result. */
GSubprocess *lb_child_start (const char *const *argv, GError **error);
