/* A USB bus of the test's own, made by umockdev, on which the real libserialport finds adapters.
 * Behind each adapter is a pseudo-terminal: the simulator's, or one that the test holds. */
#pragma once

#include <gio/gio.h>

#include "tests/support/testing.h"

/* No real machine has these, so a mistake cannot reach anybody's hardware. */
#define PORT_A "/dev/ttyUSB70"
#define PORT_B "/dev/ttyUSB71"
#define PORT_C "/dev/ttyUSB100"

typedef struct {
  const char *vendor, *product, *serial, *name;
} LbAdapter;

extern const LbAdapter lb_ch340, lb_ft232r;

/* Also gives up root's right to ignore locks and modes. */
void lb_bed_set_up (void);
void lb_bed_tear_down (void);

void lb_bed_plug (const char *port, const LbAdapter *adapter, const char *terminal);
void lb_bed_unplug (const char *port);
/* Removes the port and leaves its adapter on the bus, as brltty does. */
void lb_bed_unbind (const char *port);
/* Changes the mode as udev would. */
void lb_bed_chmod (const char *port, int mode);

/* A board that the test plays itself. */
typedef struct {
  int master; /* not blocking */
  char *terminal;
  int opens_fd;
  guint babble_source;
} LbBoard;

LbBoard *lb_board_new (void);
void lb_board_free (LbBoard *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LbBoard, lb_board_free)
/* Sends seeded garbage, a little faster than the line could. */
void lb_board_babble (LbBoard *self);
/* How often it has been opened, and so reset, since the last call. */
guint lb_board_count_opens (LbBoard *self);

/* Another program of that name, which keeps `fd` open, and closes ours. `fd` may be -1. */
GSubprocess *lb_occupant_start (const char *name, int fd);
void lb_occupant_stop (GSubprocess *occupant);

typedef struct {
  int status;
  char *out, *err;
} LbCliResult;

/* Runs lifebridge-cli to its end, and the main loop meanwhile. Standard input is `input`, which is
 * closed afterwards, or empty for -1. */
LbCliResult *lb_run_cli (int input, const char *format, ...) G_GNUC_PRINTF (2, 3);
void lb_cli_result_free (LbCliResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LbCliResult, lb_cli_result_free)
