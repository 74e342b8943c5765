#include "engine/kernel/kernel.h"

#include <stdatomic.h>

/* Whatever runs one of these runs those before it. */
static const ordo_kernel *const kernels[] = {
    &ordo_kernel_portable,
#ifdef __x86_64__
    &ordo_kernel_avx2,
    &ordo_kernel_avx512,
#endif
};

static _Atomic(const ordo_kernel *) in_use;

static size_t supported_count(void)
{
    size_t count = 1;
    while (count < sizeof kernels / sizeof *kernels && kernels[count]->supported())
        count++;
    return count;
}

const ordo_kernel *ordo_kernel_in_use(void)
{
    const ordo_kernel *kernel = atomic_load(&in_use);
    if (!kernel) {
        kernel = kernels[supported_count() - 1];
        atomic_store(&in_use, kernel);
    }
    return kernel;
}

const char *ordo_kernel_name(void)
{
    return ordo_kernel_in_use()->name;
}

bool ordo_kernel_use(const char *name)
{
    for (size_t i = 0, count = supported_count(); i < count; i++) {
        if (strcmp(kernels[i]->name, name) == 0) {
            atomic_store(&in_use, kernels[i]);
            return true;
        }
    }
    return false;
}

const char *ordo_kernel_available(size_t index)
{
    return index < supported_count() ? kernels[index]->name : NULL;
}
