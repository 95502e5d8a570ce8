/* Update Tiles, in the window. */
#include "tests/bridge/bench.h"
#include "tests/support/linked.h"
#include "tests/window/driver.h"

static void
test_update (void)
{
  g_autoptr (LbSimulator) simulator =
      bench_start_simulator ("--fast --size 2x1 --cell-firmware @highlife-tile.elf --wiring bus");
  g_autofree char *arguments = g_strconcat ("--port ", lb_linked_get_port (simulator), NULL);
  LbWindow *window = lb_ui_test_start (arguments);
  LbWorld *world = lb_window_get_world (window);

  bench_do (simulator, "set .O");
  lb_test_wait_until (lb_field_get_population (lb_ui_test_get_field (window)) == 1);
  lb_ui_test_activate (window, "win.update-tiles");
  g_assert_cmpint (lb_world_get_motion (world), ==, LB_MOTION_UPDATE);
  lb_ui_test_see ("All 2 tiles have confirmed the update.");
  lb_ui_test_settle (window);
  g_assert_cmpint (lb_world_get_borrower (world), ==, LB_BORROWER_NONE);
  g_assert_cmpstr (bench_do (simulator, "leds"), ==, ".O");
  lb_ui_test_stop (window);
}

static void
test_without_bus (void)
{
  LbWindow *window = lb_ui_test_start ("--simulate 1x1");

  lb_ui_test_activate (window, "win.update-tiles");
  lb_ui_test_see ("Only tiles on the bus");
  lb_ui_test_stop (window);
}

int
main (int argc, char **argv)
{
  lb_ui_test_init (&argc, &argv);
  g_test_add_func ("/tiles/update", test_update);
  g_test_add_func ("/tiles/without-bus", test_without_bus);
  return g_test_run ();
}
