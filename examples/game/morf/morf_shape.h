/* Smooth shapes, masks and mattes, as generated code draws them with a pen.
 *
 *     if (morf__visit(pen, object, pri, x, y)) {
 *         morf__shape shape;
 *         morf__shape_at(&shape, pen, scale);
 *         shape.path.as.arc.radius = MORF_FIXED(92);
 *         shape.stroke.width = MORF_FIXED(16);
 *         pen->look.color = orange;
 *         morf__put_round_arc(pen, &shape, MORF__STROKED);
 *     }
 *
 * Each morf__put call is one paint: a fill or a stroke. Of the look it reads the colour, level,
 * opacity and blend. Lengths are in the script's own units, from the object's origin. */
#ifndef MORF_SHAPE_H
#define MORF_SHAPE_H

#include "morf_path.h"
#include "morf_tilt.h"

MORF_BEGIN_DECLS

#define MORF__STOPS_MAX 16

typedef struct morf__color_stop {
    morf_fixed offset; /* held to 0..1, and to no less than that of the stop before */
    morf_color color;
} morf__color_stop;

/* A form of gradient, and what its numbers are. */
typedef struct morf__form morf__form;
extern const morf__form morf__linear_form; /* x0, y0, x1, y1, 0 */
extern const morf__form morf__radial_form; /* centre x and y, radius, focus x and y */
extern const morf__form morf__glow_form;   /* the same, for two stops and a focus at the centre */
extern const morf__form morf__conic_form;  /* centre x and y, two morf_angles, 0 */

typedef struct morf__gradient {
    const morf__form *form;
    morf_fixed numbers[5];
    unsigned count; /* 2 to MORF__STOPS_MAX */
    const morf__color_stop *stops;
} morf__gradient;

/* Nothing that this points at need outlive the call, except a path's data. */
typedef struct morf__shape {
    morf__path path;                /* all zero but `place`. Only morf__put_path_* read `trace` */
    morf__stroke stroke;            /* 0 wide, butt, miter 4, not cut, trim 0 1 0, no dashes */
    const morf__gradient *gradient; /* NULL: the look's colour */
    uint8_t rule;                   /* MORF__NONZERO */
    morf_fixed scale;               /* of `place`, if that keeps circles round */
    morf_angle turn;                /* likewise */
} morf__shape;

/* These begin a shape, and put its fields to the defaults in their comments. The first is for a
 * flat shape at the pen's origin, and also makes the look's blend normal, as the others do. */
void morf__shape_at(morf__shape *shape, morf_pen *pen, morf_scale scale);
void morf__shape_in(morf__shape *shape, morf_pen *pen, const morf__space *space);

/* For a space that only `angle` has turned: no tilt, stretch or skew. */
void morf__shape_turned(morf__shape *shape, morf_pen *pen, const morf__space *space);

enum morf__part { MORF__FILLED, MORF__STROKED };

/* The small code, which links no path code. None of it trims, and only morf__put_dashed_arc dashes.
 */

/* After morf__shape_at. A square corner takes a round join, or else a miter. */
void morf__put_round_rect(morf_pen *pen, const morf__shape *shape, enum morf__part part);

/* The same after morf__shape_turned; or a fill with no radius after morf__shape_in. */
void morf__put_turned_rect(morf_pen *pen, const morf__shape *shape, enum morf__part part);

/* After morf__shape_at. */
void morf__put_round_ellipse(morf_pen *pen, const morf__shape *shape, enum morf__part part);

/* After morf__shape_at or morf__shape_turned. The first is for an ellipse that is as high as wide.
 */
void morf__put_round_circle(morf_pen *pen, const morf__shape *shape, enum morf__part part);
void morf__put_round_arc(morf_pen *pen, const morf__shape *shape, enum morf__part part);

/* Likewise. The stroke of a polyline that has two vertices. */
void morf__put_round_line(morf_pen *pen, const morf__shape *shape);

/* Likewise, and unscaled. The stroke of an arc with butt caps and one or two lengths of dash. Its
 * circle has a radius of up to MORF__DASHED_RADIUS_MAX pixels, and a hole of MORF__DASHED_HOLE_MIN.
 * A period is from 2 pixels to 8 radii. */
#define MORF__DASHED_RADIUS_MAX 256
#define MORF__DASHED_HOLE_MIN 8
void morf__put_dashed_arc(morf_pen *pen, const morf__shape *shape);

/* Likewise. The stroke of a polyline with round joins, and round or butt caps, within these limits.
 */
#define MORF__STRIP_VERTICES_MAX 128
#define MORF__STRIP_WIDTH_MAX 4
void morf__put_round_strip(morf_pen *pen, const morf__shape *shape);

/* Any outline, in any place. A polyline's vertices are an array of x, y, x, y... */
void morf__put_path_fill(morf_pen *pen, const morf__shape *shape);
void morf__put_path_stroke(morf_pen *pen, const morf__shape *shape);

/* The most records that a paint takes: one of the first five, plus those of the last two that
 * apply. */
#define MORF__ROUND_RECORDS 2 /* an ellipse, an arc, a line or a strip */
#define MORF__RECT_RECORDS 3  /* or a dashed arc */
#define MORF__FILL_RECORDS 3
#define MORF__STROKE_RECORDS 4
#define MORF__CUT_STROKE_RECORDS 6
#define MORF__POLYLINE_RECORDS(vertices) (((vertices) + 2) / 3)
#define MORF__GRADIENT_RECORDS(stops) (2 + ((stops) + 2) / 3)

/* Masks and mattes are a stack. What is drawn between a begin and morf__mask_apply makes the alpha
 * by which everything up to the matching morf__mask_end is multiplied:
 *
 *     morf__mask mask;
 *     if (morf__mask_begin(pen, &mask, object, MORF__MASK_ON)) {
 *         ...
 *         morf__mask_apply(pen, &mask);
 *     }
 *     ...the descendants...
 *     morf__mask_end(pen);
 *
 * Between the first two, every `pri` is drawn at once and the clip starts as the whole screen;
 * afterwards the pass and the clip are as before. Other masks may begin and end there too. */
#define MORF__MASK_RECORDS 3 /* besides what makes the alpha */
#define MORF__MASK_DEPTH 16  /* begun and not ended, of all sorts together */

enum morf__masking { MORF__MASK_OFF, MORF__MASK_ON, MORF__MASK_INVERT };

/* Private: what a pen puts aside meanwhile. */
typedef struct morf__mask {
    morf__stream *stream;
    bool (*admit)(morf_pen *pen, unsigned object, unsigned pri);
    void (*show_rect)(morf_pen *pen, enum morf_figure figure, const morf_coord rect[4]);
    morf_area clip;
    uint16_t pass;
    uint8_t masking;
} morf__mask;

/* For a shape's `mask`. If true, set pen->origin, begin the shape and put its fill, with no
 * morf__visit and no change to the look. */
bool morf__mask_begin(morf_pen *pen, morf__mask *mask, unsigned object, enum morf__masking masking);

/* For `matte`. If true, visit and draw the matte's objects, with their windows, as ever. A watcher
 * is not shown them here. */
bool morf__matte_begin(morf_pen *pen, morf__mask *mask, unsigned object,
                       enum morf__masking masking);

void morf__mask_apply(morf_pen *pen, const morf__mask *mask);
void morf__mask_end(morf_pen *pen);

/* Begins and applies the true outline of a window from a space's origin to (x, y), besides the
 * scissor of morf__window_in; morf__mask_end ends it. While it is upright it takes no records. */
#define MORF__WINDOW_RECORDS (MORF__MASK_RECORDS + MORF__RECT_RECORDS)
void morf__mask_window(morf_pen *pen, unsigned object, const morf__space *space, morf_fixed x,
                       morf_fixed y);

/* A pivot's `stretch` and `skew`. Call it after morf__space_turn. It may change the space's scale,
 * so multiply that by a `magni`, and never replace it. */
void morf__space_stretch(morf__space *space, morf_fixed x, morf_fixed y, morf_angle skew);

MORF_END_DECLS

#endif
