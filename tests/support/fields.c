#include "tests/support/fields.h"

#include "life/edit.h"

LbField *
make_field (LbEdge edge, int size, int x, int y, const char *picture)
{
  LbField *field = lb_field_new (edge, size, size);

  for (int column = 0; *picture; picture++) {
    if (*picture == '/') {
      column = 0;
      y++;
    } else {
      lb_field_set (field, x + column++, y, *picture == 'O');
    }
  }
  return field;
}

LbField *
make_soup (LbEdge edge, int size, guint64 seed)
{
  LbField *field = lb_field_new (edge, size, size);

  lb_edit_fill_random (field, (LbRect){ 0, 0, size, size }, 0.4, seed);
  return field;
}

LbField *
make_stepped (const LbField *field, guint64 generations)
{
  LbField *copy = lb_field_copy (field);

  g_assert_true (lb_field_step (copy, generations, NULL));
  return copy;
}

LbField *
make_toggled (const LbField *field, int x, int y)
{
  LbField *copy = lb_field_copy (field);

  lb_field_set (copy, x, y, !lb_field_get (copy, x, y));
  return copy;
}

char *
make_path (const char *name)
{
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
}

char *
make_file (const char *name, const char *text)
{
  char *path = make_path (name);

  g_assert_true (
      g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}
