/* What every test program shares. */
#pragma once

#include <glib.h>

/* g_test_init() with private XDG folders and a fixed seed, which --seed overrides. */
void lb_test_init (int *argc, char ***argv);

/* How often to repeat: `full` under `-m thorough`, otherwise the sample. */
guint lb_test_count (guint sample, guint full);

/* Runs the main loop until the condition holds. The limit only turns a hang into a failure. */
#define lb_test_wait_until(condition)                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gint64 lb_since = g_get_monotonic_time ();                                                     \
    while (!(condition))                                                                           \
      lb_test_iterate (lb_since, G_STRLOC ": " #condition);                                        \
  }                                                                                                \
  G_STMT_END

void lb_test_iterate (gint64 since, const char *awaited);
/* That limit is a minute, unless this sets another. */
void lb_test_set_patience (GTimeSpan longest_wait);
/* Runs the main loop for that long. */
void lb_test_run_for (guint milliseconds);

/* The path of one of the original sketches' images, as in "cell.elf", which the caller frees; or
 * NULL, with the test skipped. */
char *lb_test_find_original (const char *image);

#define lb_assert_contains(text, part)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!strstr ((text), (part)))                                                                  \
      g_assert_cmpstr ((text), ==, (part));                                                        \
  }                                                                                                \
  G_STMT_END
