/* Private: distances along one segment of an outline, in the shape's own morf_fixed. */
#ifndef MORF_RULER_H
#define MORF_RULER_H

#include "morf_tracer.h"

MORF_BEGIN_DECLS

/* It goes forwards only, a stretch of t at a time. Over a stretch the speed is close to the
 * parabola through its three samples. */
typedef struct morf__ruler {
    const morf__tracer *tracer;
    morf__velocity velocity;
    int32_t t, next_t;
    uint32_t speeds[3];
    int64_t distance; /* at t */
    uint32_t half;    /* half of the stretch's length */
} morf__ruler;

/* For the tracer's segment. */
void morf__ruler_start(morf__ruler *ruler, const morf__tracer *tracer);

/* Goes to the end, and returns the whole length. */
int64_t morf__ruler_length(morf__ruler *ruler);

/* The t at a distance that is no less than the last one asked for. */
int32_t morf__ruler_find(morf__ruler *ruler, int64_t distance);

MORF_END_DECLS

#endif
