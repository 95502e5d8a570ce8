/* `lifebridge-cli run` and `identify`, as a user calls them. */
#include "support/paths.h"
#include "tests/support/system.h"
#include "tests/support/testing.h"

#define PIPES (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE)
#define GLIDER_RLE "x = 3, y = 3\nbo$2bo$3o!\n"
#define ACORN_RLE "x = 7, y = 3\nbo$3bo$2o2b3o!\n"

typedef struct {
  const char *arguments, *input;
  int status;
  const char *expected; /* on standard output if the status is 0, otherwise on standard error */
} Call;

static GSubprocess *
start (GSubprocessLauncher *launcher, const char *arguments)
{
  g_autofree char *program = lb_paths_find_program ("lifebridge-cli");
  g_auto (GStrv) words = g_strsplit (arguments, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) argv = NULL;

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) words);
  argv = g_strv_builder_end (builder);
  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_subprocess_launcher_set_cwd (launcher, g_get_home_dir ());
  return g_subprocess_launcher_spawnv (launcher, (const char **) argv, NULL);
}

static void
check_calls (const Call *calls, gsize count)
{
  for (const Call *call = calls; call < calls + count; call++) {
    g_autoptr (GSubprocessLauncher) launcher =
        g_subprocess_launcher_new (PIPES | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autoptr (GSubprocess) process = start (launcher, call->arguments);
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;

    g_assert_true (g_subprocess_communicate_utf8 (process, call->input, NULL, &out, &err, NULL));
    g_test_message ("%s\n%s%s", call->arguments, out, err);
    g_assert_cmpint (g_subprocess_get_exit_status (process), ==, call->status);
    g_assert_nonnull (strstr (call->status ? err : out, call->expected));
    g_assert_cmpstr (call->status ? out : err, ==, "");
  }
}

static void
test_run (void)
{
  static const Call calls[] = {
    { "run - --json", "3o!", 0,
      "{\"event\": \"generation\", \"generation\": 0, \"population\": 3, \"cells\": [[0,0],[1,0],[2,0]], \"wrong\": [], \"unknown\": [], \"size\": null}\n" },
    { "run - --generations 1 --json", "3o!", 0, "[[1,-1],[1,0],[1,1]]" },
    { "run - --generations 1 --size 3x3 --edge dead", "3o!", 0,
      "Generation 1, population 3\n.O.\n.O.\n.O.\n" },
    { "run - --generations 1 --size 3x3 --json", "3o!", 0, "\"population\": 9," },
    { "run - --size 6x4 --json", "3o!", 0, "\"size\": [6,4]}" },
    { "run - --size 6x4 --json", "3o!", 0, "[[1,1],[2,1],[3,1]]" },
    { "run - --size 6x4 --at 5,3 --json", "3o!", 0, "[[0,3],[1,3],[5,3]]" },
    { "run - --at -7,9 --json", "x = 5, y = 2\n$2b3o!", 0, "[[-7,9],[-6,9],[-5,9]]" },
    { "run - --json", "#CXRLE Pos=-4,6\nx = 1, y = 1\no!", 0, "[[-4,6]]" },
    { "run - --json", "x = 1, y = 1, rule = B3/S23:T20,20\no!", 0, "[[10,10]]" },
    { "run - --edge infinite --generations 1 --json", "x = 3, y = 1, rule = B3/S23:T3,3\n3o!", 0,
      "\"population\": 3," },
    { "run - --rule B2/S --generations 1 --json", "2o!", 0, "[[0,-1],[1,-1],[0,1],[1,1]]" },
    { "run - --size 20x20 --at 0,0 --generations 80 --json", GLIDER_RLE, 0,
      "[[1,0],[2,1],[0,2],[1,2],[2,2]]" },
    { "run - --generations 9000000000000000001 --json", "3o!", 0, "[[1,-1],[1,0],[1,1]]" },
    { "run r-pentomino --generations 1103 --json", NULL, 0, "\"population\": 116," },
  };

  check_calls (calls, G_N_ELEMENTS (calls));
}

static void
test_output (void)
{
  static const Call calls[] = {
    { "run - --size 9x7 --at 0,0 --generations 4 --output a.rle", GLIDER_RLE, 0, "" },
    { "run a.rle --json", NULL, 0, "[[2,1],[3,2],[1,3],[2,3],[3,3]]" },
    { "run a.rle --generations 3 --output -", NULL, 0, "Gen=7" },
    { "run a.rle --output -", NULL, 0, "B3/S23:T9,7" },
    { "run a.rle --output b.cells --json", NULL, 0, "\"population\": 5," },
    { "run b.cells --at 0,0 --json", NULL, 0, "[[1,0],[2,1],[0,2],[1,2],[2,2]]" },
    { "run a.rle --output missing/a.rle", NULL, 1, "missing" },
    { "run a.rle --output a.doc", NULL, 2, "doc" },
    { "run a.rle --output - --json", NULL, 2, "standard output" },
  };

  check_calls (calls, G_N_ELEMENTS (calls));
}

static void
test_failures (void)
{
  static const Call calls[] = {
    { "run", NULL, 2, "FILE" },
    { "run glider blinker", NULL, 2, "too many" },
    { "run glider --generations -1", NULL, 2, "--generations" },
    { "run glider --size 4097x5", NULL, 2, "4096" },
    { "run glider --edge torus", NULL, 2, "--size" },
    { "run glider --rule B2/S34H", NULL, 2, "hexagonal" },
    { "run glider --rule B03/S23", NULL, 1, "B0" },
    { "run no-such-file.rle", NULL, 1, "no-such-file.rle" },
    { "run - --size 5x5", ACORN_RLE, 1, "7×3 cells, but the field is only 5×5" },
    { "run - --size 9x9 --edge dead --at 3,0", ACORN_RLE, 1, "between 0,0 and 2,6" },
    { "run - --at 999999999,0", ACORN_RLE, 1, "end of the plane" },
    { "run - --at 999999990,0 --generations 99", GLIDER_RLE, 1, "stopped at generation" },
    { "run glider --generations 8000000000", NULL, 1, "would measure 3×3 cells" },
    { "identify", NULL, 2, "FILE" },
    { "identify no-such-file.rle --json", NULL, 1, "no-such-file.rle" },
  };

  check_calls (calls, G_N_ELEMENTS (calls));
}

static void
test_identify (void)
{
  static const Call calls[] = {
    { "identify - --json", GLIDER_RLE, 0,
      "{\"kind\":\"spaceship\",\"period\":4,\"dx\":1,\"dy\":1,\"settles_at\":0," },
    { "identify - --json", "2o$2o!", 0,
      "{\"kind\":\"still life\",\"period\":1,\"dx\":0,\"dy\":0," },
    { "identify blinker --json", NULL, 0, "{\"kind\":\"oscillator\",\"period\":2," },
    { "identify - --json", "6bo$2o$bo3b3o!", 0,
      "{\"kind\":\"dies\",\"period\":0,\"dx\":0,\"dy\":0,\"settles_at\":130," },
    { "identify - --json", ACORN_RLE, 0, "\"settles_at\":5206,\"population\":633,\"escaping\":13" },
    { "identify - --generations 9 --json", ACORN_RLE, 0, "{\"kind\":\"unknown\",\"period\":null," },
    { "identify r-pentomino --census", NULL, 0, "6 spaceships fly away.\n     8  Block\n" },
    { "identify r-pentomino --census --json", NULL, 0,
      "{\"name\":\"Glider\",\"kind\":\"spaceship\",\"count\":6}" },
    { "identify - --size 3x3", "3o!", 0, "Dies out at generation 2.\n" },
  };

  check_calls (calls, G_N_ELEMENTS (calls));
}

/* Both runs would take for ever. */
static void
test_progress_on_a_terminal (void)
{
  static const char *const calls[] = {
    "run acorn --size 100x100 --rule B235/S23 --generations 9000000000000000000",
    "identify r-pentomino --size 4096x4096 --rule B2/S --generations 9000000000",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++) {
    g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (PIPES);
    g_autoptr (GInputStream) terminal = lb_test_attach_terminal (launcher);
    g_autoptr (GSubprocess) process = NULL;
    char character = 0;

    if (!terminal)
      return;
    process = start (launcher, calls[i]);
    /* Its end of the terminal would keep the reading from ending with the child. */
    g_clear_object (&launcher);
    while (character != '%' && g_input_stream_read (terminal, &character, 1, NULL, NULL) == 1)
      continue;
    g_subprocess_force_exit (process);
    g_subprocess_wait (process, NULL, NULL);
    g_assert_cmpint (character, ==, '%');
  }
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/commands/run", test_run);
  g_test_add_func ("/commands/output", test_output);
  g_test_add_func ("/commands/failures", test_failures);
  g_test_add_func ("/commands/identify", test_identify);
  g_test_add_func ("/commands/progress-on-a-terminal", test_progress_on_a_terminal);
  return g_test_run ();
}
