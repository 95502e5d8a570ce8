#include "device/simulator.h"

#include <glib/gi18n.h>

#include "device/child.h"
#include "device/port-error.h"
#include "protocol/pipes.h"
#include "support/paths.h"

struct _LbSimulator {
  GObject parent_instance;

  LbTransport *pipes, *error_pipe; /* standard input and output; standard error */
  GString *output, *errors;        /* what has come from them, and is not used yet */
  LbTransport *port;               /* the one opened last, or NULL */
  GQueue commands;                 /* of GTask; only the first is with the child */
  gboolean ready, plugged, automatic;
  GError *ended;
};

G_DEFINE_FINAL_TYPE (LbSimulator, lb_simulator, G_TYPE_OBJECT)

enum {
  PROP_READY = 1,
  PROP_PLUGGED,
  PROP_AUTOMATIC,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];
static guint ended_signal;

/* If this fails the child has ended, which on_ended() will notice. */
static void
send_line (LbSimulator *self, const char *start, const char *rest)
{
  g_autofree char *line = g_strconcat (start, rest, "\n", NULL);

  lb_transport_write (self->pipes, (const guint8 *) line, strlen (line));
}

static void
send_first_command (LbSimulator *self)
{
  GTask *task = g_queue_peek_head (&self->commands);

  if (task)
    send_line (self, "", g_task_get_task_data (task));
}

static void
send_to_port (const guint8 *bytes, gsize length, gpointer self)
{
  for (gsize sent = 0; sent < length; sent += LB_PIPES_MOST_BYTES) {
    g_autofree char *text =
        g_base64_encode (bytes + sent, MIN (length - sent, LB_PIPES_MOST_BYTES));

    send_line (self, LB_PIPES_BYTES, text);
  }
}

/* Nothing may be sent through it later, when the simulator may be gone. */
static void
drop_port (LbSimulator *self)
{
  if (self->port)
    lb_transport_close (self->port);
  g_clear_object (&self->port);
}

static void
set_plugged (LbSimulator *self, gboolean plugged)
{
  g_autoptr (LbTransport) port = g_steal_pointer (&self->port);

  self->plugged = plugged;
  if (port)
    lb_transport_lose (port);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLUGGED]);
}

static void
take_bytes (LbSimulator *self, const char *text)
{
  g_autoptr (LbTransport) port = self->port ? g_object_ref (self->port) : NULL;
  gsize length;
  g_autofree guint8 *bytes = g_base64_decode (text, &length);

  if (port)
    lb_transport_receive (port, bytes, length);
}

static void
take_answer (LbSimulator *self, const char *answer)
{
  g_autoptr (GTask) task = g_queue_pop_head (&self->commands);
  const char *command = g_task_get_task_data (task);

  send_first_command (self);
  if (g_str_has_prefix (answer, "error")) {
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "%s", answer);
    return;
  }
  if (g_str_has_prefix (command, "switch ")) {
    self->automatic = strstr (command, "auto") != NULL;
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_AUTOMATIC]);
  }
  g_task_return_pointer (task, g_strdup (answer), g_free);
}

static void
take_line (LbSimulator *self, const char *line)
{
  if (g_str_has_prefix (line, LB_PIPES_BYTES)) {
    take_bytes (self, line + strlen (LB_PIPES_BYTES));
  } else if (g_str_equal (line, LB_PIPES_PLUGGED) || g_str_equal (line, LB_PIPES_UNPLUGGED)) {
    set_plugged (self, g_str_equal (line, LB_PIPES_PLUGGED));
  } else if (self->ready && !g_queue_is_empty (&self->commands)) {
    take_answer (self, line);
  } else if (!self->ready && g_str_equal (line, "ready")) {
    self->ready = TRUE;
    send_first_command (self);
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_READY]);
  }
}

static void
on_output (LbSimulator *simulator, const char *bytes, guint length)
{
  g_autoptr (LbSimulator) self = g_object_ref (simulator);
  GString *text = g_string_append_len (self->output, bytes, length);
  const char *end;

  while ((end = strchr (text->str, '\n'))) {
    g_autofree char *line = g_strndup (text->str, end - text->str);

    g_string_erase (text, 0, end - text->str + 1);
    take_line (self, line);
  }
}

/* Standard error before "ready" explains a failed start; anything later is passed on. */
static void
on_errors (LbSimulator *self, const char *bytes, guint length)
{
  g_string_append_len (self->errors, bytes, length);
  if (self->ready) {
    g_printerr ("%s", self->errors->str);
    g_string_truncate (self->errors, 0);
  }
}

static void
on_ended (LbSimulator *simulator)
{
  g_autoptr (LbSimulator) self = g_object_ref (simulator);
  g_autofree char *words = g_strstrip (g_utf8_make_valid (self->errors->str, -1));
  GTask *task;

  lb_transport_close (self->pipes);
  if (*words)
    self->ended =
        g_error_new (G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The simulator could not start. %s"), words);
  else
    self->ended = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED,
                                       _ ("The simulator has stopped. Start it again."));
  self->ready = FALSE;
  while ((task = g_queue_pop_head (&self->commands))) {
    g_task_return_error (task, g_error_copy (self->ended));
    g_object_unref (task);
  }
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_READY]);
  g_signal_emit (self, ended_signal, 0, self->ended);
  set_plugged (self, FALSE);
}

static gboolean
spawn (LbSimulator *self, const char *const *argv, GError **error)
{
  g_autoptr (GSubprocess) child = lb_child_start (argv, error);
  g_autoptr (GOutputStream) unused = g_memory_output_stream_new_resizable ();

  if (!child)
    return FALSE;
  self->pipes =
      lb_transport_new (*argv, g_simple_io_stream_new (g_subprocess_get_stdout_pipe (child),
                                                       g_subprocess_get_stdin_pipe (child)));
  self->error_pipe = lb_transport_new (
      *argv, g_simple_io_stream_new (g_subprocess_get_stderr_pipe (child), unused));
  g_signal_connect_swapped (self->pipes, "received", G_CALLBACK (on_output), self);
  g_signal_connect_swapped (self->error_pipe, "received", G_CALLBACK (on_errors), self);
  g_signal_connect_swapped (self->error_pipe, "closed", G_CALLBACK (on_ended), self);
  return TRUE;
}

static void
lb_simulator_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LbSimulator *self = LB_SIMULATOR (object);

  g_value_set_boolean (value, id == PROP_READY     ? self->ready
                              : id == PROP_PLUGGED ? self->plugged
                                                   : self->automatic);
}

static void
lb_simulator_finalize (GObject *object)
{
  LbSimulator *self = LB_SIMULATOR (object);

  drop_port (self);
  /* The child ends when its input does. */
  g_clear_object (&self->pipes);
  g_clear_object (&self->error_pipe);
  g_string_free (self->output, TRUE);
  g_string_free (self->errors, TRUE);
  g_clear_error (&self->ended);
  G_OBJECT_CLASS (lb_simulator_parent_class)->finalize (object);
}

static void
lb_simulator_class_init (LbSimulatorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lb_simulator_get_property;
  object_class->finalize = lb_simulator_finalize;

  properties[PROP_READY] = g_param_spec_boolean ("ready", NULL, NULL, FALSE, flags);
  properties[PROP_PLUGGED] = g_param_spec_boolean ("plugged", NULL, NULL, FALSE, flags);
  properties[PROP_AUTOMATIC] = g_param_spec_boolean ("automatic", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  ended_signal = g_signal_new ("ended", LB_TYPE_SIMULATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
lb_simulator_init (LbSimulator *self)
{
  self->output = g_string_new (NULL);
  self->errors = g_string_new (NULL);
}

LbSimulator *
lb_simulator_new_linked (const char *link, guint width, guint height, const char *const *arguments,
                         GError **error)
{
  g_autoptr (LbSimulator) self = g_object_new (LB_TYPE_SIMULATOR, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *program = lb_paths_find_program ("lifebridge-sim");
  g_autofree char *size = g_strdup_printf ("%ux%u", width, height);
  g_auto (GStrv) argv = NULL;

  if (!program) {
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        _ ("This Lifebridge was built without its simulator. Install avr-gcc, avr-libc and simavr, and build it again."));
    return NULL;
  }

  g_strv_builder_add_many (builder, program, link ? "--link" : "--pipes", link, NULL);
  if (width > 0 || height > 0)
    g_strv_builder_add_many (builder, "--size", size, NULL);
  if (arguments) {
    g_strv_builder_addv (builder, (const char **) arguments);
    self->automatic = g_strv_contains (arguments, "--demo");
  }
  argv = g_strv_builder_end (builder);
  return spawn (self, (const char *const *) argv, error) ? g_steal_pointer (&self) : NULL;
}

LbSimulator *
lb_simulator_new (guint width, guint height, const char *const *arguments, GError **error)
{
  return lb_simulator_new_linked (NULL, width, height, arguments, error);
}

LbTransport *
lb_simulator_open (LbSimulator *self, GError **error)
{
  if (!self->plugged) {
    g_propagate_error (error, lb_port_error_new_unplugged ());
    return NULL;
  }
  drop_port (self);
  send_line (self, LB_PIPES_OPEN, "");
  self->port = lb_transport_new_relayed (LB_SIMULATOR_PORT, send_to_port, self);
  return g_object_ref (self->port);
}

gboolean
lb_simulator_get_plugged (LbSimulator *self)
{
  return self->plugged;
}

gboolean
lb_simulator_get_ready (LbSimulator *self)
{
  return self->ready;
}

gboolean
lb_simulator_get_automatic (LbSimulator *self)
{
  return self->automatic;
}

void
lb_simulator_command_async (LbSimulator *self, const char *command, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (*command && !strchr (command, '\n'));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_task_data (task, g_strdup (command), g_free);
  if (self->ended) {
    g_task_return_error (task, g_error_copy (self->ended));
    return;
  }
  g_queue_push_tail (&self->commands, g_steal_pointer (&task));
  if (self->ready && self->commands.length == 1)
    send_first_command (self);
}

char *
lb_simulator_command_finish (LbSimulator *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
lb_simulator_send (LbSimulator *self, const char *format, ...)
{
  g_autofree char *command = NULL;
  va_list values;

  va_start (values, format);
  command = g_strdup_vprintf (format, values);
  va_end (values);
  lb_simulator_command_async (self, command, NULL, NULL, NULL);
}
