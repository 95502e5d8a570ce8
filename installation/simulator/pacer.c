#include "installation/simulator/pacer.h"

#include "installation/simulator/system.h"

/* Real microseconds, apart from `speed`. */
typedef struct {
  double speed;
  gint64 nap, busy_nap;
  gint64 most_credit;
} Pace;

static const Pace real_time = { 1, 1500, 400, 5000 };
static const Pace tenfold = { 10, 500, 150, 5000 };

#define STRIDE LB_MICROSECONDS (250)
#define LONGEST_RUN 500 /* real µs without looking at the cable */
/* The lease and the app's time-outs allow for ten times real time, so at most this much may be
 * simulated in any real 20 ms. The history covers those 20 ms and one run more. */
#define MOST_IN_20_MS LB_MILLISECONDS (200)
#define SLOT 500 /* real µs */

void
lb_pacer_init (LbPacer *pacer, LbInstallation *installation, LbCable *cable, LbStdioLines *lines,
               gboolean fast)
{
  *pacer = (LbPacer){
    .installation = installation,
    .cable = cable,
    .lines = lines,
    .fast = fast,
    .last_credited = g_get_monotonic_time (),
  };
  for (int i = 0; i < LB_PACER_SLOTS; i++)
    pacer->history[i] = installation->scheduler.now;
}

/* Returns how far the installation may have run by `now`. */
static LbTime
update_history (LbPacer *pacer, gint64 now)
{
  gint64 slot = now / SLOT;

  for (gint64 i = MAX (pacer->last_credited / SLOT, slot - LB_PACER_SLOTS) + 1; i <= slot; i++)
    pacer->history[i % LB_PACER_SLOTS] = pacer->installation->scheduler.now;

  return pacer->history[(slot + 1) % LB_PACER_SLOTS] + MOST_IN_20_MS;
}

static void
add_credit (LbPacer *pacer, const Pace *pace)
{
  gint64 now = g_get_monotonic_time ();
  double credit = pacer->credit + LB_MICROSECONDS (now - pacer->last_credited) * pace->speed;
  LbTime allowed = update_history (pacer, now) - pacer->installation->scheduler.now;

  credit = MIN (credit, allowed);
  pacer->credit = (LbTime) MIN (credit, LB_MICROSECONDS (pace->most_credit) * pace->speed);
  pacer->last_credited = now;
}

static void
spend_credit (LbPacer *pacer, LbTime limit)
{
  const LbScheduler *scheduler = &pacer->installation->scheduler;

  while (pacer->credit > 0 && scheduler->now < limit) {
    LbTime stride = MIN (MIN (pacer->credit, STRIDE), limit - scheduler->now);

    lb_installation_run_for (pacer->installation, stride);
    pacer->credit -= stride;
    if (g_get_monotonic_time () - pacer->last_credited >= LONGEST_RUN)
      break;
  }
}

void
lb_pacer_step (LbPacer *pacer, LbTime limit)
{
  const Pace *pace = pacer->fast ? &tenfold : &real_time;
  GPollFD fds[LB_STDIO_LINES_POLL_FDS + LB_PC_PORT_POLL_FDS],
      *cable_fds = fds + LB_STDIO_LINES_POLL_FDS;
  gint64 nap = lb_cable_is_busy (pacer->cable) ? pace->busy_nap : pace->nap;

  nap -= g_get_monotonic_time () - pacer->last_credited;
  for (gsize i = 0; i < G_N_ELEMENTS (fds); i++)
    fds[i] = (GPollFD){ .fd = -1 };
  lb_stdio_lines_prepare_poll (pacer->lines, fds);
  lb_cable_prepare_poll (pacer->cable, cable_fds);
  lb_system_poll (fds, G_N_ELEMENTS (fds), pacer->credit > 0 ? 0 : MAX (nap, 0));

  /* First make up the time slept, so that input arrives at the moment when it was sent. */
  add_credit (pacer, pace);
  spend_credit (pacer, limit);
  lb_stdio_lines_check_poll (pacer->lines, fds);
  lb_cable_check_poll (pacer->cable, cable_fds);
}
