/* Sets of colours that are small enough for a palette, and reducing pictures to one. */
#ifndef GEN_ART_COLORS_H
#define GEN_ART_COLORS_H

#include "model/art.h"

enum { SMALL_PALETTE = 16, LARGE_PALETTE = 256 };

/* Zero is an empty set. */
struct color_set {
    unsigned count;                    /* LARGE_PALETTE + 1 once there are too many */
    morf_color colors[LARGE_PALETTE];  /* in the order in which they came */
    uint16_t slots[4 * LARGE_PALETTE]; /* a hash table of indices, plus 1 */
};

/* Alpha is the top byte, so that clear colours sort first. */
static inline uint32_t color_bits(morf_color color)
{
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
}

void color_set_add(struct color_set *set, const morf_color *colors, size_t count);

/* The index of a colour that the set has. */
uint8_t color_set_index(const struct color_set *set, morf_color color);

/* Orders a set that is not too large, so that equal sets make equal palettes. */
void color_set_sort(struct color_set *set);

/* Changes the pixels so that they have at most `limit` colours. Clear pixels stay clear, opaque
 * ones opaque and the others in between; pixels with few enough colours stay as they are. */
void reduce_colors(morf_color *pixels, size_t count, unsigned limit);
/* The same, faster and less exactly, for the frames of an animation. */
void reduce_colors_quickly(morf_color *pixels, size_t count, unsigned limit);

/* How different two colours look, as a sum of squares. */
uint32_t color_distance(morf_color a, morf_color b);

#endif
