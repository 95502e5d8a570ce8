/* The strong grid, the counts, and the marks of births and deaths. */
#include "tests/render/picture.h"
#include "tests/support/fields.h"
#include "tests/support/fonts.h"
#include "tests/support/testing.h"

#define SIZE 6
#define ZOOM 40
#define BIRTH 0x0b7a3e
#define DEATH 0xc01c28

static Picture *
draw_cell (const LbScene *scene, int x, int y)
{
  return picture_new (scene, &(LbView){ ZOOM, ZOOM, x + 0.5, y + 0.5, ZOOM, 0, FALSE }, 1);
}

/* 'o' for a ring, which leaves the middle free, 'x' for a cross, and '.' for neither. */
static char
read_mark (const LbScene *scene, int x, int y)
{
  g_autoptr (Picture) picture = draw_cell (scene, x, y);
  guint32 middle = picture_get (picture, ZOOM / 2, ZOOM / 2);

  if (picture_count (picture, BIRTH) > 0 && middle != BIRTH)
    return 'o';
  return middle == DEATH ? 'x' : '.';
}

static void
test_marks_follow_the_rule (void)
{
  static const char *const rules[] = { "B3/S23", "B36/S125", "B02/S" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (rules); i++) {
    g_autoptr (LbField) field = make_soup (i % 2 ? LB_EDGE_DEAD : LB_EDGE_TORUS, SIZE, i + 1);
    g_autoptr (LbField) next = NULL;
    LbScene scene = { .field = field, .aids.changes = TRUE };
    LbRule rule;

    g_assert_true (lb_rule_parse (rules[i / 2], &rule, NULL));
    g_assert_true (lb_field_set_rule (field, rule, NULL));
    next = make_stepped (field, 1);
    for (int y = 0; y < SIZE; y++)
      for (int x = 0; x < SIZE; x++)
        g_assert_cmpint (read_mark (&scene, x, y), ==,
                         ".xo."[lb_field_get (field, x, y) + 2 * lb_field_get (next, x, y)]);
  }
}

static void
test_marks_go_by_sensed_cells (void)
{
  g_autoptr (LbField) field = lb_field_new (LB_EDGE_TORUS, SIZE, SIZE);
  LbLayout layout;
  /* The installation lies across the seam, and its top row is lit. */
  LbScene scene = { .field = field,
                    .patch = { .layout = &layout, .at = { 5, 2 }, .alive = { { 7 } } },
                    .aids.changes = TRUE };

  g_assert_true (lb_layout_init (&layout, 3, 3, &(LbGrid){ { 7, 7, 7 } }, LB_WIRING_CHAIN, NULL));
  g_assert_cmpint (read_mark (&scene, 5, 2), ==, 'x');
  g_assert_cmpint (read_mark (&scene, 0, 1), ==, 'o');
  g_assert_cmpint (read_mark (&scene, 0, 3), ==, 'o');
  lb_grid_set (&scene.patch.unknown, 0, 2, TRUE);
  g_assert_cmpint (read_mark (&scene, 0, 3), ==, '.');
}

static char *
read_count (int neighbours, int turn)
{
  g_autoptr (LbField) field = lb_field_new (LB_EDGE_TORUS, SIZE, SIZE);
  g_autoptr (Picture) picture = NULL;

  for (int d = turn; d < turn + neighbours; d++)
    lb_field_set (field, lb_direction_dx (d % 8), lb_direction_dy (d % 8), TRUE);
  picture = draw_cell (&(LbScene){ .field = field, .aids.counts = TRUE }, 0, 0);
  return g_compute_checksum_for_data (G_CHECKSUM_MD5, cairo_image_surface_get_data (picture),
                                      (gsize) ZOOM * cairo_image_surface_get_stride (picture));
}

static void
test_each_count_has_its_picture (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int neighbours = 0; neighbours <= 8; neighbours++) {
    g_assert_true (g_hash_table_add (seen, read_count (neighbours, 0)));
    g_assert_false (g_hash_table_add (seen, read_count (neighbours, 3)));
  }
}

static void
test_strong_grid (void)
{
  g_autoptr (LbField) field = lb_field_new (LB_EDGE_TORUS, SIZE, SIZE);

  for (int i = 0; i < 4; i++) {
    LbScene scene = { .field = field, .style.dark = i & 1, .aids.strong_grid = i >> 1 };
    g_autoptr (Picture) picture = draw_cell (&scene, 2, 2);
    double contrast = colour_contrast (picture_get (picture, 0, ZOOM / 2),
                                       picture_get (picture, ZOOM / 2, ZOOM / 2));

    g_assert_cmpint (contrast >= 3, ==, scene.aids.strong_grid);
  }
}

int
main (int argc, char **argv)
{
  lb_test_load_fonts ();
  lb_test_init (&argc, &argv);
  g_test_add_func ("/render/aids/marks-follow-the-rule", test_marks_follow_the_rule);
  g_test_add_func ("/render/aids/marks-go-by-sensed-cells", test_marks_go_by_sensed_cells);
  g_test_add_func ("/render/aids/each-count-has-its-picture", test_each_count_has_its_picture);
  g_test_add_func ("/render/aids/strong-grid", test_strong_grid);
  return g_test_run ();
}
