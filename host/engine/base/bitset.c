#include "engine/base/bitset.h"

/* The word grows in a register, so that no store has to wait for the one before. */
void ordo_bitset_add_ids(uint32_t *words, const uint32_t *ids, size_t count)
{
    uint32_t word = 0;
    uint32_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = ids[i];
        word = (word & -(uint32_t)((id ^ last) < 32)) | 1U << id % 32;
        words[id / 32] = word;
        last = id;
    }
}

/* By shifts and masks, which become vector code even where there is no counting instruction. */
uint64_t ordo_bitset_count(const uint32_t *words, size_t word_count)
{
    uint64_t count = 0;
    for (size_t i = 0; i < word_count; i++) {
        uint32_t pairs = words[i] - (words[i] >> 1 & 0x55555555U);
        uint32_t nibbles = (pairs & 0x33333333U) + (pairs >> 2 & 0x33333333U);
        uint32_t bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0fU;
        uint32_t halves = bytes + (bytes >> 8);
        count += (halves + (halves >> 16)) & 0xff;
    }
    return count;
}
