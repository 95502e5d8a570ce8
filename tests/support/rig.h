/* A world, connected to the real firmware images in a simulator of its own. */
#pragma once

#include "device/connection.h"
#include "tests/support/testing.h"
#include "world/world.h"

/* Tests run behind the longest delay of an FTDI adapter, unless their options name another. */
#define LB_TEST_LATENCY "--latency=16"
/* Cells and a panel with the original sketches' timing, and so with the north race. */
#define LB_TEST_RACING_CELLS "--cell-firmware=@polling-cell.elf --panel-firmware=@plain-panel.elf"

typedef struct {
  LbSimulator *linked; /* NULL if the connection has a simulator of its own */
  LbConnection *connection;
  LbBridge *bridge;
  LbWorld *world;

  guint starts, generations, touches; /* the world's events so far */
  guint wrong;                        /* wrong cells in all those generations */
  guint miscounted;                   /* those of `wrong` that did not just refuse a load */
  guint64 missed;
  GError *failure; /* the world's last; lb_rig_free() fails the test if nobody has cleared it */
} LbRig;

/* `options` go to lifebridge-sim, separated by spaces; "@cell.elf" stands for that image's path.
 * Returns once the world shows the cells, or the bridge needs set-up. */
LbRig *lb_rig_new (const char *options, ...) G_GNUC_PRINTF (1, 2);
void lb_rig_free (LbRig *rig);

LbSimulator *lb_rig_get_simulator (LbRig *rig);
/* Runs a simulator command while the main loop goes on. The answer lasts until the next. */
const char *lb_rig_do (LbRig *rig, const char *command, ...) G_GNUC_PRINTF (2, 3);
/* Resets the bridge that long after a pulse, or at once if that is 0, and waits for its greeting.
 */
void lb_rig_reset (LbRig *rig, int pulse, int microseconds);
/* Until the app has read all that the bridge has sent so far. */
void lb_rig_catch_up (LbRig *rig);
/* What the cells' LED pins show. */
LbGrid lb_rig_get_leds (LbRig *rig);
/* The rising edges of the cells' clock so far. */
guint64 lb_rig_count_pulses (LbRig *rig);
/* Until the bridge is ready and the world not busy. */
void lb_rig_wait_idle (LbRig *rig);
/* Loads the installation in Mirror, and waits. */
void lb_rig_load (LbRig *rig, const LbGrid *alive);
void lb_rig_step (LbRig *rig, guint64 generations);
const LbField *lb_rig_get_field (LbRig *rig);

/* For a simulator without a rig. The caller frees the options. Those in the environment's
 * LB_TEST_SIMULATOR_OPTIONS are added, which is how the bus's tests run on tiles. */
GStrv lb_rig_split_options (const char *options);
const char *lb_rig_ask (LbSimulator *simulator, const char *command);

/* From rows as in ".O./.O./.O.". */
LbGrid lb_test_grid (const char *rows);
/* A chain with a cell for each O of such rows. */
void lb_test_layout (LbLayout *layout, const char *rows);
/* From the bits of a number, row by row. */
LbGrid lb_test_grid_from_bits (guint64 bits, int width, int height);
/* The rule on a lone installation, worked out apart from the app's own code. */
LbGrid lb_test_grid_step (const LbGrid *alive, const LbGrid *cells);
#define lb_assert_grid(got, wanted)                                                                \
  lb_test_compare_grids (got, wanted, __FILE__, __LINE__, G_STRFUNC)
void lb_test_compare_grids (LbGrid got, LbGrid wanted, const char *file, int line,
                            const char *func);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LbRig, lb_rig_free)
