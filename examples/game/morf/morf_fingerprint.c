#include "morf_fingerprint.h"

uint64_t morf__fingerprint(uint64_t hash, const void *bytes, size_t size)
{
    uint32_t low = (uint32_t)hash, high = (uint32_t)(hash >> 32);
    for (size_t at = 0; at < size; at += 4) {
        /* Each step can be undone, so records that differ in one word never have the same hash. */
        low = (low ^ morf__load32((const uint8_t *)bytes + at)) * 0x9E3779B1U;
        high = (high + (low ^ low >> 15)) * 0x85EBCA6BU;
        high ^= high >> 13;
        low += high;
    }
    return (uint64_t)high << 32 | low;
}
