#include "morf_math.h"

#define PRODUCT_MAX ((int64_t)1 << 62)

uint64_t morf__umul_by_halves(uint32_t a, uint32_t b)
{
    uint32_t low = (a & 0xFFFF) * (b & 0xFFFF);
    uint32_t middle = (a >> 16) * (b & 0xFFFF) + (low >> 16);
    uint32_t other_middle = (a & 0xFFFF) * (b >> 16) + (middle & 0xFFFF);
    uint32_t high = (a >> 16) * (b >> 16) + (middle >> 16) + (other_middle >> 16);
    return (uint64_t)high << 32 | (other_middle << 16 | (low & 0xFFFF));
}

int64_t morf__mul_by_halves(int32_t a, int32_t b)
{
    uint32_t excess = (a < 0 ? (uint32_t)b : 0) + (b < 0 ? (uint32_t)a : 0);
    uint64_t product = morf__umul_by_halves((uint32_t)a, (uint32_t)b);
    /* In the high word alone: clang turns a 64-bit shift and subtraction into a multiplication. */
    uint32_t high = (uint32_t)(product >> 32) - excess;
    return (int64_t)((uint64_t)high << 32 | (uint32_t)product);
}

uint32_t morf__divide_by_bits(uint64_t dividend, uint32_t divisor)
{
    uint32_t rest = (uint32_t)(dividend >> 32), bits = (uint32_t)dividend;
    for (int digit = 0; digit < 32; digit++) {
        rest = rest << 1 | bits >> 31;
        bits <<= 1;
        if (rest >= divisor) {
            rest -= divisor;
            bits |= 1;
        }
    }
    return bits;
}

morf__wide morf__wide_mul(uint64_t a, uint64_t b)
{
    uint32_t a_high = (uint32_t)(a >> 32), b_high = (uint32_t)(b >> 32);
    uint64_t low = morf__umul((uint32_t)a, (uint32_t)b);
    uint64_t middle = morf__umul(a_high, (uint32_t)b) + (low >> 32);
    uint64_t other_middle = morf__umul((uint32_t)a, b_high) + (uint32_t)middle;
    morf__wide product;
    product.high = morf__umul(a_high, b_high) + (middle >> 32) + (other_middle >> 32);
    product.low = other_middle << 32 | (uint32_t)low;
    return product;
}

uint64_t morf__wide_root(morf__wide square)
{
    uint64_t root = 0, rest = 0;
    if ((square.high | square.low) == 0)
        return 0; /* a ball at rest asks for this on every tick */
    for (int digit = 0; digit < 64; digit++) {
        uint64_t step = root << 2 | 1;
        rest = rest << 2 | square.high >> 62;
        square.high = square.high << 2 | square.low >> 62;
        square.low <<= 2;
        root <<= 1;
        if (rest >= step) {
            rest -= step;
            root |= 1;
        }
    }
    return root;
}

int64_t morf__mul_q32(int64_t a, int64_t b)
{
    morf__wide product = morf__wide_mul(morf__magnitude(a), morf__magnitude(b));
    int64_t size = PRODUCT_MAX;
    if (product.high < (uint64_t)PRODUCT_MAX >> 32)
        size = (int64_t)((product.high << 32 | product.low >> 32) + (product.low >> 31 & 1));
    return (a < 0) != (b < 0) ? -size : size;
}

/* Long multiplication, with the running total kept as a quotient and a remainder. */
int64_t morf__muldiv(int64_t a, int64_t b, int64_t c)
{
    uint64_t bits = morf__magnitude(a), quotient = 0, rest = 0;
    int left = 64;
    for (; left > 0 && bits >> 56 == 0; left -= 8)
        bits <<= 8;
    for (; left > 0; left--, bits <<= 1) {
        quotient <<= 1;
        rest = (rest << 1) + (bits >> 63 ? (uint64_t)b : 0);
        /* Not a loop, which a compiler may turn into a division. */
        if (rest >= (uint64_t)c << 1) {
            rest -= (uint64_t)c << 1;
            quotient += 2;
        } else if (rest >= (uint64_t)c) {
            rest -= (uint64_t)c;
            quotient++;
        }
    }
    return (int64_t)(a < 0 ? 0 - quotient : quotient);
}

int32_t morf__partway(int32_t from, int32_t to, uint32_t part, uint32_t whole)
{
    if (part == 0 || part >= whole)
        return part == 0 ? from : to;
    uint64_t rise = morf__umul(morf__distance(from, to), from < to ? part : whole - part);
    rise += whole / 2;
    return (int32_t)((uint32_t)(from < to ? from : to) + morf__divide(rise, whole));
}

morf_coord morf__coord_add(morf_coord a, morf_coord b)
{
    return morf__clamp(a + b, -MORF_COORD_MAX, MORF_COORD_MAX);
}

morf_fixed morf__fixed_add(morf_fixed a, morf_fixed b)
{
    return (morf_fixed)morf__saturate((int64_t)a + b, INT32_MAX);
}

morf_coord morf__scaled(morf_scale scale, morf_fixed length)
{
    enum { EXTRA_BITS = MORF_FIXED_BITS - MORF_COORD_BITS };
    uint64_t factor = morf__magnitude(scale);
    uint32_t size = length < 0 ? 0 - (uint32_t)length : (uint32_t)length;
    uint64_t fine =
        morf__umul((uint32_t)(factor >> 32), size) + (morf__umul((uint32_t)factor, size) >> 32);
    uint64_t rounded = (fine + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS;
    morf_coord result = rounded > MORF_COORD_MAX ? MORF_COORD_MAX : (morf_coord)rounded;
    return (scale < 0) != (length < 0) ? -result : result;
}

morf_scale morf__magnify(morf_scale scale, int32_t magni)
{
    return morf__mul_q32(scale, morf__mul(magni, 1 << (MORF_SCALE_BITS - MORF_MAGNI_BITS)));
}

int32_t morf__sin(morf_angle angle)
{
    int32_t sine = morf__quarter_sine(morf__quarter_of(angle));
    return angle & MORF_TURN / 2 ? -sine : sine;
}

int32_t morf__cos(morf_angle angle)
{
    return morf__sin((angle & (MORF_TURN - 1)) + MORF_TURN / 4);
}
