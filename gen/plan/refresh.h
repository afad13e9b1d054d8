/* What NAME_refresh is told of the objects, and what NAME_display keeps of them. */
#ifndef GEN_PLAN_REFRESH_H
#define GEN_PLAN_REFRESH_H

#include "morf_refresh.h"
#include "plan/reach.h"

/* A morf__item. */
struct item {
    struct extent reach;
    size_t owner; /* the first object that has its marks: itself, unless it shares them */
    size_t mark, marks;
    enum morf__marking marking;
    unsigned part_shift;
    bool may_cover;
};

/* A morf__series, whose items are those of its first objects, or of their twins. */
struct series {
    size_t first, item_count, turns, mark_step;
    size_t model, mark_offset; /* the object whose items it starts with: `first`, or a twin of it */
};

struct refresh_plan {
    struct item *items; /* by object */
    LIST(struct series) series;
    size_t marks;
    size_t records; /* the most that are ever in the stream's buffer */
};

const struct refresh_plan *plan_refresh(const struct plan *plan, const struct reach *reaches);

/* series.c: finds where the items repeat, and widens the reach of those that stand for many. */
void find_series(const struct plan *plan, struct refresh_plan *refresh);

#endif
