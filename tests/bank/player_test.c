/* The flipbook player, on tables like those of generated code and on the same flipbook in a bank.
 */
#include "bank/bank.h"
#include "morf_bank.h"
#include "morf_pen.h"
#include "support/studio.h"
#include "support/suite.h"

enum { IDLE, PUNCH, CHEER, LOSE, BURST, CLIP_COUNT };

static const morf_texture textures[] = {{.width = 8, .height = 4, .id = 0},
                                        {.width = 3, .height = 5, .id = 1},
                                        {.width = 1, .height = 1, .id = 2}};

static const morf__cel cels[] = {
    {&textures[0], 2, 0, 0},
    {&textures[1], 1, 0, 0},
    {&textures[1], 1, MORF_FIXED(-4), MORF_FIXED(0.5)},
    {&textures[2], 2, 0, 0},
    {&textures[0], 1, 0, 0},
    {&textures[1], 1, 0, 0},
    {&textures[2], 1, 0, 0},
    {&textures[2], 2, 0, 0},
    {&textures[1], 2, 0, 0},
};

static const morf__clip_row clips[] = {
    [IDLE] = {0, 2, 0, 0, MORF__ENDING_LOOP, false},
    [PUNCH] = {2, 2, 0, 0, MORF__ENDING_END, true},
    [CHEER] = {4, 3, 1, 3, MORF__ENDING_LOOP, false},
    [LOSE] = {7, 1, 0, 0, MORF__ENDING_STOP, true},
    [BURST] = {8, 1, 0, 0, MORF__ENDING_VANISH, false},
};

static const morf__flipbook_table hero = {{MORF__FLIPBOOK_IN_CODE}, CLIP_COUNT, clips, cels};

static morf__player playing(unsigned clip)
{
    morf__player player;
    morf__player_start(&player, &hero.book);
    assert_true(morf__player_force(&player, clip));
    return player;
}

/* A tick at a time: the texture shown or '-', and '|' where a clip ends. */
static void assert_shows(morf__player *player, const char *wanted)
{
    for (; *wanted; wanted++) {
        morf__shown_cel cel;
        assert_int_equal(morf__player_show(player, 0, &cel) ? '0' + cel.texture.id : '-', *wanted);
        assert_int_equal(morf__player_run(player, 1) == MORF__CLIP_ENDED, wanted[1] == '|');
        wanted += wanted[1] == '|';
    }
}

static void each_ending_does_what_it_says(void **state)
{
    (void)state;
    const char *shows[] = {"001001001", "122|001001", "0121212|001", "22|2222", "11|----"};
    for (unsigned clip = 0; clip < CLIP_COUNT; clip++) {
        morf__player player = playing(clip);
        assert_int_equal(morf__player_clip(&player), clip);
        assert_shows(&player, shows[clip]);
        assert_int_equal(morf__player_due(&player) == MORF_NEVER, clip >= LOSE);
    }
}

static void forcing_the_present_clip_restarts_it_with_all_its_loops(void **state)
{
    (void)state;
    morf__player player = playing(CHEER);
    assert_shows(&player, "0121");
    assert_int_equal(morf__player_cel(&player), 2);
    assert_true(morf__player_force(&player, morf__player_clip(&player)));
    assert_shows(&player, "0121212|0");
}

static void requests_wait_for_locked_clips_and_never_end_a_vanishing(void **state)
{
    (void)state;
    morf__player player = playing(LOSE);
    assert_false(morf__player_request(&player, BURST));
    assert_shows(&player, "22|");
    assert_false(morf__player_request(&player, CLIP_COUNT));
    assert_true(morf__player_request(&player, BURST));
    assert_true(morf__player_request(&player, BURST));
    assert_shows(&player, "11|-");
    assert_false(morf__player_request(&player, IDLE));
    assert_true(morf__player_force(&player, PUNCH));
    assert_shows(&player, "122|");
}

static void flip_mirrors_about_the_origin(void **state)
{
    (void)state;
    morf__player player = playing(PUNCH);
    for (unsigned flip = 0; flip < 4; flip++) {
        morf__shown_cel cel;
        assert_true(morf__player_show(&player, flip, &cel));
        assert_int_equal(cel.x0, flip & MORF_FLIP_X ? MORF_FIXED(1) : MORF_FIXED(-4));
        assert_int_equal(cel.y0, flip & MORF_FLIP_Y ? MORF_FIXED(-5.5) : MORF_FIXED(0.5));
        assert_true(cel.x1 - cel.x0 == MORF_FIXED(3) && cel.y1 - cel.y0 == MORF_FIXED(5));
    }
}

static void a_player_is_small_and_may_have_no_flipbook(void **state)
{
    (void)state;
    morf__player player = playing(PUNCH);
    morf__player_start(&player, NULL);
    assert_in_range(sizeof player, 1, 16);
    assert_memory_equal(&player, &(morf__player){0}, sizeof player);
    assert_false(morf__player_force(&player, 0) || morf__player_request(&player, 0));
    assert_int_equal(morf__player_clip(&player) + morf__player_cel(&player), 0);
    assert_shows(&player, "--");
}

static const morf_flipbook *hero_in_a_bank(struct studio *studio)
{
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        studio_add(studio, picture_new(&studio->arena, textures[i].width, textures[i].height));
    struct flipbook *book = APPEND(&studio->arena, studio->art.flipbooks);
    book->name = "hero";
    for (const morf__clip_row *row = clips; row < clips + CLIP_COUNT; row++) {
        struct clip clip = {"", .ending = row->ending, row->loops, row->loop_from, row->locked};
        for (const morf__cel *cel = cels + row->first; cel < cels + row->first + row->count; cel++)
            *APPEND(&studio->arena, clip.cels) =
                (struct cel){cel->texture->id, cel->ticks, cel->x / 65536.0, cel->y / 65536.0};
        *APPEND(&studio->arena, book->clips) = clip;
    }
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    struct buffer bytes = bank_write(&studio->arena, &studio->art, NO_ACTIONS);
    morf_bank bank;
    assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_OK);
    return morf_bank_flipbook(&bank, "hero");
}

static void a_bank_plays_as_code_does_however_time_is_cut(void **state)
{
    morf__player stepping = playing(IDLE), leaping;
    morf__player_start(&leaping, hero_in_a_bank(*state));
    assert_int_equal(morf_bank_clip(&hero.book, ""), MORF_NO_CLIP);
    for (uint32_t round = 0, seed = 1; round < 5000; round++) {
        unsigned clip = random_next(&seed) % (CLIP_COUNT + 1), ends = 0;
        bool (*ask)(morf__player *, unsigned) =
            round % 4 ? morf__player_request : morf__player_force;
        assert_int_equal(ask(&stepping, clip), ask(&leaping, clip));
        morf_ticks time = random_next(&seed) % 10;
        for (morf_ticks tick = 0; tick < time; tick++)
            ends += morf__player_run(&stepping, 1) == MORF__CLIP_ENDED;
        for (morf_ticks leap; time; time -= leap) {
            leap = morf__player_due(&leaping) < time ? morf__player_due(&leaping) : time;
            ends -= morf__player_run(&leaping, leap) == MORF__CLIP_ENDED;
        }
        morf__shown_cel a = {0}, b = {0};
        assert_int_equal(ends, 0);
        assert_int_equal(morf__player_due(&stepping), morf__player_due(&leaping));
        assert_int_equal(morf__player_show(&stepping, round % 3, &a),
                         morf__player_show(&leaping, round % 3, &b));
        assert_true(a.texture.id == b.texture.id && a.x0 == b.x0 && a.y1 == b.y1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ending_does_what_it_says),
        cmocka_unit_test(forcing_the_present_clip_restarts_it_with_all_its_loops),
        cmocka_unit_test(requests_wait_for_locked_clips_and_never_end_a_vanishing),
        cmocka_unit_test(flip_mirrors_about_the_origin),
        cmocka_unit_test(a_player_is_small_and_may_have_no_flipbook),
        STUDIO_TEST(a_bank_plays_as_code_does_however_time_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
