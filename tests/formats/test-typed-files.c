/* Playlists, layouts and worlds as people save and type them. Lessons have a test of their own. */
#include <stdio.h>

#include "exhibition/playlist.h"
#include "formats/formats.h"
#include "formats/world-file.h"
#include "support/decode.h"
#include "support/spelling.h"
#include "support/text.h"
#include "tests/support/fields.h"
#include "tests/support/testing.h"
#include "wiring/layout.h"

#define PLAYLIST "[Lifebridge Playlist]\nVersion=1\n[A]\n"
#define LAYOUT "[Layout]\nFormat=1\nWidth=2\nHeight=1\n"
#define WORLD "[Lifebridge World]\nGeneration=4\nStart=dead 3x3 B3/S23 0,0 o!\n"

/* Loads the file and returns what saving it again writes, or NULL. */
typedef char *(*Copy) (const char *path, GError **error);

static char *
read_back (const char *path)
{
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static char *
copy_playlist (const char *path, GError **error)
{
  g_autoptr (LbPlaylist) playlist = lb_playlist_load (path, error);

  return playlist && lb_playlist_save (playlist, path, error) ? read_back (path) : NULL;
}

static char *
copy_layout (const char *path, GError **error)
{
  LbLayout layout;

  return lb_layout_load (&layout, path, error) && lb_layout_save (&layout, path, error)
             ? read_back (path)
             : NULL;
}

static char *
copy_world (const char *path, GError **error)
{
  g_autoptr (LbWorldFile) world = lb_world_file_load (path, error);

  return world && lb_world_file_save (world, path, error) ? read_back (path) : NULL;
}

/* Each is as Lifebridge writes it. */
static const struct {
  Copy copy;
  const char *text;
} samples[] = {
  { copy_playlist,
    "[Lifebridge Playlist]\nVersion=1\nLanguages=de_AT, en\nSpeed=2.5\nLingerSeconds=3\n"
    "DrawingSeconds=3\nQuietSeconds=60\n\n"
    "[Entry 1]\nPattern=glider\nSeconds=40\nCaption[de]=Er ist „groß“, Nr. #1 ; 5 €\n\n"
    "[Entry 2]\nName=Müller\nCells=torus 20x20 B3/S23 8,8 b2o$2o$bo!\nSeconds=60\n" },
  { copy_layout,
    "# A Lifebridge layout\n[Layout]\nFormat=1\nWidth=3\nHeight=2\nWiring=chain\nOwnCells=false\n"
    "Mapped=true\nTurn=90\nMirror=true\n\n"
    "# O is a cell, and a dot is a gap.\n[Picture]\n00=OOO\n01=OO.\n" },
  { copy_world, "[Lifebridge World]\nVersion=1\nMode=extend\nGeneration=4\nPatch=2,3\nLook=trails\n"
                "Start=torus 9x9 B36/S23 0,0 o!\nField=torus 9x9 B36/S23 1,1 3o!\n" },
};

static void
assert_reads_as_sample (gsize sample, const char *bytes, gssize size)
{
  g_autofree char *path = make_path ("typed"), *copy = NULL;
  g_autoptr (GError) error = NULL;

  remove (path);
  g_assert_true (g_file_set_contents (path, bytes, size, NULL));
  copy = samples[sample].copy (path, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (copy, ==, samples[sample].text);
}

static void
test_encodings (void)
{
  static const char *const encodings[] = { "UTF-8",    "UTF-16", "UTF-16LE",
                                           "UTF-16BE", "UTF-32", "WINDOWS-1252" };

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (encodings); j++) {
      gsize size;
      g_autofree char *bytes =
          g_convert (samples[i].text, -1, encodings[j], "UTF-8", NULL, &size, NULL);

      assert_reads_as_sample (i, bytes, (gssize) size);
    }
}

static void
test_habits (void)
{
  /* An expression, and what each of its matches becomes. */
  static const char *const habits[][2] = {
    { "\n", "\r\n" },
    { "\n", "\r" },
    { "\n", " \t\n  " },
    { "\n\\z", "" },
    { "\\A", "\xef\xbb\xbf; mine\n\n" },
    { "=", ": " },
    { "=", "\xc2\xa0= " },
    { "^(Version|Format)=1\n", "" },
    { "^[^=\n]*=|^\\[.*", "\\U\\0" },
    { "=(.*)", "=\"\\1\"" },
    { "^(?!Caption|Name)[^#\n].*", "\\0  # checked" },
    { "=\\d+$", "\\0 ; checked" },
    { "=(glider|chain|extend|true|trails|torus|de_AT)", "\\U\\0" },
    { "=(glider|chain|extend)", "\\0." },
    { "^(Pattern|Wiring|Mode)=.*\n", "\\0\\0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (habits); j++) {
      g_autoptr (GRegex) regex = g_regex_new (habits[j][0], G_REGEX_MULTILINE, 0, NULL);
      g_autofree char *text =
          g_regex_replace (regex, samples[i].text, -1, 0, habits[j][1], 0, NULL);

      g_test_message ("%s", habits[j][0]);
      g_assert_cmpstr (text, !=, samples[i].text);
      assert_reads_as_sample (i, text, -1);
    }
}

static void
test_habits_of_one_kind (void)
{
  static const struct {
    gsize sample;
    const char *clean, *typed;
  } habits[] = {
    { 0, "[Entry 2]", "[Entry 1]" },
    { 0, "glider", "ｇｌｉｄｅｒ" },
    { 0, "2.5", "2,5" },
    { 0, "de_AT, en", "de-at ; EN" },
    { 0, "20x20 ", " 20×20\xc2\xa0" },
    { 0, "Müller", "M\xfcller" },
    { 1, "true", "yes" },
    { 1, "00=OOO", "0=o o o" },
    { 1, "Turn", "[Picture]\n[Layout]\nTurn" },
    { 0, "=glider", "=glider # not toad.rle" },
    { 2, "Look", "Book=a\nLook" },
    { 2, "Look", "Note=a\nNote=b\nLook" },
    { 2, "3o!\n", "3o!\n[Mine]\nMode=other\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (habits); i++) {
    g_autoptr (GString) text = g_string_new (samples[habits[i].sample].text);

    g_assert_cmpuint (g_string_replace (text, habits[i].clean, habits[i].typed, 0), >, 0);
    assert_reads_as_sample (habits[i].sample, text->str, -1);
  }
}

static void
test_faults (void)
{
  static const struct {
    Copy copy;
    const char *text;
    int line;
    const char *cause;
  } cases[] = {
    { copy_playlist, PLAYLIST "Pattern=glider\n\npattern=toad\n", 6, "already given in line 4" },
    { copy_playlist, PLAYLIST "Pattern=glider\nCells=dead 3x3 B3/S23 0,0 o!\n", 5, "either" },
    { copy_playlist, PLAYLIST "Patern=glider\n", 4, "Did you mean “Pattern”?" },
    { copy_playlist, PLAYLIST "Pattern=gilder\n", 4, "Did you mean “glider”?" },
    { copy_playlist, PLAYLIST "Pattern=mine\n", 4, "“mine” is neither" },
    { copy_playlist, PLAYLIST "Pattern=glider.rle\n", 4, "no such file" },
    { copy_playlist, PLAYLIST "Pattern=glider #2.rle\n", 4, "no such file" },
    { copy_playlist, PLAYLIST "Pattern=toad\nSeconds=10²\n", 5, "not “10²”" },
    { copy_playlist, PLAYLIST "Pattern=toad\nSeconds=1,000\n", 5, "not “1,000”" },
    { copy_playlist, PLAYLIST "Pattern=\n", 4, "like “glider”" },
    { copy_playlist, PLAYLIST "Pattern=toad\nSeconds=1 min\n", 5, "not “1 min”" },
    { copy_playlist, PLAYLIST "Pattern=toad\nCaption=One\nand two\n", 6, "one line" },
    { copy_playlist, PLAYLIST "Cells=dead 3x3 B3/S23 1,0 3o!\n", 4, "3×1 cells at 1,0" },
    { copy_playlist, "\r\r[Playlist]\r", 3, "[Lifebridge Playlist]" },
    { copy_layout, LAYOUT "Wiring=chian\n[Picture]\n00=OO\n", 5, "Did you mean “chain”?" },
    { copy_layout, LAYOUT "Wirring=bus\n[Picture]\n00=OO\n", 5, "Did you mean “Wiring”?" },
    { copy_layout, LAYOUT "Wiring=bus\nWidth=3\n[Picture]\n00=OO\n", 6, "given in line 3" },
    { copy_layout, LAYOUT "Wiring=bus\n[Picture]\n00=OO\n[Extras]\na=1\n", 8, "[Extras] is not" },
    { copy_layout, "[Layout]\nWidth=1\nHeight=1\nWiring=direct\n[Picture]\n00=O\n", 4, "Format=2" },
    { copy_world, WORLD "Mode=field\nFeild=dead 3x3 B3/S23 0,0 o!\n", 5, "Did you mean “Field”?" },
    { copy_world, WORLD "Mode=field\nField=dead 3x3 B3/S23 0,0 o!\nPach=1,1\n", 6, "“Patch”?" },
    { copy_world, WORLD "Mode=field\nField=dead 3x3 B3/S23 0,0 o!\nGeneration[C]=5\n", 6, "[C]" },
    { copy_world, WORLD "Mode=miror\nField=dead 3x3 B3/S23 0,0 o!\n", 4, "Did you mean “mirror”?" },
    { copy_world, WORLD "Mode=field\nField=dead 3x3 B3/S23 0,0 o!\nGeneration=5\n", 6, "line 2" },
    { copy_world, WORLD "Mode=field\nField=dead 3x3 B3/S23 0,0 o\n", 5, "cut short" },
    { copy_world, WORLD "Mode=field\nField=dead 3x3 B2/S/C3 0,0 o!\n", 5, "more than two states" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = make_file ("typed", cases[i].text);
    g_autofree char *wanted =
        g_strdup_printf ("*typed, line %d: *%s*", cases[i].line, cases[i].cause);
    g_autoptr (GError) error = NULL;

    g_assert_null (cases[i].copy (path, &error));
    if (!g_pattern_match_simple (wanted, error->message) || strchr (error->message, '\n'))
      g_test_fail_printf ("Wanted only “%s”, but got “%s”", wanted, error->message);
  }
}

static void
test_unreadable (void)
{
  g_autofree char *missing = make_path ("missing"), *blank = g_strnfill (200000, '\n');
  g_autofree char *text = g_strconcat (blank, "#", NULL);
  g_autofree char *endless = make_file ("endless", text);

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (samples[i].copy (missing, &error));
    g_assert_nonnull (strstr (error->message, "There is no such file."));
    g_clear_error (&error);
    g_assert_null (samples[i].copy (endless, &error));
    g_assert_nonnull (strstr (error->message, "which is the limit"));
  }
}

/* Release 1 wrote and read playlists with GKeyFile. */
static void
test_as_key_file (void)
{
  static const char *const pieces[] = { "\\", "s", "n", "t", "r",  " ", "\t", "\n", "\r",
                                        "#",  ";", "=", ":", "\"", "[", "]",  "ä",  "ｇ" };
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *text = NULL, *path = NULL;
  g_autoptr (LbPlaylist) playlist = NULL;
  const guint count = 500;

  g_key_file_set_value (keys, "Lifebridge Playlist", "Version", "1");
  for (guint i = 0; i < count; i++) {
    g_autofree char *group = g_strdup_printf ("%u", i);
    g_autoptr (GString) caption = g_string_new (NULL);

    for (int n = g_test_rand_int_range (0, 8); n > 0; n--)
      g_string_append (caption, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
    g_key_file_set_value (keys, group, "Pattern", "block");
    g_key_file_set_string (keys, group, "Caption", caption->str);
  }
  text = g_key_file_to_data (keys, NULL, NULL);
  path = make_file ("typed", text);
  playlist = lb_playlist_load (path, NULL);
  for (guint i = 0; i < count; i++) {
    g_autofree char *group = g_strdup_printf ("%u", i);
    g_autofree char *expected = g_key_file_get_string (keys, group, "Caption", NULL);
    const LbPlaylistEntry *entry = playlist->entries->pdata[i];

    g_assert_cmpstr (g_hash_table_lookup (entry->captions, LB_ANY_LANGUAGE), ==,
                     g_strstrip (expected));
  }
}

static void
test_file_named_like_a_comment (void)
{
  g_autofree char *made = make_file ("row #2.rle", "5o!");
  g_autofree char *pattern = g_canonicalize_filename (made, NULL);
  g_autofree char *path =
      make_file ("typed", PLAYLIST "Pattern=row #2.rle\n[B]\nPattern=\"row #2.rle\" # again\n");
  g_autoptr (LbPlaylist) playlist = lb_playlist_load (path, NULL);

  for (guint i = 0; i < 2; i++)
    g_assert_cmpstr (((LbPlaylistEntry *) playlist->entries->pdata[i])->source, ==, pattern);
}

static void
test_path_that_cannot_be_typed (void)
{
  static const char *const names[] = { "M\xfcller.rle", "row.rle " };
  g_autofree char *path = make_path ("saved"), *row = make_file ("cells.rle", "5o!");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    /* Only the name matters, and Windows has no files with these. */
    g_autofree char *source = make_path (names[i]);
    g_autoptr (LbPlaylist) playlist = lb_playlist_new (), again = NULL;
    g_autoptr (GError) error = NULL;
    const LbPlaylistEntry *entry;

    g_ptr_array_add (playlist->entries,
                     lb_playlist_entry_new (lb_formats_read_path (row, NULL), source, "Row"));
    g_assert_true (lb_playlist_save (playlist, path, NULL));
    again = lb_playlist_load (path, &error);
    g_assert_no_error (error);
    entry = again->entries->pdata[0];
    g_assert_cmpuint (lb_field_get_population (entry->pattern->cells), ==, 5);
  }
}

#define TABS "\t\0\t\0\t\0\t\0"
#define BYTES(literal) literal, sizeof (literal) - 1

static void
test_decode (void)
{
  static const struct {
    const char *bytes;
    gsize size;
    const char *text;
  } cases[] = {
    { BYTES (""), "" },
    { BYTES ("The glider was found by Müller and others."),
      "The glider was found by Müller and others." },
    { BYTES ("3\0o\0!\0"), "3o!" },
    { BYTES ("\0o\0!"), "o!" },
    { BYTES ("o\0!\0\0\0"), "o!" },
    { BYTES (TABS TABS TABS TABS "x\0"), "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\tx" },
    { BYTES ("\xff\xfeo\0"), "o" },
    { BYTES ("\xff\xfe\x2d\x4e\x87\x65\n\0"), "中文\n" },
    { BYTES ("3o!\x1a\0"), "3o!" },
    { BYTES ("\xe4"), "ä" },
    { BYTES ("\x84gro\xdf\x93\r\ngroß"), "„groß“\r\ngroß" },
    { BYTES ("\xef\xbb\xbfM\xfcller"), "Müller" },
    { BYTES ("\xff\xfeo\0\0\xd8!\0"), NULL },
    { BYTES ("Name=a\0\0\0b\n\n"), NULL },
    { BYTES ("PK\3\4\x14\0\0\0\x08\0\x99"), NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GBytes) bytes = g_bytes_new (cases[i].bytes, cases[i].size);
    g_autoptr (GBytes) decoded = lb_decode (bytes);
    g_autofree char *text = decoded ? lb_span_dup (lb_span_of_bytes (decoded)) : NULL;

    g_assert_cmpstr (text, ==, cases[i].text);
  }
}

static void
test_nearest (void)
{
  static const char *const names[] = { "Speed", "Seconds", "Seed", "ne", NULL };

  g_assert_cmpstr (lb_spelling_find_nearest ("SECOND", names), ==, "Seconds");
  g_assert_cmpstr (lb_spelling_find_nearest ("Sede", names), ==, "Seed");
  g_assert_cmpstr (lb_spelling_find_nearest ("Spead", names), ==, "Speed");
  g_assert_null (lb_spelling_find_nearest ("Size", names));
  g_assert_null (lb_spelling_find_nearest ("se", names));
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/typed-files/decode", test_decode);
  g_test_add_func ("/typed-files/nearest", test_nearest);
  g_test_add_func ("/typed-files/encodings", test_encodings);
  g_test_add_func ("/typed-files/habits", test_habits);
  g_test_add_func ("/typed-files/habits-of-one-kind", test_habits_of_one_kind);
  g_test_add_func ("/typed-files/faults", test_faults);
  g_test_add_func ("/typed-files/unreadable", test_unreadable);
  g_test_add_func ("/typed-files/as-key-file", test_as_key_file);
  g_test_add_func ("/typed-files/file-named-like-a-comment", test_file_named_like_a_comment);
  g_test_add_func ("/typed-files/path-that-cannot-be-typed", test_path_that_cannot_be_typed);
  return g_test_run ();
}
