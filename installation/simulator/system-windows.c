/* The simulator is built without a console, so Ctrl+C never reaches it, and it ends with its input.
 */
#include "installation/simulator/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#include <mmsystem.h>

const char *const lb_system_package_data = NULL;

/* A sleep would otherwise last 16 ms, and the installation would fall behind real time. Windows 11
 * may ignore the request of a program that shows no window, unless it is told not to. */
static void
ask_for_short_sleeps (void)
{
  PROCESS_POWER_THROTTLING_STATE unthrottled = {
    .Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
    .ControlMask = PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
  };

  SetProcessInformation (GetCurrentProcess (), ProcessPowerThrottling, &unthrottled,
                         sizeof unthrottled);
  timeBeginPeriod (1);
}

GStrv
lb_system_start (char **argv)
{
  (void) _setmode (_fileno (stdout), _O_BINARY);
  ask_for_short_sleeps ();
  return g_win32_get_command_line ();
}

void
lb_system_leave_terminal (void)
{
}

gboolean
lb_system_is_told_to_end (void)
{
  return FALSE;
}

/* PeekNamedPipe() fails if the pipe has ended or the input is a file. Both count as readable, since
 * a read will not wait. */
static gboolean
check_input (GPollFD *fds, guint n_fds)
{
  DWORD waiting;

  for (guint i = 0; i < n_fds; i++)
    if (fds[i].fd == LB_SYSTEM_INPUT &&
        (!PeekNamedPipe (GetStdHandle (STD_INPUT_HANDLE), NULL, 0, NULL, &waiting, NULL) ||
         waiting > 0)) {
      fds[i].revents = G_IO_IN;
      return TRUE;
    }
  return FALSE;
}

/* Windows cannot wait for a pipe with a time-out. Input thus waits for the end of the sleep, which
 * is short. That the output has ended shows at the next write. */
void
lb_system_poll (GPollFD *fds, guint n_fds, gint64 timeout)
{
  if (check_input (fds, n_fds) || timeout == 0)
    return;
  Sleep (1);
  check_input (fds, n_fds);
}

gssize
lb_system_read_input (char *bytes, gsize size)
{
  DWORD length;

  if (!ReadFile (GetStdHandle (STD_INPUT_HANDLE), bytes, size, &length, NULL) || length == 0)
    return -1;
  return length;
}
