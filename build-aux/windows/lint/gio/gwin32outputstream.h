/* Stands in for a header that GIO installs only on Windows. */
#pragma once

#include <gio/gio.h>

GOutputStream *g_win32_output_stream_new (void *handle, gboolean close_handle);
