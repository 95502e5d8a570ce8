/* flash tile: programs a new tile, fuses and all. */
#include "cli/console.h"
#include "cli/output.h"
#include "cli/session.h"
#include "device/flash-avrdude.h"
#include "device/flash.h"
#include "device/tile-series.h"
#include "device/tile-socket.h"
#include "support/tile-image.h"

#define FASTEST_BAUD 4000000

static int
report (const GError *error)
{
  g_autoptr (GError) unfinished = lb_flash_error_new_tile_unfinished (NULL);

  if (error)
    return lb_cli_fail (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? unfinished
                                                                                  : error);
  g_print ("%s\n", _ ("The tile is programmed and checked."));
  return LB_EXIT_DONE;
}

/* With a programmer. */

static void
on_avrdude_progress (double done, gpointer data)
{
  lb_output_progress (done / 2);
}

static int
use_programmer (LbAvrdudeTarget *target, LbImage *image)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  lb_avrdude_run_async (LB_AVRDUDE_PROGRAM_TILE, target, image, on_avrdude_progress,
                        lb_console_catch_signals (), lb_session_keep_result, &result);
  while (!result)
    g_main_context_iteration (NULL, TRUE);
  lb_output_progress (1);
  lb_avrdude_run_finish (result, &error);
  return report (error);
}

/* In the socket. */

static void
on_progress (double fraction, gpointer data)
{
  lb_output_progress (fraction);
}

static int
program_one (LbSession *session, LbBridge *bridge, const LbImage *image)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  lb_tile_socket_program_async (bridge, image, on_progress, cancellable, lb_session_keep_result,
                                &result);
  lb_session_await (session, cancellable, &result);
  lb_tile_socket_program_finish (result, &error);
  return report (error);
}

static void
on_series_changed (LbTileSeries *series, gboolean *any_failed)
{
  const LbTileSeriesStatus *status = lb_tile_series_get_status (series);

  lb_output_progress (status->stage == LB_TILE_SERIES_WRITING ? status->progress : 1);
  if (status->stage == LB_TILE_SERIES_EMPTY)
    lb_cli_note (_ ("Put the next tile in."));
  if (status->stage == LB_TILE_SERIES_WRITTEN)
    g_print (_ ("Tile %u is programmed and checked. Take it out.\n"), status->written);
  if (status->stage == LB_TILE_SERIES_FAILED) {
    lb_cli_fail (status->failure);
    *any_failed = TRUE;
  }
}

static void
on_connection_state (LbConnection *connection)
{
  const GError *error = lb_connection_get_error (connection);

  if (lb_connection_get_state (connection) == LB_CONNECTION_WAITING)
    lb_cli_note (_ ("%s Waiting for it to return."), error ? error->message : "");
  else if (lb_connection_get_state (connection) == LB_CONNECTION_CONNECTED)
    lb_cli_note (_ ("The bridge is back."));
}

static int
program_many (LbSession *session, LbBridge *bridge, const LbImage *image)
{
  LbConnection *connection = lb_session_get_connection (session);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (LbTileSeries) series =
      lb_tile_series_start (bridge, image, cancellable, lb_session_keep_result, &result);
  gulong handler =
      g_signal_connect (connection, "notify::state", G_CALLBACK (on_connection_state), NULL);
  gboolean any_failed = FALSE;

  lb_cli_note (_ ("Put a tile into the socket. Ctrl+C ends."));
  g_signal_connect (series, "changed", G_CALLBACK (on_series_changed), &any_failed);
  lb_session_await (session, cancellable, &result);
  g_signal_handler_disconnect (connection, handler);
  if (!lb_tile_series_finish (series, result, &error))
    return lb_cli_fail (error);
  return any_failed ? LB_EXIT_FAILED : LB_EXIT_DONE;
}

/* The session is unattended, as neither a blank bridge nor cells without power are a fault here. */
static int
use_socket (char *port, const LbImage *image, gboolean many)
{
  g_autoptr (LbSession) session =
      lb_session_new (&(LbDeviceOptions){ .port = port }, LB_SESSION_UNATTENDED);
  LbConnection *connection = lb_session_get_connection (session);
  LbBridge *bridge = lb_connection_get_bridge (connection);
  g_autoptr (GError) error = NULL;

  while (lb_bridge_get_status (bridge) < LB_BRIDGE_NEEDS_SETUP) {
    if (lb_connection_get_error (connection))
      return lb_cli_fail (lb_connection_get_error (connection));
    if (!lb_session_iterate (session))
      return lb_session_finish (session, FALSE, LB_EXIT_FAILED);
  }
  if (!lb_tile_socket_check (bridge, &error))
    return lb_cli_fail (error);
  return (many ? program_many : program_one) (session, bridge, image);
}

static int
run (const LbCommand *command, int argc, char **argv)
{
  g_autofree char *port = NULL, *file = NULL, *programmer = NULL, *speed = NULL;
  gboolean many = FALSE;
  const GOptionEntry entries[] = {
    { "port", 0, 0, G_OPTION_ARG_FILENAME, &port, N_ ("The bridge’s port, or the programmer’s"),
      N_ ("PATH") },
    { "many", 0, 0, G_OPTION_ARG_NONE, &many,
      N_ ("Program each tile that is put into the socket, until Ctrl+C"), NULL },
    { "programmer", 0, 0, G_OPTION_ARG_STRING, &programmer,
      N_ ("Use this ISP programmer of avrdude’s, such as usbasp"), N_ ("NAME") },
    { "baud", 0, 0, G_OPTION_ARG_STRING, &speed, N_ ("The speed of the programmer’s port"), "N" },
    { "image", 0, 0, G_OPTION_ARG_FILENAME, &file,
      N_ ("Write this image instead of Lifebridge’s own"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree LbImage *image = g_new (LbImage, 1);
  g_autoptr (GError) error = NULL;
  /* For the advice to try --help. */
  g_autofree char *name = g_strconcat (g_get_prgname (), " tile", NULL);
  guint64 baud = 0;

  if (!lb_cli_parse (command, entries, NULL, 1, &argc, &argv))
    return LB_EXIT_USAGE;
  g_set_prgname (name);
  if (!programmer && !port)
    return lb_cli_usage (_ ("Give the bridge’s --port to use its socket, or --programmer."));
  if (programmer ? many : speed != NULL)
    return lb_cli_usage (_ ("--many goes with the bridge’s socket, and --baud with --programmer."));
  if (speed && !g_ascii_string_to_unsigned (speed, 10, 1, FASTEST_BAUD, &baud, NULL))
    return lb_cli_usage (_ ("--baud takes a speed such as 19200, not “%s”."), speed);
  if (!lb_tile_image_load (image, file, &error) || !lb_tile_image_add_bootloader (image, &error))
    return lb_cli_fail (error);

  if (!programmer)
    return use_socket (port, image, many);
  return use_programmer (&(LbAvrdudeTarget){ .path = port, .baud = baud, .programmer = programmer },
                         image);
}

const LbCommand lb_command_flash_tile = {
  "flash",
  "tile",
  N_ ("Program a new tile, in the carrier’s socket or with an ISP programmer"),
  run,
};
