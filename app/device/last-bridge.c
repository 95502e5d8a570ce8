#include "device/last-bridge.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "device/port-error.h"
#include "device/port-system.h"
#include "support/save.h"

#define VERSION 1
#define GROUP "Bridge"

void
lb_last_bridge_clear (LbLastBridge *self)
{
  self->id = 0;
  g_clear_pointer (&self->path, g_free);
  g_clear_object (&self->adapter);
}

void
lb_last_bridge_set (LbLastBridge *self, guint32 id, const char *path)
{
  char *copy = g_strdup (path);

  lb_last_bridge_clear (self);
  *self = (LbLastBridge){ id, copy, lb_port_system_find (copy) };
}

static char *
get_note_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "lifebridge", "last-bridge", NULL);
}

/* Leaves `note` empty if the file is missing or no key file. */
static gboolean
read_note (GKeyFile *note, const char *path, GError **error)
{
  if (!g_key_file_load_from_file (note, path, G_KEY_FILE_NONE, NULL) ||
      g_key_file_get_integer (note, GROUP, "Version", NULL) <= VERSION)
    return TRUE;
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      _ ("A newer Lifebridge has noted the bridge used last. Choose a port, update Lifebridge, or delete %s."),
      path);
  return FALSE;
}

static gboolean
is_complete (const char *path)
{
  g_autofree char *complete = lb_port_system_complete (path);

  return *path && g_str_equal (complete, path);
}

gboolean
lb_last_bridge_load (LbLastBridge *self, GError **error)
{
  g_autoptr (GKeyFile) note = g_key_file_new ();
  g_autofree char *note_path = get_note_path ();
  g_autofree char *path = NULL, *serial = NULL;
  guint64 id;

  if (!read_note (note, note_path, error))
    return FALSE;
  id = g_key_file_get_uint64 (note, GROUP, "Id", NULL);
  path = g_key_file_get_string (note, GROUP, "Port", NULL);
  serial = g_key_file_get_string (note, GROUP, "Serial", NULL);
  if (id == 0 || id > G_MAXUINT32 || !path || !is_complete (path)) {
    g_set_error_literal (
        error, LB_PORT_ERROR, LB_PORT_ERROR_MISSING,
        _ ("No bridge has been used yet. Choose a port, or the simulated installation."));
    return FALSE;
  }

  lb_last_bridge_clear (self);
  self->id = id;
  if (g_key_file_has_key (note, GROUP, "Vendor", NULL))
    self->adapter =
        lb_port_new (path, g_key_file_get_integer (note, GROUP, "Vendor", NULL),
                     g_key_file_get_integer (note, GROUP, "Product", NULL), serial, NULL);
  self->path = g_steal_pointer (&path);
  return TRUE;
}

gboolean
lb_last_bridge_save (const LbLastBridge *self, GError **error)
{
  g_autoptr (GKeyFile) old = g_key_file_new ();
  g_autoptr (GKeyFile) note = g_key_file_new ();
  g_autofree char *note_path = get_note_path ();
  g_autofree char *folder = g_path_get_dirname (note_path);
  g_autofree char *old_text = NULL, *text = NULL;

  if (!read_note (old, note_path, error))
    return FALSE;
  g_key_file_set_integer (note, GROUP, "Version", VERSION);
  g_key_file_set_uint64 (note, GROUP, "Id", self->id);
  g_key_file_set_string (note, GROUP, "Port", self->path);
  if (self->adapter) {
    g_key_file_set_integer (note, GROUP, "Vendor", lb_port_get_vendor (self->adapter));
    g_key_file_set_integer (note, GROUP, "Product", lb_port_get_product (self->adapter));
    if (lb_port_get_serial (self->adapter))
      g_key_file_set_string (note, GROUP, "Serial", lb_port_get_serial (self->adapter));
  }

  /* Saving waits for the disk, which a reconnection should not. */
  old_text = g_key_file_to_data (old, NULL, NULL);
  text = g_key_file_to_data (note, NULL, NULL);
  if (g_str_equal (old_text, text))
    return TRUE;
  g_mkdir_with_parents (folder, 0700);
  return lb_save_file (note_path, text, strlen (text), error);
}

gboolean
lb_last_bridge_matches (const LbLastBridge *self, const char *path)
{
  g_autoptr (LbPort) port = lb_port_system_find (path);

  if (self->adapter && lb_port_get_vendor (self->adapter) != 0)
    return port && lb_port_is_like (self->adapter, port);
  if (g_strcmp0 (self->path, path) != 0)
    return FALSE;
  return self->adapter ? port != NULL : !port && lb_port_system_is_fresh_link (path);
}
