#include "formats/reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "support/count.h"

#define SQUARE_SHIFT 6
/* Makes every coordinate positive, and is a multiple of a square's side. */
#define SQUARE_BIAS (G_GINT64_CONSTANT (1) << 30)
/* Longer than any rule that we run, and enough to name one that we do not. */
#define MAX_RULE_LENGTH 120

gboolean
lb_reader_fail (LbReader *reader, LbFormatsError code, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  reader->names_states |= code == LB_FORMATS_ERROR_RULE;
  if ((code == LB_FORMATS_ERROR_RULE && reader->flags & LB_READ_ANY_RULE) ||
      (code == LB_FORMATS_ERROR_GRID && reader->flags & LB_READ_ANY_GRID))
    return TRUE;
  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (reader->lines.number > 0)
    /* Translators: a file's name, a line's number, and what is wrong there. */
    g_set_error (reader->error, LB_FORMATS_ERROR, code, _ ("Cannot read “%s”, line %d: %s"),
                 reader->name, reader->lines.number, cause);
  else
    g_set_error (reader->error, LB_FORMATS_ERROR, code, _ ("Cannot read “%s”: %s"), reader->name,
                 cause);
  return FALSE;
}

gboolean
lb_reader_fail_at_character (LbReader *reader, LbSpan rest, const char *format_name)
{
  gunichar character = g_utf8_get_char_validated (rest.start, rest.end - rest.start);
  char shown[16] = "";

  if (!g_unichar_validate (character))
    character = (guchar) *rest.start;
  if (g_unichar_isgraph (character) || character == ' ')
    g_unichar_to_utf8 (character, shown);
  else
    g_snprintf (shown, sizeof shown, "U+%04X", character);
  /* Translators: a character, and a file format such as RLE. */
  return lb_reader_fail (reader, LB_FORMATS_ERROR_BROKEN,
                         _ ("“%s” has no meaning here in the %s format. Correct or remove it."),
                         shown, format_name);
}

gboolean
lb_reader_fail_too_far (LbReader *reader)
{
  return lb_reader_fail (
      reader, LB_FORMATS_ERROR_TOO_LARGE,
      _ ("The pattern reaches further than %s cells from the origin, which is the limit. Save a smaller part of it."),
      LB_COUNT (LB_FIELD_MAX_COORDINATE));
}

gboolean
lb_reader_check_cell_count (LbReader *reader, gint64 cells)
{
  return cells <= LB_FORMATS_MAX_CELLS ||
         lb_reader_fail (
             reader, LB_FORMATS_ERROR_TOO_LARGE,
             _ ("The pattern has more than %s live cells, which is the limit. Save a smaller part of it."),
             LB_COUNT (LB_FORMATS_MAX_CELLS));
}

void
lb_reader_warn (LbReader *reader, const char *message)
{
  if (!g_ptr_array_find_with_equal_func (reader->pattern->warnings, message, g_str_equal, NULL))
    g_ptr_array_add (reader->pattern->warnings, g_strdup (message));
}

void
lb_reader_set_position (LbReader *reader, gint64 x, gint64 y)
{
  reader->origin_x = x;
  reader->origin_y = y;
  reader->pattern->has_position = TRUE;
}

static guint
hash_square (gconstpointer square)
{
  return (*(const guint64 *) square * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32;
}

static gboolean
count_squares (LbReader *reader, gint64 x, gint64 y, gint64 length)
{
  gint64 row = (y + SQUARE_BIAS) >> SQUARE_SHIFT;
  gint64 last = (x + length - 1 + SQUARE_BIAS) >> SQUARE_SHIFT;

  for (gint64 column = (x + SQUARE_BIAS) >> SQUARE_SHIFT; column <= last; column++) {
    gint64 square = row << 32 | column;
    gint64 *recent = &reader->recent_squares[column % G_N_ELEMENTS (reader->recent_squares)];

    if (*recent != square && !g_hash_table_contains (reader->squares, &square))
      g_hash_table_add (reader->squares, g_memdup2 (&square, sizeof square));
    *recent = square;
  }
  return g_hash_table_size (reader->squares) <= LB_FORMATS_MAX_SQUARES ||
         lb_reader_fail (
             reader, LB_FORMATS_ERROR_TOO_LARGE,
             _ ("The pattern is scattered over more than %s squares of 64×64 cells, which is the limit. Save a smaller part of it."),
             LB_COUNT (LB_FORMATS_MAX_SQUARES));
}

gboolean
lb_reader_add_run (LbReader *reader, gint64 x, gint64 y, gint64 length)
{
  x += reader->origin_x + reader->shift_x;
  y += reader->origin_y + reader->shift_y;
  if (!reader->measuring) {
    lb_field_set_run (reader->pattern->cells, (int) x, (int) y, (int) length, TRUE);
    return TRUE;
  }

  reader->cells += length;
  if (!lb_reader_check_cell_count (reader, reader->cells))
    return FALSE;
  if (x < -LB_FIELD_MAX_COORDINATE || x + length - 1 > LB_FIELD_MAX_COORDINATE ||
      ABS (y) > LB_FIELD_MAX_COORDINATE)
    return lb_reader_fail_too_far (reader);
  reader->left = MIN (reader->left, x);
  reader->right = MAX (reader->right, x + length);
  reader->top = MIN (reader->top, y);
  reader->bottom = MAX (reader->bottom, y + 1);
  return count_squares (reader, x, y, length);
}

/* Golly centres the box that the header states, which may have dead margins. */
static gboolean
centre_stated_box (LbReader *reader)
{
  const LbPattern *pattern = reader->pattern;

  if (pattern->has_position || reader->right > reader->stated_width ||
      reader->bottom > reader->stated_height || reader->stated_width > pattern->width ||
      reader->stated_height > pattern->height)
    return FALSE;
  reader->shift_x = -(reader->stated_width / 2);
  reader->shift_y = -(reader->stated_height / 2);
  return TRUE;
}

static gboolean
fits_grid (const LbReader *reader)
{
  const LbPattern *pattern = reader->pattern;
  int left = -(pattern->width / 2), top = -(pattern->height / 2);

  if (pattern->has_position)
    return reader->left >= left && reader->right <= left + pattern->width && reader->top >= top &&
           reader->bottom <= top + pattern->height;
  return reader->right - reader->left <= pattern->width &&
         reader->bottom - reader->top <= pattern->height;
}

static gboolean
fail_outside_grid (LbReader *reader)
{
  return lb_reader_fail (
      reader, LB_FORMATS_ERROR_GRID,
      _ ("Its %d×%d cells do not lie within the %d×%d grid that it names. Enlarge the grid after the rule, or remove it."),
      (int) (reader->right - reader->left), (int) (reader->bottom - reader->top),
      reader->pattern->width, reader->pattern->height);
}

static gboolean
check_rule (LbReader *reader)
{
  g_autofree char *rule = lb_rule_to_string (reader->pattern->rule);

  return !(reader->pattern->rule.birth & 1) || reader->flags & LB_READ_ANY_RULE ||
         lb_reader_fail (
             reader, LB_FORMATS_ERROR_GRID,
             _ ("The rule %s has B0, which would fill the infinite plane at once. Name a bounded grid, as in %s:T100,100."),
             rule, rule);
}

LbPattern *
lb_reader_run (LbReadFunc read, LbLines lines, const char *name, LbReadFlags flags, GError **error)
{
  g_autoptr (LbPattern) draft = lb_pattern_new ();
  g_autoptr (LbPattern) pattern = lb_pattern_new ();
  g_autoptr (GHashTable) squares = g_hash_table_new_full (hash_square, g_int64_equal, g_free, NULL);
  g_autoptr (GString) comments = g_string_new (NULL);
  LbReader first = {
    .lines = lines,
    .pattern = draft,
    .name = name,
    .flags = flags,
    .error = error,
    .measuring = TRUE,
    .squares = squares,
    .left = G_MAXINT,
    .top = G_MAXINT,
    .right = G_MININT,
    .bottom = G_MININT,
  };
  LbReader second = {
    .lines = lines,
    .pattern = pattern,
    .name = name,
    .flags = flags,
    .error = error,
    .comments = comments,
  };
  gboolean outside;

  if (!read (&first))
    return NULL;
  first.lines.number = 0;
  outside = draft->edge != LB_EDGE_INFINITE && first.cells > 0 && !fits_grid (&first);
  if ((draft->edge == LB_EDGE_INFINITE && !check_rule (&first)) ||
      (outside && !fail_outside_grid (&first)))
    return NULL;
  if (flags & LB_READ_WITHOUT_CELLS)
    return g_steal_pointer (&draft);
  if (draft->edge != LB_EDGE_INFINITE && first.cells > 0 && !outside) {
    pattern->has_position = centre_stated_box (&first);
    second.shift_x = first.shift_x;
    second.shift_y = first.shift_y;
  }
  g_hash_table_remove_all (squares);

  if (!read (&second))
    return NULL;
  if (outside) {
    pattern->edge = LB_EDGE_INFINITE;
    pattern->width = pattern->height = 0;
  }
  while (comments->len > 0 && comments->str[comments->len - 1] == '\n')
    g_string_truncate (comments, comments->len - 1);
  if (comments->len > 0)
    pattern->comments = g_string_free (g_steal_pointer (&comments), FALSE);
  return g_steal_pointer (&pattern);
}

gboolean
lb_reader_set_grid (LbReader *reader, LbEdge edge, gint64 width, gint64 height)
{
  if (width <= 0 || height <= 0)
    return lb_reader_fail (
        reader, LB_FORMATS_ERROR_GRID,
        _ ("Its grid is a tube or strip that is endless one way, which Lifebridge does not run. Give it both a width and a height."));
  if (width > LB_FIELD_MAX_SIZE || height > LB_FIELD_MAX_SIZE)
    return lb_reader_fail (
        reader, LB_FORMATS_ERROR_GRID,
        _ ("Its grid is larger than %d×%d, which is the limit. Name a smaller grid, or none for the infinite plane."),
        LB_FIELD_MAX_SIZE, LB_FIELD_MAX_SIZE);
  reader->pattern->edge = edge;
  reader->pattern->width = (int) width;
  reader->pattern->height = (int) height;
  return TRUE;
}

static const char *
name_other_edge (LbSpan suffix)
{
  if (lb_span_starts (suffix, "K"))
    return _ ("Klein bottle");
  if (lb_span_starts (suffix, "C"))
    return _ ("cross-surface");
  if (lb_span_starts (suffix, "S"))
    return _ ("sphere");
  if (lb_span_starts (suffix, "T") && lb_span_has_any (suffix, "+-"))
    return _ ("shifted torus");
  return _ ("unknown");
}

/* Takes a torus of the size of another grid, such as "K40*,20" or "S30". */
static gboolean
keep_size (LbReader *reader, LbSpan suffix)
{
  const char *comma = lb_span_find (suffix, ",");
  gint64 width = 0, height;

  suffix.start += !lb_span_is_empty (suffix);
  lb_span_take_integer (&suffix, &width);
  height = comma ? 0 : width;
  if (comma)
    lb_span_take_integer (&(LbSpan){ comma + 1, suffix.end }, &height);
  return lb_reader_set_grid (reader, LB_EDGE_TORUS, width, height);
}

static gboolean
read_suffix (LbReader *reader, const char *text)
{
  LbSpan suffix = lb_span_trim (lb_span_of (text)), rest = suffix;
  gboolean torus = lb_span_take (&rest, "T");
  gint64 width, height;

  if ((torus || lb_span_take (&rest, "P")) && lb_span_has_only (rest, "0123456789, ") &&
      lb_span_take_integer (&rest, &width)) {
    height = width;
    if ((!lb_span_take (&rest, ",") || lb_span_take_integer (&rest, &height)) &&
        lb_span_is_empty (rest))
      return (width == 0 && height == 0) ||
             lb_reader_set_grid (reader, torus ? LB_EDGE_TORUS : LB_EDGE_DEAD, width, height);
  }
  return lb_reader_fail (
             reader, LB_FORMATS_ERROR_GRID,
             /* Translators: as in “:K20*,20” (Klein bottle). */
             _ ("Lifebridge does not run the edge “:%s” (%s). Use a torus as in :T20,20 or a dead edge as in :P20,20."),
             text, name_other_edge (suffix)) &&
         keep_size (reader, suffix);
}

/* Removes "History" or "Super" from the end of a rule. */
static gboolean
cut_marked_states (char *rule)
{
  static const char *const endings[] = { "History", "Super" };
  gsize length = strlen (rule);

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (length > strlen (endings[i]) &&
        g_ascii_strcasecmp (rule + length - strlen (endings[i]), endings[i]) == 0) {
      rule[length - strlen (endings[i])] = '\0';
      return TRUE;
    }
  return FALSE;
}

gboolean
lb_reader_set_rule (LbReader *reader, LbSpan text)
{
  g_autofree char *rule = NULL;
  g_autoptr (GError) error = NULL;
  char *suffix;

  text = lb_span_trim (text);
  text.end = text.start + MIN (lb_span_length (text), MAX_RULE_LENGTH);
  rule = lb_span_dup (text);
  suffix = strchr (rule, ':');
  if (suffix)
    *suffix++ = '\0';
  rule[lb_span_trim (lb_span_of (rule)).end - rule] = '\0';
  reader->history = cut_marked_states (rule);
  if (*rule && !lb_rule_parse (rule, &reader->pattern->rule, &error) &&
      !lb_reader_fail (reader, LB_FORMATS_ERROR_RULE, "%s", error->message))
    return FALSE;
  return !suffix || read_suffix (reader, suffix);
}

gboolean
lb_reader_skip_script (LbReader *reader, LbSpan *text)
{
  const char *close = lb_span_find (*text, "]]");
  LbSpan script = { text->start, close ? close : text->end }, word;

  while (lb_span_take_word (&script, &word))
    if (lb_span_is (word, "RLE") || lb_span_is (word, "PASTE"))
      lb_reader_warn (
          reader,
          _ ("The file has a viewer script that places more cells. Those cells are left out."));
  text->start = close ? close + 2 : text->end;
  return close != NULL;
}

/* "[[Glider]]" is a wiki's link: a script has a space after its brackets. */
static const char *
find_script (LbSpan text)
{
  const char *open;

  while ((open = lb_span_find (text, "[["))) {
    text.start = open + 2;
    if (lb_span_is_empty (text) || g_ascii_isspace (*text.start))
      break;
  }
  return open;
}

static void
append_comment (LbReader *reader, LbSpan text)
{
  g_autofree char *utf8 = lb_span_dup (text);

  g_string_append (reader->comments, utf8);
}

void
lb_reader_add_comment (LbReader *reader, LbSpan text)
{
  gboolean had_script = reader->in_script;
  gsize length_before;

  if (reader->measuring)
    return;
  length_before = reader->comments->len;
  if (lb_span_starts (text, " "))
    text.start++;
  while (!lb_span_is_empty (text)) {
    const char *open = reader->in_script ? text.start : find_script (text);

    append_comment (reader, (LbSpan){ text.start, open ? open : text.end });
    if (!open)
      break;
    text.start = open;
    reader->in_script = !lb_reader_skip_script (reader, &text);
    had_script = TRUE;
  }
  if (reader->comments->len > length_before || (length_before > 0 && !had_script))
    g_string_append_c (reader->comments, '\n');
}

static void
set_once (LbReader *reader, char **member, LbSpan text)
{
  text = lb_span_trim (text);
  if (*member)
    lb_reader_add_comment (reader, text);
  else if (!lb_span_is_empty (text) && !reader->measuring)
    *member = lb_span_dup (text);
}

void
lb_reader_set_name (LbReader *reader, LbSpan text)
{
  set_once (reader, &reader->pattern->name, text);
}

void
lb_reader_set_author (LbReader *reader, LbSpan text)
{
  set_once (reader, &reader->pattern->author, text);
}

gboolean
lb_reader_add_labelled (LbReader *reader, LbSpan text, gboolean may_place)
{
  LbSpan rest = text;
  gint64 x, y;

  /* Our writers indent a comment that would pass for a label. */
  if (lb_span_starts (text, "  ")) {
    text.start++;
    lb_reader_add_comment (reader, text);
  } else if (lb_span_take (&rest, "Name:")) {
    lb_reader_set_name (reader, rest);
  } else if (lb_span_take (&rest, "Author:")) {
    lb_reader_set_author (reader, rest);
  } else if (lb_span_take (&rest, "Rule:") && !lb_span_has_any (lb_span_trim (rest), " ")) {
    return lb_reader_set_rule (reader, rest);
  } else if (may_place && lb_span_take (&rest, "Position:") && lb_span_take_pair (&rest, &x, &y) &&
             lb_span_is_empty (rest)) {
    lb_reader_set_position (reader, x, y);
  } else if (lb_span_take (&rest, "Generation:") && lb_span_take_integer (&rest, &x) && x >= 0 &&
             lb_span_is_empty (rest)) {
    reader->pattern->generation = x;
  } else {
    lb_reader_add_comment (reader, text);
  }
  return TRUE;
}
