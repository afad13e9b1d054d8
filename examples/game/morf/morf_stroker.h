/* Private: turns the segments that a tracer is shown, or parts of them, into a stroke's edges.
 *
 * A stroke is a sum of pieces that all wind the same way: a four-sided one for each step along the
 * outline, and one for each join and cap. So the nonzero rule paints their union once, and a piece
 * that misses the tile can simply be left out. Sides that neighbours share are not drawn: two nibs
 * go along the left and the right of each unbroken ribbon of pieces. */
#ifndef MORF_STROKER_H
#define MORF_STROKER_H

#include "morf_tracer.h"

MORF_BEGIN_DECLS

/* A line across the stroke. */
typedef struct morf__section {
    morf__xy at;        /* its middle, on screen */
    morf__xy direction; /* of the outline, in the shape's own plane */
    morf__xy side;      /* from the middle to the left end, on screen */
} morf__section;

typedef struct morf__stroker morf__stroker;
struct morf__stroker {
    morf__tracer tracer; /* its view takes in the caps and miters */
    const morf__stroke *stroke;
    void *cutter; /* for the stroke's `cut` */

    morf_coord radius;       /* half the width on screen, at its widest */
    morf__xy x_axis, y_axis; /* half the width along the shape's own axes, on screen */
    morf__extent near;       /* a step outside this misses the tile */
    int64_t sharpest_step;   /* the square of half the most that a step may change a direction */

    /* The tracer's segment, once it is prepared. */
    bool has_length;
    morf__xy line_direction;
    morf__velocity velocity;
    morf__cubic cubic;

    morf__section last;
    morf__xy seam_at, seam; /* where a closed contour's first run began, and its direction */
    bool running;           /* `last` still needs a join or a cap */
    bool at_start;          /* a run that began now would begin at a closed contour's start */
    bool has_seam;
    bool dot;    /* only segments with no length have come, at `last.at` */
    bool ribbon; /* the nibs are at the ends of `last` */
    morf__nib left, right;

    morf__nib *twisted; /* the one of those that is beyond the centres of a tight curve, or NULL */
    morf__nib centres;
};

/* Each segment is prepared before the next two functions are used on it. */
void morf__stroke_prepare(morf__stroker *stroker);

/* Strokes the segment between two values of t, joined to what came before. */
void morf__stroke_part(morf__stroker *stroker, int32_t from, int32_t to);

/* The place on screen of a segment that is not hidden. */
void morf__segment_at(const morf__stroker *stroker, int32_t t, morf__xy *at);

/* Sets a section's side from its direction. */
void morf__find_side(const morf__stroker *stroker, morf__section *section);

/* Puts the nibs at the ends of the last section, unless a ribbon is under way; takes them straight
 * to those ends; and closes the ribbon across them. */
void morf__open_ribbon(morf__stroker *stroker);
void morf__reach_section(morf__stroker *stroker);
void morf__close_ribbon(morf__stroker *stroker);

/* Turns the last section about its middle. */
void morf__stroke_join(morf__stroker *stroker, morf__xy direction, enum morf__join join);

/* Goes on from the last section with a join, or else begins a run with a cap. */
void morf__stroke_from(morf__stroker *stroker, int32_t t, morf__xy direction);

/* Ends a run with a cap. */
void morf__stroke_lift(morf__stroker *stroker);

/* A stroker's tracer's `end`. */
void morf__stroke_end_contour(morf__tracer *tracer);

/* Half of a stroke's width on screen; and how far from the outline its caps and miters reach. */
#define MORF__RADIUS_MAX (1 << 27)
morf_coord morf__stroke_radius(const morf__stroke *stroke, uint32_t scale);
morf_coord morf__cap_reach(const morf__stroke *stroke, morf_coord radius);
morf_coord morf__join_reach(const morf__stroke *stroke, morf_coord radius);

MORF_END_DECLS

#endif
