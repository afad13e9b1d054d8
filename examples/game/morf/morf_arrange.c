#include "morf_arrange.h"

#include "morf_math.h"
#include "morf_survey.h"
#include "morf_text_flow.h"

#define SLACK (MORF_FIXED(1) / 256)

static morf_fixed size_of(int32_t pixels)
{
    return MORF_FIXED(morf__clamp(pixels, 0, MORF__SIZE_MAX));
}

morf_fixed morf__floor(morf_fixed length)
{
    length = morf__clamp(length, MORF_FIXED(-INT16_MAX), MORF_FIXED(INT16_MAX));
    return MORF_FIXED((length + SLACK) >> MORF_FIXED_BITS);
}

morf_fixed morf__part(morf_fixed fraction, morf_fixed length)
{
    int64_t part = (morf__mul(fraction, length) + (length >> 1)) >> MORF_FIXED_BITS;
    return (morf_fixed)morf__saturate(part, INT32_MAX);
}

morf_fixed morf__text_part(morf_fixed fraction, morf_fixed length)
{
    int64_t part = (morf__mul(fraction, length) + length) >> 2 * MORF_FIXED_BITS;
    return morf__text_fixed((int32_t)part);
}

morf_fixed morf__percent(morf_fixed percent, morf_fixed length)
{
    if (percent <= 0 || length <= 0)
        return 0;
    uint64_t product = (uint64_t)morf__mul(percent, length) + ((uint64_t)(100 * SLACK) << 16);
    return size_of((int32_t)morf__divide(product >> 2 * MORF_FIXED_BITS, 100));
}

morf_fixed morf__share(morf_fixed room, int32_t sharers)
{
    uint32_t pixels = (uint32_t)morf__greater(morf__floor(room), 0) >> MORF_FIXED_BITS;
    return size_of((int32_t)morf__divide(pixels, (uint32_t)morf__greater(sharers, 1)));
}

morf_fixed morf__magnified(morf_fixed length, int32_t magni)
{
    return (morf_fixed)morf__saturate(morf__mul(length, magni) >> MORF_MAGNI_BITS, INT32_MAX);
}

morf_fixed morf__unmagnified(morf_fixed length, int32_t magni)
{
    if (!magni || !length)
        return 0;
    uint64_t dividend = morf__magnitude(length) << MORF_MAGNI_BITS;
    uint32_t divisor = (uint32_t)morf__magnitude(morf__greater(magni, -INT32_MAX));
    morf_fixed quotient =
        dividend >> 31 >= divisor ? INT32_MAX : (morf_fixed)morf__divide(dividend, divisor);
    return (length < 0) != (magni < 0) ? -quotient : quotient;
}

int32_t morf__starts_row(int32_t before, morf_fixed per)
{
    uint32_t count = (uint32_t)before, row = (uint32_t)per >> MORF_FIXED_BITS;
    return count && row && morf__divide(count, row) * row == count;
}

morf_fixed morf__cel_side(const morf__player *player, unsigned flip, unsigned side)
{
    morf__shown_cel cel;
    if (!morf__player_show(player, flip, &cel))
        return 0;
    return side == 0 ? cel.x0 : side == 1 ? cel.y0 : side == 2 ? cel.x1 : cel.y1;
}

void morf__measure_text(morf_fixed *measured, const morf__text *text)
{
    /* Never 0, which a new layout has. */
    morf_fixed hash = (morf_fixed)(morf__hash_text(1, text) >> 1) + INT32_MIN;
    if (measured[MORF__MEASURED_HASH] == hash)
        return;
    morf__text_box box;
    text->layout(text, NULL, &box);
    measured[MORF__MEASURED_WIDTH] = size_of(box.x1 - box.x0);
    measured[MORF__MEASURED_HEIGHT] = size_of(box.y1 - box.y0);
    measured[MORF__MEASURED_HASH] = hash;
}
