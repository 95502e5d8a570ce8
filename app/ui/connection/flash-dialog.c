#include "ui/connection/flash-dialog.h"

#include "device/flash.h"
#include "device/kept-sketches.h"
#include "device/port-system.h"
#include "ui/connection/indicator.h"
#include "ui/feature.h"

/* The last choice of firmware. */
#define FROM_FILE LB_N_FIRMWARES

struct _LbFlashDialog {
  AdwWindow parent_instance;

  LbConnection *connection;
  /* The Nano being flashed, or last flashed. */
  char *path;
  LbFirmware firmware; /* or FROM_FILE */
  LbOverwrite agreed, asked;
  char *file;                /* the one chosen, or else the copy that was kept last */
  GCancellable *cancellable; /* only while flashing */

  GtkWidget *choices, *done;
  AdwComboRow *port_row, *firmware_row;
  AdwActionRow *file_row;
  GtkLabel *status, *copy_note;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (LbFlashDialog, lb_flash_dialog, ADW_TYPE_WINDOW)

static const LbFileKind image_files = { N_ ("Firmware Images"), "hex elf" };

static void start (LbFlashDialog *self);

static gboolean
lacks_file (LbFlashDialog *self)
{
  return adw_combo_row_get_selected (self->firmware_row) == FROM_FILE && !self->file;
}

static void
show_status (LbFlashDialog *self, const char *text, const char *style)
{
  gboolean flashing = self->cancellable != NULL;

  gtk_label_set_text (self->status, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status), (const char *[]){ style, NULL });
  /* Not hidden, which would make the dialog jump. */
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), flashing);
  gtk_widget_set_visible (self->done, FALSE);
  gtk_widget_set_sensitive (self->choices, !flashing);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "flash.start",
                                 !flashing && !lacks_file (self) &&
                                     adw_combo_row_get_selected_item (self->port_row));
}

static void
show_choice (LbFlashDialog *self)
{
  const char *purposes[] = {
    _ ("The bridge is the Nano between this computer and the installation. Its set-up is kept."),
    _ ("A cell with this firmware works beside cells that run the original sketch."),
    _ ("The panel is the Nano with the switch and the button, which gives the clock."),
    _ ("Choose the copy of a sketch that was overwritten, or another image for the ATmega328P."),
  };
  guint choice = adw_combo_row_get_selected (self->firmware_row);
  const char *warning = _ (
      "Take a wired Nano out first, or keep the supply on. Otherwise its USB socket feeds all the others.");
  g_autofree char *text =
      g_strjoin (" ", purposes[choice], choice == LB_FIRMWARE_BRIDGE ? NULL : warning, NULL);

  if (!self->connection || self->cancellable)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->copy_note), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->file_row), choice == FROM_FILE);
  if (adw_combo_row_get_selected_item (self->port_row))
    show_status (self, text, "dim-label");
  else
    show_status (self, _ ("Plug the Nano into this computer with a USB cable."), NULL);
}

static void
set_file (LbFlashDialog *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *markup = g_markup_escape_text (name, -1);

  g_free (self->file);
  self->file = g_strdup (path);
  adw_action_row_set_subtitle (self->file_row, markup);
}

static void
on_file_chosen (GFile *file, gpointer self)
{
  g_autofree char *name = g_file_get_parse_name (file);

  set_file (self, g_file_peek_path (file) ? g_file_peek_path (file) : name);
  show_choice (self);
}

static void
on_choose_file (LbFlashDialog *self)
{
  g_autofree char *path = lb_kept_sketches_get_folder ();
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  lb_dialogs_open_in (GTK_WINDOW (self), _ ("Choose a Firmware Image"), folder, &image_files, 1,
                      on_file_chosen, self, NULL);
}

/* A file that is being written to one Nano after another stays chosen. */
static void
show_copy (LbFlashDialog *self, const char *copy)
{
  g_autofree char *name = g_filename_display_basename (copy);
  g_autofree char *text = g_strdup_printf (
      _ ("The old sketch is kept as %s. To write it back, choose the firmware “From a File”."),
      name);

  gtk_label_set_text (self->copy_note, text);
  if (self->firmware != FROM_FILE)
    set_file (self, copy);
}

static void
on_progress (const char *stage, double fraction, const char *copy, gpointer data)
{
  LbFlashDialog *self = data;

  if (copy && !gtk_widget_get_visible (GTK_WIDGET (self->copy_note)))
    show_copy (self, copy);
  gtk_widget_set_visible (GTK_WIDGET (self->copy_note), copy != NULL);
  show_status (self, stage, NULL);
  gtk_progress_bar_set_fraction (self->progress, fraction);
}

static void
on_overwrite (gpointer data)
{
  LbFlashDialog *self = data;

  self->agreed |= self->asked;
  start (self);
}

static void
on_flashed (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (LbFlashDialog) self = data;
  g_autoptr (GError) error = NULL;
  gboolean done = lb_flash_finish (result, &error);
  LbConnection *connection = self->connection;

  g_clear_object (&self->cancellable);
  if (done && self->firmware == LB_FIRMWARE_BRIDGE)
    lb_connection_use_port (connection, self->path);
  else
    lb_connection_resume (connection);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self->asked = lb_flash_error_get_question (error);
  if (done) {
    show_status (self, _ ("The firmware is written and checked."), "success");
    /* Cells are flashed one after another, but there is only one bridge and one panel. */
    if (self->firmware == LB_FIRMWARE_BRIDGE || self->firmware == LB_FIRMWARE_PANEL) {
      gtk_widget_set_visible (self->done, TRUE);
      gtk_widget_grab_focus (self->done);
    }
  } else if (self->asked) {
    show_choice (self);
    lb_dialogs_confirm (GTK_WINDOW (self),
                        self->asked == LB_OVERWRITE_BRIDGE ? _ ("Overwrite the Bridge?")
                                                           : _ ("Overwrite the Sketch?"),
                        error->message, _ ("_Overwrite"), TRUE, on_overwrite, self, NULL);
  } else {
    show_status (self, error->message, "error");
  }
}

/* As the system lists it, since the user may have named a link to it. NULL for the simulator. */
static char *
find_port_in_use (LbConnection *connection)
{
  const char *path =
      lb_connection_get_simulated (connection) ? NULL : lb_connection_get_path (connection);
  g_autoptr (LbPort) port = path ? lb_port_system_find (path) : NULL;

  return g_strdup (port ? lb_port_get_path (port) : path);
}

/* A bridge on another port runs on undisturbed. */
static gboolean
must_release (LbFlashDialog *self)
{
  g_autofree char *in_use = find_port_in_use (self->connection);

  return lb_connection_get_state (self->connection) != LB_CONNECTION_CONNECTED ||
         g_strcmp0 (in_use, self->path) == 0;
}

static void
start (LbFlashDialog *self)
{
  if (must_release (self))
    lb_connection_release (self->connection);
  self->cancellable = g_cancellable_new ();
  if (self->firmware == FROM_FILE)
    lb_flash_file_async (self->path, self->file, self->agreed, on_progress, self->cancellable,
                         on_flashed, g_object_ref (self));
  else
    lb_flash_async (self->path, self->firmware, self->agreed, on_progress, self->cancellable,
                    on_flashed, g_object_ref (self));
}

static void
on_start (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LbFlashDialog *self = LB_FLASH_DIALOG (widget);

  g_free (self->path);
  self->path = g_strdup (lb_port_get_path (adw_combo_row_get_selected_item (self->port_row)));
  self->firmware = adw_combo_row_get_selected (self->firmware_row);
  self->agreed = LB_OVERWRITE_NOTHING;
  start (self);
}

static gboolean
select_port (LbFlashDialog *self, const char *path)
{
  GListModel *ports = adw_combo_row_get_model (self->port_row);

  for (guint i = 0; i < g_list_model_get_n_items (ports); i++) {
    g_autoptr (LbPort) port = g_list_model_get_item (ports, i);

    if (path ? g_str_equal (path, lb_port_get_path (port)) : lb_port_is_nano_adapter (port)) {
      adw_combo_row_set_selected (self->port_row, i);
      return TRUE;
    }
  }
  return FALSE;
}

/* A Nano that is plugged in while the dialog is open is the one to flash. */
static void
on_port_appeared (LbFlashDialog *self, LbPort *port)
{
  if (!self->cancellable && gtk_widget_get_visible (GTK_WIDGET (self)))
    select_port (self, lb_port_get_path (port));
}

static void
on_stop (gpointer self)
{
  gtk_window_destroy (self);
}

static gboolean
lb_flash_dialog_close_request (GtkWindow *window)
{
  if (!LB_FLASH_DIALOG (window)->cancellable)
    return GDK_EVENT_PROPAGATE;
  lb_dialogs_confirm (
      window, _ ("Stop Flashing?"),
      _ ("The Nano comes to no harm, but may do nothing until it is flashed again."), _ ("_Stop"),
      TRUE, on_stop, window, NULL);
  return GDK_EVENT_STOP;
}

static void
lb_flash_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (LB_FLASH_DIALOG (widget)->cancellable);
  GTK_WIDGET_CLASS (lb_flash_dialog_parent_class)->unrealize (widget);
}

static void
lb_flash_dialog_finalize (GObject *object)
{
  LbFlashDialog *self = LB_FLASH_DIALOG (object);

  g_object_unref (self->connection);
  g_free (self->path);
  g_free (self->file);
  G_OBJECT_CLASS (lb_flash_dialog_parent_class)->finalize (object);
}

static void
lb_flash_dialog_class_init (LbFlashDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lb_flash_dialog_finalize;
  widget_class->unrealize = lb_flash_dialog_unrealize;
  GTK_WINDOW_CLASS (klass)->close_request = lb_flash_dialog_close_request;

  gtk_widget_class_install_action (widget_class, "flash.start", NULL, on_start);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LB_RESOURCE_PATH "/connection/flash-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, done);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, port_row);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, firmware_row);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, file_row);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, status);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, copy_note);
  gtk_widget_class_bind_template_child (widget_class, LbFlashDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, show_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_file);
}

static void
lb_flash_dialog_init (LbFlashDialog *self)
{
  g_autoptr (GtkExpression) name = gtk_cclosure_expression_new (
      G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (lb_indicator_format_port), NULL, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  adw_combo_row_set_expression (self->port_row, name);
}

static gboolean
is_on_usb (gpointer port, gpointer data)
{
  return port && lb_port_get_vendor (port) != 0;
}

/* The ports on USB, after any other that the user has named. */
static GListModel *
list_ports (LbConnection *connection, const char *named)
{
  LbPortList *all = lb_connection_get_ports (connection);
  GtkFilter *filter = GTK_FILTER (gtk_custom_filter_new (is_on_usb, NULL, NULL));
  g_autoptr (GtkFilterListModel) usb =
      gtk_filter_list_model_new (g_object_ref (G_LIST_MODEL (all)), filter);
  GListStore *lists = g_list_store_new (G_TYPE_LIST_MODEL);
  g_autoptr (GListStore) extra = g_list_store_new (LB_TYPE_PORT);
  g_autoptr (LbPort) port = named ? lb_port_new (named, 0, 0, NULL, NULL) : NULL;

  if (port && !is_on_usb (lb_port_list_find (all, named), NULL) && lb_port_system_has (named))
    g_list_store_append (extra, port);
  g_list_store_append (lists, extra);
  g_list_store_append (lists, usb);
  return G_LIST_MODEL (gtk_flatten_list_model_new (G_LIST_MODEL (lists)));
}

GtkWindow *
lb_flash_dialog_new (GtkWindow *parent, LbConnection *connection)
{
  LbFlashDialog *self = g_object_new (LB_TYPE_FLASH_DIALOG, "transient-for", parent, NULL);
  g_autofree char *path = find_port_in_use (connection);
  g_autoptr (GListModel) ports = list_ports (connection, path);

  self->connection = g_object_ref (connection);
  adw_combo_row_set_model (self->port_row, ports);
  if (!select_port (self, path))
    select_port (self, NULL);
  g_signal_connect_object (lb_connection_get_ports (connection), "appeared",
                           G_CALLBACK (on_port_appeared), self, G_CONNECT_SWAPPED);
  show_choice (self);
  return GTK_WINDOW (self);
}

void
lb_flash_dialog_choose_cell (LbFlashDialog *self)
{
  adw_combo_row_set_selected (self->firmware_row, LB_FIRMWARE_CELL);
}

void
lb_flash_dialog_update_bridge (LbFlashDialog *self)
{
  g_autofree char *path = find_port_in_use (self->connection);

  adw_combo_row_set_selected (self->firmware_row, LB_FIRMWARE_BRIDGE);
  if (path && select_port (self, path))
    gtk_widget_activate_action (GTK_WIDGET (self), "flash.start", NULL);
}
