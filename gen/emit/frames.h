/* What each object inherits: its place, scale, opacity and so on. Whatever of that changes is
 * worked out once for each draw, into a struct on the stack that the code knows as `f`. */
#ifndef GEN_EMIT_FRAMES_H
#define GEN_EMIT_FRAMES_H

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

/* Adds the struct PREFIX_frames and PREFIX_find_frames, and gives every object's placement. */
const struct placement *put_frames(struct emitter *e, struct buffer *code);

/* A statement that makes `space` the unturned space at the object's origin. */
const char *space_start(const struct emitter *e, size_t object, const struct placement *placement,
                        const char *space);

/* A statement that turns it by the object's own angles, or "". */
const char *space_turn(const struct emitter *e, size_t object, const char *space);

/* The way from an object's origin to another of its vertices, as two arguments: on screen, or in
 * the script's units if it is under a pivot. */
const char *vertex_arguments(const struct emitter *e, size_t object,
                             const struct placement *placement, uint32_t vertex);

#endif
