/* Random figures, against the reference and against themselves. PATH_SEEDS multiplies how many. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "path/reference.h"
#include "support/suite.h"

enum sort { FILLS, STROKES, CUT_STROKES, LINES, WILD_LINES, SORTS };

static uint32_t cases(uint32_t usual)
{
    const char *factor = getenv("PATH_SEEDS");
    return usual * (factor ? (uint32_t)strtoul(factor, NULL, 10) : 1);
}

static struct figure random_figure(struct arena *arena, uint32_t seed, enum sort sort)
{
    seed = seed * 7919 + sort;
    if (sort >= LINES)
        return random_line(arena, &seed, sort == WILD_LINES);
    return sort == FILLS ? random_fill(arena, &seed)
                         : random_stroke(arena, &seed, sort == CUT_STROKES);
}

/* Edges may be 1/8 pixel out, and coverage 1/16 more. */
static void check_against_reference(enum sort sort, uint32_t count)
{
    double covered = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        struct arena arena = {0};
        struct figure figure = random_figure(&arena, seed, sort);
        struct coverage drawn = draw_whole(&figure);
        const struct samples *exact = sample_figure(&arena, &figure);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double level = (double)drawn.at[y][x] / FULL;
                double expected = sampled_coverage(exact, x, y, 0);
                int way = level > expected ? 1 : -1;
                if (fabs(level - expected) > 1.0 / 16 &&
                    way * (level - sampled_coverage(exact, x, y, way * SAMPLES / 8)) > 1.0 / 16)
                    fail_msg("seed %u: (%d, %d) is %.3f, not %.3f", seed, x, y, level, expected);
            }
        }
        covered += covered_area(&drawn);
        arena_free(&arena);
    }
    assert_true(covered > count * 20.0);
}

static void fills_match_the_reference(void **state)
{
    (void)state;
    check_against_reference(FILLS, cases(80));
}

static void strokes_match_the_reference(void **state)
{
    (void)state;
    check_against_reference(STROKES, cases(60));
}

static void dashes_and_trims_match_the_reference(void **state)
{
    (void)state;
    check_against_reference(CUT_STROKES, cases(80));
}

static void single_lines_match_the_reference(void **state)
{
    (void)state;
    check_against_reference(LINES, cases(120));
}

/* Their edges are not moved by flattening, so this holds even where they cross. */
static void polygons_cover_within_a_sixteenth(void **state)
{
    (void)state;
    for (uint32_t seed = 0, done = 0; done < cases(60); seed++) {
        struct arena arena = {0};
        struct figure figure = random_figure(&arena, seed, FILLS);
        if (figure.path.trace == morf__trace_polyline) {
            struct coverage drawn = draw_whole(&figure);
            const struct samples *exact = sample_figure(&arena, &figure);
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    if (fabs((double)drawn.at[y][x] / FULL - sampled_coverage(exact, x, y, 0)) >
                        0.0625)
                        fail_msg("seed %u: (%d, %d) is wrong", seed, x, y);
            done++;
        }
        arena_free(&arena);
    }
}

static void pixels_depend_on_neither_area_nor_scratch(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < cases(750); seed++) {
        struct arena arena = {0};
        struct figure figure = random_figure(&arena, seed, seed % SORTS);
        struct coverage whole = draw_whole(&figure), pieces = {0};
        uint32_t cuts = seed;
        int width = seed % 2 ? SIDE : random_in(&cuts, 3, SIDE), height = random_in(&cuts, 1, 12);
        size_t scratch = (size_t)random_in(&cuts, MORF__SCRATCH_MIN, seed % 5 ? 400 : 80);
        for (int y = 0; y < SIDE; y += height) {
            for (int x = 0; x < SIDE; x += width) {
                morf_area area = {(int16_t)x, (int16_t)y, (int16_t)fmin(x + width, SIDE),
                                  (int16_t)fmin(y + height, SIDE)};
                draw_area(&figure, area, scratch, &pieces);
            }
        }
        if (memcmp(whole.at, pieces.at, sizeof whole.at) != 0)
            fail_msg("seed %u differs in pieces of %dx%d", seed, width, height);
        arena_free(&arena);
    }
}

static void nothing_is_covered_outside_the_bounds(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < cases(1500); seed++) {
        struct arena arena = {0};
        struct figure figure = random_figure(&arena, seed, seed % SORTS);
        struct coverage drawn = draw_whole(&figure);
        morf_area bounds = figure_bounds(&figure);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                if (drawn.at[y][x] &&
                    (x < bounds.x0 || x >= bounds.x1 || y < bounds.y0 || y >= bounds.y1))
                    fail_msg("seed %u: (%d, %d) is outside", seed, x, y);
        arena_free(&arena);
    }
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_match_the_reference),
        cmocka_unit_test(strokes_match_the_reference),
        cmocka_unit_test(dashes_and_trims_match_the_reference),
        cmocka_unit_test(single_lines_match_the_reference),
        cmocka_unit_test(polygons_cover_within_a_sixteenth),
        cmocka_unit_test(pixels_depend_on_neither_area_nor_scratch),
        cmocka_unit_test(nothing_is_covered_outside_the_bounds),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
