#include "tests/support/linked.h"

#include <glib/gstdio.h>

static void
remove_link (gpointer data)
{
  g_autofree char *link = data, *folder = g_path_get_dirname (link);

  g_unlink (link);
  g_rmdir (folder);
}

LbSimulator *
lb_linked_start (guint width, guint height, const char *const *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp ("lifebridge-XXXXXX", NULL);
  char *link = g_build_filename (folder, "port", NULL);
  LbSimulator *simulator = lb_simulator_new_linked (link, width, height, arguments, &error);

  g_assert_no_error (error);
  g_object_set_data_full (G_OBJECT (simulator), "link", link, remove_link);
  return simulator;
}

const char *
lb_linked_get_port (LbSimulator *simulator)
{
  const char *link = g_object_get_data (G_OBJECT (simulator), "link");

  g_assert_nonnull (link);
  return link;
}
