/* Seeded random numbers, the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

static inline uint32_t random_next(uint32_t *seed)
{
    uint32_t bits = *seed += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

/* From low to high, both included. */
static inline int32_t random_in(uint32_t *seed, int32_t low, int32_t high)
{
    return (int32_t)((uint32_t)low + random_next(seed) % ((uint32_t)high - (uint32_t)low + 1));
}

#endif
