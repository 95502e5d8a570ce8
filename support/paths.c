#include "support/paths.h"

#include <libintl.h>

#include "config.h"
#include "support/paths-private.h"

/* The folder of the running program. Test programs lie in subfolders, so tests set the variable. */
static char *
get_own_folder (void)
{
  const char *named = g_getenv ("LIFEBRIDGE_BUILD_DIR");
  g_autofree char *program = lb_paths_get_running_program ();

  if (named)
    return g_strdup (named);
  return program ? g_path_get_dirname (program) : g_strdup (LB_BINDIR);
}

/* The second place serves an installed tree that has been moved, or staged with DESTDIR. */
static char *
find (const char *in_build, const char *from_bindir, const char *installed, const char *name)
{
  g_autofree char *own = get_own_folder ();
  g_autofree char *built = g_build_filename (own, in_build, name, NULL);
  g_autofree char *moved = g_build_filename (own, from_bindir, name, NULL);
  g_autofree char *fixed = g_build_filename (installed, name, NULL);
  const char *places[] = { built, moved, fixed };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    if (g_file_test (places[i], G_FILE_TEST_EXISTS))
      return g_canonicalize_filename (places[i], NULL);
  return NULL;
}

char *
lb_paths_find_program (const char *name)
{
  g_autofree char *file = lb_paths_get_program_file_name (name);

  return find (".", ".", LB_BINDIR, file);
}

char *
lb_paths_find_firmware (const char *name)
{
  return find (".", "../share/lifebridge/firmware", LB_DATADIR "/lifebridge/firmware", name);
}

char *
lb_paths_find_data (const char *name)
{
  return find ("data", "../share/lifebridge", LB_DATADIR "/lifebridge", name);
}

char *
lb_paths_find_schemas (void)
{
  g_autofree char *file = find ("data", "../share/glib-2.0/schemas", LB_DATADIR "/glib-2.0/schemas",
                                "gschemas.compiled");

  return file ? g_path_get_dirname (file) : NULL;
}

void
lb_paths_init_gettext (void)
{
  g_autofree char *folder = find ("data/po", "../share/locale", LB_LOCALEDIR, ".");

  lb_paths_set_locale ();
  lb_paths_bind_translations (folder ? folder : LB_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
