/* What keeps a port from being used on Windows, and the advice for it. */
#include <glib/gi18n.h>
#include <windows.h>

#include <tlhelp32.h>

#include "device/port-error.h"
#include "device/port-system.h"

/* Programs that keep a port open, the likeliest first. */
static const struct {
  const WCHAR *file;
  const char *name;
} suspects[] = {
  { L"lifebridge.exe", "Lifebridge" },      { L"lifebridge-cli.exe", "lifebridge-cli" },
  { L"serial-monitor.exe", "Arduino IDE" }, { L"putty.exe", "PuTTY" },
  { L"ttermpro.exe", "Tera Term" },         { L"thonny.exe", "Thonny" },
  { L"UltiMaker-Cura.exe", "Cura" },        { L"Cura.exe", "Cura" },
  { L"Arduino IDE.exe", "Arduino IDE" },
};

/* Who holds a port can be learnt only by copying handles out of every other process, which virus
 * scanners take for an attack. So this is a guess from the programs that run, or NULL. */
static const char *
guess_holder (void)
{
  HANDLE processes = CreateToolhelp32Snapshot (TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32W process = { .dwSize = sizeof process };
  gsize best = G_N_ELEMENTS (suspects);

  for (BOOL more = Process32FirstW (processes, &process); more;
       more = Process32NextW (processes, &process))
    for (gsize i = 0; i < best && process.th32ProcessID != GetCurrentProcessId (); i++)
      if (lstrcmpiW (process.szExeFile, suspects[i].file) == 0)
        best = i;
  CloseHandle (processes);
  return best < G_N_ELEMENTS (suspects) ? suspects[best].name : NULL;
}

static GError *
new_busy (const char *path)
{
  const char *holder = guess_holder ();

  if (!holder)
    return lb_port_error_new_busy (path);
  return g_error_new (
      LB_PORT_ERROR, LB_PORT_ERROR_BUSY,
      _ ("%s is in use, probably by “%s”. Close that program, or its serial monitor."), path,
      holder);
}

static GError *
new_failed (const char *path, int cause)
{
  g_autoptr (LbPort) port = lb_port_system_find (path);
  g_autofree char *text = g_win32_error_message (cause);

  if (cause == ERROR_GEN_FAILURE && port && g_str_equal (lb_port_get_adapter (port), "CH340"))
    return g_error_new (
        LB_PORT_ERROR, LB_PORT_ERROR_DRIVER,
        _ ("The CH340’s driver refuses to set up %s. Pull the USB cable and plug it in again. If that does not help, install the driver’s version 3.5: newer ones fail with some copies of the chip."),
        path);
  /* Windows' text is a whole sentence. */
  if (g_str_has_suffix (text, "."))
    text[strlen (text) - 1] = '\0';
  return lb_port_error_new_failed (path, text);
}

GError *
lb_port_error_new (const char *path, int cause)
{
  if (!g_str_has_prefix (path, "COM") && !lb_port_system_has (path))
    return g_error_new (LB_PORT_ERROR, LB_PORT_ERROR_NOT_SERIAL,
                        _ ("%s is not a serial port. Choose a port such as COM3."), path);
  switch (cause) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
    /* A port that is listed may be about to work, so it is worth trying again. */
    return lb_port_system_has (path) ? new_failed (path, cause) : lb_port_error_new_missing (path);
  case ERROR_ACCESS_DENIED:
  case ERROR_SHARING_VIOLATION:
    return new_busy (path);
  default:
    return new_failed (path, cause);
  }
}

/* Ports have no permissions, and only opening one shows that it is in use. */
GError *
lb_port_error_foresee (const char *path)
{
  return NULL;
}

/* No two programs can have a port open. */
GError *
lb_port_error_find_holder (const char *path)
{
  return NULL;
}

GError *
lb_port_error_find_portless (void)
{
  g_autoptr (LbPort) adapter = lb_port_system_find_portless_adapter ();

  if (!adapter)
    return NULL;
  return g_error_new (
      LB_PORT_ERROR, LB_PORT_ERROR_DRIVER,
      _ ("A Nano is plugged in, but Windows has no driver for its USB adapter, the %s. Look among the optional updates of Windows Update, or install the driver from the adapter’s maker. That takes an administrator."),
      lb_port_get_adapter (adapter));
}
