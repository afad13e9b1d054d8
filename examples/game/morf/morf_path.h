/* The vector rasterizer: outlines in, coverage out. It knows nothing of paints or pixel formats.
 *
 * The descriptions here are made on the stack for one call. Each names the code that it needs by a
 * pointer, so that a program links only the outlines, and the ways to cut them, that it uses. */
#ifndef MORF_PATH_H
#define MORF_PATH_H

#include "morf_base.h"

MORF_BEGIN_DECLS

typedef struct morf__path morf__path;
typedef struct morf__stroke morf__stroke;
struct morf__cells;
struct morf__tracer;
struct morf__stroker;

/* Takes a shape's own (u, v) to (x + xx u + xy v, y + yx u + yy v) on the screen, where pixel
 * (0, 0) is the square from (0, 0) to (1, 1). */
typedef struct morf__affine {
    morf_fixed xx, xy, yx, yy;
    morf_coord x, y;
} morf__affine;

/* An outline and its place. `trace` is the morf__trace function named as the member of `as`. */
struct morf__path {
    void (*trace)(const morf__path *path, struct morf__tracer *tracer);
    morf__affine place;
    union {
        struct {
            const uint16_t *from, *to; /* see morf_path_data.h. `to` is NULL if nothing morphs */
            morf_fixed progress;       /* 0 is `from` and 1 is `to`; it may overshoot */
        } data;
        struct {
            /* Pairs of morf_fixed, of any alignment: `together` pairs, then `gap` bytes of
             * something else, and so on. With no gap, `together` does not matter. */
            const void *vertices;
            uint16_t count, together, gap;
        } polyline;
        struct {
            morf_fixed width, height; /* a negative one mirrors; zero draws nothing */
            morf_fixed radii[4];      /* from the top left; they are shrunk to fit here */
        } rect;
        struct {
            morf_fixed width, height;
        } ellipse;
        struct {
            morf_fixed radius;
            morf_angle from, to;
        } arc; /* a pie when filled, and the curve alone when stroked */
    } as;
};

void morf__trace_data(const morf__path *path, struct morf__tracer *tracer);
void morf__trace_polyline(const morf__path *path, struct morf__tracer *tracer);
void morf__trace_rect(const morf__path *path, struct morf__tracer *tracer);
void morf__trace_ellipse(const morf__path *path, struct morf__tracer *tracer);
void morf__trace_arc(const morf__path *path, struct morf__tracer *tracer);

enum morf__rule { MORF__NONZERO, MORF__EVENODD };
enum morf__cap { MORF__CAP_BUTT, MORF__CAP_ROUND, MORF__CAP_SQUARE };
enum morf__join { MORF__JOIN_MITER, MORF__JOIN_ROUND, MORF__JOIN_BEVEL };

#define MORF__DASHES_MAX 8

/* Lengths are the shape's own, and stretch with it. */
struct morf__stroke {
    morf_fixed width, miter_limit;
    uint8_t cap, join;

    /* morf__cut_stroke; or NULL for the whole outline, and then the rest is not read. */
    void (*cut)(const morf__path *path, struct morf__stroker *stroker);
    morf_fixed trim_from, trim_to, trim_offset; /* fractions of the whole length: 0, 1, 0 is all */
    morf_fixed dash_offset, dashes[MORF__DASHES_MAX];
    uint8_t dash_count; /* 0 for none. An odd count repeats, as in SVG */
};

/* Trims, and then dashes what is left. */
void morf__cut_stroke(const morf__path *path, struct morf__stroker *stroker);

/* Where coverage goes. Each pixel of `area` comes at most once, and one that does not come is not
 * covered. A pixel's coverage depends on neither the area nor the size of the scratch memory. */
typedef struct morf__canvas morf__canvas;
struct morf__canvas {
    morf_area area; /* within 0 to MORF_SCREEN_MAX */
    /* `count` pixels of a row. `levels` are from 0 to 128, or NULL if all are 128. */
    void (*span)(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels);
    uint32_t *scratch;
    size_t scratch_words; /* any number from MORF__SCRATCH_MIN up; too few only cost time */
    /* Paints a grid of cells in place of spans, and clears them. May be NULL. */
    void (*paint_cells)(morf__canvas *canvas, const struct morf__cells *cells);
};

/* Whether `paint_cells` is heeded. A grid pays only where vectors pass quickly over clear cells. */
#ifdef __x86_64__
#define MORF__HAS_GRIDS 1
#else
#define MORF__HAS_GRIDS 0
#endif

#define MORF__SCRATCH_MIN 64

void morf__fill_path(const morf__path *path, enum morf__rule rule, morf__canvas *canvas);
void morf__stroke_path(const morf__path *path, const morf__stroke *stroke, morf__canvas *canvas);

/* Pixels of the largest screen, outside which nothing is covered. They may be empty. */
morf_area morf__fill_bounds(const morf__path *path);
morf_area morf__stroke_bounds(const morf__path *path, const morf__stroke *stroke);

MORF_END_DECLS

#endif
