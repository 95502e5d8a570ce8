/* The table of formats, and finding the one that a text is in. */
#include <glib/gi18n.h>

#include "formats/format.h"
#include "formats/unpack.h"
#include "support/count.h"

/* They are tried in this order: those with a signature line first, and the most lenient last. */
static const LbFormat *const formats[] = {
  &lb_format_macrocell, &lb_format_mcell,   &lb_format_apgcode, &lb_format_life106,
  &lb_format_rle,       &lb_format_life105, &lb_format_sheet,   &lb_format_plaintext,
};

G_DEFINE_QUARK (lb - formats - error, lb_formats_error)

static const LbFormat *
recognise (LbLines lines)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognise (lines))
      return formats[i];
  return NULL;
}

/* A forum's code tag or a Markdown fence. In a comment it is only text. */
static gboolean
find_mark (LbSpan line, LbSpan *mark)
{
  line = lb_span_trim (line);
  if (lb_span_is_empty (line) || *line.start == '#' ||
      (*line.start == '!' && !lb_span_starts (line, "![/code]")))
    return FALSE;
  if (lb_span_starts (line, "```") || lb_span_starts (line, "~~~")) {
    /* What follows the fence is its language, unless the whole pattern is on this line. */
    *mark = (LbSpan){ line.start, lb_span_has_any (line, "=$") ? line.start + 3 : line.end };
    return TRUE;
  }
  if (!lb_span_has_any (line, "["))
    return FALSE;
  for (; line.start < line.end; line.start++)
    if (lb_span_starts (line, "[code]") || lb_span_starts (line, "[code=") ||
        lb_span_starts (line, "[/code]")) {
      const char *close = lb_span_find (line, "]");

      *mark = (LbSpan){ line.start, close ? close + 1 : line.end };
      return TRUE;
    }
  return FALSE;
}

/* Takes the text up to the next mark. FALSE if there is none, and `part` is all the rest. */
static gboolean
take_part (LbLines *text, LbLines *part)
{
  LbSpan line, mark;

  *part = *text;
  while (lb_lines_next (text, &line))
    if (find_mark (line, &mark)) {
      part->rest.end = mark.start;
      text->rest.start = mark.end;
      text->number--;
      return TRUE;
    }
  return FALSE;
}

static const char *
explain_unknown (LbLines lines)
{
  LbSpan first = lb_lines_peek (lines, "");

  if (lb_span_starts (first, "<!DOCTYPE") || lb_span_starts (first, "<html") ||
      lb_span_starts (first, "<?xml") || lb_span_starts (first, "<svg"))
    return _ (
        "It is a web page or a drawing, not a pattern. Save the pattern file itself, or copy the pattern’s text and paste it.");
  if (lb_span_starts (first, "{\\rtf"))
    return _ ("It is formatted text. Save it as plain text.");
  return lb_span_is_empty (first) ? _ ("It is empty. Choose a file that holds a pattern.") : NULL;
}

/* Narrows `lines` to the first code block with a pattern, if the text has such blocks. */
static const LbFormat *
find_pattern (LbLines *lines, gboolean *has_more)
{
  /* Enough for any post, and limits the work for a text that is nothing but tags. */
  const int max_blocks = 100;
  const LbFormat *found = NULL;
  LbLines rest = *lines, block, between;
  gboolean goes_on = take_part (&rest, lines);

  for (int i = 0; goes_on && i < max_blocks && !*has_more; i++) {
    const LbFormat *format;

    goes_on = take_part (&rest, &block) && take_part (&rest, &between);
    format = recognise (block);
    *has_more = found && format;
    if (format && !found) {
      found = format;
      *lines = block;
    }
  }
  return found ? found : recognise (*lines);
}

LbPattern *
lb_formats_read_bytes_full (GBytes *bytes, const char *name, LbReadFlags flags, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = lb_unpack_text (bytes, &cause);
  LbReader whole = { .name = name, .error = error };
  const LbFormat *format;
  gboolean has_more = FALSE;
  const char *problem;
  LbPattern *pattern;
  LbLines lines;

  if (!text) {
    lb_reader_fail (&whole, cause->code, "%s", cause->message);
    return NULL;
  }
  lines = (LbLines){ lb_span_of_bytes (text), 0 };
  problem = explain_unknown (lines);
  format = problem ? NULL : find_pattern (&lines, &has_more);
  if (!format) {
    lb_reader_fail (
        &whole, LB_FORMATS_ERROR_UNKNOWN, "%s",
        problem
            ? problem
            : _ ("It is in no known format. Use RLE, plaintext, Life 1.05 or 1.06, Macrocell, MCell, an apgcode or a spreadsheet saved as CSV."));
    return NULL;
  }
  pattern = lb_reader_run (format->read, lines, name, flags, error);
  if (pattern && has_more)
    lb_reader_warn (&(LbReader){ .pattern = pattern },
                    _ ("The text holds more than one pattern. Only the first is read."));
  return pattern;
}

gboolean
lb_formats_is_rule_or_grid_error (const GError *error)
{
  return g_error_matches (error, LB_FORMATS_ERROR, LB_FORMATS_ERROR_RULE) ||
         g_error_matches (error, LB_FORMATS_ERROR, LB_FORMATS_ERROR_GRID);
}

LbPattern *
lb_formats_read_bytes (GBytes *bytes, const char *name, GError **error)
{
  return lb_formats_read_bytes_full (bytes, name, LB_READ_STRICTLY, error);
}

LbPattern *
lb_formats_read_text (const char *text, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, lb_span_length (lb_span_of (text)));

  return lb_formats_read_bytes (bytes, name, error);
}

static gboolean
is_among (const char *extension, const char *endings)
{
  g_autofree char *lower = g_ascii_strdown (extension, -1);
  g_auto (GStrv) list = g_strsplit (endings, " ", -1);

  return g_strv_contains ((const char *const *) list, lower);
}

static const LbFormat *
find_writer (const char *extension)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->write && is_among (extension, formats[i]->endings))
      return formats[i];
  return NULL;
}

gboolean
lb_formats_can_read (const char *extension)
{
  return is_among (extension, LB_ENDINGS_PATTERNS);
}

gboolean
lb_formats_can_write (const char *extension)
{
  return find_writer (extension) != NULL;
}

const char *
lb_formats_describe_loss (const LbPattern *pattern, const char *extension)
{
  const LbFormat *format = find_writer (extension);

  if (!format || format->keeps_rule || lb_writer_is_plain_life (pattern))
    return NULL;
  return _ ("This format holds only the cells. Save as RLE to keep the rule and the edge too.");
}

static void
count_square (int x, int y, const guint64 *rows, gpointer count)
{
  ++*(gint64 *) count;
}

/* A format without a position moves the cells, which can spread each square over four. */
static gboolean
is_within_limits (const LbField *cells)
{
  gint64 squares = 0;

  lb_field_foreach_block (cells, NULL, count_square, &squares);
  return 4 * squares <= LB_FORMATS_MAX_SQUARES &&
         lb_field_get_population (cells) <= LB_FORMATS_MAX_CELLS;
}

static gboolean
check_readable (const LbFormat *format, const GString *text, GError **error)
{
  LbLines lines = { { text->str, text->str + text->len }, 0 };
  g_autoptr (LbPattern) again =
      lb_reader_run (format->read, lines, "", LB_READ_WITHOUT_CELLS, NULL);

  if (!again)
    g_set_error (
        error, LB_FORMATS_ERROR, LB_FORMATS_ERROR_TOO_LARGE,
        _ ("The pattern could not be read again: a file may hold %s live cells, in %s squares of 64×64. Save a smaller part of it."),
        LB_COUNT (LB_FORMATS_MAX_CELLS), LB_COUNT (LB_FORMATS_MAX_SQUARES));
  return again != NULL;
}

GBytes *
lb_formats_write_bytes (const LbPattern *pattern, const char *extension, GError **error)
{
  const LbFormat *format = find_writer (extension);
  g_autoptr (GString) text = g_string_new (NULL);

  if (!format) {
    g_set_error (
        error, LB_FORMATS_ERROR, LB_FORMATS_ERROR_UNKNOWN,
        _ ("No pattern format is written for the ending “%s”. End the name in .rle, .cells, .lif or .csv."),
        extension);
    return NULL;
  }
  if (!format->write (pattern, text)) {
    g_set_error (
        error, LB_FORMATS_ERROR, LB_FORMATS_ERROR_TOO_LARGE,
        _ ("In this format the pattern would take more than %d MiB, and could not be read again. RLE is the shortest format; if that is too long as well, save a part."),
        (int) (LB_FORMATS_MAX_BYTES >> 20));
    return NULL;
  }
  if (!is_within_limits (pattern->cells) && !check_readable (format, text, error))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&text));
}
