/* What worksheets ask and answer, and what their pages show. */
#include "tests/challenge/plain-life.h"
#include "tests/support/cells.h"
#include "tests/support/fields.h"
#include "tests/support/fonts.h"
#include "tests/support/rig.h"
#include "worksheet/worksheet.h"
#include "world/patch.h"

static const LbWorksheetOptions everything = { .groups = TRUE, .solutions = TRUE };

static const LbExercise *
get_exercise (const LbWorksheet *worksheet, int page)
{
  return lb_worksheet_get_page (worksheet, page)->exercises;
}

static void
assert_solved (const LbExercise *exercise, const char *birth, const char *survival)
{
  /* A part of a larger field gets room around it, in which nothing may come alive. */
  int room = exercise->edge == LB_EDGE_INFINITE ? 4 : 0;
  PlainLife life = { .width = exercise->width + 2 * room,
                     .height = exercise->height + 2 * room,
                     .torus = exercise->edge == LB_EDGE_TORUS,
                     .birth = birth,
                     .survival = survival };

  plain_life_put (&life, exercise->states, room, room);
  for (int i = 1; i <= exercise->generations; i++) {
    LbGrid state;

    plain_life_step (&life);
    state = plain_life_read (&life, room, room, exercise->width, exercise->height);
    lb_assert_grid (exercise->states[i], lb_grid_and (state, exercise->cells));
    for (int y = 0; y < exercise->height; y++)
      memset (&life.alive[room + y][room], 0, exercise->width);
    g_assert_null (memchr (life.alive, 1, sizeof life.alive));
    plain_life_put (&life, &exercise->states[i], room, room);
  }
}

static char *
draw_shape (const LbGrid *grid)
{
  g_autoptr (LbField) field = lb_field_new (LB_EDGE_INFINITE, 0, 0);

  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++)
    lb_field_write_row (field, 0, y, LB_LAYOUT_MAX_SIZE, &(guint64){ grid->rows[y] });
  return lb_test_draw_cells (field);
}

static void
assert_groups_differ (const LbExercise *a, const LbExercise *b)
{
  lb_assert_grid (b->cells, a->cells);
  g_assert_cmpint (b->generations, ==, a->generations);
  g_assert_cmpint (ABS (lb_grid_count (a->states) - lb_grid_count (b->states)), <=, 2);
  g_assert_false (lb_grid_equal (&a->states[1], &b->states[1]));
  for (int i = 0; i <= a->generations; i++)
    for (int j = 0; j <= b->generations; j++) {
      g_autofree char *in_a = draw_shape (&a->states[i]), *in_b = draw_shape (&b->states[j]);

      g_assert_true (!*in_a || !g_str_equal (in_a, in_b));
    }
}

static void
test_edges_and_rules (void)
{
  for (LbEdge edge = LB_EDGE_INFINITE; edge <= LB_EDGE_DEAD; edge++) {
    g_autoptr (LbField) field = make_field (edge, 6, 3, 3, "OOO/O.O/O..");
    g_autoptr (LbWorksheet) worksheet = NULL;

    lb_field_set_rule (field, (LbRule){ 1 << 3 | 1 << 6, 1 << 2 | 1 << 3 }, NULL);
    worksheet = lb_worksheet_new_for_field (field, NULL, &everything, NULL);
    g_assert_cmpint (lb_worksheet_count_pages (worksheet), ==, 4);
    for (int i = 0; i < 4; i++) {
      g_assert_cmpint (lb_worksheet_get_page (worksheet, i)->group, ==, "ABAB"[i]);
      g_assert_cmpint (lb_worksheet_get_page (worksheet, i)->solved, ==, i >= 2);
      g_assert_cmpint (get_exercise (worksheet, i)->edge, ==, edge);
      g_assert_cmpint (get_exercise (worksheet, i)->generations, ==, 4);
      assert_solved (get_exercise (worksheet, i), "36", "23");
    }
    assert_groups_differ (get_exercise (worksheet, 0), get_exercise (worksheet, 1));
  }
}

static void
test_groups_on_cells (void)
{
  LbLayout layout;

  lb_test_layout (&layout, "OOO/OOO/OOO");
  for (guint bits = 1; bits < 512; bits += lb_test_count (7, 1)) {
    LbGrid start = lb_test_grid_from_bits (bits, 3, 3);
    g_autoptr (LbField) field = lb_patch_new_alone (&layout, &start);
    g_autoptr (LbWorksheet) worksheet =
        lb_worksheet_new_for_field (field, &layout, &everything, NULL);

    g_assert_nonnull (worksheet);
    lb_assert_grid (get_exercise (worksheet, 0)->states[0], start);
    assert_solved (get_exercise (worksheet, 1), "3", "23");
    assert_groups_differ (get_exercise (worksheet, 0), get_exercise (worksheet, 1));
  }
}

static void
test_groups_of_patterns (void)
{
  static const char *const ids[] = {
    "block", "beehive", "blinker", "toad", "beacon", "r-pentomino"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++) {
    g_autoptr (LbPattern) pattern = lb_library_entry_load (lb_library_find (ids[i]));
    g_autoptr (LbWorksheet) worksheet =
        lb_worksheet_new_for_field (pattern->cells, NULL, &everything, NULL);

    g_assert_nonnull (worksheet);
    assert_solved (get_exercise (worksheet, 0), "3", "23");
    assert_solved (get_exercise (worksheet, 1), "3", "23");
    assert_groups_differ (get_exercise (worksheet, 0), get_exercise (worksheet, 1));
  }
}

/* The tub is the only other still life of four cells. */
static void
test_equally_hard (void)
{
  g_autoptr (LbField) block = make_field (LB_EDGE_DEAD, 3, 0, 0, "OO/OO");
  g_autoptr (LbField) glider = make_field (LB_EDGE_TORUS, 5, 1, 1, GLIDER);
  g_autoptr (LbWorksheet) still = lb_worksheet_new_for_field (block, NULL, &everything, NULL);
  g_autoptr (LbWorksheet) turned = lb_worksheet_new_for_field (glider, NULL, &everything, NULL);

  lb_assert_grid (get_exercise (still, 1)->states[0], lb_test_grid (".O./O.O/.O."));
  lb_assert_grid (get_exercise (turned, 1)->states[0], lb_test_grid ("./.O/.O.O/.OO"));
}

static void
test_shape (void)
{
  LbGrid start = lb_test_grid ("OO../O.../O...");
  g_autoptr (LbWorksheet) worksheet = NULL;
  g_autoptr (LbField) field = NULL;
  LbLayout layout;

  lb_test_layout (&layout, "OOOO/O.OO/OOO.");
  layout.quarter_turns = 1;
  field = lb_patch_new_alone (&layout, &start);
  worksheet = lb_worksheet_new_for_field (field, &layout, &everything, NULL);
  lb_assert_grid (get_exercise (worksheet, 0)->cells, lb_test_grid ("OOO/O.O/OOO/.OO"));
  lb_assert_grid (get_exercise (worksheet, 0)->states[0], lb_test_grid ("OOO/..O"));
  assert_solved (get_exercise (worksheet, 0), "3", "23");
  assert_solved (get_exercise (worksheet, 1), "3", "23");
  assert_groups_differ (get_exercise (worksheet, 0), get_exercise (worksheet, 1));
}

static void
assert_refused (LbField *made, LbWorksheetOptions options, const char *part)
{
  g_autoptr (LbField) field = made;
  g_autoptr (GError) error = NULL;

  g_assert_null (lb_worksheet_new_for_field (field, NULL, &options, &error));
  g_assert_nonnull (strstr (error->message, part));
}

static void
test_large_fields (void)
{
  g_autoptr (LbField) across_seam = make_field (LB_EDGE_TORUS, 20, 19, 19, GLIDER);
  g_autoptr (LbField) at_edge = make_field (LB_EDGE_DEAD, 14, 0, 0, "OOO");
  g_autoptr (LbWorksheet) part = lb_worksheet_new_for_field (across_seam, NULL, &everything, NULL);
  g_autoptr (LbWorksheet) whole = lb_worksheet_new_for_field (at_edge, NULL, &everything, NULL);

  lb_assert_grid (get_exercise (part, 0)->states[0], lb_test_grid ("././...O/....O/..OOO"));
  lb_assert_grid (get_exercise (part, 0)->states[4], lb_test_grid ("./././....O/.....O/...OOO"));
  g_assert_cmpint (get_exercise (whole, 0)->width, ==, 14);
  g_assert_cmpint (get_exercise (whole, 0)->generations, ==, 3);
  assert_solved (get_exercise (whole, 0), "3", "23");

  assert_refused (lb_field_copy (at_edge), (LbWorksheetOptions){ .generations = 4 },
                  "3 generations, not 4");
  assert_refused (lb_field_copy (across_seam), (LbWorksheetOptions){ .whole = TRUE }, "20×20");
  assert_refused (make_field (LB_EDGE_DEAD, 20, 0, 0, "OOO"), everything, "dead edge");
  assert_refused (make_soup (LB_EDGE_TORUS, 64, 1), everything, "64×64");
  assert_refused (lb_field_new_like (at_edge), everything, "No cell is alive");
  assert_refused (make_field (LB_EDGE_DEAD, 1, 0, 0, "O"), everything, "group B");
}

static void
test_lessons (void)
{
  g_autoptr (LbWorksheet) rules = NULL, soups = NULL;
  const LbPage *a, *b;
  LbLayout layout;

  lb_test_layout (&layout, ".OOO/OOOO/.OOO");
  rules = lb_worksheet_new_for_lesson (lb_lessons_find ("rules"), &layout, &everything, NULL);
  g_assert_cmpint (lb_worksheet_count_pages (rules), ==, 4);
  a = lb_worksheet_get_page (rules, 0);
  b = lb_worksheet_get_page (rules, 1);
  g_assert_cmpint (a->count, ==, 3);
  lb_assert_grid (a->exercises[1].states[0], lb_test_grid (".O../..O./...O"));
  for (int i = 0; i < a->count; i++) {
    lb_assert_grid (a->exercises[i].cells, layout.cells);
    assert_solved (&a->exercises[i], "3", "23");
    assert_groups_differ (&a->exercises[i], &b->exercises[i]);
  }
  g_assert_null (lb_worksheet_get_note (rules));

  soups = lb_worksheet_new_for_lesson (lb_lessons_find ("soups"), NULL, &everything, NULL);
  g_assert_nonnull (strstr (lb_worksheet_get_note (soups), "1 start"));
}

/* The page as pixels */

#define PIXELS_WIDE ((int) LB_PAGE_WIDTH)
#define PIXELS_HIGH ((int) LB_PAGE_HEIGHT)

static guint32 *
render (const LbPage *page)
{
  guint32 *pixels = g_new0 (guint32, PIXELS_WIDE * PIXELS_HIGH);
  cairo_surface_t *image = cairo_image_surface_create_for_data (
      (guchar *) pixels, CAIRO_FORMAT_RGB24, PIXELS_WIDE, PIXELS_HIGH, PIXELS_WIDE * 4);
  cairo_t *cr = cairo_create (image);

  lb_page_draw (page, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return pixels;
}

static gboolean
is_black_square (const guint32 *pixels, int x, int y, int side)
{
  for (int i = 0; i < side * side; i++)
    if (pixels[(y + i / side) * PIXELS_WIDE + x + i % side] & 0xff)
      return FALSE;
  return TRUE;
}

/* Those of grids with large cells; the rules' dots are smaller. */
static int
count_dots (const LbPage *page)
{
  g_autofree guint32 *pixels = render (page);
  const int side = 14;
  int count = 0;

  for (int y = side; y < PIXELS_HIGH - 2 * side; y++)
    for (int x = side; x < PIXELS_WIDE - 2 * side; x++)
      if (is_black_square (pixels, x, y, side)) {
        count++;
        for (int row = y; row < y + 2 * side; row++)
          memset (&pixels[row * PIXELS_WIDE + x - side / 2], 0xff, sizeof *pixels * 2 * side);
      }
  return count;
}

static void
test_answers_only_in_solutions (void)
{
  g_autoptr (LbField) field = make_field (LB_EDGE_DEAD, 3, 0, 0, "OO./O../...");
  g_autoptr (LbWorksheet) worksheet =
      lb_worksheet_new_for_field (field, NULL, &(LbWorksheetOptions){ .solutions = TRUE }, NULL);

  g_assert_cmpint (count_dots (lb_worksheet_get_page (worksheet, 0)), ==, 3);
  g_assert_cmpint (count_dots (lb_worksheet_get_page (worksheet, 1)), ==, 3 + 4 * 4);
}

/* A printer leaves up to 10 mm of each side blank. */
static void
assert_printable (const LbPage *page)
{
  g_autofree guint32 *pixels = render (page);
  const int blank = 28;

  for (int y = 0; y < PIXELS_HIGH; y++)
    for (int x = 0; x < PIXELS_WIDE; x++) {
      guint32 pixel = pixels[y * PIXELS_WIDE + x] & 0xffffff;
      gboolean in_margin = MIN (MIN (x, PIXELS_WIDE - x), MIN (y, PIXELS_HIGH - y)) < blank;

      if (pixel != (in_margin ? 0xff : pixel & 0xff) * 0x010101)
        g_error ("The pixel at %d,%d is %06x", x, y, pixel);
    }
}

static void
test_fullest_pages (void)
{
  for (int size = 3; size <= 16; size++) {
    g_autoptr (LbField) field = make_field (LB_EDGE_TORUS, size, 0, 0, GLIDER);
    g_autofree char *title = g_strnfill (200, 'W');
    LbWorksheetOptions options = { title, LB_EXERCISE_MAX_GENERATIONS, .whole = TRUE };
    g_autoptr (LbWorksheet) worksheet = NULL;

    for (; !worksheet; options.generations--) {
      g_assert_cmpint (options.generations, >, 0);
      worksheet = lb_worksheet_new_for_field (field, NULL, &options, NULL);
    }
    g_assert_cmpint (lb_worksheet_count_pages (worksheet), ==, 1);
    assert_printable (lb_worksheet_get_page (worksheet, 0));
  }
}

static void
test_several_pages (void)
{
  g_autoptr (LbWorksheet) worksheet = lb_worksheet_new_for_lesson (
      lb_lessons_find ("rules"), NULL, &(LbWorksheetOptions){ .generations = 12 }, NULL);
  int shown = 0;

  g_assert_cmpint (lb_worksheet_count_pages (worksheet), >, 1);
  for (int i = 0; i < lb_worksheet_count_pages (worksheet); i++) {
    const LbPage *page = lb_worksheet_get_page (worksheet, i);

    g_assert_cmpint (page->first, ==, shown);
    shown += page->count;
    assert_printable (page);
  }
  g_assert_cmpint (shown, ==, 3);
}

int
main (int argc, char **argv)
{
  lb_test_load_fonts ();
  lb_test_init (&argc, &argv);
  g_test_add_func ("/worksheet/edges-and-rules", test_edges_and_rules);
  g_test_add_func ("/worksheet/groups-on-cells", test_groups_on_cells);
  g_test_add_func ("/worksheet/groups-of-patterns", test_groups_of_patterns);
  g_test_add_func ("/worksheet/equally-hard", test_equally_hard);
  g_test_add_func ("/worksheet/shape", test_shape);
  g_test_add_func ("/worksheet/large-fields", test_large_fields);
  g_test_add_func ("/worksheet/lessons", test_lessons);
  g_test_add_func ("/worksheet/answers-only-in-solutions", test_answers_only_in_solutions);
  g_test_add_func ("/worksheet/fullest-pages", test_fullest_pages);
  g_test_add_func ("/worksheet/several-pages", test_several_pages);
  return g_test_run ();
}
