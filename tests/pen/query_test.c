/* Where an object is, and whether it has a pixel, against what it draws. */
#include "morf_query.h"
#include "pen/sketch.h"

enum kind { FILL, SPIN, POINT, STRIP, BOX, TURNED_BOX, EMPTY };
enum { OTHER, ASKED };

struct layout {
    enum kind kind;
    morf_coord x, y, at[4];
    morf_angle angle;
    const morf_area *window;
    bool hidden;
};

static void put_object(morf_pen *pen, const struct layout *layout)
{
    const morf_coord *at = layout->at;
    morf__space space;
    if (!morf__visit(pen, ASKED, layout->hidden ? MORF__HIDDEN : 0, layout->x, layout->y))
        return;
    morf__scissor(pen, layout->window);
    morf__space_at(&space, layout->x, layout->y, 0, MORF_SCALE_ONE);
    morf__space_turn(&space, 0, 0, layout->angle);
    if (layout->kind == FILL)
        morf__put_fill(pen, at[0], at[1], at[2], at[3]);
    if (layout->kind == SPIN)
        morf__put_spin(pen, at[0], at[1], at[2], at[3], layout->angle);
    if (layout->kind == POINT)
        morf__put_point(pen);
    if (layout->kind == BOX)
        morf__put_box(pen, at[0], at[1]);
    if (layout->kind == TURNED_BOX)
        morf__put_box_in(pen, &space, at[0] * 64, at[1] * 64);
    if (layout->kind == STRIP) {
        morf__strip_start(pen);
        for (int i = 0; i < 3; i++)
            morf__strip_to(pen, at[i], at[i + 1]);
    }
}

static void inspect(const void *layout, morf_watcher *watcher)
{
    morf_pen pen;
    morf__pen_watch(&pen, watcher, 0);
    put_object(&pen, layout);
    if (morf__visit(&pen, OTHER, 0, 0, 0))
        morf__put_fill(&pen, 0, 0, coord(VIEW), coord(VIEW));
}

static bool has(const struct layout *layout, int32_t x, int32_t y)
{
    return morf__contains(inspect, layout, ASKED, x, y);
}

static void where_gives_the_origin_hidden_or_not(void **state)
{
    struct layout layout = {.kind = EMPTY, .x = coord(-84.25), .y = MORF_COORD_MAX};
    (void)state;
    for (int hidden = 0; hidden < 2; hidden++) {
        layout.hidden = hidden;
        morf_place place = morf__where(inspect, &layout, ASKED);
        assert_int_equal(place.x, fixed(-84.25));
        assert_true(place.y > fixed(32767.99));
        assert_int_equal(place.visible, !hidden);
    }
    assert_false(morf__where(inspect, &layout, 99).visible);
}

static void an_object_has_the_pixels_that_it_draws(void **state)
{
    static const morf_area window = {9, 12, 50, 41};
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < 700; round++) {
        struct layout layout = {.kind = round % (EMPTY + 1), .hidden = round % 31 == 0};
        double grain = round % 3 ? 16 : 2;
        layout.x = coord(random_in(&seed, 20 * (int)grain, 44 * (int)grain) / grain);
        layout.y = coord(random_in(&seed, 20 * (int)grain, 44 * (int)grain) / grain);
        for (int i = 0; i < 4; i++)
            layout.at[i] = coord(random_in(&seed, -19 * (int)grain, 19 * (int)grain) / grain);
        layout.angle = angle(random_in(&seed, 0, 31) * 128);
        layout.window = round % 4 ? NULL : &window;
        struct sketch sketch;
        put_object(begin(&sketch, 0, 0), &layout);
        struct view view = view_of(&sketch, 0, 0);
        int undrawn = 0;
        for (int i = 0; i < VIEW * VIEW; i++) {
            bool drawn = view.pixels[i / VIEW][i % VIEW].r != 0,
                 had = has(&layout, i % VIEW, i / VIEW);
            assert_true(had || !drawn);
            undrawn += had && !drawn;
        }
        /* A line also has the pixels at its ends, and a box those inside it. */
        if (layout.kind != BOX && layout.kind != TURNED_BOX)
            assert_in_range(undrawn, 0, layout.kind == STRIP ? 6 : 0);
    }
}

static void a_box_counts_as_filled(void **state)
{
    struct layout box = {
        .kind = BOX, .x = coord(9.4), .y = coord(7.6), .at = {coord(-6), coord(4)}};
    (void)state;
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 20; x++)
            assert_int_equal(has(&box, x, y), x >= 3 && x <= 9 && y >= 8 && y <= 12);
}

static void points_off_screen_are_inside_unless_a_window_clips_them(void **state)
{
    struct layout all = {.at = {-MORF_COORD_MAX, -MORF_COORD_MAX, MORF_COORD_MAX, MORF_COORD_MAX}};
    (void)state;
    assert_true(has(&all, -5000, 900000));
    assert_false(has(&all, INT32_MAX, 0));
    assert_false(has(&all, 0, INT32_MIN));
    all.window = &(morf_area){0, 0, 10, MORF_SCREEN_MAX};
    assert_false(has(&all, -1, 5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(where_gives_the_origin_hidden_or_not),
        cmocka_unit_test(an_object_has_the_pixels_that_it_draws),
        cmocka_unit_test(a_box_counts_as_filled),
        cmocka_unit_test(points_off_screen_are_inside_unless_a_window_clips_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
