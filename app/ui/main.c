#include <glib/gi18n.h>

#include "config.h"
#include "support/paths.h"
#include "ui/application.h"
#include "ui/desktop.h"

#define EXIT_USAGE 2

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = lb_desktop_start (argv);
  g_autoptr (GError) error = NULL;
  g_autoptr (LbLaunch) launch = NULL;
  g_autoptr (LbApplication) application = NULL;

  lb_paths_init_gettext ();
  g_set_prgname ("lifebridge");
  launch = lb_launch_parse (arguments, &error);
  if (!launch) {
    g_printerr ("lifebridge: %s\n%s\n", error->message, _ ("Try “lifebridge --help”."));
    return EXIT_USAGE;
  }
  if (launch->version) {
    g_print ("lifebridge %s\n", LB_VERSION);
    return EXIT_SUCCESS;
  }
  if (!gtk_init_check ()) {
    g_printerr ("lifebridge: %s\n",
                _ ("There is no display to open the window on. lifebridge-cli works without one."));
    return EXIT_FAILURE;
  }
  application = lb_application_new (!lb_launch_needs_own_window (launch));
  return lb_application_run (application, launch);
}
