/* Standard output and standard error. After a write that did not get through, nothing more is
 * written to that stream. */
#pragma once

#include <glib.h>

/* From now on, g_print() and g_printerr() go through here too. */
void lb_streams_init (void);

/* Writes UTF-8 or ASCII to standard output as it is. `is_whole` is FALSE if the next write goes on
 * with the same line. Returns FALSE if this or an earlier write did not get through. */
gboolean lb_streams_write (const char *text, gsize length, gboolean is_whole);
/* The errno with which standard output has failed, as on a full disk, or 0. A reader that has left
 * is no failure. */
int lb_streams_get_failure (void);
