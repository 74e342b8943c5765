/* Dense rows are written to a grid of bits, which is transposed 32 rows at a time. Sparse ones
 * are filtered and transposed entry by entry.
 *
 * Either way a row is taken to have every column of which it has a unit. That adds units unless
 * each column's units really are equal, so counting them proves the merge right. */
#include "engine/matrix/reduce_index.h"

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/matrix.h"

enum { STRIP_ROWS = 32, MASKS = 4, GRID_WORDS_PER_ENTRY = 4, MOST_GRID_WORDS = 1 << 23 };

static ordo_ids read_row(const ordo_rows *rows, uint32_t row, uint32_t *scratch)
{
    return rows->read(rows->source, rows->chosen[row], scratch);
}

/* Side by side, so that a column costs one miss of the cache. */
typedef struct {
    uint32_t units;
    uint32_t last_row; /* the last that had it, from 1 */
} column_use;

typedef struct {
    const ordo_rows *rows;
    const ordo_reduction *result;
    uint32_t *scratch;
    ordo_sets sets[ORDO_MOST_THREADS];
    uint64_t entries[ORDO_MOST_THREADS];
} sparse_index;

/* Lists a row's columns, and returns their number, or UINT32_MAX if they imply more units. */
static uint32_t list_columns(ordo_ids units, const uint32_t *column_of, column_use *uses,
                             uint32_t row, uint32_t *columns)
{
    for (uint32_t i = 0; i < units.count; i++)
        columns[i] = column_of[units.ids[i]];
    uint32_t count = 0;
    uint32_t implied = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        column_use *use = &uses[columns[i]];
        uint32_t is_new = use->last_row != row + 1;
        use->last_row = row + 1;
        implied += use->units & -is_new;
        columns[count] = columns[i];
        count += is_new;
    }
    return implied == units.count ? count : UINT32_MAX;
}

static ordo_status add_sparse_rows(void *job, ordo_part part)
{
    sparse_index *work = job;
    const ordo_rows *rows = work->rows;
    const ordo_reduction *result = work->result;
    ordo_sets sets = {.universe = result->rows.universe};
    column_use *uses = ordo_allocate(sets.universe, sizeof *uses);
    if (!ordo_prefer_huge_pages(uses, sets.universe * sizeof *uses))
        return ORDO_NO_MEMORY;
    for (uint32_t column = 0; column < sets.universe; column++)
        uses[column] = (column_use){(uint32_t)result->column_sizes[column], 0};
    uint32_t *scratch = ordo_scratch_of_part(work->scratch, rows, part);
    uint32_t end = ordo_part_end(part, rows->count);
    uint64_t entries = 0;
    ordo_status status = ORDO_OK;
    for (uint32_t row = ordo_part_start(part, rows->count); row < end && status == ORDO_OK; row++) {
        uint32_t count =
            list_columns(read_row(rows, row, scratch), result->column_of, uses, row, scratch);
        entries += count;
        status = count == UINT32_MAX ? ORDO_BAD_INPUT : ordo_sets_add_ids(&sets, scratch, count);
        status = ordo_interrupted() ? ORDO_INTERRUPTED : status;
    }
    ordo_free(uses);
    work->sets[part.index] = sets;
    work->entries[part.index] = entries;
    return status;
}

static ordo_status index_sparse(const ordo_rows *rows, uint32_t *scratch, ordo_reduction *result)
{
    sparse_index work = {.rows = rows, .result = result};
    work.scratch = scratch;
    unsigned parts = ordo_parts_for(rows->entries);
    ordo_status status = ordo_run_parts(parts, add_sparse_rows, &work);
    result->rows = work.sets[0];
    result->entries = work.entries[0];
    for (unsigned part = 1; part < parts; part++) {
        if (status == ORDO_OK)
            status = ordo_sets_add_sets(&result->rows, &work.sets[part]);
        result->entries += work.entries[part];
        ordo_sets_free(&work.sets[part]);
    }
    if (status == ORDO_OK)
        status = ordo_sets_fit(&result->rows);
    return status == ORDO_OK ? ordo_sets_transpose(&result->rows, &result->columns) : status;
}

typedef struct {
    size_t column_count, column_words;
    size_t stride;
    uint32_t *masks; /* MASKS arrays, by column: which of the current 32 rows have it */
    uint32_t *strip;
    uint32_t *columns;
} grid;

static void lay_out(grid *bits, ordo_arena *arena)
{
    ORDO_CARVE(arena, bits->masks, MASKS * (bits->column_count + 1));
    ORDO_CARVE(arena, bits->strip, STRIP_ROWS * bits->stride);
    ORDO_CARVE(arena, bits->columns, bits->column_count * bits->column_words);
}

/* Neighbouring units tend to share a column, so they take turns at several masks and need not wait
 * for each other's stores. */
static void mark_row(ordo_ids units, const uint32_t *column_of, const grid *bits, uint32_t bit)
{
    uint32_t *masks[MASKS];
    for (size_t turn = 0; turn < MASKS; turn++)
        masks[turn] = bits->masks + turn * (bits->column_count + 1);
    size_t i = 0;
    for (; i + MASKS <= units.count; i += MASKS)
        for (size_t turn = 0; turn < MASKS; turn++)
            masks[turn][column_of[units.ids[i + turn]]] |= bit;
    for (; i < units.count; i++)
        masks[0][column_of[units.ids[i]]] |= bit;
}

static ordo_status add_strip(const ordo_rows *rows, size_t word, uint32_t *scratch,
                             const grid *bits, ordo_reduction *result)
{
    uint32_t first = (uint32_t)word * STRIP_ROWS;
    uint32_t lines = rows->count - first < STRIP_ROWS ? rows->count - first : STRIP_ROWS;
    size_t count = bits->column_count;
    uint32_t *masks = memset(bits->masks, 0, MASKS * (count + 1) * sizeof *masks);
    for (uint32_t line = 0; line < lines; line++)
        mark_row(read_row(rows, first + line, scratch), result->column_of, bits, 1U << line);
    for (size_t column = 0; column < count; column++)
        for (size_t turn = 1; turn < MASKS; turn++)
            masks[column] |= masks[turn * (count + 1) + column];

    uint32_t *strip = memset(bits->strip, 0, STRIP_ROWS * bits->stride * sizeof *strip);
    size_t stride = bits->stride;
    size_t column_words = bits->column_words;
    uint32_t *columns = bits->columns + word;
    for (size_t column = 0; column < count; column++) {
        columns[column * column_words] = masks[column];
        strip[column % 32 * stride + column / 32] = masks[column];
    }
    ordo_kernel_in_use()->transpose_strip(strip, stride);
    return ordo_sets_add_bitsets(&result->rows, strip, stride, lines);
}

static ordo_status index_dense(const ordo_rows *rows, uint64_t unit_entries, uint32_t *scratch,
                               const grid *bits, ordo_reduction *result)
{
    ordo_status status = ORDO_OK;
    for (size_t word = 0; word < bits->column_words && status == ORDO_OK; word++)
        status =
            ordo_interrupted() ? ORDO_INTERRUPTED : add_strip(rows, word, scratch, bits, result);
    if (status != ORDO_OK)
        return status;
    uint64_t implied = 0;
    for (size_t column = 0; column < bits->column_count; column++) {
        uint64_t count = ordo_kernel_in_use()->count_bitset(
            bits->columns + column * bits->column_words, bits->column_words);
        result->entries += count;
        implied += count * (uint64_t)result->column_sizes[column];
    }
    if (implied != unit_entries)
        return ORDO_BAD_INPUT;
    result->columns.universe = rows->count;
    return ordo_sets_add_bitsets(&result->columns, bits->columns, bits->column_words,
                                 bits->column_count);
}

ordo_status ordo_index_reduction(const ordo_rows *rows, uint64_t unit_entries, uint32_t *scratch,
                                 ordo_reduction *result)
{
    grid bits = {.column_count = result->rows.universe, .column_words = (rows->count + 31) / 32};
    uint64_t words = (uint64_t)bits.column_count * bits.column_words;
    if (words > unit_entries * GRID_WORDS_PER_ENTRY || words > MOST_GRID_WORDS)
        return index_sparse(rows, scratch, result);

    bits.stride = (bits.column_count / 32 / ORDO_STRIP_LANES + 1) * ORDO_STRIP_LANES;
    ordo_arena arena = {0};
    lay_out(&bits, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&bits, &arena);
    ordo_status status = index_dense(rows, unit_entries, scratch, &bits, result);
    ordo_free(arena.block);
    return status;
}
