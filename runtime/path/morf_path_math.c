#include "morf_path_math.h"

/* How far a chord may stray from its curve, in morf_coords. */
#define FLATNESS 76

morf__xy morf__xy_times(morf__xy vector, int32_t fraction)
{
    return morf__xy_of(morf__share(vector.x, fraction), morf__share(vector.y, fraction));
}

int32_t morf__dot(morf__xy from, morf__xy to)
{
    return morf__mix(from.x, to.x, from.y, to.y);
}

int32_t morf__cross(morf__xy from, morf__xy to)
{
    return morf__mix(from.x, to.y, -from.y, to.x);
}

uint32_t morf__rough_length(int32_t x, int32_t y)
{
    uint32_t a = morf__abs(x), b = morf__abs(y);
    return a > b ? a + b / 2 : b + a / 2;
}

MORF__INLINE uint32_t high_product(uint32_t a, uint32_t b)
{
    return (uint32_t)(morf__umul(a, b) >> 32);
}

uint32_t morf__length(morf__xy vector, morf__xy *direction)
{
    /* 128 / sqrt((i + 16.5) / 64) */
    static const uint8_t guesses[112] = {
        252, 245, 238, 232, 226, 221, 216, 211, 207, 203, 199, 195, 192, 189, 185, 182,
        180, 177, 174, 172, 169, 167, 165, 163, 161, 159, 157, 155, 154, 152, 150, 149,
        147, 146, 144, 143, 141, 140, 139, 137, 136, 135, 134, 133, 132, 131, 130, 129,
        128, 127, 126, 125, 124, 123, 122, 121, 120, 119, 119, 118, 117, 116, 116, 115,
        114, 113, 113, 112, 111, 111, 110, 109, 109, 108, 108, 107, 106, 106, 105, 105,
        104, 104, 103, 103, 102, 102, 101, 101, 100, 100, 99,  99,  98,  98,  97,  97,
        97,  96,  96,  95,  95,  94,  94,  94,  93,  93,  93,  92,  92,  91,  91,  91};
    uint32_t either = morf__abs(vector.x) | morf__abs(vector.y);
    if (vector.x == 0 || vector.y == 0) {
        if (either)
            *direction = morf__xy_of(((vector.x > 0) - (vector.x < 0)) * MORF_UNIT,
                                     ((vector.y > 0) - (vector.y < 0)) * MORF_UNIT);
        return either;
    }
    int shift = morf__leading_zeros(either) - 1;
    int32_t x = (int32_t)((uint32_t)vector.x << shift), y = (int32_t)((uint32_t)vector.y << shift);

    /* Newton's method, for the inverse root of a square from 1/4 to 2; both are in 1/2^30. */
    uint32_t square = (uint32_t)((morf__mul(x, x) + morf__mul(y, y)) >> 32);
    uint32_t inverse = (uint32_t)guesses[(square >> 24) - 16] << 23;
    for (int round = 0; round < 2; round++) {
        uint32_t factor = (3U << 26) - high_product(square, high_product(inverse, inverse));
        inverse = (uint32_t)(morf__umul(inverse, factor) >> 27);
    }
    int32_t half = (int32_t)(inverse >> 1);
    *direction = morf__xy_of(morf__share(x, half), morf__share(y, half));
    return ((uint32_t)(morf__umul(square, inverse) >> 29) + (1U << shift >> 1)) >> shift;
}

int32_t morf__quotient(uint32_t a, uint32_t b, int bits)
{
    if (a == 0 || b == 0)
        return b ? 0 : INT32_MAX;
    int a_zeros = morf__leading_zeros(a), b_zeros = morf__leading_zeros(b);
    a <<= a_zeros;
    b <<= b_zeros;

    /* 2^62 / b: sixteen bits by dividing, and the rest from what those leave over. */
    uint32_t inverse = morf__divide(UINT32_MAX, (b >> 16) + 1) << 14;
    uint32_t rest = (uint32_t)((((uint64_t)1 << 62) - morf__umul(b, inverse)) >> 30);
    inverse += high_product(inverse, rest);

    uint32_t ratio = (uint32_t)(morf__umul(a, inverse) >> 31);
    int shift = 31 + a_zeros - b_zeros - bits;
    ratio = shift < 0 ? UINT32_MAX : shift < 32 ? ratio >> shift : 0;
    return ratio > INT32_MAX ? INT32_MAX : (int32_t)ratio;
}

uint32_t morf__rough_root(uint32_t square)
{
    uint32_t root = 1U << (31 - morf__leading_zeros(square | 1)) / 2;
    while (root * root < square)
        root += 1 + root / 8;
    return root;
}

MORF__INLINE int32_t times_down(int32_t a, int32_t b)
{
    return (int32_t)(morf__mul(a, b) >> MORF_UNIT_BITS);
}

MORF__INLINE int32_t weighed(const int32_t values[3], const int32_t weights[3])
{
    int64_t sum = morf__mul(values[0], weights[0]) + morf__mul(values[1], weights[1]) +
                  morf__mul(values[2], weights[2]);
    return (int32_t)((sum + MORF_UNIT / 2) >> MORF_UNIT_BITS);
}

morf__xy morf__curve_at(const morf__xy points[4], int32_t t)
{
    /* Rounding down keeps the sum of the weights within 1. */
    int32_t rest = MORF_UNIT - t, middle = 3 * times_down(t, rest), third = times_down(middle, t);
    const int32_t weights[3] = {middle - third, third, times_down(times_down(t, t), t)};
    morf__xy start = points[0];
    const int32_t xs[3] = {points[1].x - start.x, points[2].x - start.x, points[3].x - start.x};
    const int32_t ys[3] = {points[1].y - start.y, points[2].y - start.y, points[3].y - start.y};
    return morf__xy_of(start.x + weighed(xs, weights), start.y + weighed(ys, weights));
}

morf__xy morf__quadratic_at(const morf__xy points[3], int32_t t)
{
    int32_t rest = MORF_UNIT - t, middle = times_down(t, rest);
    const int32_t weights[3] = {rest - middle, 2 * middle, t - middle};
    const int32_t xs[3] = {points[0].x, points[1].x, points[2].x};
    const int32_t ys[3] = {points[0].y, points[1].y, points[2].y};
    return morf__xy_of(weighed(xs, weights), weighed(ys, weights));
}

/* Half of the second difference of three points. */
static uint32_t bulge(const morf__xy points[3])
{
    return morf__rough_length((points[0].x + points[2].x) / 2 - points[1].x,
                              (points[0].y + points[2].y) / 2 - points[1].y);
}

/* n chords stray by at most 3/4 of the larger second difference, over n squared. */
int32_t morf__flat_step(const morf__xy points[4])
{
    uint32_t first = bulge(points), second = bulge(points + 1);
    uint32_t square = high_product(first > second ? first : second, UINT32_MAX / FLATNESS * 3 / 2);
    return (int32_t)morf__divide(MORF_UNIT, morf__rough_root(square + 1)) + 1;
}

uint32_t morf__stride(const morf__xy points[4], int32_t step)
{
    uint32_t most = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t x = morf__abs(points[i + 1].x - points[i].x);
        uint32_t y = morf__abs(points[i + 1].y - points[i].y);
        most = x > most ? x : most;
        most = y > most ? y : most;
    }
    uint32_t stride = (uint32_t)(morf__umul(3 * most, (uint32_t)step) >> MORF_UNIT_BITS);
    return stride < MORF_UNIT ? stride + 2 : INT32_MAX;
}

morf__bend morf__bend_towards(morf__xy from, morf__xy to, int way, uint32_t radius)
{
    /* A cubic strays by 1/60 pixel from a quarter of a circle of radius 64, and 64 times less from
     * each half of that. */
    const int32_t square = -MORF_UNIT / 4096;
    int32_t least = radius <= MORF_PIXELS(64)     ? square
                    : radius <= MORF_PIXELS(4096) ? MORF_UNIT / 100 * 70
                                                  : MORF_UNIT / 100 * 92;
    if (morf__dot(from, to) < square)
        to = morf__xy_of(-way * from.y, way * from.x);
    while (morf__dot(from, to) < least)
        morf__length(morf__half_step(morf__xy_negated(from), to), &to);

    /* 4/3 tan(a/4) is sin(a) times a series in (1 - cos(a)) / 2. The highest term stands for all
     * the rest, and makes a quarter turn exact. */
    static const int32_t terms[] = {303318101, 176160768, 195734187,
                                    223696213, 268435456, 357913941};
    int32_t haversine = (MORF_UNIT - morf__dot(from, to)) / 2, sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        sum = times_down(sum, haversine) + terms[i];
    morf__bend bend = {to, times_down(way * morf__cross(from, to), sum)};
    return bend;
}
