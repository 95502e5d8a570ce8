/* A simulator whose port other programs can open, as they would a real one. Only Linux has it. */
#pragma once

#include "device/simulator.h"

/* As lb_simulator_new(). The link lies in a folder that goes with the simulator. */
LbSimulator *lb_linked_start (guint width, guint height, const char *const *arguments);
/* The path of its port. Borrowed. */
const char *lb_linked_get_port (LbSimulator *simulator);
