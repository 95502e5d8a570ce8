/* serve: writes the installation's states, and answers the requests on standard input in turn. */
#include <errno.h>

#include "cli/console.h"
#include "cli/output.h"
#include "cli/perform.h"
#include "cli/show.h"

static GError *
make_read_error (int number)
{
  return g_error_new (G_IO_ERROR, g_io_error_from_errno (number), _ ("Cannot read “%s”: %s"),
                      _ ("standard input"), g_strerror (number));
}

/* NULL at the end of the input or of the session. Input is read only while no request waits, so a
 * script that writes ahead is held up by its pipe. */
static LbRequest *
await_request (LbSession *session, LbRequestReader *reader)
{
  LbRequest *request;

  while (!(request = lb_request_reader_take (reader)) && !lb_request_reader_has_ended (reader) &&
         lb_session_wait_input (session)) {
    char bytes[4096];
    gssize length = lb_console_read (bytes, sizeof bytes);
    int number = errno;

    if (length > 0) {
      lb_request_reader_feed (reader, bytes, length);
    } else if (length == 0) {
      lb_request_reader_end (reader);
    } else if (number != EINTR && number != EAGAIN) {
      g_autoptr (GError) error = make_read_error (number);

      lb_session_end (session, error);
    }
  }
  return request;
}

static gboolean
answer (LbSession *session, LbRequest *taken)
{
  g_autoptr (LbRequest) request = taken;

  if (!request)
    return FALSE;
  if (!request->error)
    lb_perform_request (session, request, &request->error);
  return lb_output_reply (request->id, request->error) && !lb_session_has_ended (session);
}

static int
serve (const LbDeviceOptions *device)
{
  g_autoptr (LbSession) session = lb_session_new (device, LB_SESSION_SERVING);
  g_autoptr (LbShow) show = lb_show_new (session, LB_SHOW_WITHOUT_END, TRUE);
  g_autoptr (LbRequestReader) reader = lb_request_reader_new ();

  g_object_set (lb_session_get_world (session), "speed", 1000.0 / LB_PANEL_PERIOD_MS, NULL);
  if (lb_session_wait_ready (session))
    while (answer (session, await_request (session, reader)))
      ;
  return lb_session_finish (session, TRUE, LB_EXIT_DONE);
}

static int
run (const LbCommand *command, int argc, char **argv)
{
  g_auto (LbDeviceOptions) device = { 0 };
  const GOptionEntry entries[] = { LB_OPTION_CORRECT_RACE (&device), G_OPTION_ENTRY_NULL };

  lb_device_options_init (&device, FALSE);
  if (!lb_cli_parse (command, entries, device.entries, 0, &argc, &argv) ||
      !lb_device_options_check (&device))
    return LB_EXIT_USAGE;
  /* The next file to be opened would take the place of a closed input. */
  if (!lb_console_has_input ()) {
    g_autoptr (GError) error = make_read_error (errno);

    return lb_cli_fail (error);
  }
  return serve (&device);
}

const LbCommand lb_command_serve = {
  "serve", NULL, N_ ("Watch and command the installation in JSON, for a script"), run
};
