#include "ui/desktop.h"

#include <gdk/win32/gdkwin32.h>
#include <glib/gi18n.h>
#include <windows.h>

#include "support/paths.h"
#include "ui/dialogs.h"

/* The uninstaller removes this value. */
#define RUN_KEY L"Software\\Microsoft\\Windows\\CurrentVersion\\Run"
#define RUN_VALUE L"Lifebridge Exhibition"

/* After 5 s, Windows tells the user that the program holds up the logging out. */
#define END_WAIT_MS 4500

static wchar_t *
widen (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_utf8_to_utf16 (valid, -1, NULL, NULL, NULL);
}

/* Placing windows */

static HWND
get_handle (GtkWindow *window)
{
  return gdk_win32_surface_get_handle (gtk_native_get_surface (GTK_NATIVE (window)));
}

/* Where a side of this length starts: centred on `middle`, but between `first` and `last`. */
static int
centre (int length, int middle, int first, int last)
{
  return MAX (first, MIN (middle - length / 2, last - length));
}

/* No window manager does this on Windows, and GTK opens windows partly beyond a laptop's screen. */
static void
place (GtkWindow *window, int surface_width, int surface_height, GdkSurface *surface)
{
  GtkWindow *parent = gtk_window_get_transient_for (window);
  gboolean has_parent = parent && gtk_widget_get_mapped (GTK_WIDGET (parent));
  MONITORINFO monitor = { .cbSize = sizeof monitor };
  int scale = gdk_surface_get_scale_factor (surface);
  int width = gtk_widget_get_width (GTK_WIDGET (window)) * scale;
  int height = gtk_widget_get_height (GTK_WIDGET (window)) * scale;
  double shadow_x, shadow_y;
  RECT area, around;

  /* One that opens as an exhibition is placed when that ends. */
  if (gtk_window_is_fullscreen (window))
    return;
  g_signal_handlers_disconnect_by_func (surface, place, window);
  if (gtk_window_is_maximized (window) ||
      !GetMonitorInfoW (
          MonitorFromWindow (get_handle (has_parent ? parent : window), MONITOR_DEFAULTTONEAREST),
          &monitor))
    return;
  around = area = monitor.rcWork;
  if (has_parent)
    GetWindowRect (get_handle (parent), &around);
  if (width > area.right - area.left || height > area.bottom - area.top) {
    width = MIN (width, area.right - area.left);
    height = MIN (height, area.bottom - area.top);
    gtk_window_set_default_size (window, width / scale, height / scale);
  }
  gtk_native_get_surface_transform (GTK_NATIVE (window), &shadow_x, &shadow_y);
  SetWindowPos (get_handle (window), NULL,
                centre (width, (around.left + around.right) / 2, area.left, area.right) -
                    (int) shadow_x * scale,
                centre (height, (around.top + around.bottom) / 2, area.top, area.bottom) -
                    (int) shadow_y * scale,
                0, 0, SWP_NOSIZE | SWP_NOZORDER | SWP_NOACTIVATE);
}

/* Its size is known with its first layout. */
static void
on_realize (GtkWindow *window)
{
  g_signal_connect_object (gtk_native_get_surface (GTK_NATIVE (window)), "layout",
                           G_CALLBACK (place), window, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
on_windows_changed (GListModel *windows, guint position, guint removed, guint added)
{
  for (guint i = 0; i < added; i++) {
    g_autoptr (GtkWindow) window = g_list_model_get_item (windows, position + i);

    g_signal_connect_after (window, "realize", G_CALLBACK (on_realize), NULL);
  }
}

/* Start and end */

/* The console is left again at once: its Ctrl+C and its closing would end the window too. */
static void
print_to (DWORD stream, const char *text)
{
  g_autofree wchar_t *wide = widen (text);
  HANDLE handle = GetStdHandle (stream);
  DWORD type = GetFileType (handle), written;
  gboolean attached;

  if (type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE) {
    WriteFile (handle, text, strlen (text), &written, NULL);
    return;
  }
  attached = AttachConsole (ATTACH_PARENT_PROCESS);
  handle = CreateFileW (L"CONOUT$", GENERIC_WRITE, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
  if (handle != INVALID_HANDLE_VALUE) {
    WriteConsoleW (handle, wide, wcslen (wide), &written, NULL);
    CloseHandle (handle);
  } else if (type == FILE_TYPE_UNKNOWN) {
    MessageBoxW (NULL, wide, L"Lifebridge", MB_OK);
  }
  if (attached)
    FreeConsole ();
}

static void
print (const char *text)
{
  print_to (STD_OUTPUT_HANDLE, text);
}

static void
print_error (const char *text)
{
  print_to (STD_ERROR_HANDLE, text);
}

GStrv
lb_desktop_start (char **argv)
{
  g_set_print_handler (print);
  g_set_printerr_handler (print_error);
  /* A second start leaves its work to the first, whose window may then come to the front. */
  AllowSetForegroundWindow (ASFW_ANY);
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_windows_changed),
                    NULL);
  return g_win32_get_command_line ();
}

static struct {
  GSourceFunc func;
  gpointer data;
} end_watch;

static gboolean
report_end (gpointer unused)
{
  end_watch.func (end_watch.data);
  return G_SOURCE_REMOVE;
}

/* WM_CLOSE is what taskkill sends. */
static LRESULT CALLBACK
on_message (HWND window, UINT message, WPARAM is_ending, LPARAM details)
{
  if (message != WM_CLOSE && (message != WM_ENDSESSION || !is_ending))
    return DefWindowProcW (window, message, is_ending, details);
  g_idle_add_full (G_PRIORITY_DEFAULT, report_end, NULL, NULL);
  if (message == WM_ENDSESSION)
    Sleep (END_WAIT_MS);
  return 0;
}

/* Windows ends the program once its windows have answered WM_ENDSESSION. A hidden one in a thread
 * of its own can put off its answer while the main loop goes on. */
static gpointer
wait_for_end (gpointer unused)
{
  const WNDCLASSW class = { .lpfnWndProc = on_message,
                            .hInstance = GetModuleHandleW (NULL),
                            .lpszClassName = L"LifebridgeSession" };
  MSG message;

  RegisterClassW (&class);
  CreateWindowW (class.lpszClassName, L"", 0, 0, 0, 0, 0, NULL, NULL, class.hInstance, NULL);
  while (GetMessageW (&message, NULL, 0, 0) > 0)
    DispatchMessageW (&message);
  return NULL;
}

void
lb_desktop_watch_end (GSourceFunc func, gpointer data)
{
  end_watch.func = func;
  end_watch.data = data;
  g_thread_unref (g_thread_new ("session", wait_for_end, NULL));
}

/* Keeping awake */

/* Windows keeps one state for the thread, so all requests share this. */
static struct _LbAwake {
  guint requests;
} awake_state;

/* gtk_application_inhibit() does nothing on Windows in GTK 4.8. The screen stays on only while the
 * computer does, so both are asked for, whatever the flags. */
LbAwake *
lb_desktop_keep_awake (GtkWindow *window, GtkApplicationInhibitFlags flags, const char *reason)
{
  if (!SetThreadExecutionState (ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED))
    return NULL;
  awake_state.requests++;
  return &awake_state;
}

void
lb_desktop_let_sleep (LbAwake *awake)
{
  if (--awake->requests == 0)
    SetThreadExecutionState (ES_CONTINUOUS);
}

/* Autostart */

static wchar_t *
make_command (void)
{
  g_autofree char *program = lb_paths_find_program ("lifebridge");
  g_autofree char *command = g_strdup_printf ("\"%s\" --exhibit", program ? program : "lifebridge");

  return widen (command);
}

/* A value that names another program does not count, as a portable copy may have been moved. */
gboolean
lb_desktop_get_autostart (void)
{
  g_autofree wchar_t *command = make_command ();
  wchar_t stored[2 * MAX_PATH];
  DWORD size = sizeof stored;

  return RegGetValueW (HKEY_CURRENT_USER, RUN_KEY, RUN_VALUE, RRF_RT_REG_SZ, NULL, stored, &size) ==
             ERROR_SUCCESS &&
         lstrcmpiW (stored, command) == 0;
}

gboolean
lb_desktop_set_autostart (gboolean on, GError **error)
{
  g_autofree wchar_t *command = make_command ();
  g_autofree char *cause = NULL;
  LSTATUS status = on ? RegSetKeyValueW (HKEY_CURRENT_USER, RUN_KEY, RUN_VALUE, REG_SZ, command,
                                         (wcslen (command) + 1) * sizeof *command)
                      : RegDeleteKeyValueW (HKEY_CURRENT_USER, RUN_KEY, RUN_VALUE);

  if (status == ERROR_SUCCESS || (!on && status == ERROR_FILE_NOT_FOUND))
    return TRUE;
  cause = g_win32_error_message (status);
  g_set_error (error, G_IO_ERROR, g_io_error_from_win32_error (status),
               _ ("Windows’ list of programs that start at login cannot be changed: %s"), cause);
  return FALSE;
}

/* Folders */

/* GIO finds a program by a file's ending, and so none for a folder. */
void
lb_desktop_show_folder (GtkWindow *parent, const char *path)
{
  g_autofree wchar_t *wide = widen (path);
  SHELLEXECUTEINFOW request = {
    .cbSize = sizeof request, .fMask = SEE_MASK_FLAG_NO_UI, .lpFile = wide, .nShow = SW_SHOWNORMAL
  };
  g_autofree char *cause = NULL;

  if (ShellExecuteExW (&request))
    return;
  cause = g_win32_error_message (GetLastError ());
  lb_dialogs_tell (parent, _ ("Could Not Show the Folder"), cause);
}
