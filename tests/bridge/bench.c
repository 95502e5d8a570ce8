#include "tests/bridge/bench.h"

#include "support/paths.h"
#include "tests/support/linked.h"

LbSimulator *
bench_start_simulator (const char *options)
{
  g_autofree char *all = g_strconcat (LB_TEST_LATENCY " ", options, NULL);
  g_auto (GStrv) words = lb_rig_split_options (all);
  LbSimulator *simulator = lb_linked_start (0, 0, (const char *const *) words);

  g_assert_nonnull (simulator);
  lb_test_wait_until (lb_simulator_get_ready (simulator));
  return simulator;
}

const char *
bench_do (LbSimulator *simulator, const char *command, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, command);
  line = g_strdup_vprintf (command, arguments);
  va_end (arguments);
  return lb_rig_ask (simulator, line);
}

gint64
bench_get_number (LbSimulator *simulator, const char *command)
{
  return g_ascii_strtoll (lb_rig_ask (simulator, command), NULL, 10);
}

Cli *
cli_start (const char *arguments, ...)
{
  g_autofree char *program = lb_paths_find_program ("lifebridge-cli");
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *text = NULL;
  g_auto (GStrv) words = NULL, command = NULL;
  Cli *cli = g_new0 (Cli, 1);
  va_list list;

  va_start (list, arguments);
  text = g_strdup_vprintf (arguments, list);
  va_end (list);
  words = g_strsplit (text, " ", -1);
  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) words);
  command = g_strv_builder_end (builder);

  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  cli->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, NULL);
  g_assert_nonnull (cli->process);
  cli->output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (cli->process));
  return cli;
}

JsonObject *
cli_read (Cli *cli)
{
  g_autofree char *line = g_data_input_stream_read_line (cli->output, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) node = line ? json_from_string (line, &error) : NULL;

  g_assert_no_error (error);
  return node ? json_node_dup_object (node) : NULL;
}

int
cli_wait (Cli *cli)
{
  g_autoptr (GDataInputStream) errors =
      g_data_input_stream_new (g_subprocess_get_stderr_pipe (cli->process));

  while (g_input_stream_skip (G_INPUT_STREAM (cli->output), 4096, NULL, NULL) > 0)
    ;
  cli->errors = g_data_input_stream_read_upto (errors, "", 1, NULL, NULL, NULL);
  if (!cli->errors)
    cli->errors = g_strdup ("");
  g_test_message ("%s", cli->errors);
  g_assert_true (g_subprocess_wait (cli->process, NULL, NULL));
  return g_subprocess_get_if_exited (cli->process) ? g_subprocess_get_exit_status (cli->process)
                                                   : -g_subprocess_get_term_sig (cli->process);
}

void
cli_free (Cli *cli)
{
  g_subprocess_force_exit (cli->process);
  g_subprocess_wait (cli->process, NULL, NULL);
  g_object_unref (cli->output);
  g_object_unref (cli->process);
  g_free (cli->errors);
  g_free (cli);
}

LbGrid
cli_get_grid (JsonObject *line, const char *key)
{
  JsonArray *points = json_object_get_array_member (line, key);
  LbGrid grid = { 0 };

  for (guint i = 0; i < json_array_get_length (points); i++) {
    JsonArray *point = json_array_get_array_element (points, i);

    lb_grid_set (&grid, (int) json_array_get_int_element (point, 0),
                 (int) json_array_get_int_element (point, 1), TRUE);
  }
  return grid;
}
