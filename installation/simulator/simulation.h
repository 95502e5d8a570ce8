/* The installation with all that surrounds it in lifebridge-sim: the cable, the pace, the files
 * and the commands. The simulation owns its members. */
#pragma once

#include "installation/simulator/options.h"
#include "installation/simulator/pacer.h"
#include "installation/simulator/vcd.h"

typedef struct {
  LbInstallation *installation;
  gboolean has_bridge;
  /* Both NULL without a port; time then passes only in commands, as fast as it can. */
  LbStdioLines *lines;
  LbCable *cable;
  LbPacer pacer;
  LbVcd *vcd;
  char *eeprom_file;
  guint8 eeprom_saved[LB_CHIP_EEPROM_SIZE];
  LbTime eeprom_checked;
} LbSimulation;

/* Powers everything up and lets it boot. */
LbSimulation *lb_simulation_new (const LbOptions *options, GError **error);
/* Finishes the files and frees the simulation. */
gboolean lb_simulation_close (LbSimulation *simulation, GError **error);

/* Runs and answers the commands on standard input, until the LbStdioLines ends. It needs a port. */
void lb_simulation_serve (LbSimulation *simulation);
/* Lets installation time pass. Returns FALSE if the simulation is ending instead. */
gboolean lb_simulation_wait (LbSimulation *simulation, LbTime duration);

/* Carries out one command, and returns its one-line answer, which the caller frees. */
char *lb_simulation_execute (LbSimulation *simulation, const char *line);
