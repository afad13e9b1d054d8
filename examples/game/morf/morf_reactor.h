/* Private: what a layout with `when` or `on` does before morf__settle tells the program anything.
 * It runs handlers and aims groups, round after round, until a round has set off nothing new. */
#ifndef MORF_REACTOR_H
#define MORF_REACTOR_H

#include "morf_core.h"

MORF_BEGIN_DECLS

/* What conditions look at. Inputs share the other bits. */
#define MORF__WATCHES_TOUCH 1U
#define MORF__WATCHES_DISABLED 2U
#define MORF__WATCHES_INPUT(input) (0x10000U << ((input)&15))

typedef struct morf__reactor {
    morf_ticks due;       /* until a group's morph ends; 0 if all are at rest */
    morf_ticks item_tick; /* when a recycled instance last took another item */
    uint32_t stale;       /* MORF__WATCHES bits: what has changed since groups were aimed */
    uint32_t unheard;     /* the place in the queue of the next event for handlers */
    uint16_t first_touched, last_touched; /* of the objects for which touch is stale */
    uint16_t budget;                      /* of rounds and events */
    bool reacting;
    bool again;   /* this round has set something off */
    bool in_call; /* the reaction began while the program was being told of an event */
} morf__reactor;

static inline void morf__mark_stale(morf__reactor *reactor, uint32_t what)
{
    reactor->stale |= what;
    reactor->again = true;
}

/* The object has become pressed, hovered, focused or edited, or has stopped being so. */
static inline void morf__mark_touched(morf__reactor *reactor, unsigned object)
{
    bool is_first = !(reactor->stale & MORF__WATCHES_TOUCH);
    if (is_first || object < reactor->first_touched)
        reactor->first_touched = (uint16_t)object;
    if (is_first || object > reactor->last_touched)
        reactor->last_touched = (uint16_t)object;
    morf__mark_stale(reactor, MORF__WATCHES_TOUCH);
}

/* False if a reaction is under way already, which then sees to whatever has happened. */
static inline bool morf__begin_reaction(morf__core *core, morf__reactor *reactor)
{
    if (reactor->reacting)
        return false;
    reactor->in_call = core->dispatching;
    reactor->reacting = core->dispatching = true;
    reactor->again = false;
    reactor->budget = UINT16_MAX;
    return true;
}

/* The compiler refuses the endless chains that it can see. Any other is cut off here. */
static inline bool morf__may_react(morf__core *core, morf__reactor *reactor)
{
    if (!reactor->budget) {
        core->overflowed = true;
        return false;
    }
    reactor->budget--;
    return true;
}

/* Ends a round. False, with the reaction over, if no other is needed. */
static inline bool morf__react_again(morf__core *core, morf__reactor *reactor)
{
    bool again = reactor->again && morf__may_react(core, reactor);
    reactor->again = false;
    reactor->reacting = again;
    core->dispatching = again || reactor->in_call;
    return again;
}

MORF_END_DECLS

#endif
