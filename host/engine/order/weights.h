/* Weights of units: QTEP's, and the integers that gains are summed in. */
#ifndef ORDO_ENGINE_ORDER_WEIGHTS_H
#define ORDO_ENGINE_ORDER_WEIGHTS_H

#include <stddef.h>
#include <stdint.h>

#include "engine/kernel/scaling.h"

/* The bits of a unit's mark: whether an inspection flagged its class, and its method. */
enum { ORDO_CLASS_FLAGGED = 1, ORDO_METHOD_FLAGGED = 2 };

typedef struct {
    double base;
    double flagged_class;
    double flagged_method;
} ordo_qtep_parameters;

/* QTEP's Algorithm 1: base, plus the method's weight if flagged, plus the class's if flagged. */
void ordo_weights_qtep(const uint8_t *marks, size_t count, ordo_qtep_parameters parameters,
                       double *weights);

/* The index of the first weight that is negative or not finite, or `count`. */
size_t ordo_weights_first_invalid(const double *weights, size_t count);

/* Scales finite weights by one power of two, so that their sizes sum to between 2^60 and 2^62,
 * rounds them, and returns the power's exponent. Integer sums do not depend on the order of
 * addition, so every kernel finds the same gains. Negative weights give two's complements. */
int ordo_weights_scale(const double *weights, size_t count, uint64_t *scaled);

/* That exponent alone. */
int ordo_weights_exponent(const double *weights, size_t count);

#endif
