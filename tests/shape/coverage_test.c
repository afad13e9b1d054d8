/* Round shapes against a plain reference, which samples each pixel many times in floating point. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "morf_records.h"
#include "shape/figures.h"
#include "support/suite.h"

enum { SAMPLES = 8 };

static double number(morf_fixed fixed)
{
    return fixed / 65536.0;
}

/* How far inside a rounded rectangle a point is, once that has grown all round. */
static double box_depth(double u, double v, double width, double height, const double radii[4],
                        double grow, bool round_join)
{
    double depth = fmin(fmin(u, width - u), fmin(v, height - v)) + grow;
    for (int i = 0; i < 4; i++) {
        double radius = radii[i] > 0 ? radii[i] + grow : round_join ? grow : 0;
        double dx = radius - grow - (i == 1 || i == 2 ? width - u : u);
        double dy = radius - grow - (i >= 2 ? height - v : v);
        if (radius > 0 && dx > 0 && dy > 0)
            depth = fmin(depth, radius - hypot(dx, dy));
    }
    return depth;
}

static double rect_depth(const struct figure *figure, double u, double v, double half)
{
    const morf__path *path = &figure->shape.path;
    double width = number(path->as.rect.width), height = number(path->as.rect.height);
    double radii[4], fit = 1;
    for (int i = 0; i < 4; i++)
        fit = fmin(fit, fabs(i % 2 ? height : width) / (number(path->as.rect.radii[i]) +
                                                        number(path->as.rect.radii[(i + 1) % 4])));
    for (int i = 0; i < 4; i++)
        radii[i] = number(path->as.rect.radii[i]) * fit;
    u = width < 0 ? -u : u;
    bool round_join = figure->shape.stroke.join == MORF__JOIN_ROUND;
    double depth = box_depth(u, v, fabs(width), height, radii, half, round_join);
    return half > 0 ? fmin(depth, -box_depth(u, v, fabs(width), height, radii, -half, false))
                    : depth;
}

static double ellipse_depth(const struct figure *figure, double u, double v, double half)
{
    double a = number(figure->shape.path.as.ellipse.width) / 2;
    double b = number(figure->shape.path.as.ellipse.height) / 2;
    double x = fabs(u - a), y = fabs(v - b), low = 0, high = 1, c = 1, s = 0;
    for (int i = 0; i < 24; i++) {
        double t = (low + high) / 2; /* the tangent of half the angle */
        c = (1 - t * t) / (1 + t * t);
        s = 2 * t / (1 + t * t);
        *((y - b * s) * b * c > (x - a * c) * a * s ? &low : &high) = t;
    }
    double away = hypot(x - a * c, y - b * s);
    return half > 0 ? half - away : hypot(x / a, y / b) < 1 ? away : -away;
}

static double wedge_depth(double u, double v, double from, double to)
{
    double first = u * cos(from) + v * sin(from), second = -u * cos(to) - v * sin(to);
    double along = u * sin((from + to) / 2) - v * cos((from + to) / 2);
    if (to - from >= 2 * M_PI)
        return INFINITY;
    return to - from > M_PI ? fmax(fmax(first, second), along) : fmin(fmin(first, second), along);
}

static double arc_depth(const struct figure *figure, double u, double v, double half)
{
    const morf__path *path = &figure->shape.path;
    double radius = number(path->as.arc.radius), away = hypot(u, v), unit = 2 * M_PI / MORF_TURN;
    double ends[2] = {fmin(path->as.arc.from, path->as.arc.to) * unit,
                      fmax(path->as.arc.from, path->as.arc.to) * unit};
    double wedge = wedge_depth(u, v, ends[0], ends[1]);
    if (ends[0] == ends[1])
        return -INFINITY;
    if (half == 0)
        return fmin(wedge, radius - away);
    double ring = half - fabs(away - radius), depth = fmin(wedge, ring);
    depth = fmax(depth, fmin(wedge_depth(-u, -v, ends[0], ends[1]), half - radius - away));
    for (int i = 0; i < 2 && isfinite(wedge); i++) {
        double out = u * sin(ends[i]) - v * cos(ends[i]) - radius;
        double on = (u * cos(ends[i]) + v * sin(ends[i])) * (i ? 1 : -1);
        if (figure->shape.stroke.cap == MORF__CAP_ROUND)
            depth = fmax(depth, half - hypot(out, on));
        else if (figure->shape.stroke.cap == MORF__CAP_SQUARE)
            depth = fmax(depth, fmin(half - fabs(out), fmin(half - on, on + 1e-9)));
    }
    return depth;
}

/* Above 0 inside the paint, at a place on screen. */
static double depth_at(const struct figure *figure, double x, double y)
{
    const morf__affine *place = &figure->shape.path.place;
    double xx = number(place->xx), xy = number(place->xy), yx = number(place->yx),
           yy = number(place->yy);
    x -= place->x / 1024.0;
    y -= place->y / 1024.0;
    double area = xx * yy - xy * yx, u = (x * yy - y * xy) / area, v = (y * xx - x * yx) / area;
    double half = figure->part == MORF__STROKED ? number(figure->shape.stroke.width) / 2 : 0;
    double least_stretch = fabs(area) / fmax(hypot(xx, yx), hypot(xy, yy));
    return least_stretch * (figure->kind == FIGURE_ARC       ? arc_depth
                            : figure->kind == FIGURE_ELLIPSE ? ellipse_depth
                                                             : rect_depth)(figure, u, v, half);
}

/* The part of a pixel that is inside the outline moved in by 1/8 pixel, in place, and moved out. */
static void sample(const struct figure *figure, int x, int y, double areas[3])
{
    double middle = depth_at(figure, x + 0.5, y + 0.5);
    areas[0] = areas[1] = areas[2] = middle > 1;
    for (int row = 0; fabs(middle) <= 1 && row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            /* Sheared, so that no two samples share a row or a column. */
            double depth = depth_at(figure, x + (column + (row + 0.5) / SAMPLES) / SAMPLES,
                                    y + (row + (column + 0.5) / SAMPLES) / SAMPLES);
            for (int i = 0; i < 3; i++)
                areas[i] += (depth > (1 - i) / 8.0) / (double)(SAMPLES * SAMPLES);
        }
    }
}

/* White on black, so that a pixel's red is its level. */
static void draw(morf_pen *pen, const struct figure *figure, uint8_t pixels[][FIGURE_WIDTH][4])
{
    morf_prim *prims = pen->next;
    morf_surface surface = morf_surface_rgba(pixels, FIGURE_WIDTH, FIGURE_HEIGHT, FIGURE_WIDTH * 4);
    figure_put(pen, figure);
    assert_in_range(pen->next - prims, 0,
                    figure->kind >= FIGURE_ELLIPSE ? MORF__ROUND_RECORDS : MORF__RECT_RECORDS);
    morf_clear(&surface, (morf_color){0, 0, 0, 0});
    morf_raster(&surface, prims, (size_t)(pen->next - prims));
}

/* An arc's edges cross at its centre, and where one end runs into the other or into the far side.
 */
static bool edges_cross(const struct figure *figure, int x, int y)
{
    const morf__path *path = &figure->shape.path;
    double scale = number(figure->shape.scale), radius = number(path->as.arc.radius) * scale;
    double half =
        figure->part == MORF__STROKED ? number(figure->shape.stroke.width) * scale / 2 : 0;
    double gap = 2 * M_PI * (1 - fabs((double)path->as.arc.to - path->as.arc.from) / MORF_TURN);
    double away = hypot(x + 0.5 - path->place.x / 1024.0, y + 0.5 - path->place.y / 1024.0);
    bool ends_meet = gap > 0 && gap * fmax(radius - half, 0) < 2 * half + 1 &&
                     (figure->shape.stroke.cap != MORF__CAP_BUTT || half > radius);
    return figure->kind == FIGURE_ARC && (away < 1 || (half > 0 && ends_meet));
}

/* Returns the mean error of the pixels on an edge. */
static double compare(morf_pen *pen, const struct figure *figure, uint32_t seed)
{
    uint8_t pixels[FIGURE_HEIGHT][FIGURE_WIDTH][4];
    double error = 0, edges = 1;
    draw(pen, figure, pixels);
    for (int y = 0; y < FIGURE_HEIGHT; y++) {
        for (int x = 0; x < FIGURE_WIDTH; x++) {
            double areas[3], level = pixels[y][x][0] / 128.0;
            sample(figure, x, y, areas);
            double slack = edges_cross(figure, x, y) && areas[0] != areas[2] ? 0.5 : 1.0 / 16;
            if (level < areas[0] - slack || level > areas[2] + slack)
                fail_msg("seed %u: (%d, %d) has %.3f, not %.3f to %.3f", seed, x, y, level,
                         areas[0], areas[2]);
            error += fabs(level - areas[1]);
            edges += areas[0] != areas[2];
        }
    }
    return error / edges;
}

static void check_kind(enum figure_kind kind, uint32_t count)
{
    double error = 0;
    for (uint32_t first = 1; first <= count; first++) {
        morf_prim prims[MORF__RECT_RECORDS];
        morf_pen pen;
        struct figure figure;
        uint32_t seed = first;
        figure_start_pen(&pen, prims);
        figure_make(&figure, &pen, kind, false, &seed);
        error += compare(&pen, &figure, first) / count;
    }
    /* The bounds allow an edge to be well out of place, which on the whole it must not be. */
    assert_true(error < 1.0 / 48);
}

static void rectangles_cover_their_area(void **state)
{
    (void)state;
    check_kind(FIGURE_RECT, 200);
}

static void turned_rectangles_cover_their_area(void **state)
{
    (void)state;
    check_kind(FIGURE_TURNED, 200);
}

static void ellipses_cover_their_area(void **state)
{
    (void)state;
    check_kind(FIGURE_ELLIPSE, 100);
}

static void arcs_cover_their_area(void **state)
{
    (void)state;
    check_kind(FIGURE_ARC, 200);
}

/* Each is thousands of pixels across, and has its edge, or for an arc its end, on the screen. */
static void shapes_far_larger_than_the_screen_keep_their_edges(void **state)
{
    (void)state;
    for (uint32_t first = 1; first <= 60; first++) {
        uint32_t seed = first;
        morf_prim prims[MORF__RECT_RECORDS];
        morf_pen pen;
        struct figure figure = {.kind = first % 3 == 0   ? FIGURE_RECT
                                        : first % 3 == 1 ? FIGURE_ELLIPSE
                                                         : FIGURE_ARC,
                                .part = first % 2 ? MORF__FILLED : MORF__STROKED};
        morf__path *path = &figure.shape.path;
        morf_angle angle = random_in(&seed, 0, MORF_TURN);
        int32_t a = random_in(&seed, 500, 16000);
        int32_t b = figure.kind == FIGURE_ELLIPSE ? random_in(&seed, 500, 16000) : a;
        double turn = 2 * M_PI * angle / MORF_TURN, corner = figure.kind != FIGURE_ARC;
        figure_start_pen(&pen, prims);
        morf__visit(&pen, 0, 0, (morf_coord)((48 - a * (corner + sin(turn))) * 1024),
                    (morf_coord)((32 - b * (corner - cos(turn))) * 1024));
        morf__shape_at(&figure.shape, &pen, MORF_SCALE_ONE);
        figure.shape.stroke.width = random_in(&seed, MORF_FIXED(1), MORF_FIXED(30));
        figure.shape.stroke.cap = (uint8_t)random_in(&seed, MORF__CAP_BUTT, MORF__CAP_SQUARE);
        path->as.rect.width = MORF_FIXED(2 * a);
        path->as.rect.height = MORF_FIXED(2 * b);
        for (int i = 0; i < 4; i++)
            path->as.rect.radii[i] = INT32_MAX;
        if (figure.kind == FIGURE_ARC) {
            path->as.arc.radius = MORF_FIXED(a);
            path->as.arc.from = angle;
            path->as.arc.to = angle + random_in(&seed, -MORF_TURN, MORF_TURN);
        }
        assert_true(compare(&pen, &figure, first) < 1.0 / 16);
    }
}

static void what_has_no_size_draws_nothing(void **state)
{
    (void)state;
    for (uint32_t seed = 0, round = 0; round < 400; round++) {
        morf_prim prims[MORF__RECT_RECORDS];
        morf_pen pen;
        struct figure figure;
        figure_start_pen(&pen, prims);
        figure_make(&figure, &pen, (enum figure_kind)(round % FIGURE_PATH), false, &seed);
        morf__path *path = &figure.shape.path;
        if (round % 5 == 0) {
            figure.part = MORF__STROKED;
            figure.shape.stroke.width = 0;
        } else if (round % 5 == 1) {
            morf__space space;
            morf__space_at(&space, 0, 0, 0, figure.kind == FIGURE_TURNED ? MORF_SCALE_ONE : 0);
            morf__space_stretch(&space, 0, MORF_FIXED(1), 0);
            morf__shape flat = figure.shape;
            morf__shape_in(&figure.shape, &pen, &space);
            path->as = flat.path.as;
        } else if (figure.kind == FIGURE_ARC) {
            *(round % 5 == 2 ? &path->as.arc.radius : &path->as.arc.to) =
                round % 5 == 2 ? 0 : path->as.arc.from;
        } else {
            *(round % 5 == 2 ? &path->as.rect.width : &path->as.rect.height) = 0;
        }
        figure_put(&pen, &figure);
        assert_ptr_equal(pen.next, prims);
    }
}

static void a_rect_on_whole_pixels_is_the_very_sprite(void **state)
{
    (void)state;
    morf_prim prims[MORF__RECT_RECORDS + 1];
    morf_pen pen;
    morf__shape shape;
    figure_start_pen(&pen, prims);
    morf__visit(&pen, 0, 0, MORF_PIXELS(3), MORF_PIXELS(4));
    morf__shape_at(&shape, &pen, 2 * MORF_SCALE_ONE);
    shape.path.as.rect.width = MORF_FIXED(10.5);
    shape.path.as.rect.height = MORF_FIXED(7);
    morf__put_round_rect(&pen, &shape, MORF__FILLED);
    morf__put_fill(&pen, 0, 0, MORF_PIXELS(21), MORF_PIXELS(14));
    assert_ptr_equal(pen.next, prims + 2);
    assert_memory_equal(&prims[0], &prims[1], sizeof *prims);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_cover_their_area),
        cmocka_unit_test(turned_rectangles_cover_their_area),
        cmocka_unit_test(ellipses_cover_their_area),
        cmocka_unit_test(arcs_cover_their_area),
        cmocka_unit_test(shapes_far_larger_than_the_screen_keep_their_edges),
        cmocka_unit_test(what_has_no_size_draws_nothing),
        cmocka_unit_test(a_rect_on_whole_pixels_is_the_very_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
