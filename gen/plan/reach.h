/* How far from its origin each object can ever draw. */
#ifndef GEN_PLAN_REACH_H
#define GEN_PLAN_REACH_H

#include "plan/plan.h"

/* In pixels of the screen, along x and y. A side that is not known is infinite. */
struct extent {
    struct range along[2];
};

struct reach {
    struct extent place;  /* of its origin, from its parent's */
    struct extent own;    /* what it draws itself, from its origin; empty if that is nothing */
    struct extent window; /* outside which its descendants are cut, from its origin */
    bool upright;         /* nothing ever turns it */
};

/* By object. */
const struct reach *find_reaches(const struct plan *plan);

struct extent no_extent(void);
struct extent unknown_extent(void);
bool extent_is_empty(struct extent extent);
bool extent_is_known(struct extent extent);
double extent_pixels(struct extent extent);
struct extent extent_union(struct extent a, struct extent b);
struct extent extent_common(struct extent a, struct extent b);

/* All that `extent` covers as its origin moves within `place`. */
struct extent extent_moved(struct extent extent, struct extent place);

/* The pixels that can be drawn, counted from the one that has the origin, as a morf__item's. */
morf_area extent_area(struct extent extent);

#endif
