#include "cli/session.h"

#include "cli/console.h"
#include "cli/output.h"
#include "device/known-faults.h"
#include "doctor/evidence.h"

#define RELEASE_WAIT_MS 1000

struct _LbSession {
  LbConnection *connection;
  LbWorld *world;
  LbEvidence *evidence; /* may be NULL */
  gboolean told_fault, told_race;
  const char *correct_race; /* the option's value, until it has been applied */
  guint64 wait_seconds;
  LbSessionKind kind;
  guint wait_source, power_source;
  guint warned; /* a bit for each LbWarningKind */
  gboolean started, ended;
  int status;
};

void
lb_session_end (LbSession *session, const GError *error)
{
  if (error && !session->ended)
    session->status = lb_cli_fail (error);
  session->ended = TRUE;
}

gboolean
lb_session_has_ended (LbSession *session)
{
  return session->ended;
}

static gboolean
follows_cells (LbSession *session)
{
  return session->kind == LB_SESSION_PLAIN || session->kind == LB_SESSION_SERVING;
}

static void
on_failed (LbSession *session, const GError *error)
{
  if (session->kind == LB_SESSION_SERVING)
    lb_cli_note ("%s", error->message);
  else
    lb_session_end (session, error);
}

static void
on_signal (GCancellable *cancellable, LbSession *session)
{
  lb_session_end (session, NULL);
}

static gboolean
on_wait_over (gpointer data)
{
  LbSession *session = data;
  const GError *cause = lb_connection_get_error (session->connection);
  g_autoptr (GError) error =
      g_error_new (LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_GONE,
                   _ ("The bridge did not return within %llu s; --wait allows it longer. %s"),
                   (unsigned long long) session->wait_seconds, cause ? cause->message : "");

  session->wait_source = 0;
  lb_session_end (session, error);
  return G_SOURCE_REMOVE;
}

static guint
start_waiting (LbSession *session, GSourceFunc over)
{
  return g_timeout_add (MIN (session->wait_seconds, G_MAXUINT / 1000) * 1000, over, session);
}

static void
on_state (LbSession *session)
{
  LbConnectionState state = lb_connection_get_state (session->connection);
  const GError *error = lb_connection_get_error (session->connection);

  if (state == LB_CONNECTION_FAILED) {
    lb_session_end (session, error);
  } else if (state == LB_CONNECTION_WAITING && !session->wait_source && !session->ended) {
    lb_cli_note (_ ("%s Waiting for it to return."), error ? error->message : "");
    session->wait_source = start_waiting (session, on_wait_over);
  } else if (state == LB_CONNECTION_CONNECTED && session->wait_source) {
    g_clear_handle_id (&session->wait_source, g_source_remove);
    lb_cli_note (_ ("The bridge is back."));
  }
}

/* A choice that cannot be stored still holds for this command. */
static void
apply_race_option (LbSession *session)
{
  LbRaceSetting *setting = lb_world_get_race_setting (session->world);
  gboolean on = g_str_equal (g_steal_pointer (&session->correct_race), "on");
  g_autoptr (GError) error = NULL;

  if (lb_race_setting_set (setting, on, &error))
    return;
  if (lb_race_setting_get (setting) == on)
    lb_cli_note ("%s", error->message);
  else
    lb_session_end (session, error);
}

static void
on_bridge_status (LbSession *session)
{
  LbBridge *bridge = lb_connection_get_bridge (session->connection);

  if (lb_bridge_get_status (bridge) > LB_BRIDGE_NEEDS_SETUP && session->correct_race)
    apply_race_option (session);
  if (lb_bridge_get_status (bridge) == LB_BRIDGE_NEEDS_SETUP) {
    /* The bridge is unmapped while the doctor finds the shape. */
    if (session->kind != LB_SESSION_SETTING_UP &&
        lb_world_get_borrower (session->world) != LB_BORROWER_DOCTOR)
      lb_session_end (session, lb_bridge_get_setup_error (bridge));
  } else if (lb_bridge_get_status (bridge) == LB_BRIDGE_SYNCHRONISING && !session->ended &&
             !lb_warning_is_power_cut (lb_bridge_get_warning (bridge)) &&
             !lb_connection_get_simulated (session->connection)) {
    lb_cli_note (_ ("Synchronising with the cells."));
  }
}

static void
on_greeted (LbSession *session, LbBridge *bridge)
{
  g_autofree char *faults =
      lb_known_faults_describe (lb_bridge_get_info (bridge), lb_bridge_get_layout (bridge));

  if (!faults)
    return;
  g_signal_handlers_disconnect_by_func (bridge, on_greeted, session);
  lb_cli_note (_ ("%s “lifebridge-cli flash bridge --port %s” updates it and keeps its set-up."),
               faults, lb_connection_get_path (session->connection));
}

static void
on_topology (LbSession *session, LbBridge *bridge)
{
  g_autoptr (GPtrArray) faults = lb_topology_list_faults (lb_bridge_get_topology (bridge));

  /* Tiles do not answer while they are updated. */
  if (lb_world_get_borrower (session->world) == LB_BORROWER_UPDATE)
    return;
  for (guint i = 0; i < faults->len && !session->ended; i++) {
    const LbBusFault *fault = faults->pdata[i];

    lb_cli_note ("%s %s", fault->problem, fault->advice);
  }
}

/* A command that only follows the cells goes on waiting. */
static gboolean
on_power_overdue (gpointer data)
{
  LbSession *session = data;
  g_autoptr (GError) error =
      g_error_new (LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_GONE,
                   _ ("The power did not return within %llu s; --wait allows it longer."),
                   (unsigned long long) session->wait_seconds);

  session->power_source = 0;
  if (!session->started || lb_world_get_busy (session->world) || !follows_cells (session))
    lb_session_end (session, error);
  return G_SOURCE_REMOVE;
}

static void
on_warning (LbSession *session, LbBridge *bridge)
{
  const LbWarning *warning = lb_bridge_get_warning (bridge);
  g_autofree char *text = lb_warning_describe (warning);
  gboolean is_new = follows_cells (session) && !(session->warned & 1U << warning->kind);

  if (text && (is_new || lb_warning_is_power_cut (warning)) && !session->ended)
    lb_cli_note ("%s", text);
  session->warned |= 1U << warning->kind;

  g_clear_handle_id (&session->power_source, g_source_remove);
  if (warning->kind == LB_WARNING_NO_POWER) {
    session->warned = 0;
    session->power_source = start_waiting (session, on_power_overdue);
  }
}

static void
on_event (LbSession *session)
{
  session->started = TRUE;
}

/* Tells of the first fault, and of the first north race. */
static void
on_news (LbSession *session)
{
  g_autofree char *text = lb_evidence_describe (session->evidence);
  gboolean raced = lb_evidence_count_races (session->evidence) > 0;

  if (raced ? session->told_race : session->told_fault)
    return;
  session->told_fault = TRUE;
  session->told_race |= raced;
  if (lb_evidence_can_offer_correction (session->evidence, NULL))
    lb_cli_note (_ ("%s With “--correct-race on”, the wand sets right what the race spoils."),
                 text);
  else
    lb_cli_note (_ ("%s “lifebridge-cli doctor” can tell more."), text);
}

LbSession *
lb_session_new (const LbDeviceOptions *options, LbSessionKind kind)
{
  LbSession *session = g_new0 (LbSession, 1);
  LbBridge *bridge;

  session->connection = lb_connection_new ();
  bridge = lb_connection_get_bridge (session->connection);
  session->world = lb_world_new (bridge);
  session->kind = kind;
  session->wait_seconds = options->wait_seconds;
  session->correct_race = options->correct_race;
  g_signal_connect (lb_console_catch_signals (), "cancelled", G_CALLBACK (on_signal), session);
  lb_device_options_apply (options, session->connection);

  if (follows_cells (session)) {
    session->evidence = lb_evidence_new (session->world);
    g_signal_connect_swapped (session->evidence, "news", G_CALLBACK (on_news), session);
  }
  g_signal_connect_swapped (session->world, "event", G_CALLBACK (on_event), session);
  g_signal_connect_swapped (bridge, "greeted", G_CALLBACK (on_greeted), session);
  if (kind != LB_SESSION_UNATTENDED) {
    g_signal_connect_swapped (session->world, "failed", G_CALLBACK (on_failed), session);
    g_signal_connect_swapped (session->connection, "notify::state", G_CALLBACK (on_state), session);
    g_signal_connect_swapped (bridge, "notify::status", G_CALLBACK (on_bridge_status), session);
    g_signal_connect_swapped (bridge, "topology", G_CALLBACK (on_topology), session);
    g_signal_connect_swapped (bridge, "warning", G_CALLBACK (on_warning), session);
    on_state (session);
  }
  return session;
}

static gboolean
on_overdue (gpointer overdue)
{
  *(gboolean *) overdue = TRUE;
  return G_SOURCE_CONTINUE;
}

/* Waits for a load or a generation under way, so that the cells are left at rest. */
static void
give_clock_back (LbSession *session)
{
  LbBridge *bridge = lb_connection_get_bridge (session->connection);
  gboolean overdue = FALSE;
  guint source = g_timeout_add (RELEASE_WAIT_MS, on_overdue, &overdue);
  const LbReport *report;

  /* Field Only has no use for the clock. */
  lb_world_set_mode (session->world, LB_MODE_FIELD, NULL);
  lb_world_pause (session->world);
  while (!overdue && (report = lb_bridge_get_report (bridge)) &&
         (report->flags & LB_STATE_LEASED || lb_world_get_busy (session->world)))
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (source);
}

void
lb_session_free (LbSession *session)
{
  g_signal_handlers_disconnect_by_data (session->world, session);
  g_signal_handlers_disconnect_by_data (session->connection, session);
  g_signal_handlers_disconnect_by_data (lb_world_get_bridge (session->world), session);
  g_clear_handle_id (&session->wait_source, g_source_remove);
  g_clear_handle_id (&session->power_source, g_source_remove);
  g_clear_object (&session->evidence);
  give_clock_back (session);

  lb_connection_use_nothing (session->connection);
  g_object_unref (session->world);
  g_object_unref (session->connection);
  g_signal_handlers_disconnect_by_data (lb_console_catch_signals (), session);
  g_free (session);
}

LbConnection *
lb_session_get_connection (LbSession *session)
{
  return session->connection;
}

LbWorld *
lb_session_get_world (LbSession *session)
{
  return session->world;
}

int
lb_session_finish (LbSession *session, gboolean done, int if_interrupted)
{
  if (done || session->status != LB_EXIT_DONE || !lb_console_is_interrupted ())
    return session->status;
  lb_cli_note (_ ("The command was interrupted before it was done."));
  return if_interrupted;
}

gboolean
lb_session_iterate (LbSession *session)
{
  if (!session->ended)
    g_main_context_iteration (NULL, TRUE);
  return !session->ended;
}

gboolean
lb_session_wait_ready (LbSession *session)
{
  while (!session->started && lb_session_iterate (session))
    ;
  return !session->ended;
}

gboolean
lb_session_wait_idle (LbSession *session)
{
  while ((lb_world_get_busy (session->world) ||
          lb_bridge_get_status (lb_world_get_bridge (session->world)) != LB_BRIDGE_READY) &&
         lb_session_iterate (session))
    ;
  return !session->ended;
}

gboolean
lb_session_wait_bridge (LbSession *session)
{
  LbBridge *bridge = lb_world_get_bridge (session->world);

  while (
      (lb_bridge_get_status (bridge) < LB_BRIDGE_NEEDS_SETUP || !lb_bridge_get_report (bridge)) &&
      lb_session_iterate (session))
    ;
  return !session->ended;
}

gboolean
lb_session_wait_input (LbSession *session)
{
  return lb_cli_wait_input (&session->ended) && !session->ended;
}

void
lb_session_keep_result (GObject *source, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

void
lb_session_await (LbSession *session, GCancellable *cancellable, GAsyncResult **result)
{
  while (!*result && lb_session_iterate (session))
    ;
  if (!*result)
    g_cancellable_cancel (cancellable);
  while (!*result)
    g_main_context_iteration (NULL, TRUE);
  lb_output_progress (1);
}
