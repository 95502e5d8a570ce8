/* From a blank Nano to a glider, through the window, on an installation as its builders have it:
 * their own sketches, a direct wiring of 5 % parts, bright LEDs and a slow USB adapter. */
#include "tests/device/nano.h"
#include "tests/support/linked.h"
#include "tests/support/rig.h"
#include "tests/window/driver.h"

#define BENCH                                                                                      \
  "--bootloader --bridge-firmware=none --eeprom=blank --wiring=direct --tolerance=5 "              \
  "--led-current=20 " LB_TEST_LATENCY
#define ACROSS ".../OOO/..."
#define UPRIGHT ".O./.O./.O."

typedef struct {
  LbSimulator *nano;
  LbWindow *window;
  LbWorld *world;
} Bench;

static void
go_on_to (const char *title)
{
  lb_ui_test_click ("Next");
  lb_ui_test_see (title);
}

static void
press (Bench *bench, const char *control)
{
  lb_ui_test_click (control);
  lb_ui_test_settle (bench->window);
}

static void
tell_each_cell (Bench *bench, const char *verb)
{
  for (int i = 0; i < 9; i++) {
    g_autofree char *command = g_strdup_printf ("%s %d,%d", verb, i % 3, i / 3);

    lb_nano_tell (bench->nano, command);
  }
}

/* With the cells running, the simulator would be too slow for the bootloader's real-time limits. */
static void
flash_bridge (Bench *bench)
{
  tell_each_cell (bench, "remove");
  go_on_to ("Hall Sensors");
  go_on_to ("Choose the Wiring");
  go_on_to ("Wire It Up");
  go_on_to ("Flash the Firmware");
  lb_ui_test_click ("flash");
  lb_ui_test_click ("start");
  lb_ui_test_see ("Checking what was written…");
  lb_ui_test_see ("written and checked");
  lb_ui_test_click ("done");
  lb_ui_test_see ("The bridge answers.");
  tell_each_cell (bench, "insert");
}

/* The assistant asks for the magnet until it knows which way round the cells lie. */
static void
map_wires (Bench *bench)
{
  g_autofree char *asked = g_strdup ("");
  GtkLabel *heading;

  go_on_to ("Which Wire Goes Where?");
  heading = GTK_LABEL (lb_ui_test_see ("heading"));
  lb_ui_test_click ("start");
  while (!g_str_has_prefix (asked, "The Bridge Is")) {
    lb_test_wait_until (strcmp (asked, gtk_label_get_text (heading)) != 0);
    g_free (asked);
    asked = g_strdup (gtk_label_get_text (heading));
    g_assert_cmpstr (asked, !=, "Some Wires Were Not Found");
    if (g_str_has_prefix (asked, "Touch Cell ")) {
      g_autofree char *command = g_strdup_printf ("wand %.3s", asked + strlen ("Touch Cell "));

      lb_nano_tell (bench->nano, command);
    }
  }
  g_assert_cmpstr (asked, ==, "The Bridge Is Set Up");
}

static void
correct_race (Bench *bench)
{
  go_on_to ("1 Thing to Mend");
  lb_ui_test_screenshot (gtk_widget_get_root (lb_ui_test_see ("correct_race_offer")),
                         "first-hour-race");
  lb_ui_test_click ("correct_race_offer");
  lb_ui_test_see ("All Is Well");
  lb_ui_test_click ("Done");
  lb_test_wait_until (lb_world_can (bench->world, LB_ABILITY_OPEN, NULL));
  lb_ui_test_settle (bench->window);
}

/* Plays, and stops at a multiple of the pattern's period. Returns that generation. */
static guint64
play (Bench *bench, guint64 generations, guint period)
{
  press (bench, "Play");
  lb_test_wait_until (lb_ui_test_get_generation (bench->window) >= generations);
  press (bench, "Pause");
  while (lb_ui_test_get_generation (bench->window) % period != 0)
    press (bench, "One Generation Forward");
  return lb_ui_test_get_generation (bench->window);
}

static void
play_blinker (Bench *bench, guint generations)
{
  const LbMirror *mirror = lb_world_get_mirror (bench->world);
  guint64 reached;

  lb_ui_test_open (bench->window, "blinker.rle", "x = 3, y = 1\n3o!\n");
  g_assert_cmpstr (lb_rig_ask (bench->nano, "leds"), ==, ACROSS);
  reached = play (bench, generations, 2);
  g_assert_cmpstr (lb_rig_ask (bench->nano, "leds"), ==, ACROSS);
  press (bench, "One Generation Forward");
  g_assert_cmpstr (lb_rig_ask (bench->nano, "leds"), ==, UPRIGHT);

  g_test_message ("The race was corrected %u times in %" G_GUINT64_FORMAT " generations",
                  mirror->corrections, reached);
  g_assert_cmpuint (mirror->corrections, >, 0);
  g_assert_cmpuint (mirror->faults, ==, mirror->corrections);
  lb_ui_test_screenshot (bench->window, "first-hour-blinker");
}

/* A glider flies one cell south-east in four generations. */
static LbField *
make_glider (guint64 generation)
{
  static const LbPoint cells[] = { { 1, 0 }, { 2, 1 }, { 0, 2 }, { 1, 2 }, { 2, 2 } };
  LbField *field = lb_field_new (LB_EDGE_TORUS, 20, 20);
  int corner = 4 + generation / 4 % 20;

  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    lb_field_set (field, corner + cells[i].x, corner + cells[i].y, TRUE);
  return field;
}

static void
count_lit (LbWorld *world, int *most)
{
  *most = MAX (*most, lb_grid_count (&lb_world_get_mirror (world)->alive));
}

static void
fly_glider (Bench *bench)
{
  const LbMirror *mirror = lb_world_get_mirror (bench->world);
  g_autoptr (LbField) expected = NULL;
  int most_lit = 0;

  press (bench, "Extend");
  g_assert_true (lb_world_start (bench->world, make_glider (0), NULL));
  lb_ui_test_settle (bench->window);
  g_assert_cmpstr (lb_rig_ask (bench->nano, "leds"), ==, ".../.../...");

  g_signal_connect (bench->world, "changed", G_CALLBACK (count_lit), &most_lit);
  expected = make_glider (play (bench, 28, 4));
  g_signal_handlers_disconnect_by_data (bench->world, &most_lit);
  g_assert_true (lb_field_equal (lb_ui_test_get_field (bench->window), expected));
  g_assert_cmpint (most_lit, >=, 5);
  g_assert_cmpuint (mirror->faults, ==, mirror->corrections);
}

static void
fail_on_loss (LbBridge *bridge, const GError *error)
{
  g_error ("%s. This test needs a core to itself.", error->message);
}

static void
test_first_hour (void)
{
  g_autofree char *cell = lb_test_find_original ("cell.elf");
  g_autofree char *panel = lb_test_find_original ("panel.elf");
  g_autofree char *options = NULL;
  g_auto (GStrv) arguments = NULL;
  g_autoptr (LbSimulator) nano = NULL;
  Bench bench;

  if (!cell || !lb_have_avrdude ())
    return;
  options = g_strdup_printf (BENCH " --cell-firmware=%s --panel-firmware=%s", cell, panel);
  arguments = lb_rig_split_options (options);
  bench.nano = nano = lb_linked_start (3, 3, (const char *const *) arguments);
  lb_nano_tell (nano, "time");
  lb_bed_set_up ();
  lb_nano_plug (nano, PORT_A, &lb_ch340);
  bench.window = lb_ui_test_start ("--port " PORT_A);
  bench.world = lb_window_get_world (bench.window);

  lb_ui_test_see ("Flash…");
  lb_ui_test_activate (bench.window, "win.set-up");
  flash_bridge (&bench);
  map_wires (&bench);
  correct_race (&bench);
  g_signal_connect (lb_world_get_bridge (bench.world), "lost", G_CALLBACK (fail_on_loss), NULL);
  play_blinker (&bench, 200);
  fly_glider (&bench);
  lb_ui_test_stop (bench.window);
  lb_bed_tear_down ();
}

int
main (int argc, char **argv)
{
  lb_ui_test_init (&argc, &argv);
  /* The original sketches never sleep, so nine of them run slower than real time. */
  lb_test_set_patience (5 * G_TIME_SPAN_MINUTE);
  g_test_add_func ("/first-hour", test_first_hour);
  return g_test_run ();
}
