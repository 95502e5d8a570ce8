/* lifebridge-sim: reads commands from standard input, and answers each with one line. */
#include <glib/gi18n.h>

#include "installation/simulator/simulation.h"
#include "installation/simulator/system.h"
#include "support/paths.h"

enum {
  EXIT_USAGE = 2
};

static int
fail (const char *message, int status)
{
  g_printerr ("lifebridge-sim: %s\n", message);
  return status;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LbOptions) options = NULL;
  g_auto (GStrv) arguments = lb_system_start (argv);
  LbSimulation *simulation;

  lb_paths_init_gettext ();
  options = lb_options_parse ((const char *const *) arguments, &error);
  if (options == NULL)
    return fail (error->message, EXIT_USAGE);
  if (options->pipes)
    lb_system_leave_terminal ();
  else if (options->link == NULL)
    return fail (_ ("Say with --link PATH where the serial port should appear."), EXIT_USAGE);

  simulation = lb_simulation_new (options, &error);
  if (simulation == NULL)
    return fail (error->message, EXIT_FAILURE);

  lb_simulation_serve (simulation);
  return lb_simulation_close (simulation, &error) ? EXIT_SUCCESS
                                                  : fail (error->message, EXIT_FAILURE);
}
