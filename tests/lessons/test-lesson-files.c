/* Lessons that teachers write: what is read, what is refused and where, and the folder. */
#include <glib/gstdio.h>

#include "formats/stored.h"
#include "lessons/lesson-file.h"
#include "lessons/progress.h"
#include "tests/lessons/pupil.h"
#include "tests/support/testing.h"

#define HEAD "[Lesson]\nTitle=T\n[a]\nText=Q\n"
#define ASK HEAD "Choices=x;y\n"

static const char sample[] = "# Für die 7b\n"
                             "[Lesson]\n"
                             "Version=1\n"
                             "Title=Größer & <kleiner>\n"
                             "\n"
                             "[Reihe]\n"
                             "Cells=$3o!\n"
                             "Text=Zähle.\\nWas geschieht?\n"
                             "Choices=Sie „kippt“;Nichts\\; gar nichts\n"
                             "Run=2\n"
                             "Outcomes=period 2;otherwise\n"
                             "Result=Ein Blinker.\n";

static LbLesson *
parse (const char *text, gssize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length < 0 ? strlen (text) : (gsize) length);

  return lb_lesson_parse (bytes, "id", "my.ini", error);
}

static void
assert_is_sample (const char *text, gssize length)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LbLesson) lesson = parse (text, length, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (lesson->title, ==, "Größer & <kleiner>");
  g_assert_cmpstr (lesson->recap, ==, "Ein Blinker.");
  g_assert_cmpuint (lesson->n_steps, ==, 1);
  g_assert_cmpstr (lesson->steps->text, ==, "Zähle.\nWas geschieht?");
  g_assert_cmpstrv (lesson->steps->choices,
                    ((const char *[]){ "Sie „kippt“", "Nichts; gar nichts", NULL }));
  g_assert_cmpstr (lesson->steps->cells, ==, "$3o!");
  g_assert_cmpint (lesson->steps->generations, ==, 2);
}

static void
test_as_people_save (void)
{
  static const char *const changes[][2] = {
    { "\n", "\r\n" },
    { "\n", "\r" },
    { "\n", " \t\n  " },
    { "=", "\xc2\xa0= " },
    { "# ", "\xef\xbb\xbf; " },
    { "Run", "RUN" },
    { ";other", " ; Other" },
    { "wise", "wise;" },
    { "Version=1\n", "" },
    { "Title", "Title[de]" },
    { "=", ": " },
    { "Run=2", "Run=2 ; twice" },
    { "wise", "wise # if not" },
  };
  static const char *const encodings[] = { "UTF-8", "UTF-16", "UTF-16BE", "WINDOWS-1252" };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (GString) text = g_string_new (sample);

    g_assert_cmpuint (g_string_replace (text, changes[i][0], changes[i][1], 0), >, 0);
    assert_is_sample (text->str, -1);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize size;
    g_autofree char *text = g_convert (sample, -1, encodings[i], "UTF-8", NULL, &size, NULL);

    assert_is_sample (text, (gssize) size);
  }
}

static void
test_faults (void)
{
  static const struct {
    const char *text;
    int line;
    const char *cause;
  } cases[] = {
    { "# To do", 1, "begins with the heading" },
    { "\n[Lektion]\n", 2, "begins with the heading" },
    { "[Lesson]\nVersion=2\nNew=1\n", 2, "newer version" },
    { "[Lesson]\nVersion=one\n", 2, "version is not understood" },
    { "[Lesson]\nTitle=T\n", 1, "no step" },
    { "[Lesson]\n[a]\nTask=pull\nText=Q\n", 1, "“Title=…”" },
    { "Hello\n" HEAD "Task=pull\n", 1, "Only comments" },
    { HEAD "Task=pull\nand more text\n", 6, "stay on one line" },
    { HEAD "Task=pull\n[b\nTask=mend\nText=Q\n", 6, "must end with" },
    { HEAD "Task=pull\ntext=R\n", 6, "already given in line 4" },
    { HEAD "Task=pull\nHint=\n", 6, "no value" },
    { HEAD "Task=guess\n", 5, "cannot be “guess”" },
    { HEAD "Place=moon\n", 5, "cannot be “moon”" },
    { HEAD "Task=pull\nPlace=plane\n", 6, "“Place” is not a key here" },
    { HEAD "Task=pull\nSpeed[de]=2\n", 6, "same in every language" },
    { HEAD "Task=pull\nSpeed=0\n", 6, "whole number from 1" },
    { HEAD "Task=gate\nGate=maybe\n", 6, "Gate cannot be “maybe”" },
    { HEAD "Task=gate\n", 3, "“Gate=…”" },
    { HEAD "Task=draw\n", 3, "“Goal=…”" },
    { HEAD "Task=draw\nGoal=alife\n", 6, "not a condition. Did you mean “alive”?" },
    { HEAD "Task=draw\nGoal=moved 1\n", 6, "like “moved 1 -1”" },
    { HEAD "Task=draw\nGoal=population 5 3\n", 6, "not understood" },
    { HEAD "Task=draw\nGoal=population 3x\n", 6, "not understood" },
    { HEAD "Task=draw\nGoal=moved 99999999999 0\n", 6, "not understood" },
    { HEAD "Task=draw\nGoal=period 2\n", 6, "cannot be seen" },
    { HEAD "Task=draw\nGoal=seam\n", 6, "Place=torus" },
    { HEAD "Task=draw\nGoal=alive\nPlace=plane\n", 6, "Place=cells" },
    { HEAD "Task=draw\nGoal=dead\nRun=5001\n", 7, "from 1 to 5000" },
    { HEAD "Task=draw\nGoal=dead\nSeed=1\n", 7, "Place=torus" },
    { HEAD "Task=draw\nGoal=seam\nPlace=torus\n", 3, "“Size=…”" },
    { HEAD "Task=draw\nGoal=seam\nPlace=torus\nSize=2\n", 8, "from 3 to 256" },
    { HEAD "Task=pull\nCells=glidr\n", 6, "Did you mean “glider”?" },
    { HEAD "Task=pull\nCells=whatever\n", 6, "neither a built-in pattern" },
    { HEAD "Task=pul\n", 5, "Did you mean “pull”?" },
    { HEAD "Task=draw\nGaol=alive\n", 6, "Did you mean “Goal”?" },
    { HEAD "Task=pull\nCells=3$o!\n", 6, "takes 1×4 cells" },
    { HEAD "Task=pull\nCells=soup\n", 6, "with a Seed" },
    { HEAD "Task=quiz\nChoices=x, y\nAnswer=1\n", 6, "from 2 to 6 choices" },
    { ASK "Task=quiz\nAnswer=3\n", 7, "from 1 to 2" },
    { ASK "Task=quiz\nAnswer=1\nChoices[de]=x;y;z\n", 8, "3 choices here, but 2" },
    { ASK "Task=quiz\nAnswer=1\nPlace=extend\nCells=block\n", 9, "built-in spaceship" },
    { ASK "Outcomes=alive\n", 6, "2 in all" },
    { ASK "Outcomes=alive;dead\nCells=across-link\n", 7, "earlier step" },
    { ASK "Outcomes=alive;population 1\n", 6, "None of these" },
    { ASK "Outcomes=alive;dead\nCells=$3o!\nAnswer=2\n", 8, "gives choice 1, not 2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *wanted =
        g_strdup_printf ("my.ini, line %d: *%s*", cases[i].line, cases[i].cause);
    g_autoptr (GError) error = NULL;

    g_assert_null (parse (cases[i].text, -1, &error));
    if (!g_pattern_match_simple (wanted, error->message) || strchr (error->message, '\n'))
      g_test_fail_printf ("Wanted only “%s”, but got “%s”", wanted, error->message);
  }
}

static void
test_limits (void)
{
  g_autoptr (GString) text = g_string_new (HEAD);
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 11; i++)
    g_string_append (text, "what\n");
  g_assert_null (parse (text->str, -1, &error));
  g_assert_true (g_pattern_match_simple (
      "my.ini, line 3: *\nmy.ini, line 12: *\nThere are 3 more faults.", error->message));
  g_clear_error (&error);

  while (text->len <= LB_LESSON_MAX_BYTES)
    g_string_append (text, "what\n");
  g_assert_null (parse (text->str, -1, &error));
  g_assert_nonnull (strstr (error->message, "larger than 64.0"));
  g_clear_error (&error);

  g_assert_null (parse ("PK\3\4\0\0a", 7, &error));
  g_assert_error (error, LB_STORED_ERROR, LB_STORED_ERROR_OTHER_KIND);
}

static void
take_with_forward (Pupil *pupil, const LbLesson *lesson)
{
  g_autoptr (LbLessonCatalogue) catalogue = lb_lesson_catalogue_new (pupil->player);
  g_autoptr (LbLessonProgress) progress =
      lb_lesson_progress_new (pupil->world, pupil->player, catalogue);

  if (!lb_lesson_progress_start (progress, lesson, NULL))
    return;
  while (!lb_lesson_progress_shows_summary (progress)) {
    lb_test_wait_until (!pupil->status->working);
    lb_lesson_progress_forward (progress);
  }
  lb_lesson_player_stop (pupil->player);
}

/* Whatever the reader lets through, the player must get through. */
static void
test_mixed_lines (void)
{
  static const char *const lines[][6] = {
    { "Task=draw\nGoal=period 1", "Task=draw\nBefore=seam\nGoal=otherwise", "Task=pulses",
      "Task=quiz\nChoices=a;b\nAnswer=2", "Choices=a;b\nOutcomes=moved 100000000 -9;otherwise",
      "Choices=a;b\nOutcomes=alive;dead" },
    { "", "", "Place=plane", "Place=extend", "Place=torus\nSize=3", "Place=torus\nSize=9\nSeed=4" },
    { "", "Cells=glider", "Cells=lwss", "Cells=!", "Cells=across-link", "Cells=3o$3o!" },
    { "", "", "Run=8", "Run=9", "Speed=100000", "Cells=" },
  };
  g_autoptr (Pupil) pupil = pupil_new (NULL);
  guint accepted = 0;

  for (int i = 0; i < 6 * 6 * 6 * 6; i++) {
    g_autofree char *text = g_strjoin ("\n", HEAD, lines[0][i % 6], lines[1][i / 6 % 6],
                                       lines[2][i / 36 % 6], lines[3][i / 216], NULL);
    g_autoptr (LbLesson) lesson = parse (text, -1, NULL);

    if (lesson)
      take_with_forward (pupil, lesson);
    accepted += lesson != NULL;
  }
  g_assert_cmpuint (accepted, >, 200);
}

static void
put (LbLessonCatalogue *catalogue, const char *name, const char *text)
{
  const char *folder = lb_lesson_catalogue_get_folder (catalogue);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_folder (void)
{
  g_autoptr (Pupil) pupil = pupil_new (NULL);
  g_autoptr (LbLessonCatalogue) catalogue = lb_lesson_catalogue_new (pupil->player);
  guint first;

  lb_lessons_get_all (&first);
  g_autofree char *damaged = g_strdelimit (g_strdup (sample), "[", '(');

  put (catalogue, "a.ini", HEAD "Task=guess\n");
  put (catalogue, "b.INI.txt", sample);
  put (catalogue, "rules.ini", sample);
  put (catalogue, "rules.ini~", "an editor's copy");
  lb_lesson_catalogue_refresh (catalogue);
  lb_test_wait_until (lb_lesson_catalogue_get (catalogue, first));
  g_assert_cmpstr (lb_lesson_catalogue_get (catalogue, first)->id, ==, "b.INI.txt");
  g_assert_true (lb_lesson_catalogue_find (catalogue, "rules") == lb_lessons_find ("rules"));
  g_assert_nonnull (lb_lesson_catalogue_find (catalogue, "rules.ini"));
  g_assert_true (g_str_has_prefix (lb_lesson_catalogue_get_fault (catalogue, 0), "a.ini, line 5"));
  g_assert_null (lb_lesson_catalogue_get_fault (catalogue, 1));

  put (catalogue, "a.ini", sample);
  lb_lesson_catalogue_refresh (catalogue);
  lb_test_wait_until (lb_lesson_catalogue_find (catalogue, "a.ini"));
  g_assert_null (lb_lesson_catalogue_get_fault (catalogue, 0));

  /* A change that keeps the size, and comes later than the file system's clock can miss. */
  lb_test_run_for (50);
  put (catalogue, "a.ini", damaged);
  lb_lesson_catalogue_refresh (catalogue);
  lb_test_wait_until (lb_lesson_catalogue_get_fault (catalogue, 0));
}

static void
test_manuals_example (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "docs", "lessons.md", NULL);
  g_autofree char *page = NULL;
  g_autoptr (LbLesson) lesson = NULL;
  g_autoptr (GError) error = NULL;
  const char *start;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  start = strstr (page, "```ini\n") + strlen ("```ini\n");
  lesson = parse (start, strstr (start, "```") - start, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (lesson->n_steps, ==, 2);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/lesson-files/as-people-save", test_as_people_save);
  g_test_add_func ("/lesson-files/faults", test_faults);
  g_test_add_func ("/lesson-files/limits", test_limits);
  g_test_add_func ("/lesson-files/mixed-lines", test_mixed_lines);
  g_test_add_func ("/lesson-files/folder", test_folder);
  g_test_add_func ("/lesson-files/manuals-example", test_manuals_example);
  return g_test_run ();
}
