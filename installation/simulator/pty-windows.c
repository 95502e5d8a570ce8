#include <gio/gio.h>
#include <glib/gi18n.h>

#include "installation/simulator/pc-port.h"

LbPcPort *
lb_pty_new (const char *link, GError **error)
{
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      _ ("--link needs Linux. On Windows, let the app start the simulator, with --simulate."));
  return NULL;
}
