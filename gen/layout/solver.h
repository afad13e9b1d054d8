/* What the parts of gen/layout share. layout.c shows the order of the work. */
#ifndef GEN_LAYOUT_SOLVER_H
#define GEN_LAYOUT_SOLVER_H

#include "layout/layout.h"

/* A stretch along one axis. */
struct span {
    struct formula *start, *length;
};

/* An object along one axis. Lengths are its own, except for `inside`, which is its children's. */
struct side {
    struct formula *unaided; /* its size in pixels or by `fit` */
    struct formula *natural; /* what it counts as in its parent's `fit` */
    struct formula *size;    /* for a text, the width that it wraps to */
    struct formula *anchor;
    struct span box, inside; /* from its origin */
    struct formula *place;   /* of its origin, from its parent's */
};

struct layout_item {
    LIST(size_t) children;
    bool is_moved;    /* by a `move` or a `via` */
    bool is_recycled; /* such instances take the room of one in a stack, and none in an extent */
    bool is_spare;    /* a recycled instance other than the first */
    struct side sides[2];
    struct formula *mirrors;  /* the inherited `mirror` is on */
    struct formula *mirrored; /* and the language runs from right to left */
    struct formula *turned;   /* and it is stacked or docked, so it is turned round */
    struct formula *swing;    /* how far that moves its box from its origin */
};

struct solver {
    struct arena *arena;
    const struct script *script;
    struct arrangement *arrangement;
    struct formulas *all;
    struct text_ruler *ruler;
    struct layout_item *items; /* by object, and then the screen */
    struct formula *zero, *no, *yes;
};

static inline struct layout_item *item_of(const struct solver *s, size_t object)
{
    return &s->items[object == NONE ? s->script->objects.count : object];
}

static inline const struct object *object_of(const struct solver *s, size_t object)
{
    return &s->script->objects.at[object];
}

/* The formulas that layout is written with, for a solver `s`. */
#define APPLY(kind, a, b) formula_of(s->all, FORMULA_##kind, a, b)
#define CHOOSE(condition, yes, no) formula_choose(s->all, condition, yes, no)
#define BOTH(a, b) CHOOSE(a, b, s->no)
#define PIXELS(number) formula_number(s->all, MORF_FIXED(number), MORF_FIXED_BITS)

/* sources.c: a channel as the script sets it, and whether a choice has this value. */
void find_moved_objects(struct solver *s);
struct formula *given(struct solver *s, size_t index, channel_id channel);
struct formula *given_is(struct solver *s, size_t object, channel_id channel, int32_t value);
struct formula *screen_side(struct solver *s, unsigned axis);
struct formula *language_direction(struct solver *s); /* 1 from right to left */

/* boxes.c: the length of an object's box, if its size were this; and its start, with this
 * anchor. */
struct formula *box_length(struct solver *s, size_t object, unsigned axis, struct formula *size);
struct formula *box_start(struct solver *s, size_t index, unsigned axis, struct formula *anchor);
struct formula *own_anchor(struct solver *s, size_t index, unsigned axis);
bool is_resized_by_layout(const struct object *object, unsigned axis);
struct formula *magnitude(struct solver *s, struct formula *formula);

/* stacks.c. An array has a formula for each child of the parent. */
struct formula *is_stacked(struct solver *s, size_t child);
struct formula *grows_along(struct solver *s, size_t child, unsigned axis);

/* The room that the children take at their natural sizes, stacked or not. */
struct formula *content_length(struct solver *s, size_t parent, unsigned axis);

/* What each would get if it grew, where those that do not have these lengths. */
struct formula **shares_of_room(struct solver *s, size_t parent, unsigned axis,
                                struct formula *const *lengths);

/* How far into the inside each one's box starts. `rooms` is what each takes along the stack. */
struct formula **stack_offsets(struct solver *s, size_t parent, unsigned axis,
                               struct formula *const *rooms);

#endif
