/* Windows cannot tell whether a standard stream is ready, so threads do the reading and writing
 * that might wait. Bytes bypass the C library, which would change line ends and encodings. */
#include "cli/console.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <windows.h>

/* After a signal, a reader has this long to take what is being written. */
#define LAST_WRITE_US (500 * G_TIME_SPAN_MILLISECOND)
#define READ_CHARACTERS 1024
#define CTRL_Z 0x1a

/* These guard what the main thread shares with the others. */
static GMutex lock;
static GCond changed;

static GCancellable *cancelled_by_signal; /* NULL until signals are caught */
static int interrupted;

GStrv
lb_console_get_arguments (char **argv)
{
  return g_win32_get_command_line ();
}

static HANDLE
get_handle (LbStream stream)
{
  static const DWORD names[] = { STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE };

  return GetStdHandle (names[stream]);
}

static int
get_last_errno (void)
{
  switch (GetLastError ()) {
  case ERROR_BROKEN_PIPE:
  case ERROR_NO_DATA:
  case ERROR_PIPE_NOT_CONNECTED:
    return EPIPE;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL:
    return ENOSPC;
  case ERROR_INVALID_HANDLE:
  case ERROR_ACCESS_DENIED:
    return EBADF;
  default:
    return EIO;
  }
}

/* Output */

/* isatty() would also be true for NUL. */
gboolean
lb_console_is_terminal (LbStream stream)
{
  DWORD mode;

  return GetConsoleMode (get_handle (stream), &mode);
}

gboolean
lb_console_get_size (int *columns, int *rows)
{
  CONSOLE_SCREEN_BUFFER_INFO screen;

  if (!GetConsoleScreenBufferInfo (get_handle (LB_STREAM_OUTPUT), &screen))
    return FALSE;
  /* An old console starts a new line as soon as the last column is written. */
  *columns = screen.srWindow.Right - screen.srWindow.Left;
  *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
  return TRUE;
}

gboolean
lb_console_get_charset (const char **charset)
{
  if (charset)
    *charset = "UTF-8";
  return TRUE;
}

static gboolean
show_text (HANDLE console, const char *text, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  glong count = 0;
  g_autofree wchar_t *wide = g_utf8_to_utf16 (valid, -1, NULL, &count, NULL);
  DWORD written;

  return count == 0 || WriteConsoleW (console, wide, count, &written, NULL);
}

static void
obey_sequence (HANDLE console, char letter, int number)
{
  CONSOLE_SCREEN_BUFFER_INFO screen;
  DWORD written;

  if (!GetConsoleScreenBufferInfo (console, &screen))
    return;
  if (letter == 'F')
    SetConsoleCursorPosition (console, (COORD){ 0, MAX (screen.dwCursorPosition.Y - number, 0) });
  else
    FillConsoleOutputCharacterW (console, L' ', screen.dwSize.X - screen.dwCursorPosition.X,
                                 screen.dwCursorPosition, &written);
}

/* Does the sequences' work, for a console that knows none. Colours are left out. */
static gboolean
show_without_sequences (HANDLE console, const char *text)
{
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *start; (start = strstr (text, "\033["));) {
    const char *letter = start + 2 + strspn (start + 2, "0123456789;");

    g_string_append_len (plain, text, start - text);
    text = *letter ? letter + 1 : letter;
    if (*letter != 'F' && *letter != 'K')
      continue;
    if (!show_text (console, plain->str, plain->len))
      return FALSE;
    g_string_truncate (plain, 0);
    obey_sequence (console, *letter, g_ascii_strtoull (start + 2, NULL, 10));
  }
  g_string_append (plain, text);
  return show_text (console, plain->str, plain->len);
}

/* Wine's console accepts the mode, but takes a sequence for text, which moves the cursor. */
static gboolean
knows_sequences (HANDLE console)
{
  static int knows = -1;
  CONSOLE_SCREEN_BUFFER_INFO before, after;

  if (g_atomic_int_get (&knows) < 0 && GetConsoleScreenBufferInfo (console, &before) &&
      show_text (console, "\033[m", 3) && GetConsoleScreenBufferInfo (console, &after)) {
    g_atomic_int_set (&knows, after.dwCursorPosition.X == before.dwCursorPosition.X);
    SetConsoleCursorPosition (console, before.dwCursorPosition);
    obey_sequence (console, 'K', 0);
  }
  return g_atomic_int_get (&knows) > 0;
}

/* The console outlives the program, so its mode is put back at once. */
static int
show (HANDLE console, DWORD mode, const char *bytes, gsize length)
{
  const DWORD with_sequences = mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
  g_autofree char *text = g_strndup (bytes, length);
  gboolean shown =
      strchr (text, '\033') && SetConsoleMode (console, with_sequences) && knows_sequences (console)
          ? show_text (console, text, length)
          : show_without_sequences (console, text);
  int error = shown ? 0 : get_last_errno ();

  SetConsoleMode (console, mode);
  return error;
}

static int
write_now (LbStream stream, const char *bytes, gsize length)
{
  HANDLE handle = get_handle (stream);
  DWORD mode, written;

  if (GetConsoleMode (handle, &mode))
    return show (handle, mode, bytes, length);
  for (gsize done = 0; done < length; done += written)
    if (!WriteFile (handle, bytes + done, MIN (length - done, G_MAXINT), &written, NULL))
      return get_last_errno ();
  return 0;
}

typedef struct {
  LbStream stream;
  gboolean is_done;
  int error;
  gsize length;
  char bytes[];
} Write;

static void
write_in_thread (gpointer data, gpointer unused)
{
  Write *write = data;
  int error = write_now (write->stream, write->bytes, write->length);

  g_mutex_lock (&lock);
  write->error = error;
  write->is_done = TRUE;
  g_cond_broadcast (&changed);
  g_mutex_unlock (&lock);
  g_atomic_rc_box_release (write);
}

/* A write that is given up stays with its thread until the program ends. */
int
lb_console_write (LbStream stream, const char *bytes, gsize length, gboolean in_mid_line)
{
  static GThreadPool *writers;
  Write *write;
  gint64 deadline;
  int error;

  if (!cancelled_by_signal)
    return write_now (stream, bytes, length);
  if (!writers)
    writers = g_thread_pool_new (write_in_thread, NULL, -1, FALSE, NULL);
  write = g_atomic_rc_box_alloc (sizeof (Write) + length);
  *write = (Write){ .stream = stream, .error = EINTR, .length = length };
  memcpy (write->bytes, bytes, length);
  g_thread_pool_push (writers, g_atomic_rc_box_acquire (write), NULL);

  g_mutex_lock (&lock);
  while (!write->is_done && !lb_console_is_interrupted ())
    g_cond_wait (&changed, &lock);
  deadline = g_get_monotonic_time () + LAST_WRITE_US;
  while (!write->is_done && g_cond_wait_until (&changed, &lock, deadline))
    ;
  error = write->error;
  g_mutex_unlock (&lock);
  g_atomic_rc_box_release (write);
  return error;
}

/* Input */

enum {
  INPUT_EMPTY,
  INPUT_READING, /* the buffer belongs to the thread */
  INPUT_READY,   /* without bytes, it has ended or failed */
};

static struct {
  int state;
  char bytes[4 * READ_CHARACTERS];
  gsize length;
  int error;
} input;

gboolean
lb_console_has_input (void)
{
  HANDLE handle = get_handle (LB_STREAM_INPUT);

  errno = EBADF;
  return handle && handle != INVALID_HANDLE_VALUE;
}

static gboolean
read_typed (HANDLE console, DWORD *length)
{
  wchar_t line[READ_CHARACTERS];
  DWORD count = 0;

  /* Ctrl+C makes it return with nothing, which is not the end of the input. */
  while (count == 0)
    if (!ReadConsoleW (console, line, G_N_ELEMENTS (line), &count, NULL) &&
        GetLastError () != ERROR_OPERATION_ABORTED)
      return FALSE;
  if (line[0] != CTRL_Z)
    *length =
        WideCharToMultiByte (CP_UTF8, 0, line, count, input.bytes, sizeof input.bytes, NULL, NULL);
  return TRUE;
}

static gboolean
read_redirected (HANDLE handle, DWORD *length)
{
  /* A pipe that is still open passes on a write of no bytes, which is not the end. */
  while (ReadFile (handle, input.bytes, sizeof input.bytes, length, NULL))
    if (*length > 0 || !PeekNamedPipe (handle, NULL, 0, NULL, NULL, NULL))
      return TRUE;
  return GetLastError () == ERROR_BROKEN_PIPE || GetLastError () == ERROR_HANDLE_EOF;
}

static gpointer
read_in_thread (gpointer unused)
{
  HANDLE handle = get_handle (LB_STREAM_INPUT);
  DWORD length = 0;
  gboolean done = lb_console_is_terminal (LB_STREAM_INPUT) ? read_typed (handle, &length)
                                                           : read_redirected (handle, &length);

  input.error = done ? 0 : get_last_errno ();
  input.length = length;
  g_atomic_int_set (&input.state, INPUT_READY);
  g_main_context_wakeup (NULL);
  return NULL;
}

static gboolean
check_input (GSource *source)
{
  return g_atomic_int_get (&input.state) == INPUT_READY;
}

static gboolean
prepare_input (GSource *source, int *timeout)
{
  if (g_atomic_int_compare_and_exchange (&input.state, INPUT_EMPTY, INPUT_READING))
    g_thread_unref (g_thread_new ("input", read_in_thread, NULL));
  return check_input (source);
}

static gboolean
dispatch_input (GSource *source, GSourceFunc func, gpointer data)
{
  return func (data);
}

guint
lb_console_watch_input (GSourceFunc func, gpointer data)
{
  static GSourceFuncs funcs = { .prepare = prepare_input,
                                .check = check_input,
                                .dispatch = dispatch_input };
  g_autoptr (GSource) source = g_source_new (&funcs, sizeof (GSource));

  g_source_set_callback (source, func, data, NULL);
  return g_source_attach (source, NULL);
}

gssize
lb_console_read (char *bytes, gsize size)
{
  int error = input.error;

  size = MIN (size, input.length);
  memcpy (bytes, input.bytes, size);
  input.length -= size;
  memmove (input.bytes, input.bytes + size, input.length);
  if (input.length == 0)
    g_atomic_int_set (&input.state, INPUT_EMPTY);
  errno = error;
  return error ? -1 : (gssize) size;
}

gboolean
lb_console_is_yes (const char *answer)
{
  /* Translators: the letters with which a yes may begin, in answer to "[y/N]". Keep y and Y. */
  const char *letters = C_ ("first letters of yes", "yY");

  return *answer && g_utf8_strchr (letters, -1, g_utf8_get_char (answer));
}

/* Signals */

static gboolean
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_REMOVE;
}

/* Runs in a thread of its own. */
static BOOL WINAPI
on_signal (DWORD event)
{
  g_mutex_lock (&lock);
  g_atomic_int_set (&interrupted, TRUE);
  g_cond_broadcast (&changed);
  g_mutex_unlock (&lock);
  g_idle_add_full (G_PRIORITY_DEFAULT, cancel, cancelled_by_signal, NULL);
  /* When the console closes, Windows ends the program as soon as this returns, or after 5 s. */
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
    Sleep (INFINITE);
  return TRUE;
}

GCancellable *
lb_console_catch_signals (void)
{
  if (!cancelled_by_signal) {
    cancelled_by_signal = g_cancellable_new ();
    SetConsoleCtrlHandler (on_signal, TRUE);
  }
  return cancelled_by_signal;
}

GCancellable *
lb_console_catch_interrupt (void)
{
  return lb_console_catch_signals ();
}

gboolean
lb_console_is_interrupted (void)
{
  return g_atomic_int_get (&interrupted);
}

void
lb_console_end_by_signal (void)
{
  ExitProcess (STATUS_CONTROL_C_EXIT);
}
