/* What generated tracks and binds call, against double precision. */
#include <math.h>

#include "morf_input.h"
#include "support/suite.h"

enum { ROUNDS = 200000, HOUR = 1080000 };

static void progress_is_the_exact_quotient(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < ROUNDS; i++) {
        uint32_t total = (uint32_t)random_in(&seed, 1, i % 2 ? HOUR : 300);
        uint64_t elapsed = (uint64_t)random_in(&seed, 0, (int32_t)total);
        uint32_t steps = (uint32_t)random_in(&seed, 1, i % 3 ? 65535 : 10);
        assert_int_equal(morf__linear((morf_ticks)elapsed, total), elapsed * MORF__DONE / total);
        assert_int_equal(morf__steps((morf_ticks)elapsed, total, steps),
                         elapsed * steps / total * MORF__DONE / steps);
    }
    assert_int_equal(morf__linear(HOUR + 65535, HOUR), MORF__DONE);
    assert_int_equal(morf__steps(HOUR + 65535, HOUR, 65535), MORF__DONE);
}

static void lerp_rounds_and_saturates(void **state)
{
    (void)state;
    uint32_t seed = 2;
    for (int i = 0; i < ROUNDS; i++) {
        int32_t from = random_in(&seed, -INT32_MAX, INT32_MAX);
        int32_t to = random_in(&seed, -INT32_MAX, INT32_MAX);
        morf__progress p = random_in(&seed, -7 * MORF__DONE, 7 * MORF__DONE);
        double exact = from + ((double)to - from) * p / MORF__DONE;
        assert_true(fabs(morf__lerp(from, to, p) - fmax(-INT32_MAX, fmin(exact, INT32_MAX))) <
                    0.51);
        assert_int_equal(morf__lerp(from, to, 0), from);
        assert_int_equal(morf__lerp(from, to, MORF__DONE), to);
    }
    assert_int_equal(morf__lerp_within(0, 255, 2 * MORF__DONE, 255), 255);
    assert_int_equal(morf__lerp_within(0, 255, -MORF__DONE, 255), 0);
}

static double halfway(double from, double to, enum morf__turning turning)
{
    const double unit = 1 << MORF_ANGLE_BITS;
    return morf__swing((morf_angle)(from * unit), (morf_angle)(to * unit), turning,
                       MORF__DONE / 2) /
           unit;
}

static void angles_turn_the_way_that_is_asked(void **state)
{
    (void)state;
    assert_true(halfway(0, 4096, MORF__RIGHT) == 2048);
    assert_true(halfway(0, -8192, MORF__LEFT) == -4096);
    assert_true(halfway(3584, 512, MORF__RIGHT) == 4096);
    assert_true(halfway(512, 3584, MORF__LEFT) == 0);
    assert_true(halfway(3584, 512, MORF__DIRECT) == 2048);
    assert_true(halfway(4096, 0, MORF__RIGHT) == 4096);
    assert_true(halfway(0.0625, 0, MORF__RIGHT) == 0.03125);
    assert_true(halfway(0.125, 0, MORF__RIGHT) > 2048);
}

static void endless_interruptions_keep_turning_right(void **state)
{
    (void)state;
    morf_angle angle = MORF_TURN / 8;
    for (int i = 0; i < 1000; i++) {
        morf_angle target = (angle - MORF_TURN / 2) & (MORF_TURN - 1);
        morf_angle next = morf__swing(angle, target - MORF_TURN, MORF__RIGHT, MORF__DONE / 2);
        assert_int_equal((next - angle) & (MORF_TURN - 1), MORF_TURN / 4);
        angle = next;
    }
}

enum { BLOCKS = 2, LANES = BLOCKS * MORF__ROW_BLOCK };

struct rows {
    int16_t from[LANES], to[LANES];
    uint8_t from_color[4 * LANES], to_color[4 * LANES];
    int32_t lengths[LANES];
    uint8_t colors[4 * LANES];
};

/* Whole pixels, as far apart as the planner allows. */
static struct rows random_rows(uint32_t *seed)
{
    struct rows rows = {0};
    for (int i = 0; i < LANES; i++) {
        rows.from[i] = (int16_t)random_in(seed, -14000, 14000);
        rows.to[i] = (int16_t)(rows.from[i] + random_in(seed, -2048, 2048));
    }
    for (int i = 0; i < 4 * LANES; i++) {
        rows.from_color[i] = (uint8_t)random_next(seed);
        rows.to_color[i] = (uint8_t)random_next(seed);
    }
    return rows;
}

static void assert_lane(const struct rows *rows, int lane, double p, double pixels)
{
    double exact = rows->from[lane] + (rows->to[lane] - rows->from[lane]) * p;
    assert_true(fabs(rows->lengths[lane] / 1024.0 - exact) <= pixels);
    for (int i = 4 * lane; i < 4 * lane + 4; i++) {
        exact = rows->from_color[i] + (rows->to_color[i] - rows->from_color[i]) * p;
        assert_true(fabs(rows->colors[i] - exact) < 0.55);
    }
}

static void rows_in_step_keep_the_precision_and_end_exactly(void **state)
{
    (void)state;
    uint32_t seed = 3;
    for (int round = 0; round < 3000; round++) {
        struct rows rows = random_rows(&seed);
        morf__progress p =
            round % 10 ? random_in(&seed, 0, MORF__DONE) : round % 20 / 10 * MORF__DONE;
        morf__mix_lengths(rows.lengths, rows.from, rows.to, p, 5, BLOCKS);
        morf__mix_colors(rows.colors, rows.from_color, rows.to_color, p, BLOCKS);
        for (int lane = 0; lane < LANES; lane++)
            assert_lane(&rows, lane, (double)p / MORF__DONE, round % 10 ? 1.0 / 16 : 0);
    }
}

static void rows_with_clocks_keep_the_precision(void **state)
{
    (void)state;
    uint32_t seed = 4;
    for (int round = 0; round < 3000; round++) {
        struct rows rows = random_rows(&seed);
        morf_ticks elapsed[LANES], total[LANES];
        uint32_t rate[LANES];
        int16_t progress[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            total[lane] = (morf_ticks)random_in(&seed, 1, round % 2 ? MORF__ROW_TICKS_MAX : 20);
            elapsed[lane] = lane % 4 ? random_next(&seed) % total[lane] : total[lane] - 1;
            rate[lane] = morf__rate(total[lane]);
        }
        morf__row_progress(progress, elapsed, rate, BLOCKS);
        morf__mix_each_length(rows.lengths, rows.from, rows.to, progress, 5, BLOCKS);
        morf__mix_each_color(rows.colors, rows.from_color, rows.to_color, progress, BLOCKS);
        for (int lane = 0; lane < LANES; lane++)
            assert_lane(&rows, lane, (double)elapsed[lane] / total[lane], 1.0 / 16);
    }
}

static void a_chase_spans_all_integers(void **state)
{
    (void)state;
    morf__chase chase = {.value = INT32_MIN};
    morf__chase_set(&chase, INT32_MAX, HOUR);
    assert_int_equal(morf__shown_rounded(morf__chase_shown(&chase, HOUR)), INT32_MIN);
    assert_true(morf__chase_run(&chase, HOUR / 2));
    morf__chase_set(&chase, INT32_MAX, HOUR);
    assert_int_equal(morf__chase_shown(&chase, HOUR), -MORF__SHOWN(1) / 2);
    assert_int_equal(morf__between(morf__chase_shown(&chase, HOUR), INT32_MIN, INT32_MAX),
                     MORF__DONE / 2);
    assert_true(morf__chase_run(&chase, HOUR));
    assert_int_equal(morf__shown_rounded(morf__chase_shown(&chase, HOUR)), INT32_MAX);
    assert_false(morf__chase_run(&chase, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_is_the_exact_quotient),
        cmocka_unit_test(lerp_rounds_and_saturates),
        cmocka_unit_test(angles_turn_the_way_that_is_asked),
        cmocka_unit_test(endless_interruptions_keep_turning_right),
        cmocka_unit_test(rows_in_step_keep_the_precision_and_end_exactly),
        cmocka_unit_test(rows_with_clocks_keep_the_precision),
        cmocka_unit_test(a_chase_spans_all_integers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
