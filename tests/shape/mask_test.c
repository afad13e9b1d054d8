/* Masks, mattes and turned windows: what they let through, and what `contains` makes of them. */
#include <math.h>

#include "morf_query.h"
#include "raster/fixture.h"
#include "shape/figures.h"

typedef uint8_t picture[FIGURE_HEIGHT][FIGURE_WIDTH][4];

static const morf_color ground = {30, 200, 90, 128};

static void draw(picture pixels, morf_color under, const morf_prim *prims, const morf_prim *end)
{
    morf_surface surface = morf_surface_rgba(pixels, FIGURE_WIDTH, FIGURE_HEIGHT, sizeof *pixels);
    morf_clear(&surface, under);
    morf_raster(&surface, prims, (size_t)(end - prims));
}

/* Two translucent grey shapes, whose red on black is then the alpha that they draw. */
static void put_matte(morf_pen *pen, uint32_t seed)
{
    for (int i = 0; i < 2; i++) {
        struct figure figure;
        figure_make(&figure, pen, (enum figure_kind)random_in(&seed, 0, FIGURE_PATH), false, &seed);
        pen->look.color.a = (uint8_t)(i == 0 ? 128 : random_in(&seed, 0, 128));
        figure_put(pen, &figure);
    }
}

static void put_content(morf_pen *pen, const struct scene_art *art, uint32_t seed)
{
    morf_prim *prim = pen->next;
    if (seed % 3 == 0) {
        struct figure figure;
        figure_make(&figure, pen, (enum figure_kind)random_in(&seed, 0, FIGURE_PATH), false, &seed);
        pen->look.color.r = 255;
        figure_put(pen, &figure);
        return;
    }
    do
        scene_make_prim(prim, art, &seed);
    while (prim->kind > MORF_PRIM_SPRITE);
    prim->blend = MORF_BLEND_OFF;
    pen->next++;
}

static void masks_multiply_what_is_under_them(void **state)
{
    for (uint32_t first = 1; first <= 300; first++) {
        static picture alone, masked, alpha;
        static double levels[FIGURE_HEIGHT][FIGURE_WIDTH];
        morf_prim prims[FIGURE_PRIMS];
        morf_pen pen;
        const int depth = (int)first % 8 + 1;
        figure_start_pen(&pen, prims);
        for (int i = 0; i < depth; i++) {
            morf__mask mask;
            bool inverted = i > 0 || first % 5 == 0;
            assert_true(
                morf__matte_begin(&pen, &mask, 0, inverted ? MORF__MASK_INVERT : MORF__MASK_ON));
            const morf_prim *matte = pen.next;
            put_matte(&pen, first * 8 + (uint32_t)i);
            draw(alpha, (morf_color){0}, matte, pen.next);
            morf__mask_apply(&pen, &mask);
            for (int y = 0; y < FIGURE_HEIGHT; y++)
                for (int x = 0; x < FIGURE_WIDTH; x++)
                    levels[y][x] =
                        (i > 0 ? levels[y][x] : 1) * fabs(inverted - alpha[y][x][0] / 128.0);
        }
        const morf_prim *content = pen.next;
        put_content(&pen, *state, first);
        draw(alone, ground, content, pen.next);
        for (int i = 0; i < depth; i++)
            morf__mask_end(&pen);
        draw(masked, ground, prims, pen.next);
        for (int i = 0; i < FIGURE_WIDTH * FIGURE_HEIGHT * 3; i++) {
            int x = i / 3 % FIGURE_WIDTH, y = i / 3 / FIGURE_WIDTH, under = (&ground.r)[i % 3];
            double wanted = under + (alone[y][x][i % 3] - under) * levels[y][x];
            if (fabs(masked[y][x][i % 3] - wanted) > 6)
                fail_msg("seed %u: (%d, %d) has %d, not %g", first, x, y, masked[y][x][i % 3],
                         wanted);
        }
    }
}

static void a_matte_may_hold_textures_at_any_priority(void **state)
{
    (void)state;
    static const morf_image image[] = {
        MORF_IMAGE_HEADER(2, 1, MORF_PSMCT32, 0, 0), 9, 9, 9, 32, 9, 9, 9, 128};
    const morf_texture texture = {.image = image, .width = 2, .height = 1};
    static picture pixels;
    morf_prim prims[MORF__MASK_RECORDS + 2];
    morf_pen pen;
    morf__mask mask;
    figure_start_pen(&pen, prims);
    morf__matte_begin(&pen, &mask, 0, MORF__MASK_ON);
    assert_false(morf__visit(&pen, 1, MORF__HIDDEN, 0, 0));
    assert_true(morf__visit(&pen, 1, 5, 0, 0));
    pen.look.texture = &texture;
    pen.look.blend = MORF_BLEND_NORMAL;
    morf__put_rect(&pen, 0, 0, MORF_PIXELS(2), MORF_PIXELS(1));
    morf__mask_apply(&pen, &mask);
    assert_false(morf__visit(&pen, 2, 5, 0, 0));
    assert_true(morf__visit(&pen, 2, 0, 0, 0));
    morf__put_fill(&pen, 0, 0, MORF_PIXELS(9), MORF_PIXELS(9));
    morf__mask_end(&pen);
    draw(pixels, (morf_color){0}, prims, pen.next);
    assert_int_equal(pixels[0][0][0], 32);
    assert_int_equal(pixels[0][1][0], 128);
    assert_int_equal(pixels[0][2][0], 0);
}

static void a_mask_with_nothing_under_it_takes_no_records(void **state)
{
    (void)state;
    morf_prim prims[FIGURE_PRIMS];
    morf_pen pen;
    figure_start_pen(&pen, prims);
    for (uint32_t i = 0; i < 3; i++) {
        morf__mask mask;
        if (morf__matte_begin(&pen, &mask, i, i == 1 ? MORF__MASK_OFF : MORF__MASK_ON)) {
            put_matte(&pen, i);
            morf__mask_apply(&pen, &mask);
        }
    }
    for (int i = 0; i < 3; i++)
        morf__mask_end(&pen);
    assert_ptr_equal(pen.next, prims);
}

/* A shape, inside a mask, inside a window under a pivot. */
static void walk(morf_pen *pen, uint32_t seed)
{
    morf__space space;
    morf__mask mask;
    struct figure figure;
    morf__space_at(&space, MORF_PIXELS(30), MORF_PIXELS(-10), 0, MORF_SCALE_ONE);
    morf__space_turn(&space, 0, 0, random_in(&seed, 0, 7) * (MORF_TURN / 40));
    morf__mask_window(pen, 0, &space, MORF_FIXED(60), MORF_FIXED(70));
    uint32_t own = random_next(&seed);
    if (morf__mask_begin(pen, &mask, 1, (enum morf__masking)random_in(&seed, 0, 2))) {
        figure_make(&figure, pen, (enum figure_kind)random_in(&own, 0, FIGURE_PATH), false, &own);
        figure_put(pen, &figure);
        morf__mask_apply(pen, &mask);
    }
    figure_make(&figure, pen, (enum figure_kind)random_in(&seed, 0, FIGURE_PATH), false, &seed);
    figure_put(pen, &figure);
    morf__mask_end(pen);
    morf__mask_end(pen);
}

static void inspect(const void *seed, morf_watcher *watcher)
{
    morf_pen pen;
    morf__pen_watch(&pen, watcher, 0);
    walk(&pen, *(const uint32_t *)seed);
}

static void contains_agrees_with_the_picture(void **state)
{
    (void)state;
    int inside = 0;
    for (uint32_t seed = 1; seed <= 100; seed++) {
        static picture pixels;
        morf_prim prims[FIGURE_PRIMS];
        morf_pen pen;
        figure_start_pen(&pen, prims);
        walk(&pen, seed);
        draw(pixels, (morf_color){0}, prims, pen.next);
        for (int i = 0; i < FIGURE_WIDTH * FIGURE_HEIGHT; i += 11) {
            int x = i % FIGURE_WIDTH, y = i / FIGURE_WIDTH, level = pixels[y][x][0];
            if (level < 16 || level > 64)
                assert_int_equal(morf__contains(inspect, &seed, 0, x, y), level > 64);
            inside += level > 64;
        }
        assert_false(morf__contains(inspect, &seed, 0, -5, INT32_MAX));
    }
    assert_true(inside > 500);
}

static void a_turned_window_clips_to_its_outline(void **state)
{
    (void)state;
    for (int eighths = 0; eighths <= 2; eighths++) {
        static picture pixels;
        morf_prim prims[MORF__WINDOW_RECORDS + 1];
        morf_pen pen;
        morf__space space;
        figure_start_pen(&pen, prims);
        morf__space_at(&space, MORF_PIXELS(40), 0, 0, MORF_SCALE_ONE);
        morf__space_turn(&space, 0, 0, eighths * (MORF_TURN / 8));
        morf__mask_window(&pen, 0, &space, MORF_FIXED(40), MORF_FIXED(30));
        morf__visit(&pen, 1, 0, 0, 0);
        morf__put_fill(&pen, 0, 0, MORF_PIXELS(FIGURE_WIDTH), MORF_PIXELS(FIGURE_HEIGHT));
        morf__mask_end(&pen);
        /* An upright one is left to the scissor. */
        assert_int_equal(pen.next - prims, eighths == 1 ? MORF__WINDOW_RECORDS + 1 : 1);
        draw(pixels, (morf_color){0}, prims, pen.next);
        int area = 0;
        for (int i = 0; i < FIGURE_WIDTH * FIGURE_HEIGHT; i++)
            area += pixels[i / FIGURE_WIDTH][i % FIGURE_WIDTH][0];
        if (eighths == 1)
            assert_in_range(area / 128, 40 * 30 - 3, 40 * 30 + 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_multiply_what_is_under_them),
        cmocka_unit_test(a_matte_may_hold_textures_at_any_priority),
        cmocka_unit_test(a_mask_with_nothing_under_it_takes_no_records),
        cmocka_unit_test(contains_agrees_with_the_picture),
        cmocka_unit_test(a_turned_window_clips_to_its_outline),
    };
    return cmocka_run_group_tests(tests, make_art, free_art);
}
