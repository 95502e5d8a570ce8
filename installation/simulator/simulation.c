#include "installation/simulator/simulation.h"

#include "installation/simulator/commands.h"
#include "installation/simulator/eeprom.h"
#include "installation/simulator/plan.h"
#include "support/save.h"

#define CELL_BOOT_TIME LB_MILLISECONDS (5)
#define TILE_BOOT_TIME LB_MILLISECONDS (50)
#define BRIDGE_BOOT_TIME LB_MILLISECONDS (150)
#define EEPROM_SAVE_INTERVAL LB_MILLISECONDS (100)

static gboolean
save_eeprom (LbSimulation *simulation, GError **error)
{
  const guint8 *eeprom = lb_chip_get_eeprom (simulation->installation->bridge);

  simulation->eeprom_checked = simulation->installation->scheduler.now;
  if (simulation->eeprom_file == NULL ||
      memcmp (eeprom, simulation->eeprom_saved, LB_CHIP_EEPROM_SIZE) == 0)
    return TRUE;

  if (!lb_save_file (simulation->eeprom_file, eeprom, LB_CHIP_EEPROM_SIZE, error))
    return FALSE;

  memcpy (simulation->eeprom_saved, eeprom, LB_CHIP_EEPROM_SIZE);
  return TRUE;
}

static void
set_blinker (LbSimulation *simulation)
{
  const LbLayout *layout = &simulation->installation->netlist->layout;
  gboolean upright = layout->width < 3;
  LbGrid blinker = { 0 };

  for (int i = -1; i <= 1; i++) {
    int x = (layout->width - 1) / 2 + (upright ? 0 : i);
    int y = (layout->height - 1) / 2 + (upright ? i : 0);

    if (lb_grid_get (&layout->cells, x, y))
      lb_grid_set (&blinker, x, y, TRUE);
  }
  lb_simulation_set_cells (simulation, &blinker);
}

static void
boot (LbSimulation *simulation, gboolean demo)
{
  LbInstallation *installation = simulation->installation;
  LbTime boot_time = CELL_BOOT_TIME;

  LB_FOR_EACH_CELL (&installation->netlist->layout, x, y) {
    if (lb_simulated_cell_is_tile (&installation->cells[y][x]))
      boot_time = TILE_BOOT_TIME;
  }
  lb_installation_run_for (installation, boot_time);
  if (demo)
    set_blinker (simulation);

  if (simulation->has_bridge) {
    lb_chip_release_reset (installation->bridge);
    lb_installation_run_for (installation, BRIDGE_BOOT_TIME);
  }
  if (demo)
    lb_terminal_drive (&installation->switch_contact, LB_DRIVE_HIGH);
}

static gboolean
start (LbSimulation *simulation, const LbOptions *options, GError **error)
{
  LbInstallation *installation = simulation->installation;

  if (!lb_eeprom_prepare (installation, options, error))
    return FALSE;
  if (options->vcd != NULL &&
      (simulation->vcd = lb_vcd_new (installation, options->vcd, error)) == NULL)
    return FALSE;

  boot (simulation, options->demo);

  simulation->eeprom_file = g_strdup (lb_eeprom_get_file (options));
  if (!save_eeprom (simulation, error))
    return FALSE;
  if (options->link == NULL && !options->pipes)
    return TRUE;

  simulation->lines = lb_stdio_lines_new (options->pipes);
  simulation->cable = lb_cable_new (installation, simulation->lines, options);
  lb_pacer_init (&simulation->pacer, installation, simulation->cable, simulation->lines,
                 options->fast);
  return lb_cable_plug (simulation->cable, error);
}

LbSimulation *
lb_simulation_new (const LbOptions *options, GError **error)
{
  LbInstallation *installation = lb_plan_build (options, error);
  LbSimulation *simulation;

  if (installation == NULL)
    return NULL;

  simulation = g_new0 (LbSimulation, 1);
  simulation->installation = installation;
  simulation->has_bridge = lb_plan_has_bridge (options);
  if (start (simulation, options, error))
    return simulation;

  lb_simulation_close (simulation, NULL);
  return NULL;
}

gboolean
lb_simulation_close (LbSimulation *simulation, GError **error)
{
  gboolean done = save_eeprom (simulation, error);

  g_clear_pointer (&simulation->cable, lb_cable_free);
  g_clear_pointer (&simulation->lines, lb_stdio_lines_free);
  if (simulation->vcd != NULL)
    done &= lb_vcd_close (simulation->vcd, done ? error : NULL);
  lb_installation_free (simulation->installation);
  g_free (simulation->eeprom_file);
  g_free (simulation);
  return done;
}

static void
step (LbSimulation *simulation, LbTime limit)
{
  lb_pacer_step (&simulation->pacer, limit);

  /* What fails here is tried again, and reported at the end. */
  if (simulation->installation->scheduler.now - simulation->eeprom_checked > EEPROM_SAVE_INTERVAL)
    save_eeprom (simulation, NULL);
}

void
lb_simulation_serve (LbSimulation *simulation)
{
  lb_stdio_lines_write (simulation->lines, "ready");

  while (!lb_stdio_lines_has_ended (simulation->lines)) {
    g_autofree char *command = lb_stdio_lines_take_command (simulation->lines);
    g_autofree char *answer = command != NULL ? lb_simulation_execute (simulation, command) : NULL;

    if (answer != NULL)
      lb_stdio_lines_answer (simulation->lines, answer);
    else
      step (simulation, LB_NEVER);
  }
}

gboolean
lb_simulation_wait (LbSimulation *simulation, LbTime duration)
{
  const LbScheduler *scheduler = &simulation->installation->scheduler;
  LbTime end = scheduler->now + duration;

  if (simulation->cable == NULL)
    lb_installation_run_for (simulation->installation, duration);

  while (scheduler->now < end) {
    if (lb_stdio_lines_has_ended (simulation->lines))
      return FALSE;
    step (simulation, end);
  }
  return TRUE;
}
