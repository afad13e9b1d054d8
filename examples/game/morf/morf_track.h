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

/* The same for a size: it does not pass 0 unless its two ends lie on either side of that. */
int32_t morf__lerp_size(int32_t from, int32_t to, morf__progress progress);

/* The same for a loop over many objects, where to - from fits. A result that does not fit wraps,
 * which for an angle is by whole turns. */
static inline int32_t morf__mix(int32_t from, int32_t to, morf__progress progress)
{
    int64_t moved = (morf__mul(to - from, progress) + MORF__DONE / 2) >> MORF__PROGRESS_BITS;
    return (int32_t)((uint32_t)from + (uint32_t)moved);
}

enum morf__turning { MORF__RIGHT, MORF__LEFT, MORF__DIRECT };

/* Where an angle must go to end on `to` and turn that way. It may take whole turns off *from. */
morf_angle morf__aim(morf_angle *from, morf_angle to, enum morf__turning turning);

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

/* A table's entry that counts tenths, say, if `per_one` is 10, with `bits` of fraction. */
#define MORF__DECIMAL(number, per_one, bits)                                                       \
    morf__decimal(number, (int32_t)((((int64_t)1 << ((bits) + 16)) + (per_one) / 2) / (per_one)))

static inline int32_t morf__decimal(int32_t number, int32_t unit)
{
    return (int32_t)((morf__mul(number, unit) + (1 << 15)) >> 16);
}

MORF_END_DECLS

#endif
