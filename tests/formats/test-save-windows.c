/* Saving where Windows differs: files that are open, folders marked read-only, and names. */
#include <glib/gstdio.h>
#include <windows.h>

#include "formats/collection.h"
#include "support/files.h"
#include "support/save.h"
#include "tests/support/fields.h"
#include "tests/support/testing.h"

static void
assert_text (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_open_elsewhere (void)
{
  g_autofree char *path = make_file ("table.csv", "old");
  g_autoptr (FILE) reader = lb_files_open (path);
  g_autoptr (GError) checking = NULL, saving = NULL;
  g_autoptr (GDir) dir = NULL;

  g_assert_nonnull (reader);
  g_assert_false (lb_save_check (path, &checking));
  g_assert_false (lb_save_file (path, "new", 3, &saving));
  g_assert_error (saving, G_FILE_ERROR, G_FILE_ERROR_ACCES);
  g_assert_nonnull (strstr (saving->message, "open in another program"));
  g_assert_cmpstr (checking->message, ==, saving->message);
  assert_text (path, "old");

  dir = g_dir_open (g_get_user_cache_dir (), 0, NULL);
  g_assert_cmpstr (g_dir_read_name (dir), ==, "table.csv");
  g_assert_null (g_dir_read_name (dir));
}

static gpointer
close_soon (gpointer file)
{
  g_usleep (50 * G_TIME_SPAN_MILLISECOND);
  (void) fclose (file);
  return NULL;
}

static void
test_open_for_a_moment (void)
{
  g_autofree char *path = make_file ("file", "old");
  GThread *scanner = g_thread_new ("scanner", close_soon, lb_files_open (path));

  g_assert_true (lb_save_file (path, "new", 3, NULL));
  g_thread_join (scanner);
  assert_text (path, "new");
}

static void
test_not_inherited (void)
{
  g_autofree char *path = make_path ("file"), *name = make_path ("XXXXXX");
  g_autoptr (FILE) created = lb_files_create (path), opened = lb_files_open (path);
  g_autoptr (FILE) temporary = lb_files_create_temporary (name, path);
  FILE *files[] = { created, opened, temporary };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    DWORD flags;

    g_assert_true (GetHandleInformation ((HANDLE) _get_osfhandle (_fileno (files[i])), &flags));
    g_assert_false (flags & HANDLE_FLAG_INHERIT);
  }
}

/* As Documents is. */
static void
test_folder_marked_read_only (void)
{
  g_autofree char *path = make_path ("file");
  g_autofree wchar_t *folder = g_utf8_to_utf16 (g_get_user_cache_dir (), -1, NULL, NULL, NULL);

  g_assert_true (SetFileAttributesW (folder, FILE_ATTRIBUTE_READONLY));
  g_assert_true (lb_save_check (path, NULL));
  g_assert_true (SetFileAttributesW (folder, FILE_ATTRIBUTE_NORMAL));
}

static void
test_names (void)
{
  static const char *const names[][2] = {
    { "Why? 10:30 <\"a\"|b*>", "Why- 10-30 --a--b--" },
    { "con", "_con" },
    { "Com1 .old", "_Com1 .old" },
    { "LPT²", "_LPT²" },
    { "Conway", "Conway" },
    { "Größe", "Größe" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *name = lb_files_make_name (names[i][0]);

    g_assert_cmpstr (name, ==, names[i][1]);
  }
}

static void
test_refused_names (void)
{
  static const char *const names[] = { "why?.rle", "at 10:30.rle", "nul.rle" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = make_path (names[i]);
    g_autoptr (GError) error = NULL;

    g_assert_false (lb_save_check (path, NULL));
    g_assert_null (lb_save_open_in_place (path, NULL));
    g_assert_false (lb_save_file (path, "new", 3, &error));
    lb_assert_contains (error->message, "does not allow this name");
  }
}

static void
add_golly (const char *folder, char **machine)
{
  g_autofree char *life = g_build_filename (g_get_home_dir (), folder, "Patterns", "Life", NULL);

  *machine = g_build_filename (life, "Turing-Machine-3-state.rle", NULL);
  g_assert_no_errno (g_mkdir_with_parents (life, 0700));
  g_assert_true (g_file_set_contents (*machine, "o!", -1, NULL));
}

static void
test_unpacked_golly (void)
{
  g_autofree char *older = NULL, *newer = NULL, *first = NULL, *second = NULL;

  add_golly ("Golly-3.4", &older);
  first = lb_collection_find_turing_machine ();
  g_assert_cmpstr (first, ==, older);
  add_golly ("golly-4.2-win-64bit\\golly-4.2-win-64bit", &newer);
  second = lb_collection_find_turing_machine ();
  g_assert_cmpstr (second, ==, newer);
}

/* fopen() takes a name in the system's code page, and none has all these letters. */
static void
test_plain_path (void)
{
  g_autofree char *path = make_file ("Łukasz Ωμέγα 生命.hex", "text");
  g_autofree char *plain = lb_files_get_plain_path (path);
  g_autoptr (FILE) file = fopen (plain, "rb");

  g_assert_nonnull (file);
  assert_text (plain, "text");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/save/open-elsewhere", test_open_elsewhere);
  g_test_add_func ("/save/open-for-a-moment", test_open_for_a_moment);
  g_test_add_func ("/save/not-inherited", test_not_inherited);
  g_test_add_func ("/save/folder-marked-read-only", test_folder_marked_read_only);
  g_test_add_func ("/save/names", test_names);
  g_test_add_func ("/save/refused-names", test_refused_names);
  g_test_add_func ("/save/plain-path", test_plain_path);
  g_test_add_func ("/collection/unpacked-golly", test_unpacked_golly);
  return g_test_run ();
}
