/* What Linux and Windows do differently with files, and GLib does not hide. Files are opened so
 * that bytes pass unchanged and child processes do not inherit them. A failure sets errno. The
 * caller owns what is returned. To save a file, use save.h. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* For strpbrk(): Windows takes both kinds of slash. */
#define LB_DIR_SEPARATORS "/" G_DIR_SEPARATOR_S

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
/* FALSE only where creating a file in the folder is certain to fail. */
gboolean lb_files_can_create_in (const char *folder);

/* Lets bytes pass unchanged through `stdin` or `stdout` from now on. */
void lb_files_make_binary (FILE *stream);

/* Another path to the same existing file, for a program that on Windows knows only the letters of
 * the system's code page. It is `path` itself where none is needed, or there is none. */
char *lb_files_get_plain_path (const char *path);

/* Whether the system allows a file of this name, which has no folder before it. */
gboolean lb_files_allows_name (const char *name);
/* The title, with what the system does not allow in a file's name replaced. An ending may follow.
 */
char *lb_files_make_name (const char *title);
