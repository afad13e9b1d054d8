/* Encodings, white space, comments, names and numbers. */
#include <string.h>

#include "support/loading.h"
#include "support/suite.h"

static struct script *load_bytes(struct studio *studio, const char *bytes, size_t size,
                                 const char *encoding)
{
    return load_script(&studio->diag, studio_write(studio, "main.morf", bytes, size),
                       (struct load_options){.encoding = encoding});
}

#define LOAD(studio, bytes, encoding) load_bytes(studio, bytes, sizeof(bytes) - 1, encoding)

static void assert_first_object(const struct script *script, const char *name)
{
    assert_non_null(script);
    assert_string_equal(script->objects.at[0].name, name);
}

static void encodings_give_the_same_names(void **state)
{
    assert_first_object(LOAD(*state, "\xEF\xBB\xBFobj \"表\" box", NULL), "表");
    assert_first_object(LOAD(*state, "obj \"\xC9\xBD\"\xA1\xA1 box", "EUC-JP"), "表");
    /* Its second byte is a backslash. */
    assert_first_object(LOAD(*state, "obj \"\x95\x5C\" box", "CP932"), "表");
    assert_first_object(LOAD(*state, "\xFF\xFEo\0b\0j\0\"\0\x68\x88\"\0b\0o\0x\0", "UTF-16LE"),
                        "表");
    /* This converter holds its last letter back. */
    assert_first_object(LOAD(*state, "obj \"a\" zoom", "CP1258"), "a");
    assert_silent(*state);
}

static void shift_jis_has_backslashes(void **state)
{
    assert_first_object(LOAD(*state, "obj \"\\\x95\x5C\\\" box", "SHIFT_JIS"), "\\表\\");
    assert_first_object(LOAD(*state, "obj \"\xA5\\\" box", "CP1252"), "¥\\");
    assert_silent(*state);
}

static void wrong_encodings_name_the_option(void **state)
{
    assert_null(LOAD(*state, "\r\n\robj \"\xC9\xBD\xCC\xCC\" box", NULL));
    assert_said(*state, "main.morf:3:7: error: the text here is not valid UTF-8; save the file as "
                        "UTF-8, or name its encoding with --encoding");
    assert_null(LOAD(*state, "o\0b\0j\0", NULL));
    assert_said(*state, "--encoding UTF-16");
    assert_null(LOAD(*state, "obj\n\"\xC9", "EUC-JP"));
    assert_said(*state, "main.morf:2:2: error: the text here is not valid EUC-JP");
    assert_null(LOAD(*state, "", "EUC-XX"));
    assert_said(*state, "no encoding \"EUC-XX\"");
}

static void every_line_break_counts_once(void **state)
{
    static const char *const breaks[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(breaks); i++)
        assert_refused(*state,
                       studio_replace(*state, "# a|// b|/* c|*/ obj|\"a\"|boxx", "|", breaks[i]),
                       "main.morf:6:1: error");
}

static void an_empty_script_is_valid(void **state)
{
    const struct script *script = good_script(*state, "");
    assert_int_equal(script->screen_width, 640);
    assert_int_equal(script->screen_height, 448);
    assert_string_equal(script->source->name, "main.morf");
    assert_int_equal(good_script(*state, "/***/ /* / * */ # to the end")->objects.count, 0);
}

static void keywords_ignore_case_and_names_do_not(void **state)
{
    const struct script *script =
        good_script(*state, "OBJ\u3000\"a\"\u00A0LineStrip\tVERTEX 3 Obj \"A\" Box\n"
                            "STATUS \"A\" MODE m ALPHA CS cd as CD ENDMODE MODE M EndMode ENDSTAT");
    assert_int_equal(script->objects.at[0].kind, KIND_STRIP);
    assert_int_equal(script->objects.at[1].modes.count, 2);
    assert_value(value_in(script, 1, 0, CHANNEL_BLEND), MORF_BLEND_NORMAL);
}

static void names_are_compared_after_nfc(void **state)
{
    const struct script *script =
        good_script(*state, "obj \"e\u0301\" box status \"\u00E9\" mode \u30AC endmode endstat\n"
                            "action \"a\" track \"e\u0301\" set \u30AB\u3099 trend actend");
    assert_string_equal(script->objects.at[0].name, "\u00E9");
    assert_refused(*state, "obj \"e\u0301\" box obj \"\u00E9\" box", "declared twice");
}

static void paths_are_not_normalized(void **state)
{
    studio_write_text(*state, "e\u0301.morf", "obj \"a\" box");
    assert_first_object(good_script(*state, "include \"e\u0301.morf\""), "a");
}

static void bare_names_run_to_space_or_a_comment(void **state)
{
    static const char *const names[] = {"endmode", "left", "2nd", "1s",  "a-b",  "a/b",   "a/",
                                        "/",       "(x)",  "$a",  "a\"", "開く", "1.2.3", "-"};
    static const char *const endings[] = {" ",     "\u3000", "\u00A0", "\r",
                                          "# c\n", "// c\n", "/* c */"};
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(endings); i++) {
        const char *name = names[i % COUNT_OF(names)], *ending = endings[i / COUNT_OF(names)];
        if (name[strlen(name) - 1] == '/' && ending[0] == '/')
            continue;
        const char *text =
            "obj \"o\" box status \"o\" mode @~endmode endstat input \"i\" bind \"o\" 0 @~"
            "1 @~endinput action \"a\" track \"o\" set /**/ @~morf $(1) @~left trend actend";
        const struct script *script = good_script(
            *state, studio_replace(*state, studio_replace(*state, text, "@", name), "~", ending));
        assert_string_equal(script->objects.at[0].modes.at[0].name, name);
        assert_int_equal(script->actions.at[0].tracks.at[0].steps.at[1].turning, TURN_LEFT);
    }
    assert_refused(*state, "obj \"o\" box status \"o\" mode -1.5// c\nendmode endstat",
                   "needs its quotes: \"-1.5\"");
}

static void only_strings_have_escapes(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state, "font \"f\" \"font.fnt\" obj \"a\\n#\\\" text chars 9\n"
                "test \"t\" expect \"a\\n#\\\" string /* c */ \"a\\n\\\"\\\\n//\" endtest");
    assert_string_equal(script->objects.at[0].name, "a\\n#\\");
    assert_string_equal(script->tests.at[0].cues.at[0].text, "a\n\"\\n//");
}

static void numbers_are_decimal(void **state)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"7", 7},    {"+7", 7},      {"-7", -7}, {"010", 10},       {"0000000000012", 12},
                 {".5", 0.5}, {"-.25", -.25}, {"5.", 5},  {"1.0625", 1.0625}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = "obj \"o\" box status \"o\" mode m vertex 0(@,0)endmode endstat";
        assert_value(value_in(good_script(*state, studio_replace(*state, text, "@", cases[i].text)),
                              0, 0, CHANNEL_X),
                     cases[i].value);
    }
    assert_refused(*state, "screen 0x10 1", "not `0x10`");
    assert_refused(*state, "screen 1,5 1", "not `,`");
}

static void times_round_to_the_nearest_tick(void **state)
{
    static const struct {
        const char *text;
        int ticks;
    } cases[] = {{"90", 90}, {"0.5s", 150}, {"250ms", 75}, {"2S", 600},    {"1MS", 0},
                 {"2ms", 1}, {"5ms", 2},    {"0.005s", 2}, {"0.205s", 62}, {"3600s", 1080000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = studio_replace(*state, "test \"t\" wait @ endtest", "@", cases[i].text);
        assert_int_equal(good_script(*state, text)->tests.at[0].cues.at[0].value, cases[i].ticks);
    }
}

static void a_script_cut_anywhere_is_refused_or_valid(void **state)
{
    struct studio *studio = *state;
    struct input_file whole = studio_read(studio, "tests/cases/motion-car.morf");
    for (size_t size = 0; size < whole.size; size++) {
        if (load_bytes(studio, (const char *)whole.bytes, size, NULL))
            assert_silent(studio);
        else
            assert_said(studio, "main.morf:");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(encodings_give_the_same_names),
        STUDIO_TEST(shift_jis_has_backslashes),
        STUDIO_TEST(wrong_encodings_name_the_option),
        STUDIO_TEST(every_line_break_counts_once),
        STUDIO_TEST(an_empty_script_is_valid),
        STUDIO_TEST(keywords_ignore_case_and_names_do_not),
        STUDIO_TEST(names_are_compared_after_nfc),
        STUDIO_TEST(paths_are_not_normalized),
        STUDIO_TEST(bare_names_run_to_space_or_a_comment),
        STUDIO_TEST(only_strings_have_escapes),
        STUDIO_TEST(numbers_are_decimal),
        STUDIO_TEST(times_round_to_the_nearest_tick),
        STUDIO_TEST(a_script_cut_anywhere_is_refused_or_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
