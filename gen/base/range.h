/* The lowest and the highest value that a number can have. */
#ifndef GEN_BASE_RANGE_H
#define GEN_BASE_RANGE_H

#include <math.h>

struct range {
    double low, high;
};

static inline double range_magnitude(struct range range)
{
    return fmax(fabs(range.low), fabs(range.high));
}

static inline void range_include(struct range *range, double value)
{
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}

#endif
