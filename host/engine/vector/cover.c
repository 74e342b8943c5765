#include "engine/vector/cover.h"

static const ordo_reduction *reduction_of(const ordo_cover *cover)
{
    return &cover->picks.prepared->reduction;
}

static size_t key_bytes(const ordo_cover *cover)
{
    size_t size = cover->keys.format == ORDO_WIDE_KEYS ? sizeof(int64_t) : sizeof(int32_t);
    return ordo_blocks(reduction_of(cover)->rows.count) * ORDO_BLOCK * size;
}

/* There is a count for the units that no test covers too, which stays 0. */
static size_t count_slots(const ordo_cover *cover)
{
    return (cover->updater.column_blocks + 1) * ORDO_BLOCK;
}

static void lay_out(ordo_cover *cover)
{
    ordo_arena *arena = &cover->arena;
    ordo_picks_lay_out(&cover->picks, arena);
    ordo_view_lay_out(&cover->gains, &cover->picks, arena);
    ordo_gain_updater_lay_out(&cover->updater, key_bytes(cover), arena);
    cover->totals = ordo_carve(arena, key_bytes(cover), 1);
    cover->current = ordo_carve(arena, key_bytes(cover), 1);
    ORDO_CARVE(arena, cover->counts, count_slots(cover));
    ORDO_CARVE(arena, cover->uncounted, cover->picks.tests);
    ORDO_CARVE(arena, cover->covered, count_slots(cover));
    ORDO_CARVE(arena, cover->uncovered, cover->updater.column_blocks);
    ORDO_CARVE(arena, cover->scratch_columns, cover->updater.column_blocks);
}

static void choose_keys(ordo_cover *cover)
{
    int64_t largest = 0;
    for (uint32_t row = 0; row < reduction_of(cover)->rows.count; row++)
        largest |= cover->weighted.rows[row];
    bool wide = largest > INT32_MAX;
    const ordo_kernel *kernel = ordo_kernel_in_use();
    cover->updater =
        ordo_gain_updater_for(kernel, wide ? &kernel->wide : &kernel->narrow, reduction_of(cover));
    cover->updater.weights = cover->weighted.columns;
    cover->keys.format = wide ? ORDO_WIDE_KEYS : ORDO_NARROW_KEYS;
    cover->keys.step = ordo_split_power(-cover->weighted.exponent);
}

static void write_totals(const ordo_cover *cover)
{
    for (uint32_t row = 0; row < reduction_of(cover)->rows.count; row++) {
        if (cover->keys.format == ORDO_WIDE_KEYS)
            ((int64_t *)cover->totals)[row] = cover->weighted.rows[row];
        else
            ((int32_t *)cover->totals)[row] = (int32_t)cover->weighted.rows[row];
    }
    memcpy(cover->updater.first_pick_keys, cover->totals, key_bytes(cover));
}

ordo_status ordo_cover_open(ordo_cover *cover, ordo_matrix *coverage, const double *weights)
{
    *cover = (ordo_cover){.picks.tests = coverage->tests, .units = coverage->units};
    ordo_status status = ordo_prepare(coverage, &cover->picks.prepared);
    if (status == ORDO_OK)
        status = ordo_apply_weights(cover->picks.prepared, weights, cover->units, &cover->weighted);
    if (status != ORDO_OK)
        return status;
    choose_keys(cover);
    lay_out(cover);
    if (!ordo_arena_allocate(&cover->arena))
        return ORDO_NO_MEMORY;
    lay_out(cover);
    ordo_picks_start(&cover->picks);
    write_totals(cover);
    ordo_cover_reset(cover);
    return ORDO_OK;
}

ordo_status ordo_cover_fade(ordo_cover *cover, const double *weights, ordo_vector factors)
{
    return ordo_fading_open(&cover->picks, cover->units, weights, factors, &cover->fading);
}

/* The kernel that subtracts a column from its rows' gains also adds a row to its columns' counts.
 */
static void update_counts(ordo_cover *cover)
{
    static const int64_t one = 1;
    static const uint32_t first = 0;
    if (!cover->has_started_counts)
        memset(cover->counts, 0, count_slots(cover) * sizeof *cover->counts);
    cover->has_started_counts = true;
    while (cover->uncounted_count) {
        ordo_sets from_row = reduction_of(cover)->rows;
        from_row.starts += cover->uncounted[--cover->uncounted_count];
        ordo_subtraction addition = {&from_row, &one, -1, &first, 1};
        cover->updater.kernel->narrow.subtract(cover->counts, &addition);
    }
}

uint32_t ordo_cover_mark(ordo_cover *cover, uint32_t test)
{
    const ordo_reduction *reduction = reduction_of(cover);
    uint32_t row = cover->picks.prepared->row_of[test];
    ordo_set columns = ordo_sets_at(&reduction->rows, row);
    if (!ordo_set_chunks(columns))
        return 0;
    if (cover->uncounted_count == cover->picks.tests)
        update_counts(cover);
    cover->uncounted[cover->uncounted_count++] = row;
    if (cover->fading)
        ordo_fading_touch(cover->fading, columns);

    uint32_t *fresh = cover->covered + cover->covered_count;
    uint32_t count = cover->updater.kernel->take(columns, cover->uncovered, fresh);
    cover->covered_count += count;
    if (cover->first_row == ORDO_NOWHERE) {
        cover->first_row = row;
        cover->first_row_count = count;
    }
    int64_t units = 0;
    for (uint32_t i = 0; i < count; i++)
        units += reduction->column_sizes[fresh[i]];
    return (uint32_t)units;
}

void ordo_cover_reset(ordo_cover *cover)
{
    cover->has_started_counts = false;
    cover->uncounted_count = 0;
    ordo_fill_blocks(cover->uncovered, cover->updater.column_blocks);
    cover->first_row = ORDO_NOWHERE;
    cover->covered_count = 0;
    cover->has_started_keys = false;
    if (cover->fading)
        ordo_fading_touch_all(cover->fading);
}

static void update_keys(ordo_cover *cover)
{
    cover->keys.changed_columns = NULL;
    if (cover->first_row == ORDO_NOWHERE) {
        cover->keys.values = cover->totals;
        return;
    }
    if (cover->has_started_keys) {
        cover->keys.changed_columns = cover->covered + cover->subtracted;
        cover->keys.changed_column_count = cover->covered_count - cover->subtracted;
    } else {
        ordo_move_first_pick(&cover->updater, cover->first_row, cover->scratch_columns);
        memcpy(cover->current, cover->updater.first_pick_keys, key_bytes(cover));
        cover->subtracted = cover->first_row_count;
        cover->has_started_keys = true;
    }
    ordo_gain_updater rest = cover->updater;
    rest.listed = cover->covered + cover->subtracted;
    ordo_subtract_listed(&rest, cover->current, cover->covered_count - cover->subtracted, 1);
    cover->subtracted = cover->covered_count;
    cover->keys.values = cover->current;
}

void ordo_cover_update_gains(ordo_cover *cover)
{
    if (cover->fading) {
        update_counts(cover);
        ordo_fading_update(cover->fading, cover->counts, &cover->gains);
    } else {
        update_keys(cover);
        ordo_view_update(&cover->gains, &cover->picks, &cover->keys);
    }
}

void ordo_cover_counts(ordo_cover *cover, double *by_unit)
{
    update_counts(cover);
    const uint32_t *column_of = reduction_of(cover)->column_of;
    for (uint32_t unit = 0; unit < cover->units; unit++)
        by_unit[unit] = cover->counts[column_of[unit]];
}

void ordo_cover_close(ordo_cover *cover)
{
    ordo_fading_close(cover->fading);
    ordo_free(cover->weighted.block);
    ordo_free(cover->arena.block);
    *cover = (ordo_cover){0};
}
