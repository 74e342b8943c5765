#include "engine/techniques/worth.h"

#include <math.h>

#include "engine/base/memory.h"
#include "engine/order/weights.h"

enum { FULL_BITS = 60, LOW_BITS = 40 };

/* Shares that add up to a whole unit only within rounding still use it up. */
static const double CRUMB = 1e-6;

ordo_status ordo_worth_open(ordo_worth *worth, const ordo_shares *shares, const double *weights,
                            ordo_wear wear)
{
    uint32_t units = shares->units;
    *worth = (ordo_worth){
        .shares = shares,
        .wear = wear,
        .start = ordo_allocate(units, sizeof(uint64_t)),
        .now = ordo_allocate(units, sizeof(double)),
        .waiting = ordo_allocate_zeroed(units, sizeof(uint32_t)),
        .live = ordo_allocate(units, sizeof(uint32_t)),
        .scratch = ordo_allocate(shares->matrix->longest_row, sizeof(uint32_t)),
    };
    if (!worth->start || !worth->now || !worth->waiting || !worth->live || !worth->scratch)
        return ORDO_NO_MEMORY;
    for (uint32_t unit = 0; unit < units; unit++)
        worth->now[unit] = weights ? weights[unit] : 1;
    ordo_weights_scale(worth->now, units, worth->start);
    return ORDO_OK;
}

void ordo_worth_close(ordo_worth *worth)
{
    ordo_free(worth->start);
    ordo_free(worth->now);
    ordo_free(worth->waiting);
    ordo_free(worth->live);
    ordo_free(worth->scratch);
}

static uint64_t whole_part(double value)
{
    return (uint64_t)(int64_t)value;
}

static void count_what_is_left(ordo_worth *worth)
{
    uint32_t kept = 0;
    worth->left = 0;
    for (uint32_t i = 0; i < worth->live_count; i++) {
        uint32_t unit = worth->live[i];
        if (worth->waiting[unit]) {
            worth->live[kept++] = unit;
            worth->left += whole_part(worth->now[unit]);
        }
    }
    worth->live_count = kept;
}

void ordo_worth_restore(ordo_worth *worth)
{
    for (uint32_t i = 0; i < worth->live_count; i++)
        worth->now[worth->live[i]] = (double)worth->start[worth->live[i]];
    count_what_is_left(worth);
}

void ordo_worth_enter(ordo_worth *worth, const uint32_t *tests, uint32_t count)
{
    const ordo_matrix *matrix = worth->shares->matrix;
    worth->live_count = 0;
    for (uint32_t at = 0; at < count; at++) {
        const uint32_t *row = ordo_matrix_row(matrix, tests[at], worth->scratch);
        for (uint32_t i = 0; i < matrix->counts[tests[at]]; i++) {
            uint32_t unit = ordo_shares_unit(worth->shares, row[i]);
            if (worth->waiting[unit]++ == 0)
                worth->live[worth->live_count++] = unit;
        }
    }
    ordo_worth_restore(worth);
}

uint64_t ordo_worth_gain(const ordo_worth *worth, uint32_t test)
{
    const ordo_shares shares = *worth->shares;
    const uint32_t *row = ordo_matrix_row(shares.matrix, test, worth->scratch);
    uint64_t gain = 0;
    for (uint32_t i = 0, count = shares.matrix->counts[test]; i < count; i++) {
        double now = worth->now[ordo_shares_unit(&shares, row[i])];
        gain += whole_part(now * ordo_shares_share(&shares, row[i]));
    }
    return gain;
}

static double worn(const ordo_worth *worth, uint32_t unit, double share)
{
    if (!worth->wear.subtracts)
        return worth->now[unit] * (1 - worth->wear.decay * share);
    double start = (double)worth->start[unit];
    double rest = worth->now[unit] - start * share;
    return rest > start * CRUMB ? rest : 0;
}

static bool scale_up(ordo_worth *worth)
{
    count_what_is_left(worth);
    double sum = 0;
    for (uint32_t i = 0; i < worth->live_count; i++)
        sum += worth->now[worth->live[i]];
    if (sum == 0)
        return false;
    int bits = 0;
    frexp(sum, &bits);
    for (uint32_t i = 0; i < worth->live_count; i++)
        worth->now[worth->live[i]] = ldexp(worth->now[worth->live[i]], FULL_BITS - bits);
    count_what_is_left(worth);
    return true;
}

bool ordo_worth_place(ordo_worth *worth, uint32_t test)
{
    const ordo_shares *shares = worth->shares;
    const uint32_t *row = ordo_matrix_row(shares->matrix, test, worth->scratch);
    uint64_t before = worth->left;
    for (uint32_t i = 0; i < shares->matrix->counts[test]; i++) {
        uint32_t unit = ordo_shares_unit(shares, row[i]);
        worth->left -= whole_part(worth->now[unit]);
        worth->now[unit] = worn(worth, unit, ordo_shares_share(shares, row[i]));
        if (--worth->waiting[unit])
            worth->left += whole_part(worth->now[unit]);
    }
    bool fades = !worth->wear.subtracts && (worth->wear.decay < 1 || shares->share);
    return fades && worth->left < before && worth->left >> LOW_BITS == 0 && scale_up(worth);
}
