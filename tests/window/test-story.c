/* The main job, from the window, checked against the LEDs of the simulated cells. */
#include "tests/window/driver.h"

#define SIZE 20
#define BLINKER "x = 3, y = 1\n3o!\n"
#define ACROSS ".../OOO/..."
#define UPRIGHT ".O./.O./.O."

/* The glider's four shapes, as it flies south-east; every fourth generation it has moved by 1,1. */
static const LbPoint glider[4][5] = {
  { { 1, 0 }, { 2, 1 }, { 0, 2 }, { 1, 2 }, { 2, 2 } },
  { { 0, 1 }, { 2, 1 }, { 1, 2 }, { 2, 2 }, { 1, 3 } },
  { { 2, 1 }, { 0, 2 }, { 2, 2 }, { 1, 3 }, { 2, 3 } },
  { { 1, 1 }, { 2, 2 }, { 3, 2 }, { 1, 3 }, { 2, 3 } },
};

static void
press (LbWindow *window, const char *control)
{
  lb_ui_test_click (control);
  lb_ui_test_settle (window);
}

/* Checks field and LEDs against the glider that started at 2,2. Returns how many LEDs are lit. */
static int
assert_glider (LbWindow *window)
{
  guint64 generation = lb_ui_test_get_generation (window);
  g_autoptr (LbField) expected = lb_field_new (LB_EDGE_TORUS, SIZE, SIZE);
  int flown = 2 + generation / 4 % SIZE, lit = 0;
  char leds[] = ".../.../...";

  for (int i = 0; i < 5; i++)
    lb_field_set (expected, flown + glider[generation % 4][i].x,
                  flown + glider[generation % 4][i].y, TRUE);
  for (int i = 0; i < 9; i++)
    if (lb_field_get (expected, 8 + i % 3, 8 + i / 3)) {
      leds[i + i / 3] = 'O';
      lit++;
    }
  g_assert_true (lb_field_equal (lb_ui_test_get_field (window), expected));
  lb_ui_test_assert_leds (window, leds);
  return lit;
}

static void
test_story (void)
{
  LbWindow *window = lb_ui_test_start ("--simulate 3x3");
  int most_lit = 0;

  g_assert_nonnull (lb_ui_test_find ("Simulated panel"));
  lb_test_wait_until (lb_ui_test_get_generation (window) >= 3);
  g_assert_cmpuint (lb_field_get_population (lb_ui_test_get_field (window)), ==, 3);
  lb_ui_test_screenshot (window, "story-watch");

  lb_ui_test_open (window, "block.rle", "x = 2, y = 2\n2o$2o!\n");
  lb_ui_test_assert_leds (window, "OO./OO./...");
  lb_ui_test_open (window, "blinker.rle", BLINKER);
  lb_ui_test_assert_leds (window, ACROSS);
  g_assert_nonnull (lb_ui_test_find ("Play"));
  press (window, "One Generation Forward");
  lb_ui_test_assert_leds (window, UPRIGHT);
  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (lb_ui_test_find ("generation"))), ==, "1");
  press (window, "One Generation Back");
  lb_ui_test_assert_leds (window, ACROSS);
  press (window, "One Generation Forward");
  press (window, "Reset to the Start Pattern");
  lb_ui_test_assert_leds (window, ACROSS);

  for (int i = 0; i < 3; i++) {
    lb_ui_test_activate (window, "win.pulse");
    lb_ui_test_settle (window);
  }
  g_assert_nonnull (lb_ui_test_find ("Pulse 3 of 9"));
  press (window, "Reset to the Start Pattern");

  press (window, "Extend");
  g_assert_cmpint (lb_field_get_width (lb_ui_test_get_field (window)), ==, SIZE);
  lb_ui_test_assert_leds (window, ACROSS);
  press (window, "One Generation Forward");
  lb_ui_test_activate (window, "win.new");
  lb_ui_test_assert_leds (window, ".../.../...");
  for (int i = 0; i < 5; i++)
    lb_world_set_cell (lb_window_get_world (window),
                       (LbPoint){ 2 + glider[0][i].x, 2 + glider[0][i].y }, TRUE, FALSE, NULL);
  g_object_set (lb_window_get_world (window), "speed", 100.0, NULL);
  g_assert_cmpint (assert_glider (window), ==, 0);
  for (int i = 0; i < 36; i++) {
    int lit;

    press (window, "One Generation Forward");
    lit = assert_glider (window);
    most_lit = MAX (most_lit, lit);
  }
  g_assert_cmpint (most_lit, ==, 5);
  g_assert_cmpint (assert_glider (window), ==, 0);
  lb_ui_test_stop (window);
}

static void
test_first_start_and_return (void)
{
  LbWindow *window = lb_ui_test_start ("");
  LbWorld *world = lb_window_get_world (window);
  guint64 generation;

  lb_test_wait_until (lb_world_get_mode (world) == LB_MODE_EXTEND &&
                      lb_ui_test_get_generation (window) >= 2);
  g_assert_nonnull (lb_ui_test_find ("Simulated panel"));
  press (window, "Pause");
  assert_glider (window);
  generation = lb_ui_test_get_generation (window);
  lb_ui_test_stop (window);

  window = lb_ui_test_start ("");
  lb_test_wait_until (lb_world_get_mode (lb_window_get_world (window)) == LB_MODE_EXTEND);
  lb_ui_test_settle (window);
  g_assert_cmpuint (lb_ui_test_get_generation (window), ==, generation);
  assert_glider (window);
  lb_ui_test_stop (window);
}

static void
touch (LbWindow *window, int x, int y)
{
  g_signal_emit_by_name (lb_window_get_canvas (window), "magnet", x, y);
}

static void
test_panel (void)
{
  LbWindow *window = lb_ui_test_start ("--simulate 3x3");
  LbWorld *world = lb_window_get_world (window);

  lb_ui_test_activate (window, "win.panel-switch");
  lb_ui_test_open (window, "blinker.rle", BLINKER);
  press (window, "Button");
  lb_ui_test_see ("Someone used the panel");
  lb_ui_test_screenshot (window, "story-panel-used");
  lb_ui_test_assert_leds (window, ACROSS);

  press (window, "Give It Back");
  lb_test_wait_until (lb_bridge_get_clock (lb_world_get_bridge (world)) == LB_CLOCK_OWNER_PANEL);
  g_assert_null (lb_ui_test_find ("Someone used the panel"));
  press (window, "Button");
  lb_test_wait_until (lb_ui_test_get_generation (window) == 1);
  lb_ui_test_assert_leds (window, UPRIGHT);

  touch (window, 0, 0);
  lb_test_wait_until (lb_field_get (lb_ui_test_get_field (window), 0, 0));
  lb_ui_test_assert_leds (window, "OO./.O./.O.");
  lb_ui_test_stop (window);
}

static void
click_cell (LbWindow *window, int x, int y)
{
  gboolean taken = FALSE;

  g_signal_emit_by_name (lb_window_get_canvas (window), "cell-pressed", x, y, &taken);
  g_assert_true (taken);
}

static void
test_pulled_link (void)
{
  LbWindow *window = lb_ui_test_start ("--simulate 3x3");

  lb_ui_test_open (window, "blinker.rle", BLINKER);
  lb_ui_test_activate (window, "win.pull-link");
  click_cell (window, 1, 1);
  click_cell (window, 1, 0);
  lb_ui_test_assert_leds (window, ACROSS);
  /* The cell above the middle now counts two neighbours, and is not born. */
  press (window, "One Generation Forward");
  lb_ui_test_assert_leds (window, ".../.O./.O.");
  g_assert_nonnull (lb_ui_test_find ("faults"));
  press (window, "One Generation Forward");
  g_assert_nonnull (lb_ui_test_find ("Died out in generation 2, after a fault in generation 1"));
  lb_ui_test_screenshot (window, "story-pulled-link");

  press (window, "Reset to the Start Pattern");
  lb_ui_test_activate (window, "win.repair");
  press (window, "One Generation Forward");
  lb_ui_test_assert_leds (window, UPRIGHT);
  g_assert_nonnull (lb_ui_test_find ("1 repair so far"));

  lb_ui_test_activate (window, "win.repair");
  lb_ui_test_activate (window, "win.mend-links");
  press (window, "Reset to the Start Pattern");
  lb_ui_test_assert_leds (window, ACROSS);
  press (window, "One Generation Forward");
  lb_ui_test_assert_leds (window, UPRIGHT);
  lb_ui_test_stop (window);
}

static void
wait_for_leds (LbWindow *window, const char *expected)
{
  gint64 since = g_get_monotonic_time ();

  for (;;) {
    g_autofree char *leds = lb_ui_test_simulate (window, "leds");

    if (g_str_equal (leds, expected))
      return;
    lb_test_iterate (since, expected);
  }
}

static void
test_unplug (void)
{
  LbWindow *window = lb_ui_test_start ("--simulate 3x3");
  GtkWidget *step = lb_ui_test_find ("step");

  lb_test_wait_until (lb_ui_test_get_generation (window) >= 2);
  lb_ui_test_activate (window, "win.unplug");
  lb_test_wait_until (!gtk_widget_is_sensitive (step));
  lb_ui_test_screenshot (window, "story-unplugged");
  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (lb_ui_test_find ("population"))), ==, "?");
  g_assert_null (lb_ui_test_find ("Repeats with"));
  /* The LEDs show a generation before the bridge counts it, so only the first two are certain. */
  for (int i = 0; i < 2; i++) {
    wait_for_leds (window, UPRIGHT);
    wait_for_leds (window, ACROSS);
  }
  lb_ui_test_activate (window, "win.unplug");
  lb_test_wait_until (gtk_widget_is_sensitive (step) && lb_ui_test_find ("Missed "));

  press (window, "Pause");
  lb_ui_test_activate (window, "win.new");
  lb_ui_test_assert_leds (window, ".../.../...");
  lb_ui_test_activate (window, "win.unplug");
  lb_test_wait_until (!gtk_widget_is_sensitive (step));
  lb_ui_test_activate (window, "win.unplug");
  lb_test_wait_until (
      g_str_equal (gtk_label_get_text (GTK_LABEL (lb_ui_test_find ("population"))), "0"));
  lb_ui_test_stop (window);
}

int
main (int argc, char **argv)
{
  lb_ui_test_init (&argc, &argv);
  g_test_add_func ("/window/story", test_story);
  g_test_add_func ("/window/first-start-and-return", test_first_start_and_return);
  g_test_add_func ("/window/panel", test_panel);
  g_test_add_func ("/window/pulled-link", test_pulled_link);
  g_test_add_func ("/window/unplug", test_unplug);
  return g_test_run ();
}
