/* Where the program Golly lies on this system, and how a user gets it. */
#pragma once

#include <glib.h>

/* The folders that may hold Golly's "Patterns", the likeliest first. The caller frees the list. */
GStrv lb_golly_list_folders (void);
/* A translated sentence that says how to install Golly so that it is found. */
const char *lb_golly_get_advice (void);
