/* Figures whose coverage is known: overlaps, seams, degenerate ones, and enormous ones. */
#include <math.h>
#include <string.h>

#include "path/figure.h"
#include "support/suite.h"

static struct arena arena;

static double area_of(struct figure figure)
{
    struct coverage coverage = draw_whole(&figure);
    return covered_area(&coverage);
}

static void assert_alike(struct figure a, struct figure b, int levels)
{
    struct coverage first = draw_whole(&a), second = draw_whole(&b);
    assert_true(covered_area(&first) > 0);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (fabs((double)first.at[y][x] - second.at[y][x]) > levels)
                fail_msg("(%d, %d) is %d, not %d", x, y, first.at[y][x], second.at[y][x]);
}

static struct figure with_cap(struct figure figure, enum morf__cap cap)
{
    figure.stroke.cap = (uint8_t)cap;
    return figure;
}

static struct figure with_join(struct figure figure, enum morf__join join)
{
    figure.stroke.join = (uint8_t)join;
    return figure;
}

static struct figure dashed(struct figure figure, double on, double off, double offset)
{
    set_dashes(&figure, on, off, offset);
    return figure;
}

static struct figure trimmed(struct figure figure, double from, double to, double offset)
{
    set_trim(&figure, from, to, offset);
    return figure;
}

/* About the middle of the picture. */
static struct figure stroked_arc(double radius, double from, double to, double width)
{
    struct figure figure = stroked(&arena, "", width);
    figure.path.trace = morf__trace_arc;
    figure.path.place.x = figure.path.place.y = MORF_PIXELS(SIDE / 2);
    figure.path.as.arc.radius = MORF_FIXED(radius);
    figure.path.as.arc.from = (morf_angle)(from / 360 * MORF_TURN);
    figure.path.as.arc.to = (morf_angle)(to / 360 * MORF_TURN);
    return figure;
}

static struct figure stroked_rect(double width, double height, double radius)
{
    struct figure figure = stroked(&arena, "", 2);
    figure.path.trace = morf__trace_rect;
    figure.path.place.x = figure.path.place.y = MORF_PIXELS(10);
    figure.path.as.rect.width = MORF_FIXED(width);
    figure.path.as.rect.height = MORF_FIXED(height);
    for (int i = 0; i < 4; i++)
        figure.path.as.rect.radii[i] = MORF_FIXED(radius);
    return figure;
}

static void a_rectangle_on_whole_pixels_is_exact(void **state)
{
    (void)state;
    struct figure figure = filled(&arena, "M3 5H40V20H3z");
    struct coverage coverage = draw_whole(&figure);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(coverage.at[y][x], x >= 3 && x < 40 && y >= 5 && y < 20 ? FULL : 0);
    morf_area bounds = figure_bounds(&figure);
    assert_memory_equal(&bounds, (&(morf_area){3, 5, 40, 20}), sizeof bounds);
}

static void flattening_loses_no_area(void **state)
{
    (void)state;
    for (int radius = 3; radius <= 23; radius += 5) {
        struct figure disc = stroked_arc(radius, 0, 360, 0);
        disc.stroked = false;
        assert_float_equal(area_of(disc), M_PI * radius * radius, 2 * M_PI * radius / 32);
    }
}

static void edges_that_coincide_count_once(void **state)
{
    (void)state;
    assert_alike(filled(&arena, "M4 4L44 9L20 40zM4 4L44 9L20 40z"),
                 filled(&arena, "M4 4L44 9L20 40z"), 0);
    assert_alike(stroked(&arena, "M4 4L44 19L4 4", 3.3), stroked(&arena, "M4 4L44 19", 3.3), 1);
    struct figure curve = with_cap(stroked(&arena, "M8 8C60 0 0 50 40 40", 5), MORF__CAP_ROUND);
    assert_alike(dashed(curve, 1, 0.5, 0), curve, FULL / 8);
    struct figure line = with_cap(stroked(&arena, "M8 8L40 32", 5), MORF__CAP_SQUARE);
    assert_alike(dashed(line, 4, 2, 0), line, 1);
    assert_float_equal(area_of(filled(&arena, "M4 4L44 9L20 40zM4 4L20 40L44 9z")), 0, 0);
}

static void pieces_that_touch_leave_no_seam(void **state)
{
    (void)state;
    assert_alike(filled(&arena, "M4 4L44 9L20 40zM44 9L20 40L45 45z"),
                 filled(&arena, "M4 4L44 9L45 45L20 40z"), 0);
    assert_alike(filled(&arena, "M4 4L44 9L20 40zM44 9L45 45L20 40z"),
                 filled(&arena, "M4 4L44 9L45 45L20 40z"), 0);
    struct figure ring = stroked_arc(15, 20, 380, 9);
    struct coverage coverage = draw_whole((struct figure[]){dashed(ring, 3, 0, 0)});
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (fabs(hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0) - 15) < 3.5)
                assert_int_equal(coverage.at[y][x], FULL);
}

static void a_closed_outline_is_joined_where_it_starts(void **state)
{
    (void)state;
    struct figure square = stroked(&arena, "M10 10H30V30H10z", 4);
    assert_float_equal(area_of(square), 24 * 24 - 16 * 16, 0);
    assert_float_equal(area_of(with_join(square, MORF__JOIN_BEVEL)), 24 * 24 - 16 * 16 - 8, 0.1);
    struct figure corner = stroked(&arena, "M10 20V10H20", 4);
    assert_alike(trimmed(square, 0, 0.25, -0.125), corner, 0);
    assert_alike(dashed(square, 20, 60, 10), corner, 0);
    assert_alike(trimmed(square, 1, 0, 0.3), square, 0);
}

static void outlines_start_where_the_language_says(void **state)
{
    (void)state;
    assert_alike(dashed(stroked_rect(30, 20, 4), 10, 1000, 0), stroked(&arena, "M14 10h10", 2), 0);
    struct figure ellipse = stroked_rect(28, 28, 0);
    ellipse.path.trace = morf__trace_ellipse;
    assert_alike(trimmed(ellipse, 0, 0.25, 0), stroked_arc(14, 0, 90, 2), 2);
    assert_alike(trimmed(stroked_arc(14, 90, -90, 2), 0, 0.5, 0), stroked_arc(14, 90, 0, 2), 2);
}

static void miters_give_way_at_their_limit(void **state)
{
    (void)state;
    struct figure corner = stroked(&arena, "M10 30V10H30", 8);
    corner.stroke.miter_limit = MORF_FIXED(1.415);
    assert_float_equal(area_of(corner), 320, 0);
    corner.stroke.miter_limit = MORF_FIXED(1.414);
    assert_float_equal(area_of(corner), 312, 0.1);
}

static void no_length_draws_only_caps(void **state)
{
    (void)state;
    static const char *const dots[] = {"M20 20z", "M20 20h0", "M20 20c0 0 0 0 0 0h0z"};
    for (size_t i = 0; i < COUNT_OF(dots); i++) {
        struct figure dot = stroked(&arena, dots[i], 10);
        assert_float_equal(area_of(dot), 0, 0);
        assert_float_equal(area_of(with_cap(dot, MORF__CAP_SQUARE)), 100, 0);
        assert_float_equal(area_of(dashed(with_cap(dot, MORF__CAP_SQUARE), 4, 4, 0)), 100, 0);
        assert_float_equal(area_of(with_cap(dot, MORF__CAP_ROUND)), 25 * M_PI, 1);
    }
    struct figure row = with_cap(stroked(&arena, "M4 20h40", 4), MORF__CAP_SQUARE);
    assert_float_equal(area_of(dashed(row, 0, 10, 0)), 5 * 16, 0.1);
}

static void what_is_empty_draws_nothing(void **state)
{
    (void)state;
    struct figure flat = stroked(&arena, "M4 4L40 9L9 40z", 4);
    flat.path.place.yy = 0;
    const struct figure figures[] = {stroked(&arena, "", 4),
                                     stroked(&arena, "M9 9", 4),
                                     stroked(&arena, "M4 4h30", 0),
                                     stroked_arc(9, 30, 30, 4),
                                     stroked_arc(0, 0, 90, 4),
                                     stroked_rect(0, 9, 2),
                                     stroked_rect(9, 0, 2),
                                     flat,
                                     trimmed(stroked_rect(9, 9, 2), 0.4, 0.4, 0)};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        assert_float_equal(area_of(with_cap(figures[i], MORF__CAP_ROUND)), 0, 0);
}

static void a_period_under_a_pixel_on_screen_is_solid(void **state)
{
    (void)state;
    struct figure line = stroked(&arena, "M0 2h4", 1);
    assert_alike(dashed(line, 0.4, 0.4, 0), line, 0);
    assert_alike(dashed(line, 0, 0, 0), line, 0);
    line.path.place.xx = line.path.place.yy = MORF_FIXED(10);
    assert_float_equal(area_of(dashed(line, 0.4, 0.4, 0)), 200, 0.5);
}

static void a_stroke_wider_than_its_shape_has_no_hole(void **state)
{
    (void)state;
    assert_float_equal(area_of(stroked_arc(2, 0, 360, 30)), M_PI * 17 * 17, 5);
    assert_float_equal(area_of(stroked_arc(0.01, 0, 360, 30)), M_PI * 15 * 15, 5);
    struct figure box = stroked_rect(2, 3, 0);
    box.stroke.width = MORF_FIXED(16);
    assert_float_equal(area_of(box), 18 * 19, 0);
}

static void a_cusp_is_round(void **state)
{
    (void)state;
    assert_float_equal(area_of(stroked(&arena, "M4 24C44 24 44 24 4 24", 12)), 360 + 18 * M_PI, 1);
    struct figure cusp = stroked(&arena, "M4 44C44 4 4 4 44 44", 12);
    struct coverage coverage = draw_whole(&cusp);
    assert_in_range(coverage.at[8][24], FULL * 7 / 8, FULL);
    assert_in_range(coverage.at[7][24], 0, FULL / 8);
}

static void a_polyline_may_lie_in_pieces(void **state)
{
    (void)state;
    const morf_fixed one = MORF_FIXED(1);
    const morf_fixed words[] = {4 * one, 4 * one, 40 * one, 9 * one, -1, 9 * one, 40 * one};
    struct figure figure = stroked(&arena, "", 3);
    figure.path.trace = morf__trace_polyline;
    figure.path.as.polyline.vertices = words;
    figure.path.as.polyline.count = 3;
    figure.path.as.polyline.together = 2;
    figure.path.as.polyline.gap = sizeof *words;
    assert_alike(figure, stroked(&arena, "M4 4 40 9 9 40", 3), 0);
}

static void enormous_figures_are_right_where_they_show(void **state)
{
    (void)state;
    assert_alike(filled(&arena, "M-32767 -32767L32767 32767H-32767z"),
                 filled(&arena, "M0 0L48 48H0z"), 1);
    struct figure rim = stroked_arc(30000, 0, 360, 6);
    rim.path.place.y += MORF_PIXELS(30000);
    assert_alike(rim, stroked(&arena, "M0 24h48", 6), FULL / 8);
    rim.path.place.xx = rim.path.place.yy = MORF_FIXED(8);
    rim.path.place.y += MORF_PIXELS(7 * 30000);
    rim.stroke.width /= 8;
    assert_alike(rim, stroked(&arena, "M0 24h48", 6), FULL / 8);
    assert_alike(dashed(stroked(&arena, "M-18000 -24000L18000 24000", 3), 3, 2, 0),
                 dashed(stroked(&arena, "M-6 -8L60 80", 3), 3, 2, 0), FULL / 8);
    assert_float_equal(area_of(with_cap(stroked(&arena, "M-16000 9h1", 32767), MORF__CAP_ROUND)),
                       SIDE * SIDE, 0);
}

static void a_pixel_may_hold_more_edges_than_the_scratch(void **state)
{
    (void)state;
    struct figure figure = filled(&arena, "M9 9");
    for (int i = 0; i < 200; i++)
        path_line(&arena, &figure.from,
                  (struct path_point){10 + sin(i * 2.4) * 1.5, 10 + cos(i * 2.4) * 1.5});
    figure.path.as.data.from = path_encode(&arena, &figure.from, 1).at;
    figure.rule = MORF__EVENODD;
    struct coverage whole = draw_whole(&figure), cramped = {0};
    draw_area(&figure, (morf_area){0, 0, SIDE, SIDE}, MORF__SCRATCH_MIN, &cramped);
    assert_in_range(whole.at[10][10], 1, FULL - 1);
    assert_memory_equal(whole.at, cramped.at, sizeof whole.at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_on_whole_pixels_is_exact),
        cmocka_unit_test(flattening_loses_no_area),
        cmocka_unit_test(edges_that_coincide_count_once),
        cmocka_unit_test(pieces_that_touch_leave_no_seam),
        cmocka_unit_test(a_closed_outline_is_joined_where_it_starts),
        cmocka_unit_test(outlines_start_where_the_language_says),
        cmocka_unit_test(miters_give_way_at_their_limit),
        cmocka_unit_test(no_length_draws_only_caps),
        cmocka_unit_test(what_is_empty_draws_nothing),
        cmocka_unit_test(a_period_under_a_pixel_on_screen_is_solid),
        cmocka_unit_test(a_stroke_wider_than_its_shape_has_no_hole),
        cmocka_unit_test(a_cusp_is_round),
        cmocka_unit_test(a_polyline_may_lie_in_pieces),
        cmocka_unit_test(enormous_figures_are_right_where_they_show),
        cmocka_unit_test(a_pixel_may_hold_more_edges_than_the_scratch),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
