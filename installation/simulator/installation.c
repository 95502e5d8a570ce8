#include "installation/simulator/installation.h"

#include "installation/simulator/core.h"
#include "protocol/tile.h"

#define SENSOR_PULL_UP_OHMS 10000
#define LINK_PICOFARADS 12 /* to ground, at each of its cells */
#define CRYSTAL_SPREAD 0.003
#define CONTACT_PULL_DOWN_OHMS 10000

enum {
  PANEL_PIN_SWITCH = 7,
  PANEL_PIN_BUTTON = 8
};

LbTerminal *
lb_simulated_cell_get_pin (LbSimulatedCell *cell, int pin)
{
  return cell->chip != NULL ? lb_chip_get_pin (cell->chip, pin)
                            : lb_native_get_pin (cell->native, pin);
}

gboolean
lb_simulated_cell_is_tile (const LbSimulatedCell *cell)
{
  return cell->chip != NULL && lb_chip_get_kind (cell->chip) == LB_CHIP_TILE;
}

void
lb_simulated_cell_set_power (LbSimulatedCell *cell, gboolean on)
{
  if (cell->chip == NULL) {
    lb_native_set_power (cell->native, on);
    return;
  }
  lb_chip_hold_reset (cell->chip);
  if (on)
    lb_chip_release_reset (cell->chip);
}

void
lb_simulated_cell_update_sensor (LbSimulatedCell *cell)
{
  lb_terminal_drive (&cell->sensor,
                     cell->magnet || cell->sensor_stuck ? LB_DRIVE_LOW : LB_DRIVE_NONE);
}

static LbChip *
new_chip (LbInstallation *installation, const char *name, const LbImage *image, guint start,
          double pace)
{
  const LbTolerances *tolerances = &installation->tolerances;
  LbChip *chip = lb_chip_new (&installation->scheduler, name, image, start, pace);

  lb_chip_set_converter (chip, lb_tolerances_draw_bandgap (tolerances, installation->spread),
                         tolerances->idle_conversion);
  return chip;
}

/* Makes the cell for that place, without power and without wires. `fused` is NULL unless it is a
 * tile from the socket. */
static void
make_cell (LbInstallation *installation, int x, int y, const LbImage *image, const LbIspChip *fused)
{
  LbSimulatedCell *cell = &installation->cells[y][x];
  gboolean is_tile = image != NULL && lb_image_get_chip (image) == LB_CHIP_TILE;
  double error = g_rand_double_range (installation->random, -1, 1), pace;
  g_autofree char *name = g_strdup_printf ("%d,%d", x, y);

  if (is_tile && installation->tolerances.worst_case)
    error = error < 0 ? -1 : 1;
  pace = 1 + error * installation->clock_spread;
  if (fused != NULL)
    cell->chip = new_chip (installation, name, image, lb_isp_chip_get_reset_address (fused),
                           pace * lb_isp_chip_get_hertz (fused) / LB_CORE_TILE_HERTZ);
  else if (image != NULL)
    cell->chip = new_chip (installation, name, image, is_tile ? LB_TILE_BOOTLOADER : 0, pace);
  else
    cell->native = lb_natives_add (installation->natives, pace);
  lb_simulated_cell_get_pin (cell, LB_CELL_PIN_LED)->sag =
      lb_tolerances_get_sag (&installation->tolerances);
}

static LbNet *
ensure_terminal_net (LbInstallation *installation, LbTerminal *terminal)
{
  if (terminal->net == NULL)
    lb_terminal_attach (terminal, lb_circuit_add_net (installation->circuit));
  return terminal->net;
}

/* Powers a wired cell. Its sensor is added here, as the netlist has only what joins the boards. */
static void
start_cell (LbInstallation *installation, LbSimulatedCell *cell)
{
  LbCircuit *circuit = installation->circuit;
  LbNet *net =
      ensure_terminal_net (installation, lb_simulated_cell_get_pin (cell, LB_CELL_PIN_SENSOR));

  lb_circuit_add_resistor (circuit, net, lb_circuit_get_switched_supply (circuit),
                           SENSOR_PULL_UP_OHMS);
  lb_terminal_attach (&cell->sensor, net);
  lb_simulated_cell_set_power (cell, TRUE);
}

static LbNet *
get_link_net (LbSimulatedCell *cell, LbDirection direction)
{
  return lb_simulated_cell_get_pin (cell, lb_cell_link_pin (direction))->net;
}

/* Gives each new link wire its capacitors: to ground, and to the wires on both sides of it. */
static void
couple_links (LbInstallation *installation, LbSimulatedCell *cell)
{
  LbCircuit *circuit = installation->circuit;
  double coupling = installation->tolerances.coupling_pf;

  for (LbDirection d = 0; coupling > 0 && d < LB_N_DIRECTIONS; d++) {
    LbNet *net = get_link_net (cell, d);

    if (net == NULL || cell->coupled >> d & 1)
      continue;
    lb_circuit_add_capacitor (circuit, net, lb_circuit_get_ground (circuit), LINK_PICOFARADS);
    for (int turn = -1; turn <= 1; turn += 2) {
      LbDirection beside = (d + LB_N_DIRECTIONS + turn) % LB_N_DIRECTIONS;

      if (cell->coupled >> beside & 1)
        lb_circuit_add_capacitor (circuit, net, get_link_net (cell, beside), coupling);
    }
    cell->coupled |= 1 << d;
  }
}

static void
join_cell (LbInstallation *installation, int x, int y)
{
  LbLayout *layout = &installation->netlist->layout;
  LbSimulatedCell *cell = &installation->cells[y][x];

  lb_grid_set (&layout->cells, x, y, TRUE);
  layout->width = MAX (layout->width, x + 1);
  layout->height = MAX (layout->height, y + 1);

  lb_terminal_attach (lb_simulated_cell_get_pin (cell, LB_CELL_PIN_CLOCK),
                      installation->cell_clock.terminal.net);
  for (LbDirection d = 0; d < LB_N_DIRECTIONS; d++) {
    LbSimulatedCell *other =
        lb_installation_get_cell (installation, x + lb_direction_dx (d), y + lb_direction_dy (d));
    LbTerminal *far =
        other != NULL
            ? lb_simulated_cell_get_pin (other, lb_cell_link_pin (lb_direction_opposite (d)))
            : NULL;

    /* A link that has the bridge's wire is not joined to the new cell. */
    if (far != NULL && far->net == NULL) {
      lb_terminal_attach (lb_simulated_cell_get_pin (cell, lb_cell_link_pin (d)),
                          ensure_terminal_net (installation, far));
      couple_links (installation, other);
    }
  }
  couple_links (installation, cell);
  start_cell (installation, cell);
}

void
lb_installation_add_cell (LbInstallation *installation, int x, int y)
{
  make_cell (installation, x, y, installation->usual_image, NULL);
  join_cell (installation, x, y);
}

gboolean
lb_installation_add_tile (LbInstallation *installation, int x, int y, const LbIspChip *chip)
{
  g_autofree LbImage *image = g_new (LbImage, 1);

  lb_image_set (image, chip->flash, sizeof chip->flash);
  if (lb_image_get_chip (image) != LB_CHIP_TILE || lb_isp_chip_get_hertz (chip) == 0)
    return FALSE;
  make_cell (installation, x, y, image, chip);
  join_cell (installation, x, y);
  return TRUE;
}

LbSimulatedCell *
lb_installation_get_cell (LbInstallation *installation, int x, int y)
{
  return lb_grid_get (&installation->netlist->layout.cells, x, y) ? &installation->cells[y][x]
                                                                  : NULL;
}

LbGrid
lb_installation_get_leds (LbInstallation *installation)
{
  LbGrid leds = { 0 };

  LB_FOR_EACH_CELL (&installation->netlist->layout, x, y) {
    LbTerminal *led = lb_simulated_cell_get_pin (&installation->cells[y][x], LB_CELL_PIN_LED);

    lb_grid_set (&leds, x, y, led->drive == LB_DRIVE_HIGH);
  }
  return leds;
}

static int
index_of (LbPin pin)
{
  return pin.part * LB_PINS_PER_PART + pin.pin;
}

static int
find_leader (int *leaders, int pin)
{
  while (leaders[pin] != pin)
    pin = leaders[pin] = leaders[leaders[pin]];
  return pin;
}

static gboolean
is_plain (const LbWire *wire)
{
  return wire->ohms == 0 && !wire->diode;
}

/* Union-find: pins that plain wires join form one net, which is stored with the group's leader. */
static int *
group_pins (const LbNetlist *netlist)
{
  int *leaders = g_new0 (int, netlist->n_parts *LB_PINS_PER_PART);

  for (int i = 0; i < netlist->n_parts * LB_PINS_PER_PART; i++)
    leaders[i] = i;

  for (const LbWire *wire = netlist->wires; wire < netlist->wires + netlist->n_wires; wire++) {
    if (is_plain (wire))
      leaders[find_leader (leaders, index_of (wire->to))] =
          find_leader (leaders, index_of (wire->from));
  }
  return leaders;
}

static LbNet *
ensure_net (LbInstallation *installation, int *leaders, LbPin pin)
{
  LbNet **shared = &installation->nets[find_leader (leaders, index_of (pin))];

  if (*shared == NULL)
    *shared = lb_circuit_add_net (installation->circuit);

  return installation->nets[index_of (pin)] = *shared;
}

/* Joins the parts' terminals as the netlist says, and fills in `nets`. */
static void
wire_parts (LbInstallation *installation)
{
  const LbNetlist *netlist = installation->netlist;
  const LbPin supply = { LB_NETLIST_SUPPLY, LB_PART_PIN_5V };
  const LbPin bridge_supply = { LB_NETLIST_BRIDGE, LB_PART_PIN_5V };
  const LbPin ground = { LB_NETLIST_SUPPLY, LB_PART_PIN_GROUND };
  LbCircuit *circuit = installation->circuit;
  g_autofree int *leaders = group_pins (netlist);

  installation->nets = g_new0 (LbNet *, netlist->n_parts * LB_PINS_PER_PART);
  installation->nets[find_leader (leaders, index_of (supply))] =
      lb_circuit_get_switched_supply (circuit);
  installation->nets[find_leader (leaders, index_of (bridge_supply))] =
      lb_circuit_get_supply (circuit);
  installation->nets[find_leader (leaders, index_of (ground))] = lb_circuit_get_ground (circuit);

  for (const LbWire *wire = netlist->wires; wire < netlist->wires + netlist->n_wires; wire++) {
    LbNet *from = ensure_net (installation, leaders, wire->from);
    LbNet *to = ensure_net (installation, leaders, wire->to);

    if (is_plain (wire))
      continue;
    if (wire->diode)
      lb_circuit_add_diode (circuit, to, from);
    else
      lb_circuit_add_resistor (
          circuit, from, to,
          lb_tolerances_draw_ohms (&installation->tolerances, installation->spread, wire->ohms));
  }

  for (int part = 0; part < netlist->n_parts; part++) {
    for (LbPin pin = { part, 0 }; pin.pin < LB_PINS_PER_PART; pin.pin++) {
      LbTerminal *terminal = lb_installation_get_terminal (installation, pin);
      LbNet *net = lb_installation_get_net (installation, pin);

      if (terminal != NULL && net != NULL)
        lb_terminal_attach (terminal, net);
    }
  }
}

LbNet *
lb_installation_get_net (LbInstallation *installation, LbPin pin)
{
  return installation->nets[index_of (pin)];
}

LbTerminal *
lb_installation_get_terminal (LbInstallation *installation, LbPin pin)
{
  const LbPart *part = &installation->netlist->parts[pin.part];
  LbLogic *logic = installation->logic[pin.part];

  if (part->kind == LB_PART_CELL && pin.pin < LB_CHIP_PINS)
    return lb_simulated_cell_get_pin (&installation->cells[part->y][part->x], pin.pin);
  if ((part->kind == LB_PART_BRIDGE || part->kind == LB_PART_PANEL) && pin.pin < LB_CHIP_PINS)
    return lb_chip_get_pin (
        part->kind == LB_PART_BRIDGE ? installation->bridge : installation->panel, pin.pin);
  if (logic != NULL && pin.pin < (int) G_N_ELEMENTS (logic->pins))
    return &logic->pins[pin.pin];

  return NULL;
}

static LbChip *
new_nano (LbInstallation *installation, const char *name, const LbImage *image, guint start)
{
  double error = g_rand_double_range (installation->random, -1, 1);

  return new_chip (installation, name, image, start, 1 + error * CRYSTAL_SPREAD);
}

static void
add_parts (LbInstallation *installation, const LbPlan *plan)
{
  const LbNetlist *netlist = installation->netlist;

  installation->logic = g_new0 (LbLogic *, netlist->n_parts);

  for (int i = 0; i < netlist->n_parts; i++) {
    const LbPart *part = &netlist->parts[i];

    switch (part->kind) {
    case LB_PART_BRIDGE:
      installation->bridge = new_nano (installation, "bridge", plan->bridge, plan->bridge_start);
      break;
    case LB_PART_PANEL:
      installation->panel = new_nano (installation, "panel", plan->panel, 0);
      break;
    case LB_PART_CELL:
      make_cell (installation, part->x, part->y, plan->cells[part->y][part->x], NULL);
      break;
    case LB_PART_BUFFER:
    case LB_PART_74HC165:
    case LB_PART_74HC595:
      installation->logic[i] =
          lb_logic_new (part->kind, g_rand_int (installation->random) & 0xffff);
      break;
    case LB_PART_SUPPLY:
    case LB_PART_JUNCTION:
      break;
    }
  }
}

static void
add_contact (LbInstallation *installation, LbTerminal *contact, int pin)
{
  LbTerminal *pull_down = &installation->pull_downs[pin - PANEL_PIN_SWITCH];
  LbCircuit *circuit = installation->circuit;
  LbNet *net = lb_circuit_add_net (circuit);

  lb_terminal_attach (pull_down, lb_circuit_add_net (circuit));
  lb_terminal_drive (pull_down, LB_DRIVE_LOW);
  lb_circuit_add_resistor (circuit, net, pull_down->net, CONTACT_PULL_DOWN_OHMS);
  lb_terminal_attach (contact, net);
  lb_terminal_attach (lb_chip_get_pin (installation->panel, pin), net);
}

static void
note_edge (LbEdgeCounter *counter, LbTime now)
{
  counter->changed = now;
  if (counter->terminal.high) {
    counter->rose = now;
    counter->rises++;
  }
}

static void
panel_clock_changed (LbTerminal *terminal)
{
  LbInstallation *installation = terminal->part;

  note_edge (&installation->panel_clock, installation->scheduler.now);
}

/* A cell that is to miss a pulse has its clock wire off from one fall to the next. */
static void
advance_misses (LbInstallation *installation)
{
  installation->has_misses = FALSE;
  LB_FOR_EACH_CELL (&installation->netlist->layout, x, y) {
    LbSimulatedCell *cell = &installation->cells[y][x];

    if (cell->miss != LB_MISS_NONE) {
      installation->has_misses = TRUE;
      cell->miss = cell->miss == LB_MISS_WANTED ? LB_MISS_NOW : LB_MISS_NONE;
      lb_terminal_set_loose (lb_simulated_cell_get_pin (cell, LB_CELL_PIN_CLOCK),
                             cell->miss == LB_MISS_NOW);
    }
  }
}

static void
cell_clock_changed (LbTerminal *terminal)
{
  LbInstallation *installation = terminal->part;
  LbScheduler *scheduler = &installation->scheduler;

  note_edge (&installation->cell_clock, scheduler->now);
  if (terminal->high && installation->cell_clock.rises == installation->glitch.at_rise)
    lb_scheduler_schedule (scheduler, &installation->glitch.edge,
                           scheduler->now + installation->glitch.delay);

  if (!terminal->high) {
    if (installation->has_misses)
      advance_misses (installation);
  } else if ((int) ((installation->cell_clock.rises - 1 - installation->rises_before_power) %
                    LB_PULSES) +
                 1 ==
             installation->reset_at_pulse) {
    installation->reset_at_pulse = 0;
    lb_scheduler_schedule (scheduler, &installation->reset,
                           scheduler->now + installation->reset_delay);
  }
}

static void
begin_or_end_glitch (gpointer data)
{
  LbInstallation *installation = data;
  LbGlitch *glitch = &installation->glitch;

  if (glitch->terminal.drive != LB_DRIVE_NONE) {
    lb_terminal_drive (&glitch->terminal, LB_DRIVE_NONE);
    return;
  }
  lb_terminal_drive (&glitch->terminal, lb_drive_for_level (!glitch->terminal.high));
  lb_scheduler_schedule (&installation->scheduler, &glitch->edge,
                         installation->scheduler.now + glitch->length);
}

static void
add_edge_counters (LbInstallation *installation)
{
  const LbWire *wire = installation->netlist->wires;

  while (wire->role != LB_ROLE_CLOCK)
    wire++;

  installation->cell_clock.terminal =
      (LbTerminal){ .changed = cell_clock_changed, .part = installation };
  lb_terminal_attach (&installation->cell_clock.terminal,
                      lb_installation_get_net (installation, wire->from));

  installation->glitch.edge = (LbTimedEvent){ .happen = begin_or_end_glitch, .data = installation };
  lb_terminal_attach (
      &installation->glitch.terminal,
      lb_installation_get_net (installation, (LbPin){ LB_NETLIST_JUNCTION, LB_CHIP_PIN_IN }));

  installation->panel_clock.terminal =
      (LbTerminal){ .changed = panel_clock_changed, .part = installation };
  lb_terminal_attach (&installation->panel_clock.terminal,
                      lb_chip_get_pin (installation->panel, LB_PANEL_PIN_CLOCK)->net);
}

/* The netlist is that of loose wires. The tiles' carrier joins the bridge to the west link. */
static void
move_bus_to_carrier (LbNetlist *netlist)
{
  for (LbWire *wire = netlist->wires; wire < netlist->wires + netlist->n_wires; wire++) {
    if (wire->role == LB_ROLE_BUS) {
      wire->direction = LB_DIRECTION_W;
      wire->to.pin = lb_cell_link_pin (LB_DIRECTION_W);
    }
  }
}

static void
reset_now (gpointer installation)
{
  lb_installation_reset_bridge (installation);
}

LbInstallation *
lb_installation_new (const LbPlan *plan)
{
  LbInstallation *installation = g_new0 (LbInstallation, 1);

  lb_scheduler_init (&installation->scheduler);
  installation->circuit = lb_circuit_new ();
  installation->netlist = lb_netlist_new (&plan->layout);
  installation->reset = (LbTimedEvent){ .happen = reset_now, .data = installation };
  installation->natives =
      lb_natives_new (&installation->scheduler, installation->circuit, plan->tile_image);
  installation->usual_image = g_memdup2 (plan->usual, sizeof *plan->usual);
  installation->random = g_rand_new_with_seed (plan->seed);
  installation->spread = g_rand_new_with_seed (~plan->seed);
  installation->tolerances = plan->tolerances;
  installation->clock_spread = plan->clock_spread;

  if (plan->tile_image != 0)
    move_bus_to_carrier (installation->netlist);
  add_parts (installation, plan);
  wire_parts (installation);
  add_contact (installation, &installation->switch_contact, PANEL_PIN_SWITCH);
  add_contact (installation, &installation->button_contact, PANEL_PIN_BUTTON);
  add_edge_counters (installation);
  if (plan->layout.wiring == LB_WIRING_BUS)
    installation->socket =
        lb_socket_new (&installation->scheduler, installation->circuit, installation->bridge);

  LB_FOR_EACH_CELL (&plan->layout, x, y) {
    couple_links (installation, &installation->cells[y][x]);
    start_cell (installation, &installation->cells[y][x]);
  }
  installation->has_panel = plan->has_panel;
  if (plan->has_panel)
    lb_chip_release_reset (installation->panel);
  lb_power_init (installation, plan->seed, plan->bridge_start != 0);
  return installation;
}

void
lb_installation_free (LbInstallation *installation)
{
  LB_FOR_EACH_CELL (&installation->netlist->layout, x, y)
    g_clear_pointer (&installation->cells[y][x].chip, lb_chip_free);
  lb_chip_free (installation->bridge);
  lb_chip_free (installation->panel);
  lb_natives_free (installation->natives);
  g_free (installation->usual_image);
  g_free (installation->socket);
  g_rand_free (installation->random);
  g_rand_free (installation->spread);
  for (int i = 0; i < installation->netlist->n_parts; i++)
    g_free (installation->logic[i]);
  g_free (installation->logic);
  g_free (installation->nets);
  lb_netlist_free (installation->netlist);
  lb_circuit_free (installation->circuit);
  lb_scheduler_clear (&installation->scheduler);
  g_free (installation);
}

void
lb_installation_run_for (LbInstallation *installation, LbTime duration)
{
  lb_scheduler_run_until (&installation->scheduler, installation->scheduler.now + duration);
}

void
lb_installation_reset_bridge (LbInstallation *installation)
{
  if (lb_chip_is_in_reset (installation->bridge))
    return;

  lb_chip_hold_reset (installation->bridge);
  lb_chip_release_reset (installation->bridge);
}
