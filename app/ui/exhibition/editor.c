#include "ui/exhibition/editor.h"

#include "formats/formats.h"
#include "formats/stored.h"
#include "library/library.h"
#include "ui/desktop.h"
#include "ui/exhibition/caption-row.h"
#include "ui/exhibition/keeper-group.h"
#include "ui/exhibition/playlist-row.h"
#include "ui/exhibition/standalone-group.h"
#include "ui/feature.h"
#include "ui/toast.h"

/* The playlist is saved when the user has stopped typing for this long. */
#define SAVE_DELAY_MS 700

#define LB_TYPE_PLAYLIST_EDITOR (lb_playlist_editor_get_type ())
G_DECLARE_FINAL_TYPE (LbPlaylistEditor, lb_playlist_editor, LB, PLAYLIST_EDITOR, AdwWindow)

struct _LbPlaylistEditor {
  AdwWindow parent_instance;

  LbWindow *window;
  LbPlaylist *playlist;
  char *path; /* NULL until the first change */
  guint save_timer;
  gboolean unsaved;
  gboolean warned;          /* that saving fails, which is not said again at every key */
  LbPlaylistEntry *removed; /* for Undo */
  guint removed_from;

  AdwWindowTitle *title;
  LbToast *toast;
  GtkListBox *entries, *titles, *visitor_captions;
  GMenu *built_in_menu;
  GtkEditable *languages;
  GtkAdjustment *speed, *quiet;
  GtkWidget *start;
  GtkSwitch *autostart;
  LbStandaloneGroup *standalone;
  LbKeeperGroup *keeper;
};

G_DEFINE_FINAL_TYPE (LbPlaylistEditor, lb_playlist_editor, ADW_TYPE_WINDOW)

const LbFileKind lb_playlist_kind = { N_ ("Lifebridge Playlist"), LB_PLAYLIST_SUFFIX };

/* Files */

static void
use_path (LbPlaylistEditor *self, const char *path)
{
  g_autoptr (GSettings) settings = lb_window_new_settings (self->window, "exhibition");
  g_autofree char *name =
      path ? g_filename_display_basename (path) : g_strdup (_ ("The built-in tour"));
  g_autofree char *old_path = self->path;

  self->path = g_strdup (path);
  g_settings_set (settings, "playlist", "^ay", path ? path : "");
  adw_window_title_set_subtitle (self->title, name);
}

static char *
make_unused_path (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "lifebridge", NULL);

  g_mkdir_with_parents (folder, 0700);
  for (int n = 1;; n++) {
    g_autofree char *path = g_strdup_printf ("%s/exhibition-%d." LB_PLAYLIST_SUFFIX, folder, n);

    if (!g_file_test (path, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&path);
  }
}

static gboolean
save_to (LbPlaylistEditor *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->save_timer, g_source_remove);
  if (!lb_playlist_save (self->playlist, path, &error)) {
    lb_dialogs_tell (GTK_WINDOW (self), _ ("Could Not Save the Playlist"), error->message);
    return FALSE;
  }
  self->unsaved = FALSE;
  use_path (self, path);
  return TRUE;
}

static gboolean
save_changes (LbPlaylistEditor *self)
{
  g_autofree char *path = NULL;

  if (!self->unsaved)
    return TRUE;
  path = self->path ? g_strdup (self->path) : make_unused_path ();
  self->warned = !save_to (self, path);
  return !self->warned;
}

static gboolean
on_save_timer (gpointer data)
{
  LbPlaylistEditor *self = data;

  self->save_timer = 0;
  if (!self->warned)
    save_changes (self);
  return G_SOURCE_REMOVE;
}

static void
note_change (LbPlaylistEditor *self)
{
  self->unsaved = TRUE;
  g_clear_handle_id (&self->save_timer, g_source_remove);
  self->save_timer = g_timeout_add (SAVE_DELAY_MS, on_save_timer, self);
}

static void
save_as (GFile *file, gpointer data)
{
  LbPlaylistEditor *self = data;
  g_autofree char *path = lb_stored_get_path (file);

  self->warned &= !save_to (self, path);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lb_dialogs_save (self, _ ("Save the Playlist"), _ ("Exhibition"), &lb_playlist_kind, 1, save_as,
                   self, NULL);
}

static void
open_other (GFile *file, gpointer data)
{
  LbWindow *window = LB_PLAYLIST_EDITOR (data)->window;

  if (!save_changes (data))
    return;
  gtk_window_destroy (data);
  lb_window_open_file (window, file);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lb_dialogs_open (self, _ ("Open a Playlist"), &lb_playlist_kind, 1, open_other, self, NULL);
}

static void
on_start (LbPlaylistEditor *self)
{
  LbWindow *window = self->window;

  if (!save_changes (self))
    return;
  gtk_window_destroy (GTK_WINDOW (self));
  g_signal_emit_by_name (window, "exhibit", NULL);
}

static void
update_start (LbPlaylistEditor *self, GParamSpec *property, LbWorld *world)
{
  gtk_widget_set_sensitive (self->start,
                            lb_control_explain (self->start, world, LB_ABILITY_OPEN, NULL));
}

/* Adding, moving and removing patterns */

static void
remove_rows (GtkListBox *list, int first)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, first)))
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

/* The list keeps its first row. */
static void
make_caption_rows (LbPlaylistEditor *self, GtkListBox *list, const char *title, GHashTable *texts)
{
  g_autoptr (GList) rows = lb_caption_rows_new (title, texts, self->playlist->languages);

  remove_rows (list, 1);
  for (const GList *item = rows; item; item = item->next) {
    g_signal_connect_swapped (item->data, "changed", G_CALLBACK (note_change), self);
    gtk_list_box_append (list, item->data);
  }
}

/* Makes the rows anew, with the focus on that of `focused`, which may be NULL. */
static void
make_rows (LbPlaylistEditor *self, const LbPlaylistEntry *focused)
{
  remove_rows (self->entries, 0);
  for (guint i = 0; i < self->playlist->entries->len; i++) {
    GtkWidget *row = lb_playlist_row_new (self->playlist, i);

    g_signal_connect_swapped (row, "edited", G_CALLBACK (note_change), self);
    gtk_list_box_append (self->entries, row);
    if (g_ptr_array_index (self->playlist->entries, i) == focused)
      gtk_widget_child_focus (row, GTK_DIR_TAB_FORWARD);
  }
  make_caption_rows (self, self->titles, _ ("Title"), self->playlist->titles);
  make_caption_rows (self, self->visitor_captions, _ ("Caption"), self->playlist->visitor_captions);
}

static void
insert (LbPlaylistEditor *self, LbPlaylistEntry *entry, guint index)
{
  g_ptr_array_insert (self->playlist->entries, MIN (index, self->playlist->entries->len), entry);
  make_rows (self, entry);
  note_change (self);
}

static void
on_add_built_in (GSimpleAction *action, GVariant *id, gpointer self)
{
  insert (self, lb_playlist_entry_new_built_in (g_variant_get_string (id, NULL)), G_MAXUINT);
}

static void
on_add_field (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LbPlaylistEditor *self = data;
  LbWorld *world = lb_window_get_world (self->window);
  LbPattern *pattern = lb_pattern_new_from_field (lb_world_get_field (world));

  /* The installation's own size would leave no room to extend it. */
  if (lb_world_get_mode (world) == LB_MODE_MIRROR)
    pattern->edge = LB_EDGE_INFINITE;
  insert (self, lb_playlist_entry_new (pattern, NULL, _ ("Our own pattern")), G_MAXUINT);
}

typedef struct {
  LbPlaylistEditor *editor;
  GFile *file;
  LbPattern *pattern;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_object_unref (reading->file);
  lb_pattern_free (reading->pattern);
  g_free (reading);
}

static gboolean
read_file (LbWork *work, gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *reading = data;

  reading->pattern = lb_formats_read_file (reading->file, cancellable, error);
  return reading->pattern != NULL;
}

/* The cells go into the playlist, so that it needs no other file on another computer. */
static void
on_file_read (gpointer data)
{
  Reading *reading = data;
  LbPattern *pattern = g_steal_pointer (&reading->pattern);
  g_autofree char *base = g_file_get_basename (reading->file),
                  *name = g_filename_display_name (base);

  insert (reading->editor,
          lb_playlist_entry_new (pattern, NULL, pattern->name ? pattern->name : name), G_MAXUINT);
}

static void
add_file (GFile *file, gpointer self)
{
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){ self, g_object_ref (file), NULL };
  lb_dialogs_run_work (self, _ ("Reading the Pattern"), _ ("Could Not Add the Pattern"), read_file,
                       on_file_read, reading, reading_free);
}

static void
on_add_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lb_dialogs_open (self, _ ("Add a Pattern"), &lb_pattern_files, 1, add_file, self, NULL);
}

static void
move (LbPlaylistEditor *self, GVariant *index, int by)
{
  guint from = g_variant_get_uint32 (index);

  insert (self, g_ptr_array_steal_index (self->playlist->entries, from), from + by);
}

static void
on_earlier (GSimpleAction *action, GVariant *index, gpointer self)
{
  move (self, index, -1);
}

static void
on_later (GSimpleAction *action, GVariant *index, gpointer self)
{
  move (self, index, 1);
}

static void
on_remove (GSimpleAction *action, GVariant *index, gpointer data)
{
  LbPlaylistEditor *self = data;
  g_autoptr (LbPlaylistEntry) removed_before = self->removed;
  g_autofree char *text = NULL;

  self->removed_from = g_variant_get_uint32 (index);
  self->removed = g_ptr_array_steal_index (self->playlist->entries, self->removed_from);
  make_rows (self, NULL);
  note_change (self);
  text = g_strdup_printf (_ ("Removed “%s”"), self->removed->name);
  lb_toast_show (self->toast, text, _ ("_Undo"), "playlist.put-back");
}

static void
on_put_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LbPlaylistEditor *self = data;

  if (self->removed)
    insert (self, g_steal_pointer (&self->removed), self->removed_from);
}

static void
fill_menu (GMenu *menu)
{
  guint count;
  const LbLibraryEntry *patterns = lb_library_get_entries (&count);

  for (LbFamily family = 0; family < LB_N_FAMILIES; family++) {
    g_autoptr (GMenu) submenu = g_menu_new ();

    for (guint i = 0; i < count; i++) {
      g_autofree char *action = g_strconcat ("playlist.add-built-in::", patterns[i].id, NULL);

      if (patterns[i].family == family)
        g_menu_append (submenu, patterns[i].name, action);
    }
    g_menu_append_submenu (menu, lb_family_get_title (family), G_MENU_MODEL (submenu));
  }
}

/* The settings */

static void
on_refused (LbPlaylistEditor *self, const char *reason)
{
  lb_toast_show (self->toast, reason, NULL, NULL);
}

static void
on_languages (LbPlaylistEditor *self)
{
  if (lb_playlist_set_languages (self->playlist, gtk_editable_get_text (self->languages))) {
    make_rows (self, NULL);
    note_change (self);
  } else {
    on_refused (self, _ ("Write language codes, as in “de, en” or “pt_BR”."));
  }
}

static void
on_number (LbPlaylistEditor *self, GtkAdjustment *adjustment)
{
  double *number =
      adjustment == self->speed ? &self->playlist->speed : &self->playlist->quiet_seconds;

  *number = gtk_adjustment_get_value (adjustment);
  note_change (self);
}

static void
on_autostart (LbPlaylistEditor *self)
{
  g_autoptr (GError) error = NULL;
  gboolean wanted = gtk_switch_get_active (self->autostart);

  if (wanted != lb_desktop_get_autostart () && !lb_desktop_set_autostart (wanted, &error)) {
    gtk_switch_set_active (self->autostart, !wanted);
    lb_dialogs_tell (GTK_WINDOW (self), _ ("Could Not Change What Starts at Login"),
                     error->message);
  }
}

/* After a warning, the user may leave all the same. */
static gboolean
lb_playlist_editor_close_request (GtkWindow *window)
{
  LbPlaylistEditor *self = LB_PLAYLIST_EDITOR (window);

  if (!self->warned && !save_changes (self))
    return GDK_EVENT_STOP;
  return GTK_WINDOW_CLASS (lb_playlist_editor_parent_class)->close_request (window);
}

static void
lb_playlist_editor_dispose (GObject *object)
{
  LbPlaylistEditor *self = LB_PLAYLIST_EDITOR (object);

  /* The main window has closed before the last change was saved. */
  if (self->save_timer && self->path)
    lb_playlist_save (self->playlist, self->path, NULL);
  g_clear_handle_id (&self->save_timer, g_source_remove);
  G_OBJECT_CLASS (lb_playlist_editor_parent_class)->dispose (object);
  gtk_widget_dispose_template (GTK_WIDGET (self), LB_TYPE_PLAYLIST_EDITOR);
}

static void
lb_playlist_editor_finalize (GObject *object)
{
  LbPlaylistEditor *self = LB_PLAYLIST_EDITOR (object);

  g_clear_handle_id (&self->save_timer, g_source_remove);
  lb_playlist_free (self->playlist);
  lb_playlist_entry_free (self->removed);
  g_free (self->path);
  G_OBJECT_CLASS (lb_playlist_editor_parent_class)->finalize (object);
}

static void
lb_playlist_editor_class_init (LbPlaylistEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lb_playlist_editor_dispose;
  G_OBJECT_CLASS (class)->finalize = lb_playlist_editor_finalize;
  GTK_WINDOW_CLASS (class)->close_request = lb_playlist_editor_close_request;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (LB_TYPE_TOAST);
  g_type_ensure (LB_TYPE_KEEPER_GROUP);
  g_type_ensure (LB_TYPE_STANDALONE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LB_RESOURCE_PATH "/exhibition/editor.ui");
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, title);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, toast);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, entries);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, visitor_captions);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, built_in_menu);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, languages);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, speed);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, quiet);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, autostart);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, start);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, standalone);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, keeper);
  gtk_widget_class_bind_template_child (widget_class, LbPlaylistEditor, titles);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
  gtk_widget_class_bind_template_callback (widget_class, on_languages);
  gtk_widget_class_bind_template_callback (widget_class, note_change);
  gtk_widget_class_bind_template_callback (widget_class, on_refused);
}

static void
lb_playlist_editor_init (LbPlaylistEditor *self)
{
  static const GActionEntry entries[] = {
    { .name = "open", .activate = on_open },
    { .name = "save-as", .activate = on_save_as },
    { .name = "add-built-in", .activate = on_add_built_in, .parameter_type = "s" },
    { .name = "add-field", .activate = on_add_field },
    { .name = "add-file", .activate = on_add_file },
    { .name = "earlier", .activate = on_earlier, .parameter_type = "u" },
    { .name = "later", .activate = on_later, .parameter_type = "u" },
    { .name = "remove", .activate = on_remove, .parameter_type = "u" },
    { .name = "put-back", .activate = on_put_back },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  fill_menu (self->built_in_menu);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "playlist", G_ACTION_GROUP (actions));
  gtk_switch_set_active (self->autostart, lb_desktop_get_autostart ());
  g_signal_connect_swapped (self->autostart, "notify::active", G_CALLBACK (on_autostart), self);
}

void
lb_playlist_editor_present (LbWindow *window, LbPlaylist *playlist, const char *path)
{
  LbPlaylistEditor *self = g_object_new (LB_TYPE_PLAYLIST_EDITOR, "transient-for", window, NULL);
  g_autofree char *languages = g_strjoinv (", ", playlist->languages);
  g_autoptr (GSettings) settings = lb_window_new_settings (window, "exhibition");

  self->window = window;
  self->playlist = playlist;
  use_path (self, path);
  gtk_editable_set_text (self->languages, languages);
  gtk_adjustment_set_value (self->speed, playlist->speed);
  gtk_adjustment_set_value (self->quiet, playlist->quiet_seconds);
  g_signal_connect_swapped (self->speed, "value-changed", G_CALLBACK (on_number), self);
  g_signal_connect_swapped (self->quiet, "value-changed", G_CALLBACK (on_number), self);
  lb_listen (lb_window_get_world (window), "notify::can-open", update_start, self);
  update_start (self, NULL, lb_window_get_world (window));
  lb_keeper_group_connect (self->keeper, &playlist->hours, settings);
  lb_standalone_group_connect (self->standalone, lb_window_get_world (window), playlist);
  make_rows (self, NULL);
  gtk_window_present (GTK_WINDOW (self));
}
