/* The arithmetic of round outlines. */
#include "morf_round.h"

morf_coord morf__round_length(morf_fixed length, morf_fixed scale)
{
    enum { EXTRA_BITS = 2 * MORF_FIXED_BITS - MORF_COORD_BITS };
    int64_t fine = morf__mul(length, scale) + (1 << (EXTRA_BITS - 1));
    int32_t high = (int32_t)(fine >> 32), limit = MORF__ROUND_MAX >> (32 - EXTRA_BITS);
    return high >= limit   ? MORF__ROUND_MAX
           : high < -limit ? -MORF__ROUND_MAX
                           : (morf_coord)(fine >> EXTRA_BITS);
}

morf_coord morf__half_width(const morf__shape *shape, enum morf__part part)
{
    if (part == MORF__FILLED)
        return 0;
    morf_coord half = morf__round_length(shape->stroke.width / 2, shape->scale);
    return half > 0 ? half : -1;
}

int32_t morf__slab_level(morf_coord depth, morf_coord other_depth)
{
    return morf__greater(morf__depth_level(depth) + morf__depth_level(other_depth) - MORF__COVERED,
                         0);
}

int32_t morf__disc_level(morf_coord dx, morf_coord dy, morf_coord radius)
{
    int64_t square = morf__mul(dx, dx) + morf__mul(dy, dy);
    if (radius < MORF__GENTLE_RADIUS)
        return square >> 26 != 0
                   ? 0
                   : morf__depth_level(radius -
                                       (morf_coord)morf__root((uint32_t)square, MORF_PIXELS(2)));
    int64_t room = (morf__disc_room(0, radius) - square) >> 4;
    if (room <= 0)
        return 0;
    if (room >= morf__mul(radius, MORF__COVERED))
        return MORF__COVERED;
    return (int32_t)morf__divide((uint64_t)room, (uint32_t)radius);
}

void morf__cover_field(morf__canvas *canvas, int x, int end, int y, morf__field *field,
                       const void *geometry)
{
    uint8_t levels[MORF__CHUNK];
    int count = 0;
    while (x < end) {
        int32_t same = 1, level = field(geometry, x, y, &same);
        if (same <= 1) {
            levels[count++] = (uint8_t)level;
            x++;
        }
        if (count > 0 && (same > 1 || count == MORF__CHUNK || x == end)) {
            canvas->span(canvas, x - count, y, count, levels);
            count = 0;
        }
        if (same > 1) {
            same = morf__lesser(same, end - x);
            if (level != 0)
                canvas->span(canvas, x, y, (int)same, NULL);
            x += (int)same;
        }
    }
}
