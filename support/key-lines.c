#include "support/key-lines.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "support/count.h"
#include "support/decode.h"
#include "support/load.h"
#include "support/text.h"

#define MAX_LINES 200000
#define MAX_SHOWN_FAULTS 10
#define MAX_CAUSE_LENGTH 300

typedef struct {
  int line;
  char *cause;
} Fault;

typedef struct {
  LbKeyLines *file;
  int line;
  LbKeyGroup *group;
  GHashTable *merged;     /* groups by their folded names */
  gboolean quotes_values; /* some value that is no text stands in quotes */
} Parser;

G_DEFINE_QUARK (lb_stored_error, lb_stored_error)

static void
clear_key (gpointer data)
{
  LbKeyLine *key = data;

  g_free (key->key);
  g_free (key->language);
  g_free (key->typed);
  g_free (key->value);
}

static void
free_group (gpointer data)
{
  LbKeyGroup *group = data;

  g_free (group->name);
  g_array_unref (group->keys);
  g_free (group);
}

static void
clear_fault (gpointer data)
{
  g_free (((Fault *) data)->cause);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

/* Such as "²" and "½", which would join the digits before them. */
static gboolean
has_odd_number (const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    if (g_unichar_type (g_utf8_get_char (text)) == G_UNICODE_OTHER_NUMBER)
      return TRUE;
  return FALSE;
}

/* Trimmed, with plain characters for no-break spaces, full-width letters and the like. */
static char *
dup_plain (const char *start, const char *end)
{
  char *text = lb_span_dup (lb_span_trim ((LbSpan){ start, end }));

  if (!g_str_is_ascii (text) && !has_odd_number (text)) {
    g_autofree char *typed = text;

    text = g_strstrip (g_utf8_normalize (typed, -1, G_NORMALIZE_NFKC));
  }
  return text;
}

static char *
fold_name (const char *name)
{
  GString *folded = g_string_new (NULL);

  for (; *name; name++)
    if (!g_ascii_isspace (*name))
      g_string_append_c (folded, g_ascii_tolower (*name));
  return g_string_free (folded, FALSE);
}

static void
add_group (Parser *parser, LbSpan line)
{
  LbKeyLines *file = parser->file;
  const char *close = lb_span_find (line, "]");
  LbSpan rest = lb_span_trim ((LbSpan){ close ? close + 1 : line.end, line.end });
  g_autofree char *name = dup_plain (line.start + 1, close ? close : line.end);
  g_autofree char *folded = fold_name (name), *heading = fold_name (file->kind->heading);
  gboolean is_head = g_str_equal (folded, heading);

  if (!close || !(lb_span_is_empty (rest) || strchr ("#;", *rest.start)))
    lb_key_lines_add_fault (file, parser->line,
                            _ ("A heading must end with “]”, and stand alone."));
  parser->group = g_hash_table_lookup (parser->merged, folded);
  if (parser->group)
    return;
  parser->group = g_new (LbKeyGroup, 1);
  *parser->group = (LbKeyGroup){ parser->line, g_steal_pointer (&name),
                                 new_array (sizeof (LbKeyLine), clear_key) };
  if (is_head)
    file->head = parser->group;
  else
    g_ptr_array_add (file->groups, parser->group);
  if (is_head || file->kind->merges_headings)
    g_hash_table_insert (parser->merged, g_steal_pointer (&folded), parser->group);
}

/* Takes the quotes from around `text`, unless there are more within. */
static gboolean
unquote (char *text)
{
  static const char *const pairs[][2] = {
    { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "„", "“" }, { "‘", "’" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++) {
    LbSpan inner = lb_span_of (text);

    if (!lb_span_take (&inner, pairs[i][0]) ||
        g_strcmp0 (strstr (inner.start, pairs[i][1]), pairs[i][1]) != 0)
      continue;
    inner.end -= strlen (pairs[i][1]);
    memmove (text, inner.start, lb_span_length (inner));
    text[lb_span_length (inner)] = '\0';
    return TRUE;
  }
  return FALSE;
}

/* A comment follows a space, and does not lie within quotes. */
static void
cut_comment (char *value, const char *marks)
{
  gboolean quoted = FALSE;

  for (char *at = value; (at = strpbrk (at, "\"#;")); at++) {
    quoted ^= *at == '"';
    if (!quoted && at > value && g_ascii_isspace (at[-1]) && strchr (marks, *at)) {
      *at = '\0';
      g_strchomp (value);
      return;
    }
  }
}

static void
add_key (Parser *parser, LbSpan line, const char *sign)
{
  const LbKeyKind *kind = parser->file->kind;
  LbSpan name = lb_span_trim ((LbSpan){ line.start, sign });
  const char *bracket = lb_span_find (name, "[");
  gboolean has_language = bracket && name.end[-1] == ']';
  LbKeyLine key = {
    .line = parser->line,
    .key = dup_plain (name.start, has_language ? bracket : name.end),
    .language = has_language ? dup_plain (bracket + 1, name.end - 1) : NULL,
    .typed = lb_span_dup (lb_span_trim ((LbSpan){ sign + 1, line.end })),
  };

  if (lb_key_is_among (key.key, kind->texts)) {
    key.value = g_strdup (key.typed);
  } else {
    key.value = dup_plain (sign + 1, line.end);
    cut_comment (key.value, lb_key_is_among (key.key, kind->lists) ? "#" : "#;");
    parser->quotes_values |= unquote (key.value);
  }
  g_array_append_val (parser->group->keys, key);
}

static void
add_line (Parser *parser, LbSpan line)
{
  const char *sign = line.start;

  while (sign < line.end && *sign != '=' && *sign != ':')
    sign++;
  if (*line.start == '[')
    add_group (parser, line);
  else if (!parser->group)
    lb_key_lines_add_fault (parser->file, parser->line,
                            _ ("Only comments, which begin with #, may stand before [%s]."),
                            parser->file->kind->heading);
  else if (sign > line.start && sign < line.end)
    add_key (parser, line, sign);
  else
    lb_key_lines_add_fault (
        parser->file, parser->line,
        _ ("This is neither a [heading] nor Key=value. A long text must stay on one line."));
}

/* Quotes are part of a text, unless the author puts other values in quotes too. */
static void
unquote_texts (gpointer data, gpointer unused)
{
  const LbKeyGroup *group = data;

  for (guint i = 0; i < group->keys->len; i++) {
    LbKeyLine *line = &g_array_index (group->keys, LbKeyLine, i);

    if (unquote (line->typed))
      unquote (line->value);
  }
}

G_GNUC_PRINTF (5, 6)
static gboolean
fail (const LbKeyLines *self, int line, LbStoredError code, GError **error, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  /* Translators: a file's name, a line in it, and what is wrong there. */
  g_set_error (error, LB_STORED_ERROR, code, _ ("%s, line %d: %s"), self->name, line, cause);
  return FALSE;
}

static gboolean
parse (LbKeyLines *self, GBytes *text, GError **error)
{
  g_autoptr (GHashTable) merged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Parser parser = { .file = self, .merged = merged };
  LbLines lines = { lb_span_of_bytes (text), 0 };
  LbSpan line;

  while (lb_lines_next (&lines, &line)) {
    parser.line = lines.number;
    if (parser.line > MAX_LINES)
      return fail (self, parser.line, LB_STORED_ERROR_DAMAGED, error,
                   _ ("The file has more than %s lines, which is the limit."),
                   LB_COUNT (MAX_LINES));
    /* Joining two files leaves a mark in the middle. */
    lb_span_take (&line, LB_BYTE_ORDER_MARK);
    line = lb_span_trim (line);
    if (!lb_span_is_empty (line) && !strchr ("#;", *line.start))
      add_line (&parser, line);
  }
  if (parser.quotes_values && self->head) {
    unquote_texts (self->head, NULL);
    g_ptr_array_foreach (self->groups, unquote_texts, NULL);
  }
  return TRUE;
}

/* The other faults of a file of another version would only mislead. */
static gboolean
read_version (LbKeyLines *self, GError **error)
{
  const LbKeyKind *kind = self->kind;
  const LbKeyLine *line = lb_key_group_find (self->head, kind->version_key);
  LbSpan rest = lb_span_of (line ? line->value : "");
  gint64 version;

  if (lb_span_is_empty (rest))
    return TRUE;
  if (!lb_span_take_integer (&rest, &version) || version < 1 ||
      !(lb_span_is_empty (rest) || lb_span_is (rest, ".0")))
    return fail (self, line->line, LB_STORED_ERROR_DAMAGED, error,
                 _ ("The version is not understood. Write “%s=%d”."), kind->version_key,
                 kind->newest_version);
  if (version > kind->newest_version)
    return fail (self, line->line, LB_STORED_ERROR_NEWER, error,
                 _ ("This file is for a newer version of Lifebridge. Update Lifebridge."));
  self->version = (int) version;
  return TRUE;
}

LbKeyLines *
lb_key_lines_new (const LbKeyKind *kind, GBytes *bytes, const char *name, GError **error)
{
  g_autoptr (LbKeyLines) self = g_new (LbKeyLines, 1);
  g_autoptr (GBytes) text = NULL;

  *self = (LbKeyLines){ .kind = kind,
                        .groups = g_ptr_array_new_with_free_func (free_group),
                        .name = g_strdup (name),
                        .faults = new_array (sizeof (Fault), clear_fault) };
  if (g_bytes_get_size (bytes) > kind->max_bytes) {
    g_autofree char *limit = g_format_size_full (kind->max_bytes, G_FORMAT_SIZE_IEC_UNITS);

    g_set_error (error, LB_STORED_ERROR, LB_STORED_ERROR_DAMAGED,
                 _ ("“%s” is larger than %s, which is the limit for this kind of file."), name,
                 limit);
    return NULL;
  }
  text = lb_decode (bytes);
  if (!text) {
    g_set_error (error, LB_STORED_ERROR, LB_STORED_ERROR_OTHER_KIND,
                 _ ("“%s” is not plain text. Save it from a text editor."), name);
    return NULL;
  }
  if (lb_span_is_empty (lb_span_trim (lb_span_of_bytes (text)))) {
    g_set_error (error, LB_STORED_ERROR, LB_STORED_ERROR_OTHER_KIND, _ ("“%s” is empty. %s"), name,
                 _ (kind->other_kind));
    return NULL;
  }
  if (!parse (self, text, error))
    return NULL;
  if (!self->head) {
    fail (self, self->groups->len > 0 ? ((LbKeyGroup *) self->groups->pdata[0])->line : 1,
          LB_STORED_ERROR_OTHER_KIND, error, "%s", _ (kind->other_kind));
    return NULL;
  }
  return read_version (self, error) ? g_steal_pointer (&self) : NULL;
}

LbKeyLines *
lb_key_lines_load (const LbKeyKind *kind, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = lb_load_file (file, name, kind->max_bytes, NULL, error);

  return bytes ? lb_key_lines_new (kind, bytes, name, error) : NULL;
}

void
lb_key_lines_free (LbKeyLines *self)
{
  g_clear_pointer (&self->head, free_group);
  g_ptr_array_unref (self->groups);
  g_array_unref (self->faults);
  g_free (self->name);
  g_free (self);
}

LbKeyGroup *
lb_key_lines_find_group (const LbKeyLines *self, const char *name)
{
  g_autofree char *wanted = fold_name (name);

  for (guint i = 0; i < self->groups->len; i++) {
    LbKeyGroup *group = self->groups->pdata[i];
    g_autofree char *folded = fold_name (group->name);

    if (g_str_equal (folded, wanted))
      return group;
  }
  return NULL;
}

/* In any language, if `language` is NULL; "" is none. */
static const LbKeyLine *
find_in_language (const LbKeyGroup *group, const char *key, const char *language)
{
  for (guint i = 0; i < group->keys->len; i++) {
    const LbKeyLine *line = &g_array_index (group->keys, LbKeyLine, i);

    if (g_ascii_strcasecmp (line->key, key) == 0 &&
        (!language || g_ascii_strcasecmp (line->language ? line->language : "", language) == 0))
      return line;
  }
  return NULL;
}

const LbKeyLine *
lb_key_group_find (const LbKeyGroup *group, const char *key)
{
  const LbKeyLine *found = NULL;

  for (const char *const *language = g_get_language_names (); *language && !found; language++)
    found = find_in_language (group, key, *language);
  if (!found)
    found = find_in_language (group, key, "");
  return found ? found : find_in_language (group, key, NULL);
}

gboolean
lb_key_is_among (const char *key, const char *names)
{
  while (names && *names) {
    LbSpan name = { names, names + strcspn (names, ",") };

    if (lb_span_is (name, key))
      return TRUE;
    names = name.end + strspn (name.end, ", ");
  }
  return FALSE;
}

void
lb_key_lines_add_fault (LbKeyLines *self, int line, const char *format, ...)
{
  Fault fault = { .line = line };
  va_list arguments;

  va_start (arguments, format);
  fault.cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_val (self->faults, fault);
}

guint
lb_key_lines_count_faults (const LbKeyLines *self)
{
  return self->faults->len;
}

static int
compare_faults (gconstpointer one, gconstpointer other)
{
  return ((const Fault *) one)->line - ((const Fault *) other)->line;
}

gboolean
lb_key_lines_check (LbKeyLines *self, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);
  g_autofree char *name = g_path_get_basename (self->name);
  guint shown = MIN (self->faults->len, MAX_SHOWN_FAULTS), more = self->faults->len - shown;

  if (shown == 0)
    return TRUE;
  g_array_sort (self->faults, compare_faults);
  for (guint i = 0; i < shown; i++) {
    const Fault *fault = &g_array_index (self->faults, Fault, i);
    glong length = g_utf8_strlen (fault->cause, -1);
    g_autofree char *cause = g_utf8_substring (fault->cause, 0, MIN (length, MAX_CAUSE_LENGTH));

    g_string_append_printf (message, _ ("%s, line %d: %s"), name, fault->line, cause);
    g_string_append (message, length > MAX_CAUSE_LENGTH ? "…\n" : "\n");
  }
  if (more > 0)
    g_string_append_printf (
        message, ngettext ("There is %u more fault.", "There are %u more faults.", more), more);
  g_set_error_literal (error, LB_STORED_ERROR, LB_STORED_ERROR_DAMAGED, g_strchomp (message->str));
  return FALSE;
}
