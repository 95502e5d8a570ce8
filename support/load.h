/* The one way to read a whole file. Errors are in G_IO_ERROR, and their messages give `name` and
 * say what to do. The caller owns what is returned. */
#pragma once

#include <gio/gio.h>

/* Both stop soon after `limit` bytes. A longer result is therefore only the beginning. */
GBytes *lb_load_standard_input (const char *name, gsize limit, GError **error);
GBytes *lb_load_file (GFile *file, const char *name, gsize limit, GCancellable *cancellable,
                      GError **error);
