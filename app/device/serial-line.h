/* The settings of a port that libserialport has opened. For the port streams alone. */
#pragma once

#include <glib.h>
#include <libserialport.h>

/* Sets the line up for a bridge, resets the board, and drops stale bytes. After a failure,
 * sp_last_error_code() has the cause. */
gboolean lb_serial_line_start (struct sp_port *port);
void lb_serial_line_close (struct sp_port *port);
