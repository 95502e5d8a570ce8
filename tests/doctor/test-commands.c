/* The command line when something goes wrong: faults, signals, and readers that stall. */
#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <sys/ioctl.h>

#include "tests/bridge/bench.h"
#include "tests/support/fields.h"
#include "tests/support/linked.h"

#define BOAT "OO./O.O/.O."

static const char *
port (LbSimulator *simulator)
{
  return lb_linked_get_port (simulator);
}

/* Takes the command. `errors` is a pattern for all of its standard error. */
static void
expect_end (Cli *cli, int status, const char *errors)
{
  g_assert_cmpint (cli_wait (cli), ==, status);
  if (!g_pattern_match_simple (errors, cli->errors))
    g_assert_cmpstr (cli->errors, ==, errors);
  cli_free (cli);
}

static void
skip_line (Cli *cli)
{
  g_autoptr (JsonObject) line = cli_read (cli);

  g_assert_nonnull (line);
}

/* Reads to the end, and returns every cell that was listed as wrong. */
static LbGrid
read_wrong (Cli *cli, gint64 *generation, gint64 *repairs)
{
  LbGrid wrong = { 0 };
  JsonObject *line;

  while ((line = cli_read (cli))) {
    wrong = lb_grid_or (wrong, cli_get_grid (line, "wrong"));
    *generation = json_object_get_int_member (line, "generation");
    *repairs = json_object_get_int_member_with_default (line, "repairs", 0);
    json_object_unref (line);
  }
  return wrong;
}

/* Takes the command. */
static void
expect_fault_told_once (Cli *cli, const char *errors)
{
  g_auto (GStrv) parts = NULL;

  g_assert_cmpint (cli_wait (cli), ==, 0);
  parts = g_strsplit (cli->errors, "left the rule", -1);
  g_assert_cmpuint (g_strv_length (parts), ==, 2);
  g_assert_true (g_pattern_match_simple (errors, cli->errors));
  cli_free (cli);
}

static void
test_doctor_json (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  Cli *cli = cli_start ("doctor --json --port %s", port (simulator));
  g_autofree char *line = NULL;

  g_assert_null (cli_read (cli));
  expect_end (cli, 0, "*");
  bench_do (simulator, "cut 2,1 nw");
  cli = cli_start ("doctor --json --port %s", port (simulator));
  line = g_data_input_stream_read_line (cli->output, NULL, NULL, NULL);
  g_assert_cmpstr (
      line, ==,
      "{\"problem\":\"The link from cell 1,0 to the southeast is cut or loose.\","
      "\"advice\":\"Push in or replace the wire from D9 of cell 1,0 to D5 of cell 2,1.\","
      "\"cell\":[1,0],\"direction\":\"se\"}");
  g_assert_null (cli_read (cli));
  expect_end (cli, 1, "*");
}

/* Returns the last line. */
static JsonObject *
step_blinker (LbSimulator *simulator, const char *options, const char *errors)
{
  JsonObject *line, *last = NULL;
  Cli *cli;

  bench_do (simulator, "set .../OOO/...");
  cli = cli_start ("step --generations 40 --port %s %s", port (simulator), options);
  while ((line = cli_read (cli))) {
    g_clear_pointer (&last, json_object_unref);
    last = line;
  }
  expect_end (cli, 0, errors);
  return last;
}

static void
test_race (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast " LB_TEST_RACING_CELLS);
  const char *options[] = { "--json --correct-race on", "--json" };
  g_autoptr (JsonObject) spoilt = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    g_autoptr (JsonObject) last = step_blinker (simulator, options[i], "*");

    lb_assert_grid (cli_get_grid (last, "cells"), lb_test_grid (".../OOO/..."));
    g_assert_cmpint (json_object_get_int_member (last, "corrections"), >, 0);
  }
  spoilt =
      step_blinker (simulator, "--json --correct-race off", "*north race*“--correct-race on”*");
  g_assert_cmpint (json_object_get_int_member (spoilt, "population"), ==, 0);
  expect_end (cli_start ("step --correct-race yes"), 2, "*“on” or “off”*");
}

/* The probes kill the cell, and neither the wand nor its one neighbour can bring it back. */
static void
test_doctor_cannot_put_back (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --wiring=direct --size=1x2");
  g_autoptr (JsonObject) finding = NULL;
  Cli *cli;

  bench_do (simulator, "set O/O");
  bench_do (simulator, "loose wand 0,1");
  cli = cli_start ("doctor --json --port %s", port (simulator));
  finding = cli_read (cli);
  g_assert_nonnull (finding);
  g_assert_cmpstr (json_object_get_string_member (finding, "problem"), ==,
                   "Cell 0,1 has a loose wand wire or a stuck sensor.");
  expect_end (cli, 1, "*could not be put back on every cell*");
}

static void
test_doctor_margins (void)
{
  static const char *const keys[] = { "result", "touch", "sag", "loads", "open-links", "retries" };
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --size=2x1");
  Cli *cli = cli_start ("doctor --margins --json --port %s", port (simulator));

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_autoptr (JsonObject) line = cli_read (cli);
    /* Neither cell has two neighbours. */
    gboolean is_measured = !g_str_equal (keys[i], "open-links");

    g_assert_cmpstr (json_object_get_string_member (line, "margin"), ==, keys[i]);
    g_assert_cmpint (!g_str_equal (json_object_get_string_member (line, "state"), "unmeasured"), ==,
                     is_measured);
    g_assert_cmpint (json_object_has_member (line, "value"), ==, is_measured);
  }
  g_assert_null (cli_read (cli));
  expect_end (cli, 0, "*");
}

static void
test_doctor_find_shape (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --size=2x1");

  expect_end (cli_start ("doctor --find-shape --port %s", port (simulator)), 0,
              "*the same shape as before*");
  expect_end (cli_start ("doctor --find-shape --simulate 2x1 --wiring bus"), 1,
              "*The bus finds the cells’ shape by itself.*");
}

static Cli *
start_doctor (LbSimulator *simulator, const char *options)
{
  gint64 pulses;
  Cli *cli;

  bench_do (simulator, "set " BOAT);
  pulses = bench_get_number (simulator, "pulses");
  cli = cli_start ("doctor %s --port %s", options, port (simulator));
  /* The search for the phase takes fewer pulses than this. */
  lb_test_wait_until (bench_get_number (simulator, "pulses") > pulses + (gint64) 4 * LB_PULSES);
  return cli;
}

static void
test_doctor_interrupted (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--size=3x3");
  Cli *cli = start_doctor (simulator, "--wait 60");

  g_subprocess_send_signal (cli->process, SIGINT);
  expect_end (cli, 1, "*interrupted*");
  g_assert_cmpstr (bench_do (simulator, "leds"), ==, BOAT);

  cli = start_doctor (simulator, "--wait 60");
  bench_do (simulator, "unplug");
  bench_do (simulator, "wait 300");
  bench_do (simulator, "plug");
  expect_end (cli, 0, "*Waiting*is back*");
  g_assert_cmpstr (bench_do (simulator, "leds"), ==, BOAT);

  cli = start_doctor (simulator, "--wait 0");
  bench_do (simulator, "unplug");
  expect_end (cli, 1, "*did not return*could not be put back*");
}

static void
test_fault_told_once (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  Cli *cli;

  bench_do (simulator, "cut 1,1 w");
  bench_do (simulator, "set .../OOO/...");
  expect_fault_told_once (cli_start ("step --generations 3 --port %s", port (simulator)),
                          "*once*loose link of cell 1,1*lifebridge-cli doctor*");

  cli = cli_start ("watch --generations 2 --json --port %s", port (simulator));
  skip_line (cli);
  for (int i = 0; i < 2; i++) {
    bench_do (simulator, "set .../OOO/...");
    bench_do (simulator, "button");
  }
  expect_fault_told_once (cli, "*cell 1,1*");
}

static void
test_stuck_cell_by_wand (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --wiring=direct");
  gint64 generation = 0, repairs = 0;
  LbGrid wrong;
  Cli *cli;

  bench_do (simulator, "stuck 0,0 dead");
  cli = cli_start ("extend glider --size 12x12 --at 0,0 --patch 4,4 --generations 12 --rate 50 "
                   "--json --port %s",
                   port (simulator));
  wrong = read_wrong (cli, &generation, &repairs);
  lb_assert_grid (wrong, lb_test_grid ("////....O"));
  expect_fault_told_once (cli, "*cell 0,0*");
}

static void
test_refused_reload (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast");
  Cli *cli =
      cli_start ("extend block --size 9x9 --at 3,3 --patch 3,3 --clock panel --generations 1 "
                 "--json --port %s",
                 port (simulator));
  gint64 generation = 0, repairs = 0;
  LbGrid wrong;

  skip_line (cli);
  bench_do (simulator, "hold-reset");
  bench_do (simulator, "stuck 2,2 alive");
  bench_do (simulator, "release-reset");
  /* In the bridge's time, this is ample for its greeting and the reload. */
  bench_do (simulator, "wait 8000");
  bench_do (simulator, "button");
  wrong = read_wrong (cli, &generation, &repairs);
  g_assert_true (lb_grid_get (&wrong, 5, 5));
  expect_fault_told_once (cli, "*Cell 2,2 does not follow the wand*");
}

static void
test_bus_grows (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --wiring=bus");
  Cli *cli = cli_start ("step --generations 30 --json --port %s", port (simulator));
  gint64 generation = 0, repairs = 0;

  skip_line (cli);
  skip_line (cli);
  g_assert_cmpstr (bench_do (simulator, "add 3,1"), ==, "ok");
  read_wrong (cli, &generation, &repairs);
  g_assert_cmpint (generation, ==, 30);
  expect_end (cli, 0, "*");
}

static void
test_bus_with_unknown_cell (void)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --wiring=bus --size=5x3");
  gint64 generation = 0, repairs = 0;
  Cli *cli;

  bench_do (simulator, "cut 1,1 w");
  bench_do (simulator, "cut 4,1 w");
  bench_do (simulator, "remove 3,2");
  cli = cli_start ("extend blinker --size 9x9 --patch 2,2 --at 2,3 --generations 2 --repair --json "
                   "--port %s",
                   port (simulator));
  read_wrong (cli, &generation, &repairs);
  g_assert_cmpint (repairs, >, 0);
  expect_fault_told_once (cli, "*");
  g_assert_cmpstr (bench_do (simulator, "leds"), ==, "...../OOO../.....");
}

static void
test_load (void)
{
  g_autofree char *path = make_file ("blind.lifelayout", "");
  g_autoptr (LbSimulator) simulator = NULL;
  g_autofree char *options = g_strdup_printf ("--fast --layout=%s", path);
  LbLayout layout;

  g_assert_true (lb_layout_init (&layout, 3, 3, NULL, LB_WIRING_DIRECT, NULL));
  layout.lines[0][0].sense = LB_NO_LINE;
  g_assert_true (lb_layout_save (&layout, path, NULL));
  simulator = bench_start_simulator (options);
  expect_end (cli_start ("load block --at 0,0 --port %s", port (simulator)), 0,
              "*1 cell has no reading*not confirmed*");

  g_clear_object (&simulator);
  simulator = bench_start_simulator ("--fast --wiring=bus --size=2x2");
  bench_do (simulator, "remove 0,0");
  expect_end (cli_start ("load block --port %s", port (simulator)), 1, "?*");
}

static gboolean
catches_signals (Cli *cli)
{
  g_autofree char *path =
      g_strdup_printf ("/proc/%s/status", g_subprocess_get_identifier (cli->process));
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents (path, &status, NULL, NULL));
  return g_ascii_strtoull (strstr (status, "SigCgt:") + strlen ("SigCgt:"), NULL, 16) >>
             (SIGHUP - 1) &
         1;
}

static void
test_interrupted (void)
{
  static const struct {
    const char *command;
    int status;
  } cases[] = {
    { "load block", 1 },
    { "step", 0 },
    { "doctor", 1 },
    { "watch --generations 1", 0 },
    { "extend glider --generations 1", 0 },
    { "watch", 0 },
    { "extend glider", 0 },
    { "play tour", 0 },
  };
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--size=3x3");

  /* With a bridge that never greets, none of them can get done. */
  bench_do (simulator, "hold-reset");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    Cli *cli = cli_start ("%s --port %s", cases[i].command, port (simulator));

    while (!catches_signals (cli))
      g_usleep (1000);
    g_subprocess_send_signal (cli->process, SIGINT);
    expect_end (cli, cases[i].status, cases[i].status ? "*interrupted before*" : "*");
  }
}

static void
test_stalled_reader (void)
{
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --demo");
  g_autoptr (GString) blocks = g_string_new (NULL);
  g_autofree char *wide = NULL;

  /* Its lines of JSON are longer than a pipe takes at once. */
  for (int row = 0; row < 2; row++) {
    for (int i = 0; i < 400; i++)
      g_string_append (blocks, "2o2b");
    g_string_append_c (blocks, row ? '!' : '$');
  }
  wide = make_file ("blocks.rle", blocks->str);

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++) {
    Cli *cli = cli_start ("extend %s --edge infinite --at 50,50 --rate 100 --json --port %s",
                          i ? wide : "glider", port (simulator));
    int fd = g_file_descriptor_based_get_fd (
        G_FILE_DESCRIPTOR_BASED (g_subprocess_get_stdout_pipe (cli->process)));
    gint64 generation = 0, repairs = 0, pulses;
    int before, waiting = 0;

    g_assert_cmpint (fcntl (fd, F_SETPIPE_SZ, 4096), >, 0);
    do {
      before = waiting;
      bench_do (simulator, "wait 1000");
      g_assert_no_errno (ioctl (fd, FIONREAD, &waiting));
    } while (waiting == 0 || waiting != before);

    g_subprocess_send_signal (cli->process, signals[i]);
    lb_test_wait_until (!g_subprocess_get_identifier (cli->process));
    /* This fails on a line that is not whole. */
    read_wrong (cli, &generation, &repairs);
    expect_end (cli, 0, "*");

    pulses = bench_get_number (simulator, "pulses");
    bench_do (simulator, "wait 1000");
    g_assert_cmpint (bench_get_number (simulator, "pulses"), >, pulses);
  }
}

static void
test_output_files (void)
{
  /* This chaos does not repeat, so it would take far longer than the test may. */
  const char *endless =
      "run acorn --size 100x100 --rule B235/S23 --generations 1000000000000 --output";
  g_autofree char *picture = make_path ("x.png");
  g_autofree char *contents = NULL;
  g_autoptr (JsonObject) state = NULL;
  Cli *cli;

  expect_end (cli_start ("%s x.doc", endless), 2, "*x.doc*names no format*");
  expect_end (cli_start ("%s /nonexistent/x.rle", endless), 1, "*/nonexistent/x.rle*");
  expect_end (cli_start ("convert missing.rle /nonexistent/x.png"), 1, "*/nonexistent/x.png*");

  expect_end (cli_start ("run blinker --generations 1 --output %s", picture), 0, "");
  g_assert_true (g_file_get_contents (picture, &contents, NULL, NULL));
  g_assert_true (g_str_has_prefix (contents, "\x89PNG"));
  cli = cli_start ("run %s --size 5x5 --at 0,0 --json", picture);
  state = cli_read (cli);
  lb_assert_grid (cli_get_grid (state, "cells"), lb_test_grid ("O/O/O"));
  expect_end (cli, 0, "");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/commands/doctor/json", test_doctor_json);
  g_test_add_func ("/commands/doctor/cannot-put-back", test_doctor_cannot_put_back);
  g_test_add_func ("/commands/doctor/margins", test_doctor_margins);
  g_test_add_func ("/commands/doctor/find-shape", test_doctor_find_shape);
  g_test_add_func ("/commands/doctor/interrupted", test_doctor_interrupted);
  g_test_add_func ("/commands/fault-told-once", test_fault_told_once);
  g_test_add_func ("/commands/race", test_race);
  g_test_add_func ("/commands/stuck-cell-by-wand", test_stuck_cell_by_wand);
  g_test_add_func ("/commands/refused-reload", test_refused_reload);
  g_test_add_func ("/commands/bus/grows", test_bus_grows);
  g_test_add_func ("/commands/bus/unknown-cell", test_bus_with_unknown_cell);
  g_test_add_func ("/commands/load", test_load);
  g_test_add_func ("/commands/interrupted", test_interrupted);
  g_test_add_func ("/commands/stalled-reader", test_stalled_reader);
  g_test_add_func ("/commands/output-files", test_output_files);
  return g_test_run ();
}
