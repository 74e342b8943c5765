/* The kernel for any processor. Its vectors are the compiler's own, 16 bytes long, which become
 * NEON on Arm and SSE2 on x86-64. */
#include "engine/base/bitset.h"
#include "engine/kernel/loops.h"

typedef int32_t narrow_vector __attribute__((vector_size(16), may_alias));
/* Unsigned, since the sweep lets the keys of used-up rows wrap round. */
typedef uint64_t wide_vector __attribute__((vector_size(16), may_alias));
typedef uint32_t id_vector __attribute__((vector_size(16), aligned(4), may_alias));

/* Tables with an entry for each value of four bits. */
#define EACH_NIBBLE(entry)                                                                         \
    entry(0), entry(1), entry(2), entry(3), entry(4), entry(5), entry(6), entry(7), entry(8),      \
        entry(9), entry(10), entry(11), entry(12), entry(13), entry(14), entry(15)
#define BIT(nibble, position) ((nibble) >> (position)&1)
/* clang-format off */
#define NARROW_MASK(nibble) {-BIT(nibble, 0), -BIT(nibble, 1), -BIT(nibble, 2), -BIT(nibble, 3)}
#define WIDE_MASKS(nibble) {{-BIT(nibble, 0), -BIT(nibble, 1)}, {-BIT(nibble, 2), -BIT(nibble, 3)}}
/* clang-format on */
#define BIT_COUNT(nibble) (BIT(nibble, 0) + BIT(nibble, 1) + BIT(nibble, 2) + BIT(nibble, 3))

static const narrow_vector narrow_masks[] = {EACH_NIBBLE(NARROW_MASK)};
static const wide_vector wide_masks[][2] = {EACH_NIBBLE(WIDE_MASKS)};
static const uint8_t bit_counts[] = {EACH_NIBBLE(BIT_COUNT)};
static const id_vector bit_positions[] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
};

ORDO_INLINE void subtract_narrow_block(void *keys, size_t block, unsigned members, int64_t amount)
{
    narrow_vector *vectors = (narrow_vector *)keys + block * 4;
    for (int i = 0; i < 4; i++)
        vectors[i] -= narrow_masks[members >> 4 * i & 15] & (int32_t)amount;
}

ORDO_INLINE void subtract_wide_block(void *keys, size_t block, unsigned members, int64_t amount)
{
    wide_vector *vectors = (wide_vector *)keys + block * 8;
    for (size_t i = 0; i < 4; i++) {
        const wide_vector *masks = wide_masks[members >> 4 * i & 15];
        vectors[2 * i] -= masks[0] & (uint64_t)amount;
        vectors[2 * i + 1] -= masks[1] & (uint64_t)amount;
    }
}

ORDO_INLINE void subtract_narrow_members(void *keys, size_t block, unsigned members, int64_t amount)
{
    for (; members; members &= members - 1)
        ((int32_t *)keys)[block * ORDO_BLOCK + (size_t)__builtin_ctz(members)] -= (int32_t)amount;
}

ORDO_INLINE void subtract_wide_members(void *keys, size_t block, unsigned members, int64_t amount)
{
    for (; members; members &= members - 1)
        ((uint64_t *)keys)[block * ORDO_BLOCK + (size_t)__builtin_ctz(members)] -= (uint64_t)amount;
}

static void subtract_narrow(void *keys, const ordo_subtraction *subtraction)
{
    ordo_subtract_by_block(keys, subtraction, subtract_narrow_block);
}

static void subtract_wide(void *keys, const ordo_subtraction *subtraction)
{
    ordo_subtract_by_block(keys, subtraction, subtract_wide_block);
}

static uint32_t cover_narrow(void *keys, ordo_set row, const ordo_covering *covering)
{
    return ordo_cover_by_block(keys, row, covering, subtract_narrow_block);
}

static uint32_t cover_wide(void *keys, ordo_set row, const ordo_covering *covering)
{
    return ordo_cover_by_block(keys, row, covering, subtract_wide_block);
}

/* Sparse columns come from matrices far larger than any cache. */
ORDO_INLINE void fetch_columns(const ordo_subtraction *subtraction)
{
    for (size_t i = 0; i < subtraction->count; i++) {
        __builtin_prefetch(ordo_sets_at(subtraction->columns, subtraction->listed[i]).begin);
        __builtin_prefetch(subtraction->weights + subtraction->listed[i]);
    }
}

void ordo_subtract_narrow_sparse(void *keys, const ordo_subtraction *subtraction)
{
    fetch_columns(subtraction);
    ordo_subtract_by_block(keys, subtraction, subtract_narrow_members);
}

void ordo_subtract_wide_sparse(void *keys, const ordo_subtraction *subtraction)
{
    fetch_columns(subtraction);
    ordo_subtract_by_block(keys, subtraction, subtract_wide_members);
}

ORDO_INLINE narrow_vector larger(narrow_vector left, narrow_vector right)
{
    narrow_vector result = left;
    for (int lane = 0; lane < 4; lane++)
        result[lane] = left[lane] > right[lane] ? left[lane] : right[lane];
    return result;
}

static ordo_maximum narrow_maximum(const void *keys, const uint32_t *ranks, size_t blocks)
{
    (void)ranks;
    const narrow_vector *vectors = keys;
    narrow_vector most = {0};
    for (size_t i = 0; i < blocks * 4; i += 4)
        most = larger(most, larger(larger(vectors[i], vectors[i + 1]),
                                   larger(vectors[i + 2], vectors[i + 3])));
    int32_t key = 0;
    for (int lane = 0; lane < 4; lane++)
        key = most[lane] > key ? most[lane] : key;
    return (ordo_maximum){.key = key};
}

static ordo_maximum wide_maximum(const void *keys, const uint32_t *ranks, size_t blocks)
{
    const int64_t *wide = keys;
    int64_t most[4] = {0};
    for (size_t row = 0; row < blocks * ORDO_BLOCK; row += 4)
        for (size_t lane = 0; lane < 4; lane++)
            most[lane] = wide[row + lane] > most[lane] ? wide[row + lane] : most[lane];
    ordo_maximum best = {0, UINT32_MAX};
    for (int lane = 0; lane < 4; lane++)
        best.key = most[lane] > best.key ? most[lane] : best.key;
    if (best.key == 0)
        return best;
    for (size_t row = 0; row < blocks * ORDO_BLOCK; row++) {
        uint32_t rank = ranks[row] | -(uint32_t)(wide[row] != best.key);
        best.rank = rank < best.rank ? rank : best.rank;
    }
    return best;
}

ORDO_INLINE uint32_t list_block(uint32_t first_id, unsigned members, uint32_t *ids)
{
    uint32_t count = 0;
    for (uint32_t shift = 0; shift < ORDO_BLOCK; shift += 4) {
        *(id_vector *)(ids + count) = bit_positions[members >> shift & 15] + (first_id + shift);
        count += bit_counts[members >> shift & 15];
    }
    return count;
}

static uint32_t list_members(ordo_set set, uint32_t *ids)
{
    return ordo_list_by_block(set, ids, list_block);
}

ORDO_INLINE unsigned test_block(const uint32_t *words)
{
    narrow_vector bits = {0};
    for (int i = 0; i < 4; i++)
        bits |= (((const narrow_vector *)words)[i] != 0) & (narrow_vector){1, 2, 4, 8} << 4 * i;
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static uint32_t list_nonzero(const uint32_t *words, size_t blocks, uint32_t *ids)
{
    return ordo_list_nonzero_by_block(words, blocks, ids, test_block, list_block);
}

static void list_bitset(const uint32_t *words, uint32_t count, uint32_t *ids)
{
    ordo_list_bitset_by_block(words, count, ids, list_block);
}

static uint32_t select_members(ordo_set set, const uint16_t *bitset, uint32_t *ids)
{
    return ordo_select_by_block(set, bitset, NULL, ids, list_block);
}

static uint32_t take_members(ordo_set set, uint16_t *bitset, uint32_t *ids)
{
    return ordo_select_by_block(set, bitset, bitset, ids, list_block);
}

size_t ordo_chunk_bitset_portable(const uint32_t *words, size_t word_count, ordo_chunk *chunks)
{
    size_t length = 0;
    uint32_t step = 0;
    for (size_t i = 0; i < word_count; i++) {
        for (int half = 0; half < 2; half++) {
            uint16_t members = (uint16_t)(words[i] >> half * ORDO_BLOCK);
            chunks[length] = (ordo_chunk){(uint16_t)++step, members};
            uint32_t kept = members != 0;
            if (__builtin_expect(step == ORDO_LONGEST_STEP, 0))
                kept = 1;
            length += kept;
            step &= kept - 1;
        }
    }
    return length;
}

ORDO_DEFINE_TRANSPOSE_STRIP(, 16)

typedef int16_t counts_pair __attribute__((vector_size(16), may_alias));

static unsigned candidates(const int64_t *packed, int64_t best, ordo_weight_range range)
{
    unsigned mask = 0;
    for (int lane = 0; lane < ORDO_BLOCK; lane++)
        mask |= (unsigned)ordo_may_beat(packed[lane], best, range) << lane;
    return mask;
}

static int64_t upper_bound(const int64_t *packed)
{
    const counts_pair *pairs = (const counts_pair *)packed;
    counts_pair most = pairs[0];
    for (int i = 1; i < ORDO_BLOCK / 2; i++)
        most ^= (most ^ pairs[i]) & (pairs[i] > most);
    counts_pair swapped =
        (counts_pair)(wide_vector){((wide_vector)most)[1], ((wide_vector)most)[0]};
    most ^= (most ^ swapped) & (swapped > most);
    return (int64_t)((wide_vector)most)[0];
}

typedef int16_t position_vector __attribute__((vector_size(16), may_alias));

ORDO_INLINE position_vector earlier(position_vector left, position_vector right)
{
    position_vector result = left;
    for (int lane = 0; lane < 8; lane++)
        result[lane] = (int16_t)(left[lane] < right[lane] ? left[lane] : right[lane]);
    return result;
}

static void batch_costs(const ordo_order_batch *batch, uint32_t *restrict costs)
{
    const position_vector(*positions)[4] = (const position_vector(*)[4])batch->positions;
    const uint16_t *row = batch->rows;
    memset(costs, 0, ORDO_LANES * sizeof *costs);
    for (size_t column = 0; column < batch->column_count; column++) {
        const uint16_t *end = row + batch->columns[column].rows;
        position_vector least[4];
        for (int i = 0; i < 4; i++)
            least[i] = positions[*row][i];
        while (++row < end)
            for (int i = 0; i < 4; i++)
                least[i] = earlier(least[i], positions[*row][i]);
        uint16_t firsts[ORDO_LANES];
        memcpy(firsts, least, sizeof firsts);
        for (int lane = 0; lane < ORDO_LANES; lane++)
            costs[lane] += firsts[lane] * batch->columns[column].units;
    }
}

const ordo_kernel ordo_kernel_portable = {
    .name = "portable",
    .narrow = {32, 8, subtract_narrow, ordo_subtract_narrow_sparse, cover_narrow, narrow_maximum},
    .wide = {2, 2, subtract_wide, ordo_subtract_wide_sparse, cover_wide, wide_maximum},
    .list = list_members,
    .select = select_members,
    .take = take_members,
    .list_nonzero = list_nonzero,
    .list_bitset = list_bitset,
    .chunk_bitset = ordo_chunk_bitset_portable,
    .count_bitset = ordo_bitset_count,
    .hash = ordo_hash_words,
    .transpose_strip = transpose_strip,
    .candidates = candidates,
    .upper_bound = upper_bound,
    .batch_costs = batch_costs,
    .numbers = &ordo_numbers_portable,
};
