#include "installation/simulator/cable.h"

#include <math.h>

#define BITS_PER_BYTE 10
#define BAUD_TOLERANCE 0.045
#define USUAL_BAUD 115200
#define BUSY_FOR LB_MILLISECONDS (2)

struct LbCable {
  LbInstallation *installation;
  LbStdioLines *lines;
  char *link; /* NULL if standard input and output carry the port */
  gboolean lifelike;
  LbPcPort *port; /* NULL while it is unplugged */
  GRand *random;
  double noise;
  int baud; /* at the PC's end */

  guint8 to_bridge[256];
  gsize n_to_bridge;
  LbTimedEvent arrival;
  GByteArray *to_pc;
  GArray *due; /* of LbTime: when the adapter hands on each byte of `to_pc` */
  LbTime latency;
  LbTime last_byte;
};

static gboolean
rates_agree (const LbCable *cable)
{
  return !cable->lifelike ||
         fabs (cable->baud / lb_chip_get_baud (cable->installation->bridge) - 1) < BAUD_TOLERANCE;
}

/* Returns whether anything arrives. */
static gboolean
carry (LbCable *cable, guint8 *byte)
{
  cable->last_byte = cable->installation->scheduler.now;

  if (rates_agree (cable) && (cable->noise == 0 || g_rand_double (cable->random) >= cable->noise))
    return TRUE;

  *byte ^= g_rand_int_range (cable->random, 1, 256);
  return g_rand_boolean (cable->random);
}

static void
bridge_sent (gpointer data, guint8 byte)
{
  LbCable *cable = data;
  LbTime due = cable->installation->scheduler.now + cable->latency;

  if (cable->port != NULL && carry (cable, &byte)) {
    g_byte_array_append (cable->to_pc, &byte, 1);
    g_array_append_val (cable->due, due);
  }
}

static void
hand_on_due_bytes (LbCable *cable)
{
  guint count = 0;

  while (count < cable->due->len &&
         g_array_index (cable->due, LbTime, count) <= cable->installation->scheduler.now)
    count++;
  if (count == 0)
    return;

  cable->port->write (cable->port, cable->to_pc->data, count);
  g_byte_array_remove_range (cable->to_pc, 0, count);
  g_array_remove_range (cable->due, 0, count);
  cable->last_byte = cable->installation->scheduler.now;
}

static void
drop_bytes_under_way (LbCable *cable)
{
  lb_scheduler_cancel (&cable->installation->scheduler, &cable->arrival);
  cable->n_to_bridge = 0;
  g_byte_array_set_size (cable->to_pc, 0);
  g_array_set_size (cable->due, 0);
}

static void
start_next_byte (LbCable *cable)
{
  LbScheduler *scheduler = &cable->installation->scheduler;
  int baud = cable->baud > 0 ? cable->baud : USUAL_BAUD;

  if (cable->n_to_bridge > 0 && cable->arrival.place == 0)
    lb_scheduler_schedule (scheduler, &cable->arrival,
                           scheduler->now + LB_MILLISECONDS (1000) * BITS_PER_BYTE / baud);
}

static void
byte_arrived (gpointer data)
{
  LbCable *cable = data;
  guint8 byte = cable->to_bridge[0];

  memmove (cable->to_bridge, cable->to_bridge + 1, --cable->n_to_bridge);
  if (carry (cable, &byte))
    lb_chip_receive (cable->installation->bridge, byte);
  start_next_byte (cable);
}

LbCable *
lb_cable_new (LbInstallation *installation, LbStdioLines *lines, const LbOptions *options)
{
  LbCable *cable = g_new0 (LbCable, 1);

  cable->installation = installation;
  cable->lines = lines;
  cable->link = g_strdup (options->link);
  cable->lifelike = options->bootloader;
  cable->latency = LB_MILLISECONDS (options->latency);
  cable->random = g_rand_new_with_seed (options->seed);
  cable->baud = USUAL_BAUD;
  cable->arrival = (LbTimedEvent){ .happen = byte_arrived, .data = cable };
  cable->to_pc = g_byte_array_new ();
  cable->due = g_array_new (FALSE, FALSE, sizeof (LbTime));
  lb_chip_connect_serial (installation->bridge, bridge_sent, cable);
  return cable;
}

void
lb_cable_free (LbCable *cable)
{
  lb_cable_unplug (cable);
  lb_chip_connect_serial (cable->installation->bridge, NULL, NULL);
  g_byte_array_unref (cable->to_pc);
  g_array_unref (cable->due);
  g_rand_free (cable->random);
  g_free (cable->link);
  g_free (cable);
}

gboolean
lb_cable_plug (LbCable *cable, GError **error)
{
  if (cable->port == NULL)
    cable->port =
        cable->link != NULL ? lb_pty_new (cable->link, error) : lb_pipe_port_new (cable->lines);

  lb_power_set_usb (cable->installation, cable->port != NULL);
  return cable->port != NULL;
}

void
lb_cable_unplug (LbCable *cable)
{
  if (cable->port != NULL)
    cable->port->free (cable->port);
  cable->port = NULL;
  drop_bytes_under_way (cable);
  lb_power_set_usb (cable->installation, FALSE);
}

void
lb_cable_set_noise (LbCable *cable, double probability)
{
  cable->noise = probability;
}

void
lb_cable_prepare_poll (LbCable *cable, GPollFD *fds)
{
  if (cable->port == NULL)
    return;

  hand_on_due_bytes (cable);
  if (cable->port->prepare_poll != NULL)
    cable->port->prepare_poll (cable->port, fds, cable->n_to_bridge < sizeof cable->to_bridge / 2);
}

void
lb_cable_check_poll (LbCable *cable, const GPollFD *fds)
{
  if (cable->port == NULL)
    return;

  if (cable->port->check_poll (cable->port, fds) && cable->lifelike) {
    drop_bytes_under_way (cable);
    lb_installation_reset_bridge (cable->installation);
  }
  if (cable->lifelike && cable->port->get_baud != NULL)
    cable->baud = cable->port->get_baud (cable->port);

  cable->n_to_bridge += cable->port->read (cable->port, cable->to_bridge + cable->n_to_bridge,
                                           sizeof cable->to_bridge - cable->n_to_bridge);
  start_next_byte (cable);
}

gboolean
lb_cable_is_busy (const LbCable *cable)
{
  return cable->n_to_bridge > 0 || cable->installation->scheduler.now - cable->last_byte < BUSY_FOR;
}
