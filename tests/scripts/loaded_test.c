/* Loaded actions, from a bank that the program has never seen. */
#include <stdio.h>
#include <string.h>

#include "arena.h"
#include "support/suite.h"

enum {
    LEFT = ARENA_OBJECT_LEFT,
    RIGHT = ARENA_OBJECT_RIGHT,
    LEFT_LEG = ARENA_OBJECT_LEG_of_LEFT,
    BALL = ARENA_OBJECT_BALL
};

static arena_layout layout, saved;
static morf_bank bank;
static morf_event events[64];
static size_t heard;

static void hear(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind != MORF_EVENT_CLIP_END && heard < sizeof events / sizeof *events)
        events[heard++] = *event;
}

static int start(void **state)
{
    (void)state;
    static _Alignas(MORF_BANK_ALIGNMENT) uint8_t bytes[1 << 16];
    FILE *file = fopen(BUILD_DIR "/tests/scripts/code/banked_moves.bank", "rb");
    if (!file)
        return -1;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    heard = 0;
    arena_init(&layout);
    arena_listen(&layout, hear, NULL);
    return morf_bank_open(&bank, bytes, size) == MORF_BANK_OK ? 0 : -1;
}

static bool perform(const char *action, int root)
{
    return arena_perform(&layout, morf_bank_action(&bank, action), root);
}

static void assert_at(unsigned object, int x, int y)
{
    morf_place place = arena_where(&layout, object);
    assert_int_equal(place.x, MORF_FIXED(x));
    assert_int_equal(place.y, MORF_FIXED(y));
}

static void assert_heard(size_t index, unsigned kind, unsigned id, const char *name)
{
    assert_true(index < heard);
    assert_int_equal(events[index].kind, kind);
    assert_int_equal(events[index].id, id);
    assert_int_equal(events[index].clip, 0);
    assert_string_equal(events[index].name, name);
}

static void an_action_finds_everything_by_name_inside_its_instance(void **state)
{
    (void)state;
    assert_true(perform("kick", LEFT));
    assert_int_equal(arena_clip(&layout, LEFT_LEG), ARENA_CLIP_PUNCH_of_HERO);
    assert_true(arena_performing(&layout, morf_bank_action(&bank, "kick"), LEFT));
    assert_false(arena_performing(&layout, NULL, RIGHT));
    arena_advance(&layout, 25);
    assert_at(LEFT_LEG, 100, 30);
    assert_at(RIGHT, 0, 0);
    assert_false(arena_performing(&layout, NULL, MORF_NONE));

    assert_int_equal(heard, 4);
    assert_heard(0, MORF_EVENT_SIGNAL, MORF_NO_ID, "new");
    assert_heard(1, MORF_EVENT_SIGNAL, ARENA_SIGNAL_HIT, "hit");
    assert_heard(2, MORF_EVENT_SIGNAL, ARENA_SIGNAL_READY_of_LEFT, "ready");
    assert_heard(3, MORF_EVENT_ACTION_END, MORF_NO_ID, "kick");
    assert_int_equal(events[3].tick, 20);
    assert_int_equal(events[3].root, LEFT);
}

static void a_components_action_serves_any_instance(void **state)
{
    (void)state;
    assert_true(perform("bow", RIGHT));
    assert_at(RIGHT, 0, 7);
    assert_at(LEFT, 0, 0);
    assert_heard(0, MORF_EVENT_SIGNAL, ARENA_SIGNAL_READY_of_RIGHT, "ready");
    assert_true(perform("left.bow", MORF_NONE));
    assert_at(LEFT, 0, 7);
    assert_heard(2, MORF_EVENT_SIGNAL, ARENA_SIGNAL_READY_of_LEFT, "left.ready");
}

static void a_refusal_changes_nothing(void **state)
{
    (void)state;
    assert_true(perform("roll", MORF_NONE));
    arena_advance(&layout, 3);
    memcpy(&saved, &layout, sizeof saved);
    assert_false(perform("nothing of that name", MORF_NONE));
    assert_false(perform("kick", MORF_NONE));
    assert_false(perform("kick", BALL));
    assert_false(perform("kick", 1 << 16 | LEFT));
    assert_false(perform("roll", LEFT));
    assert_false(perform("uproot", MORF_NONE));
    assert_false(perform("leads", MORF_NONE));
    assert_false(perform("twist", MORF_NONE));
    assert_memory_equal(&layout, &saved, sizeof saved);
}

static void starting_stops_only_the_tracks_of_its_own_objects(void **state)
{
    (void)state;
    assert_true(perform("sway", LEFT));
    assert_true(perform("sway", RIGHT));
    arena_advance(&layout, 5);
    assert_true(perform("lift", LEFT));
    arena_advance(&layout, 20);
    assert_at(LEFT, 25, 0);
    assert_at(LEFT_LEG, 30, -20);
    assert_at(ARENA_OBJECT_LEG_of_RIGHT, 50, 0);

    arena_stop_performing(&layout, NULL, RIGHT);
    arena_advance(&layout, 5);
    assert_at(LEFT, 30, 0);
    assert_at(RIGHT, 25, 0);
    arena_stop_performing(&layout, morf_bank_action(&bank, "sway"), MORF_NONE);
    assert_false(arena_performing(&layout, NULL, MORF_NONE));
}

static bool answer(void *data, unsigned call)
{
    ++*(int *)data;
    morf_place ball = arena_where(&layout, BALL);
    if (call == ARENA_CALL_GO) {
        assert_string_equal(arena_asked(&layout), "go");
        if (ball.x == MORF_FIXED(4))
            saved = layout;
        return ball.x >= MORF_FIXED(4);
    }
    assert_int_equal(call, (unsigned)MORF_NONE);
    assert_string_equal(arena_asked(&layout), "unheard of");
    return ball.y >= MORF_FIXED(3);
}

static void calls_are_asked_by_name_and_no_signal_is_lost(void **state)
{
    (void)state;
    int asked = 0;
    arena_answer(&layout, answer, &asked);
    assert_true(perform("roll", MORF_NONE));
    arena_advance(&layout, 100);
    assert_int_equal(asked, 7);
    assert_null(arena_asked(&layout));
    assert_false(arena_overflowed(&layout));
    assert_int_equal(heard, 42);
    assert_heard(0, MORF_EVENT_ACTION_END, MORF_NO_ID, "roll");
    for (size_t i = 1; i <= 40; i++) {
        assert_heard(i, MORF_EVENT_SIGNAL, i % 2 ? ARENA_SIGNAL_HIT : MORF_NO_ID,
                     i % 2 ? "hit" : "new");
        assert_int_equal(events[i].tick, 7);
    }
    assert_int_equal(events[41].tick, 12);

    /* The copy that the asker made finishes its tick. */
    heard = 0;
    arena_restore(&layout, &saved);
    arena_advance(&layout, 100);
    assert_int_equal(heard, 42);
    assert_int_equal(events[41].tick, 12);
}

static void a_seek_leaves_loaded_actions_where_they_are(void **state)
{
    (void)state;
    assert_true(perform("roll", MORF_NONE));
    arena_seek(&layout, ARENA_ACTION_KNOWN, 50);
    assert_at(BALL, 0, 0);
    arena_advance(&layout, 2);
    assert_at(BALL, 2, 0);
    assert_true(arena_busy(&layout));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_action_finds_everything_by_name_inside_its_instance, start),
        cmocka_unit_test_setup(a_components_action_serves_any_instance, start),
        cmocka_unit_test_setup(a_refusal_changes_nothing, start),
        cmocka_unit_test_setup(starting_stops_only_the_tracks_of_its_own_objects, start),
        cmocka_unit_test_setup(calls_are_asked_by_name_and_no_signal_is_lost, start),
        cmocka_unit_test_setup(a_seek_leaves_loaded_actions_where_they_are, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
