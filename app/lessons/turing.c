#include "lessons/turing.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/collection.h"
#include "formats/formats.h"
#include "formats/golly.h"
#include "life/edit.h"

#define HEAD "Machine"
#define GLIDER_SIZE 3

static void
read_numbers (GKeyFile *file, const char *group, const char *key, gpointer into, gsize size)
{
  gsize length = 0;
  g_autofree int *numbers = g_key_file_get_integer_list (file, group, key, &length, NULL);

  if (!numbers || length * sizeof (int) != size)
    g_error ("[%s] needs %u numbers for %s", group, (guint) (size / sizeof (int)), key);
  memcpy (into, numbers, size);
}

#define READ_NUMBERS(file, group, key, into) read_numbers (file, group, key, &(into), sizeof (into))

static LbTuringPart
read_part (GKeyFile *file, const char *id)
{
  g_autofree char *group = g_strconcat ("part ", id, NULL);
  gsize length = 0;
  g_autofree int *corners = g_key_file_get_integer_list (file, group, "Outline", &length, NULL);
  LbTuringPart part = { .name = g_key_file_get_locale_string (file, group, "Name", NULL, NULL),
                        .outline = g_array_new (FALSE, FALSE, sizeof (LbPoint)) };

  g_array_append_vals (part.outline, corners, length / 2);
  READ_NUMBERS (file, group, "Label", part.label);
  return part;
}

const LbTuringStop *
lb_turing_stop_read (GKeyFile *file, const char *group)
{
  LbTuringStop *stop = g_new (LbTuringStop, 1);
  g_auto (GStrv) parts = g_key_file_get_string_list (file, group, "Parts", NULL, NULL);

  READ_NUMBERS (file, HEAD, "Size", stop->machine.size);
  READ_NUMBERS (file, HEAD, "Period", stop->machine.period);
  READ_NUMBERS (file, HEAD, "StateGliders", stop->machine.state_gliders);
  READ_NUMBERS (file, HEAD, "SymbolGliders", stop->machine.symbol_gliders);
  READ_NUMBERS (file, HEAD, "TableColumns", stop->machine.columns);
  READ_NUMBERS (file, HEAD, "TableRows", stop->machine.rows);
  READ_NUMBERS (file, HEAD, "TableCell", stop->machine.cell_size);
  READ_NUMBERS (file, group, "View", stop->view);
  READ_NUMBERS (file, group, "Steps", stop->steps);
  stop->parts = g_array_new (FALSE, FALSE, sizeof (LbTuringPart));
  for (char **id = parts; id && *id; id++) {
    LbTuringPart part = read_part (file, *id);

    g_array_append_val (stop->parts, part);
  }
  return stop;
}

static LbField *
load (const LbTuringMachine *machine, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = lb_collection_find_turing_machine ();
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;
  g_autoptr (LbPattern) pattern = NULL;
  LbRect box = { 0 };

  if (!file) {
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        /* Translators: %s is a sentence that says how to install Golly. */
        _ ("The machine comes with the free program Golly, which is not installed. %s Then start this step again."),
        lb_golly_get_advice ());
    return NULL;
  }
  pattern = lb_formats_read_file (file, cancellable, error);
  if (!pattern)
    return NULL;
  lb_field_get_bounds (pattern->cells, &box);
  if (box.width == machine->size.x && box.height == machine->size.y)
    return lb_edit_extract (pattern->cells, box);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("“%s” is not the machine that this tour describes. Install Golly again."),
               g_file_peek_path (file));
  return NULL;
}

static void
load_on_thread (GTask *task, gpointer source, gpointer machine, GCancellable *cancellable)
{
  GError *error = NULL;
  LbField *field = load (machine, cancellable, &error);

  if (field)
    g_task_return_pointer (task, field, (GDestroyNotify) lb_field_free);
  else
    g_task_return_error (task, error);
}

void
lb_turing_load (const LbTuringMachine *machine, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, g_memdup2 (machine, sizeof *machine), g_free);
  g_task_run_in_thread (task, load_on_thread);
}

LbField *
lb_turing_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
has_glider (const LbField *field, LbPoint corner)
{
  g_autoptr (LbField) cells =
      lb_edit_extract (field, (LbRect){ corner.x, corner.y, GLIDER_SIZE, GLIDER_SIZE });

  return lb_field_get_population (cells) > 0;
}

/* -1 if none was sent, or one that the table does not have. */
static int
read_address (const LbField *field, const LbPoint *gliders)
{
  int address = has_glider (field, gliders[1]) + 2 * has_glider (field, gliders[2]);

  return has_glider (field, gliders[0]) && address < LB_TURING_SIZE ? address : -1;
}

LbTuringReading
lb_turing_read (const LbTuringMachine *machine, const LbField *field, guint64 generation)
{
  LbTuringReading reading = { (int) (generation / machine->period), FALSE, -1, -1 };
  int state, symbol;

  if (generation == 0 || generation % machine->period != 0)
    return reading;
  state = read_address (field, machine->state_gliders);
  symbol = read_address (field, machine->symbol_gliders);
  reading.halted = state < 0 || symbol < 0;
  if (!reading.halted) {
    reading.state = state;
    reading.symbol = symbol;
  }
  return reading;
}

LbRect
lb_turing_get_cell (const LbTuringMachine *machine, int state, int symbol)
{
  return (LbRect){ machine->columns[symbol], machine->rows[state], machine->cell_size.x,
                   machine->cell_size.y };
}
