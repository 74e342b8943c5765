#include "engine/techniques/residual.h"

#include <math.h>

#include "engine/base/memory.h"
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
        .scratch = ordo_allocate(shares->matrix->longest_row, sizeof(uint32_t)),
    };
    if (!residual->start || !residual->now || !residual->waiting || !residual->live ||
        !residual->scratch)
        return ORDO_NO_MEMORY;
    for (uint32_t unit = 0; unit < units; unit++)
        residual->now[unit] = weights ? weights[unit] : 1;
    ordo_weights_scale(residual->now, units, residual->start);
    return ORDO_OK;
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

static void sum_what_is_left(ordo_residual *residual)
{
    uint32_t kept = 0;
    residual->left = 0;
    for (uint32_t i = 0; i < residual->live_count; i++) {
        uint32_t unit = residual->live[i];
        if (residual->waiting[unit]) {
            residual->live[kept++] = unit;
            residual->left += whole_part(residual->now[unit]);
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
    const ordo_matrix *matrix = residual->shares->matrix;
    residual->live_count = 0;
    for (uint32_t at = 0; at < count; at++) {
        const uint32_t *row = ordo_matrix_row(matrix, tests[at], residual->scratch);
        for (uint32_t i = 0; i < matrix->counts[tests[at]]; i++) {
            uint32_t unit = ordo_shares_unit(residual->shares, row[i]);
            if (residual->waiting[unit]++ == 0)
                residual->live[residual->live_count++] = unit;
        }
    }
    ordo_residual_reset(residual);
}

uint64_t ordo_residual_gain(const ordo_residual *residual, uint32_t test)
{
    const ordo_shares shares = *residual->shares;
    const uint32_t *row = ordo_matrix_row(shares.matrix, test, residual->scratch);
    uint64_t gain = 0;
    for (uint32_t i = 0, count = shares.matrix->counts[test]; i < count; i++) {
        double now = residual->now[ordo_shares_unit(&shares, row[i])];
        gain += whole_part(now * ordo_shares_share(&shares, row[i]));
    }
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
        sum += residual->now[residual->live[i]];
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
    const uint32_t *row = ordo_matrix_row(shares->matrix, test, residual->scratch);
    uint64_t before = residual->left;
    for (uint32_t i = 0; i < shares->matrix->counts[test]; i++) {
        uint32_t unit = ordo_shares_unit(shares, row[i]);
        residual->left -= whole_part(residual->now[unit]);
        residual->now[unit] = discounted(residual, unit, ordo_shares_share(shares, row[i]));
        if (--residual->waiting[unit])
            residual->left += whole_part(residual->now[unit]);
    }
    bool decays = !residual->discount.subtracts && (residual->discount.decay < 1 || shares->share);
    return decays && residual->left < before && residual->left >> LOW_BITS == 0 &&
           scale_up(residual);
}
