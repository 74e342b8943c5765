#include "io/row_differences.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"

enum { WINDOW_ROWS = ORDO_FURTHEST_MODEL + 1 };

/* The most recent rows as bitsets, and one more bitset to work in. */
typedef struct {
    size_t width;
    uint32_t *rows;
    uint32_t *spare;
    ordo_builder builder;
} window;

static bool open_window(window *recent, const ordo_matrix *matrix, size_t rows)
{
    *recent = (window){.width = matrix->units / 32 + 1};
    recent->rows = ordo_allocate(rows < matrix->tests ? rows : matrix->tests,
                                 recent->width * sizeof *recent->rows);
    recent->spare = ordo_allocate(recent->width, sizeof *recent->spare);
    if (!recent->rows || !recent->spare)
        recent->builder.status = ORDO_NO_MEMORY;
    return recent->builder.status == ORDO_OK;
}

static ordo_status close_window(window *recent, uint32_t units, ordo_matrix **result)
{
    ordo_free(recent->rows);
    ordo_free(recent->spare);
    return ordo_builder_finish(&recent->builder, units, result);
}

static uint32_t *slot_of(const window *recent, uint32_t test)
{
    return recent->rows + test % WINDOW_ROWS * recent->width;
}

/* Flips the bits of a test's units. */
static void flip_row(uint32_t *bits, const ordo_matrix *matrix, uint32_t test)
{
    const uint32_t *words = matrix->words + matrix->starts[test];
    size_t count = ordo_matrix_row_words(matrix, test);
    if (ordo_matrix_row_is_bitset(matrix, test)) {
        for (size_t i = 0; i < count; i++)
            bits[i] ^= words[i];
    } else {
        for (size_t i = 0; i < count; i++)
            bits[words[i] / 32] ^= (uint32_t)1 << words[i] % 32;
    }
}

/* Sets `bits` to a test's row less its model, which is nothing if the distance is 0. */
static void flip_against_model(const window *recent, uint32_t *bits, const ordo_matrix *matrix,
                               uint32_t test, uint32_t distance)
{
    if (distance == 0)
        memset(bits, 0, recent->width * sizeof *bits);
    else
        memcpy(bits, slot_of(recent, test - distance), recent->width * sizeof *bits);
    flip_row(bits, matrix, test);
}

/* Counts where runs start or end in the difference of two rows, and gives up at `enough`. */
static size_t count_edges(const uint32_t *row, const uint32_t *model, size_t width, size_t enough)
{
    size_t edges = 0;
    uint32_t carry = 0;
    for (size_t i = 0; i < width && edges < enough; i++) {
        uint32_t bits = row[i] ^ model[i];
        if (bits | carry)
            edges += (size_t)__builtin_popcount(bits ^ (bits << 1 | carry));
        carry = bits >> 31;
    }
    return edges;
}

static uint8_t closest_model(const window *recent, uint32_t test)
{
    const uint32_t *row = slot_of(recent, test);
    memset(recent->spare, 0, recent->width * sizeof *recent->spare);
    size_t fewest = count_edges(row, recent->spare, recent->width, SIZE_MAX);
    uint8_t closest = 0;
    for (uint32_t distance = 1; distance <= test && distance < WINDOW_ROWS; distance++) {
        size_t edges = count_edges(row, slot_of(recent, test - distance), recent->width, fewest);
        if (edges < fewest) {
            fewest = edges;
            closest = (uint8_t)distance;
        }
    }
    return closest;
}

ordo_status ordo_matrix_difference(const ordo_matrix *left, const ordo_matrix *right,
                                   ordo_matrix **result)
{
    window recent;
    if (open_window(&recent, left, 0) &&
        (left->tests != right->tests || left->units != right->units))
        recent.builder.status = ORDO_BAD_INPUT;
    for (uint32_t test = 0; test < left->tests && recent.builder.status == ORDO_OK; test++) {
        flip_against_model(&recent, recent.spare, left, test, 0);
        flip_row(recent.spare, right, test);
        ordo_builder_add_bitset(&recent.builder, recent.spare, recent.width);
    }
    return close_window(&recent, left->units, result);
}

ordo_status ordo_matrix_subtract_models(const ordo_matrix *matrix, uint8_t *distances,
                                        ordo_matrix **result)
{
    window recent;
    open_window(&recent, matrix, WINDOW_ROWS);
    for (uint32_t test = 0; test < matrix->tests && recent.builder.status == ORDO_OK; test++) {
        flip_against_model(&recent, slot_of(&recent, test), matrix, test, 0);
        distances[test] = closest_model(&recent, test);
        flip_against_model(&recent, recent.spare, matrix, test, distances[test]);
        ordo_builder_add_bitset(&recent.builder, recent.spare, recent.width);
        if (ordo_interrupted())
            recent.builder.status = ORDO_INTERRUPTED;
    }
    return close_window(&recent, matrix->units, result);
}

ordo_status ordo_matrix_add_models(const ordo_matrix *differences, const uint8_t *distances,
                                   ordo_matrix **result)
{
    window recent;
    open_window(&recent, differences, WINDOW_ROWS);
    for (uint32_t test = 0; test < differences->tests && recent.builder.status == ORDO_OK; test++) {
        if (distances[test] > test) {
            recent.builder.status = ORDO_BAD_INPUT;
            break;
        }
        flip_against_model(&recent, slot_of(&recent, test), differences, test, distances[test]);
        ordo_builder_add_bitset(&recent.builder, slot_of(&recent, test), recent.width);
    }
    return close_window(&recent, differences->units, result);
}
