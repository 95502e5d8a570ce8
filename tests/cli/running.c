#include "tests/cli/running.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "support/paths.h"
#include "tests/support/linked.h"

static Running *start (const char *format, va_list values) G_GNUC_PRINTF (1, 0);

static Running *
start (const char *format, va_list values)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *arguments = g_strdup_vprintf (format, values), *folder = make_path (".");
  g_autofree char *line = g_strconcat ("lifebridge-cli ", arguments, NULL);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);
  Running *self = g_new0 (Running, 1);

  g_test_message ("%s", line);
  g_free (argv[0]);
  argv[0] = lb_paths_find_program ("lifebridge-cli");
  self->log_path = make_file ("log", "");
  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_set_stderr_file_path (launcher, self->log_path);
  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "G_DEBUG", "fatal-warnings", TRUE);
  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, NULL);
  self->output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self->process));
  return self;
}

Running *
running_start (const char *arguments, ...)
{
  va_list values;
  Running *self;

  va_start (values, arguments);
  self = start (arguments, values);
  va_end (values);
  return self;
}

void
running_free (Running *self)
{
  g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
  g_object_unref (self->output);
  g_object_unref (self->process);
  g_free (self->line);
  g_free (self->log_path);
  g_free (self);
}

void
running_write (Running *self, const char *bytes, gssize length)
{
  g_assert_true (g_output_stream_write_all (g_subprocess_get_stdin_pipe (self->process), bytes,
                                            length < 0 ? strlen (bytes) : (gsize) length, NULL,
                                            NULL, NULL));
}

static void
on_read (GObject *stream, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

const char *
running_read (Running *self)
{
  g_autoptr (GAsyncResult) result = NULL;

  g_data_input_stream_read_line_async (self->output, G_PRIORITY_DEFAULT, NULL, on_read, &result);
  lb_test_wait_until (result);
  g_free (self->line);
  self->line = g_data_input_stream_read_line_finish (self->output, result, NULL, NULL);
  return self->line;
}

JsonObject *
running_read_json (Running *self)
{
  g_autoptr (JsonNode) root = running_read (self) ? json_from_string (self->line, NULL) : NULL;

  if (!root)
    g_error ("No JSON, but %s\n%s", self->line ? self->line : "the end", running_get_log (self));
  return json_node_dup_object (root);
}

char *
running_get_log (Running *self)
{
  char *log;

  g_assert_true (g_file_get_contents (self->log_path, &log, NULL, NULL));
  return log;
}

gboolean
running_has_logged (Running *self, const char *part)
{
  g_autofree char *log = running_get_log (self);

  return strstr (log, part) != NULL;
}

int
running_finish (Running *self, char **rest)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *log = NULL;

  g_output_stream_close (g_subprocess_get_stdin_pipe (self->process), NULL, NULL);
  while (running_read (self))
    g_string_append_printf (text, "%s\n", self->line);
  g_subprocess_wait (self->process, NULL, NULL);
  log = running_get_log (self);
  g_test_message ("%s%s", text->str, log);
  if (rest)
    *rest = g_strdup (text->str);
  g_assert_true (g_subprocess_get_if_exited (self->process));
  return g_subprocess_get_exit_status (self->process);
}

void
assert_command (int status, const char *part, const char *arguments, ...)
{
  g_autoptr (Running) command = NULL;
  g_autofree char *output = NULL;
  va_list values;

  va_start (values, arguments);
  command = start (arguments, values);
  va_end (values);
  g_assert_cmpint (running_finish (command, &output), ==, status);
  if (!running_has_logged (command, part) && !strstr (output, part))
    g_assert_cmpstr (output, ==, part);
}

LbSimulator *
start_simulator (const char *options)
{
  g_auto (GStrv) arguments = lb_rig_split_options (options);
  LbSimulator *simulator = lb_linked_start (0, 0, (const char *const *) arguments);
  g_autofree char *port = make_path ("port");

  lb_rig_ask (simulator, "time");
  g_unlink (port);
  g_assert_no_errno (symlink (lb_linked_get_port (simulator), port));
  return simulator;
}
