/* Seeded random shapes and masks. Freestanding, so that other CPUs draw the same ones. */
#ifndef TESTS_SHAPE_FIGURES_H
#define TESTS_SHAPE_FIGURES_H

#include "morf_shape.h"
#include "raster/scenes.h"

enum figure_kind {
    FIGURE_RECT,
    FIGURE_TURNED,
    FIGURE_ELLIPSE,
    FIGURE_ARC,
    FIGURE_PATH,
    FIGURE_KINDS
};

enum { FIGURE_WIDTH = 96, FIGURE_HEIGHT = 64, FIGURE_VERTICES = 7 };

/* One paint. It points into itself, so it cannot be copied. */
struct figure {
    enum figure_kind kind;
    enum morf__part part;
    morf__shape shape;
    morf__gradient gradient;
    morf__color_stop stops[MORF__STOPS_MAX];
    morf_fixed vertices[2 * FIGURE_VERTICES];
};

/* Starts a pen on a list, in its one pass. */
void figure_start_pen(morf_pen *pen, morf_prim *prims);

/* Visits an object, and makes it an opaque outline near the screen. A wild one has numbers of any
 * size, up to the limits. */
void figure_make(struct figure *figure, morf_pen *pen, enum figure_kind kind, bool wild,
                 uint32_t *seed);

void figure_add_gradient(struct figure *figure, bool wild, uint32_t *seed);

void figure_put(morf_pen *pen, const struct figure *figure);

/* A scene is a seed for each of its steps: a paint, another primitive, a scissor or a mask. `nudge`
 * moves the ends of its arcs. */
enum { FIGURE_STEPS = 10, FIGURE_PRIMS = FIGURE_STEPS * 24 };
struct figure_scene {
    uint32_t steps[FIGURE_STEPS];
    morf_angle nudge;
    bool wild;
};

void figure_make_scene(struct figure_scene *scene, uint32_t *seed);

/* Writes up to FIGURE_PRIMS records, and returns how many. */
size_t figure_make_list(morf_prim *prims, const struct figure_scene *scene,
                        const struct scene_art *art);

#endif
