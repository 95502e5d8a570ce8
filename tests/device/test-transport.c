/* A device and a pseudo-terminal, against a board that the test plays. */
#include <dlfcn.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <grp.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "device/port-error.h"
#include "device/transport.h"
#include "tests/device/bed.h"

typedef struct {
  LbBoard *board;
  char *path;
  LbTransport *transport;
  GByteArray *received;
  guint closings;
} Fixture;

static void
set_up (Fixture *f, gconstpointer port)
{
  lb_bed_set_up ();
  f->board = lb_board_new ();
  f->received = g_byte_array_new ();
  f->path = g_strdup (port ? port : f->board->terminal);
  if (port)
    lb_bed_plug (port, &lb_ch340, f->board->terminal);
}

static void
tear_down (Fixture *f, gconstpointer port)
{
  g_clear_object (&f->transport);
  /* A cancelled read ends in the main loop. */
  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_clear_pointer (&f->board, lb_board_free);
  g_byte_array_unref (f->received);
  g_free (f->path);
  lb_bed_tear_down ();
}

static void
on_closed (Fixture *f, const GError *error)
{
  g_assert_error (error, LB_PORT_ERROR, LB_PORT_ERROR_UNPLUGGED);
  f->closings++;
}

static void
open_port (Fixture *f)
{
  g_autoptr (GError) error = NULL;

  f->transport = lb_transport_open (f->path, &error);
  g_assert_no_error (error);
  g_signal_connect_swapped (f->transport, "received", G_CALLBACK (g_byte_array_append),
                            f->received);
  g_signal_connect_swapped (f->transport, "closed", G_CALLBACK (on_closed), f);
}

static GError *
fail_to_open (const char *path, LbPortError expected)
{
  GError *error = NULL;

  g_assert_null (lb_transport_open (path, &error));
  g_assert_error (error, LB_PORT_ERROR, (int) expected);
  return error;
}

static guint
collect (Fixture *f, GByteArray *bytes)
{
  guint8 chunk[4096];
  gssize count = read (f->board->master, chunk, sizeof chunk);

  return g_byte_array_append (bytes, chunk, MAX (count, 0))->len;
}

/* More than the kernel buffers, so that the rest must wait without blocking. */
static void
test_every_byte (Fixture *f, gconstpointer port)
{
  g_autoptr (GByteArray) arrived = g_byte_array_new ();
  static guint8 bytes[60000];
  struct termios settings;

  for (gsize i = 0; i < sizeof bytes; i++)
    bytes[i] = i + i / 256;
  open_port (f);
  g_assert_no_errno (tcgetattr (f->board->master, &settings));
  g_assert_cmpuint (cfgetospeed (&settings), ==, B115200);

  lb_transport_write (f->transport, bytes, sizeof bytes);
  g_assert_cmpint (write (f->board->master, bytes, 256), ==, 256);
  lb_test_wait_until (collect (f, arrived) >= sizeof bytes && f->received->len >= 256);
  g_assert_cmpmem (arrived->data, arrived->len, bytes, sizeof bytes);
  g_assert_cmpmem (f->received->data, f->received->len, bytes, 256);
}

static void
test_stale_bytes (Fixture *f, gconstpointer port)
{
  g_assert_cmpint (write (f->board->master, "stale\n", 6), ==, 6);
  open_port (f);
  g_assert_cmpint (write (f->board->master, "fresh", 5), ==, 5);
  lb_test_wait_until (f->received->len >= 5);
  g_assert_cmpmem (f->received->data, f->received->len, "fresh", 5);
}

/* Only a reset revives a bridge that hangs. A port that another program holds is left alone. */
static void
test_reset (Fixture *f, gconstpointer port)
{
  const unsigned *resets = dlsym (RTLD_DEFAULT, "lb_modem_lines_resets");
  unsigned before = *resets;
  int other;

  for (unsigned opens = 1; opens <= 2; opens++) {
    open_port (f);
    g_assert_cmpuint (*resets, ==, before + opens);
    g_clear_object (&f->transport);
  }

  other = open (f->board->terminal, O_RDWR | O_NOCTTY);
  g_assert_no_errno (flock (other, LOCK_EX));
  g_error_free (fail_to_open (f->path, LB_PORT_ERROR_BUSY));
  g_assert_cmpuint (*resets, ==, before + 2);
  close (other);
}

static void
test_unplug (Fixture *f, gconstpointer port)
{
  open_port (f);
  g_clear_pointer (&f->board, lb_board_free);
  lb_transport_write (f->transport, (const guint8 *) "x", 1);
  g_assert_cmpuint (f->closings, ==, 0);
  lb_test_wait_until (f->closings > 0);
  /* Of the read and the write, one has failed and the other is being cancelled. */
  lb_test_run_for (50);

  lb_transport_write (f->transport, (const guint8 *) "x", 1);
  g_assert_false (g_main_context_pending (NULL));
  g_assert_cmpuint (f->closings, ==, 1);
}

static void
test_lock (Fixture *f, gconstpointer port)
{
  open_port (f);
  g_assert_null (lb_transport_open (f->path, NULL));
  /* A device also shuts out programs that ask for no lock. */
  if (port)
    g_assert_cmpint (open (port, O_RDWR | O_NOCTTY), ==, -1);
  g_clear_object (&f->transport);
  open_port (f);
}

static void
test_busy (Fixture *f, gconstpointer port)
{
  const struct {
    const char *program, *advice;
    gboolean exclusive;
    LbPortError code;
  } cases[] = {
    { "tio", "Close that program", FALSE, LB_PORT_ERROR_BUSY },
    { "ModemManager", "99-lifebridge.rules", FALSE, LB_PORT_ERROR_TAKEN },
    { "brltty", "99-lifebridge.rules", FALSE, LB_PORT_ERROR_TAKEN },
    /* Last, because a pseudo-terminal stays exclusive. */
    { "serial-monitor", "Close that program", TRUE, LB_PORT_ERROR_BUSY },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    int fd = open (f->board->terminal, O_RDWR | O_NOCTTY);
    g_autoptr (GError) error = NULL;
    GSubprocess *occupant;

    g_assert_no_errno (cases[i].exclusive ? ioctl (fd, TIOCEXCL) : flock (fd, LOCK_EX));
    occupant = lb_occupant_start (cases[i].program, fd);
    error = fail_to_open (f->path, cases[i].code);
    lb_assert_contains (error->message, cases[i].program);
    lb_assert_contains (error->message, cases[i].advice);
    lb_occupant_stop (occupant);
  }
}

static void
test_permission (Fixture *f, gconstpointer port)
{
  g_autoptr (GError) error = NULL, copy = NULL;
  g_autofree char *command = NULL;
  GStatBuf status;

  if (getuid () == 0)
    g_assert_no_errno (chown (f->board->terminal, -1, getgrnam ("dialout")->gr_gid));
  g_assert_no_errno (g_stat (f->board->terminal, &status));
  command = g_strdup_printf ("sudo usermod -aG %s %s", getgrgid (status.st_gid)->gr_name,
                             g_get_user_name ());
  lb_bed_chmod (port, 0060);

  error = fail_to_open (port, LB_PORT_ERROR_PERMISSION);
  lb_assert_contains (error->message, command);
  copy = g_error_copy (error);
  g_assert_cmpstr (lb_port_error_get_command (copy), ==, command);
}

static void
test_brltty (Fixture *f, gconstpointer port)
{
  GSubprocess *brltty = lb_occupant_start ("brltty", -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (LbCliResult) run = NULL;
  g_auto (GStrv) command = NULL;

  g_assert_null (lb_port_error_find_portless ());
  lb_bed_unbind (port);
  error = fail_to_open (port, LB_PORT_ERROR_TAKEN);
  lb_assert_contains (error->message, "brltty has taken CH340");
  g_assert_true (g_shell_parse_argv (lb_port_error_get_command (error), NULL, &command, NULL));
  g_assert_true (g_file_test (command[2], G_FILE_TEST_IS_REGULAR));

  run = lb_run_cli (-1, "ports");
  lb_assert_contains (run->err, error->message);
  lb_occupant_stop (brltty);
}

static void
test_no_port (Fixture *f, gconstpointer port)
{
  g_autofree char *file = g_build_filename (g_get_tmp_dir (), "lifebridge-XXXXXX", NULL);

  g_error_free (fail_to_open (PORT_B, LB_PORT_ERROR_MISSING));
  g_error_free (fail_to_open (g_get_tmp_dir (), LB_PORT_ERROR_NOT_SERIAL));
  close (g_mkstemp (file));
  g_error_free (fail_to_open (file, LB_PORT_ERROR_NOT_SERIAL));
  g_unlink (file);
}

int
main (int argc, char **argv)
{
  const struct {
    const char *name;
    void (*test) (Fixture *f, gconstpointer port);
    gboolean also_pty;
  } tests[] = {
    { "every-byte", test_every_byte, TRUE },
    { "stale-bytes", test_stale_bytes, TRUE },
    { "reset", test_reset, FALSE },
    { "unplug", test_unplug, TRUE },
    { "lock", test_lock, TRUE },
    { "busy", test_busy, TRUE },
    { "permission", test_permission, FALSE },
    { "brltty", test_brltty, FALSE },
    { "no-port", test_no_port, FALSE },
  };

  lb_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++) {
    g_autofree char *serial = g_strconcat ("/serial/", tests[i].name, NULL);
    g_autofree char *pty = g_strconcat ("/pty/", tests[i].name, NULL);

    g_test_add (serial, Fixture, PORT_A, set_up, tests[i].test, tear_down);
    if (tests[i].also_pty)
      g_test_add (pty, Fixture, NULL, set_up, tests[i].test, tear_down);
  }
  return g_test_run ();
}
