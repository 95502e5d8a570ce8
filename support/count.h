/* Counts with the locale's grouping, as in "11,040". GLib's printf ignores the flag for that on
 * Windows. */
#pragma once

#include <glib.h>

typedef struct {
  char text[96]; /* 20 digits, and a separator of 4 bytes between any two */
} LbCountText;

LbCountText lb_count_format (guint64 count);
/* For a function's argument: the text lasts until the end of the statement. */
#define LB_COUNT(count) (lb_count_format (count).text)
