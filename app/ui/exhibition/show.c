#include "ui/exhibition/show.h"

#include "ui/desktop.h"
#include "ui/exhibition/poster.h"
#include "ui/feature.h"

struct _LbShow {
  GObject parent_instance;

  LbWindow *window;
  LbPoster *poster;

  /* These are set during an exhibition. */
  LbLoan *loan;
  LbExhibition *exhibition;
  GtkApplication *application;
  LbAwake *awake;
  gboolean was_full_screen;
  char *code; /* that ends it, or NULL for Escape */
  GString *typed;
};

G_DEFINE_FINAL_TYPE (LbShow, lb_show, G_TYPE_OBJECT)

static void
on_logged (LbExhibition *exhibition, const char *message)
{
  g_message ("%s", message);
}

static void
unlock (LbShow *self)
{
  g_clear_pointer (&self->code, g_free);
  g_string_truncate (self->typed, 0);
}

static void
show_hint (LbShow *self)
{
  lb_poster_show_hint (self->poster, self->code ? _ ("Type the keeper’s code to end the exhibition")
                                                : _ ("Press Esc to end the exhibition"));
}

static void
take_screen (LbShow *self)
{
  GtkWindow *window = GTK_WINDOW (self->window);
  g_autoptr (GSettings) settings = lb_window_new_settings (self->window, "exhibition");

  self->code = g_settings_get_string (settings, "exit-code");
  if (!*self->code)
    unlock (self);

  self->was_full_screen = gtk_window_is_fullscreen (window);
  lb_window_set_chrome (self->window, FALSE);
  gtk_window_fullscreen (window);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (window), "none");

  self->application = gtk_window_get_application (window);
  lb_listen (self->application, "query-end", unlock, self);
  self->awake =
      lb_desktop_keep_awake (window, GTK_APPLICATION_INHIBIT_IDLE | GTK_APPLICATION_INHIBIT_SUSPEND,
                             _ ("An exhibition is running"));
  if (!self->awake)
    g_message (
        "%s",
        _ ("This desktop does not let Lifebridge keep the screen awake. Switch off screen blanking in its settings."));
}

gboolean
lb_show_start (LbShow *self, LbPlaylist *playlist, GError **error)
{
  g_autoptr (LbPlaylist) owned = playlist;
  g_autoptr (LbExhibition) before = self->exhibition;

  if (!before) {
    self->loan =
        lb_world_borrow (lb_window_get_world (self->window), LB_BORROWER_EXHIBITION, error);
    if (!self->loan)
      return FALSE;
    take_screen (self);
  }
  self->exhibition = lb_exhibition_new (self->loan, lb_window_get_connection (self->window),
                                        g_steal_pointer (&owned), TRUE);
  g_signal_connect (self->exhibition, "logged", G_CALLBACK (on_logged), NULL);
  lb_poster_set_exhibition (self->poster, self->exhibition);
  show_hint (self);
  return TRUE;
}

static void
end_exhibition (LbShow *self)
{
  lb_poster_set_exhibition (self->poster, NULL);
  g_clear_object (&self->exhibition);
  g_clear_pointer (&self->loan, lb_loan_return);
  unlock (self);
  g_signal_handlers_disconnect_by_func (self->application, unlock, self);
  g_clear_pointer (&self->awake, lb_desktop_let_sleep);
}

static void
give_screen_back (LbShow *self)
{
  gtk_widget_set_cursor (GTK_WIDGET (self->window), NULL);
  if (!self->was_full_screen)
    gtk_window_unfullscreen (GTK_WINDOW (self->window));
  lb_window_set_chrome (self->window, TRUE);
}

/* Returns whether the keys so far end in the code. */
static gboolean
type_code (LbShow *self, guint key)
{
  gunichar letter = gdk_keyval_to_unicode (key);

  if (g_unichar_isprint (letter))
    g_string_append_unichar (self->typed, letter);
  g_string_erase (self->typed, 0,
                  MAX ((gssize) self->typed->len - (gssize) strlen (self->code), 0));
  return g_str_equal (self->typed->str, self->code);
}

static gboolean
on_key (LbShow *self, guint key)
{
  if (!self->exhibition)
    return GDK_EVENT_PROPAGATE;
  if (self->code ? type_code (self, key) : key == GDK_KEY_Escape) {
    /* First, so that a failure to bring the world back can be shown. */
    give_screen_back (self);
    end_exhibition (self);
  } else {
    show_hint (self);
  }
  return GDK_EVENT_STOP;
}

static gboolean
on_close_request (LbShow *self)
{
  if (self->code)
    show_hint (self);
  return self->code != NULL;
}

static void
lb_show_dispose (GObject *object)
{
  LbShow *self = LB_SHOW (object);

  if (self->exhibition)
    end_exhibition (self);
  g_clear_object (&self->poster);
  G_OBJECT_CLASS (lb_show_parent_class)->dispose (object);
}

static void
lb_show_finalize (GObject *object)
{
  g_string_free (LB_SHOW (object)->typed, TRUE);
  G_OBJECT_CLASS (lb_show_parent_class)->finalize (object);
}

static void
lb_show_class_init (LbShowClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lb_show_dispose;
  G_OBJECT_CLASS (class)->finalize = lb_show_finalize;
}

static void
lb_show_init (LbShow *self)
{
  self->typed = g_string_new (NULL);
}

LbWindow *
lb_show_get_window (LbShow *self)
{
  return self->window;
}

LbShow *
lb_show_attach (LbWindow *window)
{
  LbShow *self = g_object_new (LB_TYPE_SHOW, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->window = window;
  self->poster = g_object_ref_sink (
      lb_poster_new (lb_window_get_connection (window), lb_window_get_canvas (window)));
  lb_window_add_widget (window, LB_SLOT_CAPTION, GTK_WIDGET (self->poster));

  gtk_event_controller_set_name (keys, "exhibition");
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  lb_listen (keys, "key-pressed", on_key, self);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  lb_listen (window, "close-request", on_close_request, self);
  lb_window_keep (window, self);
  return self;
}
