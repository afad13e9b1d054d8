/* What objects and mode lines come to in the model. */
#include "support/loading.h"
#include "support/suite.h"

static const struct script *with_mode(struct studio *studio, const char *kind, const char *lines)
{
    return good_script(studio,
                       arena_printf(&studio->arena,
                                    "font \"f\" \"font.fnt\" obj \"o\" %s obj \"lamp\" empty\n"
                                    "status \"o\" mode m %s endmode endstat",
                                    kind, lines));
}

static void each_line_sets_its_channels_and_no_others(void **state)
{
    enum { X1 = CHANNEL_X + CHANNELS_PER_VERTEX, Y1, RED1, GREEN1, BLUE1, ALPHA1 };
    static const struct {
        const char *kind, *lines;
        size_t count;
        struct setting settings[7];
    } cases[] = {
        {"empty", "hide", 1, {{CHANNEL_VISIBLE, 0}}},
        {"window", "show vertex 1 (3, -4)", 3, {{CHANNEL_VISIBLE, 1}, {X1, 3}, {Y1, -4}}},
        {"empty",
         "opacity .5 depth 3 magni -64",
         3,
         {{CHANNEL_DEPTH, 3}, {CHANNEL_MAGNI, -64}, {CHANNEL_OPACITY, .5}}},
        {"pivot",
         "yangle 3 xangle 2 angle 1.5",
         3,
         {{CHANNEL_ANGLE, 1.5}, {CHANNEL_XANGLE, 2}, {CHANNEL_YANGLE, 3}}},
        {"point", "pri 99 cull on", 2, {{CHANNEL_PRI, 7}, {CHANNEL_CULL, 1}}},
        {"line", "color 1 {1,2,3,4}", 4, {{RED1, 1}, {GREEN1, 2}, {BLUE1, 3}, {ALPHA1, 4}}},
        {"box",
         "color 9 {1,2,3,4.5}",
         4,
         {{CHANNEL_RED, 1}, {CHANNEL_GREEN, 2}, {CHANNEL_BLUE, 3}, {CHANNEL_ALPHA, 5}}},
        {"box", "blend sub", 2, {{CHANNEL_BLEND, MORF_BLEND_SUB}, {CHANNEL_ADDALPHA, 0}}},
        {"box",
         "alpha 0 Cd Ad Cs",
         2,
         {{CHANNEL_BLEND, MORF_BLEND(MORF_ZERO, MORF_CD, MORF_AD, MORF_CS)},
          {CHANNEL_ADDALPHA, 0}}},
        {"box",
         "alpha Cs 0 FIX Cd 9 blend off",
         3,
         {{CHANNEL_BLEND, MORF_BLEND_OFF}, {CHANNEL_ADDALPHA, 0}, {CHANNEL_FIX, 9}}},
        {"box",
         "addalpha 100 255",
         4,
         {{CHANNEL_BLEND, MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS)},
          {CHANNEL_ADDALPHA, 1},
          {CHANNEL_FIX, 127.5},
          {CHANNEL_SOURCE, 100}}},
        {"box",
         "shade gloss 9 light \"lamp\"",
         3,
         {{CHANNEL_SHADE, SHADE_GLOSS}, {CHANNEL_GAIN, 9}, {CHANNEL_LIGHT, 1}}},
        {"box",
         "shade diffuse",
         3,
         {{CHANNEL_SHADE, SHADE_DIFFUSE}, {CHANNEL_GAIN, 64}, {CHANNEL_LIGHT, -1}}},
        {"spin",
         "center 3 4 size 1 2",
         4,
         {{CHANNEL_WIDTH, 1}, {CHANNEL_HEIGHT, 2}, {CHANNEL_CENTER_X, 3}, {CHANNEL_CENTER_Y, 4}}},
        {"sprite", "texoff palette off", 2, {{CHANNEL_TEXTURE, -1}, {CHANNEL_PALETTE, -1}}},
        {"sprite",
         "tex \"a\"",
         7,
         {{CHANNEL_TEXTURE, 0},
          {CHANNEL_WIDTH, 3},
          {CHANNEL_HEIGHT, 2},
          {CHANNEL_U, 0},
          {CHANNEL_V, 0},
          {CHANNEL_U_SIZE, 1},
          {CHANNEL_V_SIZE, 1}}},
        {"zoom",
         "tex \"a\" uv 2 3 uvsize -1 4",
         5,
         {{CHANNEL_TEXTURE, 0},
          {CHANNEL_U, 2},
          {CHANNEL_V, 3},
          {CHANNEL_U_SIZE, -1},
          {CHANNEL_V_SIZE, 4}}},
        {"zoom",
         "flip xy filter linear",
         2,
         {{CHANNEL_LINEAR, 1}, {CHANNEL_FLIP, MORF_FLIP_X | MORF_FLIP_Y}}},
        {"text chars 2",
         "align right string \"éA\" font \"f\"",
         3,
         {{CHANNEL_FONT, 0}, {CHANNEL_STRING, 0}, {CHANNEL_ALIGN, MORF__ALIGN_RIGHT}}},
    };
    write_sample_art(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct mode *mode =
            with_mode(*state, cases[i].kind, cases[i].lines)->objects.at[0].modes.at;
        assert_int_equal(mode->settings.count, cases[i].count);
        for (size_t k = 0; k < cases[i].count; k++) {
            struct setting found = mode->settings.at[k], wanted = cases[i].settings[k];
            if (found.channel != wanted.channel || found.value != wanted.value)
                fail_msg("%s: channel %u is %g", cases[i].lines, found.channel, found.value);
        }
    }
}

static void a_size_in_any_mode_stops_tex_from_setting_it(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state,
        "obj \"o\" sprite status \"o\" mode a tex \"a\" endmode mode b size 9 9 endmode endstat");
    assert_false(script->objects.at[0].sized_by_texture);
    assert_null(mode_setting(&script->objects.at[0].modes.at[0], CHANNEL_WIDTH));
}

static void a_meaningless_line_is_dropped(void **state)
{
    const struct script *script = try_script(
        *state, "obj \"o\" box status \"o\" mode a tex \"none\" angle 5 endmode endstat");
    assert_said(*state, "warning: `tex` means nothing for the kind `box`");
    assert_int_equal(script->objects.at[0].modes.at[0].settings.count, 0);
}

static void object_options_come_in_any_order(void **state)
{
    const struct script *script = good_script(
        *state, "obj \"a\" box vertex 2 expose visible color\n"
                "obj \"b\" lstrip parent \"a\" expose position vertex 5 obj \"c\" zoom expose tex");
    const struct object *objects = script->objects.at;
    assert_int_equal(objects[0].vertex_count, 2);
    assert_int_equal(objects[0].parent, NONE);
    assert_int_equal(objects[0].exposed, EXPOSE_VISIBLE | EXPOSE_COLOR);
    assert_int_equal(objects[1].vertex_count, 5);
    assert_int_equal(objects[1].parent, 0);
    assert_int_equal(objects[1].exposed, EXPOSE_POSITION);
    assert_int_equal(objects[2].exposed, EXPOSE_TEX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_line_sets_its_channels_and_no_others),
        STUDIO_TEST(a_size_in_any_mode_stops_tex_from_setting_it),
        STUDIO_TEST(a_meaningless_line_is_dropped),
        STUDIO_TEST(object_options_come_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
