#include "installation/simulator/stdio-lines.h"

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

LbStdioLines *
lb_stdio_lines_new (gboolean carries_port)
{
  LbStdioLines *lines = g_new (LbStdioLines, 1);

  *lines = (LbStdioLines){ .carries_port = carries_port,
                           .line = g_string_new (NULL),
                           .bytes = g_byte_array_new () };
  return lines;
}

void
lb_stdio_lines_free (LbStdioLines *lines)
{
  g_string_free (lines->line, TRUE);
  g_queue_clear_full (&lines->commands, g_free);
  g_byte_array_unref (lines->bytes);
  g_free (lines);
}

static gboolean
wants_input (const LbStdioLines *lines)
{
  return !lines->input_ended && lines->commands.length < MOST_WAITING_COMMANDS &&
         (!lines->takes_bytes || lines->bytes->len < MOST_WAITING_BYTES);
}

/* A long command ends early if nobody is left to read its answer. */
void
lb_stdio_lines_prepare_poll (const LbStdioLines *lines, GPollFD *fds)
{
  if (wants_input (lines))
    fds[INPUT] = (GPollFD){ LB_SYSTEM_INPUT, G_IO_IN, 0 };
  if (lines->is_busy)
    fds[OUTPUT] = (GPollFD){ LB_SYSTEM_OUTPUT, 0, 0 };
}

static void
take_bytes (LbStdioLines *lines, const char *text)
{
  gsize length;
  g_autofree guint8 *bytes = g_base64_decode (text, &length);

  if (lines->takes_bytes)
    g_byte_array_append (lines->bytes, bytes, length);
}

static void
end_line (LbStdioLines *lines)
{
  const char *line = lines->line->str;

  if (lines->carries_port && g_str_has_prefix (line, LB_PIPES_BYTES))
    take_bytes (lines, line + strlen (LB_PIPES_BYTES));
  else if (lines->carries_port && g_str_equal (line, LB_PIPES_OPEN))
    lines->opened = TRUE;
  else
    g_queue_push_tail (&lines->commands, g_strdup (line));
  g_string_truncate (lines->line, 0);
}

void
lb_stdio_lines_check_poll (LbStdioLines *lines, const GPollFD *fds)
{
  char input[LONGEST_LINE];
  gssize length = fds[INPUT].revents != 0 ? lb_system_read_input (input, sizeof input) : 0;

  lines->output_ended |= fds[OUTPUT].revents != 0;
  lines->input_ended |= length < 0;
  if (length < 0 && lines->line->len > 0)
    end_line (lines);

  for (gssize i = 0; i < length; i++) {
    if (input[i] == '\n')
      end_line (lines);
    else if (lines->line->len < LONGEST_LINE)
      g_string_append_c (lines->line, input[i]);
  }
}

char *
lb_stdio_lines_take_command (LbStdioLines *lines)
{
  lines->is_busy = !g_queue_is_empty (&lines->commands);
  return g_queue_pop_head (&lines->commands);
}

void
lb_stdio_lines_answer (LbStdioLines *lines, const char *answer)
{
  lb_stdio_lines_write (lines, answer);
  lines->is_busy = FALSE;
}

void
lb_stdio_lines_write (LbStdioLines *lines, const char *line)
{
  if (!lb_stdio_lines_has_ended (lines) && (puts (line) < 0 || fflush (stdout) != 0))
    lines->output_ended = TRUE;
}

gboolean
lb_stdio_lines_has_ended (const LbStdioLines *lines)
{
  return lb_system_is_told_to_end () || lines->output_ended ||
         (lines->input_ended && !lines->is_busy && lines->commands.length == 0);
}
