#include "model.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"

static void fill_row(ordo_rng *rng, model *subject, uint32_t test)
{
    static const double densities[] = {0, 0.01, 0.03, 0.2, 0.5, 0.95};
    bool *row = subject->cells + (size_t)test * subject->units;
    if (test && ordo_rng_below(rng, 5) == 0) {
        memcpy(row, subject->cells + ordo_rng_below(rng, test) * subject->units, subject->units);
        return;
    }
    double density = densities[ordo_rng_below(rng, sizeof densities / sizeof *densities)];
    for (uint32_t unit = 0; unit < subject->units; unit++)
        row[unit] = ordo_rng_float(rng) < density;
}

model random_model(ordo_rng *rng, uint32_t most_tests, uint32_t most_units)
{
    model subject = {0};
    subject.tests = 1 + (uint32_t)ordo_rng_below(rng, most_tests);
    subject.units = 1 + (uint32_t)ordo_rng_below(rng, most_units);
    subject.cells = calloc(subject.tests, subject.units);
    uint32_t *ids = calloc(subject.units, sizeof *ids);

    ordo_builder builder = {0};
    for (uint32_t test = 0; test < subject.tests; test++) {
        fill_row(rng, &subject, test);
        size_t count = 0;
        for (uint32_t unit = 0; unit < subject.units; unit++)
            if (model_has(&subject, test, unit))
                ids[count++] = unit;
        ordo_builder_add_row(&builder, ids, count);
    }
    free(ids);
    assert_int_equal(ordo_builder_finish(&builder, subject.units, &subject.matrix), ORDO_OK);
    return subject;
}

void free_model(model *subject)
{
    free(subject->cells);
    ordo_matrix_free(subject->matrix);
}

void assert_permutation(const uint32_t *order, uint32_t tests)
{
    bool *seen = calloc((size_t)tests + 1, sizeof *seen);
    for (uint32_t rank = 0; rank < tests; rank++) {
        assert_true(order[rank] < tests);
        assert_false(seen[order[rank]]);
        seen[order[rank]] = true;
    }
    free(seen);
}

void fail_each_allocation(ordo_status (*attempt)(const void *input), const void *input)
{
    long live = ordo_memory_live_blocks();
    for (long successes = 0;; successes++) {
        ordo_memory_fail_after(successes);
        ordo_status status = attempt(input);
        ordo_memory_fail_after(-1);
        assert_int_equal(ordo_memory_live_blocks(), live);
        if (status == ORDO_OK) {
            assert_true(successes > 0);
            return;
        }
        assert_int_equal(status, ORDO_NO_MEMORY);
    }
}
