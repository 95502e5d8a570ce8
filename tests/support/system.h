/* What a test needs of the system. Where it is missing, these skip the test and say why. */
#pragma once

#include <gio/gio.h>

/* For lb_test_init(). */
void lb_test_prepare_system (void);

/* Stands in for a full disk, until it is lifted. FALSE after skipping. */
gboolean lb_test_limit_file_size (gsize bytes);
void lb_test_lift_file_size_limit (void);

/* FALSE after skipping. */
gboolean lb_test_make_link (const char *target, const char *link);

/* Makes a terminal the launcher's standard error, and returns what appears on it, which the caller
 * owns. NULL after skipping. */
GInputStream *lb_test_attach_terminal (GSubprocessLauncher *launcher);

/* The process's memory on the heap, in bytes; 0 where the C library does not tell. */
gsize measure_heap (void);
