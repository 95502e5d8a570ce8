/* What the app concludes from watching. */
#include "device/commands.h"
#include "doctor/evidence.h"
#include "doctor/tally.h"
#include "tests/doctor/model.h"
#include "tests/doctor/visit.h"

typedef struct {
  LbModel model;
  LbTally tally;
  int x, y;
  LbDirection direction;
} Watch;

static Watch
new_watch (double race)
{
  Watch watch = { .model.race = race };

  g_assert_true (lb_layout_init (&watch.model.layout, 3, 3, NULL, LB_WIRING_DIRECT, NULL));
  watch.model.layout.own_cells = race == 0;
  return watch;
}

/* Fails if it ever blames a sound link. */
static LbSuspect
watch_random_states (Watch *watch, int generations)
{
  LbSuspect suspect = LB_SUSPECT_NOTHING;

  for (int i = 0; i < generations; i++) {
    LbProbePattern pattern = { .alive =
                                   lb_test_grid_from_bits (g_test_rand_int_range (0, 512), 3, 3) };
    LbGrid result = lb_model_step (&watch->model, &pattern);

    lb_tally_add (&watch->tally, &watch->model.layout, &pattern, &result,
                  &watch->model.layout.cells);
    suspect = lb_tally_get_suspect (&watch->tally, &watch->x, &watch->y, &watch->direction);
    if (suspect == LB_SUSPECT_LINK)
      g_assert_true (watch->model.cut[watch->y][watch->x] >> watch->direction & 1);
  }
  return suspect;
}

static void
test_each_link (void)
{
  for (int i = 0; i < 2 * 9 * LB_N_DIRECTIONS; i++) {
    Watch watch = new_watch (i % 2 ? 0.4 : 0);
    int x = i / 2 % 3, y = i / 6 % 3;

    if (lb_layout_link_is_open (&watch.model.layout, x, y, i / 18))
      continue;
    g_assert_cmpint (watch_random_states (&watch, 100), ==,
                     i % 2 ? LB_SUSPECT_RACE : LB_SUSPECT_NOTHING);
    lb_model_cut (&watch.model, x, y, i / 18);
    g_assert_cmpint (watch_random_states (&watch, 200), ==, LB_SUSPECT_LINK);
  }
}

static void
assert_suspicion (LbEvidence *evidence, const char *wanted)
{
  g_autofree char *found = lb_visit_abridge (lb_evidence_get_suspicion (evidence));

  g_assert_cmpstr (found, ==, wanted);
}

static void
press (LbRig *rig, const char *rows)
{
  guint generations = rig->generations;

  lb_rig_do (rig, "set %s", rows);
  lb_rig_do (rig, "button");
  lb_test_wait_until (rig->generations > generations);
}

static void
test_watching (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast");
  g_autoptr (LbEvidence) evidence = lb_evidence_new (rig->world);

  lb_rig_do (rig, "cut 1,1 w");
  /* The middle of a blinker dies by either of its two links. */
  press (rig, ".../OOO/...");
  assert_suspicion (evidence, "");
  press (rig, ".../.OO/..O");
  assert_suspicion (evidence, "link 0,1 e");
  g_assert_cmpint (lb_bridge_get_clock (rig->bridge), ==, LB_CLOCK_OWNER_PANEL);

  lb_rig_do (rig, "mend 1,1 w");
  press (rig, ".../OOO/...");
  assert_suspicion (evidence, "");
}

static void
assert_says (LbEvidence *evidence, const char *wanted)
{
  g_autofree char *text = lb_evidence_describe (evidence);

  g_assert_cmpstr (text, ==, wanted);
}

static void
count (guint *calls)
{
  ++*calls;
}

static void
test_sentence (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast");
  g_autoptr (LbEvidence) evidence = lb_evidence_new (rig->world);
  LbLoan *loan = lb_world_borrow (rig->world, LB_BORROWER_LESSON, NULL);
  LbLayout turned = *lb_world_get_layout (rig->world);
  guint news = 0;

  g_signal_connect_swapped (evidence, "news", G_CALLBACK (count), &news);
  lb_rig_do (rig, "cut 1,1 w");
  press (rig, ".../OOO/...");
  g_assert_cmpuint (rig->wrong, ==, 1);
  lb_loan_return (loan);
  lb_rig_wait_idle (rig);
  lb_test_wait_until (lb_bridge_get_clock (rig->bridge) == LB_CLOCK_OWNER_PANEL);
  assert_says (evidence, NULL);

  press (rig, ".../OOO/...");
  assert_says (evidence,
               "A cell has left the rule once. The likely cause is a loose link of cell 1,1.");
  for (int i = 0; i < 3; i++)
    press (rig, ".../OOO/...");
  assert_says (evidence,
               "Cells have left the rule 4 times. The likely cause is a loose link of cell 1,1.");
  g_assert_cmpuint (news, ==, 1);

  press (rig, ".../.OO/..O");
  lb_rig_do (rig, "mend 1,1 w");
  press (rig, ".../OOO/...");
  lb_rig_reset (rig, 0, 0);
  lb_rig_wait_idle (rig);
  assert_says (
      evidence,
      "Cells have left the rule 4 times. The likely cause is the link from cell 0,1 to the east.");
  g_assert_cmpuint (news, ==, 2);

  turned.quarter_turns = 1;
  lb_bridge_write_layout (rig->bridge, &turned, NULL, NULL);
  lb_test_wait_until (lb_world_get_layout (rig->world)->quarter_turns == 1);
  assert_says (evidence, NULL);
}

static void
test_refusal_while_paused (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast");
  g_autoptr (LbEvidence) evidence = lb_evidence_new (rig->world);
  guint news = 0;

  g_signal_connect_swapped (evidence, "news", G_CALLBACK (count), &news);
  g_assert_true (lb_world_set_mode (rig->world, LB_MODE_EXTEND, NULL));
  lb_world_pause (rig->world);
  lb_rig_wait_idle (rig);
  lb_rig_do (rig, "hold-reset");
  lb_rig_do (rig, "stuck 2,0 alive");
  lb_rig_do (rig, "release-reset");
  lb_test_wait_until (news);
  g_assert_cmpuint (rig->generations, ==, 0);
  assert_says (
      evidence,
      "A cell has left the rule once. Cell 2,0 does not follow the wand: it may be stuck, or have a loose wire.");
}

static void
test_race (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast " LB_TEST_RACING_CELLS);
  g_autoptr (LbEvidence) evidence = lb_evidence_new (rig->world);

  /* Whether a press brings the race is chance. It takes about 100, and at times over 200. */
  for (int i = 0; i < 3000 && !lb_evidence_get_suspicion (evidence); i++)
    press (rig, i % 2 ? ".O./.O./.O." : "OO./O.O/.O.");
  assert_suspicion (evidence, "race");
}

static void
test_ring (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast");
  g_autoptr (LbEvidence) evidence = lb_evidence_new (rig->world);
  const LbPoint patch = { 2, 2 };
  const LbFinding *suspicion = NULL;

  lb_rig_do (rig, "loose ring 0,1 w");
  for (int i = 0; i < 200 && !(suspicion && suspicion->has_direction); i++) {
    LbField *field = lb_field_new (LB_EDGE_TORUS, 7, 7);

    for (int cell = 0; cell < 49; cell++)
      lb_field_set (field, cell % 7, cell / 7, g_test_rand_double () < 0.4);
    g_assert_true (lb_world_open (rig->world, LB_MODE_EXTEND, field, &patch, NULL));
    lb_rig_step (rig, 2);
    suspicion = lb_evidence_get_suspicion (evidence);
  }
  assert_suspicion (evidence, "ring 0,1 w");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/evidence/each-link", test_each_link);
  g_test_add_func ("/evidence/watching", test_watching);
  g_test_add_func ("/evidence/sentence", test_sentence);
  g_test_add_func ("/evidence/refusal-while-paused", test_refusal_while_paused);
  g_test_add_func ("/evidence/race", test_race);
  g_test_add_func ("/evidence/ring", test_ring);
  return g_test_run ();
}
