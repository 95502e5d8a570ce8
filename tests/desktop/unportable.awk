# The rules of find-unportable. Headers and the C library's functions are allowed by name, so that
# one that nobody thought of is refused. C_LIBRARY in the environment lists all of those functions.

function as_set(words, set,    list, i) {
  for (i = split(words, list); i > 0; i--)
    set[list[i]] = 1
}

BEGIN {
  as_set(ENVIRON["C_LIBRARY"], c_library)
  # Left out of standard C are signals, and what takes a file's name or reads the environment:
  # on Windows only GLib's functions take those in UTF-8.
  as_set("abs labs llabs bsearch qsort calloc free malloc realloc abort exit atoi strtol strtoul strtod " \
    "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strcspn strlen strncmp strncpy " \
    "strpbrk strrchr strspn strstr clearerr fclose feof ferror fflush fgetc fgets fprintf fputc fputs " \
    "fread fwrite getc printf putc putchar puts setvbuf snprintf sscanf ungetc vsnprintf " \
    "setjmp strnlen frexp ldexp ldexpl modf copysign isinf isnan setlocale localeconv " \
    "gettext ngettext dgettext dngettext bindtextdomain bind_textdomain_codeset textdomain", portable_calls)

  # fcntl.h has the flags for g_open().
  portable_headers = "^((assert|errno|fcntl|float|inttypes|limits|locale|math|setjmp|stdarg|stdatomic|stdbool|stddef|stdint|stdio|stdlib|string" \
    "|glib|glib-object|glib/(gi18n|gi18n-lib|gprintf|gstdio)|gio/gio|libintl|json-glib/json-glib|libserialport|unicode/[a-z0-9]+" \
    "|cairo|cairo-pdf|cairo-svg|pango/pango|pango/pangocairo|png|gif_lib|gtk/gtk|adwaita" \
    "|(simavr/)?(sim|avr)_[a-z_]+|(avr|util)/[a-z0-9_]+)\\.h)$"
  linux_headers = "^(unistd|glib-unix|pthread|dirent|poll|termios|gio/g(unix|filedescriptor|desktop)[a-z]*|(linux|sys)/.*)\\.h$"
  windows_headers = "^(win[a-z0-9]*|io|conio|direct|process|sh(ell|l)[a-z]*|setupapi|gio/gwin32[a-z]*|gdk/win32/.*)\\.h$"

  linux_names = "^((g_unix|G_UNIX|G_FILE_ATTRIBUTE_UNIX|gdk_x11|gdk_wayland|g_desktop_app_info|program_invocation)_.*|GUnix.*" \
    "|g_subprocess_(send_signal|launcher_(take_.*fd|set_.*_file_path|set_child_setup))|G_SUBPROCESS_FLAGS_INHERIT_FDS" \
    "|SIG(ABRT|ALRM|CHLD|CONT|HUP|INT|KILL|PIPE|QUIT|STOP|TERM|TSTP|USR[12]|WINCH|_[A-Z]+)" \
    "|O_(CLOEXEC|DIRECTORY|NOCTTY|NOFOLLOW|NONBLOCK|PATH|SYNC|TMPFILE)|FD_CLOEXEC|STD(IN|OUT|ERR)_FILENO" \
    "|CLOCK_(BOOTTIME|MONOTONIC|REALTIME)|TIOC[A-Z]+|TC[GS]ETS2?|S_IS(LNK|SOCK)|EDQUOT|ESTALE|(PATH|NAME)_MAX|PIPE_BUF" \
    "|(pid|uid|gid|sigset)_t|environ)$"
  windows_names = "^((g_win32|G_WIN32|gdk_win32)_.*|GWin32.*|HANDLE|DWORD|HKEY.*|HWND|WCHAR|_?O_BINARY)$"
  windows_calls = "^([A-Z][a-z]+[A-Z][A-Za-z0-9]*|Sleep|_[a-z][a-z0-9_]*)$"
  # giflib's and avr-libc's functions that look like those of Windows.
  as_set("GifErrorString _delay_ms _delay_us", portable_calls)
  system_macros = "^(G_OS_(WIN32|UNIX)|G_PLATFORM_.*|GDK_WINDOWING_.*|_*(WIN32|WIN64|MINGW32|MINGW64|CYGWIN|GLIBC)_*|__(linux|unix)_*|_MSC_VER)$"
}

function report(what) {
  print FILENAME ":" FNR ": " what
}

# Splits the line into `code` and `texts`, which are its string literals. Comments go to neither.
function take_apart(rest,    token) {
  code = texts = ""
  while (rest != "") {
    if (in_comment) {
      if (!match(rest, /\*\//))
        return
      in_comment = 0
    } else if (match(rest, /\/\*|\/\/.*|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
      code = code substr(rest, 1, RSTART - 1) " "
      token = substr(rest, RSTART, RLENGTH)
      in_comment = token == "/*"
      if (token ~ /^"/)
        texts = texts token
    } else {
      code = code rest
      return
    }
    rest = substr(rest, RSTART + RLENGTH)
  }
}

function check_header(name) {
  if (written_for == "linux" ? name ~ windows_headers : written_for == "windows" ? name ~ linux_headers : name !~ portable_headers)
    report("the header " name)
}

function check_name(name, is_call) {
  is_call = is_call && !(name in portable_calls) && !(name in defined)
  if (name ~ system_macros)
    report("a test for the system, " name)
  else if (written_for != "linux" && name ~ linux_names)
    report("Linux's " name)
  else if (written_for != "windows" && (name ~ windows_names || (is_call && name ~ windows_calls)))
    report("Windows' " name)
  else if (written_for == "" && is_call && (name in c_library))
    report("the call " name)
}

function check_names(rest,    name, is_member) {
  while (match(rest, /(\.|->)?[A-Za-z_][A-Za-z0-9_]*/)) {
    name = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
    is_member = sub(/^(\.|->)/, "", name)
    if (!is_member)
      check_name(name, rest ~ /^ *\(/ && rest !~ /^ *\(\*[a-z_]*\) *[[(]/)
  }
}

FNR == 1 {
  written_for = FILENAME ~ /-linux\.[ch]$/ ? "linux" : FILENAME ~ /-windows\.[ch]$/ ? "windows" : ""
  in_comment = 0
  split("", defined)
}

{
  take_apart($0)
}

match(code, /^ *# *include *</) {
  check_header(substr(code, RLENGTH + 1, index(code, ">") - RLENGTH - 1))
  next
}

# A function of the file's own may have the name of one of the C library's.
match(code, /^[a-z_][a-z0-9_]* \(/) {
  defined[substr(code, 1, RLENGTH - 2)] = 1
}

# So may a parameter that is a function.
match(code, /Func [a-z_]+[,)]/) {
  defined[substr(code, RSTART + 5, RLENGTH - 6)] = 1
}

{
  check_names(code)
  if (written_for != "linux" && texts ~ /(^|[" ])\/(bin|dev|etc|home|lib|proc|run|sys|tmp|usr|var)[\/"]/)
    report("a path of Linux")
  if (written_for != "windows" && texts ~ /"([A-Z]:\\\\|\\\\\\\\\.\\\\)|\.(exe|dll)"/)
    report("a path of Windows")
}
