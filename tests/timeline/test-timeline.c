#include "life/edit.h"
#include "tests/support/fields.h"
#include "tests/support/system.h"
#include "tests/support/testing.h"
#include "timeline/changes.h"
#include "timeline/timeline.h"

static void
assert_shows (LbTimeline *timeline, const LbField *start, guint64 generation)
{
  g_autoptr (LbField) expected = make_stepped (start, generation);

  g_assert_cmpuint (lb_timeline_get_generation (timeline), ==, generation);
  g_assert_true (lb_field_equal (lb_timeline_get_field (timeline), expected));
}

static void
toggle (LbTimeline *timeline, int x, int y, gboolean merge)
{
  lb_timeline_edit (timeline, make_toggled (lb_timeline_get_field (timeline), x, y), merge);
}

static void
test_colours_by_birth (void)
{
  g_autoptr (LbTimeline) timeline =
      lb_timeline_new (make_field (LB_EDGE_INFINITE, 0, -1, -1, BLINKER));
  const LbColours *colours;

  lb_timeline_step (timeline, 301, NULL);
  g_assert_null (lb_timeline_get_colours (timeline));
  /* Switched on late, they are as if they had always been on. */
  lb_timeline_set_coloured (timeline, TRUE);
  colours = lb_timeline_get_colours (timeline);
  g_assert_cmpuint (lb_colours_get (colours, 0, 0), ==, LB_STAMP_START);
  g_assert_cmpuint (lb_colours_get (colours, 0, -1), ==, 301);
  g_assert_cmpuint (lb_stamp_trail (lb_colours_get (colours, -1, 0), 301), ==, LB_TRAIL_LENGTH);
  g_assert_cmpuint (lb_stamp_trail (lb_colours_get (colours, 1, 1), 301), ==, 0);
}

static void
test_colours_of_a_copy (void)
{
  g_autoptr (LbField) field = make_field (LB_EDGE_TORUS, 9, 3, 3, BLINKER);
  g_autoptr (LbColours) colours = lb_colours_new (field, 0), copy = lb_colours_copy (colours);

  lb_field_step (field, 1, NULL);
  lb_colours_follow (copy, field, 1);
  g_assert_cmpuint (lb_colours_get (copy, 4, 3), ==, 1);
  g_assert_cmpuint (lb_colours_get (colours, 4, 3), ==, LB_STAMP_START);
}

static void
test_resize (void)
{
  g_autoptr (LbTimeline) timeline = lb_timeline_new (make_field (LB_EDGE_TORUS, 9, 3, 3, BLINKER));
  g_autoptr (LbField) larger = make_field (LB_EDGE_DEAD, 129, 63, 63, BLINKER);
  LbField *resized;
  LbPoint shift;

  lb_timeline_set_coloured (timeline, TRUE);
  lb_timeline_step (timeline, 5, NULL);
  resized = lb_edit_resize (lb_timeline_get_field (timeline), LB_EDGE_DEAD, 129, 129, &shift, NULL);
  lb_timeline_resize (timeline, resized, shift);
  lb_timeline_step (timeline, 1, NULL);
  assert_shows (timeline, larger, 6);
  g_assert_cmpuint (lb_colours_get (lb_timeline_get_colours (timeline), 64, 64), ==,
                    LB_STAMP_START);

  lb_timeline_reset (timeline, lb_history_rewind (lb_timeline_get_history (timeline)));
  assert_shows (timeline, larger, 0);
  g_assert_cmpint (lb_field_get_width (lb_timeline_get_field (timeline)), ==, 129);
}

static void
test_reset (void)
{
  g_autoptr (LbTimeline) timeline = lb_timeline_new (make_field (LB_EDGE_TORUS, 20, 2, 2, GLIDER));
  g_autoptr (LbField) drawn = NULL;

  toggle (timeline, 3, 3, FALSE);
  drawn = lb_field_copy (lb_timeline_get_field (timeline));
  lb_timeline_step (timeline, 7, NULL);
  toggle (timeline, 15, 15, FALSE);
  lb_timeline_reset (timeline, lb_history_rewind (lb_timeline_get_history (timeline)));
  assert_shows (timeline, drawn, 0);
  lb_timeline_undo (timeline, LB_UNDO_BACK);
  g_assert_true (lb_field_get (lb_timeline_get_field (timeline), 15, 15));

  /* The edit belonged to a future that has been given up. */
  lb_timeline_reset (timeline, lb_history_rewind (lb_timeline_get_history (timeline)));
  lb_timeline_step (timeline, 7, NULL);
  assert_shows (timeline, drawn, 7);
}

static void
test_stroke_while_running (void)
{
  g_autoptr (LbField) start = make_field (LB_EDGE_TORUS, 20, 2, 2, GLIDER);
  g_autoptr (LbTimeline) timeline = lb_timeline_new (lb_field_copy (start));

  lb_timeline_step (timeline, 2, NULL);
  lb_timeline_step (timeline, 2, NULL);
  for (int x = 10; x < 15; x++) {
    toggle (timeline, x, 15, x > 10);
    if (x < 14)
      lb_timeline_step (timeline, 1, NULL);
  }
  g_assert_true (lb_timeline_undo (timeline, LB_UNDO_BACK));
  assert_shows (timeline, start, 4);
  g_assert_true (lb_timeline_undo (timeline, LB_UNDO_BACK));
  assert_shows (timeline, start, 0);
  g_assert_false (lb_timeline_undo (timeline, LB_UNDO_BACK));
}

static void
test_snapshot (void)
{
  g_autoptr (LbField) start = make_field (LB_EDGE_TORUS, 20, 2, 2, GLIDER);
  g_autoptr (LbTimeline) timeline = lb_timeline_new (lb_field_copy (start));
  LbTimelineSnapshot *snapshot;

  lb_timeline_step (timeline, 9, NULL);
  lb_timeline_undo (timeline, LB_UNDO_BACK);
  snapshot = lb_timeline_snapshot (timeline);
  lb_timeline_start (timeline, make_soup (LB_EDGE_DEAD, 8, 1));
  lb_timeline_set_patch (timeline, (LbPoint){ 3, 4 });
  lb_timeline_restore (timeline, snapshot);
  lb_timeline_snapshot_free (snapshot);
  g_assert_cmpint (lb_timeline_get_patch (timeline).x, ==, 0);
  assert_shows (timeline, start, 0);
  g_assert_false (lb_timeline_can_undo (timeline));
  g_assert_true (lb_timeline_undo (timeline, LB_UNDO_FORWARD));
  assert_shows (timeline, start, 9);
}

static void
test_outcome (void)
{
  g_autoptr (LbTimeline) timeline =
      lb_timeline_new (make_field (LB_EDGE_INFINITE, 0, 0, 0, DIEHARD));

  lb_timeline_step (timeline, 129, NULL);
  g_assert_null (lb_timeline_get_outcome (timeline));
  lb_timeline_step (timeline, 1, NULL);
  g_assert_cmpint (lb_timeline_get_outcome (timeline)->kind, ==, LB_OUTCOME_DIES);

  lb_timeline_start (timeline, make_field (LB_EDGE_INFINITE, 0, 0, 0, R_PENTOMINO));
  lb_timeline_step (timeline, 2000, NULL);
  lb_timeline_seek (timeline, 1102);
  g_assert_null (lb_timeline_get_outcome (timeline));
  lb_timeline_step (timeline, 1, NULL);
  g_assert_cmpuint (lb_timeline_get_outcome (timeline)->settles_at, ==, 1103);
  g_assert_cmpuint (lb_timeline_get_outcome (timeline)->period, ==, 2);
  toggle (timeline, 0, 0, FALSE);
  g_assert_null (lb_timeline_get_outcome (timeline));

  lb_timeline_start (timeline, make_field (LB_EDGE_TORUS, 20, 2, 2, GLIDER));
  for (int i = 0; i < 80; i++)
    lb_timeline_record (timeline, make_stepped (lb_timeline_get_field (timeline), 1), 1, FALSE);
  g_assert_cmpuint (lb_timeline_get_outcome (timeline)->period, ==, 80);
}

static void
test_thinning (void)
{
  g_autoptr (LbField) start = make_field (LB_EDGE_TORUS, 21, 2, 2, GLIDER);
  g_autoptr (LbHistory) history = lb_history_new (lb_field_copy (start), 0, NULL, NULL);
  gsize cap = 8 * lb_history_get_memory (history, NULL);
  guint64 first, last;
  guint count;

  lb_history_set_cap (history, cap);
  lb_history_step (history, 100000, NULL);
  lb_history_get_range (history, &first, NULL);
  g_assert_cmpuint (first, ==, 0);

  lb_history_step (history, 900000, NULL);
  lb_history_get_range (history, &first, &last);
  g_assert_cmpuint (lb_history_get_memory (history, NULL), <=, cap);
  g_assert_cmpuint (first, >, 0);
  g_assert_cmpuint (lb_history_get_populations (history, &count)->generation, >=, first);
  g_assert_cmpuint (count, <=, 1024);
  g_assert_false (lb_history_seek (history, first - 1));
  for (guint64 generation = first; generation <= last; generation += 50021) {
    g_autoptr (LbField) expected = make_stepped (start, generation % 84);

    g_assert_true (lb_history_seek (history, generation));
    g_assert_true (lb_field_equal (lb_history_get_field (history), expected));
  }
  g_assert_true (lb_field_equal (lb_history_get_start (history), start));
}

/* The worst case: hardware that disagrees in every generation, and a new pattern now and then. */
static void
test_flat_memory (void)
{
  g_autoptr (LbTimeline) timeline = lb_timeline_new (make_soup (LB_EDGE_TORUS, 20, 1));
  guint total = lb_test_count (24000, 2000000);
  gsize before = measure_heap (), peak = 0;

  lb_timeline_set_coloured (timeline, TRUE);
  for (guint i = 1; i <= total; i++) {
    lb_timeline_record (timeline, make_soup (LB_EDGE_TORUS, 20, i), 1, FALSE);
    if (i % 4000 == 0) {
      peak = MAX (peak, measure_heap ());
      lb_timeline_start (timeline, make_soup (LB_EDGE_TORUS, 20, i));
    }
  }
  g_test_message ("Peak of %" G_GSIZE_FORMAT " KiB", (peak - before) / 1024);
  /* The history, the last undo entry and the older ones: 4 MiB each, and the allocator's share. */
  g_assert_cmpuint (peak, <=, before + (20 << 20));
}

static LbHistory *
jump_from (LbField *field, guint64 generations)
{
  LbHistory *history = lb_history_new (field, 0, NULL, lb_colours_new (field, 0));

  g_assert_true (lb_history_go_to (history, generations, NULL, NULL, NULL, NULL));
  return history;
}

static void
test_jump_and_outcome (void)
{
  LbField *doomed = make_field (LB_EDGE_INFINITE, 0, 0, 0, GLIDER);
  g_autoptr (LbHistory) early =
      jump_from (make_field (LB_EDGE_INFINITE, 0, 0, 0, R_PENTOMINO), 1000000);
  g_autoptr (LbHistory) late = NULL;

  g_assert_cmpuint (lb_history_get_outcome (early)->settles_at, ==, 1103);
  g_assert_true (lb_history_is_outcome_dated (early));

  /* The glider meets this block after about 4,000,000 generations. */
  lb_field_set_run (doomed, 1000000, 1000000, 2, TRUE);
  lb_field_set_run (doomed, 1000000, 1000001, 2, TRUE);
  late = jump_from (doomed, 5000000);
  g_assert_nonnull (lb_history_get_outcome (late));
  g_assert_false (lb_history_is_outcome_dated (late));
}

/* The births and trails after a jump are those of a run through every generation. */
static void
test_jump_and_colours (void)
{
  g_autoptr (LbField) start = make_field (LB_EDGE_INFINITE, 0, 0, 0, GLIDER);
  g_autoptr (LbHistory) jumped = jump_from (lb_field_copy (start), 4000);
  g_autoptr (LbHistory) stepped = jump_from (lb_field_copy (start), 0);

  g_assert_true (lb_history_step (stepped, 4000, NULL));
  for (int y = -10; y < 1010; y++)
    for (int x = y - 10; x < y + 10; x++) {
      guint32 stamp = lb_colours_get (lb_history_get_colours (jumped), x, y);
      guint32 expected = lb_colours_get (lb_history_get_colours (stepped), x, y);

      g_assert_cmpuint (lb_stamp_trail (stamp, 4000), ==, lb_stamp_trail (expected, 4000));
    }
}

/* Stamps have 32 bits, and 0 marks the start pattern. */
static void
test_colours_wrap (void)
{
  guint64 goal = (guint64) 1 << 32;
  g_autoptr (LbHistory) history = jump_from (make_field (LB_EDGE_INFINITE, 0, 0, 0, "OOO"), goal);
  guint32 newborn = lb_colours_get (lb_history_get_colours (history), 0, 0);
  guint32 oldest = lb_colours_get (lb_history_get_colours (history), 1, 0);

  g_assert_cmpuint (newborn, !=, LB_STAMP_START);
  g_assert_cmpuint (lb_stamp_age (newborn, goal), <=, 1);
  g_assert_cmpuint (lb_stamp_age (oldest, goal), ==, G_MAXUINT32);
}

/* Under Fredkin's rule every power of two leaves eight copies, after far more cells just before. */
static void
test_only_the_goal_must_fit (void)
{
  LbField *field = make_field (LB_EDGE_INFINITE, 0, 0, 0, "O");
  g_autoptr (LbHistory) history = NULL;
  g_autoptr (GError) error = NULL;

  lb_field_set_rule (field, (LbRule){ 0xaa, 0xaa }, NULL);
  lb_field_set_memory_cap (field, 64 * 1024);
  history = jump_from (field, 1 << 20);
  g_assert_cmpuint (lb_field_get_population (lb_history_get_field (history)), ==, 8);

  g_assert_false (lb_history_go_to (history, (1 << 21) - 1, NULL, NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, "4194303×4194303"));
}

static void
test_jumps_keep_the_beginning (void)
{
  g_autoptr (LbHistory) history = jump_from (make_field (LB_EDGE_INFINITE, 0, 0, 0, GLIDER), 0);
  g_autoptr (LbJumper) jumper = lb_jumper_new (LB_JUMPER_MEMORY);
  guint64 first;

  lb_history_set_cap (history, 256 * 1024);
  for (int i = 0; i < 100; i++)
    g_assert_true (lb_history_jump (history, jumper, 1 << 20, NULL, NULL, NULL, NULL));
  lb_history_get_range (history, &first, NULL);
  g_assert_cmpuint (first, ==, 0);
  g_assert_cmpuint (lb_history_get_memory (history, NULL), <=, 256 * 1024);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/timeline/colours-by-birth", test_colours_by_birth);
  g_test_add_func ("/timeline/colours-of-a-copy", test_colours_of_a_copy);
  g_test_add_func ("/timeline/resize", test_resize);
  g_test_add_func ("/timeline/reset", test_reset);
  g_test_add_func ("/timeline/stroke-while-running", test_stroke_while_running);
  g_test_add_func ("/timeline/snapshot", test_snapshot);
  g_test_add_func ("/timeline/outcome", test_outcome);
  g_test_add_func ("/timeline/thinning", test_thinning);
  g_test_add_func ("/timeline/flat-memory", test_flat_memory);
  g_test_add_func ("/timeline/jump-and-outcome", test_jump_and_outcome);
  g_test_add_func ("/timeline/jump-and-colours", test_jump_and_colours);
  g_test_add_func ("/timeline/colours-wrap", test_colours_wrap);
  g_test_add_func ("/timeline/only-the-goal-must-fit", test_only_the_goal_must_fit);
  g_test_add_func ("/timeline/jumps-keep-the-beginning", test_jumps_keep_the_beginning);
  return g_test_run ();
}
