/* From Debian 13 on, libedit calls two functions that came with glibc 2.38. The portable
 * executable must run on older versions, so it brings its own. Only `make dist` uses this file. */
#include <stdlib.h>
#include <wchar.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are glibc's. */

/* C23's versions differ only in accepting binary numbers such as 0b101. */
long __isoc23_strtol(const char *text, char **end, int base)
{
    return strtol(text, end, base);
}

long __isoc23_wcstol(const wchar_t *text, wchar_t **end, int base)
{
    return wcstol(text, end, base);
}

/* NOLINTEND(bugprone-reserved-identifier) */
