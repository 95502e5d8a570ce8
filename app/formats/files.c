/* Patterns in files and on the standard streams. */
#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "formats/formats.h"
#include "support/files.h"
#include "support/load.h"
#include "support/save.h"

static LbPattern *
read_named_file (GFile *file, const char *file_name, LbReadFlags flags, GCancellable *cancellable,
                 GError **error)
{
  g_autofree char *name = g_filename_display_name (file_name);
  g_autoptr (GBytes) bytes = lb_load_file (file, name, LB_FORMATS_MAX_BYTES, cancellable, error);

  return bytes ? lb_formats_read_bytes_full (bytes, name, flags, error) : NULL;
}

LbPattern *
lb_formats_read_file_full (GFile *file, LbReadFlags flags, GCancellable *cancellable,
                           GError **error)
{
  g_autofree char *name = g_file_get_basename (file);

  return read_named_file (file, name ? name : "", flags, cancellable, error);
}

LbPattern *
lb_formats_read_file (GFile *file, GCancellable *cancellable, GError **error)
{
  return lb_formats_read_file_full (file, LB_READ_STRICTLY, cancellable, error);
}

LbPattern *
lb_formats_read_path_full (const char *path, LbReadFlags flags, GError **error)
{
  g_autoptr (GFile) file = NULL;

  if (strcmp (path, "-") == 0) {
    const char *name = _ ("standard input");
    g_autoptr (GBytes) bytes = lb_load_standard_input (name, LB_FORMATS_MAX_BYTES, error);

    return bytes ? lb_formats_read_bytes_full (bytes, name, flags, error) : NULL;
  }
  file = g_file_new_for_path (path);
  return read_named_file (file, path, flags, NULL, error);
}

LbPattern *
lb_formats_read_path (const char *path, GError **error)
{
  return lb_formats_read_path_full (path, LB_READ_STRICTLY, error);
}

const char *
lb_formats_get_extension (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot && !strpbrk (dot, LB_DIR_SEPARATORS) ? dot + 1 : "";
}

gboolean
lb_formats_save_bytes (GBytes *bytes, const char *path, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (strcmp (path, "-") != 0)
    return lb_save_file (path, data, size, error);
  lb_files_make_binary (stdout);
  if (fwrite (data, 1, size, stdout) != size || fflush (stdout) != 0) {
    int number = errno;

    return lb_save_fail (_ ("standard output"), number, error);
  }
  return TRUE;
}

gboolean
lb_formats_write_path (const LbPattern *pattern, const char *path, GError **error)
{
  const char *extension = strcmp (path, "-") == 0 ? "rle" : lb_formats_get_extension (path);
  g_autoptr (GBytes) bytes = lb_formats_write_bytes (pattern, extension, error);

  return bytes && lb_formats_save_bytes (bytes, path, error);
}
