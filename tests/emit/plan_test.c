/* What the planner decides. */
#include "plan/plan.h"
#include "support/loading.h"
#include "support/suite.h"

/* `count` sprites with the modes a and b, `far` apart, and the same steps. */
static const struct plan *crowd(struct studio *studio, int count, const char *far,
                                const char *steps)
{
    const char *text =
        arena_printf(&studio->arena,
                     "for i 1 %d obj \"s${i}\" sprite status \"s${i}\"\n"
                     "mode a vertex 0 ($i, 0) size 4 4 color 0 {$i, 0, 0, 128} endmode\n"
                     "mode b vertex 0 (%s, 0) color 0 {0, $i, 0, 128} endmode endstat endfor\n"
                     "action \"go\" for i 1 %d track \"s${i}\" %s trend endfor actend",
                     count, far, count, steps);
    return plan_script(&studio->arena, good_script(studio, text));
}

static enum machine_kind only_machine(const struct plan *plan)
{
    assert_int_equal(plan->actions[0].machines.count, 1);
    return plan->actions[0].machines.at[0].kind;
}

static void what_never_changes_takes_no_slot(void **state)
{
    const struct plan *plan = crowd(*state, 1, "50", "set a morf 10 b");
    assert_true(plan_slot(plan, 0, CHANNEL_X)->varies);
    assert_true(plan_slot(plan, 0, CHANNEL_RED)->varies);
    assert_false(plan_slot(plan, 0, CHANNEL_Y)->varies);
    assert_false(plan_slot(plan, 0, CHANNEL_BLUE)->varies);
    assert_false(plan_slot(plan, 0, CHANNEL_WIDTH)->varies);
    assert_int_equal(plan->actions[0].length, 10);
}

static void a_start_is_kept_only_if_it_is_unknown(void **state)
{
    static const struct {
        const char *steps;
        bool captured;
    } cases[] = {
        {"set a morf 10 b", false},
        {"morf 10 b", true},
        {"set a repeat morf 10 b morf 10 a endrepeat", false},
        {"set a repeat 2 morf 10 b wait 1 endrepeat", true},
        {"set a move x vel 1 until time 1 endmove morf 10 b", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct plan *plan = crowd(*state, 1, "50", cases[i].steps);
        assert_int_equal(plan_slot(plan, 0, CHANNEL_X)->captured, cases[i].captured);
    }
}

static void eight_tracks_of_a_form_share_a_machine(void **state)
{
    assert_int_equal(crowd(*state, 7, "50", "set a morf 10 b")->actions[0].machines.count, 7);
    assert_int_equal(only_machine(crowd(*state, 8, "50", "set a morf 10 b")), MACHINE_LOCKSTEP);
    assert_int_equal(only_machine(crowd(*state, 8, "50", "set a morf $i b")), MACHINE_CACHED);
    assert_int_equal(only_machine(crowd(*state, 8, "50", "morf $i b")), MACHINE_ROWS);
    assert_int_equal(only_machine(crowd(*state, 8, "50", "set a morf $i b ease in")), MACHINE_ROWS);
    assert_int_equal(crowd(*state, 8, "50", "morf 1 b signal \"x\"")->actions[0].machines.count, 8);
}

static void rows_are_used_only_where_they_are_precise_enough(void **state)
{
    assert_true(plan_slot(crowd(*state, 8, "2000", "set a morf 9 b"), 0, CHANNEL_X)->in_rows);
    assert_true(plan_slot(crowd(*state, 8, "20.25", "set a morf 9 b"), 0, CHANNEL_X)->in_rows);
    assert_false(plan_slot(crowd(*state, 8, "3000", "set a morf 9 b"), 0, CHANNEL_X)->in_rows);
    assert_false(plan_slot(crowd(*state, 8, "20.3", "set a morf 9 b"), 0, CHANNEL_X)->in_rows);
}

static void equal_eases_share_a_small_table(void **state)
{
    const struct plan *plan =
        crowd(*state, 2, "50", "morf 9 b ease inout morf 9 a ease (0.42, 0, 0.58, 1)");
    assert_int_equal(plan->eases.count, 1);
    assert_in_range(plan->eases.at[0].knots.count, 8, 32);
    assert_int_equal(crowd(*state, 2, "50", "morf 9 b morf 9 a ease steps 3")->eases.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(what_never_changes_takes_no_slot),
        STUDIO_TEST(a_start_is_kept_only_if_it_is_unknown),
        STUDIO_TEST(eight_tracks_of_a_form_share_a_machine),
        STUDIO_TEST(rows_are_used_only_where_they_are_precise_enough),
        STUDIO_TEST(equal_eases_share_a_small_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
