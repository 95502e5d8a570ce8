/* What Linux and Windows do differently with files, and GLib does not hide. Files are opened so
 * that bytes pass unchanged and child processes do not inherit them. A failure sets errno. The
 * caller owns what is returned. To save a file, use save.h. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

FILE *lb_files_open (const char *path);
/* Empties the file if it exists. */
FILE *lb_files_create (const char *path);
/* Fills in the XXXXXX of `name`. The new file gets the permissions of `model`, if that exists. */
FILE *lb_files_create_temporary (char *name, const char *model);

/* Waits until what was flushed is on the disk. A pipe or a device has nothing to wait for. */
gboolean lb_files_sync (FILE *file);
/* Renames `from` over `to` in one step, and waits until that is on the disk. */
gboolean lb_files_replace (const char *from, const char *to);
/* Whether the file cannot be replaced because a program has it open. Never so on Linux. */
gboolean lb_files_is_in_use (const char *path);

GInputStream *lb_files_open_standard_input (void);
gboolean lb_files_write_standard_output (gconstpointer data, gsize size);
