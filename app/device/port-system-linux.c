#include "device/port-system.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <libserialport.h>

#define USB_DEVICES "/sys/bus/usb/devices"
#define MAX_LINKS 8
/* A new device belongs to root alone, until udev sets its group a moment later. */
#define SETTLE_MS 150

char *
lb_port_system_complete (const char *typed)
{
  return g_canonicalize_filename (typed, NULL);
}

gboolean
lb_port_system_has (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static LbPort *
describe (struct sp_port *port)
{
  int vendor = 0, product = 0;

  sp_get_port_usb_vid_pid (port, &vendor, &product);
  return lb_port_new (sp_get_port_name (port), MAX (vendor, 0), MAX (product, 0),
                      sp_get_port_usb_serial (port), sp_get_port_usb_product (port));
}

GPtrArray *
lb_port_system_list (void)
{
  GPtrArray *result = g_ptr_array_new_with_free_func (g_object_unref);
  struct sp_port **ports;

  if (sp_list_ports (&ports) != SP_OK)
    return result;
  for (gsize i = 0; ports[i]; i++)
    g_ptr_array_add (result, describe (ports[i]));
  sp_free_port_list (ports);
  return result;
}

/* Version 0.1.1 knows a device only by the kernel's name for it, so links are followed here. */
LbPort *
lb_port_system_find (const char *path)
{
  g_autofree char *name = lb_port_system_complete (path);
  struct sp_port *port;

  for (int links = 0; name && links < MAX_LINKS; links++) {
    g_autofree char *target = g_file_read_link (name, NULL);
    g_autofree char *folder = g_path_get_dirname (name);

    if (sp_get_port_by_name (name, &port) == SP_OK) {
      LbPort *result = describe (port);

      sp_free_port (port);
      return result;
    }
    g_free (name);
    name = target ? g_canonicalize_filename (target, folder) : NULL;
  }
  return NULL;
}

/* A pseudo-terminal's number is soon reused, perhaps by a shell. So only a symbolic link counts,
 * and only if its target is not newer than the link. */
gboolean
lb_port_system_is_fresh_link (const char *path)
{
  GStatBuf link, target;

  return g_lstat (path, &link) == 0 && S_ISLNK (link.st_mode) && g_stat (path, &target) == 0 &&
         link.st_mtime >= target.st_ctime;
}

static guint
read_usb_id (const char *device, const char *name)
{
  g_autofree char *path = g_build_filename (USB_DEVICES, device, name, NULL), *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? g_ascii_strtoull (text, NULL, 16) : 0;
}

/* A serial driver puts "ttyUSB0", or "tty" for an ACM device, into the first interface. */
static gboolean
has_port (const char *device)
{
  g_autofree char *folder = g_strdup_printf (USB_DEVICES "/%s/%s:1.0", device, device);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *entry;

  while (entries && (entry = g_dir_read_name (entries)))
    if (g_str_has_prefix (entry, "tty"))
      return TRUE;
  return FALSE;
}

LbPort *
lb_port_system_find_portless_adapter (void)
{
  g_autoptr (GDir) devices = g_dir_open (USB_DEVICES, 0, NULL);
  const char *device;

  while (devices && (device = g_dir_read_name (devices))) {
    g_autoptr (LbPort) adapter = lb_port_new ("", read_usb_id (device, "idVendor"),
                                              read_usb_id (device, "idProduct"), NULL, NULL);

    if (lb_port_is_nano_adapter (adapter) && !has_port (device))
      return g_steal_pointer (&adapter);
  }
  return NULL;
}

struct _LbPortWatch {
  GFileMonitor *monitor;
  guint settle_source;
  LbPortWatchFunc func;
  gpointer user_data;
};

static void
on_settled (gpointer data)
{
  LbPortWatch *self = data;

  self->settle_source = 0;
  self->func (NULL, self->user_data);
}

static void
on_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
            LbPortWatch *self)
{
  if (event != G_FILE_MONITOR_EVENT_CREATED && event != G_FILE_MONITOR_EVENT_DELETED &&
      event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    return;
  if (!self->settle_source)
    self->settle_source = g_timeout_add_once (SETTLE_MS, on_settled, self);
  if (event == G_FILE_MONITOR_EVENT_DELETED)
    self->func (g_file_peek_path (file), self->user_data);
}

LbPortWatch *
lb_port_watch_new (const char *path, LbPortWatchFunc func, gpointer user_data)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path ? path : "/dev");
  LbPortWatch *self = g_new0 (LbPortWatch, 1);

  self->func = func;
  self->user_data = user_data;
  self->monitor = g_file_monitor (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect (self->monitor, "changed", G_CALLBACK (on_changed), self);
  return self;
}

void
lb_port_watch_free (LbPortWatch *self)
{
  if (self->monitor) {
    g_signal_handlers_disconnect_by_data (self->monitor, self);
    g_file_monitor_cancel (self->monitor);
    g_object_unref (self->monitor);
  }
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_free (self);
}
