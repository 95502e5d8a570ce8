/* What keeps a port from being used on Linux, and the advice for it. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <grp.h>
#include <stdlib.h>
#include <unistd.h>

#include "config.h"
#include "device/port-error.h"
#include "device/port-system.h"
#include "support/paths.h"

#define RULE_FILE "udev/99-lifebridge.rules"

static char *
read_process_name (const char *pid)
{
  g_autofree char *path = g_build_filename ("/proc", pid, "comm", NULL), *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return NULL;
  return g_utf8_make_valid (g_strstrip (text), -1);
}

/* Returns the name of the first other process that passes the test. */
static char *
find_process (gboolean (*test) (const char *pid, const char *wanted), const char *wanted)
{
  g_autoptr (GDir) processes = g_dir_open ("/proc", 0, NULL);
  const char *pid;

  while (processes && (pid = g_dir_read_name (processes)))
    if (g_ascii_isdigit (*pid) && strtol (pid, NULL, 10) != getpid () && test (pid, wanted))
      return read_process_name (pid);
  return NULL;
}

/* The name under which a process shows `path` as open, or NULL. O_PATH leaves the device closed. */
static char *
find_device (const char *path)
{
  int fd = open (path, O_PATH | O_CLOEXEC);
  g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", fd);
  char *device = g_file_read_link (link, NULL);

  if (fd >= 0)
    close (fd);
  return device;
}

/* Compares names, because stat() on another process's file can hang on a dead network mount. */
static gboolean
has_open (const char *pid, const char *device)
{
  g_autofree char *folder = g_build_filename ("/proc", pid, "fd", NULL);
  g_autoptr (GDir) descriptors = g_dir_open (folder, 0, NULL);
  const char *number;

  while (descriptors && (number = g_dir_read_name (descriptors))) {
    g_autofree char *link = g_build_filename (folder, number, NULL);
    g_autofree char *target = g_file_read_link (link, NULL);

    if (g_strcmp0 (target, device) == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_named (const char *pid, const char *program)
{
  g_autofree char *name = read_process_name (pid);

  return g_strcmp0 (name, program) == 0;
}

static gboolean
is_running (const char *program)
{
  g_autofree char *name = find_process (is_named, program);

  return name != NULL;
}

static char *
format_rule_command (void)
{
  g_autofree char *found = lb_paths_find_data (RULE_FILE);
  g_autofree char *quoted = g_shell_quote (found ? found : LB_DATADIR "/lifebridge/" RULE_FILE);

  return g_strdup_printf ("sudo cp %s /etc/udev/rules.d/", quoted);
}

static GError *
new_taken (const char *what, const char *program)
{
  char *command = format_rule_command ();
  GError *error;

  if (g_str_equal (program, "brltty"))
    error = g_error_new (
        LB_PORT_ERROR, LB_PORT_ERROR_TAKEN,
        _ ("The braille service brltty has taken %s for a braille display. Install Lifebridge’s udev rule with “%s” and plug the cable in again. If that does not help and nobody here reads braille, remove the package brltty."),
        what, command);
  else
    error = g_error_new (
        LB_PORT_ERROR, LB_PORT_ERROR_TAKEN,
        _ ("%s is busy, probably because ModemManager takes it for a modem. Wait half a minute, or install Lifebridge’s udev rule with “%s” and plug the cable in again."),
        what, command);
  return lb_port_error_add_command (error, command);
}

GError *
lb_port_error_find_portless (void)
{
  g_autoptr (LbPort) adapter = lb_port_system_find_portless_adapter ();

  if (!adapter || !is_running ("brltty"))
    return NULL;
  return new_taken (lb_port_get_adapter (adapter), "brltty");
}

GError *
lb_port_error_find_holder (const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *device = find_device (path);
  g_autofree char *holder = device ? find_process (has_open, device) : NULL;

  if (!holder)
    return NULL;
  if (g_str_equal (holder, "brltty") || g_str_equal (holder, "ModemManager"))
    return new_taken (name, holder);
  return g_error_new (LB_PORT_ERROR, LB_PORT_ERROR_BUSY,
                      _ ("%s is in use by “%s”. Close that program, or its serial monitor."), name,
                      holder);
}

/* ModemManager runs as root, so that users cannot see what it has open. */
static GError *
new_busy (const char *path, const char *name)
{
  GError *held = lb_port_error_find_holder (path);

  if (held)
    return held;
  if (is_running ("ModemManager"))
    return new_taken (name, "ModemManager");
  return lb_port_error_new_busy (path);
}

static GError *
new_denied (const char *path, const char *name)
{
  const struct group *group = NULL;
  GStatBuf status;
  GError *error;
  char *command;

  /* Joining a group helps only if that group may use the device. Never advise joining root's. */
  if (g_stat (path, &status) == 0 && status.st_gid != 0 && (status.st_mode & S_IWGRP))
    group = getgrgid (status.st_gid);
  if (group) {
    command = g_strdup_printf ("sudo usermod -aG %s %s", group->gr_name, g_get_user_name ());
    error = g_error_new (
        LB_PORT_ERROR, LB_PORT_ERROR_PERMISSION,
        _ ("You may not use %s, which belongs to the group “%s”. Join it with “%s”, then log out and in again."),
        name, group->gr_name, command);
  } else {
    command = format_rule_command ();
    error = g_error_new (
        LB_PORT_ERROR, LB_PORT_ERROR_PERMISSION,
        _ ("You may not use %s. Install Lifebridge’s udev rule with “%s” and plug the cable in again."),
        name, command);
  }
  return lb_port_error_add_command (error, command);
}

GError *
lb_port_error_new (const char *path, int cause)
{
  g_autofree char *name = g_filename_display_name (path);

  switch (cause) {
  case ENOENT:
  case ENODEV:
  case ENXIO:
  case ENOTDIR:
    return lb_port_error_new_missing (path);
  case EBUSY:
    return new_busy (path, name);
  case EACCES:
  case EPERM:
    return new_denied (path, name);
  case ENOTTY:
  case EISDIR:
    return g_error_new (LB_PORT_ERROR, LB_PORT_ERROR_NOT_SERIAL,
                        _ ("%s is not a serial port. Choose a port such as /dev/ttyUSB0."), name);
  default:
    return lb_port_error_new_failed (path, g_strerror (cause));
  }
}

GError *
lb_port_error_foresee (const char *path)
{
  return g_access (path, R_OK | W_OK) != 0 ? lb_port_error_new (path, errno)
                                           : lb_port_error_find_holder (path);
}
