/* The arithmetic of a `morf`, for generated tracks and binds. */
#ifndef MORF_TRACK_H
#define MORF_TRACK_H

#include "morf_math.h"

MORF_BEGIN_DECLS

/* The state of a track that needs no more than this. */
typedef struct morf__track {
    morf_ticks elapsed; /* in the present step */
    uint32_t step;
} morf__track;

/* How far a `morf` has come. An ease may take it below 0 or above MORF__DONE. */
typedef int32_t morf__progress;
#define MORF__PROGRESS_BITS 28
#define MORF__DONE ((morf__progress)1 << MORF__PROGRESS_BITS)

/* elapsed / total, rounded down and at most MORF__DONE, for a total up to 2^21. */
morf__progress morf__linear(morf_ticks elapsed, morf_ticks total);

/* The same under `ease steps`. */
morf__progress morf__steps(morf_ticks elapsed, morf_ticks total, uint32_t steps);

/* An ease is the straight lines between its knots, from (0, 0) to (MORF__DONE, MORF__DONE). */
typedef struct morf__knot {
    morf__progress x, y;
} morf__knot;

morf__progress morf__ease(const morf__knot *knots, morf__progress linear);

/* To the nearest; saturating. */
int32_t morf__lerp(int32_t from, int32_t to, morf__progress progress);

/* The same, held within 0 to `high`. */
int32_t morf__lerp_within(int32_t from, int32_t to, morf__progress progress, int32_t high);

/* The same for a loop over many objects, where progress is within 0 to 1 and to - from fits. */
static inline int32_t morf__mix(int32_t from, int32_t to, morf__progress progress)
{
    return from +
           (int32_t)((morf__mul(to - from, progress) + MORF__DONE / 2) >> MORF__PROGRESS_BITS);
}

enum morf__turning { MORF__RIGHT, MORF__LEFT, MORF__DIRECT };

morf_angle morf__swing(morf_angle from, morf_angle to, enum morf__turning turning,
                       morf__progress progress);

/* Rows: one number of many objects at once, in blocks that a compiler turns into vector code.
 * Progress has 15 bits here, and must be within 0 to 1; the planner uses rows where that will do.
 */
#define MORF__ROW_BLOCK 16
#define MORF__ROW_BITS 15
#define MORF__ROW_TICKS_MAX 32767

#ifdef __cplusplus
#define MORF__RESTRICT
#else
#define MORF__RESTRICT restrict
#endif

/* Lengths are keys times 2^(MORF__ROW_BITS - shift); to - from fits 16 bits. A colour is
 * four bytes. */
void morf__mix_lengths(int32_t *MORF__RESTRICT out, const int16_t *from, const int16_t *to,
                       morf__progress progress, unsigned shift, size_t blocks);
void morf__mix_colors(uint8_t *MORF__RESTRICT out, const uint8_t *from, const uint8_t *to,
                      morf__progress progress, size_t blocks);

/* The same for tracks that each have a clock. A rate is the progress of one tick. */
uint32_t morf__rate(morf_ticks total);
void morf__row_tick(morf_ticks *elapsed, morf_ticks ticks, size_t blocks);
void morf__row_progress(int16_t *MORF__RESTRICT out, const morf_ticks *elapsed,
                        const uint32_t *rate, size_t blocks);
void morf__mix_each_length(int32_t *MORF__RESTRICT out, const int16_t *from, const int16_t *to,
                           const int16_t *progress, unsigned shift, size_t blocks);
void morf__mix_each_color(uint8_t *MORF__RESTRICT out, const uint8_t *from, const uint8_t *to,
                          const int16_t *progress, size_t blocks);

MORF_END_DECLS

#endif
