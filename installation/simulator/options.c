#include "installation/simulator/options.h"

#include <glib/gi18n.h>

#include "installation/simulator/tolerances.h"

#define MOST_PERCENT 20
#define MOST_LED_MILLIAMPS 100
#define MOST_PICOFARADS 100
#define MOST_LATENCY 255 /* the longest that an FTDI adapter can be set to */

gboolean
lb_parse_pair (const char *text, const char *separator, int most, int *first, int *second)
{
  g_auto (GStrv) parts = g_strsplit (text, separator, 2);
  guint64 a, b;

  if (g_strv_length (parts) != 2 || !g_ascii_string_to_unsigned (parts[0], 10, 0, most, &a, NULL) ||
      !g_ascii_string_to_unsigned (parts[1], 10, 0, most, &b, NULL))
    return FALSE;

  *first = (int) a;
  *second = (int) b;
  return TRUE;
}

static gboolean
refuse (GError **error, const char *option, const char *value, const char *advice)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s cannot be “%s”. %s"), option,
               value, advice);
  return FALSE;
}

static gboolean
parse_size (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;

  if (lb_parse_pair (value, "x", LB_LAYOUT_MAX_SIZE, &options->width, &options->height) &&
      options->width > 0 && options->height > 0)
    return TRUE;

  return refuse (error, option, value, _ ("Give a size from 1x1 to 20x20."));
}

static gboolean
parse_wiring (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;

  options->has_wiring = TRUE;
  return lb_wiring_parse (value, &options->wiring) ||
         refuse (error, option, value, _ ("Choose chain, direct or bus."));
}

static gboolean
parse_cores (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;

  options->cores = g_str_equal (value, "avr") ? LB_CORES_AVR : LB_CORES_NATIVE;
  return g_str_equal (value, "avr") || g_str_equal (value, "native") ||
         refuse (error, option, value, _ ("Choose avr or native."));
}

static gboolean
parse_chip (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;

  options->chip = g_str_equal (value, "tile") ? LB_CHIP_TILE : LB_CHIP_NANO;
  return g_str_equal (value, "tile") || g_str_equal (value, "nano") ||
         refuse (error, option, value, _ ("Choose nano or tile."));
}

static gboolean
parse_seed (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;
  guint64 seed;

  if (!g_ascii_string_to_unsigned (value, 10, 0, G_MAXUINT32, &seed, NULL))
    return refuse (error, option, value, _ ("Give a whole number from 0 to 4294967295."));

  options->seed = (guint32) seed;
  return TRUE;
}

static gboolean
parse_between (const char *text, double least, double most, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && *number >= least && *number <= most;
}

static gboolean
parse_percentage (const char *option, const char *value, double *percent, GError **error)
{
  return parse_between (value, 0, MOST_PERCENT, percent) ||
         refuse (error, option, value, _ ("Give a percentage from 0 to 20."));
}

static gboolean
parse_clock_spread (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_percentage (option, value, &((LbOptions *) data)->clock_spread, error);
}

static gboolean
parse_tolerance (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_percentage (option, value, &((LbOptions *) data)->tolerance, error);
}

static gboolean
parse_led_current (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_between (value, 0, MOST_LED_MILLIAMPS, &((LbOptions *) data)->led_current) ||
         refuse (error, option, value, _ ("Give milliamperes from 0 to 100."));
}

static gboolean
parse_bandgap (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_between (value, LB_LEAST_BANDGAP_VOLTS, LB_MOST_BANDGAP_VOLTS,
                        &((LbOptions *) data)->bandgap) ||
         refuse (error, option, value, _ ("Give volts from 1.0 to 1.2."));
}

static gboolean
parse_coupling (const char *option, const char *value, gpointer data, GError **error)
{
  return parse_between (value, 0, MOST_PICOFARADS, &((LbOptions *) data)->coupling) ||
         refuse (error, option, value, _ ("Give picofarads from 0 to 100."));
}

static gboolean
parse_latency (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;
  guint64 latency;

  if (!g_ascii_string_to_unsigned (value, 10, 0, MOST_LATENCY, &latency, NULL))
    return refuse (error, option, value, _ ("Give whole milliseconds from 0 to 255."));

  options->latency = (guint) latency;
  return TRUE;
}

static gboolean
parse_firmware_at (const char *option, const char *value, gpointer data, GError **error)
{
  LbOptions *options = data;
  g_auto (GStrv) parts = g_strsplit (value, "=", 2);
  int x, y;

  if (g_strv_length (parts) != 2 || !lb_parse_pair (parts[0], ",", LB_LAYOUT_MAX_SIZE - 1, &x, &y))
    return refuse (error, option, value, _ ("Name a cell and a file, as in 1,0=cell.elf."));

  g_free (options->cell_firmware_at[y][x]);
  options->cell_firmware_at[y][x] = g_strdup (parts[1]);
  return TRUE;
}

#define CALLBACK(name, flags, function, help, value)                                               \
  {                                                                                                \
    name, 0, flags, G_OPTION_ARG_CALLBACK, (gpointer) function, help, value                        \
  }
#define PATH(name, field, help, value)                                                             \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME, field, help, value                                          \
  }
#define FLAG(name, field, help)                                                                    \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, field, help, NULL                                               \
  }

static GOptionGroup *
new_group (LbOptions *options)
{
  const GOptionEntry entries[] = {
    PATH ("link", &options->link, N_ ("Make PATH a link to the bridge’s serial port"), "PATH"),
    FLAG ("pipes", &options->pipes, N_ ("Carry that port on standard input and output instead")),
    CALLBACK ("size", 0, parse_size, N_ ("The installation’s size (3x3)"), "WxH"),
    CALLBACK ("wiring", 0, parse_wiring,
              N_ ("How the bridge is attached (chain, or bus above 25 cells)"), "chain|direct|bus"),
    CALLBACK ("cells", 0, parse_cores, N_ ("Run the cells on AVR cores, or natively"),
              "avr|native"),
    CALLBACK ("chip", 0, parse_chip, N_ ("What the cells are (nano)"), "nano|tile"),
    PATH ("layout", &options->layout_file, N_ ("Take cells and wiring from a layout file"), "FILE"),
    PATH ("cell-firmware", &options->cell_firmware, N_ ("What the cells run"), "ELF"),
    CALLBACK ("cell-firmware-at", G_OPTION_FLAG_FILENAME, parse_firmware_at,
              N_ ("What one cell runs"), "X,Y=ELF"),
    PATH ("panel-firmware", &options->panel_firmware, N_ ("What the panel runs"), "ELF|none"),
    PATH ("bridge-firmware", &options->bridge_firmware, N_ ("What the bridge runs"),
          "ELF|HEX|none"),
    PATH ("eeprom", &options->eeprom, N_ ("Start the bridge’s EEPROM blank, or keep it in a file"),
          "blank|FILE"),
    FLAG ("bootloader", &options->bootloader,
          N_ ("Run the Nano’s bootloader first, and reset when the port is opened")),
    CALLBACK ("seed", 0, parse_seed, N_ ("Decides the clocks’ errors and the noise (1)"), "N"),
    CALLBACK ("clock-spread", 0, parse_clock_spread, N_ ("How far a cell’s clock may be off (0.3)"),
              "PERCENT"),
    CALLBACK ("latency", 0, parse_latency,
              N_ ("How long the USB adapter holds the bridge’s bytes (0)"), "MS"),
    CALLBACK ("tolerance", 0, parse_tolerance, N_ ("How far a resistor may be off (0)"), "PERCENT"),
    CALLBACK ("led-current", 0, parse_led_current, N_ ("What a cell’s LED draws from D11 (20)"),
              "MA"),
    CALLBACK ("coupling", 0, parse_coupling,
              N_ ("The capacitance between neighbouring link wires (0)"), "PF"),
    FLAG ("worst-case", &options->worst_case,
          N_ ("Put resistors, D11 and tiles’ clocks at the limits of their tolerance")),
    CALLBACK ("bandgap", 0, parse_bandgap, N_ ("The chips’ voltage reference (by the seed)"),
              "VOLTS"),
    FLAG ("no-idle-conversion", &options->no_idle_conversion,
          N_ ("Unlike a real chip, do not start the converter on going to sleep")),
    FLAG ("fast", &options->fast, N_ ("Run at up to ten times real time")),
    FLAG ("demo", &options->demo, N_ ("Start with a blinker, on automatic")),
    PATH ("vcd", &options->vcd, N_ ("Record the wires for PulseView"), "FILE"),
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  return group;
}

LbOptions *
lb_options_parse (const char *const *arguments, GError **error)
{
  g_autoptr (LbOptions) options = g_new0 (LbOptions, 1);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) rest = g_strdupv ((char **) arguments);

  options->width = options->height = 3;
  options->seed = 1;
  options->clock_spread = 0.3;
  options->led_current = -1;

  g_option_context_set_summary (context, _ ("Simulates an installation, with its bridge and panel. "
                                            "It reads commands from standard input; try “help”."));
  g_option_context_set_main_group (context, new_group (options));
  if (!g_option_context_parse_strv (context, &rest, error))
    return NULL;

  if (rest[1] != NULL) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("“%s” is not an option. Commands go to standard input."), rest[1]);
    return NULL;
  }
  if (options->pipes && options->link != NULL) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("The bridge has only one port. Leave out --link or --pipes."));
    return NULL;
  }
  if (options->cores == LB_CORES_NATIVE && options->cell_firmware != NULL) {
    g_set_error_literal (
        error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
        _ ("Only Lifebridge’s own cell runs natively. Leave out --cells or --cell-firmware."));
    return NULL;
  }

  if (!options->has_wiring &&
      (options->chip == LB_CHIP_TILE ||
       (options->cell_firmware == NULL && options->width * options->height > LB_MOST_AVR_CELLS)))
    options->wiring = LB_WIRING_BUS;
  return g_steal_pointer (&options);
}

void
lb_options_free (LbOptions *options)
{
  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++) {
    for (int x = 0; x < LB_LAYOUT_MAX_SIZE; x++)
      g_free (options->cell_firmware_at[y][x]);
  }
  g_free (options->link);
  g_free (options->layout_file);
  g_free (options->cell_firmware);
  g_free (options->panel_firmware);
  g_free (options->bridge_firmware);
  g_free (options->eeprom);
  g_free (options->vcd);
  g_free (options);
}
