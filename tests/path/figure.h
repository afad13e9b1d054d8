/* Something for the vector rasterizer to draw, random ones, and their coverage. */
#ifndef TESTS_PATH_FIGURE_H
#define TESTS_PATH_FIGURE_H

#include "morf_path.h"
#include "path/path.h"

/* The side of the picture, in pixels; and the level of a pixel that is all covered. */
enum { SIDE = 48, FULL = 128 };

struct figure {
    morf__path path;
    morf__stroke stroke;
    bool stroked;
    enum morf__rule rule;
    const struct morf_prim *record; /* if set, the shape that is drawn for it */
    struct path from, to;           /* what the path's data was made from */
};

struct coverage {
    uint8_t at[SIDE][SIDE];
    long spans;
};

/* A nonzero fill of SVG path data, in the screen's own units. */
struct figure filled(struct arena *arena, const char *data);

/* With butt caps, and miters up to 4. */
struct figure stroked(struct arena *arena, const char *data, double width);

void set_dashes(struct figure *figure, double on, double off, double offset);
void set_trim(struct figure *figure, double from, double to, double offset);

/* Any outline in any place, mostly within the picture. */
struct figure random_fill(struct arena *arena, uint32_t *seed);
struct figure random_stroke(struct arena *arena, uint32_t *seed, bool cut);

/* Drawn by the small code for one line. A wild one has numbers up to the limits. */
struct figure random_line(struct arena *arena, uint32_t *seed, bool wild);

/* Adds one area to a picture that is clear there. Aborts if a span breaks the canvas's rules. */
void draw_area(const struct figure *figure, morf_area area, size_t scratch_words,
               struct coverage *coverage);

struct coverage draw_whole(const struct figure *figure);

morf_area figure_bounds(const struct figure *figure);

/* In pixels. */
double covered_area(const struct coverage *coverage);

#endif
