#include "ui/window/window.h"

#include "config.h"
#include "support/paths.h"
#include "ui/desktop.h"
#include "ui/feature.h"
#include "ui/numbers.h"
#include "ui/recent.h"
#include "ui/toast.h"
#include "ui/window/document.h"
#include "ui/window/installation-section.h"
#include "ui/window/mode-switch.h"
#include "ui/window/notices.h"
#include "ui/window/play-bar.h"
#include "ui/window/shortcuts.h"
#include "ui/window/speed-button.h"

#define N_MENUS (LB_MENU_PRESENT + 1)
#define INSTALLATION_ORDER 20

struct _LbWindow {
  AdwApplicationWindow parent_instance;

  LbWorld *world;
  LbConnection *connection;
  GSettings *settings;
  LbDocument *document;
  LbShortcuts *shortcuts;
  gboolean chrome, presenting, closed;
  gboolean toast_on_empty; /* the field had no live cell when the toast was shown */

  GSList *kept;
  GHashTable *orders;   /* of pages and sections, by widget */
  GHashTable *statuses; /* labels, by id */

  LbCanvas *canvas;
  GtkWidget *bar, *speed;

  AdwHeaderBar *header;
  GtkWidget *open_button;
  GtkLabel *file_name, *menu_reason, *summary;
  GtkMenuButton *menu_button;
  LbNotices *notices;
  AdwFlap *flap;
  GtkStack *pages;
  GtkBox *sections, *above_field, *beside_field, *status_line, *status, *bottom;
  GtkOverlay *field;
  LbToast *toast;
  GMenu *recent_menu;
  GMenu *menus[N_MENUS];
  GPtrArray *overlays; /* those that hide with the chrome */
};

G_DEFINE_FINAL_TYPE (LbWindow, lb_window, ADW_TYPE_APPLICATION_WINDOW)

enum {
  PROP_CHROME = 1,
  PROP_PRESENTING,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];

/* The schemas are looked up by hand, so that a build folder and any prefix work alike. */
static GSettings *
new_settings (const char *id)
{
  g_autofree char *folder = lb_paths_find_schemas ();
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own =
      folder ? g_settings_schema_source_new_from_directory (folder, system, TRUE, NULL) : NULL;
  g_autoptr (GSettingsSchema) schema = own ? g_settings_schema_source_lookup (own, id, TRUE) : NULL;

  g_clear_pointer (&own, g_settings_schema_source_unref);
  return schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (id);
}

GSettings *
lb_window_new_settings (LbWindow *self, const char *name)
{
  g_autofree char *id = g_strconcat (LB_APP_ID ".", name, NULL);

  return new_settings (id);
}

GSettings *
lb_window_get_settings (LbWindow *self)
{
  return self->settings;
}

LbWorld *
lb_window_get_world (LbWindow *self)
{
  return self->world;
}

LbConnection *
lb_window_get_connection (LbWindow *self)
{
  return self->connection;
}

LbCanvas *
lb_window_get_canvas (LbWindow *self)
{
  return self->canvas;
}

int
lb_window_count_unknown (LbWindow *self)
{
  return lb_world_get_mode (self->world) == LB_MODE_FIELD
             ? 0
             : lb_grid_count (&lb_world_get_mirror (self->world)->unknown);
}

void
lb_window_keep (LbWindow *self, gpointer object)
{
  self->kept = g_slist_prepend (self->kept, object);
}

gpointer
lb_window_find_kept (LbWindow *self, GType type)
{
  for (GSList *item = self->kept; item; item = item->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (item->data, type))
      return item->data;
  g_return_val_if_reached (NULL);
}

gboolean
lb_window_get_presenting (LbWindow *self)
{
  return self->presenting;
}

gboolean
lb_window_get_chrome (LbWindow *self)
{
  return self->chrome;
}

static void
show_parts (LbWindow *self)
{
  gpointer controls[] = { self->header,
                          self->above_field,
                          self->bar,
                          self->summary,
                          adw_flap_get_flap (self->flap),
                          adw_flap_get_separator (self->flap) };

  for (gsize i = 0; i < G_N_ELEMENTS (controls); i++)
    gtk_widget_set_visible (controls[i], self->chrome && !self->presenting);
  gtk_widget_set_visible (GTK_WIDGET (self->notices), self->chrome);
  gtk_widget_set_visible (GTK_WIDGET (self->bottom), self->chrome);
}

static void
set_presenting (LbWindow *self, gboolean presenting)
{
  if (self->presenting == presenting)
    return;
  self->presenting = presenting;
  show_parts (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PRESENTING]);
}

void
lb_window_set_chrome (LbWindow *self, gboolean chrome)
{
  if (self->chrome == chrome)
    return;
  self->chrome = chrome;
  show_parts (self);
  for (guint i = 0; i < self->overlays->len; i++)
    gtk_widget_set_child_visible (self->overlays->pdata[i], chrome);
  lb_shortcuts_set_enabled (self->shortcuts, chrome);
  lb_toast_dismiss (self->toast);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CHROME]);
}

/* The places that features fill */

static int
get_order (LbWindow *self, GtkWidget *widget)
{
  const int *order = g_hash_table_lookup (self->orders, widget);

  return order ? *order : G_MAXINT;
}

static void
set_order (LbWindow *self, GtkWidget *widget, int order)
{
  g_hash_table_insert (self->orders, widget, g_memdup2 (&order, sizeof order));
}

/* A stack cannot be reordered, so the page is removed and added again. */
static void
move_page_last (GtkStack *pages, GtkWidget *child)
{
  GtkStackPage *page = gtk_stack_get_page (pages, child);
  g_autofree char *name = g_strdup (gtk_stack_page_get_name (page));
  g_autofree char *title = g_strdup (gtk_stack_page_get_title (page));

  g_object_ref (child);
  gtk_stack_remove (pages, child);
  gtk_stack_add_titled (pages, child, name, title);
  g_object_unref (child);
}

void
lb_window_add_page (LbWindow *self, const char *name, const char *title, int order, GtkWidget *page)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->pages));

  set_order (self, page, order);
  gtk_stack_add_titled (self->pages, page, name, title);
  while (child != page) {
    GtkWidget *next = gtk_widget_get_next_sibling (child);

    if (get_order (self, child) > order)
      move_page_last (self->pages, child);
    child = next;
  }
  gtk_stack_set_visible_child (self->pages, gtk_widget_get_first_child (GTK_WIDGET (self->pages)));
}

void
lb_window_show_page (LbWindow *self, const char *name)
{
  set_presenting (self, FALSE);
  gtk_stack_set_visible_child_name (self->pages, name);
  adw_flap_set_reveal_flap (self->flap, TRUE);
}

void
lb_window_add_section (LbWindow *self, int order, GtkWidget *section)
{
  GtkWidget *before = gtk_widget_get_last_child (GTK_WIDGET (self->sections));

  while (before && get_order (self, before) > order)
    before = gtk_widget_get_prev_sibling (before);
  set_order (self, section, order);
  gtk_box_insert_child_after (self->sections, section, before);
}

void
lb_window_add_widget (LbWindow *self, LbSlot slot, GtkWidget *widget)
{
  switch (slot) {
  case LB_SLOT_HEADER_START:
    adw_header_bar_pack_start (self->header, widget);
    break;
  case LB_SLOT_HEADER_END:
    adw_header_bar_pack_end (self->header, widget);
    break;
  case LB_SLOT_BAR:
    gtk_box_insert_child_after (GTK_BOX (self->bar), widget,
                                gtk_widget_get_prev_sibling (self->speed));
    break;
  case LB_SLOT_NOTICE:
    gtk_box_append (GTK_BOX (self->notices), widget);
    break;
  case LB_SLOT_STATUS:
    gtk_box_prepend (self->status_line, widget);
    break;
  case LB_SLOT_BESIDE_FIELD:
    gtk_box_append (self->beside_field, widget);
    break;
  case LB_SLOT_ABOVE_FIELD:
    gtk_box_append (self->above_field, widget);
    break;
  case LB_SLOT_OVER_FIELD:
    g_ptr_array_add (self->overlays, widget);
    gtk_overlay_add_overlay (self->field, widget);
    break;
  case LB_SLOT_CAPTION:
    gtk_overlay_add_overlay (self->field, widget);
    break;
  }
}

void
lb_window_add_menu_item (LbWindow *self, LbMenu menu, const char *label, const char *action)
{
  g_menu_append (self->menus[menu], label, action);
}

/* Actions and keys */

void
lb_window_add_actions (LbWindow *self, const GActionEntry *entries, int count, gpointer data)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, count, data);
}

void
lb_window_add_property_action (LbWindow *self, const char *name, gpointer object,
                               const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

static GSimpleAction *
find_action (LbWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

void
lb_window_set_action_state (LbWindow *self, const char *name, GVariant *state)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (state);

  if (!self->closed)
    g_simple_action_set_state (find_action (self, name), owned);
}

void
lb_window_enable_action (LbWindow *self, const char *name, gboolean enabled)
{
  if (!self->closed)
    g_simple_action_set_enabled (find_action (self, name), enabled);
}

void
lb_window_bind_action (LbWindow *self, const char *name, gpointer source, const char *property)
{
  g_object_bind_property (source, property, find_action (self, name), "enabled",
                          G_BINDING_SYNC_CREATE);
}

void
lb_window_add_shortcuts (LbWindow *self, const char *group, const LbShortcut *shortcuts, int count)
{
  for (int i = 0; i < count; i++)
    lb_shortcuts_add (self->shortcuts, group, &shortcuts[i]);
}

/* Messages */

static gboolean
is_field_empty (LbWindow *self)
{
  return lb_field_get_population (lb_world_get_field (self->world)) == 0;
}

void
lb_window_toast (LbWindow *self, const char *text, const char *button, const char *action)
{
  if (!self->chrome || self->closed)
    return;
  self->toast_on_empty = is_field_empty (self);
  lb_toast_show (self->toast, text, button, action);
}

/* A toast may say that the field is empty, and cells can also come from a touch or a lesson. */
static void
on_world_changed (LbWindow *self)
{
  if (self->toast_on_empty && !self->closed && !is_field_empty (self)) {
    self->toast_on_empty = FALSE;
    lb_toast_dismiss (self->toast);
  }
}

void
lb_window_show_notice (LbWindow *self, const char *id, const char *text, const char *button,
                       const char *action)
{
  if (!self->closed)
    lb_notices_show (self->notices, id, text, button, action);
}

void
lb_window_hide_notice (LbWindow *self, const char *id)
{
  if (!self->closed)
    lb_notices_hide (self->notices, id);
}

void
lb_window_set_status (LbWindow *self, const char *id, const char *text)
{
  GtkWidget *label = g_hash_table_lookup (self->statuses, id);

  if (self->closed || (!label && !text))
    return;
  /* Not hidden for later: GTK 4.8 measures a label wrongly whose type size changed meanwhile. */
  if (!text) {
    gtk_box_remove (self->status, label);
    g_hash_table_remove (self->statuses, id);
    return;
  }
  if (!label) {
    label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "natural-wrap-mode", GTK_NATURAL_WRAP_NONE,
                          "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_box_append (self->status, label);
    g_hash_table_insert (self->statuses, g_strdup (id), label);
  }
  lb_label_update (GTK_LABEL (label), text);
}

void
lb_window_show_error (LbWindow *self, const char *heading, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  /* Nobody is there to close a dialog in an exhibition. */
  if (self->chrome && !self->closed)
    lb_dialogs_tell (GTK_WINDOW (self), heading, error->message);
  else
    g_message ("%s: %s", heading, error->message);
}

/* Files */

gboolean
lb_window_load_pattern (LbWindow *self, const LbPattern *pattern)
{
  return lb_document_load_pattern (self->document, pattern);
}

void
lb_window_open_file (LbWindow *self, GFile *file)
{
  lb_document_open (self->document, file);
}

void
lb_window_open_built_in (LbWindow *self, const char *name)
{
  lb_document_open_built_in (self->document, name);
}

void
lb_window_show_folder (LbWindow *self, const char *path)
{
  g_mkdir_with_parents (path, 0755);
  lb_desktop_show_folder (GTK_WINDOW (self), path);
}

void
lb_window_add_opener (LbWindow *self, const LbFileKind *kind, LbFileFunc open, gpointer data)
{
  lb_document_add_opener (self->document, kind, open, data);
}

static void
update_title (LbWindow *self)
{
  GFile *file = lb_document_get_file (self->document);
  g_autofree char *place = file ? g_file_get_parse_name (file) : NULL;
  g_autofree char *name = lb_document_dup_title (self->document);
  g_autofree char *title =
      name ? g_strdup_printf ("%s – %s", name, g_get_application_name ()) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title ? title : g_get_application_name ());
  g_object_set (self->file_name, "label", name, "tooltip-text", place, "visible", file != NULL,
                NULL);
}

/* A menu item has no tooltip, so the menu itself says why some are greyed out. */
static void
explain_loan (LbWindow *self)
{
  g_autoptr (GError) reason = NULL;

  if (self->closed)
    return;
  lb_world_can (self->world, LB_ABILITY_OPEN, &reason);
  g_object_set (self->menu_reason, "label", reason ? reason->message : NULL, "visible",
                reason != NULL, NULL);
  gtk_widget_set_sensitive (self->open_button, !reason);
  lb_control_explain (self->open_button, self->world, LB_ABILITY_OPEN,
                      _ ("Open a Pattern or World"));
}

static void
fill_recent_menu (GMenu *menu)
{
  lb_recent_fill_menu (menu, "win.open-uri");
}

static void
on_opened (LbWindow *self, GFile *file)
{
  lb_recent_add (file);
}

static gboolean
on_drop (LbWindow *self, const GValue *value)
{
  g_autoptr (GError) reason = NULL;

  if (!lb_world_can (self->world, LB_ABILITY_OPEN, &reason)) {
    lb_window_toast (self, reason->message, NULL, NULL);
    return FALSE;
  }
  lb_window_open_file (self, g_value_get_object (value));
  return TRUE;
}

/* libadwaita 1.2 leaves the halves of a split button without usable names. */
static void
name_half (GtkWidget *half, const char *name)
{
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (half), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (half), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
set_up_files (LbWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  self->document = lb_document_new (self);
  lb_listen (self->document, "changed", update_title, self);

  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));

  name_half (gtk_widget_get_first_child (self->open_button), _ ("Open"));
  name_half (gtk_widget_get_last_child (self->open_button), _ ("Recent Files"));
  g_signal_connect (self, "opened", G_CALLBACK (on_opened), NULL);
  lb_listen (gtk_recent_manager_get_default (), "changed", fill_recent_menu, self->recent_menu);
  fill_recent_menu (self->recent_menu);

  gtk_popover_menu_add_child (GTK_POPOVER_MENU (gtk_menu_button_get_popover (self->menu_button)),
                              GTK_WIDGET (self->menu_reason), "reason");
  lb_listen (self->world, "notify::borrower", explain_loan, self);
  explain_loan (self);
}

/* The canvas */

static void
on_canvas_message (LbWindow *self, const char *text)
{
  lb_window_toast (self, text, NULL, NULL);
}

static void
on_canvas_failed (LbWindow *self, const GError *error)
{
  on_canvas_message (self, error->message);
}

/* The canvas binds these keys itself. Menus show them only if they are bound here too. */
static void
add_canvas_shortcuts (LbWindow *self)
{
  gsize count;
  const LbCanvasShortcut *shortcuts = lb_canvas_get_shortcuts (&count);

  for (gsize i = 0; i < count; i++) {
    const char *own = shortcuts[i].action;
    g_autofree char *action = own ? g_strconcat ("canvas.", own, NULL) : NULL;
    LbShortcut shortcut = { shortcuts[i].title, shortcuts[i].accelerator, action };
    const char *group = _ ("Editing");

    if (!own || g_str_has_prefix (own, "tool"))
      group = _ ("Tools");
    else if (g_str_has_prefix (own, "zoom") || g_str_equal (own, "fit") ||
             g_str_equal (own, "follow") || g_str_equal (own, "counts") ||
             g_str_equal (own, "changes"))
      group = _ ("View");
    lb_window_add_shortcuts (self, group, &shortcut, 1);
  }
}

/* A menu that closes on a submenu turns back to its first page, and in GTK 4.8 takes the focus
 * with it. No key would work until the next click. */
static void
on_focus_changed (LbWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *popover = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  if (popover && !gtk_widget_get_visible (popover) && !self->closed)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
set_up_canvas (LbWindow *self)
{
  GtkWidget *canvas = lb_canvas_new (self->world);

  self->canvas = LB_CANVAS (canvas);
  gtk_overlay_set_child (self->field, canvas);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas",
                                  lb_canvas_get_actions (self->canvas));
  g_settings_bind (self->settings, "look", canvas, "look", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (self->settings, "palette", canvas, "palette", G_SETTINGS_BIND_DEFAULT);
  g_object_bind_property (self, "chrome", canvas, "interactive", G_BINDING_DEFAULT);
  g_object_bind_property (self, "presenting", canvas, "presenting", G_BINDING_DEFAULT);
  g_signal_connect_swapped (canvas, "message", G_CALLBACK (on_canvas_message), self);
  g_signal_connect_swapped (canvas, "failed", G_CALLBACK (on_canvas_failed), self);
  add_canvas_shortcuts (self);
  gtk_window_set_focus (GTK_WINDOW (self), canvas);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_changed), NULL);
}

/* The window itself */

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lb_dialogs_about (self);
}

static void
on_close (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close (self);
}

static void
on_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lb_window_show_page (self, g_variant_get_string (parameter, NULL));
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lb_shortcuts_show (LB_WINDOW (self)->shortcuts);
}

static void
on_scheme_changed (LbWindow *self)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_enum (self->settings, "color-scheme"));
}

static void
set_up_actions (LbWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "about", .activate = on_about },
    { .name = "close", .activate = on_close },
    { .name = "page", .activate = on_page, .parameter_type = "s" },
    { .name = "shortcuts", .activate = on_shortcuts },
  };
  static const LbShortcut shortcuts[] = {
    { N_ ("Show or hide the sidebar"), "F9", "win.sidebar" },
    { N_ ("Main menu"), "F10", NULL },
    { N_ ("Keyboard shortcuts"), "<Control>question", "win.shortcuts" },
    { N_ ("Quit"), "<Control>q <Control>w", "win.close" },
  };
  g_autoptr (GAction) sidebar = g_settings_create_action (self->settings, "sidebar");
  g_autoptr (GAction) scheme = g_settings_create_action (self->settings, "color-scheme");

  lb_window_add_actions (self, entries, G_N_ELEMENTS (entries), self);
  lb_window_add_shortcuts (self, _ ("General"), shortcuts, G_N_ELEMENTS (shortcuts));
  g_action_map_add_action (G_ACTION_MAP (self), sidebar);
  g_action_map_add_action (G_ACTION_MAP (self), scheme);
}

/* Some window managers take a window out of the maximized state for the full screen. */
static GVariant *
store_maximized (const GValue *value, const GVariantType *type, gpointer data)
{
  LbWindow *self = data;

  return self->chrome && !self->presenting ? g_variant_new_boolean (g_value_get_boolean (value))
                                           : NULL;
}

/* Not in init, after which GTK sets "maximized" to its default. The size is read only once, or two
 * windows would resize each other. */
static void
apply_settings (LbWindow *self)
{
  g_settings_bind (self->settings, "width", self, "default-width", G_SETTINGS_BIND_GET_NO_CHANGES);
  g_settings_bind (self->settings, "height", self, "default-height",
                   G_SETTINGS_BIND_GET_NO_CHANGES);
  g_settings_bind_with_mapping (self->settings, "maximized", self, "maximized",
                                G_SETTINGS_BIND_GET_NO_CHANGES, NULL, store_maximized, self, NULL);
  g_settings_bind (self->settings, "sidebar", self->flap, "reveal-flap", G_SETTINGS_BIND_DEFAULT);
  lb_listen (self->settings, "changed::color-scheme", on_scheme_changed, self);
  on_scheme_changed (self);
}

static void
set_up_bars (LbWindow *self)
{
  self->bar = lb_play_bar_new (self);
  self->speed = lb_speed_button_new (self);
  gtk_box_append (GTK_BOX (self->bar), self->speed);
  gtk_box_append (self->bottom, self->bar);
  adw_header_bar_set_title_widget (self->header, lb_mode_switch_new (self));

  g_object_bind_property (self->world, "summary", self->summary, "label", G_BINDING_SYNC_CREATE);
  /* What a toast says or offers, such as Undo, is out of date after these. */
  lb_listen (self->world, "edited", lb_toast_dismiss, self->toast);
  lb_listen (self->world, "notify::mode", lb_toast_dismiss, self->toast);
  lb_listen (self->world, "changed", on_world_changed, self);
}

static void
lb_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  LbWindow *self = LB_WINDOW (object);

  g_value_set_boolean (value, id == PROP_CHROME ? self->chrome : self->presenting);
}

static void
lb_window_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  (id == PROP_CHROME ? lb_window_set_chrome : set_presenting) (LB_WINDOW (object),
                                                               g_value_get_boolean (value));
}

static void
dispose_of (gpointer object)
{
  g_object_run_dispose (object);
  g_object_unref (object);
}

/* The width does not depend on the height. Asked for it at a given height, a GtkBox with wrapping
 * text tries one width after another, which in GTK 4.8 ends in a critical with some fonts. */
static void
lb_window_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                   int *natural, int *minimum_baseline, int *natural_baseline)
{
  GTK_WIDGET_CLASS (lb_window_parent_class)
      ->measure (widget, orientation, orientation == GTK_ORIENTATION_HORIZONTAL ? -1 : for_size,
                 minimum, natural, minimum_baseline, natural_baseline);
}

/* GTK 4.8 leaks a popover that is open when its window is destroyed. A tooltip that is due then
 * asks for the popover's surface, which is gone. */
static void
close_popovers (GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      close_popovers (child);
  if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
}

static void
lb_window_unmap (GtkWidget *widget)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels (); /* dialogs close with this one */

  /* Hiding a window may take it out of the maximized state, which is not the user's choice. */
  g_settings_unbind (widget, "maximized");
  for (GList *item = windows; item; item = item->next)
    close_popovers (item->data);
  GTK_WIDGET_CLASS (lb_window_parent_class)->unmap (widget);
}

/* Unlike dispose, this runs on every way of closing, whoever still holds a reference. */
static void
lb_window_unrealize (GtkWidget *widget)
{
  LbWindow *self = LB_WINDOW (widget);
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (self));

  g_signal_emit_by_name (self, "closing");
  g_clear_slist (&self->kept, dispose_of);
  g_object_run_dispose (G_OBJECT (self->document));
  self->closed = TRUE;
  /* Actions are bound to the world, which may outlive the window. */
  for (char **name = actions; *name; name++)
    g_action_map_remove_action (G_ACTION_MAP (self), *name);
  lb_world_pause (self->world);
  lb_connection_use_nothing (self->connection);
  GTK_WIDGET_CLASS (lb_window_parent_class)->unrealize (widget);
}

static void
lb_window_dispose (GObject *object)
{
  GtkMenuButton *button = LB_WINDOW (object)->menu_button;
  gpointer menu = NULL;

  if (button)
    g_set_weak_pointer (&menu, gtk_menu_button_get_popover (button));
  G_OBJECT_CLASS (lb_window_parent_class)->dispose (object);
  gtk_widget_dispose_template (GTK_WIDGET (object), LB_TYPE_WINDOW);
  /* GTK 4.8 also leaks a menu that has closed on a submenu; see close_popovers(). */
  if (menu)
    g_object_run_dispose (menu);
}

static void
lb_window_finalize (GObject *object)
{
  LbWindow *self = LB_WINDOW (object);

  g_object_unref (self->settings);
  g_object_unref (self->document);
  lb_shortcuts_free (self->shortcuts);
  g_hash_table_unref (self->orders);
  g_hash_table_unref (self->statuses);
  g_ptr_array_unref (self->overlays);
  g_object_unref (self->world);
  g_object_unref (self->connection);
  G_OBJECT_CLASS (lb_window_parent_class)->finalize (object);
}

static void
lb_window_class_init (LbWindowClass *class)
{
  static const char *const menus[N_MENUS] = {
    "file_menu", "export_menu", "edit_menu", "view_menu", "installation_menu", "present_menu",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->get_property = lb_window_get_property;
  object_class->set_property = lb_window_set_property;
  object_class->dispose = lb_window_dispose;
  object_class->finalize = lb_window_finalize;
  widget_class->measure = lb_window_measure;
  widget_class->unmap = lb_window_unmap;
  widget_class->unrealize = lb_window_unrealize;

  properties[PROP_CHROME] =
      g_param_spec_boolean ("chrome", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  properties[PROP_PRESENTING] =
      g_param_spec_boolean ("presenting", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
  g_signal_new ("exhibit", LB_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_FILE);
  g_signal_new ("closing", LB_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("opened", LB_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_FILE);

  g_type_ensure (LB_TYPE_NOTICES);
  g_type_ensure (LB_TYPE_TOAST);
  gtk_widget_class_set_template_from_resource (widget_class, LB_RESOURCE_PATH "/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, LbWindow, header);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, file_name);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, menu_reason);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, flap);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, sections);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, above_field);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, beside_field);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, field);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, status_line);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, status);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, bottom);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, toast);
  gtk_widget_class_bind_template_child (widget_class, LbWindow, recent_menu);
  for (gsize i = 0; i < N_MENUS; i++)
    gtk_widget_class_bind_template_child_full (
        widget_class, menus[i], FALSE, G_STRUCT_OFFSET (LbWindow, menus) + i * sizeof (GMenu *));
}

static void
lb_window_init (LbWindow *self)
{
  self->chrome = TRUE;
  self->settings = new_settings (LB_APP_ID);
  self->shortcuts = lb_shortcuts_new (GTK_WINDOW (self));
  self->orders = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->statuses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->overlays = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

LbWindow *
lb_window_new (GtkApplication *application, LbWorld *world, LbConnection *connection)
{
  LbWindow *self = g_object_new (LB_TYPE_WINDOW, "application", application, NULL);

  self->world = g_object_ref (world);
  self->connection = g_object_ref (connection);
  apply_settings (self);
  set_up_bars (self);
  set_up_files (self);
  set_up_actions (self);
  set_up_canvas (self);
  lb_window_add_section (self, INSTALLATION_ORDER, lb_installation_section_new (self));
  lb_features_attach (self);
  return self;
}
