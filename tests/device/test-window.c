/* The indicator, the device menu, the connection page and the flash dialog, in the real window. */

#include "tests/device/bootloader.h"
#include "tests/device/nano.h"
#include "tests/support/linked.h"
#include "tests/window/driver.h"

static void
on_clipboard (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static char *
read_clipboard (LbWindow *window)
{
  char *text = NULL;

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, on_clipboard,
                                 &text);
  lb_test_wait_until (text);
  return text;
}

static void
test_menu (void)
{
  g_autoptr (LbSimulator) nano = lb_nano_start (2, 2, "bridge.elf");
  g_autofree char *command = NULL;
  LbWindow *window;

  if (!nano)
    return;
  lb_bed_set_up ();
  window = lb_ui_test_start ("--simulate 1x1");
  lb_ui_test_see ("Simulated 1×1");

  lb_nano_plug (nano, PORT_A, &lb_ch340);
  lb_ui_test_see ("CH340 on ttyUSB70 has been plugged in");
  lb_bed_chmod (PORT_A, 0060);
  lb_ui_test_click ("Connect");
  lb_ui_test_click ("Copy Command");
  command = read_clipboard (window);
  g_assert_true (g_str_has_prefix (command, "sudo "));
  lb_ui_test_screenshot (window, "connection-permission");

  lb_bed_chmod (PORT_A, 0660);
  lb_ui_test_see ("2×2 on ttyUSB70");
  lb_ui_test_see ("2×2 installation · 4 real cells · waiting for the panel’s button");
  g_assert_null (lb_ui_test_find ("You may not use"));

  lb_nano_unplug (nano, PORT_A);
  lb_ui_test_see ("cable was pulled");
  lb_ui_test_activate (window, "win.device-menu");
  lb_ui_test_see ("Nothing is plugged in");
  lb_ui_test_click ("5×5 cells");
  lb_ui_test_see ("Simulated 5×5");
  lb_ui_test_stop (window);
  lb_bed_tear_down ();
}

static void
test_named_port (void)
{
  g_autoptr (LbSimulator) nano = lb_nano_start (2, 2, "bridge.elf");
  g_autofree char *arguments = NULL, *name = NULL;
  LbWindow *window;

  if (!nano)
    return;
  name = g_path_get_basename (lb_linked_get_port (nano));
  arguments = g_strdup_printf ("--port '%s'", lb_linked_get_port (nano));
  window = lb_ui_test_start (arguments);
  lb_ui_test_see ("waiting for the panel’s button");
  lb_ui_test_activate (window, "win.disconnect");
  lb_ui_test_see ("waiting for the bridge");
  lb_ui_test_activate (window, "win.device-menu");
  lb_ui_test_click (name);
  lb_ui_test_see ("waiting for the panel’s button");
  lb_ui_test_stop (window);
}

static void
test_page (void)
{
  LbWindow *window = lb_ui_test_start ("--simulate 3x3");
  const LbBridgeStats *stats =
      lb_bridge_get_stats (lb_world_get_bridge (lb_window_get_world (window)));
  g_autofree char *report = NULL;
  guint64 commands;
  GtkRoot *page;

  lb_ui_test_activate (window, "win.connection-page");
  page = gtk_widget_get_root (lb_ui_test_see ("The last pulses were high for"));
  lb_test_run_for (1000);
  lb_ui_test_screenshot (page, "connection-page");
  lb_ui_test_click ("Copy Report");
  report = read_clipboard (window);
  lb_assert_contains (report, "Simulated 3×3: The panel has the clock\n");
  lb_assert_contains (report, "Damaged frames: 0\n");
  lb_assert_contains (report, "← STATE");
  g_assert_null (strstr (report, "TRACE"));

  g_free (lb_ui_test_simulate (window, "noise 0.01"));
  lb_test_wait_until (stats->damaged_frames > 0);
  g_free (lb_ui_test_simulate (window, "noise 0"));
  lb_ui_test_click ("Copy Report");
  g_free (report);
  report = read_clipboard (window);
  g_assert_null (strstr (report, "Damaged frames: 0\n"));

  gtk_window_close (GTK_WINDOW (page));
  commands = stats->commands;
  lb_test_run_for (800);
  /* One question may have been waiting its turn. */
  g_assert_cmpuint (stats->commands, <=, commands + 1);
  lb_ui_test_stop (window);
}

static gboolean
count_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer frames)
{
  return ++*(guint *) frames < 3;
}

static void
test_garbage (void)
{
  g_autoptr (LbBoard) board = lb_board_new ();
  LbWindow *window;
  guint frames = 0;

  lb_bed_set_up ();
  lb_bed_plug (PORT_A, &lb_ch340, board->terminal);
  lb_board_babble (board);
  window = lb_ui_test_start ("--port " PORT_A);
  lb_ui_test_see ("is no bridge");
  lb_ui_test_screenshot (window, "connection-no-bridge");

  /* Frames are drawn at a lower priority than input, so they are the first to starve. */
  lb_ui_test_activate (window, "win.reconnect");
  gtk_widget_add_tick_callback (GTK_WIDGET (window), count_frame, &frames, NULL);
  lb_test_wait_until (frames == 3);
  g_assert_cmpint (lb_connection_get_state (lb_window_get_connection (window)), ==,
                   LB_CONNECTION_CONNECTING);

  lb_ui_test_activate (window, "win.disconnect");
  lb_ui_test_click ("Simulate an Installation");
  lb_ui_test_see ("Simulated 3×3");
  g_assert_null (lb_ui_test_find ("Simulate an Installation"));
  lb_ui_test_stop (window);
  lb_bed_tear_down ();
}

static void
test_flash (void)
{
  g_autoptr (LbSimulator) nano = lb_nano_start (1, 1, "plain-panel.elf");
  LbWindow *window;
  GtkRoot *dialog;

  if (!nano || !lb_have_avrdude ())
    return;
  lb_bed_set_up ();
  lb_nano_plug (nano, PORT_A, &lb_ch340);
  window = lb_ui_test_start ("--port " PORT_A);
  lb_ui_test_click ("Flash…");
  dialog = gtk_widget_get_root (lb_ui_test_see ("Its set-up is kept"));
  lb_ui_test_screenshot (dialog, "flash-choice");
  lb_ui_test_click ("start");
  lb_ui_test_click ("Overwrite");
  lb_ui_test_see ("Checking what was written…");
  lb_ui_test_screenshot (dialog, "flash-progress");
  lb_ui_test_see ("written and checked");
  lb_ui_test_click ("done");
  lb_ui_test_see ("1×1 on ttyUSB70");
  lb_ui_test_stop (window);
  lb_bed_tear_down ();
}

static void
choose_firmware (guint position)
{
  adw_combo_row_set_selected (lb_ui_test_see ("firmware_row"), position);
}

static void
test_flash_back (void)
{
  g_autoptr (LbBootloader) nano = lb_bootloader_new ();
  g_autofree char *notes = lb_ui_test_write_file ("<notes> & more.hex", "mine");
  g_autofree guint8 *before = NULL;
  LbWindow *window;
  GtkRoot *dialog;

  if (!lb_have_avrdude ())
    return;
  memset (nano->flash, 0x55, 1000);
  before = g_memdup2 (nano->flash, LB_FLASH_SIZE);
  lb_bed_set_up ();
  lb_bed_plug (PORT_A, &lb_ch340, nano->port);
  window = lb_ui_test_start ("--simulate 1x1");
  lb_ui_test_activate (window, "win.flash");
  dialog = gtk_widget_get_root (lb_ui_test_see ("start"));
  choose_firmware (3);
  g_assert_false (gtk_widget_is_sensitive (lb_ui_test_find ("start")));

  choose_firmware (1);
  lb_ui_test_click ("start");
  lb_ui_test_click ("Overwrite");
  lb_ui_test_see ("written and checked");
  lb_ui_test_see ("The old sketch is kept as");
  lb_ui_test_screenshot (dialog, "flash-kept");
  g_assert_cmpint (memcmp (nano->flash, before, 1000), !=, 0);

  choose_firmware (3);
  lb_ui_test_screenshot (dialog, "flash-file");
  nano->pages_read = 0;
  lb_ui_test_click ("start");
  lb_test_wait_until (nano->pages_read >= LB_BOOTLOADER_START / 128);
  lb_ui_test_see ("written and checked");
  g_assert_cmpmem (nano->flash, LB_FLASH_SIZE, before, LB_FLASH_SIZE);

  lb_ui_test_click ("choose_file");
  lb_ui_test_choose_file (notes);
  lb_ui_test_click ("start");
  lb_ui_test_see ("is no firmware image");
  lb_ui_test_screenshot (dialog, "flash-refused");
  lb_ui_test_stop (window);
  lb_bed_tear_down ();
}

static void
test_flash_bridge (void)
{
  g_autoptr (LbSimulator) nano = lb_nano_start (2, 1, "bridge.elf");
  LbWindow *window;

  if (!nano || !lb_have_avrdude ())
    return;
  lb_bed_set_up ();
  lb_nano_plug (nano, PORT_A, &lb_ch340);
  window = lb_ui_test_start ("--port " PORT_A);
  lb_ui_test_see ("2×1 on ttyUSB70");
  lb_ui_test_activate (window, "win.flash");
  choose_firmware (2);
  lb_ui_test_click ("start");
  lb_ui_test_screenshot (gtk_widget_get_root (lb_ui_test_see ("is set up for 2×1 cells")),
                         "flash-bridge");
  lb_ui_test_click ("Overwrite");
  lb_ui_test_see ("written and checked");
  lb_ui_test_stop (window);
  lb_bed_tear_down ();
}

static void
test_update (void)
{
  g_autofree char *image =
      g_test_build_filename (G_TEST_DIST, "build-releases/1/build/bridge.elf", NULL);
  g_autoptr (LbSimulator) nano = NULL;
  g_autoptr (LbCliResult) before = NULL, after = NULL;
  LbWindow *window;

  if (!g_file_test (image, G_FILE_TEST_EXISTS)) {
    g_test_skip ("needs release 1, built by scripts/build-releases");
    return;
  }
  nano = lb_nano_start (2, 1, image);
  if (!nano || !lb_have_avrdude ())
    return;
  lb_bed_set_up ();
  lb_nano_plug (nano, PORT_A, &lb_ch340);
  before = lb_run_cli (-1, "step --port " PORT_A);
  g_assert_cmpint (before->status, ==, 0);
  lb_assert_contains (before->err, "flash bridge --port " PORT_A);

  window = lb_ui_test_start ("--port " PORT_A);
  lb_ui_test_see ("firmware 0.1.0 needs an update");
  lb_ui_test_screenshot (window, "connection-update");
  lb_ui_test_click ("Update");
  lb_ui_test_see ("written and checked");
  lb_ui_test_click ("done");
  lb_ui_test_see ("2×1 on ttyUSB70");
  g_assert_null (lb_ui_test_find ("needs an update"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "update-bridge"));
  lb_ui_test_stop (window);

  after = lb_run_cli (-1, "step --port " PORT_A);
  g_assert_cmpint (after->status, ==, 0);
  g_assert_null (strstr (after->err, "update"));
  lb_bed_tear_down ();
}

int
main (int argc, char **argv)
{
  lb_ui_test_init (&argc, &argv);
  g_test_add_func ("/window/menu", test_menu);
  g_test_add_func ("/window/named-port", test_named_port);
  g_test_add_func ("/window/page", test_page);
  g_test_add_func ("/window/garbage", test_garbage);
  g_test_add_func ("/window/flash", test_flash);
  g_test_add_func ("/window/flash-back", test_flash_back);
  g_test_add_func ("/window/flash-bridge", test_flash_bridge);
  g_test_add_func ("/window/update", test_update);
  return g_test_run ();
}
