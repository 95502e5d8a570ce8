/* The lines by which `lifebridge-sim --pipes` carries the bridge's serial port over its standard
 * input and output, between its commands and answers. docs/simulator.md describes them. */
#pragma once

/* Both ways, followed by Base64. */
#define LB_PIPES_BYTES "@bytes "
#define LB_PIPES_MOST_BYTES 512
/* To the simulator. */
#define LB_PIPES_OPEN "@open"
/* From the simulator. */
#define LB_PIPES_PLUGGED "@plugged"
#define LB_PIPES_UNPLUGGED "@unplugged"
