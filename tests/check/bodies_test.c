/* Objects with bodies, and the lines that came with them. */
#include <sys/stat.h>

#include "base/buffer.h"
#include "support/loading.h"
#include "support/suite.h"

static void nesting_gives_parents_in_the_order_of_the_text(void **state)
{
    studio_write_text(*state, "more.morf", "y 2 obj \"c\" point {}");
    const struct script *script = good_script(
        *state,
        "obj \"a\" empty { x 1 obj \"b\" empty { include \"more.morf\" } obj \"d\" box {} }\n"
        "obj \"e\" box parent \"c\" {}");
    const size_t parents[] = {NONE, 0, 1, 0, 2};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        assert_int_equal(script->objects.at[i].name[0], 'a' + i);
        assert_int_equal(script->objects.at[i].parent, parents[i]);
        assert_string_equal(script->objects.at[i].modes.at[0].name, "rest");
    }
    assert_value(value_in(script, 1, 0, CHANNEL_Y), 2);
}

static void a_bare_name_ends_at_the_brace(void **state)
{
    const struct script *script = good_script(
        *state, "input \"i\" endinput\n"
                "obj \"a\" box {for k 1 2 mode m${k} x $k endmode endfor follow \"i\" 0 m1 9 m2}");
    assert_string_equal(script->objects.at[0].modes.at[2].name, "m2");
    assert_int_equal(script->inputs.at[0].binds.at[0].stops.at[1].mode, 2);
}

static void a_line_takes_the_reftri_above_it(void **state)
{
    static const morf_color palette[] = {{255, 0, 0, 128}};
    write_sample_art(*state);
    assert_int_equal(mkdir(studio_path(*state, "sub"), 0777), 0);
    studio_write_png(*state, "sub/a.png", studio_sketch(*state, palette, 1, "00000"));
    const struct script *script = good_script(
        *state, "obj \"o\" sprite { mode early tex \"a\" endmode\n"
                "obj \"inner\" sprite { reftri sub} tex \"a\" }\n"
                "obj \"after\" sprite status \"after\" mode m tex \"a\" endmode endstat");
    assert_value(value_in(script, 0, 1, CHANNEL_WIDTH), 3);
    assert_value(value_in(script, 0, 0, CHANNEL_WIDTH), 5);
    assert_value(value_in(script, 2, 0, CHANNEL_WIDTH), 5);
}

static void rest_is_narrowed_for_each_track(void **state)
{
    const struct script *script = good_script(
        *state, "obj \"o\" sprite { at (1, 2) alpha Cs 0 FIX Cd 9\n"
                "mode a x 5 hide endmode mode b blend add endmode }\n"
                "action \"p\" track \"o\" set a repeat 2 morf 5 rest endrepeat trend actend\n"
                "action \"q\" track \"o\" set rest set a trend actend\n"
                "action \"r\" layer \"l\" track \"o\" set b set rest trend actend");
    const struct action *actions = script->actions.at;
    size_t first = actions[0].tracks.at[0].steps.at[2].target;
    assert_int_equal(script->objects.at[0].modes.at[first].settings.count, 2);
    assert_value(value_in(script, 0, first, CHANNEL_X), 1);
    assert_value(value_in(script, 0, first, CHANNEL_VISIBLE), 1);
    assert_int_equal(actions[1].tracks.at[0].steps.at[0].target, first);
    assert_value(value_in(script, 0, actions[2].tracks.at[0].steps.at[1].target, CHANNEL_FIX), 9);
}

static void a_colour_is_converted_for_what_it_is_drawn_with(void **state)
{
    static const struct {
        const char *object;
        double red, green, alpha;
        bool blends;
    } cases[] = {
        {"sprite { color \"#F80\" }", 255, 136, 128, false},
        {"sprite { color \"#f808\" blend off }", 255, 136, 68, true},
        {"sprite { color 3 \"#ff8000ff\" tex \"a\" }", 128, 64, 128, false},
        {"sprite { color \"#ff800000\" mode m tex \"a\" endmode }", 128, 64, 0, true},
        {"sprite { color \"#ff8000\" texoff mode m tex \"a\" endmode }", 255, 128, 128, false},
        {"sprite expose tex { color \"#ff8000\" }", 128, 64, 128, false},
        {"sprite { color {255, 128, 0, 64} tex \"a\" }", 255, 128, 64, false},
        {"text { color \"#ff8000\" } font \"f\" \"font.fnt\"", 128, 64, 128, true},
    };
    struct studio *studio = *state;
    write_sample_art(studio);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct script *script =
            good_script(studio, arena_printf(&studio->arena, "obj \"o\" %s", cases[i].object));
        assert_value(value_in(script, 0, 0, CHANNEL_RED), cases[i].red);
        assert_value(value_in(script, 0, 0, CHANNEL_GREEN), cases[i].green);
        assert_value(value_in(script, 0, 0, CHANNEL_ALPHA), cases[i].alpha);
        assert_value(starting_value(script->objects.at, CHANNEL_BLEND),
                     (cases[i].blends ? MORF_BLEND_NORMAL : MORF_BLEND_OFF));
    }
}

static void a_texture_gives_the_side_that_no_line_does(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state,
        "obj \"o\" sprite { width 9 tex \"a\" mode m tex \"b\" endmode mode w width 1 endmode }\n"
        "action \"a\" track \"o\" set m trend actend\n"
        "input \"i\" bind \"o\" 0 rest 1 w endinput");
    assert_value(value_in(script, 0, 0, CHANNEL_WIDTH), 9);
    assert_value(value_in(script, 0, 1, CHANNEL_HEIGHT), 2);
    assert_null(mode_setting(&script->objects.at[0].modes.at[1], CHANNEL_WIDTH));
}

static void a_sized_window_takes_a_corner_as_a_size(void **state)
{
    const struct script *script =
        good_script(*state, "obj \"w\" window { vertex 0 (1, 2) (11, 22) mode m width 5 endmode }");
    assert_true(is_sized_window(script->objects.at));
    assert_value(value_in(script, 0, 0, CHANNEL_WIDTH), 10);
    assert_value(value_in(script, 0, 0, CHANNEL_HEIGHT), 20);
    assert_null(mode_setting(script->objects.at[0].modes.at, channel_of_vertex(CHANNEL_X, 1)));
}

static void degrees_stand_for_any_angle(void **state)
{
    const struct script *script =
        good_script(*state, "const half -180deg obj \"o\" spin { angle 90DEG xangle $half }\n"
                            "action \"a\" track \"o\" move angle at 45deg vel 360deg acc -22.5deg\n"
                            "until angle 720deg until angle vel 0deg endmove trend actend");
    assert_value(value_in(script, 0, 0, CHANNEL_ANGLE), 1024);
    assert_value(value_in(script, 0, 0, CHANNEL_XANGLE), -2048);
    const struct move *move = script->actions.at[0].tracks.at[0].steps.at[0].move;
    assert_value(move->motions.at[0].at + move->motions.at[0].vel + move->motions.at[0].acc, 4352);
    assert_value(move->untils.at[0].value, 8192);
}

static void bodies_and_conditions_nest_only_so_deep(void **state)
{
    static const char *const openers[] = {"obj \"o\" empty {", "if 1"};
    struct studio *studio = *state;
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        struct buffer text = {.arena = &studio->arena};
        for (int depth = 0; depth < 10000; depth++)
            buffer_printf(&text, "%s\n", openers[i]);
        assert_refused(studio, buffer_text(&text), "main.morf:65:1: error");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(nesting_gives_parents_in_the_order_of_the_text),
        STUDIO_TEST(a_bare_name_ends_at_the_brace),
        STUDIO_TEST(a_line_takes_the_reftri_above_it),
        STUDIO_TEST(rest_is_narrowed_for_each_track),
        STUDIO_TEST(a_colour_is_converted_for_what_it_is_drawn_with),
        STUDIO_TEST(a_texture_gives_the_side_that_no_line_does),
        STUDIO_TEST(a_sized_window_takes_a_corner_as_a_size),
        STUDIO_TEST(degrees_stand_for_any_angle),
        STUDIO_TEST(bodies_and_conditions_nest_only_so_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
