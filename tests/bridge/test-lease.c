/* The artwork outlives the laptop. */
#include "tests/bridge/bench.h"
#include "tests/support/linked.h"

/* The panel goes on with whole generations, and leaves the cells between two. */
static void
check_runs_on (LbSimulator *simulator)
{
  gint64 pulses = bench_get_number (simulator, "pulses");

  bench_do (simulator, "wait 100");
  g_assert_cmpstr (bench_do (simulator, "driven"), ==, "none");
  g_assert_cmpint (bench_get_number (simulator, "pulses"), >=, pulses + LB_PULSES);

  bench_do (simulator, "switch manual");
  /* The bridge may have to finish a generation that a panel without the mark has left open. */
  bench_do (simulator, "wait 120");
  g_assert_cmpstr (bench_do (simulator, "driven"), ==, "none");
  g_assert_cmpint (bench_get_number (simulator, "pulses") % LB_PULSES, ==, 0);
  bench_do (simulator, "set .../OOO/...");
  bench_do (simulator, "button");
  g_assert_cmpstr (bench_do (simulator, "leds"), ==, ".O./.O./.O.");
  bench_do (simulator, "switch auto");
}

static void
test_kills (gconstpointer options)
{
  static const char *const commands[] = {
    "extend r-pentomino",
    "extend r-pentomino --clock panel --repair",
    "extend r-pentomino --rate 50",
    "step --generations 100000",
    "step --generations 9 --rate 0.01",
  };
  g_autoptr (LbSimulator) simulator = bench_start_simulator (options);

  for (guint i = 0; i < lb_test_count (3, 35); i++) {
    g_autoptr (Cli) cli = cli_start ("%s --json --port %s", commands[(i + strlen (options)) % 5],
                                     lb_linked_get_port (simulator));
    g_autoptr (JsonObject) start = cli_read (cli);

    g_assert_nonnull (start);
    bench_do (simulator, "wait %d", g_test_rand_int_range (1, 400));
    g_subprocess_force_exit (cli->process);
    g_assert_cmpint (cli_wait (cli), ==, -SIGKILL);
    bench_do (simulator, "wait 2900");
    check_runs_on (simulator);
  }
}

static void
test_endings (void)
{
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --demo");

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++) {
    g_autoptr (Cli) cli =
        cli_start ("extend glider --json --port %s", lb_linked_get_port (simulator));
    g_autoptr (JsonObject) start = cli_read (cli);

    g_assert_nonnull (start);
    g_subprocess_send_signal (cli->process, signals[i]);
    g_assert_cmpint (cli_wait (cli), ==, 0);
    bench_do (simulator, "wait 200");
    check_runs_on (simulator);
  }
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_data_func ("/lease/kills/chain", "--fast --demo", test_kills);
  g_test_add_data_func ("/lease/kills/direct",
                        "--fast --demo --wiring direct --panel-firmware @plain-panel.elf",
                        test_kills);
  g_test_add_func ("/lease/endings", test_endings);
  return g_test_run ();
}
