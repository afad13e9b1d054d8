/* The packets draw what the rasterizer does, in anyone's program and through any buffer. */
#include "gs/rig.h"

enum { LIST_MAX = 4 * SCENE_PRIMS };

static struct scene_art *art;

static int start(void **state)
{
    (void)state;
    return make_art((void **)&art);
}

static int stop(void **state)
{
    (void)state;
    return free_art((void **)&art);
}

static size_t make_list(morf_prim prims[LIST_MAX], uint32_t *seed)
{
    size_t count = 0;
    for (int i = 0; i < LIST_MAX / SCENE_PRIMS; i++)
        count += scene_make_list(prims + count, art, seed);
    return count;
}

static void draw_random_lists(struct rig *rig, uint32_t *seed, int lists)
{
    rig_connect(rig);
    while (lists-- > 0) {
        morf_prim prims[LIST_MAX];
        rig_draw(rig, prims, make_list(prims, seed));
    }
}

static void random_lists_replay_exactly_in_either_context(void **state)
{
    struct rig *rig = *state;
    uint32_t seed = 1;
    for (rig->setup.context = 0; rig->setup.context <= 2; rig->setup.context++)
        draw_random_lists(rig, &seed, 100);
}

static void any_offset_and_scissor_will_do(void **state)
{
    static const uint16_t offsets[][2] = {{0, 0},
                                          {CENTRED - 320 * 16, CENTRED - 256 * 16},
                                          {CENTRED, CENTRED + 8},
                                          {MORF_PRIM_ORIGIN, 5},
                                          {0xFFFF, 0xFFFF}};
    struct rig *rig = *state;
    for (uint32_t i = 0, seed = 2; i < 10 * COUNT_OF(offsets); i++) {
        rig->setup.offset_x = offsets[i / 10][0];
        rig->setup.offset_y = offsets[i / 10][1];
        rig->setup.context = 1 + i % 2;
        rig->setup.scissor.x0 = (int16_t)random_in(&seed, 0, 30);
        rig->setup.scissor.y0 = (int16_t)random_in(&seed, 0, 10);
        rig->setup.scissor.x1 = (int16_t)random_in(&seed, 31, RIG_WIDTH);
        rig->setup.scissor.y1 = (int16_t)random_in(&seed, 11, SCENE_HEIGHT);
        draw_random_lists(rig, &seed, 4);
    }
}

static void the_offset_is_left_alone_while_it_serves(void **state)
{
    struct rig *rig = *state;
    morf_prim prims[] = {box(-1000, -1000, 1100, 1050), box(50, 50, 1900, 1900)};
    rig_connect(rig);
    rig_draw(rig, prims, COUNT_OF(prims));
    assert_int_equal(rig->traffic.writes[MORF__REG_XYOFFSET], 0);
}

static void a_list_resumes_in_a_buffer_of_any_size(void **state)
{
    struct rig *rig = *state;
    uint32_t seed = 3;
    for (rig->capacity = MORF_GS_BUFFER_MIN; rig->capacity < 200; rig->capacity++) {
        rig->setup.one_packet = rig->capacity % 3 == 0;
        draw_random_lists(rig, &seed, 2);
    }
}

static void too_small_a_buffer_is_untouched_and_nothing_is_lost(void **state)
{
    struct rig *rig = *state;
    morf_prim prim = box(3, 4, 50, 60);
    morf_qword buffer[MORF_GS_BUFFER_MIN - 1] = {0}, zeros[COUNT_OF(buffer)] = {0};
    rig_connect(rig);
    assert_int_equal(morf_gs_write(&rig->gs, buffer, 1000), 0); /* no list yet */
    morf_gs_begin(&rig->gs, &prim, 1);
    assert_int_equal(morf_gs_write(&rig->gs, buffer, COUNT_OF(buffer)), 0);
    assert_false(morf_gs_done(&rig->gs));
    assert_memory_equal(buffer, zeros, sizeof buffer);
    rig_drain(rig);
    morf_raster(&rig->direct, &prim, 1);
    assert_same_pixels(rig);
}

static void no_transfer_passes_65535_quadwords(void **state)
{
    enum { SPRITES = 70000 };
    struct rig *rig = *state;
    rig->capacity = 400000;
    rig->setup.vram_start = MORF_GS_VRAM / 4;
    rig->setup.vram_size = MORF_GS_VRAM / 4 * 3;
    morf_prim *prims = NEW(&rig->arena, morf_prim, SPRITES);
    prims[0] = sprite_of(rig_texture(rig, MORF_PSMCT32, 1024, 600, 1), -700, -490);
    for (int i = 1; i < SPRITES; i++) {
        prims[i] = box(i % 100, i / 100 % 100, 1, 1);
        prims[i].blend = MORF_BLEND_ADD;
        prims[i].color = (morf_color){1, 2, (uint8_t)(i % 7), 128};
    }
    rig_connect(rig);
    rig_draw(rig, prims, SPRITES);
    assert_int_equal(rig->traffic.buffers, rig->traffic.qwords / MORF_GS_TRANSFER_MAX + 1);
    assert_int_equal(rig->traffic.buffers, 4);
}

static void no_state_is_written_again_with_the_same_value(void **state)
{
    static const uint8_t registers[] = {MORF__REG_TEX0,    MORF__REG_CLAMP,   MORF__REG_TEX1,
                                        MORF__REG_TEXA,    MORF__REG_ALPHA,   MORF__REG_TEST,
                                        MORF__REG_ZBUF,    MORF__REG_SCISSOR, MORF__REG_XYOFFSET,
                                        MORF__REG_PABE,    MORF__REG_FBA,     MORF__REG_PRMODECONT,
                                        MORF__REG_COLCLAMP};
    struct rig *rig = *state;
    rig->capacity = MORF_GS_BUFFER_MIN;
    rig_connect(rig);
    for (uint32_t i = 0, seed = 4; i < 200; i++) {
        morf_prim prims[LIST_MAX];
        rig_draw(rig, prims, make_list(prims, &seed));
        for (size_t at = 0; at < sizeof registers; at++)
            assert_int_equal(rig->traffic.repeats[registers[at]], 0);
    }
}

/* What one more sprite adds to a long run, once its art is there. */
static size_t bytes_per_sprite(struct rig *rig, const morf_texture *textures, size_t count,
                               bool tinted)
{
    enum { RUN = 500 };
    morf_prim *prims = NEW(&rig->arena, morf_prim, 2 * RUN);
    for (uint32_t i = 0, seed = 5; i < 2 * RUN; i++) {
        int x = random_in(&seed, 0, 180), y = random_in(&seed, 0, 100);
        prims[i] = count ? sprite_of(textures[i % count], x, y) : box(x, y, 9, 9);
        prims[i].blend = MORF_BLEND_NORMAL;
        if (tinted)
            prims[i].color = (morf_color){(uint8_t)i, 100, 50, (uint8_t)(1 + i % 128)};
    }
    rig->capacity = MORF_GS_TRANSFER_MAX;
    rig_connect(rig);
    rig_draw(rig, prims, 2 * RUN);
    rig_draw(rig, prims, RUN);
    size_t shorter = rig->traffic.qwords;
    rig_draw(rig, prims, 2 * RUN);
    return ((rig->traffic.qwords - shorter) * sizeof(morf_qword) + RUN - 1) / RUN;
}

static void a_sprite_takes_32_bytes_at_most_and_48_if_textured(void **state)
{
    struct rig *rig = *state;
    morf_texture alike[3], unlike[3];
    for (int i = 0; i < 3; i++) {
        alike[i] = rig_texture(rig, MORF_PSMT4, 12, 20, (uint32_t)i);
        unlike[i] = rig_texture(rig, MORF_PSMT8, 5 + 7 * i, 20 - i, (uint32_t)i);
    }
    assert_int_equal(bytes_per_sprite(rig, NULL, 0, false), 16);
    assert_int_equal(bytes_per_sprite(rig, NULL, 0, true), 24);
    assert_int_equal(bytes_per_sprite(rig, alike, 1, false), 32);
    assert_int_equal(bytes_per_sprite(rig, alike, 1, true), 40);
    assert_int_equal(bytes_per_sprite(rig, alike, 3, true), 48);
    assert_int_equal(bytes_per_sprite(rig, unlike, 3, false), 48);
}

static void the_callers_registers_are_put_back(void **state)
{
    struct rig *rig = *state;
    morf_gs_register restore[60] = {{0x01, MORF__REG_ALPHA}, {0x50802, MORF__REG_TEST}};
    for (size_t i = 2; i < COUNT_OF(restore); i++)
        restore[i] = (morf_gs_register){i, MORF__REG_ZBUF};
    rig->setup.restore = restore;
    rig->setup.restore_count = COUNT_OF(restore);
    rig->capacity = MORF_GS_BUFFER_MIN;
    uint32_t seed = 6;
    draw_random_lists(rig, &seed, 3);
    assert_int_equal(rig->replay->registers[MORF__REG_ALPHA], 0x01);
    assert_int_equal(rig->replay->registers[MORF__REG_TEST], 0x50802);
    assert_int_equal(rig->replay->registers[MORF__REG_ZBUF], COUNT_OF(restore) - 1);
}

static void a_list_may_be_given_up_after_any_buffer(void **state)
{
    struct rig *rig = *state;
    rig->setup.offset_x = rig->setup.offset_y = 0;
    rig->setup.vram_size = 16 * KIB;
    rig_connect(rig);
    for (uint32_t i = 0, seed = 7; i < 200; i++) {
        morf_prim prims[LIST_MAX];
        morf_gs_begin(&rig->gs, prims, make_list(prims, &seed));
        for (int buffers = random_in(&seed, 1, 30); buffers > 0; buffers--) {
            morf_qword buffer[MORF_GS_BUFFER_MIN];
            size_t size = morf_gs_write(&rig->gs, buffer, COUNT_OF(buffer));
            assert_true(size == 0 || !replay_send(rig->replay, buffer, size * sizeof *buffer));
        }
        /* The GS drops an unfinished upload at the next TRXDIR, where the replay would object. */
        rig->replay->upload.done = rig->replay->upload.total;
        rig_draw(rig, prims, make_list(prims, &seed));
    }
}

static void what_cannot_show_is_neither_drawn_nor_uploaded(void **state)
{
    struct rig *rig = *state;
    morf_texture texture = rig_texture(rig, MORF_PSMT8, 20, 20, 1);
    morf_prim prims[] = {sprite_of(texture, -20, 0),
                         sprite_of(texture, 0, RIG_HEIGHT),
                         {.kind = MORF_PRIM_SCISSOR, .with.scissor = {50, 50, 60, 60}},
                         sprite_of(texture, 60, 50),
                         sprite_of(texture, 50, 50)};
    prims[4].kind = MORF_PRIM_QUAD; /* with no other half */
    rig_connect(rig);
    rig_draw(rig, prims, COUNT_OF(prims));
    assert_int_equal(rig->traffic.uploads + rig->traffic.writes[MORF__REG_XYZ2], 0);
    rig_draw(rig, NULL, 0);
}

static void a_stream_needs_nothing_before_it(void **state)
{
    struct rig *rig = *state;
    const morf_color ground = {1, 2, 3, 128};
    rig->setup.one_packet = true;
    for (uint32_t i = 0, seed = 8; i < 50; i++) {
        morf_prim prims[LIST_MAX];
        size_t count = make_list(prims, &seed);
        rig_connect(rig);
        rig->replay->registers[MORF__REG_FRAME] = UINT64_MAX;
        rig->replay->registers[MORF__REG_SCANMSK] = 2;
        assert_true(morf_gs_init_stream(&rig->gs, rig->slots, RIG_SLOTS, RIG_WIDTH, RIG_HEIGHT));
        morf_gs_begin_frame(&rig->gs, prims, count, 0, ground);
        rig_drain(rig);
        morf_clear(&rig->direct, ground);
        morf_raster(&rig->direct, prims, count);
        assert_same_pixels(rig);
        assert_int_equal(rig->replay->registers[MORF__REG_FRAME], 4 << 16);
    }
    assert_int_equal(morf_gs_frame_pages(640, 448), 140);
    assert_false(morf_gs_init_stream(&rig->gs, rig->slots, RIG_SLOTS, 1024, 1024));
    assert_false(morf_gs_init_stream(&rig->gs, rig->slots, RIG_SLOTS, 65536 + 8, 8));
}

static void a_setup_that_cannot_work_is_refused(void **state)
{
    struct rig *rig = *state;
    morf_gs_setup bad[9];
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = rig->setup;
    bad[0].vram_size += 1;
    bad[1].vram_start = UINT32_MAX;
    bad[2].vram_size = MORF_GS_WINDOW_MIN - 1;
    bad[3].vram_size = MORF_GS_WINDOW_MIN;
    bad[3].vram_start += 1;
    bad[4].slots = NULL;
    bad[5].slot_count = 1;
    bad[6].context = 3;
    bad[7].scissor = (morf_area){0};
    bad[8].scissor.x1 = MORF_SCREEN_MAX + 1;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(morf_gs_init(&rig->gs, &bad[i]));
}

static void a_sprite_on_whole_pixels_at_its_own_size_is_sent_as_nearest(void **state)
{
    struct rig *rig = *state;
    morf_prim plain = sprite_of(rig_texture(rig, MORF_PSMCT32, 20, 10, 1), 5, 7);
    plain.flags = MORF_PRIM_LINEAR;
    rig_connect(rig);
    for (int change = 0; change < 7; change++) {
        morf_prim prims[2] = {plain, plain};
        if (change == 1) {
            prims[0].with.uv.u0 = plain.with.uv.u1;
            prims[0].with.uv.u1 = 0;
        } else if (change == 2 || change == 3) {
            prims[0].kind = MORF_PRIM_QUAD;
            prims[1].kind = MORF_PRIM_REST;
            prims[0].y1 = plain.y0;
            prims[0].with.uv.v1 = 0;
            prims[1].y0 = plain.y1;
            prims[1].with.uv.v0 = plain.with.uv.v1;
            prims[1].x0 += change == 3 ? 16 : 0;
        }
        prims[0].x0 += change == 4;
        prims[0].x1 += change == 4 ? 1 : change == 5 ? 16 : 0;
        prims[0].y1 += change == 6 ? 160 : 0;
        rig_draw(rig, prims, prims[0].kind == MORF_PRIM_QUAD ? 2 : 1);
        assert_int_equal(rig->replay->registers[MORF__REG_TEX1 + (rig->setup.context == 2)],
                         change < 3 ? 0x01 : 0x61);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sprite_on_whole_pixels_at_its_own_size_is_sent_as_nearest),
        RIG_TEST(random_lists_replay_exactly_in_either_context),
        RIG_TEST(any_offset_and_scissor_will_do),
        RIG_TEST(the_offset_is_left_alone_while_it_serves),
        RIG_TEST(a_list_resumes_in_a_buffer_of_any_size),
        RIG_TEST(too_small_a_buffer_is_untouched_and_nothing_is_lost),
        RIG_TEST(no_transfer_passes_65535_quadwords),
        RIG_TEST(no_state_is_written_again_with_the_same_value),
        RIG_TEST(a_sprite_takes_32_bytes_at_most_and_48_if_textured),
        RIG_TEST(the_callers_registers_are_put_back),
        RIG_TEST(a_list_may_be_given_up_after_any_buffer),
        RIG_TEST(what_cannot_show_is_neither_drawn_nor_uploaded),
        RIG_TEST(a_stream_needs_nothing_before_it),
        RIG_TEST(a_setup_that_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
