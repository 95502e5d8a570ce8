#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <windows.h>

#define OPEN_FLAGS (O_BINARY | O_NOINHERIT)
/* Virus scanners and the search index open a new file for a moment, and so hold up its renaming. */
#define REPLACE_TRIES 20
#define REPLACE_PAUSE_US (25 * G_TIME_SPAN_MILLISECOND)

static wchar_t *
widen (const char *path)
{
  return g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
}

static FILE *
take_descriptor (int fd, const char *mode)
{
  FILE *file = fd >= 0 ? _fdopen (fd, mode) : NULL;

  if (!file && fd >= 0) {
    g_close (fd, NULL);
    errno = EMFILE;
  }
  return file;
}

FILE *
lb_files_open (const char *path)
{
  return take_descriptor (g_open (path, O_RDONLY | OPEN_FLAGS, 0), "rb");
}

FILE *
lb_files_create (const char *path)
{
  return take_descriptor (
      g_open (path, O_WRONLY | O_CREAT | O_TRUNC | OPEN_FLAGS, S_IREAD | S_IWRITE), "wb");
}

/* Failures are ignored, as FAT has no access lists. */
static void
copy_permissions (const char *from, const char *to)
{
  g_autofree wchar_t *wide_from = widen (from), *wide_to = widen (to);
  g_autofree void *descriptor = NULL;
  DWORD size = 0;

  if (!wide_from || !wide_to)
    return;
  GetFileSecurityW (wide_from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
  descriptor = g_malloc (size);
  if (size > 0 && GetFileSecurityW (wide_from, DACL_SECURITY_INFORMATION, descriptor, size, &size))
    SetFileSecurityW (wide_to, DACL_SECURITY_INFORMATION, descriptor);
}

FILE *
lb_files_create_temporary (char *name, const char *model)
{
  int fd = g_mkstemp_full (name, O_WRONLY | OPEN_FLAGS, S_IREAD | S_IWRITE);
  FILE *file = take_descriptor (fd, "wb");

  if (file)
    copy_permissions (model, name);
  else if (fd >= 0)
    g_unlink (name);
  return file;
}

gboolean
lb_files_sync (FILE *file)
{
  int fd = _fileno (file);

  return GetFileType ((HANDLE) _get_osfhandle (fd)) != FILE_TYPE_DISK || g_fsync (fd) == 0;
}

gboolean
lb_files_replace (const char *from, const char *to)
{
  g_autofree wchar_t *wide_from = widen (from), *wide_to = widen (to);

  for (int i = 1; wide_from && wide_to && i < REPLACE_TRIES; i++) {
    if (MoveFileExW (wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
      return TRUE;
    if (GetLastError () != ERROR_SHARING_VIOLATION && GetLastError () != ERROR_ACCESS_DENIED)
      break;
    g_usleep (REPLACE_PAUSE_US);
  }
  /* The last try is GLib's, which turns Windows' error into an errno. */
  return g_rename (from, to) == 0;
}

gboolean
lb_files_is_in_use (const char *path)
{
  g_autofree wchar_t *wide = widen (path);
  HANDLE file;

  if (!wide)
    return FALSE;
  file = CreateFileW (wide, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                      OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE)
    return GetLastError () == ERROR_SHARING_VIOLATION;
  CloseHandle (file);
  return FALSE;
}

/* access() does not serve: it knows nothing of access lists, and may go by the read-only mark, with
 * which Explorer notes that a folder such as Documents has an icon of its own. */
gboolean
lb_files_can_create_in (const char *folder)
{
  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  errno = ENOENT;
  return FALSE;
}

void
lb_files_make_binary (FILE *stream)
{
  if (stream != stdin)
    (void) fflush (stream);
  _setmode (_fileno (stream), O_BINARY);
}

/* The short names that Windows keeps for old programs are in ASCII. */
char *
lb_files_get_plain_path (const char *path)
{
  g_autofree wchar_t *wide = g_str_is_ascii (path) ? NULL : widen (path);
  wchar_t shortened[MAX_PATH];
  DWORD length = wide ? GetShortPathNameW (wide, shortened, G_N_ELEMENTS (shortened)) : 0;

  if (length == 0 || length >= G_N_ELEMENTS (shortened))
    return g_strdup (path);
  return g_utf16_to_utf8 (shortened, -1, NULL, NULL, NULL);
}

gboolean
lb_files_allows_name (const char *name)
{
  g_autofree char *allowed = lb_files_make_name (name);

  return g_str_equal (name, allowed);
}

char *
lb_files_make_name (const char *title)
{
  /* These name a device in every folder, whatever the ending. */
  static const char device[] = "^(CON|CONIN\\$|CONOUT\\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\\.|$)";
  gboolean is_device = g_regex_match_simple (device, title, G_REGEX_CASELESS, 0);
  char *name = g_strconcat (is_device ? "_" : "", title, NULL);

  for (char *at = name; *at; at++)
    if (g_ascii_iscntrl (*at) || strchr ("<>:\"/\\|?*", *at))
      *at = '-';
  return name;
}
