#include "ui/launch.h"

#include <glib/gi18n.h>

#include "support/files.h"
#include "wiring/layout.h"

/* Above this, the simulator keeps real time only with the bus. */
#define LARGEST_CHAIN 25

void
lb_launch_free (LbLaunch *launch)
{
  g_free (launch->port);
  g_strfreev (launch->simulator_options);
  g_free (launch->file);
  g_free (launch->playlist);
  g_free (launch);
}

gboolean
lb_launch_names_built_in (const LbLaunch *launch)
{
  return launch->file && !strpbrk (launch->file, "." LB_DIR_SEPARATORS) &&
         !g_file_test (launch->file, G_FILE_TEST_EXISTS);
}

/* Another process cannot read this one's standard input. */
gboolean
lb_launch_needs_own_window (const LbLaunch *launch)
{
  return launch->port || launch->simulate || launch->exhibit || g_strcmp0 (launch->file, "-") == 0;
}

static gboolean
parse_side (const char *text, guint *side)
{
  guint64 number = 0;
  gboolean valid = g_ascii_string_to_unsigned (text, 10, 1, LB_LAYOUT_MAX_SIZE, &number, NULL);

  *side = number;
  return valid;
}

static gboolean
parse_size (LbLaunch *launch, const char *size, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (size, "xX", -1);

  if (g_strv_length (sides) == 2 && parse_side (sides[0], &launch->width) &&
      parse_side (sides[1], &launch->height))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s needs a size from 1x1 to %dx%d, not “%s”."), "--simulate", LB_LAYOUT_MAX_SIZE,
               LB_LAYOUT_MAX_SIZE, size);
  return FALSE;
}

static gboolean
on_exhibit (const char *option, const char *value, gpointer data, GError **error)
{
  LbLaunch *launch = data;

  launch->exhibit = TRUE;
  g_free (launch->playlist);
  launch->playlist = g_strdup (value);
  return TRUE;
}

static GStrv
list_simulator_options (const LbLaunch *launch, const char *wiring, const char *layout)
{
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();

  if (!wiring && !layout && launch->width * launch->height > LARGEST_CHAIN)
    wiring = "bus";
  g_strv_builder_add (options, "--demo");
  if (wiring)
    g_strv_builder_add_many (options, "--wiring", wiring, NULL);
  if (layout)
    g_strv_builder_add_many (options, "--layout", layout, NULL);
  return g_strv_builder_end (options);
}

static const char *
find_conflict (const LbLaunch *launch, const char *wiring, char **files)
{
  if (launch->port && launch->simulate)
    return _ ("Choose either a port or the simulator.");
  if (wiring && !launch->simulate)
    return _ ("--wiring goes with --simulate.");
  if (files && g_strv_length (files) > 1)
    return _ ("Only one file can be opened at a time.");
  return NULL;
}

LbLaunch *
lb_launch_parse (char **argv, GError **error)
{
  g_autoptr (LbLaunch) launch = g_new0 (LbLaunch, 1);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (GStrv) files = NULL;
  g_autofree char *size = NULL;
  g_autofree char *wiring = NULL;
  g_autofree char *layout = NULL;
  const GOptionEntry entries[] = {
    { "port", 0, 0, G_OPTION_ARG_FILENAME, &launch->port, N_ ("Use the bridge at this serial port"),
      N_ ("PATH") },
    { "simulate", 0, 0, G_OPTION_ARG_STRING, &size,
      N_ ("Use a simulated installation of this size"), N_ ("WxH") },
    { "wiring", 0, 0, G_OPTION_ARG_STRING, &wiring,
      N_ ("Simulate this wiring: chain, direct or bus"), N_ ("WIRING") },
    { "layout", 0, 0, G_OPTION_ARG_FILENAME, &layout,
      N_ ("Simulate the installation in this layout file"), N_ ("FILE") },
    { "exhibit", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
      on_exhibit, N_ ("Start an exhibition, with this playlist if one is given"), N_ ("PLAYLIST") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &launch->version, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, N_ ("[FILE]") },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, launch, NULL);
  const char *conflict;

  g_option_group_add_entries (group, entries);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context,
                                _ ("Watch, load, step and extend a physical Game of Life."));
  if (!g_option_context_parse_strv (context, &arguments, error) ||
      (size && !parse_size (launch, size, error)))
    return NULL;

  launch->simulate = size || layout;
  conflict = find_conflict (launch, wiring, files);
  if (conflict) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, conflict);
    return NULL;
  }
  launch->file = g_strdup (files ? files[0] : NULL);
  launch->simulator_options = list_simulator_options (launch, wiring, layout);
  return g_steal_pointer (&launch);
}
