/* Shapes and masks on the GS: the same pixels as in software, for few uploads. */
#include "gs/rig.h"
#include "shape/figures.h"

static void replayed_packets_give_the_same_pixels(void **state)
{
    struct rig *rig = *state;
    void *art;
    make_art(&art);
    for (uint32_t first = 1; first <= 150; first++) {
        uint32_t seed = first;
        struct figure_scene scene;
        rig->setup.vram_size =
            first % 3 ? 256 * KIB : (uint32_t)random_in(&seed, 5, 40) * MORF_GS_BLOCK;
        rig->setup.slot_count = first % 4 ? RIG_SLOTS : (size_t)random_in(&seed, 2, 6);
        rig->capacity = first % 5 ? 4096 : (size_t)random_in(&seed, MORF_GS_BUFFER_MIN, 100);
        rig_connect(rig);
        figure_make_scene(&scene, &seed);
        for (int frame = 0; frame < 4; frame++) {
            morf_prim prims[FIGURE_PRIMS];
            size_t count = figure_make_list(prims, &scene, art);
            rig_draw(rig, prims, count);
            if (rig->setup.vram_size == 256 * KIB && rig->setup.slot_count == RIG_SLOTS &&
                frame == 0) {
                rig_draw(rig, prims, count);
                assert_int_equal(rig->traffic.uploads, 0);
            }
            scene.steps[random_in(&seed, 0, FIGURE_STEPS - 1)] ^= first;
        }
    }
    free_art(&art);
}

static size_t put_card(morf_pen *pen, morf_prim *prims, const morf__gradient *gradient,
                       morf_color color)
{
    morf__shape shape;
    figure_start_pen(pen, prims);
    morf__visit(pen, 0, 0, MORF_PIXELS(10), MORF_PIXELS(10));
    morf__shape_at(&shape, pen, MORF_SCALE_ONE);
    shape.path.as.rect.width = MORF_FIXED(180);
    shape.path.as.rect.height = MORF_FIXED(100);
    for (int i = 0; !gradient && i < 4; i++)
        shape.path.as.rect.radii[i] = MORF_FIXED(7);
    shape.gradient = gradient;
    pen->look.color = color;
    morf__put_round_rect(pen, &shape, MORF__FILLED);
    return (size_t)(pen->next - prims);
}

static void a_card_uploads_only_its_corners_and_changes_colour_for_nothing(void **state)
{
    struct rig *rig = *state;
    morf_prim prims[MORF__RECT_RECORDS];
    morf_pen pen;
    rig_connect(rig);
    rig_draw(rig, prims, put_card(&pen, prims, NULL, (morf_color){200, 100, 40, 128}));
    assert_int_equal(rig->traffic.uploaded_bytes, KIB /* the palette */ + 16 * 15);
    rig_draw(rig, prims, put_card(&pen, prims, NULL, (morf_color){10, 20, 250, 60}));
    assert_int_equal(rig->traffic.uploads, 0);
}

static void an_upright_gradient_is_one_texel_wide(void **state)
{
    struct rig *rig = *state;
    const morf__color_stop stops[] = {{0, {255, 0, 0, 128}}, {MORF_FIXED(1), {0, 0, 255, 40}}};
    const morf__gradient gradient = {&morf__linear_form, {0, 0, 0, MORF_FIXED(100)}, 2, stops};
    morf_prim prims[MORF__RECT_RECORDS + MORF__GRADIENT_RECORDS(2)];
    morf_pen pen;
    rig_connect(rig);
    rig_draw(rig, prims, put_card(&pen, prims, &gradient, (morf_color){0}));
    assert_int_equal(rig->traffic.uploaded_bytes, 8 /* the narrowest upload */ * 100 * 4);
}

static size_t put_ring(morf_pen *pen, morf_prim *prims, int frame)
{
    morf__shape shape;
    put_card(pen, prims, NULL, (morf_color){20, 20, 20, 128});
    morf__visit(pen, 1, 0, MORF_PIXELS(100), MORF_PIXELS(60));
    morf__shape_at(&shape, pen, MORF_SCALE_ONE);
    shape.path.as.arc.radius = MORF_FIXED(40);
    shape.path.as.arc.to = MORF_TURN / 4 + frame * (MORF_TURN / 100);
    shape.stroke.width = MORF_FIXED(8);
    morf__put_round_arc(pen, &shape, MORF__STROKED);
    return (size_t)(pen->next - prims);
}

static void the_old_patches_of_a_moving_shape_give_way_to_it(void **state)
{
    struct rig *rig = *state;
    morf_prim prims[MORF__RECT_RECORDS + MORF__ROUND_RECORDS];
    morf_pen pen;
    for (int few_slots = 0; few_slots < 2; few_slots++) {
        rig->setup.vram_size = few_slots ? 256 * KIB : 48 * KIB;
        rig->setup.slot_count = few_slots ? 4 : RIG_SLOTS;
        rig_connect(rig);
        for (int frame = 0; frame < 40; frame++) {
            rig_draw(rig, prims, put_ring(&pen, prims, frame));
            assert_int_equal(rig->traffic.uploads, frame == 0 ? 3 : 1);
        }
    }
}

static void a_list_may_be_given_up_in_the_middle_of_a_patch(void **state)
{
    struct rig *rig = *state;
    morf_prim prims[MORF__RECT_RECORDS + MORF__ROUND_RECORDS];
    morf_qword buffer[64];
    morf_pen pen;
    rig_connect(rig);
    rig_draw(rig, prims, put_ring(&pen, prims, 0));
    morf_gs_begin(&rig->gs, prims, put_ring(&pen, prims, 1));
    for (int i = 0; i < 3; i++)
        assert_null(
            replay_send(rig->replay, buffer, morf_gs_write(&rig->gs, buffer, 64) * sizeof *buffer));
    assert_int_equal(rig->gs.slots_pending, 1);
    rig->replay->upload.done = rig->replay->upload.total;
    rig_draw(rig, prims, put_ring(&pen, prims, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(replayed_packets_give_the_same_pixels),
        RIG_TEST(a_card_uploads_only_its_corners_and_changes_colour_for_nothing),
        RIG_TEST(an_upright_gradient_is_one_texel_wide),
        RIG_TEST(the_old_patches_of_a_moving_shape_give_way_to_it),
        RIG_TEST(a_list_may_be_given_up_in_the_middle_of_a_patch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
