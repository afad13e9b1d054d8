/* Floyd and Steinberg's error diffusion, in integers, going right and left by turns. */
#include "art/dither.h"

#include <string.h>

#include "art/colors.h"
#include "art/picture.h"
#include "morf_math.h"

enum { CHANNELS = 4, ALPHA = 3, MOST_IN_5_BITS = 248 };

/* A colour that the palette cannot reach would otherwise pile up error, and smear it. */
enum { ERROR_MAX = 48 };

/* Owed to a pixel by those before it, in sixteenths. */
struct error {
    int of[CHANNELS];
};

static uint8_t round_to_5_bits(unsigned value)
{
    return (uint8_t)(value > MOST_IN_5_BITS ? MOST_IN_5_BITS : (value + 4) / 8 * 8);
}

static morf_color nearest_in_16_bits(morf_color color)
{
    return (morf_color){round_to_5_bits(color.r), round_to_5_bits(color.g),
                        round_to_5_bits(color.b), color.a};
}

static morf_color nearest_in(const struct color_set *palette, morf_color color)
{
    morf_color nearest = color;
    uint32_t least = UINT32_MAX;
    for (unsigned i = 0; i < palette->count; i++) {
        uint32_t distance = color_distance(color, palette->colors[i]);
        if (distance < least) {
            least = distance;
            nearest = palette->colors[i];
        }
    }
    return nearest;
}

/* With no palette, the colours are those of 16 bits. Leaves in `error` what is then still owed. */
static morf_color choose(const struct color_set *palette, morf_color color, struct error *error)
{
    uint8_t wanted[CHANNELS];
    memcpy(wanted, &color, sizeof color);
    for (int i = 0; i < CHANNELS; i++) {
        int value = wanted[i] + (error->of[i] + (error->of[i] < 0 ? -8 : 8)) / 16;
        if (i != ALPHA)
            wanted[i] = (uint8_t)morf__clamp(value, 0, palette ? UINT8_MAX : MOST_IN_5_BITS);
        else if (color.a < OPAQUE_ALPHA)
            wanted[i] = (uint8_t)morf__clamp(value, 1, OPAQUE_ALPHA - 1);
    }
    memcpy(&color, wanted, sizeof color);
    color = palette ? nearest_in(palette, color) : nearest_in_16_bits(color);
    for (int i = 0; i < CHANNELS; i++)
        error->of[i] = morf__clamp(wanted[i] - ((uint8_t *)&color)[i], -ERROR_MAX, ERROR_MAX);
    return color;
}

static void diffuse(struct picture *picture, const morf_color *original,
                    const struct color_set *palette)
{
    struct arena arena = {0};
    const size_t width = picture->width;
    /* Each row of errors has a spare one at both ends. */
    struct error *rows = NEW(&arena, struct error, 2 * (width + 2));
    for (size_t y = 0; y < picture->height; y++) {
        struct error *here = rows + y % 2 * (width + 2) + 1;
        struct error *below = rows + (y + 1) % 2 * (width + 2) + 1;
        memset(below - 1, 0, (width + 2) * sizeof *below);
        const ptrdiff_t ahead = y % 2 ? -1 : 1;
        for (size_t step = 0; step < width; step++) {
            size_t x = y % 2 ? width - 1 - step : step, at = y * width + x;
            if (original[at].a == 0)
                continue;
            picture->pixels[at] = choose(palette, original[at], here + x);
            for (int i = 0; i < CHANNELS; i++) {
                int error = here[x].of[i];
                (here + x + ahead)->of[i] += 7 * error;
                (below + x - ahead)->of[i] += 3 * error;
                below[x].of[i] += 5 * error;
                (below + x + ahead)->of[i] += error;
            }
        }
    }
    arena_free(&arena);
}

void round_to_16_bits(struct picture *picture, bool dither)
{
    if (dither)
        diffuse(picture, picture->pixels, NULL);
    for (size_t i = 0; i < picture_area(picture); i++)
        picture->pixels[i] = nearest_in_16_bits(picture->pixels[i]);
}

void dither_reduced(struct picture *picture, const morf_color *original)
{
    struct color_set palette = {0};
    color_set_add(&palette, picture->pixels, picture_area(picture));
    diffuse(picture, original, &palette);
}
