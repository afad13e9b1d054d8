/* The clock of a `move`: which of its `until`s ends the present stretch, and when. */
#ifndef MORF_MOVE_H
#define MORF_MOVE_H

#include "morf_core.h"
#include "morf_motion.h"

#define MORF_EXACT(number) ((morf_exact)(number)*MORF_MOTION_UNIT)

typedef struct morf_stretch {
    morf_ticks before; /* the move's earlier stretches; it wraps, long after any `until time` */
    uint16_t length;
    uint8_t winner; /* an `until`, counted from 1; 0 if the move goes on after this stretch */
} morf_stretch;

/* As a move starts. */
static inline void morf_stretch_reset(morf_stretch *stretch)
{
    stretch->before = 0;
    stretch->length = 0;
    stretch->winner = 0;
}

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

/* The answer to an `until call`. While the layout holds there is none yet, and it is sent for. */
static inline bool morf_call_holds(const morf_core *core, uint8_t *answer)
{
    if (core->holding)
        *answer = MORF_CALL_WANTED;
    return *answer == MORF_CALL_HOLDS;
}

/* An `until` ends its track and names the next action. The first track to do so wins. */
static inline void morf_layer_then(morf_layer *layer, unsigned action)
{
    if (!layer->then)
        layer->then = (uint16_t)(action + 1);
}

#endif
