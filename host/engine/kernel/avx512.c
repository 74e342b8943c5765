#include "engine/kernel/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,popcnt")))

static bool supported(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
}

AVX512 ORDO_INLINE void subtract_narrow_block(void *keys, size_t block, unsigned members,
                                              int64_t amount)
{
    __m512i *vector = (__m512i *)keys + block;
    *vector =
        _mm512_mask_sub_epi32(*vector, (__mmask16)members, *vector, _mm512_set1_epi32((int)amount));
}

AVX512 ORDO_INLINE void subtract_wide_block(void *keys, size_t block, unsigned members,
                                            int64_t amount)
{
    __m512i *vectors = (__m512i *)keys + block * 2;
    for (int i = 0; i < 2; i++)
        vectors[i] = _mm512_mask_sub_epi64(vectors[i], (__mmask8)(members >> 8 * i), vectors[i],
                                           _mm512_set1_epi64(amount));
}

AVX512 static void subtract_narrow(void *keys, const ordo_subtraction *subtraction)
{
    ordo_subtract_by_block(keys, subtraction, subtract_narrow_block);
}

AVX512 static void subtract_wide(void *keys, const ordo_subtraction *subtraction)
{
    ordo_subtract_by_block(keys, subtraction, subtract_wide_block);
}

AVX512 static uint32_t cover_narrow(void *keys, ordo_set row, const ordo_covering *covering)
{
    return ordo_cover_by_block(keys, row, covering, subtract_narrow_block);
}

AVX512 static uint32_t cover_wide(void *keys, ordo_set row, const ordo_covering *covering)
{
    return ordo_cover_by_block(keys, row, covering, subtract_wide_block);
}

AVX512 static ordo_maximum narrow_maximum(const void *keys, const uint32_t *ranks, size_t blocks)
{
    (void)ranks;
    const __m512i *vectors = keys;
    __m512i most = vectors[blocks - 1];
    for (size_t i = 0; i + 1 < blocks; i += 2)
        most = _mm512_max_epi32(most, _mm512_max_epi32(vectors[i], vectors[i + 1]));
    return (ordo_maximum){.key = _mm512_reduce_max_epi32(most)};
}

AVX512 static ordo_maximum wide_maximum(const void *keys, const uint32_t *ranks, size_t blocks)
{
    const __m512i *vectors = keys;
    __m512i most = _mm512_setzero_si512();
    for (size_t i = 0; i < blocks * 2; i += 2)
        most = _mm512_max_epi64(most, _mm512_max_epi64(vectors[i], vectors[i + 1]));
    most = _mm512_max_epi64(most, _mm512_shuffle_i64x2(most, most, _MM_SHUFFLE(1, 0, 3, 2)));
    most = _mm512_max_epi64(most, _mm512_permutex_epi64(most, _MM_SHUFFLE(1, 0, 3, 2)));
    most = _mm512_max_epi64(most, _mm512_shuffle_epi32(most, _MM_PERM_BADC));

    __m512i lowest = _mm512_set1_epi32(-1);
    for (size_t i = 0; i < blocks; i++) {
        __mmask16 tied = _mm512_kunpackb(_mm512_cmpeq_epi64_mask(vectors[2 * i + 1], most),
                                         _mm512_cmpeq_epi64_mask(vectors[2 * i], most));
        lowest = _mm512_mask_min_epu32(lowest, tied, lowest, ((const __m512i *)ranks)[i]);
    }
    return (ordo_maximum){_mm_cvtsi128_si64(_mm512_castsi512_si128(most)),
                          _mm512_reduce_min_epu32(lowest)};
}

AVX512 ORDO_INLINE uint32_t list_block(uint32_t first_id, unsigned members, uint32_t *ids)
{
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m512i all = _mm512_add_epi32(lanes, _mm512_set1_epi32((int)first_id));
    /* Compressing straight to memory is very slow on some processors. */
    _mm512_storeu_si512(ids, _mm512_mask_compress_epi32(all, (__mmask16)members, all));
    return (uint32_t)__builtin_popcount(members);
}

AVX512 static uint32_t list_members(ordo_set set, uint32_t *ids)
{
    return ordo_list_by_block(set, ids, list_block);
}

AVX512 ORDO_INLINE unsigned test_block(const uint32_t *words)
{
    __m512i block = *(const __m512i *)words;
    return _mm512_test_epi32_mask(block, block);
}

AVX512 static uint32_t list_nonzero(const uint32_t *words, size_t blocks, uint32_t *ids)
{
    return ordo_list_nonzero_by_block(words, blocks, ids, test_block, list_block);
}

AVX512 static void list_bitset(const uint32_t *words, uint32_t count, uint32_t *ids)
{
    ordo_list_bitset_by_block(words, count, ids, list_block);
}

AVX512 static uint32_t select_members(ordo_set set, const uint16_t *bitset, uint32_t *ids)
{
    return ordo_select_by_block(set, bitset, NULL, ids, list_block);
}

AVX512 static uint32_t take_members(ordo_set set, uint16_t *bitset, uint32_t *ids)
{
    return ordo_select_by_block(set, bitset, bitset, ids, list_block);
}

/* Packs the blocks that have members, with their numbers from 1, and subtracts from each number
 * the one before it. */
AVX512 static size_t chunk_bitset(const uint32_t *words, size_t word_count, ordo_chunk *chunks)
{
    if (2 * word_count > ORDO_LONGEST_STEP)
        return ordo_chunk_bitset_portable(words, word_count, chunks);
    __m512i numbers = _mm512_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    __m512i last_numbers = _mm512_setzero_si512();
    size_t length = 0;
    for (size_t i = 0; i < word_count; i += 8) {
        __mmask8 present = word_count - i < 8 ? (__mmask8)((1U << (word_count - i)) - 1) : 0xff;
        __m512i members = _mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi32(present, words + i));
        __mmask16 kept = _mm512_test_epi32_mask(members, members);
        __m512i all = _mm512_or_si512(_mm512_slli_epi32(members, 16), numbers);
        __m512i packed = _mm512_mask_compress_epi32(all, kept, all);
        __m512i before = _mm512_alignr_epi32(packed, last_numbers, 15);
        _mm512_storeu_si512(chunks + length,
                            _mm512_mask_sub_epi16(packed, 0x55555555, packed, before));
        int count = __builtin_popcount(kept);
        last_numbers = _mm512_mask_permutexvar_epi32(last_numbers, (__mmask16) - (kept != 0),
                                                     _mm512_set1_epi32(count - 1), packed);
        length += (size_t)count;
        numbers = _mm512_add_epi32(numbers, _mm512_set1_epi32(ORDO_BLOCK));
    }
    return length;
}

ORDO_DEFINE_TRANSPOSE_STRIP(AVX512, 64)

AVX512 static unsigned candidates(const int64_t *packed, int64_t best, ordo_weight_range range)
{
    __m512i zero = _mm512_setzero_si512();
    __mmask8 masks[2];
    for (int i = 0; i < 2; i++) {
        __m512i units = _mm512_subs_epi16(((const __m512i *)packed)[i], _mm512_set1_epi64(best));
        __m512i weights =
            _mm512_mask_blend_epi16(_mm512_cmpgt_epi16_mask(units, zero),
                                    _mm512_set1_epi64(range.least), _mm512_set1_epi64(range.most));
        __m512i halves = _mm512_madd_epi16(
            _mm512_min_epi16(units, _mm512_set1_epi64(ORDO_LARGEST_LEAD)), weights);
        __m512i lead = _mm512_add_epi32(halves, _mm512_slli_epi64(halves, 32));
        masks[i] = _mm512_cmpgt_epi64_mask(lead, _mm512_set1_epi64(UINT32_MAX));
    }
    return _mm512_kunpackb(masks[1], masks[0]);
}

AVX512 static void batch_costs(const ordo_order_batch *batch, uint32_t *costs)
{
    const __m512i *positions = (const __m512i *)batch->positions;
    const uint16_t *row = batch->rows;
    __m512i sums[2] = {0};
    for (size_t column = 0; column < batch->column_count; column++) {
        const uint16_t *end = row + batch->columns[column].rows;
        __m512i least = positions[end[-1]];
        for (; row + 1 < end; row += 2)
            least = _mm512_min_epi16(least, _mm512_min_epi16(positions[row[0]], positions[row[1]]));
        row = end;
        __m256i halves[] = {_mm512_castsi512_si256(least), _mm512_extracti64x4_epi64(least, 1)};
        __m512i units = _mm512_set1_epi32((int)batch->columns[column].units);
        for (int i = 0; i < 2; i++)
            sums[i] = _mm512_add_epi32(sums[i],
                                       _mm512_mullo_epi32(_mm512_cvtepu16_epi32(halves[i]), units));
    }
    memcpy(costs, sums, sizeof sums);
}

const ordo_kernel ordo_kernel_avx512 = {
    .name = "avx512",
    .supported = supported,
    .narrow = {72, 16, subtract_narrow, ordo_subtract_narrow_sparse, cover_narrow, narrow_maximum},
    .wide = {24, 8, subtract_wide, ordo_subtract_wide_sparse, cover_wide, wide_maximum},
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
    .numbers = &ordo_numbers_avx512,
};
#endif
