/* Power cuts, with a bridge that outlives them on USB or loses its power too. */
#include <signal.h>

#include "tests/bridge/bench.h"
#include "tests/support/linked.h"

#define ROW ".../OOO/..."
#define COLUMN ".O./.O./.O."
#define ORIGINAL_TIMING "--cell-firmware @settled-cell.elf"
#define NO_WAIT "--panel-firmware @plain-panel.elf"

static LbWarningKind
get_warning (LbRig *rig)
{
  return lb_bridge_get_warning (rig->bridge)->kind;
}

static void
switch_off (LbRig *rig)
{
  g_autofree char *pulses = NULL;

  lb_rig_do (rig, "power off");
  lb_test_wait_until (get_warning (rig) == LB_WARNING_NO_POWER);
  pulses = g_strdup (lb_rig_do (rig, "pulses"));
  lb_rig_do (rig, "wait 300");
  g_assert_cmpstr (lb_rig_do (rig, "driven"), ==, "none");
  g_assert_cmpstr (lb_rig_do (rig, "pulses"), ==, pulses);
}

static void
switch_on (LbRig *rig)
{
  lb_rig_do (rig, "power on");
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) == LB_BRIDGE_READY);
  lb_rig_catch_up (rig);
}

static void
cut_bridge_too (LbRig *rig)
{
  lb_rig_do (rig, "unplug");
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) == LB_BRIDGE_ABSENT);
  lb_rig_do (rig, "power off");
  lb_rig_do (rig, "power on");
  lb_rig_do (rig, "plug");
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) == LB_BRIDGE_READY);
  lb_rig_do (rig, "wait 1100");
  lb_rig_catch_up (rig);
}

static void
check_cells_work (LbRig *rig)
{
  LbGrid all = lb_test_grid ("OOO/OOO/OOO"), blinker = lb_test_grid (ROW);

  lb_rig_load (rig, &all);
  g_assert_cmpstr (lb_rig_do (rig, "leds"), ==, "OOO/OOO/OOO");
  lb_rig_load (rig, &blinker);
  lb_rig_step (rig, 1);
  g_assert_cmpstr (lb_rig_do (rig, "leds"), ==, COLUMN);
  g_assert_cmpint (get_warning (rig), ==, LB_WARNING_NONE);
}

static void
test_is_no_touch (gconstpointer wiring)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --wiring %s", (const char *) wiring);

  for (guint i = 0; i < lb_test_count (3, 30); i++) {
    guint generations;
    LbGrid leds;

    check_cells_work (rig);
    generations = rig->generations;
    if (i % 3 == 1) {
      lb_world_play_now (rig->world);
    } else if (i % 3 == 2) {
      lb_rig_do (rig, "switch auto");
      lb_world_hand_back (rig->world);
    }
    lb_test_wait_until (i % 3 == 0 || rig->generations > generations);
    lb_rig_do (rig, "wait %d", g_test_rand_int_range (0, LB_PANEL_PERIOD_MS));

    switch_off (rig);
    switch_on (rig);
    lb_rig_wait_idle (rig);
    leds = lb_rig_get_leds (rig);
    /* Only the app's own run gets its pattern back. */
    g_assert_cmpint (lb_grid_count (&leds), ==, i % 3 == 2 ? 0 : 3);
    g_assert_cmpuint (lb_field_get_population (lb_rig_get_field (rig)), ==, lb_grid_count (&leds));
    lb_rig_do (rig, "switch manual");
  }
  g_assert_cmpuint (rig->touches, ==, 0);
  g_assert_cmpuint (rig->wrong, ==, 0);
}

/* The blinker is in the field, from which the cells get it back. */
static void
test_extend_goes_on (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast");
  LbGrid blinker = lb_test_grid (ROW);

  lb_rig_load (rig, &blinker);
  g_assert_true (lb_world_set_mode (rig->world, LB_MODE_EXTEND, NULL));
  lb_rig_wait_idle (rig);
  lb_world_step (rig->world, 41);
  lb_test_wait_until (rig->generations > 0);
  switch_off (rig);
  switch_on (rig);
  lb_rig_wait_idle (rig);

  g_assert_cmpuint (rig->generations, ==, 41);
  g_assert_cmpstr (lb_rig_do (rig, "leds"), ==, COLUMN);
  g_assert_cmpuint (rig->touches + rig->wrong, ==, 0);
}

/* With Optiboot the bridge would search for the phase while other cells still boot. */
static void
test_bridge_waits_too (void)
{
  for (guint seed = 1; seed <= lb_test_count (4, 100); seed++) {
    g_autoptr (LbRig) rig = lb_rig_new ("--fast --demo --seed %u " ORIGINAL_TIMING, seed);

    cut_bridge_too (rig);
    check_cells_work (rig);
  }
}

static void
note_starting (gboolean *waited, LbBridge *bridge)
{
  *waited |= lb_bridge_get_warning (bridge)->kind == LB_WARNING_STARTING;
}

static void
test_reset_is_no_cut (void)
{
  for (guint seed = 1; seed <= 3; seed++) {
    g_autoptr (LbRig) rig = lb_rig_new ("--fast --size 1x1 --seed %u", seed);
    gboolean waited = FALSE;

    cut_bridge_too (rig);
    g_signal_connect_swapped (rig->bridge, "warning", G_CALLBACK (note_starting), &waited);
    lb_rig_reset (rig, 0, 0);
    lb_rig_wait_idle (rig);
    g_assert_false (waited);
    g_signal_handlers_disconnect_by_data (rig->bridge, &waited);
  }
}

/* With this seed the panel has Optiboot, and the bridge the old bootloader. */
static void
test_panel_without_wait (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --demo --seed 7 " ORIGINAL_TIMING " " NO_WAIT);

  /* A bridge on USB keeps the early pulses from the cells. */
  switch_off (rig);
  switch_on (rig);
  check_cells_work (rig);

  lb_world_hand_back (rig->world);
  cut_bridge_too (rig);
  g_assert_cmpint (get_warning (rig), ==, LB_WARNING_OUT_OF_PHASE);

  lb_rig_do (rig, "switch manual");
  cut_bridge_too (rig);
  check_cells_work (rig);
}

static void
test_supply_pin_not_wired (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --wiring direct");

  lb_rig_do (rig, "loose supply");
  lb_test_wait_until (lb_bridge_get_stats (rig->bridge)->supply_mv == 0);
  check_cells_work (rig);
}

static void
test_watch (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  g_autoptr (Cli) cli = NULL;
  g_autoptr (JsonObject) first = NULL, second = NULL, third = NULL;

  bench_do (simulator, "set OO./OO./...");
  cli = cli_start ("watch --json --wait 0 --port %s", lb_linked_get_port (simulator));
  first = cli_read (cli);
  bench_do (simulator, "power off");
  bench_do (simulator, "wait 500");
  bench_do (simulator, "power on");
  second = cli_read (cli);
  bench_do (simulator, "wand 1,1");
  third = cli_read (cli);
  g_subprocess_send_signal (cli->process, SIGTERM);

  g_assert_cmpint (cli_wait (cli), ==, 0);
  g_assert_cmpint (json_object_get_int_member (first, "population"), ==, 4);
  g_assert_cmpstr (json_object_get_string_member (second, "event"), ==, "power-cut");
  g_assert_cmpint (json_object_get_int_member (second, "population"), ==, 0);
  g_assert_cmpstr (json_object_get_string_member (third, "event"), ==, "touch");
  g_assert_cmpstr (
      cli->errors, ==,
      "lifebridge-cli: The cells have no power. Check the supply, its switch and its fuses.\n"
      "lifebridge-cli: The power has come on, and the cells start dark.\n");
}

static void
test_gives_up (gconstpointer command)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  g_autoptr (Cli) cli = NULL;

  bench_do (simulator, "power off");
  cli = cli_start ("%s --wait 0 --port %s", (const char *) command, lb_linked_get_port (simulator));
  g_assert_cmpint (cli_wait (cli), ==, 1);
  g_assert_nonnull (strstr (cli->errors, "The cells have no power"));
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_data_func ("/power/is-no-touch/chain", "chain", test_is_no_touch);
  g_test_add_data_func ("/power/is-no-touch/direct", "direct", test_is_no_touch);
  g_test_add_data_func ("/power/is-no-touch/bus", "bus", test_is_no_touch);
  g_test_add_func ("/power/extend-goes-on", test_extend_goes_on);
  g_test_add_func ("/power/bridge-waits-too", test_bridge_waits_too);
  g_test_add_func ("/power/reset-is-no-cut", test_reset_is_no_cut);
  g_test_add_func ("/power/supply-pin-not-wired", test_supply_pin_not_wired);
  g_test_add_func ("/power/watch", test_watch);
  g_test_add_data_func ("/power/gives-up/load", "load blinker", test_gives_up);
  g_test_add_data_func ("/power/gives-up/doctor", "doctor", test_gives_up);
  g_test_add_func ("/power/panel-without-wait", test_panel_without_wait);
  return g_test_run ();
}
