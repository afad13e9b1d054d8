/* How textures are stored: formats, sharing, trimming, bleeding, palettes and reduction. */
#include <stdlib.h>

#include "art/colors.h"
#include "support/studio.h"
#include "support/suite.h"

static const morf_color inks[] = {
    {9, 9, 9, 0}, {255, 255, 255, 128}, {255, 0, 0, 128}, {0, 0, 255, 64}};
static const morf_color other_inks[] = {
    {0, 0, 0, 0}, {1, 1, 1, 128}, {2, 2, 2, 128}, {3, 3, 3, 128}};

static void pack(struct studio *studio, unsigned colors)
{
    studio->art.pieces.count = 0;
    assert_true(art_pack(&studio->diag, &studio->art, colors));
}

static const morf_image *image_of(const struct studio *studio, size_t index)
{
    return packed_texture(&studio->art, index).image;
}

static struct picture plain_sketch(struct studio *studio, const char *rows)
{
    struct picture picture = studio_sketch(studio, inks, COUNT_OF(inks), rows);
    return (struct picture){picture.width, picture.height, .pixels = picture.pixels};
}

/* Exactly `count` opaque colours, which are multiples of `step`, starting at the `first`. */
static struct picture stripes(struct studio *studio, uint32_t side, unsigned first, unsigned count,
                              unsigned step)
{
    struct picture picture = picture_new(&studio->arena, side, side);
    for (size_t i = 0; i < picture_area(&picture); i++) {
        size_t n = first + i % count;
        picture.pixels[i] =
            (morf_color){(uint8_t)(n % 30 * step), (uint8_t)(n / 30 * step), 8, 128};
    }
    return picture;
}

static struct picture indexed_stripes(struct studio *studio, unsigned first, unsigned count)
{
    struct picture picture = stripes(studio, 16, first, count, 7);
    picture.palette = picture.pixels;
    picture.palette_count = count;
    picture.indices = NEW(&studio->arena, uint8_t, picture_area(&picture));
    for (size_t i = 0; i < picture_area(&picture); i++)
        picture.indices[i] = (uint8_t)(i % count);
    return picture;
}

static void make_all_cels(struct studio *studio)
{
    struct flipbook *book = APPEND(&studio->arena, studio->art.flipbooks);
    struct clip *clip = APPEND(&studio->arena, book->clips);
    for (size_t i = 0; i < studio->art.textures.count; i++) {
        *APPEND(&studio->arena, clip->cels) = (struct cel){.texture = i, .ticks = 1};
        studio->art.textures.at[i].trimmable = true;
    }
}

static void the_format_is_the_smallest_that_is_exact(void **state)
{
    struct studio *studio = *state;
    const struct {
        unsigned side, count, step, format;
    } cases[] = {
        {33, 16, 1, MORF_PSMT4},    {33, 17, 1, MORF_PSMT8},    {64, 256, 8, MORF_PSMT8},
        {64, 257, 8, MORF_PSMCT16}, {64, 257, 1, MORF_PSMCT32}, {2, 3, 1, MORF_PSMCT32},
        {3, 4, 8, MORF_PSMCT16},    {16, 200, 1, MORF_PSMCT32},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        studio_add(studio, stripes(studio, cases[i].side, 0, cases[i].count, cases[i].step));
    pack(studio, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(morf_image_format(image_of(studio, i)), cases[i].format);
        assert_stored_exactly(&studio->art, i);
    }
}

static void sixteen_bits_hold_any_two_alphas_but_not_three(void **state)
{
    struct studio *studio = *state;
    morf_color *pixels = studio_add(studio, stripes(studio, 32, 0, 400, 8))->picture.pixels;
    for (uint8_t alphas = 2; alphas <= 3; alphas++) {
        pixels[alphas].a = alphas;
        pack(studio, 0);
        assert_int_equal(morf_image_format(image_of(studio, 0)),
                         alphas == 2 ? MORF_PSMCT16 : MORF_PSMCT32);
        assert_stored_exactly(&studio->art, 0);
    }
}

static void the_same_pictures_and_palettes_are_stored_once(void **state)
{
    struct studio *studio = *state;
    studio_add(studio, stripes(studio, 20, 0, 5, 1));
    studio_add(studio, stripes(studio, 20, 0, 5, 1));
    studio_add(studio, stripes(studio, 21, 0, 5, 1));
    studio_add(studio, stripes(studio, 20, 5, 5, 1));
    struct picture reshaped = stripes(studio, 20, 0, 5, 1);
    studio_add(studio, (struct picture){40, 10, .pixels = reshaped.pixels});
    pack(studio, 0);
    const struct texture *textures = studio->art.textures.at;
    assert_int_equal(textures[1].image, textures[0].image);
    assert_int_equal(textures[2].palette, textures[0].palette);
    assert_int_equal(textures[3].image, textures[0].image);
    assert_int_equal(studio->art.pieces.count, 3 + 2);
    for (size_t i = 0; i < studio->art.textures.count; i++)
        assert_stored_exactly(&studio->art, i);
}

static void cels_share_a_palette_that_none_could_afford_alone(void **state)
{
    struct studio *studio = *state;
    for (unsigned i = 0; i < 6; i++)
        studio_add(studio, stripes(studio, 12, 3 * i, 20, 1));
    make_all_cels(studio);
    pack(studio, 0);
    assert_int_equal(studio->art.pieces.count, 6 + 1);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(morf_image_format(image_of(studio, i)), MORF_PSMT8);
        assert_stored_exactly(&studio->art, i);
    }
}

static void clear_borders_are_trimmed_from_cels_alone(void **state)
{
    struct studio *studio = *state;
    const char *rows = "000000 000000 001200 000300 000000 000000";
    const struct rect wanted[] = {
        {2, 2, 2, 2}, {1, 1, 4, 4}, {0, 0, 2, 2}, {0, 0, 1, 1}, {0, 0, 6, 6}};
    studio_add(studio, plain_sketch(studio, rows));
    studio_add(studio, plain_sketch(studio, rows))->linear = true;
    studio_add(studio, plain_sketch(studio, "120 030"));
    studio_add(studio, plain_sketch(studio, "000 000"));
    make_all_cels(studio);
    studio_add(studio, plain_sketch(studio, rows));
    pack(studio, 0);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        morf_texture stored = packed_texture(&studio->art, i);
        struct rect got = {stored.left, stored.top, morf_image_width(stored.image),
                           morf_image_height(stored.image)};
        assert_memory_equal(&got, &wanted[i], sizeof got);
        assert_stored_exactly(&studio->art, i);
    }
    assert_ptr_equal(image_of(studio, 0), image_of(studio, 2));
}

static void assert_color(const struct studio *studio, size_t index, unsigned x, unsigned y,
                         uint32_t bits)
{
    morf_texture stored = packed_texture(&studio->art, index);
    assert_int_equal(color_bits(texel_at(&stored, x, y)), bits);
}

static void the_linear_filter_finds_no_dark_texel_beside_art(void **state)
{
    struct studio *studio = *state;
    const char *rows = "000000000 010000020 000000000";
    studio_add(studio, plain_sketch(studio, rows))->linear = true;
    studio_add(studio, studio_sketch(studio, inks, 4, rows))->linear = true;
    for (unsigned colors = 0; colors <= 16; colors += 16) {
        pack(studio, colors);
        for (unsigned i = 0; i < 2 * 9; i++) {
            uint32_t alpha = i % 9 == 4 ? 0x80000000 : 0;
            assert_color(studio, i / 9, i % 3, i % 9 / 3, 0xFFFFFF | alpha);
            assert_color(studio, i / 9, 6 + i % 3, i % 9 / 3, 0x0000FF | alpha);
        }
    }
}

static void a_linear_twin_does_not_inherit_a_files_clear_colour(void **state)
{
    struct studio *studio = *state;
    const morf_color black_on_white[] = {{255, 255, 255, 0}, {0, 0, 0, 128}};
    studio_add(studio, studio_sketch(studio, black_on_white, 2, "010"));
    studio_add(studio, studio_sketch(studio, black_on_white, 2, "010"))->linear = true;
    pack(studio, 16);
    assert_color(studio, 1, 0, 0, 0);
}

static morf_color through_palette(const struct studio *studio, size_t art, size_t palette,
                                  unsigned x)
{
    morf_texture stored = packed_texture(&studio->art, art);
    assert_int_equal(morf_image_format(stored.image), morf_image_format(image_of(studio, palette)));
    stored.palette = packed_texture(&studio->art, palette).palette;
    assert_non_null(stored.palette);
    return texel_at(&stored, x, 0);
}

static void palette_pairs_index_for_index(void **state)
{
    struct studio *studio = *state;
    studio_add(studio, studio_sketch(studio, inks, 4, "3120"))->palette_group = 7;
    studio_add(studio, studio_sketch(studio, other_inks, 4, "1"))->palette_group = 7;
    for (int round = 0; round < 2; round++) {
        pack(studio, 0);
        assert_silent(studio);
        assert_int_equal(morf_image_format(image_of(studio, 0)), round ? MORF_PSMT8 : MORF_PSMT4);
        for (unsigned x = 0; x < 4; x++)
            assert_int_equal(through_palette(studio, 0, 1, x).r, "\3\1\2\0"[x]);
        assert_stored_exactly(&studio->art, 0);
        studio_add(studio, indexed_stripes(studio, 0, 17))->palette_group = 7;
    }
}

static void a_border_that_another_palette_shows_is_not_trimmed(void **state)
{
    struct studio *studio = *state;
    const morf_color haloed[] = {{0}, {1, 1, 1, 128}, {2, 2, 2, 128}},
                     bare[] = {{0}, {0}, {5, 5, 5, 128}};
    studio_add(studio, studio_sketch(studio, bare, 3, "01210"))->palette_group = 0;
    make_all_cels(studio);
    studio_add(studio, studio_sketch(studio, haloed, 3, "0"))->palette_group = 0;
    pack(studio, 0);
    assert_int_equal(morf_image_width(image_of(studio, 0)), 3);
    assert_int_equal(through_palette(studio, 0, 1, 1).r, 1);
}

static void what_palette_cannot_do_gets_a_warning(void **state)
{
    struct studio *studio = *state;
    studio_add(studio, studio_sketch(studio, inks, 4, "010"))->palette_group = 0;
    studio->art.textures.at[0].linear = true;
    pack(studio, 0);
    assert_said(studio, "warning: \"t0\" keeps its indices for `palette`");
    studio_add(studio, stripes(studio, 32, 0, 300, 1))->palette_group = 0;
    pack(studio, 0);
    assert_said(studio, "\"t1\" has more than 256 colours");
    assert_stored_exactly(&studio->art, 1);

    studio_add(studio, plain_sketch(studio, "2122"))->palette_group = 1;
    studio_add(studio, plain_sketch(studio, "3233"))->palette_group = 1;
    pack(studio, 0);
    assert_said(studio, "\"t2\" is not an indexed PNG");
    assert_int_equal(color_bits(through_palette(studio, 2, 3, 0)), color_bits(inks[3]));
    assert_int_equal(color_bits(through_palette(studio, 2, 3, 1)), color_bits(inks[2]));
}

static void reducing_a_palette_group_keeps_its_members_paired(void **state)
{
    struct studio *studio = *state;
    studio_add(studio, indexed_stripes(studio, 0, 30))->palette_group = 0;
    studio_add(studio, indexed_stripes(studio, 60, 30))->palette_group = 0;
    pack(studio, 16);
    assert_int_equal(morf_image_format(image_of(studio, 0)), MORF_PSMT4);
    for (unsigned x = 0; x < 16; x++) {
        morf_color own = through_palette(studio, 0, 0, x), other = through_palette(studio, 0, 1, x);
        assert_true(abs(own.r - (int)x * 7) <= 14);
        assert_int_equal(other.r, own.r);
        assert_int_equal(other.g, 14);
    }
}

static struct picture sunset(struct studio *studio)
{
    struct picture picture = picture_new(&studio->arena, 128, 128);
    for (unsigned i = 0; i < 128 * 128; i++) {
        unsigned x = i % 128, y = i / 128, alpha = y < 8 ? 0 : y < 24 ? 7 * (y - 7) : 128;
        picture.pixels[i] = (morf_color){(uint8_t)(2 * x), (uint8_t)(x + y), 40, (uint8_t)alpha};
    }
    return picture;
}

static void reduction_stays_close_and_keeps_alpha(void **state)
{
    struct studio *studio = *state;
    const struct {
        unsigned colors, format, mean_error;
    } cases[] = {{16, MORF_PSMT4, 30}, {256, MORF_PSMT8, 7}};
    studio_add(studio, sunset(studio));
    studio_add(studio, sunset(studio))->linear = true;
    studio_add(studio, plain_sketch(studio, "0123"));
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        pack(studio, cases[i / 2].colors);
        morf_texture stored = packed_texture(&studio->art, i % 2);
        assert_int_equal(morf_image_format(stored.image), cases[i / 2].format);
        unsigned error = 0;
        for (unsigned at = 0; at < 128 * 128; at++) {
            morf_color was = studio->art.textures.at[0].picture.pixels[at];
            morf_color is = texel_at(&stored, at % 128, at / 128);
            assert_int_equal(is.a == 0, was.a == 0);
            assert_int_equal(is.a == 128, was.a == 128);
            error += was.a ? abs(is.r - was.r) + abs(is.g - was.g) + abs(is.a - was.a) : 0;
        }
        assert_in_range(error / (128 * 120), 0, cases[i / 2].mean_error);
        assert_int_equal(morf_image_format(image_of(studio, 2)), MORF_PSMT4);
        assert_stored_exactly(&studio->art, 2);
    }
}

static struct picture random_picture(struct studio *studio, uint32_t *seed)
{
    uint32_t width = (uint32_t)random_in(seed, 1, 40), height = (uint32_t)random_in(seed, 1, 40);
    struct picture picture = picture_new(&studio->arena, width, height);
    uint32_t count = 1 + random_next(seed) % (1U << random_in(seed, 1, 10));
    uint32_t mask = random_next(seed) % 2 ? 0x80F8F8F8 : 0x7FFFFFFF, family = random_next(seed) % 2;
    morf_color *colors = NEW(&studio->arena, morf_color, count);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t bits = random_next(&family) & mask;
        colors[i] = (morf_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                 (uint8_t)(bits >> 24)};
    }
    uint8_t *indices = NEW(&studio->arena, uint8_t, picture_area(&picture));
    for (size_t i = 0; i < picture_area(&picture); i++) {
        uint32_t index = i / width < height / 4 ? 0 : random_next(seed) % count;
        picture.pixels[i] = colors[index];
        indices[i] = (uint8_t)index;
    }
    if (count <= LARGE_PALETTE && random_next(seed) % 2)
        picture = (struct picture){width, height, picture.pixels, indices, colors, count, NULL};
    return picture;
}

static void random_art_is_exact_and_reduces_to_a_palette(void **state)
{
    struct studio *studio = *state;
    for (uint32_t round = 0, seed = 1; round < 40; round++) {
        studio->art = (struct art){0};
        for (int i = 0; i < 10; i++) {
            struct texture *texture = studio_add(studio, random_picture(studio, &seed));
            texture->linear = random_next(&seed) % 2;
            texture->palette_group = random_next(&seed) % 3 ? NONE : random_next(&seed) % 2;
            if (i == 5)
                make_all_cels(studio);
        }
        pack(studio, 0);
        for (size_t i = 0; i < 10; i++)
            assert_stored_exactly(&studio->art, i);
        unsigned colors = round % 4 ? 16 : 256;
        pack(studio, colors);
        for (size_t i = 0; i < 10; i++)
            assert_in_range(morf_format_colors(morf_image_format(image_of(studio, i))), 16, colors);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_format_is_the_smallest_that_is_exact),
        STUDIO_TEST(sixteen_bits_hold_any_two_alphas_but_not_three),
        STUDIO_TEST(the_same_pictures_and_palettes_are_stored_once),
        STUDIO_TEST(cels_share_a_palette_that_none_could_afford_alone),
        STUDIO_TEST(clear_borders_are_trimmed_from_cels_alone),
        STUDIO_TEST(the_linear_filter_finds_no_dark_texel_beside_art),
        STUDIO_TEST(a_linear_twin_does_not_inherit_a_files_clear_colour),
        STUDIO_TEST(palette_pairs_index_for_index),
        STUDIO_TEST(a_border_that_another_palette_shows_is_not_trimmed),
        STUDIO_TEST(what_palette_cannot_do_gets_a_warning),
        STUDIO_TEST(reducing_a_palette_group_keeps_its_members_paired),
        STUDIO_TEST(reduction_stays_close_and_keeps_alpha),
        STUDIO_TEST(random_art_is_exact_and_reduces_to_a_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
