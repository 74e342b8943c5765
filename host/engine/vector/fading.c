/* Gains are sums of integers, so that they are exact however often they are corrected. As worth
 * fades those integers get short of digits, and then all of them are scaled again. */
#include "engine/vector/fading.h"

#include <math.h>

/* A fresh scale puts the worth of all columns under 2^59. It may grow to 2^61, and the best gain
 * may shrink to an eighth, before the next. */
enum { FRESH_BITS = 59, SHRINKAGE = 8 };
static const int64_t MOST_WORTH = INT64_C(1) << 61;

struct ordo_fading {
    const ordo_picks *picks;
    const ordo_reduction *reduction;
    uint32_t units;
    ordo_vector factors;

    double *by_unit;         /* the weights */
    uint32_t *changed_units; /* scratch */
    double *weights;         /* the same, gathered by column */
    uint32_t *slot_of;       /* by unit: where its weight is */
    uint32_t *starts;        /* by column: where its units' weights begin */
    bool *is_even;           /* by column: whether its units all weigh the same */

    uint16_t *out_of_reach; /* columns that no waiting test had at the last scaling */
    uint16_t *untouched;    /* the columns that are not in `touched` */
    uint32_t *touched;
    uint32_t touched_count;

    bool needs_scaling;
    ordo_power_of_two scale;
    double least_best_gain; /* before the next scaling */
    int64_t *worth;         /* by column */
    int64_t total_worth;
    int64_t *losses; /* by column: what its worth has just fallen by */
    int64_t *keys;
    ordo_row_values rows;
    ordo_gain_updater updater;
    ordo_arena arena;
};

static uint32_t column_count(const ordo_fading *fading)
{
    return fading->reduction->columns.count;
}

static size_t key_count(const ordo_fading *fading)
{
    return ordo_blocks(fading->reduction->rows.count) * ORDO_BLOCK;
}

static void lay_out(ordo_fading *fading)
{
    ordo_arena *arena = &fading->arena;
    size_t columns = (size_t)column_count(fading) + 1;
    ORDO_CARVE(arena, fading->factors.values, fading->factors.count);
    ORDO_CARVE(arena, fading->by_unit, ordo_groups(fading->units) * ORDO_GROUP);
    ORDO_CARVE(arena, fading->changed_units, ordo_groups(fading->units) * ORDO_GROUP);
    ORDO_CARVE(arena, fading->weights, fading->units);
    ORDO_CARVE(arena, fading->slot_of, fading->units);
    ORDO_CARVE(arena, fading->starts, columns + 1);
    ORDO_CARVE(arena, fading->is_even, columns);
    ORDO_CARVE(arena, fading->out_of_reach, ordo_blocks(columns));
    ORDO_CARVE(arena, fading->untouched, ordo_blocks(columns));
    ORDO_CARVE(arena, fading->touched, columns + ORDO_BLOCK);
    ORDO_CARVE(arena, fading->updater.listed, columns + ORDO_BLOCK);
    ORDO_CARVE(arena, fading->worth, columns);
    ORDO_CARVE(arena, fading->losses, columns);
    ORDO_CARVE(arena, fading->keys, key_count(fading));
}

/* The units that no test covers come last, as one more column. */
static void gather_units(const ordo_fading *fading)
{
    uint32_t end = 0;
    for (uint32_t column = 0; column <= column_count(fading); column++) {
        end += (uint32_t)fading->reduction->column_sizes[column];
        fading->starts[column] = end;
        fading->is_even[column] = true;
    }
    fading->starts[column_count(fading) + 1] = end;
    for (uint32_t unit = fading->units; unit-- > 0;) {
        fading->slot_of[unit] = --fading->starts[fading->reduction->column_of[unit]];
        fading->by_unit[unit] = fading->weights[unit] = 1;
    }
}

ordo_status ordo_fading_open(const ordo_picks *picks, uint32_t units, const double *weights,
                             ordo_vector factors, ordo_fading **result)
{
    ordo_fading *fading = ordo_allocate_zeroed(1, sizeof *fading);
    if (!fading)
        return ORDO_NO_MEMORY;
    const ordo_kernel *kernel = ordo_kernel_in_use();
    fading->picks = picks;
    fading->reduction = &picks->prepared->reduction;
    fading->units = units;
    fading->factors.count = factors.count;
    fading->updater = ordo_gain_updater_for(kernel, &kernel->wide, fading->reduction);
    lay_out(fading);
    if (!ordo_arena_allocate(&fading->arena)) {
        ordo_free(fading);
        return ORDO_NO_MEMORY;
    }
    lay_out(fading);
    memcpy(fading->factors.values, factors.values, factors.count * sizeof *factors.values);
    fading->updater.weights = fading->losses;
    fading->rows = (ordo_row_values){.format = ORDO_WIDE_KEYS, .values = fading->keys};
    fading->needs_scaling = true;
    ordo_fill_blocks(fading->untouched, ordo_blocks((size_t)column_count(fading) + 1));
    gather_units(fading);
    if (weights)
        ordo_fading_reweight(fading, weights);
    *result = fading;
    return ORDO_OK;
}

static bool has_column(const uint16_t *bitset, uint32_t column)
{
    return bitset[column / ORDO_BLOCK] >> column % ORDO_BLOCK & 1;
}

static void set_weight(ordo_fading *fading, uint32_t unit, double weight)
{
    fading->by_unit[unit] = fading->weights[fading->slot_of[unit]] = weight;
    uint32_t column = fading->reduction->column_of[unit];
    if (column < column_count(fading) && has_column(fading->untouched, column)) {
        fading->untouched[column / ORDO_BLOCK] ^= (uint16_t)(1U << column % ORDO_BLOCK);
        fading->touched[fading->touched_count++] = column;
    }
}

static void find_even_columns(const ordo_fading *fading)
{
    for (uint32_t i = 0; i < fading->touched_count; i++) {
        uint32_t column = fading->touched[i];
        bool is_even = true;
        for (uint32_t slot = fading->starts[column] + 1; slot < fading->starts[column + 1]; slot++)
            is_even &= fading->weights[slot] == fading->weights[slot - 1];
        fading->is_even[column] = is_even;
    }
}

void ordo_fading_reweight(ordo_fading *fading, const double *weights)
{
    size_t bytes = ordo_groups(fading->units) * ORDO_GROUP_BYTES;
    size_t changed = fading->updater.kernel->numbers->list_changes(
        weights, fading->by_unit, bytes, sizeof *weights, fading->changed_units, SIZE_MAX);
    for (size_t i = 0; i < changed && fading->changed_units[i] < fading->units; i++)
        set_weight(fading, fading->changed_units[i], weights[fading->changed_units[i]]);
    find_even_columns(fading);
}

void ordo_fading_reweight_some(ordo_fading *fading, const uint32_t *units, size_t count,
                               const double *weights)
{
    for (size_t i = 0; i < count; i++)
        set_weight(fading, units[i], weights[i]);
    find_even_columns(fading);
}

void ordo_fading_touch(ordo_fading *fading, ordo_set columns)
{
    fading->touched_count += fading->updater.kernel->take(columns, fading->untouched,
                                                          fading->touched + fading->touched_count);
}

void ordo_fading_touch_all(ordo_fading *fading)
{
    fading->needs_scaling = true;
}

static double factor_of(const ordo_fading *fading, const int32_t *counts, uint32_t column)
{
    uint32_t count = (uint32_t)counts[column];
    uint32_t last = fading->factors.count - 1;
    if (has_column(fading->out_of_reach, column))
        return 0;
    return fading->factors.values[count < last ? count : last];
}

static double weight_of(const ordo_fading *fading, uint32_t column)
{
    uint32_t first = fading->starts[column];
    uint32_t end = fading->starts[column + 1];
    if (fading->is_even[column])
        return fading->weights[first] * (end - first);
    double weight = 0;
    for (uint32_t slot = first; slot < end; slot++)
        weight += fading->weights[slot];
    return weight;
}

/* Each unit is rounded alone, so that a gain does not depend on which units share a column. */
static int64_t worth_of(const ordo_fading *fading, uint32_t column, double factor)
{
    uint32_t first = fading->starts[column];
    uint32_t end = fading->starts[column + 1];
    if (fading->is_even[column])
        return ordo_scaled_weight(fading->weights[first] * factor, fading->scale) * (end - first);
    int64_t worth = 0;
    for (uint32_t slot = first; slot < end; slot++)
        worth += ordo_scaled_weight(fading->weights[slot] * factor, fading->scale);
    return worth;
}

/* Corrects the keys for the touched columns. False if the scale has no room for them. */
static bool apply_touches(ordo_fading *fading, const int32_t *counts)
{
    uint32_t changed = 0;
    for (uint32_t i = 0; i < fading->touched_count; i++) {
        uint32_t column = fading->touched[i];
        double factor = factor_of(fading, counts, column);
        double room = (double)(MOST_WORTH - fading->total_worth);
        if (ordo_times_power(weight_of(fading, column) * factor, fading->scale) > room)
            return false;
        int64_t loss = fading->worth[column] - worth_of(fading, column, factor);
        fading->worth[column] -= loss;
        fading->total_worth -= loss;
        fading->losses[column] = loss;
        fading->updater.listed[changed] = column;
        changed += loss != 0;
    }
    ordo_subtract_listed(&fading->updater, fading->keys, changed, 1);
    fading->rows.changed_columns = fading->updater.listed;
    fading->rows.changed_column_count = changed;
    fading->touched_count = 0;
    ordo_fill_blocks(fading->untouched, fading->updater.column_blocks);
    return true;
}

/* Leaving out what only taken tests cover keeps the digits for the gains that still matter. */
static void touch_columns_in_reach(ordo_fading *fading)
{
    const ordo_sets *rows = &fading->reduction->rows;
    ordo_fill_blocks(fading->out_of_reach, fading->updater.column_blocks);
    fading->touched_count = 0;
    for (uint32_t row = 0; row < rows->count; row++)
        if (fading->picks->first_of[row] != ORDO_NOWHERE)
            fading->touched_count +=
                fading->updater.kernel->take(ordo_sets_at(rows, row), fading->out_of_reach,
                                             fading->touched + fading->touched_count);
}

static double best_gain(const ordo_view *gains)
{
    size_t stretches = ordo_stretches(gains->by_test.count);
    return ordo_kernel_in_use()->numbers->largest(ordo_view_peaks(gains), ordo_groups(stretches));
}

static void scale_afresh(ordo_fading *fading, const int32_t *counts, ordo_view *gains)
{
    touch_columns_in_reach(fading);
    double sum = 0;
    for (uint32_t i = 0; i < fading->touched_count; i++) {
        uint32_t column = fading->touched[i];
        sum += weight_of(fading, column) * factor_of(fading, counts, column);
    }
    int sum_bits = 0;
    frexp(sum, &sum_bits);
    fading->scale = ordo_split_power(FRESH_BITS - sum_bits);
    fading->rows.step = ordo_split_power(sum_bits - FRESH_BITS);
    memset(fading->keys, 0, key_count(fading) * sizeof *fading->keys);
    memset(fading->worth, 0, column_count(fading) * sizeof *fading->worth);
    fading->total_worth = 0;
    apply_touches(fading, counts);

    gains->is_filled = false;
    ordo_view_update(gains, fading->picks, &fading->rows);
    /* With nothing to gain there was nothing to scale by, so the first gain needs a new scale. */
    fading->least_best_gain = sum > 0 ? best_gain(gains) / SHRINKAGE : INFINITY;
    fading->needs_scaling = false;
}

void ordo_fading_update(ordo_fading *fading, const int32_t *counts, ordo_view *gains)
{
    if (!fading->needs_scaling && apply_touches(fading, counts)) {
        ordo_view_update(gains, fading->picks, &fading->rows);
        double best = best_gain(gains);
        if (best <= 0 || best >= fading->least_best_gain)
            return;
    }
    scale_afresh(fading, counts, gains);
}

void ordo_fading_close(ordo_fading *fading)
{
    if (fading)
        ordo_free(fading->arena.block);
    ordo_free(fading);
}
