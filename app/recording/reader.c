#include "recording/reader.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "formats/stored.h"
#include "support/files.h"

#define LINES_A_REPORT 1024

static gboolean
read_header (FILE *file, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  char header[64] = "";

  if (!fgets (header, sizeof header, file) && ferror (file))
    return lb_stored_fail_reading (path, errno, error);
  if (g_str_has_prefix (header, LB_RECORDING_HEADER))
    return lb_stored_check_version (header + strlen (LB_RECORDING_HEADER), LB_RECORDING_VERSION,
                                    path, error);
  g_set_error (error, LB_STORED_ERROR, LB_STORED_ERROR_OTHER_KIND,
               _ ("“%s” is not a Lifebridge recording. Choose a file that was made with “Record”."),
               name);
  return FALSE;
}

typedef enum {
  LINE_NONE,
  LINE_WHOLE,
  LINE_BROKEN, /* a crash leaves a line without its end, or a stretch of zeros */
} LineState;

static LineState
read_line (FILE *file, GString *text)
{
  char piece[4096];

  g_string_truncate (text, 0);
  while (fgets (piece, sizeof piece, file)) {
    gsize length = strlen (piece);

    g_string_append_len (text, piece, (gssize) length);
    if (length > 0 && piece[length - 1] == '\n')
      return LINE_WHOLE;
    if (length < sizeof piece - 1)
      return LINE_BROKEN;
  }
  return text->len > 0 ? LINE_BROKEN : LINE_NONE;
}

static gboolean
report (const LbRecordingWatch *watch, const char *path, guint64 bytes_read, GError **error)
{
  GStatBuf status;

  if (watch && watch->progress && g_stat (path, &status) == 0 && status.st_size > 0)
    watch->progress (MIN (1, (double) bytes_read / status.st_size), watch->data);
  return !watch || !g_cancellable_set_error_if_cancelled (watch->cancellable, error);
}

gboolean
lb_recording_read (const char *path, LbRecordingLineFunc func, gpointer data,
                   const LbRecordingWatch *watch, gboolean *cut_off, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FILE) file = lb_files_open (path);
  g_auto (LbRecordingLine) line = { 0 };
  guint64 count = 0, bytes_read = 0;
  LineState state;

  if (!file)
    return lb_stored_fail_reading (path, errno, error);
  if (!read_header (file, path, error))
    return FALSE;
  while ((state = read_line (file, text)) == LINE_WHOLE &&
         lb_recording_line_parse (&line, g_strchomp (text->str))) {
    bytes_read += text->len;
    if (!func (&line, data, error) ||
        (count++ % LINES_A_REPORT == 0 && !report (watch, path, bytes_read, error)))
      return FALSE;
  }
  if (ferror (file))
    return lb_stored_fail_reading (path, errno, error);
  if (count == 0) {
    g_set_error (
        error, LB_STORED_ERROR, LB_STORED_ERROR_DAMAGED,
        _ ("“%s” ends before its first generation. Record again, with the installation connected."),
        name);
    return FALSE;
  }
  if (cut_off)
    *cut_off = state != LINE_NONE;
  return TRUE;
}
