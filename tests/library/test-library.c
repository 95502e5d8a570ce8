/* Every built-in pattern does what is said of it. */
#include "formats/collection.h"
#include "formats/formats.h"
#include "library/library.h"
#include "life/edit.h"
#include "life/identify.h"
#include "tests/support/cells.h"
#include "tests/support/testing.h"

#define GLIDER_CELLS 5
/* By then the engines of the endless patterns, and their smoke, have become regular. */
#define GROWTH_WARM_UP 8000

static guint64
step (LbField *field, int generations)
{
  g_assert_true (lb_field_step (field, generations, NULL));
  return lb_field_get_population (field);
}

static void
check_period (const LbLibraryEntry *entry, const LbField *start)
{
  g_autoptr (LbField) field = lb_field_copy (start);
  g_autoptr (LbField) moved = lb_field_new (LB_EDGE_INFINITE, 0, 0);

  g_assert_cmpint (entry->period > 1, ==, entry->family != LB_FAMILY_STILL_LIFE);
  g_assert_cmpint (entry->dx || entry->dy, ==, entry->family == LB_FAMILY_SPACESHIP);
  for (int i = 1; i < entry->period; i++) {
    step (field, 1);
    g_assert_false (lb_test_same_shape (field, start));
  }
  step (field, 1);
  lb_edit_paste (moved, start, entry->dx, entry->dy);
  g_assert_true (lb_field_equal (field, moved));
}

static void
check_gun (const LbLibraryEntry *entry, LbField *field)
{
  guint64 before = step (field, 4 * entry->period);

  /* Gliders have five cells in every phase. */
  for (int i = 1; i <= 2 * entry->period; i++) {
    g_autoptr (LbField) later = lb_field_copy (field);

    g_assert_cmpuint (step (later, entry->period), ==, before + GLIDER_CELLS);
    before = step (field, 1);
  }
}

static void
check_lifespan (const LbLibraryEntry *entry, const LbField *field)
{
  LbOutcome outcome;

  g_assert_true (lb_identify (field, 0, &outcome, NULL, NULL, NULL, NULL));
  g_assert_cmpuint (outcome.settles_at, ==, entry->lifespan);
}

static void
check_growth (const LbLibraryEntry *entry, LbField *field)
{
  /* Smoke has blinkers and pulsars in it, so compare in step with those too. */
  int span = 3 * entry->period;
  guint64 first = step (field, GROWTH_WARM_UP), second = step (field, span);

  g_assert_cmpuint (second, >, first);
  g_assert_cmpuint (step (field, span) - second, ==, second - first);
}

static void
check_random (const LbLibraryEntry *entry, const LbField *field)
{
  g_autoptr (LbPattern) small = lb_library_entry_load_within (entry, 3, 2);
  LbRect box = { 0 };

  g_assert_cmpfloat_with_epsilon (100.0 * lb_field_get_population (field) /
                                      (entry->size * entry->size),
                                  entry->percent, 300.0 / entry->size);
  lb_field_get_bounds (small->cells, &box);
  g_assert_true (box.width <= 3 && box.height <= 2);
}

static void
test_entry (gconstpointer data)
{
  const LbLibraryEntry *entry = data;
  g_autoptr (LbPattern) pattern = lb_library_entry_load (entry);

  g_assert_true (lb_library_find (entry->id) == entry);
  g_assert_true (lb_library_find (entry->name) == entry);
  g_assert_cmpuint (lb_field_get_population (pattern->cells), >, 0);
  if (entry->family <= LB_FAMILY_SPACESHIP)
    check_period (entry, pattern->cells);
  else if (entry->family == LB_FAMILY_GUN)
    check_gun (entry, pattern->cells);
  else if (entry->family == LB_FAMILY_METHUSELAH)
    check_lifespan (entry, pattern->cells);
  else if (entry->family == LB_FAMILY_GROWTH)
    check_growth (entry, pattern->cells);
  else
    check_random (entry, pattern->cells);
}

static void
test_languages (void)
{
  g_auto (GStrv) names =
      g_resources_enumerate_children ("/org/lifebridge/Lifebridge/patterns", 0, NULL);
  int count = 0;

  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat ("/org/lifebridge/Lifebridge/patterns/", *name, NULL);
    g_autoptr (GKeyFile) file = lb_library_read_resource (path);
    g_auto (GStrv) ids = g_key_file_get_groups (file, NULL);

    for (char **id = ids; *id; id++, count++)
      for (const char *const *key =
               (const char *[]){ "Name", "Name[de]", "Description", "Description[de]", NULL };
           *key; key++)
        g_assert_true (g_key_file_has_key (file, *id, *key, NULL));
  }
  g_assert_cmpint (count, >=, 60);
}

static void
test_search (void)
{
  const LbLibraryEntry *r = lb_library_find ("r-pentomino"), *glider = lb_library_find ("glider");

  g_assert_true (lb_library_find ("F-Pentomino") == r);
  g_assert_true (lb_library_find ("Gleiter") == glider);
  g_assert_null (lb_library_find ("./glider"));
  g_assert_null (lb_library_find (""));
  g_assert_true (lb_library_entry_matches (r, "f-pent"));
  g_assert_true (lb_library_entry_matches (r, "CONWAY methuselah"));
  g_assert_false (lb_library_entry_matches (r, "conway oscillator"));
  g_assert_true (lb_library_entry_matches (lb_library_find ("toad"), "krote"));
  g_assert_true (glider->dx == 1 && glider->dy == 1);
}

static void
test_own_folder (void)
{
  g_autoptr (LbPattern) pattern = lb_library_entry_load (lb_library_find ("tub"));
  g_autofree char *first = NULL, *second = NULL, *title = NULL;
  g_auto (GStrv) paths = NULL;

  g_free (pattern->name);
  pattern->name = g_strdup ("../a/&b;");
  first = lb_collection_add (pattern, NULL);
  second = lb_collection_add (pattern, NULL);
  paths = lb_collection_list_own ();
  g_assert_cmpstrv (paths, ((const char *[]){ second, first, NULL }));
  title = lb_collection_get_title (second);
  g_assert_cmpstr (title, ==, "-a-&b; 2");
}

static void
test_golly_folder (void)
{
  static const char *const files[] = { "Life/Z/Turing-Machine-3-state.rle",
                                       "Life/A/b.lif",
                                       "HashLife/a.mc.gz",
                                       "Life/A/c.lua",
                                       "WireWorld/d.rle",
                                       "Life/A/sphere.rle" };
  g_auto (GStrv) none = lb_collection_list_golly (NULL), paths = NULL;

  g_assert_cmpuint (g_strv_length (none), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *path =
        g_build_filename (g_get_system_data_dirs ()[1], "golly", "Patterns", files[i], NULL);
    g_autofree char *folder = g_path_get_dirname (path);

    g_mkdir_with_parents (folder, 0700);
    g_assert_true (g_file_set_contents (
        path, strstr (path, "sphere") ? "x = 1, y = 1, rule = B3/S23:S9\no!" : "o!", -1, NULL));
  }
  paths = lb_collection_list_golly (NULL);
  g_assert_cmpuint (g_strv_length (paths), ==, 3);
  for (int i = 0; paths[i]; i++)
    g_assert_true (g_str_has_suffix (g_strdelimit (paths[i], G_DIR_SEPARATOR_S, '/'), files[i]));
}

int
main (int argc, char **argv)
{
  const LbLibraryEntry *entries;
  guint n_entries;

  lb_test_init (&argc, &argv);
  entries = lb_library_get_entries (&n_entries);
  for (guint i = 0; i < n_entries; i++) {
    g_autofree char *path = g_strconcat ("/library/entry/", entries[i].id, NULL);

    g_test_add_data_func (path, &entries[i], test_entry);
  }
  g_test_add_func ("/library/languages", test_languages);
  g_test_add_func ("/library/search", test_search);
  g_test_add_func ("/library/own-folder", test_own_folder);
  g_test_add_func ("/library/golly-folder", test_golly_folder);
  return g_test_run ();
}
