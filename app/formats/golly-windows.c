/* Golly has no installer for Windows. It comes as an archive, which users unpack where they like.
 */
#include "formats/golly.h"

#include <glib/gi18n.h>

#define NAME "golly"
/* Explorer puts the archive's folder into another of the same name. */
#define MAX_DEPTH 2

static int
compare_newest_first (gconstpointer one, gconstpointer other)
{
  return g_ascii_strcasecmp (*(char *const *) other, *(char *const *) one);
}

/* Adds what is named like "golly-4.2-win-64bit" in `parent`, which may be NULL. */
static void
add_within (GStrvBuilder *folders, const char *parent, int depth)
{
  g_autoptr (GDir) dir = parent ? g_dir_open (parent, 0, NULL) : NULL;
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir && (name = g_dir_read_name (dir)))
    if (g_ascii_strncasecmp (name, NAME, strlen (NAME)) == 0)
      g_ptr_array_add (found, g_build_filename (parent, name, NULL));
  g_ptr_array_sort (found, compare_newest_first);

  for (guint i = 0; i < found->len; i++) {
    g_strv_builder_add (folders, found->pdata[i]);
    if (depth < MAX_DEPTH)
      add_within (folders, found->pdata[i], depth + 1);
  }
}

GStrv
lb_golly_list_folders (void)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();
  g_autofree char *own_programs = g_build_filename (g_get_user_data_dir (), "Programs", NULL);
  const char *places[] = {
    g_get_home_dir (),
    g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS),
    g_get_user_special_dir (G_USER_DIRECTORY_DOWNLOAD),
    g_get_user_special_dir (G_USER_DIRECTORY_DESKTOP),
    own_programs,
    g_getenv ("ProgramFiles"),
  };

  for (const char *const *data = g_get_system_data_dirs (); *data; data++)
    add_within (folders, *data, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    add_within (folders, places[i], 1);
  return g_strv_builder_end (folders);
}

const char *
lb_golly_get_advice (void)
{
  return _ ("Download it from golly.sourceforge.net, and unpack it in your Documents folder.");
}
