/* Golly's Macrocell: a quadtree whose equal parts are written once. */
#include <glib/gi18n.h>

#include "formats/format.h"
#include "support/count.h"

#define LEAF_LEVEL 3
#define LEAF_SIZE 8
#define MAX_LEVEL 60
#define MAX_NODES 4000000

typedef struct {
  union {
    guint32 children[4];    /* north-west, north-east, south-west, south-east; 0 is empty */
    guint8 rows[LEAF_SIZE]; /* bit x is the cell in column x */
  };
  guint32 cells; /* stops counting just past the limit */
  guint8 level;
  guint8 is_leaf;
} Node;

static gboolean
recognise (LbLines lines)
{
  return lb_span_starts (lb_lines_peek (lines, ""), "[M2]");
}

static gboolean
read_leaf (LbReader *reader, LbSpan line, Node *node)
{
  int x = 0, y = 0;

  *node = (Node){ .level = LEAF_LEVEL, .is_leaf = TRUE };
  for (; line.start < line.end; line.start++) {
    if (*line.start == '$') {
      x = 0;
      y++;
    } else if (*line.start == '.') {
      x++;
    } else if (*line.start != '*') {
      return lb_reader_fail_at_character (reader, line, "Macrocell");
    } else if (x >= LEAF_SIZE || y >= LEAF_SIZE) {
      return lb_reader_fail (
          reader, LB_FORMATS_ERROR_BROKEN,
          _ ("A leaf is larger than 8×8 cells. Save the pattern again from Golly."));
    } else {
      node->rows[y] |= 1 << x++;
      node->cells++;
    }
  }
  return TRUE;
}

/* Rules with more states have leaves of 2×2, which hold states instead of nodes. */
static gboolean
make_small_leaf (LbReader *reader, const gint64 *states, Node *node)
{
  node->is_leaf = TRUE;
  for (int i = 0; i < 4; i++) {
    if (states[i] > 1 && !reader->history)
      return lb_reader_fail (
          reader, LB_FORMATS_ERROR_STATES,
          _ ("Its cells have more than two states, which Lifebridge does not run. Open it in Golly instead."));
    node->rows[i / 2] |= (states[i] & 1) << (i % 2);
    node->cells += states[i] & 1;
  }
  return TRUE;
}

static gboolean
read_branch (LbReader *reader, LbSpan line, const GArray *nodes, Node *node)
{
  gint64 numbers[5], *children = numbers + 1;
  guint count = 0;

  while (count < G_N_ELEMENTS (numbers) && lb_span_take_integer (&line, &numbers[count]) &&
         numbers[count] >= 0)
    count++;
  if (count < G_N_ELEMENTS (numbers) || !lb_span_is_empty (line) || numbers[0] == 0)
    return lb_reader_fail (
        reader, LB_FORMATS_ERROR_BROKEN,
        _ ("A node needs a level and four parts. Save the pattern again from Golly."));
  if (numbers[0] > MAX_LEVEL)
    return lb_reader_fail_too_far (reader);
  *node = (Node){ .level = numbers[0] };
  if (node->level == 1)
    return make_small_leaf (reader, children, node);

  for (int i = 0; i < 4; i++) {
    const Node *child = children[i] < nodes->len ? &g_array_index (nodes, Node, children[i]) : NULL;

    if (!child || (children[i] > 0 && child->level != node->level - 1))
      return lb_reader_fail (
          reader, LB_FORMATS_ERROR_BROKEN,
          _ ("It names a node that is not defined, or is of the wrong size. Save the pattern again from Golly."));
    node->children[i] = children[i];
    node->cells = MIN (node->cells + child->cells, LB_FORMATS_MAX_CELLS + 1);
  }
  return TRUE;
}

static gboolean
expand (LbReader *reader, const GArray *nodes, guint index, gint64 left, gint64 top)
{
  const Node *node = &g_array_index (nodes, Node, index);

  if (node->cells == 0)
    return TRUE;
  if (!node->is_leaf) {
    gint64 half = G_GINT64_CONSTANT (1) << (node->level - 1);

    for (int i = 0; i < 4; i++)
      if (!expand (reader, nodes, node->children[i], left + i % 2 * half, top + i / 2 * half))
        return FALSE;
    return TRUE;
  }
  for (int y = 0; y < LEAF_SIZE; y++)
    for (int x = 0; node->rows[y] >> x; x++) {
      int start = x;

      while (node->rows[y] >> x & 1)
        x++;
      if (x > start && !lb_reader_add_run (reader, left + start, top + y, x - start))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_tag (LbReader *reader, LbSpan line)
{
  gint64 generation;

  if (lb_span_take (&line, "#G ") && lb_span_take_integer (&line, &generation))
    reader->pattern->generation = MAX (generation, 0);
  else if (lb_span_starts (line, "#FRAME"))
    lb_reader_warn (reader, _ ("The file holds a timeline. Only its last frame is read."));
  else
    return lb_life105_read_tag (reader, line);
  return TRUE;
}

static gboolean
read_macrocell (LbReader *reader)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  Node node = { .level = 1 };
  LbSpan line;
  gint64 half;

  g_array_append_val (nodes, node);
  while (lb_lines_next (&reader->lines, &line)) {
    line = lb_span_trim (line);
    if (lb_span_is_empty (line) || lb_span_starts (line, "[M2]"))
      continue;
    if (*line.start == '#') {
      if (!read_tag (reader, line))
        return FALSE;
      continue;
    }
    if (!(g_ascii_isdigit (*line.start) ? read_branch (reader, line, nodes, &node)
                                        : read_leaf (reader, line, &node)))
      return FALSE;
    if (nodes->len > MAX_NODES)
      return lb_reader_fail (
          reader, LB_FORMATS_ERROR_TOO_LARGE,
          _ ("The pattern has more than %s nodes, which is the limit. Save a smaller part of it."),
          LB_COUNT (MAX_NODES));
    g_array_append_val (nodes, node);
  }

  /* The last node is the root. Golly centres it, and its y axis leaves it one row lower. */
  half = G_GINT64_CONSTANT (1) << (node.level - 1);
  lb_reader_set_position (reader, -half, 1 - half);
  reader->lines.number = 0;
  return lb_reader_check_cell_count (reader, node.cells) &&
         expand (reader, nodes, nodes->len - 1, 0, 0);
}

const LbFormat lb_format_macrocell = { .recognise = recognise, .read = read_macrocell };
