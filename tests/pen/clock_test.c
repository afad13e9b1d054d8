/* The display clock. */
#include "morf_clock.h"
#include "pen/real.h"

/* One count is one tick. */
static morf_clock clock_of_ticks(void)
{
    morf_clock clock;
    morf_clock_start(&clock, (morf_counter){300, 1, UINT32_MAX}, 0);
    return clock;
}

static void a_day_at_59_94_hz_drifts_by_less_than_a_tick(void **state)
{
    static const morf_counter counters[] = {
        {60000, 1001, UINT8_MAX}, /* the fields themselves */
        {32768, 1, UINT16_MAX},   /* a watch crystal */
        {168000000, 1, 9999999},  /* a timer with a reload value */
        {5100000000, 1, UINT64_MAX},
    };
    (void)state;
    for (size_t i = 0; i < sizeof counters / sizeof *counters; i++) {
        const morf_counter *counter = &counters[i];
        const uint64_t frames = 5178822, first = counter->max - 3;
        uint64_t ticks = 0;
        morf_clock clock;
        morf_clock_start(&clock, *counter, first);
        /* Every frame of the day for one counter, and every third for the rest. */
        for (uint64_t frame = 0; frame <= frames; frame += i == 1 ? 1 : 3) {
            __extension__ unsigned __int128 counts = frame, period = counter->max;
            counts = counts * 1001 * counter->counts / 60000 / counter->seconds;
            ticks += morf_clock_frame(&clock, (uint64_t)((first + counts) % (period + 1)));
        }
        assert_near((double)ticks, (double)frames * 5.005, 0.51);
    }
}

static void frames_aim_at_the_moment_when_they_are_shown(void **state)
{
    morf_clock clock = clock_of_ticks();
    morf_ticks total = 0;
    (void)state;
    for (uint32_t frame = 0; frame < 20; frame++) {
        total += morf_clock_frame(&clock, frame * 5);
        assert_int_equal(total, frame * 5 + (frame > 3 ? 13 : 0));
        if (frame >= 2) /* three frames are on their way at once */
            morf_clock_shown(&clock, (frame - 2) * 5, (frame - 2) * 5 + 13);
    }
}

static void slow_frames_do_not_move_the_expected_delay(void **state)
{
    static const uint32_t delays[] = {900, 4, 5, 4, 70, 4, 5, 90, 80, 99, 60, 4};
    static const uint32_t expected[] = {0, 4, 5, 4, 5, 4, 5, 5, 5, 70, 70, 60};
    morf_clock clock = clock_of_ticks();
    (void)state;
    for (size_t i = 0; i < sizeof delays / sizeof *delays; i++) {
        morf_clock_shown(&clock, UINT32_MAX - 2, delays[i] - 3);
        assert_int_equal(morf_clock_delay(&clock), expected[i]);
    }
}

static void time_waits_when_the_delay_shrinks(void **state)
{
    morf_clock clock = clock_of_ticks();
    (void)state;
    for (int i = 0; i < MORF_CLOCK_FRAMES; i++)
        morf_clock_shown(&clock, 0, 20);
    assert_int_equal(morf_clock_frame(&clock, 100), 120);
    for (int i = 0; i < MORF_CLOCK_FRAMES; i++)
        morf_clock_shown(&clock, 100, 102);
    assert_int_equal(morf_clock_frame(&clock, 110), 0);
    assert_int_equal(morf_clock_frame(&clock, 120), 2);
}

static void a_counter_that_steps_back_gives_no_time(void **state)
{
    morf_clock clock = clock_of_ticks();
    (void)state;
    assert_int_equal(morf_clock_frame(&clock, 100), 100);
    assert_int_equal(morf_clock_frame(&clock, 97), 0);
    assert_int_equal(morf_clock_frame(&clock, 105), 5);
}

static void a_pause_takes_out_just_its_own_time(void **state)
{
    morf_clock clock = clock_of_ticks();
    (void)state;
    morf_clock_resume(&clock, 4);
    assert_int_equal(morf_clock_frame(&clock, 10), 10);
    morf_clock_pause(&clock, 12);
    assert_int_equal(morf_clock_frame(&clock, 50), 0);
    morf_clock_resume(&clock, 40); /* once round the counter */
    assert_int_equal(morf_clock_frame(&clock, 43), 5);
}

static void speed_scales_time_from_when_it_is_set(void **state)
{
    morf_clock clock;
    uint32_t seed = 1;
    uint64_t now = 0;
    double exact = 0, given = 0, speed = 1;
    (void)state;
    morf_clock_start(&clock, (morf_counter){1000003, 1, UINT64_MAX}, now);
    morf_clock_shown(&clock, 0, 9000);
    morf_clock_shown(&clock, 0, 9000);
    for (int round = 0; round < 100000; round++) {
        int32_t counts = random_in(&seed, 0, 40000);
        now += (uint64_t)counts;
        exact += counts * speed * 300 / 1000003;
        if (round % 5 == 0) {
            morf_fixed chosen = random_in(&seed, -MORF_FIXED(1), MORF_FIXED(4));
            morf_clock_set_speed(&clock, now, chosen);
            speed = fmax(chosen / 65536.0, 0);
            continue;
        }
        morf_ticks ticks = morf_clock_frame(&clock, now);
        double ahead = (given += ticks) - (exact + 9000 * speed * 300 / 1000003);
        assert_near(ticks ? ahead : fmin(ahead, 0), 0, 0.501);
    }
}

static void a_long_gap_counts_as_the_longest_advance(void **state)
{
    morf_clock clock;
    (void)state;
    morf_clock_start(&clock, (morf_counter){1, UINT16_MAX, UINT64_MAX}, 0);
    assert_int_equal(morf_clock_frame(&clock, 1), 65535);
    assert_int_equal(morf_clock_frame(&clock, 1), 0);
    morf_clock_set_speed(&clock, 1, INT32_MAX);
    assert_int_equal(morf_clock_frame(&clock, UINT64_MAX / 2), 65535);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_day_at_59_94_hz_drifts_by_less_than_a_tick),
        cmocka_unit_test(frames_aim_at_the_moment_when_they_are_shown),
        cmocka_unit_test(slow_frames_do_not_move_the_expected_delay),
        cmocka_unit_test(time_waits_when_the_delay_shrinks),
        cmocka_unit_test(a_counter_that_steps_back_gives_no_time),
        cmocka_unit_test(a_pause_takes_out_just_its_own_time),
        cmocka_unit_test(speed_scales_time_from_when_it_is_set),
        cmocka_unit_test(a_long_gap_counts_as_the_longest_advance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
