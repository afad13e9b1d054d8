#include "art/colors.h"

#include <stdlib.h>

static size_t find_slot(const struct color_set *set, morf_color color)
{
    uint32_t wanted = color_bits(color);
    size_t slot = (wanted * 0x9E3779B1U >> 16) % COUNT_OF(set->slots);
    while (set->slots[slot] && color_bits(set->colors[set->slots[slot] - 1]) != wanted)
        slot = (slot + 1) % COUNT_OF(set->slots);
    return slot;
}

void color_set_add(struct color_set *set, const morf_color *colors, size_t count)
{
    for (size_t i = 0; i < count && set->count <= LARGE_PALETTE; i++) {
        size_t slot = find_slot(set, colors[i]);
        if (!set->slots[slot] && set->count++ < LARGE_PALETTE) {
            set->colors[set->count - 1] = colors[i];
            set->slots[slot] = (uint16_t)set->count;
        }
    }
}

uint8_t color_set_index(const struct color_set *set, morf_color color)
{
    return (uint8_t)(set->slots[find_slot(set, color)] - 1);
}

static int by_bits(const void *a, const void *b)
{
    uint32_t left = color_bits(*(const morf_color *)a), right = color_bits(*(const morf_color *)b);
    return (left > right) - (left < right);
}

void color_set_sort(struct color_set *set)
{
    struct color_set sorted = {0};
    qsort(set->colors, set->count, sizeof *set->colors, by_bits);
    color_set_add(&sorted, set->colors, set->count);
    *set = sorted;
}
