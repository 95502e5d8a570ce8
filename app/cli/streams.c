#include "cli/streams.h"

#include <errno.h>

#include "cli/console.h"

typedef struct {
  LbStream name;
  int error; /* the errno of the first write that did not get through */
  gboolean in_mid_line;
} Stream;

static Stream output = { .name = LB_STREAM_OUTPUT }, errors = { .name = LB_STREAM_ERRORS };

static gboolean
write_to (Stream *stream, const char *text, gsize length, gboolean is_whole)
{
  if (!stream->error)
    stream->error = lb_console_write (stream->name, text, length, stream->in_mid_line);
  stream->in_mid_line = !is_whole;
  return !stream->error;
}

gboolean
lb_streams_write (const char *text, gsize length, gboolean is_whole)
{
  return write_to (&output, text, length, is_whole);
}

int
lb_streams_get_failure (void)
{
  return output.error == EPIPE || output.error == EINTR ? 0 : output.error;
}

static void
print_to (Stream *stream, const char *text)
{
  const char *charset;
  g_autofree char *converted = NULL;

  if (!lb_console_get_charset (&charset))
    converted = g_convert_with_fallback (text, -1, charset, "UTF-8", "?", NULL, NULL, NULL);
  text = converted ? converted : text;
  write_to (stream, text, strlen (text), TRUE);
}

static void
print (const char *text)
{
  print_to (&output, text);
}

static void
print_error (const char *text)
{
  print_to (&errors, text);
}

void
lb_streams_init (void)
{
  g_set_print_handler (print);
  g_set_printerr_handler (print_error);
}
