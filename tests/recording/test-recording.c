#include "formats/stored.h"
#include "recording/recording.h"
#include "recording/writer.h"
#include "tests/support/fields.h"
#include "tests/support/system.h"
#include "tests/support/testing.h"
#include "timeline/changes.h"

#define EXAMPLE                                                                                    \
  "Lifebridge recording 1\n"                                                                       \
  "start\t10\t0\tpatch=0,0\tsize=3x3\tfield=dead 3x3 B3/S23 0,1 3o!\n"                             \
  "generation\t11\t90\n"                                                                           \
  "touch\t11\t120\ttouched=0,0\tfield=dead 3x3 B3/S23 0,0 2o$bo$bo!\n"                             \
  "generation\t12\t180\twrong=0,0 1,0\tunknown=2,2\tfield=dead 3x3 B3/S23 2,1 o!\n"                \
  "generation\t20\t900\tfield=dead 3x3 B3/S23 0,0 2o$2o!\n"                                        \
  "start\t0\t1000\tfield=dead 3x3 B3/S23 0,0 !\n"

static void
assert_shows (LbTimeline *timeline, guint64 generation, const char *picture)
{
  g_autoptr (LbField) expected = make_field (LB_EDGE_DEAD, 3, 0, 0, picture);

  g_assert_cmpuint (lb_timeline_get_generation (timeline), ==, generation);
  g_assert_true (lb_field_equal (lb_timeline_get_field (timeline), expected));
}

static void
test_replay (void)
{
  g_autofree char *path = make_file ("a.liferec", EXAMPLE);
  g_autoptr (LbRecording) recording = lb_recording_open (path, NULL, NULL);
  g_autoptr (LbTimeline) timeline = lb_timeline_new (make_soup (LB_EDGE_TORUS, 9, 1));
  LbRecordingNotes notes;
  guint64 marked;

  g_assert_false (lb_recording_is_cut_off (recording));
  lb_timeline_set_coloured (timeline, TRUE);
  lb_timeline_resume (timeline, lb_recording_to_history (recording));
  assert_shows (timeline, 10, BLINKER);
  lb_timeline_step (timeline, 1, NULL);
  assert_shows (timeline, 11, "OO./.O./.O.");
  g_assert_cmpuint (lb_colours_get (lb_timeline_get_colours (timeline), 0, 0), ==, 11);
  lb_timeline_step (timeline, 1, NULL);
  assert_shows (timeline, 12, ".../..O");
  lb_timeline_step (timeline, 1, NULL);
  assert_shows (timeline, 20, "OO/OO");
  lb_timeline_step (timeline, 1, NULL);
  assert_shows (timeline, 21, "");
  g_assert_false (lb_timeline_step (timeline, 1, NULL));
  lb_timeline_seek (timeline, 17);
  assert_shows (timeline, 12, ".../..O");
  lb_timeline_reset (timeline, lb_history_rewind (lb_timeline_get_history (timeline)));
  assert_shows (timeline, 10, BLINKER);

  g_assert_true (lb_recording_find_mark (recording, 11, &marked));
  g_assert_true (lb_recording_get_notes (recording, marked, &notes));
  g_assert_cmpuint (notes.time_ms, ==, 180);
  g_assert_cmpint (lb_grid_count (&notes.marks[LB_MARK_WRONG]), ==, 2);
  g_assert_false (lb_recording_find_mark (recording, 12, &marked));
  g_assert_false (lb_recording_get_notes (recording, 17, &notes));

  g_assert_true (lb_recording_is_shown (recording, timeline));
  lb_timeline_edit (timeline, make_field (LB_EDGE_DEAD, 3, 0, 0, "OO/O"), FALSE);
  lb_timeline_step (timeline, 1, NULL);
  assert_shows (timeline, 11, "OO/OO");
  g_assert_false (lb_recording_is_shown (recording, timeline));
}

static void
test_faults (void)
{
  g_autofree char *path =
      make_file ("a.liferec", "Lifebridge recording 1\n"
                              "start\t0\t0\tpatch=0,0\tsize=3x3\tfield=dead 3x3 B3/S23 0,1 3o!\n"
                              "generation\t1\t90\twrong=1,0\trepaired=1,0\n"
                              "generation\t2\t180\twrong=0,1\tfield=dead 3x3 B3/S23 1,1 2o!\n"
                              "touch\t2\t200\ttouched=0,1\tfield=dead 3x3 B3/S23 0,1 3o!\n"
                              "generation\t3\t270\n");
  g_autoptr (LbRecording) recording = lb_recording_open (path, NULL, NULL);
  g_autoptr (LbHistory) history = lb_recording_to_history (recording);
  g_autoptr (GArray) faults = lb_history_list_faults (history);

  g_assert_cmpuint (faults->len, ==, 1);
  g_assert_cmpuint (g_array_index (faults, guint64, 0), ==, 2);
}

static void
test_csv (void)
{
  g_autofree char *path = make_file ("a.liferec", EXAMPLE), *csv = make_path ("a.csv"),
                  *text = NULL;
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_assert_true (lb_recording_export_csv (path, csv, NULL, NULL, NULL));
  g_cancellable_cancel (cancelled);
  g_assert_false (lb_recording_export_csv (
      path, csv, &(LbRecordingWatch){ .cancellable = cancelled }, NULL, NULL));
  g_file_get_contents (csv, &text, NULL, NULL);
  g_assert_cmpstr (text, ==,
                   "time_ms,generation,event,population,cells,touched,wrong,repaired,unknown\r\n"
                   "0,10,start,3,.../OOO/...,,,,\r\n"
                   "90,11,generation,3,.O./.O./.O.,,,,\r\n"
                   "120,11,touch,4,OO./.O./.O.,\"(0,0)\",,,\r\n"
                   "180,12,generation,1,.../..O/..?,,\"(0,0) (1,0)\",,\"(2,2)\"\r\n"
                   "900,20,generation,4,OO./OO./...,,,,\r\n"
                   "1000,0,start,0,.../.../...,,,,\r\n");
}

static guint64
get_last_generation (const LbRecording *recording)
{
  g_autoptr (LbHistory) history = lb_recording_to_history (recording);
  guint64 last;

  lb_history_get_range (history, NULL, &last);
  return last;
}

static void
test_cut_anywhere (void)
{
  static const guint64 last_by_lines[] = { 0, 0, 10, 11, 11, 12, 20, 21 };
  guint lines = 0;

  for (gsize length = 0; length <= strlen (EXAMPLE); length++) {
    gboolean whole = length > 0 && EXAMPLE[length - 1] == '\n';
    g_autofree char *text = g_strndup (EXAMPLE, length), *path = make_file ("a.liferec", text);
    g_autoptr (LbRecording) recording = lb_recording_open (path, NULL, NULL);

    lines += whole;
    g_assert_cmpuint (recording ? get_last_generation (recording) : 0, ==, last_by_lines[lines]);
    g_assert_true (!recording || lb_recording_is_cut_off (recording) == !whole);
  }
}

static void
test_refused (void)
{
  g_autofree char *newer = make_file ("a.liferec", "Lifebridge recording 2\n"),
                  *other = make_file ("b.liferec", "3o!");
  g_autofree char *nowhere = make_path ("no/folder.liferec");
  g_autoptr (GError) error = NULL;

  g_assert_null (lb_recording_open (newer, NULL, &error));
  g_assert_error (error, LB_STORED_ERROR, LB_STORED_ERROR_NEWER);
  g_clear_error (&error);
  g_assert_null (lb_recording_open (other, NULL, &error));
  g_assert_error (error, LB_STORED_ERROR, LB_STORED_ERROR_OTHER_KIND);
  g_clear_error (&error);
  g_assert_null (lb_recorder_new (nowhere, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

static LbField *
make_state (guint64 generation)
{
  g_autoptr (LbField) soup = make_soup (LB_EDGE_TORUS, 20, generation / 7);

  return make_stepped (soup, generation % 7);
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

/* A limit on the file's size stands in for a full disk. */
static void
test_full_disk (void)
{
  g_autofree char *path = make_path ("a.liferec");
  g_autoptr (LbRecorder) recorder = lb_recorder_new (path, NULL);
  g_autoptr (LbRecording) recording = NULL;
  g_autoptr (LbHistory) history = NULL;
  gboolean failed = FALSE;

  g_signal_connect_swapped (recorder, "failed", G_CALLBACK (set_flag), &failed);
  if (!lb_test_limit_file_size (20001))
    return;
  for (guint64 generation = 0; !failed; generation++)
    lb_recorder_add (
        recorder, &(LbRecordingLine){ .event = { LB_EVENT_GENERATION, generation, generation * 90 },
                                      .field = make_state (generation) });
  lb_test_lift_file_size_limit ();

  recording = lb_recording_open (path, NULL, NULL);
  g_assert_true (lb_recording_is_cut_off (recording));
  g_assert_cmpuint (get_last_generation (recording), >, 200);
  history = lb_recording_to_history (recording);
  for (guint64 generation = 0; lb_history_seek (history, generation); generation++) {
    g_autoptr (LbField) expected = make_state (generation);

    g_assert_true (lb_field_equal (lb_history_get_field (history), expected));
  }
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/recording/replay", test_replay);
  g_test_add_func ("/recording/faults", test_faults);
  g_test_add_func ("/recording/csv", test_csv);
  g_test_add_func ("/recording/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/recording/refused", test_refused);
  g_test_add_func ("/recording/full-disk", test_full_disk);
  return g_test_run ();
}
