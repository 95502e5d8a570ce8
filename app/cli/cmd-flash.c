/* flash: writes a firmware to a Nano. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/output.h"
#include "device/flash.h"

typedef struct {
  const char *port, *image;
  LbFirmware firmware; /* unless there is an image */
  gboolean copy_named;
  GAsyncResult *result;
} Request;

static void
on_progress (const char *stage, double fraction, const char *copy, gpointer data)
{
  Request *request = data;

  if (copy && !request->copy_named) {
    g_autofree char *name = g_filename_display_name (copy);

    request->copy_named = TRUE;
    lb_output_progress (1);
    lb_cli_note (_ ("The old sketch is kept as %s. “lifebridge-cli flash --image” writes it back."),
                 name);
  }
  lb_output_progress (fraction);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer request)
{
  ((Request *) request)->result = g_object_ref (result);
}

static void
flash (Request *request, LbOverwrite overwrite, GError **error)
{
  /* Under nohup, a hang-up must not break off the writing. */
  GCancellable *cancellable = lb_console_catch_interrupt ();

  if (request->image)
    lb_flash_file_async (request->port, request->image, overwrite, on_progress, cancellable,
                         on_done, request);
  else
    lb_flash_async (request->port, request->firmware, overwrite, on_progress, cancellable, on_done,
                    request);
  while (!request->result)
    g_main_context_iteration (NULL, TRUE);
  lb_output_progress (1);
  lb_flash_finish (request->result, error);
  g_clear_object (&request->result);

  if (lb_console_is_interrupted ()) {
    lb_cli_note (_ ("The Nano comes to no harm, but may do nothing until it is flashed again."));
    /* So that a shell's loop over many Nanos ends too. */
    lb_console_end_by_signal ();
  }
}

static gboolean
ask_to_overwrite (const GError *warning)
{
  lb_cli_note ("%s", warning->message);
  if (!lb_console_is_terminal (LB_STREAM_INPUT)) {
    lb_cli_note (_ ("Nothing was written. Add --yes to overwrite the sketch."));
    return FALSE;
  }
  if (lb_cli_ask (_ ("Overwrite it? [y/N]")))
    return TRUE;
  if (lb_console_is_interrupted ())
    lb_console_end_by_signal ();
  return FALSE;
}

static int
flash_and_ask (Request *request, gboolean yes)
{
  g_autoptr (GError) error = NULL;
  LbOverwrite overwrite = yes ? LB_OVERWRITE_SKETCH : LB_OVERWRITE_NOTHING;

  /* Release 1 overwrote a bridge unasked, and scripts rely on that. */
  if (yes || !lb_console_is_terminal (LB_STREAM_INPUT))
    overwrite |= LB_OVERWRITE_BRIDGE;

  flash (request, overwrite, &error);
  while (lb_flash_error_get_question (error)) {
    if (!ask_to_overwrite (error))
      return LB_EXIT_FAILED;
    overwrite |= lb_flash_error_get_question (error);
    g_clear_error (&error);
    flash (request, overwrite, &error);
  }
  if (error)
    return lb_cli_fail (error);
  g_print ("%s\n", _ ("The firmware is written and checked."));
  return LB_EXIT_DONE;
}

/* `flash cells` and `flash tile` have options of their own. */
static const LbCommand *
find_variant (int argc, char **argv)
{
  for (int i = 1; i < argc; i++) {
    if (g_str_equal (argv[i], "--port") || g_str_equal (argv[i], "--image"))
      i++;
    else if (g_str_equal (argv[i], "cells"))
      return &lb_command_flash_cells;
    else if (g_str_equal (argv[i], "tile"))
      return &lb_command_flash_tile;
  }
  return NULL;
}

static int
run (const LbCommand *command, int argc, char **argv)
{
  g_autofree char *port = NULL, *image = NULL;
  gboolean yes = FALSE;
  LbFirmware firmware = 0;
  const LbCommand *variant = find_variant (argc, argv);
  const GOptionEntry entries[] = {
    { "port", 0, 0, G_OPTION_ARG_FILENAME, &port, N_ ("The Nano’s serial port"), N_ ("PATH") },
    { "image", 0, 0, G_OPTION_ARG_FILENAME, &image,
      N_ ("Write this file instead, such as a sketch’s kept copy"), N_ ("FILE") },
    { "yes", 'y', 0, G_OPTION_ARG_NONE, &yes,
      N_ ("Overwrite an unknown sketch or a bridge without asking"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (variant)
    return variant->run (variant, argc, argv);
  if (!lb_cli_parse (command, entries, NULL, 1, &argc, &argv))
    return LB_EXIT_USAGE;
  if (argc == 1 && !image)
    return lb_cli_usage (_ ("Choose one of bridge, cell, panel and --image FILE."));
  while (argc > 1 && !g_str_equal (argv[1], lb_firmware_to_string (firmware)))
    if (++firmware == LB_N_FIRMWARES)
      return lb_cli_usage (_ ("There is no firmware “%s”. Choose bridge, cell or panel."), argv[1]);
  if (!port)
    return lb_cli_usage (_ ("--port is missing. “lifebridge-cli ports” lists the ports."));
  return flash_and_ask (&(Request){ .port = port, .image = image, .firmware = firmware }, yes);
}

const LbCommand lb_command_flash = {
  "flash",
  "[bridge|cell|panel|cells|tile] --port PATH",
  N_ ("Write Lifebridge’s firmware to a Nano, to all tiles, or to a new one"),
  run,
};
