/* The one way to write a file. A read-only file is refused, even to root. Errors are in
 * G_FILE_ERROR, and their messages name the file and say what to do. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Replaces the file atomically and waits until it is on the disk. The file keeps its mode, and a
 * symbolic link stays a link. On Linux, a pipe or a device is written to directly. */
gboolean lb_save_file (const char *path, gconstpointer data, gsize size, GError **error);

/* Fails where saving is certain to, so that long work need not be done in vain. Writes nothing. */
gboolean lb_save_check (const char *path, GError **error);

/* The same as lb_save_file() for contents that are too large for memory. If `func` fails, the old
 * file stays. It need not check its writes to `file`. */
typedef gboolean (*LbSaveFunc) (FILE *file, gpointer data, GError **error);
gboolean lb_save_stream (const char *path, LbSaveFunc func, gpointer data, GError **error);

/* Empties or creates a file that grows while the program runs, and so cannot be saved atomically.
 * The caller closes the result. */
FILE *lb_save_open_in_place (const char *path, GError **error);

/* Sets the error for the errno `number` from writing `path`, and returns FALSE. */
gboolean lb_save_fail (const char *path, int number, GError **error);
