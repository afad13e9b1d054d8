#include "morf_path_math.h"

/* How far a chord between two points of a curve may stray from it, in morf_coords. */
#define FLATNESS 120

#define QUARTER_HANDLE 593011235 /* 4/3 tan(a/4) for a quarter turn, times MORF_UNIT */

MORF__NOINLINE void morf__xy_advance(morf__xy *place, morf__xy step, int32_t fraction)
{
    place->x += morf__share(step.x, fraction);
    place->y += morf__share(step.y, fraction);
}

MORF__NOINLINE int32_t morf__dot(morf__xy from, morf__xy to)
{
    return morf__mix(from.x, to.x, from.y, to.y);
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

bool morf__velocity_start(morf__velocity *velocity, const morf__xy points[4])
{
    morf__xy steps[3];
    uint32_t bits = 0;
    for (int i = 0; i < 3; i++) {
        steps[i] = morf__half_step(points[i], points[i + 1]);
        bits |= morf__abs(steps[i].x) | morf__abs(steps[i].y);
    }
    int shift = velocity->shift = morf__leading_zeros(bits | 1) - 1;
    for (int i = 0; i < 3; i++)
        steps[i] = morf__xy_of(steps[i].x * (1 << shift) >> 3, steps[i].y * (1 << shift) >> 3);
    morf__xy first = morf__xy_sub(steps[1], steps[0]);
    velocity->start = steps[0];
    velocity->linear = morf__xy_add(first, first);
    velocity->square = morf__xy_sub(morf__xy_sub(steps[2], steps[1]), first);
    return bits != 0;
}

uint32_t morf__speed(const morf__velocity *velocity, int32_t t, morf__xy *direction)
{
    int32_t x = morf__share_down(velocity->square.x, t) + velocity->linear.x;
    int32_t y = morf__share_down(velocity->square.y, t) + velocity->linear.y;
    return morf__length(morf__xy_of(morf__share_down(x, t) + velocity->start.x,
                                    morf__share_down(y, t) + velocity->start.y),
                        direction);
}

/* The square root, rounded up, and too large by at most an eighth. */
MORF__INLINE uint32_t rough_root(uint32_t square)
{
    uint32_t root = 1U << (31 - morf__leading_zeros(square | 1)) / 2;
    while (root * root < square)
        root += 1 + root / 8;
    return root;
}

int32_t morf__cubic_step(const morf__xy points[4])
{
    /* n chords stray by at most 3/4 of the larger second difference, over n squared. A single one
     * has no ends to move, and is allowed less. */
    morf__xy middle = morf__xy_sub(points[2], points[1]);
    morf__xy start = morf__xy_sub(middle, morf__xy_sub(points[1], points[0]));
    morf__xy end = morf__xy_sub(morf__xy_sub(points[3], points[2]), middle);
    uint32_t first = morf__rough_length(start.x, start.y),
             second = morf__rough_length(end.x, end.y);
    uint32_t bulge = (first > second ? first : second) + FLATNESS * 4 / 9;
    uint32_t square = high_product(bulge, UINT32_MAX / FLATNESS * 3 / 4) + 1;
    if (square == 1)
        return MORF_UNIT;
    return (int32_t)morf__divide(MORF_UNIT - 1, rough_root(square)) + 1;
}

/* From the steps between the points. Returns the largest. */
MORF__QUICK uint32_t find_powers(morf__powers *powers, const int32_t steps[3], int32_t step_squared)
{
    int32_t first = steps[0], second = steps[1], third = steps[2];
    uint32_t most = morf__abs(first);
    most = morf__abs(second) > most ? morf__abs(second) : most;
    most = morf__abs(third) > most ? morf__abs(third) : most;
    powers->shift = 0;
    if (MORF__UNLIKELY(most >> 27)) {
        powers->shift = 3;
        first >>= 3;
        second >>= 3;
        third >>= 3;
    }
    powers->linear = 3 * first;
    powers->square = 3 * (second - first);
    powers->cube = third - 2 * second + first;

    /* Less the second derivative times a twelfth of the step squared. */
    powers->chord_linear = powers->linear - morf__share_down(powers->cube, step_squared >> 1);
    powers->chord_start =
        powers->start - morf__share_down(second - first, step_squared >> 1) * (1 << powers->shift);
    return most;
}

void morf__cubic_start(morf__cubic *cubic, const morf__xy points[4], int32_t step)
{
    const int32_t xs[3] = {points[1].x - points[0].x, points[2].x - points[1].x,
                           points[3].x - points[2].x};
    const int32_t ys[3] = {points[1].y - points[0].y, points[2].y - points[1].y,
                           points[3].y - points[2].y};
    const int32_t step_squared = morf__share_down(step, step);
    cubic->step = step;
    cubic->x.start = points[0].x;
    cubic->y.start = points[0].y;
    uint32_t across = find_powers(&cubic->x, xs, step_squared);
    uint32_t down = find_powers(&cubic->y, ys, step_squared);
    uint64_t stride = morf__umul(3 * (across > down ? across : down), (uint32_t)step);
    cubic->stride = (uint32_t)(stride >> MORF_UNIT_BITS) + 1;
}

int32_t morf__cubic_reach(const morf__cubic *cubic, morf_coord distance)
{
    distance -= 2 * (FLATNESS + MORF__CUBIC_SLACK);
    if (distance <= 0)
        return 0;
    uint64_t span =
        morf__umul(morf__divide((uint32_t)distance, cubic->stride), (uint32_t)cubic->step);
    return span < MORF_UNIT ? (int32_t)span : MORF_UNIT;
}

void morf__bend(morf__xy points[4], morf__xy to, int way, morf_coord radius)
{
    /* A cubic strays by 1/60 pixel from a quarter of a circle of radius 64, and 64 times less from
     * each half of that. */
    const int32_t square = -MORF_UNIT / 4096;
    int32_t least = radius <= MORF__ONE_BEND_MAX    ? square
                    : radius <= MORF__TWO_BENDS_MAX ? MORF_UNIT / 100 * 70
                                                    : MORF_UNIT / 100 * 92;
    morf__xy from = points[0], ahead = {-way * from.y, way * from.x};
    int32_t cosine;
    points[3] = morf__dot(from, to) < square ? ahead : to;
    while ((cosine = morf__dot(from, points[3])) < least)
        morf__length(morf__half_step(morf__xy_negated(from), points[3]), &points[3]);

    /* 4/3 tan(a/4) is sin(a) times a series in (1 - cos(a)) / 2. The highest term stands for all
     * the rest, and makes a quarter turn exact. */
    static const int32_t terms[] = {303318101, 176160768, 195734187,
                                    223696213, 268435456, 357913941};
    int32_t handle = QUARTER_HANDLE;
    if (cosine != 0) {
        int32_t haversine = (MORF_UNIT - cosine) / 2, sum = 0;
        for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
            sum = morf__share_down(sum, haversine) + terms[i];
        handle = morf__share_down(morf__dot(ahead, points[3]), sum);
    }
    points[1] = from;
    points[2] = points[3];
    morf__xy_advance(&points[1], ahead, handle);
    morf__xy_advance(&points[2], morf__xy_of(points[3].y, -points[3].x), way * handle);
}
