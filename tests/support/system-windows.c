#include "tests/support/system.h"

#include <malloc.h>
#include <stdlib.h>
#include <windows.h>

/* Under Wine the build folder is named without a drive, and so is lost to a child that starts on
 * another. */
void
lb_test_prepare_system (void)
{
  const wchar_t *named = _wgetenv (L"LIFEBRIDGE_BUILD_DIR");
  wchar_t *whole = named ? _wfullpath (NULL, named, 0) : NULL;
  g_autofree char *folder = whole ? g_utf16_to_utf8 (whole, -1, NULL, NULL, NULL) : NULL;

  if (folder)
    g_setenv ("LIFEBRIDGE_BUILD_DIR", folder, TRUE);
  free (whole);
}

gboolean
lb_test_limit_file_size (gsize bytes)
{
  g_test_skip ("Windows has no limit on the size of a process's files");
  return FALSE;
}

void
lb_test_lift_file_size_limit (void)
{
  g_assert_not_reached ();
}

gboolean
lb_test_make_link (const char *target, const char *link)
{
  g_test_skip ("on Windows, making a symbolic link needs a privilege");
  return FALSE;
}

GInputStream *
lb_test_attach_terminal (GSubprocessLauncher *launcher)
{
  g_test_skip ("on Windows, GSubprocess cannot give a child a terminal");
  return NULL;
}

gsize
measure_heap (void)
{
  HANDLE heap = (HANDLE) _get_heap_handle ();
  PROCESS_HEAP_ENTRY entry = { 0 };
  gsize size = 0;

  g_assert_true (HeapLock (heap));
  while (HeapWalk (heap, &entry))
    if (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY)
      size += entry.cbData;
  HeapUnlock (heap);
  return size;
}
