/* Where an object is drawn, and the C that finds its points from there. */
#ifndef GEN_EMIT_PLACEMENT_H
#define GEN_EMIT_PLACEMENT_H

#include "emit/value.h"

struct placement {
    /* The origin on screen, unless the object is under a pivot. */
    const char *x, *y;
    struct value z; /* only in a script with lights */

    /* The same as an entry of `f->at` and terms to add to it; NULL where that could overflow. */
    size_t anchor;
    const char *x_terms, *y_terms;

    struct scale scale;       /* of its own lengths, unless it is under a pivot */
    const char *parent_space; /* an lvalue if it is under a pivot, else NULL */
    const char *clip;         /* a pointer to its windows' area, or NULL */
    struct value shown, opacity;
};

/* The object's x, y and depth in its parent's space, as three arguments. */
const char *point_arguments(const struct emitter *e, size_t object);

/* A statement that makes `space` the unturned space at the object's origin. */
const char *space_start(const struct emitter *e, size_t object, const struct placement *placement,
                        const char *space);

/* A statement that turns it by the object's own angles, or "". */
const char *space_turn(const struct emitter *e, size_t object, const char *space);

/* The way from an object's origin to another of its vertices, as two arguments: on screen, or in
 * the script's units if it is under a pivot. And the same along one axis. */
const char *vertex_arguments(const struct emitter *e, size_t object,
                             const struct placement *placement, uint32_t vertex);
const char *vertex_argument(const struct emitter *e, size_t object,
                            const struct placement *placement, uint32_t vertex, enum channel axis);

#endif
