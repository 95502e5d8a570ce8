#include "support/count.h"

#include <locale.h>

LbCountText
lb_count_format (guint64 count)
{
  const struct lconv *locale = localeconv ();
  g_autofree char *separator = g_locale_to_utf8 (locale->thousands_sep, -1, NULL, NULL, NULL);
  const char *group = locale->grouping;
  g_autoptr (GString) text = g_string_new (NULL);
  LbCountText result;

  g_string_printf (text, "%" G_GUINT64_FORMAT, count);
  /* The groups' sizes are listed from the right, and the last one repeats. */
  for (gssize left = text->len; separator && *group > 0 && left > *group; group += group[1] != 0) {
    left -= *group;
    g_string_insert (text, left, separator);
  }
  g_strlcpy (result.text, text->str, sizeof result.text);
  return result;
}
