#include "io/unit_name.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* Where the digits after a ':' or '/' end, or the mark itself if no digit follows it. */
static const char *after_number(const char *mark)
{
    const char *next = mark + 1;
    while (*next >= '0' && *next <= '9')
        next++;
    return next > mark + 1 ? next : mark;
}

static bool ends_name(const char *next, const char *end)
{
    return next == end || *next == ' ';
}

/* Whether the name ends here, or with a "/NUMBER" that starts here. */
static bool is_last_part(const char *next, const char *end)
{
    return ends_name(*next == '/' ? after_number(next) : next, end);
}

/* A colon elsewhere belongs to a Windows path or a C++ name. */
static bool starts_line(const char *next, const char *end)
{
    return *next == ':' && after_number(next) != next && is_last_part(after_number(next), end);
}

static const char *end_of_owner(const char *next, const char *end)
{
    for (;; next++) {
        next += strcspn(next, "#:");
        if (next == end || *next == '#' || starts_line(next, end))
            return next;
    }
}

/* Nothing ends a method between its parentheses. */
static const char *end_of_method(const char *next, const char *end)
{
    for (;; next++) {
        next += strcspn(next, "(:/ ");
        if (is_last_part(next, end) || starts_line(next, end))
            return next;
        if (*next == '(') {
            const char *other = next + 1 + strcspn(next + 1, "()");
            next = *other == ')' ? other : next;
        }
    }
}

ordo_unit_name ordo_split_unit_name(const char *name, size_t length)
{
    const char *end = name + length;
    const char *next = end_of_owner(name, end);
    if (next == name)
        return (ordo_unit_name){.owner_length = length, .line = NAN};
    ordo_unit_name parts = {.owner_length = (size_t)(next - name), .line = NAN};
    const char *method_end = *next == '#' ? end_of_method(next + 1, end) : next;
    if (method_end > next + 1) {
        next = method_end;
        parts.method_length = (size_t)(next - name);
    }
    if (starts_line(next, end)) {
        parts.line = 0;
        for (const char *digit = next + 1, *last = after_number(next); digit < last; digit++)
            parts.line = 10 * parts.line + (*digit - '0');
    }
    return parts;
}
