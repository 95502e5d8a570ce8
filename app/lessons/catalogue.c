#include "lessons/catalogue.h"

#include <glib/gi18n.h>

#include "formats/formats.h"
#include "lessons/lesson-file.h"

#define MAX_FILES 200
#define ATTRIBUTES "standard::name,standard::size,time::*"

typedef struct {
  char *stamp; /* differs once a file has come, gone or changed */
  GPtrArray *lessons, *faults;
} Contents;

struct _LbLessonCatalogue {
  GObject parent_instance;

  LbLessonPlayer *player;
  char *folder;
  Contents *own;
  GCancellable *reading;
};

G_DEFINE_FINAL_TYPE (LbLessonCatalogue, lb_lesson_catalogue, G_TYPE_OBJECT)

static Contents *
contents_new (void)
{
  Contents *contents = g_new0 (Contents, 1);

  contents->lessons = g_ptr_array_new_with_free_func ((GDestroyNotify) lb_lesson_free);
  contents->faults = g_ptr_array_new_with_free_func (g_free);
  return contents;
}

static void
contents_free (gpointer data)
{
  Contents *contents = data;

  g_free (contents->stamp);
  g_ptr_array_unref (contents->lessons);
  g_ptr_array_unref (contents->faults);
  g_free (contents);
}

/* Some editors add ".txt" to any name. */
static gboolean
is_lesson_name (const char *name)
{
  const char *ending = lb_formats_get_extension (name);

  return name[0] != '.' &&
         (g_ascii_strcasecmp (ending, "ini") == 0 || g_ascii_strcasecmp (ending, "txt") == 0);
}

static char *
make_sort_key (const char *name)
{
  g_autofree char *shown = g_filename_display_name (name);

  return g_utf8_collate_key_for_filename (shown, -1);
}

/* As a file manager does, with 2 before 10. */
static int
compare_names (gconstpointer one, gconstpointer other)
{
  g_autofree char *first = make_sort_key (*(char *const *) one);
  g_autofree char *second = make_sort_key (*(char *const *) other);

  return strcmp (first, second);
}

/* Adds the lessons' names to `names`, and returns the folder's stamp. */
static char *
list_folder (const char *path, GPtrArray *names, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GFileEnumerator) files =
      g_file_enumerate_children (folder, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, error);
  GString *stamp = g_string_new (files ? "" : (*error)->message);
  GFileInfo *info;

  while (files && names->len <= MAX_FILES &&
         g_file_enumerator_iterate (files, &info, NULL, NULL, error) && info) {
    if (!is_lesson_name (g_file_info_get_name (info)))
      continue;
    g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
    /* "Changed" also covers permissions, but Windows has only "modified". */
    g_string_append_printf (
        stamp, "%s/%" G_GOFFSET_FORMAT "/%" G_GUINT64_FORMAT ".%u/%" G_GUINT64_FORMAT ".%u/",
        g_file_info_get_name (info), g_file_info_get_size (info),
        g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED),
        g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
        g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_CHANGED),
        g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_CHANGED_USEC));
  }
  g_ptr_array_sort (names, compare_names);
  return g_string_free (stamp, FALSE);
}

static void
add_file (Contents *contents, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  LbLesson *lesson = lb_lesson_load (path, &error);

  if (lesson)
    g_ptr_array_add (contents->lessons, lesson);
  else
    g_ptr_array_add (contents->faults, g_strdup (error->message));
}

/* Returns NULL if the stamp is still the one before. */
static void
read_on_thread (GTask *task, gpointer source, gpointer stamp_before, GCancellable *cancellable)
{
  const char *folder = LB_LESSON_CATALOGUE (source)->folder;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autofree char *stamp = list_folder (folder, names, &error);
  Contents *contents;

  if (g_strcmp0 (stamp, stamp_before) == 0) {
    g_task_return_pointer (task, NULL, NULL);
    return;
  }
  contents = contents_new ();
  contents->stamp = g_steal_pointer (&stamp);
  if (error && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_ptr_array_add (contents->faults, g_strdup (error->message));
  if (names->len > MAX_FILES)
    g_ptr_array_add (
        contents->faults,
        g_strdup_printf (_ ("Only %d of the folder’s lessons are read. Move some elsewhere."),
                         MAX_FILES));
  for (guint i = 0; i < MIN (names->len, MAX_FILES) && !g_cancellable_is_cancelled (cancellable);
       i++)
    add_file (contents, folder, names->pdata[i]);
  g_task_return_pointer (task, contents, contents_free);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  LbLessonCatalogue *self = LB_LESSON_CATALOGUE (source);
  Contents *contents = g_task_propagate_pointer (G_TASK (result), NULL);

  if (contents && lb_lesson_player_get_status (self->player)->lesson)
    g_clear_pointer (&contents, contents_free);
  if (!contents)
    return;
  contents_free (self->own);
  self->own = contents;
  g_signal_emit_by_name (self, "changed");
}

void
lb_lesson_catalogue_refresh (LbLessonCatalogue *self)
{
  g_autoptr (GTask) task = NULL;

  if (!self->player)
    return;
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  self->reading = g_cancellable_new ();
  task = g_task_new (self, self->reading, on_read, NULL);
  g_task_set_task_data (task, g_strdup (self->own->stamp), g_free);
  g_task_run_in_thread (task, read_on_thread);
}

const char *
lb_lesson_catalogue_get_folder (LbLessonCatalogue *self)
{
  return self->folder;
}

const LbLesson *
lb_lesson_catalogue_get (LbLessonCatalogue *self, guint index)
{
  guint n_built_in;
  const LbLesson *built_in = lb_lessons_get_all (&n_built_in);

  if (index < n_built_in)
    return &built_in[index];
  index -= n_built_in;
  return index < self->own->lessons->len ? self->own->lessons->pdata[index] : NULL;
}

const LbLesson *
lb_lesson_catalogue_find (LbLessonCatalogue *self, const char *id)
{
  const LbLesson *lesson;

  for (guint i = 0; (lesson = lb_lesson_catalogue_get (self, i)); i++)
    if (g_str_equal (lesson->id, id))
      break;
  return lesson;
}

const char *
lb_lesson_catalogue_get_fault (LbLessonCatalogue *self, guint index)
{
  return index < self->own->faults->len ? self->own->faults->pdata[index] : NULL;
}

static void
lb_lesson_catalogue_dispose (GObject *object)
{
  LbLessonCatalogue *self = LB_LESSON_CATALOGUE (object);

  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  g_clear_object (&self->player);
  G_OBJECT_CLASS (lb_lesson_catalogue_parent_class)->dispose (object);
}

static void
lb_lesson_catalogue_finalize (GObject *object)
{
  LbLessonCatalogue *self = LB_LESSON_CATALOGUE (object);

  g_free (self->folder);
  contents_free (self->own);
  G_OBJECT_CLASS (lb_lesson_catalogue_parent_class)->finalize (object);
}

static void
lb_lesson_catalogue_class_init (LbLessonCatalogueClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lb_lesson_catalogue_dispose;
  G_OBJECT_CLASS (klass)->finalize = lb_lesson_catalogue_finalize;
  g_signal_new ("changed", LB_TYPE_LESSON_CATALOGUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lb_lesson_catalogue_init (LbLessonCatalogue *self)
{
  self->folder = g_build_filename (g_get_user_data_dir (), "lifebridge", "lessons", NULL);
  self->own = contents_new ();
}

LbLessonCatalogue *
lb_lesson_catalogue_new (LbLessonPlayer *player)
{
  LbLessonCatalogue *self = g_object_new (LB_TYPE_LESSON_CATALOGUE, NULL);

  self->player = g_object_ref (player);
  return self;
}
