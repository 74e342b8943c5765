#include "engine/vector/products.h"

#include "engine/kernel/kernel.h"
#include "engine/matrix/prepare.h"
#include "engine/order/weights.h"

/* Correcting for one value costs about as much as summing this many afresh. */
enum { COST_OF_CHANGE = 4 };

static size_t sum_slots(const ordo_product *product)
{
    return (ordo_blocks(product->to.sets->count) + 1) * ORDO_BLOCK;
}

static size_t too_many_changes(const ordo_product *product)
{
    return product->from.count / COST_OF_CHANGE + 1;
}

static void lay_out(ordo_product *product)
{
    ordo_arena *arena = &product->arena;
    size_t sets = (size_t)product->from.sets->count + 1;
    ORDO_CARVE(arena, product->values, ordo_groups(product->from.count) * ORDO_GROUP);
    ORDO_CARVE(arena, product->scaled, product->from.count);
    ORDO_CARVE(arena, product->sums, sum_slots(product));
    ORDO_CARVE(arena, product->changes, sets);
    ORDO_CARVE(arena, product->changed, too_many_changes(product));
    ORDO_CARVE(arena, product->listed, sets);
}

ordo_status ordo_product_open(ordo_product *product, ordo_matrix *matrix, bool by_unit)
{
    *product = (ordo_product){0};
    const ordo_prepared *prepared = NULL;
    ordo_status status = ordo_prepare(matrix, &prepared);
    if (status != ORDO_OK)
        return status;
    ordo_side tests = {matrix->tests, prepared->row_of, &prepared->reduction.rows};
    ordo_side units = {matrix->units, prepared->reduction.column_of, &prepared->reduction.columns};
    product->from = by_unit ? units : tests;
    product->to = by_unit ? tests : units;
    lay_out(product);
    if (!ordo_arena_allocate(&product->arena))
        return ORDO_NO_MEMORY;
    lay_out(product);
    return ORDO_OK;
}

static void note_all_values(ordo_product *product, const double *values)
{
    uint32_t count = product->from.count;
    memcpy(product->values, values, ordo_groups(count) * ORDO_GROUP_BYTES);
    memset(product->sums, 0, sum_slots(product) * sizeof *product->sums);
    ordo_kernel_in_use()->numbers->scale(values, count, ordo_split_power(product->exponent),
                                         product->scaled);
    ordo_sum_by_set(product->scaled, product->from.set_of, count, product->changes);
}

/* False if too many have changed. */
static bool note_changed_values(ordo_product *product, const double *values)
{
    size_t count = ordo_kernel_in_use()->numbers->list_changes(
        values, product->values, ordo_groups(product->from.count) * ORDO_GROUP_BYTES,
        sizeof *values, product->changed, too_many_changes(product));
    if (count == too_many_changes(product))
        return false;
    ordo_power_of_two scale = ordo_split_power(product->exponent);
    for (size_t i = 0; i < count && product->changed[i] < product->from.count; i++) {
        uint32_t place = product->changed[i];
        int64_t scaled = ordo_scaled_value(values[place], scale);
        product->changes[product->from.set_of[place]] += scaled - product->scaled[place];
        product->scaled[place] = scaled;
    }
    return true;
}

static void apply_changes(const ordo_product *product)
{
    const ordo_sets *sets = product->from.sets;
    ordo_subtraction addition = {sets, product->changes, -1, product->listed, 0};
    size_t count = 0;
    for (uint32_t set = 0, end = sets->count; set < end; set++) {
        product->listed[count] = set;
        count += (product->changes[set] != 0) & (sets->starts[set] != sets->starts[set + 1]);
    }
    addition.count = count;
    ordo_kernel_in_use()->wide.subtract(product->sums, &addition);
    memset(product->changes, 0, ((size_t)sets->count + 1) * sizeof *product->changes);
}

void ordo_multiply(ordo_product *product, const double *values, double *sums)
{
    int exponent = ordo_weights_exponent(values, product->from.count);
    bool has_same_scale = product->has_sums && exponent == product->exponent;
    product->has_sums = true;
    product->exponent = exponent;
    if (!has_same_scale || !note_changed_values(product, values))
        note_all_values(product, values);
    apply_changes(product);
    ordo_power_of_two step = ordo_split_power(-exponent);
    for (uint32_t i = 0; i < product->to.count; i++)
        sums[i] = ordo_times_power((double)product->sums[product->to.set_of[i]], step);
}

void ordo_product_close(ordo_product *product)
{
    ordo_free(product->arena.block);
    *product = (ordo_product){0};
}

ordo_status ordo_row_maxima(const ordo_matrix *matrix, const double *by_unit, double *by_test)
{
    uint32_t *scratch = ordo_allocate(matrix->longest_row, sizeof *scratch);
    if (!scratch)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < matrix->tests && !ordo_interrupted(); test++) {
        const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
        double largest = 0;
        for (uint32_t i = 0, count = matrix->counts[test]; i < count; i++)
            largest = by_unit[row[i]] > largest ? by_unit[row[i]] : largest;
        by_test[test] = largest;
    }
    ordo_free(scratch);
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}
