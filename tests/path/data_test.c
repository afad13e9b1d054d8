/* SVG path data: reading it, comparing it and encoding it. */
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "path/path.h"
#include "support/suite.h"

static struct arena arena;

static struct path parsed(const char *text)
{
    struct path path = {0};
    struct path_error error;
    if (!path_parse(&arena, text, strlen(text), &path, &error))
        fail_msg("%s: %s", text, error.message);
    return path;
}

static void add_point(struct buffer *text, struct path_point point)
{
    buffer_printf(text, " %g,%g", round(point.x * 100) / 100 + 0, round(point.y * 100) / 100 + 0);
}

/* Z stands for a move that begins a closed contour. */
static void assert_reads_as(const char *data, const char *expected)
{
    struct path path = parsed(data);
    struct buffer text = {.arena = &arena};
    EACH (step, path.steps) {
        buffer_printf(&text, "%s%c", text.size ? " " : "", "MZLC"[step->verb]);
        for (int i = 0; i < 2 && step->verb == MORF__VERB_CUBIC; i++)
            add_point(&text, step->handles[i]);
        add_point(&text, step->end);
    }
    assert_string_equal(buffer_text(&text), expected);
}

static void assert_refused(const char *data, size_t offset, size_t length, const char *words)
{
    struct path path = {0};
    struct path_error error;
    assert_false(path_parse(&arena, data, strlen(data), &path, &error));
    if (error.offset != offset || error.length != length || !strstr(error.message, words))
        fail_msg("%.40s: %zu+%zu: %s", data, error.offset, error.length, error.message);
}

static void lines_are_absolute_or_relative(void **state)
{
    (void)state;
    assert_reads_as(" \n", "");
    assert_reads_as("M1 2 3 4L5 6H7V8", "M 1,2 L 3,4 L 5,6 L 7,6 L 7,8");
    assert_reads_as("m1 2 3 4l5 6h7 1v8m1 1", "M 1,2 L 4,6 L 9,12 L 16,12 L 17,12 L 17,20 M 18,21");
}

static void a_close_goes_back_to_the_start(void **state)
{
    (void)state;
    assert_reads_as("M1 2h5zl3 4", "Z 1,2 L 6,2 M 1,2 L 4,6");
    assert_reads_as("M1 2h5Zz m1 1v1", "Z 1,2 L 6,2 M 2,3 L 2,4");
}

static void smooth_curves_mirror_only_their_own_kind(void **state)
{
    (void)state;
    assert_reads_as("M0 0c1 2 3 4 5 5s1 0 2 2", "M 0,0 C 1,2 3,4 5,5 C 7,6 6,5 7,7");
    assert_reads_as("M0 0Q3 3 6 0T12 0t6 0",
                    "M 0,0 C 2,2 4,2 6,0 C 8,-2 10,-2 12,0 C 14,2 16,2 18,0");
    assert_reads_as("M0 0Q3 3 6 0S7 1 8 0T11 0",
                    "M 0,0 C 2,2 4,2 6,0 C 6,0 7,1 8,0 C 8,0 9,0 11,0");
}

static void numbers_need_no_separators_where_none_is_needed(void **state)
{
    (void)state;
    assert_reads_as("M.5.25-1-2+3.,4e1 1E-1\t,\r\n2.e+1", "M 0.5,0.25 L -1,-2 L 3,40 L 0.1,20");
    assert_reads_as("M0 0a10 10 0 0110 10", "M 0,0 C 5.52,0 10,4.48 10,10");
    assert_reads_as("M1,2, L3,4", "M 1,2 L 3,4");
}

static void arcs_follow_their_flags(void **state)
{
    (void)state;
    assert_reads_as("M0 0A10 10 0 0 0 10 10", "M 0,0 C 0,5.52 4.48,10 10,10");
    assert_reads_as(
        "M0 0A10 10 0 1 0 10 10",
        "M 0,0 C -5.52,0 -10,4.48 -10,10 C -10,15.52 -5.52,20 0,20 C 5.52,20 10,15.52 10,10");
    assert_reads_as("M0 0A20 10 90 0 1 10 20", "M 0,0 C 5.52,0 10,8.95 10,20");
}

static void odd_arcs_are_as_in_svg(void **state)
{
    (void)state;
    assert_reads_as("M0 0A-1 1 0 0 1 20 0",
                    "M 0,0 C 0,-5.52 4.48,-10 10,-10 C 15.52,-10 20,-5.52 20,0");
    assert_reads_as("M0 0A0 5 0 0 1 20 0", "M 0,0 L 20,0");
    assert_reads_as("M3 3a5 5 0 1 1 0 0", "M 3,3");
}

static void a_large_arc_stays_round(void **state)
{
    (void)state;
    struct path path = parsed("M20000 0A20000 20000 0 0 1 0 20000");
    for (const struct path_step *s = path.steps.at + 1; s < path.steps.at + path.steps.count; s++) {
        double x =
            (64 * s[-1].end.x + 48 * s->handles[0].x + 12 * s->handles[1].x + s->end.x) / 125;
        double y =
            (64 * s[-1].end.y + 48 * s->handles[0].y + 12 * s->handles[1].y + s->end.y) / 125;
        assert_true(fabs(hypot(x, y) - 20000) < 1.0 / 16);
    }
}

static void errors_point_into_the_text(void **state)
{
    (void)state;
    assert_refused(" L1 2", 1, 1, "has 'L' where it needs 'M' or 'm'");
    assert_refused("M1 2 3", 6, 0, "ends where it needs a number: 'M' takes X Y");
    assert_refused("M1 2c1 2 3 4z", 12, 1, "has 'z' where it needs a number: 'c' takes X1 Y1");
    assert_refused("M1 2B3", 4, 1, "needs a command");
    assert_refused("M1 2z3", 5, 1, "needs a command");
    assert_refused("M1,,2", 3, 1, "has ','");
    assert_refused("M1 -.", 3, 1, "has '-'");
    assert_refused("M1e 2", 2, 1, "has 'e'");
    assert_refused("M0x1 2", 2, 1, "has 'x'");
    assert_refused("M0 0a1 1 0 2 0 5 5", 11, 1, "needs 0 or 1");
    assert_refused("M1 \u22122", 3, 3, "has U+2212");
    assert_refused("M1 \xFF", 3, 1, "not UTF-8");
    assert_refused("M1 1e999", 3, 5, "too large");
    assert_refused("M0 0h30000 30000 z", 11, 5, "more than 32767 pixels");
    assert_refused("M0 0A1e9 1e9 0 1 1 1 1", 5, 17, "more than 32767 pixels");
}

static void the_count_of_steps_is_limited(void **state)
{
    (void)state;
    struct buffer text = {.arena = &arena};
    buffer_puts(&text, "M0 0h");
    for (int i = 1; i < MORF__VERBS_MAX; i++)
        buffer_puts(&text, " 0");
    assert_int_equal(parsed(buffer_text(&text)).steps.count, MORF__VERBS_MAX);
    buffer_puts(&text, " 0");
    assert_refused(buffer_text(&text), text.size - 1, 1, "at most 65535");
}

static bool can_morph(const char *a, const char *b)
{
    struct path first = parsed(a), second = parsed(b);
    return strcmp(path_commands(&arena, &first), path_commands(&arena, &second)) == 0;
}

static void paths_morph_if_their_cubics_match(void **state)
{
    (void)state;
    assert_true(can_morph("M0 0h1v1z", "M0 0Q1 1 2 0A1 1 0 0 1 3 1Z"));
    assert_false(can_morph("M0 0h1v1z", "M0 0h1v1"));
    assert_false(can_morph("M0 0h1v1", "M0 0h1v1h1"));
    assert_false(can_morph("M0 0h1v1h1", "M0 0h1m1 1h1"));
}

static struct path_words encoded(const char *data, double scale)
{
    struct path path = parsed(data);
    return path_encode(&arena, &path, scale);
}

static void numbers_take_16_bits_where_that_is_fine_enough(void **state)
{
    (void)state;
    assert_int_equal(encoded("M0 0L1000.01 3.3", 1).count, 7);
    assert_int_equal(encoded("M0 0L1000.01 3.3", 4).count, 11);
    assert_int_equal(encoded("M0 0L32767 -3", 100).count, 7);
    assert_int_equal(encoded("M0 0L32767.9 -3", 0).count, 11);
}

static void a_long_path_has_bounds_for_each_word_of_verbs(void **state)
{
    (void)state;
    assert_int_equal(encoded("M0 0h1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", 1).count, 4 + 2 * 16);
    struct path_words words = encoded("M0 0h1 1 1 1 1 1 1 1 1 1 1 1 1 1 1c0 -2 0 3 1 1", 1);
    const uint16_t last_bounds[] = {15 << 10, (uint16_t) - (2 << 10), 16 << 10, 3 << 10};
    assert_int_equal(words.count, 5 + 2 * (19 + 6));
    assert_memory_equal(words.at + words.count - 10, last_bounds, sizeof last_bounds);
}

static void the_initializer_has_a_line_for_each_contour(void **state)
{
    (void)state;
    assert_string_equal(path_initializer(&arena, encoded("M1 2h-2zM0 0C1 1 1 1 3 3", 1)),
                        "{\n"
                        "    0x0004, 0x0003, 0x00C9,\n"
                        "    0x2000, 0x4000, 0xE000, 0x4000,\n"
                        "    0x0000, 0x0000, 0x2000, 0x2000, 0x2000, 0x2000, 0x6000, 0x6000,\n"
                        "}");
    assert_string_equal(path_initializer(&arena, encoded("", 1)), "{\n    0x0000, 0x0000,\n}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_absolute_or_relative),
        cmocka_unit_test(a_close_goes_back_to_the_start),
        cmocka_unit_test(smooth_curves_mirror_only_their_own_kind),
        cmocka_unit_test(numbers_need_no_separators_where_none_is_needed),
        cmocka_unit_test(arcs_follow_their_flags),
        cmocka_unit_test(odd_arcs_are_as_in_svg),
        cmocka_unit_test(a_large_arc_stays_round),
        cmocka_unit_test(errors_point_into_the_text),
        cmocka_unit_test(the_count_of_steps_is_limited),
        cmocka_unit_test(paths_morph_if_their_cubics_match),
        cmocka_unit_test(numbers_take_16_bits_where_that_is_fine_enough),
        cmocka_unit_test(a_long_path_has_bounds_for_each_word_of_verbs),
        cmocka_unit_test(the_initializer_has_a_line_for_each_contour),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
