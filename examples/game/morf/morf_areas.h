/* Private: the pixels that a record may touch, and gathering those into a few rectangles. */
#ifndef MORF_AREAS_H
#define MORF_AREAS_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

static inline int32_t morf__area_pixels(const morf_area *area)
{
    return (area->x1 - area->x0) * (area->y1 - area->y0);
}

/* Neither may be empty. */
void morf__area_unite(morf_area *area, const morf_area *other);

/* False if nothing is left. */
bool morf__area_intersect(morf_area *area, const morf_area *other);

/* Bounds what the first of `count` records draws, with those that continue it, before any clip.
 * False if it draws nothing of its own. */
bool morf__record_bounds(morf_area *area, const morf_prim *prim, size_t count);

bool morf__same_records(const morf_prim *a, const morf_prim *b, size_t count);

/* If two records are one arc with a slightly different sweep, bounds what differs at each of its
 * ends; either area may be empty. Each record must have all that continue it. */
bool morf__shape_change(const morf_prim *old, const morf_prim *now, morf_area changed[2]);

/* Rectangles that do not overlap. Two become one if that adds no more than `spare` pixels, since
 * each has an overhead of its own; or if there is no room for both. */
typedef struct morf__areas {
    morf_area *areas;
    size_t count, capacity;
    int32_t spare;
} morf__areas;

void morf__areas_add(morf__areas *set, morf_area area);

MORF_END_DECLS

#endif
