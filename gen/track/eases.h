/* Bézier eases as tables: of knots for unrolled machines, and of parabolas for tracks that are
 * played from rows, in code or in a bank. */
#ifndef GEN_TRACK_EASES_H
#define GEN_TRACK_EASES_H

#include "base/range.h"
#include "model/script.h"
#include "morf_curve.h"

/* An ease as tables take it. */
struct curve_plan {
    struct ease ease;
    uint32_t number; /* as morf__curve takes it */
    size_t piece_count;
    double steepness;
};

/* An ease as unrolled machines take it. */
struct ease_plan {
    struct ease ease;
    LIST(morf__knot) knots;
};

/* Start one as `{.arena = arena}`. Equal eases are stored once. */
struct ease_tables {
    struct arena *arena;
    LIST(struct ease_plan) knotted;
    LIST(struct curve_plan) curves;
    LIST(morf__parabola) pieces; /* of all the curves */
    struct map known_knotted, known_curves;
};

/* The lowest and highest progress of an ease, which may be NULL. */
struct range ease_range(const struct ease *ease);

/* The index in `knotted` of a Bézier ease, which is added the first time. */
size_t plan_ease(struct ease_tables *tables, const struct ease *ease);

/* Any ease as pieces, which are added the first time. */
struct curve_plan plan_curve(struct ease_tables *tables, const struct ease *ease);

#endif
