/* Shapes, masks and mattes through the generated API. */
#include "figures.h"
#include "support/suite.h"

static figures_layout layout;
static morf_prim prims[FIGURES_MAX_PRIMS];

static int start(void **state)
{
    (void)state;
    figures_init(&layout);
    figures_draw(&layout, prims);
    return 0;
}

static void a_shape_contains_only_what_it_paints(void **state)
{
    (void)state;
    assert_true(figures_contains(&layout, FIGURES_OBJECT_RING, 30, 20));
    assert_false(figures_contains(&layout, FIGURES_OBJECT_RING, 20, 20));
    assert_false(figures_contains(&layout, FIGURES_OBJECT_RING, 10, 20));
    assert_true(figures_contains(&layout, FIGURES_OBJECT_FRAME, 55, 65));
    assert_false(figures_contains(&layout, FIGURES_OBJECT_FRAME, 65, 65));
    assert_true(figures_contains(&layout, FIGURES_OBJECT_BADGE, 52, 20));
    assert_false(figures_contains(&layout, FIGURES_OBJECT_BADGE, 72, 30));
}

static void a_mask_cuts_what_an_object_contains_and_a_matte_does_not(void **state)
{
    (void)state;
    assert_true(figures_contains(&layout, FIGURES_OBJECT_PHOTO, 60, 20));
    assert_false(figures_contains(&layout, FIGURES_OBJECT_PHOTO, 50, 10));
    assert_true(figures_contains(&layout, FIGURES_OBJECT_POSTER, 5, 55));
    assert_true(figures_contains(&layout, FIGURES_OBJECT_POSTER, 25, 55));
    assert_false(figures_contains(&layout, FIGURES_OBJECT_STENCIL, 5, 55));
}

static void moving_a_matte_changes_the_layout(void **state)
{
    (void)state;
    assert_false(figures_changed(&layout));
    figures_set_position_stencil(&layout, MORF_FIXED(20), MORF_FIXED(50));
    assert_true(figures_changed(&layout));
    assert_int_equal(figures_where(&layout, FIGURES_OBJECT_STENCIL).x, MORF_FIXED(20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_shape_contains_only_what_it_paints, start),
        cmocka_unit_test_setup(a_mask_cuts_what_an_object_contains_and_a_matte_does_not, start),
        cmocka_unit_test_setup(moving_a_matte_changes_the_layout, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
