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

/* Left alone, gettext and GLib take the language from the regional format, which may differ from
 * the language that Windows is shown in. */
static void
follow_display_language (void)
{
  static const char *const overrides[] = { "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG" };
  char name[LOCALE_NAME_MAX_LENGTH];

  for (gsize i = 0; i < G_N_ELEMENTS (overrides); i++) {
    const char *value = g_getenv (overrides[i]);

    if (value && *value)
      return;
  }
  if (GetLocaleInfoA (GetUserDefaultUILanguage (), LOCALE_SNAME, name, sizeof name) > 0)
    g_setenv ("LANGUAGE", g_strdelimit (name, "-", '_'), TRUE);
}

void
lb_paths_bind_translations (const char *folder)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (folder, -1, NULL, NULL, NULL);

  follow_display_language ();
  setlocale (LC_ALL, "");
  /* bindtextdomain() can name only folders whose letters are in the system's code page. */
  wbindtextdomain (GETTEXT_PACKAGE, wide);
}
