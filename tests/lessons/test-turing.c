/* The tour of the Turing machine, against a plain Turing machine with the same program. */
#include "formats/golly.h"
#include "tests/lessons/golly.h"
#include "tests/lessons/pupil.h"

#define PERIOD 11040
#define LAST_STOP 3

typedef struct {
  int tape[16], head, state;
} Machine;

/* By state and symbol, as the notes in the pattern's file give it. A move of 0 halts. */
static const struct {
  int state, symbol, move;
} program[3][3] = {
  { { 2, 0, 1 }, { 1, 2, 1 }, { 0, 2, -1 } },
  { { 0, 2, -1 }, { 0 }, { 1, 2, 1 } },
  { { 0 }, { 0 }, { 2, 1, 1 } },
};

static gboolean
step (Machine *machine)
{
  int state = machine->state, symbol = machine->tape[machine->head];

  machine->tape[machine->head] = program[state][symbol].symbol;
  machine->head += program[state][symbol].move;
  machine->state = program[state][symbol].state;
  return program[state][symbol].move != 0;
}

static guint64
get_generation (Pupil *pupil)
{
  return lb_timeline_get_generation (lb_world_get_timeline (pupil->world));
}

static void
test_program (void)
{
  g_autoptr (Pupil) pupil = pupil_new (NULL);
  const LbLessonStatus *status = pupil->status;
  Machine plain = { .tape = { [5] = 1, [6] = 1 }, .head = 6 };
  gboolean runs = TRUE;
  int steps = 0;

  if (!install_machine ())
    return;
  pupil_open (pupil, "turing", LAST_STOP);
  g_assert_cmpuint (lb_field_get_population (lb_world_get_field (pupil->world)), ==, 36549);
  /* The button completes a step that has begun. */
  lb_world_step (pupil->world, 100);
  lb_test_wait_until (!lb_world_get_busy (pupil->world));
  while (runs && steps < (int) lb_test_count (1, 100)) {
    pupil_act (pupil);
    g_assert_cmpint (status->machine.steps, ==, ++steps);
    g_assert_cmpuint (get_generation (pupil), ==, (guint64) steps * PERIOD);
    g_assert_cmpint (status->machine.state, ==, plain.state);
    g_assert_cmpint (status->machine.symbol, ==, plain.tape[plain.head]);
    g_assert_false (status->machine.halted || status->done);
    runs = step (&plain);
  }
  if (!g_test_thorough ())
    return;
  g_assert_cmpint (steps, ==, 16);
  /* Two quick clicks are two steps. */
  lb_lesson_player_act (pupil->player);
  pupil_act (pupil);
  g_assert_cmpint (status->machine.steps, ==, 18);
  g_assert_true (status->machine.halted && status->done);
}

static void
assert_trouble (Pupil *pupil, const char *text)
{
  lb_lesson_player_go_to (pupil->player, 0);
  lb_test_wait_until (!pupil->status->working);
  pupil_act (pupil);
  g_assert_true (pupil->status->verdict == LB_VERDICT_TROUBLE && !pupil->status->done);
  g_assert_nonnull (strstr (pupil->status->feedback, text));
  g_assert_cmpuint (get_generation (pupil), ==, 0);
}

static void
test_missing (void)
{
  g_autoptr (Pupil) pupil = pupil_new (NULL);

  g_assert_true (lb_lesson_player_start (pupil->player, lb_lessons_find ("turing"), NULL));
  assert_trouble (pupil, lb_golly_get_advice ());
  install_as_machine ("x = 3, y = 1\n3o!");
  assert_trouble (pupil, "is not the machine");
  install_as_machine ("x = 3, y = 1\n3?!");
  assert_trouble (pupil, MACHINE_FILE);
}

static void
test_left_while_loading (void)
{
  g_autoptr (Pupil) pupil = pupil_new (NULL);

  if (!install_machine ())
    return;
  lb_lesson_player_start (pupil->player, lb_lessons_find ("turing"), NULL);
  pupil_take (pupil, "torus");
  lb_lesson_player_start (pupil->player, lb_lessons_find ("turing"), NULL);
  lb_lesson_player_stop (pupil->player);
  g_assert_cmpuint (lb_field_get_population (lb_world_get_field (pupil->world)), ==, 0);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/turing/program", test_program);
  g_test_add_func ("/turing/missing", test_missing);
  g_test_add_func ("/turing/left-while-loading", test_left_while_loading);
  return g_test_run ();
}
