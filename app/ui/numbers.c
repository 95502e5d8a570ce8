#include "ui/numbers.h"

#include "support/count.h"

char *
lb_format_count (guint64 count)
{
  return g_strdup (LB_COUNT (count));
}

static guint64
read_digits (const char *text)
{
  g_autoptr (GString) digits = g_string_new (NULL);

  for (; *text; text++)
    if (g_ascii_isdigit (*text))
      g_string_append_c (digits, *text);
  return g_ascii_strtoull (digits->str, NULL, 10);
}

static guint64
raise_to (guint64 base, guint64 exponent)
{
  guint64 power = 1;

  for (guint i = 0; i < MIN (exponent, 64); i++)
    if (!g_uint64_checked_mul (&power, power, base))
      return G_MAXUINT64;
  return power;
}

gboolean
lb_parse_count (const char *text, guint64 *count)
{
  const char *caret = strchr (text, '^');

  if (g_regex_match_simple ("^\\s*[0-9]+\\s*\\^\\s*[0-9]+\\s*$", text, 0, 0)) {
    *count = raise_to (g_ascii_strtoull (text, NULL, 10), read_digits (caret));
    return TRUE;
  }
  *count = read_digits (text);
  return g_regex_match_simple ("^\\s*([0-9]+|[0-9]{1,3}([.,'’\\s][0-9]{3})+)\\s*$", text, 0, 0);
}

void
lb_label_update (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}
