#include "device/serial-line.h"

#include "device/transport.h"

/* Five times what a Nano's reset capacitor, 100 nF behind up to 10 kΩ, takes to discharge. */
#define DTR_OFF_US 5000

/* A Nano resets when DTR comes on. Opening alone does that only if DTR went off at the last close,
 * and since version 0.1.2 the library leaves it on. A port without DTR is still of use. */
static void
reset_board (struct sp_port *port)
{
  sp_set_dtr (port, SP_DTR_OFF);
  g_usleep (DTR_OFF_US);
  sp_set_dtr (port, SP_DTR_ON);
}

/* The library leaves XON/XOFF on, which would swallow the bytes 0x11 and 0x13. */
static gboolean
configure (struct sp_port *port)
{
  return sp_set_baudrate (port, LB_BAUD_RATE) == SP_OK && sp_set_bits (port, 8) == SP_OK &&
         sp_set_parity (port, SP_PARITY_NONE) == SP_OK && sp_set_stopbits (port, 1) == SP_OK &&
         sp_set_flowcontrol (port, SP_FLOWCONTROL_NONE) == SP_OK;
}

gboolean
lb_serial_line_start (struct sp_port *port)
{
  if (!configure (port))
    return FALSE;
  reset_board (port);
  sp_flush (port, SP_BUF_BOTH);
  return TRUE;
}

void
lb_serial_line_close (struct sp_port *port)
{
  sp_close (port);
  sp_free_port (port);
}
