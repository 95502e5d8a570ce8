/* Saving keeps what the user set up around a file: its mode, its links, and on failure its text. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "support/save.h"
#include "tests/support/system.h"
#include "tests/support/testing.h"

static char *
get_path (const char *name)
{
  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  return g_build_filename (g_get_user_data_dir (), name, NULL);
}

static char *
make_old_file (int mode)
{
  char *path = get_path ("file");

  g_assert_true (g_file_set_contents (path, "old", -1, NULL));
  g_assert_no_errno (g_chmod (path, mode));
  return path;
}

static void
assert_file (const char *path, const char *expected, int mode)
{
  g_autofree char *text = NULL;
  GStatBuf status;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmphex (status.st_mode & 0777, ==, mode);
}

static void
assert_one_file (void)
{
  g_autoptr (GDir) dir = g_dir_open (g_get_user_data_dir (), 0, NULL);

  g_assert_nonnull (g_dir_read_name (dir));
  g_assert_null (g_dir_read_name (dir));
}

static void
test_mode (void)
{
  static const int modes[] = { 0600, 0640, 0664, 0666, 0755 };

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++) {
    g_autofree char *path = make_old_file (modes[i]);

    g_assert_true (lb_save_file (path, "new", 3, NULL));
    assert_file (path, "new", modes[i]);
    assert_one_file ();
  }
}

static void
test_new_file (void)
{
  g_autofree char *longest_name = g_strnfill (255, 'x');
  g_autofree char *path = get_path (longest_name);

  g_assert_true (lb_save_file (path, NULL, 0, NULL));
  assert_file (path, "", 0644);
}

static void
test_links (void)
{
  g_autofree char *path = get_path ("file"), *near = get_path ("near"), *far = get_path ("far");
  g_autofree char *loop = get_path ("loop");

  g_assert_no_errno (symlink ("file", near));
  g_assert_no_errno (symlink (near, far));
  g_assert_true (lb_save_file (far, "first", 5, NULL));
  assert_file (path, "first", 0644);
  g_assert_no_errno (g_chmod (path, 0600));
  g_assert_true (lb_save_file (far, "second", 6, NULL));
  assert_file (path, "second", 0600);
  g_assert_true (g_file_test (near, G_FILE_TEST_IS_SYMLINK));
  g_assert_true (g_file_test (far, G_FILE_TEST_IS_SYMLINK));

  g_assert_no_errno (symlink ("loop", loop));
  g_assert_false (lb_save_file (loop, "new", 3, NULL));
  g_assert_true (g_file_test (loop, G_FILE_TEST_IS_SYMLINK));
}

static void
test_pipe (void)
{
  g_autofree char *path = get_path ("pipe");
  char text[8] = "";
  int reader;

  g_assert_no_errno (mkfifo (path, 0600));
  reader = g_open (path, O_RDONLY | O_NONBLOCK, 0);
  g_assert_true (lb_save_file (path, "new", 3, NULL));
  g_assert_cmpint (read (reader, text, sizeof text - 1), ==, 3);
  g_assert_cmpstr (text, ==, "new");
  g_close (reader, NULL);
}

static void
test_failure (void)
{
  g_autofree char *path = make_old_file (0644), *text = g_strnfill (100000, 'x');
  g_autoptr (GError) error = NULL;
  gboolean saved;

  g_assert_true (lb_test_limit_file_size (50000));
  saved = lb_save_file (path, text, strlen (text), &error);
  lb_test_lift_file_size_limit ();
  g_assert_false (saved);
  g_assert_nonnull (strstr (error->message, g_strerror (EFBIG)));

  assert_file (path, "old", 0644);
  assert_one_file ();
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  umask (022);
  g_test_add_func ("/save/mode", test_mode);
  g_test_add_func ("/save/new-file", test_new_file);
  g_test_add_func ("/save/links", test_links);
  g_test_add_func ("/save/pipe", test_pipe);
  g_test_add_func ("/save/failure", test_failure);
  return g_test_run ();
}
