/* The list of ports, the note of the bridge used last, and `lifebridge-cli ports`. */
#include <fcntl.h>
#include <glib/gstdio.h>

#include "device/last-bridge.h"
#include "device/port-error.h"
#include "device/port-list.h"
#include "device/port-system.h"
#include "tests/device/bed.h"

static const LbAdapter odd_adapter = { "1234", "abcd", "\"7\"", "Odd\\033[2J \\377one" };

static char *
get_note_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "lifebridge", "last-bridge", NULL);
}

static void
on_appeared (GString *log, LbPort *port)
{
  g_string_append_printf (log, "%s %s;", lb_port_get_path (port), lb_port_get_adapter (port));
}

static void
test_follows_devices (void)
{
  g_autoptr (LbBoard) board = lb_board_new ();
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (LbPortList) list = NULL;
  g_autoptr (LbPort) first = NULL;

  lb_bed_set_up ();
  lb_bed_plug (PORT_C, &lb_ft232r, board->terminal);
  list = lb_port_list_new ();
  g_signal_connect_swapped (list, "appeared", G_CALLBACK (on_appeared), log);
  g_assert_cmpstr (lb_port_get_serial (lb_port_list_find (list, PORT_C)), ==, "A50285BI");

  lb_bed_plug (PORT_A, &lb_ch340, board->terminal);
  lb_test_wait_until (g_list_model_get_n_items (G_LIST_MODEL (list)) == 2);
  first = g_list_model_get_item (G_LIST_MODEL (list), 0);
  g_assert_cmpstr (lb_port_get_path (first), ==, PORT_A);

  /* Faster than the list can look. */
  lb_bed_unplug (PORT_A);
  lb_bed_plug (PORT_A, &lb_ft232r, board->terminal);
  lb_bed_unplug (PORT_C);
  lb_test_wait_until (strstr (log->str, "FT232R") && !lb_port_list_find (list, PORT_C));
  g_assert_cmpstr (log->str, ==, PORT_A " CH340;" PORT_A " FT232R;");
  g_assert_cmpuint (lb_board_count_opens (board), ==, 0);
  lb_bed_tear_down ();
}

static void
test_links (void)
{
  g_autoptr (LbBoard) board = lb_board_new ();
  g_autofree char *link = g_build_filename (g_get_home_dir (), "by-id", NULL);
  g_autoptr (LbPort) port = NULL;

  lb_bed_set_up ();
  lb_bed_plug (PORT_A, &lb_ch340, board->terminal);
  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_assert_no_errno (symlink (PORT_A, link));
  port = lb_port_system_find (link);
  g_assert_cmpstr (lb_port_get_path (port), ==, PORT_A);

  g_assert_no_errno (g_unlink (link));
  g_assert_no_errno (symlink (link, link));
  g_assert_null (lb_port_system_find (link));
  g_assert_no_errno (g_unlink (link));
  lb_bed_tear_down ();
}

static void
test_command (void)
{
  g_autoptr (LbBoard) board = lb_board_new (), held = lb_board_new ();
  g_autoptr (LbCliResult) none = NULL, json = NULL, text = NULL;
  g_auto (LbLastBridge) last = { 0 };
  GSubprocess *occupant = lb_occupant_start ("screen", open (held->terminal, O_RDWR | O_NOCTTY));

  lb_bed_set_up ();
  none = lb_run_cli (-1, "ports --json");
  g_assert_cmpint (none->status, ==, 0);
  g_assert_cmpstr (none->out, ==, "");
  lb_assert_contains (none->err, "No serial port");

  lb_bed_plug (PORT_A, &lb_ft232r, board->terminal);
  lb_bed_plug (PORT_B, &odd_adapter, board->terminal);
  lb_bed_plug (PORT_C, &lb_ch340, held->terminal);
  lb_last_bridge_set (&last, 7, PORT_A);
  g_assert_true (lb_last_bridge_save (&last, NULL));

  json = lb_run_cli (-1, "ports --json");
  g_assert_true (g_regex_match_simple ("^\\{.port.: ?." PORT_A
                                       ".*FT232R.*0403:6001.*A50285BI.*true.*null\\}\n"
                                       "\\{.*" PORT_B ".*1234:abcd.*\\\\\"7\\\\\".*false.*null\\}\n"
                                       "\\{.*" PORT_C ".*CH340.*null.*false.*screen.*\\}\n$",
                                       json->out, 0, 0));
  text = lb_run_cli (-1, "ports");
  lb_assert_contains (text->out, PORT_A "  0403:6001  FT232R  (like the bridge used last)\n");
  lb_assert_contains (text->out, "Odd [2J \xef\xbf\xbdone\n");
  lb_assert_contains (text->out, "in use by “screen”");
  g_assert_cmpuint (lb_board_count_opens (board), ==, 0);

  lb_occupant_stop (occupant);
  lb_bed_tear_down ();
}

static void
test_note (void)
{
  const char *const damaged[] = { "", "\xff\xfe", "[Bridge]\nVersion=1\nId=0\nPort=/dev/x",
                                  "[Bridge]\nVersion=1\nId=4294967296\nPort=/dev/x",
                                  "[Bridge]\nVersion=1\nId=5\nPort=x" };
  g_autofree char *path = get_note_path (), *text = NULL;
  g_auto (LbLastBridge) saved = { G_MAXUINT32, g_strdup ("/tmp/a b;\\c"), NULL }, loaded = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_false (lb_last_bridge_load (&loaded, NULL));
  g_assert_true (lb_last_bridge_save (&saved, NULL));
  g_assert_true (lb_last_bridge_load (&loaded, NULL));
  g_assert_cmpstr (loaded.path, ==, saved.path);

  for (gsize i = 0; i < G_N_ELEMENTS (damaged); i++) {
    g_assert_true (g_file_set_contents (path, damaged[i], -1, NULL));
    g_assert_false (lb_last_bridge_load (&loaded, NULL));
    g_assert_cmpuint (loaded.id, ==, G_MAXUINT32);
    g_assert_true (lb_last_bridge_save (&saved, NULL));
  }

  g_assert_true (g_file_set_contents (path, "[Bridge]\nVersion=2\n", -1, NULL));
  g_assert_false (lb_last_bridge_load (&loaded, &error));
  lb_assert_contains (error->message, "newer Lifebridge");
  g_assert_false (lb_last_bridge_save (&saved, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "[Bridge]\nVersion=2\n");
}

/* A simulator that was killed leaves its link, and the terminal behind it may be a shell's now. */
static void
test_stale_link (void)
{
  g_autoptr (LbBoard) board = lb_board_new ();
  g_auto (LbLastBridge) bare = { 1, g_strdup (board->terminal), NULL };
  g_auto (LbLastBridge) linked = { 1, g_build_filename (g_get_home_dir (), "port", NULL), NULL };
  const struct timespec long_ago[2] = { { .tv_sec = 1 }, { .tv_sec = 1 } };

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_assert_no_errno (symlink (board->terminal, linked.path));
  g_assert_false (lb_last_bridge_matches (&bare, bare.path));
  g_assert_true (lb_last_bridge_matches (&linked, linked.path));
  g_assert_no_errno (utimensat (AT_FDCWD, linked.path, long_ago, AT_SYMLINK_NOFOLLOW));
  g_assert_false (lb_last_bridge_matches (&linked, linked.path));
}

static void
test_udev_rule (void)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "data/udev/99-lifebridge.rules", NULL);
  const guint ids[][2] = {
    { 0x0403, 0x6001 }, { 0x1a86, 0x7523 }, { 0x1a86, 0x55d4 }, { 0x10c4, 0xea60 }
  };
  g_autofree char *rules = NULL;

  g_assert_true (g_file_get_contents (path, &rules, NULL, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++) {
    g_autoptr (LbPort) port = lb_port_new (PORT_A, ids[i][0], ids[i][1], NULL, NULL);
    g_autofree char *match = g_strdup_printf (
        "ATTRS{idVendor}==\"%04x\", ATTRS{idProduct}==\"%04x\"", ids[i][0], ids[i][1]);

    g_assert_true (lb_port_is_nano_adapter (port));
    lb_assert_contains (rules, match);
  }
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/ports/follows-devices", test_follows_devices);
  g_test_add_func ("/ports/links", test_links);
  g_test_add_func ("/ports/command", test_command);
  g_test_add_func ("/ports/udev-rule", test_udev_rule);
  g_test_add_func ("/last-bridge/note", test_note);
  g_test_add_func ("/last-bridge/stale-link", test_stale_link);
  return g_test_run ();
}
