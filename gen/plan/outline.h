/* What a shape can ever be, which decides the code that draws it and the room that it needs. */
#ifndef GEN_PLAN_OUTLINE_H
#define GEN_PLAN_OUTLINE_H

#include "model/shape.h"
#include "plan/plan.h"

/* How much a shape's ancestors do to it. */
enum shape_place { SHAPE_FLAT, SHAPE_TURNED, SHAPE_IN_SPACE };

struct paint_facts {
    unsigned forms; /* a bit for each enum morf__paint_form that it can have */
    unsigned stops; /* the most */
    unsigned round; /* whether the runtime's small code can draw it, with no path code */
};

/* All of it decides what code a shape has. It has no padding, so that forms can compare it. */
struct shape_facts {
    unsigned place; /* enum shape_place */
    struct paint_facts fill, stroke;
    unsigned dashes; /* the most */
    unsigned trims, anchored, has_fill, is_circle;
    unsigned glows;       /* its radial fill is worth the code of morf__glow_form */
    unsigned has_no_data; /* at some time */
};

struct shape_facts shape_facts(const struct plan *plan, size_t index);

static inline bool is_painted(struct paint_facts paint)
{
    return paint.forms > 1U << MORF__PAINT_OFF;
}

/* The most records that a shape's own paints take, and that its outline takes as a mask. */
size_t shape_records(const struct plan *plan, size_t index);
size_t mask_records(const struct plan *plan, size_t index);

/* Along one axis, in the shape's own units and from its origin: all that it can ever paint. */
struct range shape_span(const struct plan *plan, size_t index, uint32_t axis);

#endif
