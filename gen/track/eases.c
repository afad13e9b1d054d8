#include "track/eases.h"

#include <math.h>
#include <stdlib.h>

/* Half of the language's 0.2%. */
#define TOLERANCE 0.001

/* With what paces and coarse progress add, this too stays within the language. */
#define PIECE_TOLERANCE 0.0013

/* Those two, for a curve that is `fine`. */
#define FINE_TOLERANCE 0.0002
#define FINE_PIECE_TOLERANCE 0.0003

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
        if (fabs(y0 + along * height - bezier(ease->y1, ease->y2, t)) >
            (ease->is_fine ? FINE_TOLERANCE : TOLERANCE))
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

static double y_at(const struct ease *ease, double x)
{
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double middle = (low + high) / 2;
        *(bezier(ease->x1, ease->x2, middle) < x ? &low : &high) = middle;
    }
    return x < 1 ? bezier(ease->y1, ease->y2, high) : 1;
}

/* Where a curve is upright, even rounding x makes a difference to its y. */
static morf__knot knot_at(const struct ease *ease, morf__progress x)
{
    return (morf__knot){x, (morf__progress)lround(y_at(ease, (double)x / MORF__DONE) * MORF__DONE)};
}

size_t plan_ease(struct ease_tables *tables, const struct ease *ease)
{
    /* Curves that agree to six digits are one, as their tables' names would be. */
    const char *key = arena_printf(tables->arena, "%.6g %.6g %.6g %.6g %d", ease->x1, ease->y1,
                                   ease->x2, ease->y2, ease->is_fine);
    size_t index =
        map_intern_name(tables->arena, &tables->known_knotted, key, tables->knotted.count);
    if (index < tables->knotted.count)
        return index;
    struct ease_plan *table = APPEND(tables->arena, tables->knotted);
    table->ease = *ease;
    *APPEND(tables->arena, table->knots) = (morf__knot){0, 0};
    double t = 0;
    while (t < 1) {
        t = longest_chord(ease, t);
        morf__progress x = (morf__progress)lround(bezier(ease->x1, ease->x2, t) * MORF__DONE);
        if (x > table->knots.at[table->knots.count - 1].x && x < MORF__DONE)
            *APPEND(tables->arena, table->knots) = knot_at(ease, x);
    }
    *APPEND(tables->arena, table->knots) = (morf__knot){MORF__DONE, MORF__DONE};
    return index;
}

/* The parabola through the ends and the middle of a part of the curve, bent no further than keeps
 * it within `bounds`. Gives whether it is near enough. */
static bool fit_piece(const struct ease *ease, struct range bounds, morf__parabola *piece)
{
    enum { PROBES = 16, FINER = 1 << (MORF__PARABOLA_SLOPE_BITS - MORF__PARABOLA_START_BITS) };
    double width = ldexp(1, -piece->halvings), x = (double)piece->end / MORF__DONE - width;
    double unit = 1 << MORF__PARABOLA_START_BITS;
    double first = round(y_at(ease, x) * unit), last = round(y_at(ease, x + width) * unit);
    double handle = 2 * y_at(ease, x + width / 2) * unit - (first + last) / 2;
    handle = fmin(fmax(handle, bounds.low * unit), bounds.high * unit);
    double slope = trunc(2 * (handle - first) * FINER), bend = (last - first) * FINER - slope;
    piece->start = (int16_t)first;
    if (fmax(fabs(slope), fabs(bend)) > INT16_MAX)
        return false;
    piece->slope = (int16_t)slope;
    piece->bend = (int16_t)bend;
    /* An upright end strays most close to itself, so the probes crowd towards the ends. */
    for (int i = 1; i < PROBES; i++) {
        double t = (1 - cos(M_PI * i / PROBES)) / 2;
        double y = (first + (slope + bend * t) * t / FINER) / unit;
        if (fabs(y - y_at(ease, x + t * width)) >
            (ease->is_fine ? FINE_PIECE_TOLERANCE : PIECE_TOLERANCE))
            return false;
    }
    return true;
}

static void add_pieces(struct ease_tables *tables, struct curve_plan *curve)
{
    /* No two ticks of the longest morf are this close. */
    enum { HALVINGS_MAX = 24 };
    struct range bounds = ease_range(&curve->ease);
    for (morf__progress start = 0; start < MORF__DONE;) {
        morf__parabola piece;
        int halvings = start ? MORF__PROGRESS_BITS - __builtin_ctz((unsigned)start) : 0;
        do {
            piece = (morf__parabola){.end = start + (MORF__DONE >> halvings),
                                     .halvings = (uint16_t)halvings};
        } while (!fit_piece(&curve->ease, bounds, &piece) && halvings++ < HALVINGS_MAX);
        *APPEND(tables->arena, tables->pieces) = piece;
        double slope = fmax(abs(piece.slope), abs(piece.slope + 2 * piece.bend));
        curve->steepness =
            fmax(curve->steepness, ldexp(slope, piece.halvings - MORF__PARABOLA_SLOPE_BITS));
        start = piece.end;
    }
}

struct curve_plan plan_curve(struct ease_tables *tables, const struct ease *ease)
{
    if (!ease || ease->kind == EASE_LINEAR)
        return (struct curve_plan){0};
    const double key[] = {ease->kind, ease->x1,    ease->y1,     ease->x2,
                          ease->y2,   ease->steps, ease->is_fine};
    size_t index = map_find(&tables->known_curves, key, sizeof key);
    if (index != NONE)
        return tables->curves.at[index];
    map_intern(tables->arena, &tables->known_curves, arena_copy(tables->arena, key, sizeof key),
               sizeof key, tables->curves.count);
    size_t first = tables->pieces.count;
    struct curve_plan curve = {.ease = *ease, .number = (uint32_t)first + 1};
    if (ease->kind == EASE_STEPS)
        *APPEND(tables->arena, tables->pieces) = (morf__parabola)MORF__STEPS((uint16_t)ease->steps);
    else
        add_pieces(tables, &curve);
    curve.piece_count = tables->pieces.count - first;
    return *APPEND(tables->arena, tables->curves) = curve;
}
