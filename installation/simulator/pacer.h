/* Keeps the installation's time in step with real time, and serves the cable and the LbStdioLines
 * meanwhile. On a busy machine it falls behind, and does not catch up later. The caller owns the
 * pacer. */
#pragma once

#include "installation/simulator/cable.h"

#define LB_PACER_SLOTS 42

typedef struct {
  LbInstallation *installation;
  LbCable *cable;
  LbStdioLines *lines;
  gboolean fast;
  gint64 last_credited;           /* monotonic µs */
  LbTime credit;                  /* how far the installation may run now */
  LbTime history[LB_PACER_SLOTS]; /* the installation's time at each recent half millisecond */
} LbPacer;

void lb_pacer_init (LbPacer *pacer, LbInstallation *installation, LbCable *cable,
                    LbStdioLines *lines, gboolean fast);

/* Spends up to about 2 ms, and runs the installation no further than `limit`. Returns early
 * if the LbStdioLines has input. */
void lb_pacer_step (LbPacer *pacer, LbTime limit);
