/* Eases as tables' tracks keep them: a few parabolas, which need no division to follow. */
#ifndef MORF_CURVE_H
#define MORF_CURVE_H

#include "morf_track.h"

MORF_BEGIN_DECLS

#define MORF__PARABOLA_START_BITS 12
#define MORF__PARABOLA_SLOPE_BITS 14

/* A curve is pieces in order, each the result of halving the whole `halvings` times. With t going
 * from 0 to 1 across it, a piece is start + slope * t + bend * t * t. */
typedef struct morf__parabola {
    morf__progress end; /* 0 for `ease steps`, which is one piece with its N in `halvings` */
    uint16_t halvings;
    int16_t start, slope, bend;
} morf__parabola;

/* clang-format off */
#define MORF__PARABOLA(index, depth, y, first, second) \
    {.end = ((index) + 1) * (MORF__DONE >> (depth)), .halvings = (depth), \
     .start = (y), .slope = (first), .bend = (second)}
#define MORF__STEPS(count) {.halvings = (count)}
/* clang-format on */

/* Curves are numbered by their first piece, from 1. No ease is 0, and NULL. */
static inline const morf__parabola *morf__curve(const morf__parabola *pieces, uint32_t number)
{
    return number ? &pieces[number - 1] : NULL;
}

/* For a linear progress that lies within the piece. */
static inline morf__progress morf__parabola_at(const morf__parabola *piece, morf__progress linear)
{
    enum { T_BITS = 15 };
    int32_t t = (int32_t)((uint32_t)linear << (32 - MORF__PROGRESS_BITS) << piece->halvings >>
                          (32 - T_BITS));
    int32_t rise = (piece->slope + (piece->bend * t >> T_BITS)) * t;
    return piece->start * (1 << (MORF__PROGRESS_BITS - MORF__PARABOLA_START_BITS)) +
           (rise >> (MORF__PARABOLA_SLOPE_BITS + T_BITS - MORF__PROGRESS_BITS));
}

/* How far a morf has come after `elapsed` of its `total` ticks. */
morf__progress morf__eased(const morf__parabola *curve, morf_ticks elapsed, morf_ticks total);

MORF_END_DECLS

#endif
