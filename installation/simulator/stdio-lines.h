/* The simulator's standard input and output: commands and their answers, and with --pipes also the
 * lines that carry the serial port. The caller owns the LbStdioLines. */
#pragma once

#include <glib.h>

#define LB_STDIO_LINES_POLL_FDS 2

typedef struct {
  gboolean carries_port;
  gboolean is_busy; /* a command is being carried out */
  GString *line;    /* the one that is arriving */
  GQueue commands;
  gboolean input_ended, output_ended;

  /* What has arrived for the port, which takes it from here. */
  gboolean takes_bytes, opened;
  GByteArray *bytes;
} LbStdioLines;

LbStdioLines *lb_stdio_lines_new (gboolean carries_port);
void lb_stdio_lines_free (LbStdioLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LbStdioLines, lb_stdio_lines_free)

/* Fills in those of LB_STDIO_LINES_POLL_FDS entries that it needs, and takes them after the poll.
 */
void lb_stdio_lines_prepare_poll (const LbStdioLines *lines, GPollFD *fds);
void lb_stdio_lines_check_poll (LbStdioLines *lines, const GPollFD *fds);

/* The next command, which the caller frees, or NULL. The LbStdioLines is busy until it is answered.
 */
char *lb_stdio_lines_take_command (LbStdioLines *lines);
void lb_stdio_lines_answer (LbStdioLines *lines, const char *answer);
void lb_stdio_lines_write (LbStdioLines *lines, const char *line);

/* Whether a signal has come, nobody listens any more, or the last command has been answered. */
gboolean lb_stdio_lines_has_ended (const LbStdioLines *lines);
