/* Reads the printed diagram back with pdftotext. */
#include <gio/gio.h>

#include "render/diagram.h"
#include "tests/support/fonts.h"
#include "tests/support/random-layout.h"
#include "tests/support/testing.h"
#include "wiring/guide.h"
#include "wiring/pinout.h"

/* All text on one line, with a form feed after each sheet. Returns NULL after skipping the test. */
static char *
print (const LbLayout *layout, LbSensor sensor)
{
  g_autofree char *tool = g_find_program_in_path ("pdftotext");
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "diagram.pdf", NULL);
  g_autoptr (LbDiagram) diagram = lb_diagram_new (layout, sensor);
  g_autoptr (GSubprocess) reader = NULL;
  char *text = NULL;

  if (!tool) {
    g_test_skip ("pdftotext is not installed");
    return NULL;
  }
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (lb_diagram_save_pdf (diagram, path, NULL));
  reader = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, tool, "-raw", path, "-", NULL);
  g_assert_true (g_subprocess_communicate_utf8 (reader, NULL, NULL, &text, NULL, NULL));
  return g_strdelimit (text, "\n", ' ');
}

static void
test_every_wire (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_rand_int ());

  for (LbWiring wiring = LB_WIRING_CHAIN; wiring <= LB_WIRING_BUS; wiring++) {
    g_autoptr (LbNetlist) netlist = NULL;
    g_autofree char *text = NULL;
    LbLayout layout;

    lb_random_layout (&layout, rand, 12, wiring == LB_WIRING_DIRECT ? 9 : 30, wiring);
    netlist = lb_netlist_new (&layout);
    text = print (&layout, LB_SENSOR_49E);
    for (int i = 0; text && i < netlist->n_wires; i++) {
      const LbWire *wire = &netlist->wires[i];
      g_autofree char *end =
          lb_pinout_describe (netlist, wire->role == LB_ROLE_SENSE ? wire->from : wire->to);

      if (wire->role >= LB_ROLE_SENSE && wire->role <= LB_ROLE_BUS && !strstr (text, end))
        g_test_fail_printf ("“%s” is not in the diagram", end);
    }
  }
}

static void
test_dream (void)
{
  g_autofree char *text = NULL;
  LbLayout layout;

  lb_layout_init (&layout, 20, 20, NULL, LB_WIRING_CHAIN, NULL);
  text = print (&layout, LB_SENSOR_49E);
  if (!text)
    return;
  g_assert_nonnull (strstr (text, "Cells 14,16 to 19,19"));
  g_assert_nonnull (strstr (text, "S49·D7"));
  g_assert_nonnull (strstr (text, "R0…R29 · SHCP"));
  g_assert_nonnull (strstr (text, "Keep exactly to this order"));
  g_assert_nonnull (strstr (text, "Continued on the next sheet"));
}

static int
count (const char *text, const char *pattern)
{
  g_auto (GStrv) pieces = g_regex_split_simple (pattern, text, 0, 0);

  return (int) g_strv_length (pieces) - 1;
}

/* The counts are those of the circuits in docs/hardware.md and docs/bus.md. What every cell or row
 * has is drawn once for all of them. */
static void
test_each_resistor_once (void)
{
  static const char *const values[] = { " 47 Ω",   " 220 Ω",  " 1 kΩ",  " 2.2 kΩ",
                                        " 4.7 kΩ", " 8.2 kΩ", " 10 kΩ", " 100 kΩ" };
  static const struct {
    LbWiring wiring;
    int size;
    LbSensor sensor;
    int counts[G_N_ELEMENTS (values)];
  } cases[] = {
    { LB_WIRING_DIRECT, 3, LB_SENSOR_A3144, { 0, 1 + 1 + 9, 0, 0, 1 + 7, 2, 2 + 2 + 1, 1 + 7 } },
    { LB_WIRING_CHAIN, 3, LB_SENSOR_49E, { 0, 1 + 1, 0, 0, 1 + 1 + 9 + 32, 0, 2 + 2 + 2, 1 + 16 } },
    { LB_WIRING_CHAIN,
      6,
      LB_SENSOR_A3144,
      { 1, 1 + 1 + 1, 0, 0, 1 + 36 + 68, 0, 2 + 2 + 1 + 2, 1 + 40 } },
    { LB_WIRING_BUS, 6, LB_SENSOR_49E, { 0, 1 + 1 + 1, 1, 1, 0, 0, 2 + 2, 1 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = NULL;
    const char *drawings;
    int all = 0;
    LbLayout layout;

    lb_layout_init (&layout, cases[i].size, cases[i].size, NULL, cases[i].wiring, NULL);
    if (!(text = print (&layout, cases[i].sensor)))
      return;
    drawings = strstr (text, "\fPower and clock");
    for (guint v = 0; v < G_N_ELEMENTS (cases[i].counts); v++) {
      g_assert_cmpint (count (drawings, values[v]), ==, cases[i].counts[v]);
      all += cases[i].counts[v];
    }
    g_assert_cmpint (count (drawings, "Ω"), ==, all);
  }
}

static void
assert_in_order (const char *text, const char *const *phrases)
{
  for (; text && *phrases; phrases++)
    if (!(text = strstr (text, *phrases)))
      g_test_fail_printf ("“%s” is missing, or comes too early", *phrases);
}

static void
test_order_of_work (void)
{
  static const char *const own[][5] = {
    [LB_WIRING_CHAIN] = { "shift registers", "sense wires", "wand wires", "ring wires" },
    [LB_WIRING_DIRECT] = { "Solder the sense wire", "Wire the sense wires", "Wire the wand wires" },
    [LB_WIRING_BUS] = { "Flash every cell", "Take each Nano out", "Wire the bus wire" },
  };

  for (LbWiring wiring = LB_WIRING_CHAIN; wiring <= LB_WIRING_BUS; wiring++) {
    g_autoptr (LbNetlist) netlist = NULL;
    g_autoptr (GArray) steps = NULL;
    g_autofree char *text = NULL;
    LbLayout layout;

    lb_layout_init (&layout, 3, 3, NULL, wiring, NULL);
    if (!(text = print (&layout, LB_SENSOR_A3144)))
      return;
    assert_in_order (text, own[wiring]);
    assert_in_order (text, (const char *[]){
                               "Order of work", "Flash the spare Nano", "switch and button",
                               "Cut the clock wire", "Wire the clock", "Map the Wires",
                               "\fConditions", "Never plug USB", "never reads D8", "4.75 to 5.25 V",
                               "at most 20 mA", "needs a pull-up", "\fPanel", "D7", "D8", NULL });

    /* No row is lost where the table goes on to another sheet. */
    netlist = lb_netlist_new (&layout);
    steps = lb_guide_list_steps (netlist);
    for (guint i = 0; i < steps->len; i++) {
      const LbGuideStep *step = &g_array_index (steps, LbGuideStep, i);

      g_assert_cmpstr (step->check, !=, "");
      assert_in_order (text, (const char *[]){ step->work, step->check, NULL });
    }
  }
}

static void
test_conditions_of_triples (void)
{
  g_autofree char *text = NULL;
  LbLayout layout;

  lb_layout_init (&layout, 3, 3, NULL, LB_WIRING_DIRECT, NULL);
  layout.triples = TRUE;
  text = print (&layout, LB_SENSOR_49E);
  assert_in_order (text, (const char *[]){ "at most 5 mA", "resistor in series", "must be of 1 %",
                                           "\fBridge", "39 kΩ", NULL });
}

/* The lowest green of a band across the sheet, from 0 for black to 255. */
static int
find_darkest (const LbDiagram *diagram, int sheet, int top, int bottom)
{
  const int zoom = 3, width = zoom * LB_DIAGRAM_WIDTH, height = zoom * (bottom - top);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels;
  int darkest = 255;

  cairo_scale (cr, zoom, zoom);
  cairo_translate (cr, 0, -top);
  lb_diagram_draw (diagram, sheet, cr);
  cairo_surface_flush (surface);
  pixels = (const void *) cairo_image_surface_get_data (surface);
  for (int i = 0; i < width * height; i++)
    darkest = MIN (darkest, (int) (pixels[i] >> 8 & 0xff));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return darkest;
}

static void
test_tables_are_black_and_fit (void)
{
  g_autoptr (LbDiagram) diagram = NULL;
  LbLayout layout;
  int sheet = 0;

  lb_layout_init (&layout, 20, 20, NULL, LB_WIRING_CHAIN, NULL);
  diagram = lb_diagram_new (&layout, LB_SENSOR_A3144);
  for (; !g_str_equal (lb_diagram_get_title (diagram, sheet), "Power and clock"); sheet++) {
    g_assert_cmpint (find_darkest (diagram, sheet, 92, 110), <, 64);
    g_assert_cmpint (find_darkest (diagram, sheet, 547, 556), ==, 255);
  }
  g_assert_cmpstr (lb_diagram_get_title (diagram, sheet - 1), ==, "Parts, continued");
}

static void
test_unwritable (void)
{
  g_autofree char *path =
      g_build_filename (g_get_user_cache_dir (), "nowhere", "diagram.pdf", NULL);
  g_autoptr (LbDiagram) diagram = NULL;
  g_autoptr (GError) error = NULL;
  LbLayout layout;

  lb_layout_init (&layout, 1, 1, NULL, LB_WIRING_DIRECT, NULL);
  diagram = lb_diagram_new (&layout, LB_SENSOR_A3144);
  g_assert_false (lb_diagram_save_pdf (diagram, path, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

int
main (int argc, char **argv)
{
  lb_test_load_fonts ();
  lb_test_init (&argc, &argv);
  g_test_add_func ("/diagram/every-wire", test_every_wire);
  g_test_add_func ("/diagram/dream", test_dream);
  g_test_add_func ("/diagram/each-resistor-once", test_each_resistor_once);
  g_test_add_func ("/diagram/order-of-work", test_order_of_work);
  g_test_add_func ("/diagram/conditions-of-triples", test_conditions_of_triples);
  g_test_add_func ("/diagram/tables-are-black-and-fit", test_tables_are_black_and_fit);
  g_test_add_func ("/diagram/unwritable", test_unwritable);
  return g_test_run ();
}
