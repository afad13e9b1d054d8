#include "path/figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "morf_areas.h"
#include "morf_records.h"
#include "support/random.h"

static void require(bool holds)
{
    if (!holds)
        abort();
}

static morf_fixed fixed(double number)
{
    return (morf_fixed)lround(number * 65536);
}

struct figure filled(struct arena *arena, const char *data)
{
    struct figure figure = {.path = {morf__trace_data, {.xx = fixed(1), .yy = fixed(1)}, {{0}}}};
    struct path_error error;
    require(path_parse(arena, data, strlen(data), &figure.from, &error));
    figure.path.as.data.from = path_encode(arena, &figure.from, 8).at;
    return figure;
}

struct figure stroked(struct arena *arena, const char *data, double width)
{
    struct figure figure = filled(arena, data);
    figure.stroked = true;
    figure.stroke = (morf__stroke){fixed(width), fixed(4), .trim_to = fixed(1)};
    return figure;
}

void set_dashes(struct figure *figure, double on, double off, double offset)
{
    figure->stroke.cut = morf__cut_stroke;
    figure->stroke.dash_count = 2;
    figure->stroke.dashes[0] = fixed(on);
    figure->stroke.dashes[1] = fixed(off);
    figure->stroke.dash_offset = fixed(offset);
}

void set_trim(struct figure *figure, double from, double to, double offset)
{
    figure->stroke.cut = morf__cut_stroke;
    figure->stroke.trim_from = fixed(from);
    figure->stroke.trim_to = fixed(to);
    figure->stroke.trim_offset = fixed(offset);
}

static double any(uint32_t *seed, double low, double high)
{
    return low + (high - low) * random_in(seed, 0, 9999) / 9999;
}

static bool one_in(uint32_t *seed, int chances)
{
    return random_in(seed, 1, chances) == 1;
}

static struct path_point any_point(uint32_t *seed, struct path_point near, double size)
{
    double x = near.x + any(seed, -size, size);
    return (struct path_point){x, near.y + any(seed, -size, size)};
}

/* Paths from the same `form` can morph. */
static struct path any_path(struct arena *arena, uint32_t *seed, uint32_t form, double size)
{
    struct path path = {0};
    bool wanders = one_in(&form, 4); /* far, in short steps */
    for (int contours = random_in(&form, 1, 2 + wanders); contours > 0; contours--) {
        path_move(arena, &path, any_point(seed, (struct path_point){0, 0}, size));
        for (int segments = random_in(&form, 1, wanders ? 20 : 4); segments > 0; segments--) {
            struct path_point near = wanders ? path_place(&path) : (struct path_point){0, 0};
            double reach = wanders ? size / 4 : size;
            struct path_point first = any_point(seed, near, reach);
            struct path_point second = any_point(seed, near, reach);
            struct path_point end = any_point(seed, near, reach);
            if (one_in(seed, 3))
                path_line(arena, &path, end);
            else
                path_cubic(arena, &path, one_in(seed, 6) ? path_place(&path) : first, second, end);
        }
        if (one_in(&form, 2))
            path_close(&path);
    }
    return path;
}

static void set_any_data(struct arena *arena, uint32_t *seed, struct figure *figure, double size)
{
    uint32_t form = random_next(seed);
    double fineness = one_in(seed, 4) ? 1e6 : 24 / size;
    figure->path.trace = morf__trace_data;
    figure->from = any_path(arena, seed, form, size);
    figure->path.as.data.from = path_encode(arena, &figure->from, fineness).at;
    if (one_in(seed, 3)) {
        figure->to = any_path(arena, seed, form, size);
        figure->path.as.data.to = path_encode(arena, &figure->to, 24 / size).at;
        figure->path.as.data.progress = fixed(any(seed, -0.3, 1.3));
    }
}

static void set_any_outline(struct arena *arena, uint32_t *seed, struct figure *figure, double size)
{
    morf__path *path = &figure->path;
    int kind = random_in(seed, 0, 7);
    if (kind == 0) {
        path->trace = morf__trace_polyline;
        path->as.polyline.count = (uint16_t)random_in(seed, 2, 9);
        morf_fixed *numbers = NEW(arena, morf_fixed, 2 * (size_t)path->as.polyline.count);
        for (int i = 0; i < 2 * path->as.polyline.count; i++)
            numbers[i] = fixed(any(seed, -size, size));
        path->as.polyline.vertices = numbers;
    } else if (kind == 1) {
        path->trace = morf__trace_rect;
        path->as.rect.width = fixed(any(seed, -size, size));
        path->as.rect.height = fixed(any(seed, -size, size));
        for (int i = 0; i < 4; i++)
            path->as.rect.radii[i] = one_in(seed, 3) ? 0 : fixed(any(seed, 0, size / 2));
    } else if (kind == 2) {
        path->trace = morf__trace_ellipse;
        path->as.ellipse.width = fixed(any(seed, -size, size));
        path->as.ellipse.height = fixed(any(seed, -size, size));
    } else if (kind == 3) {
        path->trace = morf__trace_arc;
        path->as.arc.radius = fixed(any(seed, 0, size));
        path->as.arc.from = random_in(seed, -MORF_TURN, MORF_TURN);
        path->as.arc.to = random_in(seed, -MORF_TURN, MORF_TURN);
    } else {
        set_any_data(arena, seed, figure, size);
    }
}

/* Returns by how much it enlarges. */
static double set_any_place(uint32_t *seed, morf__affine *place)
{
    double scale = one_in(seed, 2) ? 1 : pow(2, any(seed, -4, 5));
    double turn = one_in(seed, 3) ? 0 : any(seed, 0, 2 * M_PI);
    double stretch = one_in(seed, 4) ? any(seed, -1.5, 1.5) : 1;
    double skew = one_in(seed, 4) ? any(seed, -1, 1) : 0;
    place->xx = fixed(scale * cos(turn));
    place->yx = fixed(scale * sin(turn));
    place->xy = fixed(scale * stretch * (skew * cos(turn) - sin(turn)));
    place->yy = fixed(scale * stretch * (skew * sin(turn) + cos(turn)));
    place->x = random_in(seed, MORF_PIXELS(SIDE / 4), MORF_PIXELS(SIDE * 3 / 4));
    place->y = random_in(seed, MORF_PIXELS(SIDE / 4), MORF_PIXELS(SIDE * 3 / 4));
    return scale;
}

/* Returns the length that makes a pixel. */
static double set_any_shape(struct arena *arena, uint32_t *seed, struct figure *figure)
{
    static const double sizes[] = {3, 12, 24, 24, 24, 40, 200};
    double pixel = 1 / set_any_place(seed, &figure->path.place);
    set_any_outline(arena, seed, figure, pixel * sizes[random_in(seed, 0, COUNT_OF(sizes) - 1)]);
    return pixel;
}

struct figure random_fill(struct arena *arena, uint32_t *seed)
{
    struct figure figure = {.rule = one_in(seed, 2) ? MORF__EVENODD : MORF__NONZERO};
    set_any_shape(arena, seed, &figure);
    return figure;
}

struct figure random_stroke(struct arena *arena, uint32_t *seed, bool cut)
{
    struct figure figure = {.stroked = true, .stroke.trim_to = fixed(1)};
    morf__stroke *stroke = &figure.stroke;
    double pixel = set_any_shape(arena, seed, &figure);
    stroke->width = fixed(pixel * pow(2, any(seed, -1.5, 4.5)));
    stroke->miter_limit = fixed(any(seed, 1, 8));
    stroke->cap = (uint8_t)random_in(seed, MORF__CAP_BUTT, MORF__CAP_SQUARE);
    stroke->join = (uint8_t)random_in(seed, MORF__JOIN_MITER, MORF__JOIN_BEVEL);
    int cuts = cut ? random_in(seed, 1, 3) : 0;
    if (cuts & 1) {
        double from = any(seed, 0, 1), to = any(seed, 0, 1);
        set_trim(&figure, one_in(seed, 4) ? 0 : from, to, 0);
        stroke->trim_offset = one_in(seed, 2) ? 0 : fixed(any(seed, -2, 2));
    }
    if (cuts & 2) {
        set_dashes(&figure, 0, 0, pixel * any(seed, -30, 30));
        stroke->dash_count = (uint8_t)random_in(seed, 1, MORF__DASHES_MAX);
        for (int i = 0; i < stroke->dash_count; i++)
            stroke->dashes[i] = i && one_in(seed, 8) ? 0 : fixed(pixel * any(seed, 2, 14));
    }
    return figure;
}

/* Any number of any size, or else one near the picture. */
static morf_fixed any_number(uint32_t *seed, bool wild, double low, double high)
{
    return wild ? (int32_t)random_next(seed) >> random_in(seed, 0, 1) * random_in(seed, 0, 31)
                : fixed(any(seed, low, high));
}

struct figure random_line(struct arena *arena, uint32_t *seed, bool wild)
{
    morf_prim *records = NEW(arena, morf_prim, MORF__ROUND_RECORDS);
    morf_fixed *ends = NEW(arena, morf_fixed, 4);
    double size = one_in(seed, 4) ? 2 : one_in(seed, 4) ? 400 : SIDE / 2.0;
    for (int i = 0; i < 4; i++)
        ends[i] = i > 1 && one_in(seed, 6) ? ends[i - 2] : any_number(seed, wild, -size, size);
    ends[2] += !wild && ends[0] == ends[2] && ends[1] == ends[3] ? fixed(1) : 0;

    morf_pen pen;
    morf__shape shape;
    morf__space space;
    morf__pen_start(&pen, records, 0, 1);
    require(morf__pen_pass(&pen) && morf__visit(&pen, 0, 0, 0, 0));
    morf__space_at(&space, MORF_PIXELS(SIDE / 2), MORF_PIXELS(SIDE / 2), 0,
                   (morf_scale)any_number(seed, wild, 0.5, 2) * 65536);
    morf__space_turn(&space, 0, 0, one_in(seed, 2) ? 0 : random_in(seed, 0, MORF_TURN));
    morf__shape_turned(&shape, &pen, &space);
    shape.path.trace = morf__trace_polyline;
    shape.path.as.polyline.vertices = ends;
    shape.path.as.polyline.count = 2;
    shape.stroke.width = any_number(seed, wild, 0.1, one_in(seed, 2) ? 2 : 30);
    shape.stroke.cap = (uint8_t)random_in(seed, MORF__CAP_BUTT, MORF__CAP_SQUARE);
    morf__put_round_line(&pen, &shape);
    return (struct figure){shape.path, shape.stroke, true,
                           .record = pen.next > records ? records : NULL};
}

struct collector {
    morf__canvas canvas;
    struct coverage *coverage;
    bool given[SIDE][SIDE];
};

static void collect_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    struct collector *collector = (struct collector *)canvas;
    require(count > 0 && x >= canvas->area.x0 && x + count <= canvas->area.x1);
    require(y >= canvas->area.y0 && y < canvas->area.y1);
    collector->coverage->spans++;
    for (int i = 0; i < count; i++) {
        require(!collector->given[y][x + i] && (!levels || levels[i] <= FULL));
        collector->given[y][x + i] = true;
        collector->coverage->at[y][x + i] = levels ? levels[i] : FULL;
    }
}

void draw_area(const struct figure *figure, morf_area area, size_t scratch_words,
               struct coverage *coverage)
{
    uint32_t *scratch = malloc(scratch_words * sizeof *scratch);
    struct collector collector = {
        {area, collect_span, scratch, scratch_words, NULL}, coverage, {{0}}};
    if (figure->record)
        morf__cover_shape(figure->record, &collector.canvas);
    else if (figure->stroked)
        morf__stroke_path(&figure->path, &figure->stroke, &collector.canvas);
    else
        morf__fill_path(&figure->path, figure->rule, &collector.canvas);
    free(scratch);
}

struct coverage draw_whole(const struct figure *figure)
{
    struct coverage coverage = {0};
    draw_area(figure, (morf_area){0, 0, SIDE, SIDE}, 16384, &coverage);
    return coverage;
}

morf_area figure_bounds(const struct figure *figure)
{
    morf_area area;
    if (figure->record && morf__record_bounds(&area, figure->record, MORF__ROUND_RECORDS))
        return area;
    return figure->stroked ? morf__stroke_bounds(&figure->path, &figure->stroke)
                           : morf__fill_bounds(&figure->path);
}

double covered_area(const struct coverage *coverage)
{
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += coverage->at[y][x];
    return sum / FULL;
}
