/* How early an order detects faults. `faults` is a matrix of tests by faults.
 *
 * Faults that no test detects are left out. When none is left there is no score: the functions
 * that return a double return NaN, which the bindings never pass on. */
#ifndef ORDO_ENGINE_SCORE_SCORE_H
#define ORDO_ENGINE_SCORE_SCORE_H

#include "engine/matrix/matrix.h"

/* Where an order first detects each fault. */
typedef struct {
    uint32_t tests;
    uint32_t faults;
    uint32_t *positions; /* one per fault, from 1; 0 if no test detects it */
} ordo_detection;

/* `positions`: caller-owned, one slot per fault. */
ordo_detection ordo_detect(const ordo_matrix *faults, const uint32_t *order, uint32_t *positions);

/* APFD from the summed first positions of `detected` faults. */
double ordo_apfd_of_sum(uint64_t position_sum, uint64_t detected, uint32_t tests);

double ordo_apfd(ordo_detection detection);

/* APFD of the `count` faults listed in `sample`. */
double ordo_apfd_of_sample(ordo_detection detection, const uint32_t *sample, uint32_t count);

/* NAPFD when only the first `executed` tests run. */
double ordo_napfd(ordo_detection detection, uint32_t executed);

/* Cost-cognisant APFD. `costs`: one per test, in input order. `severities`: one per fault, or
 * NULL for equal ones. Gives ORDO_NO_SCORE too when the costs or the severities sum to zero. */
ordo_status ordo_apfdc(ordo_detection detection, const uint32_t *order, const double *costs,
                       const double *severities, double *score);

/* The mean APFD over all orders. `triggers`: for each fault, how many tests detect it. */
double ordo_expected_apfd(const uint32_t *triggers, uint32_t faults, uint32_t tests);

#endif
