/* --colors 32768 and --dither. */
#include <stdlib.h>

#include "art/colors.h"
#include "support/studio.h"
#include "support/suite.h"

enum { SIDE = 64, BLOCK = 8 };

/* Smooth, with thousands of colours. Its first columns take the alphas in turn. */
static struct picture sky(struct studio *studio, const uint8_t *alphas, size_t count)
{
    struct picture picture = picture_new(&studio->arena, SIDE, SIDE);
    for (size_t i = 0; i < picture_area(&picture); i++) {
        size_t x = i % SIDE, y = i / SIDE;
        picture.pixels[i] = (morf_color){(uint8_t)(40 + x / 2), (uint8_t)(90 + y / 2),
                                         (uint8_t)(160 + (x + y) / 3), x < count ? alphas[x] : 128};
    }
    return picture;
}

static morf_texture packed(struct studio *studio, size_t index, unsigned colors, bool dither)
{
    studio->art.pieces.count = 0;
    assert_true((dither ? art_pack_dithered : art_pack)(&studio->diag, &studio->art, colors));
    return packed_texture(&studio->art, index);
}

/* How far the mean of each block is from the picture's, in 1/64 of a level, over all blocks. */
static int banding(const morf_texture *texture, const struct picture *picture)
{
    int total = 0;
    for (unsigned block = 0; block < SIDE * SIDE / (BLOCK * BLOCK); block++) {
        int red = 0, green = 0;
        for (unsigned i = 0; i < BLOCK * BLOCK; i++) {
            unsigned x = block % (SIDE / BLOCK) * BLOCK + i % BLOCK;
            unsigned y = block / (SIDE / BLOCK) * BLOCK + i / BLOCK;
            red += texel_at(texture, x, y).r - picture->pixels[y * SIDE + x].r;
            green += texel_at(texture, x, y).g - picture->pixels[y * SIDE + x].g;
        }
        total += abs(red) + abs(green);
    }
    return total;
}

static void opaque_and_cut_out_art_goes_to_the_nearest_16_bits(void **state)
{
    struct studio *studio = *state;
    for (size_t clear = 0; clear < 2; clear++) {
        struct picture picture = sky(studio, (uint8_t[]){0}, clear);
        picture.pixels[SIDE - 1] = (morf_color){255, 251, 3, 128};
        studio_add(studio, picture);
        assert_int_equal(morf_image_format(packed(studio, clear, 0, false).image), MORF_PSMCT32);
        morf_texture texture = packed(studio, clear, COLORS_OF_16_BITS, false);
        assert_int_equal(morf_image_format(texture.image), MORF_PSMCT16);
        assert_int_equal(color_bits(texel_at(&texture, SIDE - 1, 0)), 0x8000F8F8);
        for (unsigned i = SIDE; i < SIDE * SIDE; i++) {
            morf_color was = picture.pixels[i], is = texel_at(&texture, i % SIDE, i / SIDE);
            assert_int_equal(is.a, was.a);
            assert_true(!is.a || (abs(is.r - was.r) <= 4 && abs(is.g - was.g) <= 4 &&
                                  abs(is.b - was.b) <= 4));
        }
    }
}

static void soft_alpha_and_few_colours_stay_exact(void **state)
{
    struct studio *studio = *state;
    studio_add(studio, sky(studio, (uint8_t[]){0, 50}, 2));
    struct picture icon = picture_new(&studio->arena, SIDE, SIDE);
    for (size_t i = 0; i < picture_area(&icon); i++)
        icon.pixels[i] = (morf_color){(uint8_t)(i % 13 * 19), 255, 1, 128};
    studio_add(studio, icon);
    assert_int_equal(morf_image_format(packed(studio, 1, COLORS_OF_16_BITS, true).image),
                     MORF_PSMT4);
    assert_stored_exactly(&studio->art, 0);
    assert_stored_exactly(&studio->art, 1);
    packed(studio, 1, SMALL_PALETTE, true);
    assert_stored_exactly(&studio->art, 1);
}

static void sixteen_bits_replace_a_palette_that_costs_more(void **state)
{
    struct studio *studio = *state;
    struct picture picture = picture_new(&studio->arena, 24, 24);
    for (size_t i = 0; i < picture_area(&picture); i++)
        picture.pixels[i] = (morf_color){(uint8_t)(i % 200), 1, 1, 128};
    studio_add(studio, picture);
    assert_int_equal(morf_image_format(packed(studio, 0, 0, false).image), MORF_PSMT8);
    assert_int_equal(morf_image_format(packed(studio, 0, COLORS_OF_16_BITS, false).image),
                     MORF_PSMCT16);
}

static void dithering_keeps_the_mean_of_an_area(void **state)
{
    struct studio *studio = *state;
    struct picture picture = sky(studio, NULL, 0);
    studio_add(studio, picture);
    static const unsigned limits[] = {SMALL_PALETTE, COLORS_OF_16_BITS};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        morf_texture plain = packed(studio, 0, limits[i], false);
        morf_texture dithered = packed(studio, 0, limits[i], true);
        assert_int_equal(morf_image_format(dithered.image), morf_image_format(plain.image));
        assert_true(banding(&dithered, &picture) * 3 < banding(&plain, &picture) * 2);
    }
}

static void dithering_keeps_clear_opaque_and_between_apart(void **state)
{
    struct studio *studio = *state;
    struct picture picture = sky(studio, (uint8_t[]){0, 1, 127, 0, 64, 2, 126}, 7);
    studio_add(studio, picture)->linear = true;
    morf_texture texture = packed(studio, 0, SMALL_PALETTE, true);
    assert_int_equal(morf_image_format(texture.image), MORF_PSMT4);
    for (unsigned i = 0; i < SIDE * SIDE; i++) {
        uint8_t was = picture.pixels[i].a, is = texel_at(&texture, i % SIDE, i / SIDE).a;
        assert_int_equal(is == 0, was == 0);
        assert_int_equal(is == 128, was == 128);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(opaque_and_cut_out_art_goes_to_the_nearest_16_bits),
        STUDIO_TEST(soft_alpha_and_few_colours_stay_exact),
        STUDIO_TEST(sixteen_bits_replace_a_palette_that_costs_more),
        STUDIO_TEST(dithering_keeps_the_mean_of_an_area),
        STUDIO_TEST(dithering_keeps_clear_opaque_and_between_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
