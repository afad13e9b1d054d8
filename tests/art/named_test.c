/* `texture` declarations, from PNG, JPEG and SVG files. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include "support/loading.h"
#include "support/suite.h"

static const morf_color RED = {255, 0, 0, 128}, GREEN = {0, 255, 0, 128}, BLUE = {0, 0, 255, 128},
                        WHITE = {255, 255, 255, 128}, CLEAR = {0, 0, 0, 0};

static struct picture declared(struct studio *studio, const char *rest)
{
    const char *text = arena_printf(&studio->arena, "texture \"t\" %s", rest);
    return good_script(studio, text)->art.textures.at[0].picture;
}

static void assert_pixel(struct picture picture, uint32_t x, uint32_t y, morf_color wanted,
                         int slack)
{
    morf_color found = picture.pixels[y * picture.width + x];
    if (abs(found.r - wanted.r) > slack || abs(found.g - wanted.g) > slack ||
        abs(found.b - wanted.b) > slack || found.a != wanted.a)
        fail_msg("(%u, %u) is {%d,%d,%d,%d}, not {%d,%d,%d,%d}", x, y, found.r, found.g, found.b,
                 found.a, wanted.r, wanted.g, wanted.b, wanted.a);
}

static void a_declared_texture_comes_before_any_folder(void **state)
{
    write_sample_art(*state);
    const struct script *script =
        good_script(*state, "obj \"o\" sprite { tex \"a\" } obj \"p\" sprite { tex \"b\" }\n"
                            "obj \"q\" sprite { tex \"a\" blend off }\n"
                            "texture \"a\" \"c.png\" part 1 0 1 2  texture \"spare\" \"c.png\"");
    assert_value(value_in(script, 0, 0, CHANNEL_WIDTH), 1);
    assert_pixel(script->art.textures.at[0].picture, 0, 1, BLUE, 0);
    assert_true(script->art.textures.at[1].named);
    assert_value(starting_value(&script->objects.at[0], CHANNEL_BLEND), MORF_BLEND_NORMAL);
    assert_value(starting_value(&script->objects.at[1], CHANNEL_BLEND), MORF_BLEND_OFF);
    assert_value(starting_value(&script->objects.at[2], CHANNEL_BLEND), MORF_BLEND_OFF);
}

static void resampling_weighs_by_alpha_and_keeps_to_the_part(void **state)
{
    const morf_color palette[] = {{0, 255, 0, 0}, RED, BLUE, WHITE};
    studio_write_png(*state, "a.png", studio_sketch(*state, palette, 4, "31210 31210"));
    struct picture small = declared(*state, "\"a.png\" size 2 1 part 1 0 4 2");
    assert_pixel(small, 0, 0, (morf_color){128, 0, 128, 128}, 1);
    assert_pixel(small, 1, 0, (morf_color){255, 0, 0, 64}, 0);
    struct picture large = declared(*state, "\"a.png\" part 1 0 2 1 size 4 3");
    assert_pixel(large, 0, 2, RED, 0);
    assert_pixel(large, 1, 2, (morf_color){191, 0, 64, 128}, 0);
    assert_pixel(large, 3, 0, BLUE, 0);
}

struct photo {
    J_COLOR_SPACE stored;
    uint8_t orientation;
    bool progressive;
};

/* 64 by 32: red and green above blue and white. */
static void write_photo(struct studio *studio, struct photo photo)
{
    const morf_color quarters[] = {RED, GREEN, BLUE, WHITE};
    const uint8_t exif[] = {'E', 'x', 'i', 'f', 0,    0, 'M', 'M', 0, 42, 0, 0, 0,
                            8,   0,   1,   1,   0x12, 0, 3,   0,   0, 0,  1, 0, photo.orientation,
                            0,   0,   0,   0,   0,    0};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    bool has_inks = photo.stored == JCS_CMYK || photo.stored == JCS_YCCK;
    jpeg.image_width = 64;
    jpeg.image_height = 32;
    jpeg.input_components = has_inks ? 4 : 3;
    jpeg.in_color_space = has_inks ? JCS_CMYK : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, photo.stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (photo.progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (photo.orientation)
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    for (size_t y = 0; y < 32; y++) {
        uint8_t row[64 * 4];
        for (size_t x = 0; x < 64; x++) {
            morf_color color = quarters[y / 16 * 2 + x / 32];
            color.a = 255; /* as an inverted ink, no black */
            memcpy(row + x * (size_t)jpeg.input_components, &color, (size_t)jpeg.input_components);
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    studio_write(studio, "photo.JPG", bytes, size);
    studio_write(studio, "cut.jpg", bytes, size - 40);
    free(bytes);
}

static void jpegs_of_every_sort_are_read(void **state)
{
    const J_COLOR_SPACE spaces[] = {JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
    for (size_t i = 0; i < 2 * COUNT_OF(spaces); i++) {
        write_photo(*state, (struct photo){spaces[i / 2], 0, i % 2});
        struct picture picture = declared(*state, "\"photo.jpg\"");
        assert_pixel(picture, 8, 8, RED, 3);
        assert_pixel(picture, 8, 24, BLUE, 3);
        assert_pixel(picture, 56, 24, WHITE, 3);
        assert_refused(*state, "texture \"t\" \"cut.jpg\"", "is a JPEG that cannot be read");
    }
    write_photo(*state, (struct photo){JCS_GRAYSCALE, 0, false});
    assert_pixel(declared(*state, "\"photo.jpg\""), 8, 8, (morf_color){76, 76, 76, 128}, 1);
}

static void a_jpeg_is_turned_upright(void **state)
{
    /* What comes to the top left and the top right, for each orientation from 1. */
    const morf_color tops[][2] = {{RED, GREEN}, {GREEN, RED}, {WHITE, BLUE},  {BLUE, WHITE},
                                  {RED, BLUE},  {BLUE, RED},  {WHITE, GREEN}, {GREEN, WHITE}};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        write_photo(*state, (struct photo){JCS_YCbCr, (uint8_t)(i + 1), false});
        struct picture picture = declared(*state, "\"photo.jpg\"");
        assert_int_equal(picture.width, i < 4 ? 64 : 32);
        assert_pixel(picture, 4, 4, tops[i][0], 3);
        assert_pixel(picture, picture.width - 4, 4, tops[i][1], 3);
    }
}

static void write_svg(struct studio *studio, const char *attributes, const char *content)
{
    studio_write_text(
        studio, "i.svg",
        arena_printf(&studio->arena,
                     "\xEF\xBB\xBF<svg xmlns='http://www.w3.org/2000/svg' %s>\r\n%s</svg>",
                     attributes, content));
}

static void an_svg_is_drawn_at_its_size(void **state)
{
    static const char *const headings[] = {"width='4' height='2'", "viewBox='0 0 4 2'",
                                           "width='3pt' height='1.5pt' viewBox='0 0 4 2'",
                                           "width='100%' height='100%' viewBox='0 0 4 2'"};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        write_svg(*state, headings[i],
                  "<rect width='1' height='2' fill='currentColor'/>"
                  "<rect x='2' width='2' height='2' fill='#f00' opacity='.5'/>");
        assert_int_equal(declared(*state, "\"i.svg\"").width, 4);
        struct picture large = declared(*state, "\"i.svg\" size 40 20");
        assert_pixel(large, 9, 19, WHITE, 0);
        assert_pixel(large, 10, 0, CLEAR, 0);
        assert_pixel(large, 20, 0, (morf_color){255, 0, 0, 64}, 0);
        struct picture part = declared(*state, "\"i.svg\" part 1 0 2 1 size 8 8");
        assert_pixel(part, 3, 7, CLEAR, 0);
        assert_pixel(part, 4, 7, (morf_color){255, 0, 0, 64}, 0);
        struct picture square = declared(*state, "\"i.svg\" size 8 8");
        assert_pixel(square, 0, 1, CLEAR, 0);
        assert_pixel(square, 0, 2, WHITE, 0);
    }
    write_svg(*state, "width='1' height='1' color='blue'",
              "<rect width='1' height='1' fill='currentColor'/>");
    assert_pixel(declared(*state, "\"i.svg\""), 0, 0, BLUE, 0);
}

static void an_svg_reads_no_other_file(void **state)
{
    studio_write_png(*state, "red.png", studio_sketch(*state, &RED, 1, "0"));
    write_svg(*state, "width='1' height='1'", "<image href='red.png' width='1' height='1'/>");
    const struct script *script = try_script(*state, "texture \"t\" \"i.svg\"");
    assert_said(*state, "links to \"red.png\", which is left out");
    assert_pixel(script->art.textures.at[0].picture, 0, 0, CLEAR, 0);
}

static void faulty_requests_name_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"\"a.png\" part 2 0 2 2", "is not inside"},
        {"\"a.png\" part 0 0 0 1", "a part's side must be from 1"},
        {"\"a.png\" size 4097 1", "a side of a texture must be from 1 to 4,096"},
        {"\"font.fnt\"", "is not a PNG, JPEG, SVG, GIF or Aseprite file"},
        {"\"none.png\"", "cannot read"},
        {"\"broken.svg\"", "is an SVG that cannot be read"},
        {"\"vast.svg\"", "give it a smaller `size`"},
        {"\"i.svg\"", "has no size and no viewBox"},
        {"\"a.png\" obj \"o\" sprite { tex \"tt\" }", "did you mean \"t\"?"},
    };
    struct studio *studio = *state;
    write_sample_art(studio);
    studio_write_text(studio, "broken.svg", "<svg><g></svg>");
    studio_write_text(studio, "vast.svg",
                      "<svg xmlns='http://www.w3.org/2000/svg' width='1e30' height='1'/>");
    write_svg(studio, "", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(studio, arena_printf(&studio->arena, "texture \"t\" %s", cases[i][0]),
                       cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_declared_texture_comes_before_any_folder),
        STUDIO_TEST(resampling_weighs_by_alpha_and_keeps_to_the_part),
        STUDIO_TEST(jpegs_of_every_sort_are_read),
        STUDIO_TEST(a_jpeg_is_turned_upright),
        STUDIO_TEST(an_svg_is_drawn_at_its_size),
        STUDIO_TEST(an_svg_reads_no_other_file),
        STUDIO_TEST(faulty_requests_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
