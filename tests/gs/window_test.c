/* Little texture memory: what is uploaded, what stays, and images larger than the window. */
#include "gs/rig.h"

static const uint8_t formats[] = {MORF_PSMCT32, MORF_PSMCT16, MORF_PSMT8, MORF_PSMT4};

static uint32_t vram_of(morf_texture texture)
{
    unsigned format = morf_image_format(texture.image);
    return MORF_GS_BLOCK * (morf_gs_image_blocks(format, texture.width, texture.height) +
                            morf_gs_palette_blocks(format));
}

static void images_take_the_blocks_that_the_gs_gives_them(void **state)
{
    (void)state;
    static const unsigned blocks[][3] = {{4, 64, 1024}, {2, 32, 512}, {1, 16, 256}, {1, 8, 128}};
    for (size_t i = 0; i < sizeof formats; i++)
        for (unsigned step = 0, side = 16; step < 3; step++, side *= 4)
            assert_int_equal(morf_gs_image_blocks(formats[i], side, side), blocks[i][step]);
}

static void an_image_of_any_size_fits_a_window_of_just_its_own(void **state)
{
    struct rig *rig = *state;
    for (uint32_t i = 0, seed = 1; i < 400; i++) {
        int width = random_in(&seed, 1, RIG_WIDTH), height = random_in(&seed, 1, RIG_HEIGHT);
        morf_texture texture = rig_texture(rig, formats[i % 4], width, height, i);
        morf_prim prim = sprite_of(texture, 0, 0);
        rig->setup.vram_start = GSKIT_FREE_VRAM + i * MORF_GS_BLOCK;
        rig->setup.vram_size = (uint32_t)morf__greater(MORF_GS_WINDOW_MIN, (int)vram_of(texture));
        rig_connect(rig);
        rig_draw(rig, &prim, 1);
        assert_int_equal(rig->traffic.uploads, texture.palette ? 2 : 1);
    }
}

static void shared_art_is_uploaded_once_and_stays_until_forgotten(void **state)
{
    struct rig *rig = *state;
    morf_texture a = rig_texture(rig, MORF_PSMT8, 32, 32, 1);
    morf_texture b = rig_texture(rig, MORF_PSMT8, 16, 16, 2), recoloured = a;
    recoloured.palette = b.palette;
    morf_prim prims[] = {sprite_of(a, 0, 0), sprite_of(b, 40, 0), sprite_of(recoloured, 80, 0),
                         sprite_of(a, 120, 0)};
    rig_connect(rig);
    rig_draw(rig, prims, COUNT_OF(prims));
    assert_int_equal(rig->traffic.uploaded_bytes, 32 * 32 + 16 * 16 + 2 * 256 * 4);
    rig_draw(rig, prims + 1, 1);
    rig_draw(rig, prims, COUNT_OF(prims));
    assert_int_equal(rig->traffic.uploads, 0);

    ((morf_image *)a.image)[MORF_IMAGE_HEADER_SIZE] ^= 1;
    morf_gs_forget(&rig->gs);
    rig_draw(rig, prims, COUNT_OF(prims));
    assert_int_equal(rig->traffic.uploads, 4);
}

static void a_frame_that_fits_uploads_nothing_the_second_time(void **state)
{
    enum { TEXTURES = 40, MOST = 12 };
    struct rig *rig = *state;
    morf_texture textures[TEXTURES];
    uint32_t seed = 2;
    for (uint32_t i = 0; i < TEXTURES; i++) {
        int width = random_in(&seed, 1, 50), height = random_in(&seed, 1, 50);
        textures[i] = rig_texture(rig, formats[i % 4], width, height, i);
    }
    for (rig->setup.vram_size = 16 * KIB; rig->setup.vram_size <= 48 * KIB;
         rig->setup.vram_size += 4 * KIB) {
        rig_connect(rig);
        for (int frame = 0; frame < 60; frame++) {
            morf_prim prims[MOST];
            bool used[TEXTURES] = {false};
            size_t count = 0;
            for (uint32_t i = 0, needed = 0; i < MOST; i++) {
                int32_t pick = random_in(&seed, 0, TEXTURES - 1);
                uint32_t more = used[pick] ? 0 : vram_of(textures[pick]);
                if (needed + more > rig->setup.vram_size)
                    continue;
                needed += more;
                used[pick] = true;
                prims[count++] = sprite_of(textures[pick], (int)i % 4 * 50, (int)i / 4 * 40);
            }
            rig_draw(rig, prims, count);
            rig_draw(rig, prims, count);
            assert_int_equal(rig->traffic.uploads, 0);
        }
    }
}

static void only_the_new_cel_is_uploaded_while_a_character_plays(void **state)
{
    struct rig *rig = *state;
    morf_texture ground = rig_texture(rig, MORF_PSMCT16, 64, 64, 1);
    morf_texture front = rig_texture(rig, MORF_PSMCT16, 32, 32, 2);
    rig->setup.vram_size = 16 * KIB;
    rig_connect(rig);
    for (uint32_t frame = 0; frame < 20; frame++) {
        morf_texture cel = rig_texture(rig, MORF_PSMCT32, 32, 32, frame);
        morf_prim prims[] = {sprite_of(ground, 0, 0), sprite_of(cel, 9, 9), sprite_of(front, 5, 5)};
        rig_draw(rig, prims, COUNT_OF(prims));
        assert_int_equal(rig->traffic.uploads, frame ? 1 : 3);
    }
}

static void most_of_a_frame_that_does_not_fit_stays(void **state)
{
    struct rig *rig = *state;
    morf_prim prims[10];
    for (uint32_t i = 0; i < COUNT_OF(prims); i++)
        prims[i] = sprite_of(rig_texture(rig, MORF_PSMCT32, 32, 32, i), (int)i * 18, (int)i * 8);
    rig->setup.vram_size = 8 * 4 * KIB;
    rig_connect(rig);
    for (int frame = 0; frame < 5; frame++) {
        rig_draw(rig, prims, COUNT_OF(prims));
        assert_int_equal(rig->traffic.uploads, frame ? 3 : 10);
    }
}

static void the_part_of_a_large_image_that_shows_stays_too(void **state)
{
    struct rig *rig = *state;
    morf_prim prim = sprite_of(rig_texture(rig, MORF_PSMT4, 1024, 1024, 1), -333, -555);
    rig->setup.vram_size = 32 * KIB;
    rig_connect(rig);
    rig_draw(rig, &prim, 1);
    assert_in_range(rig->traffic.uploaded_bytes, 1, rig->setup.vram_size);
    rig_draw(rig, &prim, 1);
    assert_int_equal(rig->traffic.uploads, 0);
}

static uint16_t near_screen(uint32_t *seed, int side)
{
    return (uint16_t)(MORF_PRIM_ORIGIN + random_in(seed, -side * 4, side * 20));
}

/* At its own size, scaled and mirrored, or as any quad. Returns its count of records. */
static size_t place_at_random(morf_prim prims[2], morf_texture texture, uint32_t *seed)
{
    int x = random_in(seed, 1 - texture.width, RIG_WIDTH / 2), form = random_in(seed, 0, 2);
    prims[0] = sprite_of(texture, x, random_in(seed, 1 - texture.height, RIG_HEIGHT / 2));
    prims[0].flags = random_in(seed, 0, 1) ? MORF_PRIM_LINEAR : 0;
    prims[0].blend = MORF_BLEND_NORMAL; /* so that a pixel drawn twice shows */
    prims[0].color.a = 50;
    prims[1] = prims[0];
    for (int i = 0; i < form; i++) {
        prims[i].x0 = near_screen(seed, RIG_WIDTH);
        prims[i].y0 = near_screen(seed, RIG_HEIGHT);
        prims[i].x1 = near_screen(seed, RIG_WIDTH);
        prims[i].y1 = near_screen(seed, RIG_HEIGHT);
    }
    if (form < 2)
        return 1;
    prims[0].kind = MORF_PRIM_QUAD;
    prims[1].kind = MORF_PRIM_REST;
    prims[0].with.uv.v1 = 0;
    prims[1].with.uv.v0 = prims[1].with.uv.v1;
    return 2;
}

static void every_window_down_to_16_kib_gives_the_same_pixels(void **state)
{
    static const int sizes[][2] = {{1024, 40}, {33, 1024}, {301, 199}, {256, 256}, {129, 130}};
    struct rig *rig = *state;
    morf_texture textures[sizeof formats * COUNT_OF(sizes)];
    for (uint32_t i = 0; i < COUNT_OF(textures); i++)
        textures[i] = rig_texture(rig, formats[i % 4], sizes[i / 4][0], sizes[i / 4][1], i);
    uint32_t seed = 3;
    for (uint32_t size = 16 * KIB; size < 300 * KIB; size += size < 40 * KIB ? 256 : 9 * KIB + 1) {
        rig->setup.vram_size = size;
        rig->setup.vram_start = GSKIT_FREE_VRAM + (uint32_t)random_in(&seed, 0, 32) * MORF_GS_BLOCK;
        rig->capacity = (size_t)random_in(&seed, MORF_GS_BUFFER_MIN, 2000);
        rig_connect(rig);
        for (int frame = 0; frame < 2; frame++) {
            morf_prim prims[6];
            size_t count = 0;
            for (int i = 0; i < 3; i++)
                count += place_at_random(prims + count,
                                         textures[random_next(&seed) % COUNT_OF(textures)], &seed);
            rig_draw(rig, prims, count);
        }
    }
}

static void the_largest_image_goes_through_16_kib(void **state)
{
    struct rig *rig = *state;
    morf_prim prim = sprite_of(rig_texture(rig, MORF_PSMCT32, 1024, 1024, 1), 0, 0);
    prim.x1 = edge_at(RIG_WIDTH);
    prim.y1 = edge_at(RIG_HEIGHT);
    prim.flags = MORF_PRIM_LINEAR;
    rig->setup.vram_size = 16 * KIB;
    rig_connect(rig);
    rig_draw(rig, &prim, 1);
    assert_in_range(rig->traffic.uploaded_bytes, 1, 1024 * 1024 * 4 * 3 / 2);
}

static void the_smallest_windows_and_fewest_slots_still_serve(void **state)
{
    struct rig *rig = *state;
    struct scene_art *art;
    make_art((void **)&art);
    for (uint32_t i = 0, seed = 4; i < 120; i++) {
        rig->setup.vram_size = MORF_GS_WINDOW_MIN + i / 3 * MORF_GS_BLOCK;
        rig->setup.slot_count = i % 3 == 2 ? RIG_SLOTS : 2 + i % 3;
        rig->setup.context = 1 + i % 2;
        rig_connect(rig);
        for (int frame = 0; frame < 4; frame++) {
            morf_prim prims[SCENE_PRIMS];
            rig_draw(rig, prims, scene_make_list(prims, art, &seed));
        }
    }
    free_art((void **)&art);
}

/* The GS stores the two differently, though the script's `palette` makes them one array. */
static void a_palette_may_serve_both_4_and_8_bit_images(void **state)
{
    struct rig *rig = *state;
    morf_texture deep = rig_texture(rig, MORF_PSMT8, 32, 32, 1);
    morf_texture shallow = rig_texture(rig, MORF_PSMT4, 64, 32, 2);
    shallow.palette = deep.palette;
    const morf_texture choices[] = {deep, shallow, rig_texture(rig, MORF_PSMCT32, 8, 16, 3),
                                    rig_texture(rig, MORF_PSMT4, 8, 8, 4)};
    for (uint32_t i = 0, seed = 5; i < 200; i++) {
        rig->setup.slot_count = 2 + i % 3;
        rig->setup.vram_size = (uint32_t)random_in(&seed, 5, 20) * MORF_GS_BLOCK;
        morf_prim prims[12];
        for (int at = 0; at < (int)COUNT_OF(prims); at++)
            prims[at] = sprite_of(choices[random_in(&seed, 0, 3)], at % 3 * 64, at / 3 * 30);
        rig_connect(rig);
        rig_draw(rig, prims, COUNT_OF(prims));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_take_the_blocks_that_the_gs_gives_them),
        RIG_TEST(an_image_of_any_size_fits_a_window_of_just_its_own),
        RIG_TEST(shared_art_is_uploaded_once_and_stays_until_forgotten),
        RIG_TEST(a_frame_that_fits_uploads_nothing_the_second_time),
        RIG_TEST(only_the_new_cel_is_uploaded_while_a_character_plays),
        RIG_TEST(most_of_a_frame_that_does_not_fit_stays),
        RIG_TEST(the_part_of_a_large_image_that_shows_stays_too),
        RIG_TEST(every_window_down_to_16_kib_gives_the_same_pixels),
        RIG_TEST(the_largest_image_goes_through_16_kib),
        RIG_TEST(the_smallest_windows_and_fewest_slots_still_serve),
        RIG_TEST(a_palette_may_serve_both_4_and_8_bit_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
