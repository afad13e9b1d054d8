/* Tracks in tables, and what counts as a change, through the generated API. */
#include <string.h>

#include "crowds.h"
#include "support/suite.h"

static crowds_layout layout, other;
static morf_prim prims[CROWDS_MAX_PRIMS];
static size_t heard;

static int start(void **state)
{
    (void)state;
    crowds_init(&layout);
    crowds_init(&other);
    crowds_draw(&layout, prims);
    heard = 0;
    return 0;
}

/* Whether the layout has changed since this was last asked. */
static bool changed(void)
{
    bool did = crowds_changed(&layout);
    crowds_draw(&layout, prims);
    return did;
}

static void hide_the_panel(void)
{
    crowds_set_visible_panel(&layout, false);
    assert_true(changed());
}

static void an_input_is_a_change_only_while_its_objects_show(void **state)
{
    (void)state;
    crowds_set_input(&layout, CROWDS_INPUT_LEVEL, 100);
    crowds_advance(&layout, 2);
    assert_true(changed());
    hide_the_panel();
    crowds_advance(&layout, 3);
    assert_false(changed());
    crowds_set_visible_panel(&layout, true);
    assert_true(changed());
    assert_int_equal(crowds_where(&layout, CROWDS_OBJECT_BAR).x, MORF_FIXED(50));
}

static void nor_do_tracks_and_setters_report_what_is_hidden(void **state)
{
    (void)state;
    crowds_play(&layout, CROWDS_ACTION_HAUNT);
    crowds_advance(&layout, 5);
    crowds_set_color_ghost(&layout, (morf_color){1, 2, 3, 4});
    assert_false(changed());
    crowds_play(&layout, CROWDS_ACTION_PULSE);
    crowds_advance(&layout, 5);
    assert_true(changed());
    hide_the_panel();
    crowds_advance(&layout, 5);
    crowds_set_position_mark(&layout, MORF_FIXED(3), 0);
    assert_false(changed());
}

static void hiding_is_a_change_and_so_is_moving_a_hidden_light(void **state)
{
    (void)state;
    for (int32_t value = 1; value >= 0; value--) {
        crowds_set_input(&layout, CROWDS_INPUT_ALARM, value);
        assert_true(changed());
    }
    crowds_set_input(&layout, CROWDS_INPUT_SUN, 50);
    assert_true(changed());
}

static void check_the_turner(void *data, const morf_event *event)
{
    (void)data;
    size_t far = 0;
    for (unsigned i = 0; i < 40; i++) {
        bool turns = event->tick % (18 + i) == 7 + i;
        far += turns;
        if (turns)
            assert_int_equal(crowds_where(&layout, CROWDS_OBJECT_DOT0 + i).x, MORF_FIXED(300));
    }
    assert_true(far > 0);
    heard++;
}

/* With no handler, an advance skips the poses of the ticks that it passes. */
static void a_crowd_is_the_same_however_it_is_watched_and_cut(void **state)
{
    (void)state;
    enum { TICKS = 1000 };
    crowds_listen(&layout, check_the_turner, NULL);
    crowds_play(&layout, CROWDS_ACTION_SWARM);
    crowds_play(&other, CROWDS_ACTION_SWARM);
    uint32_t seed = 1;
    for (int32_t left = TICKS; left;) {
        int32_t ticks = random_in(&seed, 1, left < 90 ? left : 90);
        left -= ticks;
        crowds_advance(&other, (morf_ticks)ticks);
        while (ticks--)
            crowds_advance(&layout, 1);
        crowds_listen(&layout, NULL, NULL);
        layout.core.queue_first = 0;
        memset(layout.queue, 0, sizeof layout.queue);
        assert_memory_equal(&layout, &other, sizeof layout);
        crowds_listen(&layout, check_the_turner, NULL);
    }
    size_t turns = 0;
    for (size_t i = 0; i < 40; i++)
        turns += (TICKS + 11) / (18 + i);
    assert_int_equal(heard, turns);
}

static void ended_lanes_stay_still_while_the_clock_wraps(void **state)
{
    (void)state;
    crowds_play(&layout, CROWDS_ACTION_STRAGGLE);
    crowds_advance(&layout, 15000);
    for (uint64_t ticks = 0; ticks < 5000000000; ticks += 60000) {
        crowds_advance(&layout, 60000);
        if (ticks % 60000000)
            continue;
        assert_float_equal(crowds_where(&layout, CROWDS_OBJECT_DOT0).x / 65536.0, 150, 1.0 / 16);
        for (unsigned i = 1; i < 40; i++)
            assert_int_equal(crowds_where(&layout, CROWDS_OBJECT_DOT0 + i).x, MORF_FIXED(300));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_input_is_a_change_only_while_its_objects_show, start),
        cmocka_unit_test_setup(nor_do_tracks_and_setters_report_what_is_hidden, start),
        cmocka_unit_test_setup(hiding_is_a_change_and_so_is_moving_a_hidden_light, start),
        cmocka_unit_test_setup(a_crowd_is_the_same_however_it_is_watched_and_cut, start),
        cmocka_unit_test_setup(ended_lanes_stay_still_while_the_clock_wraps, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
