/* Random fingers, keys and calls on kiosk.morf. Two layouts get the same ones, and their time in
 * different pieces. */
#include <stdlib.h>
#include <string.h>

#include "kiosk.h"
#include "support/suite.h"

#define CONTROL(name, count)                                                                       \
    {                                                                                              \
        KIOSK_OBJECT_##name, count, KIOSK_SIGNAL_PRESS_of_##name, KIOSK_SIGNAL_RELEASE_of_##name   \
    }

static const struct control {
    unsigned object, count, press, release;
} controls[] = {CONTROL(ASK, 1),     CONTROL(SHUT, 1), CONTROL(SLIDER, 1), CONTROL(SHY, 1),
                CONTROL(BLINKER, 1), CONTROL(FLAG, 1), CONTROL(BOOK, 3),   CONTROL(EXTRA, 1),
                CONTROL(GUEST, 1),   CONTROL(ROW, 8),  CONTROL(OK, 1)};

static struct run {
    kiosk_layout layout;
    bool owed_release[KIOSK_OBJECTS];
    uint32_t history; /* a hash of all its events */
    unsigned presses, items;
    morf_prim prims[KIOSK_MAX_PRIMS];
} runs[2];

static void hear(void *data, const morf_event *event)
{
    struct run *run = data;
    run->history += event->tick * 31U + event->kind + event->id * 1009U + event->item * 65599U;
    run->history = random_next(&run->history);
    run->items += event->kind == MORF_EVENT_ITEM;
    for (size_t i = 0; event->kind == MORF_EVENT_SIGNAL && i < sizeof controls / sizeof *controls;
         i++) {
        const struct control *control = &controls[i];
        for (unsigned k = 0; k < control->count; k++) {
            bool is_press = event->id == control->press + k;
            if (!is_press && event->id != control->release + k)
                continue;
            assert_int_not_equal(run->owed_release[control->object + k], is_press);
            run->owed_release[control->object + k] = is_press;
            run->presses += is_press;
        }
    }
}

static void advance(uint32_t *seed, int32_t ticks)
{
    kiosk_advance(&runs[0].layout, (morf_ticks)ticks);
    for (int32_t piece; ticks; ticks -= piece) {
        piece = random_in(seed, 1, ticks < 9 ? ticks : 9);
        kiosk_advance(&runs[1].layout, (morf_ticks)piece);
    }
}

struct hand {
    int32_t x, y, items;
    bool down;
};

static void act(kiosk_layout *layout, struct hand *hand, uint32_t seed)
{
    int32_t choice = random_in(&seed, 0, 99);
    if (choice < 20) {
        hand->down = !hand->down;
    } else if (choice < 45) {
        int32_t stride = choice < 30 ? 4 : 45;
        hand->x += random_in(&seed, -stride, stride);
        hand->y += random_in(&seed, -stride, stride);
    } else if (choice < 60) {
        hand->x = random_in(&seed, -10, 210);
        hand->y = random_in(&seed, -10, 210);
    } else if (choice < 85) {
        kiosk_key(layout, (enum morf_key)random_in(&seed, MORF_KEY_NEXT, MORF_KEY_BACK));
    } else if (choice < 89) {
        kiosk_wheel(layout, 200 * random_in(&seed, -1, 1), random_in(&seed, -300, 300));
    } else if (choice < 94) {
        unsigned input = (unsigned)random_in(&seed, 0, KIOSK_INPUTS - 1);
        int32_t value = random_in(&seed, -1, 1);
        kiosk_set_input(layout, input, value * (input == KIOSK_INPUT_PAGES ? 200 : 90));
    } else if (choice < 96) {
        hand->items = random_in(&seed, 0, 1) ? random_in(&seed, 0, 12) : random_in(&seed, 0, 65535);
        kiosk_set_items_row(layout, (unsigned)hand->items);
    } else if (choice < 98) {
        kiosk_set_visible_spare(layout, random_in(&seed, 0, 1));
    } else {
        kiosk_play(layout, KIOSK_ACTION_BLINK);
    }
    if (choice < 60)
        kiosk_pointer(layout, hand->x, hand->y, hand->down);
}

static void assert_sound(void)
{
    const kiosk_layout *layout = &runs[0].layout;
    int focus = kiosk_focus(layout);
    if (focus != MORF_NONE) {
        assert_true(kiosk_where(layout, (unsigned)focus).visible);
        assert_true(focus == KIOSK_OBJECT_OK || !kiosk_where(layout, KIOSK_OBJECT_DIALOG).visible);
        assert_false(focus == KIOSK_OBJECT_SHY && kiosk_input(layout, KIOSK_INPUT_SHUT));
    }
    assert_false(kiosk_overflowed(layout));
    assert_int_equal(kiosk_focus(&runs[1].layout), focus);
    assert_int_equal(runs[0].history, runs[1].history);
    assert_int_equal(kiosk_busy(layout), kiosk_busy(&runs[1].layout));
    size_t count = kiosk_draw(&runs[0].layout, runs[0].prims);
    assert_int_equal(kiosk_draw(&runs[1].layout, runs[1].prims), count);
    assert_memory_equal(runs[0].prims, runs[1].prims, count * sizeof(morf_prim));
}

static void assert_comes_to_rest(uint32_t *seed, struct hand *hand)
{
    kiosk_layout *layout = &runs[0].layout;
    hand->down = false;
    for (size_t i = 0; i < 2; i++)
        kiosk_pointer(&runs[i].layout, hand->x, hand->y, false);
    advance(seed, 180);
    assert_false(kiosk_busy(layout));
    for (size_t i = 0; i < KIOSK_OBJECTS; i++)
        assert_false(runs[0].owed_release[i]);
    for (size_t i = 0, count = kiosk_draw(layout, runs[0].prims); i < count; i++) {
        const morf_prim *prim = &runs[0].prims[i];
        assert_false(prim->kind != MORF_PRIM_DATA && prim->color.r == 255); /* as `pressed` is */
    }
    int32_t pages = kiosk_input(layout, KIOSK_INPUT_PAGES);
    assert_true(pages == 0 || pages == 200);
    assert_in_range(kiosk_input(layout, KIOSK_INPUT_SHELF), 0,
                    kiosk_input(layout, KIOSK_INPUT_LONG) ? 104 : 12);
    assert_in_range(kiosk_input(layout, KIOSK_INPUT_LIST), 0,
                    hand->items > 6 ? 26 * hand->items - 2 - 160 : 0);
}

static void any_use_leaves_it_sound(void **state)
{
    (void)state;
    const char *asked = getenv("TOUCH_ROUNDS");
    uint32_t rounds = asked ? (uint32_t)strtoul(asked, NULL, 10) : 60;
    unsigned presses = 0, items = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        uint32_t seed = round;
        struct hand hands[2] = {{.items = 100}, {.items = 100}};
        memset(runs, 0, sizeof runs);
        for (size_t i = 0; i < 2; i++) {
            kiosk_init(&runs[i].layout);
            kiosk_listen(&runs[i].layout, hear, &runs[i]);
            kiosk_set_items_row(&runs[i].layout, 100);
        }
        for (int step = 1; step <= 200; step++) {
            uint32_t deed = random_next(&seed);
            for (size_t i = 0; i < 2; i++)
                act(&runs[i].layout, &hands[i], deed);
            assert_sound();
            advance(&seed, random_in(&seed, 0, random_in(&seed, 0, 7) ? 10 : 200));
            assert_sound();
            if (step % 25 == 0) {
                assert_comes_to_rest(&seed, &hands[0]);
                hands[1] = hands[0];
            }
        }
        presses += runs[0].presses;
        items += runs[0].items;
    }
    assert_true(presses > 3 * rounds && items > 10 * rounds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_use_leaves_it_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
