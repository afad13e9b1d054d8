/* The clock of a `move`: which of its `until`s ends the present stretch, and when. */
#ifndef MORF_UNTIL_H
#define MORF_UNTIL_H

#include "morf_core.h"
#include "morf_motion.h"

#define MORF__EXACT(number) ((morf__exact)(number)*MORF__MOTION_UNIT)

typedef struct morf__stretch {
    morf_ticks before; /* the move's earlier stretches; it wraps, long after any `until time` */
    uint16_t length;
    uint8_t winner; /* an `until`, counted from 1; 0 if the move goes on after this stretch */
} morf__stretch;

/* As a move starts. */
static inline void morf__stretch_reset(morf__stretch *stretch)
{
    stretch->before = 0;
    stretch->length = 0;
    stretch->winner = 0;
}

static inline void morf__stretch_begin(morf__stretch *stretch)
{
    stretch->before += stretch->length;
    stretch->length = MORF__STRETCH;
}

/* An `until` holds on this tick of the stretch. The earliest wins, and then the first listed. */
static inline void morf__stretch_until(morf__stretch *stretch, uint8_t until, morf_ticks tick)
{
    if (tick < stretch->length ||
        (tick == stretch->length && (!stretch->winner || until < stretch->winner))) {
        stretch->length = (uint16_t)tick;
        stretch->winner = until;
    }
}

/* The answer to an `until call`. While the layout holds there is none yet, and it is sent for. */
static inline bool morf__call_holds(const morf__core *core, uint8_t *answer)
{
    if (core->holding)
        *answer = MORF__CALL_WANTED;
    return *answer == MORF__CALL_HOLDS;
}

/* An `until` ends its track and names the next action. The first track to do so wins. */
static inline void morf__layer_then(morf__layer *layer, unsigned action)
{
    if (!layer->then)
        layer->then = (uint16_t)(action + 1);
}

#endif
