#include "support/load.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "support/files.h"

#define BLOCK_SIZE 65536

static GBytes *
fail (const char *name, const GError *cause, GError **error)
{
  const char *reason = cause->message;

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    reason = _ ("There is no such file. Check its name and folder.");
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    reason = _ ("It is a folder. Choose a file in it.");
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    reason = _ ("You have no permission to read it. Ask its owner for that, or for a copy.");
  g_set_error (error, cause->domain, cause->code, _ ("Cannot read “%s”: %s"), name, reason);
  return NULL;
}

GBytes *
lb_load_file (GFile *file, const char *name, gsize limit, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) all = g_byte_array_new ();
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GInputStream) stream = G_INPUT_STREAM (g_file_read (file, cancellable, &cause));
  gssize got;

  while (stream && all->len <= limit &&
         (got = g_input_stream_read (stream, block, BLOCK_SIZE, cancellable, &cause)) > 0)
    g_byte_array_append (all, block, got);
  return cause ? fail (name, cause, error) : g_byte_array_free_to_bytes (g_steal_pointer (&all));
}

/* GIO does not serve here: on Windows, its stream starts a redirected file anew at every read. */
GBytes *
lb_load_standard_input (const char *name, gsize limit, GError **error)
{
  g_autoptr (GByteArray) all = g_byte_array_new ();
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GError) cause = NULL;

  lb_files_make_binary (stdin);
  while (all->len <= limit && !feof (stdin) && !cause) {
    gsize got = fread (block, 1, BLOCK_SIZE, stdin);
    int number = errno;

    if (ferror (stdin))
      cause = g_error_new_literal (G_IO_ERROR, g_io_error_from_errno (number), g_strerror (number));
    g_byte_array_append (all, block, got);
  }
  return cause ? fail (name, cause, error) : g_byte_array_free_to_bytes (g_steal_pointer (&all));
}
