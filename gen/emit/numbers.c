#include "emit/numbers.h"

#include <math.h>

#include "morf_numbers.h"
#include "morf_pen.h"

static const struct unit {
    const char *whole, *ratio;
} units[] = {
    [8] = {"MORF__FINE", NULL},
    [MORF_COORD_BITS] = {"MORF_PIXELS", "MORF__PIXELS_OF"},
    [MORF_ANGLE_BITS] = {"MORF_ANGLE", "MORF__ANGLE_OF"},
    [MORF_OPACITY_BITS] = {NULL, "MORF__OPACITY_OF"},
    [MORF_FIXED_BITS] = {"MORF_FIXED", "MORF__FIXED_OF"},
    [MORF_MAGNI_BITS] = {NULL, "MORF__MAGNI_OF"},
};

const char *whole_unit_macro(unsigned shift)
{
    return shift < COUNT_OF(units) ? units[shift].whole : NULL;
}

const char *number_literal(const struct emitter *e, int32_t number, unsigned shift)
{
    enum { DECIMALS_MAX = 100000 };
    int32_t one = 1 << shift;
    if (!number || !shift)
        return TEXT(e, "%d", number);
    if (number % one == 0 && whole_unit_macro(shift))
        return TEXT(e, "%s(%d)", whole_unit_macro(shift), number / one);
    if (shift == MORF_OPACITY_BITS && number == MORF_OPAQUE)
        return "MORF_OPAQUE";

    /* The shortest decimal that gives the number, or else the number itself over its unit. */
    int64_t above = number;
    int32_t below = one;
    for (int32_t power = DECIMALS_MAX; power > 0; power /= 10) {
        int64_t nearest = llround(ldexp((double)number * power, -(int)shift));
        if (MORF__RATIO(nearest, power, shift) == number && nearest == (int32_t)nearest) {
            above = nearest;
            below = power;
        }
    }
    if (shift < COUNT_OF(units) && units[shift].ratio)
        return TEXT(e, "%s(%lld, %d)", units[shift].ratio, (long long)above, below);
    return TEXT(e, "MORF__RATIO(%lld, %d, %u)", (long long)above, below, shift);
}

const char *scale_literal(const struct emitter *e, morf_scale scale)
{
    if (scale == MORF_SCALE_ONE)
        return "MORF_SCALE_ONE";
    return TEXT(e, "MORF__SCALE(%lld, 0x%XU)", (long long)(scale >> MORF_SCALE_BITS),
                (uint32_t)scale);
}
