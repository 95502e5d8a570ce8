/* Exhibitions on the real firmware images. */
#include "exhibition/exhibition.h"
#include "tests/lessons/users-world.h"
#include "tests/support/fields.h"
#include "tests/support/rig.h"
#include "tests/support/system.h"

#define HEAD "[Lifebridge Playlist]\nVersion=1\nLingerSeconds=0\n"
#define PATIENT HEAD "DrawingSeconds=9999\nQuietSeconds=9999\n[A]\nSeconds=9999\n"
#define DOOMED "[Doomed]\nName=Doomed\nCells=infinite 0x0 B3/S23 0,0 o$bo$2bo!\nSeconds=9999\n"

typedef struct {
  LbRig *rig;
  LbLoan *loan;
  LbExhibition *exhibition;
  GString *started; /* the entries' numbers */
  GPtrArray *log;
} Hall;

static void
on_started (Hall *hall, guint index)
{
  g_string_append_c (hall->started, '0' + index);
}

static void
on_logged (Hall *hall, const char *message)
{
  g_ptr_array_add (hall->log, g_strdup (message));
}

static void
begin (Hall *hall, LbRig *rig, const char *text, gboolean has_screen)
{
  g_autofree char *path = make_file ("a.lifelist", text);
  g_autoptr (GError) error = NULL;
  LbPlaylist *playlist = lb_playlist_load (path, &error);

  g_assert_no_error (error);
  *hall = (Hall){ rig, lb_world_borrow (rig->world, LB_BORROWER_EXHIBITION, NULL), NULL,
                  g_string_new (NULL), g_ptr_array_new_with_free_func (g_free) };
  hall->exhibition = lb_exhibition_new (hall->loan, hall->rig->connection, playlist, has_screen);
  g_signal_connect_swapped (hall->exhibition, "started", G_CALLBACK (on_started), hall);
  g_signal_connect_swapped (hall->exhibition, "logged", G_CALLBACK (on_logged), hall);
}

static void
open_hall (Hall *hall, const char *options, const char *text, gboolean has_screen)
{
  begin (hall, lb_rig_new ("--fast %s", options), text, has_screen);
}

static void
end (Hall *hall)
{
  g_clear_object (&hall->exhibition);
  g_clear_pointer (&hall->loan, lb_loan_return);
}

static void
close_hall (Hall *hall)
{
  for (guint i = 0; i < MIN (hall->log->len, 10); i++)
    g_test_message ("Logged: %s", (char *) hall->log->pdata[i]);
  end (hall);
  g_clear_error (&hall->rig->failure);
  lb_rig_free (hall->rig);
  g_string_free (hall->started, TRUE);
  g_ptr_array_unref (hall->log);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Hall, close_hall)

static guint
count_logged (const Hall *hall, const char *part)
{
  guint count = 0;

  for (guint i = 0; i < hall->log->len; i++)
    count += strstr (hall->log->pdata[i], part) != NULL;
  return count;
}

static void
wait_for_state (Hall *hall, LbExhibitionState state)
{
  lb_test_wait_until (lb_exhibition_get_state (hall->exhibition) == state);
}

static void
wait_for_generations (Hall *hall, guint count)
{
  guint until = hall->rig->generations + count;

  lb_test_wait_until (hall->rig->generations >= until);
}

static void
test_moving_on (void)
{
  g_auto (Hall) hall;

  open_hall (&hall, "--size 3x3",
             HEAD
             "Speed=100\n" DOOMED "[Other rule]\nName=Seeds\nCells=torus 20x20 B2/S 0,0 2o!\n"
             "[Timed]\nPattern=blinker\nSeconds=0.3\n"
             "[Settling]\nName=Tetromino\nCells=infinite 0x0 B3/S23 0,0 3o$bo!\nSeconds=9999\n",
             FALSE);
  lb_test_wait_until (hall.started->len >= 6);
  g_assert_true (g_str_has_prefix (hall.started->str, "023023"));
  g_assert_cmpint (lb_world_get_mode (hall.rig->world), ==, LB_MODE_EXTEND);
  g_assert_cmpuint (hall.rig->wrong, ==, 0);
  g_assert_cmpuint (count_logged (&hall, "“Seeds” is left out"), ==, 1);
  g_assert_cmpuint (hall.log->len, ==, 1);
}

/* Under Seeds the pair lives on, where Life would end it at once. */
static void
test_follows_cells_rule (void)
{
  const LbRule seeds = { 1 << 2, 0 };
  LbRig *rig = lb_rig_new ("--fast --wiring=bus --cells=native");
  g_auto (Hall) hall;

  g_assert_true (lb_world_set_cells_rule (rig->world, seeds, NULL));
  lb_rig_wait_idle (rig);
  begin (&hall, rig,
         HEAD "Speed=100\n[A]\nName=High\nCells=torus 20x20 B36/S23 0,0 3o!\n"
              "[B]\nName=Pair\nCells=infinite 0x0 B3/S23 0,0 2o!\nSeconds=9999\n",
         FALSE);
  lb_test_wait_until (rig->generations >= 5);
  g_assert_cmpstr (hall.started->str, ==, "1");
  g_assert_true (lb_rule_equal (lb_field_get_rule (lb_rig_get_field (rig)), seeds));
  g_assert_cmpuint (rig->wrong, ==, 0);
  g_assert_cmpuint (count_logged (&hall, "“High” is left out"), ==, 1);
}

static void
test_traveller_stays (void)
{
  g_auto (Hall) hall;

  open_hall (&hall, "--size 3x3",
             HEAD "Speed=1000\n[A]\nPattern=glider\nSeconds=9999\nCaption=Fly\n" DOOMED, FALSE);
  wait_for_generations (&hall, 170);
  g_assert_cmpstr (hall.started->str, ==, "0");
  g_assert_cmpstr (lb_exhibition_get_caption (hall.exhibition), ==, "Fly");
}

static void
test_visitor_draws (void)
{
  g_auto (Hall) hall;
  LbGrid before, after;

  open_hall (
      &hall, "--size 3x3",
      HEAD
      "Speed=0.01\nDrawingSeconds=9999\nQuietSeconds=9999\nVisitorCaption=Yours\n[A]\nPattern=blinker\nSeconds=9999\n",
      FALSE);
  wait_for_state (&hall, LB_EXHIBITION_PLAYING);
  lb_rig_wait_idle (hall.rig);
  lb_rig_do (hall.rig, "wand 0,0");
  wait_for_state (&hall, LB_EXHIBITION_VISITOR);
  g_assert_cmpstr (lb_exhibition_get_caption (hall.exhibition), ==, "Yours");
  lb_rig_wait_idle (hall.rig);
  g_assert_false (lb_world_get_playing (hall.rig->world));

  before = lb_rig_get_leds (hall.rig);
  lb_rig_do (hall.rig, "wand 2,2");
  lb_test_wait_until (hall.rig->touches == 2);
  after = lb_rig_get_leds (hall.rig);
  before.rows[2] ^= 4;
  lb_assert_grid (after, before);

  /* The panel is theirs too. */
  lb_rig_do (hall.rig, "switch auto");
  wait_for_generations (&hall, 5);
  g_assert_cmpstr (hall.started->str, ==, "0");
}

static void
note_touch (LbGrid *alive, const LbEvent *event, LbWorld *world)
{
  if (event->kind == LB_EVENT_TOUCH)
    *alive = lb_world_get_mirror (world)->alive;
}

/* In real time, where the next generation is due sooner than the app can hear of a touch. The cells
 * are dark, so that a touched one would die at once, or every other time they show a blinker. */
static void
test_first_touch (gconstpointer options)
{
  LbRig *rig = lb_rig_new ("--cells=native %s", (const char *) options);

  for (guint i = 0; i < lb_test_count (2, 100); i++) {
    int x = g_test_rand_int_range (0, 3), y = g_test_rand_int_range (0, 3);
    LbGrid touched = { 0 }, leds;
    guint touches = rig->touches;
    Hall hall;

    begin (&hall, rig,
           i % 2 ? PATIENT "Cells=torus 20x20 B3/S23 8,9 3o!"
                 : PATIENT "Cells=torus 20x20 B3/S23 1,1 3o!",
           FALSE);
    g_signal_connect_swapped (rig->world, "event", G_CALLBACK (note_touch), &touched);
    wait_for_generations (&hall, 1);
    lb_rig_do (rig, "wait %d", g_test_rand_int_range (1, 200));
    lb_rig_do (rig, "wand %d,%d", x, y);
    wait_for_state (&hall, LB_EXHIBITION_VISITOR);
    lb_rig_catch_up (rig);
    lb_rig_wait_idle (rig);
    /* The exhibition acts a turn of the main loop after the world is idle. */
    lb_test_run_for (1);
    lb_rig_wait_idle (rig);

    leds = lb_rig_get_leds (rig);
    g_assert_cmpuint (rig->touches, ==, touches + 1);
    g_assert_cmpint (lb_grid_get (&leds, x, y), ==, lb_grid_get (&touched, x, y));
    if (i % 2 == 0)
      g_assert_true (lb_grid_get (&leds, x, y));
    g_signal_handlers_disconnect_by_data (rig->world, &touched);
    end (&hall);
    lb_rig_wait_idle (rig);
    g_string_free (hall.started, TRUE);
    g_ptr_array_unref (hall.log);
  }
  lb_rig_free (rig);
}

static void
draw (Hall *hall, const char *rows)
{
  const LbTurnStatus *turn = lb_turn_get_status (lb_exhibition_get_turn (hall->exhibition));

  lb_rig_do (hall->rig, "set %s", rows);
  lb_test_wait_until (turn->stage == LB_TURN_DRAWING);
  g_assert_cmpuint (turn->countdown, ==, 1);
  lb_test_wait_until (turn->stage == LB_TURN_OVER);
}

/* A diagonal of three dies after two generations, and a pair after one. The T tetromino becomes
 * four blinkers after nine. */
static void
test_lifetime_and_record (void)
{
  const LbTurnStatus *turn;
  g_auto (Hall) hall;

  open_hall (&hall, "--cells=native",
             "[Lifebridge Playlist]\nVersion=1\nSpeed=100\nLingerSeconds=9999\nDrawingSeconds=0.2\n"
             "[A]\nCells=torus 20x20 B3/S23 0,0 2o$2o!\nSeconds=9999\n",
             FALSE);
  turn = lb_turn_get_status (lb_exhibition_get_turn (hall.exhibition));
  wait_for_generations (&hall, 3);
  g_assert_cmpint (turn->stage, ==, LB_TURN_NONE);

  draw (&hall, "O../.O./..O");
  g_assert_cmpuint (turn->lifetime, ==, 2);
  g_assert_true (turn->is_record);
  draw (&hall, "OO./.../...");
  g_assert_cmpuint (turn->lifetime, ==, 1);
  g_assert_cmpuint (turn->record, ==, 2);
  g_assert_false (turn->is_record);
  draw (&hall, ".../OOO/.O.");
  g_assert_cmpuint (turn->lifetime, ==, 9);
  g_assert_cmpuint (turn->record, ==, 9);
}

/* The time zone moves the clock by twelve hours, and a touch has the exhibition look at it. */
static void
test_opening_hours (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  int hour = g_date_time_get_hour (now);
  g_autofree char *text =
      g_strdup_printf (HEAD "Opens=%d\nCloses=%d\n[A]\nPattern=blinker\nSeconds=9999\n",
                       (hour + 10) % 24, (hour + 15) % 24);
  g_auto (Hall) hall;
  guint64 pulses;

  g_setenv ("TZ", "UTC0", TRUE);
  open_hall (&hall, "--cells=native --demo", text, FALSE);
  wait_for_state (&hall, LB_EXHIBITION_CLOSED);
  lb_rig_wait_idle (hall.rig);
  g_assert_nonnull (strstr (lb_exhibition_get_caption (hall.exhibition), "wake up on"));
  pulses = lb_rig_count_pulses (hall.rig);
  lb_rig_do (hall.rig, "wand 1,1");
  lb_test_wait_until (hall.rig->touches == 1 && !lb_grid_any (lb_rig_get_leds (hall.rig)));
  lb_rig_do (hall.rig, "wait 500");
  g_assert_cmpuint (lb_rig_count_pulses (hall.rig), ==, pulses);
  g_assert_cmpstr (hall.started->str, ==, "");

  g_setenv ("TZ", "UTC-12", TRUE);
  lb_rig_do (hall.rig, "wand 1,1");
  lb_test_wait_until (hall.started->len > 0);
  wait_for_generations (&hall, 2);
  g_setenv ("TZ", "UTC0", TRUE);
  wait_for_state (&hall, LB_EXHIBITION_CLOSED);
  lb_rig_wait_idle (hall.rig);
  g_assert_cmpstr (lb_rig_do (hall.rig, "leds"), ==, ".../.../...");
}

static void
test_quiet_minute (void)
{
  g_auto (Hall) hall;

  open_hall (
      &hall, "--size 3x3",
      HEAD
      "Speed=50\nDrawingSeconds=0.05\nQuietSeconds=0.5\n[A]\nPattern=blinker\nSeconds=9999\n[B]\nPattern=glider\nSeconds=9999\n",
      FALSE);
  wait_for_generations (&hall, 2);
  lb_rig_do (hall.rig, "wand 0,0");
  lb_test_wait_until (hall.started->len == 2);
  g_assert_cmpstr (hall.started->str, ==, "01");
  wait_for_generations (&hall, 2);
  g_assert_cmpint (lb_exhibition_get_state (hall.exhibition), ==, LB_EXHIBITION_PLAYING);
}

static void
test_lost_bridge (void)
{
  g_auto (Hall) hall;
  LbTimeline *timeline;

  open_hall (&hall, "--size 3x3", HEAD "Speed=100\n[A]\nPattern=blinker\nSeconds=9999\n", TRUE);
  timeline = lb_world_get_field_timeline (hall.rig->world);
  wait_for_generations (&hall, 2);
  lb_rig_do (hall.rig, "unplug");
  wait_for_state (&hall, LB_EXHIBITION_WAITING);
  g_assert_cmpint (lb_world_get_mode (hall.rig->world), ==, LB_MODE_FIELD);
  lb_test_wait_until (lb_timeline_get_generation (timeline) > 5);

  lb_rig_do (hall.rig, "plug");
  wait_for_state (&hall, LB_EXHIBITION_PLAYING);
  wait_for_generations (&hall, 2);
  g_assert_cmpuint (count_logged (&hall, "goes on"), ==, 1);
  lb_rig_do (hall.rig, "reset");
  lb_test_wait_until (hall.started->len >= 4);
  wait_for_state (&hall, LB_EXHIBITION_PLAYING);
  wait_for_generations (&hall, 2);
  g_assert_cmpuint (hall.rig->wrong, ==, 0);
}

static void
test_faulty_link (void)
{
  g_auto (Hall) hall;

  open_hall (&hall, "--size 3x3", HEAD "Speed=100\n[A]\nPattern=blinker\nSeconds=9999\n", FALSE);
  lb_rig_do (hall.rig, "cut 1,1 n");
  lb_test_wait_until (hall.rig->wrong >= 6);
  g_assert_cmpuint (count_logged (&hall, "Cell 1,0 disagreed"), ==, 1);
}

static void
test_race_corrected_unasked (void)
{
  g_auto (Hall) hall;
  const LbMirror *mirror;

  open_hall (&hall, LB_TEST_RACING_CELLS, HEAD "[A]\nPattern=blinker\nSeconds=9999\n", FALSE);
  mirror = lb_world_get_mirror (hall.rig->world);
  lb_test_wait_until (mirror->corrections >= 3);
  g_assert_cmpstr (hall.started->str, ==, "0");
  g_assert_cmpuint (mirror->faults, ==, mirror->corrections);
  g_assert_cmpuint (count_logged (&hall, "north race"), ==, 1);
  g_assert_cmpuint (count_logged (&hall, "disagreed"), ==, 0);
  g_assert_false (lb_race_setting_get (lb_world_get_race_setting (hall.rig->world)));
}

/* The cell refuses every pattern, which must not keep the rest from being shown. */
static void
test_stuck_cell (void)
{
  LbRig *rig = lb_rig_new ("--fast");
  g_auto (Hall) hall;

  lb_rig_do (rig, "stuck 1,1 alive");
  begin (&hall, rig, HEAD "Speed=100\n[A]\nPattern=pulsar\nSeconds=9999\n" DOOMED, TRUE);
  lb_test_wait_until (rig->generations > 0 || hall.started->len > 1);
  g_assert_cmpstr (hall.started->str, ==, "0");
  g_assert_cmpint (lb_world_get_mode (rig->world), ==, LB_MODE_EXTEND);
  g_assert_cmpuint (rig->wrong, >, 0);
  g_assert_cmpuint (count_logged (&hall, "1,1 does not follow the wand"), ==, 1);
}

/* A direct 3×3 in which the first `missing` cells have no wand wire. */
static char *
make_options_without_wand (int missing)
{
  g_autofree char *path = make_path ("a.lifelayout");
  g_autofree LbLayout *layout = g_new (LbLayout, 1);

  g_assert_true (lb_layout_init (layout, 3, 3, NULL, LB_WIRING_DIRECT, NULL));
  for (int i = 0; i < missing; i++)
    layout->lines[i / 3][i % 3].wand = LB_NO_LINE;
  g_assert_true (lb_layout_save (layout, path, NULL));
  return g_strconcat ("--layout ", path, NULL);
}

static void
test_cannot_extend (void)
{
  g_autofree char *options = make_options_without_wand (1);
  g_auto (Hall) hall;

  open_hall (&hall, options,
             HEAD "Speed=0.01\n[A]\nPattern=pulsar\n[B]\nName=Seeds\nCells=torus 9x9 B2/S 0,0 o!\n"
                  "[C]\nPattern=blinker\n",
             FALSE);
  wait_for_state (&hall, LB_EXHIBITION_PLAYING);
  lb_rig_wait_idle (hall.rig);
  g_assert_cmpstr (hall.started->str, ==, "2");
  g_assert_cmpint (lb_world_get_mode (hall.rig->world), ==, LB_MODE_MIRROR);
  g_assert_cmpuint (lb_field_get_population (lb_rig_get_field (hall.rig)), ==, 3);
  g_assert_cmpuint (count_logged (&hall, "is left out"), ==, 2);
}

static void
test_cannot_load (void)
{
  g_autofree char *options = make_options_without_wand (9);
  g_auto (Hall) hall;

  open_hall (&hall, options, HEAD "[A]\nPattern=blinker\n", TRUE);
  wait_for_state (&hall, LB_EXHIBITION_WATCHING);
  lb_rig_do (hall.rig, "switch auto");
  wait_for_generations (&hall, 2);
  g_assert_cmpint (lb_world_get_motion (hall.rig->world), ==, LB_MOTION_PANEL_RUNS);
}

static void
test_small_grid (void)
{
  g_auto (Hall) hall;
  const LbField *field;

  open_hall (&hall, "--size 3x3", HEAD "[A]\nCells=dead 4x4 B3/S23 0,1 3o!\n", FALSE);
  wait_for_generations (&hall, 1);
  field = lb_rig_get_field (hall.rig);
  g_assert_cmpint (lb_field_get_edge (field), ==, LB_EDGE_DEAD);
  g_assert_cmpint (lb_field_get_width (field), ==, 20);
}

static void
test_comes_back (gconstpointer mode)
{
  LbRig *rig = lb_rig_new ("--fast --size 3x3");
  g_auto (Hall) hall;

  users_world_make (rig->world, GPOINTER_TO_INT (mode));
  begin (&hall, rig, HEAD "Speed=100\n" DOOMED "[A]\nPattern=r-pentomino\nSeconds=9999\n", TRUE);
  lb_test_wait_until (hall.started->len == 2);
  lb_rig_do (rig, "unplug");
  wait_for_state (&hall, LB_EXHIBITION_WAITING);
  lb_rig_do (rig, "plug");
  wait_for_state (&hall, LB_EXHIBITION_PLAYING);
  wait_for_generations (&hall, 2);
  end (&hall);
  users_world_assert (rig->world, rig->connection, GPOINTER_TO_INT (mode));
}

/* On the screen, where patterns follow one another fastest. */
static void
test_many_patterns (void)
{
  g_auto (Hall) hall;
  gsize heap;

  open_hall (&hall, "--size 3x3", HEAD "Speed=100000\n[A]\nCells=torus 600x600 B3/S23 0,0 o!\n",
             TRUE);
  lb_rig_do (hall.rig, "unplug");
  wait_for_state (&hall, LB_EXHIBITION_WAITING);
  g_string_truncate (hall.started, 0);
  lb_test_wait_until (hall.started->len == 5);
  heap = measure_heap ();
  lb_test_wait_until (hall.started->len == 30);
  g_assert_false (lb_timeline_can_undo (lb_world_get_timeline (hall.rig->world)));
  /* The allocator's caches take up to 30 KB. Keeping each pattern's field would take over 1 MB. */
  g_assert_cmpuint (measure_heap (), <=, heap + (gsize) 128 * 1024);
}

static void
test_endurance (void)
{
  const guint generations = lb_test_count (600, 100000), unplugs = lb_test_count (2, 50);
  gsize settled_heap = 0, heap = 0;
  g_auto (Hall) hall;

  open_hall (
      &hall, "--size 3x3",
      HEAD
      "Speed=100000\nDrawingSeconds=0.01\nQuietSeconds=0.1\n"
      "[A]\nPattern=glider\nSeconds=1\n[B]\nPattern=r-pentomino\n[C]\nPattern=soup\nSeconds=2\n" DOOMED,
      FALSE);
  for (guint round = 1; round <= unplugs; round++) {
    while (hall.rig->generations < generations / unplugs * round) {
      wait_for_generations (&hall, g_test_rand_int_range (1, 200));
      lb_rig_do (hall.rig, "wand %d,%d", g_test_rand_int_range (0, 3),
                 g_test_rand_int_range (0, 3));
    }
    lb_rig_do (hall.rig, "unplug");
    wait_for_state (&hall, LB_EXHIBITION_WAITING);
    lb_rig_do (hall.rig, "plug");
    wait_for_state (&hall, LB_EXHIBITION_PLAYING);
    g_assert_cmpuint (count_logged (&hall, "goes on"), ==, round);

    heap = measure_heap ();
    if (round <= MAX (unplugs / 5, 1))
      settled_heap = MAX (settled_heap, heap);
    g_test_message ("%u unplugs, %u generations, %u touches, %" G_GSIZE_FORMAT
                    " patterns, heap %" G_GSIZE_FORMAT " KiB",
                    round, hall.rig->generations, hall.rig->touches, hall.started->len,
                    heap / 1024);
  }
  wait_for_generations (&hall, 5);
  g_assert_cmpuint (hall.rig->touches, >, 0);
  /* A cell under the magnet cannot be loaded, and is marked for that. */
  g_assert_cmpuint (hall.rig->miscounted, ==, 0);
  /* Less than three bytes a generation in the full run. */
  g_assert_cmpuint (heap, <=, settled_heap + 200 * 1024);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/exhibition/moving-on", test_moving_on);
  g_test_add_func ("/exhibition/traveller-stays", test_traveller_stays);
  g_test_add_func ("/exhibition/visitor-draws", test_visitor_draws);
  g_test_add_func ("/exhibition/quiet-minute", test_quiet_minute);
  g_test_add_func ("/exhibition/lost-bridge", test_lost_bridge);
  g_test_add_func ("/exhibition/faulty-link", test_faulty_link);
  g_test_add_func ("/exhibition/race-corrected-unasked", test_race_corrected_unasked);
  g_test_add_func ("/exhibition/stuck-cell", test_stuck_cell);
  g_test_add_func ("/exhibition/cannot-extend", test_cannot_extend);
  g_test_add_func ("/exhibition/cannot-load", test_cannot_load);
  g_test_add_func ("/exhibition/small-grid", test_small_grid);
  users_world_add_tests ("/exhibition/comes-back", test_comes_back);
  g_test_add_func ("/exhibition/many-patterns", test_many_patterns);
  g_test_add_func ("/exhibition/endurance", test_endurance);
  g_test_add_func ("/exhibition/follows-cells-rule", test_follows_cells_rule);
  g_test_add_func ("/exhibition/lifetime-and-record", test_lifetime_and_record);
  g_test_add_func ("/exhibition/opening-hours", test_opening_hours);
  g_test_add_data_func ("/first-touch/chain-50", "--wiring=chain --latency=50", test_first_touch);
  g_test_add_data_func ("/first-touch/direct-16", "--wiring=direct", test_first_touch);
  g_test_add_data_func ("/first-touch/bus-50", "--wiring=bus --latency=50", test_first_touch);
  if (g_test_thorough ()) {
    g_test_add_data_func ("/first-touch/chain-16", "--wiring=chain", test_first_touch);
    g_test_add_data_func ("/first-touch/direct-50", "--wiring=direct --latency=50",
                          test_first_touch);
    g_test_add_data_func ("/first-touch/bus-16", "--wiring=bus", test_first_touch);
  }
  /* Longer than the bridge waits after a touch, so the app has to put it back. */
  g_test_add_data_func ("/exhibition/late-app", "--latency=255", test_first_touch);
  return g_test_run ();
}
