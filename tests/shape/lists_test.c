/* Lists with shapes and masks give the same pixels however they are drawn. */
#include "morf_damage.h"
#include "morf_records.h"
#include "raster/fixture.h"
#include "shape/figures.h"

enum { STRIDE = FIGURE_WIDTH * 4, SIZE = STRIDE * FIGURE_HEIGHT, AREAS = 6 };

static const morf_area screen = {0, 0, FIGURE_WIDTH, FIGURE_HEIGHT};

static morf_surface ground(int format, uint8_t *pixels)
{
    uint32_t seed = 7;
    scene_fill(pixels, SIZE, &seed);
    return scene_surface(format, pixels, FIGURE_WIDTH, FIGURE_HEIGHT, STRIDE);
}

static void assert_same(const uint8_t *a, const uint8_t *b, int format, uint32_t seed)
{
    for (int i = 0; i < SIZE; i++)
        if (a[i] != b[i])
            fail_msg("seed %u: (%d, %d) differs", seed, i % STRIDE / scene_pixel_size(format),
                     i / STRIDE);
}

static void any_cut_of_the_screen_and_any_kernel_give_the_same_pixels(void **state)
{
    for (uint32_t first = 1; first <= 1200; first++) {
        uint8_t whole[SIZE], parts[SIZE];
        morf_prim prims[FIGURE_PRIMS];
        struct figure_scene scene;
        uint32_t seed = first;
        int format = (int)first % SCENE_FORMATS;
        figure_make_scene(&scene, &seed);
        size_t count = figure_make_list(prims, &scene, *state);
        morf_surface surface = ground(format, whole);
        morf_raster(&surface, prims, count);

        surface = ground(format, parts);
        morf_surface_use(&surface, (enum morf_kernels)random_in(&seed, 0, MORF_KERNELS_COUNT - 1));
        for (morf_area area = {0}; area.y0 < FIGURE_HEIGHT; area.y0 = area.y1) {
            area.y1 = (int16_t)(area.y0 + random_in(&seed, 1, 24));
            for (area.x0 = 0; area.x0 < FIGURE_WIDTH; area.x0 = area.x1) {
                area.x1 = (int16_t)(area.x0 + random_in(&seed, 1, FIGURE_WIDTH));
                morf_surface part = morf_surface_part(&surface, area);
                morf_raster(&part, prims, count);
            }
        }
        assert_same(whole, parts, format, first);
    }
}

/* The normal blend on 32 bits has a way of its own from cells to pixels, where there is AVX2. */
static void the_usual_paint_is_that_of_the_plain_kernel(void **state)
{
    (void)state;
    for (uint32_t first = 1; first <= 600; first++) {
        uint8_t quick[SIZE], plain[SIZE];
        morf_prim prims[FIGURE_PRIMS];
        morf_pen pen;
        struct figure figure;
        uint32_t seed = first;
        bool wild = first % 7 == 0;
        figure_start_pen(&pen, prims);
        figure_make(&figure, &pen, first % 3 ? FIGURE_PATH : FIGURE_ARC, false, &seed);
        if (first % 4 != 0)
            figure_add_gradient(&figure, wild, &seed);
        if (first % 5 < 2)
            pen.look.opacity /= 3;
        figure_put(&pen, &figure);

        int format = (int)first / 8 % 2;
        morf_surface surface = ground(format, quick);
        assert_int_equal(surface.pixel_size, 4);
        morf_raster(&surface, prims, (size_t)(pen.next - prims));
        surface = ground(format, plain);
        morf_surface_use(&surface, MORF_KERNELS_PLAIN);
        morf_raster(&surface, prims, (size_t)(pen.next - prims));
        assert_same(plain, quick, format, first);
    }
}

/* Whatever was in the memory before, so that lists compare with memcmp. */
static void records_have_no_stray_bytes(void **state)
{
    for (uint32_t seed = 0, round = 0; round < 300; round++) {
        morf_prim lists[2][FIGURE_PRIMS];
        struct figure_scene scene;
        figure_make_scene(&scene, &seed);
        memset(lists[0], 0, sizeof lists[0]);
        memset(lists[1], 0xFF, sizeof lists[1]);
        size_t count = figure_make_list(lists[0], &scene, *state);
        /* This leaves other bytes on the stack. */
        uint8_t pixels[SIZE];
        morf_surface surface = ground(0, pixels);
        morf_raster(&surface, lists[0], count);
        assert_int_equal(figure_make_list(lists[1], &scene, *state), count);
        assert_int_equal(memcmp(lists[0], lists[1], count * sizeof(morf_prim)), 0);
    }
}

/* Under a sanitizer, this shows that no record is read past the end. */
static void a_list_may_stop_anywhere(void **state)
{
    for (uint32_t seed = 0, round = 0; round < 300; round++) {
        uint8_t pixels[SIZE];
        morf_prim prims[FIGURE_PRIMS];
        morf_area areas[AREAS];
        struct figure_scene scene;
        figure_make_scene(&scene, &seed);
        size_t count = figure_make_list(prims, &scene, *state);
        size_t kept = (size_t)random_in(&seed, 1, (int32_t)count + 1) % (count + 1);
        morf_prim *part = memcpy(malloc(kept * sizeof *prims + 1), prims, kept * sizeof *prims);
        morf_surface surface = ground(0, pixels);
        morf_raster(&surface, part, kept);
        assert_in_range(morf_damage(part, kept, prims, count, screen, areas, AREAS), 0, AREAS);
        free(part);
    }
}

/* Draws the first list, and then only the damage of the second. Returns how many pixels that was.
 */
static int32_t check_damage(const morf_prim *before, size_t before_count, const morf_prim *after,
                            size_t after_count, uint32_t seed)
{
    uint8_t fresh[SIZE], mended[SIZE];
    morf_area areas[AREAS];
    int32_t damaged = 0;
    morf_surface surface = ground(0, mended);
    morf_raster(&surface, before, before_count);
    surface = ground(0, fresh);
    morf_raster(&surface, after, after_count);
    size_t count = morf_damage(before, before_count, after, after_count, screen, areas, AREAS);
    for (const morf_area *area = areas; area < areas + count; area++) {
        for (int y = area->y0; y < area->y1; y++)
            memcpy(mended + y * STRIDE + area->x0 * 4, fresh + y * STRIDE + area->x0 * 4,
                   (size_t)(area->x1 - area->x0) * 4);
        damaged += (area->x1 - area->x0) * (area->y1 - area->y0);
    }
    assert_same(fresh, mended, 0, seed);
    return damaged;
}

static void damage_holds_every_pixel_that_changed(void **state)
{
    for (uint32_t first = 1; first <= 1500; first++) {
        morf_prim before[FIGURE_PRIMS], after[FIGURE_PRIMS];
        struct figure_scene scene;
        uint32_t seed = first;
        figure_make_scene(&scene, &seed);
        size_t count = figure_make_list(before, &scene, *state);
        for (uint32_t changes = first % 3; changes > 0; changes--) {
            int32_t step = random_in(&seed, 0, FIGURE_STEPS - 1);
            scene.steps[step] =
                first % 2 ? random_next(&seed) : scene.steps[(step + 1) % FIGURE_STEPS];
        }
        scene.nudge = first % 4 == 0 ? random_in(&seed, -MORF_TURN / 16, MORF_TURN / 16) : 0;
        int32_t damaged =
            check_damage(before, count, after, figure_make_list(after, &scene, *state), first);
        assert_true(damaged == 0 || first % 3 != 0 || scene.nudge != 0);
    }
}

static void damage_follows_the_ends_of_any_arc(void **state)
{
    (void)state;
    for (uint32_t first = 1; first <= 3000; first++) {
        morf_prim lists[2][MORF__ROUND_RECORDS];
        size_t counts[2];
        for (int i = 0; i < 2; i++) {
            morf_pen pen;
            struct figure figure;
            uint32_t seed = first;
            figure_start_pen(&pen, lists[i]);
            figure_make(&figure, &pen, FIGURE_ARC, false, &seed);
            int32_t most = MORF_TURN >> random_in(&seed, 2, 12);
            figure.shape.path.as.arc.to += i * random_in(&seed, -most, most);
            figure.shape.path.as.arc.from += i * (first % 4 == 0) * random_in(&seed, -most, most);
            figure_put(&pen, &figure);
            counts[i] = (size_t)(pen.next - lists[i]);
        }
        check_damage(lists[0], counts[0], lists[1], counts[1], first);
    }
}

static void a_ring_that_grows_a_little_damages_only_its_end(void **state)
{
    (void)state;
    for (int cap = MORF__CAP_BUTT; cap <= MORF__CAP_ROUND; cap++) {
        morf_prim lists[2][MORF__ROUND_RECORDS];
        for (int i = 0; i < 2; i++) {
            morf_pen pen;
            morf__shape shape;
            figure_start_pen(&pen, lists[i]);
            morf__visit(&pen, 0, 0, MORF_PIXELS(48), MORF_PIXELS(32));
            morf__shape_at(&shape, &pen, MORF_SCALE_ONE);
            shape.path.as.arc.radius = MORF_FIXED(28);
            shape.path.as.arc.from = -MORF_TURN * 3 / 8;
            shape.path.as.arc.to = MORF_TURN / 4 + i * MORF_TURN / 120;
            shape.stroke.width = MORF_FIXED(6);
            shape.stroke.cap = (uint8_t)cap;
            morf__put_round_arc(&pen, &shape, MORF__STROKED);
        }
        assert_in_range(check_damage(lists[0], 2, lists[1], 2, 0), 1, 120);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_cut_of_the_screen_and_any_kernel_give_the_same_pixels),
        cmocka_unit_test(the_usual_paint_is_that_of_the_plain_kernel),
        cmocka_unit_test(records_have_no_stray_bytes),
        cmocka_unit_test(a_list_may_stop_anywhere),
        cmocka_unit_test(damage_holds_every_pixel_that_changed),
        cmocka_unit_test(damage_follows_the_ends_of_any_arc),
        cmocka_unit_test(a_ring_that_grows_a_little_damages_only_its_end),
    };
    return cmocka_run_group_tests(tests, make_art, free_art);
}
