#include <libintl.h>
#include <locale.h>

#include "support/paths-private.h"

char *
lb_paths_get_running_program (void)
{
  return g_file_read_link ("/proc/self/exe", NULL);
}

char *
lb_paths_get_program_file_name (const char *name)
{
  return g_strdup (name);
}

void
lb_paths_set_locale (void)
{
  setlocale (LC_ALL, "");
}

void
lb_paths_bind_translations (const char *folder)
{
  bindtextdomain (GETTEXT_PACKAGE, folder);
}
