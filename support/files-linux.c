#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

FILE *
lb_files_open (const char *path)
{
  return g_fopen (path, "re");
}

FILE *
lb_files_create (const char *path)
{
  return g_fopen (path, "we");
}

/* Failures are ignored: only root may give a file away, and FAT has neither owners nor modes. */
static void
copy_permissions (int fd, const GStatBuf *old)
{
  if (fchown (fd, old->st_uid, old->st_gid) != 0 && fchown (fd, (uid_t) -1, old->st_gid) != 0)
    g_debug ("A saved file could not keep its group: %s", g_strerror (errno));
  fchmod (fd, old->st_mode & 0777);
}

FILE *
lb_files_create_temporary (char *name, const char *model)
{
  GStatBuf old;
  gboolean has_model = g_stat (model, &old) == 0;
  int fd = g_mkstemp_full (name, O_WRONLY | O_CLOEXEC, has_model ? 0600 : 0666);
  FILE *file = fd >= 0 ? fdopen (fd, "w") : NULL;

  if (file && has_model)
    copy_permissions (fd, &old);
  if (!file && fd >= 0) {
    g_close (fd, NULL);
    g_unlink (name);
    errno = ENOMEM;
  }
  return file;
}

gboolean
lb_files_sync (FILE *file)
{
  return g_fsync (fileno (file)) == 0 || errno == EINVAL;
}

gboolean
lb_files_replace (const char *from, const char *to)
{
  g_autofree char *folder = g_path_get_dirname (to);
  int fd;

  if (g_rename (from, to) != 0)
    return FALSE;
  /* Until the folder is synced, a power cut may undo the renaming. */
  fd = g_open (folder, O_RDONLY | O_CLOEXEC, 0);
  if (fd >= 0) {
    g_fsync (fd);
    g_close (fd, NULL);
  }
  return TRUE;
}

gboolean
lb_files_is_in_use (const char *path)
{
  return FALSE;
}

gboolean
lb_files_can_create_in (const char *folder)
{
  return g_access (folder, W_OK | X_OK) == 0;
}

void
lb_files_make_binary (FILE *stream)
{
  /* Linux has no other mode. */
}

char *
lb_files_get_plain_path (const char *path)
{
  return g_strdup (path);
}

gboolean
lb_files_allows_name (const char *name)
{
  return TRUE;
}

char *
lb_files_make_name (const char *title)
{
  return g_strdelimit (g_strdup (title), "/\\\n\r\t", '-');
}
