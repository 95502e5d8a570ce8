#include "device/port-list.h"

#include "device/port-system.h"

struct _LbPortList {
  GObject parent_instance;

  GPtrArray *ports;
  LbPortWatch *watch;
};

static void lb_port_list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LbPortList, lb_port_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, lb_port_list_model_init))

static guint appeared_signal;

/* By file-name order, which puts ttyUSB2 before ttyUSB10. */
static gboolean
comes_before (LbPort *a, LbPort *b)
{
  g_autofree char *key_a = g_utf8_collate_key_for_filename (lb_port_get_path (a), -1);
  g_autofree char *key_b = g_utf8_collate_key_for_filename (lb_port_get_path (b), -1);

  return strcmp (key_a, key_b) < 0;
}

static void
insert (LbPortList *self, LbPort *port)
{
  guint position = 0;

  while (position < self->ports->len && comes_before (self->ports->pdata[position], port))
    position++;
  g_ptr_array_insert (self->ports, position, g_object_ref (port));
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, 1);
  g_signal_emit (self, appeared_signal, 0, port);
}

/* The kernel's list may lag behind the device files, and in a container it is the host's. */
static void
add_new_ports (LbPortList *self)
{
  g_autoptr (GPtrArray) present = lb_port_system_list ();

  for (guint i = 0; i < present->len; i++) {
    const char *path = lb_port_get_path (present->pdata[i]);

    if (!lb_port_list_find (self, path) && lb_port_system_has (path))
      insert (self, present->pdata[i]);
  }
}

static void
on_devices_changed (const char *gone, gpointer data)
{
  g_autoptr (LbPortList) self = g_object_ref (data);
  guint position;

  if (!gone) {
    add_new_ports (self);
  } else if (g_ptr_array_find (self->ports, lb_port_list_find (self, gone), &position)) {
    g_ptr_array_remove_index (self->ports, position);
    g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
  }
}

static GType
lb_port_list_get_item_type (GListModel *model)
{
  return LB_TYPE_PORT;
}

static guint
lb_port_list_get_n_items (GListModel *model)
{
  return LB_PORT_LIST (model)->ports->len;
}

static gpointer
lb_port_list_get_item (GListModel *model, guint position)
{
  GPtrArray *ports = LB_PORT_LIST (model)->ports;

  return position < ports->len ? g_object_ref (ports->pdata[position]) : NULL;
}

static void
lb_port_list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = lb_port_list_get_item_type;
  iface->get_n_items = lb_port_list_get_n_items;
  iface->get_item = lb_port_list_get_item;
}

static void
lb_port_list_finalize (GObject *object)
{
  LbPortList *self = LB_PORT_LIST (object);

  lb_port_watch_free (self->watch);
  g_ptr_array_unref (self->ports);
  G_OBJECT_CLASS (lb_port_list_parent_class)->finalize (object);
}

static void
lb_port_list_class_init (LbPortListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lb_port_list_finalize;

  appeared_signal = g_signal_new ("appeared", LB_TYPE_PORT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, LB_TYPE_PORT);
}

static void
lb_port_list_init (LbPortList *self)
{
  self->ports = g_ptr_array_new_with_free_func (g_object_unref);
  self->watch = lb_port_watch_new (NULL, on_devices_changed, self);
  add_new_ports (self);
}

LbPortList *
lb_port_list_new (void)
{
  return g_object_new (LB_TYPE_PORT_LIST, NULL);
}

LbPort *
lb_port_list_find (LbPortList *self, const char *path)
{
  for (guint i = 0; i < self->ports->len; i++)
    if (g_strcmp0 (lb_port_get_path (self->ports->pdata[i]), path) == 0)
      return self->ports->pdata[i];
  return NULL;
}
