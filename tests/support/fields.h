/* Fields for the timeline's tests. The caller owns them. */
#pragma once

#include "life/field.h"

#define GLIDER ".O./..O/OOO"
#define BLINKER ".../OOO/..."
#define R_PENTOMINO ".OO/OO./.O."
#define DIEHARD "......O./OO....../.O...OOO"

/* `picture` has its rows joined by "/", and its top left goes to x, y. */
LbField *make_field (LbEdge edge, int size, int x, int y, const char *picture);
LbField *make_soup (LbEdge edge, int size, guint64 seed);
LbField *make_stepped (const LbField *field, guint64 generations);
LbField *make_toggled (const LbField *field, int x, int y);

/* A path in the test's own folder, which is removed after it. */
char *make_path (const char *name);
/* Such a path, of a file with that text. */
char *make_file (const char *name, const char *text);
