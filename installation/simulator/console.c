#include "installation/simulator/console.h"

#include <stdio.h>

#include "installation/simulator/system.h"
#include "protocol/pipes.h"

#define LONGEST_LINE 4096
/* A writer that is further ahead is held up by its pipe. */
#define MOST_WAITING_COMMANDS 16
#define MOST_WAITING_BYTES 4096

enum {
  INPUT,
  OUTPUT
};

LbConsole *
lb_console_new (gboolean carries_port)
{
  LbConsole *console = g_new (LbConsole, 1);

  *console = (LbConsole){ .carries_port = carries_port,
                          .line = g_string_new (NULL),
                          .bytes = g_byte_array_new () };
  return console;
}

void
lb_console_free (LbConsole *console)
{
  g_string_free (console->line, TRUE);
  g_queue_clear_full (&console->commands, g_free);
  g_byte_array_unref (console->bytes);
  g_free (console);
}

static gboolean
wants_input (const LbConsole *console)
{
  return !console->input_ended && console->commands.length < MOST_WAITING_COMMANDS &&
         (!console->takes_bytes || console->bytes->len < MOST_WAITING_BYTES);
}

/* A long command ends early if nobody is left to read its answer. */
void
lb_console_prepare_poll (const LbConsole *console, GPollFD *fds)
{
  if (wants_input (console))
    fds[INPUT] = (GPollFD){ LB_SYSTEM_INPUT, G_IO_IN, 0 };
  if (console->is_busy)
    fds[OUTPUT] = (GPollFD){ LB_SYSTEM_OUTPUT, 0, 0 };
}

static void
take_bytes (LbConsole *console, const char *text)
{
  gsize length;
  g_autofree guint8 *bytes = g_base64_decode (text, &length);

  if (console->takes_bytes)
    g_byte_array_append (console->bytes, bytes, length);
}

static void
end_line (LbConsole *console)
{
  const char *line = console->line->str;

  if (console->carries_port && g_str_has_prefix (line, LB_PIPES_BYTES))
    take_bytes (console, line + strlen (LB_PIPES_BYTES));
  else if (console->carries_port && g_str_equal (line, LB_PIPES_OPEN))
    console->opened = TRUE;
  else
    g_queue_push_tail (&console->commands, g_strdup (line));
  g_string_truncate (console->line, 0);
}

void
lb_console_check_poll (LbConsole *console, const GPollFD *fds)
{
  char input[LONGEST_LINE];
  gssize length = fds[INPUT].revents != 0 ? lb_system_read_input (input, sizeof input) : 0;

  console->output_ended |= fds[OUTPUT].revents != 0;
  console->input_ended |= length < 0;
  if (length < 0 && console->line->len > 0)
    end_line (console);

  for (gssize i = 0; i < length; i++) {
    if (input[i] == '\n')
      end_line (console);
    else if (console->line->len < LONGEST_LINE)
      g_string_append_c (console->line, input[i]);
  }
}

char *
lb_console_take_command (LbConsole *console)
{
  console->is_busy = !g_queue_is_empty (&console->commands);
  return g_queue_pop_head (&console->commands);
}

void
lb_console_answer (LbConsole *console, const char *answer)
{
  lb_console_write (console, answer);
  console->is_busy = FALSE;
}

void
lb_console_write (LbConsole *console, const char *line)
{
  if (!lb_console_has_ended (console) && (puts (line) < 0 || fflush (stdout) != 0))
    console->output_ended = TRUE;
}

gboolean
lb_console_has_ended (const LbConsole *console)
{
  return lb_system_is_told_to_end () || console->output_ended ||
         (console->input_ended && !console->is_busy && console->commands.length == 0);
}
