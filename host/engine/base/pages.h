/* A hint for large arrays that are read and written all over. */
#ifndef ORDO_ENGINE_BASE_PAGES_H
#define ORDO_ENGINE_BASE_PAGES_H

#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

/* Asks for huge pages, without which nearly every access also misses the address cache. Returns
 * `block`, which may be NULL and is best untouched so far. */
static inline void *ordo_prefer_huge_pages(void *block, size_t bytes)
{
    const size_t page = (size_t)1 << 21;
    size_t skipped = -(uintptr_t)block % page;
    if (block && bytes >= 2 * page)
        madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
    return block;
}

#endif
