/* A search tries its candidate ports one after another. When none is left, it waits until a watched
 * port changes. A timer retries only those failures that can end without such a change. */
#include "device/connection.h"

#include <glib/gi18n.h>

#include "device/last-bridge.h"
#include "device/port-error.h"
#include "device/port-system.h"

#define FIRST_RETRY_MS 250
#define BUSY_RETRY_MS 2000
#define LONGEST_RETRY_MS 16000

struct _LbConnection {
  GObject parent_instance;

  LbBridge *bridge;
  LbPortList *ports; /* made when first needed */

  /* What the user chose. If both are set, the simulator is used until the wanted bridge greets. */
  LbLastBridge wanted;
  LbSimulator *simulator;
  gboolean takes_replacement; /* the expected port stays the one named, and takes any bridge */

  /* The search. */
  GQueue candidates; /* of paths */
  char *path, *retry_path;
  gboolean attached;
  gboolean fell_silent; /* the wanted bridge fell silent, and its port has been there ever since */
  gboolean or_simulate;
  LbPortWatch *watch;
  guint next_source, retry_source, retry_ms;

  LbConnectionState state;
  GError *error;

  /* What the properties were when they last notified. */
  struct {
    LbConnectionState state;
    char *title, *detail;
    LbSimulator *simulator;
    GError *error;
  } notified;
};

G_DEFINE_FINAL_TYPE (LbConnection, lb_connection, G_TYPE_OBJECT)

enum {
  PROP_STATE = 1,
  PROP_TITLE,
  PROP_DETAIL,
  PROP_SIMULATED,
  PROP_SIMULATOR,
  PROP_ERROR,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

/* The state in words, and its notification. */

static char *
format_title (LbConnection *self)
{
  const LbLayout *layout = self->attached ? lb_bridge_get_layout (self->bridge) : NULL;
  g_autofree char *name = self->path ? g_filename_display_basename (self->path) : NULL;

  if (self->state != LB_CONNECTION_CONNECTED)
    layout = NULL;
  if (lb_connection_get_simulated (self) && layout)
    return g_strdup_printf (_ ("Simulated %d×%d"), layout->width, layout->height);
  if (lb_connection_get_simulated (self))
    return g_strdup (_ ("Simulated installation"));
  if (layout)
    /* Translators: the size of an installation and its port, as in "3×3 on ttyUSB0". */
    return g_strdup_printf (_ ("%d×%d on %s"), layout->width, layout->height, name);
  return name ? g_steal_pointer (&name) : g_strdup (_ ("Not connected"));
}

static const char *
describe_bridge (LbBridge *bridge)
{
  switch (lb_bridge_get_status (bridge)) {
  case LB_BRIDGE_NEEDS_SETUP:
    return _ ("Needs to be set up");
  case LB_BRIDGE_SYNCHRONISING:
    return _ ("Synchronising…");
  case LB_BRIDGE_READY:
    return lb_bridge_get_clock (bridge) == LB_CLOCK_OWNER_APP ? _ ("The app controls the clock")
                                                              : _ ("The panel has the clock");
  default:
    return _ ("Connecting…");
  }
}

static const char *
describe_error (const GError *error)
{
  const struct {
    GQuark domain;
    int code;
    const char *words;
  } causes[] = {
    { LB_PORT_ERROR, LB_PORT_ERROR_MISSING, _ ("Not plugged in") },
    { LB_PORT_ERROR, LB_PORT_ERROR_UNPLUGGED, _ ("Waiting for the cable") },
    { LB_PORT_ERROR, LB_PORT_ERROR_BUSY, _ ("The port is busy") },
    { LB_PORT_ERROR, LB_PORT_ERROR_TAKEN, _ ("The port is taken") },
    { LB_PORT_ERROR, LB_PORT_ERROR_DRIVER, _ ("The adapter needs a driver") },
    { LB_PORT_ERROR, LB_PORT_ERROR_PERMISSION, _ ("No permission") },
    { LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_NO_BRIDGE, _ ("No bridge answers") },
    { LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_SILENT, _ ("The bridge is silent") },
    { LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_UPDATE_APP, _ ("The app needs an update") },
    { LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_UPDATE_BRIDGE, _ ("The bridge needs an update") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    if (g_error_matches (error, causes[i].domain, causes[i].code))
      return causes[i].words;
  return _ ("Cannot connect");
}

static char *
format_detail (LbConnection *self)
{
  if (self->state == LB_CONNECTION_NONE)
    return g_strdup (_ ("Choose an installation"));
  if (self->state == LB_CONNECTION_RELEASED)
    return g_strdup (_ ("Flashing…"));
  if (self->attached || !self->error)
    return g_strdup (describe_bridge (self->bridge));
  return g_strdup (describe_error (self->error));
}

static void
publish_text (LbConnection *self, int property, char **notified, char *text)
{
  if (g_strcmp0 (*notified, text) != 0) {
    g_free (*notified);
    *notified = text;
    g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
  } else {
    g_free (text);
  }
}

static gboolean
is_same_error (const GError *a, const GError *b)
{
  if (!a || !b)
    return a == b;
  return g_error_matches (a, b->domain, b->code) && g_str_equal (a->message, b->message);
}

/* Notifies the properties that have changed. Call it last, as a handler may change the choice. */
static void
publish (LbConnection *self)
{
  GObject *object = G_OBJECT (self);

  g_object_freeze_notify (object);
  if (self->notified.state != self->state) {
    self->notified.state = self->state;
    g_object_notify_by_pspec (object, properties[PROP_STATE]);
  }
  if (g_set_object (&self->notified.simulator, lb_connection_get_simulator (self))) {
    g_object_notify_by_pspec (object, properties[PROP_SIMULATOR]);
    g_object_notify_by_pspec (object, properties[PROP_SIMULATED]);
  }
  if (!is_same_error (self->notified.error, self->error)) {
    g_clear_error (&self->notified.error);
    self->notified.error = self->error ? g_error_copy (self->error) : NULL;
    g_object_notify_by_pspec (object, properties[PROP_ERROR]);
  }
  publish_text (self, PROP_TITLE, &self->notified.title, format_title (self));
  publish_text (self, PROP_DETAIL, &self->notified.detail, format_detail (self));
  g_object_thaw_notify (object);
}

/* Failures: whether to try again, and what to tell the user. */

static gboolean
is_port_error (const GError *error, LbPortError code)
{
  return g_error_matches (error, LB_PORT_ERROR, code);
}

static gboolean
is_at_expected_port (LbConnection *self)
{
  return lb_connection_get_simulated (self) || g_strcmp0 (self->path, self->wanted.path) == 0;
}

static gboolean
is_missing (const GError *error)
{
  return is_port_error (error, LB_PORT_ERROR_MISSING) ||
         is_port_error (error, LB_PORT_ERROR_UNPLUGGED) ||
         g_error_matches (error, LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_GONE);
}

static gboolean
is_no_bridge (const GError *error)
{
  return g_error_matches (error, LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_NO_BRIDGE);
}

/* The longest wait, in milliseconds, before the port that failed is tried again; 0 for never. */
static guint
choose_retry (LbConnection *self, const GError *error)
{
  gboolean again;

  if (lb_connection_get_simulated (self) ? !lb_simulator_get_plugged (self->simulator)
                                         : !lb_port_system_has (self->path))
    return 0;
  if (is_port_error (error, LB_PORT_ERROR_BUSY) || is_port_error (error, LB_PORT_ERROR_TAKEN))
    return BUSY_RETRY_MS;

  if (is_no_bridge (error))
    /* Every open resets the board, so one that may not be the bridge is not opened again. */
    again = self->fell_silent || (self->state == LB_CONNECTION_WAITING && !self->wanted.adapter);
  else if (is_port_error (error, LB_PORT_ERROR_PERMISSION))
    /* The expected port needs no timer, as its watch reports a change of permissions. */
    again = !is_at_expected_port (self);
  else
    again = is_port_error (error, LB_PORT_ERROR_FAILED) ||
            g_error_matches (error, LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_SILENT);
  return again ? LONGEST_RETRY_MS : 0;
}

/* Keeps the error that tells the user most, so that retries do not make it change. */
static void
note_error (LbConnection *self, const GError *error)
{
  gboolean missing = is_missing (error), no_bridge = is_no_bridge (error);

  if (missing)
    self->fell_silent = FALSE;
  /* A board that the user did not choose is not reported, and must not be offered for flashing. */
  if ((missing || no_bridge) && !is_at_expected_port (self))
    return;
  if (no_bridge && self->fell_silent)
    return;

  g_clear_error (&self->error);
  if (missing && self->state == LB_CONNECTION_WAITING)
    self->error = lb_port_error_new_unplugged ();
  else
    self->error = g_error_copy (error);
}

/* The search. */

static void try_candidates (LbConnection *self);
static void start_simulator (LbConnection *self, guint width, guint height,
                             const char *const *arguments);

static void
set_path (LbConnection *self, const char *path)
{
  char *copy = g_strdup (path);

  g_free (self->path);
  self->path = copy;
}

static void
add_candidate (LbConnection *self, const char *path)
{
  if (!g_queue_find_custom (&self->candidates, path, (GCompareFunc) strcmp))
    g_queue_push_tail (&self->candidates, g_strdup (path));
}

/* The expected port is the one that the user named, or where the bridge was last. */
static void
add_expected_port (LbConnection *self)
{
  const char *expected = self->wanted.path;

  if (lb_connection_get_simulated (self)) {
    if (lb_simulator_get_ready (self->simulator))
      add_candidate (self, self->path);
  } else if (expected && (self->wanted.id == 0 || self->fell_silent || self->takes_replacement ||
                          lb_last_bridge_matches (&self->wanted, expected))) {
    add_candidate (self, expected);
  }
}

static void
try_expected_port (LbConnection *self)
{
  if (self->attached)
    return;
  add_expected_port (self);
  try_candidates (self);
  publish (self);
}

static void
on_retry (gpointer data)
{
  LbConnection *self = data;

  self->retry_source = 0;
  if (self->state != LB_CONNECTION_CONNECTED && !self->simulator &&
      lb_last_bridge_matches (&self->wanted, self->retry_path))
    add_candidate (self, self->retry_path);
  try_expected_port (self);
}

/* For the port that has just failed. */
static void
retry_later (LbConnection *self, guint longest_ms)
{
  g_free (self->retry_path);
  self->retry_path = g_strdup (self->path);
  self->retry_ms = CLAMP (2 * self->retry_ms, FIRST_RETRY_MS, longest_ms);
  g_clear_handle_id (&self->retry_source, g_source_remove);
  self->retry_source = g_timeout_add_once (self->retry_ms, on_retry, self);
}

static void
on_expected_port_changed (const char *gone, gpointer data)
{
  LbConnection *self = data;

  if (gone)
    self->fell_silent = FALSE;
  else
    try_expected_port (self);
}

static void
watch_expected_port (LbConnection *self, const char *path)
{
  g_clear_pointer (&self->watch, lb_port_watch_free);
  self->watch = lb_port_watch_new (path, on_expected_port_changed, self);
}

static void
note_failure (LbConnection *self, const GError *error)
{
  guint longest_ms = choose_retry (self, error);

  if (longest_ms > 0)
    retry_later (self, longest_ms);
  note_error (self, error);
}

static void
give_up (LbConnection *self)
{
  if (self->simulator && !lb_connection_get_simulated (self)) {
    set_path (self, LB_SIMULATOR_PORT);
    g_clear_error (&self->error);
    add_expected_port (self);
  } else if (self->or_simulate &&
             (!self->error || is_missing (self->error) || is_no_bridge (self->error))) {
    g_clear_error (&self->error);
    start_simulator (self, 3, 3, (const char *[]){ "--demo", NULL });
  } else if (self->state == LB_CONNECTION_CONNECTING && (self->error || !self->simulator)) {
    self->state = LB_CONNECTION_FAILED;
    if (!self->error)
      self->error = lb_port_error_find_portless ();
    if (!self->error)
      g_set_error_literal (
          &self->error, LB_PORT_ERROR, LB_PORT_ERROR_MISSING,
          _ ("The bridge used last is not plugged in. Plug in its USB cable, or choose a port."));
  }
  self->or_simulate = FALSE;
}

static gboolean
open_candidate (LbConnection *self)
{
  g_autofree char *path = g_queue_pop_head (&self->candidates);
  g_autoptr (GError) error = NULL;
  g_autoptr (LbTransport) transport = NULL;
  gboolean takes_any;

  set_path (self, path);
  transport = lb_connection_get_simulated (self) ? lb_simulator_open (self->simulator, &error)
                                                 : lb_transport_open (path, &error);
  if (!transport) {
    note_failure (self, error);
    return FALSE;
  }
  self->attached = TRUE;
  takes_any =
      lb_connection_get_simulated (self) || (self->takes_replacement && is_at_expected_port (self));
  lb_bridge_attach (self->bridge, transport, takes_any ? 0 : self->wanted.id);
  return TRUE;
}

static void
try_candidates (LbConnection *self)
{
  if (self->attached || self->state == LB_CONNECTION_RELEASED)
    return;
  do {
    while (!g_queue_is_empty (&self->candidates))
      if (open_candidate (self))
        return;
    give_up (self);
  } while (!g_queue_is_empty (&self->candidates));
}

static void
detach (LbConnection *self)
{
  gboolean was_attached = self->attached;

  self->attached = FALSE;
  if (was_attached)
    lb_bridge_detach (self->bridge);
}

/* Also closes the port. */
static void
stop_search (LbConnection *self)
{
  g_queue_clear_full (&self->candidates, g_free);
  g_clear_pointer (&self->watch, lb_port_watch_free);
  g_clear_pointer (&self->retry_path, g_free);
  g_clear_handle_id (&self->next_source, g_source_remove);
  g_clear_handle_id (&self->retry_source, g_source_remove);
  self->retry_ms = 0;
  self->fell_silent = FALSE;
  detach (self);
}

static void
drop_simulator (LbConnection *self)
{
  if (self->simulator)
    g_signal_handlers_disconnect_by_data (self->simulator, self);
  g_clear_object (&self->simulator);
}

static void
on_port_appeared (LbConnection *self, LbPort *port)
{
  gboolean standing_in = lb_connection_get_simulated (self);

  if (self->state == LB_CONNECTION_RELEASED || self->wanted.id == 0 ||
      (self->state == LB_CONNECTION_CONNECTED && !standing_in) ||
      (self->attached && g_str_equal (self->path, lb_port_get_path (port))) ||
      !lb_last_bridge_matches (&self->wanted, lb_port_get_path (port)))
    return;
  if (standing_in) {
    self->state = LB_CONNECTION_CONNECTING;
    detach (self);
  }
  add_candidate (self, lb_port_get_path (port));
  try_candidates (self);
  publish (self);
}

static void
remember_bridge (LbConnection *self)
{
  char *expected = g_strdup (self->takes_replacement ? self->wanted.path : self->path);
  g_autoptr (GError) error = NULL;

  lb_last_bridge_set (&self->wanted, lb_bridge_get_info (self->bridge)->id, self->path);
  if (!lb_last_bridge_save (&self->wanted, &error))
    g_debug ("The bridge is not remembered: %s", error->message);
  g_free (self->wanted.path);
  self->wanted.path = expected;
  watch_expected_port (self, expected);
}

static void
on_greeted (LbConnection *self)
{
  if (!self->attached)
    return;
  self->state = LB_CONNECTION_CONNECTED;
  self->fell_silent = self->or_simulate = FALSE;
  self->retry_ms = 0;
  g_clear_handle_id (&self->retry_source, g_source_remove);
  g_clear_error (&self->error);
  g_queue_clear_full (&self->candidates, g_free);
  if (!lb_connection_get_simulated (self)) {
    drop_simulator (self);
    remember_bridge (self);
  }
  publish (self);
}

static void
on_next (gpointer data)
{
  LbConnection *self = data;

  self->next_source = 0;
  try_candidates (self);
  publish (self);
}

static void
on_lost (LbConnection *self, const GError *error)
{
  /* A program that reads the port without locking it may have taken the greeting. */
  g_autoptr (GError) held = NULL;

  if (!self->attached)
    return;
  self->attached = FALSE;
  if (self->state == LB_CONNECTION_CONNECTED) {
    self->state = LB_CONNECTION_WAITING;
    self->fell_silent = g_error_matches (error, LB_BRIDGE_ERROR, LB_BRIDGE_ERROR_SILENT);
  } else if (is_no_bridge (error) && !lb_connection_get_simulated (self)) {
    held = lb_port_error_find_holder (self->path);
  }
  note_failure (self, held ? held : error);
  /* The port may have come back before the loss was noticed, or never have gone. */
  if (is_missing (error))
    retry_later (self, FIRST_RETRY_MS);

  /* The bridge is still emitting "lost", so the next port is opened from the main loop. */
  if (!self->next_source)
    self->next_source = g_idle_add_once (on_next, self);
  if (self->state == LB_CONNECTION_WAITING)
    publish (self);
}

static void
on_bridge_notify (LbConnection *self)
{
  if (self->attached && lb_bridge_get_status (self->bridge) != LB_BRIDGE_ABSENT)
    publish (self);
}

static void
on_simulator_changed (LbConnection *self)
{
  if (lb_simulator_get_ready (self->simulator) && self->state != LB_CONNECTION_RELEASED)
    on_expected_port_changed (lb_simulator_get_plugged (self->simulator) ? NULL : LB_SIMULATOR_PORT,
                              self);
}

static void
on_simulator_ended (LbConnection *self, const GError *error)
{
  if (lb_connection_get_simulated (self)) {
    self->state = LB_CONNECTION_FAILED;
    stop_search (self);
    g_clear_pointer (&self->path, g_free);
    g_clear_error (&self->error);
    self->error = g_error_copy (error);
  }
  drop_simulator (self);
  publish (self);
}

LbPortList *
lb_connection_get_ports (LbConnection *self)
{
  if (!self->ports) {
    self->ports = lb_port_list_new ();
    g_signal_connect_object (self->ports, "appeared", G_CALLBACK (on_port_appeared), self,
                             G_CONNECT_SWAPPED);
  }
  return self->ports;
}

static void
start_simulator (LbConnection *self, guint width, guint height, const char *const *arguments)
{
  self->simulator = lb_simulator_new (width, height, arguments, &self->error);
  if (!self->simulator) {
    self->state = LB_CONNECTION_FAILED;
    return;
  }
  set_path (self, LB_SIMULATOR_PORT);
  g_signal_connect_swapped (self->simulator, "notify::ready", G_CALLBACK (on_simulator_changed),
                            self);
  g_signal_connect_swapped (self->simulator, "notify::plugged", G_CALLBACK (on_simulator_changed),
                            self);
  g_signal_connect_swapped (self->simulator, "ended", G_CALLBACK (on_simulator_ended), self);
}

/* Tries every port that the choice allows. */
static void
start_search (LbConnection *self)
{
  stop_search (self);
  if (self->simulator) {
    set_path (self, LB_SIMULATOR_PORT);
  } else if (self->wanted.path) {
    set_path (self, self->wanted.path);
    watch_expected_port (self, self->path);
  }
  add_expected_port (self);

  if (self->wanted.path && !self->simulator) {
    GListModel *ports = G_LIST_MODEL (lb_connection_get_ports (self));

    for (guint i = 0; self->wanted.id != 0 && i < g_list_model_get_n_items (ports); i++) {
      g_autoptr (LbPort) port = g_list_model_get_item (ports, i);

      if (lb_last_bridge_matches (&self->wanted, lb_port_get_path (port)))
        add_candidate (self, lb_port_get_path (port));
    }
  }
  try_candidates (self);
}

/* The object, and the user's choices. */

static void
drop_choice (LbConnection *self, LbConnectionState state)
{
  self->state = state;
  self->or_simulate = self->takes_replacement = FALSE;
  g_clear_error (&self->error);
  stop_search (self);
  drop_simulator (self);
  lb_last_bridge_clear (&self->wanted);
  g_clear_pointer (&self->path, g_free);
}

static void
lb_connection_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LbConnection *self = LB_CONNECTION (object);

  switch (id) {
  case PROP_STATE:
    g_value_set_int (value, self->state);
    break;
  case PROP_TITLE:
    g_value_set_string (value, self->notified.title);
    break;
  case PROP_DETAIL:
    g_value_set_string (value, self->notified.detail);
    break;
  case PROP_SIMULATED:
    g_value_set_boolean (value, lb_connection_get_simulated (self));
    break;
  case PROP_SIMULATOR:
    g_value_set_object (value, lb_connection_get_simulator (self));
    break;
  case PROP_ERROR:
    g_value_set_boxed (value, self->error);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
lb_connection_dispose (GObject *object)
{
  LbConnection *self = LB_CONNECTION (object);

  g_signal_handlers_disconnect_by_data (self->bridge, self);
  drop_choice (self, LB_CONNECTION_NONE);
  g_clear_object (&self->notified.simulator);
  G_OBJECT_CLASS (lb_connection_parent_class)->dispose (object);
}

static void
lb_connection_finalize (GObject *object)
{
  LbConnection *self = LB_CONNECTION (object);

  g_clear_object (&self->ports);
  g_object_unref (self->bridge);
  g_free (self->notified.title);
  g_free (self->notified.detail);
  g_clear_error (&self->notified.error);
  G_OBJECT_CLASS (lb_connection_parent_class)->finalize (object);
}

static void
lb_connection_class_init (LbConnectionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lb_connection_get_property;
  object_class->dispose = lb_connection_dispose;
  object_class->finalize = lb_connection_finalize;

  properties[PROP_STATE] = g_param_spec_int ("state", NULL, NULL, LB_CONNECTION_NONE,
                                             LB_CONNECTION_RELEASED, LB_CONNECTION_NONE, flags);
  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_DETAIL] = g_param_spec_string ("detail", NULL, NULL, NULL, flags);
  properties[PROP_SIMULATED] = g_param_spec_boolean ("simulated", NULL, NULL, FALSE, flags);
  properties[PROP_SIMULATOR] =
      g_param_spec_object ("simulator", NULL, NULL, LB_TYPE_SIMULATOR, flags);
  properties[PROP_ERROR] = g_param_spec_boxed ("error", NULL, NULL, G_TYPE_ERROR, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
lb_connection_init (LbConnection *self)
{
  self->bridge = lb_bridge_new ();
  g_signal_connect_swapped (self->bridge, "greeted", G_CALLBACK (on_greeted), self);
  g_signal_connect_swapped (self->bridge, "lost", G_CALLBACK (on_lost), self);
  g_signal_connect_swapped (self->bridge, "notify", G_CALLBACK (on_bridge_notify), self);
  publish (self);
}

LbConnection *
lb_connection_new (void)
{
  return g_object_new (LB_TYPE_CONNECTION, NULL);
}

void
lb_connection_use_port (LbConnection *self, const char *path)
{
  g_autofree char *complete = lb_port_system_complete (path);

  drop_choice (self, LB_CONNECTION_CONNECTING);
  lb_last_bridge_set (&self->wanted, 0, complete);
  start_search (self);
  publish (self);
}

void
lb_connection_accept_replacement (LbConnection *self)
{
  g_return_if_fail (self->wanted.path && self->wanted.id == 0);

  self->takes_replacement = TRUE;
}

void
lb_connection_use_simulator (LbConnection *self, guint width, guint height,
                             const char *const *arguments)
{
  drop_choice (self, LB_CONNECTION_CONNECTING);
  start_simulator (self, width, height, arguments);
  publish (self);
}

void
lb_connection_use_last (LbConnection *self, gboolean or_simulate)
{
  drop_choice (self, LB_CONNECTION_CONNECTING);
  self->or_simulate = or_simulate;
  if (lb_last_bridge_load (&self->wanted, or_simulate ? NULL : &self->error) || or_simulate)
    start_search (self);
  else
    self->state = LB_CONNECTION_FAILED;
  publish (self);
}

void
lb_connection_use_nothing (LbConnection *self)
{
  drop_choice (self, LB_CONNECTION_NONE);
  publish (self);
}

void
lb_connection_retry (LbConnection *self)
{
  if (self->state != LB_CONNECTION_FAILED && self->state != LB_CONNECTION_WAITING)
    return;
  if (self->state == LB_CONNECTION_FAILED && (self->wanted.path || self->simulator)) {
    self->state = LB_CONNECTION_CONNECTING;
    g_clear_error (&self->error);
  }
  start_search (self);
  publish (self);
}

void
lb_connection_release (LbConnection *self)
{
  self->state = LB_CONNECTION_RELEASED;
  g_clear_error (&self->error);
  stop_search (self);
  publish (self);
}

void
lb_connection_resume (LbConnection *self)
{
  if (self->state != LB_CONNECTION_RELEASED)
    return;
  self->state =
      self->wanted.path || self->simulator ? LB_CONNECTION_CONNECTING : LB_CONNECTION_NONE;
  start_search (self);
  publish (self);
}

LbBridge *
lb_connection_get_bridge (LbConnection *self)
{
  return self->bridge;
}

LbConnectionState
lb_connection_get_state (LbConnection *self)
{
  return self->state;
}

const char *
lb_connection_get_title (LbConnection *self)
{
  return self->notified.title;
}

const char *
lb_connection_get_detail (LbConnection *self)
{
  return self->notified.detail;
}

gboolean
lb_connection_get_simulated (LbConnection *self)
{
  return self->simulator && g_strcmp0 (self->path, LB_SIMULATOR_PORT) == 0;
}

LbSimulator *
lb_connection_get_simulator (LbConnection *self)
{
  return lb_connection_get_simulated (self) ? self->simulator : NULL;
}

const GError *
lb_connection_get_error (LbConnection *self)
{
  return self->error;
}

const char *
lb_connection_get_path (LbConnection *self)
{
  return self->path;
}
