#include "formats/golly.h"

#include <glib/gi18n.h>

GStrv
lb_golly_list_folders (void)
{
  const char *const *data = g_get_system_data_dirs ();
  GStrv folders = g_new0 (char *, g_strv_length ((GStrv) data) + 1);

  for (int i = 0; data[i]; i++)
    folders[i] = g_build_filename (data[i], "golly", NULL);
  return folders;
}

const char *
lb_golly_get_advice (void)
{
  return _ ("Install the package “golly”, on Debian or Ubuntu with “sudo apt install golly”.");
}
