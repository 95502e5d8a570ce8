/* Wine 8 crashes if a DLL is loaded after a wait for a COM port's events has ended, and GTK loads
 * the one for SVG with its first icon. This is linked into the keyboard layout, which GTK loads
 * earlier. It asks gdk-pixbuf for the type that GTK looks for, so a wrong cache still shows. */
#include <windows.h>

typedef void *(*NewLoader) (const char *type, void *error);

__attribute__ ((constructor)) static void
load_svg_loader (void)
{
  HMODULE pixbuf = GetModuleHandleW (L"libgdk_pixbuf-2.0-0.dll");
  void *found = pixbuf ? GetProcAddress (pixbuf, "gdk_pixbuf_loader_new_with_mime_type") : NULL;

  if (found)
    ((NewLoader) found) ("image/svg", NULL);
}
