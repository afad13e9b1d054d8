/* Flipbooks and banks, through the generated API. */
#include <stdio.h>

#include "banked_rival.h"
#include "characters.h"
#include "support/suite.h"

enum { PLAYER = CHARACTERS_OBJECT_PLAYER };

static characters_layout layout;
static morf_prim prims[CHARACTERS_MAX_PRIMS + BANKED_RIVAL_MAX_PRIMS];
static morf_bank bank;
static morf_event last_event;

static void hear(void *data, const morf_event *event)
{
    (void)data;
    last_event = *event;
}

static int start(void **state)
{
    (void)state;
    static _Alignas(MORF_BANK_ALIGNMENT) uint8_t bytes[1 << 16];
    FILE *file = fopen(BUILD_DIR "/tests/scripts/code/banked_rival.bank", "rb");
    if (!file)
        return -1;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    characters_init(&layout);
    characters_listen(&layout, hear, NULL);
    return morf_bank_open(&bank, bytes, size) == MORF_BANK_OK ? 0 : -1;
}

static void assert_showing(unsigned clip, unsigned cel)
{
    assert_int_equal(characters_clip(&layout, PLAYER), clip);
    assert_int_equal(characters_cel(&layout, PLAYER), cel);
}

static void a_locked_clip_refuses_requests_until_it_ends(void **state)
{
    (void)state;
    characters_advance(&layout, 35);
    assert_showing(CHARACTERS_CLIP_IDLE_of_HERO, 1);
    assert_true(characters_request_clip(&layout, PLAYER, CHARACTERS_CLIP_PUNCH_of_HERO));
    characters_advance(&layout, 3);
    assert_false(characters_request_clip(&layout, PLAYER, CHARACTERS_CLIP_FALL_of_HERO));
    assert_showing(CHARACTERS_CLIP_PUNCH_of_HERO, 1);
    assert_true(characters_restart_clip(&layout, PLAYER));
    assert_showing(CHARACTERS_CLIP_PUNCH_of_HERO, 0);

    characters_advance(&layout, 16);
    assert_showing(CHARACTERS_CLIP_IDLE_of_HERO, 0);
    assert_int_equal(last_event.tick, 45);
    assert_int_equal(last_event.kind, MORF_EVENT_CLIP_END);
    assert_int_equal(last_event.id, PLAYER);
    assert_int_equal(last_event.clip, CHARACTERS_CLIP_PUNCH_of_HERO);
}

static void only_force_brings_back_the_vanished(void **state)
{
    (void)state;
    assert_true(characters_force_clip(&layout, PLAYER, CHARACTERS_CLIP_FALL_of_HERO));
    characters_advance(&layout, 5);
    assert_int_equal(characters_draw(&layout, prims), 0);
    assert_false(characters_busy(&layout));
    assert_false(characters_where(&layout, PLAYER).visible);
    assert_false(characters_request_clip(&layout, PLAYER, CHARACTERS_CLIP_IDLE_of_HERO));
    assert_true(characters_force_clip(&layout, PLAYER, CHARACTERS_CLIP_IDLE_of_HERO));
    assert_true(characters_busy(&layout));
    assert_int_equal(characters_draw(&layout, prims), 1);
}

static void what_is_not_there_is_refused(void **state)
{
    (void)state;
    assert_false(characters_force_clip(&layout, CHARACTERS_OBJECT_ROCK, 0));
    assert_false(characters_force_clip(&layout, PLAYER, 3));
    assert_null(characters_flipbook(&layout, CHARACTERS_FLIPBOOKS));
    assert_false(characters_set_flipbook(&layout, PLAYER, NULL));
    assert_int_equal(characters_draw(&layout, prims), 0);
}

static void fall_after_punching(void *data, const morf_event *event)
{
    if (event->clip == CHARACTERS_CLIP_PUNCH_of_HERO)
        characters_force_clip(data, event->id, CHARACTERS_CLIP_FALL_of_HERO);
    last_event = *event;
}

static void a_handler_starts_a_clip_on_its_own_tick(void **state)
{
    (void)state;
    characters_listen(&layout, fall_after_punching, &layout);
    characters_force_clip(&layout, PLAYER, CHARACTERS_CLIP_PUNCH_of_HERO);
    characters_advance(&layout, 100);
    assert_int_equal(last_event.clip, CHARACTERS_CLIP_FALL_of_HERO);
    assert_int_equal(last_event.tick, 12);
}

static bool is_in_bank(const morf_prim *prim)
{
    return (uintptr_t)prim->image - (uintptr_t)bank.bytes < bank.size;
}

static void a_layout_shows_nothing_until_it_has_its_bank(void **state)
{
    (void)state;
    const morf_bank empty = {0};
    banked_rival_layout rival;
    banked_rival_art art;
    banked_rival_init(&rival);
    banked_rival_set_texture_sign(&rival, BANKED_RIVAL_TEXTURE_BAR);
    banked_rival_advance(&rival, 9);
    assert_int_equal(banked_rival_draw(&rival, prims), 0);
    assert_null(banked_rival_texture(&rival, BANKED_RIVAL_TEXTURE_BAR));
    assert_false(banked_rival_open_art(&art, &empty));

    assert_true(banked_rival_open_art(&art, &bank));
    banked_rival_use_art(&rival, &art);
    assert_true(banked_rival_changed(&rival));
    assert_int_equal(banked_rival_draw(&rival, prims), 2);
    assert_true(is_in_bank(&prims[0]) && is_in_bank(&prims[1]));

    const morf_flipbook *hero = characters_flipbook(&layout, CHARACTERS_FLIPBOOK_HERO);
    assert_true(banked_rival_set_flipbook(&rival, BANKED_RIVAL_OBJECT_BOSS, hero));
    assert_int_equal(banked_rival_draw(&rival, prims), 2);
    assert_false(is_in_bank(&prims[0]));
}

static void a_flipbook_from_a_bank_plays_in_any_layout(void **state)
{
    (void)state;
    characters_force_clip(&layout, PLAYER, CHARACTERS_CLIP_PUNCH_of_HERO);
    assert_true(characters_set_flipbook(&layout, PLAYER, morf_bank_flipbook(&bank, "rival")));
    assert_showing(0, 0);
    characters_advance(&layout, 6);
    assert_showing(0, 1);
    assert_int_equal(characters_draw(&layout, prims), 1);
    assert_true(is_in_bank(&prims[0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_locked_clip_refuses_requests_until_it_ends, start),
        cmocka_unit_test_setup(only_force_brings_back_the_vanished, start),
        cmocka_unit_test_setup(what_is_not_there_is_refused, start),
        cmocka_unit_test_setup(a_handler_starts_a_clip_on_its_own_tick, start),
        cmocka_unit_test_setup(a_layout_shows_nothing_until_it_has_its_bank, start),
        cmocka_unit_test_setup(a_flipbook_from_a_bank_plays_in_any_layout, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
