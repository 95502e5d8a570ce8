#include "device/known-faults.h"
#include "tests/support/testing.h"

static char *
describe (guint major, guint minor, guint patch, LbWiring wiring)
{
  const LbBridgeInfo info = { .firmware_major = major,
                              .firmware_minor = minor,
                              .firmware_patch = patch };
  g_autofree LbLayout *layout = g_new0 (LbLayout, 1);

  g_assert_true (lb_layout_init (layout, 2, 2, NULL, wiring, NULL));
  return lb_known_faults_describe (&info, layout);
}

static void
test_by_wiring (void)
{
  g_autofree char *chain = describe (0, 1, 0, LB_WIRING_CHAIN);
  g_autofree char *direct = describe (0, 1, 0, LB_WIRING_DIRECT);
  g_autofree char *bus = describe (0, 1, 0, LB_WIRING_BUS);
  g_autofree char *not_set_up =
      lb_known_faults_describe (&(LbBridgeInfo){ .firmware_minor = 1 }, NULL);

  g_assert_cmpstr (chain, ==,
                   "The bridge’s firmware 0.1.0 needs an update. Without a panel, it takes its own "
                   "pulses for the panel’s. An exhibition can lose a visitor’s first touch.");
  g_assert_cmpstr (not_set_up, ==, chain);
  lb_assert_contains (direct, "misreads");
  g_assert_null (strstr (direct, "ribbon"));
  lb_assert_contains (bus, "ribbon");
  g_assert_null (strstr (bus, "misreads"));
}

static void
test_by_version (void)
{
  g_autofree char *patched = describe (0, 1, 255, LB_WIRING_DIRECT);

  g_assert_nonnull (patched);
  g_assert_null (describe (0, 2, 0, LB_WIRING_DIRECT));
  g_assert_null (describe (1, 0, 0, LB_WIRING_BUS));
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/known-faults/by-wiring", test_by_wiring);
  g_test_add_func ("/known-faults/by-version", test_by_version);
  return g_test_run ();
}
