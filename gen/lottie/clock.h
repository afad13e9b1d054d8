/* From ticks to the frames of a composition. */
#ifndef GEN_LOTTIE_CLOCK_H
#define GEN_LOTTIE_CLOCK_H

#include "lottie/varying.h"

/* The frame is start + pace × the tick or, with a time remap anywhere above it, start + pace × the
 * value of `remap`. */
struct clock {
    struct importer *importer;
    double start, pace;
    struct varying *remap;
    unsigned depth; /* in precomps */
};

double clock_frame(const struct clock *clock, struct moment moment);
/* The way back, for a clock with no remap. It need not be whole. */
double clock_tick(const struct clock *clock, double frame);

/* Steps begin on whole ticks. These move a frame to the nearest: the first always, and the second
 * only if it is a whole frame of the animation itself. */
double clock_snap(const struct clock *clock, double frame);
double clock_snap_whole(const struct clock *clock, double frame);

/* The tick on which a frame of the animation itself begins. */
double tick_of_frame(const struct importer *importer, double frame);

/* At 29.97 frames a second, most frames last for 10 ticks and one in a hundred for 11, so that each
 * begins on its nearest tick. This gives the next tick on which the pace changes, or UINT32_MAX. */
uint32_t next_change_of_pace(const struct importer *importer, uint32_t tick);

#endif
