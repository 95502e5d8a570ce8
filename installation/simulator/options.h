/* The simulator's command line. The options own their strings. */
#pragma once

#include "support/image.h"
#include "wiring/layout.h"

/* Beyond this, AVR cores are too slow for real time, and the bus with native cells is the default.
 */
#define LB_MOST_AVR_CELLS 25

typedef enum {
  LB_CORES_BY_SIZE,
  LB_CORES_AVR,
  LB_CORES_NATIVE,
} LbCores;

typedef struct {
  char *link;
  gboolean pipes;
  int width, height;
  LbWiring wiring;
  gboolean has_wiring;
  LbCores cores;
  LbChipKind chip;
  char *layout_file;
  char *cell_firmware, *panel_firmware, *bridge_firmware; /* NULL for Lifebridge's own */
  char *cell_firmware_at[LB_LAYOUT_MAX_SIZE][LB_LAYOUT_MAX_SIZE];
  char *eeprom, *vcd;
  guint32 seed;
  double clock_spread; /* in per cent */
  guint latency;       /* in milliseconds */
  double tolerance;    /* of the resistors, in per cent */
  double led_current;  /* in mA, or negative for the most that the wiring allows */
  double bandgap;      /* in volts, or 0 to let the seed decide */
  double coupling;     /* between link wires, in pF */
  gboolean worst_case, no_idle_conversion;
  gboolean fast, bootloader, demo;
} LbOptions;

/* `arguments` begins with the program's name. Prints the help and exits when asked for it. */
LbOptions *lb_options_parse (const char *const *arguments, GError **error);
void lb_options_free (LbOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LbOptions, lb_options_free)

/* Reads two numbers from 0 to `most` with `separator` between them, as in 3x4 or 3,4. */
gboolean lb_parse_pair (const char *text, const char *separator, int most, int *first, int *second);
