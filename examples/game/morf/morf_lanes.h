/* A crowd: many tracks, played from tables. Each is a lane of a block, which holds the two ends of
 * the lane's present morf; a lane that does not morph has equal ends. So a frame is the same few
 * loops whatever the tracks do, and a compiler turns those into vector code. */
#ifndef MORF_LANES_H
#define MORF_LANES_H

#include "morf_curve.h"
#include "morf_table.h"

MORF_BEGIN_DECLS

#define MORF__LANES MORF__ROW_BLOCK

/* Times are ticks since the action began, and wrap. */
typedef struct morf__lanes {
    morf_ticks ends[MORF__LANES]; /* of the present steps */
    morf__table_place places[MORF__LANES];
    morf_ticks soonest;
    uint16_t morphing, ended; /* a bit for each lane */
} morf__lanes;

/* Takes rows up to one that lasts, adds its ticks to the lane's end, and gives its deed. */
typedef enum morf__deed morf__lane_taker(void *layout, int lane);

/* For the `count` lanes of a block, of which the first is lane `first` of the crowd. */
void morf__take_lanes(morf__lanes *lanes, morf_ticks now, morf__lane_taker *take, void *layout,
                      int first, int count);

static inline bool morf__reached(morf_ticks now, morf_ticks end)
{
    return (now - end) >> 31 == 0;
}

/* Brings a block of a crowd with `total` lanes up to `now`. False if nothing in it has changed. */
static inline bool morf__run_lanes(morf__lanes *lanes, morf_ticks now, morf__lane_taker *take,
                                   void *layout, int first, int total)
{
    if (!morf__reached(now, lanes->soonest))
        return lanes->morphing != 0;
    morf__take_lanes(lanes, now, take, layout, first,
                     total - first < MORF__LANES ? total - first : MORF__LANES);
    return true;
}

/* Ticks until a step of that block ends; 0 if all its tracks have. */
static inline morf_ticks morf__lanes_due(const morf__lanes *lanes, morf_ticks now, int first,
                                         int total)
{
    int count = total - first < MORF__LANES ? total - first : MORF__LANES;
    return lanes->ended == (1U << count) - 1 ? 0 : lanes->soonest - now;
}

/* ---- Progress ----
 * A pace is the progress of one tick, so that a frame needs no division. It serves for a morf of
 * up to MORF__ROW_TICKS_MAX, and runs ahead by at most that many parts in 2^32. */
typedef struct morf__paces {
    uint16_t starts[MORF__LANES], high[MORF__LANES], low[MORF__LANES];
} morf__paces;

/* Each of these starts a morf where the lane's last step ended. A crowd with a morf that paces are
 * not good enough for keeps lengths in their place, and divides. */
void morf__start_paced(morf__lanes *lanes, morf__paces *paces, unsigned lane, morf_ticks ticks);
void morf__start_exact(morf__lanes *lanes, morf_ticks *lengths, unsigned lane, morf_ticks ticks);

/* Coarse progress has MORF__ROW_BITS of fraction, or these if it must reach from -2 to 2. */
#define MORF__OVERSHOOT_BITS 14

void morf__pace_coarse(int16_t *MORF__RESTRICT coarse, const morf__paces *paces, morf_ticks now);
void morf__pace_fine(morf__progress *MORF__RESTRICT fine, const morf__paces *paces, morf_ticks now);

/* `curves` has each lane's curve or NULL. This moves each on to its present piece. */
void morf__ease_lanes(morf__progress *MORF__RESTRICT fine, const morf__parabola **curves);

/* Gives eased progress at once. `curves` may itself be NULL. */
void morf__exact_lanes(morf__progress *fine, const morf__lanes *lanes, const morf_ticks *lengths,
                       const morf__parabola *const *curves, morf_ticks now);

void morf__coarsen(int16_t *MORF__RESTRICT coarse, const morf__progress *fine);
void morf__coarsen_overshooting(int16_t *MORF__RESTRICT coarse, const morf__progress *fine);

/* ---- Numbers that coarse progress is enough for ---- */

/* Keys, as for morf__mix_lengths. */
typedef struct morf__lengths {
    int16_t from[MORF__LANES], to[MORF__LANES];
} morf__lengths;

/* Four bytes to a lane. */
typedef struct morf__colors {
    uint8_t from[4 * MORF__LANES], to[4 * MORF__LANES];
} morf__colors;

/* Any number of 16 bits, under a progress that stays within 0 to 1. */
typedef struct morf__levels {
    uint16_t from[MORF__LANES], to[MORF__LANES];
} morf__levels;

/* A length comes out as its key, with the progress's bits of
 * fraction less `shift`. */
void morf__pose_lengths(int32_t *MORF__RESTRICT out, const morf__lengths *lengths,
                        const int16_t *coarse, unsigned shift);
void morf__pose_overshooting_lengths(int32_t *MORF__RESTRICT out, const morf__lengths *lengths,
                                     const int16_t *coarse, unsigned shift);
void morf__pose_colors(uint8_t *MORF__RESTRICT out, const morf__colors *colors,
                       const int16_t *coarse);
void morf__pose_overshooting_colors(uint8_t *MORF__RESTRICT out, const morf__colors *colors,
                                    const int16_t *coarse);
void morf__pose_levels(uint16_t *MORF__RESTRICT out, const morf__levels *levels,
                       const int16_t *coarse);

/* ---- Any number of 32 bits ---- */

typedef struct morf__numbers {
    int32_t from[MORF__LANES], to[MORF__LANES];
} morf__numbers;

/* morf__mix in each lane, for a progress that is not negative. */
void morf__pose_numbers(int32_t *MORF__RESTRICT out, const morf__numbers *numbers,
                        const morf__progress *fine);

MORF_END_DECLS

#endif
