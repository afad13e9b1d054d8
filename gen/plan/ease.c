/* Bézier eases as tables of knots. */
#include <math.h>

#include "plan/passes.h"

/* Half of the language's 0.2%. */
#define TOLERANCE 0.001

static double bezier(double first, double second, double t)
{
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

struct range ease_range(const struct ease *ease)
{
    enum { SAMPLES = 64 };
    struct range range = {0, 1};
    if (!ease || ease->kind != EASE_BEZIER ||
        (fmin(ease->y1, ease->y2) >= 0 && fmax(ease->y1, ease->y2) <= 1))
        return range;
    for (int i = 1; i < SAMPLES; i++)
        range_include(&range, bezier(ease->y1, ease->y2, (double)i / SAMPLES));
    /* For what falls between the samples. */
    range.low -= fmin(ease->y1, ease->y2) < 0 ? 0.01 : 0;
    range.high += 0.01;
    return range;
}

static bool chord_fits(const struct ease *ease, double start, double end)
{
    enum { PROBES = 24 };
    double x0 = bezier(ease->x1, ease->x2, start), y0 = bezier(ease->y1, ease->y2, start);
    double width = bezier(ease->x1, ease->x2, end) - x0;
    double height = bezier(ease->y1, ease->y2, end) - y0;
    for (int i = 1; i < PROBES; i++) {
        double t = start + (end - start) * i / PROBES;
        double along = width > 0 ? (bezier(ease->x1, ease->x2, t) - x0) / width : 0;
        if (fabs(y0 + along * height - bezier(ease->y1, ease->y2, t)) > TOLERANCE)
            return false;
    }
    return true;
}

static double longest_chord(const struct ease *ease, double start)
{
    if (chord_fits(ease, start, 1))
        return 1;
    double fits = start + TOLERANCE / 64, too_long = 1;
    for (int i = 0; i < 16; i++) {
        double middle = (fits + too_long) / 2;
        *(chord_fits(ease, start, middle) ? &fits : &too_long) = middle;
    }
    return fmin(fits, 1);
}

/* The curve's y at an x. Where it is upright, even rounding x makes a difference to that. */
static morf__knot knot_at(const struct ease *ease, morf__progress x)
{
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double middle = (low + high) / 2;
        *(bezier(ease->x1, ease->x2, middle) * MORF__DONE < x ? &low : &high) = middle;
    }
    return (morf__knot){x, (morf__progress)lround(bezier(ease->y1, ease->y2, high) * MORF__DONE)};
}

size_t plan_ease(struct plan *plan, const struct ease *ease)
{
    /* Curves that agree to six digits are one, as their tables' names would be. */
    const char *key =
        arena_printf(plan->arena, "%.6g %.6g %.6g %.6g", ease->x1, ease->y1, ease->x2, ease->y2);
    size_t index = map_intern_name(plan->arena, &plan->known_eases, key, plan->eases.count);
    if (index < plan->eases.count)
        return index;
    struct ease_plan *table = APPEND(plan->arena, plan->eases);
    table->ease = *ease;
    *APPEND(plan->arena, table->knots) = (morf__knot){0, 0};
    double t = 0;
    while (t < 1) {
        t = longest_chord(ease, t);
        morf__progress x = (morf__progress)lround(bezier(ease->x1, ease->x2, t) * MORF__DONE);
        if (x > table->knots.at[table->knots.count - 1].x && x < MORF__DONE)
            *APPEND(plan->arena, table->knots) = knot_at(ease, x);
    }
    *APPEND(plan->arena, table->knots) = (morf__knot){MORF__DONE, MORF__DONE};
    return index;
}
