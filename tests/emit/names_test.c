/* Users' text as C. */
#include <string.h>

#include "emit/names.h"
#include "support/suite.h"

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static void names_are_as_the_manual_says(void **state)
{
    (void)state;
    struct arena arena = {0};
    assert_string_equal(name_upper(&arena, "life_bar"), "LIFE_BAR");
    assert_string_equal(name_upper(&arena, "LifeBar"), "LifeBar_");
    assert_string_equal(name_upper(&arena, "life-bar"), "life_x2Dbar_");
    assert_string_equal(name_upper(&arena, "針"), "u91DD_");
    assert_string_equal(name_upper(&arena, "36"), "36");
    assert_string_equal(name_upper(&arena, "🂡"), "U01F0A1_");
    arena_free(&arena);
}

/* Every name of up to six of the characters that the codes themselves are made of. */
static void no_two_names_meet(void **state)
{
    (void)state;
    static const char letters[] = "_-x2DaA";
    const size_t base = strlen(letters);
    struct arena arena = {0};
    struct map parts = {0}, constants = {0};
    for (size_t number = 0; number < 137257; number++) {
        char name[8] = {0}, *end = name;
        for (size_t rest = number; rest; rest = (rest - 1) / base)
            *end++ = letters[(rest - 1) % base];
        const char *part = name_part(&arena, arena_copy(&arena, name, strlen(name)));
        assert_int_equal(strspn(part, IDENTIFIER), strlen(part));
        assert_null(strstr(part, "__"));
        assert_int_not_equal(part[0], '_');
        assert_int_equal(map_intern_name(&arena, &parts, part, number), number);
        assert_int_equal(map_intern_name(&arena, &constants, name_upper(&arena, name), number),
                         number);
    }
    arena_free(&arena);
}

static void text_cannot_leave_its_comment_or_string(void **state)
{
    (void)state;
    struct arena arena = {0};
    assert_string_equal(comment_text(&arena, "é */ /* a*b"), "é <U+002A>/ /<U+002A> a*b");
    assert_string_equal(comment_text(&arena, "?\?/\n\1"), "<U+003F>?/<U+000A><U+0001>");
    assert_string_equal(string_literal(&arena, "\"\\\n?\?/é1"), "\"\\\"\\\\\\n?\\?/\\303\\2511\"");
    arena_free(&arena);
}

static const char *prefix_for(struct arena *arena, const char *name, const char *file)
{
    struct diag diag = {.arena = arena};
    struct emitter e = {.arena = arena};
    const char *chosen = choose_prefix(&e, &diag, name);
    assert_int_equal(diag.errors, !file);
    if (file)
        assert_string_equal(chosen, file);
    return e.prefix;
}

static void any_file_name_gives_a_prefix(void **state)
{
    (void)state;
    struct arena arena = {0};
    assert_string_equal(prefix_for(&arena, "Main_menu", "Main_menu"), "Main_menu");
    assert_string_equal(prefix_for(&arena, "36", "36"), "x336");
    assert_string_equal(prefix_for(&arena, "a-b", "a-b"), "a_x2Db");
    assert_string_equal(prefix_for(&arena, "a\"b", "a_x22b"), "a_x22b");
    assert_string_equal(prefix_for(&arena, "\xE9", "uDCE9"), "uDCE9");
    assert_string_equal(prefix_for(&arena, "morf-logo", "morf-logo"), "x6Dorf_x2Dlogo");
    prefix_for(&arena, "Morf", NULL);
    prefix_for(&arena, "morf_pen", NULL);
    prefix_for(&arena, "stdint", NULL);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_as_the_manual_says),
        cmocka_unit_test(no_two_names_meet),
        cmocka_unit_test(text_cannot_leave_its_comment_or_string),
        cmocka_unit_test(any_file_name_gives_a_prefix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
