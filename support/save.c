/* g_file_set_contents() does not serve here: it replaces read-only files, links and devices, and
 * gives the new file a mode that depends on the umask. */
#include "support/save.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "support/files.h"

/* As many as Linux follows. */
#define MAX_LINKS 40

gboolean
lb_save_fail (const char *path, int number, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (number == EACCES && lb_files_is_in_use (path))
    g_set_error (
        error, G_FILE_ERROR, G_FILE_ERROR_ACCES,
        _ ("Cannot write “%s”: It is open in another program. Close it there, or use another name."),
        name);
  else
    g_set_error (
        error, G_FILE_ERROR, g_file_error_from_errno (number),
        _ ("Cannot write “%s”: %s. Check that its folder exists, may be written to and has room."),
        name, g_strerror (number));
  return FALSE;
}

/* Sets `old` to the status of the file, or to zeros if there is none yet. */
static gboolean
check_writable (const char *path, GStatBuf *old, GError **error)
{
  g_autofree char *name = g_filename_display_name (path), *last = g_path_get_basename (path);

  if (!G_IS_DIR_SEPARATOR (*last) && !lb_files_allows_name (last)) {
    g_set_error (
        error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
        _ ("Cannot write “%s”: Windows does not allow this name. Leave out < > : \" | ? *, and do not use a device’s name such as CON or NUL."),
        name);
    return FALSE;
  }
  if (g_stat (path, old) != 0) {
    *old = (GStatBuf){ 0 };
    return errno == ENOENT || lb_save_fail (path, errno, error);
  }
  if (S_ISDIR (old->st_mode))
    return lb_save_fail (path, EISDIR, error);
  /* access() alone allows root everything. */
  if ((old->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) && g_access (path, W_OK) == 0)
    return TRUE;
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_ACCES,
               _ ("Cannot write “%s”: It is read-only. Use another name, or make it writable."),
               name);
  return FALSE;
}

FILE *
lb_save_open_in_place (const char *path, GError **error)
{
  GStatBuf old;
  FILE *file;

  if (!check_writable (path, &old, error))
    return NULL;
  file = lb_files_create (path);
  if (!file)
    lb_save_fail (path, errno, error);
  return file;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *found = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++) {
    g_autofree char *target = g_file_read_link (found, NULL);
    g_autofree char *folder = g_path_get_dirname (found);

    /* On Windows, a file that a cloud service manages reads as a link to "". */
    if (!target || !*target)
      break;
    g_free (found);
    found = g_build_filename (g_path_is_absolute (target) ? "" : folder, target, NULL);
  }
  return found;
}

gboolean
lb_save_check (const char *path, GError **error)
{
  g_autofree char *target = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target);
  GStatBuf old;

  return check_writable (path, &old, error) &&
         (!lb_files_is_in_use (target) || lb_save_fail (path, EACCES, error)) &&
         ((old.st_mode && !S_ISREG (old.st_mode)) || lb_files_can_create_in (folder) ||
          lb_save_fail (path, errno, error));
}

static gboolean
write_and_close (FILE *file, const char *path, LbSaveFunc func, gpointer data, GError **error)
{
  gboolean done = func (file, data, error);

  if (done && (fflush (file) != 0 || ferror (file) || !lb_files_sync (file)))
    done = lb_save_fail (path, errno, error);
  if (fclose (file) != 0 && done)
    done = lb_save_fail (path, errno, error);
  return done;
}

static gboolean
replace (const char *path, LbSaveFunc func, gpointer data, GError **error)
{
  g_autofree char *target = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".lifebridge-XXXXXX", NULL);
  FILE *file = lb_files_create_temporary (temporary, target);

  if (!file)
    return lb_save_fail (path, errno, error);
  if (write_and_close (file, path, func, data, error) &&
      (lb_files_replace (temporary, target) || lb_save_fail (path, errno, error)))
    return TRUE;
  g_unlink (temporary);
  return FALSE;
}

gboolean
lb_save_stream (const char *path, LbSaveFunc func, gpointer data, GError **error)
{
  GStatBuf old;
  FILE *file;

  if (!check_writable (path, &old, error))
    return FALSE;
  if (!old.st_mode || S_ISREG (old.st_mode))
    return replace (path, func, data, error);
  file = lb_save_open_in_place (path, error);
  return file && write_and_close (file, path, func, data, error);
}

static gboolean
write_bytes (FILE *file, gpointer bytes, GError **error)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  if (size > 0)
    (void) fwrite (data, 1, size, file);
  return TRUE;
}

gboolean
lb_save_file (const char *path, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);

  return lb_save_stream (path, write_bytes, bytes, error);
}
