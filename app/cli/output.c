#include "cli/output.h"

#include <glib/gi18n.h>

#include "cli/console.h"
#include "cli/streams.h"

/* Into a file or pipe, pictures are cut at this many cells each way. */
#define MAX_PLAIN_SIZE 200

/* A line of JSON can be far longer than this, and is then written in parts. */
#define MAX_BUFFER_SIZE (1 << 20)

static int lines_to_redraw;

/* Cell lists are written without json-glib: they hold only numbers, and can be too long for its
 * tree. */
static void
append_run (int x, int y, int length, gpointer data)
{
  GString *text = data;
  char point[32];

  for (int i = 0; i < length; i++) {
    gboolean is_first = text->str[text->len - 1] == '[';

    if (text->len > MAX_BUFFER_SIZE) {
      lb_streams_write (text->str, text->len, FALSE);
      g_string_truncate (text, 0);
    }
    g_string_append_len (
        text, point, g_snprintf (point, sizeof point, "%s[%d,%d]", is_first ? "" : ",", x + i, y));
  }
}

static void
append_points (GString *text, const char *key, const GArray *points)
{
  g_string_append_printf (text, ", \"%s\": [", key);
  for (guint i = 0; points && i < points->len; i++)
    append_run (g_array_index (points, LbPoint, i).x, g_array_index (points, LbPoint, i).y, 1,
                text);
  g_string_append_c (text, ']');
}

static void
append_json (GString *text, const LbOutputState *state)
{
  g_string_append_printf (text,
                          "{\"event\": \"%s\", \"generation\": %" G_GUINT64_FORMAT
                          ", \"population\": %" G_GUINT64_FORMAT ", \"cells\": [",
                          state->event, state->generation, lb_field_get_population (state->field));
  lb_field_foreach_run (state->field, append_run, text);
  g_string_append_c (text, ']');
  append_points (text, "wrong", state->wrong);
  append_points (text, "unknown", state->unknown);
  if (state->repairs)
    g_string_append_printf (text, ", \"repairs\": %u", state->repairs);
  if (state->raced && state->raced->len)
    append_points (text, "race", state->raced);
  if (state->corrections)
    g_string_append_printf (text, ", \"corrections\": %u", state->corrections);
  if (lb_field_get_edge (state->field) == LB_EDGE_INFINITE)
    g_string_append (text, ", \"size\": null");
  else
    g_string_append_printf (text, ", \"size\": [%d,%d]", lb_field_get_width (state->field),
                            lb_field_get_height (state->field));
  if (state->physical)
    g_string_append_printf (text, ", \"time_ms\": %" G_GUINT64_FORMAT, state->time_ms);
  g_string_append (text, "}\n");
}

static gboolean
contains (const GArray *points, int x, int y)
{
  for (guint i = 0; points && i < points->len; i++)
    if (g_array_index (points, LbPoint, i).x == x && g_array_index (points, LbPoint, i).y == y)
      return TRUE;
  return FALSE;
}

static void
append_cell (GString *text, const LbOutputState *state, int x, int y, gboolean terminal)
{
  gboolean alive = lb_field_get (state->field, x, y);
  gboolean wrong = contains (state->wrong, x, y);
  gboolean unicode = lb_console_get_charset (NULL);
  const char *symbol = alive ? "O" : ".";
  const char *colour = alive ? "" : "2";

  if (contains (state->unknown, x, y))
    symbol = "?";
  else if (wrong)
    symbol = alive ? "X" : "x";
  else if (terminal && unicode && contains (state->physical, x, y))
    symbol = alive ? "■" : "□";
  else if (terminal && unicode)
    symbol = alive ? "●" : "·";

  if (contains (state->physical, x, y))
    colour = wrong ? "1;31" : "1;33";
  if (!terminal)
    g_string_append (text, symbol);
  else if (g_getenv ("NO_COLOR"))
    g_string_append_printf (text, "%s ", symbol);
  else
    g_string_append_printf (text, "\033[%sm%s\033[m ", colour, symbol);
}

/* The whole of a bounded field, or the live cells of the plane. */
static LbRect
get_view (const LbField *field)
{
  LbRect view = { 0, 0, lb_field_get_width (field), lb_field_get_height (field) };

  if (lb_field_get_edge (field) == LB_EDGE_INFINITE && !lb_field_get_bounds (field, &view))
    view = (LbRect){ 0 };
  return view;
}

static void
append_picture (GString *text, const LbOutputState *state)
{
  gboolean terminal = lb_console_is_terminal (LB_STREAM_OUTPUT);
  const char *end = terminal ? "\033[K\n" : "\n";
  LbRect view = get_view (state->field);
  int columns = MIN (view.width, MAX_PLAIN_SIZE), rows = MIN (view.height, MAX_PLAIN_SIZE);
  int width, height;

  if (terminal && lb_console_get_size (&width, &height) && height > 3) {
    columns = MIN (view.width, width / 2);
    rows = MIN (view.height, height - 3);
  }

  if (lines_to_redraw)
    g_string_append_printf (text, "\033[%dF", lines_to_redraw);
  g_string_append_printf (text, _ ("Generation %llu, population %llu"),
                          (unsigned long long) state->generation,
                          (unsigned long long) lb_field_get_population (state->field));
  if (state->repairs)
    g_string_append_printf (text, ngettext (", %u repair", ", %u repairs", state->repairs),
                            state->repairs);
  if (state->corrections)
    g_string_append_printf (
        text,
        ngettext (", %u north race corrected", ", %u north races corrected", state->corrections),
        state->corrections);
  g_string_append (text, end);

  for (int y = 0; y < rows; y++) {
    for (int x = 0; x < columns; x++)
      append_cell (text, state, view.x + x, view.y + y, terminal);
    g_string_append (text, end);
  }

  if (columns < view.width || rows < view.height)
    g_string_append_printf (text, _ ("The top left %d×%d of %d×%d cells."), columns, rows,
                            view.width, view.height);
  g_string_append (text, end);
  lines_to_redraw = terminal ? rows + 2 : 0;
}

gboolean
lb_output_state (const LbOutputState *state, gboolean json)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (json)
    append_json (text, state);
  else
    append_picture (text, state);
  return lb_streams_write (text->str, text->len, TRUE);
}

void
lb_output_add_text (JsonBuilder *builder, const char *key, const char *text)
{
  json_builder_set_member_name (builder, key);
  if (text)
    json_builder_add_string_value (builder, text);
  else
    json_builder_add_null_value (builder);
}

void
lb_output_add_int (JsonBuilder *builder, const char *key, gint64 number)
{
  json_builder_add_int_value (json_builder_set_member_name (builder, key), number);
}

void
lb_output_add_pair (JsonBuilder *builder, const char *key, int first, int second)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
  json_builder_add_int_value (builder, first);
  json_builder_add_int_value (builder, second);
  json_builder_end_array (builder);
}

void
lb_output_json (JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autofree char *object = json_to_string (root, FALSE);
  g_autofree char *line = g_strconcat (object, "\n", NULL);

  lb_streams_write (line, strlen (line), TRUE);
}

gboolean
lb_output_reply (const char *id, const GError *error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "{\"event\": \"reply\", \"id\": %s, \"ok\": %s", id ? id : "null",
                   error ? "false" : "true");
  if (error) {
    g_autofree char *message = g_utf8_make_valid (error->message, -1);
    g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), message);
    g_autofree char *quoted = json_to_string (node, FALSE);

    g_string_append_printf (text, ", \"error\": %s", quoted);
  }
  g_string_append (text, "}\n");
  return lb_streams_write (text->str, text->len, TRUE);
}

void
lb_output_keep_picture (void)
{
  lines_to_redraw = 0;
}

void
lb_output_progress (double fraction)
{
  if (!lb_console_is_terminal (LB_STREAM_ERRORS))
    return;
  if (fraction < 1)
    g_printerr ("\r%3d %%", (int) (fraction * 100));
  else
    g_printerr ("\r\033[K");
}
