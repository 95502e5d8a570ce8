#include "library/library.h"

#include <glib/gi18n.h>
#include <string.h>

#include "library-resources.h"
#include "support/count.h"
#include "support/files.h"
#include "support/spelling.h"

static const struct {
  const char *file, *title;
} families[LB_N_FAMILIES] = {
  [LB_FAMILY_STILL_LIFE] = { "still-lifes", N_ ("Still Lifes") },
  [LB_FAMILY_OSCILLATOR] = { "oscillators", N_ ("Oscillators") },
  [LB_FAMILY_SPACESHIP] = { "spaceships", N_ ("Spaceships") },
  [LB_FAMILY_GUN] = { "guns", N_ ("Guns") },
  [LB_FAMILY_METHUSELAH] = { "methuselahs", N_ ("Methuselahs") },
  [LB_FAMILY_GROWTH] = { "growth", N_ ("Endless Growth") },
  [LB_FAMILY_RANDOM] = { "random", N_ ("Random Starts") },
};

const char *
lb_family_get_title (LbFamily family)
{
  return _ (families[family].title);
}

GKeyFile *
lb_library_read_resource (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, &error);
  GKeyFile *file = g_key_file_new ();

  if (!bytes || !g_key_file_load_from_bytes (file, bytes, G_KEY_FILE_KEEP_TRANSLATIONS, &error))
    g_error ("%s: %s", path, error->message);
  return file;
}

static GStrv
read_names (GKeyFile *file, const char *id)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) keys = g_key_file_get_keys (file, id, NULL, NULL);

  g_strv_builder_add (names, id);
  for (char **key = keys; *key; key++)
    if (g_str_has_prefix (*key, "Name") || g_str_equal (*key, "Also")) {
      g_auto (GStrv) values = g_key_file_get_string_list (file, id, *key, NULL, NULL);

      g_strv_builder_addv (names, (const char **) values);
    }
  return g_strv_builder_end (names);
}

static void
read_family (GArray *entries, LbFamily family)
{
  g_autofree char *path =
      g_strdup_printf ("/org/lifebridge/Lifebridge/patterns/%s.ini", families[family].file);
  g_autoptr (GKeyFile) file = lb_library_read_resource (path);
  g_auto (GStrv) ids = g_key_file_get_groups (file, NULL);

  for (char **id = ids; *id; id++) {
    LbLibraryEntry entry = {
      .id = g_strdup (*id),
      .family = family,
      .name = g_key_file_get_locale_string (file, *id, "Name", NULL, NULL),
      .description = g_key_file_get_locale_string (file, *id, "Description", NULL, NULL),
      .discoverer = g_key_file_get_string (file, *id, "Discoverer", NULL),
      .year = g_key_file_get_integer (file, *id, "Year", NULL),
      .period =
          family == LB_FAMILY_STILL_LIFE ? 1 : g_key_file_get_integer (file, *id, "Period", NULL),
      .dx = g_key_file_get_integer (file, *id, "Dx", NULL),
      .dy = g_key_file_get_integer (file, *id, "Dy", NULL),
      .lifespan = g_key_file_get_integer (file, *id, "Lifespan", NULL),
      .runs = g_key_file_get_string (file, *id, "Cells", NULL),
      .size = g_key_file_get_integer (file, *id, "Size", NULL),
      .percent = g_key_file_get_integer (file, *id, "Percent", NULL),
      .names = read_names (file, *id),
    };

    g_array_append_val (entries, entry);
  }
}

const LbLibraryEntry *
lb_library_get_entries (guint *n_entries)
{
  static GArray *entries;

  if (g_once_init_enter (&entries)) {
    GArray *all = g_array_new (FALSE, FALSE, sizeof (LbLibraryEntry));

    lb_library_register_resource ();
    for (int family = 0; family < LB_N_FAMILIES; family++)
      read_family (all, family);
    g_once_init_leave (&entries, all);
  }
  *n_entries = entries->len;
  return &g_array_index (entries, LbLibraryEntry, 0);
}

/* Only letters and digits, in lower case and without accents. */
static char *
fold (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *lower = g_utf8_casefold (valid, -1);
  g_autofree char *parts = g_utf8_normalize (lower, -1, G_NORMALIZE_NFKD);
  GString *folded = g_string_new (NULL);

  for (const char *at = parts; *at; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (folded, g_utf8_get_char (at));
  return g_string_free (folded, FALSE);
}

const LbLibraryEntry *
lb_library_find (const char *name)
{
  g_autofree char *wanted = fold (name);
  guint n_entries;
  const LbLibraryEntry *entries = lb_library_get_entries (&n_entries);

  /* "./glider" is a path, even if there is no such file. */
  if (strpbrk (name, LB_DIR_SEPARATORS))
    return NULL;
  for (guint i = 0; i < n_entries; i++)
    for (char **known = entries[i].names; *known; known++) {
      g_autofree char *folded = fold (*known);

      if (g_str_equal (folded, wanted))
        return &entries[i];
    }
  return NULL;
}

const char *
lb_library_find_nearest (const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_entries;
  const LbLibraryEntry *entries = lb_library_get_entries (&n_entries);

  for (guint i = 0; i < n_entries; i++) {
    g_ptr_array_add (names, (gpointer) entries[i].id);
    for (char **known = entries[i].names; *known; known++)
      g_ptr_array_add (names, *known);
  }
  g_ptr_array_add (names, NULL);
  return lb_spelling_find_nearest (name, (const char *const *) names->pdata);
}

gboolean
lb_library_text_matches (const char *text, const char *query)
{
  g_autofree char *folded = fold (text);
  g_auto (GStrv) words = g_strsplit (query, " ", -1);

  for (char **word = words; *word; word++) {
    g_autofree char *wanted = fold (*word);

    if (!strstr (folded, wanted))
      return FALSE;
  }
  return TRUE;
}

gboolean
lb_library_entry_matches (const LbLibraryEntry *entry, const char *query)
{
  g_autofree char *names = g_strjoinv (" ", entry->names);
  g_autofree char *text = g_strjoin (" ", names, lb_family_get_title (entry->family),
                                     entry->description, entry->discoverer, NULL);

  return lb_library_text_matches (text, query);
}

LbPattern *
lb_library_entry_load_within (const LbLibraryEntry *entry, int width, int height)
{
  LbPattern *pattern =
      entry->runs ? lb_formats_read_text (entry->runs, entry->id, NULL) : lb_pattern_new ();

  if (!pattern)
    g_error ("The cells of %s are not valid RLE", entry->id);
  for (int y = 0; y < MIN (entry->size, height); y++)
    for (int x = 0; x < MIN (entry->size, width); x++)
      lb_field_set (pattern->cells, x, y, g_random_int_range (0, 100) < entry->percent);
  pattern->name = g_strdup (entry->name);
  pattern->author = g_strdup (entry->discoverer);
  pattern->comments = g_strdup (entry->description);
  return pattern;
}

LbPattern *
lb_library_entry_load (const LbLibraryEntry *entry)
{
  return lb_library_entry_load_within (entry, entry->size, entry->size);
}

char *
lb_library_entry_describe_behaviour (const LbLibraryEntry *entry)
{
  int distance = MAX (ABS (entry->dx), ABS (entry->dy));

  switch (entry->family) {
  case LB_FAMILY_STILL_LIFE:
    return g_strdup (_ ("Never changes"));
  case LB_FAMILY_SPACESHIP:
    return g_strdup_printf (
        ngettext ("Moves %d cell in %d generations", "Moves %d cells in %d generations", distance),
        distance, entry->period);
  case LB_FAMILY_GUN:
    return g_strdup_printf (_ ("Fires every %d generations"), entry->period);
  case LB_FAMILY_METHUSELAH:
    return g_strdup_printf (_ ("Settles after %s generations"), LB_COUNT (entry->lifespan));
  case LB_FAMILY_GROWTH:
    return g_strdup (_ ("Grows for ever"));
  case LB_FAMILY_RANDOM:
    return g_strdup_printf (_ ("%d %% alive, up to %d×%d"), entry->percent, entry->size,
                            entry->size);
  default:
    return g_strdup_printf (_ ("Repeats every %d generations"), entry->period);
  }
}

LbPattern *
lb_library_read_argument (const char *argument, LbReadFlags flags, GError **error)
{
  if (!g_file_test (argument, G_FILE_TEST_EXISTS) || g_file_test (argument, G_FILE_TEST_IS_DIR)) {
    const LbLibraryEntry *entry = lb_library_find (argument);

    if (entry)
      return lb_library_entry_load (entry);
    if (!g_str_equal (argument, "-") && !strpbrk (argument, "." LB_DIR_SEPARATORS) &&
        !g_file_test (argument, G_FILE_TEST_EXISTS)) {
      g_autofree char *name = g_filename_display_name (argument);

      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _ ("“%s” is neither a file nor a built-in pattern. Check the name; “lifebridge-cli patterns” lists the built-in ones."),
          name);
      return NULL;
    }
  }
  return lb_formats_read_path_full (argument, flags, error);
}
