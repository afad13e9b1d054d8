/* Private: how an outline shows its lines and curves to whatever fills, strokes or measures it. */
#ifndef MORF_TRACER_H
#define MORF_TRACER_H

#include "morf_edges.h"

MORF_BEGIN_DECLS

/* Places on screen saturate here, which leaves room for a stroke about them. */
#define MORF__PLACE_MAX ((1 << 29) - 1)

typedef struct morf__tracer morf__tracer;
struct morf__tracer {
    /* Called for each segment of a contour, the line that closes it included, and then at its end.
     * A contour with no segments is not shown. */
    void (*segment)(morf__tracer *tracer);
    void (*end)(morf__tracer *tracer); /* may be NULL */
    /* Whether segments within these bounds on screen may be shown as one line. May be NULL. */
    bool (*passes)(morf__tracer *tracer, const morf__extent *bounds);
    const morf__affine *place;
    uint32_t scale; /* the most by which that multiplies any length, or a little more */
    morf__extent view;
    bool filling;      /* every contour is closed, and an arc is a pie */
    bool wants_bounds; /* it is enough to show `passes` the bounds of all the points */

    /* The segment: a cubic, or a line from point 0 to point 3. Between calls, point 0 is the last
     * place reached. */
    bool curved;
    bool first;           /* of its contour */
    bool closed;          /* its contour is */
    bool hidden;          /* it is all beyond one side of `view` */
    bool blunt;           /* the outline has no corner sharper than a right angle */
    unsigned sides;       /* those of `view` that point 0 is beyond */
    uint32_t half_length; /* of a piece of a circle; 0 if the segment must be measured */
    morf__xy own[4], screen[4];
    morf__xy start; /* of the contour, in its own units */
};

/* Sets `place`, `scale`, `wants_bounds` to false and `passes` to pass what is hidden. Set the rest,
 * down to `filling`, before morf__trace. */
void morf__tracer_start(morf__tracer *tracer, const morf__path *path);

/* Shows a tracer the whole outline. */
void morf__trace(const morf__path *path, morf__tracer *tracer);

/* For outlines, in their own units. A move ends the contour before it. */
void morf__trace_move(morf__tracer *tracer, morf__xy to, bool closed);
void morf__trace_line(morf__tracer *tracer, morf__xy to);
void morf__trace_curve(morf__tracer *tracer); /* through own[1] and own[2] to own[3] */

/* Asks `passes` about the rectangle between two corners, the least and the most. */
bool morf__trace_passes(morf__tracer *tracer, const morf__xy corners[2]);

/* Shows `passes` the bounds of one or more points, whose x and y are signed and to be shifted left.
 */
void morf__trace_bounds(morf__tracer *tracer, const uint16_t *numbers, unsigned count,
                        unsigned shift);

void morf__grow_box(morf__extent *grown, const morf__extent *box, morf_coord by);

/* A tracer's scale times a length, on screen; it saturates at `limit`. */
morf_coord morf__scale_length(uint32_t scale, uint32_t length, morf_coord limit);

MORF_END_DECLS

#endif
