/* Private: whether a run of objects can show at all, so that a walk can pass over it. */
#ifndef MORF_SIGHT_H
#define MORF_SIGHT_H

#include "morf_pen.h"

MORF_BEGIN_DECLS

/* Where the turns of a loop can draw, from some origin. A run that is no loop is one turn. Each
 * turn's box lies `pitch` further than the last along one axis. */
typedef struct morf__spread {
    morf_coord left, top, right, bottom; /* of the first; ±MORF_COORD_MAX where it is unbounded */
    morf_coord pitch;
    int turns;
    bool downwards;
} morf__spread;

/* Those that may show in a window's pixels and in what the pen's stream wants. A watcher wants all.
 * `scissor` may be NULL. */
morf__turn_finder morf__turns_within;

/* The same, outside any window. There only a refresh can leave turns out, so only a refresh links
 * the code that finds them. */
MORF__INLINE morf__turns morf__turns_wanted(const morf_pen *pen, const morf_point *origin,
                                            const morf__spread *spread)
{
    morf__turns all = {0, spread->turns};
    return pen->stream ? pen->stream->find_turns(pen, NULL, origin, spread) : all;
}

MORF__INLINE bool morf__any(morf__turns turns)
{
    return turns.first < turns.end;
}

MORF_END_DECLS

#endif
