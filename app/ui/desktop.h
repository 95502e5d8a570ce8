/* What the window needs of the desktop, and GTK does not offer alike on Linux and Windows. */
#pragma once

#include <gtk/gtk.h>

/* Makes g_print() and g_printerr() reach whoever started the program, and windows open within the
 * screen. Returns the arguments for g_option_context_parse_strv(), which the caller frees. */
GStrv lb_desktop_start (char **argv);
/* Calls `func` in the main loop each time the program is asked to end, as at logging out.
 * `func` returns G_SOURCE_CONTINUE. */
void lb_desktop_watch_end (GSourceFunc func, gpointer data);

typedef struct _LbAwake LbAwake;

/* Keeps the screen on until the result is given to lb_desktop_let_sleep(). NULL if the desktop
 * refuses. */
LbAwake *lb_desktop_keep_awake (GtkWindow *window, GtkApplicationInhibitFlags flags,
                                const char *reason);
void lb_desktop_let_sleep (LbAwake *awake);

/* Whether an exhibition starts at login. It is given no playlist, and so plays the last one. */
gboolean lb_desktop_get_autostart (void);
gboolean lb_desktop_set_autostart (gboolean on, GError **error);

/* In the file manager. A failure is shown above `parent`. */
void lb_desktop_show_folder (GtkWindow *parent, const char *path);
