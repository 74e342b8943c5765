/* The types that a class file names anywhere, which is what jdeps reports as its dependencies. */
#ifndef ORDO_CLASSFILE_READ_MENTIONS_H
#define ORDO_CLASSFILE_READ_MENTIONS_H

#include "classfile/read/constants.h"

/* Fills `type->mentions` from the class's constant pool. */
void java_read_mentions(java_constants *constants, java_class *type);

#endif
