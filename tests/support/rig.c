#include "tests/support/rig.h"

#include "device/commands.h"
#include "support/paths.h"

static void
on_event (LbRig *rig, const LbEvent *event)
{
  rig->starts += event->kind == LB_EVENT_START;
  rig->touches += event->kind == LB_EVENT_TOUCH;
  if (event->kind == LB_EVENT_GENERATION) {
    rig->generations++;
    rig->wrong += lb_grid_count (&event->wrong);
    rig->miscounted += lb_grid_count (&lb_world_get_mirror (rig->world)->wrong);
  }
}

static void
on_missed (LbRig *rig, guint64 generations)
{
  rig->missed += generations;
}

static void
on_failed (LbRig *rig, const GError *error)
{
  g_clear_error (&rig->failure);
  rig->failure = g_error_copy (error);
}

GStrv
lb_rig_split_options (const char *options)
{
  const char *more = g_getenv ("LB_TEST_SIMULATOR_OPTIONS");
  g_autofree char *copy = g_strdup (options);
  g_autofree char *all = g_strjoin (" ", g_strstrip (copy), more, NULL);
  GStrv words = g_strsplit (g_strstrip (all), " ", -1);

  for (int i = 0; words[i]; i++) {
    char *at = strchr (words[i], '@');

    if (at) {
      g_autofree char *word = words[i];
      g_autofree char *path = lb_paths_find_firmware (at + 1);

      g_assert_nonnull (path);
      *at = '\0';
      words[i] = g_strconcat (word, path, NULL);
    }
  }
  return words;
}

LbRig *
lb_rig_new (const char *options, ...)
{
  LbRig *rig = g_new0 (LbRig, 1);
  g_autoptr (GString) text = g_string_new (LB_TEST_LATENCY " ");
  g_auto (GStrv) words = NULL;
  va_list arguments;

  va_start (arguments, options);
  g_string_append_vprintf (text, options, arguments);
  va_end (arguments);
  words = lb_rig_split_options (text->str);

  rig->connection = lb_connection_new ();
  rig->bridge = lb_connection_get_bridge (rig->connection);
  rig->world = lb_world_new (rig->bridge);
  g_signal_connect_swapped (rig->world, "event", G_CALLBACK (on_event), rig);
  g_signal_connect_swapped (rig->world, "missed", G_CALLBACK (on_missed), rig);
  g_signal_connect_swapped (rig->world, "failed", G_CALLBACK (on_failed), rig);

  lb_connection_use_simulator (rig->connection, 0, 0, (const char *const *) words);
  lb_test_wait_until (rig->starts || lb_bridge_get_status (rig->bridge) == LB_BRIDGE_NEEDS_SETUP ||
                      lb_connection_get_state (rig->connection) == LB_CONNECTION_FAILED);
  g_assert_no_error ((GError *) lb_connection_get_error (rig->connection));
  return rig;
}

void
lb_rig_free (LbRig *rig)
{
  g_assert_no_error (rig->failure);
  g_signal_handlers_disconnect_by_data (rig->world, rig);
  lb_connection_use_nothing (rig->connection);
  g_object_unref (rig->world);
  g_object_unref (rig->connection);
  g_clear_object (&rig->linked);
  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_free (rig);
}

static void
on_answer (GObject *simulator, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  *(char **) data = lb_simulator_command_finish (LB_SIMULATOR (simulator), result, &error);
  g_assert_no_error (error);
}

const char *
lb_rig_ask (LbSimulator *simulator, const char *command)
{
  char *answer = NULL;

  lb_simulator_command_async (simulator, command, NULL, on_answer, &answer);
  lb_test_wait_until (answer);
  g_object_set_data_full (G_OBJECT (simulator), "answer", answer, g_free);
  return answer;
}

const char *
lb_rig_do (LbRig *rig, const char *command, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, command);
  line = g_strdup_vprintf (command, arguments);
  va_end (arguments);

  return lb_rig_ask (lb_rig_get_simulator (rig), line);
}

void
lb_rig_reset (LbRig *rig, int pulse, int microseconds)
{
  guint boots = lb_bridge_get_info (rig->bridge)->boots;

  if (pulse)
    lb_rig_do (rig, "reset pulse %d %d", pulse, microseconds);
  else
    lb_rig_do (rig, "reset");
  lb_test_wait_until (lb_bridge_get_info (rig->bridge)->boots != boots);
}

static void
on_traced (GObject *bridge, GAsyncResult *result, gpointer done)
{
  *(gboolean *) done = TRUE;
}

LbSimulator *
lb_rig_get_simulator (LbRig *rig)
{
  return rig->linked ? rig->linked : lb_connection_get_simulator (rig->connection);
}

void
lb_rig_catch_up (LbRig *rig)
{
  gboolean done = FALSE;

  lb_bridge_trace (rig->bridge, on_traced, &done);
  lb_test_wait_until (done);
}

LbGrid
lb_rig_get_leds (LbRig *rig)
{
  return lb_test_grid (lb_rig_do (rig, "leds"));
}

guint64
lb_rig_count_pulses (LbRig *rig)
{
  return g_ascii_strtoull (lb_rig_do (rig, "pulses"), NULL, 10);
}

void
lb_rig_wait_idle (LbRig *rig)
{
  lb_test_wait_until (lb_bridge_get_status (rig->bridge) == LB_BRIDGE_READY &&
                      !lb_world_get_busy (rig->world));
}

void
lb_rig_load (LbRig *rig, const LbGrid *alive)
{
  LbField *field = lb_field_new_like (lb_rig_get_field (rig));

  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++)
    for (int x = 0; x < LB_LAYOUT_MAX_SIZE; x++)
      lb_field_set (field, x, y, lb_grid_get (alive, x, y));
  g_assert_true (lb_world_start (rig->world, field, NULL));
  lb_rig_wait_idle (rig);
}

void
lb_rig_step (LbRig *rig, guint64 generations)
{
  guint64 before;

  lb_world_step (rig->world, generations);
  /* The patience is for each generation, not for all. */
  while (lb_world_get_busy (rig->world)) {
    before = rig->generations;
    lb_test_wait_until (!lb_world_get_busy (rig->world) || rig->generations != before);
  }
}

const LbField *
lb_rig_get_field (LbRig *rig)
{
  return lb_world_get_field (rig->world);
}

LbGrid
lb_test_grid (const char *rows)
{
  LbGrid grid = { 0 };

  for (int x = 0, y = 0; *rows; rows++) {
    if (*rows == 'O')
      lb_grid_set (&grid, x, y, TRUE);
    x = *rows == '/' ? 0 : x + 1;
    y += *rows == '/';
  }
  return grid;
}

void
lb_test_layout (LbLayout *layout, const char *rows)
{
  LbGrid cells = lb_test_grid (rows);
  int width = (int) strcspn (rows, "/"), height = (int) (strlen (rows) + 1) / (width + 1);

  g_assert_true (lb_layout_init (layout, width, height, &cells, LB_WIRING_CHAIN, NULL));
}

LbGrid
lb_test_grid_from_bits (guint64 bits, int width, int height)
{
  LbGrid grid = { 0 };

  for (int y = 0; y < height; y++, bits >>= width)
    grid.rows[y] = bits & ((1U << width) - 1);
  return grid;
}

LbGrid
lb_test_grid_step (const LbGrid *alive, const LbGrid *cells)
{
  LbGrid next = { 0 };

  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++)
    for (int x = 0; x < LB_LAYOUT_MAX_SIZE; x++) {
      int sum = 0;

      for (int i = 0; i < 9; i++)
        sum += lb_grid_get (alive, x + i % 3 - 1, y + i / 3 - 1);
      lb_grid_set (&next, x, y,
                   lb_grid_get (cells, x, y) &&
                       (sum == 3 || (sum == 4 && lb_grid_get (alive, x, y))));
    }
  return next;
}

static char *
describe_grid (const LbGrid *grid)
{
  GString *text = g_string_new (NULL);

  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++)
    for (int x = 0; x < LB_LAYOUT_MAX_SIZE; x++)
      if (lb_grid_get (grid, x, y))
        g_string_append_printf (text, "%d,%d ", x, y);
  return g_string_free (text, FALSE);
}

void
lb_test_compare_grids (LbGrid got, LbGrid wanted, const char *file, int line, const char *func)
{
  if (!lb_grid_equal (&got, &wanted))
    g_assertion_message_cmpstr (G_LOG_DOMAIN, file, line, func, "live cells", describe_grid (&got),
                                "==", describe_grid (&wanted));
}
