/* Stands in for gettext's header on Windows, where Linux has that of its C library. */
#pragma once

#include <wchar.h>

#define LB_TRANSLATES(argument) __attribute__ ((format_arg (argument)))

char *gettext (const char *text) LB_TRANSLATES (1);
char *ngettext (const char *one, const char *many, unsigned long n) LB_TRANSLATES (1)
    LB_TRANSLATES (2);
char *textdomain (const char *domain);
char *bindtextdomain (const char *domain, const char *folder);
wchar_t *wbindtextdomain (const char *domain, const wchar_t *folder);
char *bind_textdomain_codeset (const char *domain, const char *encoding);
