#include "device/port-error.h"

#include <glib/gi18n.h>

typedef struct {
  char *command;
} LbPortErrorPrivate;

static void
lb_port_error_private_init (LbPortErrorPrivate *extra)
{
}

static void
lb_port_error_private_copy (const LbPortErrorPrivate *from, LbPortErrorPrivate *to)
{
  to->command = g_strdup (from->command);
}

static void
lb_port_error_private_clear (LbPortErrorPrivate *extra)
{
  g_free (extra->command);
}

G_DEFINE_EXTENDED_ERROR (LbPortError, lb_port_error)

const char *
lb_port_error_get_command (const GError *error)
{
  return error && error->domain == LB_PORT_ERROR ? lb_port_error_get_private (error)->command
                                                 : NULL;
}

GError *
lb_port_error_add_command (GError *error, char *command)
{
  lb_port_error_get_private (error)->command = command;
  return error;
}

GError *
lb_port_error_new_missing (const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  GError *portless = lb_port_error_find_portless ();

  if (portless)
    return portless;
  return g_error_new (LB_PORT_ERROR, LB_PORT_ERROR_MISSING,
                      _ ("There is no port %s. Check the USB cable, or choose another port."),
                      name);
}

GError *
lb_port_error_new_busy (const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  return g_error_new (
      LB_PORT_ERROR, LB_PORT_ERROR_BUSY,
      _ ("%s is in use by another program. Close that program; often it is the serial monitor of the Arduino IDE."),
      name);
}

GError *
lb_port_error_new_failed (const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);

  return g_error_new (LB_PORT_ERROR, LB_PORT_ERROR_FAILED,
                      _ ("%s cannot be opened: %s. Pull the USB cable and plug it in again."), name,
                      cause);
}

GError *
lb_port_error_new_unplugged (void)
{
  return g_error_new_literal (
      LB_PORT_ERROR, LB_PORT_ERROR_UNPLUGGED,
      _ ("The bridge’s USB cable was pulled. Plug it in again, and Lifebridge carries on."));
}
