/* Every kernel that this CPU runs, against the reference. */
#include "morf_loops.h"
#include "raster/fixture.h"

static bool is_available(enum morf_kernels kernels)
{
    morf_surface probe = morf_surface_rgba(NULL, 0, 0, 0);
    return morf_surface_use(&probe, kernels);
}

static void compare_with_the_reference(void **state, enum morf_kernels kernels, const char *name)
{
    if (!is_available(kernels)) {
        print_message("This CPU has no %s, so those kernels are not tested here.\n", name);
        skip();
    }
    uint8_t *buffers[] = {malloc(SCENE_BUFFER_SIZE), malloc(SCENE_BUFFER_SIZE)};
    for (uint32_t seed = 0; seed < 5000; seed++) {
        if (!scene_kernels_agree(kernels, *state, seed, buffers))
            fail_msg("the %s kernels differ from the reference at seed %u", name, seed);
    }
    free(buffers[0]);
    free(buffers[1]);
}

#define GIVES_THE_REFERENCES_BITS(test, kernels, name)                                             \
    static void test(void **state)                                                                 \
    {                                                                                              \
        compare_with_the_reference(state, kernels, name);                                          \
    }

GIVES_THE_REFERENCES_BITS(words_give_the_references_bits, MORF_KERNELS_WORD, "word")
GIVES_THE_REFERENCES_BITS(sse2_gives_the_references_bits, MORF_KERNELS_SSE2, "SSE2")
GIVES_THE_REFERENCES_BITS(avx2_gives_the_references_bits, MORF_KERNELS_AVX2, "AVX2")
GIVES_THE_REFERENCES_BITS(avx512_gives_the_references_bits, MORF_KERNELS_AVX512, "AVX-512")
GIVES_THE_REFERENCES_BITS(neon_gives_the_references_bits, MORF_KERNELS_NEON, "NEON")

/* A script's own set of loops may lack any that only add speed. */
static void the_general_loops_give_what_the_quick_ones_give(void **state)
{
    static const morf__loops general = {.lines = morf__raster_line,
                                        .quads = morf__raster_quad,
                                        .filter = morf__filter_any,
                                        .parts = morf__part_texels};
    static uint8_t pixels[2][SCENE_WIDTH * 4 * SCENE_HEIGHT];
    for (uint32_t round = 0, seed = 1; round < 1000; round++) {
        morf_prim prims[SCENE_PRIMS];
        size_t count = scene_make_list(prims, *state, &seed);
        for (int i = 0; i < 2; i++) {
            morf_surface surface = scene_surface((int)round % SCENE_FORMATS, pixels[i], SCENE_WIDTH,
                                                 SCENE_HEIGHT, SCENE_WIDTH * 4);
            morf_surface_use(&surface, MORF_KERNELS_WORD);
            morf__raster(&surface, prims, count, i ? &general : &morf__all_loops);
        }
        assert_int_equal(memcmp(pixels[0], pixels[1], sizeof *pixels), 0);
    }
}

/* Every source value over every frame value, at every alpha. */
static void the_normal_blend_is_exact_for_all_values(void **state)
{
    (void)state;
    static morf_image image[MORF_IMAGE_HEADER_SIZE + 256 * 256 * 4] = {
        MORF_IMAGE_HEADER(256, 256, MORF_PSMCT32, 0, 0)};
    static morf_color frame[256][256];
    morf_prim sprite = box(0, 0, 256, 256);
    sprite.blend = MORF_BLEND_NORMAL;
    sprite.image = image;
    sprite.with.uv.u1 = sprite.with.uv.v1 = 256 * 16;
    morf_color *texels = (morf_color *)(image + MORF_IMAGE_HEADER_SIZE);
    for (int i = 0; i < 256 * 256; i++)
        texels[i] = (morf_color){(uint8_t)i, (uint8_t)i, (uint8_t)i, (uint8_t)(i / 256)};

    for (enum morf_kernels kernels = 0; kernels < MORF_KERNELS_COUNT; kernels++) {
        morf_surface surface = morf_surface_rgba(frame, 256, 256, sizeof *frame);
        for (int under = 0; under < 86 && morf_surface_use(&surface, kernels); under++) {
            const uint8_t before[] = {(uint8_t)under, (uint8_t)(under + 85),
                                      (uint8_t)(under + 170)};
            morf_clear(&surface, (morf_color){before[0], before[1], before[2], 77});
            morf_raster(&surface, &sprite, 1);
            for (int i = 0; i < 256 * 256 * 4; i++) {
                int source = i / 4 % 256, alpha = i / 1024, expected = alpha ? alpha : 77;
                if (i % 4 < 3)
                    expected = ((source - before[i % 4]) * alpha >> 7) + before[i % 4];
                if (((uint8_t *)frame)[i] != (expected < 0 ? 0 : expected > 255 ? 255 : expected))
                    fail_msg("kernels %d: %d at alpha %d is wrong", kernels, source, alpha);
            }
        }
    }
}

static void a_new_surface_has_the_widest_kernels(void **state)
{
    (void)state;
    for (int format = 0; format < SCENE_FORMATS; format++) {
        morf_surface fresh = scene_surface(format, NULL, 0, 0, 0), widest = fresh;
        for (enum morf_kernels kernels = 0; kernels <= MORF_KERNELS_COUNT; kernels++)
            morf_surface_use(&widest, kernels);
        assert_true(fresh.paint == widest.paint);
    }
    assert_true(is_available(MORF_KERNELS_WORD));
#ifdef __x86_64__
    assert_true(is_available(MORF_KERNELS_SSE2));
    assert_int_equal(is_available(MORF_KERNELS_AVX2), __builtin_cpu_supports("avx2") != 0);
    assert_int_equal(is_available(MORF_KERNELS_AVX512), __builtin_cpu_supports("avx512bw") &&
                                                            __builtin_cpu_supports("avx512dq") &&
                                                            __builtin_cpu_supports("avx512vl"));
    assert_false(is_available(MORF_KERNELS_NEON));
#endif
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_give_the_references_bits),
        cmocka_unit_test(sse2_gives_the_references_bits),
        cmocka_unit_test(avx2_gives_the_references_bits),
        cmocka_unit_test(avx512_gives_the_references_bits),
        cmocka_unit_test(neon_gives_the_references_bits),
        cmocka_unit_test(the_general_loops_give_what_the_quick_ones_give),
        cmocka_unit_test(the_normal_blend_is_exact_for_all_values),
        cmocka_unit_test(a_new_surface_has_the_widest_kernels),
    };
    return cmocka_run_group_tests(tests, make_art, free_art);
}
