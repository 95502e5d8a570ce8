/* The USB cable and the serial adapter at its end: it carries bytes between the PC's port
 * and the bridge's UART, at the line's rate, with its noise and the adapter's latency. */
#pragma once

#include "installation/simulator/installation.h"
#include "installation/simulator/options.h"
#include "installation/simulator/pc-port.h"

typedef struct LbCable LbCable;

/* It starts unplugged. With the option `bootloader`, opening the port resets the bridge, and bytes
 * are garbled unless both ends use one baud rate. The installation and the LbStdioLines must
 * outlive the cable. */
LbCable *lb_cable_new (LbInstallation *installation, LbStdioLines *lines, const LbOptions *options);
void lb_cable_free (LbCable *cable);

gboolean lb_cable_plug (LbCable *cable, GError **error);
void lb_cable_unplug (LbCable *cable);
void lb_cable_set_noise (LbCable *cable, double probability);

/* Hands on what the bridge has sent, and fills in those of LB_PC_PORT_POLL_FDS entries that it
 * needs. */
void lb_cable_prepare_poll (LbCable *cable, GPollFD *fds);
void lb_cable_check_poll (LbCable *cable, const GPollFD *fds);
/* Whether bytes are passing, so that more are likely soon. */
gboolean lb_cable_is_busy (const LbCable *cable);
