/* Points, matrices, cubic curves and eases. */
#ifndef GEN_LOTTIE_GEOMETRY_H
#define GEN_LOTTIE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#define RADIANS_PER_DEGREE (M_PI / 180)

struct xy {
    double x, y;
};

static inline struct xy xy_add(struct xy a, struct xy b)
{
    return (struct xy){a.x + b.x, a.y + b.y};
}

static inline struct xy xy_mix(struct xy from, struct xy to, double share)
{
    return (struct xy){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double xy_distance(struct xy a, struct xy b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* A NaN gives `low`. */
static inline double held_within(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

/* Takes (x, y) to (xx x + xy y + x, yx x + yy y + y). */
struct matrix {
    double xx, xy, yx, yy, x, y;
};

struct matrix matrix_move(double x, double y);
struct matrix matrix_scale(double x, double y);
struct matrix matrix_turn(double degrees); /* clockwise */
struct matrix matrix_skew(double degrees);
/* Applies `inner` first. */
struct matrix matrix_times(struct matrix outer, struct matrix inner);
struct matrix matrix_inverse(struct matrix matrix);
struct matrix matrix_unmoved(struct matrix matrix);
struct xy matrix_apply(struct matrix matrix, struct xy point);
double matrix_determinant(struct matrix matrix);
/* The mean enlargement of lengths. */
double matrix_size(struct matrix matrix);
/* Whether circles stay circles, to within this fraction. */
bool matrix_keeps_shape(struct matrix matrix, double tolerance);
bool matrix_is_upright(struct matrix matrix);

struct cubic {
    struct xy points[4];
};

struct cubic cubic_part(const struct cubic *cubic, double from, double to);

enum { RULER_CHORDS = 48 };

/* A cubic with the lengths from its start to evenly spaced values of t. */
struct ruler {
    struct cubic cubic;
    double lengths[RULER_CHORDS + 1];
};

void ruler_measure(struct ruler *ruler, struct cubic cubic);
double ruler_find(const struct ruler *ruler, double length);
/* The point at a share of the length. Beyond the ends the curve goes straight on. */
struct xy ruler_point(const struct ruler *ruler, double share);

/* CSS's cubic-bezier. Zero is linear. */
struct easing {
    struct xy first, second;
};

bool easing_is_linear(struct easing easing);
double easing_at(struct easing easing, double x);
/* A part, stretched to be a whole. */
struct easing easing_part(struct easing easing, double from, double to);
/* Whether it is within a script's limits. */
bool easing_is_writable(struct easing easing);

#endif
