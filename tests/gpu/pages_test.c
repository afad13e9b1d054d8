/* What the GPU back end uploads, what stays, and what starts a batch. */
#include "gpu/model.h"
#include "shape/figures.h"

static const morf_color black;

static morf_image *make_image(int width, int height, uint8_t grey)
{
    const morf_image header[] = {MORF_IMAGE_HEADER(width, height, MORF_PSMCT32, 0, 0)};
    morf_image *image = malloc(sizeof header + (size_t)width * (size_t)height * 4);
    memcpy(image, header, sizeof header);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        memcpy(image + sizeof header + i * 4, &(morf_color){grey, grey, grey, 128}, 4);
    return image;
}

/* All of an image, in a square. */
static morf_prim showing(const morf_image *image, int x, int y, int side)
{
    morf_prim prim = box(x, y, side, side);
    prim.blend = MORF_BLEND_NORMAL;
    prim.image = image;
    prim.with.uv.u1 = (uint16_t)(morf_image_width(image) * 16);
    prim.with.uv.v1 = (uint16_t)(morf_image_height(image) * 16);
    return prim;
}

static size_t put_disc(morf_prim *prims, morf_coord x, int radius, morf_color color)
{
    morf_pen pen;
    morf__shape shape;
    figure_start_pen(&pen, prims);
    morf__visit(&pen, 0, 0, x, MORF_PIXELS(radius));
    morf__shape_at(&shape, &pen, MORF_SCALE_ONE);
    shape.path.as.arc.radius = MORF_FIXED(radius);
    shape.path.as.arc.to = MORF_TURN;
    pen.look.color = color;
    morf__put_round_arc(&pen, &shape, MORF__FILLED);
    return (size_t)(pen.next - prims);
}

static void textures_fills_scissors_and_shapes_share_a_batch_and_stay(void **state)
{
    struct model *model = *state;
    morf_image *images[] = {make_image(9, 9, 50), make_image(30, 4, 200)};
    morf_prim prims[4 + MORF__ROUND_RECORDS] = {
        showing(images[0], 0, 0, 9),
        box(3, 3, 20, 20),
        {.kind = MORF_PRIM_SCISSOR, .with.scissor = {5, 5, 30, 30}},
        showing(images[1], 2, 2, 40)};
    put_disc(prims + 4, MORF_PIXELS(20), 10, (morf_color){255, 0, 0, 128});
    model->view = (morf_area){0, 0, 100, 100};
    model_draw(model, prims, 6, 2, black);
    assert_int_equal(model->draws, 1);
    const size_t uploaded = model->uploaded_texels;

    put_disc(prims + 4, MORF_PIXELS(20), 10, (morf_color){0, 200, 0, 90});
    prims[0].color = (morf_color){20, 128, 60, 30};
    prims[2].with.scissor.x0 = 17;
    model_draw(model, prims, 6, 2, black);
    assert_int_equal(model->uploaded_texels, 0);

    morf_gpu_forget(&model->gpu);
    model_draw(model, prims, 6, 2, black);
    assert_int_equal(model->uploaded_texels, uploaded);
    free(images[0]);
    free(images[1]);
}

static void blends_that_alternate_take_two_batches_unless_they_overlap(void **state)
{
    struct model *model = *state;
    morf_prim prims[8];
    model->view = (morf_area){0, 0, 50, 10};
    for (int width = 5; width <= 6; width++) {
        for (int i = 0; i < 8; i++) {
            prims[i] = box(i * 5, 0, width, 10);
            prims[i].blend = i % 2 ? MORF_BLEND_ADD : MORF_BLEND_NORMAL;
        }
        model_draw(model, prims, 8, 1, black);
        assert_int_equal(model->draws, width == 5 ? 2 : 8);
        assert_int_equal(model->pixels[0][10].r, 128);
    }
}

static void a_large_shape_uploads_only_its_edge(void **state)
{
    struct model *model = *state;
    morf_prim prims[MORF__ROUND_RECORDS];
    model->view = (morf_area){300, 0, 940, 640};
    model_draw(model, prims, put_disc(prims, MORF_PIXELS(600), 600, (morf_color){255, 0, 0, 128}),
               1, black);
    assert_int_equal(model->pixels[600][300].r, 255);
    assert_in_range(model->uploaded_texels, 1, 640 * 640 / 3);
}

static void a_shape_that_moves_for_long_needs_no_second_page_and_spares_the_art(void **state)
{
    struct model *model = *state;
    morf_image *image = make_image(300, 300, 77);
    size_t all = 0;
    model->view = (morf_area){0, 0, 250, 250};
    for (int frame = 0; all < 3 * MORF_GPU_PAGE_SIDE * MORF_GPU_PAGE_SIDE / 2; frame++) {
        morf_prim prims[2 + MORF__ROUND_RECORDS] = {
            showing(image, 0, 0, 1),
            {.kind = MORF_PRIM_SCISSOR, .with.scissor = {127, 127, 129, 129}}};
        put_disc(prims + 2, MORF_PIXELS(125) + frame, 125, (morf_color){255, 0, 0, 128});
        model_draw(model, prims, 4, 1, black);
        assert_int_equal(model->pages_drawn, 1);
        assert_int_equal(model->pixels[0][0].r, 77);
        assert_in_range(model->uploaded_texels, 1, frame > 0 ? 251 * 251 : SIZE_MAX);
        all += model->uploaded_texels;
    }
    free(image);
}

static void art_that_the_pages_cannot_hold_takes_turns(void **state)
{
    enum { COUNT = 7 };
    struct model *model = *state;
    morf_prim prims[COUNT];
    for (int i = 0; i < COUNT; i++)
        prims[i] = showing(make_image(1023, 500 + 20 * i, (uint8_t)(30 * i)), i, 0, 1);
    model->view = (morf_area){0, 0, COUNT, 1};
    for (unsigned pages = 1; pages <= MODEL_PAGES; pages += 2) {
        model_connect(model, pages, 0);
        for (int frame = 0; frame < 2; frame++) {
            model_draw(model, prims, COUNT, 1, black);
            for (int i = 0; i < COUNT; i++)
                assert_int_equal(model->pixels[0][i].r, 30 * i);
        }
        assert_int_equal(model->uploaded_texels == 0, pages == MODEL_PAGES);
    }
    for (int i = 0; i < COUNT; i++)
        free((void *)prims[i].image);
}

static void a_part_that_slides_through_its_image_is_not_uploaded_again(void **state)
{
    struct model *model = *state;
    morf_image *image = make_image(200, 50, 99);
    model->view = (morf_area){0, 0, 50, 50};
    for (int u = 0; u < 20; u++) {
        morf_prim prim = showing(image, 0, 0, 50);
        prim.flags = MORF_PRIM_PART;
        prim.with.uv.u0 = (uint16_t)(u * 16);
        prim.with.uv.u1 = (uint16_t)((u + 50) * 16);
        model_draw(model, &prim, 1, 1, black);
        assert_int_equal(model->uploaded_texels == 0, u > 0);
    }
    free(image);
}

static void a_long_list_goes_in_several_batches(void **state)
{
    enum { SIDE = 70 };
    static morf_prim prims[SIDE * SIDE];
    struct model *model = *state;
    for (int i = 0; i < SIDE * SIDE; i++) {
        prims[i] = box(i % SIDE, i / SIDE, 1, 1);
        prims[i].color.r = (uint8_t)i;
    }
    model->view = (morf_area){0, 0, SIDE, SIDE};
    model_draw(model, prims, (size_t)SIDE * SIDE, 1, black);
    assert_int_equal(model->draws, SIDE * SIDE * 6 / MORF_GPU_BATCH_MAX + 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(model->pixels[i / SIDE][i % SIDE].r, (uint8_t)i);
}

static void a_wrong_setup_or_scale_is_refused(void **state)
{
    struct model *model = *state;
    morf_gpu_setup setup = model->gpu.setup;
    const morf_prim prim = box(0, 0, 9, 9);
    model->view = (morf_area){0, 0, 9, 9};
    model_draw(model, &prim, 1, MORF_GPU_SCALE_MAX + 1, black);
    assert_int_equal(model->draws, 0);
    setup.page_count = 0;
    assert_false(morf_gpu_init(&model->gpu, &setup));
    setup.page_count = MORF_GPU_PAGES_MAX + 1;
    assert_false(morf_gpu_init(&model->gpu, &setup));
    assert_false(morf_gpu_init(&model->gpu, &(morf_gpu_setup){.page_count = 1}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(textures_fills_scissors_and_shapes_share_a_batch_and_stay),
        MODEL_TEST(blends_that_alternate_take_two_batches_unless_they_overlap),
        MODEL_TEST(a_large_shape_uploads_only_its_edge),
        MODEL_TEST(a_shape_that_moves_for_long_needs_no_second_page_and_spares_the_art),
        MODEL_TEST(art_that_the_pages_cannot_hold_takes_turns),
        MODEL_TEST(a_part_that_slides_through_its_image_is_not_uploaded_again),
        MODEL_TEST(a_long_list_goes_in_several_batches),
        MODEL_TEST(a_wrong_setup_or_scale_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
