/* Whole games of examples/game, played by a program. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "orchard.h"

enum { FRAME = 5, FRAMES_A_MINUTE = 3600, SEEDS = 8 };

/* Runs under the lowest thing that is still above the basket, of the burrs or of the fruit. */
static int chase(const orchard *game, bool burrs)
{
    int target = game->x, lowest = 0;
    for (unsigned twig = 0; twig < ORCHARD_TWIGS; twig++) {
        morf_place place = game_where(&game->layout, GAME_OBJECT_FRUIT0 + twig);
        int y = place.y / MORF_FIXED(1);
        if (place.visible && (game->kinds[twig] == ORCHARD_BURR) == burrs && y > lowest &&
            y < 330) {
            lowest = y;
            target = place.x / MORF_FIXED(1);
        }
    }
    return (target > game->x + 10) - (target < game->x - 10);
}

static void play(orchard *game, int frames, bool burrs)
{
    for (int frame = 0; frame < frames && game->lives; frame++)
        orchard_advance(game, FRAME, chase(game, burrs));
}

static void nothing_happens_before_the_start(void **state)
{
    (void)state;
    orchard game;
    orchard_open(&game, 1);
    for (int frame = 0; frame < 600; frame++)
        orchard_advance(&game, FRAME, 1);
    assert_int_equal(game.drops, 0);
    assert_int_equal(game.x, GAME_SCREEN_WIDTH / 2);
}

static void chasing_fruit_scores_with_a_chain(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        orchard game;
        orchard_open(&game, seed);
        orchard_start(&game);
        play(&game, FRAMES_A_MINUTE / 4, false);
        assert_true(game.score > game.drops);
        assert_false(game_overflowed(&game.layout));
    }
}

static void burrs_end_the_game_and_another_can_start(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        orchard game;
        orchard_open(&game, seed);
        orchard_start(&game);
        play(&game, FRAMES_A_MINUTE / 6, false);
        play(&game, FRAMES_A_MINUTE, true);
        assert_int_equal(game.lives, 0);
        assert_true(game_playing(&game.layout, GAME_ACTION_OVER));

        int score = game.score;
        orchard_advance(&game, 3 * MORF_TICKS_PER_SECOND, 0);
        assert_int_equal(game.score, score);
        assert_int_equal(game.lives, 0);

        orchard_start(&game);
        orchard_advance(&game, FRAME, 0);
        assert_int_equal(game.lives, ORCHARD_LIVES);
        assert_int_equal(game.score, 0);
        assert_int_equal(game.best, score);
        assert_int_equal(game_clip(&game.layout, GAME_OBJECT_HEDGEHOG), GAME_CLIP_IDLE_of_HEDGEHOG);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_happens_before_the_start),
        cmocka_unit_test(chasing_fruit_scores_with_a_chain),
        cmocka_unit_test(burrs_end_the_game_and_another_can_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
