/* What a subcommand is, and how it reads its arguments and ends. */
#pragma once

#include <glib/gi18n.h>

#include "life/pattern.h"

enum {
  LB_EXIT_DONE,
  LB_EXIT_FAILED,
  LB_EXIT_USAGE,
};

typedef struct _LbCommand LbCommand;

/* cmd-NAME.c defines one, as lb_command_NAME. */
struct _LbCommand {
  const char *name;
  const char *arguments; /* such as "FILE"; marked with N_(), like the summary */
  const char *summary;
  int (*run) (const LbCommand *command, int argc, char **argv);
};

extern const LbCommand lb_command_watch, lb_command_load, lb_command_step, lb_command_extend,
    lb_command_play, lb_command_run, lb_command_identify, lb_command_convert, lb_command_patterns,
    lb_command_ports, lb_command_doctor, lb_command_flash, lb_command_serve, lb_command_setup,
    lb_command_status, lb_command_diagram, lb_command_standalone, lb_command_rule,
    lb_command_worksheet, lb_command_flash_cells, lb_command_flash_tile;

/* The options as they were typed; NULL where not given. */
typedef struct {
  char *size, *edge, *at, *rule;
} LbPlacementOptions;

void lb_placement_options_clear (LbPlacementOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LbPlacementOptions, lb_placement_options_clear)
/* --size, --edge, --at and --rule, as `more_entries`. The caller frees the array. */
GOptionEntry *lb_placement_options_new_entries (LbPlacementOptions *options);

/* Each function that returns FALSE has printed why: return LB_EXIT_USAGE. Where `text` is NULL,
 * the option was not given, and the result is left alone. */

/* Leaves exactly `n_arguments` in argv[1] and on, or none if the command shows them in brackets.
 * It frees the others. `more_entries` may be NULL. */
gboolean lb_cli_parse (const LbCommand *command, const GOptionEntry *entries,
                       const GOptionEntry *more_entries, int n_arguments, int *argc, char ***argv);
gboolean lb_cli_parse_count (const char *option, const char *text, guint64 *count);
gboolean lb_cli_parse_positive (const char *option, const char *text, double *number);
gboolean lb_cli_parse_point (const char *option, const char *text, LbPoint *point);
gboolean lb_cli_parse_size (const char *option, const char *text, int min, int max, int *width,
                            int *height);
gboolean lb_cli_parse_placement (const LbPlacementOptions *options, LbPlacement *placement);
/* A bounded edge needs a size, from the options or from the pattern. */
gboolean lb_cli_check_edge (const LbPlacement *placement, const LbPattern *pattern);

/* Runs the main loop until lb_console_read() would not wait. FALSE if a signal comes first, or
 * `has_ended`, which may be NULL, is set. */
gboolean lb_cli_wait_input (const gboolean *has_ended);
/* Asks on the terminal. Anything but a yes is a no, and it then says that nothing was written. */
gboolean lb_cli_ask (const char *question);

/* These print to standard error, and the first two return the exit status. */
int lb_cli_usage (const char *format, ...) G_GNUC_PRINTF (1, 2);
int lb_cli_fail (const GError *error);
void lb_cli_note (const char *format, ...) G_GNUC_PRINTF (1, 2);
