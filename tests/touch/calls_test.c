/* The calls of touch as a program sees them, on kiosk.morf. */
#include <string.h>

#include "kiosk.h"
#include "support/suite.h"

enum { ROWS = 8, PITCH = 26 };

static kiosk_layout layout;
static morf_prim prims[KIOSK_MAX_PRIMS];
static int32_t seated[ROWS], furthest_item;
static unsigned item_events, input_events[KIOSK_INPUTS];

static void hear(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind == MORF_EVENT_INPUT)
        input_events[event->id]++;
    if (event->kind != MORF_EVENT_ITEM)
        return;
    assert_int_equal(event->id, KIOSK_OBJECT_ROW + event->item % ROWS);
    seated[event->item % ROWS] = event->item;
    furthest_item = event->item > furthest_item ? event->item : furthest_item;
    item_events++;
    kiosk_set_text_label(&layout, event->item % ROWS, "1");
}

static int start(void **state)
{
    (void)state;
    item_events = 0;
    furthest_item = 0;
    memset(input_events, 0, sizeof input_events);
    kiosk_init(&layout);
    kiosk_listen(&layout, hear, NULL);
    return 0;
}

static void fling(int32_t from, int32_t to)
{
    kiosk_pointer(&layout, 100, from, true);
    kiosk_advance(&layout, 5);
    kiosk_pointer(&layout, 100, to, true);
    kiosk_pointer(&layout, 100, to, false);
}

static void the_pointer_says_whether_an_object_has_it(void **state)
{
    (void)state;
    assert_int_equal(kiosk_hit(&layout, 70, 5), KIOSK_OBJECT_SHUT);
    assert_int_equal(kiosk_hit(&layout, 5, 90), KIOSK_OBJECT_BOOK + 1);
    assert_int_equal(kiosk_hit(&layout, 199, 159), KIOSK_OBJECT_PAGES);
    assert_int_equal(kiosk_hit(&layout, INT32_MIN, INT32_MAX), MORF_NONE);
    assert_false(kiosk_pointer(&layout, 5, 190, true));
    assert_false(kiosk_pointer(&layout, 5, 90, true));
    assert_false(kiosk_pointer(&layout, 5, 90, false));
    assert_true(kiosk_pointer(&layout, 5, 90, false));
    assert_true(kiosk_pointer(&layout, 5, 90, true));
    assert_true(kiosk_pointer(&layout, 5, 90, false));
    assert_int_equal(kiosk_focus(&layout), KIOSK_OBJECT_BOOK + 1);
    assert_true(kiosk_pointer(&layout, 5, 90, true));
    assert_true(kiosk_pointer(&layout, INT32_MAX, INT32_MIN, false));

    kiosk_init(&layout);
    kiosk_place(&layout, MORF_FIXED(1000), MORF_FIXED(-3));
    assert_int_equal(kiosk_hit(&layout, 1000, -3), KIOSK_OBJECT_ASK);
    assert_int_equal(kiosk_hit(&layout, 999, -3), MORF_NONE);
}

static void only_a_change_by_touch_is_an_input_event(void **state)
{
    (void)state;
    kiosk_set_input(&layout, KIOSK_INPUT_LEVEL, 5);
    kiosk_set_input(&layout, KIOSK_INPUT_SHELF, 9999);
    kiosk_advance(&layout, 100);
    assert_int_equal(input_events[KIOSK_INPUT_SHELF], 0);
    kiosk_pointer(&layout, 158, 5, true);
    kiosk_pointer(&layout, 159, 5, true);
    assert_int_equal(kiosk_input(&layout, KIOSK_INPUT_LEVEL), 50);
    assert_int_equal(input_events[KIOSK_INPUT_LEVEL], 1);
}

static void a_finger_at_rest_lets_the_program_sleep(void **state)
{
    (void)state;
    kiosk_pointer(&layout, 150, 150, true);
    kiosk_pointer(&layout, 100, 150, true);
    assert_false(kiosk_busy(&layout));
    kiosk_draw(&layout, prims);
    kiosk_pointer(&layout, 100, 150, true);
    assert_false(kiosk_changed(&layout));
    kiosk_pointer(&layout, 99, 150, false);
    assert_true(kiosk_changed(&layout));
    assert_true(kiosk_busy(&layout));
}

static void a_copy_goes_on_gliding(void **state)
{
    (void)state;
    kiosk_set_items_row(&layout, 100);
    kiosk_set_input(&layout, KIOSK_INPUT_PAGES, 200);
    fling(150, 50);
    kiosk_advance(&layout, 40);
    const kiosk_layout saved = layout;
    for (int i = 0; i < 2; i++) {
        kiosk_advance(&layout, 140);
        assert_int_equal(kiosk_input(&layout, KIOSK_INPUT_LIST), 400);
        kiosk_restore(&layout, &saved);
    }
}

static void assert_rows_are_in_place(void)
{
    int32_t scroll = kiosk_input(&layout, KIOSK_INPUT_LIST);
    for (int32_t item = scroll / PITCH; item * PITCH < scroll + 160; item++) {
        morf_place place = kiosk_where(&layout, KIOSK_OBJECT_ROW + (unsigned)item % ROWS);
        assert_int_equal(seated[item % ROWS], item);
        assert_int_equal(place.y, MORF_FIXED(item * PITCH - scroll));
        assert_true(place.visible);
    }
}

static void ten_thousand_items_pass_through_eight_rows(void **state)
{
    (void)state;
    enum { ITEMS = 10000, END = ITEMS * PITCH - 2 - 160 };
    kiosk_set_items_row(&layout, ITEMS);
    kiosk_set_input(&layout, KIOSK_INPUT_PAGES, 200);
    for (int flings = 0; kiosk_input(&layout, KIOSK_INPUT_LIST) < END; flings++) {
        assert_true(flings < 500);
        fling(159, 0);
        for (int i = 0; i < 3; i++) {
            kiosk_advance(&layout, 60);
            if (kiosk_input(&layout, KIOSK_INPUT_LIST) <= END)
                assert_rows_are_in_place();
        }
    }
    assert_int_equal(kiosk_input(&layout, KIOSK_INPUT_LIST), END);
    assert_int_equal(furthest_item, ITEMS - 1);
    assert_int_equal(item_events, ITEMS);
    assert_false(kiosk_busy(&layout) || kiosk_overflowed(&layout));
}

static void more_items_than_fit_are_cut_to_the_limit(void **state)
{
    (void)state;
    kiosk_set_items_row(&layout, 1000000);
    kiosk_set_input(&layout, KIOSK_INPUT_LIST, INT32_MAX);
    assert_int_equal(furthest_item, 65534);
    assert_rows_are_in_place();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_pointer_says_whether_an_object_has_it, start),
        cmocka_unit_test_setup(only_a_change_by_touch_is_an_input_event, start),
        cmocka_unit_test_setup(a_finger_at_rest_lets_the_program_sleep, start),
        cmocka_unit_test_setup(a_copy_goes_on_gliding, start),
        cmocka_unit_test_setup(ten_thousand_items_pass_through_eight_rows, start),
        cmocka_unit_test_setup(more_items_than_fit_are_cut_to_the_limit, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
