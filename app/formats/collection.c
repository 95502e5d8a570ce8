#include "formats/collection.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/formats.h"
#include "formats/golly.h"
#include "support/files.h"

#define MAX_DEPTH 4
#define MAX_FILES 1000
#define MAX_NAME_LENGTH 50
#define TURING_MACHINE "Turing-Machine-3-state.rle"

static gboolean
has_pattern_ending (const char *name)
{
  return lb_formats_can_read (lb_formats_get_extension (name));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a, *(const char *const *) b);
}

static void
add_folder (GPtrArray *paths, const char *folder, int depth)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir && (name = g_dir_read_name (dir)))
    if (name[0] != '.')
      g_ptr_array_add (found, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (found, compare_names);

  for (guint i = 0; i < found->len && paths->len < MAX_FILES; i++)
    if (has_pattern_ending (found->pdata[i]) &&
        g_file_test (found->pdata[i], G_FILE_TEST_IS_REGULAR))
      g_ptr_array_insert (paths, g_str_has_suffix (found->pdata[i], TURING_MACHINE) ? 0 : -1,
                          g_strdup (found->pdata[i]));
  for (guint i = 0; i < found->len && paths->len < MAX_FILES && depth < MAX_DEPTH; i++)
    if (g_file_test (found->pdata[i], G_FILE_TEST_IS_DIR))
      add_folder (paths, found->pdata[i], depth + 1);
}

static GStrv
finish_list (GPtrArray *paths)
{
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

char *
lb_collection_get_own_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "lifebridge", "patterns", NULL);
}

GStrv
lb_collection_list_own (void)
{
  g_autofree char *folder = lb_collection_get_own_folder ();
  GPtrArray *paths = g_ptr_array_new ();

  add_folder (paths, folder, 0);
  return finish_list (paths);
}

static GPtrArray *
find_golly_files (void)
{
  static const char *const parts[] = { "Life", "Life-Like", "HashLife" };
  g_auto (GStrv) places = lb_golly_list_folders ();
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (char **place = places; *place && paths->len == 0; place++)
    for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
      g_autofree char *folder = g_build_filename (*place, "Patterns", parts[i], NULL);

      add_folder (paths, folder, 0);
    }
  return paths;
}

GStrv
lb_collection_list_golly (GCancellable *cancellable)
{
  g_autoptr (GPtrArray) found = find_golly_files ();
  GPtrArray *paths = g_ptr_array_new ();

  for (guint i = 0; i < found->len; i++) {
    g_autoptr (GFile) file = g_file_new_for_path (found->pdata[i]);
    g_autoptr (LbPattern) pattern =
        lb_formats_read_file_full (file, LB_READ_WITHOUT_CELLS, cancellable, NULL);

    if (pattern)
      g_ptr_array_add (paths, g_steal_pointer (&found->pdata[i]));
  }
  return finish_list (paths);
}

char *
lb_collection_find_turing_machine (void)
{
  g_autoptr (GPtrArray) paths = find_golly_files ();

  return paths->len > 0 && g_str_has_suffix (paths->pdata[0], TURING_MACHINE)
             ? g_strdup (paths->pdata[0])
             : NULL;
}

char *
lb_collection_get_title (const char *path)
{
  char *title;

  if (g_str_has_suffix (path, G_DIR_SEPARATOR_S TURING_MACHINE))
    return g_strdup (_ ("Paul Rendell’s Turing Machine"));
  title = g_filename_display_basename (path);
  while (has_pattern_ending (title) && strrchr (title, '.') > title)
    *strrchr (title, '.') = '\0';
  return title;
}

char *
lb_collection_add (const LbPattern *pattern, GError **error)
{
  g_autofree char *folder = lb_collection_get_own_folder ();
  const char *name = pattern->name ? pattern->name + strspn (pattern->name, ". ") : "";
  g_autofree char *stem =
      g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_NAME_LENGTH));
  g_autofree char *usable = lb_files_make_name (*stem ? stem : _ ("Pattern"));
  g_autofree char *path = g_strdup_printf ("%s%c%s.rle", folder, G_DIR_SEPARATOR, usable);

  for (int number = 2; g_file_test (path, G_FILE_TEST_EXISTS); number++) {
    g_free (path);
    path = g_strdup_printf ("%s%c%s %d.rle", folder, G_DIR_SEPARATOR, usable, number);
  }
  /* If this fails, writing says so. */
  g_mkdir_with_parents (folder, 0755);
  return lb_formats_write_path (pattern, path, error) ? g_steal_pointer (&path) : NULL;
}
