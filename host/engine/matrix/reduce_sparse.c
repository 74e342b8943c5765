/* A first pass adds up the units' fingerprints. A second takes a row to have every column of which
 * it has a unit. That adds units unless each column's units really are equal, so counting them
 * proves the merge right. */
#include "engine/matrix/reduce_sparse.h"

#include "engine/base/memory.h"
#include "engine/base/pages.h"

typedef struct {
    const ordo_rows *rows;
    ordo_fingerprinting how;
    uint64_t *fingerprints;
    const ordo_reduction *result;
    uint32_t *scratch; /* for each thread: a slot for each unit, and a block more */
    ordo_sets sets[ORDO_MOST_THREADS];
    uint64_t entries[ORDO_MOST_THREADS];
} sparse_index;

static size_t scratch_slots(const ordo_rows *rows)
{
    return (size_t)rows->units + ORDO_BLOCK;
}

static ordo_status add_fingerprints(void *job, ordo_part part)
{
    const sparse_index *work = job;
    const ordo_rows *rows = work->rows;
    uint32_t *scratch = work->scratch + part.index * scratch_slots(rows);
    for (uint32_t row = 0; row < rows->count; row++) {
        uint64_t term =
            ordo_fingerprint_term(work->how, ordo_random_factor(work->how, row), rows->count);
        ordo_ids units = ordo_ids_of_part(ordo_read_row(rows, row, scratch), part, rows->units);
        ordo_add_to_fingerprints(work->fingerprints, units, term);
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
    }
    return ORDO_OK;
}

/* Side by side, so that a column costs one miss of the cache. */
typedef struct {
    uint32_t units;
    uint32_t last_row; /* the last that had it, from 1 */
} column_use;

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
    uint32_t *scratch = work->scratch + part.index * scratch_slots(rows);
    uint32_t end = ordo_part_end(part, rows->count);
    uint64_t entries = 0;
    ordo_status status = ORDO_OK;
    for (uint32_t row = ordo_part_start(part, rows->count); row < end && status == ORDO_OK; row++) {
        uint32_t count =
            list_columns(ordo_read_row(rows, row, scratch), result->column_of, uses, row, scratch);
        entries += count;
        status = count == UINT32_MAX ? ORDO_BAD_INPUT : ordo_sets_add_ids(&sets, scratch, count);
        status = ordo_interrupted() ? ORDO_INTERRUPTED : status;
    }
    ordo_free(uses);
    work->sets[part.index] = sets;
    work->entries[part.index] = entries;
    return status;
}

static ordo_status index_rows(sparse_index *work, unsigned parts, ordo_reduction *result)
{
    ordo_status status = ordo_run_parts(parts, add_sparse_rows, work);
    result->rows = work->sets[0];
    result->entries = work->entries[0];
    for (unsigned part = 1; part < parts; part++) {
        if (status == ORDO_OK)
            status = ordo_sets_add_sets(&result->rows, &work->sets[part]);
        result->entries += work->entries[part];
        ordo_sets_free(&work->sets[part]);
    }
    return status == ORDO_OK ? ordo_sets_fit(&result->rows) : status;
}

ordo_status ordo_reduce_sparse(const ordo_rows *rows, ordo_fingerprinting how,
                               ordo_reduction *result)
{
    unsigned parts = ordo_parts_for(rows->entries);
    sparse_index work = {.rows = rows, .how = how, .result = result};
    work.scratch = ordo_allocate(parts * scratch_slots(rows), sizeof *work.scratch);
    work.fingerprints = ordo_allocate_zeroed(rows->units, sizeof *work.fingerprints);
    ordo_prefer_huge_pages(work.fingerprints, rows->units * sizeof *work.fingerprints);
    ordo_status status = work.scratch && work.fingerprints
                             ? ordo_run_parts(parts, add_fingerprints, &work)
                             : ORDO_NO_MEMORY;
    if (status == ORDO_OK)
        status = ordo_group_units(work.fingerprints, rows->units, work.scratch, result);
    ordo_free(work.fingerprints);
    if (status == ORDO_OK)
        status = index_rows(&work, parts, result);
    ordo_free(work.scratch);
    result->columns.count = result->rows.universe;
    return status;
}
