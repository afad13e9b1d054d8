/* Shapes, masks and mattes through a refresh, from a walk that is written as generated ones are. */
#include <string.h>

#include "glass.h"
#include "morf_refresh.h"
#include "morf_shape.h"
#include "support/suite.h"

enum { SIDE = 96, RECORDS = 64 };
enum { WALL, RING, LENS, STRIPE, STAR, STENCIL, GLOW, OBJECTS };
enum { RING_MARK, STRIPE_MARK = 3, STAR_MARK, GLOW_MARK, MARKS };

static struct dial {
    morf__core core;
    morf_angle from, to;
    uint8_t cap, masking, ring_pri;
    bool shaded;
    morf_coord lens_x, stripe_y, stencil_x;
    morf_fixed tip;
} dial;

static struct glass glass;
static morf__display display;
static morf__mark marks[MARKS];

static void put_ring(morf_pen *pen)
{
    static const morf__color_stop stops[] = {{0, {20, 90, 255, 128}},
                                             {MORF_FIXED(1), {40, 240, 160, 90}}};
    static const morf__gradient gradient = {&morf__conic_form, {0, 0, 0, MORF_TURN, 0}, 2, stops};
    morf__shape shape;
    morf__shape_at(&shape, pen, MORF_SCALE_ONE);
    shape.path.as.arc.radius = MORF_FIXED(40);
    shape.path.as.arc.from = dial.from;
    shape.path.as.arc.to = dial.to;
    shape.stroke.width = MORF_FIXED(8);
    shape.stroke.cap = dial.cap;
    shape.gradient = dial.shaded ? &gradient : NULL;
    morf__put_round_arc(pen, &shape, MORF__STROKED);
}

static void put_disc(morf_pen *pen)
{
    morf__shape shape;
    morf__shape_at(&shape, pen, MORF_SCALE_ONE);
    shape.path.as.ellipse.width = shape.path.as.ellipse.height = MORF_FIXED(37);
    morf__put_round_ellipse(pen, &shape, MORF__FILLED);
}

static void put_star(morf_pen *pen)
{
    const morf_fixed vertices[] = {0, 0, MORF_FIXED(50), dial.tip, 0, MORF_FIXED(30), dial.tip, 0};
    morf__shape shape;
    morf__shape_at(&shape, pen, MORF_SCALE_ONE);
    shape.path.trace = morf__trace_polyline;
    shape.path.as.polyline.vertices = vertices;
    shape.path.as.polyline.count = 4;
    shape.stroke.width = MORF_FIXED(3);
    pen->look.color = (morf_color){250, 200, 0, 128};
    morf__put_path_stroke(pen, &shape);
}

static void fill(morf_pen *pen, morf_color color, int width, int height)
{
    pen->look.color = color;
    morf__put_fill(pen, 0, 0, MORF_PIXELS(width), MORF_PIXELS(height));
}

static void visit_all(morf_pen *pen)
{
    if (morf__visit(pen, WALL, 0, 0, 0))
        fill(pen, (morf_color){10, 20, 40, 128}, SIDE, SIDE);
    if (morf__visit(pen, RING, dial.ring_pri, MORF_PIXELS(48), MORF_PIXELS(48)))
        put_ring(pen);

    morf__mask mask;
    if (morf__mask_begin(pen, &mask, LENS, (enum morf__masking)dial.masking)) {
        pen->origin = (morf_point){dial.lens_x, MORF_PIXELS(25)};
        put_disc(pen);
        morf__mask_apply(pen, &mask);
    }
    if (morf__visit(pen, STRIPE, 0, 0, dial.stripe_y))
        fill(pen, (morf_color){200, 30, 30, 128}, SIDE, 30);
    if (morf__visit(pen, STAR, 1, MORF_PIXELS(20), MORF_PIXELS(30)))
        put_star(pen);
    morf__mask_end(pen);

    if (morf__matte_begin(pen, &mask, STENCIL, MORF__MASK_ON)) {
        if (morf__visit(pen, STENCIL, 0, dial.stencil_x, MORF_PIXELS(55)))
            put_disc(pen);
        morf__mask_apply(pen, &mask);
    }
    if (morf__visit(pen, GLOW, 0, MORF_PIXELS(10), MORF_PIXELS(70)))
        fill(pen, (morf_color){0, 255, 255, 128}, 70, 20);
    morf__mask_end(pen);
}

static void walk(const void *layout, morf_pen *pen)
{
    (void)layout;
    while (morf__pen_pass(pen))
        visit_all(pen);
}

/* Gives the number of pixels sent. */
static size_t refresh(void)
{
    static const morf__item items[OBJECTS] = {
        [WALL] = {{0, 0, SIDE + 1, SIDE + 1}, 0, 0, MORF__MAY_COVER},
        [RING] = {MORF__ANYWHERE, RING_MARK, 3, MORF__MARK_RING},
        [STRIPE] = {MORF__ANYWHERE, STRIPE_MARK, 1, MORF__MARK_SPRITE | MORF__MAY_COVER},
        [STAR] = {MORF__ANYWHERE, STAR_MARK, 1, MORF__MARK_WHOLE},
        [GLOW] = {MORF__ANYWHERE, GLOW_MARK, 1, MORF__MARK_SPRITE | MORF__MAY_COVER},
    };
    static const morf__series series[] = {{items, .item_count = OBJECTS}, {.first = UINT16_MAX}};
    static const morf__scene scene = {.walk = walk,
                                      .series = series,
                                      .loops = &morf__all_loops,
                                      .find_covers = morf__find_covers,
                                      .mark_ring = morf__mark_ring,
                                      .marks = MARKS,
                                      .pris = 0x03};
    morf_prim records[RECORDS];
    glass_start_frame(&glass);
    morf__refresh_panel(&(morf__refresh){&scene, &dial.core, &display, marks, records, &glass.panel,
                                         morf__adapter_for(&glass.panel), 0});

    morf_pen pen;
    morf__pen_start(&pen, records, 0, scene.pris);
    walk(&dial, &pen);
    glass_expect(&glass, records, (size_t)(pen.next - records));
    return glass.pixels_sent;
}

static void open_panel(int format, int turn, size_t size)
{
    morf_panel panel = {.width = SIDE, .height = SIDE, .turn = turn, .buffer_size = size};
    glass_open(&glass, panel, format, 1, 0);
    memset(&display, 0, sizeof display);
}

static void change_something(uint32_t *seed)
{
    int32_t choice = random_in(seed, 0, 15);
    morf_coord place = random_in(seed, MORF_PIXELS(-30), MORF_PIXELS(SIDE));
    morf_angle step = random_in(seed, -MORF_TURN / 12, MORF_TURN / 10);
    dial.to += choice < 5 ? step : choice == 5 ? 6 * step : 0;
    dial.from += choice == 4 || choice == 6 ? step : 0;
    dial.to = choice == 7 ? dial.from : dial.to;
    dial.cap = choice == 8 ? (uint8_t)random_in(seed, 0, 2) : dial.cap;
    dial.masking = choice == 9 ? (uint8_t)random_in(seed, 0, 2) : dial.masking;
    dial.ring_pri = choice == 10 ? (dial.ring_pri ? 0
                                    : place > 0   ? 1
                                                  : MORF__HIDDEN)
                                 : dial.ring_pri;
    dial.shaded ^= choice == 11;
    dial.lens_x = choice == 12 ? place : dial.lens_x;
    dial.stripe_y = choice == 13 ? place : dial.stripe_y;
    dial.stencil_x = choice == 14 ? place : dial.stencil_x;
    dial.tip = choice == 15 ? place * 32 : dial.tip;
}

static void the_panel_is_what_the_list_draws(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int round = 0; round < FORMATS * TURNS; round++) {
        open_panel(round / TURNS, round % TURNS * 90, (size_t)random_in(&seed, 512, 4000));
        for (int frame = 0; frame < 20; frame++) {
            change_something(&seed);
            refresh();
        }
        assert_int_equal(refresh(), 0);
        glass_close(&glass);
    }
}

static void a_ring_that_grows_sends_only_its_end(void **state)
{
    (void)state;
    dial = (struct dial){.to = MORF_TURN / 16, .cap = MORF__CAP_ROUND, .shaded = true};
    open_panel(0, 0, 1024);
    refresh();
    for (; dial.to < MORF_TURN / 16 * 7; dial.to += MORF_TURN / 100)
        assert_in_range(refresh(), 0, 24 * 24);
    glass_close(&glass);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panel_is_what_the_list_draws),
        cmocka_unit_test(a_ring_that_grows_sends_only_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
