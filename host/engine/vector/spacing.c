/* Every distance follows from the sizes of two rows and the units that one has and the other lacks.
 * Those are the gains after a first pick, which the additional strategy already knows how to keep.
 */
#include "engine/vector/spacing.h"

#include <math.h>

static size_t row_slots(const ordo_spacing *spacing)
{
    return ordo_blocks(spacing->picks.prepared->reduction.rows.count) * ORDO_BLOCK;
}

static void lay_out(ordo_spacing *spacing)
{
    ordo_arena *arena = &spacing->arena;
    size_t slots = row_slots(spacing);
    ordo_picks_lay_out(&spacing->picks, arena);
    ordo_gain_updater_lay_out(&spacing->updater, slots * sizeof(int32_t), arena);
    ORDO_CARVE(arena, spacing->sizes, slots);
    ORDO_CARVE(arena, spacing->distances, slots);
    ORDO_CARVE(arena, spacing->scratch_columns, spacing->updater.column_blocks);
    for (int summary = 0; summary < ORDO_DISTANCE_SUMMARIES; summary++) {
        ordo_distance_record *record = &spacing->records[summary];
        ordo_view_lay_out(&record->view, &spacing->picks, arena);
        record->by_row.count = (uint32_t)slots;
        ORDO_CARVE(arena, record->by_row.values, slots);
    }
}

ordo_status ordo_spacing_open(ordo_spacing *spacing, ordo_matrix *coverage, ordo_set_metric metric)
{
    *spacing =
        (ordo_spacing){.picks.tests = coverage->tests, .metric = metric, .origin = ORDO_NOWHERE};
    ordo_status status = ordo_prepare(coverage, &spacing->picks.prepared);
    if (status != ORDO_OK)
        return status;
    const ordo_prepared *prepared = spacing->picks.prepared;
    const ordo_kernel *kernel = ordo_kernel_in_use();
    spacing->updater = ordo_gain_updater_for(kernel, &kernel->narrow, &prepared->reduction);
    spacing->updater.weights = prepared->reduction.column_sizes;
    /* Most of the work is in popular columns, even where the others are sparse. */
    spacing->updater.sparse = false;
    lay_out(spacing);
    if (!ordo_arena_allocate(&spacing->arena))
        return ORDO_NO_MEMORY;
    lay_out(spacing);
    ordo_picks_start(&spacing->picks);
    for (uint32_t row = 0; row < prepared->reduction.rows.count; row++)
        spacing->sizes[row] = (int32_t)prepared->row_sizes[row];
    memcpy(spacing->updater.first_pick_keys, spacing->sizes, row_slots(spacing) * sizeof(int32_t));
    ordo_spacing_reset(spacing);
    return ORDO_OK;
}

void ordo_spacing_reset(ordo_spacing *spacing)
{
    spacing->forgotten = spacing->picks.taken;
    for (int summary = 0; summary < ORDO_DISTANCE_SUMMARIES; summary++)
        spacing->records[summary].included = ORDO_NOWHERE;
}

static const double *distances_from(ordo_spacing *spacing, uint32_t row)
{
    if (row != spacing->origin) {
        ordo_move_first_pick(&spacing->updater, row, spacing->scratch_columns);
        ordo_set_comparison comparison = {spacing->metric, spacing->sizes[row], spacing->sizes,
                                          spacing->updater.first_pick_keys};
        ordo_kernel_in_use()->numbers->set_distances(&comparison, ordo_groups(row_slots(spacing)),
                                                     spacing->distances);
        spacing->origin = row;
    }
    return spacing->distances;
}

ordo_status ordo_spacing_update(ordo_spacing *spacing, ordo_distance_summary summary)
{
    static const ordo_operation operations[] = {
        [ORDO_LEAST_DISTANCE] = ORDO_MINIMUM,
        [ORDO_GREATEST_DISTANCE] = ORDO_MAXIMUM,
        [ORDO_SUMMED_DISTANCE] = ORDO_ADD,
        [ORDO_LAST_DISTANCE] = ORDO_COPY,
    };
    const ordo_picks *picks = &spacing->picks;
    ordo_distance_record *record = &spacing->records[summary];
    double *kept = record->by_row.values;
    bool has_changed = record->included == ORDO_NOWHERE;
    if (has_changed) {
        ordo_vector_fill(record->by_row, summary == ORDO_LEAST_DISTANCE ? INFINITY : 0);
        record->included = spacing->forgotten;
    }
    if (summary == ORDO_LAST_DISTANCE && record->included < picks->taken)
        record->included = picks->taken - 1;
    for (; record->included < picks->taken; record->included++) {
        if (ordo_interrupted()) {
            record->view.is_filled = false;
            return ORDO_INTERRUPTED;
        }
        uint32_t row = picks->row_at[record->included];
        /* A test at no distance from a taken one has its coverage, and brings nothing nearer. */
        if (summary == ORDO_LEAST_DISTANCE && spacing->metric != ORDO_SHARED_UNITS && !kept[row])
            continue;
        ordo_operand operands[] = {
            {kept, false}, {distances_from(spacing, row), false}, {kept, true}};
        ordo_vector_map(operations[summary], operands, record->by_row);
        has_changed = true;
    }
    static const uint32_t no_columns[1];
    ordo_row_values rows = {ORDO_DOUBLES, kept, .changed_columns = has_changed ? NULL : no_columns};
    ordo_view_update(&record->view, picks, &rows);
    return ORDO_OK;
}

void ordo_spacing_measure(ordo_spacing *spacing, uint32_t test, double *by_test)
{
    const uint32_t *row_of = spacing->picks.prepared->row_of;
    const double *distances = distances_from(spacing, row_of[test]);
    for (uint32_t other = 0; other < spacing->picks.tests; other++)
        by_test[other] = distances[row_of[other]];
}

void ordo_spacing_close(ordo_spacing *spacing)
{
    ordo_free(spacing->arena.block);
    *spacing = (ordo_spacing){0};
}
