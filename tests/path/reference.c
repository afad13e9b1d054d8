#include "path/reference.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CURVE_STEPS = 120, DISC_STEPS = 64 };

typedef double complex point;

/* A place on an outline. At a corner there are two, with the directions before and after. */
struct mark {
    point at, direction;
    double distance;
    bool corner; /* between the mark before and this */
};

typedef LIST(struct mark) mark_list;

struct contour {
    mark_list marks;
    bool closed;
};

struct drawing {
    struct arena *arena;
    const struct figure *figure;
    LIST(struct contour) contours;
    double length;
    struct samples *samples;
};

static double real(morf_fixed number)
{
    return number / 65536.0;
}

static point unit(point vector)
{
    return vector / cabs(vector);
}

static void add_mark(struct drawing *drawing, point at, point direction, bool corner)
{
    mark_list *marks = &drawing->contours.at[drawing->contours.count - 1].marks;
    drawing->length += marks->count ? cabs(at - marks->at[marks->count - 1].at) : 0;
    *APPEND(drawing->arena, *marks) = (struct mark){at, unit(direction), drawing->length, corner};
}

static void begin_contour(struct drawing *drawing, bool closed)
{
    APPEND(drawing->arena, drawing->contours)->closed = closed;
}

static void add_line(struct drawing *drawing, point from, point to)
{
    if (cabs(to - from) < 1e-9)
        return;
    add_mark(drawing, from, to - from, true);
    add_mark(drawing, to, to - from, false);
}

static point cubic_direction(const point p[4], double t)
{
    t = fmin(fmax(t, 1e-7), 1 - 1e-7);
    double u = 1 - t;
    return unit(u * u * (p[1] - p[0]) + 2 * u * t * (p[2] - p[1]) + t * t * (p[3] - p[2]));
}

static void add_cubic(struct drawing *drawing, const point p[4])
{
    for (double t = 0, step = 0; step < INFINITY;) {
        double u = 1 - t;
        point at = u * u * u * p[0] + 3 * u * t * (u * p[1] + t * p[2]) + t * t * t * p[3];
        add_mark(drawing, at, cubic_direction(p, t), t == 0);
        step = t < 1 ? 1.0 / CURVE_STEPS : INFINITY;
        while (t < 1 && step > 1e-7 &&
               cabs(cubic_direction(p, t + step) - cubic_direction(p, t)) > 0.03)
            step /= 2;
        t = fmin(t + step, 1);
    }
}

/* Angles are clockwise from straight up. */
static void add_oval(struct drawing *drawing, point centre, point radii, double from, double to)
{
    double rx = creal(radii), ry = cimag(radii);
    int steps = CURVE_STEPS * (int)ceil(fabs(to - from)) * (fabs(rx) == fabs(ry) ? 1 : 4);
    for (int i = 0; i <= steps; i++) {
        double a = from + (to - from) * i / steps;
        add_mark(drawing, centre + rx * sin(a) - I * ry * cos(a),
                 (to - from) * (rx * cos(a) + I * ry * sin(a)), i == 0);
    }
}

static void cubic_of_step(const struct path *path, size_t index, point p[4])
{
    const struct path_step *step = &path->steps.at[index], *before = index ? step - 1 : step;
    p[0] = before->end.x + I * before->end.y;
    p[3] = step->end.x + I * step->end.y;
    for (int i = 1; i < 3; i++)
        p[i] = step->verb == MORF__VERB_CUBIC ? step->handles[i - 1].x + I * step->handles[i - 1].y
                                              : p[0] + (p[3] - p[0]) * i / 3;
}

static void outline_data(struct drawing *drawing)
{
    const struct figure *figure = drawing->figure;
    const struct path *from = &figure->from, *to = figure->to.steps.count ? &figure->to : from;
    point start = 0, p[4], other[4];
    bool closed = false;
    for (size_t index = 0; index < from->steps.count; index++) {
        cubic_of_step(from, index, p);
        cubic_of_step(to, index, other);
        for (int i = 0; i < 4; i++)
            p[i] += (other[i] - p[i]) * real(figure->path.as.data.progress);
        enum morf__verb verb = from->steps.at[index].verb;
        if (verb == MORF__VERB_LINE || verb == MORF__VERB_CUBIC) {
            add_cubic(drawing, p);
            continue;
        }
        if (closed)
            add_line(drawing, p[0], start);
        start = p[3];
        closed = verb == MORF__VERB_CLOSED;
        begin_contour(drawing, closed);
    }
    if (closed)
        add_line(drawing, p[3], start);
}

static void outline_rect(struct drawing *drawing, const morf__path *path)
{
    double w = real(path->as.rect.width), h = real(path->as.rect.height), fit = 1;
    const morf_fixed *radii = path->as.rect.radii;
    for (int i = 0; i < 4; i++)
        fit = fmin(fit, fabs(i % 2 ? h : w) / (real(radii[i]) + real(radii[(i + 1) % 4])));
    point corners[] = {0, w, w + I * h, I * h};
    begin_contour(drawing, true);
    for (int i = 0; i < 4; i++) {
        int j = (i + 1) % 4;
        double r = fit * real(radii[j]);
        point along = unit(corners[j] - corners[i]), on = unit(corners[(j + 1) % 4] - corners[j]);
        add_line(drawing, corners[i] + along * fit * real(radii[i]), corners[j] - along * r);
        if (r > 0)
            add_oval(drawing, corners[j] + (on - along) * r, copysign(r, w) + I * copysign(r, h),
                     i * M_PI_2, (i + 1) * M_PI_2);
    }
}

static void outline(struct drawing *drawing)
{
    const morf__path *path = &drawing->figure->path;
    if (path->trace == morf__trace_data) {
        outline_data(drawing);
    } else if (path->trace == morf__trace_rect) {
        outline_rect(drawing, path);
    } else if (path->trace == morf__trace_ellipse) {
        point radii = (real(path->as.ellipse.width) + I * real(path->as.ellipse.height)) / 2;
        begin_contour(drawing, true);
        add_oval(drawing, radii, radii, 0, 2 * M_PI);
    } else if (path->trace == morf__trace_arc) {
        double from = 2 * M_PI * path->as.arc.from / MORF_TURN;
        double sweep = 2 * M_PI * path->as.arc.to / MORF_TURN - from;
        bool whole = fabs(sweep) >= 2 * M_PI;
        begin_contour(drawing, whole);
        add_oval(drawing, 0, real(path->as.arc.radius) * (1 + I), from,
                 from + (whole ? copysign(2 * M_PI, sweep) : sweep));
        if (!drawing->figure->stroked)
            add_mark(drawing, 0, 1, true);
    } else {
        const morf_fixed *n = path->as.polyline.vertices;
        begin_contour(drawing, false);
        for (int i = 1; i < path->as.polyline.count; i++, n += 2)
            add_line(drawing, real(n[0]) + I * real(n[1]), real(n[2]) + I * real(n[3]));
    }
}

/* In samples, so that whole numbers are their middles. */
static point on_screen(const struct drawing *drawing, point own)
{
    const morf__affine *m = &drawing->figure->path.place;
    point at = (m->x + I * m->y) / 1024 + creal(own) * (real(m->xx) + I * real(m->yx)) +
               cimag(own) * (real(m->xy) + I * real(m->yy));
    return (at + 1 + I) * SAMPLES - 0.5 * (1 + I);
}

static int sample_from(double place)
{
    return (int)fmin(fmax(ceil(place), 0), SAMPLED_SIDE * SAMPLES);
}

struct crossing {
    int y, x, winding;
};

typedef LIST(struct crossing) crossing_list;

static void add_polygon(const struct drawing *drawing, struct arena *arena,
                        crossing_list *crossings, const point *corners, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        point a = on_screen(drawing, corners[i]), b = on_screen(drawing, corners[(i + 1) % count]);
        int end = sample_from(fmax(cimag(a), cimag(b)));
        for (int y = sample_from(fmin(cimag(a), cimag(b))); y < end; y++) {
            int x = sample_from(creal(a) + creal(b - a) * (y - cimag(a)) / cimag(b - a));
            *APPEND(arena, *crossings) = (struct crossing){y, x, cimag(b - a) > 0 ? 1 : -1};
        }
    }
}

static int compare_crossings(const void *left, const void *right)
{
    const struct crossing *a = left, *b = right;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void paint_inside(struct drawing *drawing, crossing_list *crossings, enum morf__rule rule)
{
    if (crossings->count)
        qsort(crossings->at, crossings->count, sizeof *crossings->at, compare_crossings);
    int winding = 0;
    EACH (crossing, *crossings) {
        winding += crossing->winding;
        if (rule == MORF__EVENODD ? winding % 2 == 0 : winding == 0)
            continue;
        for (int x = crossing->x; x < crossing[1].x; x = (x | (SAMPLES - 1)) + 1) {
            int count = crossing[1].x - x;
            drawing->samples->rows[crossing->y][x / SAMPLES] |=
                (count < SAMPLES ? (1U << count) - 1 : UINT32_MAX) << x % SAMPLES;
        }
    }
}

static void paint_piece(struct drawing *drawing, const point *corners, size_t count)
{
    struct arena arena = {0};
    crossing_list crossings = {0};
    add_polygon(drawing, &arena, &crossings, corners, count);
    paint_inside(drawing, &crossings, MORF__NONZERO);
    arena_free(&arena);
}

static void paint_fan(struct drawing *drawing, point centre, point from, double angle)
{
    point corners[DISC_STEPS + 2] = {centre};
    for (int i = 0; i <= DISC_STEPS; i++)
        corners[i + 1] = centre + from * cexp(I * angle * i / DISC_STEPS);
    paint_piece(drawing, corners, COUNT_OF(corners));
}

static void paint_cap(struct drawing *drawing, point at, point direction)
{
    const morf__stroke *stroke = &drawing->figure->stroke;
    point out = direction * real(stroke->width) / 2;
    if (stroke->cap == MORF__CAP_ROUND)
        paint_fan(drawing, at, -I * out, M_PI);
    if (stroke->cap == MORF__CAP_SQUARE)
        paint_piece(drawing,
                    (point[]){at + I * out, at + (1 + I) * out, at + (1 - I) * out, at - I * out},
                    4);
}

static void paint_step(struct drawing *drawing, const struct mark *a, const struct mark *b)
{
    const morf__stroke *stroke = &drawing->figure->stroke;
    double turn = carg(b->direction / a->direction);
    point outwards = (turn > 0 ? -I : I) * real(stroke->width) / 2;
    point from = a->direction * outwards, to = b->direction * outwards;
    if (b->corner ? stroke->join == MORF__JOIN_ROUND : fabs(turn) > 1) {
        paint_fan(drawing, a->at, from, turn);
    } else if (b->corner) {
        double miter = 1 / cos(turn / 2);
        bool pointed = stroke->join == MORF__JOIN_MITER && miter <= real(stroke->miter_limit);
        point tip = pointed ? from * cexp(I * turn / 2) * miter : from;
        paint_piece(drawing, (point[]){a->at, a->at + from, a->at + tip, a->at + to}, 4);
    } else {
        paint_piece(drawing, (point[]){a->at + from, b->at + to, b->at - to, a->at - from}, 4);
    }
}

static struct mark mark_at(const struct mark *a, const struct mark *b, double distance)
{
    double part = fmin(fmax((distance - a->distance) / (b->distance - a->distance), 0), 1);
    return (struct mark){a->at + (b->at - a->at) * part,
                         unit(a->direction + (b->direction - a->direction) * part), distance,
                         false};
}

/* Between two distances. An end that `joined` names gets no cap. */
static void paint_run(struct drawing *drawing, const mark_list *marks, double from, double to,
                      const bool joined[2])
{
    bool begun = false;
    struct mark end = marks->at[0];
    for (const struct mark *b = marks->at + 1; b < marks->at + marks->count; b++) {
        const struct mark *a = b - 1;
        if (b->distance < from || a->distance > to)
            continue;
        if (b->distance == a->distance) {
            paint_step(drawing, a, b);
            continue;
        }
        struct mark start = mark_at(a, b, from);
        end = mark_at(a, b, to);
        if (!begun && !joined[0])
            paint_cap(drawing, start.at, -start.direction);
        begun = true;
        paint_step(drawing, &start, &end);
    }
    if (!joined[1])
        paint_cap(drawing, end.at, end.direction);
}

struct run {
    double from, to;
};

typedef LIST(struct run) run_list;

/* The pattern is at its offset at `origin`. */
static void add_dashes(struct drawing *drawing, run_list *runs, struct run kept, double origin)
{
    const morf__stroke *stroke = &drawing->figure->stroke;
    if (kept.from >= kept.to)
        return;
    if (!stroke->dash_count) {
        *APPEND(drawing->arena, *runs) = kept;
        return;
    }
    double period = 0;
    for (int i = 0; i < 2 * stroke->dash_count; i++)
        period += real(stroke->dashes[i % stroke->dash_count]);
    double at = origin - fmod(real(stroke->dash_offset), period) - period;
    for (int i = 0; at < kept.to; i++) {
        double end = at + real(stroke->dashes[i % stroke->dash_count]);
        if (i % 2 == 0 && end > kept.from)
            *APPEND(drawing->arena, *runs) = (struct run){fmax(at, kept.from), fmin(end, kept.to)};
        at = end;
    }
}

static void stroke_contour(struct drawing *drawing, const struct contour *contour)
{
    const morf__stroke *stroke = &drawing->figure->stroke;
    const struct mark *first = contour->marks.at, *last = first + contour->marks.count - 1;
    double share = fabs(real(stroke->trim_to - stroke->trim_from)), total = drawing->length;
    double start = fmin(real(stroke->trim_from), real(stroke->trim_to)) + real(stroke->trim_offset);
    start = share < 1 ? (start - floor(start)) * total : 0;
    double begin = first->distance, end = start + share * total;

    run_list runs = {0};
    add_dashes(drawing, &runs, (struct run){begin, fmin(end - total, last->distance)},
               begin == 0 && contour->closed ? start - total : begin);
    add_dashes(drawing, &runs, (struct run){fmax(start, begin), fmin(end, last->distance)},
               fmax(start, begin));
    bool seamless = contour->closed && runs.count && runs.at[0].from == begin &&
                    runs.at[runs.count - 1].to == last->distance;
    if (seamless)
        paint_step(drawing, last, first);
    EACH (run, runs)
        paint_run(drawing, &contour->marks, run->from, run->to,
                  (bool[]){seamless && run->from == begin, seamless && run->to == last->distance});
}

struct samples *sample_figure(struct arena *arena, const struct figure *figure)
{
    struct drawing drawing = {arena, figure, .samples = NEW(arena, struct samples, 1)};
    crossing_list crossings = {0};
    outline(&drawing);
    EACH (contour, drawing.contours) {
        if (figure->stroked) {
            stroke_contour(&drawing, contour);
            continue;
        }
        point *corners = NEW(arena, point, contour->marks.count);
        for (size_t i = 0; i < contour->marks.count; i++)
            corners[i] = contour->marks.at[i].at;
        add_polygon(&drawing, arena, &crossings, corners, contour->marks.count);
    }
    paint_inside(&drawing, &crossings, figure->rule);
    return drawing.samples;
}

double sampled_coverage(const struct samples *samples, int x, int y, int outwards)
{
    uint32_t flip = outwards < 0 ? UINT32_MAX : 0;
    int radius = abs(outwards), count = 0;
    for (int row = (y + 1) * SAMPLES; row < (y + 2) * SAMPLES; row++) {
        uint32_t near = 0;
        for (int dy = -radius; dy <= radius; dy++) {
            const uint32_t *word = &samples->rows[row + dy][x + 1];
            uint32_t left = word[-1] ^ flip, middle = word[0] ^ flip, right = word[1] ^ flip;
            near |= middle;
            for (int dx = 1; dx * dx + dy * dy <= radius * radius; dx++)
                near |= middle << dx | middle >> dx | left >> (32 - dx) | right << (32 - dx);
        }
        count += __builtin_popcount(near ^ flip);
    }
    return (double)count / (SAMPLES * SAMPLES);
}
