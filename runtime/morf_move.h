/* The clock of a `move`: which of its `until`s ends the present stretch, and when. */
#ifndef MORF_MOVE_H
#define MORF_MOVE_H

#include "morf_motion.h"

/* Zero when the move starts. */
typedef struct morf_stretch {
    morf_ticks before; /* the move's earlier stretches; it wraps, long after any `until time` */
    uint16_t length;
    uint8_t winner; /* an `until`, counted from 1; 0 if the move goes on after this stretch */
} morf_stretch;

static inline void morf_stretch_begin(morf_stretch *stretch)
{
    stretch->before += stretch->length;
    stretch->length = MORF_STRETCH;
}

/* An `until` holds on this tick of the stretch. The earliest wins, and then the first listed. */
static inline void morf_stretch_until(morf_stretch *stretch, uint8_t until, morf_ticks tick)
{
    if (tick < stretch->length ||
        (tick == stretch->length && (!stretch->winner || until < stretch->winner))) {
        stretch->length = (uint16_t)tick;
        stretch->winner = until;
    }
}

#endif
