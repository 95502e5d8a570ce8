/* Names, bytes and paths mean the same on every system. */
#include <glib/gstdio.h>

#include "exhibition/playlist.h"
#include "formats/collection.h"
#include "formats/formats.h"
#include "recording/recording.h"
#include "recording/writer.h"
#include "support/files.h"
#include "support/load.h"
#include "support/save.h"
#include "tests/support/fields.h"
#include "tests/support/testing.h"

/* No code page has all of these letters. */
#define FOLDER "Schüler Ωμέγα 生命"
/* Text mode would change the line ends, and stop at Ctrl+Z. */
#define BYTES "a\nb\r\nc\x1a\0\xff\n"

static char *
make_path_in_folder (const char *name)
{
  g_autofree char *folder = make_path (FOLDER);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return g_build_filename (folder, name, NULL);
}

static void
assert_holds (const char *path, const char *expected, gsize expected_size)
{
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_cmpmem (bytes, size, expected, expected_size);
}

static void
assert_entries (const char *folder, int expected)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  while (g_dir_read_name (dir))
    expected--;
  g_assert_cmpint (expected, ==, 0);
}

static void
test_bytes (void)
{
  g_autofree char *path = make_path_in_folder ("größe");
  char back[sizeof BYTES + 1];
  FILE *file = lb_save_open_in_place (path, NULL);

  g_assert_cmpuint (fwrite (BYTES, 1, sizeof BYTES, file), ==, sizeof BYTES);
  g_assert_no_errno (fclose (file));
  assert_holds (path, BYTES, sizeof BYTES);

  g_assert_true (lb_save_check (path, NULL));
  g_assert_true (lb_save_file (path, BYTES, sizeof BYTES - 1, NULL));
  assert_holds (path, BYTES, sizeof BYTES - 1);

  file = lb_files_open (path);
  g_assert_cmpuint (fread (back, 1, sizeof back, file), ==, sizeof BYTES - 1);
  g_assert_cmpmem (back, sizeof BYTES - 1, BYTES, sizeof BYTES - 1);
  g_assert_no_errno (fclose (file));
}

/* It takes several reads. */
static void
test_redirected_input (void)
{
  g_autofree char *path = make_path ("input");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  while (text->len < 200000)
    g_string_append_len (text, BYTES, sizeof BYTES);
  g_assert_true (lb_save_file (path, text->str, text->len, NULL));
  g_assert_nonnull (g_freopen (path, "r", stdin));
  bytes = lb_load_standard_input ("input", 1 << 20, NULL);
  g_assert_no_errno (fclose (stdin));
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text->str, text->len);
}

static gboolean
give_up (FILE *file, gpointer data, GError **error)
{
  (void) fputs ("half", file);
  return FALSE;
}

static void
test_old_file_stays (void)
{
  g_autofree char *path = make_file ("file", "old");
  g_autoptr (GError) saving = NULL, recording = NULL;

  g_assert_false (lb_save_stream (path, give_up, NULL, NULL));

  g_assert_no_errno (g_chmod (path, 0444));
  g_assert_false (lb_save_check (path, NULL));
  g_assert_false (lb_save_file (path, "new", 3, &saving));
  g_assert_error (saving, G_FILE_ERROR, G_FILE_ERROR_ACCES);
  g_assert_true (
      g_pattern_match_simple ("Cannot write “*file”: It is read-only*", saving->message));
  g_assert_null (lb_recorder_new (path, &recording));
  g_assert_cmpstr (recording->message, ==, saving->message);
  g_assert_no_errno (g_chmod (path, 0644));

  assert_holds (path, "old", 3);
  assert_entries (g_get_user_cache_dir (), 1);
}

static void
test_no_place_for_a_file (void)
{
  g_autofree char *path = make_path ("gone/file");
  g_autoptr (GError) checking = NULL, saving = NULL, folder = NULL;

  g_assert_false (lb_save_check (path, &checking));
  g_assert_error (checking, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_assert_false (lb_save_file (path, "new", 3, &saving));
  g_assert_error (saving, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_assert_false (lb_save_file (g_get_user_cache_dir (), "new", 3, &folder));
  g_assert_error (folder, G_FILE_ERROR, G_FILE_ERROR_ISDIR);
}

static void
test_pattern_titles (void)
{
  static const char *const titles[] = { "Größe 生命", "Why? 10:30 <a|b*>", "a/b\\c", "nul", "..." };
  g_autoptr (LbField) field = make_field (LB_EDGE_DEAD, 5, 0, 0, GLIDER);
  g_autoptr (LbPattern) pattern = lb_pattern_new_from_field (field);
  g_autofree char *folder = lb_collection_get_own_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (LbPattern) back = NULL;
    g_autofree char *path = NULL;

    g_free (pattern->name);
    pattern->name = g_strdup (titles[i]);
    path = lb_collection_add (pattern, &error);
    g_assert_no_error (error);
    back = lb_formats_read_path (path, &error);
    g_assert_no_error (error);
    g_assert_cmpstr (back->name, ==, titles[i]);
  }
  assert_entries (folder, G_N_ELEMENTS (titles));
}

/* The line is longer than one read of it. */
static void
test_recording (void)
{
  g_autofree char *path = make_path_in_folder ("Läufe.liferec"), *text = NULL;
  g_autoptr (LbField) field = make_soup (LB_EDGE_TORUS, 200, 1);
  g_autoptr (LbRecorder) recorder = lb_recorder_new (path, NULL);
  g_autoptr (LbRecording) recording = NULL;
  g_autoptr (LbHistory) history = NULL;

  lb_recorder_add (
      recorder, &(LbRecordingLine){ .event.kind = LB_EVENT_START, .field = lb_field_copy (field) });
  g_assert_true (lb_recorder_close (recorder, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpuint (strlen (text), >, 10000);
  g_assert_null (strchr (text, '\r'));

  recording = lb_recording_open (path, NULL, NULL);
  g_assert_false (lb_recording_is_cut_off (recording));
  history = lb_recording_to_history (recording);
  g_assert_true (lb_field_equal (lb_history_get_field (history), field));
}

/* After a backslash, the "t" could be taken for a tab. */
static void
test_playlist_paths (void)
{
  static const char *const spellings[] = {
    FOLDER "/trio.rle",
    FOLDER "\\trio.rle",
    "\".\\" FOLDER "\\trio.rle\"",
    FOLDER "\\\\trio.rle",
  };
  g_autofree char *pattern = make_path_in_folder ("trio.rle");

  g_assert_true (lb_save_file (pattern, "3o!", 3, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++) {
    g_autofree char *typed =
        g_strconcat ("[Lifebridge Playlist]\n[A]\nPattern=", spellings[i], NULL);
    g_autofree char *path = make_file ("a.lifelist", typed), *text = NULL;
    g_autoptr (GError) error = NULL;
    g_autoptr (LbPlaylist) playlist = lb_playlist_load (path, &error);

    g_assert_no_error (error);
    g_assert_true (lb_playlist_save (playlist, path, NULL));
    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
    g_assert_nonnull (strstr (text, "\nPattern=./" FOLDER "/trio.rle\n"));
  }
}

static void
test_extension (void)
{
  g_assert_cmpstr (lb_formats_get_extension ("a.b/c.rle"), ==, "rle");
  g_assert_cmpstr (lb_formats_get_extension ("a.b/c"), ==, "");
  g_assert_cmpstr (lb_formats_get_extension ("a.b" G_DIR_SEPARATOR_S "c"), ==, "");
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/files/bytes", test_bytes);
  g_test_add_func ("/files/redirected-input", test_redirected_input);
  g_test_add_func ("/files/old-file-stays", test_old_file_stays);
  g_test_add_func ("/files/no-place-for-a-file", test_no_place_for_a_file);
  g_test_add_func ("/files/pattern-titles", test_pattern_titles);
  g_test_add_func ("/files/recording", test_recording);
  g_test_add_func ("/files/playlist-paths", test_playlist_paths);
  g_test_add_func ("/files/extension", test_extension);
  return g_test_run ();
}
