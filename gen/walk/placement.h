/* Where a batch's objects are, from what they inherit and their own channels. */
#ifndef GEN_WALK_PLACEMENT_H
#define GEN_WALK_PLACEMENT_H

#include "walk/heritage.h"
#include "walk/lengths.h"

struct placement {
    struct batch *batch;
    /* Under a pivot that turns, the parent's space; the next five are then NULL. */
    struct term *parent_space;
    struct term *anchor;         /* a morf_point on screen */
    struct term *from_anchor[2]; /* the way from it to the origin, or NULL if that could overflow */
    struct term *origin[2];      /* x and y on screen */
    struct term *z;              /* 0 in a script with no lights */
    struct term *scale;          /* of the object's own lengths */

    struct term *scissor; /* a pointer to its windows' area, or to none */
    struct term *shown, *opacity;
};

struct placement place_batch(struct batch *b);

/* One of the things that the objects inherit, or that they keep for their descendants. */
struct term *term_inherited(struct batch *b, const struct heritage *heritage, enum inherited kind);

/* The objects' own x, y and depth, added to the arguments of a call. */
struct term *with_own_point(const struct placement *at, struct term *call);

/* Makes `space` the unturned space at the origin; and turns it by the objects' own angles, and
 * stretches it. */
void start_space(const struct placement *at, struct block *code, struct term *space);
void turn_space(const struct placement *at, struct block *code, struct term *space);

/* The way from the origin to a vertex, along one axis: on screen, or under a pivot in the script's
 * own units. `to` is the vertex's own x or y. */
struct term *way_to(const struct placement *at, enum channel axis, struct term *to);

/* The same, to vertex 1. */
struct term *way_to_second(const struct placement *at, enum channel axis);

/* The way from the origin to the left, top, right or bottom of the objects' rectangle, as `anchor`
 * or `center` places it: on screen, or in the script's units. */
struct term *box_side(const struct placement *at, unsigned side, bool in_script_units);

/* The code of ROLE_ENTER and of ROLE_LIGHT. */
struct block plan_entering(struct batch *b);
struct block plan_light(struct batch *b);

/* The width or height of that box, in the script's units. */
struct term *own_length(const struct placement *at, unsigned axis);

#endif
