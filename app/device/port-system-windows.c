/* libserialport's list does not serve here: it opens every USB port to wake it, and that resets
 * each Arduino. So the names come from the registry, and the adapters from Windows' device list. */
#include "device/port-system.h"

#include <windows.h>

#include <setupapi.h>

#define DEVICE_MAP L"HARDWARE\\DEVICEMAP"
/* A driver names its port a moment before the port can be opened. */
#define SETTLE_MS 300

char *
lb_port_system_complete (const char *typed)
{
  g_autofree char *name = g_ascii_strup (typed, -1);
  char *port = g_str_has_prefix (name, "\\\\.\\") ? name + 4 : name;

  if (g_str_has_suffix (port, ":"))
    port[strlen (port) - 1] = '\0';
  return g_strdup (g_str_has_prefix (port, "COM") ? port : typed);
}

/* The key is missing while there is no port. */
static GStrv
list_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  LSTATUS status = ERROR_SUCCESS;
  HKEY key;

  if (RegOpenKeyExW (HKEY_LOCAL_MACHINE, DEVICE_MAP L"\\SERIALCOMM", 0, KEY_QUERY_VALUE, &key) !=
      ERROR_SUCCESS)
    return g_strv_builder_end (names);
  for (DWORD i = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; i++) {
    WCHAR device[MAX_PATH], name[MAX_PATH] = { 0 };
    DWORD device_length = G_N_ELEMENTS (device), size = sizeof name - sizeof *name, type;
    g_autofree char *path = NULL;

    status = RegEnumValueW (key, i, device, &device_length, NULL, &type, (BYTE *) name, &size);
    if (status == ERROR_SUCCESS && type == REG_SZ &&
        (path = g_utf16_to_utf8 (name, -1, NULL, NULL, NULL)))
      g_strv_builder_add (names, path);
  }
  RegCloseKey (key);
  return g_strv_builder_end (names);
}

gboolean
lb_port_system_has (const char *path)
{
  g_auto (GStrv) names = list_names ();

  return g_strv_contains ((const char *const *) names, path);
}

/* An id is as in USB\VID_10C4&PID_EA60\0001, or FTDIBUS\VID_0403+PID_6001+A50285BIA\0000, where
 * FTDI's driver has added a letter to the serial number. Without a serial number, Windows makes up
 * a text with "&" in it, which changes with the socket. */
static LbPort *
parse_adapter (const char *id, const char *path, const char *description)
{
  g_autoptr (GRegex) regex = g_regex_new (
      "VID_(\\w{4})[&+]PID_(\\w{4})(?|\\\\([^&]+)$|\\+([^&]+)A\\\\)?", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *vendor = NULL, *product = NULL, *serial = NULL;

  if (!g_regex_match (regex, id, 0, &match))
    return NULL;
  vendor = g_match_info_fetch (match, 1);
  product = g_match_info_fetch (match, 2);
  serial = g_match_info_fetch (match, 3);
  return lb_port_new (path, g_ascii_strtoull (vendor, NULL, 16),
                      g_ascii_strtoull (product, NULL, 16), serial, description);
}

/* Its path is empty if it has no port. */
static LbPort *
read_adapter (HDEVINFO devices, SP_DEVINFO_DATA *device)
{
  WCHAR id[MAX_PATH] = { 0 }, path[MAX_PATH] = { 0 }, description[MAX_PATH] = { 0 };
  HKEY key = SetupDiOpenDevRegKey (devices, device, DICS_FLAG_GLOBAL, 0, DIREG_DEV, KEY_READ);
  g_autofree char *id_text = NULL, *path_text = NULL, *description_text = NULL;
  DWORD size = sizeof path;

  if (key != INVALID_HANDLE_VALUE) {
    RegGetValueW (key, NULL, L"PortName", RRF_RT_REG_SZ, NULL, path, &size);
    RegCloseKey (key);
  }
  SetupDiGetDeviceInstanceIdW (devices, device, id, G_N_ELEMENTS (id), NULL);
  SetupDiGetDeviceRegistryPropertyW (devices, device, SPDRP_DEVICEDESC, NULL, (BYTE *) description,
                                     sizeof description - sizeof *description, NULL);
  id_text = g_utf16_to_utf8 (id, -1, NULL, NULL, NULL);
  path_text = g_utf16_to_utf8 (path, -1, NULL, NULL, NULL);
  description_text = g_utf16_to_utf8 (description, -1, NULL, NULL, NULL);
  return id_text && path_text ? parse_adapter (id_text, path_text, description_text) : NULL;
}

/* Everything on USB, as LbPort. FTDI's driver puts the port on a bus of its own. */
static GPtrArray *
list_adapters (void)
{
  static const WCHAR *const buses[] = { L"USB", L"FTDIBUS" };
  GPtrArray *adapters = g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize bus = 0; bus < G_N_ELEMENTS (buses); bus++) {
    HDEVINFO devices =
        SetupDiGetClassDevsW (NULL, buses[bus], NULL, DIGCF_PRESENT | DIGCF_ALLCLASSES);
    SP_DEVINFO_DATA device = { .cbSize = sizeof device };

    for (DWORD i = 0; SetupDiEnumDeviceInfo (devices, i, &device); i++) {
      LbPort *adapter = read_adapter (devices, &device);

      if (adapter)
        g_ptr_array_add (adapters, adapter);
    }
    SetupDiDestroyDeviceInfoList (devices);
  }
  return adapters;
}

static LbPort *
describe (const char *path, GPtrArray *adapters)
{
  for (guint i = 0; i < adapters->len; i++)
    if (g_str_equal (lb_port_get_path (adapters->pdata[i]), path))
      return g_object_ref (adapters->pdata[i]);
  return lb_port_new (path, 0, 0, NULL, NULL);
}

static GPtrArray *
list_ports (GPtrArray *adapters)
{
  GPtrArray *ports = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (GStrv) names = list_names ();

  for (gsize i = 0; names[i]; i++)
    g_ptr_array_add (ports, describe (names[i], adapters));
  return ports;
}

GPtrArray *
lb_port_system_list (void)
{
  g_autoptr (GPtrArray) adapters = list_adapters ();

  return list_ports (adapters);
}

LbPort *
lb_port_system_find (const char *path)
{
  g_autoptr (GPtrArray) adapters = lb_port_system_has (path) ? list_adapters () : NULL;

  return adapters ? describe (path, adapters) : NULL;
}

/* Windows has no pseudo-terminals. */
gboolean
lb_port_system_is_fresh_link (const char *path)
{
  return FALSE;
}

LbPort *
lb_port_system_find_portless_adapter (void)
{
  g_autoptr (GPtrArray) adapters = list_adapters (), ports = list_ports (adapters);

  for (guint i = 0; i < adapters->len; i++) {
    LbPort *adapter = adapters->pdata[i];

    if (lb_port_is_nano_adapter (adapter) &&
        !g_ptr_array_find_with_equal_func (ports, adapter, (GEqualFunc) lb_port_is_like, NULL))
      return g_object_ref (adapter);
  }
  return NULL;
}

/* A source that the main loop dispatches when the registry's map of devices has changed. */
struct _LbPortWatch {
  GSource source;

  HKEY key;
  HANDLE changed;
  GPollFD poll;
  GStrv names; /* as they were last seen */
  char *path;
  guint settle_source;
  LbPortWatchFunc func;
  gpointer user_data;
};

/* Windows tells of one change for each request. */
static void
look_again (LbPortWatch *self)
{
  ResetEvent (self->changed);
  RegNotifyChangeKeyValue (self->key, TRUE, REG_NOTIFY_CHANGE_NAME | REG_NOTIFY_CHANGE_LAST_SET,
                           self->changed, TRUE);
  self->names = list_names ();
}

static void
on_settled (gpointer data)
{
  LbPortWatch *self = data;

  self->settle_source = 0;
  self->func (NULL, self->user_data);
}

static gboolean
is_watched (LbPortWatch *self, const char *name)
{
  return !self->path || g_str_equal (self->path, name);
}

static gboolean
dispatch_change (GSource *source, GSourceFunc callback, gpointer data)
{
  LbPortWatch *self = (LbPortWatch *) source;
  g_auto (GStrv) before = self->names;

  look_again (self);
  for (gsize i = 0; self->names[i] && !self->settle_source; i++)
    if (is_watched (self, self->names[i]) &&
        !g_strv_contains ((const char *const *) before, self->names[i]))
      self->settle_source = g_timeout_add_once (SETTLE_MS, on_settled, self);
  for (gsize i = 0; before[i] && !g_source_is_destroyed (source); i++)
    if (is_watched (self, before[i]) &&
        !g_strv_contains ((const char *const *) self->names, before[i]))
      self->func (before[i], self->user_data);
  return G_SOURCE_CONTINUE;
}

static gboolean
check_change (GSource *source)
{
  return ((LbPortWatch *) source)->poll.revents != 0;
}

static void
finalize_watch (GSource *source)
{
  LbPortWatch *self = (LbPortWatch *) source;

  RegCloseKey (self->key);
  CloseHandle (self->changed);
  g_strfreev (self->names);
  g_free (self->path);
}

LbPortWatch *
lb_port_watch_new (const char *path, LbPortWatchFunc func, gpointer user_data)
{
  static GSourceFuncs funcs = { .check = check_change,
                                .dispatch = dispatch_change,
                                .finalize = finalize_watch };
  LbPortWatch *self = (LbPortWatch *) g_source_new (&funcs, sizeof (LbPortWatch));

  self->path = g_strdup (path);
  self->func = func;
  self->user_data = user_data;
  self->changed = CreateEventW (NULL, TRUE, FALSE, NULL);
  self->poll = (GPollFD){ .fd = (gintptr) self->changed, .events = G_IO_IN };
  RegOpenKeyExW (HKEY_LOCAL_MACHINE, DEVICE_MAP, 0, KEY_NOTIFY, &self->key);
  look_again (self);
  g_source_add_poll (&self->source, &self->poll);
  g_source_attach (&self->source, NULL);
  return self;
}

void
lb_port_watch_free (LbPortWatch *self)
{
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}
