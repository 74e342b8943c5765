#include "engine/kernel/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

static bool supported(void)
{
    return __builtin_cpu_supports("avx2");
}

AVX2 ORDO_INLINE void subtract_narrow_block(void *keys, size_t block, unsigned members,
                                            int64_t amount)
{
    __m256i *vectors = (__m256i *)keys + block * 2;
    __m256i all_members = _mm256_set1_epi32((int)members);
    for (int i = 0; i < 2; i++) {
        __m256i bits = _mm256_slli_epi32(_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128), 8 * i);
        /* The sign instruction keeps the amount in just those lanes whose bit is set. */
        __m256i amounts =
            _mm256_sign_epi32(_mm256_set1_epi32((int)amount), _mm256_and_si256(all_members, bits));
        vectors[i] = _mm256_sub_epi32(vectors[i], amounts);
    }
}

AVX2 ORDO_INLINE void subtract_wide_block(void *keys, size_t block, unsigned members,
                                          int64_t amount)
{
    __m256i *vectors = (__m256i *)keys + block * 4;
    __m256i all_members = _mm256_set1_epi32((int)members);
    for (int i = 0; i < 4; i++) {
        __m256i bits = _mm256_slli_epi64(_mm256_setr_epi64x(1, 2, 4, 8), 4 * i);
        __m256i mask = _mm256_cmpeq_epi64(_mm256_and_si256(all_members, bits), bits);
        vectors[i] =
            _mm256_sub_epi64(vectors[i], _mm256_and_si256(mask, _mm256_set1_epi64x(amount)));
    }
}

AVX2 static void subtract_narrow(void *keys, const ordo_subtraction *subtraction)
{
    ordo_subtract_by_block(keys, subtraction, subtract_narrow_block);
}

AVX2 static void subtract_wide(void *keys, const ordo_subtraction *subtraction)
{
    ordo_subtract_by_block(keys, subtraction, subtract_wide_block);
}

AVX2 static uint32_t cover_narrow(void *keys, ordo_set row, const ordo_covering *covering)
{
    return ordo_cover_by_block(keys, row, covering, subtract_narrow_block);
}

AVX2 static uint32_t cover_wide(void *keys, ordo_set row, const ordo_covering *covering)
{
    return ordo_cover_by_block(keys, row, covering, subtract_wide_block);
}

AVX2 static ordo_maximum narrow_maximum(const void *keys, const uint32_t *ranks, size_t blocks)
{
    (void)ranks;
    const __m256i *vectors = keys;
    __m256i most = _mm256_setzero_si256();
    for (size_t i = 0; i < blocks * 2; i += 2)
        most = _mm256_max_epi32(most, _mm256_max_epi32(vectors[i], vectors[i + 1]));
    __m128i half = _mm_max_epi32(_mm256_castsi256_si128(most), _mm256_extracti128_si256(most, 1));
    half = _mm_max_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    half = _mm_max_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1)));
    return (ordo_maximum){.key = _mm_cvtsi128_si32(half)};
}

AVX2 ORDO_INLINE __m256i larger(__m256i left, __m256i right)
{
    return _mm256_blendv_epi8(right, left, _mm256_cmpgt_epi64(left, right));
}

AVX2 static ordo_maximum wide_maximum(const void *keys, const uint32_t *ranks, size_t blocks)
{
    const __m256i *vectors = keys;
    __m256i most = _mm256_setzero_si256();
    for (size_t i = 0; i < blocks * 4; i += 4)
        most = larger(most, larger(larger(vectors[i], vectors[i + 1]),
                                   larger(vectors[i + 2], vectors[i + 3])));
    most = larger(most, _mm256_permute4x64_epi64(most, _MM_SHUFFLE(1, 0, 3, 2)));
    most = larger(most, _mm256_shuffle_epi32(most, _MM_SHUFFLE(1, 0, 3, 2)));

    /* Ranks are complemented, so that the rows which a mask leaves out count as the last. */
    __m256i earliest = _mm256_setzero_si256();
    for (size_t i = 0; i < blocks * 2; i++) {
        __m256i tied = _mm256_packs_epi32(_mm256_cmpeq_epi64(vectors[2 * i], most),
                                          _mm256_cmpeq_epi64(vectors[2 * i + 1], most));
        tied = _mm256_permute4x64_epi64(tied, _MM_SHUFFLE(3, 1, 2, 0));
        earliest =
            _mm256_max_epu32(earliest, _mm256_andnot_si256(((const __m256i *)ranks)[i], tied));
    }
    __m128i half =
        _mm_max_epu32(_mm256_castsi256_si128(earliest), _mm256_extracti128_si256(earliest, 1));
    half = _mm_max_epu32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    half = _mm_max_epu32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1)));
    return (ordo_maximum){_mm256_extract_epi64(most, 0), ~(uint32_t)_mm_cvtsi128_si32(half)};
}

/* For each value of a byte, the positions of its set bits, one in each byte of the entry. */
#define POSITION(byte, bit)                                                                        \
    ((uint64_t)((byte) >> (bit)&1) * (bit) << 8 * __builtin_popcount((byte) % (1 << (bit))))
#define POSITIONS(byte)                                                                            \
    (POSITION(byte, 1) | POSITION(byte, 2) | POSITION(byte, 3) | POSITION(byte, 4) |               \
     POSITION(byte, 5) | POSITION(byte, 6) | POSITION(byte, 7))
#define FOUR(from)                                                                                 \
    POSITIONS(from), POSITIONS((from) + 1), POSITIONS((from) + 2), POSITIONS((from) + 3)
#define SIXTEEN(from) FOUR(from), FOUR((from) + 4), FOUR((from) + 8), FOUR((from) + 12)
#define SIXTY_FOUR(from)                                                                           \
    SIXTEEN(from), SIXTEEN((from) + 16), SIXTEEN((from) + 32), SIXTEEN((from) + 48)
static const uint64_t bit_positions[] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128),
                                         SIXTY_FOUR(192)};

AVX2 ORDO_INLINE __m256i positions_in(unsigned byte)
{
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&bit_positions[byte]));
}

AVX2 ORDO_INLINE uint32_t list_block(uint32_t first_id, unsigned members, uint32_t *ids)
{
    __m256i low = _mm256_set1_epi32((int)first_id);
    __m256i high = _mm256_add_epi32(low, _mm256_set1_epi32(8));
    _mm256_storeu_si256((__m256i *)ids, _mm256_add_epi32(low, positions_in(members & 0xff)));
    _mm256_storeu_si256((__m256i *)(ids + __builtin_popcount(members & 0xff)),
                        _mm256_add_epi32(high, positions_in(members >> 8)));
    return (uint32_t)__builtin_popcount(members);
}

AVX2 static uint32_t list_members(ordo_set set, uint32_t *ids)
{
    return ordo_list_by_block(set, ids, list_block);
}

AVX2 ORDO_INLINE unsigned test_block(const uint32_t *words)
{
    unsigned zeros = 0;
    for (int i = 0; i < 2; i++) {
        __m256i is_zero = _mm256_cmpeq_epi32(((const __m256i *)words)[i], _mm256_setzero_si256());
        zeros |= (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) << 8 * i;
    }
    return zeros ^ 0xffff;
}

AVX2 static uint32_t list_nonzero(const uint32_t *words, size_t blocks, uint32_t *ids)
{
    return ordo_list_nonzero_by_block(words, blocks, ids, test_block, list_block);
}

AVX2 static void list_bitset(const uint32_t *words, uint32_t count, uint32_t *ids)
{
    ordo_list_bitset_by_block(words, count, ids, list_block);
}

AVX2 static uint32_t select_members(ordo_set set, const uint16_t *bitset, uint32_t *ids)
{
    return ordo_select_by_block(set, bitset, NULL, ids, list_block);
}

AVX2 static uint32_t take_members(ordo_set set, uint16_t *bitset, uint32_t *ids)
{
    return ordo_select_by_block(set, bitset, bitset, ids, list_block);
}

/* Writes those of eight blocks that have members, with their numbers in the place of steps. */
AVX2 ORDO_INLINE size_t pack_blocks(__m128i words, __m256i numbers, ordo_chunk *chunks)
{
    __m256i members = _mm256_cvtepu16_epi32(words);
    unsigned kept = (unsigned)_mm256_movemask_ps(
        _mm256_castsi256_ps(_mm256_cmpgt_epi32(members, _mm256_setzero_si256())));
    __m256i all = _mm256_or_si256(_mm256_slli_epi32(members, 16), numbers);
    _mm256_storeu_si256((__m256i *)chunks, _mm256_permutevar8x32_epi32(all, positions_in(kept)));
    return (size_t)__builtin_popcount(kept);
}

AVX2 static size_t chunk_bitset(const uint32_t *words, size_t word_count, ordo_chunk *chunks)
{
    if (2 * word_count > ORDO_LONGEST_STEP)
        return ordo_chunk_bitset_portable(words, word_count, chunks);
    __m256i numbers = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8);
    size_t length = 0;
    for (; word_count >= 4; word_count -= 4, words += 4) {
        length += pack_blocks(_mm_loadu_si128((const __m128i *)words), numbers, chunks + length);
        numbers = _mm256_add_epi32(numbers, _mm256_set1_epi32(8));
    }
    __m128i present = _mm_cmpgt_epi32(_mm_set1_epi32((int)word_count), _mm_setr_epi32(0, 1, 2, 3));
    length +=
        pack_blocks(_mm_maskload_epi32((const int *)words, present), numbers, chunks + length);

    /* A step is a block's number less the one before it. */
    __m256i carried = _mm256_setzero_si256();
    for (size_t i = 0; i < length; i += 8) {
        __m256i packed = _mm256_loadu_si256((const __m256i *)(chunks + i));
        __m256i rotated =
            _mm256_permutevar8x32_epi32(_mm256_and_si256(packed, _mm256_set1_epi32(0xffff)),
                                        _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
        _mm256_storeu_si256((__m256i *)(chunks + i),
                            _mm256_sub_epi16(packed, _mm256_blend_epi32(rotated, carried, 1)));
        carried = rotated;
    }
    return length;
}

AVX2 uint64_t ordo_count_bitset_avx2(const uint32_t *words, size_t word_count)
{
    uint64_t count = word_count % 2 ? (uint64_t)__builtin_popcount(words[word_count - 1]) : 0;
    for (size_t i = 0; i + 2 <= word_count; i += 2) {
        uint64_t pair;
        memcpy(&pair, words + i, sizeof pair);
        count += (uint64_t)__builtin_popcountll(pair);
    }
    return count;
}

AVX2 uint64_t ordo_hash_avx2(const uint32_t *words, size_t word_count)
{
    return ordo_hash_words(words, word_count);
}

ORDO_DEFINE_TRANSPOSE_STRIP(AVX2, 32)

AVX2 static unsigned candidates(const int64_t *packed, int64_t best, ordo_weight_range range)
{
    __m256i zero = _mm256_setzero_si256();
    unsigned mask = 0;
    for (int i = 0; i < 4; i++) {
        __m256i units = _mm256_subs_epi16(((const __m256i *)packed)[i], _mm256_set1_epi64x(best));
        __m256i weights =
            _mm256_blendv_epi8(_mm256_set1_epi64x(range.least), _mm256_set1_epi64x(range.most),
                               _mm256_cmpgt_epi16(units, zero));
        __m256i halves = _mm256_madd_epi16(
            _mm256_min_epi16(units, _mm256_set1_epi64x(ORDO_LARGEST_LEAD)), weights);
        __m256i lead = _mm256_add_epi32(halves, _mm256_slli_epi64(halves, 32));
        mask |= (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi32(lead, zero)))
                << 4 * i;
    }
    return mask;
}

AVX2 ORDO_INLINE __m256i largest_fields(const __m256i *vectors)
{
    __m256i most = _mm256_max_epi16(_mm256_max_epi16(vectors[0], vectors[1]),
                                    _mm256_max_epi16(vectors[2], vectors[3]));
    most = _mm256_max_epi16(most, _mm256_permute4x64_epi64(most, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_max_epi16(most, _mm256_shuffle_epi32(most, _MM_SHUFFLE(1, 0, 3, 2)));
}

AVX2 int64_t ordo_upper_bound_avx2(const int64_t *packed)
{
    const __m256i *vectors = (const __m256i *)packed;
    __m256i most = largest_fields(vectors);
    __m256i floor = _mm256_min_epi16(most, _mm256_set1_epi64x(ORDO_LOWEST_PRIORITY));
    __m256i leaders[4];
    for (int i = 0; i < 4; i++) {
        __m256i leads = _mm256_cmpeq_epi64(_mm256_blend_epi16(vectors[i], most, 0x11), most);
        leaders[i] = _mm256_blendv_epi8(floor, vectors[i], leads);
    }
    return _mm256_extract_epi64(largest_fields(leaders), 0);
}

AVX2 static void batch_costs(const ordo_order_batch *batch, uint32_t *costs)
{
    const __m256i *positions = (const __m256i *)batch->positions;
    const uint16_t *row = batch->rows;
    __m256i sums[4] = {0};
    for (size_t column = 0; column < batch->column_count; column++) {
        __m256i low = _mm256_set1_epi16(INT16_MAX);
        __m256i high = low;
        for (const uint16_t *end = row + batch->columns[column].rows; row < end; row++) {
            low = _mm256_min_epi16(low, positions[(size_t)*row * 2]);
            high = _mm256_min_epi16(high, positions[(size_t)*row * 2 + 1]);
        }
        __m128i quarters[] = {_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1),
                              _mm256_castsi256_si128(high), _mm256_extracti128_si256(high, 1)};
        __m256i units = _mm256_set1_epi32((int)batch->columns[column].units);
        for (int i = 0; i < 4; i++)
            sums[i] = _mm256_add_epi32(
                sums[i], _mm256_mullo_epi32(_mm256_cvtepu16_epi32(quarters[i]), units));
    }
    memcpy(costs, sums, sizeof sums);
}

const ordo_kernel ordo_kernel_avx2 = {
    .name = "avx2",
    .supported = supported,
    .narrow = {48, 16, subtract_narrow, ordo_subtract_narrow_sparse, cover_narrow, narrow_maximum},
    .wide = {8, 4, subtract_wide, ordo_subtract_wide_sparse, cover_wide, wide_maximum},
    .list = list_members,
    .select = select_members,
    .take = take_members,
    .list_nonzero = list_nonzero,
    .list_bitset = list_bitset,
    .chunk_bitset = chunk_bitset,
    .count_bitset = ordo_count_bitset_avx2,
    .hash = ordo_hash_avx2,
    .transpose_strip = transpose_strip,
    .candidates = candidates,
    .upper_bound = ordo_upper_bound_avx2,
    .batch_costs = batch_costs,
    .numbers = &ordo_numbers_avx2,
};
#endif
