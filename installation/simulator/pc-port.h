/* The bridge's serial port as a program on the PC finds it. It exists while the cable is plugged
 * in. No call blocks. */
#pragma once

#include "installation/simulator/stdio-lines.h"

#define LB_PC_PORT_POLL_FDS 2

typedef struct LbPcPort LbPcPort;
struct LbPcPort {
  void (*free) (LbPcPort *port);

  /* Fills in those of LB_PC_PORT_POLL_FDS entries that it needs. May be NULL. */
  void (*prepare_poll) (LbPcPort *port, GPollFD *fds, gboolean want_input);
  /* Takes the entries after the poll, and returns whether a program has opened the port. */
  gboolean (*check_poll) (LbPcPort *port, const GPollFD *fds);

  /* Reads what the last poll found. */
  gsize (*read) (LbPcPort *port, guint8 *bytes, gsize capacity);
  void (*write) (LbPcPort *port, const guint8 *bytes, gsize length);
  /* The rate that the program chose, or 0 for an unusual one. NULL if it has no choice. */
  int (*get_baud) (LbPcPort *port);
};

/* A pseudo-terminal, with a symbolic link to it that lasts as long. Bytes are lost, as on a real
 * adapter, while the port is closed or its buffer is full. Only Linux has them. */
LbPcPort *lb_pty_new (const char *link, GError **error);
/* Lines on standard input and output. The LbStdioLines must outlive the port. */
LbPcPort *lb_pipe_port_new (LbStdioLines *lines);
