#include <libintl.h>
#include <locale.h>
#include <windows.h>

#include "support/paths-private.h"

#define LONGEST_PATH 32768

char *
lb_paths_get_running_program (void)
{
  g_autofree wchar_t *path = g_new (wchar_t, LONGEST_PATH);
  DWORD length = GetModuleFileNameW (NULL, path, LONGEST_PATH);

  return length > 0 ? g_utf16_to_utf8 (path, length, NULL, NULL, NULL) : NULL;
}

char *
lb_paths_get_program_file_name (const char *name)
{
  return g_strconcat (name, ".exe", NULL);
}

/* The locale that the environment names for messages, or NULL. */
static const char *
get_named_locale (void)
{
  static const char *const variables[] = { "LC_ALL", "LC_MESSAGES", "LANG" };

  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++) {
    const char *value = g_getenv (variables[i]);

    if (value && *value)
      return value;
  }
  return NULL;
}

/* Left alone, gettext and GLib take the language from the regional format, which may differ from
 * the language that Windows is shown in. */
static char *
get_display_language (void)
{
  char name[LOCALE_NAME_MAX_LENGTH] = "C";

  GetLocaleInfoA (GetUserDefaultUILanguage (), LOCALE_SNAME, name, sizeof name);
  return g_strdelimit (g_strdup (name), "-", '_');
}

/* For every text, gettext searches all of Windows' locales for the one that the environment names,
 * which takes milliseconds. It remembers only a hit, and a name such as MSYS2's "de_DE.UTF-8" never
 * is one. So it gets a name of Windows' own, which LANGUAGE overrules. */
static void
name_known_locale (void)
{
  static const char *const others[] = { "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC",
                                        "LC_TIME" };
  g_autofree char *all = g_strdup (g_getenv ("LC_ALL"));

  for (gsize i = 0; all && *all && i < G_N_ELEMENTS (others); i++)
    g_setenv (others[i], all, TRUE);
  g_unsetenv ("LC_ALL");
  g_setenv ("LC_MESSAGES", "English_United States", TRUE);
}

void
lb_paths_set_locale (void)
{
  g_autofree char *named = g_strdup (get_named_locale ());
  g_autofree char *shown = get_display_language ();
  const char *language = g_getenv ("LANGUAGE");

  if (!language || !*language)
    g_setenv ("LANGUAGE", named ? named : shown, TRUE);
  if (named)
    name_known_locale ();
  setlocale (LC_ALL, "");
}

/* gettext 0.21 mixes up catalogues if some are bound by wide names, and others, such as GLib's, by
 * narrow ones. So the wide name is only for a folder that the system's code page cannot name. */
void
lb_paths_bind_translations (const char *folder)
{
  g_autofree char *narrow = g_win32_locale_filename_from_utf8 (folder);
  g_autofree wchar_t *wide = g_utf8_to_utf16 (folder, -1, NULL, NULL, NULL);

  if (narrow)
    bindtextdomain (GETTEXT_PACKAGE, narrow);
  else
    wbindtextdomain (GETTEXT_PACKAGE, wide);
}
