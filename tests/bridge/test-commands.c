/* lifebridge-cli watch, load, step and extend, as a script would use them. */
#include "tests/bridge/bench.h"
#include "tests/support/linked.h"

static void
expect (Cli *cli, const char *event, int generation, const char *cells, const char *wrong)
{
  g_autoptr (JsonObject) line = cli_read (cli);
  LbGrid alive = lb_test_grid (cells);

  g_assert_nonnull (line);
  g_assert_cmpstr (json_object_get_string_member (line, "event"), ==, event);
  g_assert_cmpint (json_object_get_int_member (line, "generation"), ==, generation);
  g_assert_cmpint (json_object_get_int_member (line, "population"), ==, lb_grid_count (&alive));
  lb_assert_grid (cli_get_grid (line, "cells"), alive);
  lb_assert_grid (cli_get_grid (line, "wrong"), lb_test_grid (wrong));
  lb_assert_grid (cli_get_grid (line, "unknown"), lb_test_grid (""));
}

static void
expect_end (Cli *cli, int status, const char *errors)
{
  g_assert_null (cli_read (cli));
  g_assert_cmpint (cli_wait (cli), ==, status);
  g_assert_true (g_pattern_match_simple (errors, cli->errors));
  cli_free (cli);
}

static void
test_story (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  const char *port = lb_linked_get_port (simulator);
  Cli *cli = cli_start ("load blinker --json --at 0,0 --port %s", port);

  expect (cli, "start", 0, "OOO", "");
  expect_end (cli, 0, "");

  cli = cli_start ("step --generations 2 --json --port %s", port);
  expect (cli, "start", 0, "OOO", "");
  expect (cli, "generation", 1, ".O./.O.", "");
  expect (cli, "generation", 2, "", "");
  expect_end (cli, 0, "");

  cli = cli_start ("watch --generations 1 --json --port %s", port);
  expect (cli, "start", 0, "", "");
  bench_do (simulator, "wand 2,0");
  expect (cli, "touch", 0, "..O", "");
  bench_do (simulator, "button");
  expect (cli, "generation", 1, "", "");
  expect_end (cli, 0, "");

  bench_do (simulator, "cut 1,0 w");
  cli = cli_start (
      "extend blinker --size 6x5 --patch 2,2 --at 2,2 --generations 1 --repair --json --port %s",
      port);
  expect (cli, "start", 0, "//..OOO", "");
  expect (cli, "generation", 1, "/...O/...O/...O", "//...O");
  expect_end (cli, 0, "*left the rule*");
  g_assert_cmpstr (bench_do (simulator, "leds"), ==, ".O./.O./...");
}

static void
test_by_wand_says_so (void)
{
  Cli *cli =
      cli_start ("extend blinker --size 5x5 --generations 0 --json --simulate 3x3 --wiring direct");

  expect (cli, "start", 0, "//.OOO", "");
  expect_end (cli, 0, "*PC does the edge cells*");
}

static void
test_errors (void)
{
  expect_end (cli_start ("watch --port /nonexistent/ttyUSB9"), 1, "*/nonexistent/ttyUSB9*");
  expect_end (cli_start ("load /nonexistent.rle --simulate 3x3"), 1, "*/nonexistent.rle*");
  expect_end (cli_start ("load glider --simulate 2x2"), 1, "*3×3*2×2*lifebridge-cli extend*");
  expect_end (cli_start ("load glider --at 1,0 --simulate 3x3"), 1, "*1,0*");
  expect_end (cli_start ("extend gosper-glider-gun --generations 1 --simulate 3x3"), 1,
              "*36×9*20×20*");
  expect_end (cli_start ("extend glider --size 4x9 --simulate 3x3"), 1, "*4×9*5×5*");
  expect_end (cli_start ("extend glider --edge dead --patch 18,0 --simulate 3x3"), 1,
              "*18,0*17,17*");
  expect_end (cli_start ("watch"), 1, "?*");

  expect_end (cli_start ("load --simulate 3x3"), 2, "*FILE*");
  expect_end (cli_start ("step --simulate 3x3 --rate 0"), 2, "*--rate*");
  expect_end (cli_start ("step --simulate 21x3"), 2, "*--simulate*20*");
  expect_end (cli_start ("watch --simulate 3x3 --port /dev/null"), 2, "*only one*");
  expect_end (cli_start ("extend glider --simulate 3x3 --rate 5 --clock panel"), 2, "*only one*");
}

static void
test_waits_for_the_bridge (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  Cli *cli = cli_start ("watch --json --wait 2 --port %s", lb_linked_get_port (simulator));

  expect (cli, "start", 0, "", "");
  bench_do (simulator, "unplug");
  bench_do (simulator, "wand 0,0");
  bench_do (simulator, "plug");
  expect (cli, "touch", 0, "O", "");
  bench_do (simulator, "unplug");
  expect_end (cli, 1, "*is back*did not return within 2 s*");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/commands/story", test_story);
  g_test_add_func ("/commands/by-wand", test_by_wand_says_so);
  g_test_add_func ("/commands/errors", test_errors);
  g_test_add_func ("/commands/waiting", test_waits_for_the_bridge);
  return g_test_run ();
}
