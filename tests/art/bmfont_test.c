/* Fonts of both kinds, and their atlases. */
#include <string.h>

#include "art/colors.h"
#include "base/buffer.h"
#include "support/fonts.h"
#include "support/suite.h"

#define SAMPLE "tests/fuzz/bmfont/plain.fnt"
#define OPENTYPE FONTS "opentype/league-spartan/LeagueSpartan-Regular.otf"
#define GRIN "\xF0\x9F\x98\x80"

static const struct font *bake_text(struct studio *studio, const char *text)
{
    return bake(studio, studio_write_text(studio, "f.fnt", text), 0, "BAA \n" GRIN);
}

static const char *sample_with(struct studio *studio, const char *old, const char *with)
{
    return studio_replace(studio, (const char *)studio_read(studio, SAMPLE).bytes, old, with);
}

static const struct picture *page_of(const struct studio *studio, const struct font *font,
                                     const struct glyph *glyph)
{
    return &studio->art.textures.at[font->first_page + glyph->page].picture;
}

static morf_color ink_of(const struct studio *studio, const struct font *font, uint32_t code,
                         unsigned x, unsigned y)
{
    return ink_at(&studio->art, font, glyph_of(font, code), x, y);
}

static void assert_clear_all_around(const struct studio *studio, const struct font *font)
{
    EACH (glyph, font->glyphs) {
        const struct picture *page = page_of(studio, font, glyph);
        assert_true(page->width < 1024 && page->height < 1024);
        if (!glyph->width)
            continue;
        assert_in_range(glyph->u, 1, page->width - glyph->width - 1);
        assert_in_range(glyph->v, 1, page->height - glyph->height - 1);
        const morf_color *corner = page->pixels + (glyph->v - 1) * page->width + glyph->u - 1;
        for (size_t x = 0; x < glyph->width + 2U; x++)
            assert_int_equal(corner[x].a | corner[(glyph->height + 1) * page->width + x].a, 0);
        for (size_t y = 0; y < glyph->height + 2U; y++)
            assert_int_equal(
                corner[y * page->width].a | corner[y * page->width + glyph->width + 1].a, 0);
    }
}

/* A full stop is a small dot on the baseline, and the stem of an H is solid. */
static void assert_reads_as_text(const struct studio *studio, const struct font *font)
{
    const struct glyph *stop = glyph_of(font, '.'), *tall = glyph_of(font, 'H');
    assert_in_range(stop->top + stop->height, tall->top + tall->height - 1,
                    tall->top + tall->height + 1);
    assert_true(stop->height < tall->height / 2 &&
                tall->top + (int)tall->height <= font->header[MORF__FONT_LINE_HEIGHT]);
    morf_color stem = {0};
    for (unsigned x = 0; x < tall->width / 2; x++) {
        morf_color ink = ink_of(studio, font, 'H', x, tall->height / 4);
        stem = ink.a > stem.a ? ink : stem;
    }
    assert_true(stem.a > 96 && stem.r > 240);
    assert_true(ink_of(studio, font, 'H', tall->width / 2, 1).a < 32);
    assert_clear_all_around(studio, font);
}

static void assert_same_font(const struct studio *studio, const struct font *font,
                             const struct font *clean)
{
    assert_non_null(font);
    assert_int_equal(font->size, clean->size);
    assert_memory_equal(font->bytes, clean->bytes, clean->size);
    const struct picture *page = page_of(studio, font, font->glyphs.at);
    assert_memory_equal(page->pixels, page_of(studio, clean, clean->glyphs.at)->pixels,
                        picture_area(page) * sizeof(morf_color));
}

static void a_bmfont_gives_its_glyphs_in_order_with_their_kerning(void **state)
{
    struct studio *studio = *state;
    studio_write_page(studio);
    const struct font *font = bake_text(studio, (const char *)studio_read(studio, SAMPLE).bytes);
    assert_silent(studio);
    const uint32_t codes[] = {' ', '?', 'A', 'B', 0x1F600};
    assert_int_equal(font->glyphs.count, COUNT_OF(codes));
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        assert_ptr_equal(glyph_of(font, codes[i]), &font->glyphs.at[i]);
    const struct glyph *b = glyph_of(font, 'B');
    assert_true(b->width == 2 && b->height == 3 && b->left == -1 && b->top == 1 && b->advance == 4);
    assert_int_equal(font->header[MORF__FONT_LINE_HEIGHT], 6);
    assert_int_equal(count_kerned_pairs(font), 2);
    assert_true(kern_of(font, 'A', 'B') == -1 && kern_of(font, 'B', 'A') == 1);
    assert_int_equal(color_bits(ink_of(studio, font, 'B', 0, 2)), 0x4000FF00);
    assert_int_equal(glyph_of(font, 0x1F600)->u, glyph_of(font, 'A')->u);
    assert_clear_all_around(studio, font);
}

static void a_glyph_shares_no_border_with_one_of_another_colour(void **state)
{
    struct studio *studio = *state;
    studio_write_page(studio);
    const struct font *font = bake_text(studio, (const char *)studio_read(studio, SAMPLE).bytes);
    studio->art.textures.at[0].linear = true;
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    morf_texture page = packed_texture(&studio->art, 0);
    const struct glyph *b = glyph_of(font, 'B');
    for (unsigned i = 0; i < 4 * 4; i++)
        assert_int_equal(texel_at(&page, b->u - 1 + i % 4, b->v - 1 + i / 4).r, 0);
}

static void a_bmfont_reads_the_same_however_it_was_saved(void **state)
{
    struct studio *studio = *state;
    const char *changes[][2] = {
        {"info", "\xEF\xBB\xBFinfo"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \n\n\t"},
        {" x", "\t  x"},
        {"width=2 height=3", "height=3 width=2"},
        {"xadvance=4", "xadvance = 4.0"},
        {"id=65", "id=65 letter=\"\"\""},
        {"page one.png", "C:\\fonts\\page one.PNG"},
        {"kernings count=3", "char id=-1\nkerning first=66 second=65 amount=7"},
    };
    studio_write_page(studio);
    const struct font *clean = bake_text(studio, (const char *)studio_read(studio, SAMPLE).bytes);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const struct font *font =
            bake_text(studio, sample_with(studio, changes[i][0], changes[i][1]));
        assert_silent(studio);
        assert_same_font(studio, font, clean);
    }
}

static void the_three_forms_give_one_font(void **state)
{
    struct studio *studio = *state;
    const char *changes[][2] = {
        {"\"", "'"},
        {"\n", "\r\n"},
        {"\n", ""},
        {" x", "\n    x"},
        {"/>", "></char>"},
        {"<?xml", "\xEF\xBB\xBF<?xml"},
        {"<chars", "<!-- <char id=\"65\"/> --><chars"},
        {"id=\"65\"", "id=\"65\" letter=\"<\" other=\"\"\" more=\"&>\""},
        {"page one", "page&#32;on&#x65;"},
    };
    studio_write_page(studio);
    const struct font *clean = bake_text(studio, (const char *)studio_read(studio, SAMPLE).bytes);
    const char *xml = (const char *)studio_read(studio, "tests/fuzz/bmfont/xml.fnt").bytes;
    assert_same_font(studio, bake_text(studio, xml), clean);
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_same_font(
            studio, bake_text(studio, studio_replace(studio, xml, changes[i][0], changes[i][1])),
            clean);

    struct buffer wide = {.arena = &studio->arena};
    buffer_puts(&wide, "\xFF\xFE");
    for (; *xml; xml++)
        buffer_add(&wide, (char[]){*xml, 0}, 2);
    const char *path = studio_write(studio, "wide.xml", wide.bytes, wide.size);
    assert_same_font(studio, bake(studio, path, 0, "AB " GRIN), clean);

    struct input_file binary = studio_read(studio, "tests/fuzz/bmfont/binary.fnt");
    path = studio_write(studio, "f.bin", binary.bytes, binary.size);
    assert_same_font(studio, bake(studio, path, 0, "AB " GRIN), clean);
    assert_silent(studio);
    assert_null(bake(studio, studio_write(studio, "f.bin", binary.bytes, binary.size - 1), 0, "A"));
    assert_said(studio, "is cut short");
}

static void the_channel_fields_say_where_the_ink_is(void **state)
{
    static const struct {
        const char *info, *common;
        morf_color texel, ink;
    } cases[] = {
        {"", "alphaChnl=4 redChnl=3 greenChnl=0 blueChnl=3", {0, 128, 0, 128}, {255, 255, 255, 64}},
        {"",
         "alphaChnl=3 redChnl=0 greenChnl=0 blueChnl=0",
         {255, 255, 255, 0},
         {255, 255, 255, 128}},
        {"outline=1",
         "alphaChnl=4 redChnl=0 greenChnl=1 blueChnl=3",
         {128, 255, 0, 128},
         {127, 127, 127, 128}},
        {"outline=1",
         "alphaChnl=1 redChnl=0 greenChnl=3 blueChnl=3",
         {255, 0, 0, 128},
         {255, 255, 255, 128}},
        {"outline=1",
         "alphaChnl=2 redChnl=4 greenChnl=4 blueChnl=4",
         {255, 255, 255, 32},
         {0, 0, 0, 64}},
        {"outline=1", "alphaChnl=2 packed=1", {192, 9, 9, 9}, {127, 127, 127, 128}},
        {"outline=0", "alphaChnl=2 packed=1", {192, 9, 9, 9}, {255, 255, 255, 96}},
        {"outline=1",
         "alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0",
         {9, 99, 199, 70},
         {9, 99, 199, 70}},
    };
    struct studio *studio = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        studio_write_png(studio, "p.png", studio_sketch(studio, &cases[i].texel, 1, "0"));
        const struct font *font = bake_text(
            studio,
            arena_printf(&studio->arena,
                         "info %s\ncommon lineHeight=1 %s\npage id=0 file=p.png\nchar id=65 "
                         "x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 chnl=4",
                         cases[i].info, cases[i].common));
        assert_int_equal(color_bits(ink_of(studio, font, 'A', 0, 0)), color_bits(cases[i].ink));
    }
}

static void a_page_may_be_a_tga_file(void **state)
{
    static const char text[] = "common lineHeight=2\npage id=0 file=p.TGA\n"
                               "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2";
    static const uint8_t grey[] = {[2] = 3, [12] = 2, [14] = 2, [16] = 8, 0x20, 255, 0, 0, 128};
    struct studio *studio = *state;
    struct input_file runs = studio_read(studio, "tests/fuzz/tga/runs.tga");
    studio_write(studio, "p.TGA", runs.bytes, runs.size);
    const struct font *font = bake_text(studio, text);
    assert_int_equal(color_bits(ink_of(studio, font, 'A', 1, 0)), 0x80070809);
    assert_int_equal(color_bits(ink_of(studio, font, 'A', 1, 1)), 0x80010203);
    studio_write(studio, "p.TGA", grey, sizeof grey);
    font = bake_text(studio, text);
    assert_int_equal(color_bits(ink_of(studio, font, 'A', 1, 1)), 0x40FFFFFF);
    studio_write(studio, "p.TGA", runs.bytes, runs.size - 1);
    assert_null(bake_text(studio, text));
    assert_said(studio, "p.TGA\" is cut short");
}

static void codes_may_be_those_of_a_code_page(void **state)
{
    struct studio *studio = *state;
    studio_write_page(studio);
    const char *text = studio_replace(studio, sample_with(studio, "id=66", "id=223"),
                                      "charset=\"\" unicode=1", "charset=\"RUSSIAN\" unicode=0");
    const struct font *font =
        bake(studio, studio_write_text(studio, "f.fnt", text), 0, "\u042F\u00DF");
    assert_int_equal(font->glyphs.count, 2);
    assert_int_equal(glyph_of(font, 0x42F)->left, -1);
}

static void grey_and_packed_pages_become_white_ink(void **state)
{
    struct studio *studio = *state;
    studio_write_page(studio);
    const struct font *font = bake_text(studio, sample_with(studio, "packed=0", "packed=1"));
    assert_int_equal(color_bits(ink_of(studio, font, 'A', 0, 0)), 0x80FFFFFF);
    assert_int_equal(ink_of(studio, font, 0x1F600, 0, 0).a, 0);

    const morf_color greys[] = {{0, 0, 0, 128}, {128, 128, 128, 128}};
    studio_write_png(studio, "grey.png",
                     studio_sketch(studio, greys, 2, "100000 000000 000000 000000"));
    font = bake_text(studio, sample_with(studio, "page one", "grey"));
    assert_int_equal(color_bits(ink_of(studio, font, 'A', 0, 0)), 0x40FFFFFF);
    assert_int_equal(ink_of(studio, font, 'A', 1, 0).a, 0);
}

static void a_wrong_bmfont_gets_its_cause(void **state)
{
    struct studio *studio = *state;
    const char *cases[][3] = {
        {"info", "BMF\3", "is cut short, in the block at byte 4"},
        {"info", "BMF\2", "a binary BMFont of version 2"},
        {"info", "<?xml", "no `common` element"},
        {"info", "{", "is in JSON"},
        {"common", "rare", "no `common` line"},
        {"x=3", "x=7", "line 5: the glyph reaches outside \"page one.png\", which is 8x4"},
        {"x=3", "x=3px", "line 5: `x` must be a number from 0 to"},
        {"xoffset=-1", "xoffset=1e9", "`xoffset` must be a number"},
        {"xadvance=4", "", "`char` has no `xadvance`"},
        {"page=0", "page=1", "there is no page 1"},
        {"file=", "name=", "`page` has no `file`"},
        {"page one", "gone", "gone.png\": No such file"},
        {"char id=", "char id=1000", "must be a number"},
        {"char id", "chat id", "has no glyphs"},
    };
    studio_write_page(studio);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(bake_text(studio, sample_with(studio, cases[i][0], cases[i][1])));
        assert_said(studio, cases[i][2]);
    }
    assert_null(bake(studio, studio_write(studio, "wide.fnt", "i\0n\0", 4), 0, "A"));
    assert_said(studio, "in UTF-8");
}

static void a_cut_list_or_a_needless_size_gets_a_warning(void **state)
{
    struct studio *studio = *state;
    studio_write_page(studio);
    assert_non_null(bake_text(studio, sample_with(studio, "count=5", "count=9")));
    assert_said(studio, "lists 5 of its 9 glyphs");
    const char *path = studio_write_text(studio, "f.txt", sample_with(studio, "id=63", "id=64"));
    assert_non_null(bake(studio, path, 4, printable_ascii(studio)));
    assert_silent(studio);
    assert_non_null(bake(studio, path, 12, "A"));
    assert_said(studio, "`size` is ignored");
}

static void other_peoples_bmfonts_read_as_text(void **state)
{
    struct studio *studio = *state;
    const struct {
        const char *path;
        size_t kerns;
    } fonts[] = {
        {SHARED_DATA "bmfont/anton/anton_latin.fnt", 3},
        {SHARED_DATA "bmfont/lato/Lato-Regular-16.fnt", 188},
        {SHARED_DATA "bmfont/lato/Lato-Regular-32.fnt", 590},
        {SHARED_DATA "bmfont/norwester/Norwester-Multi-32.fnt", 0},
    };
    need_shared_data();
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        const struct font *font = bake(studio, fonts[i].path, 0, printable_ascii(studio));
        assert_silent(studio);
        assert_int_equal(font->page_count, 1);
        assert_int_equal(count_kerned_pairs(font), fonts[i].kerns);
        assert_reads_as_text(studio, font);
    }
}

static void outline_fonts_are_kerned_and_take_four_bits(void **state)
{
    struct studio *studio = *state;
    const char *paths[] = {DEJAVU, OPENTYPE};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const struct font *font = bake(studio, paths[i], 32, printable_ascii(studio));
        assert_silent(studio);
        assert_int_equal(font->glyphs.count, 95);
        assert_reads_as_text(studio, font);
        assert_in_range(-kern_of(font, 'A', 'V'), 1, 4);
        assert_in_range(-kern_of(font, 'T', 'o'), 2, 6);
        assert_int_equal(kern_of(font, 'H', 'H'), 0);

        size_t inked = 0;
        EACH (glyph, font->glyphs)
            inked += (size_t)glyph->width * glyph->height;
        assert_in_range(picture_area(&studio->art.textures.at[i].picture), inked, inked * 3 / 2);
    }
    studio->art.textures.at[1].linear = true;
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_int_equal(morf_image_format(packed_texture(&studio->art, i).image), MORF_PSMT4);
}

static void a_font_with_only_the_old_kerning_table_is_kerned(void **state)
{
    struct studio *studio = *state;
    struct input_file file = studio_read(studio, DEJAVU);
    char *bytes = arena_copy(&studio->arena, file.bytes, file.size), *entry = bytes + 12;
    while (strncmp(entry, "GPOS", 4) != 0)
        entry += 16;
    entry[3] = 'T';
    const struct font *old =
        bake(studio, studio_write(studio, "old.ttf", bytes, file.size), 100, "AV");
    assert_int_equal(kern_of(old, 'A', 'V'), -6);
    assert_int_equal(kern_of(bake(studio, DEJAVU, 100, "AV"), 'A', 'V'), -6);
}

static void large_glyphs_spill_onto_more_pages(void **state)
{
    struct studio *studio = *state;
    const struct font *font = bake(studio, DEJAVU, 400, "ABCDEFGHIJKLMNOPQRSTUVWXYZ.");
    assert_in_range(font->page_count, 2, 3);
    assert_reads_as_text(studio, font);
    assert_int_equal(bake(studio, DEJAVU, 0, " ")->glyphs.count, 2);
}

static void a_wrong_outline_font_gets_its_cause(void **state)
{
    struct studio *studio = *state;
    assert_null(bake(studio, DEJAVU, 5000, "A"));
    assert_said(studio, "limit of 1024 pixels");
    assert_null(bake(studio, DEJAVU, 1024, "\xE2\x80\xB1"));
    assert_said(studio, "has a glyph of");
    assert_null(bake(
        studio, studio_write(studio, "cut.ttf", studio_read(studio, DEJAVU).bytes, 999), 9, "A"));
    assert_said(studio, "cut.ttf\" is damaged, or is not");
    assert_null(bake(studio, studio_path(studio, "gone.ttf"), 9, "A"));
    assert_said(studio, "gone.ttf\": No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_bmfont_gives_its_glyphs_in_order_with_their_kerning),
        STUDIO_TEST(a_glyph_shares_no_border_with_one_of_another_colour),
        STUDIO_TEST(a_bmfont_reads_the_same_however_it_was_saved),
        STUDIO_TEST(the_three_forms_give_one_font),
        STUDIO_TEST(the_channel_fields_say_where_the_ink_is),
        STUDIO_TEST(a_page_may_be_a_tga_file),
        STUDIO_TEST(codes_may_be_those_of_a_code_page),
        STUDIO_TEST(grey_and_packed_pages_become_white_ink),
        STUDIO_TEST(a_wrong_bmfont_gets_its_cause),
        STUDIO_TEST(a_cut_list_or_a_needless_size_gets_a_warning),
        STUDIO_TEST(other_peoples_bmfonts_read_as_text),
        STUDIO_TEST(outline_fonts_are_kerned_and_take_four_bits),
        STUDIO_TEST(a_font_with_only_the_old_kerning_table_is_kerned),
        STUDIO_TEST(large_glyphs_spill_onto_more_pages),
        STUDIO_TEST(a_wrong_outline_font_gets_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
