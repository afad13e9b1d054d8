/* Time, handlers and askers, through the generated API. */
#include "events.h"
#include "support/suite.h"

#define DAY (24U * 3600 * MORF_TICKS_PER_SECOND)

static struct program {
    events_layout layout;
    morf_event heard[128];
    morf_fixed b_was_at[128];
    size_t count, asked;
    void (*react)(const morf_event *event);
} program;

static events_layout *const layout = &program.layout;

static morf_fixed x_of(unsigned object)
{
    return events_where(layout, object).x;
}

static void hear(void *data, const morf_event *event)
{
    assert_ptr_equal(data, &program);
    assert_in_range(program.count, 0, 127);
    program.b_was_at[program.count] = x_of(EVENTS_OBJECT_B);
    program.heard[program.count++] = *event;
    if (program.react)
        program.react(event);
}

static int start(void **state)
{
    (void)state;
    program = (struct program){0};
    events_init(layout);
    events_listen(layout, hear, &program);
    return 0;
}

static void assert_heard(size_t index, morf_ticks tick, unsigned kind, unsigned id)
{
    assert_true(index < program.count);
    assert_int_equal(program.heard[index].tick, tick);
    assert_int_equal(program.heard[index].kind, kind);
    assert_int_equal(program.heard[index].id, id);
}

static void assert_near(morf_fixed actual, double pixels)
{
    assert_float_equal(actual / 65536.0, pixels, 1.0 / 16);
}

static void advance_unevenly(uint64_t ticks, int32_t longest)
{
    for (uint32_t seed = 1; ticks;) {
        uint64_t piece = (uint64_t)random_in(&seed, 0, longest);
        piece = piece < ticks ? piece : ticks;
        events_advance(layout, (morf_ticks)piece);
        ticks -= piece;
    }
}

static void count_beats(void *data, const morf_event *event)
{
    morf_ticks *last = data;
    if (event->kind != MORF_EVENT_SIGNAL)
        return;
    assert_int_equal(event->tick, (morf_ticks)(*last + 7));
    *last = event->tick;
    program.count++;
}

static void a_loop_signals_each_time_round_in_one_call(void **state)
{
    (void)state;
    morf_ticks last = 0;
    events_listen(layout, count_beats, &last);
    events_play(layout, EVENTS_ACTION_BEAT);
    events_advance(layout, 700);
    assert_int_equal(program.count, 100);
}

static void two_signals_on_a_tick_come_once_each_and_then_the_end(void **state)
{
    (void)state;
    events_play(layout, EVENTS_ACTION_BOTH);
    events_advance(layout, 3);
    events_advance(layout, 0);
    events_advance(layout, 9);
    assert_int_equal(program.count, 3);
    assert_heard(0, 3, MORF_EVENT_SIGNAL, EVENTS_SIGNAL_TICK);
    assert_heard(1, 3, MORF_EVENT_SIGNAL, EVENTS_SIGNAL_TOCK);
    assert_heard(2, 3, MORF_EVENT_ACTION_END, EVENTS_ACTION_BOTH);
}

static void assert_in_phase(uint64_t ticks)
{
    assert_near(x_of(EVENTS_OBJECT_HAND0), (double)(ticks % 70));
    assert_near(x_of(EVENTS_OBJECT_HAND1), (double)(ticks % 110));
}

static void play_both_hands(void)
{
    events_listen(layout, NULL, NULL);
    events_play(layout, EVENTS_ACTION_SHORT);
    events_play(layout, EVENTS_ACTION_LONG);
}

static void loops_keep_their_phase_for_a_week(void **state)
{
    (void)state;
    play_both_hands();
    advance_unevenly(7 * DAY + 33, 2000);
    assert_in_phase(7 * DAY + 33);
}

static void the_tick_count_may_wrap(void **state)
{
    (void)state;
    morf_ticks last = UINT32_MAX - 300;
    advance_unevenly(last, MORF_ADVANCE_MAX);
    play_both_hands();
    events_listen(layout, count_beats, &last);
    events_play(layout, EVENTS_ACTION_BEAT);
    advance_unevenly(700, 9);
    assert_int_equal(program.count, 100);
    assert_in_phase(700);
}

static void an_endless_repeat_outlasts_the_tick_count(void **state)
{
    (void)state;
    const uint64_t ticks = (uint64_t)UINT32_MAX + 1000;
    events_play(layout, EVENTS_ACTION_LONG);
    advance_unevenly(ticks, MORF_ADVANCE_MAX);
    assert_true(events_playing(layout, EVENTS_ACTION_LONG));
    assert_near(x_of(EVENTS_OBJECT_HAND1), (double)(ticks % 110));
}

static void the_longest_jump_keeps_the_phase_and_more_counts_as_that(void **state)
{
    (void)state;
    play_both_hands();
    events_advance(layout, 65535);
    assert_in_phase(65535);
    events_advance(layout, 1);
    assert_in_phase(65536);
    events_advance(layout, UINT32_MAX);
    assert_in_phase(65536 + 65535);
}

static void come_back(const morf_event *event)
{
    if (event->id == EVENTS_ACTION_OUT)
        events_play(layout, EVENTS_ACTION_BACK);
}

static void an_action_played_at_an_end_starts_on_that_tick(void **state)
{
    (void)state;
    program.react = come_back;
    events_play(layout, EVENTS_ACTION_OUT);
    events_advance(layout, 18);
    assert_near(x_of(EVENTS_OBJECT_B), 75);
    events_advance(layout, 500);
    assert_int_equal(program.count, 2);
    assert_heard(0, 13, MORF_EVENT_ACTION_END, EVENTS_ACTION_OUT);
    assert_heard(1, 33, MORF_EVENT_ACTION_END, EVENTS_ACTION_BACK);
    assert_int_equal(program.b_was_at[0], MORF_FIXED(100));
    assert_int_equal(program.b_was_at[1], 0);
}

static void stop_and_fill(const morf_event *event)
{
    (void)event;
    events_stop(layout, EVENTS_ACTION_BEAT);
    events_stop(layout, EVENTS_ACTION_LONG);
    events_set_input(layout, EVENTS_INPUT_LEVEL, 100);
}

static void a_handler_may_stop_and_set_an_input(void **state)
{
    (void)state;
    program.react = stop_and_fill;
    events_play(layout, EVENTS_ACTION_BEAT);
    events_play(layout, EVENTS_ACTION_LONG);
    events_advance(layout, 11);
    assert_near(x_of(EVENTS_OBJECT_HAND1), 7);
    assert_near(x_of(EVENTS_OBJECT_BAR), 40);
    assert_true(events_busy(layout));
    events_advance(layout, 6);
    assert_false(events_busy(layout));
}

static void a_lock_refuses_requests_and_seek_is_silent(void **state)
{
    (void)state;
    assert_true(events_request(layout, EVENTS_ACTION_FIRM));
    assert_heard(0, 0, MORF_EVENT_SIGNAL, EVENTS_SIGNAL_TICK);
    assert_false(events_request(layout, EVENTS_ACTION_OUT));
    assert_true(events_request(layout, EVENTS_ACTION_LONG));
    events_stop(layout, EVENTS_ACTION_OUT);
    assert_true(events_playing(layout, EVENTS_ACTION_FIRM));

    events_seek(layout, EVENTS_ACTION_FIRM, 4);
    assert_false(events_playing(layout, EVENTS_ACTION_FIRM));
    assert_near(x_of(EVENTS_OBJECT_A), 40);
    assert_near(x_of(EVENTS_OBJECT_HAND1), 0);
    assert_int_equal(program.count, 1);
}

static void flood(const morf_event *event)
{
    (void)event;
    for (int i = 0; program.count == 1 && i < 100; i++)
        events_play(layout, EVENTS_ACTION_FIRM);
}

static void a_handler_that_floods_the_queue_is_told(void **state)
{
    (void)state;
    events_play(layout, EVENTS_ACTION_FIRM);
    assert_false(events_overflowed(layout));
    program.count = 0;
    program.react = flood;
    events_play(layout, EVENTS_ACTION_FIRM);
    assert_true(events_overflowed(layout));
}

static bool is_at_wall(void *data, unsigned call)
{
    assert_ptr_equal(data, &program.asked);
    assert_int_equal(call, EVENTS_CALL_WALL);
    assert_near(x_of(EVENTS_OBJECT_CAR), (double)++program.asked);
    return x_of(EVENTS_OBJECT_CAR) >= MORF_FIXED(30);
}

static void the_asker_sees_each_tick_until_it_says_yes(void **state)
{
    (void)state;
    events_answer(layout, is_at_wall, &program.asked);
    events_play(layout, EVENTS_ACTION_DRIVE);
    assert_int_equal(program.asked, 0);
    events_advance(layout, 1000);
    assert_int_equal(program.asked, 30);
    assert_near(x_of(EVENTS_OBJECT_CAR), 26);
    assert_heard(0, 30, MORF_EVENT_ACTION_END, EVENTS_ACTION_DRIVE);
    assert_heard(1, 34, MORF_EVENT_ACTION_END, EVENTS_ACTION_RECOIL);
}

static void without_an_asker_a_call_never_holds(void **state)
{
    (void)state;
    events_play(layout, EVENTS_ACTION_DRIVE);
    events_advance(layout, 1000);
    assert_near(x_of(EVENTS_OBJECT_CAR), 1000);
}

static bool stop_driving(void *data, unsigned call)
{
    (void)data, (void)call;
    events_stop(layout, EVENTS_ACTION_DRIVE);
    return true;
}

static void an_asker_may_stop_the_action_that_asks(void **state)
{
    (void)state;
    events_answer(layout, stop_driving, NULL);
    events_play(layout, EVENTS_ACTION_DRIVE);
    events_advance(layout, 50);
    assert_near(x_of(EVENTS_OBJECT_CAR), 1);
    assert_int_equal(program.count, 0);
}

static void a_spin_is_at_the_exact_angle_after_a_day(void **state)
{
    (void)state;
    /* At 1000.5 a second, 8,192 s are a whole number of turns. */
    const morf_ticks period = 8192 * MORF_TICKS_PER_SECOND;
    morf_prim early[EVENTS_MAX_PRIMS], late[EVENTS_MAX_PRIMS];
    events_play(layout, EVENTS_ACTION_TURN);
    advance_unevenly(DAY % period, 9999);
    size_t count = events_draw(layout, early);
    advance_unevenly(DAY - DAY % period, 9999);
    assert_int_equal(events_draw(layout, late), count);
    assert_memory_equal(early, late, count * sizeof *early);
    /* That is 1,216 past a whole turn: 106.9 degrees. */
    assert_true(events_contains(layout, EVENTS_OBJECT_DIAL, 173, 286));
}

static void a_move_that_never_ends_saturates(void **state)
{
    (void)state;
    events_play(layout, EVENTS_ACTION_FLEE);
    for (morf_ticks ticks = 0; ticks < DAY; ticks += 65535) {
        events_advance(layout, 65535);
        assert_near(x_of(EVENTS_OBJECT_CAR), 16383);
        assert_near(events_where(layout, EVENTS_OBJECT_CAR).y, -16383);
    }
    assert_true(events_playing(layout, EVENTS_ACTION_FLEE));
}

static void a_copy_goes_on_by_itself(void **state)
{
    (void)state;
    events_play(layout, EVENTS_ACTION_OUT);
    events_advance(layout, 4);
    events_layout copy = *layout;
    events_init(layout);
    events_advance(&copy, 9);
    assert_int_equal(events_where(&copy, EVENTS_OBJECT_B).x, MORF_FIXED(100));
    assert_int_equal(x_of(EVENTS_OBJECT_B), 0);
    assert_heard(0, 13, MORF_EVENT_ACTION_END, EVENTS_ACTION_OUT);
}

static events_layout saved;

static void save_at_tick(const morf_event *event)
{
    if (event->kind == MORF_EVENT_SIGNAL && event->id == EVENTS_SIGNAL_TICK)
        saved = *layout;
}

/* Plays "both", of which the first of three events saves the layout. */
static void save_in_a_handler(void)
{
    program.react = save_at_tick;
    events_play(layout, EVENTS_ACTION_BOTH);
    events_advance(layout, 10);
    program.react = NULL;
    program.count = 0;
}

static void a_copy_from_a_handler_gives_the_rest_of_its_tick_and_goes_on(void **state)
{
    (void)state;
    save_in_a_handler();
    *layout = saved;
    events_advance(layout, 1);
    events_play(layout, EVENTS_ACTION_FIRM);
    assert_int_equal(program.count, 3);
    assert_heard(0, 3, MORF_EVENT_SIGNAL, EVENTS_SIGNAL_TOCK);
    assert_heard(1, 3, MORF_EVENT_ACTION_END, EVENTS_ACTION_BOTH);
    assert_heard(2, 4, MORF_EVENT_SIGNAL, EVENTS_SIGNAL_TICK);
}

static void restoring_finishes_that_tick_at_once_and_is_a_change(void **state)
{
    (void)state;
    static morf_prim prims[EVENTS_MAX_PRIMS];
    events_draw(layout, prims);
    save_in_a_handler();
    assert_false(events_changed(&saved));
    events_restore(layout, &saved);
    assert_true(events_changed(layout));
    assert_int_equal(program.count, 2);
    assert_false(events_busy(layout));
}

static void go_back_and_play(const morf_event *event)
{
    (void)event;
    program.react = NULL;
    events_restore(layout, &saved);
    events_play(layout, EVENTS_ACTION_FIRM);
    assert_int_equal(program.count, 1);
}

static void a_handler_may_restore_and_is_not_called_from_itself(void **state)
{
    (void)state;
    saved = *layout;
    program.react = go_back_and_play;
    events_play(layout, EVENTS_ACTION_BOTH);
    events_advance(layout, 13);
    assert_int_equal(program.count, 3);
    assert_heard(1, 0, MORF_EVENT_SIGNAL, EVENTS_SIGNAL_TICK);
    assert_heard(2, 10, MORF_EVENT_ACTION_END, EVENTS_ACTION_FIRM);
}

static bool save_at_the_wall(void *data, unsigned call)
{
    (void)data, (void)call;
    bool there = x_of(EVENTS_OBJECT_CAR) >= MORF_FIXED(5);
    if (there)
        saved = *layout;
    return there;
}

static void a_copy_from_an_asker_is_asked_again_on_that_tick(void **state)
{
    (void)state;
    events_answer(layout, save_at_the_wall, NULL);
    events_play(layout, EVENTS_ACTION_DRIVE);
    events_advance(layout, 20);
    for (int by_call = 0; by_call < 2; by_call++) {
        program.count = 0;
        if (by_call)
            events_restore(layout, &saved);
        else
            *layout = saved;
        events_advance(layout, 20);
        assert_int_equal(program.count, 2);
        assert_heard(0, 5, MORF_EVENT_ACTION_END, EVENTS_ACTION_DRIVE);
        assert_heard(1, 9, MORF_EVENT_ACTION_END, EVENTS_ACTION_RECOIL);
    }
}

static void a_copy_from_a_seek_is_not_muted(void **state)
{
    (void)state;
    events_answer(layout, save_at_the_wall, NULL);
    events_seek(layout, EVENTS_ACTION_DRIVE, 6);
    *layout = saved;
    events_advance(layout, 20);
    assert_int_equal(program.count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_loop_signals_each_time_round_in_one_call, start),
        cmocka_unit_test_setup(two_signals_on_a_tick_come_once_each_and_then_the_end, start),
        cmocka_unit_test_setup(loops_keep_their_phase_for_a_week, start),
        cmocka_unit_test_setup(the_tick_count_may_wrap, start),
        cmocka_unit_test_setup(an_endless_repeat_outlasts_the_tick_count, start),
        cmocka_unit_test_setup(the_longest_jump_keeps_the_phase_and_more_counts_as_that, start),
        cmocka_unit_test_setup(an_action_played_at_an_end_starts_on_that_tick, start),
        cmocka_unit_test_setup(a_handler_may_stop_and_set_an_input, start),
        cmocka_unit_test_setup(a_lock_refuses_requests_and_seek_is_silent, start),
        cmocka_unit_test_setup(a_handler_that_floods_the_queue_is_told, start),
        cmocka_unit_test_setup(the_asker_sees_each_tick_until_it_says_yes, start),
        cmocka_unit_test_setup(without_an_asker_a_call_never_holds, start),
        cmocka_unit_test_setup(an_asker_may_stop_the_action_that_asks, start),
        cmocka_unit_test_setup(a_spin_is_at_the_exact_angle_after_a_day, start),
        cmocka_unit_test_setup(a_move_that_never_ends_saturates, start),
        cmocka_unit_test_setup(a_copy_goes_on_by_itself, start),
        cmocka_unit_test_setup(a_copy_from_a_handler_gives_the_rest_of_its_tick_and_goes_on, start),
        cmocka_unit_test_setup(restoring_finishes_that_tick_at_once_and_is_a_change, start),
        cmocka_unit_test_setup(a_handler_may_restore_and_is_not_called_from_itself, start),
        cmocka_unit_test_setup(a_copy_from_an_asker_is_asked_again_on_that_tick, start),
        cmocka_unit_test_setup(a_copy_from_a_seek_is_not_muted, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
