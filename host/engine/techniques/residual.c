#include "engine/techniques/residual.h"

#include <math.h>

#include "engine/base/memory.h"
#include "engine/kernel/kernel.h"
#include "engine/order/weights.h"

enum { FULL_BITS = 60, LOW_BITS = 40 };

/* Shares that add up to a whole unit only within rounding still use it up. */
static const double ROUNDING_TOLERANCE = 1e-6;

ordo_status ordo_residual_open(ordo_residual *residual, const ordo_shares *shares,
                               const double *weights, ordo_discount discount)
{
    uint32_t units = shares->units;
    *residual = (ordo_residual){
        .shares = shares,
        .discount = discount,
        .start = ordo_allocate(units, sizeof(uint64_t)),
        .now = ordo_allocate(units, sizeof(double)),
        .waiting = ordo_allocate_zeroed(units, sizeof(uint32_t)),
        .live = ordo_allocate(units, sizeof(uint32_t)),
        .scratch = ordo_allocate(shares->matrix->longest_row + ORDO_BLOCK, sizeof(uint32_t)),
    };
    if (!residual->start || !residual->now || !residual->waiting || !residual->live ||
        !residual->scratch)
        return ORDO_NO_MEMORY;
    for (uint32_t unit = 0; unit < units; unit++)
        residual->now[unit] = weights ? weights[unit] : 1;
    ordo_weights_scale(residual->now, units, residual->start);
    bool merges = !weights && !shares->unit && !shares->share;
    return merges ? ordo_prepare_rows(shares->matrix, &residual->merged) : ORDO_OK;
}

void ordo_residual_close(ordo_residual *residual)
{
    ordo_free(residual->start);
    ordo_free(residual->now);
    ordo_free(residual->waiting);
    ordo_free(residual->live);
    ordo_free(residual->scratch);
}

static uint64_t whole_part(double value)
{
    return (uint64_t)(int64_t)value;
}

static ordo_ids columns_of(const ordo_residual *residual, uint32_t test)
{
    const ordo_matrix *matrix = residual->shares->matrix;
    const ordo_prepared *merged = residual->merged;
    if (!merged)
        return (ordo_ids){ordo_matrix_row(matrix, test, residual->scratch), matrix->counts[test]};
    ordo_set row = ordo_sets_at(&merged->reduction.rows, merged->row_of[test]);
    return (ordo_ids){residual->scratch, ordo_kernel_in_use()->list(row, residual->scratch)};
}

static uint64_t times_counted(const ordo_residual *residual, uint32_t unit)
{
    return residual->merged ? (uint64_t)residual->merged->reduction.column_sizes[unit] : 1;
}

static uint64_t weight_of(const ordo_residual *residual, uint32_t unit, double share)
{
    return whole_part(residual->now[unit] * share) * times_counted(residual, unit);
}

static void sum_what_is_left(ordo_residual *residual)
{
    uint32_t kept = 0;
    residual->left = 0;
    for (uint32_t i = 0; i < residual->live_count; i++) {
        uint32_t unit = residual->live[i];
        if (residual->waiting[unit]) {
            residual->live[kept++] = unit;
            residual->left += weight_of(residual, unit, 1);
        }
    }
    residual->live_count = kept;
}

void ordo_residual_reset(ordo_residual *residual)
{
    for (uint32_t i = 0; i < residual->live_count; i++)
        residual->now[residual->live[i]] = (double)residual->start[residual->live[i]];
    sum_what_is_left(residual);
}

void ordo_residual_start_group(ordo_residual *residual, const uint32_t *tests, uint32_t count)
{
    residual->live_count = 0;
    for (uint32_t at = 0; at < count; at++) {
        ordo_ids row = columns_of(residual, tests[at]);
        for (uint32_t i = 0; i < row.count; i++) {
            uint32_t unit = ordo_shares_unit(residual->shares, row.ids[i]);
            if (residual->waiting[unit]++ == 0)
                residual->live[residual->live_count++] = unit;
        }
    }
    ordo_residual_reset(residual);
}

uint64_t ordo_residual_gain(const ordo_residual *residual, uint32_t test)
{
    const ordo_shares shares = *residual->shares;
    ordo_ids row = columns_of(residual, test);
    uint64_t gain = 0;
    for (uint32_t i = 0; i < row.count; i++)
        gain += weight_of(residual, ordo_shares_unit(&shares, row.ids[i]),
                          ordo_shares_share(&shares, row.ids[i]));
    return gain;
}

static double discounted(const ordo_residual *residual, uint32_t unit, double share)
{
    if (!residual->discount.subtracts)
        return residual->now[unit] * (1 - residual->discount.decay * share);
    double start = (double)residual->start[unit];
    double rest = residual->now[unit] - start * share;
    return rest > start * ROUNDING_TOLERANCE ? rest : 0;
}

static bool scale_up(ordo_residual *residual)
{
    sum_what_is_left(residual);
    double sum = 0;
    for (uint32_t i = 0; i < residual->live_count; i++)
        sum +=
            residual->now[residual->live[i]] * (double)times_counted(residual, residual->live[i]);
    if (sum == 0)
        return false;
    int bits = 0;
    frexp(sum, &bits);
    for (uint32_t i = 0; i < residual->live_count; i++)
        residual->now[residual->live[i]] =
            ldexp(residual->now[residual->live[i]], FULL_BITS - bits);
    sum_what_is_left(residual);
    return true;
}

bool ordo_residual_place(ordo_residual *residual, uint32_t test)
{
    const ordo_shares *shares = residual->shares;
    ordo_ids row = columns_of(residual, test);
    uint64_t before = residual->left;
    for (uint32_t i = 0; i < row.count; i++) {
        uint32_t unit = ordo_shares_unit(shares, row.ids[i]);
        residual->left -= weight_of(residual, unit, 1);
        residual->now[unit] = discounted(residual, unit, ordo_shares_share(shares, row.ids[i]));
        if (--residual->waiting[unit])
            residual->left += weight_of(residual, unit, 1);
    }
    bool decays = !residual->discount.subtracts && (residual->discount.decay < 1 || shares->share);
    return decays && residual->left < before && residual->left >> LOW_BITS == 0 &&
           scale_up(residual);
}
