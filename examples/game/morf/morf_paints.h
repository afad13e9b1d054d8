/* Private: how generated code writes a shape's paints and path data. */
#ifndef MORF_PAINTS_H
#define MORF_PAINTS_H

#include "morf_math.h"
#include "morf_numbers.h"
#include "morf_shape.h"

enum morf__paint_form {
    MORF__PAINT_OFF,
    MORF__PAINT_COLOR,
    MORF__PAINT_LINEAR,
    MORF__PAINT_RADIAL,
    MORF__PAINT_CONIC
};

#define MORF__STOP(at, red, green, blue, alpha)                                                    \
    {                                                                                              \
        .offset = (at), .color = MORF__ENTRY(red, green, blue, alpha)                              \
    }

/* The five numbers are those that morf_shape.h lists for the form. */
#define MORF__GRADIENT(its_form, a, b, c, d, e, its_count, its_stops)                              \
    {                                                                                              \
        .form = (its_form), .numbers = {a, b, c, d, e}, .count = (its_count), .stops = (its_stops) \
    }

/* Paths with the same `kin` have the same commands, and so can morph. */
typedef struct morf__known_path {
    const uint16_t *words;
    uint16_t kin;
} morf__known_path;

static inline void morf__shape_morph(morf__shape *shape, const morf__known_path *from,
                                     const morf__known_path *to, morf_fixed progress)
{
    bool morphs = from->kin == to->kin && from != to && progress != MORF_FIXED(1);
    shape->path.as.data.from = morphs ? from->words : to->words;
    shape->path.as.data.to = morphs ? to->words : NULL;
    shape->path.as.data.progress = morphs ? progress : 0;
}

/* Whether one path is less than half way to another. Either index may be MORF_NONE. */
static inline bool morf__is_nearer_start(const morf__known_path *paths, int32_t from, int32_t to,
                                         morf_fixed progress)
{
    return progress < MORF_FIXED(1) / 2 && from >= 0 && to >= 0 && paths[from].kin == paths[to].kin;
}

/* Moves a shape, and the pen with it, by so much in its own units: for an `anchor`. */
static inline void morf__shape_shift(morf__shape *shape, morf_pen *pen, morf_fixed x, morf_fixed y)
{
    enum { BITS = 2 * MORF_FIXED_BITS - MORF_COORD_BITS, HALF = 1 << (BITS - 1) };
    morf__affine *place = &shape->path.place;
    int64_t across = (morf__mul(place->xx, x) + morf__mul(place->xy, y) + HALF) >> BITS;
    int64_t down = (morf__mul(place->yx, x) + morf__mul(place->yy, y) + HALF) >> BITS;
    pen->origin.x = place->x = (morf_coord)morf__saturate(place->x + across, MORF_COORD_MAX);
    pen->origin.y = place->y = (morf_coord)morf__saturate(place->y + down, MORF_COORD_MAX);
}

#endif
