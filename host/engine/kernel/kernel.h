/* Which instruction set the engine's inner loops use. Every kernel gives the same results. */
#ifndef ORDO_ENGINE_KERNEL_KERNEL_H
#define ORDO_ENGINE_KERNEL_KERNEL_H

#include "engine/kernel/table.h"

/* The fastest that this processor runs, unless another was forced. */
const ordo_kernel *ordo_kernel_in_use(void);

const char *ordo_kernel_name(void);

/* Forces a kernel. False, and nothing changes, if this processor runs none of that name. */
bool ordo_kernel_use(const char *name);

/* The names of the kernels that this processor runs, slowest first, then NULL. */
const char *ordo_kernel_available(size_t index);

#endif
