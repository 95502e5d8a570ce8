#include "recording/writer.h"

#include <errno.h>

#include "support/files.h"
#include "support/save.h"

/* A power cut loses at most this much of a run. */
#define SYNC_INTERVAL_US (10 * G_TIME_SPAN_SECOND)
/* The limit on lines that wait for a slow disk. Further ones are left out, like missed generations.
 */
#define MAX_WAITING_BYTES (64 << 20)

struct _LbRecorder {
  GObject parent_instance;

  GThreadPool *pool; /* of one thread; NULL once closed */
  guint64 generations;
  gint64 followed_at;
  gboolean has_origin;
  guint64 origin_ms;
  GError *error; /* set once, atomically */

  /* The thread's own. */
  char *path;
  FILE *file;
  gint64 synced_at;
  LbRecordingLine before;
};

G_DEFINE_FINAL_TYPE (LbRecorder, lb_recorder, G_TYPE_OBJECT)

static guint failed_signal;

static gboolean
write_text (LbRecorder *self, const char *text, GError **error)
{
  return (fputs (text, self->file) >= 0 && fflush (self->file) == 0) ||
         lb_save_fail (self->path, errno, error);
}

static gboolean
sync_file (LbRecorder *self, GError **error)
{
  self->synced_at = g_get_monotonic_time ();
  return lb_files_sync (self->file) || lb_save_fail (self->path, errno, error);
}

static void
write_in_thread (gpointer data, gpointer recorder)
{
  LbRecorder *self = recorder;
  g_autofree LbRecordingLine *line = data;
  g_autofree char *text = NULL;
  GError *error = NULL;

  if (!g_atomic_pointer_get (&self->error))
    text = lb_recording_line_format (line, &self->before, &error);
  if (text && write_text (self, text, &error) &&
      g_get_monotonic_time () - self->synced_at > SYNC_INTERVAL_US)
    sync_file (self, &error);
  if (error)
    g_atomic_pointer_set (&self->error, error);
  lb_recording_line_clear (&self->before);
  self->before = *line;
}

static void
lb_recorder_finalize (GObject *object)
{
  LbRecorder *self = LB_RECORDER (object);

  lb_recorder_close (self, NULL);
  lb_recording_line_clear (&self->before);
  g_clear_error (&self->error);
  g_free (self->path);
  G_OBJECT_CLASS (lb_recorder_parent_class)->finalize (object);
}

static void
lb_recorder_class_init (LbRecorderClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lb_recorder_finalize;
  failed_signal = g_signal_new ("failed", LB_TYPE_RECORDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
lb_recorder_init (LbRecorder *self)
{
}

LbRecorder *
lb_recorder_new (const char *path, GError **error)
{
  g_autoptr (LbRecorder) self = g_object_new (LB_TYPE_RECORDER, NULL);

  self->path = g_strdup (path);
  self->file = lb_save_open_in_place (path, error);
  if (!self->file)
    return NULL;
  self->pool = g_thread_pool_new (write_in_thread, self, 1, FALSE, NULL);
  if (!write_text (self, LB_RECORDING_HEADER G_STRINGIFY (LB_RECORDING_VERSION) "\n", error))
    return NULL;
  return g_steal_pointer (&self);
}

void
lb_recorder_add (LbRecorder *self, LbRecordingLine *line)
{
  g_autoptr (GError) error = NULL;

  if (self->pool && g_atomic_pointer_get (&self->error) && !lb_recorder_close (self, &error))
    g_signal_emit (self, failed_signal, 0, error);
  else if (self->pool &&
           g_thread_pool_unprocessed (self->pool) * lb_field_get_memory (line->field) <
               MAX_WAITING_BYTES) {
    self->generations += line->event.kind == LB_EVENT_GENERATION;
    g_thread_pool_push (self->pool, g_memdup2 (line, sizeof *line), NULL);
    line->field = NULL;
  }
  lb_recording_line_clear (line);
}

static void
add_state (LbRecorder *self, LbWorld *world, LbEvent event)
{
  const LbMirror *mirror = lb_world_get_mirror (world);
  const LbLayout *layout = lb_world_get_layout (world);
  LbPoint patch = lb_world_get_patch (world);
  LbRecordingLine line = {
    .event = event,
    .patch = { patch.x, patch.y, layout->width, layout->height },
    .marks[LB_MARK_UNKNOWN] = mirror->unknown,
    .field = lb_field_copy (lb_world_get_field (world)),
  };

  if (event.kind == LB_EVENT_TOUCH)
    line.marks[LB_MARK_TOUCHED] = mirror->touched;
  if (event.kind == LB_EVENT_GENERATION) {
    line.marks[LB_MARK_WRONG] = event.wrong;
    line.marks[LB_MARK_REPAIRED] = mirror->repaired;
  }
  lb_recorder_add (self, &line);
}

static void
on_event (LbRecorder *self, const LbEvent *event, LbWorld *world)
{
  LbEvent own = *event;

  /* Only events tell the bridge's time, so the wait for the first is measured on the PC. */
  if (!self->has_origin)
    self->origin_ms = event->time_ms - (g_get_monotonic_time () - self->followed_at) / 1000;
  self->has_origin = TRUE;
  own.time_ms -= self->origin_ms;
  if (lb_world_get_mode (world) != LB_MODE_FIELD)
    add_state (self, world, own);
}

void
lb_recorder_follow (LbRecorder *self, LbWorld *world)
{
  guint64 generation = lb_timeline_get_generation (lb_world_get_timeline (world));

  self->followed_at = g_get_monotonic_time ();
  g_signal_connect_object (world, "event", G_CALLBACK (on_event), self, G_CONNECT_SWAPPED);
  if (lb_world_get_layout (world) && lb_world_get_mode (world) != LB_MODE_FIELD)
    add_state (self, world, (LbEvent){ .kind = LB_EVENT_START, .generation = generation });
}

guint64
lb_recorder_get_generations (LbRecorder *self)
{
  return self->generations;
}

gboolean
lb_recorder_close (LbRecorder *self, GError **error)
{
  if (self->pool) {
    g_thread_pool_free (g_steal_pointer (&self->pool), FALSE, TRUE);
    if (!self->error)
      sync_file (self, &self->error);
    (void) fclose (self->file);
  }
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}
