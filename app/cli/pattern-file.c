#include "cli/pattern-file.h"

#include "cli/command.h"
#include "cli/streams.h"
#include "formats/formats.h"
#include "formats/world-file.h"
#include "library/library.h"
#include "recording/line.h"
#include "render/export.h"
#include "support/save.h"

gboolean
lb_cli_has_extension (const char *path, const char *extension)
{
  return g_ascii_strcasecmp (lb_formats_get_extension (path), extension) == 0;
}

static LbPattern *
read_world (const char *path, GError **error)
{
  g_autoptr (LbWorldFile) world = lb_world_file_load (path, error);
  LbPattern *pattern = world ? lb_pattern_new_from_field (world->field) : NULL;

  if (pattern)
    pattern->generation = world->generation;
  return pattern;
}

static LbPattern *
read_by_kind (const char *argument, LbReadFlags flags, GError **error)
{
  g_autofree char *name = g_filename_display_name (argument);

  if (lb_cli_has_extension (argument, LB_WORLD_FILE_SUFFIX))
    return read_world (argument, error);
  if (!lb_cli_has_extension (argument, LB_RECORDING_SUFFIX))
    return lb_library_read_argument (argument, flags, error);
  g_set_error (
      error, LB_FORMATS_ERROR, LB_FORMATS_ERROR_UNKNOWN,
      _ ("“%s” is a recording, not a pattern. “lifebridge-cli convert” turns it into CSV or GIF."),
      name);
  return NULL;
}

static LbReadFlags
get_flags (const LbPlacement *placement)
{
  if (!placement)
    return LB_READ_STRICTLY;
  return (placement->has_rule ? LB_READ_ANY_RULE : 0) |
         (placement->has_size || placement->has_edge ? LB_READ_ANY_GRID : 0);
}

static const char *
get_way_out (const GError *error)
{
  if (error->code == LB_FORMATS_ERROR_RULE)
    return _ ("“lifebridge-cli run” takes its cells as they are if you give another --rule.");
  return _ (
      "“lifebridge-cli run” takes its cells as they are if you give another --size or --edge.");
}

LbPattern *
lb_cli_read_pattern (const char *argument, const LbPlacement *placement)
{
  g_autoptr (GError) error = NULL;
  LbPattern *pattern = read_by_kind (argument, get_flags (placement), &error);

  if (!pattern) {
    if (lb_formats_is_rule_or_grid_error (error))
      lb_cli_note ("%s %s", error->message, get_way_out (error));
    else
      lb_cli_fail (error);
    return NULL;
  }
  for (guint i = 0; pattern->warnings && i < pattern->warnings->len; i++)
    lb_cli_note ("%s", (const char *) pattern->warnings->pdata[i]);
  return pattern;
}

static GBytes *
draw (const LbPattern *pattern, gboolean as_png, GError **error)
{
  g_autoptr (LbField) field = lb_pattern_place (pattern, NULL, error);
  g_autoptr (GBytes) rle = NULL;
  LbCaption caption = { .name = pattern->name,
                        .author = pattern->author,
                        .comments = pattern->comments };
  LbScene scene = { .field = field, .style.look = LB_LOOK_PLAIN };
  g_autofree char *text = NULL;

  if (!field)
    return NULL;
  if (!as_png)
    return lb_export_svg (&scene, &caption, error);
  rle = lb_formats_write_bytes (pattern, "rle", error);
  if (!rle)
    return NULL;
  text = g_strndup (g_bytes_get_data (rle, NULL), g_bytes_get_size (rle));
  caption.rle = text;
  return lb_export_png (&scene, &caption, error);
}

static gboolean
is_picture (const char *path)
{
  return lb_cli_has_extension (path, "png") || lb_cli_has_extension (path, "svg");
}

int
lb_cli_check_output (const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) error = NULL;

  if (g_str_equal (path, "-"))
    return LB_EXIT_DONE;
  if (!is_picture (path) && !lb_formats_can_write (lb_formats_get_extension (path)))
    return lb_cli_usage (
        _ ("“%s” names no format. End it in .rle, .cells, .lif, .csv, .png or .svg."), name);
  return lb_save_check (path, &error) ? LB_EXIT_DONE : lb_cli_fail (error);
}

static gboolean
print_rle (const LbPattern *pattern, GError **error)
{
  g_autoptr (GBytes) rle = lb_formats_write_bytes (pattern, "rle", error);

  if (!rle)
    return FALSE;
  lb_streams_write (g_bytes_get_data (rle, NULL), g_bytes_get_size (rle), TRUE);
  return !lb_streams_get_failure () ||
         lb_save_fail (_ ("standard output"), lb_streams_get_failure (), error);
}

int
lb_cli_write_pattern (const LbPattern *pattern, const char *path)
{
  const char *loss = lb_formats_describe_loss (pattern, lb_formats_get_extension (path));
  g_autoptr (GError) error = NULL;

  if (is_picture (path)) {
    g_autoptr (GBytes) picture = draw (pattern, lb_cli_has_extension (path, "png"), &error);

    return picture && lb_formats_save_bytes (picture, path, &error) ? LB_EXIT_DONE
                                                                    : lb_cli_fail (error);
  }
  if (g_str_equal (path, "-") ? !print_rle (pattern, &error)
                              : !lb_formats_write_path (pattern, path, &error))
    return lb_cli_fail (error);
  if (loss)
    lb_cli_note ("%s", loss);
  return LB_EXIT_DONE;
}
