/* The list of records, and its file. */
#include <glib/gstdio.h>

#include "challenge/records.h"
#include "formats/stored.h"
#include "tests/support/rig.h"

static LbRecords *
open_list (const char *cells, GError **error)
{
  LbLayout layout;

  lb_test_layout (&layout, cells);
  return lb_records_open (&layout, error);
}

static void
add (LbRecords *records, const char *name, int generations)
{
  LbGrid start = lb_test_grid (".O/OO");

  g_assert_true (lb_records_add (records, name, &start, generations, NULL));
}

/* As a later start of the program finds it. */
static void
assert_stored (const char *cells, const char *expected)
{
  g_autoptr (LbRecords) records = open_list (cells, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lb_records_count (records); i++) {
    const LbRecord *record = lb_records_get (records, i);

    g_string_append_printf (text, "%u %s %d;", lb_records_get_place (records, record->generations),
                            record->name, record->generations);
    lb_assert_grid (record->start, lb_test_grid (".O/OO"));
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_changes (void)
{
  g_autoptr (LbRecords) records = open_list ("OO/OO", NULL);
  const char *all = "1 Jörg [7b] 9;2 Ada 5;2 Try 3 5;4 A B 0;";

  add (records, " Ada ", 5);
  add (records, "Jörg [7b]", 9);
  add (records, "  ", 5);
  add (records, "A\nB", 0);
  assert_stored ("OO/OO", all);
  assert_stored (".O/OO", "");

  g_assert_true (lb_records_remove (records, 1, NULL));
  assert_stored ("OO/OO", "1 Jörg [7b] 9;2 Try 3 5;3 A B 0;");
  g_assert_true (lb_records_undo (records, NULL));
  assert_stored ("OO/OO", all);
  g_assert_true (lb_records_clear (records, NULL));
  assert_stored ("OO/OO", "");
  g_assert_true (lb_records_undo (records, NULL));
  assert_stored ("OO/OO", all);

  g_assert_true (lb_records_clear (records, NULL));
  add (records, "", 2);
  g_assert_true (lb_records_undo (records, NULL));
  assert_stored ("OO/OO", "1 Try 1 2;");
}

static void
assert_refused (const char *path, const char *text, LbStoredError code, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *after = NULL;

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_assert_null (open_list ("OO/OO", &error));
  g_assert_error (error, LB_STORED_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, part));
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  g_assert_cmpstr (after, ==, text);
}

#define FIRST_VERSION "[Lifebridge Challenge]\nVersion=1\n[Try 4]\nName=Ada\n"

static void
test_file (void)
{
  g_autoptr (LbRecords) records = open_list ("OO/OO", NULL);
  const char *path = lb_records_get_path (records);
  /* A later release must look under the same name: the SHA-256 of "8 12 0,0 1,0 0,1 1,1". */
  g_autofree char *expected = g_build_filename (g_get_user_state_dir (), "lifebridge", "challenges",
                                                "2x2-734e946315a3.records", NULL);

  g_assert_cmpstr (path, ==, expected);
  add (records, "", 1);
  g_assert_true (g_file_set_contents (
      path, FIRST_VERSION "Start=dead 2x2 B3/S23 0,0 bo$2o!\nGenerations=1\n", -1, NULL));
  assert_stored ("OO/OO", "1 Ada 1;");

  assert_refused (path, "[Lifebridge Challenge]\nVersion=2\n", LB_STORED_ERROR_NEWER, "newer");
  assert_refused (path, "Ada 12", LB_STORED_ERROR_OTHER_KIND, "not a list of records");
  assert_refused (path, FIRST_VERSION "Start=dead 3x3 B3/S23 0,0 3o!\nGenerations=1\n",
                  LB_STORED_ERROR_DAMAGED, "Start");
  assert_refused (path, FIRST_VERSION "Start=dead 2x2 B3/S23 0,0 o!\nGenerations=-1\n",
                  LB_STORED_ERROR_DAMAGED, "Generations");
}

static void
test_failed_save (void)
{
  g_autoptr (LbRecords) records = open_list ("OO/OO", NULL);
  g_autoptr (GError) error = NULL;
  LbGrid start = lb_test_grid (".O/OO");

  add (records, "Ada", 1);
  g_chmod (lb_records_get_path (records), 0400);
  g_assert_false (lb_records_add (records, "Ben", &start, 2, &error));
  g_assert_nonnull (error);
  g_chmod (lb_records_get_path (records), 0600);
  add (records, "Cem", 3);
  assert_stored ("OO/OO", "1 Cem 3;2 Ben 2;3 Ada 1;");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/records/changes", test_changes);
  g_test_add_func ("/records/file", test_file);
  g_test_add_func ("/records/failed-save", test_failed_save);
  return g_test_run ();
}
