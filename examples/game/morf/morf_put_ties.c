/* Keeps samples off the boundaries between texels.
 *
 * With the nearest filter, a console may round such a sample either way, which gives texels of
 * uneven width; and where a picture is mirrored, its first sample falls outside it. The cure is to
 * move an edge by a sixteenth of a pixel or two, but never so far that it takes another pixel. */
#include "morf_put.h"

MORF__INLINE uint32_t quotient(uint32_t dividend, uint32_t divisor)
{
    return MORF__HAS_DIVIDE ? dividend / divisor : morf__divide(dividend, divisor);
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    while (b != 0) {
        uint32_t rest = a - quotient(a, b) * b;
        a = b;
        b = rest;
    }
    return a;
}

uint32_t morf__tie_places(int32_t length, int32_t u0, int32_t u1)
{
    /* u counts in texels if both ends are whole ones, which makes the rest short. */
    uint32_t period = ((u0 | u1) & 15) == 0 ? 1 : 16, places = 0;
    uint32_t span = period == 1 ? morf__distance(u0, u1) / 16 : morf__distance(u0, u1);
    if (span == 0 || length == 0)
        return 0;
    /* u is a whole number at `count` places along the side, and only there can it be a boundary. */
    uint32_t count = common_divisor((uint32_t)length, span);
    uint32_t x_step = quotient((uint32_t)length, count), u_step = quotient(span, count);
    /* Solves u0 + place * u_step = 0, modulo the period, where an odd number's cube is its inverse.
     */
    uint32_t missing = (uint32_t)(u0 < u1 ? -u0 : u0);
    for (; period > 1 && u_step % 2 == 0; period /= 2, u_step /= 2, missing /= 2) {
        if (missing % 2 != 0)
            return 0;
    }
    uint32_t place = missing * u_step * u_step * u_step & (period - 1);
    /* An even step comes back to where it started sooner. */
    uint32_t last = 16;
    for (uint32_t step = x_step; last > period && step % 2 == 0; step /= 2)
        last /= 2;
    for (; place < count && place < last; place += period)
        places |= 1U << (0 - place * x_step) % 16;
    return places;
}

static bool may_move(int32_t edge, int32_t by)
{
    return morf__in_range(edge + by) && (edge + 15) >> 4 == (edge + by + 15) >> 4;
}

static void untie_rising(uint16_t *low, uint16_t *high, int32_t u0, int32_t u1)
{
    static const int8_t moves[][2] = {{-1, -1}, {-1, 0}, {0, -1}, {1, 1},   {1, 0},
                                      {0, 1},   {-1, 1}, {1, -1}, {-1, -2}, {-2, -1}};
    uint32_t places = morf__tie_places(*high - *low, u0, u1);
    if ((places >> *low % 16 & 1) == 0)
        return;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        int32_t from = *low + moves[i][0], to = *high + moves[i][1];
        if (from >= to || !may_move(*low, moves[i][0]) || !may_move(*high, moves[i][1]))
            continue;
        uint32_t after = moves[i][0] == moves[i][1] ? places : morf__tie_places(to - from, u0, u1);
        if ((after >> from % 16 & 1) == 0) {
            *low = (uint16_t)from;
            *high = (uint16_t)to;
            return;
        }
    }
}

void morf__untie_side(uint16_t *x0, uint16_t *x1, int32_t u0, int32_t u1)
{
    /* Whole texels, each a whole number of pixels wide, are by far the most usual. */
    uint32_t length = morf__distance(*x0, *x1), span = morf__distance(u0, u1);
    bool whole = ((u0 | u1) & 15) == 0 &&
                 (length == span || (span != 0 && quotient(length, span) * span == length));
    if (whole && (*x0 & 15) != 0)
        return;
    bool rises = *x0 < *x1;
    untie_rising(rises ? x0 : x1, rises ? x1 : x0, rises ? u0 : u1, rises ? u1 : u0);
}

void morf__untie_sprite(morf_prim *sprite)
{
    morf__untie_side(&sprite->x0, &sprite->x1, sprite->with.uv.u0, sprite->with.uv.u1);
    morf__untie_side(&sprite->y0, &sprite->y1, sprite->with.uv.v0, sprite->with.uv.v1);
}

void morf__untie_quad(morf_prim pair[2])
{
    morf_prim *top = &pair[0], *bottom = &pair[1];
    if (top->x0 == top->x1 && bottom->x0 == bottom->x1 && top->y0 == bottom->y0 &&
        top->y1 == bottom->y1) {
        morf__untie_side(&top->y0, &top->y1, top->with.uv.u0, top->with.uv.u1);
        morf__untie_side(&top->x0, &bottom->x0, top->with.uv.v0, bottom->with.uv.v0);
        bottom->y0 = top->y0;
        bottom->y1 = top->y1;
        top->x1 = top->x0;
        bottom->x1 = bottom->x0;
    } else if (top->y0 == top->y1 && bottom->y0 == bottom->y1 && top->x0 == bottom->x0 &&
               top->x1 == bottom->x1) {
        morf__untie_side(&top->x0, &top->x1, top->with.uv.u0, top->with.uv.u1);
        morf__untie_side(&top->y0, &bottom->y0, top->with.uv.v0, bottom->with.uv.v0);
        bottom->x0 = top->x0;
        bottom->x1 = top->x1;
        top->y1 = top->y0;
        bottom->y1 = bottom->y0;
    }
}
