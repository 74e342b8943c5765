#include "engine/kernel/numbers.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,popcnt")))

typedef __m512d lanes;

#define larger _mm512_max_pd
#define smaller _mm512_min_pd
#define largest_lane _mm512_reduce_max_pd
#define earlier(first, second) _mm512_min_epi16((__m512i)(first), (__m512i)(second))
#define round_down _mm512_floor_pd
#define square_root _mm512_sqrt_pd
#define equal_lanes(first, second) _mm512_cmp_pd_mask(first, second, _CMP_EQ_OQ)
#define from_integers(values) _mm512_cvtepi32_pd(*(const __m256i *)(values))
#define unequal_bits(first, second, size)                                                          \
    ((size) == 4 ? _mm512_cmpneq_epi32_mask((__m512i)(first), (__m512i)(second))                   \
                 : _mm512_cmpneq_epi64_mask((__m512i)(first), (__m512i)(second)))

#include "engine/kernel/numbers/all.h"

const ordo_number_loops ordo_numbers_avx512 = ORDO_NUMBER_LOOPS;
#endif
