#include "ui/connection/indicator.h"

#include "device/port-system.h"
#include "ui/connection/connection-page.h"
#include "ui/feature.h"

struct _LbIndicator {
  AdwBin parent_instance;

  LbConnection *connection;
  LbWorld *world;
  GPtrArray *named_ports; /* paths that were used, which the system may not list */
  GtkWindow *page;        /* weak; made when it is first asked for */

  GtkMenuButton *button;
  GtkWidget *lamp;
  GtkLabel *title, *detail, *advice;
  GMenu *ports, *simulators;
};

G_DEFINE_FINAL_TYPE (LbIndicator, lb_indicator, ADW_TYPE_BIN)

static const int simulated_sizes[] = { 3, 5, 8 };

char *
lb_indicator_format_port (LbPort *port)
{
  g_autofree char *name = g_filename_display_basename (lb_port_get_path (port));

  /* Translators: a USB adapter and its port, as in "CH340 on ttyUSB0". */
  return g_strdup_printf (_ ("%s on %s"), lb_port_get_adapter (port), name);
}

static void
add_choice (GMenu *section, const char *text, const char *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.connect", "s", target);
  g_menu_append_item (section, item);
}

static void
update_ports (LbIndicator *self)
{
  LbPortList *ports = lb_connection_get_ports (self->connection);

  g_menu_remove_all (self->ports);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (ports)); i++) {
    g_autoptr (LbPort) port = g_list_model_get_item (G_LIST_MODEL (ports), i);
    g_autofree char *label = lb_indicator_format_port (port);

    add_choice (self->ports, label, lb_port_get_path (port));
  }
  for (guint i = 0; i < self->named_ports->len; i++) {
    const char *path = self->named_ports->pdata[i];
    g_autofree char *label = g_filename_display_basename (path);

    if (!lb_port_list_find (ports, path) && lb_port_system_has (path))
      add_choice (self->ports, label, path);
  }
  /* There is no such action, which greys the line out. */
  if (g_menu_model_get_n_items (G_MENU_MODEL (self->ports)) == 0)
    g_menu_append (self->ports, _ ("Nothing is plugged in"), "win.no-port");
}

static void
on_popup (GtkMenuButton *button, gpointer self)
{
  update_ports (self);
}

static void
remember_port (LbIndicator *self)
{
  const char *path = lb_connection_get_path (self->connection);

  if (path && !lb_connection_get_simulated (self->connection) && g_utf8_validate (path, -1, NULL) &&
      !g_ptr_array_find_with_equal_func (self->named_ports, path, g_str_equal, NULL))
    g_ptr_array_add (self->named_ports, g_strdup (path));
}

static const char *
choose_lamp (LbConnection *connection)
{
  switch (lb_connection_get_state (connection)) {
  case LB_CONNECTION_NONE:
    return "off";
  case LB_CONNECTION_FAILED:
  case LB_CONNECTION_WAITING:
    return "lost";
  default:
    if (lb_bridge_get_warning (lb_connection_get_bridge (connection))->kind != LB_WARNING_NONE)
      return "warned";
    if (lb_bridge_get_status (lb_connection_get_bridge (connection)) != LB_BRIDGE_READY)
      return "busy";
    return lb_connection_get_simulated (connection) ? "simulated" : "live";
  }
}

/* Of a bridge that is ready, the line under the field says the rest. */
static void
update (LbIndicator *self)
{
  const GError *error = lb_connection_get_error (self->connection);
  const char *title = lb_connection_get_title (self->connection);
  LbBridge *bridge = lb_connection_get_bridge (self->connection);
  g_autofree char *warning = lb_warning_describe (lb_bridge_get_warning (bridge));
  gboolean ready = lb_bridge_get_status (bridge) == LB_BRIDGE_READY;
  const char *detail = ready ? "" : lb_connection_get_detail (self->connection);
  const char *advice = error ? error->message : ready ? title : detail;
  const char *classes[] = { "lamp", choose_lamp (self->connection), NULL };
  g_autoptr (GError) lent = NULL;

  if (warning) {
    detail = lb_warning_get_title (lb_bridge_get_warning (bridge));
    advice = warning;
  }
  if (!lb_world_can (self->world, LB_ABILITY_OPEN, &lent) && !error)
    advice = lent->message;
  gtk_label_set_text (self->title, title);
  g_object_set (self->detail, "label", detail, "visible", *detail != 0, NULL);
  gtk_label_set_text (self->advice, advice);
  gtk_widget_set_css_classes (self->lamp, classes);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail, -1);
  remember_port (self);
}

static void
on_device_menu (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (LB_INDICATOR (self)->button);
}

static void
on_page (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LbIndicator *self = data;

  if (!self->page)
    g_set_weak_pointer (
        &self->page,
        lb_connection_page_new (GTK_WINDOW (gtk_widget_get_root (data)), self->connection));
  gtk_window_present (self->page);
}

static void
lb_indicator_dispose (GObject *object)
{
  LbIndicator *self = LB_INDICATOR (object);

  g_clear_weak_pointer (&self->page);
  g_clear_pointer (&self->named_ports, g_ptr_array_unref);
  /* Otherwise GTK frees the child while the bin still points to it. */
  adw_bin_set_child (ADW_BIN (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), LB_TYPE_INDICATOR);
  G_OBJECT_CLASS (lb_indicator_parent_class)->dispose (object);
}

static void
lb_indicator_class_init (LbIndicatorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lb_indicator_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LB_RESOURCE_PATH "/connection/indicator.ui");
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, button);
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, lamp);
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, title);
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, detail);
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, advice);
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, ports);
  gtk_widget_class_bind_template_child (widget_class, LbIndicator, simulators);
}

static void
lb_indicator_init (LbIndicator *self)
{
  self->named_ports = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, on_popup, self, NULL);
  gtk_popover_menu_add_child (GTK_POPOVER_MENU (gtk_menu_button_get_popover (self->button)),
                              GTK_WIDGET (self->advice), "advice");

  for (gsize i = 0; i < G_N_ELEMENTS (simulated_sizes); i++) {
    int size = simulated_sizes[i];
    g_autofree char *label = g_strdup_printf (_ ("%d×%d cells"), size, size);
    g_autofree char *target = g_strdup_printf ("%dx%d", size, size);

    add_choice (self->simulators, label, target);
  }
}

GtkWidget *
lb_indicator_new (LbWindow *window)
{
  static const GActionEntry actions[] = {
    { .name = "device-menu", .activate = on_device_menu },
    { .name = "connection-page", .activate = on_page },
  };
  LbIndicator *self = g_object_new (LB_TYPE_INDICATOR, NULL);

  self->connection = lb_window_get_connection (window);
  self->world = lb_window_get_world (window);
  lb_window_add_actions (window, actions, G_N_ELEMENTS (actions), self);
  lb_listen (self->connection, "notify", update, self);
  lb_listen (lb_connection_get_bridge (self->connection), "warning", update, self);
  lb_listen (self->world, "notify::borrower", update, self);
  lb_listen (lb_connection_get_ports (self->connection), "items-changed", update_ports, self);
  update (self);
  return GTK_WIDGET (self);
}
