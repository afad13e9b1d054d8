/* The runtime's arithmetic against the compiler's 128-bit integers and libm. */
#include "morf_math.h"
#include "pen/real.h"

#define ROUNDS 200000

__extension__ typedef __int128 huge;

/* Any number of up to `bits` bits, short ones as often as long ones. */
static int64_t random_bits(uint32_t *seed, int bits)
{
    uint64_t high = random_next(seed), all = high << 32 | random_next(seed);
    return (int64_t)(all >> (64 - random_in(seed, 1, bits)));
}

static int64_t random_signed(uint32_t *seed, int bits)
{
    int64_t size = random_bits(seed, bits);
    return random_next(seed) & 1 ? size : -size;
}

static void products_are_exact(void **state)
{
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t a = random_next(&seed), b = random_next(&seed);
        assert_true(morf__umul_by_halves(a, b) == (uint64_t)a * b);
        assert_true(morf__mul_by_halves((int32_t)a, (int32_t)b) ==
                    (int64_t)(int32_t)a * (int32_t)b);
        int64_t c = random_bits(&seed, 62), d = random_bits(&seed, 62);
        morf__wide product = morf__wide_mul(c, d);
        assert_true(((huge)product.high << 64 | product.low) == (huge)c * d);

        huge root = morf__wide_root(product);
        assert_true(root * root <= (huge)c * d && (root + 1) * (root + 1) > (huge)c * d);

        huge rounded = ((huge)c * d + (1U << 31)) >> 32, most = (huge)1 << 62;
        assert_true(morf__mul_q32(-c, d) == -(rounded < most ? rounded : most));
    }
}

static void quotients_are_exact(void **state)
{
    uint32_t seed = 2;
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        int64_t a = random_signed(&seed, 63), c = random_bits(&seed, 61) + 1;
        int64_t b = random_bits(&seed, 62) % (c + 1);
        assert_true(morf__muldiv(a, b, c) == (huge)a * b / c);
    }
}

static void partway_is_the_same_from_either_end(void **state)
{
    uint32_t seed = 3;
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        int32_t from = (int32_t)random_signed(&seed, 31), to = (int32_t)random_signed(&seed, 31);
        int64_t whole = random_bits(&seed, 31) | 1 << round % 2;
        int64_t part = random_bits(&seed, 32) % (whole + 1);
        huge twice_error = 2 * (((huge)morf__partway(from, to, part, whole) - from) * whole -
                                ((huge)to - from) * part);
        assert_true(twice_error > -whole && twice_error <= whole);
        assert_int_equal(morf__partway(from, to, part, whole),
                         morf__partway(to, from, whole - part, whole));
    }
    assert_int_equal(morf__partway(3, 9, 11, 10), 9);
}

static void scaling_rounds_and_saturates(void **state)
{
    uint32_t seed = 4;
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        morf_scale scale = random_signed(&seed, 62);
        morf_fixed length = (morf_fixed)random_signed(&seed, 31);
        double exact = ldexp((double)scale * length, -38);
        assert_near(morf__scaled(scale, length), fmax(fmin(exact, MORF_COORD_MAX), -MORF_COORD_MAX),
                    0.5001);
    }
    assert_true(morf__magnify(MORF_SCALE_ONE * 3, -(1 << 23)) == -MORF_SCALE_ONE * 3 / 2);
    assert_int_equal(morf__coord_add(MORF_COORD_MAX, MORF_COORD_MAX), MORF_COORD_MAX);
    assert_int_equal(morf__fixed_add(-INT32_MAX, -9), -INT32_MAX);
}

static void sines_are_close_and_exact_at_quarter_turns(void **state)
{
    uint32_t seed = 5;
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        morf_angle angle = (morf_angle)random_next(&seed);
        assert_near(morf__sin(angle), sin(2 * M_PI * angle / MORF_TURN) * MORF_UNIT, 16);
        assert_near(morf__cos(angle), cos(2 * M_PI * angle / MORF_TURN) * MORF_UNIT, 16);
    }
    for (int quarters = -8; quarters <= 8; quarters++)
        assert_int_equal(morf__sin(MORF_TURN / 4 * quarters),
                         lround(sin(quarters * M_PI / 2)) * MORF_UNIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_are_exact),
        cmocka_unit_test(quotients_are_exact),
        cmocka_unit_test(partway_is_the_same_from_either_end),
        cmocka_unit_test(scaling_rounds_and_saturates),
        cmocka_unit_test(sines_are_close_and_exact_at_quarter_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
