/* setup: stores a layout in the bridge, maps its wires, and tests the installation. */
#include "cli/console.h"
#include "cli/examine.h"
#include "cli/layout-argument.h"
#include "cli/output.h"
#include "device/commands.h"
#include "mapping/mapping.h"

/* Tells the user what a mapping does, and what it needs. */
typedef struct {
  LbSession *session;
  const LbLayout *drawn;
  LbMapping *mapping;
  const char *activity; /* the last that was printed */
  guint input_source;
} Guide;

static void
print_marked (const LbLayout *layout, const LbGrid *marked)
{
  for (int y = 0; y < layout->height; y++) {
    g_autofree char *row = lb_cli_draw_row (layout, y, marked, '*');

    g_printerr ("  %s\n", row);
  }
}

/* Byte by byte, so that one line skips one cell. */
static gboolean
on_input (gpointer data)
{
  Guide *guide = data;
  char byte = 0;

  if (lb_console_read (&byte, 1) == 1 && byte != '\n')
    return G_SOURCE_CONTINUE;
  if (byte == '\n')
    lb_mapping_skip_touch (guide->mapping);
  guide->input_source = 0;
  return G_SOURCE_REMOVE;
}

static void
ask_for_touch (Guide *guide, const LbMove *touch)
{
  LbSimulator *simulator = lb_connection_get_simulator (lb_session_get_connection (guide->session));
  LbGrid marked = { 0 };

  lb_grid_set (&marked, touch->x, touch->y, TRUE);
  lb_output_progress (1);
  lb_cli_note (_ ("Touch cell %d,%d with the magnet. %s"), touch->x, touch->y,
               lb_mapping_explain_touch (touch));
  print_marked (guide->drawn, &marked);
  if (touch->may_skip) {
    lb_cli_note (_ ("If that cell has no sense wire, press Enter instead."));
    guide->input_source = lb_console_watch_input (on_input, guide);
  }
  /* Nobody else can reach the command's own simulator. */
  if (simulator)
    lb_simulator_send (simulator, "wand %d,%d", touch->x, touch->y);
}

static void
on_changed (Guide *guide)
{
  const LbMove *touch = lb_mapping_get_touch (guide->mapping);
  const char *activity;
  double progress = lb_mapping_get_progress (guide->mapping, &activity);

  g_clear_handle_id (&guide->input_source, g_source_remove);
  if (touch) {
    ask_for_touch (guide, touch);
    return;
  }
  if (g_strcmp0 (activity, guide->activity) != 0) {
    guide->activity = activity;
    lb_output_progress (1);
    lb_cli_note ("%s", activity);
  }
  lb_output_progress (progress);
}

static gboolean
map (LbSession *session, const LbLayout *drawn, GError **error)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (LbMapping) mapping =
      lb_mapping_start (lb_world_get_bridge (lb_session_get_world (session)), drawn, cancellable,
                        lb_session_keep_result, &result);
  Guide guide = { .session = session, .drawn = drawn, .mapping = mapping };

  lb_cli_note (_ ("The cells will flicker. Keep the magnet away until it is asked for."));
  g_signal_connect_swapped (mapping, "changed", G_CALLBACK (on_changed), &guide);
  lb_session_await (session, cancellable, &result);
  g_signal_handlers_disconnect_by_data (mapping, &guide);
  g_clear_handle_id (&guide.input_source, g_source_remove);
  return lb_mapping_finish (mapping, result, error);
}

static gboolean
store (LbSession *session, const LbLayout *drawn, GError **error)
{
  LbBridge *bridge = lb_world_get_bridge (lb_session_get_world (session));
  g_autoptr (GAsyncResult) result = NULL;

  lb_mapping_trust_diagram (bridge, drawn, lb_session_keep_result, &result);
  lb_session_await (session, NULL, &result);
  return lb_bridge_finish (bridge, result, error);
}

static void
report (const LbLayout *stored)
{
  g_autofree char *description = lb_cli_describe_layout (stored);
  LbGrid unwired = { 0 };

  g_print (_ ("The bridge is set up: %s.\n"), description);
  lb_layout_find_unwired (stored, &unwired);
  if (!lb_grid_any (unwired))
    return;
  lb_cli_note (_ (
      "The marked cells lack a sense, wand or ring wire. Add those and run “lifebridge-cli setup” again, or go on without them."));
  print_marked (stored, &unwired);
}

/* Cells with the original sketch have the north race however well they are wired. */
static gboolean
has_only_race (const LbDiagnosis *diagnosis)
{
  for (guint i = 0; i < diagnosis->findings->len; i++) {
    LbFault fault = ((const LbFinding *) diagnosis->findings->pdata[i])->fault;

    if (fault != LB_FAULT_NORTH_RACE && fault != LB_FAULT_FIRMWARE)
      return FALSE;
  }
  return TRUE;
}

static int
set_up (const LbDeviceOptions *device, const LbLayout *drawn, gboolean trusts_diagram)
{
  g_autoptr (LbSession) session = lb_session_new (device, LB_SESSION_SETTING_UP);
  LbWorld *world = lb_session_get_world (session);
  g_autoptr (LbLoan) loan = lb_world_borrow (world, LB_BORROWER_ASSISTANT, NULL);
  g_autoptr (LbDiagnosis) diagnosis = NULL;
  g_autoptr (GError) error = NULL;
  LbBridge *bridge = lb_world_get_bridge (world);
  gboolean had_playlist;

  if (!lb_session_wait_bridge (session))
    return lb_session_finish (session, FALSE, LB_EXIT_FAILED);
  had_playlist = lb_bridge_get_playlist (bridge) != NULL;
  if (!(trusts_diagram || !lb_mapping_is_needed (drawn) ? store : map) (session, drawn, &error)) {
    lb_session_end (session, error);
    return lb_session_finish (session, FALSE, LB_EXIT_FAILED);
  }
  if (!lb_session_wait_bridge (session))
    return lb_session_finish (session, FALSE, LB_EXIT_FAILED);
  report (lb_bridge_get_layout (bridge));
  if (had_playlist && !lb_bridge_get_playlist (bridge))
    lb_cli_note (_ (
        "The bridge’s playlist was made for other cells or wires. Store it again with “lifebridge-cli standalone”."));

  lb_cli_note (_ ("The doctor tries every link and wire. Keep the magnet away."));
  diagnosis = lb_cli_examine (session, loan, FALSE);
  if (!diagnosis)
    return LB_EXIT_FAILED;
  lb_cli_print_diagnosis (diagnosis, FALSE);
  return has_only_race (diagnosis) ? LB_EXIT_DONE : LB_EXIT_FAILED;
}

static int
run (const LbCommand *command, int argc, char **argv)
{
  g_auto (LbDeviceOptions) device = { 0 };
  gboolean trusts_diagram = FALSE, own_cells = FALSE, tiles = FALSE;
  const GOptionEntry entries[] = {
    { "trust-diagram", 0, 0, G_OPTION_ARG_NONE, &trusts_diagram,
      N_ ("Store the wires as the diagram shows them, without mapping"), NULL },
    { "own-cells", 0, 0, G_OPTION_ARG_NONE, &own_cells,
      N_ ("Every cell runs Lifebridge’s firmware, so pulses may be short"), NULL },
    { "tiles", 0, 0, G_OPTION_ARG_NONE, &tiles, N_ ("The cells are tiles, which use the bus"),
      NULL },
    G_OPTION_ENTRY_NULL,
  };
  LbLayout drawn;
  int status;

  lb_device_options_init (&device, FALSE);
  lb_device_options_share_wiring (&device, N_ ("The wiring, if LAYOUT is a size"));
  if (!lb_cli_parse (command, entries, device.entries, 1, &argc, &argv))
    return LB_EXIT_USAGE;
  if (tiles && !device.wiring && (device.simulate || lb_cli_is_layout_size (argv[1])))
    device.wiring = g_strdup ("bus");
  if (!lb_device_options_check (&device))
    return LB_EXIT_USAGE;
  status = lb_cli_read_layout (
      argv[1], device.simulate && !lb_cli_is_layout_size (argv[1]) ? NULL : device.wiring, &drawn);
  if (status != LB_EXIT_DONE)
    return status;
  if (tiles && drawn.wiring != LB_WIRING_BUS)
    return lb_cli_usage (_ ("Tiles need the bus wiring."));
  drawn.own_cells |= own_cells || drawn.wiring == LB_WIRING_BUS;
  return set_up (&device, &drawn, trusts_diagram);
}

const LbCommand lb_command_setup = {
  "setup", N_ ("LAYOUT"), N_ ("Store a layout in the bridge, map its wires, and test them"), run
};
