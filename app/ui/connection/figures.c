#include "ui/connection/figures.h"

#include <glib/gi18n.h>

#include "config.h"
#include "device/port-system.h"

#define UNKNOWN "–"

static const struct {
  const char *name, *hint;
} figures[LB_N_FIGURES] = {
  { N_ ("Firmware"), N_ ("The version of the bridge’s firmware") },
  { N_ ("Rate"), N_ ("Generations a second") },
  { N_ ("Latency"), N_ ("From a command to its reply") },
  /* xgettext:no-c-format */
  { N_ ("Supply"), N_ ("The cells’ supply at the bridge’s A0. The reading may be off by 9 %.") },
  { N_ ("Retries"), N_ ("Commands that had to be sent again") },
  { N_ ("Damaged frames"), N_ ("In both directions. Many of them point to a bad cable.") },
  { N_ ("Missed generations"), N_ ("Generations that the cells made and the app did not see") },
  { N_ ("Overruns"), N_ ("Bytes that came faster than the bridge could take them") },
};

const char *
lb_figure_get_name (LbFigure figure)
{
  return _ (figures[figure].name);
}

const char *
lb_figure_get_hint (LbFigure figure)
{
  return _ (figures[figure].hint);
}

static char *
format_count (guint64 count)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT, count);
}

/* Counters stay on show after a loss, when they are of most use; readings would be stale. */
char *
lb_figure_format (LbFigure figure, LbBridge *bridge)
{
  const LbBridgeInfo *info = lb_bridge_get_info (bridge);
  const LbBridgeStats *stats = lb_bridge_get_stats (bridge);

  if (figure <= LB_FIGURE_SUPPLY && lb_bridge_get_status (bridge) <= LB_BRIDGE_GREETING)
    return g_strdup (UNKNOWN);

  switch (figure) {
  case LB_FIGURE_FIRMWARE:
    return g_strdup_printf ("%u.%u.%u", info->firmware_major, info->firmware_minor,
                            info->firmware_patch);
  case LB_FIGURE_RATE:
    return g_strdup_printf (_ ("%.1f/s"), stats->rate);
  case LB_FIGURE_LATENCY:
    return stats->latency_ms > 0 ? g_strdup_printf (_ ("%.1f ms"), stats->latency_ms)
                                 : g_strdup (UNKNOWN);
  case LB_FIGURE_SUPPLY:
    return stats->supply_mv > 0 ? g_strdup_printf (_ ("%.2f V"), stats->supply_mv / 1000.0)
                                : g_strdup (UNKNOWN);
  case LB_FIGURE_RETRIES:
    return format_count (stats->retries);
  case LB_FIGURE_DAMAGED:
    return format_count (stats->damaged_frames + stats->bridge_damaged_frames);
  case LB_FIGURE_MISSED:
    return format_count (stats->missed_generations);
  default:
    return format_count (stats->bridge_overruns);
  }
}

char *
lb_figures_format_report (LbConnection *connection, const char *clock, const char *log)
{
  LbBridge *bridge = lb_connection_get_bridge (connection);
  const LbBridgeInfo *info = lb_bridge_get_info (bridge);
  const GError *error = lb_connection_get_error (connection);
  const char *path = lb_connection_get_path (connection);
  g_autoptr (LbPort) port = path ? lb_port_system_find (path) : NULL;
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "Lifebridge %s, %s\n%s: %s\n", LB_VERSION,
                          system ? system : UNKNOWN, lb_connection_get_title (connection),
                          lb_connection_get_detail (connection));
  if (error)
    g_string_append_printf (text, "%s\n", error->message);
  if (port)
    g_string_append_printf (text, "%s: %s (%04x:%04x)\n", lb_port_get_path (port),
                            lb_port_get_adapter (port), lb_port_get_vendor (port),
                            lb_port_get_product (port));
  if (lb_bridge_get_status (bridge) > LB_BRIDGE_GREETING)
    g_string_append_printf (text, _ ("Bridge %08x, protocol %u, boot %u\n"), info->id,
                            info->protocol, info->boots);

  for (LbFigure figure = 0; figure < LB_N_FIGURES; figure++) {
    g_autofree char *value = lb_figure_format (figure, bridge);

    g_string_append_printf (text, "%s: %s\n", lb_figure_get_name (figure), value);
  }
  g_string_append_printf (text, "%s\n\n%s", clock, log);
  return g_string_free (text, FALSE);
}
