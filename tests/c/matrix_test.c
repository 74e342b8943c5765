/* Matrices, reshaping and the stored encoding, against a table of Booleans. */
#include "support/greedy.h"

#include <zlib.h>

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"
#include "engine/matrix/reshape.h"
#include "engine/matrix/reshape_dense.h"
#include "io/matrix_codec.h"

enum { TRIALS = 150, MOST_TESTS = 20, MOST_UNITS = 300 };

static void assert_same_cells(const model *expected, const ordo_matrix *found)
{
    assert_int_equal(found->tests, expected->tests);
    assert_int_equal(found->units, expected->units);
    uint32_t scratch[MOST_UNITS];
    for (uint32_t test = 0; test < expected->tests; test++) {
        const uint32_t *row = ordo_matrix_row(found, test, scratch);
        uint32_t count = 0;
        for (uint32_t unit = 0; unit < expected->units; unit++) {
            assert_int_equal(ordo_matrix_has(found, test, unit), model_has(expected, test, unit));
            if (model_has(expected, test, unit))
                assert_int_equal(row[count++], unit);
        }
        assert_int_equal(ordo_matrix_count(found, test), count);
    }
}

static void for_random_models(void (*check)(const model *, ordo_rng *))
{
    ordo_rng rng;
    ordo_rng_seed(&rng, 11);
    for (int trial = 0; trial < TRIALS; trial++) {
        model subject = random_model(&rng, MOST_TESTS, MOST_UNITS);
        check(&subject, &rng);
        free_model(&subject);
    }
}

static void check_shuffled_cells(const model *subject, ordo_rng *rng)
{
    static uint32_t positions[2 * MOST_TESTS * MOST_UNITS];
    static ordo_cell cells[2 * MOST_TESTS * MOST_UNITS];
    size_t count = 0;
    for (uint32_t cell = 0; cell < subject->tests * subject->units; cell++)
        for (uint64_t copies = subject->cells[cell] ? 1 + ordo_rng_below(rng, 2) : 0; copies--;)
            positions[count++] = cell;
    ordo_rng_shuffle(rng, positions, count);
    for (size_t i = 0; i < count; i++)
        cells[i] = (ordo_cell){positions[i] / subject->units, positions[i] % subject->units};

    ordo_matrix *built = NULL;
    assert_int_equal(ordo_matrix_from_cells(cells, count, subject->tests, subject->units, &built),
                     ORDO_OK);
    assert_same_cells(subject, built);
    ordo_matrix_free(built);
}

static void cells_may_repeat_and_come_in_any_order(void **state)
{
    (void)state;
    for_random_models(check_shuffled_cells);
}

static void rows_take_the_smaller_form(void **state)
{
    (void)state;
    uint32_t dense[1000];
    for (uint32_t unit = 0; unit < 1000; unit++)
        dense[unit] = unit;
    ordo_builder builder = {0};
    ordo_builder_add_row(&builder, dense, 1000);
    ordo_builder_add_row(&builder, (uint32_t[]){9000000, 7, 9000000}, 3);
    ordo_matrix *matrix = NULL;
    assert_int_equal(ordo_builder_finish(&builder, 0, &matrix), ORDO_OK);
    assert_int_equal(ordo_matrix_row_words(matrix, 0), 32);
    assert_int_equal(ordo_matrix_row_words(matrix, 1), 2);
    assert_int_equal(ordo_matrix_row(matrix, 1, dense)[0], 7);
    ordo_matrix_free(matrix);
}

/* The matrix times its transpose says which tests share a unit. */
static void check_product(const model *subject, ordo_rng *rng)
{
    (void)rng;
    bool cells[MOST_TESTS * MOST_TESTS] = {false};
    model sharing = {subject->tests, subject->tests, cells, NULL};
    for (uint32_t pair = 0; pair < subject->tests * subject->tests; pair++)
        for (uint32_t unit = 0; unit < subject->units; unit++)
            cells[pair] |= model_has(subject, pair / subject->tests, unit) &&
                           model_has(subject, pair % subject->tests, unit);

    ordo_matrix *transposed = NULL;
    assert_int_equal(ordo_matrix_transpose(subject->matrix, &transposed), ORDO_OK);
    assert_int_equal(ordo_matrix_product(subject->matrix, transposed, &sharing.matrix), ORDO_OK);
    assert_same_cells(&sharing, sharing.matrix);
    ordo_matrix_free(transposed);
    ordo_matrix_free(sharing.matrix);
}

static void check_products(void)
{
    for_random_models(check_product);
}

static void products_and_transposes_match_the_model(void **state)
{
    (void)state;
    on_each_kernel(check_products);
}

/* The units are merged into a few groups, and some are left out. */
static ordo_status reshape_by_strips(const void *input)
{
    enum { GROUPS = 70 };
    const model *subject = input;
    ordo_builder builder = {0};
    for (uint32_t unit = 0; unit < subject->units; unit++)
        ordo_builder_add_row(&builder, (uint32_t[]){unit * unit % GROUPS}, unit % 7 != 0);
    ordo_matrix *map = NULL;
    ordo_matrix *merged = NULL;
    ordo_matrix *transposed = NULL;
    ordo_status status = ordo_builder_finish(&builder, GROUPS, &map);
    status = status ? status : ordo_multiply_by_strips(subject->matrix, map, &merged);
    status = status ? status : ordo_transpose_by_strips(subject->matrix, &transposed);
    for (uint32_t test = 0; status == ORDO_OK && test < subject->tests; test++) {
        bool has_group[GROUPS] = {false};
        for (uint32_t unit = 0; unit < subject->units; unit++) {
            bool has_unit = model_has(subject, test, unit);
            assert_int_equal(ordo_matrix_has(transposed, unit, test), has_unit);
            has_group[unit * unit % GROUPS] |= has_unit && unit % 7 != 0;
        }
        for (uint32_t group = 0; group < GROUPS; group++)
            assert_int_equal(ordo_matrix_has(merged, test, group), has_group[group]);
    }
    assert_true(status != ORDO_OK || transposed->entries == subject->matrix->entries);
    ordo_matrix_free(map);
    ordo_matrix_free(merged);
    ordo_matrix_free(transposed);
    return status;
}

static void strips_merge_and_transpose_like_the_model(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 13);
    for (int trial = 0; trial < 20; trial++) {
        model subject = random_model(&rng, 100, 1200);
        fail_each_allocation(reshape_by_strips, &subject);
        free_model(&subject);
    }
}

static void check_encoding(const model *subject, ordo_rng *rng)
{
    uint8_t *bytes = NULL;
    size_t length = 0;
    ordo_matrix *decoded = NULL;
    assert_int_equal(ordo_matrix_encode(subject->matrix, &bytes, &length), ORDO_OK);
    assert_int_equal(ordo_matrix_decode(bytes, length, &decoded), ORDO_OK);
    assert_same_cells(subject, decoded);
    ordo_matrix_free(decoded);
    assert_int_equal(ordo_matrix_decode(bytes, ordo_rng_below(rng, length), &decoded),
                     ORDO_BAD_INPUT);
    ordo_free(bytes);
}

static void encoding_round_trips_and_notices_a_lost_tail(void **state)
{
    (void)state;
    for_random_models(check_encoding);
}

typedef struct {
    uint8_t *bytes;
    uLongf length;
} zlib_stream;

static ordo_status inflate_stream(const void *input)
{
    const zlib_stream *packed = input;
    ordo_matrix *matrix = NULL;
    ordo_status status = ordo_matrix_inflate(packed->bytes, packed->length, &matrix);
    ordo_matrix_free(matrix);
    return status;
}

static void rows_longer_than_a_piece_inflate_whole(void **state)
{
    (void)state;
    enum { TESTS = 4, UNITS = 600000 };
    ordo_rng rng;
    ordo_rng_seed(&rng, 13);
    uint32_t(*words)[UNITS / 32] = ordo_allocate(TESTS, sizeof *words);
    ordo_builder builder = {0};
    for (size_t test = 0; test < TESTS; test++) {
        for (size_t i = 0; i < UNITS / 32; i++)
            words[test][i] = (uint32_t)ordo_rng_below(&rng, (uint64_t)1 << 32);
        ordo_builder_add_bitset(&builder, words[test], UNITS / 32);
    }
    ordo_matrix *matrix = NULL;
    uint8_t *bytes = NULL;
    size_t length = 0;
    assert_int_equal(ordo_builder_finish(&builder, UNITS, &matrix), ORDO_OK);
    assert_int_equal(ordo_matrix_encode(matrix, &bytes, &length), ORDO_OK);
    ordo_matrix_free(matrix);
    zlib_stream packed = {ordo_allocate(compressBound(length), 1), compressBound(length)};
    assert_int_equal(compress2(packed.bytes, &packed.length, bytes, length, Z_BEST_SPEED), Z_OK);

    assert_int_equal(ordo_matrix_inflate(packed.bytes, packed.length, &matrix), ORDO_OK);
    assert_int_equal(matrix->tests, TESTS);
    for (uint32_t test = 0; test < TESTS; test++)
        for (uint32_t unit = 0; unit < UNITS; unit++)
            assert_int_equal(ordo_matrix_has(matrix, test, unit),
                             words[test][unit / 32] >> unit % 32 & 1);
    fail_each_allocation(inflate_stream, &packed);

    /* The last bytes are zlib's checksum, which comes after every row has been read. */
    assert_int_equal(inflate_stream(&(zlib_stream){packed.bytes, packed.length - 1}),
                     ORDO_BAD_INPUT);
    packed.bytes[packed.length - 1] ^= 1;
    assert_int_equal(inflate_stream(&packed), ORDO_BAD_INPUT);
    ordo_matrix_free(matrix);
    ordo_free(packed.bytes);
    ordo_free(bytes);
    ordo_free(words);
}

static ordo_status reshape_and_store(const void *input)
{
    ordo_matrix *made[4] = {NULL};
    uint8_t *bytes = NULL;
    size_t length = 0;
    uint32_t counts[MOST_UNITS];
    ordo_status status = ordo_matrix_transpose(input, &made[0]);
    if (status == ORDO_OK)
        status = ordo_matrix_product(input, made[0], &made[1]);
    if (status == ORDO_OK)
        status = ordo_matrix_from_cells((ordo_cell[]){{1, 9000}, {1, 2}, {0, 3}, {0, 1}}, 4, 2, 0,
                                        &made[2]);
    if (status == ORDO_OK)
        status = ordo_matrix_encode(input, &bytes, &length);
    if (status == ORDO_OK)
        status = ordo_matrix_decode(bytes, length, &made[3]);
    if (status == ORDO_OK)
        status = ordo_matrix_column_counts(input, counts);
    for (int i = 0; i < 4; i++)
        ordo_matrix_free(made[i]);
    ordo_free(bytes);
    return status;
}

static void failed_allocations_leak_nothing(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 12);
    model subject = random_model(&rng, MOST_TESTS, MOST_UNITS);
    fail_each_allocation(reshape_and_store, subject.matrix);
    free_model(&subject);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_may_repeat_and_come_in_any_order),
        cmocka_unit_test(rows_take_the_smaller_form),
        cmocka_unit_test(products_and_transposes_match_the_model),
        cmocka_unit_test(strips_merge_and_transpose_like_the_model),
        cmocka_unit_test(encoding_round_trips_and_notices_a_lost_tail),
        cmocka_unit_test(rows_longer_than_a_piece_inflate_whole),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
