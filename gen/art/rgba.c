/* The blend modes of the W3C's Compositing and Blending, and three more, rounded as in Aseprite. */
#include "art/rgba.h"

#include <math.h>
#include <stdlib.h>

static int screen(int below, int above)
{
    return below + above - times_fraction(below, above);
}

static int hard_light(int below, int above)
{
    return above < 128 ? times_fraction(below, 2 * above) : screen(below, 2 * above - 255);
}

static int soft_light(double below, double above)
{
    double lit = below > 0.25 ? sqrt(below) : below * (4 + below * (16 * below - 12));
    double room = above > 0.5 ? lit - below : below * (1 - below);
    return (int)lround(255 * (below + (2 * above - 1) * room));
}

/* As fractions of 255, and no more than that. Nothing divided by nothing is nothing. */
static int quotient(int dividend, int divisor)
{
    return !dividend ? 0 : dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

static int blend_channel(enum layer_blend blend, int below, int above)
{
    switch (blend) {
    case LAYER_MULTIPLY:
        return times_fraction(below, above);
    case LAYER_SCREEN:
        return screen(below, above);
    case LAYER_OVERLAY:
        return hard_light(above, below); /* NOLINT(readability-suspicious-call-argument) */
    case LAYER_DARKEN:
        return below < above ? below : above;
    case LAYER_LIGHTEN:
        return below > above ? below : above;
    case LAYER_DODGE:
        return quotient(below, 255 - above);
    case LAYER_BURN:
        return 255 - quotient(255 - below, above);
    case LAYER_HARD_LIGHT:
        return hard_light(below, above);
    case LAYER_SOFT_LIGHT:
        return soft_light(below / 255.0, above / 255.0);
    case LAYER_DIFFERENCE:
        return abs(below - above);
    case LAYER_EXCLUSION:
        return below + above - 2 * times_fraction(below, above);
    case LAYER_ADDITION:
        return below + above < 255 ? below + above : 255;
    case LAYER_SUBTRACT:
        return below > above ? below - above : 0;
    case LAYER_DIVIDE:
        return quotient(below, above);
    default:
        return above;
    }
}

/* R, G and B, from 0 to 1. */
struct shade {
    double of[3];
};

static struct shade shade_of(struct rgba color)
{
    return (struct shade){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static double least(struct shade shade)
{
    return fmin(shade.of[0], fmin(shade.of[1], shade.of[2]));
}

static double greatest(struct shade shade)
{
    return fmax(shade.of[0], fmax(shade.of[1], shade.of[2]));
}

static double luminosity(struct shade shade)
{
    return 0.3 * shade.of[0] + 0.59 * shade.of[1] + 0.11 * shade.of[2];
}

static struct shade with_saturation_of(struct shade shade, struct shade model, bool has_early_hsl)
{
    double low = least(shade), range = greatest(shade) - low;
    struct shade result;
    for (int i = 0; i < 3; i++)
        result.of[i] =
            range > 0 ? (shade.of[i] - low) * (greatest(model) - least(model)) / range : 0;
    if (has_early_hsl && shade.of[1] == low && (shade.of[0] == low || shade.of[2] == low)) {
        int passed_over = shade.of[0] == low ? 0 : 1;
        result.of[passed_over] = low;
    }
    return result;
}

/* What leaves the range is drawn towards the grey of that luminosity. */
static struct shade with_luminosity_of(struct shade shade, struct shade model)
{
    double change = luminosity(model) - luminosity(shade);
    for (int i = 0; i < 3; i++)
        shade.of[i] += change;
    double grey = luminosity(shade), low = least(shade), high = greatest(shade);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && grey > low)
            shade.of[i] = grey + (shade.of[i] - grey) * grey / (grey - low);
        if (high > 1 && grey < high)
            shade.of[i] = grey + (shade.of[i] - grey) * (1 - grey) / (high - grey);
    }
    return shade;
}

static struct shade blend_shades(struct shade below, struct shade above, struct layering how)
{
    if (how.blend == LAYER_LUMINOSITY)
        return with_luminosity_of(below, above);
    struct shade tint = above;
    if (how.blend == LAYER_HUE)
        tint = with_saturation_of(above, below, how.has_early_hsl);
    else if (how.blend == LAYER_SATURATION)
        tint = with_saturation_of(below, above, how.has_early_hsl);
    return with_luminosity_of(tint, below);
}

static struct rgba blend_colors(struct rgba below, struct rgba above, struct layering how)
{
    if (how.blend < LAYER_HUE || how.blend > LAYER_LUMINOSITY)
        return (struct rgba){(uint8_t)blend_channel(how.blend, below.r, above.r),
                             (uint8_t)blend_channel(how.blend, below.g, above.g),
                             (uint8_t)blend_channel(how.blend, below.b, above.b), above.a};
    struct shade shade = blend_shades(shade_of(below), shade_of(above), how);
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(255 * fmin(fmax(shade.of[i], 0), 1));
    return (struct rgba){rgb[0], rgb[1], rgb[2], above.a};
}

static struct rgba plainly_over(struct rgba below, struct rgba above)
{
    int alpha = screen(below.a, above.a);
    return (struct rgba){(uint8_t)(below.r + (above.r - below.r) * above.a / alpha),
                         (uint8_t)(below.g + (above.g - below.g) * above.a / alpha),
                         (uint8_t)(below.b + (above.b - below.b) * above.a / alpha),
                         (uint8_t)alpha};
}

static struct rgba towards(struct rgba from, struct rgba to, int fraction)
{
    return (struct rgba){(uint8_t)(from.r + times_fraction(to.r - from.r, fraction)),
                         (uint8_t)(from.g + times_fraction(to.g - from.g, fraction)),
                         (uint8_t)(from.b + times_fraction(to.b - from.b, fraction)), from.a};
}

struct rgba rgba_over(struct rgba below, struct rgba above, struct layering how)
{
    above.a = (uint8_t)times_fraction(above.a, how.opacity);
    if (!above.a)
        return below;
    if (!below.a || (above.a == 255 && how.blend == LAYER_NORMAL))
        return above;
    struct rgba plain = plainly_over(below, above);
    if (how.blend == LAYER_NORMAL)
        return plain;
    /* The mode counts as far as there is something below, and again as far as both are there. */
    struct rgba blended = plainly_over(below, blend_colors(below, above, how));
    return towards(towards(plain, blended, below.a), blended, times_fraction(below.a, above.a));
}
