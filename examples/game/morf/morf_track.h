/* The arithmetic of a `morf`, for generated tracks and binds. */
#ifndef MORF_TRACK_H
#define MORF_TRACK_H

#include "morf_math.h"

MORF_BEGIN_DECLS

/* The state of a track that needs no more than this. */
typedef struct morf_track {
    morf_ticks elapsed; /* in the present step */
    uint32_t step;
} morf_track;

/* How far a `morf` has come. An ease may take it below 0 or above MORF_DONE. */
typedef int32_t morf_progress;
#define MORF_PROGRESS_BITS 28
#define MORF_DONE ((morf_progress)1 << MORF_PROGRESS_BITS)

/* elapsed / total, rounded down and at most MORF_DONE, for a total up to 2^21. */
morf_progress morf_linear(morf_ticks elapsed, morf_ticks total);

/* The same under `ease steps`. */
morf_progress morf_steps(morf_ticks elapsed, morf_ticks total, uint32_t steps);

/* An ease is the straight lines between its knots, from (0, 0) to (MORF_DONE, MORF_DONE). */
typedef struct morf_knot {
    morf_progress x, y;
} morf_knot;

morf_progress morf_ease(const morf_knot *knots, morf_progress linear);

/* To the nearest; saturating. */
int32_t morf_lerp(int32_t from, int32_t to, morf_progress progress);

/* The same, held within 0 to `high`. */
int32_t morf_lerp_within(int32_t from, int32_t to, morf_progress progress, int32_t high);

/* The same for a loop over many objects, where progress is within 0 to 1 and to - from fits. */
static inline int32_t morf_mix(int32_t from, int32_t to, morf_progress progress)
{
    return from + (int32_t)((morf_mul(to - from, progress) + MORF_DONE / 2) >> MORF_PROGRESS_BITS);
}

enum morf_turning { MORF_RIGHT, MORF_LEFT, MORF_DIRECT };

morf_angle morf_swing(morf_angle from, morf_angle to, enum morf_turning turning,
                      morf_progress progress);

/* Rows: one number of many objects at once, in blocks that a compiler turns into vector code.
 * Progress has 15 bits here, and must be within 0 to 1; the planner uses rows where that will do.
 */
#define MORF_ROW_BLOCK 16
#define MORF_ROW_BITS 15
#define MORF_ROW_TICKS_MAX 32767

#ifdef __cplusplus
#define MORF_RESTRICT
#else
#define MORF_RESTRICT restrict
#endif

/* Lengths are keys times 2^(MORF_ROW_BITS - shift); to - from fits 16 bits. A colour is
 * four bytes. */
void morf_mix_lengths(int32_t *MORF_RESTRICT out, const int16_t *from, const int16_t *to,
                      morf_progress progress, unsigned shift, size_t blocks);
void morf_mix_colors(uint8_t *MORF_RESTRICT out, const uint8_t *from, const uint8_t *to,
                     morf_progress progress, size_t blocks);

/* The same for tracks that each have a clock. A rate is the progress of one tick. */
uint32_t morf_rate(morf_ticks total);
void morf_row_tick(morf_ticks *elapsed, morf_ticks ticks, size_t blocks);
void morf_row_progress(int16_t *MORF_RESTRICT out, const morf_ticks *elapsed, const uint32_t *rate,
                       size_t blocks);
void morf_mix_each_length(int32_t *MORF_RESTRICT out, const int16_t *from, const int16_t *to,
                          const int16_t *progress, unsigned shift, size_t blocks);
void morf_mix_each_color(uint8_t *MORF_RESTRICT out, const uint8_t *from, const uint8_t *to,
                         const int16_t *progress, size_t blocks);

MORF_END_DECLS

#endif
