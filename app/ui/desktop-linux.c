#include "ui/desktop.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "config.h"
#include "formats/stored.h"
#include "support/paths.h"
#include "support/save.h"

#define GROUP G_KEY_FILE_DESKTOP_GROUP

/* Start and end */

GStrv
lb_desktop_start (char **argv)
{
  return g_strdupv (argv);
}

void
lb_desktop_watch_end (GSourceFunc func, gpointer data)
{
  g_unix_signal_add (SIGINT, func, data);
  g_unix_signal_add (SIGTERM, func, data);
}

/* Keeping awake */

struct _LbAwake {
  GtkApplication *application;
  guint cookie;
};

LbAwake *
lb_desktop_keep_awake (GtkWindow *window, GtkApplicationInhibitFlags flags, const char *reason)
{
  LbAwake awake = { .application = gtk_window_get_application (window) };

  awake.cookie = gtk_application_inhibit (awake.application, window, flags, reason);
  return awake.cookie ? g_memdup2 (&awake, sizeof awake) : NULL;
}

void
lb_desktop_let_sleep (LbAwake *awake)
{
  gtk_application_uninhibit (awake->application, awake->cookie);
  g_free (awake);
}

/* Autostart */

static char *
get_autostart_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "autostart", LB_APP_ID ".Exhibition.desktop",
                           NULL);
}

gboolean
lb_desktop_get_autostart (void)
{
  g_autofree char *path = get_autostart_path ();

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* Quoted as in a desktop entry. */
static char *
make_command (void)
{
  g_autofree char *program = lb_paths_find_program ("lifebridge");
  GString *command = g_string_new ("\"");

  for (const char *next = program ? program : "lifebridge"; *next; next++) {
    if (strchr ("\"`$\\%", *next))
      g_string_append_c (command, *next == '%' ? '%' : '\\');
    g_string_append_c (command, *next);
  }
  g_string_append (command, "\" --exhibit");
  return g_string_free (command, FALSE);
}

gboolean
lb_desktop_set_autostart (gboolean on, GError **error)
{
  g_autofree char *path = get_autostart_path (), *folder = g_path_get_dirname (path),
                  *command = make_command ();
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  if (!on)
    return g_unlink (path) == 0 || errno == ENOENT || lb_save_fail (path, errno, error);
  g_key_file_set_string (keys, GROUP, G_KEY_FILE_DESKTOP_KEY_TYPE,
                         G_KEY_FILE_DESKTOP_TYPE_APPLICATION);
  g_key_file_set_string (keys, GROUP, G_KEY_FILE_DESKTOP_KEY_NAME, _ ("Lifebridge Exhibition"));
  g_key_file_set_string (keys, GROUP, G_KEY_FILE_DESKTOP_KEY_ICON, LB_APP_ID);
  g_key_file_set_string (keys, GROUP, G_KEY_FILE_DESKTOP_KEY_EXEC, command);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return lb_save_fail (path, errno, error);
  return lb_stored_save_keys (keys, path, error);
}

/* Folders */

void
lb_desktop_show_folder (GtkWindow *parent, const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  gtk_show_uri (parent, uri, GDK_CURRENT_TIME);
}
