/* What each object gives its children: the part that is known when compiling, and which ancestors
 * work out the rest. */
#ifndef GEN_WALK_HERITAGE_H
#define GEN_WALK_HERITAGE_H

#include "walk/drawing.h"

struct heritage {
    unsigned keeps; /* a bit for each enum inherited that this object works out itself */
    /* How many of it and its ancestors keep each, and the nearest that does. The layout's root
     * keeps the first INHERITED_AT, and is NONE. */
    uint8_t levels[INHERITED_KINDS];
    size_t keepers[INHERITED_KINDS];

    morf_coord x, y; /* from the kept origin */
    /* Each of these is the whole value, unless an ancestor works that out at run time. */
    morf_coord z;
    morf_scale scale;
    uint16_t opacity;
    bool hidden; /* always */

    double reach; /* in pixels: the farthest that the origin can be */
};

/* Fills in `heritages` and `levels`. */
void find_heritages(struct drawing *drawing);

/* What an object gets from its parent, or from the root. */
const struct heritage *heritage_above(const struct drawing *drawing, size_t object);

static inline bool heritage_keeps(const struct heritage *heritage, enum inherited kind)
{
    return heritage->keeps >> kind & 1;
}

/* Whether the origin is so near that sums which lead to it need not saturate. */
bool heritage_is_near(const struct heritage *heritage);

#endif
