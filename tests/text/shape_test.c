/* Shaped text as the runtime draws it, against the hb-shape command and FriBidi's own reordering.
 */
#include <fribidi.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/random.h"
#include "text/setting.h"
#include "text/store.h"

#define NOTO(script) FONTS "truetype/noto/NotoSans" script "-Regular.ttf"

enum { SIZE = 21, FINENESS = 256, MOST = 64 };

struct shaped {
    struct font_cut *cut;
    struct font font;
    morf__text text;
    size_t clusters;
};

static struct shaped shape(struct studio *studio, const char *path, const char *language,
                           const char *string)
{
    struct font_request request = {.options.size = SIZE};
    *APPEND(&studio->arena, request.paths) = path;
    struct shaped shaped = {font_open(&studio->diag, (struct location){0}, request),
                            .font.name = "f"};
    assert_non_null(shaped.cut);
    struct shaping shaping = shape_text(shaped.cut, codes_of(&studio->arena, string), language);
    font_want_character(shaped.cut, MORF__CODE_ELLIPSIS);
    for (uint32_t digit = '0'; digit <= '9'; digit++)
        font_want_character(shaped.cut, digit);
    assert_true(font_bake(shaped.cut, &shaped.font, &studio->art));
    shaped.text = (morf__text){morf__lay_shaped, store_shaped(shaped.cut, &shaping).bytes,
                               .font = shaped.font.bytes};
    shaped.clusters = shaping.clusters.count;
    font_close(shaped.cut);
    return shaped;
}

static uint32_t id_of(const struct shaped *shaped, const struct set_glyph *set)
{
    EACH (glyph, shaped->cut->glyphs) {
        if (glyph->index == set->index)
            return glyph->id;
    }
    return 0;
}

struct reference_glyph {
    uint32_t id;
    double x, y;
    bool is_found;
};

struct reference {
    LIST(struct reference_glyph) glyphs;
    double x;
};

/* Its lines read like [12@3,-4+500|13+600]. */
static void add_run(struct studio *studio, struct reference *reference, const char *path,
                    const char *language, const char *run, bool is_reversed)
{
    FILE *shaper =
        popen(arena_printf(&studio->arena,
                           "hb-shape --no-glyph-names --no-clusters --font-size=%d --language=%s "
                           "--direction=%s --text-file='%s' %s",
                           SIZE * FINENESS, language, is_reversed ? "rtl" : "ltr",
                           studio_write_text(studio, "run.txt", run), path),
              "r");
    char line[4096] = "";
    assert_non_null(shaper);
    assert_non_null(fgets(line, sizeof line, shaper));
    assert_int_equal(pclose(shaper), 0);
    for (char *at = line; *at != ']';) {
        struct reference_glyph *glyph = APPEND(&studio->arena, reference->glyphs);
        glyph->id = (uint32_t)strtol(at + 1, &at, 10);
        glyph->x = reference->x;
        if (*at == '@') {
            glyph->x += (double)strtol(at + 1, &at, 10) / FINENESS;
            glyph->y = -(double)strtol(at + 1, &at, 10) / FINENESS;
        }
        reference->x += (double)strtol(at + 1, &at, 10) / FINENESS;
    }
}

static struct reference shape_by_reference(struct studio *studio, const char *path,
                                           const char *language, const char *string)
{
    code_list codes = codes_of(&studio->arena, string);
    FriBidiParType direction = is_right_to_left(language) ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    FriBidiStrIndex logical[MOST], count = (FriBidiStrIndex)codes.count;
    FriBidiLevel levels[MOST];
    assert_true(fribidi_log2vis(codes.at, count, &direction, NULL, NULL, logical, levels));
    struct reference reference = {0};
    for (int start = 0, end; start < count; start = end) {
        int first = logical[start], level = (uint8_t)levels[first];
        for (end = start; end < count && levels[logical[end]] == level; end++)
            first = logical[end] < first ? logical[end] : first;
        add_run(studio, &reference, path, language,
                utf8_of(&studio->arena, codes.at + first, (size_t)(end - start)), level & 1);
    }
    return reference;
}

static void glyphs_and_places_are_those_of_hb_shape(void **state)
{
    static const char *const cases[][3] = {
        {NOTO("Arabic"), "ar", "السَّلَامُ عَلَيْكُمْ، لا إله"},
        {NOTO("Arabic"), "fa", "پیام‌ها گزینه"},
        {NOTO("Hebrew"), "he", "שָׁלוֹם עוֹלָם"},
        {NOTO("Thai"), "th", "น้ำที่ป่าญี่ปุ่นสวัสดี"},
        {NOTO("Devanagari"), "hi", "क्षत्रिय हिन्दी किताब श्री कर्म"},
        {NOTO("Tamil"), "ta", "வணக்கம் கொடு ஸ்ரீ கௌ"},
        {DEJAVU, "ar", "السرعة 120 km/h (تقريباً) و AVA 3.5%!"},
        {DEJAVU, "en", "Say مرحبا 25 مرة [now]."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct shaped shaped = shape(*state, cases[i][0], cases[i][1], cases[i][2]);
        struct reference wanted = shape_by_reference(*state, cases[i][0], cases[i][1], cases[i][2]);
        struct setting_of_text set = set_text(*state, &shaped.text);
        size_t joiners = strstr(cases[i][2], "\u200C") != NULL; /* which hb-shape keeps, blank */
        assert_int_equal(set.glyphs.count + joiners, wanted.glyphs.count);
        EACH (glyph, set.glyphs) {
            bool is_found = false;
            EACH (other, wanted.glyphs) {
                if (!is_found && !other->is_found && other->id == id_of(&shaped, glyph) &&
                    fabs(other->x - glyph->x) <= 0.55 && fabs(other->y - glyph->y) <= 0.55)
                    is_found = other->is_found = true;
            }
            if (!is_found)
                fail_msg("%s: glyph %u at %d, %d", cases[i][2], id_of(&shaped, glyph), glyph->x,
                         glyph->y);
        }
    }
}

static int by_line_and_x(const void *a, const void *b)
{
    const struct set_glyph *left = a, *right = b;
    return left->y != right->y ? left->y - right->y : left->x - right->x;
}

/* Each character here is a cluster of one glyph, so its number says which it is. */
static void assert_lines_reordered(struct studio *studio, const struct shaped *shaped,
                                   const uint32_t *codes, FriBidiParType direction)
{
    FriBidiCharType types[MOST];
    FriBidiBracketType brackets[MOST];
    FriBidiLevel levels[MOST];
    FriBidiStrIndex order[MOST];
    fribidi_get_bidi_types(codes, MOST, types);
    fribidi_get_bracket_types(codes, MOST, types, brackets);
    assert_true(fribidi_get_par_embedding_levels_ex(types, brackets, MOST, &direction, levels));
    for (int i = 0; i < MOST; i++)
        order[i] = i;
    struct setting_of_text set = set_text(studio, &shaped->text);
    for (size_t start = 0, end; start < set.glyphs.count; start = end) {
        struct set_glyph *line = &set.glyphs.at[start];
        for (end = start; end < set.glyphs.count && set.glyphs.at[end].y == line->y;)
            end++;
        int first = (int)line->character, count = (int)(end - start);
        assert_true(fribidi_reorder_line(0, types, count, first, direction, levels, NULL, order));
        qsort(line, end - start, sizeof *line, by_line_and_x);
        for (int i = 0; i < count; i++) {
            assert_int_equal(line[i].character, order[first + i]);
            assert_in_range(line[i].x, 0, shaped->text.width - 1);
        }
    }
}

static void each_wrapped_line_is_ordered_as_fribidi_orders_it(void **state)
{
    struct studio *studio = *state;
    code_list alphabet = codes_of(&studio->arena, "אבגדהאבגabcde123   (),-%");
    uint32_t seed = 1;
    for (int round = 0; round < 60; round++) {
        uint32_t codes[MOST];
        for (size_t i = 0; i < MOST; i++)
            codes[i] = alphabet.at[random_in(&seed, 0, (int)alphabet.count - 1)];
        struct shaped shaped =
            shape(studio, DEJAVU, round % 2 ? "he" : "en", utf8_of(&studio->arena, codes, MOST));
        for (int width = 40; width < 900; width += 57) {
            shaped.text.width = width;
            shaped.text.concealed = 0;
            assert_lines_reordered(studio, &shaped, codes,
                                   round % 2 ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR);
            morf__text placed = {
                morf__lay_placed,
                store_placed(&studio->arena, &shaped.text, shaped.clusters).placed.bytes,
                .font = shaped.font.bytes};
            placed.concealed = shaped.text.concealed = random_in(&seed, 0, 65536);
            assert_set_alike(studio, &shaped.text, &placed);
        }
    }
}

static uint32_t code_of(const struct shaped *shaped, const struct set_glyph *glyph)
{
    return shaped->font.glyphs.at[glyph->index].code;
}

static void a_number_runs_left_to_right_and_an_ellipsis_ends_the_reading(void **state)
{
    struct shaped shaped = shape(*state, DEJAVU, "he", "א \1 בגד הוז");
    shaped.text.number = "120";
    shaped.text.width = 110;
    shaped.text.lines = 1;
    struct setting_of_text set = set_text(*state, &shaped.text);
    qsort(set.glyphs.at, set.glyphs.count, sizeof *set.glyphs.at, by_line_and_x);
    const struct set_glyph *right = &set.glyphs.at[set.glyphs.count - 1];
    assert_int_equal(code_of(&shaped, set.glyphs.at), MORF__CODE_ELLIPSIS);
    assert_int_equal(right->character, 0);
    for (int i = 0; i < 3; i++)
        assert_int_equal(code_of(&shaped, right - 4 + i), "120"[i]);
}

static void thai_breaks_between_words_and_clusters_are_revealed_whole(void **state)
{
    /* "ที่นี่" (here) is two clusters of three glyphs, and "ภาษา" (language) four of one. */
    struct shaped shaped = shape(*state, NOTO("Thai"), "th", "ที่นี่ภาษาไทย");
    shaped.text.width = 62;
    struct setting_of_text set = set_text(*state, &shaped.text);
    EACH (glyph, set.glyphs)
        assert_int_equal((glyph->y + 12) / shaped.font.header[MORF__FONT_LINE_HEIGHT],
                         (glyph->character >= 2) + (glyph->character >= 6));
    shaped.text.concealed = MORF_FIXED(0.85);
    assert_int_equal(set_text(*state, &shaped.text).glyphs.count, 3);
}

static void the_direction_is_the_languages(void **state)
{
    (void)state;
    static const char *const right[] = {"ar", "AR-eg", "he_IL", "fa", "ur", "pa-Arab", "ckb"};
    static const char *const left[] = {"en", "arn", "ks-Deva", "pt_BR", "sr@latin", "zh-Hant", ""};
    for (size_t i = 0; i < COUNT_OF(right); i++)
        assert_true(is_right_to_left(right[i]) && !is_right_to_left(left[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(glyphs_and_places_are_those_of_hb_shape),
        STUDIO_TEST(each_wrapped_line_is_ordered_as_fribidi_orders_it),
        STUDIO_TEST(a_number_runs_left_to_right_and_an_ellipsis_ends_the_reading),
        STUDIO_TEST(thai_breaks_between_words_and_clusters_are_revealed_whole),
        cmocka_unit_test(the_direction_is_the_languages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
