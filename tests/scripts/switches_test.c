/* `when` and `on` as a program sees them: events, `busy`, `changed` and copies. */
#include "support/suite.h"
#include "switches.h"

static switches_layout layout, saved;
static morf_prim prims[SWITCHES_MAX_PRIMS];
static morf_event heard[16];
static size_t heard_count;
static int32_t count_when_told;

static void record(void *data, const morf_event *event)
{
    (void)data;
    assert_true(heard_count < sizeof heard / sizeof *heard);
    heard[heard_count++] = *event;
    if (event->kind == MORF_EVENT_SIGNAL && event->id == SWITCHES_SIGNAL_CHIME) {
        count_when_told = switches_input(&layout, SWITCHES_INPUT_COUNT);
        saved = layout;
    }
}

static int start(void **state)
{
    (void)state;
    heard_count = 0;
    switches_init(&layout);
    return 0;
}

static void assert_heard(size_t place, enum morf_event_kind kind, unsigned id, morf_ticks tick)
{
    assert_true(place < heard_count);
    assert_int_equal(heard[place].kind, kind);
    assert_int_equal(heard[place].id, id);
    assert_int_equal(heard[place].tick, tick);
}

static morf_fixed door(const switches_layout *of)
{
    return switches_where(of, SWITCHES_OBJECT_DOOR).x;
}

static void the_events_of_the_start_wait_for_a_listener(void **state)
{
    (void)state;
    switches_listen(&layout, record, NULL);
    assert_int_equal(heard_count, 1);
    assert_heard(0, MORF_EVENT_SIGNAL, SWITCHES_SIGNAL_HELLO, 0);
}

static void handlers_run_before_the_program_is_told(void **state)
{
    (void)state;
    switches_listen(&layout, record, NULL);
    switches_set_input(&layout, SWITCHES_INPUT_OPEN, 1);
    switches_advance(&layout, 1000);
    assert_int_equal(count_when_told, 1);
    assert_int_equal(heard_count, 5);
    assert_heard(1, MORF_EVENT_SIGNAL, SWITCHES_SIGNAL_CHIME, 20);
    assert_heard(2, MORF_EVENT_ACTION_END, SWITCHES_ACTION_CHIME, 20);
    assert_heard(3, MORF_EVENT_INPUT, SWITCHES_INPUT_COUNT, 20);
    assert_heard(4, MORF_EVENT_INPUT, SWITCHES_INPUT_OPEN, 20);
    assert_false(switches_overflowed(&layout));
}

static void a_cue_that_changes_nothing_is_no_event(void **state)
{
    (void)state;
    switches_set_input(&layout, SWITCHES_INPUT_COUNT, 2);
    switches_listen(&layout, record, NULL);
    heard_count = 0;
    switches_play(&layout, SWITCHES_ACTION_CHIME);
    switches_advance(&layout, 20);
    assert_int_equal(heard_count, 2);
}

static void handlers_need_no_listener(void **state)
{
    (void)state;
    for (int32_t round = 1; round <= 2; round++) {
        switches_jump_input(&layout, SWITCHES_INPUT_OPEN, 1);
        switches_advance(&layout, 20);
        assert_int_equal(switches_input(&layout, SWITCHES_INPUT_COUNT), round);
        switches_listen(&layout, NULL, NULL);
    }
}

static void a_layout_is_busy_until_its_groups_are_at_rest(void **state)
{
    (void)state;
    assert_false(switches_busy(&layout));
    switches_set_input(&layout, SWITCHES_INPUT_OPEN, 1);
    switches_advance(&layout, 119);
    assert_true(switches_busy(&layout));
    switches_draw(&layout, prims);
    switches_advance(&layout, 1);
    assert_false(switches_busy(&layout));
    assert_true(switches_changed(&layout));

    /* There and back on one tick is no way at all. */
    switches_draw(&layout, prims);
    switches_set_input(&layout, SWITCHES_INPUT_OPEN, 1);
    switches_stop(&layout, SWITCHES_ACTION_CHIME);
    switches_set_input(&layout, SWITCHES_INPUT_OPEN, 0);
    assert_false(switches_busy(&layout));
    assert_false(switches_changed(&layout));
}

static void a_copy_made_in_the_handler_runs_no_cue_twice(void **state)
{
    (void)state;
    switches_listen(&layout, record, NULL);
    switches_set_input(&layout, SWITCHES_INPUT_OPEN, 1);
    switches_advance(&layout, 70);
    switches_advance(&saved, 50);
    assert_int_equal(switches_input(&saved, SWITCHES_INPUT_COUNT), 1);
    assert_int_equal(door(&saved), door(&layout));
    assert_int_equal(door(&saved), MORF_FIXED(10));
}

/* Odd items are chosen. */
static void fill_in(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind == MORF_EVENT_ITEM)
        switches_set_input(
            &layout, SWITCHES_INPUT_CHOSEN_of_LINE + (unsigned)event->id - SWITCHES_OBJECT_LINE,
            event->item % 2);
}

static void a_recycled_instance_jumps_to_what_the_program_fills_in(void **state)
{
    (void)state;
    switches_listen(&layout, fill_in, NULL);
    switches_set_items_line(&layout, 100);
    switches_set_input(&layout, SWITCHES_INPUT_LIST, 25);
    assert_int_equal(switches_where(&layout, SWITCHES_OBJECT_LINE).x, MORF_FIXED(40));
    assert_false(switches_busy(&layout));

    switches_set_input(&layout, SWITCHES_INPUT_CHOSEN_of_LINE, 0);
    switches_advance(&layout, 50);
    assert_int_equal(switches_where(&layout, SWITCHES_OBJECT_LINE).x, MORF_FIXED(20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_events_of_the_start_wait_for_a_listener, start),
        cmocka_unit_test_setup(handlers_run_before_the_program_is_told, start),
        cmocka_unit_test_setup(a_cue_that_changes_nothing_is_no_event, start),
        cmocka_unit_test_setup(handlers_need_no_listener, start),
        cmocka_unit_test_setup(a_layout_is_busy_until_its_groups_are_at_rest, start),
        cmocka_unit_test_setup(a_copy_made_in_the_handler_runs_no_cue_twice, start),
        cmocka_unit_test_setup(a_recycled_instance_jumps_to_what_the_program_fills_in, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
