/* The application: styles, icons, signals from outside, and the window. */
#pragma once

#include "ui/launch.h"
#include "ui/window/window.h"

#define LB_TYPE_APPLICATION (lb_application_get_type ())
G_DECLARE_FINAL_TYPE (LbApplication, lb_application, LB, APPLICATION, AdwApplication)

/* A `unique` application leaves its work to one that is running already. */
LbApplication *lb_application_new (gboolean unique);
/* Call it once, as the last thing that the program does. Returns the exit status. */
int lb_application_run (LbApplication *self, const LbLaunch *launch);
/* Shows a window with a connection and a world of its own. The result is borrowed. */
LbWindow *lb_application_open_window (LbApplication *self, const LbLaunch *launch);
