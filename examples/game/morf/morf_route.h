/* `morf ... via`: a cubic Bézier curve, followed by length. */
#ifndef MORF_ROUTE_H
#define MORF_ROUTE_H

#include "morf_track.h"

MORF_BEGIN_DECLS

#define MORF__ROUTE_CHORDS 32

typedef struct morf__route {
    morf_fixed x[4], y[4];
    /* For equal steps of the curve's parameter, the part of its length so far, in 1/2^15. */
    uint16_t reach[MORF__ROUTE_CHORDS];
} morf__route;

/* A route is measured as its morf starts, since only then is its start sure to be known. Give both
 * axes, each with its handles as offsets from the ends, and then measure. */
void morf__route_axis(morf_fixed points[4], morf_fixed from, morf_fixed first, morf_fixed second,
                      morf_fixed to);
void morf__route_measure(morf__route *route);

/* A progress that overshoots stops at the ends. */
void morf__route_at(const morf__route *route, morf__progress progress, morf_fixed *x,
                    morf_fixed *y);

MORF_END_DECLS

#endif
