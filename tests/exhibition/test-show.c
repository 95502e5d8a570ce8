/* The window in exhibition mode. */
#include "tests/lessons/users-world.h"
#include "tests/support/fields.h"
#include "tests/support/system.h"
#include "tests/window/driver.h"

#define PLAYLIST                                                                                              \
  "[Lifebridge Playlist]\nVersion=1\nLanguages=de, en\nTitle=A <Title>\nQuietSeconds=2\nDrawingSeconds=0.5\n" \
  "[A]\nPattern=glider\nSeconds=9999\nCaption[de]=Ein <Gleiter> & sein Weg über die Zellen\n"                \
  "Caption[en]=A glider on its way across the cells\n"                                                        \
  "[B]\nPattern=r-pentomino\nSeconds=20\n[C]\nPattern=soup\nSeconds=20\n[D]\nPattern=pulsar\nSeconds=10\n"

static void
simulate (LbWindow *window, const char *command)
{
  g_free (lb_ui_test_simulate (window, command));
}

static void
press (LbWindow *window, guint key)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  gboolean handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

    if (g_strcmp0 (gtk_event_controller_get_name (controller), "exhibition") == 0)
      g_signal_emit_by_name (controller, "key-pressed", key, 0, 0, &handled);
  }
  g_assert_true (handled);
}

static LbWindow *
exhibit (const char *device)
{
  g_autofree char *path = make_file ("a.lifelist", PLAYLIST);
  g_autofree char *arguments = g_strdup_printf ("%s --exhibit %s", device, path);

  return lb_ui_test_start (arguments);
}

static guint64
get_generation (LbWindow *window)
{
  return lb_timeline_get_generation (lb_world_get_timeline (lb_window_get_world (window)));
}

static void
test_without_bridge (void)
{
  LbWindow *window = exhibit ("");

  lb_test_wait_until (lb_ui_test_find ("Ein <Gleiter> & sein Weg") && get_generation (window) > 2);
  g_assert_false (lb_window_get_chrome (window));
  g_assert_false (lb_connection_get_simulated (lb_window_get_connection (window)));
  lb_ui_test_see ("The installation is not connected");
  lb_ui_test_screenshot (window, "exhibition-waiting");
  lb_ui_test_stop (window);
}

static LbWindow *
start_with_work (LbMode mode)
{
  LbWindow *window = lb_ui_test_start ("--simulate 3x3");

  simulate (window, "switch manual");
  users_world_make (lb_window_get_world (window), mode);
  return window;
}

static void
test_escape (gconstpointer mode)
{
  LbWindow *window = start_with_work (GPOINTER_TO_INT (mode));
  LbWorld *world = lb_window_get_world (window);
  LbCanvas *canvas = lb_window_get_canvas (window);
  g_autofree char *path = make_file ("a.lifelist", PLAYLIST), *tool = NULL;
  g_autoptr (GFile) other = g_file_new_for_path (path);
  double zoom;

  lb_window_show_page (window, "lessons");
  g_object_set (canvas, "tool", "select", NULL);
  lb_ui_test_activate (window, "canvas.zoom-in");
  zoom = lb_canvas_get_view (canvas)->zoom;

  lb_ui_test_activate (window, "win.exhibit");
  lb_test_wait_until (lb_ui_test_find ("Glider: ") && get_generation (window) > 2);
  g_assert_cmpint (lb_world_get_mode (world), ==, LB_MODE_EXTEND);
  g_assert_null (lb_ui_test_find ("The Torus"));
  g_signal_emit_by_name (window, "exhibit", other);
  lb_ui_test_see ("A glider on its way");
  press (window, GDK_KEY_space);
  g_assert_false (lb_window_get_chrome (window));

  press (window, GDK_KEY_Escape);
  g_assert_true (lb_window_get_chrome (window));
  g_assert_null (lb_ui_test_find ("A glider on its way"));
  lb_ui_test_see ("The Torus");
  g_object_get (canvas, "tool", &tool, NULL);
  g_assert_cmpstr (tool, ==, "select");
  g_assert_cmpfloat (lb_canvas_get_view (canvas)->zoom, ==, zoom);
  users_world_assert (world, lb_window_get_connection (window), GPOINTER_TO_INT (mode));
  lb_ui_test_stop (window);
}

static void
test_last_world (void)
{
  LbWindow *window;
  LbWorld *world;

  lb_ui_test_stop (start_with_work (LB_MODE_FIELD));
  window = exhibit ("");
  lb_test_wait_until (lb_ui_test_find ("A glider on its way") && get_generation (window) > 3);
  lb_ui_test_stop (window);
  users_world_assert_saved ();

  window = exhibit ("");
  world = lb_window_get_world (window);
  lb_ui_test_see ("A glider on its way");
  press (window, GDK_KEY_Escape);
  lb_test_wait_until (lb_world_get_mode (world) == LB_MODE_FIELD);
  g_assert_cmpuint (lb_field_get_population (lb_world_get_field (world)), ==, 5);
  g_assert_true (lb_world_set_cell (world, (LbPoint){ 20, 20 }, TRUE, FALSE, NULL));
  lb_ui_test_stop (window);

  window = lb_ui_test_start ("");
  g_assert_true (lb_field_get (lb_ui_test_get_field (window), 20, 20));
  lb_ui_test_stop (window);
}

static void
test_locked (void)
{
  static const guint keys[] = { GDK_KEY_Escape, GDK_KEY_4, GDK_KEY_4, GDK_KEY_KP_7 };
  LbWindow *window = lb_ui_test_start ("");
  g_autoptr (GSettings) settings = lb_window_new_settings (window, "exhibition");

  g_settings_set_string (settings, "exit-code", "471");
  lb_ui_test_activate (window, "win.exhibit");
  lb_ui_test_see ("Type the keeper’s code");
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    press (window, keys[i]);
  gtk_window_close (GTK_WINDOW (window));
  g_assert_false (lb_window_get_chrome (window));
  press (window, GDK_KEY_1);
  g_assert_true (lb_window_get_chrome (window));

  /* The end of the session needs no code. */
  lb_ui_test_activate (window, "win.exhibit");
  g_settings_reset (settings, "exit-code");
  g_signal_emit_by_name (gtk_window_get_application (GTK_WINDOW (window)), "query-end");
  lb_ui_test_stop (window);
}

static void
test_bad_playlist (void)
{
  g_autofree char *path = make_path ("gone.lifelist");
  g_autofree char *arguments = g_strconcat ("--exhibit ", path, NULL);
  LbWindow *window = lb_ui_test_start (arguments);

  lb_ui_test_see ("gone.lifelist”: There is no such file");
  g_assert_true (lb_window_get_chrome (window));
  lb_ui_test_stop (window);
}

static void
visit (LbWindow *window)
{
  g_autofree char *command =
      g_strdup_printf ("wand %d,%d", g_test_rand_int_range (0, 3), g_test_rand_int_range (0, 3));

  simulate (window, command);
}

static void
unplug_briefly (LbWindow *window)
{
  LbWorld *world = lb_window_get_world (window);

  simulate (window, "unplug");
  lb_test_wait_until (lb_world_get_mode (world) == LB_MODE_FIELD);
  simulate (window, "plug");
  lb_test_wait_until (lb_world_get_mode (world) == LB_MODE_EXTEND && get_generation (window) > 2);
}

static void
count_generation (guint *count, const LbEvent *event)
{
  *count += event->kind == LB_EVENT_GENERATION;
}

/* Any GTK warning ends the test. The first tenth of the time fills the caches. */
static void
test_hour (void)
{
  const guint minutes = lb_test_count (0, 60);
  LbWindow *window = exhibit ("--simulate 3x3");
  gsize warm_heap = 0, last_heap = G_MAXSIZE;
  guint generations = 0;
  gint64 began;

  g_signal_connect_swapped (lb_window_get_world (window), "event", G_CALLBACK (count_generation),
                            &generations);
  lb_test_wait_until (generations > 2 && lb_ui_test_find ("A glider on its way"));
  lb_ui_test_screenshot (window, "exhibition");
  visit (window);
  lb_ui_test_see ("Your turn");
  lb_ui_test_see ("A <Title>");
  lb_ui_test_see ("These 9 cells are the real ones");
  lb_ui_test_see (" so far");
  unplug_briefly (window);

  began = g_get_monotonic_time ();
  for (guint minute = 1; minute <= minutes; minute++) {
    guint before = generations;
    gsize heap;

    visit (window);
    if (minute % 5 == 0)
      unplug_briefly (window);
    lb_test_run_for (MAX (began + minute * G_TIME_SPAN_MINUTE - g_get_monotonic_time (), 0) / 1000);
    heap = measure_heap ();
    g_test_message ("Minute %u: %u generations, heap %" G_GSIZE_FORMAT " KiB", minute, generations,
                    heap / 1024);
    g_assert_cmpuint (generations, >, before);
    if (minute <= minutes / 10)
      warm_heap = MAX (warm_heap, heap);
    if (minute > minutes - minutes / 10)
      last_heap = MIN (last_heap, heap);
  }
  if (minutes > 0)
    g_assert_cmpuint (last_heap, <=, warm_heap + 256 * 1024);
  g_signal_handlers_disconnect_by_data (lb_window_get_world (window), &generations);
  lb_ui_test_stop (window);
}

int
main (int argc, char **argv)
{
  lb_ui_test_init (&argc, &argv);
  g_test_add_func ("/show/without-bridge", test_without_bridge);
  users_world_add_tests ("/show/escape", test_escape);
  g_test_add_func ("/show/last-world", test_last_world);
  g_test_add_func ("/show/locked", test_locked);
  g_test_add_func ("/show/bad-playlist", test_bad_playlist);
  g_test_add_func ("/show/hour", test_hour);
  return g_test_run ();
}
