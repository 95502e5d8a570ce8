#include "tests/doctor/visit.h"

#include "device/commands.h"
#include "protocol/bytes.h"
#include "support/paths.h"

char *
lb_visit_make_cell (LbRule rule, int microseconds)
{
  static const char mark[] = "SETTINGS";
  g_autofree char *source = lb_paths_find_firmware ("settled-cell.elf"), *image = NULL;
  g_autofree char *name = g_strdup_printf ("%x-%x-%d.elf", rule.birth, rule.survival, microseconds);
  char *path = g_build_filename (g_get_user_data_dir (), name, NULL);
  guint8 *settings;
  gsize size;

  g_assert_true (g_file_get_contents (source, &image, &size, NULL));
  for (settings = (guint8 *) image; memcmp (settings, mark, strlen (mark)) != 0; settings++)
    g_assert_true (settings + strlen (mark) < (guint8 *) image + size);
  settings += strlen (mark);
  lb_put_u16 (settings, rule.birth);
  lb_put_u16 (settings + 2, rule.survival);
  lb_put_u16 (settings + 4, microseconds);
  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  g_assert_true (g_file_set_contents (path, image, (gssize) size, NULL));
  return path;
}

void
lb_visit_keep_result (GObject *source, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

char *
lb_visit_save_layout (const LbLayout *layout)
{
  char *path = g_build_filename (g_get_user_data_dir (), "cells.lifelayout", NULL);

  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  g_assert_true (lb_layout_save (layout, path, NULL));
  return path;
}

void
lb_visit_store_layout (LbWorld *world, const LbLayout *layout)
{
  LbBridge *bridge = lb_world_get_bridge (world);
  g_autoptr (GAsyncResult) result = NULL;

  lb_bridge_write_layout (bridge, layout, lb_visit_keep_result, &result);
  lb_test_wait_until (result);
  g_assert_true (lb_bridge_finish (bridge, result, NULL));
  lb_test_wait_until (lb_bridge_get_status (bridge) == LB_BRIDGE_READY &&
                      !lb_world_get_busy (world));
}

static LbDiagnosis *
await_diagnosis (LbRig *rig, GAsyncResult **result)
{
  const LbBridgeStats *stats = lb_bridge_get_stats (rig->bridge);
  g_autoptr (GError) error = NULL;
  LbDiagnosis *diagnosis;

  /* The patience is for each command, not for all. */
  while (!*result) {
    guint64 commands = stats->commands;

    lb_test_wait_until (*result || stats->commands != commands);
  }
  diagnosis = lb_doctor_finish (rig->world, *result, &error);
  g_assert_no_error (error);
  return diagnosis;
}

LbDiagnosis *
lb_visit (LbRig *rig)
{
  g_autoptr (GAsyncResult) result = NULL;

  lb_doctor_examine (rig->world, NULL, NULL, NULL, lb_visit_keep_result, &result);
  return await_diagnosis (rig, &result);
}

LbDiagnosis *
lb_visit_measure (LbRig *rig)
{
  g_autoptr (GAsyncResult) result = NULL;

  lb_doctor_measure (rig->world, NULL, NULL, lb_visit_keep_result, &result);
  return await_diagnosis (rig, &result);
}

char *
lb_visit_abridge (const LbFinding *finding)
{
  static const char *const names[] = {
    [LB_FAULT_SUPPLY] = "supply",
    [LB_FAULT_NO_CLOCK] = "no-clock",
    [LB_FAULT_OVERRIDE] = "override",
    [LB_FAULT_PANEL] = "panel",
    [LB_FAULT_NO_ANSWER] = "no-answer",
    [LB_FAULT_TIMING] = "late",
    [LB_FAULT_REARRANGED] = "rearranged",
    [LB_FAULT_MISSING_CELL] = "missing",
    [LB_FAULT_STUCK_CELL] = "stuck",
    [LB_FAULT_CELL_CLOCK] = "clock",
    [LB_FAULT_PHASE] = "phase",
    [LB_FAULT_SENSE] = "sense",
    [LB_FAULT_WAND] = "wand",
    [LB_FAULT_RULE] = "rule",
    [LB_FAULT_LINK] = "link",
    [LB_FAULT_RING] = "ring",
    [LB_FAULT_NORTH_RACE] = "race",
    [LB_FAULT_FOREIGN_CELL] = "foreign",
    [LB_FAULT_TOO_LARGE] = "too-large",
    [LB_FAULT_FIRMWARE] = "firmware",
  };
  GString *text = g_string_new (finding ? names[finding->fault] : "");

  if (finding && finding->has_cell)
    g_string_append_printf (text, " %d,%d", finding->cell.x, finding->cell.y);
  if (finding && finding->has_direction)
    g_string_append_printf (text, " %s", lb_direction_to_string (finding->direction));
  return g_string_free (text, FALSE);
}

gboolean
lb_visit_skipped (const LbDiagnosis *diagnosis, const char *text)
{
  for (guint i = 0; i < diagnosis->unexamined->len; i++)
    if (strstr (diagnosis->unexamined->pdata[i], text))
      return TRUE;
  return FALSE;
}

void
lb_visit_expect (LbRig *rig, const char *commands, const char *findings)
{
  g_auto (GStrv) lines = g_strsplit (commands, "; ", -1);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autoptr (LbDiagnosis) diagnosis = NULL;

  g_test_message ("%s", commands);
  for (int i = 0; lines[i]; i++)
    g_assert_cmpstr (lb_rig_do (rig, "%s", lines[i]), ==, "ok");
  diagnosis = lb_visit (rig);
  for (guint i = 0; i < diagnosis->findings->len; i++) {
    const LbFinding *finding = diagnosis->findings->pdata[i];
    g_autofree char *text = lb_visit_abridge (finding);

    g_assert_true (g_str_has_suffix (finding->problem, ".") ||
                   g_str_has_suffix (finding->problem, "?"));
    g_assert_true (g_str_has_suffix (finding->advice, "."));
    g_string_append_printf (found, "%s%s", i ? "; " : "", text);
  }
  if (g_str_has_suffix (findings, LB_PERHAPS_RACE)) {
    g_string_replace (found, "; race", "", 1);
    g_string_append (found, LB_PERHAPS_RACE);
  }
  g_assert_cmpstr (found->str, ==, findings);
}
