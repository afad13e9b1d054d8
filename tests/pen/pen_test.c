/* Passes, looks, windows and the watcher. */
#include "pen/sketch.h"

static void objects_draw_once_by_rising_priority(void **state)
{
    (void)state;
    for (unsigned base = 0; base < 10; base++) {
        for (unsigned pris = 0; pris < 256; pris++) {
            morf_pen pen;
            unsigned drawn = 0;
            int last = -1;
            morf__pen_start(&pen, NULL, base, pris);
            while (morf__pen_pass(&pen)) {
                assert_true(pen.priority > last);
                last = pen.priority;
                unsigned before = drawn;
                for (unsigned pri = 0; pri <= MORF__HIDDEN; pri++) {
                    if (!morf__visit(&pen, 0, pri, 0, 0))
                        continue;
                    assert_int_equal(pen.priority, base + pri < 7 ? base + pri : 7);
                    drawn += 1U << pri;
                }
                assert_int_not_equal(drawn, before);
            }
            assert_int_equal(drawn, pris);
        }
    }
}

static void a_plain_sprite_is_one_record_with_its_corners_as_given(void **state)
{
    morf_texture texture = chart(1023, 5);
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < 20000; round++) {
        struct sketch sketch;
        morf_coord at[4];
        uint16_t xy[4];
        for (int i = 0; i < 4; i++) {
            at[i] =
                i >= 2 && round % 8 == 0 ? at[i - 2] : coord(random_real(&seed, -1023.5, 3072.4));
            xy[i] = ((at[i] + 32) >> 6) + MORF_PRIM_ORIGIN - 8;
        }
        morf_pen *pen = begin(&sketch, 0, 0);
        morf_prim expected = {MORF_PRIM_SPRITE,
                              0,
                              MORF_BLEND_ADD,
                              0,
                              {128, 128, 128, 128},
                              xy[0],
                              xy[1],
                              xy[2],
                              xy[3],
                              {{0, 0, 0, 0}},
                              NULL,
                              NULL};
        pen->look.linear = true;
        morf__put_rect(pen, at[0], at[1], at[2], at[3]);
        pen->look.texture = &texture;
        morf__put_fill(pen, at[0], at[1], at[2], at[3]);
        morf__put_rect(pen, at[0], at[1], at[2], at[3]);

        assert_int_equal(records(&sketch), 3);
        assert_memory_equal(&sketch.prims[0], &expected, sizeof expected);
        assert_memory_equal(&sketch.prims[1], &expected, sizeof expected);
        expected.flags = MORF_PRIM_LINEAR;
        expected.image = texture.image;
        expected.with.uv.u1 = 1023 * 16;
        expected.with.uv.v1 = 5 * 16;
        assert_memory_equal(&sketch.prims[2], &expected, sizeof expected);
    }
    free((void *)texture.image);
}

static void level_and_opacity_scale_the_colour(void **state)
{
    uint32_t seed = 2;
    (void)state;
    for (int round = 0; round < 20000; round++) {
        struct sketch sketch;
        morf_pen *pen = begin(&sketch, 0, 0);
        uint32_t bits = random_next(&seed);
        memcpy(&pen->look.color, &bits, sizeof bits);
        pen->look.level = random_in(&seed, 0, MORF_FULL_LEVEL);
        pen->look.opacity = random_in(&seed, 0, MORF_OPAQUE);
        morf__put_point(pen);
        morf_color given = pen->look.color, drawn = sketch.prims[0].color;
        assert_near(drawn.r, given.r * pen->look.level / 65536.0, 0.5);
        assert_near(drawn.g, given.g * pen->look.level / 65536.0, 0.5);
        assert_near(drawn.b, given.b * pen->look.level / 65536.0, 0.5);
        assert_near(drawn.a, given.a * pen->look.opacity / 32768.0, 0.5);
    }
}

static morf_prim blended(uint8_t blend, uint16_t opacity)
{
    struct sketch sketch;
    morf_pen *pen = begin(&sketch, 0, 0);
    pen->look.blend = blend;
    pen->look.opacity = opacity;
    pen->look.fix = 77;
    morf__put_point(pen);
    return sketch.prims[0];
}

static void fading_turns_blending_on_and_fix_is_kept_only_where_used(void **state)
{
    (void)state;
    assert_int_equal(blended(MORF_BLEND_OFF, MORF_OPAQUE).blend, MORF_BLEND_OFF);
    assert_int_equal(blended(MORF_BLEND_OFF, MORF_OPAQUE - 1).blend, MORF_BLEND_NORMAL);
    assert_int_equal(blended(MORF_BLEND_SUB, 0).blend, MORF_BLEND_SUB);
    assert_int_equal(blended(MORF_BLEND_OFF, MORF_OPAQUE).fix, 0);
    assert_int_equal(blended(MORF_BLEND_NORMAL, MORF_OPAQUE).fix, 0);
    assert_int_equal(blended(MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS), 9).fix, 77);
}

static void another_palette_serves_only_in_the_same_format(void **state)
{
    static const morf_image four[] = {MORF_IMAGE_HEADER(1, 1, MORF_PSMT4, 0, 0), 0};
    static const morf_image eight[] = {MORF_IMAGE_HEADER(1, 1, MORF_PSMT8, 0, 0), 0};
    static const morf_color own[16], other[16], wide[256];
    const morf_texture textures[] = {
        {four, own, 1, 1, 0, 0, 0}, {four, other, 1, 1, 0, 0, 1}, {eight, wide, 1, 1, 0, 0, 2}};
    struct sketch sketch;
    morf_pen *pen = begin(&sketch, 0, 0);
    (void)state;
    pen->look.texture = &textures[0];
    for (int i = 0; i < 3; i++) {
        pen->look.palette = i ? &textures[i] : NULL;
        morf__put_rect(pen, 0, 0, coord(1), coord(1));
        assert_ptr_equal(sketch.prims[i].palette, i == 1 ? other : own);
    }
}

static void a_window_lets_through_what_its_rectangle_would_cover(void **state)
{
    uint32_t seed = 3;
    (void)state;
    for (int round = 0; round < 2000; round++) {
        morf_coord at[8];
        for (int i = 0; i < 8; i++)
            at[i] = coord(random_in(&seed, -20 * 8, 80 * 8) / 8.0);
        struct sketch clipped, both;
        morf_area outer = morf__window(NULL, at[0], at[1], at[2], at[3]);
        morf_area inner = morf__window(&outer, at[4], at[5], at[6], at[7]);
        morf__scissor(begin(&clipped, 0, 0), &inner);
        morf__put_fill(&clipped.pen, -MORF_COORD_MAX, -MORF_COORD_MAX, MORF_COORD_MAX,
                       MORF_COORD_MAX);
        morf__put_fill(begin(&both, 0, 0), at[0], at[1], at[2], at[3]);
        morf__put_fill(&both.pen, at[4], at[5], at[6], at[7]);
        struct view through = view_of(&clipped, 0, 0), overlap = view_of(&both, 0, 0);
        for (int y = 0; y < VIEW; y++)
            for (int x = 0; x < VIEW; x++)
                assert_int_equal(through.pixels[y][x].r == 128, overlap.pixels[y][x].r == 255);
    }
}

static void clipping_writes_a_record_only_for_a_change(void **state)
{
    struct sketch sketch;
    morf_pen *pen = begin(&sketch, 0, 0);
    morf_area area = morf__window(NULL, -MORF_COORD_MAX, coord(2), MORF_COORD_MAX, coord(9));
    const morf_prim expected[] = {
        {.kind = MORF_PRIM_SCISSOR, .with.scissor = {0, 2, MORF_SCREEN_MAX, 9}},
        {.kind = MORF_PRIM_SCISSOR, .with.scissor = {0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX}},
    };
    (void)state;
    morf__scissor(pen, NULL);
    morf__scissor(pen, &area);
    morf__scissor(pen, &area);
    morf__scissor(pen, NULL);
    assert_int_equal(records(&sketch), 2);
    assert_memory_equal(sketch.prims, expected, sizeof expected);
}

static void a_watcher_meets_every_object_but_only_shown_shapes(void **state)
{
    struct notes notes;
    morf_pen *pen = watch(&notes, 0, 0);
    (void)state;
    morf__pen_watch(pen, &notes.watcher, 3);
    assert_false(morf__visit(pen, 0, MORF__HIDDEN, 0, 0));
    assert_false(notes.shown);
    assert_false(morf__visit(pen, 1, 2, 0, 0));
    assert_int_equal(pen->priority, 5);
    assert_true(morf__visit(pen, 0, 6, 0, 0));
    assert_int_equal(pen->priority, 7);
    assert_int_equal(notes.visits, 4);
}

static void a_watcher_sees_corners_unclipped_in_their_final_look(void **state)
{
    struct notes notes;
    morf_pen *pen = watch(&notes, 10, 20);
    (void)state;
    pen->look.opacity = MORF_OPAQUE / 2;
    morf__scissor(pen, &(morf_area){0, 0, 1, 1});
    morf__put_rect(pen, coord(1), coord(2), coord(-9000), coord(4));
    assert_corner(&notes, 0, 11, 22);
    assert_corner(&notes, 1, -8990, 22);
    assert_corner(&notes, 2, -8990, 24);
    assert_corner(&notes, 3, 11, 24);
    assert_int_equal(notes.colors[3].a, 64);
    assert_int_equal(pen->look.blend, MORF_BLEND_NORMAL);

    morf__put_spin(watch(&notes, 10, 20), 0, 0, coord(4), coord(2), angle(1024));
    assert_corner(&notes, 1, 10, 24);
    assert_corner(&notes, 2, 8, 24);

    morf__strip_start(watch(&notes, 10, 20));
    pen->look.color.g = 5;
    morf__strip_to(pen, coord(1), MORF_COORD_MAX);
    assert_int_equal(notes.count, 2);
    assert_corner(&notes, 1, 11, MORF_COORD_MAX / 1024.0);
    assert_int_equal(notes.colors[0].g, 128);
    assert_int_equal(notes.colors[1].g, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_draw_once_by_rising_priority),
        cmocka_unit_test(a_plain_sprite_is_one_record_with_its_corners_as_given),
        cmocka_unit_test(level_and_opacity_scale_the_colour),
        cmocka_unit_test(fading_turns_blending_on_and_fix_is_kept_only_where_used),
        cmocka_unit_test(another_palette_serves_only_in_the_same_format),
        cmocka_unit_test(a_window_lets_through_what_its_rectangle_would_cover),
        cmocka_unit_test(clipping_writes_a_record_only_for_a_change),
        cmocka_unit_test(a_watcher_meets_every_object_but_only_shown_shapes),
        cmocka_unit_test(a_watcher_sees_corners_unclipped_in_their_final_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
