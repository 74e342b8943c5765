#include "engine/matrix/reshape_dense.h"

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/builder.h"

/* Visiting a cell costs about as much as handling this many masks. */
enum { STRIP_ROWS = 32, MASKS_PER_CELL = 2 };

/* Before it is transposed, line i is the bitset of row i. Afterwards it holds the masks. */
typedef struct {
    uint32_t *words;
    size_t stride; /* the words in a line */
} strip;

static uint64_t strips_of(const ordo_matrix *matrix)
{
    return ((uint64_t)matrix->tests + STRIP_ROWS - 1) / STRIP_ROWS;
}

static size_t stride_for(uint32_t units)
{
    return (units / (32 * ORDO_STRIP_LANES) + 1) * (size_t)ORDO_STRIP_LANES;
}

static void lay_out(strip *rows, uint32_t units, ordo_arena *arena)
{
    rows->stride = stride_for(units);
    ORDO_CARVE(arena, rows->words, STRIP_ROWS * rows->stride);
}

static void clear(strip rows)
{
    memset(rows.words, 0, STRIP_ROWS * rows.stride * sizeof *rows.words);
}

static uint32_t *mask_of(strip masks, uint32_t unit)
{
    return &masks.words[unit % 32 * masks.stride + unit / 32];
}

static uint32_t rows_from(const ordo_matrix *matrix, uint32_t first)
{
    return matrix->tests - first < STRIP_ROWS ? matrix->tests - first : STRIP_ROWS;
}

static void read_masks(const ordo_matrix *matrix, uint32_t first, strip masks)
{
    clear(masks);
    for (uint32_t line = 0; line < rows_from(matrix, first); line++) {
        const uint32_t *words = matrix->words + matrix->starts[first + line];
        size_t length = ordo_matrix_row_words(matrix, first + line);
        if (ordo_matrix_row_is_bitset(matrix, first + line))
            memcpy(masks.words + line * masks.stride, words, length * sizeof *words);
        else
            ordo_bitset_add_ids(masks.words + line * masks.stride, words, length);
    }
    ordo_kernel_in_use()->transpose_strip(masks.words, masks.stride);
}

static bool is_quicker_by_strips(const ordo_matrix *matrix, uint64_t masks_per_strip)
{
    return masks_per_strip < matrix->entries * MASKS_PER_CELL / (strips_of(matrix) + 1);
}

bool ordo_transposes_by_strips(const ordo_matrix *matrix)
{
    return is_quicker_by_strips(matrix, STRIP_ROWS * stride_for(matrix->units));
}

bool ordo_multiplies_by_strips(const ordo_matrix *left, const ordo_matrix *right)
{
    uint64_t masks = STRIP_ROWS * (stride_for(left->units) + stride_for(right->units));
    return right->longest_row <= 1 && is_quicker_by_strips(left, masks);
}

ordo_status ordo_transpose_by_strips(const ordo_matrix *matrix, ordo_matrix **result)
{
    strip masks;
    ordo_arena arena = {0};
    lay_out(&masks, matrix->units, &arena);
    size_t strips = strips_of(matrix);
    uint32_t *columns = ordo_allocate(matrix->units, strips * sizeof *columns); /* bitsets */
    bool allocated = ordo_arena_allocate(&arena) && columns;
    lay_out(&masks, matrix->units, &arena);
    ordo_prefer_huge_pages(columns, matrix->units * strips * sizeof *columns);
    for (uint32_t number = 0; allocated && number < strips; number++) {
        read_masks(matrix, number * STRIP_ROWS, masks);
        for (uint32_t unit = 0; unit < matrix->units; unit++)
            columns[unit * strips + number] = *mask_of(masks, unit);
    }
    ordo_builder builder = {.status = allocated ? ORDO_OK : ORDO_NO_MEMORY};
    for (uint32_t unit = 0; allocated && unit < matrix->units; unit++)
        ordo_builder_add_bitset(&builder, columns + unit * strips, strips);
    ordo_free(columns);
    ordo_free(arena.block);
    return ordo_builder_finish(&builder, matrix->tests, result);
}

/* Each unit of the left matrix is a row of the right one, which has one unit at most. */
static void map_masks(strip from, uint32_t units, const ordo_matrix *right, strip to)
{
    clear(to);
    for (uint32_t unit = 0; unit < units; unit++)
        if (right->counts[unit])
            *mask_of(to, right->words[right->starts[unit]]) |= *mask_of(from, unit);
}

ordo_status ordo_multiply_by_strips(const ordo_matrix *left, const ordo_matrix *right,
                                    ordo_matrix **result)
{
    strip from;
    strip to;
    ordo_arena arena = {0};
    lay_out(&from, left->units, &arena);
    lay_out(&to, right->units, &arena);
    ordo_builder builder = {.status = ordo_arena_allocate(&arena) ? ORDO_OK : ORDO_NO_MEMORY};
    lay_out(&from, left->units, &arena);
    lay_out(&to, right->units, &arena);
    for (uint32_t first = 0; first < left->tests && builder.status == ORDO_OK;
         first += STRIP_ROWS) {
        read_masks(left, first, from);
        map_masks(from, left->units, right, to);
        ordo_kernel_in_use()->transpose_strip(to.words, to.stride);
        for (uint32_t line = 0; line < rows_from(left, first); line++)
            ordo_builder_add_bitset(&builder, to.words + line * to.stride, to.stride);
        if (ordo_interrupted())
            builder.status = ORDO_INTERRUPTED;
    }
    ordo_free(arena.block);
    return ordo_builder_finish(&builder, right->units, result);
}
