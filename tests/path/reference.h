/* A plain and slow renderer of figures, in floating point, that samples each pixel many times. */
#ifndef TESTS_PATH_REFERENCE_H
#define TESTS_PATH_REFERENCE_H

#include "path/figure.h"

/* Samples to a pixel's side. One more pixel is kept all round the picture. */
enum { SAMPLES = 32, SAMPLED_SIDE = SIDE + 2 };

struct samples {
    uint32_t rows[SAMPLED_SIDE * SAMPLES][SAMPLED_SIDE]; /* the left one in the lowest bit */
};

struct samples *sample_figure(struct arena *arena, const struct figure *figure);

/* From 0 to 1, with every edge moved out by so many samples, or in if that is negative. */
double sampled_coverage(const struct samples *samples, int x, int y, int outwards);

#endif
