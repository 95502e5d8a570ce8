#include "tests/support/testing.h"

#include "support/paths.h"
#include "tests/support/system.h"

static GTimeSpan patience = G_TIME_SPAN_MINUTE;

#ifdef __SANITIZE_ADDRESS__
/* GLib keeps the XDG folders of each isolated test for good, and only the slow unwinder sees
 * through it to the function that .ci/leaks.supp names. The programs that a test starts keep the
 * fast one. */
const char *__asan_default_options (void);

const char *
__asan_default_options (void)
{
  return "fast_unwind_on_malloc=0:malloc_context_size=10";
}
#endif

void
lb_test_init (int *argc, char ***argv)
{
  /* GLib takes the last --seed, so ours goes first. The vector lives as long as the program. */
  static char **volatile arguments;

  arguments = g_new0 (char *, *argc + 2);
  arguments[0] = (*argv)[0];
  arguments[1] = (char *) "--seed=R02S00000001000000020000000300000004";
  memcpy (arguments + 2, *argv + 1, (*argc - 1) * sizeof (char *));
  *argv = arguments;
  ++*argc;

  lb_test_prepare_system ();
  lb_paths_set_locale ();
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

guint
lb_test_count (guint sample, guint full)
{
  return g_test_thorough () ? full : sample;
}

static gboolean
on_wake (gpointer woken)
{
  *(gboolean *) woken = TRUE;
  return G_SOURCE_CONTINUE;
}

void
lb_test_iterate (gint64 since, const char *awaited)
{
  gboolean woken = FALSE;
  guint source = g_timeout_add (10, on_wake, &woken);

  if (g_get_monotonic_time () - since > patience)
    g_error ("Waited in vain at %s", awaited);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (source);
}

void
lb_test_run_for (guint milliseconds)
{
  gboolean woken = FALSE;
  guint source = g_timeout_add (milliseconds, on_wake, &woken);

  while (!woken)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (source);
}

void
lb_test_set_patience (GTimeSpan longest_wait)
{
  patience = longest_wait;
}

char *
lb_test_find_original (const char *image)
{
  const char *folder = g_getenv ("LIFEBRIDGE_ORIGINAL");

  if (folder && *folder)
    return g_build_filename (folder, image, NULL);
  g_test_skip ("LIFEBRIDGE_ORIGINAL names no folder with the original sketches' images");
  return NULL;
}
