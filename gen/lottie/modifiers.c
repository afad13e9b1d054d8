/* What changes an outline: a matrix, rounded corners, and a trim that no `trim` line can do. */
#include <string.h>

#include "lottie/outlines.h"

static void transform(struct varying *self, struct moment moment, struct numbers *out)
{
    struct matrix matrix;
    memcpy(&matrix, varying_at(self->inputs[1], moment)->at, sizeof matrix);
    const struct numbers *in = varying_at(self->inputs[0], moment);
    const struct vertex *from = (const struct vertex *)in->at;
    struct vertex *to = (struct vertex *)numbers_extend(self->importer, out, in->count);
    for (size_t i = 0; i < in->count / VERTEX_NUMBERS; i++)
        to[i] =
            (struct vertex){from[i].begins, matrix_apply(matrix, from[i].at),
                            matrix_apply(matrix, from[i].in), matrix_apply(matrix, from[i].out)};
}

struct varying *outline_transformed(struct varying *outline, struct varying *matrix)
{
    return DERIVE(transform, outline, matrix);
}

struct varying *outline_mapped(struct varying *outline, struct matrix matrix)
{
    return outline_transformed(outline, CONSTANT(outline->importer, matrix.xx, matrix.xy, matrix.yx,
                                                 matrix.yy, matrix.x, matrix.y));
}

/* Where a corner's curve leaves the side towards a neighbour: half way along it at most. */
static struct xy corner_end(struct xy corner, struct xy neighbour, double radius)
{
    return xy_mix(corner, neighbour, held_within(radius / xy_distance(corner, neighbour), 0, 0.5));
}

static void round_corners(struct varying *self, struct moment moment, struct numbers *out)
{
    struct importer *importer = self->importer;
    double radius = input_number(self, 1, moment);
    const struct numbers *in = varying_at(self->inputs[0], moment);
    for (struct contour contour = {0}; next_contour(in, &contour) && !importer->failed;) {
        for (size_t i = 0; i < contour.count; i++) {
            struct vertex old = contour.vertices[i];
            bool is_end = !contour.is_closed && (i == 0 || i + 1 == contour.count);
            if (is_end || xy_distance(old.at, old.in) + xy_distance(old.at, old.out) > 1e-6) {
                *add_vertex(importer, out, old.at) = old;
                continue;
            }
            struct xy before = contour.vertices[(i + contour.count - 1) % contour.count].at;
            struct xy after = contour.vertices[(i + 1) % contour.count].at;
            struct vertex *vertex = add_vertex(importer, out, corner_end(old.at, before, radius));
            vertex->begins = old.begins;
            vertex->out = xy_mix(vertex->at, old.at, QUARTER_HANDLE);
            vertex = add_vertex(importer, out, corner_end(old.at, after, radius));
            vertex->in = xy_mix(vertex->at, old.at, QUARTER_HANDLE);
        }
    }
}

struct varying *outline_rounded(struct varying *outline, struct varying *radius)
{
    return varying_is(radius, 0) ? outline : DERIVE(round_corners, outline, radius);
}

enum { WORK_PER_RULER = 8 * RULER_CHORDS };

/* The rulers of the outline's segments, in order. They are kept while the outline stays still. */
struct measures {
    LIST(struct ruler) rulers;
    double total;
};

static void measure(struct varying *outline, struct moment moment, struct measures *measures)
{
    struct importer *importer = outline->importer;
    const struct numbers *value = varying_at(outline, moment);
    size_t count = 0;
    measures->total = 0;
    for (struct contour contour = {0}; next_contour(value, &contour);) {
        for (size_t i = 0; i < contour_segments(contour) && !importer->failed; i++, count++) {
            struct cubic cubic = contour_segment(contour, i);
            if (count == measures->rulers.count) {
                importer_hold(importer, 3 * sizeof(struct ruler));
                APPEND(importer->arena, measures->rulers);
            }
            struct ruler *ruler = &measures->rulers.at[count];
            double moved = 0;
            for (size_t k = 0; k < COUNT_OF(cubic.points); k++)
                moved += xy_distance(cubic.points[k], ruler->cubic.points[k]);
            if (moved != 0 && importer_spend(importer, WORK_PER_RULER))
                ruler_measure(ruler, cubic);
            measures->total += ruler->lengths[RULER_CHORDS];
        }
    }
}

static void add_piece(struct importer *importer, struct numbers *out, const struct ruler *ruler,
                      double from, double to, bool goes_on)
{
    double length = ruler->lengths[RULER_CHORDS];
    struct cubic piece = cubic_part(&ruler->cubic, from > 0 ? ruler_find(ruler, from) : 0,
                                    to < length ? ruler_find(ruler, to) : 1);
    if (cubic_is_line(&ruler->cubic)) {
        piece.points[1] = piece.points[0];
        piece.points[2] = piece.points[3];
    }
    if (!goes_on)
        add_vertex(importer, out, piece.points[0])->begins = BEGINS_OPEN;
    ((struct vertex *)(out->at + out->count))[-1].out = piece.points[1];
    add_vertex(importer, out, piece.points[3])->in = piece.points[2];
}

/* Adds what lies between two distances. With `goes_on` it continues the last contour. */
static void add_stretch(struct importer *importer, struct numbers *out, const struct numbers *in,
                        const struct ruler *ruler, struct xy stretch, bool goes_on)
{
    double start = 0;
    for (struct contour contour = {0}; next_contour(in, &contour); goes_on = false) {
        for (size_t i = 0; i < contour_segments(contour); i++, ruler++) {
            double end = start + ruler->lengths[RULER_CHORDS];
            if (end > stretch.x && start < stretch.y) {
                add_piece(importer, out, ruler, stretch.x - start, stretch.y - start, goes_on);
                goes_on = true;
            }
            start = end;
        }
    }
}

static void trim_outline(struct varying *self, struct moment moment, struct numbers *out)
{
    struct importer *importer = self->importer;
    struct measures *measures = *(struct measures *const *)self->detail;
    double from = held_within(input_number(self, 1, moment), 0, 1);
    double to = held_within(input_number(self, 2, moment), 0, 1), share = fabs(to - from);
    double start = fmin(from, to) + input_number(self, 3, moment);
    start -= floor(start);
    measure(self->inputs[0], moment, measures);
    const struct numbers *in = varying_at(self->inputs[0], moment);
    if (importer->failed || share < 1e-9)
        return;
    if (share > 1 - 1e-9) {
        memcpy(numbers_extend(importer, out, in->count), in->at, in->count * sizeof(double));
        return;
    }
    double total = measures->total, end = start + share;
    add_stretch(importer, out, in, measures->rulers.at, (struct xy){start * total, end * total},
                false);
    struct contour first = {0};
    bool is_ring =
        next_contour(in, &first) && first.is_closed && first.count * VERTEX_NUMBERS == in->count;
    if (end > 1)
        add_stretch(importer, out, in, measures->rulers.at, (struct xy){0, (end - 1) * total},
                    is_ring && out->count);
}

struct varying *outline_trimmed(struct varying *outline, const struct trim *trim)
{
    struct measures *measures = NEW(outline->importer->arena, struct measures, 1);
    return varying_derive(trim_outline, INPUTS(outline, trim->from, trim->to, trim->offset),
                          &measures, sizeof(struct measures *));
}
