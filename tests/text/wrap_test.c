/* Breaking text into lines, and placing it when compiling. */
#include <string.h>

#include "support/random.h"
#include "text/setting.h"
#include "text/store.h"

#define ALPHABET " -,.!()\"5AVTabcdefgh\u00A0…「」、。ーあいう日本語"

/* A font in which every character is 10 pixels wide and high. */
static const struct font *bake_squares(struct studio *studio)
{
    const morf_color white = {255, 255, 255, 128};
    studio_write_png(studio, "p.png", studio_sketch(studio, &white, 1, "0"));
    struct buffer text = {.arena = &studio->arena};
    buffer_puts(&text, "common lineHeight=10 base=8\npage id=0 file=p.png\n");
    code_list codes = codes_of(&studio->arena, ALPHABET "?");
    EACH (code, codes)
        buffer_printf(&text,
                      "char id=%u x=0 y=0 width=%d height=1 xoffset=0 yoffset=0 xadvance=10\n",
                      *code, *code != ' ');
    return bake(studio, studio_write_text(studio, "f.fnt", buffer_text(&text)), 0, ALPHABET);
}

/* The glyphs that are put, with | for each new line. */
static const char *lines_of(struct studio *studio, const struct font *font, morf__text text)
{
    text.layout = morf__lay_wrapped;
    text.font = font->bytes;
    struct setting_of_text set = set_text(studio, &text);
    struct buffer lines = {.arena = &studio->arena};
    int y = 0;
    EACH (glyph, set.glyphs) {
        for (; y < glyph->y; y += 10)
            buffer_puts(&lines, "|");
        buffer_puts(&lines, utf8_of(&studio->arena, &font->glyphs.at[glyph->index].code, 1));
    }
    return buffer_text(&lines);
}

static void lines_break_where_a_reader_expects(void **state)
{
    static const struct {
        const char *text;
        int characters, lines;
        const char *wanted;
    } cases[] = {
        {"abc def gh", 7, 0, "abc def|gh"},
        {"abc    def", 4, 0, "abc|def"},
        {"  ab\n\ncd  \ne", 4, 0, "  ab||cd|e"},
        {"ab-cd-ef", 6, 0, "ab-cd-|ef"},
        {"ab -5", 4, 0, "ab|-5"},
        {"abcdefgh ab", 3, 0, "abc|def|gh|ab"},
        {"a abcdefgh", 5, 0, "a|abcde|fgh"},
        {"a 5\u00A0bc", 5, 0, "a|5\u00A0bc"},
        {"a bc !", 5, 0, "a|bc !"},
        {"ab ( cd)", 6, 0, "ab|( cd)"},
        {"a \"bc\", d", 6, 0, "a|\"bc\",|d"},
        {"abc\u00ADdef\u00ADgh", 6, 0, "abc-|defgh"},
        {"abc\u200Bdef", 5, 0, "abc|def"},
        {"あいう日本語", 4, 0, "あいう日|本語"},
        {"あいう。日本", 3, 0, "あい|う。日|本"},
        {"あい「う」ー日", 4, 0, "あい|「う」ー|日"},
        {"日本abc語", 4, 0, "日本|abc語"},
        {"abc def gh", 5, 1, "abc…"},
        {"abc def gh", 6, 1, "abc d…"},
        {"abc def gh", 3, 2, "abc|de…"},
        {"abc def  \n", 3, 2, "abc|def"},
        {"ab\ncd\nef", 0, 2, "ab|cd…"},
        {"ab", 1, 1, "…"},
    };
    const struct font *font = bake_squares(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        morf__text text = {.string = cases[i].text,
                           .width = cases[i].characters * 10,
                           .lines = (uint32_t)cases[i].lines};
        assert_string_equal(lines_of(*state, font, text), cases[i].wanted);
    }
}

static void text_is_revealed_in_its_final_places(void **state)
{
    static const char *const tenths[] = {"",        "a",         "ab",        "abc",
                                         "abc",     "abc|d",     "abc|de",    "abc|def",
                                         "abc|def", "abc|def|g", "abc|def|gh"};
    const struct font *font = bake_squares(*state);
    for (int i = 0; i <= 10; i++) {
        morf__text text = {.string = "abc def\ngh", .width = 50};
        text.concealed = MORF_FIXED(1) - MORF_FIXED(i / 10.0);
        assert_string_equal(lines_of(*state, font, text), tenths[i]);
    }
}

static void lines_are_aligned_inside_the_width(void **state)
{
    const struct font *font = bake_squares(*state);
    for (uint32_t align = 0; align < 3; align++) {
        morf__text text = {morf__lay_wrapped, "abcd  ef",    font->bytes,
                           .width = 60,       .leading = 14, .align = align};
        struct setting_of_text set = set_text(*state, &text);
        assert_int_equal(set.glyphs.at[0].x, 10 * align);
        assert_int_equal(set.glyphs.at[4].x, 20 * align);
        assert_int_equal(set.glyphs.at[4].y, 14);
        morf__text_box box;
        morf__lay_wrapped(&text, NULL, &box);
        assert_memory_equal(&box, (&(morf__text_box){0, 0, 60, 24}), sizeof box);
    }
}

static int below(uint32_t *seed, int count)
{
    return random_in(seed, 0, count - 1);
}

static morf__text random_text(struct studio *studio, const struct font *font, uint32_t *seed)
{
    code_list alphabet = codes_of(&studio->arena, ALPHABET "     aaAV\n\u00AD\u200B\uFE0F");
    uint32_t codes[60];
    size_t count = (size_t)below(seed, COUNT_OF(codes));
    for (size_t i = 0; i < count; i++)
        codes[i] = alphabet.at[below(seed, (int)alphabet.count)];
    morf__text text = {morf__lay_wrapped, utf8_of(&studio->arena, codes, count),
                       .font = font->bytes};
    text.width = 24 + below(seed, 200);
    text.spacing = below(seed, 3);
    text.align = (uint32_t)below(seed, 3);
    return text;
}

/* A break may take spaces away, and add a hyphen. */
static bool is_kept(uint32_t code)
{
    return code != ' ' && code != '-' && !is_invisible(code);
}

static void no_line_passes_its_width_and_no_character_is_lost(void **state)
{
    struct studio *studio = *state;
    const struct font *fonts[] = {bake(studio, DEJAVU, 16, ALPHABET), bake_squares(studio)};
    uint32_t seed = 1;
    for (int round = 0; round < 10000; round++) {
        const struct font *font = fonts[round % 2];
        morf__text text = random_text(studio, font, &seed);
        text.lines = round % 3 ? 0 : 1 + (uint32_t)below(&seed, 3);
        struct setting_of_text set = set_text(studio, &text);
        code_list codes = codes_of(&studio->arena, text.string);
        size_t next = 0;
        EACH (placed, set.glyphs) {
            const struct glyph *glyph = &font->glyphs.at[placed->index];
            assert_true(placed->x >= 0 && placed->x + glyph->advance <= text.width);
            assert_true(!text.lines ||
                        placed->y < (int)text.lines * font->header[MORF__FONT_LINE_HEIGHT]);
            bool is_last = placed + 1 == set.glyphs.at + set.glyphs.count;
            if (!is_kept(glyph->code) || (set.ink.was_cut && is_last))
                continue;
            while (next < codes.count && !is_kept(codes.at[next]))
                next++;
            assert_true(next < codes.count);
            assert_true(glyph->code == codes.at[next++] || glyph->code == '?');
        }
        for (; !set.ink.was_cut && next < codes.count; next++)
            assert_false(is_kept(codes.at[next]));
    }
}

static void placed_text_is_what_the_runtime_would_lay_out(void **state)
{
    struct studio *studio = *state;
    const struct font *font = bake(studio, DEJAVU, 16, ALPHABET);
    uint32_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        morf__text text = random_text(studio, font, &seed);
        text.width *= round % 4 ? 1 + round % 2 : 0;
        text.lines = (uint32_t)below(&seed, 4);
        text.leading = round % 5 ? 0 : below(&seed, 300);
        size_t characters = 0;
        code_list codes = codes_of(&studio->arena, text.string);
        EACH (code, codes)
            characters += *code != 0xFE0F;
        morf__text placed = {morf__lay_placed,
                             store_placed(&studio->arena, &text, characters).placed.bytes,
                             .font = font->bytes};
        if (!text.width && !text.lines) {
            morf__text plain = text;
            plain.layout = morf__lay_plain;
            assert_set_alike(studio, &text, &plain);
        }
        placed.concealed = text.concealed = round % 3 ? below(&seed, 80000) - 7000 : 0;
        assert_set_alike(studio, &text, &placed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(lines_break_where_a_reader_expects),
        STUDIO_TEST(text_is_revealed_in_its_final_places),
        STUDIO_TEST(lines_are_aligned_inside_the_width),
        STUDIO_TEST(no_line_passes_its_width_and_no_character_is_lost),
        STUDIO_TEST(placed_text_is_what_the_runtime_would_lay_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
