/* Colours as files have them, where alpha 255 is opaque, and the ways to lay one over another. */
#ifndef GEN_ART_RGBA_H
#define GEN_ART_RGBA_H

#include <stdbool.h>
#include <stdint.h>

struct rgba {
    uint8_t r, g, b, a;
};

/* With Aseprite's numbers. */
enum layer_blend {
    LAYER_NORMAL,
    LAYER_MULTIPLY,
    LAYER_SCREEN,
    LAYER_OVERLAY,
    LAYER_DARKEN,
    LAYER_LIGHTEN,
    LAYER_DODGE,
    LAYER_BURN,
    LAYER_HARD_LIGHT,
    LAYER_SOFT_LIGHT,
    LAYER_DIFFERENCE,
    LAYER_EXCLUSION,
    LAYER_HUE,
    LAYER_SATURATION,
    LAYER_COLOR,
    LAYER_LUMINOSITY,
    LAYER_ADDITION,
    LAYER_SUBTRACT,
    LAYER_DIVIDE,
    LAYER_BLENDS
};

struct layering {
    enum layer_blend blend;
    uint8_t opacity;
    /* Early versions of Aseprite, when they changed a colour's saturation, passed over the first of
     * its two least channels if those were equal and neighbours. */
    bool has_early_hsl;
};

/* a * b / 255, to the nearest. */
static inline int times_fraction(int a, int b)
{
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

struct rgba rgba_over(struct rgba below, struct rgba above, struct layering how);

#endif
