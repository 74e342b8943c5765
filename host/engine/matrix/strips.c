#include "engine/matrix/strips.h"

#include "engine/base/memory.h"

ordo_strip_entry *ordo_strips_add(ordo_strips *strips, size_t entries)
{
    size_t start = strips->starts[strips->count];
    ordo_strip_entry *all =
        ordo_grow(strips->entries, &strips->capacity, start + entries, sizeof *all);
    if (!all)
        return NULL;
    strips->entries = all;
    strips->starts[++strips->count] = start + entries;
    return all + start;
}

/* The end of a column under construction. */
typedef struct {
    size_t length;
    uint32_t blocks_passed;
} column_tail;

/* Appends a chunk for each half of the mask that has rows. A lone one is written twice, since a
 * branch would be a guess. */
static void extend_column(column_tail *tail, uint32_t strip, uint32_t mask, ordo_chunk *chunks)
{
    uint32_t lacks_low = (uint16_t)mask == 0;
    uint32_t has_high = mask >> ORDO_BLOCK != 0;
    size_t first = tail->length;
    size_t last = first + (has_high & !lacks_low);
    uint16_t step = (uint16_t)(2 * strip + 1 + lacks_low - tail->blocks_passed);
    chunks[last] = (ordo_chunk){1, (uint16_t)(mask >> ORDO_BLOCK)};
    chunks[first] = (ordo_chunk){step, (uint16_t)(mask >> ORDO_BLOCK * lacks_low)};
    *tail = (column_tail){last + 1, 2 * strip + 1 + has_high};
}

static void find_starts(ordo_strips strips, ordo_sets columns, column_tail *tails)
{
    for (size_t i = 0, end = strips.starts[strips.count]; i < end; i++) {
        ordo_strip_entry entry = strips.entries[i];
        columns.starts[entry.id + 1] += ((uint16_t)entry.mask != 0) + (entry.mask > UINT16_MAX);
    }
    for (size_t column = 0, start = 0; column < columns.count; column++) {
        tails[column] = (column_tail){start, 0};
        start = columns.starts[column + 1] += start;
    }
}

static void write_chunks(ordo_strips strips, column_tail *tails, ordo_chunk *chunks)
{
    for (uint32_t strip = 0; strip < strips.count; strip++)
        for (size_t i = strips.starts[strip], end = strips.starts[strip + 1]; i < end; i++)
            extend_column(&tails[strips.entries[i].id], strip, strips.entries[i].mask, chunks);
}

ordo_status ordo_strips_to_columns(const ordo_strips *strips, ordo_sets *columns)
{
    column_tail *tails = ordo_allocate(columns->count, sizeof *tails);
    columns->starts = ordo_allocate_zeroed((size_t)columns->count + 1, sizeof *columns->starts);
    if (tails && columns->starts) {
        find_starts(*strips, *columns, tails);
        columns->chunks = ordo_allocate(columns->starts[columns->count], sizeof *columns->chunks);
        if (columns->chunks)
            write_chunks(*strips, tails, columns->chunks);
    }
    ordo_free(tails);
    return columns->chunks ? ORDO_OK : ORDO_NO_MEMORY;
}
