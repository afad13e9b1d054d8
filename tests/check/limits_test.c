/* Each limit admits its last value, and names itself one step beyond. */
#include <string.h>

#include "base/buffer.h"
#include "support/loading.h"
#include "support/suite.h"

#define MODE(kind, lines) "obj \"o\" " kind " status \"o\" mode m " lines " endmode endstat "
#define TRACK(steps) "action \"a\" track \"o\" " steps " trend actend "
#define STEPS(steps) MODE("spin", "") TRACK(steps)

static const char *with_number(struct studio *studio, const char *text, long number)
{
    return studio_replace(studio, text, "@", arena_printf(&studio->arena, "%ld", number));
}

static void numbers_and_counts_have_limits(void **state)
{
    static const struct {
        const char *text;
        long last;
        const char *words;
    } cases[] = {
        {MODE("box", "vertex 1 (0, -@)"), 16383, "±16,383"},
        {MODE("spin", "size @ 0"), 16383, "±16,383"},
        {MODE("spin", "center 0 @"), 16383, "±16,383"},
        {MODE("spin", "depth @"), 16383, "±16,383"},
        {MODE("spin", "uvsize @ 1"), 16383, "±16,383"},
        {MODE("spin", "yangle -@"), 32767, "±32,767"},
        {MODE("spin", "magni @"), 64, "±64"},
        {STEPS("wait @"), 1080000, "one hour"},
        {STEPS("morf @s m"), 3600, "one hour"},
        {STEPS("move x at @ endmove"), 16383, "±16,383"},
        {STEPS("move angle at @ endmove"), 32767, "±32,767"},
        {STEPS("move x acc 1 until x vel @ endmove"), 32767, "±32,767"},
        {STEPS("repeat @ set m endrepeat"), 65535, "65,535"},
        {STEPS("wait 1 repeat @ signal \"s\" endrepeat"), 4096, "4,096 signals"},
        {"obj \"o\" box action \"a\" for i 1 @ track \"o\" signal \"s\" trend endfor actend", 4096,
         "4,096 signals"},
        {STEPS("for i 1 @ signal \"${i}\" wait 1 endfor"), 65535, "65,535 signals"},
        {"screen @ 1", 2048, "2,048"},
        {"obj \"o\" lstrip vertex @", 4096, "4,096"},
        {"font \"f\" \"font.fnt\" obj \"o\" text chars @", 4096, "4,096"},
        {"for i 1 @ obj \"${i}\" box endfor", 65535, "65,535 objects"},
        {"for i 1 @ action \"${i}\" actend endfor", 65535, "65,535 actions"},
        {"obj \"o\" box status \"o\" for i 1 @ mode \"${i}\" endmode endfor endstat", 65535,
         "65,535 modes in \"o\""},
        {"for i 1 @ obj \"${i}\" lstrip vertex 4096 endfor", 256, "1,048,576 vertices"},
        {"obj \"0\" box for i 1 @ const up $(i - 1) obj \"${i}\" box parent \"${up}\" endfor", 64,
         "parents are nested deeper than the limit of 64"},
        {"flipbook \"f\" clip \"c\" for i 1 @ cel \"a\" 1 endfor endclip endbook", 65535,
         "65,535 cels"},
        {"for i 1 @ font \"${i}\" \"font.fnt\" endfor", 256, "256 fonts"},
        {"for i 1 @ chunk \"DATA\" \"a.png\" endfor", 4096, "4,096 chunks"},
        {MODE("lstrip vertex 4096", "for v 0 4095 vertex $v (0, 0) endfor")
             TRACK("for i 1 @ set m endfor"),
         2048, "16,777,216 values"},
    };
    write_sample_art(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        good_script(*state, with_number(*state, cases[i].text, cases[i].last));
        assert_refused(*state, with_number(*state, cases[i].text, cases[i].last + 1),
                       cases[i].words);
    }
}

/* The text with @ replaced by `count` openers, in which @ counts up, and as many closers. */
static const char *nested(struct studio *studio, const char *text, const char *opener,
                          const char *closer, int count)
{
    struct buffer nest = {.arena = &studio->arena};
    for (int i = 0; i < count; i++)
        buffer_puts(&nest, strchr(opener, '@') ? with_number(studio, opener, i) : opener);
    for (int i = 0; i < count; i++)
        buffer_puts(&nest, closer);
    return studio_replace(studio, text, "@", buffer_text(&nest));
}

static void repeated_text_has_limits(void **state)
{
    static const struct {
        const char *text, *opener, *closer;
        int last;
        const char *words;
    } cases[] = {
        {STEPS("@"), "repeat 65535 ", "endrepeat ", 64,
         "`repeat` is nested deeper than the limit of 64"},
        {"@", "for i@ 0 0 ", "endfor ", 64, "`for` is nested deeper than the limit of 64"},
        {STEPS("move @ endmove"), "until time 1 ", "", 255, "255 `until` lines"},
        {"const a $(@1)", "1+", "", 999, "1000 operators"},
        {"obj \"a@\" box", "\u0301", "", 30, "30 combining marks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const int counts[] = {cases[i].last, cases[i].last + 1, 20000};
        for (size_t k = 0; k < COUNT_OF(counts); k++) {
            const char *text =
                nested(*state, cases[i].text, cases[i].opener, cases[i].closer, counts[k]);
            if (k == 0)
                good_script(*state, text);
            else
                assert_refused(*state, text, cases[i].words);
        }
    }
    assert_refused(*state, nested(*state, "const a $@", "(", ")", 20000), "nested too deeply");
    assert_refused(*state, nested(*state, "const a $(@1)", "99999*", "", 99), "too large");
    assert_refused(*state, nested(*state, "screen @ 1", "9", "", 400), "from 1 to 2,048");
}

static void includes_nest_64_deep(void **state)
{
    for (long i = 0; i < 64; i++)
        studio_write_text(*state, with_number(*state, "@.morf", i),
                          with_number(*state, "include \"@.morf\"", i + 1));
    studio_write_text(*state, "64.morf", "obj \"deep\" box");
    assert_int_equal(good_script(*state, "include \"1.morf\"")->objects.count, 1);
    assert_refused(*state, "include \"0.morf\"", "`include` is nested deeper than the limit of 64");
}

static void a_script_is_16_mib_at_most(void **state)
{
    struct studio *studio = *state;
    enum { SIZE = 16 << 20 };
    char *text = memset(arena_alloc(&studio->arena, SIZE + 2, 1), '#', SIZE);
    studio_write_text(studio, "big.morf", text);
    good_script(studio, text);
    assert_refused(studio, "include \"big.morf\"",
                   "main.morf:1:9: error: the script is larger than the limit of 16 MiB");
    text[SIZE] = '#';
    assert_refused(studio, text,
                   "main.morf:1:1: error: the script is larger than the limit of 16 MiB");
    assert_refused(studio, "for i -2147483647 2147483647 endfor", "16 MiB");
    assert_refused(studio, nested(studio, "@", "for i@ 0 9 ", "endfor ", 30), "16 MiB");
}

static void a_flood_of_errors_is_cut_short(void **state)
{
    struct studio *studio = *state;
    assert_null(try_script(studio, nested(studio, "@", "obj 1\n", "", 50000)));
    assert_in_range(studio->diag.errors, DIAG_MAX_ERRORS, DIAG_MAX_ERRORS + 2);
    assert_said(studio, "only the first 25 errors are shown");
    assert_null(try_script(studio, STEPS("for i 1 50000 set \"${i}\" endfor")));
    assert_in_range(studio->diag.errors_shown, 1, 1);
    assert_in_range(studio->diag.errors, 1, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(numbers_and_counts_have_limits), STUDIO_TEST(repeated_text_has_limits),
        STUDIO_TEST(includes_nest_64_deep),          STUDIO_TEST(a_script_is_16_mib_at_most),
        STUDIO_TEST(a_flood_of_errors_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
