/* Doubles, which the runtime's integers are checked against. */
#ifndef TESTS_PEN_REAL_H
#define TESTS_PEN_REAL_H

#include <math.h>

#include "support/suite.h"

/* cmocka's own check has only single precision. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double got_ = (actual), wanted_ = (expected);                                              \
        if (!(fabs(got_ - wanted_) <= (tolerance)))                                                \
            fail_msg("%s is %.9g, not %.9g", #actual, got_, wanted_);                              \
    } while (0)

static inline double random_real(uint32_t *seed, double low, double high)
{
    return low + (high - low) * random_next(seed) / UINT32_MAX;
}

/* As often in one order of magnitude as in another. */
static inline double random_size(uint32_t *seed, double low, double high)
{
    return exp(random_real(seed, log(low), log(high)));
}

static inline double random_sign(uint32_t *seed)
{
    return random_next(seed) & 1 ? 1 : -1;
}

#endif
