/* Watching the supply. The limits are the manual's 4.75 to 5.25 V, and the datasheet's reference of
 * 1.0 to 1.2 V. */
#include <signal.h>

#include "tests/bridge/bench.h"
#include "tests/support/linked.h"

static void
count_health (guint *count, gboolean sent, const guint8 *message, guint length)
{
  *count += !sent && message[0] == LB_MESSAGE_HEALTH;
}

/* The warning after a reading that was taken from now on. */
static LbWarningKind
await_reading (LbRig *rig)
{
  guint readings = 0;

  lb_rig_catch_up (rig);
  g_signal_connect_swapped (rig->bridge, "frame", G_CALLBACK (count_health), &readings);
  lb_test_wait_until (readings > 0);
  g_signal_handlers_disconnect_by_data (rig->bridge, &readings);
  return lb_bridge_get_warning (rig->bridge)->kind;
}

static LbWarningKind
judge_after (LbRig *rig, const char *command)
{
  g_assert_cmpstr (lb_rig_do (rig, "%s", command), ==, "ok");
  return await_reading (rig);
}

static void
test_limits (gconstpointer bandgap)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --size 1x1 --tolerance 1 --worst-case --bandgap %s",
                                      (const char *) bandgap);

  g_assert_cmpint (judge_after (rig, "supply 4750"), ==, LB_WARNING_NONE);
  g_assert_cmpint (judge_after (rig, "supply 5250"), ==, LB_WARNING_NONE);
  g_assert_cmpint (judge_after (rig, "supply 3800"), ==, LB_WARNING_SUPPLY_LOW);
  g_assert_cmpint (judge_after (rig, "heal"), ==, LB_WARNING_NONE);
}

static void
test_high (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --size 1x1 --bandgap 1.1");

  g_assert_cmpint (judge_after (rig, "supply 5900"), ==, LB_WARNING_SUPPLY_HIGH);
  g_assert_cmpint (judge_after (rig, "supply 5000"), ==, LB_WARNING_NONE);
}

/* With this reference, 4.5 V reads as 4.95 V. */
static void
test_sag (void)
{
  g_autoptr (LbRig) rig = lb_rig_new ("--fast --size 2x2 --bandgap 1.0");
  g_autofree char *text = NULL;

  g_assert_cmpint (judge_after (rig, "supply 5000 sag 200"), ==, LB_WARNING_NONE);
  g_assert_cmpint (judge_after (rig, "set OO/OO"), ==, LB_WARNING_NONE);
  g_assert_cmpint (judge_after (rig, "supply 5000 sag 500"), ==, LB_WARNING_NONE);
  g_assert_cmpint (judge_after (rig, "set ../.."), ==, LB_WARNING_SUPPLY_SAGS);
  text = lb_warning_describe (lb_bridge_get_warning (rig->bridge));
  g_assert_nonnull (strstr (text, "falls by 10 %"));

  g_assert_cmpint (judge_after (rig, "set O./.."), ==, LB_WARNING_SUPPLY_SAGS);
  g_assert_cmpint (judge_after (rig, "set ../.."), ==, LB_WARNING_SUPPLY_SAGS);
  lb_rig_do (rig, "heal");
  g_assert_cmpint (judge_after (rig, "set OO/OO"), ==, LB_WARNING_NONE);
}

static void
test_reading_at_the_limit (void)
{
  LbSupplyWatch watch = { 0 };

  for (int i = 0; i < 10; i++) {
    lb_supply_watch_add (&watch, i % 2 ? 4270 : 4240, 0, 9);
    g_assert_cmpint (watch.verdict.fault, ==, LB_SUPPLY_LOW);
    g_assert_cmpuint (watch.verdict.millivolts, ==, 4240);
  }
}

static void
test_one_note (gconstpointer command)
{
  g_autoptr (LbSimulator) simulator = bench_start_simulator ("--fast --demo --bandgap 1.1");
  g_autoptr (Cli) cli = NULL;
  g_autofree char *first_line = NULL;
  g_auto (GStrv) pieces = NULL;

  bench_do (simulator, "supply 3800");
  cli = cli_start ("%s --port %s", (const char *) command, lb_linked_get_port (simulator));
  first_line = g_data_input_stream_read_line (cli->output, NULL, NULL, NULL);
  g_assert_nonnull (first_line);
  bench_do (simulator, "wait 3500");
  g_subprocess_send_signal (cli->process, SIGTERM);
  g_assert_cmpint (cli_wait (cli), ==, 0);
  pieces = g_strsplit (cli->errors, "The supply is low: about 3.8 V", -1);
  g_assert_cmpuint (g_strv_length (pieces), ==, 2);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_data_func ("/supply/limits/least-reference", "1.0", test_limits);
  g_test_add_data_func ("/supply/limits/most-reference", "1.2", test_limits);
  g_test_add_func ("/supply/high", test_high);
  g_test_add_func ("/supply/sag", test_sag);
  g_test_add_func ("/supply/reading-at-the-limit", test_reading_at_the_limit);
  g_test_add_data_func ("/supply/note/watch", "watch", test_one_note);
  g_test_add_data_func ("/supply/note/play", "play tour", test_one_note);
  return g_test_run ();
}
