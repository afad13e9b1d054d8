/* Actions, inputs and tests in the model, and who may own what. */
#include "support/loading.h"
#include "support/suite.h"

static const struct track *with_steps(struct studio *studio, const char *steps)
{
    const char *text =
        "action \"a\" track \"o\" @ trend actend action \"b\" actend obj \"o\" spin\n"
        "status \"o\" mode first endmode mode m endmode endstat";
    return good_script(studio, studio_replace(studio, text, "@", steps))->actions.at[0].tracks.at;
}

static void steps_of_no_time_are_simplified(void **state)
{
    const struct track *track = with_steps(*state, "wait 0 morf 0 m left ease in wait 1ms");
    assert_int_equal(track->steps.count, 1);
    assert_int_equal(track->steps.at[0].kind, STEP_SET);
    assert_int_equal(track->steps.at[0].target, 1);
    assert_null(track->steps.at[0].ease);
}

static void morf_options_are_kept(void **state)
{
    const struct step *steps =
        with_steps(
            *state,
            "morf 5 m morf 6 m ease out direct morf 7 m ease steps 3 morf 8 m ease (.1, -2, .3, 4)")
            ->steps.at;
    assert_int_equal(steps[0].turning, TURN_RIGHT);
    assert_null(steps[0].ease);
    assert_int_equal(steps[1].turning, TURN_DIRECT);
    assert_true(steps[1].ease->x1 == 0 && steps[1].ease->x2 == 0.58);
    assert_int_equal(steps[2].ease->steps, 3);
    assert_true(steps[3].ease->y1 == -2 && steps[3].ease->x2 == .3 && steps[3].ease->y2 == 4);
}

static void the_ends_of_a_repeat_point_at_each_other(void **state)
{
    const struct track *track =
        with_steps(*state, "repeat repeat 3 set m endrepeat wait 1 endrepeat");
    const struct step *steps = track->steps.at;
    assert_int_equal(track->steps.count, 6);
    assert_true(steps[0].count == 0 && steps[0].target == 5 && steps[5].target == 0);
    assert_true(steps[1].count == 3 && steps[1].target == 3 && steps[3].target == 1);
    assert_int_equal(steps[3].kind, STEP_END_REPEAT);
}

static void moves_keep_what_they_leave_out(void **state)
{
    const struct move *move =
        with_steps(*state,
                   "move until z vel 2 z acc 3 at 1 angle bounce .5 until angle 20000 then \"b\"\n"
                   "until time 0 until call \"c\" endmove")
            ->steps.at[0]
            .move;
    const struct motion *z = &move->motions.at[0], *angle = &move->motions.at[1];
    assert_int_equal(z->channel, CHANNEL_DEPTH);
    assert_true(z->has_at && z->at == 1 && !z->has_vel && z->has_acc && z->acc == 3);
    assert_true(angle->has_bounce && angle->bounce == .5 && !angle->has_acc);
    const struct until *untils = move->untils.at;
    assert_true(untils[0].kind == UNTIL_SPEED && untils[0].value == 2 && untils[0].then == NONE);
    assert_true(untils[1].kind == UNTIL_POSITION && untils[1].then == 1);
    assert_true(untils[2].kind == UNTIL_TIME && untils[2].ticks == 1);
    assert_true(untils[3].kind == UNTIL_CALL && untils[3].call == 0);
}

static void layers_come_in_the_order_of_first_mention(void **state)
{
    const struct script *script = good_script(
        *state,
        "obj \"o\" box action \"a\" layer \"fx\" locked then \"c\" actend action \"b\" actend\n"
        "action \"c\" loop layer \"fx\" track \"o\" wait 1 trend actend action \"d\" layer "
        "\"main\" actend");
    assert_int_equal(script->layers.count, 2);
    assert_string_equal(script->layers.at[1], "main");
    const struct action *actions = script->actions.at;
    assert_true(actions[0].locked && actions[0].then == 2 && actions[1].then == NONE);
    assert_true(actions[2].then == 2 && actions[2].layer == 0 && actions[3].layer == 1);
}

static const struct pair {
    const char *kind, *one, *other, *shared; /* NULL if they have no property in common */
} PAIRS[] = {
    {"line", "vertex 0 (1, 1)", "vertex 1 (1, 1)", NULL},
    {"line", "color 0 {0,0,0,128}", "color 1 {0,0,0,128}", NULL},
    {"line", "vertex 0 (1, 1) (2, 2)", "vertex 1 (1, 1)", "the x of vertex 1"},
    {"box", "color 0 {0,0,0,128}", "color 1 {0,0,0,128}", "the colour of"},
    {"box", "hide", "show", "the visibility"},
    {"box", "blend add", "alpha Cs Cd FIX Cd 3", "the blend"},
    {"box", "shade off", "shade gloss", "the shade"},
    {"spin", "angle 1 depth 1", "xangle 1 vertex 0 (1, 1)", NULL},
    {"sprite", "uv 0 0", "uvsize 1 1", NULL},
    {"sprite", "texoff", "uv 0 0", "the uv of"},
    {"sprite", "tex \"a\"", "texoff", "the texture"},
    {"sprite", "tex \"a\"", "size 1 1 palette \"b\" flip x", NULL},
};

static struct script *with_pair(struct studio *studio, const struct pair *pair, const char *users)
{
    return try_script(
        studio,
        arena_printf(&studio->arena,
                     "obj \"o\" %s status \"o\" mode a %s endmode mode b %s endmode endstat\n%s",
                     pair->kind, pair->one, pair->other, users));
}

static void a_property_has_one_owner(void **state)
{
    static const char *const users[] = {
        "action \"x\" track \"o\" set a trend actend action \"y\" layer \"l\" track \"o\" morf 1 b "
        "trend actend",
        "action \"x\" track \"o\" set a trend actend input \"i\" bind \"o\" 0 b endinput",
        "input \"i\" bind \"o\" 0 a endinput input \"j\" bind \"o\" 0 b endinput",
    };
    write_sample_art(*state);
    for (size_t i = 0; i < COUNT_OF(PAIRS) * COUNT_OF(users); i++) {
        const struct pair *pair = &PAIRS[i / COUNT_OF(users)];
        assert_int_equal(with_pair(*state, pair, users[i % COUNT_OF(users)]) == NULL,
                         pair->shared != NULL);
        if (pair->shared)
            assert_said(*state, pair->shared);
        assert_sound(*state);
    }
}

static void tracks_that_share_a_property_are_marked(void **state)
{
    write_sample_art(*state);
    for (const struct pair *pair = PAIRS; pair < PAIRS + COUNT_OF(PAIRS); pair++) {
        const struct script *script =
            with_pair(*state, pair,
                      "action \"x\" track \"o\" set a trend track \"o\" wait 1 trend track \"o\" "
                      "set b trend actend\n"
                      "action \"y\" track \"o\" set a set b trend actend");
        const struct track *tracks = script->actions.at[0].tracks.at;
        assert_int_equal(tracks[0].shares, pair->shared != NULL);
        assert_int_equal(tracks[2].shares, pair->shared != NULL);
        assert_false(tracks[1].shares || script->actions.at[1].tracks.at[0].shares);
        if (pair->shared)
            assert_said(*state, "the later one wins");
        assert_sound(*state);
    }
}

static void the_program_owns_what_is_exposed(void **state)
{
    static const char set_b[] = "action \"x\" track \"o\" set b trend actend";
    static const struct pair pairs[] = {
        {"lstrip vertex 3 expose position", "", "vertex 2 (0, 0)", "the x of vertex 2"},
        {"line expose color", "", "color 1 {0,0,0,128}", "the colour of vertex 1"},
        {"zoom expose tex", "", "uvsize 1 1", "the uvsize"},
        {"spin expose tex position color visible", "vertex 0 (1, 1) hide", "size 1 1 depth 1",
         NULL},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_int_equal(with_pair(*state, &pairs[i], set_b) == NULL, pairs[i].shared != NULL);
        if (pairs[i].shared)
            assert_said(*state, pairs[i].shared);
    }
}

static void a_move_owns_x_and_y_apart(void **state)
{
    const char *text =
        "obj \"o\" point action \"a\" track \"o\" move x vel 1 endmove trend actend\n"
        "action \"b\" layer \"l\" track \"o\" move y vel 1 endmove trend actend";
    assert_int_equal(good_script(*state, text)->layers.count, 2);
    assert_refused(*state, studio_replace(*state, text, "move y", "move x"), "sets the x of \"o\"");
}

static void stops_get_the_same_channels(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state, "obj \"o\" sprite status \"o\" mode none texoff blend add vertex 0 (7, 0) endmode\n"
                "mode some tex \"a\" uv 2 0 alpha Cs 0 FIX Cd 9 vertex 0 (0, 0) endmode endstat\n"
                "input \"i\" start -5 chase 1s bind \"o\" -2147483648 none 0 some 2147483647 none "
                "endinput");
    const struct input *input = script->inputs.at;
    assert_true(input->start == -5 && input->chase == 300);
    const struct stop *stops = input->binds.at[0].stops.at;
    assert_true(stops[0].value == INT32_MIN && stops[1].mode == 1 && stops[2].value == INT32_MAX);
    const struct mode *modes = script->objects.at[0].modes.at;
    for (size_t i = 0; i < 3; i += 2) {
        assert_int_equal(modes[stops[i].mode].settings.count, modes[1].settings.count);
        assert_value(value_in(script, 0, stops[i].mode, CHANNEL_TEXTURE), -1);
        assert_value(value_in(script, 0, stops[i].mode, CHANNEL_U), 2);
        assert_value(value_in(script, 0, stops[i].mode, CHANNEL_FIX), 9);
        assert_value(value_in(script, 0, stops[i].mode, CHANNEL_X), 7);
    }
    assert_null(mode_setting(&modes[0], CHANNEL_FIX));
}

static void every_cue_is_resolved(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state,
        "test \"t\" play \"b\" request \"b\" stop \"b\" seek \"b\" 7 wait 7 input \"j\" 7 clip "
        "\"o\" \"y\"\n"
        "request clip \"o\" \"y\" raise \"d\" lower \"d\" set \"o\" hidden expect \"o\" at (1, 2) "
        "expect \"o\" "
        "visible\n"
        "expect \"o\" hidden expect \"o\" tex \"a\" expect \"t\" string \"s\" expect \"o\" color "
        "{1,2,3,4}\n"
        "expect \"o\" size 1 2 expect input \"j\" 7 expect pixel (1, 2) \"#fff\"\n"
        "expect playing \"b\" expect done expect signal \"d\" expect picture \"p.png\" endtest\n"
        "font \"f\" \"font.fnt\" obj \"t\" text chars 1 obj \"o\" sprite clips \"f\" expose "
        "visible\n"
        "flipbook \"f\" clip \"x\" cel \"a\" 1 endclip clip \"y\" cel \"a\" 1 endclip endbook\n"
        "input \"i\" endinput input \"j\" endinput action \"a\" actend\n"
        "action \"b\" track \"o\" signal \"c\" signal \"d\" move until call \"c\" until call \"d\" "
        "endmove trend actend");
    /* The other kinds need touch, a resizable screen or a bank, and have tests of their own. */
    struct cue cues[CUE_EXPECT_PICTURE + 1] = {0};
    const struct cue *next = script->tests.at[0].cues.at;
    assert_int_equal(script->tests.at[0].cues.count, 24);
    for (enum cue_kind kind = 0; kind <= CUE_EXPECT_PICTURE; kind++) {
        if (cue_is_gesture(kind) || kind == CUE_SCREEN || kind == CUE_PERFORM ||
            kind == CUE_EXPECT_FOCUS)
            continue;
        bool has_target = kind != CUE_WAIT && kind != CUE_EXPECT_DONE &&
                          kind != CUE_EXPECT_PICTURE && kind != CUE_EXPECT_PIXEL;
        cues[kind] = *next++;
        assert_int_equal(cues[kind].kind, kind);
        assert_int_equal(cues[kind].target, has_target ? kind != CUE_EXPECT_STRING : NONE);
    }
    assert_true(cues[CUE_SEEK].value == 7 && cues[CUE_WAIT].value == 7 &&
                cues[CUE_INPUT].value == 7);
    assert_true(cues[CUE_CLIP].value == 1 && cues[CUE_REQUEST_CLIP].value == 1);
    assert_true(cues[CUE_EXPECT_AT].numbers[1] == 2 && cues[CUE_EXPECT_COLOR].numbers[3] == 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(steps_of_no_time_are_simplified),
        STUDIO_TEST(morf_options_are_kept),
        STUDIO_TEST(the_ends_of_a_repeat_point_at_each_other),
        STUDIO_TEST(moves_keep_what_they_leave_out),
        STUDIO_TEST(layers_come_in_the_order_of_first_mention),
        STUDIO_TEST(a_property_has_one_owner),
        STUDIO_TEST(tracks_that_share_a_property_are_marked),
        STUDIO_TEST(the_program_owns_what_is_exposed),
        STUDIO_TEST(a_move_owns_x_and_y_apart),
        STUDIO_TEST(stops_get_the_same_channels),
        STUDIO_TEST(every_cue_is_resolved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
