#include <stdio.h>

#include "tests/support/fields.h"
#include "tests/support/random-layout.h"
#include "tests/support/system.h"
#include "tests/support/testing.h"

#define HEAD "[Layout]\nFormat=1\nWidth=3\nHeight=2\nWiring=chain\n"
#define PICTURE "[Picture]\n00=OOO\n01=O..\n"

static char *
scratch_path (void)
{
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  return g_build_filename (g_get_user_cache_dir (), "hall.lifelayout", NULL);
}

static gboolean
load_text (LbLayout *layout, const char *text, gssize length, GError **error)
{
  g_autofree char *path = scratch_path ();

  remove (path);
  g_assert_true (g_file_set_contents (path, text, length, NULL));
  return lb_layout_load (layout, path, error);
}

static void
test_row_order (void)
{
  const LbGrid hollow = { { 7, 5, 7 } };
  LbLayout layout;

  g_assert_true (lb_layout_init (&layout, 3, 3, NULL, LB_WIRING_CHAIN, NULL));
  g_assert_cmpint (layout.ring_lines, ==, 32);
  g_assert_cmpint (layout.lines[1][2].sense, ==, 5);
  g_assert_cmpint (layout.lines[0][0].ring[LB_DIRECTION_SW], ==, 2);
  g_assert_cmpint (layout.lines[0][0].ring[LB_DIRECTION_E], ==, LB_NO_LINE);

  g_assert_true (lb_layout_init (&layout, 3, 3, &hollow, LB_WIRING_CHAIN, NULL));
  g_assert_cmpint (layout.ring_lines, ==, 40);

  g_assert_false (lb_layout_init (&layout, 5, 2, NULL, LB_WIRING_DIRECT, NULL));
  g_assert_false (lb_layout_init (&layout, 21, 2, NULL, LB_WIRING_CHAIN, NULL));
  g_assert_false (lb_layout_init (&layout, 2, 2, &(LbGrid){ 0 }, LB_WIRING_CHAIN, NULL));

  g_assert_true (lb_layout_init (&layout, 9, 9, NULL, LB_WIRING_CHAIN, NULL));
  layout.lines[0][0].sense = 1;
  layout.lines[0][1].sense = 0;
  g_assert_false (lb_layout_validate (&layout, NULL));
}

static void
test_screen (void)
{
  /* Where the top left of a 3×2 goes: turned 0 to 3 times, and then the same after mirroring. */
  static const int expected[][2] = { { 0, 0 }, { 1, 0 }, { 2, 1 }, { 0, 2 },
                                     { 2, 0 }, { 1, 2 }, { 0, 1 }, { 0, 0 } };
  LbLayout layout = { .width = 3, .height = 2 };

  for (int i = 0; i < 8; i++) {
    int column, row;

    layout.quarter_turns = i % 4;
    layout.mirrored = i >= 4;
    lb_layout_to_screen (&layout, 0, 0, &column, &row);
    g_assert_cmpint (column, ==, expected[i][0]);
    g_assert_cmpint (row, ==, expected[i][1]);
  }
}

static void
test_save (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_rand_int ());
  g_autofree char *path = scratch_path ();

  for (int i = 0; i < 12; i++) {
    g_autoptr (GError) error = NULL;
    LbLayout layout, read;

    lb_random_layout (&layout, rand, 20, (int[]){ 40, 7, 300 }[i % 3], i % 3);
    layout.quarter_turns = i % 4;
    layout.mirrored = i % 5 == 0;
    layout.triples = i < 6 && layout.wiring == LB_WIRING_DIRECT;
    if (i % 2 && layout.wiring != LB_WIRING_BUS)
      lb_random_layout_shuffle (&layout, rand);
    g_assert_true (lb_layout_save (&layout, path, NULL));
    lb_layout_load (&read, path, &error);
    g_assert_no_error (error);
    g_assert_true (lb_layout_equal (&layout, &read));
  }
}

static void
test_edited (void)
{
  const char *edited = "\xef\xbb\xbf# Foyer\r\n[Layout]\r\nFormat = 1\r\nWidth=3 \r\nHeight=2\r\n"
                       "Wiring=Chain\r\n\r\n[Picture]\r\n00=ooo\r\n01=O..";
  gsize length;
  g_autofree char *wide = g_convert (HEAD PICTURE, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  LbLayout expected, read;

  lb_layout_init (&expected, 3, 2, &(LbGrid){ { 7, 1 } }, LB_WIRING_CHAIN, NULL);
  g_assert_true (load_text (&read, edited, -1, NULL));
  g_assert_true (lb_layout_equal (&read, &expected));
  g_assert_true (load_text (&read, wide, (gssize) length, NULL));
  g_assert_true (lb_layout_equal (&read, &expected));
}

static void
test_damaged (void)
{
  static const char *const cases[][2] = {
    { "", "no layout file" },
    { "x = 3, y = 3\nbo$2bo$3o!", "no layout file" },
    { "[Layout]\nFormat=3\n", "newer version" },
    { HEAD, "[Picture] is missing" },
    { HEAD "Turn=45\n" PICTURE, "90, 180 or 270" },
    { HEAD "Miror=true\n" PICTURE, "“Miror” is not a key" },
    { HEAD "Mirror=maybe\n" PICTURE, "false, true" },
    { HEAD PICTURE "02=OOO\n", "“02” is not a key here. Use one of these: 00, 01." },
    { HEAD PICTURE "01=OOO\n", "already given" },
    { HEAD "[Picture]\n00=OxO\n01=O..\n", "Row 00" },
    { HEAD "[Picture]\n00=...\n01=...\n", "no cells" },
    { HEAD "CellLines=4\nRingLines=0\n" PICTURE, "[Cell 0,0] is missing" },
    { "[Layout]\nFormat=1\nWidth=2\nHeight=1\nWiring=chain\nCellLines=2\nRingLines=0\n"
      "[Cell 0,0]\nSense=1\nWand=0\n[Cell 1,0]\nSense=1\nWand=1\n[Picture]\n00=OO\n",
      "already in use" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    LbLayout layout = { .width = -1 };

    g_assert_false (load_text (&layout, cases[i][0], -1, &error));
    g_test_message ("%s", error->message);
    g_assert_nonnull (strstr (error->message, "hall.lifelayout"));
    g_assert_nonnull (strstr (error->message, cases[i][1]));
    g_assert_cmpint (layout.width, ==, -1);
  }
}

static void
test_cut_short (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_rand_int ());
  g_autofree char *path = scratch_path ();
  g_autofree char *text = NULL;
  LbLayout layout;
  gsize length;

  lb_random_layout (&layout, rand, 3, 4, LB_WIRING_CHAIN);
  lb_random_layout_shuffle (&layout, rand);
  g_assert_true (lb_layout_save (&layout, path, NULL));
  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  for (gssize cut = 0; cut < (gssize) length - 1; cut++)
    g_assert_false (load_text (&layout, text, cut, NULL));
}

static void
test_save_through_link (void)
{
  g_autofree char *file = make_file ("file", ""), *link = make_path ("link");
  g_autofree LbLayout *layout = g_new (LbLayout, 1);

  if (!lb_test_make_link (file, link))
    return;
  g_assert_true (lb_layout_init (layout, 3, 3, NULL, LB_WIRING_CHAIN, NULL));
  g_assert_true (lb_layout_save (layout, link, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_true (lb_layout_load (layout, file, NULL));
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/layout/row-order", test_row_order);
  g_test_add_func ("/layout/screen", test_screen);
  g_test_add_func ("/layout/save", test_save);
  g_test_add_func ("/layout/edited", test_edited);
  g_test_add_func ("/layout/damaged", test_damaged);
  g_test_add_func ("/layout/cut-short", test_cut_short);
  g_test_add_func ("/layout/save-through-link", test_save_through_link);
  return g_test_run ();
}
