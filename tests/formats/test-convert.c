/* lifebridge-cli convert and patterns, as a user runs them. */
#include "formats/formats.h"
#include "support/paths.h"
#include "tests/support/cells.h"
#include "tests/support/testing.h"

#define NAMED                                                                                      \
  "#N <b>Tom & “Jerry”</b>\n#C ]]> --> <script>\nx = 3, y = 2, rule = B36/S23:T9,7\n2o$b2o!\n"

typedef struct {
  int status;
  char *out, *err;
} Result;

static void
result_clear (Result *result)
{
  g_free (result->out);
  g_free (result->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Result, result_clear)

/* Runs in the test's own home folder, with NAMED on standard input if that is read. */
static Result
run (const char *command, const char *first, const char *second)
{
  g_autofree char *program = lb_paths_find_program ("lifebridge-cli");
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) child = NULL;
  const char *input = g_strcmp0 (first, "-") == 0 ? NAMED : NULL;
  Result result;

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_subprocess_launcher_set_cwd (launcher, g_get_home_dir ());
  child = g_subprocess_launcher_spawn (launcher, NULL, program, command, first, second, NULL);
  g_assert_true (
      g_subprocess_communicate_utf8 (child, input, NULL, &result.out, &result.err, NULL));
  result.status = g_subprocess_get_exit_status (child);
  return result;
}

static char *
read_back (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
test_through (gconstpointer name)
{
  g_auto (Result) direct = run ("convert", "-", "-");
  g_auto (Result) there = run ("convert", "-", name);
  g_auto (Result) back = run ("convert", name, "-");

  g_assert_cmpint (there.status, ==, 0);
  g_assert_cmpstr (there.err, ==, "");
  g_assert_true (g_str_has_suffix (direct.out, NAMED));
  g_assert_cmpstr (back.out, ==, direct.out);
}

static void
test_sheet (void)
{
  g_auto (Result) result = run ("convert", "-", "out.csv");
  g_autofree char *text = read_back ("out.csv");

  g_assert_cmpstr (text, ==, "1,1,0\n0,1,1\n");
  g_assert_nonnull (strstr (result.err, "keep the rule"));
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer all,
              GError **error)
{
  g_string_append_len (all, text, (gssize) length);
}

static void
test_markup_in_svg (void)
{
  static const GMarkupParser parser = { .text = collect_text };
  g_auto (Result) result = run ("convert", "-", "out.svg");
  g_autofree char *svg = read_back ("out.svg");
  g_autoptr (GString) shown = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, shown, NULL);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));
  g_assert_nonnull (strstr (shown->str, "<b>Tom & “Jerry”</b>"));
  g_assert_nonnull (strstr (shown->str, "]]> --> <script>"));
}

static void
test_failures (void)
{
  static const struct {
    const char *in, *out, *message;
    int status;
  } cases[] = {
    { "glider", "out.doc", ".rle", 2 },
    { "glidre", "out.rle", "built-in", 1 },
    { "gone.rle", "out.rle", "no such file", 1 },
    { ".", "out.rle", "folder", 1 },
    { "glider", "gone/out.rle", "Cannot write “gone/out.rle”", 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Result) result = run ("convert", cases[i].in, cases[i].out);
    g_autofree char *text = read_back (cases[i].out);

    g_assert_cmpint (result.status, ==, cases[i].status);
    g_assert_nonnull (strstr (result.err, cases[i].message));
    g_assert_null (text);
  }
}

static void
test_patterns (void)
{
  g_auto (Result) result = run ("patterns", "--search", "F-pentomino");

  g_assert_cmpstr (result.out, ==,
                   "Methuselahs\n  r-pentomino         Settles after 1103 generations\n");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_data_func ("/convert/through/rle", "OUT.RLE", test_through);
  g_test_add_data_func ("/convert/through/plaintext", "out.cells", test_through);
  g_test_add_data_func ("/convert/through/life-1.06", "out.lif", test_through);
  g_test_add_data_func ("/convert/through/png", "out.png", test_through);
  g_test_add_data_func ("/convert/through/umlauts", "Größe 生命.png", test_through);
  g_test_add_func ("/convert/sheet", test_sheet);
  g_test_add_func ("/convert/markup-in-svg", test_markup_in_svg);
  g_test_add_func ("/convert/failures", test_failures);
  g_test_add_func ("/patterns/search", test_patterns);
  return g_test_run ();
}
