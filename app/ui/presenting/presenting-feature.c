/* Presenting: the field, and the lesson if there is one, fill the screen for a projector. */
#include "ui/desktop.h"
#include "ui/feature.h"

#include "ui/lessons/lesson-view.h"
#include "ui/presenting/bar.h"
#include "ui/presenting/clicker.h"
#include "ui/presenting/magnifier.h"

/* The room in which the lesson has the type size of lessons.css: half of 1024×768. */
#define LESSON_WIDTH 512
#define LESSON_HEIGHT 700
/* From this many pixels on, the line under the field has larger type. */
#define TALL_SCREEN 1000

#define LB_TYPE_PRESENTING (lb_presenting_get_type ())
G_DECLARE_FINAL_TYPE (LbPresenting, lb_presenting, LB, PRESENTING, GObject)

struct _LbPresenting {
  GObject parent_instance;

  LbWindow *window;
  const LbLessonStatus *status;
  GtkWidget *lesson;

  LbAwake *awake;
  gboolean was_full_screen;
};

G_DEFINE_FINAL_TYPE (LbPresenting, lb_presenting, G_TYPE_OBJECT)

static void
show_lesson (LbPresenting *self)
{
  gtk_widget_set_visible (self->lesson,
                          lb_window_get_presenting (self->window) && self->status->lesson);
}

static gboolean
is_on_tall_screen (GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));
  GdkMonitor *monitor =
      surface ? gdk_display_get_monitor_at_surface (gdk_surface_get_display (surface), surface)
              : NULL;
  GdkRectangle screen = { 0 };

  if (monitor)
    gdk_monitor_get_geometry (monitor, &screen);
  return screen.height >= TALL_SCREEN;
}

static void
begin (LbPresenting *self)
{
  GtkWindow *window = GTK_WINDOW (self->window);

  self->was_full_screen = gtk_window_is_fullscreen (window);
  gtk_window_fullscreen (window);
  gtk_widget_add_css_class (GTK_WIDGET (window), "presenting");
  if (is_on_tall_screen (window))
    gtk_widget_add_css_class (GTK_WIDGET (window), "tall");
  gtk_window_set_focus (window, NULL);
  self->awake = lb_desktop_keep_awake (window, GTK_APPLICATION_INHIBIT_IDLE, _ ("Presenting"));
}

static void
end (LbPresenting *self)
{
  g_clear_pointer (&self->awake, lb_desktop_let_sleep);
  if (!self->was_full_screen)
    gtk_window_unfullscreen (GTK_WINDOW (self->window));
  gtk_widget_remove_css_class (GTK_WIDGET (self->window), "presenting");
  gtk_widget_remove_css_class (GTK_WIDGET (self->window), "tall");
  gtk_window_set_focus_visible (GTK_WINDOW (self->window), FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (lb_window_get_canvas (self->window)));
}

static void
on_presenting_changed (LbPresenting *self)
{
  (lb_window_get_presenting (self->window) ? begin : end) (self);
  show_lesson (self);
}

/* The desktop has keys of its own to leave the full screen. */
static void
on_full_screen_changed (LbPresenting *self)
{
  if (!gtk_window_is_fullscreen (GTK_WINDOW (self->window)))
    g_object_set (self->window, "presenting", FALSE, NULL);
}

static void
on_present (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_object_set (window, "presenting", !lb_window_get_presenting (window), NULL);
}

static void
lb_presenting_dispose (GObject *object)
{
  g_clear_pointer (&LB_PRESENTING (object)->awake, lb_desktop_let_sleep);
  G_OBJECT_CLASS (lb_presenting_parent_class)->dispose (object);
}

static void
lb_presenting_class_init (LbPresentingClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lb_presenting_dispose;
}

static void
lb_presenting_init (LbPresenting *self)
{
}

void
lb_presenting_attach (LbWindow *window)
{
  static const GActionEntry entry = { .name = "present", .activate = on_present };
  static const LbShortcut shortcuts[] = {
    { N_ ("Start or stop presenting"), "F11", "win.present" },
    { N_ ("Forward, in the lesson or by a generation"), "Page_Down Right", NULL },
    { N_ ("Back, in the lesson or by a generation"), "Page_Up Left", NULL },
    { N_ ("Choose an answer"), "1...6", NULL },
    { N_ ("Draw with the arrow keys and Enter"), "Tab", NULL },
    { N_ ("Black screen"), "period b", NULL },
  };
  LbPresenting *self = g_object_new (LB_TYPE_PRESENTING, NULL);
  LbLessonProgress *progress = lb_window_find_kept (window, LB_TYPE_LESSON_PROGRESS);

  self->window = window;
  self->status = lb_lesson_progress_get_status (progress);
  self->lesson =
      lb_magnifier_new (lb_lesson_view_new (window, progress, TRUE), LESSON_WIDTH, LESSON_HEIGHT);
  gtk_widget_add_css_class (self->lesson, "large-lesson");
  show_lesson (self);

  lb_window_keep (window, self);
  lb_window_add_actions (window, &entry, 1, window);
  lb_window_add_widget (window, LB_SLOT_BESIDE_FIELD, self->lesson);
  lb_window_add_widget (window, LB_SLOT_STATUS, lb_presenting_bar_new (window));
  lb_window_add_shortcuts (window, _ ("Presenting"), shortcuts, G_N_ELEMENTS (shortcuts));
  lb_window_add_menu_item (window, LB_MENU_PRESENT, _ ("Presen_t"), "win.present");
  lb_clicker_attach (window);

  lb_listen (progress, "changed", show_lesson, self);
  lb_listen (window, "notify::presenting", on_presenting_changed, self);
  lb_listen (window, "notify::fullscreened", on_full_screen_changed, self);
}
