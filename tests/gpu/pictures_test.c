/* The GPU back end's pictures, against the rasterizer's. */
#include "gpu/model.h"
#include "shape/figures.h"

enum { WIDTH = SCENE_WIDTH, HEIGHT = FIGURE_HEIGHT, NEAR = 6 };

static const morf_color grey = {90, 140, 200, 128};
static morf_color wanted[HEIGHT][WIDTH];

static void rasterize(const morf_prim *prims, size_t count, morf_color background)
{
    morf_surface surface = morf_surface_rgba(wanted, WIDTH, HEIGHT, sizeof *wanted);
    morf_clear(&surface, background);
    morf_raster(&surface, prims, count);
}

/* The count of channels that are further than `near` from the rasterizer's, once each block of the
 * target's pixels has been made one. */
static int count_far(const struct model *model, int block, int near)
{
    int far = 0;
    for (int y = 0; y < (model->view.y1 - model->view.y0) / block; y++) {
        for (int x = 0; x < (model->view.x1 - model->view.x0) / block; x++) {
            for (int channel = 0; channel < 3; channel++) {
                int sum = 0;
                for (int i = 0; i < block * block; i++)
                    sum +=
                        (&model->pixels[y * block + i / block][x * block + i % block].r)[channel];
                far += abs(sum / (block * block) - (&wanted[y][x].r)[channel]) > near;
            }
        }
    }
    return far;
}

static int compare(struct model *model, const morf_prim *prims, size_t count, int scale, int near)
{
    model->view = (morf_area){0, 0, (int16_t)(WIDTH * scale), (int16_t)(HEIGHT * scale)};
    rasterize(prims, count, grey);
    assert_null(model_draw(model, prims, count, scale, grey));
    return count_far(model, scale, near);
}

static void without_ad(morf_prim *prims, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (prims[i].kind != MORF_PRIM_DATA && (prims[i].blend >> 4 & 3) == MORF_AD)
            prims[i].blend &= (uint8_t)~MORF_BLEND(0, 0, 3, 0);
}

static void every_blend_without_ad_is_right_with_any_tint(void **state)
{
    enum { SIDE = 12 };
    struct model *model = *state;
    morf_image image[MORF_IMAGE_HEADER_SIZE + SIDE * SIDE * 4] = {
        MORF_IMAGE_HEADER(SIDE, SIDE, MORF_PSMCT32, 0, 0)};
    uint32_t seed = 1;
    scene_fill(image + MORF_IMAGE_HEADER_SIZE, (size_t)SIDE * SIDE * 4, &seed);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        image[MORF_IMAGE_HEADER_SIZE + 4 * i + 3] = (uint8_t)(i < 128 ? i : i % 2 * 128);
    model->view = (morf_area){0, 0, 2 * SIDE, SIDE};
    for (int round = 0; round < 81 * 24; round++) {
        morf_prim prims[2] = {box(0, 0, SIDE, SIDE), box(SIDE, 0, SIDE, SIDE)};
        morf_color background;
        prims[0].image = image;
        prims[0].with.uv.u1 = prims[0].with.uv.v1 = SIDE * 16;
        scene_fill(&background.r, 3, &seed);
        background.a = 128;
        for (int i = 0; i < 2; i++) {
            prims[i].blend =
                (uint8_t)MORF_BLEND(round % 3, round / 3 % 3, round / 9 % 3, round / 27 % 3);
            scene_fill(&prims[i].color.r, 4, &seed);
            scene_fill(&prims[i].fix, 1, &seed);
            prims[i].color.a = round / 81 < 2 ? (uint8_t)(round / 81 * 128) : prims[i].color.a;
        }
        rasterize(prims, 2, background);
        bool needs_ad = round / 9 % 3 == MORF_AD && round % 3 != round / 3 % 3;
        assert_ptr_equal(model_draw(model, prims, 2, 1, background), needs_ad ? prims : NULL);
        if (count_far(model, 1, NEAR) != 0)
            fail_msg("round %d, blend %#x", round, prims[0].blend);
    }
}

static void a_missing_blend_is_reported_and_the_rest_is_drawn(void **state)
{
    struct model *model = *state;
    morf_prim prims[3] = {box(0, 0, 9, 9), box(0, 0, 20, 20), box(5, 5, 7, 7)};
    prims[1].blend = MORF_BLEND_SUB;
    model_connect(model, 1, 1U << MORF_GPU_SUBTRACT);
    model->view = (morf_area){0, 0, WIDTH, HEIGHT};
    assert_ptr_equal(model_draw(model, prims, 3, 1, grey), &prims[1]);
    prims[1] = prims[2];
    rasterize(prims, 2, grey);
    assert_int_equal(count_far(model, 1, 0), 0);
}

/* The pen makes no quad whose triangles overlap. */
static bool folds_over(const morf_prim quad[2])
{
    const int64_t x = quad[1].x0 - quad[0].x1, y = quad[1].y0 - quad[0].y1;
    return (x * (quad[0].y0 - quad[0].y1) > y * (quad[0].x0 - quad[0].x1)) ==
           (x * (quad[1].y1 - quad[0].y1) > y * (quad[1].x1 - quad[0].x1));
}

/* The art is noise, so any sample that falls on the other side of a texel's edge shows; and under
 * the filter, so does the GS's coarser place. */
static void random_primitives_have_the_rasterizers_pixels(void **state)
{
    void *art;
    int far[2] = {0}, rounds[2] = {0};
    make_art(&art);
    for (uint32_t first = 1; first <= 600; first++) {
        uint32_t seed = first;
        morf_prim prims[4];
        size_t count = scene_make_prim(prims, art, &seed);
        if (prims[0].kind == MORF_PRIM_SCISSOR)
            count += scene_make_prim(prims + 1, art, &seed);
        without_ad(prims, count);
        const morf_prim *last = &prims[count - 1];
        if (last->kind == MORF_PRIM_REST && folds_over(last - 1))
            continue;
        bool is_linear = last->flags & MORF_PRIM_LINEAR;
        int wrong = compare(*state, prims, count, 1, is_linear ? 3 * NEAR : NEAR);
        if (wrong > (last->image || last->kind == MORF_PRIM_REST ? WIDTH * HEIGHT * 3 / 50 : 0))
            fail_msg("seed %u: %d channels differ", first, wrong);
        far[is_linear] += wrong;
        rounds[is_linear]++;
    }
    for (int i = 0; i < 2; i++)
        assert_in_range(far[i], 0, rounds[i] * WIDTH * HEIGHT * 3 / 2000);
    free_art(&art);
}

static void random_shapes_and_masks_have_the_rasterizers_pixels(void **state)
{
    void *art;
    int far = 0;
    enum { ROUNDS = 200 };
    make_art(&art);
    for (uint32_t first = 1; first <= ROUNDS; first++) {
        uint32_t seed = first;
        struct figure_scene scene;
        morf_prim prims[FIGURE_PRIMS];
        figure_make_scene(&scene, &seed);
        size_t count = figure_make_list(prims, &scene, art);
        without_ad(prims, count);
        int wrong = compare(*state, prims, count, 1, 3 * NEAR);
        if (wrong > WIDTH * HEIGHT * 3 / 50)
            fail_msg("seed %u: %d channels differ", first, wrong);
        far += wrong;
    }
    assert_in_range(far, 0, ROUNDS * WIDTH * HEIGHT * 3 / 1000);
    free_art(&art);
}

static size_t make_shape(morf_prim *prims, uint32_t seed)
{
    morf_pen pen;
    struct figure figure;
    const enum figure_kind kind = seed % (FIGURE_KINDS + 1);
    const bool is_line = kind == FIGURE_KINDS, has_gradient = seed % 5 == 0;
    figure_start_pen(&pen, prims);
    figure_make(&figure, &pen, is_line ? FIGURE_ARC : kind, false, &seed);
    if (has_gradient) {
        figure_add_gradient(&figure, false, &seed);
        figure.gradient.count = 2;
        figure.stops[0] = (morf__color_stop){0, {255, 0, 0, 128}};
        figure.stops[1] = (morf__color_stop){MORF_FIXED(1), {150, 60, 30, 128}};
    }
    pen.look.color = (morf_color){250, 10, 20, 128};
    for (int i = 0; is_line && i < 4; i++)
        figure.vertices[i] = random_in(&seed, MORF_FIXED(-40), MORF_FIXED(40));
    if (is_line) {
        figure.shape.path.as.polyline.vertices = figure.vertices;
        morf__put_round_line(&pen, &figure.shape);
    } else {
        figure_put(&pen, &figure);
    }
    return (size_t)(pen.next - prims);
}

static void an_enlarged_shape_covers_what_it_did_with_finer_edges(void **state)
{
    struct model *model = *state;
    int soft = 0, soft_before = 0;
    for (uint32_t seed = 1; seed <= 120; seed++) {
        enum { SCALE = 3 };
        morf_prim prims[FIGURE_PRIMS];
        size_t count = make_shape(prims, seed);
        int wrong = compare(model, prims, count, SCALE, 24);
        if (wrong > 24)
            fail_msg("seed %u: %d channels differ", seed, wrong);
        for (int y = 0; seed % 5 != 0 && y < HEIGHT * SCALE; y++) {
            for (int x = 0; x < WIDTH * SCALE; x++) {
                soft += abs(model->pixels[y][x].b - 110) < 80;
                soft_before += abs(wanted[y / SCALE][x / SCALE].b - 110) < 80;
            }
        }
    }
    assert_in_range(soft, 1, soft_before / 2);
}

/* Past MORF_SCREEN_MAX, where the shapes' own code cannot reach. */
static void a_view_far_into_a_large_target_shows_the_same_shape(void **state)
{
    enum { SCALE = 56, SIDE = 4, X = 37, Y = 37 };
    struct model *model = *state;
    for (uint32_t seed = 1, edges = 0; edges < 24; seed++) {
        morf_prim prims[FIGURE_PRIMS];
        size_t count = make_shape(prims, seed);
        rasterize(prims, count, grey);
        for (int i = 0; i < SIDE * SIDE; i++)
            wanted[i / SIDE][i % SIDE] = wanted[Y + i / SIDE][X + i % SIDE];
        if (wanted[0][0].b == wanted[SIDE - 1][SIDE - 1].b)
            continue;
        edges++;
        model->view = (morf_area){X * SCALE, Y * SCALE, (X + SIDE) * SCALE, (Y + SIDE) * SCALE};
        model_draw(model, prims, count, SCALE, grey);
        assert_in_range(count_far(model, SCALE, 24), 0, 6);
    }
}

static void sprites_that_meet_leave_no_seam_at_any_scale(void **state)
{
    struct model *model = *state;
    morf_prim prims[25];
    for (int i = 0; i < 25; i++) {
        prims[i] = box(i % 5 * 7, i / 5 * 7, 7, 7);
        prims[i].blend = MORF_BLEND_ADD;
        prims[i].color = (morf_color){50, 50, 50, 128};
    }
    for (int tenths = 1; tenths < 50; tenths++) {
        const int16_t side = (int16_t)(35 * tenths / 10);
        model->view = (morf_area){0, 0, side, side};
        model_draw(model, prims, 25, tenths / 10.0, (morf_color){0});
        for (int i = 0; i < side * side; i++)
            assert_int_equal(model->pixels[i / side][i % side].r, 50);
        assert_int_equal(model->draws, 1);
    }
}

/* The model fails on anything that it should not be given, and the sanitizers on any overflow. */
static void wild_lists_are_safe_at_any_scale(void **state)
{
    static const double scales[] = {1.0 / MORF_GPU_SCALE_MAX, 0.37, 2.25, 17, MORF_GPU_SCALE_MAX};
    struct model *model = *state;
    void *art;
    size_t draws = 0;
    make_art(&art);
    for (uint32_t first = 1; first <= 200; first++) {
        uint32_t seed = first;
        struct figure_scene scene;
        morf_prim prims[FIGURE_PRIMS];
        const double scale = scales[first % 5];
        const int16_t x = (int16_t)(random_in(&seed, 0, 40) * scale);
        figure_make_scene(&scene, &seed);
        scene.wild = first % 2;
        size_t count = figure_make_list(prims, &scene, art);
        model->view = (morf_area){x, x, (int16_t)(x + 40), (int16_t)(x + 40)};
        model_draw(model, prims, first % 7 ? count : count / 2, scale, grey);
        draws += model->draws;
    }
    assert_in_range(draws, 100, SIZE_MAX);
    free_art(&art);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(every_blend_without_ad_is_right_with_any_tint),
        MODEL_TEST(a_missing_blend_is_reported_and_the_rest_is_drawn),
        MODEL_TEST(random_primitives_have_the_rasterizers_pixels),
        MODEL_TEST(random_shapes_and_masks_have_the_rasterizers_pixels),
        MODEL_TEST(an_enlarged_shape_covers_what_it_did_with_finer_edges),
        MODEL_TEST(a_view_far_into_a_large_target_shows_the_same_shape),
        MODEL_TEST(sprites_that_meet_leave_no_seam_at_any_scale),
        MODEL_TEST(wild_lists_are_safe_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
