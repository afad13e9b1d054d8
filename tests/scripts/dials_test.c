/* Reading and jumping inputs, and setters given any number, through the generated API. */
#include "dials.h"
#include "support/suite.h"

static dials_layout layout;
static morf_prim prims[DIALS_MAX_PRIMS];

static int start(void **state)
{
    (void)state;
    dials_init(&layout);
    dials_draw(&layout, prims);
    return 0;
}

static morf_fixed needle(void)
{
    return dials_where(&layout, DIALS_OBJECT_NEEDLE).x;
}

static void an_input_reads_as_the_value_last_set(void **state)
{
    (void)state;
    dials_set_input(&layout, DIALS_INPUT_GLIDE, 140);
    assert_int_equal(dials_input(&layout, DIALS_INPUT_GLIDE), 40);
    assert_int_equal(needle(), 0);
    dials_jump_input(&layout, DIALS_INPUT_PLAIN, 12);
    assert_int_equal(dials_input(&layout, DIALS_INPUT_PLAIN), 9);
    dials_jump_input(&layout, DIALS_INPUTS, 1);
    assert_int_equal(dials_input(&layout, DIALS_INPUTS), 0);
}

static void a_jump_ends_the_chase(void **state)
{
    (void)state;
    dials_set_input(&layout, DIALS_INPUT_GLIDE, 40);
    dials_advance(&layout, 5);
    assert_true(dials_busy(&layout));
    dials_jump_input(&layout, DIALS_INPUT_GLIDE, 40);
    assert_int_equal(needle(), MORF_FIXED(40));
    assert_false(dials_busy(&layout));

    dials_draw(&layout, prims);
    dials_jump_input(&layout, DIALS_INPUT_GLIDE, -60);
    assert_false(dials_changed(&layout));

    dials_set_input(&layout, DIALS_INPUT_GLIDE, 60);
    dials_advance(&layout, 5);
    assert_int_equal(needle(), MORF_FIXED(50));
}

static void setters_take_any_number(void **state)
{
    (void)state;
    dials_set_opacity_needle(&layout, INT32_MAX);
    dials_set_angle_arm(&layout, INT32_MIN);
    assert_false(dials_changed(&layout));

    dials_set_size_needle(&layout, INT32_MAX, INT32_MAX);
    assert_true(dials_contains(&layout, DIALS_OBJECT_NEEDLE, 2000, 2000));
    dials_set_opacity_needle(&layout, MORF_FIXED(0.25));
    dials_draw(&layout, prims);
    assert_int_equal(prims[0].color.a, 32);
    dials_set_angle_arm(&layout, MORF_ANGLE(-1024));
    assert_int_equal(dials_where(&layout, DIALS_OBJECT_TIP).y, MORF_FIXED(-10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_input_reads_as_the_value_last_set, start),
        cmocka_unit_test_setup(a_jump_ends_the_chase, start),
        cmocka_unit_test_setup(setters_take_any_number, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
