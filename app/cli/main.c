/* lifebridge-cli: picks the subcommand. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/streams.h"
#include "config.h"
#include "support/paths.h"

static const LbCommand *const commands[] = {
  &lb_command_watch,     &lb_command_load,       &lb_command_step,    &lb_command_extend,
  &lb_command_play,      &lb_command_standalone, &lb_command_rule,    &lb_command_serve,
  &lb_command_run,       &lb_command_identify,   &lb_command_convert, &lb_command_patterns,
  &lb_command_worksheet, &lb_command_ports,      &lb_command_diagram, &lb_command_setup,
  &lb_command_status,    &lb_command_doctor,     &lb_command_flash,   NULL,
};

static void
print_help (void)
{
  g_print ("%s\n\n", _ ("Usage: lifebridge-cli COMMAND [OPTION…]"));
  for (gsize i = 0; commands[i]; i++)
    g_print ("  %-12s%s\n", commands[i]->name, _ (commands[i]->summary));
  g_print ("\n%s\n", _ ("“lifebridge-cli COMMAND --help” lists a command’s options."));
}

static int
dispatch (int argc, char **argv)
{
  if (argc < 2)
    return lb_cli_usage (_ ("A command is missing."));

  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1])) {
    print_help ();
    return LB_EXIT_DONE;
  }
  if (g_str_equal (argv[1], "--version")) {
    g_print ("lifebridge-cli %s\n", LB_VERSION);
    return LB_EXIT_DONE;
  }

  for (gsize i = 0; commands[i]; i++)
    if (g_str_equal (argv[1], commands[i]->name)) {
      g_autofree char *name = g_strconcat ("lifebridge-cli ", argv[1], NULL);

      g_set_prgname (name);
      return commands[i]->run (commands[i], argc - 1, argv + 1);
    }
  return lb_cli_usage (_ ("There is no command “%s”."), argv[1]);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = lb_console_get_arguments (argv);
  int status;

  lb_paths_init_gettext ();
  g_set_prgname ("lifebridge-cli");
  lb_streams_init ();

  status = dispatch (g_strv_length (arguments), arguments);
  if (status == LB_EXIT_DONE && lb_streams_get_failure ()) {
    lb_cli_note (_ ("The result could not be written to standard output."));
    return LB_EXIT_FAILED;
  }
  return status;
}
