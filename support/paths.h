/* Finds the programs and files that belong to Lifebridge, in a build folder or installed.
 * The caller frees the results, which are NULL for what is not there. */
#pragma once

#include <glib.h>

/* `name` is as in "lifebridge-sim", without Windows' ".exe". */
char *lb_paths_find_program (const char *name);
/* `name` is as in "cell.elf". */
char *lb_paths_find_firmware (const char *name);
/* `name` is as in "udev/99-lifebridge.rules". */
char *lb_paths_find_data (const char *name);
/* The folder with the compiled settings schema. */
char *lb_paths_find_schemas (void);

/* Sets the locale and the language to the user's. Call it before there are threads. */
void lb_paths_set_locale (void);
/* Does that, and binds the translations. Call it first in main(). */
void lb_paths_init_gettext (void);
