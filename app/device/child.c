#include "device/child.h"

GSubprocess *
lb_child_start (const char *const *argv, GError **error)
{
  /* GIO has SIGPIPE ignored, where that signal exists, once the class of its sockets is made. */
  g_type_class_unref (g_type_class_ref (G_TYPE_SOCKET));
  return g_subprocess_newv (argv,
                            G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                G_SUBPROCESS_FLAGS_STDERR_PIPE,
                            error);
}
