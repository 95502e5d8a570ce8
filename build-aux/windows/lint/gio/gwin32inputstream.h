/* Stands in for a header that GIO installs only on Windows. */
#pragma once

#include <gio/gio.h>

GInputStream *g_win32_input_stream_new (void *handle, gboolean close_handle);
