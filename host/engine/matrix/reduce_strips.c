/* Rows that are bitsets are read once, and transposed into masks, which are far fewer than their
 * entries. Other rows are read twice: for the units' fingerprints, and for the columns' masks. */
#include "engine/matrix/reduce_strips.h"

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"

typedef struct {
    const ordo_kernel *kernel;
    const ordo_rows *rows;
    uint32_t strips;
    uint32_t *bitset_lines; /* by strip: a mask of the rows that are bitsets */
    ordo_strips by_unit;    /* of those rows alone */
    ordo_strips by_column;
    union {
        uint64_t *fingerprints; /* by unit, until units have their columns */
        uint32_t *masks;        /* then two arrays by column, in the same memory */
    };
    uint32_t *lines; /* a bitset for each row of a strip, or their transposition */
    uint32_t *listed;
} stripped_rows;

static size_t stride_for(size_t words)
{
    return (words + ORDO_STRIP_LANES - 1) / ORDO_STRIP_LANES * ORDO_STRIP_LANES;
}

static size_t stride_for_ids(uint32_t ids)
{
    return stride_for(((size_t)ids + 31) / 32);
}

static void lay_out(stripped_rows *work, ordo_arena *arena)
{
    ORDO_CARVE(arena, work->bitset_lines, work->strips);
    ORDO_CARVE(arena, work->by_unit.starts, (size_t)work->strips + 1);
    ORDO_CARVE(arena, work->by_column.starts, (size_t)work->strips + 1);
    ORDO_CARVE(arena, work->fingerprints, (size_t)work->rows->units + ORDO_BLOCK);
    ORDO_CARVE(arena, work->lines, ORDO_STRIP_ROWS * stride_for_ids(work->rows->units));
}

static uint32_t rows_in(const stripped_rows *work, uint32_t strip)
{
    uint32_t left = work->rows->count - strip * ORDO_STRIP_ROWS;
    return left < ORDO_STRIP_ROWS ? left : ORDO_STRIP_ROWS;
}

/* Returns how many words the longest of the strip's other rows takes. */
static size_t fingerprint_id_rows(const stripped_rows *work, uint32_t strip,
                                  ordo_fingerprinting how)
{
    const ordo_rows *rows = work->rows;
    uint64_t *fingerprints = work->fingerprints;
    size_t longest = 0;
    for (uint32_t line = 0, lines = rows_in(work, strip); line < lines; line++) {
        uint32_t row = strip * ORDO_STRIP_ROWS + line;
        size_t words = ordo_row_bitset_words(rows, row);
        longest = words > longest ? words : longest;
        work->bitset_lines[strip] |= (uint32_t)(words != 0) << line;
        if (!words)
            ordo_add_to_fingerprints(
                fingerprints, ordo_read_row(rows, row, work->listed),
                ordo_fingerprint_term(how, ordo_random_factor(how, row), rows->count));
    }
    return longest;
}

/* After the transposition, word w of line l is the mask of unit 32 w + l. */
static ordo_status fingerprint_strip(stripped_rows *work, uint32_t strip, ordo_fingerprinting how)
{
    size_t stride = stride_for(fingerprint_id_rows(work, strip, how));
    if (!stride)
        return ordo_strips_add(&work->by_unit, 0) ? ORDO_OK : ORDO_NO_MEMORY;
    uint32_t *lines = memset(work->lines, 0, ORDO_STRIP_ROWS * stride * sizeof *lines);
    for (uint32_t left = work->bitset_lines[strip]; left; left &= left - 1) {
        uint32_t line = (uint32_t)__builtin_ctz(left);
        ordo_write_row_bitset(work->rows, strip * ORDO_STRIP_ROWS + line, lines + line * stride);
    }
    work->kernel->transpose_strip(lines, stride);
    uint32_t *places = work->listed;
    uint32_t count =
        work->kernel->list_nonzero(lines, ORDO_STRIP_ROWS * stride / ORDO_BLOCK, places);
    ordo_strip_entry *entries = ordo_strips_add(&work->by_unit, count);
    if (!entries)
        return ORDO_NO_MEMORY;
    uint64_t *fingerprints = work->fingerprints;
    uint32_t terms = work->rows->count;
    uint64_t factor = ordo_random_factor(how, terms + strip);
    for (uint32_t i = 0, width = (uint32_t)stride; i < count; i++) {
        ordo_strip_entry entry = {places[i] % width * 32 + places[i] / width, lines[places[i]]};
        entries[i] = entry;
        fingerprints[entry.id] += ordo_fingerprint_term(how, entry.mask * factor, terms);
    }
    return ORDO_OK;
}

/* Neighbouring units tend to share a column, so they take turns at two arrays of masks, and need
 * not wait for each other's stores. */
static void mark_row(ordo_ids units, const uint32_t *column_of, uint32_t bit, uint32_t *masks,
                     uint32_t *other_masks)
{
    size_t i = 0;
    for (; i + 2 <= units.count; i += 2) {
        masks[column_of[units.ids[i]]] |= bit;
        other_masks[column_of[units.ids[i + 1]]] |= bit;
    }
    if (i < units.count)
        masks[column_of[units.ids[i]]] |= bit;
}

/* Gives each column the rows that have any of its units, and returns the sum of the units' masks.
 * `masks` has room for twice the columns. */
static uint64_t mark_columns(const stripped_rows *work, uint32_t strip, const uint32_t *column_of,
                             size_t columns, uint32_t *masks)
{
    memset(masks, 0, 2 * columns * sizeof *masks);
    uint64_t sum = 0;
    const ordo_strips by_unit = work->by_unit;
    for (size_t i = by_unit.starts[strip], end = by_unit.starts[strip + 1]; i < end; i++) {
        ordo_strip_entry entry = by_unit.entries[i];
        masks[column_of[entry.id]] |= entry.mask;
        sum += entry.mask;
    }
    for (uint32_t line = 0, lines = rows_in(work, strip); line < lines; line++) {
        if (work->bitset_lines[strip] >> line & 1)
            continue;
        ordo_ids units = ordo_read_row(work->rows, strip * ORDO_STRIP_ROWS + line, work->listed);
        mark_row(units, column_of, 1U << line, masks, masks + columns);
        sum += (uint64_t)units.count << line;
    }
    for (size_t column = 0; column < columns; column++)
        masks[column] |= masks[columns + column];
    return sum;
}

/* No unit's mask exceeds its column's, so equal sums prove that the merged units were equal. */
static ordo_status add_rows(stripped_rows *work, uint32_t strip, ordo_reduction *result)
{
    uint32_t *masks = work->masks;
    size_t blocks = ordo_blocks(result->rows.universe);
    uint64_t sum = mark_columns(work, strip, result->column_of, blocks * ORDO_BLOCK, masks);
    uint32_t *listed = work->listed;
    uint32_t count = work->kernel->list_nonzero(masks, blocks, listed);
    ordo_strip_entry *entries = ordo_strips_add(&work->by_column, count);
    if (!entries)
        return ORDO_NO_MEMORY;
    size_t stride = stride_for_ids(result->rows.universe);
    uint32_t *lines = memset(work->lines, 0, ORDO_STRIP_ROWS * stride * sizeof *lines);
    const int64_t *sizes = result->column_sizes;
    for (uint32_t i = 0; i < count; i++) {
        ordo_strip_entry entry = entries[i] = (ordo_strip_entry){listed[i], masks[listed[i]]};
        sum -= (uint64_t)sizes[entry.id] * entry.mask;
        listed[i] = lines[entry.id % 32 * stride + entry.id / 32] = entry.mask;
    }
    if (sum)
        return ORDO_BAD_INPUT;
    result->entries += work->kernel->count_bitset(listed, count);
    work->kernel->transpose_strip(lines, stride);
    return ordo_sets_add_bitsets(&result->rows, lines, stride, rows_in(work, strip));
}

static ordo_status reduce(stripped_rows *work, ordo_fingerprinting how, ordo_reduction *result)
{
    ordo_status status = ORDO_OK;
    for (uint32_t strip = 0; strip < work->strips && status == ORDO_OK; strip++)
        status = ordo_interrupted() ? ORDO_INTERRUPTED : fingerprint_strip(work, strip, how);
    if (status == ORDO_OK)
        status = ordo_group_units(work->fingerprints, work->rows->units, work->listed, result);
    for (uint32_t strip = 0; strip < work->strips && status == ORDO_OK; strip++)
        status = ordo_interrupted() ? ORDO_INTERRUPTED : add_rows(work, strip, result);
    result->columns = (ordo_sets){.count = result->rows.universe, .universe = work->rows->count};
    return status == ORDO_OK ? ordo_strips_to_columns(&work->by_column, &result->columns) : status;
}

ordo_status ordo_reduce_strips(const ordo_rows *rows, ordo_fingerprinting how,
                               ordo_reduction *result)
{
    stripped_rows work = {.kernel = ordo_kernel_in_use(),
                          .rows = rows,
                          .strips = (rows->count + ORDO_STRIP_ROWS - 1) / ORDO_STRIP_ROWS};
    ordo_arena arena = {0};
    lay_out(&work, &arena);
    work.listed = ordo_allocate(ORDO_STRIP_ROWS * stride_for_ids(rows->units) + ORDO_BLOCK,
                                sizeof *work.listed);
    ordo_status status = ORDO_NO_MEMORY;
    if (work.listed && ordo_arena_allocate(&arena)) {
        lay_out(&work, &arena);
        status = reduce(&work, how, result);
    }
    ordo_free(work.by_unit.entries);
    ordo_free(work.by_column.entries);
    ordo_free(work.listed);
    ordo_free(arena.block);
    return status;
}
