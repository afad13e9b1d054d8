/* Lengths as terms: a script's own, in 1/65536 pixel, and on screen, as morf_coords. */
#ifndef GEN_WALK_LENGTHS_H
#define GEN_WALK_LENGTHS_H

#include "walk/batch.h"

struct term *fixed_zero(struct batch *b);

/* A script's length as a morf_fixed, even if its slot holds a morf_coord. */
struct term *as_fixed(struct batch *b, struct term *length);

/* Of two of a script's lengths; saturating. */
struct term *length_minus(struct batch *b, struct term *first, struct term *second);

/* Of a script's length; saturating. */
struct term *fraction_of(struct batch *b, struct term *fraction, struct term *length);

/* Of two morf_coords; saturating. */
struct term *coord_sum(struct batch *b, struct term *first, struct term *second);

/* A script's length on screen. */
struct term *scaled(struct batch *b, struct term *scale, struct term *length);

/* On screen, the way from `origin` to the edge that lies `to` - `from` beyond it. */
struct term *edge(struct batch *b, struct term *scale, struct term *origin, struct term *to,
                  struct term *from);

#endif
