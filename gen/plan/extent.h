/* Arithmetic on all that a number, or a box, can be. */
#ifndef GEN_PLAN_EXTENT_H
#define GEN_PLAN_EXTENT_H

#include "plan/plan.h"

static inline struct range only(double value)
{
    return (struct range){value, value};
}

struct range range_sum(struct range a, struct range b);
struct range range_difference(struct range a, struct range b);
struct range range_product(struct range a, struct range b);
struct range range_hull(struct range a, struct range b);

/* In pixels, along x and y. A side that is not known is infinite. */
struct extent {
    struct range along[2];
};

struct extent no_extent(void);
struct extent unknown_extent(void);
bool extent_is_empty(struct extent extent);
bool extent_is_known(struct extent extent);
double extent_pixels(struct extent extent);
struct extent extent_union(struct extent a, struct extent b);
struct extent extent_common(struct extent a, struct extent b);
struct extent extent_widened(struct extent extent, double margin);

/* All that `extent` covers as its origin moves within `place`. */
struct extent extent_moved(struct extent extent, struct extent place);

/* The pixels that can be drawn, counted from the one that has the origin, as a morf__item's. */
morf_area extent_area(struct extent extent);

#endif
