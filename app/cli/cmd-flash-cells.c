/* flash cells: updates every tile on the bus, through the bridge. */
#include "cli/console.h"
#include "cli/output.h"
#include "cli/session.h"
#include "doctor/tiles.h"
#include "support/tile-image.h"

static void
on_progress (double fraction, gpointer data)
{
  lb_output_progress (fraction);
}

static void
update_in_thread (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lb_tile_job_run (job, on_progress, NULL, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static gboolean
update (LbSession *session, const char *image, GError **error)
{
  g_autoptr (LbTileJob) job = lb_tile_job_new (lb_session_get_world (session), image, error);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GTask) task = NULL;

  if (!job)
    return FALSE;
  task = g_task_new (NULL, cancellable, lb_session_keep_result, &result);
  /* An update that was finished all the same is reported. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, update_in_thread);
  lb_session_await (session, cancellable, &result);
  lb_output_progress (1);
  if (!g_task_propagate_boolean (task, error))
    return FALSE;
  g_print ("%s\n", lb_tile_job_get_summary (job));
  return TRUE;
}

static gboolean
is_set_up (LbSession *session)
{
  return lb_bridge_get_status (lb_world_get_bridge (lb_session_get_world (session))) >
         LB_BRIDGE_NEEDS_SETUP;
}

static int
run (const LbCommand *command, int argc, char **argv)
{
  g_auto (LbDeviceOptions) device = { 0 };
  g_autoptr (LbSession) session = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree LbImage *checked = g_new (LbImage, 1);
  g_autofree char *image = NULL;
  gboolean yes = FALSE;
  const GOptionEntry entries[] = {
    { "image", 0, 0, G_OPTION_ARG_FILENAME, &image, N_ ("Send this file instead"), N_ ("FILE") },
    { "yes", 'y', 0, G_OPTION_ARG_NONE, &yes, N_ ("Do not ask first"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  lb_device_options_init (&device, FALSE);
  if (!lb_cli_parse (command, entries, device.entries, 1, &argc, &argv) ||
      !lb_device_options_check (&device))
    return LB_EXIT_USAGE;
  /* Opening the port resets the bridge, which a wrong file should not cause. */
  if (!lb_tile_image_load (checked, image, &error))
    return lb_cli_fail (error);
  if (!yes && lb_console_is_terminal (LB_STREAM_INPUT) &&
      !lb_cli_ask (_ ("The tiles go dark for some seconds. Update them? [y/N]")))
    return LB_EXIT_FAILED;

  session = lb_session_new (&device, LB_SESSION_SETTING_UP);
  if (!lb_session_wait_bridge (session) ||
      (is_set_up (session) && !lb_session_wait_ready (session)))
    return lb_session_finish (session, FALSE, LB_EXIT_FAILED);
  if (!update (session, image, &error))
    lb_cli_fail (error);
  /* The pattern goes back onto the cells. */
  if (is_set_up (session) && (!error || error->domain != LB_BRIDGE_ERROR))
    lb_session_wait_idle (session);
  return error ? LB_EXIT_FAILED : LB_EXIT_DONE;
}

const LbCommand lb_command_flash_cells = {
  "flash",
  "cells",
  N_ ("Update all tiles at once, through the bridge"),
  run,
};
