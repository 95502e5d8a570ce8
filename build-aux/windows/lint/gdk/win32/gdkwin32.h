/* Stands in for a header that GTK installs only on Windows. */
#pragma once

#include <gdk/gdk.h>
#include <windows.h>

HWND gdk_win32_surface_get_handle (GdkSurface *surface);
