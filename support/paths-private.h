/* What paths.c leaves to each system. The caller frees the results. */
#pragma once

#include "support/paths.h"

/* NULL if the system does not tell. */
char *lb_paths_get_running_program (void);
char *lb_paths_get_program_file_name (const char *name);
void lb_paths_bind_translations (const char *folder);
