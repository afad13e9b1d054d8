/* What generated tracks and binds call, against double precision. */
#include <math.h>
#include <string.h>

#include "morf_input.h"
#include "morf_lanes.h"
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

struct block {
    morf__lanes lanes;
    morf__paces paces;
    morf_ticks elapsed[MORF__LANES], total[MORF__LANES];
};

/* Each lane is somewhere in a morf at `now`, and some are on its last tick. */
static struct block random_block(uint32_t *seed, morf_ticks now, int32_t longest)
{
    struct block block = {0};
    for (unsigned lane = 0; lane < MORF__LANES; lane++) {
        morf_ticks total = block.total[lane] = (morf_ticks)random_in(seed, 1, longest);
        block.elapsed[lane] = lane % 4 ? random_next(seed) % total : total - 1;
        block.lanes.ends[lane] = now - block.elapsed[lane];
        morf__start_paced(&block.lanes, &block.paces, lane, total);
    }
    return block;
}

static void paced_lanes_keep_the_precision(void **state)
{
    (void)state;
    uint32_t seed = 4;
    for (int round = 0; round < 6000; round++) {
        struct rows rows = random_rows(&seed);
        morf_ticks now = random_next(&seed);
        struct block block = random_block(&seed, now, round % 2 ? MORF__ROW_TICKS_MAX : 20);
        morf__lengths lengths;
        morf__colors colors;
        morf__levels levels;
        memcpy(lengths.from, rows.from, sizeof lengths.from);
        memcpy(lengths.to, rows.to, sizeof lengths.to);
        memcpy(colors.from, rows.from_color, sizeof colors.from);
        memcpy(colors.to, rows.to_color, sizeof colors.to);
        memcpy(&levels, &colors, sizeof levels);
        int16_t coarse[MORF__LANES];
        uint16_t mixed[MORF__LANES];
        morf__progress fine[MORF__LANES];
        morf__pace_coarse(coarse, &block.paces, now);
        morf__pace_fine(fine, &block.paces, now);
        morf__pose_lengths(rows.lengths, &lengths, coarse, 5);
        morf__pose_colors(rows.colors, &colors, coarse);
        morf__pose_levels(mixed, &levels, coarse);
        for (int lane = 0; lane < MORF__LANES; lane++) {
            double p = (double)block.elapsed[lane] / block.total[lane];
            assert_lane(&rows, lane, p, 1.0 / 16);
            assert_true(fabs((double)fine[lane] / MORF__DONE - p) <=
                        ldexp(block.total[lane] + 16, -32));
            assert_true(fabs(levels.from[lane] + (levels.to[lane] - levels.from[lane]) * p -
                             mixed[lane]) < 3);
        }
    }
}

static void a_block_of_numbers_is_each_one_mixed(void **state)
{
    (void)state;
    uint32_t seed = 6;
    for (int round = 0; round < 5000; round++) {
        morf__numbers numbers;
        morf__progress fine[MORF__LANES];
        int32_t out[MORF__LANES];
        for (int lane = 0; lane < MORF__LANES; lane++) {
            numbers.from[lane] = random_in(&seed, -INT32_MAX / 2, INT32_MAX / 2);
            numbers.to[lane] = random_in(&seed, -INT32_MAX / 2, INT32_MAX / 2);
            fine[lane] = random_in(&seed, 0, round % 2 ? MORF__DONE : 2 * MORF__DONE);
        }
        morf__pose_numbers(out, &numbers, fine);
        for (int lane = 0; lane < MORF__LANES; lane++)
            assert_int_equal(out[lane],
                             morf__mix(numbers.from[lane], numbers.to[lane], fine[lane]));
    }
}

static void paced_steps_jump_on_the_very_tick(void **state)
{
    (void)state;
    uint32_t seed = 5;
    for (int round = 0; round < 20000; round++) {
        struct block block = random_block(&seed, 0, round % 2 ? 2000 : 24);
        const morf__parabola steps =
            MORF__STEPS((uint16_t)random_in(&seed, 1, round % 3 ? 12 : 1000));
        const morf__parabola *curves[MORF__LANES];
        morf__progress fine[MORF__LANES];
        for (int lane = 0; lane < MORF__LANES; lane++)
            curves[lane] = &steps;
        morf__pace_fine(fine, &block.paces, 0);
        morf__ease_lanes(fine, curves);
        for (int lane = 0; lane < MORF__LANES; lane++) {
            assert_int_equal(lround((double)fine[lane] * steps.halvings / MORF__DONE),
                             block.elapsed[lane] * steps.halvings / block.total[lane]);
        }
    }
}

static void a_size_stops_at_zero_unless_it_is_bound_for_the_other_side(void **state)
{
    (void)state;
    assert_int_equal(morf__lerp_size(190, 0, MORF__DONE / 8 * 9), 0);
    assert_int_equal(morf__lerp_size(-190, 0, MORF__DONE / 8 * 9), 0);
    assert_int_equal(morf__lerp_size(0, 80, -MORF__DONE / 8), 0);
    assert_int_equal(morf__lerp_size(0, 80, MORF__DONE / 8 * 9), 90);
    assert_int_equal(morf__lerp_size(-40, 40, MORF__DONE / 4), -20);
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
        cmocka_unit_test(paced_lanes_keep_the_precision),
        cmocka_unit_test(a_block_of_numbers_is_each_one_mixed),
        cmocka_unit_test(paced_steps_jump_on_the_very_tick),
        cmocka_unit_test(a_size_stops_at_zero_unless_it_is_bound_for_the_other_side),
        cmocka_unit_test(a_chase_spans_all_integers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
