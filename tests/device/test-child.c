/* The simulator as the app's child process. */
#include <glib/gstdio.h>

#include "device/child.h"
#include "device/connection.h"
#include "device/last-bridge.h"
#include "device/port-error.h"
#include "support/paths.h"
#include "tests/support/rig.h"

static void
on_answer (GObject *simulator, GAsyncResult *result, gpointer log)
{
  g_autofree char *answer = lb_simulator_command_finish (LB_SIMULATOR (simulator), result, NULL);

  g_string_append_printf (log, "%s;", answer ? answer : "failed");
}

static void
test_commands (void)
{
  const char *commands[] = { "leds", "wand 1,0", "switch sideways", "leds" };
  g_autoptr (LbSimulator) simulator = lb_simulator_new (2, 1, NULL, NULL);
  g_autoptr (GString) log = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    lb_simulator_command_async (simulator, commands[i], NULL, on_answer, log);
  lb_rig_ask (simulator, "time");
  g_assert_cmpstr (log->str, ==, "..;ok;failed;.O;");
  g_assert_false (lb_simulator_get_automatic (simulator));
  lb_rig_ask (simulator, "switch auto");
  g_assert_true (lb_simulator_get_automatic (simulator));
}

static void
test_bad_start (void)
{
  g_autoptr (LbConnection) connection = lb_connection_new ();

  lb_connection_use_simulator (connection, 0, 0, (const char *[]){ "--wiring", "knots", NULL });
  lb_test_wait_until (lb_connection_get_state (connection) == LB_CONNECTION_FAILED);
  lb_assert_contains (lb_connection_get_error (connection)->message, "knots");
}

static void
test_replug (void)
{
  g_autoptr (LbConnection) connection = lb_connection_new ();
  g_auto (LbLastBridge) last = { 0 };

  lb_connection_use_simulator (connection, 1, 1, NULL);
  for (int i = 0; i < 3; i++) {
    lb_test_wait_until (lb_connection_get_state (connection) == LB_CONNECTION_CONNECTED);
    lb_simulator_send (lb_connection_get_simulator (connection), "unplug");
    lb_test_wait_until (lb_connection_get_state (connection) == LB_CONNECTION_WAITING);
    g_assert_cmpstr (lb_connection_get_detail (connection), ==, "Waiting for the cable");
    lb_test_run_for (200 * i);
    lb_simulator_send (lb_connection_get_simulator (connection), "plug");
  }
  lb_test_wait_until (lb_connection_get_state (connection) == LB_CONNECTION_CONNECTED);
  g_assert_false (lb_last_bridge_load (&last, NULL));
}

static LbTransport *
open_port (LbSimulator *simulator, GByteArray *received)
{
  LbTransport *port = lb_simulator_open (simulator, NULL);

  g_assert_nonnull (port);
  g_signal_connect_swapped (port, "received", G_CALLBACK (g_byte_array_append), received);
  return port;
}

/* The echo answers each byte with the next higher one. A command under way must not hold it up. */
static void
test_every_byte (void)
{
  g_auto (GStrv) options = lb_rig_split_options ("--bridge-firmware=@echo.elf");
  g_autoptr (LbSimulator) simulator = lb_simulator_new (1, 1, (const char *const *) options, NULL);
  g_autoptr (GByteArray) received = g_byte_array_new ();
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (LbTransport) port = NULL;
  g_autoptr (GError) error = NULL;
  static guint8 bytes[6000];

  /* After a 'w' the echo is busy with its EEPROM, and would miss bytes. */
  for (gsize i = 0; i < sizeof bytes; i++)
    bytes[i] = i % 256 == 'w' ? 0 : i;
  lb_rig_ask (simulator, "time");
  port = open_port (simulator, received);
  lb_transport_write (port, bytes, sizeof bytes - 256);
  lb_test_wait_until (received->len >= sizeof bytes - 256);
  lb_simulator_command_async (simulator, "wait 2000", NULL, on_answer, log);
  lb_transport_write (port, bytes + sizeof bytes - 256, 256);
  lb_test_wait_until (received->len >= sizeof bytes);
  g_assert_cmpstr (log->str, ==, "");
  for (gsize i = 0; i < sizeof bytes; i++)
    g_assert_cmpuint (received->data[i], ==, (guint8) (bytes[i] + 1));

  lb_rig_ask (simulator, "unplug");
  g_assert_null (lb_simulator_open (simulator, &error));
  g_assert_error (error, LB_PORT_ERROR, LB_PORT_ERROR_UNPLUGGED);
}

static void
count_closing (guint *closings)
{
  ++*closings;
}

/* As with a driver that leaves a read waiting when the cable is pulled: the input is that of a
 * simulator which has nothing more to say, and the output has no room. */
static void
test_failed_write (void)
{
  g_autofree char *program = lb_paths_find_program ("lifebridge-sim");
  g_autoptr (GSubprocess) child =
      lb_child_start ((const char *[]){ program, "--pipes", "--size=1x1", NULL }, NULL);
  g_autoptr (GOutputStream) full = g_memory_output_stream_new (NULL, 0, NULL, NULL);
  g_autoptr (LbTransport) port = lb_transport_new (
      "port", g_simple_io_stream_new (g_subprocess_get_stderr_pipe (child), full));
  guint closings = 0;

  g_signal_connect_swapped (port, "closed", G_CALLBACK (count_closing), &closings);
  lb_transport_write (port, (const guint8 *) "x", 1);
  g_assert_cmpuint (closings, ==, 0);
  lb_test_wait_until (closings == 1);
}

static goffset
get_size (const char *path)
{
  GStatBuf status;

  g_assert_no_errno (g_stat (path, &status));
  return status.st_size;
}

/* Nothing happens on these wires, so the trace grows only when the simulator ends in good order. */
static void
test_lifetime (void)
{
  g_autofree char *trace = g_build_filename (g_get_user_cache_dir (), "Łódź für Zoë.vcd", NULL);
  LbSimulator *simulator;
  goffset size;

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  simulator = lb_simulator_new (
      1, 1, (const char *[]){ "--bridge-firmware=none", "--vcd", trace, NULL }, NULL);
  lb_rig_ask (simulator, "time");
  size = get_size (trace);
  lb_rig_ask (simulator, "wait 200");
  g_assert_cmpint (get_size (trace), ==, size);
  g_object_unref (simulator);
  lb_test_wait_until (get_size (trace) > size);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/child/commands", test_commands);
  g_test_add_func ("/child/bad-start", test_bad_start);
  g_test_add_func ("/child/replug", test_replug);
  g_test_add_func ("/child/every-byte", test_every_byte);
  g_test_add_func ("/child/failed-write", test_failed_write);
  g_test_add_func ("/child/lifetime", test_lifetime);
  return g_test_run ();
}
