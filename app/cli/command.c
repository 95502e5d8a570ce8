#include "cli/command.h"

#include "cli/console.h"
#include "cli/output.h"
#include "formats/stored.h"

void
lb_placement_options_clear (LbPlacementOptions *options)
{
  g_free (options->size);
  g_free (options->edge);
  g_free (options->at);
  g_free (options->rule);
}

GOptionEntry *
lb_placement_options_new_entries (LbPlacementOptions *options)
{
  const GOptionEntry entries[] = {
    { "size", 0, 0, G_OPTION_ARG_STRING, &options->size,
      N_ ("The field’s size; a torus unless --edge says otherwise"), "WxH" },
    { "edge", 0, 0, G_OPTION_ARG_STRING, &options->edge, N_ ("The field’s edge"),
      "infinite|torus|dead" },
    { "at", 0, 0, G_OPTION_ARG_STRING, &options->at,
      N_ ("Where the top left of the live cells goes"), "X,Y" },
    { "rule", 0, 0, G_OPTION_ARG_STRING, &options->rule,
      N_ ("A rule such as B36/S23, in place of the file’s"), "R" },
    G_OPTION_ENTRY_NULL,
  };

  return g_memdup2 (entries, sizeof entries);
}

void
lb_cli_note (const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lb_output_keep_picture ();
  g_printerr ("lifebridge-cli: %s\n", text);
}

int
lb_cli_usage (const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lb_cli_note ("%s", text);
  g_printerr (_ ("Try “%s --help”.\n"), g_get_prgname ());
  return LB_EXIT_USAGE;
}

static gboolean
on_input (gpointer source)
{
  *(guint *) source = 0;
  return G_SOURCE_REMOVE;
}

gboolean
lb_cli_wait_input (const gboolean *has_ended)
{
  guint source = lb_console_watch_input (on_input, &source);

  while (source && !lb_console_is_interrupted () && !(has_ended && *has_ended))
    g_main_context_iteration (NULL, TRUE);
  if (!source)
    return TRUE;
  g_source_remove (source);
  return FALSE;
}

gboolean
lb_cli_ask (const char *question)
{
  char answer[64] = "";

  g_printerr ("%s ", question);
  /* A terminal hands over a whole line at a time. */
  if (lb_cli_wait_input (NULL) && lb_console_read (answer, sizeof answer - 1) > 0 &&
      lb_console_is_yes (answer))
    return TRUE;
  lb_cli_note (_ ("Nothing was written."));
  return FALSE;
}

int
lb_cli_fail (const GError *error)
{
  lb_cli_note ("%s", error->message);
  return LB_EXIT_FAILED;
}

gboolean
lb_cli_parse (const LbCommand *command, const GOptionEntry *entries,
              const GOptionEntry *more_entries, int n_arguments, int *argc, char ***argv)
{
  const char *arguments = command->arguments && *command->arguments ? _ (command->arguments) : NULL;
  g_autoptr (GOptionContext) context = g_option_context_new (arguments);
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (more_entries)
    g_option_context_add_main_entries (context, more_entries, GETTEXT_PACKAGE);

  if (!g_option_context_parse_strv (context, argv, &error)) {
    lb_cli_usage ("%s", error->message);
    return FALSE;
  }

  *argc = g_strv_length (*argv);
  /* GOption leaves "--" in place when an argument after it starts with a dash. */
  for (int i = 1; i < *argc; i++)
    if (g_str_equal ((*argv)[i], "--")) {
      g_free ((*argv)[i]);
      memmove (*argv + i, *argv + i + 1, ((*argc)-- - i) * sizeof (char *));
      break;
    }

  if (*argc == 1 && arguments && *arguments == '[')
    return TRUE;
  if (*argc - 1 < n_arguments)
    lb_cli_usage (_ ("“%s” needs %s."), command->name, arguments);
  else if (*argc - 1 > n_arguments)
    lb_cli_usage (_ ("“%s” is one argument too many."), (*argv)[n_arguments + 1]);
  return *argc - 1 == n_arguments;
}

gboolean
lb_cli_parse_count (const char *option, const char *text, guint64 *count)
{
  if (!text || g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT64, count, NULL))
    return TRUE;
  lb_cli_usage (_ ("%s takes a whole number from 0 up, not “%s”."), option, text);
  return FALSE;
}

gboolean
lb_cli_parse_positive (const char *option, const char *text, double *number)
{
  if (!text || (lb_stored_parse_number (text, number) && *number > 0))
    return TRUE;
  lb_cli_usage (_ ("%s takes a number above 0, not “%s”."), option, text);
  return FALSE;
}

gboolean
lb_cli_parse_point (const char *option, const char *text, LbPoint *point)
{
  if (!text || lb_stored_parse_point (text, point))
    return TRUE;
  lb_cli_usage (_ ("%s takes X,Y, such as 2,5, not “%s”."), option, text);
  return FALSE;
}

gboolean
lb_cli_parse_size (const char *option, const char *text, int min, int max, int *width, int *height)
{
  if (!text || (lb_stored_parse_size (text, width, height) && MIN (*width, *height) >= min &&
                MAX (*width, *height) <= max))
    return TRUE;
  lb_cli_usage (_ ("%s takes WxH, each from %d to %d, not “%s”."), option, min, max, text);
  return FALSE;
}

static gboolean
parse_edge (const char *text, LbEdge *edge)
{
  g_autofree char *lower = text ? g_ascii_strdown (text, -1) : NULL;

  if (!text || lb_edge_parse (lower, edge))
    return TRUE;
  lb_cli_usage (_ ("--edge takes infinite, torus or dead, not “%s”."), text);
  return FALSE;
}

gboolean
lb_cli_parse_placement (const LbPlacementOptions *options, LbPlacement *placement)
{
  g_autoptr (GError) error = NULL;

  *placement = (LbPlacement){
    .has_edge = options->edge != NULL,
    .has_size = options->size != NULL,
    .has_at = options->at != NULL,
    .has_rule = options->rule != NULL,
  };

  if (options->rule && !lb_rule_parse (options->rule, &placement->rule, &error)) {
    lb_cli_usage ("--rule: %s", error->message);
    return FALSE;
  }
  if (!parse_edge (options->edge, &placement->edge) ||
      !lb_cli_parse_point ("--at", options->at, &placement->at) ||
      !lb_cli_parse_size ("--size", options->size, LB_FIELD_MIN_SIZE, LB_FIELD_MAX_SIZE,
                          &placement->width, &placement->height))
    return FALSE;
  if (placement->has_size && placement->has_edge && placement->edge == LB_EDGE_INFINITE) {
    lb_cli_usage (
        _ ("The infinite plane has no size. Leave out --size, or choose another --edge."));
    return FALSE;
  }
  return TRUE;
}

gboolean
lb_cli_check_edge (const LbPlacement *placement, const LbPattern *pattern)
{
  if (!placement->has_edge || placement->edge == LB_EDGE_INFINITE || placement->has_size ||
      pattern->edge != LB_EDGE_INFINITE)
    return TRUE;
  lb_cli_usage (_ ("--edge %s needs --size, because the pattern names no grid that can be used."),
                lb_edge_to_string (placement->edge));
  return FALSE;
}
