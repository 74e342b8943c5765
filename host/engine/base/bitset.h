/* Bitsets of 32-bit words: id i is bit i % 32 of word i / 32. */
#ifndef ORDO_ENGINE_BASE_BITSET_H
#define ORDO_ENGINE_BASE_BITSET_H

#include <stddef.h>
#include <stdint.h>

uint64_t ordo_bitset_count(const uint32_t *words, size_t word_count);

/* Sets the bits of rising ids in zeroed words. */
void ordo_bitset_add_ids(uint32_t *words, const uint32_t *ids, size_t count);

#endif
