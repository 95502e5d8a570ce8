/* Mapping with the real firmware images, in a simulator wired from the diagram's netlist. */
#include "device/flash.h"
#include "mapping/mapping.h"
#include "tests/exhibition/store.h"
#include "tests/support/linked.h"
#include "tests/support/random-layout.h"
#include "tests/support/rig.h"

#define FIELD 16
#define PATCH 3

typedef struct {
  LbRig *rig;
  const LbLayout *wired;
  GCancellable *cancellable;
  double cancel_at;   /* of the progress, unless 0 */
  const char *mishap; /* a command for the simulator, given instead of cancelling */
  gboolean gives_up;  /* while the set-up is being given back, instead of plugging the cable in */
  guint changes, touches;
  GAsyncResult *result;
} Session;

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static void
on_changed (LbMapping *mapping, Session *session)
{
  LbSimulator *simulator = lb_rig_get_simulator (session->rig);
  const LbMove *touch = lb_mapping_get_touch (mapping);
  const char *activity;
  double progress = lb_mapping_get_progress (mapping, &activity);

  session->changes++;
  session->touches += touch != NULL;
  if (session->cancel_at > 0 && progress >= session->cancel_at) {
    session->cancel_at = 0;
    if (session->mishap)
      lb_simulator_send (simulator, "%s", session->mishap);
    else
      g_cancellable_cancel (session->cancellable);
  } else if (g_strcmp0 (session->mishap, "unplug") == 0 && g_str_has_prefix (activity, "Giving")) {
    if (session->gives_up)
      g_cancellable_cancel (session->cancellable);
    else
      lb_simulator_send (simulator, "plug");
  } else if (touch && session->wired->lines[touch->y][touch->x].sense == LB_NO_LINE) {
    lb_mapping_skip_touch (mapping);
  } else if (touch) {
    lb_simulator_send (simulator, "wand %d,%d", touch->x, touch->y);
  }
}

static gboolean
map (Session *session, GError **error)
{
  g_autoptr (GCancellable) cancellable = session->cancellable = g_cancellable_new ();
  g_autoptr (LbMapping) mapping = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (LbLoan) loan = lb_world_borrow (session->rig->world, LB_BORROWER_ASSISTANT, NULL);

  g_assert_nonnull (loan);
  mapping =
      lb_mapping_start (session->rig->bridge, session->wired, cancellable, keep_result, &result);
  g_signal_connect (mapping, "changed", G_CALLBACK (on_changed), session);
  /* The patience is for each move, not for all. */
  while (!result) {
    guint before = session->changes;

    lb_test_wait_until (result || session->changes != before);
  }
  return lb_mapping_finish (mapping, result, error);
}

/* Mapping forgets the lines that it is given, so `wired` serves as the drawing too. */
static guint
assert_mapped (LbRig *rig, const LbLayout *wired)
{
  g_autoptr (GError) error = NULL;
  Session session = { .rig = rig, .wired = wired };

  map (&session, &error);
  g_assert_no_error (error);
  g_assert_true (lb_layout_equal (lb_bridge_get_layout (rig->bridge), wired));
  lb_rig_wait_idle (rig);
  return session.touches;
}

static char *
save (const LbLayout *wired)
{
  char *path = g_build_filename (g_get_user_cache_dir (), "wired.lifelayout", NULL);

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (lb_layout_save (wired, path, NULL));
  return path;
}

static LbRig *
build (const LbLayout *wired, const char *options)
{
  g_autofree char *path = save (wired);

  return lb_rig_new ("--fast --layout %s %s", path, options);
}

static LbGrid
light_some (LbRig *rig, const LbLayout *layout)
{
  LB_FOR_EACH_CELL (layout, x, y) {
    if ((x + 2 * y) % 5 == 0)
      lb_rig_do (rig, "wand %d,%d", x, y);
  }
  return lb_rig_get_leds (rig);
}

/* Runs a soup on a field with a dead edge, against the rule worked out apart. */
static void
assert_extends (LbRig *rig, const LbLayout *layout, int generations)
{
  LbField *field = lb_field_new (LB_EDGE_DEAD, FIELD, FIELD);
  LbGrid soup = { 0 }, everywhere = { 0 };

  for (int y = 0; y < FIELD; y++)
    for (int x = 0; x < FIELD; x++) {
      lb_grid_set (&everywhere, x, y, TRUE);
      lb_grid_set (&soup, x, y, g_test_rand_int_range (0, 3) == 0);
      lb_field_set (field, x, y, lb_grid_get (&soup, x, y));
    }
  lb_test_wait_until (lb_world_can (rig->world, LB_ABILITY_EXTEND, NULL));
  g_assert_true (
      lb_world_open (rig->world, LB_MODE_EXTEND, field, &(LbPoint){ PATCH, PATCH }, NULL));
  lb_rig_wait_idle (rig);

  for (int i = 0; i < generations; i++) {
    LbGrid leds;

    lb_rig_step (rig, 1);
    soup = lb_test_grid_step (&soup, &everywhere);
    leds = lb_rig_get_leds (rig);
    for (int y = 0; y < FIELD; y++)
      for (int x = 0; x < FIELD; x++)
        g_assert_cmpint (!!lb_field_get (lb_rig_get_field (rig), x, y), ==,
                         lb_grid_get (&soup, x, y));
    LB_FOR_EACH_CELL (layout, x, y) {
      g_assert_cmpint (lb_grid_get (&leds, x, y), ==, lb_grid_get (&soup, x + PATCH, y + PATCH));
    }
  }
}

static void
test_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_rand_int ());

  for (guint i = 0; i < lb_test_count (1, 20); i++) {
    g_autoptr (LbRig) rig = NULL;
    LbLayout wired;
    LbGrid pattern;

    lb_random_layout (&wired, rand, i % 2 ? 10 : 8, 7 + 3 * (int) i, LB_WIRING_CHAIN);
    lb_random_layout_shuffle (&wired, rand);
    wired.own_cells = TRUE;
    rig = build (&wired, "--eeprom blank");
    pattern = light_some (rig, &wired);

    g_assert_cmpuint (assert_mapped (rig, &wired), ==, 0);
    lb_assert_grid (lb_rig_get_leds (rig), pattern);
    g_test_message ("%d cells mapped by %s ms", lb_grid_count (&wired.cells),
                    lb_rig_do (rig, "time"));
    assert_extends (rig, &wired, 12);
    g_assert_cmpuint (rig->wrong, ==, 0);
  }
}

static void
shuffled (LbLayout *wired, int width, int height, LbWiring wiring)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_rand_int ());

  lb_layout_init (wired, width, height, NULL, wiring, NULL);
  lb_random_layout_shuffle (wired, rand);
  wired->own_cells = TRUE;
}

static void
test_from_blank (void)
{
  g_autofree char *avrdude = g_find_program_in_path ("avrdude");
  g_autoptr (GAsyncResult) flashed = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (LbRig) rig = NULL;
  g_autofree char *path = NULL;
  LbGrid glider = lb_test_grid (".O./..O/OOO");
  LbLayout wired;

  if (!avrdude) {
    g_test_skip ("avrdude is not installed");
    return;
  }
  shuffled (&wired, 3, 3, LB_WIRING_CHAIN);
  path = save (&wired);
  rig = g_new0 (LbRig, 1);
  rig->connection = lb_connection_new ();
  rig->bridge = lb_connection_get_bridge (rig->connection);
  rig->world = lb_world_new (rig->bridge);
  rig->linked =
      lb_linked_start (0, 0,
                       (const char *[]){ "--layout", path, "--fast", "--bootloader",
                                         "--bridge-firmware=none", "--eeprom=blank", NULL });
  lb_rig_do (rig, "time");

  lb_flash_async (lb_linked_get_port (rig->linked), LB_FIRMWARE_BRIDGE, LB_OVERWRITE_NOTHING, NULL,
                  NULL, keep_result, &flashed);
  lb_test_wait_until (flashed);
  lb_flash_finish (flashed, &error);
  g_assert_no_error (error);
  lb_connection_use_port (rig->connection, lb_linked_get_port (rig->linked));
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) == LB_BRIDGE_NEEDS_SETUP);

  assert_mapped (rig, &wired);
  lb_test_wait_until (lb_grid_count (&lb_world_get_mirror (rig->world)->unknown) == 0);
  lb_rig_load (rig, &glider);
  lb_assert_grid (lb_rig_get_leds (rig), glider);
  assert_extends (rig, &wired, 12);
}

static void
test_direct (void)
{
  g_autoptr (LbRig) rig = NULL;
  LbLayout wired;

  shuffled (&wired, 3, 3, LB_WIRING_DIRECT);
  rig = build (&wired, "--eeprom blank --demo --tolerance 5 --worst-case");
  g_assert_cmpuint (assert_mapped (rig, &wired), ==, 2);
  lb_rig_do (rig, "switch manual");
  assert_extends (rig, &wired, 4);
}

/* Cells that have A6 or A7 to themselves, and a bridge that is wired as in release 1. */
static void
test_shared_inputs (void)
{
  for (int triples = 0; triples < 2; triples++) {
    g_autoptr (LbRig) rig = NULL;
    LbLayout wired;

    lb_layout_init (&wired, 2, 2, NULL, LB_WIRING_DIRECT, NULL);
    wired.own_cells = TRUE;
    wired.triples = triples;
    wired.lines[0][0].sense = 6;
    wired.lines[1][0].sense = 5;
    wired.lines[1][0].wand = LB_NO_LINE;
    rig = build (&wired, "--eeprom blank");
    assert_mapped (rig, &wired);
  }
}

static void
test_one_wire (void)
{
  g_autoptr (LbRig) rig = NULL;
  LbLayout wired;

  shuffled (&wired, 2, 2, LB_WIRING_DIRECT);
  memset (wired.lines, 0xff, sizeof wired.lines);
  wired.lines[0][1].sense = 4;
  rig = build (&wired, "--eeprom blank");
  g_assert_cmpuint (assert_mapped (rig, &wired), ==, 4);
}

static void
test_race (void)
{
  g_autoptr (LbRig) rig = NULL;
  LbLayout wired;

  if (!g_test_thorough ()) {
    g_test_skip ("polling cells are slow; run with -m thorough");
    return;
  }
  shuffled (&wired, 3, 3, LB_WIRING_CHAIN);
  wired.own_cells = FALSE;
  rig = build (
      &wired, "--eeprom blank --cell-firmware @polling-cell.elf --panel-firmware @plain-panel.elf");
  g_assert_cmpuint (assert_mapped (rig, &wired), ==, 0);
  g_test_message ("mapped by %s ms", lb_rig_do (rig, "time"));
}

static void
test_interrupted (void)
{
  g_autoptr (LbRig) rig = NULL;
  g_autoptr (GError) error = NULL;
  LbLayout wired;
  LbGrid pattern;

  shuffled (&wired, 3, 2, LB_WIRING_CHAIN);
  rig = build (&wired, "");
  pattern = light_some (rig, &wired);

  g_assert_false (map (&(Session){ .rig = rig, .wired = &wired, .cancel_at = 0.15 }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (&error);
  lb_rig_wait_idle (rig);
  g_assert_true (lb_layout_equal (lb_bridge_get_layout (rig->bridge), &wired));
  lb_assert_grid (lb_rig_get_leds (rig), pattern);

  /* Without its cable to the end, the bridge is never taken for mapped. */
  g_assert_false (map (
      &(Session){
          .rig = rig, .wired = &wired, .cancel_at = 0.15, .mishap = "unplug", .gives_up = TRUE },
      &error));
  g_assert_error (error, LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_GONE);
  g_assert_nonnull (strstr (error->message, "Set it up again"));
  lb_rig_do (rig, "plug");
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) >= LB_BRIDGE_NEEDS_SETUP);
  g_assert_cmpint (lb_bridge_get_status (rig->bridge), ==, LB_BRIDGE_NEEDS_SETUP);
}

static void
test_mishap (gconstpointer mishap)
{
  g_autoptr (LbPlaylist) playlist = store_new_playlist ("O:9");
  g_autoptr (LbRig) rig = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) stored = NULL;
  LbLayout wired;

  shuffled (&wired, 3, 2, LB_WIRING_CHAIN);
  rig = build (&wired, "");
  store_playlist (rig, playlist);
  stored = g_bytes_ref (lb_bridge_get_playlist (rig->bridge));

  g_assert_false (
      map (&(Session){ .rig = rig, .wired = &wired, .cancel_at = 0.15, .mishap = mishap }, &error));
  g_assert_null (strstr (error->message, "Set it up again"));
  g_assert_true (lb_layout_equal (lb_bridge_get_layout (rig->bridge), &wired));
  g_assert_true (g_bytes_equal (lb_bridge_get_playlist (rig->bridge), stored));
}

static void
test_needs_life (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --size=2x2 --cells=native");
  LbLayout wired = *lb_bridge_get_layout (rig->bridge);
  g_autoptr (GError) error = NULL;
  guint64 pulses;

  g_assert_true (lb_world_set_cells_rule (rig->world, (LbRule){ 1 << 2, 0 }, NULL));
  lb_rig_wait_idle (rig);
  pulses = lb_rig_count_pulses (rig);
  g_assert_false (map (&(Session){ .rig = rig, .wired = &wired }, &error));
  g_assert_nonnull (strstr (error->message, "needs cells that run Conway’s Life"));
  g_assert_cmpuint (lb_rig_count_pulses (rig), ==, pulses);
  g_assert_true (lb_bridge_get_layout (rig->bridge)->mapped);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/mapping/random", test_random);
  if (g_test_thorough ())
    g_test_add_func ("/mapping/from-blank", test_from_blank);
  g_test_add_func ("/mapping/direct", test_direct);
  g_test_add_func ("/mapping/shared-inputs", test_shared_inputs);
  g_test_add_func ("/mapping/one-wire", test_one_wire);
  g_test_add_func ("/mapping/race", test_race);
  g_test_add_func ("/mapping/interrupted", test_interrupted);
  g_test_add_data_func ("/mapping/mishap/unplug", "unplug", test_mishap);
  g_test_add_data_func ("/mapping/mishap/reset", "reset", test_mishap);
  g_test_add_data_func ("/mapping/mishap/power", "power off", test_mishap);
  g_test_add_func ("/mapping/needs-life", test_needs_life);
  return g_test_run ();
}
