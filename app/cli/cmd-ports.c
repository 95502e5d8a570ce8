/* ports: lists the ports without opening one, since that would reset whatever Arduino is on it. */
#include "cli/command.h"
#include "cli/output.h"
#include "device/last-bridge.h"
#include "device/port-error.h"
#include "device/port-list.h"

static void
print_port (LbPort *port, const LbLastBridge *last, gboolean json)
{
  const char *path = lb_port_get_path (port);
  gboolean like_last = last->id != 0 && lb_last_bridge_matches (last, path);
  g_autoptr (GError) problem = lb_port_error_foresee (path);
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_autofree char *usb = NULL;

  if (lb_port_get_vendor (port) != 0)
    usb = g_strdup_printf ("%04x:%04x", lb_port_get_vendor (port), lb_port_get_product (port));

  if (!json) {
    g_print ("%-14s %-9s  %s%s%s\n", path, usb ? usb : "", lb_port_get_adapter (port),
             like_last ? "  " : "", like_last ? _ ("(like the bridge used last)") : "");
    /* Most PCs have built-in ports that nobody may use, and nobody wants to. */
    if (problem && usb)
      g_print ("  %s\n", problem->message);
    return;
  }
  json_builder_begin_object (builder);
  lb_output_add_text (builder, "port", path);
  lb_output_add_text (builder, "adapter", lb_port_get_adapter (port));
  lb_output_add_text (builder, "usb", usb);
  lb_output_add_text (builder, "serial", lb_port_get_serial (port));
  json_builder_set_member_name (builder, "like_last");
  json_builder_add_boolean_value (builder, like_last);
  lb_output_add_text (builder, "problem", problem ? problem->message : NULL);
  json_builder_end_object (builder);
  lb_output_json (builder);
}

static int
run (const LbCommand *command, int argc, char **argv)
{
  g_auto (LbLastBridge) last = { 0 };
  g_autoptr (GListModel) ports = NULL;
  g_autoptr (GError) taken = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Write one JSON object a line"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (!lb_cli_parse (command, entries, NULL, 0, &argc, &argv))
    return LB_EXIT_USAGE;

  lb_last_bridge_load (&last, NULL);
  ports = G_LIST_MODEL (lb_port_list_new ());
  for (guint i = 0; i < g_list_model_get_n_items (ports); i++) {
    g_autoptr (LbPort) port = g_list_model_get_item (ports, i);

    print_port (port, &last, json);
  }

  taken = lb_port_error_find_portless ();
  if (taken)
    lb_cli_note ("%s", taken->message);
  else if (g_list_model_get_n_items (ports) == 0)
    lb_cli_note (_ (
        "No serial port was found. Plug in the bridge with a USB cable that carries data; some only charge."));
  return LB_EXIT_DONE;
}

const LbCommand lb_command_ports = { "ports", "", N_ ("List the serial ports"), run };
