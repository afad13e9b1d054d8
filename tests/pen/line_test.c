/* Points, strips and boxes. */
#include "pen/sketch.h"

static void a_point_names_its_pixel_and_never_wraps_onto_the_screen(void **state)
{
    struct sketch sketch;
    (void)state;
    morf__put_point(begin(&sketch, 3, 4.4));
    assert_int_equal(view_of(&sketch, 0, 0).pixels[4][3].r, 128);
    morf__put_point(visit(&sketch, 3 + 4096, 4));
    morf__put_point(visit(&sketch, 3, 4 - 4096));
    assert_int_equal(records(&sketch), 1);
}

static void a_strip_draws_each_joint_once_in_its_own_colour(void **state)
{
    struct sketch sketch;
    morf_pen *pen = begin(&sketch, 2, 2);
    (void)state;
    morf__strip_start(pen);
    pen->look.color.r = 28;
    morf__strip_to(pen, coord(10), 0);
    pen->look.color.r = 78;
    morf__strip_to(pen, coord(10), coord(5));
    struct view view = view_of(&sketch, 0, 0);
    assert_int_equal(view.pixels[2][2].r, 128);
    assert_int_equal(view.pixels[2][7].r, 78);
    assert_int_equal(view.pixels[2][12].r, 28);
    assert_int_equal(view.pixels[6][12].r, 68);
    assert_int_equal(view.pixels[7][12].r, 0);
}

static void assert_on_line(int x, int y, morf_color color, const double line[4])
{
    double dx = line[2] - line[0], dy = line[3] - line[1], length = hypot(dx, dy);
    double from_x = (x - MORF_PRIM_ORIGIN) / 16.0 - line[0];
    double from_y = (y - MORF_PRIM_ORIGIN) / 16.0 - line[1];
    assert_near((from_x * dy - from_y * dx) / length, 0, 1 / 16.0 + 1 / 64.0);
    assert_near(color.r, 255 * (from_x * dx + from_y * dy) / length / length, 0.51 + 20 / length);
}

static void long_lines_keep_their_course_and_shading(void **state)
{
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < 100000; round++) {
        double x = random_real(&seed, -6000, 8000), y = random_real(&seed, -6000, 8000);
        if (round % 2) {
            x = random_real(&seed, 0, 2048);
            y = random_real(&seed, 0, 2048);
        }
        double heading = round % 5 ? random_real(&seed, 0, 7) : M_PI / 2 * random_in(&seed, 0, 3);
        double back = random_size(&seed, 10, 500000), on = random_size(&seed, 10, 500000);
        double line[4] = {x - back * cos(heading), y - back * sin(heading), x + on * cos(heading),
                          y + on * sin(heading)};
        struct sketch sketch;
        morf_pen *pen = begin(&sketch, line[0], line[1]);
        pen->look.color.r = 0;
        morf__strip_start(pen);
        pen->look.color.r = 255;
        morf__strip_to(pen, coord(line[2] - line[0]), coord(line[3] - line[1]));
        assert_in_range(records(&sketch), round % 2, 1);
        if (records(&sketch) == 0)
            continue;
        const morf_prim *prim = sketch.prims;
        assert_on_line(prim->x0, prim->y0, prim->color, line);
        assert_on_line(prim->x1, prim->y1, prim->with.end_color, line);
        double before = ((prim->x0 - MORF_PRIM_ORIGIN) / 16.0 - x) * cos(heading) +
                        ((prim->y0 - MORF_PRIM_ORIGIN) / 16.0 - y) * sin(heading);
        double after = ((prim->x1 - MORF_PRIM_ORIGIN) / 16.0 - x) * cos(heading) +
                       ((prim->y1 - MORF_PRIM_ORIGIN) / 16.0 - y) * sin(heading);
        assert_true(round % 2 == 0 ||
                    (-before > fmin(back, 1000) - 1 && after > fmin(on, 1000) - 1));
    }
}

static void assert_outline(const struct sketch *sketch, int x0, int y0, int x1, int y1)
{
    struct view view = view_of(sketch, 0, 0);
    assert_in_range(records(sketch), 1, 4);
    for (int y = 0; y < VIEW; y++) {
        for (int x = 0; x < VIEW; x++) {
            bool within = (x - x0) * (x - x1) <= 0 && (y - y0) * (y - y1) <= 0;
            bool on = within && (x == x0 || x == x1 || y == y0 || y == y1);
            assert_int_equal(view.pixels[y][x].r, on ? 128 : 0);
        }
    }
}

static void a_box_has_each_pixel_of_its_outline_once(void **state)
{
    uint32_t seed = 2;
    (void)state;
    for (int round = 0; round < 3000; round++) {
        int x = random_in(&seed, -5, 60), y = random_in(&seed, -5, 60);
        int width = (int)(random_sign(&seed) * random_size(&seed, 0.3, 9000));
        int height = (int)(random_sign(&seed) * random_size(&seed, 0.3, 90));
        double origin_x = x + random_real(&seed, -0.4, 0.4),
               origin_y = y + random_real(&seed, -0.4, 0.4);
        struct sketch sketch;
        morf__put_box(begin(&sketch, origin_x, origin_y), coord(width), coord(height));
        assert_outline(&sketch, x, y, x + width, y + height);

        morf__space space;
        morf__space_at(&space, coord(origin_x), coord(origin_y), 0, MORF_SCALE_ONE);
        morf__space_turn(&space, 0, 0, angle(1024));
        morf__put_box_in(begin(&sketch, origin_x, origin_y), &space, fixed(width), fixed(height));
        /* The middles of pixels turn, so the first one lands left of the origin. */
        assert_outline(&sketch, x - 1, y, x - 1 - height, y + width);
    }
}

static void a_turned_box_is_a_closed_strip(void **state)
{
    struct sketch box, strip;
    morf__space space;
    (void)state;
    morf__space_at(&space, coord(30), coord(10), 0, MORF_SCALE_ONE);
    morf__space_turn(&space, angle(200), angle(300), angle(400));
    morf__put_box_in(begin(&box, 30, 10), &space, fixed(25), fixed(30));
    morf__strip_start_in(begin(&strip, 30, 10), &space);
    morf__strip_to_in(&strip.pen, &space, fixed(25), 0);
    morf__strip_to_in(&strip.pen, &space, fixed(25), fixed(30));
    morf__strip_to_in(&strip.pen, &space, 0, fixed(30));
    morf__strip_to_in(&strip.pen, &space, 0, 0);
    struct view drawn = view_of(&box, 0, 0), expected = view_of(&strip, 0, 0);
    assert_int_equal(records(&box), 4);
    int near_corner = 0;
    for (int i = 0; i < 9; i++)
        near_corner += drawn.pixels[9 + i / 3][29 + i % 3].r;
    assert_true(near_corner >= 128);
    assert_memory_equal(&drawn, &expected, sizeof drawn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_names_its_pixel_and_never_wraps_onto_the_screen),
        cmocka_unit_test(a_strip_draws_each_joint_once_in_its_own_colour),
        cmocka_unit_test(long_lines_keep_their_course_and_shading),
        cmocka_unit_test(a_box_has_each_pixel_of_its_outline_once),
        cmocka_unit_test(a_turned_box_is_a_closed_strip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
