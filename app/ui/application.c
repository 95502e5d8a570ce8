#include "ui/application.h"

#include "config.h"
#include "manual-resources.h"
#include "ui-resources.h"
#include "ui/desktop.h"
#include "ui/feature.h"
#include "ui/window/opening.h"

/* Tells the running application that the file's name is that of a pattern in the library. */
#define BUILT_IN_HINT "built-in"

struct _LbApplication {
  AdwApplication parent_instance;

  const LbLaunch *launch; /* while it runs */
  gboolean terminating;
};

G_DEFINE_FINAL_TYPE (LbApplication, lb_application, ADW_TYPE_APPLICATION)

LbWindow *
lb_application_open_window (LbApplication *self, const LbLaunch *launch)
{
  g_autoptr (LbConnection) connection = lb_connection_new ();
  g_autoptr (LbWorld) world = lb_world_new (lb_connection_get_bridge (connection));
  LbWindow *window;

  /* First, so that the bridge starts up while the window is built. */
  if (launch->port)
    lb_connection_use_port (connection, launch->port);
  else if (launch->simulate)
    lb_connection_use_simulator (connection, launch->width, launch->height,
                                 (const char *const *) launch->simulator_options);
  else
    lb_connection_use_last (connection, !launch->exhibit);

  window = lb_window_new (GTK_APPLICATION (self), world, connection);
  gtk_window_present (GTK_WINDOW (window));
  lb_opening_begin (window, launch);
  return window;
}

static void
lb_application_activate (GApplication *application)
{
  LbApplication *self = LB_APPLICATION (application);
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (self));

  if (window)
    gtk_window_present (window);
  else
    lb_application_open_window (self, self->launch);
}

static void
lb_application_open (GApplication *application, GFile **files, int count, const char *hint)
{
  g_autofree char *name = g_file_get_basename (files[0]);

  lb_application_activate (application);
  for (GList *item = gtk_application_get_windows (GTK_APPLICATION (application)); item;
       item = item->next) {
    if (!LB_IS_WINDOW (item->data))
      continue;
    if (g_str_equal (hint, BUILT_IN_HINT))
      lb_window_open_built_in (item->data, name);
    else
      lb_window_open_file (item->data, files[0]);
  }
}

static void
load_styles (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (LB_RESOURCE_PATH "/styles", 0, NULL);

  for (char **name = names; *name; name++) {
    g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
    g_autofree char *path = g_strconcat (LB_RESOURCE_PATH "/styles/", *name, NULL);

    gtk_css_provider_load_from_resource (provider, path);
    gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                                GTK_STYLE_PROVIDER (provider),
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
}

static void
lb_application_startup (GApplication *application)
{
  G_APPLICATION_CLASS (lb_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (LB_APP_ID);
  load_styles ();
}

static void
lb_application_class_init (LbApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (class);

  application_class->startup = lb_application_startup;
  application_class->activate = lb_application_activate;
  application_class->open = lb_application_open;
  lb_ui_register_resource ();
  lb_manual_register_resource ();
  g_set_application_name ("Lifebridge");
}

static void
lb_application_init (LbApplication *self)
{
}

LbApplication *
lb_application_new (gboolean unique)
{
  return g_object_new (LB_TYPE_APPLICATION, "application-id", LB_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | (unique ? 0 : G_APPLICATION_NON_UNIQUE), NULL);
}

/* Logging out or Ctrl+C closes the window, which may first have to put the user's pattern back on
 * the cells. A second signal does not wait for that. */
static gboolean
on_terminate (gpointer data)
{
  LbApplication *self = data;
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (data),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  /* As at the end of a session, so that a locked exhibition lets its window close. */
  g_signal_emit_by_name (self, "query-end");
  for (GList *item = windows; item; item = item->next)
    if (self->terminating)
      gtk_window_destroy (item->data);
    else
      gtk_window_close (item->data);
  self->terminating = TRUE;
  return G_SOURCE_CONTINUE;
}

int
lb_application_run (LbApplication *self, const LbLaunch *launch)
{
  GApplication *application = G_APPLICATION (self);
  int status;

  if (launch->file && g_application_register (application, NULL, NULL) &&
      g_application_get_is_remote (application)) {
    g_autoptr (GFile) file = g_file_new_for_commandline_arg (launch->file);

    g_application_open (application, &file, 1,
                        lb_launch_names_built_in (launch) ? BUILT_IN_HINT : "");
  }

  self->launch = launch;
  lb_desktop_watch_end (on_terminate, self);
  status = g_application_run (application, 0, NULL);
  self->launch = NULL;
  return status;
}
