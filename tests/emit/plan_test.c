/* What the planner decides. */
#include "plan/table.h"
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
    assert_int_equal(only_machine(crowd(*state, 8, "50", "set a morf $i b")), MACHINE_STAGGERED);
    assert_int_equal(only_machine(crowd(*state, 16, "50", "set a morf $i b")), MACHINE_CROWD);
}

static void tracks_in_step_become_a_crowd_if_rows_cannot_serve_them(void **state)
{
    assert_int_equal(only_machine(crowd(*state, 40, "50", "set a morf 9 b ease in")),
                     MACHINE_LOCKSTEP);
    assert_int_equal(only_machine(crowd(*state, 40, "50", "morf 9 b")), MACHINE_CROWD);
    assert_int_equal(only_machine(crowd(*state, 8, "50", "morf 9 b")), MACHINE_LOCKSTEP);
}

static void signals_part_from_the_poses(void **state)
{
    const struct action_plan *action = crowd(*state, 8, "50", "morf 1 b signal \"x\"")->actions;
    assert_int_equal(action->machines.count, 2);
    assert_false(action->machines.at[0].eventful);
    assert_true(action->machines.at[1].eventful);
    assert_int_equal(action->machines.at[1].tracks.count, 8);
}

static void a_long_track_is_a_table_with_each_timing_once(void **state)
{
    const struct plan *plan =
        crowd(*state, 1, "50", "for k 1 500 morf 9 b ease in morf 7 a endfor");
    assert_int_equal(only_machine(plan), MACHINE_LONG);
    const struct table *table = plan->actions[0].machines.at[0].table;
    assert_int_equal(table->rows.count, 1001);
    assert_int_equal(table->timings.count, 2);
    assert_int_equal(table->keys->lanes[0].modes.count, 2);
}

static void a_crowd_takes_the_cheapest_arithmetic_that_is_precise(void **state)
{
    static const struct {
        const char *far, *steps;
        enum field_kind x, red;
        bool exact;
    } cases[] = {
        {"50", "set a morf $i b", FIELD_LENGTHS, FIELD_COLORS, false},
        {"50", "set a morf $i b ease back", FIELD_LENGTHS, FIELD_COLORS, false},
        {"50.1", "set a morf $i b", FIELD_NUMBERS, FIELD_COLORS, false},
        {"1500", "set a morf $i b ease back", FIELD_NUMBERS, FIELD_COLORS, false},
        {"50", "wait $i set a morf 9 b", FIELD_NUMBERS, FIELD_COLORS, false},
        {"50", "morf $i b", FIELD_NUMBERS, FIELD_LEVELS, false},
        {"50", "set a morf $i b ease (0.5, 8, 0.5, 8)", FIELD_CAREFUL, FIELD_CAREFUL, false},
        {"50", "set a morf $(i * 9000) b", FIELD_LENGTHS, FIELD_COLORS, true},
        {"16000", "set a morf $(i * 1000) b", FIELD_NUMBERS, FIELD_COLORS, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct plan *plan = crowd(*state, 16, cases[i].far, cases[i].steps);
        const struct table *table = plan->actions[0].machines.at[0].table;
        assert_int_equal(table->fields.at[0].kind, cases[i].x);
        assert_int_equal(table->fields.at[1].kind, cases[i].red);
        assert_int_equal(table->exact, cases[i].exact);
    }
}

static void many_objects_share_a_machine_whatever_their_forms(void **state)
{
    const struct plan *plan = crowd(*state, 40, "50", "for k 1 $i wait 1 endfor morf 9 b");
    assert_int_equal(only_machine(plan), MACHINE_CROWD);
    assert_int_equal(plan->actions[0].machines.at[0].table->forms.count, 40);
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
    assert_int_equal(plan->eases.knotted.count, 1);
    assert_in_range(plan->eases.knotted.at[0].knots.count, 8, 32);
    assert_int_equal(crowd(*state, 2, "50", "morf 9 b morf 9 a ease steps 3")->eases.knotted.count,
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(what_never_changes_takes_no_slot),
        STUDIO_TEST(a_start_is_kept_only_if_it_is_unknown),
        STUDIO_TEST(eight_tracks_of_a_form_share_a_machine),
        STUDIO_TEST(tracks_in_step_become_a_crowd_if_rows_cannot_serve_them),
        STUDIO_TEST(signals_part_from_the_poses),
        STUDIO_TEST(a_long_track_is_a_table_with_each_timing_once),
        STUDIO_TEST(a_crowd_takes_the_cheapest_arithmetic_that_is_precise),
        STUDIO_TEST(many_objects_share_a_machine_whatever_their_forms),
        STUDIO_TEST(rows_are_used_only_where_they_are_precise_enough),
        STUDIO_TEST(equal_eases_share_a_small_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
