/* COM ports and their errors. Adapters are plugged in by writing the registry as their drivers
 * would, which only Wine allows; nothing is behind their ports. */
#include <glib/gstdio.h>
#include <windows.h>

#include "device/connection.h"
#include "device/last-bridge.h"
#include "device/port-error.h"
#include "device/port-system.h"
#include "tests/support/testing.h"

#define PORTS "HARDWARE\\DEVICEMAP\\SERIALCOMM"
#define DEVICES "System\\CurrentControlSet\\Enum\\"
#define PORTS_CLASS "{4D36E978-E325-11CE-BFC1-08002BE10318}"

/* Windows' ids for them. The CH340 has no serial number, so its id names the socket. */
#define CH340 "USB\\VID_1A86&PID_7523\\5&2A8F3C1&0&2"
#define CH340_ELSEWHERE "USB\\VID_1A86&PID_7523\\5&2A8F3C1&0&4"
#define CP2102 "USB\\VID_10C4&PID_EA60\\0001"
#define FT232R "USB\\VID_0403&PID_6001\\A50285BI"
#define FT232R_PORT "FTDIBUS\\VID_0403+PID_6001+A50285BIA\\0000"
#define OTHER "USB\\VID_2341&PID_0043\\7593"

static const char *own_program;

static gboolean
can_plug (void)
{
  if (GetProcAddress (GetModuleHandleW (L"ntdll.dll"), "wine_get_version"))
    return TRUE;
  g_test_skip ("only Wine lets a test make up adapters");
  return FALSE;
}

static void
set_text (const char *key, const char *name, const char *text)
{
  g_assert_cmpint (RegSetKeyValueA (HKEY_LOCAL_MACHINE, key, name, REG_SZ, text, strlen (text) + 1),
                   ==, ERROR_SUCCESS);
}

static void
unplug (gpointer id)
{
  g_autofree char *key = g_strconcat (DEVICES, id, NULL);

  RegDeleteKeyValueA (HKEY_LOCAL_MACHINE, PORTS, id);
  RegDeleteTreeA (HKEY_LOCAL_MACHINE, key);
}

/* Until the end of the test. `port` is NULL for an adapter without one. */
static void
plug (const char *id, const char *port)
{
  g_autofree char *key = g_strconcat (DEVICES, id, NULL);
  g_autofree char *parameters = g_strconcat (key, "\\Device Parameters", NULL);

  g_test_queue_destroy (unplug, (gpointer) id);
  set_text (key, "ClassGUID", PORTS_CLASS);
  set_text (key, "DeviceDesc", "Some board");
  if (port) {
    set_text (parameters, "PortName", port);
    set_text (PORTS, id, port);
  }
}

static void
test_spellings (void)
{
  const char *cases[][2] = {
    { "COM3", "COM3" },          { "com12", "COM12" }, { "COM3:", "COM3" },
    { "\\\\.\\com10", "COM10" }, { "CNCa0", "CNCa0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *complete = lb_port_system_complete (cases[i][0]);

    g_assert_cmpstr (complete, ==, cases[i][1]);
  }
}

static void
test_adapters (void)
{
  const struct {
    const char *id, *port, *adapter, *serial;
    guint vendor, product;
  } cases[] = {
    { CH340, "COM70", "CH340", NULL, 0x1a86, 0x7523 },
    { CP2102, "COM71", "CP2102", "0001", 0x10c4, 0xea60 },
    { FT232R_PORT, "COM72", "FT232R", "A50285BI", 0x0403, 0x6001 },
    { OTHER, "COM73", "Some board", "7593", 0x2341, 0x0043 },
    { "ACPI\\PNP0501\\1", "COM74", "Serial port", NULL, 0, 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases) && can_plug (); i++) {
    g_autoptr (LbPort) port = NULL;

    g_assert_null (lb_port_system_find (cases[i].port));
    plug (cases[i].id, cases[i].port);
    port = lb_port_system_find (cases[i].port);
    g_assert_cmpstr (lb_port_get_adapter (port), ==, cases[i].adapter);
    g_assert_cmpstr (lb_port_get_serial (port), ==, cases[i].serial);
    g_assert_cmphex (lb_port_get_vendor (port), ==, cases[i].vendor);
    g_assert_cmphex (lb_port_get_product (port), ==, cases[i].product);
  }
}

static void
test_come_and_go (void)
{
  g_autoptr (LbPortList) list = lb_port_list_new ();

  for (int i = 0; i < 3 && can_plug (); i++) {
    plug (CH340, "COM70");
    lb_test_wait_until (lb_port_list_find (list, "COM70"));
    unplug ((gpointer) CH340);
    lb_test_wait_until (!lb_port_list_find (list, "COM70"));
  }
}

/* In another socket, a CH340 gets another port. */
static void
test_last_bridge (void)
{
  g_auto (LbLastBridge) used = { 0 }, last = { 0 };
  g_autoptr (LbConnection) connection = lb_connection_new ();

  if (!can_plug ())
    return;
  plug (CH340, "COM70");
  lb_last_bridge_set (&used, 7, "COM70");
  g_assert_true (lb_last_bridge_save (&used, NULL));
  unplug ((gpointer) CH340);

  plug (CP2102, "COM70");
  g_assert_true (lb_last_bridge_load (&last, NULL));
  g_assert_false (lb_last_bridge_matches (&last, "COM70"));
  lb_connection_use_last (connection, FALSE);
  lb_assert_contains (lb_connection_get_error (connection)->message, "not plugged in");

  plug (CH340_ELSEWHERE, "COM71");
  g_assert_true (lb_last_bridge_matches (&last, "COM71"));
  lb_test_wait_until (g_str_equal (lb_connection_get_path (connection), "COM71"));
}

static void
assert_error (GError *taken, LbPortError code, const char *part)
{
  g_autoptr (GError) error = taken;

  g_assert_error (error, LB_PORT_ERROR, (int) code);
  lb_assert_contains (error->message, part);
}

static GError *
fail_to_open (const char *path)
{
  GError *error = NULL;

  g_assert_null (lb_transport_open (path, &error));
  return error;
}

static void
test_no_port (void)
{
  assert_error (fail_to_open ("COM250"), LB_PORT_ERROR_MISSING, "COM250");
  assert_error (fail_to_open ("/dev/ttyUSB0"), LB_PORT_ERROR_NOT_SERIAL, "such as COM3");
  assert_error (fail_to_open (own_program), LB_PORT_ERROR_NOT_SERIAL, "such as COM3");
}

static void
test_driver (void)
{
  if (!can_plug ())
    return;
  plug (OTHER, NULL);
  plug (FT232R, NULL);
  plug (FT232R_PORT, "COM72");
  g_assert_null (lb_port_error_find_portless ());

  plug (CH340, NULL);
  assert_error (fail_to_open ("COM70"), LB_PORT_ERROR_DRIVER,
                "no driver for its USB adapter, the CH340");
  plug (CH340, "COM70");
  g_assert_null (lb_port_error_find_portless ());
  assert_error (lb_port_error_new ("COM70", ERROR_GEN_FAILURE), LB_PORT_ERROR_DRIVER, "3.5");
  assert_error (lb_port_error_new ("COM72", ERROR_GEN_FAILURE), LB_PORT_ERROR_FAILED, "COM72");
}

/* This program plays the one with the port, under the name that comes first among the suspects. */
static void
test_busy (void)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "LIFEBRIDGE.exe", NULL);
  g_autoptr (GFile) from = g_file_new_for_path (own_program), to = g_file_new_for_path (path);
  g_autoptr (GSubprocess) holder = NULL;

  if (!can_plug ())
    return;
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (g_file_copy (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  assert_error (lb_port_error_new ("COM70", ERROR_ACCESS_DENIED), LB_PORT_ERROR_BUSY,
                "COM70 is in use");

  holder = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL, path, "--wait", NULL);
  assert_error (lb_port_error_new ("COM70", ERROR_ACCESS_DENIED), LB_PORT_ERROR_BUSY,
                "probably by “Lifebridge”");
  g_output_stream_close (g_subprocess_get_stdin_pipe (holder), NULL, NULL);
  g_assert_true (g_subprocess_wait_check (holder, NULL, NULL));
}

int
main (int argc, char **argv)
{
  if (g_strcmp0 (argv[1], "--wait") == 0)
    return getchar () != EOF;

  own_program = argv[0];
  lb_test_init (&argc, &argv);
  g_test_add_func ("/ports/spellings", test_spellings);
  g_test_add_func ("/ports/adapters", test_adapters);
  g_test_add_func ("/ports/come-and-go", test_come_and_go);
  g_test_add_func ("/ports/last-bridge", test_last_bridge);
  g_test_add_func ("/ports/no-port", test_no_port);
  g_test_add_func ("/ports/driver", test_driver);
  g_test_add_func ("/ports/busy", test_busy);
  return g_test_run ();
}
