/* The language and the translations on Windows. */
#include <glib/gi18n.h>
#include <windows.h>

#include "support/paths.h"
#include "support/save.h"
#include "tests/support/fields.h"
#include "tests/support/testing.h"

#define CATALOGUE "po/de/LC_MESSAGES/" GETTEXT_PACKAGE ".mo"

static void
clear_variables (void)
{
  static const char *const names[] = { "LANGUAGE", "LANG",       "LC_ALL",
                                       "LC_TIME",  "LC_NUMERIC", "LC_MESSAGES" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_unsetenv (names[i]);
}

/* GLib takes the encoding of the test's own output from LANG. */
static void
restore_output (void)
{
  g_setenv ("LANG", "C.UTF-8", TRUE);
}

static void
test_display_language (void)
{
  char language[16];

  g_assert_true (GetLocaleInfoA (GetUserDefaultUILanguage (), LOCALE_SISO639LANGNAME, language,
                                 sizeof language));
  clear_variables ();
  lb_paths_set_locale ();
  g_assert_true (g_strv_contains (g_get_language_names (), language));
  g_assert_true (g_str_has_prefix (g_getenv ("LANGUAGE"), language));
  restore_output ();
}

static void
test_variables (void)
{
  clear_variables ();
  g_setenv ("LANG", "de_AT", TRUE);
  g_setenv ("LC_TIME", "en_GB", TRUE);
  lb_paths_set_locale ();
  g_assert_cmpstr (g_get_language_names ()[0], ==, "de_AT");
  g_assert_cmpstr (g_getenv ("LANG"), ==, "de_AT");
  g_assert_cmpstr (g_getenv ("LC_TIME"), ==, "en_GB");

  clear_variables ();
  g_setenv ("LANG", "de_AT", TRUE);
  g_setenv ("LC_TIME", "en_GB", TRUE);
  g_setenv ("LC_ALL", "C", TRUE);
  lb_paths_set_locale ();
  g_assert_cmpstr (g_get_language_names ()[0], ==, "C");
  g_assert_null (g_getenv ("LC_ALL"));
  g_assert_cmpstr (g_getenv ("LC_TIME"), ==, "C");
  restore_output ();
}

/* No code page has all the letters of this folder. */
static void
test_german_from_any_folder (void)
{
  g_autofree char *built = lb_paths_find_data (CATALOGUE), *bytes = NULL;
  g_autofree char *own = make_path ("Schüler Ωμέγα 生命");
  g_autofree char *copy = g_build_filename (own, "data", CATALOGUE, NULL);
  g_autofree char *folder = g_path_get_dirname (copy);
  gsize size;

  g_assert_true (g_file_get_contents (built, &bytes, &size, NULL));
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (lb_save_file (copy, bytes, size, NULL));

  clear_variables ();
  g_setenv ("LANG", "de_DE.UTF-8", TRUE);
  g_setenv ("LIFEBRIDGE_BUILD_DIR", own, TRUE);
  lb_paths_init_gettext ();
  g_assert_cmpstr (_ ("Pattern"), ==, "Muster");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/paths/display-language", test_display_language);
  g_test_add_func ("/paths/variables", test_variables);
  g_test_add_func ("/paths/german-from-any-folder", test_german_from_any_folder);
  return g_test_run ();
}
