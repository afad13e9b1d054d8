/* Colours and gradients as varyings. Channels run from 0 to 255. */
#ifndef GEN_LOTTIE_PAINTS_H
#define GEN_LOTTIE_PAINTS_H

#include "lottie/keys.h"

/* A plain colour is just these. */
enum { COLOR_ALPHA = 3, COLOR_NUMBERS };

/* A gradient is these, and then its stops. For a radial one, the two points are the centre and the
 * focus; a linear one has a negative radius. */
enum { GRADIENT_START, GRADIENT_END = 2, GRADIENT_RADIUS = 4, GRADIENT_STOPS };
enum { STOP_NUMBERS = 1 + COLOR_NUMBERS }; /* the offset comes first */

bool style_has_gradient(const json_t *style);

/* The paint of a fill or stroke, without its opacity. `matrix` places a gradient, whose points then
 * count from `origin`. */
struct varying *paint_read(const struct clock *clock, const json_t *style, struct matrix matrix,
                           struct varying *origin);

struct varying *paint_of_solid(struct importer *importer, const json_t *layer);

struct varying *paint_faded(struct varying *paint, double opacity);

#endif
