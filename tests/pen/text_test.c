/* Laying out text, and storing strings and numbers. */
#include <stdio.h>

#include "morf_text.h"
#include "pen/sketch.h"
#include "support/toy_font.h"

enum { SPACE, QUERY, A, V, E_ACUTE, HIRAGANA_A, SMILE };
static const morf__font font[] = {
    TOY_FONT_HEADER(7, 10, 3, 4, 1),
    MORF__GLYPH(' ', MORF__KIND_SPACE, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0),
    MORF__GLYPH('?', MORF__KIND_CLOSE, 0, 1, 1, 4, 7, 0, 1, 5, 0, 1),
    MORF__GLYPH('A', MORF__KIND_LETTER, 0, 6, 1, 6, 7, -1, 1, 6, 1, 2),
    MORF__GLYPH('V', MORF__KIND_LETTER, 0, 13, 1, 6, 7, 0, 1, 7, 2, 3),
    MORF__GLYPH(0xE9, MORF__KIND_LETTER, 0, 20, 1, 4, 8, 1, 0, 5, 0, 0),
    MORF__GLYPH(0x3042, MORF__KIND_WIDE, 0, 25, 1, 8, 8, 0, 0, 9, 0, 0),
    MORF__GLYPH(0x1F600, MORF__KIND_WIDE, 1, 34, 1, 8, 8, 0, 0, 9, 0, 0),
    /* The kerning after nothing, A and V. */
    MORF__BYTES32(0),
    0,
    1,
    0,
    (uint8_t)-2,
    0,
    0,
    (uint8_t)-1,
    0,
};
static morf_texture pages[2];

static int make_pages(void **state)
{
    (void)state;
    pages[0] = chart(48, 10);
    pages[1] = chart(48, 10);
    return 0;
}

static int free_pages(void **state)
{
    (void)state;
    free((void *)pages[0].image);
    free((void *)pages[1].image);
    return 0;
}

struct placed {
    int glyph, x, y;
};

static void assert_laid_out(const morf__text *text, const struct placed *expected, size_t count)
{
    for (int scale = 1; scale <= 3; scale += 2) {
        struct sketch flat, in_space;
        morf__put_text(begin(&flat, 30, 4), text, MORF_SCALE_ONE * scale);
        assert_int_equal(records(&flat), count);
        for (size_t i = 0; i < count; i++) {
            const morf__glyph *glyph = morf__glyph_at(font, expected[i].glyph);
            const morf_prim *prim = &flat.prims[i];
            assert_int_equal(
                prim->x0,
                morf__edge(coord(30 + (expected[i].x + morf__glyph_left(glyph)) * scale)));
            assert_int_equal(
                prim->y0, morf__edge(coord(4 + (expected[i].y + morf__glyph_top(glyph)) * scale)));
            assert_int_equal(prim->x1 - prim->x0, morf__glyph_width(glyph) * scale * 16);
            assert_int_equal(prim->y1 - prim->y0, morf__glyph_height(glyph) * scale * 16);
            assert_int_equal(prim->with.uv.u0, morf__glyph_u(glyph) * 16);
            assert_int_equal(prim->with.uv.v1,
                             (morf__glyph_v(glyph) + morf__glyph_height(glyph)) * 16);
            assert_ptr_equal(prim->image, pages[morf__glyph_page(glyph)].image);
        }
        morf__space space;
        morf__space_at(&space, coord(30), coord(4), 0, MORF_SCALE_ONE * scale);
        morf__put_text_in(begin(&in_space, 30, 4), &space, text);
        assert_memory_equal(in_space.prims, flat.prims, sizeof flat.prims);
    }
}

static void glyphs_advance_and_kern(void **state)
{
    const morf__text text = {morf__lay_plain, "AVA V\u00E9\u3042\U0001F600", font, pages,
                             .align = MORF__ALIGN_LEFT};
    const struct placed expected[] = {{A, 0, 0},     {V, 4, 0},        {A, 10, 0},
                                      {V, 19, 0},    {E_ACUTE, 26, 0}, {HIRAGANA_A, 31, 0},
                                      {SMILE, 40, 0}};
    (void)state;
    assert_laid_out(&text, expected, 7);
}

static void each_line_is_aligned_on_a_whole_pixel(void **state)
{
    morf__text text = {morf__lay_plain, "AV\n\nA", font, pages, .align = MORF__ALIGN_RIGHT};
    (void)state;
    assert_laid_out(&text, (struct placed[]){{A, -11, 0}, {V, -7, 0}, {A, -6, 20}}, 3);
    text.align = MORF__ALIGN_CENTER;
    assert_laid_out(&text, (struct placed[]){{A, -5, 0}, {V, -1, 0}, {A, -3, 20}}, 3);
}

static void a_missing_glyph_is_a_question_mark(void **state)
{
    morf__text text = {morf__lay_plain, "Az\uF600\xFF", font, pages, .align = MORF__ALIGN_LEFT};
    (void)state;
    assert_laid_out(&text,
                    (struct placed[]){{A, 0, 0}, {QUERY, 7, 0}, {QUERY, 12, 0}, {QUERY, 17, 0}}, 4);
    text.string = NULL;
    assert_laid_out(&text, NULL, 0);
}

static void invisible_characters_leave_no_trace_and_other_spaces_are_spaces(void **state)
{
    morf__text text = {morf__lay_plain, "\uFEFFA\u200B\u00AD\u200D\uFE0FV\r\u00A0\u2009\tA", font,
                       .pages = pages};
    (void)state;
    assert_laid_out(&text, (struct placed[]){{A, 0, 0}, {V, 4, 0}, {A, 20, 0}}, 3);
}

static void a_number_stands_in_its_string(void **state)
{
    morf__text text = {morf__lay_plain, "A\1A\nV", font, pages, "VV", .leading = 13, .spacing = 2};
    (void)state;
    assert_laid_out(&text,
                    (struct placed[]){{A, 0, 0}, {V, 6, 0}, {V, 15, 0}, {A, 23, 0}, {V, 0, 13}}, 5);
}

static void an_anchor_moves_text_by_whole_pixels(void **state)
{
    morf__text text = {morf__lay_plain, "AV\nA", font, pages, .align = MORF__ALIGN_RIGHT};
    (void)state;
    morf__anchor_text(&text, MORF_FIXED(0.5), MORF_FIXED(0.1));
    assert_laid_out(&text, (struct placed[]){{A, -5, -2}, {V, -1, -2}, {A, 0, 8}}, 3);
    morf__anchor_text(&text, 0, MORF__BASELINE);
    assert_laid_out(&text, (struct placed[]){{A, 0, -8}, {V, 4, -8}, {A, 5, 2}}, 3);
}

static void what_a_window_hides_is_left_out(void **state)
{
    const morf__text text = {morf__lay_plain, "AAA\nVVVV\nAAA", font, .pages = pages};
    struct sketch sketch;
    morf_pen *pen = begin(&sketch, 0, 0);
    (void)state;
    pen->clip = (morf_area){6, 8, 15, 21};
    morf__put_text(pen, &text, MORF_SCALE_ONE);
    assert_int_equal(records(&sketch), 2);
    assert_int_equal(sketch.prims[0].x0, morf__edge(coord(7)));
    assert_int_equal(sketch.prims[1].y0, morf__edge(coord(11)));
}

static void text_turns_with_its_space(void **state)
{
    const morf__text text = {morf__lay_plain, "AV", font, pages, .align = MORF__ALIGN_LEFT};
    struct sketch flat, turned;
    morf__space space;
    (void)state;
    morf__space_at(&space, coord(VIEW - 4), coord(9), 0, MORF_SCALE_ONE);
    morf__space_turn(&space, 0, 0, angle(1024));
    morf__put_text(begin(&flat, 9, 4), &text, MORF_SCALE_ONE);
    morf__put_text_in(begin(&turned, VIEW - 4, 9), &space, &text);
    assert_int_equal(records(&turned), 4);
    struct view before = view_of(&flat, 0, 0), after = view_of(&turned, 0, 0);
    for (int y = 0; y < VIEW; y++)
        for (int x = 0; x < VIEW; x++)
            assert_memory_equal(&after.pixels[x][VIEW - 1 - y], &before.pixels[y][x],
                                sizeof(morf_color));
}

static morf_pen *watch_text(struct notes *notes, double x, double y)
{
    morf_pen *pen = watch(notes, x, y);
    pen->show_text = morf__show_text;
    return pen;
}

static void a_watcher_sees_the_string_and_its_bounds(void **state)
{
    morf__text text = {morf__lay_plain, "A\nAV ", font, pages, .align = MORF__ALIGN_CENTER};
    struct notes notes;
    (void)state;
    morf__put_text(watch_text(&notes, 100, 50), &text, MORF_SCALE_ONE / 2);
    assert_ptr_equal(notes.pen.text, text.string);
    assert_int_equal(notes.count, 4);
    assert_corner(&notes, 0, 96.5, 50);
    assert_corner(&notes, 2, 103.5, 60);

    morf__space space;
    morf__space_at(&space, 0, 0, 0, MORF_SCALE_ONE);
    text.string = "";
    morf__put_text_in(watch_text(&notes, 0, 0), &space, &text);
    assert_corner(&notes, 2, 0, 10);
}

static void assert_buffer(const char *buffer, size_t size, const char *expected)
{
    char padded[64] = {0};
    memcpy(padded, expected, strlen(expected) + 1);
    padded[size] = '#';
    assert_memory_equal(buffer, padded, size + 1);
}

static void assert_stored(const char *given, size_t chars, size_t char_size, const char *expected,
                          bool fits)
{
    char buffer[64];
    memset(buffer, '#', sizeof buffer);
    buffer[chars * char_size] = '\0';
    bool changed = false;
    assert_int_equal(morf__text_store(buffer, chars, char_size, given, &changed), fits);
    assert_true(changed);
    assert_buffer(buffer, chars * char_size + 1, expected);
}

static void strings_are_cut_between_characters(void **state)
{
    (void)state;
    assert_stored("abc", 3, 1, "abc", true);
    assert_stored("abcd", 3, 1, "abc", false);
    assert_stored("a\u3042\u3042", 2, 3, "a\u3042", false);
    assert_stored("\u00E9\u3042!", 3, 2, "\u00E9?!", true);
    assert_stored("a\r\nb", 3, 1, "a\nb", true);
    assert_stored(NULL, 2, 4, "", true);
}

static void what_is_in_no_font_is_stored_as_what_stands_in_for_it(void **state)
{
    (void)state;
    assert_stored("\uFEFFa\u2003\u212A", 3, 1, "a K", true);
    assert_stored("3\u00A0\u00AD\u200B", 4, 1, "3\x1C\x1D\x1E", true);
}

static void text_is_composed_as_it_is_stored(void **state)
{
    static const morf__composition table[] = {{'e', 0x302, 0xEA},
                                              {'e', 0x323, 0x1EB9},
                                              {0xEA, 0x323, 0x1EC7},
                                              {0x1EB9, 0x302, 0x1EC7},
                                              {0x2126, 0, 0x3A9}};
    char buffer[6 * 3 + 1] = "";
    bool changed = false;
    (void)state;
    assert_true(morf__text_store_composed(buffer, 6, 3,
                                          "e\u0302\u0323e\u0323\u0302\u2126\u1112\u1161\u11AB\r\ne",
                                          &changed, table, 5));
    assert_string_equal(buffer, "\u1EC7\u1EC7\u03A9\uD55C\ne");
    changed = false;
    assert_false(morf__text_store_composed(buffer, 6, 3, "\u1EC7\u1EC7\u03A9\uD55C\nee", &changed,
                                           table, 5));
    assert_false(changed);
}

static void each_piece_of_invalid_utf8_is_a_question_mark(void **state)
{
    (void)state;
    assert_stored("\xE3\x81z\xF0\x9F\x98", 8, 4, "?z?", true);
    assert_stored("\xC0\x80\xE0\x9F\xBF", 8, 4, "?????", true);
    assert_stored("\xED\xA0\x80\xF4\x90\x80\x80", 8, 4, "???????", true);
    assert_stored("\xED\x9F\xBF\xF4\x8F\xBF\xBF", 2, 4, "\xED\x9F\xBF\xF4\x8F\xBF\xBF", true);
}

static int print_number(char text[32], double value, int digits, int decimals)
{
    return snprintf(text, 32, "%0*.*f", digits + (value < 0) + (decimals > 0), decimals,
                    value / pow(10, decimals));
}

static void numbers_read_as_printf_has_them(void **state)
{
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < 100000; round++) {
        int32_t value = (int32_t)fmin(
            random_sign(&seed) * fmin(random_size(&seed, 0.5, 9e9), 0x1p31), INT32_MAX);
        int chars = random_in(&seed, 1, 16), digits = random_in(&seed, 0, 12);
        int decimals = round % 2 ? random_in(&seed, 1, 11) : 0;
        char expected[32], buffer[64];
        int length = print_number(expected, value, digits, decimals);
        /* Too wide: less padding, then the nearest that fits, and failing that a zero cut short. */
        int room = chars - (decimals > 0) - (value < 0);
        double most = room > decimals ? pow(10, room) - 1 : 0;
        double nearest = most ? fmax(fmin(value, most), -most) : 0;
        room += value < 0 && !most;
        if (length > chars)
            print_number(expected, nearest, (int)fmin(digits, room), decimals);
        expected[chars] = '\0';
        memset(buffer, '#', sizeof buffer);
        assert_int_equal(morf__text_store_number(buffer, chars, value, digits, decimals),
                         length <= chars);
        assert_buffer(buffer, chars + 1, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_advance_and_kern),
        cmocka_unit_test(each_line_is_aligned_on_a_whole_pixel),
        cmocka_unit_test(a_missing_glyph_is_a_question_mark),
        cmocka_unit_test(invisible_characters_leave_no_trace_and_other_spaces_are_spaces),
        cmocka_unit_test(a_number_stands_in_its_string),
        cmocka_unit_test(an_anchor_moves_text_by_whole_pixels),
        cmocka_unit_test(what_a_window_hides_is_left_out),
        cmocka_unit_test(what_is_in_no_font_is_stored_as_what_stands_in_for_it),
        cmocka_unit_test(text_is_composed_as_it_is_stored),
        cmocka_unit_test(text_turns_with_its_space),
        cmocka_unit_test(a_watcher_sees_the_string_and_its_bounds),
        cmocka_unit_test(strings_are_cut_between_characters),
        cmocka_unit_test(each_piece_of_invalid_utf8_is_a_question_mark),
        cmocka_unit_test(numbers_read_as_printf_has_them),
    };
    return cmocka_run_group_tests(tests, make_pages, free_pages);
}
