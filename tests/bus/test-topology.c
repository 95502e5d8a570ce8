/* Finding the layout, and following it through cuts, removals and strangers. */
#include "device/commands.h"
#include "tests/bridge/bench.h"
#include "tests/bus/console.h"
#include "tests/support/linked.h"
#include "tests/support/random-layout.h"

static char *
get_scratch_path (const char *name)
{
  g_assert_cmpint (g_mkdir_with_parents (g_get_user_cache_dir (), 0700), ==, 0);
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
}

/* As "kind x,y direction; ...", where the direction is "n" unless it is a link's. */
static gboolean
has_faults (LbRig *rig, const char *wanted)
{
  const LbTopology *topology = lb_bridge_get_topology (rig->bridge);
  g_autoptr (GPtrArray) faults = topology ? lb_topology_list_faults (topology) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  static const char *const kinds[] = { "silent", "original", "out", "unreachable", "large" };

  for (guint i = 0; faults && i < faults->len; i++) {
    const LbBusFault *fault = faults->pdata[i];

    g_string_append_printf (text, "%s%s %d,%d", i ? "; " : "", kinds[fault->kind], fault->x,
                            fault->y);
    if (fault->kind == LB_BUS_FAULT_LINK_OUT)
      g_string_append_printf (text, " %s", lb_direction_to_string (fault->direction));
  }
  return faults && g_str_equal (text->str, wanted);
}

static gboolean
has_cells (LbRig *rig, const char *rows)
{
  LbGrid cells = lb_test_grid (rows);

  return lb_grid_equal (&lb_world_get_layout (rig->world)->cells, &cells) &&
         lb_grid_count (&lb_world_get_mirror (rig->world)->unknown) == 0;
}

static LbGrid
move_to_corner (LbGrid cells)
{
  guint32 columns = 0;
  LbGrid moved = { 0 };
  int top = 0;

  while (cells.rows[top] == 0)
    top++;
  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++)
    columns |= cells.rows[y];
  for (int y = top; y < LB_LAYOUT_MAX_SIZE; y++)
    moved.rows[y - top] = cells.rows[y] >> g_bit_nth_lsf (columns, -1);
  return moved;
}

static gboolean
is_on_tiles (void)
{
  return g_getenv ("LB_TEST_SIMULATOR_OPTIONS") != NULL;
}

/* Tiles run on AVR cores, and more of those would be too slow for the app's patience. */
static int
get_largest_size (void)
{
  return is_on_tiles () ? 7 : LB_LAYOUT_MAX_SIZE;
}

/* The bridge is set up for a single cell, so nothing but the bus can tell the app. */
static void
discover (const LbLayout *layout)
{
  g_autofree char *path = get_scratch_path ("found.layout"), *eeprom = get_scratch_path ("eeprom");
  g_autoptr (LbRig) rig = NULL;
  LbGrid cells = move_to_corner (layout->cells), alive = random_grid (&cells);

  if (!g_file_test (eeprom, G_FILE_TEST_EXISTS))
    rig_free (rig_new ("--size=1x1", "--wiring=bus", "--eeprom", eeprom, NULL));
  g_assert_true (lb_layout_save (layout, path, NULL));
  rig = lb_rig_new (COUPLED "--fast --cells native --clock-spread 10 --layout %s --eeprom %s", path,
                    eeprom);

  lb_assert_grid (lb_world_get_layout (rig->world)->cells, cells);
  g_assert_true (has_faults (rig, ""));
  lb_rig_load (rig, &alive);
  lb_rig_step (rig, 1);
  lb_assert_grid (lb_world_get_mirror (rig->world)->alive, lb_test_grid_step (&alive, &cells));
}

static void
test_random_layouts (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_rand_int ());
  g_autofree LbLayout *layout = g_new (LbLayout, 1);

  for (guint i = 0; i < lb_test_count (6, 100); i++) {
    int size = g_rand_int_range (rand, 2, get_largest_size () + 1);

    lb_random_layout (layout, rand, size, g_rand_int_range (rand, 2, size * size), LB_WIRING_BUS);
    discover (layout);
  }
}

/* One line of cells to and fro, whose tree is 190 links deep at 20×20. */
static void
test_snake (void)
{
  g_autofree LbLayout *layout = g_new (LbLayout, 1);
  LbGrid cells = { 0 };
  int size = get_largest_size ();

  for (int y = 0; y < size; y++)
    cells.rows[y] = y % 2 == 0 ? (1 << size) - 1 : y % 4 == 1 ? 1 << (size - 1) : 1;
  g_assert_true (lb_layout_init (layout, size, size, &cells, LB_WIRING_BUS, NULL));
  discover (layout);
}

static void
test_pulled_link (void)
{
  g_autoptr (LbRig) rig = lb_rig_new (COUPLED "--fast --wiring bus --cells native");
  const LbMirror *mirror = lb_world_get_mirror (rig->world);
  LbGrid blinker = lb_test_grid (".../OOO/...");

  /* Both of the first cell's ways to the east. */
  lb_rig_do (rig, "cut 0,0 e");
  lb_rig_do (rig, "cut 1,1 nw");
  lb_rig_do (rig, "cut 1,1 s");
  lb_test_wait_until (has_faults (rig, "out 0,0 e; out 0,0 se; out 1,1 s"));
  lb_rig_load (rig, &blinker);
  lb_rig_step (rig, 1);
  lb_assert_grid (mirror->alive, lb_test_grid (".O./.O./..."));
  lb_assert_grid (mirror->wrong, lb_test_grid (".../.../.O."));

  lb_rig_do (rig, "cut 0,0 s");
  lb_test_wait_until (has_faults (rig, "unreachable 1,0"));
  lb_assert_grid (mirror->unknown, lb_test_grid (".OO/OOO/OOO"));
  lb_rig_do (rig, "cut 0,0 %s", is_on_tiles () ? "w" : "n");
  lb_test_wait_until (has_faults (rig, "silent 0,0"));
  lb_assert_grid (mirror->unknown, lb_test_grid ("OOO/OOO/OOO"));

  lb_rig_do (rig, "heal");
  lb_test_wait_until (has_faults (rig, "") && has_cells (rig, "OOO/OOO/OOO"));
  lb_assert_grid (mirror->alive, lb_test_grid (".O./.O./..."));
}

static void
test_rearranging (void)
{
  static const struct {
    const char *command, *cells, *faults;
  } steps[] = {
    { "add 3,1", "OOO./OOOO/OOO.", "" },
    { "add 4,2", "OOO../OOOO./OOO.O", "" },
    { "remove 0,2", NULL, "unreachable 0,2" },
    { "insert 0,2", "OOO../OOOO./OOO.O", "" },
    { "move 4,2 1,3", "OOO../OOOO./OOO../.O", "" },
  };
  g_autoptr (LbRig) rig = lb_rig_new (COUPLED "--fast --wiring bus --cells native --demo");

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    guint generations;

    lb_rig_do (rig, "%s", steps[i].command);
    lb_test_wait_until ((!steps[i].cells || has_cells (rig, steps[i].cells)) &&
                        has_faults (rig, steps[i].faults));
    generations = rig->generations;
    lb_test_wait_until (rig->generations > generations + 2);
  }
  lb_rig_do (rig, "switch manual");
  lb_rig_catch_up (rig);
  lb_assert_grid (lb_world_get_mirror (rig->world)->alive, lb_rig_get_leds (rig));
}

static void
on_written (GObject *bridge, GAsyncResult *result, gpointer done)
{
  *(gboolean *) done = lb_bridge_finish (LB_BRIDGE (bridge), result, NULL);
}

static void
test_forgetting (void)
{
  g_autoptr (LbRig) rig = lb_rig_new (COUPLED "--fast --wiring bus --cells native --size 4x1");
  gboolean done = FALSE;

  lb_rig_do (rig, "remove 3,0");
  lb_test_wait_until (has_faults (rig, "unreachable 3,0"));
  lb_rig_reset (rig, 0, 0);
  lb_rig_wait_idle (rig);
  g_assert_true (has_faults (rig, "unreachable 3,0"));

  lb_bridge_forget_unreachable (rig->bridge, on_written, &done);
  lb_test_wait_until (done && has_cells (rig, "OOO") && has_faults (rig, ""));
}

static void
test_rearranging_in_extend (void)
{
  g_autoptr (LbRig) rig = lb_rig_new (COUPLED "--fast --wiring bus --cells native");
  LbField *field = lb_field_new (LB_EDGE_TORUS, 12, 12);

  /* The blinker's east end is virtual, then a real cell, and then virtual again. */
  for (int x = 5; x <= 7; x++)
    lb_field_set (field, x, 5, TRUE);
  g_assert_true (lb_world_open (rig->world, LB_MODE_EXTEND, field, &(LbPoint){ 4, 4 }, NULL));
  lb_rig_wait_idle (rig);
  lb_rig_do (rig, "add 3,1");
  lb_test_wait_until (has_cells (rig, "OOO/OOOO/OOO"));
  lb_rig_wait_idle (rig);
  g_assert_cmpstr (lb_rig_do (rig, "leds"), ==, "..../.OOO/....");
  lb_rig_step (rig, 1);
  g_assert_cmpstr (lb_rig_do (rig, "leds"), ==, "..O./..O./..O.");

  lb_rig_do (rig, "remove 3,1");
  lb_test_wait_until (has_faults (rig, "unreachable 3,1"));
  lb_bridge_forget_unreachable (rig->bridge, NULL, NULL);
  lb_test_wait_until (has_cells (rig, "OOO/OOO/OOO"));
  lb_rig_wait_idle (rig);
  lb_rig_step (rig, 2);
  g_assert_cmpstr (lb_rig_do (rig, "leds"), ==, "..O./..O./..O.");
  g_assert_cmpuint (rig->wrong, ==, 0);
}

static void
test_original_cell (gconstpointer name)
{
  g_autofree char *image = find_image (name);
  g_autoptr (LbRig) rig = NULL;
  g_autoptr (GPtrArray) faults = NULL;
  LbGrid blinker = lb_test_grid ("...../OOO../.....");

  if (!image)
    return;
  rig = lb_rig_new (
      COUPLED "--fast --wiring bus --cells native --size 5x3 --cell-firmware-at 4,2=%s", image);
  lb_test_wait_until (has_faults (rig, "original 4,2"));
  faults = lb_topology_list_faults (lb_bridge_get_topology (rig->bridge));
  g_assert_nonnull (strstr (((LbBusFault *) faults->pdata[0])->advice, "Flash it"));

  lb_rig_load (rig, &blinker);
  lb_rig_step (rig, lb_test_count (9, 199));
  lb_assert_grid (lb_world_get_mirror (rig->world)->alive, lb_test_grid (".O./.O./.O."));
  lb_assert_grid (lb_world_get_mirror (rig->world)->unknown, lb_test_grid ("//....O"));
  g_assert_true (has_faults (rig, "original 4,2"));
}

static void
test_command_line (void)
{
  g_autoptr (LbSimulator) simulator =
      bench_start_simulator (COUPLED "--fast --size 6x5 --cell-firmware-at 5,0=@polling-cell.elf");
  g_autoptr (JsonObject) line = NULL;
  g_autoptr (Cli) cli = NULL;

  bench_do (simulator, "cut 1,1 e");
  bench_do (simulator, "remove 0,4");
  bench_do (simulator, "wait 1000");
  cli = cli_start ("step --json --port %s", lb_linked_get_port (simulator));
  line = cli_read (cli);
  lb_assert_grid (cli_get_grid (line, "unknown"), lb_test_grid (".....O////O"));
  g_assert_cmpint (cli_wait (cli), ==, 0);
  g_assert_true (g_pattern_match_simple ("*5,0*Flash it*1,1 and 2,1 is out*0,4*", cli->errors));
}

static void
test_first_cell_original (gconstpointer name)
{
  g_autofree char *image = find_image (name);
  g_autoptr (LbRig) rig = NULL;
  g_autofree char *pulses = NULL;

  if (!image)
    return;
  rig = lb_rig_new (COUPLED "--fast --wiring bus --size 2x2 --cell-firmware %s", image);
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) == LB_BRIDGE_NEEDS_SETUP);
  g_assert_nonnull (strstr (lb_bridge_get_setup_error (rig->bridge)->message, "Flash it"));

  pulses = g_strdup (lb_rig_do (rig, "pulses"));
  lb_rig_do (rig, "wait 600");
  g_assert_cmpstr (lb_rig_do (rig, "pulses"), ==, pulses);
  g_assert_cmpstr (lb_rig_do (rig, "driven"), ==, "none");

  lb_bridge_find_phase (rig->bridge, NULL, NULL);
  lb_test_wait_until (!g_str_equal (lb_rig_do (rig, "pulses"), pulses));
}

static void
test_set_up (void)
{
  g_autoptr (LbRig) rig = lb_rig_new (COUPLED "--fast --wiring bus --cells native --eeprom blank");
  g_autofree LbLayout *layout = g_new (LbLayout, 1);
  gboolean done = FALSE;

  g_assert_cmpstr (lb_rig_do (rig, "pulses"), ==, "0");
  g_assert_true (lb_layout_init (layout, 20, 1, NULL, LB_WIRING_BUS, NULL));
  layout->quarter_turns = 1;
  lb_bridge_write_layout (rig->bridge, layout, on_written, &done);
  lb_test_wait_until (done && has_cells (rig, "OOO/OOO/OOO"));
  g_assert_cmpint (lb_world_get_layout (rig->world)->width, ==, 3);
  g_assert_cmpint (lb_world_get_layout (rig->world)->quarter_turns, ==, 1);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/topology/random-layouts", test_random_layouts);
  g_test_add_func ("/topology/snake", test_snake);
  g_test_add_func ("/topology/pulled-link", test_pulled_link);
  g_test_add_func ("/topology/rearranging", test_rearranging);
  g_test_add_func ("/topology/rearranging-in-extend", test_rearranging_in_extend);
  g_test_add_func ("/topology/forgetting", test_forgetting);
  g_test_add_data_func ("/topology/original/polling", "polling-cell.elf", test_original_cell);
  g_test_add_data_func ("/topology/original/sketch", "original/cell.elf", test_original_cell);
  g_test_add_data_func ("/topology/first/polling", "polling-cell.elf", test_first_cell_original);
  g_test_add_data_func ("/topology/first/sketch", "original/cell.elf", test_first_cell_original);
  g_test_add_func ("/topology/command-line", test_command_line);
  g_test_add_func ("/topology/set-up", test_set_up);
  return g_test_run ();
}
