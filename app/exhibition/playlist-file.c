/* Playlists as key files, which can also be written by hand. */
#include <glib/gi18n-lib.h>

#include "exhibition/playlist.h"
#include "formats/formats.h"
#include "formats/stored.h"
#include "library/library.h"
#include "support/files.h"
#include "support/text.h"

#define GROUP "Lifebridge Playlist"
/* Version 2 has a title and opening hours. A playlist without them is saved as version 1. */
#define VERSION 2

static const LbKeyKind kind = {
  .heading = GROUP,
  .version_key = "Version",
  .newest_version = VERSION,
  .max_bytes = LB_STORED_MAX_BYTES,
  .texts = "Title, VisitorCaption, Caption, Name",
  .lists = "Languages, Days",
  .other_kind = N_ (
      "This is not a Lifebridge playlist, which begins with the heading [Lifebridge Playlist]. Add that line, or choose another file."),
};

typedef struct {
  const char *key;
  gsize offset;
  double least, most;
} Number;

static const Number settings[] = {
  { "Speed", offsetof (LbPlaylist, speed), 0.01, 100000 },
  { "LingerSeconds", offsetof (LbPlaylist, linger_seconds), 0, LB_PLAYLIST_MAX_SECONDS },
  { "DrawingSeconds", offsetof (LbPlaylist, drawing_seconds), 0, LB_PLAYLIST_MAX_SECONDS },
  { "QuietSeconds", offsetof (LbPlaylist, quiet_seconds), 0, LB_PLAYLIST_MAX_SECONDS },
};
static const Number duration = { "Seconds", offsetof (LbPlaylistEntry, seconds), 0.1,
                                 LB_PLAYLIST_MAX_SECONDS };

static void
read_number (LbKeyLines *file, const LbKeyGroup *group, const Number *number, gpointer owner)
{
  const LbKeyLine *line = lb_key_group_find (group, number->key);
  double value;

  if (!line)
    return;
  /* A comma is a decimal point, but whoever writes "1,000" does not mean 1. */
  if (!g_str_has_suffix (line->value, ",000") && lb_stored_parse_number (line->value, &value) &&
      value >= number->least && value <= number->most)
    G_STRUCT_MEMBER (double, owner, number->offset) = value;
  else
    lb_key_lines_add_fault (file, line->line, _ ("“%s” must be a number from %g to %g, not “%s”."),
                            number->key, number->least, number->most, line->value);
}

/* People also write "DE" and "de-AT" for "de" and "de_AT". */
static char *
dup_language (const char *typed)
{
  char *language = g_ascii_strdown (typed, -1);

  for (char *at = language; (at = strpbrk (at, "-_"));)
    for (*at++ = '_'; g_ascii_isalpha (*at); at++)
      *at = g_ascii_toupper (*at);
  return language;
}

static void
read_captions (LbKeyLines *file, const LbKeyGroup *group, const char *key, GHashTable *captions)
{
  for (guint i = 0; i < group->keys->len; i++) {
    const LbKeyLine *line = &g_array_index (group->keys, LbKeyLine, i);
    g_autofree char *language = dup_language (line->language ? line->language : LB_ANY_LANGUAGE);

    if (g_ascii_strcasecmp (line->key, key) != 0)
      continue;
    if (line->language && !lb_playlist_is_language (language))
      lb_key_lines_add_fault (
          file, line->line,
          _ ("“%s[%s]” names no language. Use its code, such as de, en or pt_BR."), line->key,
          line->language);
    else
      g_hash_table_insert (captions, g_steal_pointer (&language), lb_key_line_dup_text (line));
  }
}

static LbPlaylistEntry *
read_pattern_file (LbKeyLines *file, const LbKeyLine *line, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GFile) source = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  LbPattern *pattern = lb_formats_read_file (source, NULL, &error);

  if (pattern)
    return lb_playlist_entry_new (pattern, path, pattern->name ? pattern->name : name);
  lb_key_lines_add_fault (file, line->line, "%s", error->message);
  return NULL;
}

/* As "glider #2.rle" is, and "glider # like toad.rle" is not. */
static gboolean
is_whole_file_name (const char *typed)
{
  return lb_formats_can_read (lb_formats_get_extension (typed)) && !strstr (typed, "# ") &&
         !strstr (typed, "; ");
}

/* A path that was typed on Windows may have backslashes between its parts. */
static char *
find_bare_path (const char *value, const char *folder)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (value), "\\", '/');
  g_autofree char *as_typed = g_canonicalize_filename (value, folder);
  g_autofree char *with_slashes = g_canonicalize_filename (slashed, folder);

  if (!g_file_test (as_typed, G_FILE_TEST_EXISTS) && g_file_test (with_slashes, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&with_slashes);
  return g_steal_pointer (&as_typed);
}

/* A file's name may hold what looks like a comment or quotes, so it is first tried as typed. */
static LbPlaylistEntry *
read_source (LbKeyLines *file, const LbKeyLine *line, const char *folder)
{
  g_autofree char *typed = lb_key_line_dup_text (line);
  g_autofree char *path = g_canonicalize_filename (typed, folder);
  g_autofree char *bare_path = find_bare_path (line->value, folder);
  LbPlaylistEntry *entry =
      strpbrk (typed, "." LB_DIR_SEPARATORS) ? NULL : lb_playlist_entry_new_built_in (typed);
  const char *nearest;

  if (entry)
    return entry;
  if (g_file_test (path, G_FILE_TEST_EXISTS) ||
      (is_whole_file_name (typed) && !*lb_formats_get_extension (line->value)))
    return read_pattern_file (file, line, path);
  if (g_file_test (bare_path, G_FILE_TEST_EXISTS) || strpbrk (line->value, LB_DIR_SEPARATORS) ||
      *lb_formats_get_extension (line->value))
    return read_pattern_file (file, line, bare_path);
  entry = lb_playlist_entry_new_built_in (line->value);
  nearest = entry ? NULL : lb_library_find_nearest (line->value);
  if (nearest)
    lb_key_lines_add_fault (file, line->line,
                            _ ("There is no built-in pattern “%s”. Did you mean “%s”?"),
                            line->value, nearest);
  else if (!entry)
    lb_key_lines_add_fault (
        file, line->line,
        _ ("“%s” is neither a built-in pattern nor a file in the playlist’s folder."), line->value);
  return entry;
}

static LbPlaylistEntry *
read_cells (LbKeyLines *file, const LbKeyGroup *group, const LbKeyLine *line)
{
  g_autofree char *name = lb_key_line_dup_text (lb_key_group_find (group, "Name"));
  g_autoptr (LbField) field = lb_stored_read_field (file, line);

  return field ? lb_playlist_entry_new (lb_pattern_new_from_field (field), NULL, name ? name : "")
               : NULL;
}

static const LbKeyLine *
find_filled (const LbKeyGroup *group, const char *key)
{
  const LbKeyLine *line = lb_key_group_find (group, key);

  return line && *line->value ? line : NULL;
}

static void
read_entry (LbKeyLines *file, const LbKeyGroup *group, const char *folder, LbPlaylist *self)
{
  const LbKeyLine *source = find_filled (group, "Pattern"), *cells = find_filled (group, "Cells");
  LbPlaylistEntry *entry = NULL;

  lb_key_lines_allow (file, group, "Pattern, Cells, Name, Seconds, Caption", "Caption");
  if (source && cells)
    lb_key_lines_add_fault (
        file, MAX (source->line, cells->line),
        _ ("An entry has either “Pattern” or “Cells”. Remove one of the two, or put a new heading between them."));
  else if (source || cells)
    entry = source ? read_source (file, source, folder) : read_cells (file, group, cells);
  else if (lb_key_lines_require (file, group, "Pattern"))
    lb_key_lines_refuse (file, lb_key_group_find (group, "Pattern"), "glider");

  /* The remaining keys are checked even if there is no pattern. */
  if (!entry)
    entry = lb_playlist_entry_new (lb_pattern_new (), NULL, "");
  g_ptr_array_add (self->entries, entry);
  read_number (file, group, &duration, entry);
  read_captions (file, group, "Caption", entry->captions);
}

static void
read_hours (LbKeyLines *file, LbHours *hours)
{
  const LbKeyLine *opens = lb_key_group_find (file->head, "Opens");
  const LbKeyLine *closes = lb_key_group_find (file->head, "Closes");
  const LbKeyLine *days = lb_key_group_find (file->head, "Days");

  if (opens && (!lb_hours_parse_time (opens->value, &hours->opens) || hours->opens == LB_HOURS_DAY))
    lb_key_lines_refuse (file, opens, "9:30");
  else if (closes && !lb_hours_parse_time (closes->value, &hours->closes))
    lb_key_lines_refuse (file, closes, "17:30");
  else if (closes && hours->closes == hours->opens)
    lb_key_lines_add_fault (
        file, closes->line,
        _ ("“Opens” and “Closes” are the same time. Leave out both for the whole day."));
  if (days && !lb_hours_parse_days (days->value, &hours->days))
    lb_key_lines_refuse (file, days, "Tue-Fri, Sun");
}

static void
read_settings (LbKeyLines *file, LbPlaylist *self)
{
  const LbKeyLine *line = lb_key_group_find (file->head, "Languages");
  g_autofree char *languages = line ? dup_language (line->value) : NULL;

  lb_key_lines_allow (
      file, file->head,
      "Version, Languages, Speed, LingerSeconds, DrawingSeconds, QuietSeconds, VisitorCaption, Title, Opens, Closes, Days",
      "VisitorCaption, Title");
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    read_number (file, file->head, &settings[i], self);
  if (line && !lb_playlist_set_languages (self, languages))
    lb_key_lines_refuse (file, line, "de, en");
  read_hours (file, &self->hours);
  read_captions (file, file->head, "VisitorCaption", self->visitor_captions);
  read_captions (file, file->head, "Title", self->titles);
}

LbPlaylist *
lb_playlist_load (const char *path, GError **error)
{
  g_autoptr (LbKeyLines) file = lb_key_lines_load (&kind, path, error);
  g_autoptr (LbPlaylist) self = lb_playlist_new ();
  g_autofree char *beside = g_path_get_dirname (path);
  g_autofree char *folder = g_canonicalize_filename (beside, NULL);

  if (!file)
    return NULL;
  read_settings (file, self);
  for (guint i = 0; i < file->groups->len; i++)
    read_entry (file, file->groups->pdata[i], folder, self);
  if (file->groups->len == 0)
    lb_key_lines_add_fault (
        file, file->head->line,
        _ ("The playlist is empty. Add a heading such as [Entry 1], and under it “Pattern=glider”."));
  return lb_key_lines_check (file, error) ? g_steal_pointer (&self) : NULL;
}

typedef struct {
  GKeyFile *keys;
  const char *path, *group;
} Place;

static void
write_number (Place place, const Number *number, gconstpointer owner)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.10g", G_STRUCT_MEMBER (double, owner, number->offset));
  g_key_file_set_value (place.keys, place.group, number->key, text);
}

static void
write_captions (Place place, const char *stem, GHashTable *captions)
{
  g_autoptr (GList) languages =
      g_list_sort (g_hash_table_get_keys (captions), (GCompareFunc) strcmp);

  for (const GList *item = languages; item; item = item->next) {
    const char *language = item->data, *text = g_hash_table_lookup (captions, language);

    if (*text && *language)
      g_key_file_set_locale_string (place.keys, place.group, stem, language, text);
    else if (*text)
      g_key_file_set_string (place.keys, place.group, stem, text);
  }
}

/* A file in the playlist's folder gets a relative path, so that the folder can move. FALSE for a
 * path that would be read as another: one that is not UTF-8, or that ends in a space. */
static gboolean
write_source (Place place, const char *source)
{
  g_autoptr (GFile) playlist = g_file_new_for_path (place.path);
  g_autoptr (GFile) folder = g_file_get_parent (playlist), file = g_file_new_for_path (source);
  g_autofree char *relative =
      folder && g_path_is_absolute (source) ? g_file_get_relative_path (folder, file) : NULL;
  g_autofree char *text = relative ? g_strconcat ("./", relative, NULL) : g_strdup (source);

  if (!g_utf8_validate (text, -1, NULL) || *lb_span_trim (lb_span_of (text)).end)
    return FALSE;
  /* Both systems read slashes. */
  g_strdelimit (text, G_DIR_SEPARATOR_S, '/');
  g_key_file_set_string (place.keys, place.group, "Pattern", text);
  return TRUE;
}

static gboolean
write_entry (Place place, const LbPlaylistEntry *entry, GError **error)
{
  if (!entry->source || !write_source (place, entry->source)) {
    g_autoptr (LbField) field = lb_pattern_place (entry->pattern, NULL, error);
    g_autofree char *text = field ? lb_stored_field_to_text (field, error) : NULL;

    if (!text)
      return FALSE;
    g_key_file_set_string (place.keys, place.group, "Name", entry->name);
    g_key_file_set_value (place.keys, place.group, "Cells", text);
  }
  write_number (place, &duration, entry);
  write_captions (place, "Caption", entry->captions);
  return TRUE;
}

static void
write_hours (Place place, const LbHours *hours)
{
  g_autofree char *opens = lb_hours_format_time (hours->opens);
  g_autofree char *closes = lb_hours_format_time (hours->closes);
  g_autofree char *days = lb_hours_format_days (hours->days);

  g_key_file_set_value (place.keys, place.group, "Opens", opens);
  g_key_file_set_value (place.keys, place.group, "Closes", closes);
  g_key_file_set_value (place.keys, place.group, "Days", days);
}

static gboolean
has_text (gpointer language, gpointer text, gpointer data)
{
  return *(const char *) text != '\0';
}

gboolean
lb_playlist_save (const LbPlaylist *self, const char *path, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *languages = g_strjoinv (", ", self->languages);
  gboolean has_hours = lb_hours_are_limited (&self->hours);
  Place place = { keys, path, GROUP };

  g_key_file_set_integer (keys, GROUP, "Version",
                          has_hours || g_hash_table_find (self->titles, has_text, NULL) ? VERSION
                                                                                        : 1);
  write_captions (place, "Title", self->titles);
  if (has_hours)
    write_hours (place, &self->hours);
  g_key_file_set_value (keys, GROUP, "Languages", languages);
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    write_number (place, &settings[i], self);
  write_captions (place, "VisitorCaption", self->visitor_captions);

  for (guint i = 0; i < self->entries->len; i++) {
    g_autofree char *group = g_strdup_printf ("Entry %u", i + 1);

    if (!write_entry ((Place){ keys, path, group }, g_ptr_array_index (self->entries, i), error))
      return FALSE;
  }
  return lb_stored_save_keys (keys, path, error);
}
