#include "engine/score/score.h"

#include <math.h>
#include <string.h>

#include "engine/base/memory.h"

static uint32_t note_fault(uint32_t *positions, size_t fault, uint32_t position)
{
    if (positions[fault])
        return 0;
    positions[fault] = position;
    return 1;
}

/* Returns how many faults `test` is the first to detect. */
static uint32_t note_faults(const ordo_matrix *faults, uint32_t test, uint32_t position,
                            uint32_t *positions)
{
    const uint32_t *words = faults->words + faults->starts[test];
    size_t length = ordo_matrix_row_words(faults, test);
    uint32_t found = 0;
    if (ordo_matrix_row_is_bitset(faults, test)) {
        for (size_t i = 0; i < length; i++)
            for (uint32_t bits = words[i]; bits; bits &= bits - 1)
                found += note_fault(positions, i * 32 + (size_t)__builtin_ctz(bits), position);
    } else {
        for (size_t i = 0; i < length; i++)
            found += note_fault(positions, words[i], position);
    }
    return found;
}

ordo_detection ordo_detect(const ordo_matrix *faults, const uint32_t *order, uint32_t *positions)
{
    memset(positions, 0, faults->units * sizeof *positions);
    uint32_t found = 0;
    for (uint32_t rank = 0; rank < faults->tests && found < faults->units; rank++)
        if (faults->counts[order[rank]])
            found += note_faults(faults, order[rank], rank + 1, positions);
    return (ordo_detection){faults->tests, faults->units, positions};
}

/* One division of two whole numbers, so that the result is the nearest double to the score. */
double ordo_apfd_of_sum(uint64_t position_sum, uint64_t detected, uint32_t tests)
{
    if (!detected)
        return NAN;
    uint64_t whole = 2 * detected * tests;
    return (double)(whole - 2 * position_sum + detected) / (double)whole;
}

double ordo_apfd(ordo_detection detection)
{
    return ordo_napfd(detection, detection.tests);
}

double ordo_apfd_of_sample(ordo_detection detection, const uint32_t *sample, uint32_t count)
{
    uint64_t sum = 0;
    uint64_t detected = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += detection.positions[sample[i]];
        detected += detection.positions[sample[i]] != 0;
    }
    return ordo_apfd_of_sum(sum, detected, detection.tests);
}

double ordo_napfd(ordo_detection detection, uint32_t executed)
{
    uint64_t sum = 0;
    uint64_t detectable = 0;
    uint64_t detected = 0;
    for (uint32_t fault = 0; fault < detection.faults; fault++) {
        uint32_t position = detection.positions[fault];
        detectable += position != 0;
        if (position && position <= executed) {
            sum += position;
            detected++;
        }
    }
    if (!detected)
        return detectable ? 0 : NAN;
    return (double)(2 * detected * executed - 2 * sum + detected) /
           (double)(2 * detectable * executed);
}

ordo_status ordo_apfdc(ordo_detection detection, const uint32_t *order, const double *costs,
                       const double *severities, double *score)
{
    /* For each rank, the cost of the later tests and half of its own. */
    double *saved = ordo_allocate(detection.tests, sizeof *saved);
    if (!saved)
        return ORDO_NO_MEMORY;
    double total_cost = 0;
    for (uint32_t rank = detection.tests; rank-- > 0;) {
        saved[rank] = total_cost + costs[order[rank]] / 2;
        total_cost += costs[order[rank]];
    }

    double area = 0;
    double total_severity = 0;
    for (uint32_t fault = 0; fault < detection.faults; fault++) {
        if (!detection.positions[fault])
            continue;
        double severity = severities ? severities[fault] : 1;
        area += severity * saved[detection.positions[fault] - 1];
        total_severity += severity;
    }
    ordo_free(saved);
    double whole = total_cost * total_severity;
    if (whole == 0)
        return ORDO_NO_SCORE;
    *score = area / whole;
    return isfinite(whole) ? ORDO_OK : ORDO_TOO_LARGE;
}

/* The first of k triggers among n shuffled tests stands on average at (n + 1) / (k + 1). */
double ordo_expected_apfd(const uint32_t *triggers, uint32_t faults, uint32_t tests)
{
    double position_sum = 0;
    uint32_t detected = 0;
    for (uint32_t fault = 0; fault < faults; fault++) {
        if (!triggers[fault])
            continue;
        position_sum += (tests + 1.0) / (triggers[fault] + 1.0);
        detected++;
    }
    return detected ? 1 - (position_sum / detected - 0.5) / tests : NAN;
}
