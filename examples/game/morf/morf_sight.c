#include "morf_sight.h"

#include "morf_math.h"

/* Of the boxes 0, 1, 2... steps on, how many have gone less than a distance. */
static int turns_short_of(morf_coord distance, morf_coord step, int turns)
{
    if (distance <= 0)
        return 0;
    uint32_t last = step ? morf__divide((uint32_t)distance - 1, (uint32_t)step) : UINT32_MAX;
    return last < (uint32_t)turns ? (int)last + 1 : turns;
}

/* Keeps the turns whose boxes pass the start of a span, and have not passed its end. */
static void narrow(morf__turns *turns, morf_coord to_start, morf_coord to_end, morf_coord pitch)
{
    morf_coord step = pitch < 0 ? -pitch : pitch;
    int first = turns_short_of(pitch < 0 ? -to_end : to_start, step, turns->end);
    turns->end = turns_short_of(pitch < 0 ? -to_start : to_end, step, turns->end);
    turns->first = first > turns->first ? first : turns->first;
}

morf__turns morf__turns_within(const morf_pen *pen, const morf_area *scissor,
                               const morf_point *origin, const morf__spread *spread)
{
    morf__turns turns = {0, spread->turns};
    const morf_area *b = pen->stream ? &pen->stream->area : scissor, *a = scissor ? scissor : b;
    if (pen->watcher || !b)
        return turns;
    int32_t x0 = a->x0 > b->x0 ? a->x0 : b->x0, x1 = a->x1 < b->x1 ? a->x1 : b->x1;
    int32_t y0 = a->y0 > b->y0 ? a->y0 : b->y0, y1 = a->y1 < b->y1 ? a->y1 : b->y1;
    if (x0 >= x1 || y0 >= y1) {
        turns.end = 0;
        return turns;
    }
    narrow(&turns, MORF_PIXELS(y0) - origin->y - spread->bottom,
           MORF_PIXELS(y1) - origin->y - spread->top, spread->downwards ? spread->pitch : 0);
    narrow(&turns, MORF_PIXELS(x0) - origin->x - spread->right,
           MORF_PIXELS(x1) - origin->x - spread->left, spread->downwards ? 0 : spread->pitch);
    return turns;
}
