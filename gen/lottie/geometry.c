#include "lottie/geometry.h"

#include <stddef.h>

#define EASE_Y_MAX 8

struct matrix matrix_move(double x, double y)
{
    return (struct matrix){1, 0, 0, 1, x, y};
}

struct matrix matrix_scale(double x, double y)
{
    return (struct matrix){x, 0, 0, y, 0, 0};
}

struct matrix matrix_turn(double degrees)
{
    double cosine = cos(degrees * RADIANS_PER_DEGREE), sine = sin(degrees * RADIANS_PER_DEGREE);
    return (struct matrix){cosine, -sine, sine, cosine, 0, 0};
}

struct matrix matrix_skew(double degrees)
{
    return (struct matrix){1, tan(degrees * RADIANS_PER_DEGREE), 0, 1, 0, 0};
}

struct matrix matrix_times(struct matrix outer, struct matrix inner)
{
    struct xy origin = matrix_apply(outer, (struct xy){inner.x, inner.y});
    return (struct matrix){outer.xx * inner.xx + outer.xy * inner.yx,
                           outer.xx * inner.xy + outer.xy * inner.yy,
                           outer.yx * inner.xx + outer.yy * inner.yx,
                           outer.yx * inner.xy + outer.yy * inner.yy,
                           origin.x,
                           origin.y};
}

struct matrix matrix_inverse(struct matrix matrix)
{
    double share = 1 / matrix_determinant(matrix);
    struct matrix linear = {
        matrix.yy * share, -matrix.xy * share, -matrix.yx * share, matrix.xx * share, 0, 0};
    return matrix_times(linear, matrix_move(-matrix.x, -matrix.y));
}

struct matrix matrix_unmoved(struct matrix matrix)
{
    matrix.x = matrix.y = 0;
    return matrix;
}

struct xy matrix_apply(struct matrix matrix, struct xy point)
{
    return (struct xy){matrix.xx * point.x + matrix.xy * point.y + matrix.x,
                       matrix.yx * point.x + matrix.yy * point.y + matrix.y};
}

double matrix_determinant(struct matrix matrix)
{
    return matrix.xx * matrix.yy - matrix.xy * matrix.yx;
}

double matrix_size(struct matrix matrix)
{
    return sqrt(fabs(matrix_determinant(matrix)));
}

bool matrix_keeps_shape(struct matrix matrix, double tolerance)
{
    double sign = matrix_determinant(matrix) < 0 ? -1 : 1;
    return hypot(matrix.xx - sign * matrix.yy, matrix.xy + sign * matrix.yx) <=
           tolerance * matrix_size(matrix);
}

bool matrix_is_upright(struct matrix matrix)
{
    return fabs(matrix.xy) + fabs(matrix.yx) <= 1e-6 * matrix_size(matrix);
}

/* De Casteljau's steps, each with a t of its own. */
static struct xy blossom(const struct cubic *cubic, double first, double second, double third)
{
    const struct xy *points = cubic->points;
    struct xy a = xy_mix(points[0], points[1], first), b = xy_mix(points[1], points[2], first),
              c = xy_mix(points[2], points[3], first);
    return xy_mix(xy_mix(a, b, second), xy_mix(b, c, second), third);
}

static struct xy cubic_at(const struct cubic *cubic, double t)
{
    const struct xy *p = cubic->points;
    double s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
    return (struct xy){a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                       a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y};
}

struct cubic cubic_part(const struct cubic *cubic, double from, double to)
{
    return (struct cubic){{blossom(cubic, from, from, from), blossom(cubic, from, from, to),
                           blossom(cubic, from, to, to), blossom(cubic, to, to, to)}};
}

void ruler_measure(struct ruler *ruler, struct cubic cubic)
{
    ruler->cubic = cubic;
    ruler->lengths[0] = 0;
    struct xy last = cubic.points[0];
    for (size_t i = 1; i <= RULER_CHORDS; i++) {
        struct xy next = cubic_at(&cubic, (double)i / RULER_CHORDS);
        ruler->lengths[i] = ruler->lengths[i - 1] + xy_distance(last, next);
        last = next;
    }
}

double ruler_find(const struct ruler *ruler, double length)
{
    size_t chord = 0;
    while (chord + 1 < RULER_CHORDS && ruler->lengths[chord + 1] < length)
        chord++;
    double start = (double)chord / RULER_CHORDS, wanted = length - ruler->lengths[chord];
    double share = held_within(wanted / (ruler->lengths[chord + 1] - ruler->lengths[chord]), 0, 1);
    /* Speed changes along a chord, most of all beside a handle of no length. */
    struct xy from = cubic_at(&ruler->cubic, start);
    for (int i = 0; i < 3 && share > 0 && share < 1; i++) {
        double gone = xy_distance(from, cubic_at(&ruler->cubic, start + share / RULER_CHORDS));
        share = held_within(share * pow(wanted / gone, 0.7), 0, 1);
    }
    return start + share / RULER_CHORDS;
}

struct xy ruler_point(const struct ruler *ruler, double share)
{
    double total = ruler->lengths[RULER_CHORDS];
    if (share >= 0 && share <= 1)
        return cubic_at(&ruler->cubic, ruler_find(ruler, share * total));
    struct xy end = ruler->cubic.points[share < 0 ? 0 : 3];
    struct xy near = cubic_at(&ruler->cubic, share < 0 ? 0.001 : 0.999);
    double step = xy_distance(end, near), beyond = (share < 0 ? -share : share - 1) * total;
    return step > 0 ? xy_mix(end, near, -beyond / step) : end;
}

bool easing_is_linear(struct easing easing)
{
    return easing.first.x == easing.first.y && easing.second.x == easing.second.y;
}

static struct cubic curve_of(struct easing easing)
{
    return (struct cubic){{{0, 0}, easing.first, easing.second, {1, 1}}};
}

/* Newton's method, kept within a bracket. */
static double solve_for_t(struct easing easing, double x)
{
    double c = 3 * easing.first.x, b = 3 * easing.second.x - 2 * c, a = 1 - c - b;
    double low = 0, high = 1, t = x;
    for (int i = 0; i < 48; i++) {
        double error = ((a * t + b) * t + c) * t - x;
        if (fabs(error) < 1e-11)
            break;
        *(error < 0 ? &low : &high) = t;
        t -= error / ((3 * a * t + 2 * b) * t + c);
        t = t > low && t < high ? t : (low + high) / 2;
    }
    return t;
}

double easing_at(struct easing easing, double x)
{
    if (easing_is_linear(easing))
        return x;
    struct cubic curve = curve_of(easing);
    return cubic_at(&curve, solve_for_t(easing, x)).y;
}

struct easing easing_part(struct easing easing, double from, double to)
{
    struct cubic whole = curve_of(easing);
    struct cubic cut = cubic_part(&whole, solve_for_t(easing, from), solve_for_t(easing, to));
    struct xy start = cut.points[0], end = cut.points[3], handles[2];
    for (size_t i = 0; i < 2; i++) {
        handles[i].x = held_within((cut.points[i + 1].x - start.x) / (end.x - start.x), 0, 1);
        handles[i].y = (cut.points[i + 1].y - start.y) / (end.y - start.y);
    }
    return (struct easing){handles[0], handles[1]};
}

bool easing_is_writable(struct easing easing)
{
    return fabs(easing.first.y) <= EASE_Y_MAX && fabs(easing.second.y) <= EASE_Y_MAX;
}
