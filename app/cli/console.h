/* What the command line needs of the system, and GLib does not offer: the arguments, the standard
 * streams, and the signals that end a command. On Windows those are Ctrl+C, Ctrl+Break and the
 * closing of the console. Commands write through streams.h. */
#pragma once

#include <gio/gio.h>

/* In the order of their file descriptors. */
typedef enum {
  LB_STREAM_INPUT,
  LB_STREAM_OUTPUT,
  LB_STREAM_ERRORS,
} LbStream;

/* For g_option_context_parse_strv(). The caller frees the result. */
GStrv lb_console_get_arguments (char **argv);

gboolean lb_console_is_terminal (LbStream stream);
/* Of the terminal at standard output. FALSE if it does not tell. */
gboolean lb_console_get_size (int *columns, int *rows);
/* What lb_console_write() expects text to be in. TRUE if that is UTF-8. `charset` may be NULL. */
gboolean lb_console_get_charset (const char **charset);
/* Waits for the reader, but no longer than until a signal. `in_mid_line` says that the bytes go on
 * with a line. A terminal obeys the sequences ESC [ … m, K and F. Returns 0 or an errno: EPIPE if
 * the reader has left, EINTR after a signal. */
int lb_console_write (LbStream stream, const char *bytes, gsize length, gboolean in_mid_line);

/* FALSE, with errno set, if the program was started with its standard input closed. */
gboolean lb_console_has_input (void);
/* Calls `func` whenever standard input can be read or has ended. Returns the source's ID. */
guint lb_console_watch_input (GSourceFunc func, gpointer data);
/* Like read(). Call it once after each such call of `func`, and it does not wait. */
gssize lb_console_read (char *bytes, gsize size);
/* Whether a typed line means yes in the user's language. */
gboolean lb_console_is_yes (const char *answer);

/* From now on neither those signals nor a reader that leaves kill the program. The main loop
 * cancels the result, which is borrowed and always the same, once a signal has come. */
GCancellable *lb_console_catch_signals (void);
/* The same for Ctrl+C alone, where the system can tell the signals apart. */
GCancellable *lb_console_catch_interrupt (void);
/* Unlike that result, this does not wait for the main loop. */
gboolean lb_console_is_interrupted (void);
/* Ends the program as the signal would have done, had it not been caught. */
void lb_console_end_by_signal (void);
