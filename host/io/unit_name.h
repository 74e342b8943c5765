/* Takes apart the name of a unit or mutant: OWNER[#METHOD][:LINE][/NUMBER], and perhaps a space and
 * a description. The owner is a class or a file. */
#ifndef ORDO_IO_UNIT_NAME_H
#define ORDO_IO_UNIT_NAME_H

#include <stddef.h>

/* The owner and the method's full name both begin where the unit's name does. */
typedef struct {
    size_t owner_length;
    size_t method_length; /* with the owner and the '#'; 0 if there is no method */
    double line;          /* NaN if there is none */
} ordo_unit_name;

/* `name` must be followed by a NUL. A name with no owner before its method or line counts as an
 * owner as a whole. */
ordo_unit_name ordo_split_unit_name(const char *name, size_t length);

#endif
