/* Moves, driven as generated code drives them, against p + v t + a t^2 / 2. */
#include "morf_motion.h"
#include "pen/sketch.h"

#define DAY (24 * 3600 * MORF_TICKS_PER_SECOND)

struct channel {
    morf__motion motion;
    bool turns;
    int32_t value;
};

struct until {
    enum morf__quantity quantity;
    double value;
    bool bounces;
};

static morf__exact exact(double number)
{
    return llround(number * MORF__MOTION_UNIT);
}

static double position(const struct channel *channel)
{
    return channel->value / (channel->turns ? 16384.0 : 65536.0);
}

static double speed(const struct channel *channel)
{
    return (double)channel->motion.velocity / 600 / MORF__MOTION_UNIT;
}

static void go_to(struct channel *channel, morf_ticks elapsed)
{
    channel->value = channel->turns ? morf__motion_angle(&channel->motion, elapsed)
                                    : morf__motion_length(&channel->motion, elapsed);
}

static morf__motion *start(struct channel *channel)
{
    if (channel->turns)
        morf__motion_start_angle(&channel->motion, channel->value);
    else
        morf__motion_start_length(&channel->motion, channel->value);
    return &channel->motion;
}

static struct channel launch(bool turns, double at, double vel, double acc)
{
    struct channel channel = {.turns = turns};
    morf__motion_at(start(&channel), exact(at));
    morf__motion_vel(&channel.motion, exact(vel));
    morf__motion_acc(&channel.motion, exact(acc));
    go_to(&channel, 0);
    return channel;
}

/* Returns the tick on which the `until` held, or MORF_NEVER if the move was cut off at `limit`. */
static morf_ticks run(struct channel *channel, const struct until *until, morf_ticks limit)
{
    morf__motion *motion = &channel->motion;
    morf__exact value = until ? exact(until->value) : 0;
    int8_t side = 0;
    if (until)
        side = morf__motion_side(motion, until->quantity, value, until->bounces);
    for (morf_ticks done = 0;; done += MORF__STRETCH) {
        morf_ticks end =
            until ? morf__motion_reach(motion, until->quantity, value, &side) : MORF_NEVER;
        morf_ticks length = end < MORF__STRETCH ? end : MORF__STRETCH;
        if (limit - done < length) {
            go_to(channel, limit - done);
            return MORF_NEVER;
        }
        go_to(channel, length);
        morf__motion_settle(motion);
        if (until && end != MORF_NEVER) {
            morf__motion_land(motion, until->quantity, value, side);
            go_to(channel, 0);
            return done + end;
        }
    }
}

/* With up to four decimals, as a script has it. */
static double random_number(uint32_t *seed, double most)
{
    double grain = random_in(seed, 0, 1) ? 1 : 10000;
    return random_sign(seed) * rint(random_size(seed, 0.2, most) * grain) / grain;
}

static double formula(double at, double vel, double acc, morf_ticks ticks)
{
    double time = ticks / 300.0;
    return at + vel * time + acc * time * time / 2;
}

static void positions_follow_the_formula(void **state)
{
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < 50000; round++) {
        double at = random_number(&seed, 16383), vel = random_number(&seed, 32767);
        double acc = random_number(&seed, 32767);
        morf_ticks ticks = (morf_ticks)random_size(&seed, 0.5, 9000);
        double expected = formula(at, vel, acc, ticks);
        struct channel length = launch(false, at, vel, acc), turning = launch(true, at, vel, acc);
        run(&length, NULL, ticks);
        run(&turning, NULL, ticks);
        assert_near(position(&length), fmin(fmax(expected, -16383), 16383), 0.51 / 65536);
        assert_near(remainder(position(&turning) - expected, 4096), 0, 0.51 / 16384);
        assert_in_range(turning.value, 0, MORF_TURN - 1);
    }
}

static int side_of(double distance)
{
    return (distance > 1 / 256.0) - (distance < -1 / 256.0);
}

/* The language's rule, a tick at a time. */
static morf_ticks first_tick_that_holds(double at, double vel, double acc,
                                        const struct until *until, morf_ticks limit, int *side)
{
    bool of_speed = until->quantity == MORF__SPEED;
    *side = side_of((of_speed ? vel : at) - until->value);
    if (*side == 0 && until->bounces && !of_speed)
        *side = (acc < 0) - (acc > 0);
    for (morf_ticks tick = 1; tick <= limit; tick++) {
        int now = side_of((of_speed ? vel + acc * tick / 300 : formula(at, vel, acc, tick)) -
                          until->value);
        if (*side != 0 && now != *side)
            return tick;
        *side = now;
    }
    return MORF_NEVER;
}

static void an_until_holds_on_the_right_tick_and_lands_exactly(void **state)
{
    enum { LIMIT = 3500 };
    uint32_t seed = 2;
    int held = 0;
    (void)state;
    for (int round = 0; round < 30000; round++) {
        double at = random_number(&seed, 999), vel = random_number(&seed, 999);
        double acc = random_number(&seed, 999);
        struct until until = {round % 4 ? MORF__POSITION : MORF__SPEED, random_number(&seed, 999),
                              round % 7 < 2};
        if (round % 3 == 0)
            until.value = until.quantity == MORF__SPEED ? vel : at;
        if (round % 5 == 0 && round % 4 && fabs(vel) < 9 * fabs(acc)) /* it just grazes the value */
            until.value = rint((at - vel * vel / 2 / acc) * 200) / 200;

        int side;
        morf_ticks tick = first_tick_that_holds(at, vel, acc, &until, LIMIT, &side);
        struct channel channel = launch(round % 11 == 0, at, vel, acc);
        assert_int_equal(run(&channel, &until, LIMIT), tick);
        if (tick == MORF_NEVER)
            continue;
        held++;
        assert_true(channel.motion.acceleration == exact(acc));
        if (until.quantity == MORF__SPEED) {
            assert_near(speed(&channel), until.value, 1e-9);
        } else {
            assert_near(remainder(position(&channel) - until.value, 4096), 0, 0.51 / 16384);
            assert_near(speed(&channel),
                        -side * sqrt(fmax(vel * vel + 2 * acc * (until.value - at), 0)), 1e-4);
        }
    }
    assert_true(held > 10000);
}

static void a_spin_is_exact_after_a_day(void **state)
{
    static const int64_t speeds[] = {1, -7, 10001, 12345678, -327670000}; /* in 1/10000 */
    (void)state;
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        struct channel spin = launch(true, 0, (double)speeds[i] / 10000, 0);
        assert_int_equal(
            run(&spin, &(struct until){MORF__POSITION, speeds[i] < 0 ? 9 : -9, false}, DAY),
            MORF_NEVER);
        int64_t turn = 40960000, left = (speeds[i] * 86400 % turn + turn) % turn;
        assert_int_equal(spin.value, angle((double)left / 10000));
    }
}

static void a_spin_that_speeds_up_for_a_day_loses_nothing(void **state)
{
    (void)state;
    for (int64_t acc = -32767; acc <= 32767; acc += 5041) {
        struct channel spin = launch(true, 5, 3, (double)acc);
        run(&spin, NULL, DAY + 300);
        int64_t seconds = 86401, twice = (10 + 6 * seconds + acc * seconds * seconds) % 8192;
        assert_int_equal(spin.value, angle((double)((twice + 8192) % 8192) / 2));
    }
}

static void a_move_that_never_ends_saturates(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        struct channel channel = launch(false, 0, sign * 32767, sign * 32767);
        assert_int_equal(run(&channel, &(struct until){MORF__POSITION, -sign, false}, DAY),
                         MORF_NEVER);
        assert_near(position(&channel), sign * 16383, 0);

        morf__motion_bounce(start(&channel), exact(0.5));
        morf__motion_acc(&channel.motion, 0);
        run(&channel, NULL, 300);
        assert_near(position(&channel), sign * -0.5, 0);

        morf__motion_bounce(start(&channel), exact(-32767));
        assert_near(speed(&channel), -sign * 32767, 0);
    }
}

static void interrupting_a_move_with_itself_changes_nothing(void **state)
{
    uint32_t seed = 3;
    (void)state;
    for (int round = 0; round < 2000; round++) {
        struct channel whole =
            launch(round % 2, 1, random_number(&seed, 900), random_number(&seed, 90));
        struct channel cut = whole;
        run(&whole, NULL, 3000);
        for (morf_ticks left = 3000, piece; left > 0; left -= piece) {
            piece = (morf_ticks)random_size(&seed, 1, left + 0.9);
            start(&cut);
            run(&cut, NULL, piece);
        }
        assert_int_equal(cut.value, whole.value);
    }
}

static void a_move_starts_from_what_was_set_in_between(void **state)
{
    struct channel car = launch(false, 0, 90, 600);
    (void)state;
    run(&car, NULL, 100);
    car.value = fixed(-5);
    morf__motion_acc(start(&car), 0);
    run(&car, NULL, 30);
    assert_near(position(&car), -5 + 29, 0);

    morf__motion_rest(&car.motion);
    start(&car);
    run(&car, NULL, 999);
    assert_near(position(&car), 24, 0);
}

static void until_sees_an_angle_unwrapped_from_where_it_was_left(void **state)
{
    struct channel spin = launch(true, 0, 3000, 0);
    struct until until = {MORF__POSITION, 9000, false};
    (void)state;
    assert_int_equal(run(&spin, &until, DAY), 900);
    assert_near(position(&spin), 9000 - 8192, 0);
    start(&spin);
    assert_int_equal(run(&spin, &until, DAY), 820);
}

static morf_ticks bounce(struct channel *ball, double factor)
{
    morf__motion_bounce(start(ball), exact(factor));
    struct channel halfway = *ball;
    morf_ticks ticks = run(ball, &(struct until){MORF__POSITION, 50.1, true}, DAY);
    assert_in_range(ticks, 1, 999);
    assert_int_equal(ball->value, fixed(50.1));
    run(&halfway, NULL, ticks - 1);
    assert_true(halfway.value <= fixed(50.1));
    return ticks;
}

static void a_ball_that_bounces_ever_lower_comes_to_rest_on_its_floor(void **state)
{
    static const double factors[] = {0, 0.3, 0.7, 0.99};
    (void)state;
    for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
        struct channel ball = launch(false, 0, 0, 2000);
        morf_ticks last = 2 * run(&ball, &(struct until){MORF__POSITION, 50.1, false}, DAY);
        for (int round = 0; round < 4000; round++) {
            morf_ticks ticks = bounce(&ball, factors[i]);
            assert_true(ticks <= last);
            last = ticks;
        }
        assert_int_equal(last, 1);
        assert_near(speed(&ball), 0, 0);
    }
}

static void bounce_1_keeps_its_height(void **state)
{
    struct channel ball = launch(false, 0, 0, 981.7);
    (void)state;
    run(&ball, &(struct until){MORF__POSITION, 50.1, false}, DAY);
    bounce(&ball, 1);
    double first = speed(&ball);
    assert_near(first, sqrt(2 * 981.7 * 50.1), 1e-4);
    for (int round = 0; round < 100000; round++)
        bounce(&ball, 1);
    assert_near(speed(&ball), first, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_follow_the_formula),
        cmocka_unit_test(an_until_holds_on_the_right_tick_and_lands_exactly),
        cmocka_unit_test(a_spin_is_exact_after_a_day),
        cmocka_unit_test(a_spin_that_speeds_up_for_a_day_loses_nothing),
        cmocka_unit_test(a_move_that_never_ends_saturates),
        cmocka_unit_test(interrupting_a_move_with_itself_changes_nothing),
        cmocka_unit_test(a_move_starts_from_what_was_set_in_between),
        cmocka_unit_test(until_sees_an_angle_unwrapped_from_where_it_was_left),
        cmocka_unit_test(a_ball_that_bounces_ever_lower_comes_to_rest_on_its_floor),
        cmocka_unit_test(bounce_1_keeps_its_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
