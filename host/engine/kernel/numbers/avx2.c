#include "engine/kernel/numbers.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,popcnt")))

typedef __m256d lanes;

#define larger _mm256_max_pd
#define smaller _mm256_min_pd
#define earlier(first, second) _mm256_min_epi16((__m256i)(first), (__m256i)(second))
#define round_down _mm256_floor_pd
#define square_root _mm256_sqrt_pd
#define equal_lanes(first, second) _mm256_movemask_pd(_mm256_cmp_pd(first, second, _CMP_EQ_OQ))
#define from_integers(values) _mm256_cvtepi32_pd(*(const __m128i *)(values))

TARGET static inline double largest_lane(lanes values)
{
    __m128d halves = _mm_max_pd(_mm256_castpd256_pd128(values), _mm256_extractf128_pd(values, 1));
    return _mm_cvtsd_f64(_mm_max_sd(halves, _mm_unpackhi_pd(halves, halves)));
}

TARGET static inline int unequal_bits(lanes first, lanes second, size_t size)
{
    if (size == 4)
        return 0xff ^
               _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32((__m256i)first, (__m256i)second));
    return 0xf ^ _mm256_movemask_pd((lanes)_mm256_cmpeq_epi64((__m256i)first, (__m256i)second));
}

#include "engine/kernel/numbers/all.h"

const ordo_number_loops ordo_numbers_avx2 = ORDO_NUMBER_LOOPS;
#endif
