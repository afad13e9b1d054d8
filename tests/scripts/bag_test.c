/* The members of instances and arrays, through the generated API. */
#include "bag.h"
#include "support/suite.h"

static bag_layout layout;

static int start(void **state)
{
    (void)state;
    bag_init(&layout);
    return 0;
}

static void assert_at(unsigned object, int x, int y)
{
    assert_int_equal(bag_where(&layout, object).x, MORF_FIXED(x));
    assert_int_equal(bag_where(&layout, object).y, MORF_FIXED(y));
}

static void an_index_is_added_to_an_objects_constant(void **state)
{
    (void)state;
    assert_at(BAG_OBJECT_ICON_of_OK, 0, 100);
    for (int i = 0; i < 3; i++) {
        assert_at((unsigned)(BAG_OBJECT_CELL + i), 20 * i, 0);
        assert_at((unsigned)(BAG_OBJECT_ICON_of_CELL + i), 20 * i, 0);
    }
    for (int i = 0; i < 4; i++)
        assert_at((unsigned)(BAG_OBJECT_ICON_of_JAR_of_SHELF + i), i % 2 * 20, 40 + i / 2 * 20);
    assert_at(BAG_OBJECT_LAST, 9, 9);
    assert_int_equal(BAG_OBJECTS, 8 * 5 + 3);
    assert_false(bag_where(&layout, BAG_OBJECTS).visible);
    assert_true(bag_contains(&layout, BAG_OBJECT_CELL + 2, 49, 9));
    assert_false(bag_contains(&layout, BAG_OBJECT_CELL + 1, 29, 9));
}

static void an_arrays_setters_take_the_index_first(void **state)
{
    (void)state;
    bag_set_position_icon_of_cell(&layout, 1, MORF_FIXED(3), MORF_FIXED(4));
    bag_set_position_icon_of_jar_of_shelf(&layout, 2, MORF_FIXED(5), 0);
    bag_set_position_icon_of_ok(&layout, MORF_FIXED(7), 0);
    bag_set_visible_cell(&layout, 2, false);
    assert_at(BAG_OBJECT_ICON_of_CELL, 0, 0);
    assert_at(BAG_OBJECT_ICON_of_CELL + 1, 23, 4);
    assert_at(BAG_OBJECT_ICON_of_JAR_of_SHELF + 2, 5, 60);
    assert_at(BAG_OBJECT_ICON_of_OK, 7, 100);
    assert_true(bag_where(&layout, BAG_OBJECT_ICON_of_CELL + 1).visible);
    assert_false(bag_where(&layout, BAG_OBJECT_ICON_of_CELL + 2).visible);

    morf_fixed one = bag_measure(&layout, BAG_OBJECT_LABEL_of_CELL + 1).width;
    assert_true(bag_set_text_label_of_cell(&layout, 1, "11"));
    assert_int_equal(bag_measure(&layout, BAG_OBJECT_LABEL_of_CELL + 1).width, 2 * one);
    assert_int_equal(bag_measure(&layout, BAG_OBJECT_LABEL_of_CELL).width, one);
}

static void an_index_past_the_end_is_ignored(void **state)
{
    (void)state;
    static bag_layout before;
    before = layout;
    bag_set_texture_icon_of_cell(&layout, 3, BAG_TEXTURE_CHIP);
    bag_set_position_icon_of_cell(&layout, ~0U, MORF_FIXED(1), 0);
    assert_false(bag_set_text_label_of_cell(&layout, 3, "11"));
    assert_memory_equal(&before, &layout, sizeof layout);
}

static void each_instance_has_its_own_inputs(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 3; i++)
        bag_set_input(&layout, BAG_INPUT_FILL_of_CELL + i, 99);
    for (unsigned i = 0; i < 3; i++) {
        assert_int_equal(bag_input(&layout, BAG_INPUT_FILL_of_CELL + i), 8 + i);
        assert_at(BAG_OBJECT_LEVEL_of_CELL + i, 20 * (int)i, 8 + (int)i);
    }
    assert_int_equal(bag_input(&layout, BAG_INPUT_FILL_of_OK), 0);
}

static void keep_event(void *data, const morf_event *event)
{
    ((morf_event *)data)[event->kind] = *event;
}

static bool only_the_last_jar(void *data, unsigned call)
{
    (void)data;
    return call == BAG_CALL_DEEP_of_JAR_of_SHELF + 3;
}

static void events_and_calls_name_the_instance(void **state)
{
    (void)state;
    morf_event events[MORF_EVENT_CLIP_END + 1] = {{0}};
    bag_listen(&layout, keep_event, events);
    bag_answer(&layout, only_the_last_jar, NULL);
    bag_advance(&layout, 20);
    bag_play(&layout, BAG_ACTION_FLASH_of_CELL + 2);
    assert_true(bag_force_clip(&layout, BAG_OBJECT_IMP_of_CELL + 1, BAG_CLIP_WAVE_of_BOOK));
    bag_advance(&layout, 10);
    assert_int_equal(events[MORF_EVENT_SIGNAL].id, BAG_SIGNAL_LIT_of_CELL + 2);
    assert_int_equal(events[MORF_EVENT_ACTION_END].id, BAG_ACTION_FLASH_of_CELL + 2);
    assert_int_equal(events[MORF_EVENT_CLIP_END].id, BAG_OBJECT_IMP_of_CELL + 1);

    bag_play(&layout, BAG_ACTION_SINK_of_JAR_of_SHELF + 2);
    bag_play(&layout, BAG_ACTION_SINK_of_JAR_of_SHELF + 3);
    bag_advance(&layout, 2);
    assert_true(bag_playing(&layout, BAG_ACTION_SINK_of_JAR_of_SHELF + 2));
    assert_false(bag_playing(&layout, BAG_ACTION_SINK_of_JAR_of_SHELF + 3));
}

struct census {
    morf_watcher watcher;
    unsigned visits[BAG_OBJECTS], corners;
};

static bool count_visit(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    (void)shown;
    ((struct census *)watcher)->visits[object]++;
    if (object == BAG_OBJECT_CELL + 2)
        assert_int_equal(origin.x, MORF_PIXELS(40));
    return object == BAG_OBJECT_CELL + 2;
}

static void count_corner(morf_watcher *watcher, const morf_pen *pen, morf_point at,
                         morf_color color)
{
    (void)pen, (void)at, (void)color;
    ((struct census *)watcher)->corners++;
}

static void a_watcher_gets_the_programs_numbers(void **state)
{
    (void)state;
    struct census census = {.watcher = {count_visit, count_corner}};
    bag_inspect(&layout, &census.watcher);
    for (unsigned i = 0; i < BAG_OBJECTS; i++)
        assert_int_equal(census.visits[i], 1);
    assert_int_equal(census.corners, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_index_is_added_to_an_objects_constant, start),
        cmocka_unit_test_setup(an_arrays_setters_take_the_index_first, start),
        cmocka_unit_test_setup(an_index_past_the_end_is_ignored, start),
        cmocka_unit_test_setup(each_instance_has_its_own_inputs, start),
        cmocka_unit_test_setup(events_and_calls_name_the_instance, start),
        cmocka_unit_test_setup(a_watcher_gets_the_programs_numbers, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
