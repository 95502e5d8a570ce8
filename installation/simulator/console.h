/* The simulator's standard input and output: commands and their answers, and with --pipes also the
 * lines that carry the serial port. The caller owns the console. */
#pragma once

#include <glib.h>

#define LB_CONSOLE_POLL_FDS 2

typedef struct {
  gboolean carries_port;
  gboolean is_busy; /* a command is being carried out */
  GString *line;    /* the one that is arriving */
  GQueue commands;
  gboolean input_ended, output_ended;

  /* What has arrived for the port, which takes it from here. */
  gboolean takes_bytes, opened;
  GByteArray *bytes;
} LbConsole;

LbConsole *lb_console_new (gboolean carries_port);
void lb_console_free (LbConsole *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LbConsole, lb_console_free)

/* Fills in those of LB_CONSOLE_POLL_FDS entries that it needs, and takes them after the poll. */
void lb_console_prepare_poll (const LbConsole *console, GPollFD *fds);
void lb_console_check_poll (LbConsole *console, const GPollFD *fds);

/* The next command, which the caller frees, or NULL. The console is busy until it is answered. */
char *lb_console_take_command (LbConsole *console);
void lb_console_answer (LbConsole *console, const char *answer);
void lb_console_write (LbConsole *console, const char *line);

/* Whether a signal has come, nobody listens any more, or the last command has been answered. */
gboolean lb_console_has_ended (const LbConsole *console);
