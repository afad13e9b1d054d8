/* What the checker asks of the art importers. */
#include <utf8proc.h>

#include "base/buffer.h"
#include "support/loading.h"
#include "support/suite.h"

#define BOOK "flipbook \"f\" clip \"c\" cel \"a\" 1 endclip endbook\n"

static void clips_keep_their_cels_and_endings(void **state)
{
    write_sample_art(*state);
    const struct script *script = good_script(
        *state, "flipbook \"f\" clip \"a\" locked cel \"a\" 1 cel \"b\" 1s offset -4 .5 loop 3 "
                "from 1 endclip\n"
                "clip \"b\" cel \"a\" 1 loop endclip clip \"c\" cel \"a\" 1 stop endclip\n"
                "clip \"d\" cel \"a\" 1 vanish endclip clip \"e\" cel \"a\" 1 end endclip endbook\n"
                "chunk \"HIT \" \"font.fnt\"");
    const struct clip *clips = script->art.flipbooks.at[0].clips.at;
    const struct cel *cel = &clips[0].cels.at[1];
    assert_true(cel->texture == 1 && cel->ticks == 300 && cel->x == -4 && cel->y == .5);
    assert_true(clips[0].locked && clips[0].loops == 3 && clips[0].loop_from == 1);
    assert_true(!clips[1].locked && clips[1].ending == MORF__ENDING_LOOP && clips[1].loops == 0);
    assert_int_equal(clips[2].ending, MORF__ENDING_STOP);
    assert_int_equal(clips[3].ending, MORF__ENDING_VANISH);
    assert_int_equal(clips[4].ending, MORF__ENDING_END);
    assert_memory_equal(script->art.chunks.at[0].tag, "HIT ", 4);
    assert_memory_equal(script->art.chunks.at[0].bytes, "info", 4);
}

static void the_tags_of_a_sheet_are_clips(void **state)
{
    write_sample_art(*state);
    studio_write_text(
        *state, "sheet.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 2}, \"duration\": 100}],"
        "\"meta\": {\"image\": \"a.png\", \"frameTags\": [{\"name\": \"idle\", \"from\": 0, "
        "\"to\": 0},"
        "{\"name\": \"walk\", \"from\": 0, \"to\": 0}]}}");
    const struct script *script = good_script(
        *state, "obj \"o\" spin clips \"f\" action \"a\" track \"o\" clip \"walk\" trend actend\n"
                "flipbook \"f\" from \"sheet.json\"");
    assert_int_equal(script->actions.at[0].tracks.at[0].steps.at[0].target, 1);
}

static void a_cel_is_trimmed_only_if_no_pixel_can_change(void **state)
{
    static const struct {
        const char *text;
        bool trimmable, linear;
    } cases[] = {
        {"obj \"o\" sprite clips \"f\"", true, false},
        {"obj \"p\" pivot obj \"o\" spin clips \"f\" parent \"p\" status \"o\" mode m magni 2 flip "
         "x endmode endstat",
         true, false},
        {"", false, false},
        {"obj \"o\" sprite clips \"f\" status \"o\" mode m filter linear endmode endstat", false,
         true},
        {"obj \"o\" spin clips \"f\" action \"a\" track \"o\" move angle vel 1 endmove trend "
         "actend",
         false, false},
        {"obj \"p\" empty obj \"o\" sprite clips \"f\" parent \"p\" status \"p\" mode m magni 2 "
         "endmode endstat",
         false, false},
        {"obj \"p\" pivot obj \"o\" sprite clips \"f\" parent \"p\" status \"p\" mode m xangle 2 "
         "endmode endstat",
         false, false},
        {"obj \"o\" sprite clips \"f\" status \"o\" mode m palette \"b\" endmode endstat", true,
         false},
        {"obj \"o\" sprite clips \"f\" obj \"z\" zoom status \"z\" mode m tex \"a\" endmode "
         "endstat",
         false, false},
        {"obj \"o\" sprite clips \"f\" obj \"z\" zoom expose tex status \"z\" mode m filter linear "
         "endmode endstat",
         false, true},
    };
    write_sample_art(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = studio_replace(*state, BOOK "@", "@", cases[i].text);
        const struct texture *cel = good_script(*state, text)->art.textures.at;
        if (cel->trimmable != cases[i].trimmable || cel->linear != cases[i].linear || !cel->named)
            fail_msg("%s", cases[i].text);
    }
}

static void a_texture_is_linear_if_any_mode_of_its_object_is(void **state)
{
    write_sample_art(*state);
    const struct art *art =
        &good_script(*state,
                     "obj \"o\" zoom status \"o\" mode a tex \"a\" endmode mode b filter linear "
                     "endmode endstat\n"
                     "obj \"p\" zoom status \"p\" mode a tex \"b\" filter nearest endmode endstat\n"
                     "font \"f\" \"font.fnt\" obj \"t\" text chars 1 status \"t\" mode a filter "
                     "linear endmode endstat")
             ->art;
    assert_true(art->textures.at[0].linear);
    assert_false(art->textures.at[1].linear);
    assert_true(art->textures.at[art->fonts.at[0].first_page].linear);
}

static void palette_groups_what_it_may_pair(void **state)
{
    write_sample_art(*state);
    const char *text = BOOK
        "obj \"o\" sprite clips \"f\" status \"o\" mode a palette \"b\" endmode endstat\n"
        "obj \"p\" zoom status \"p\" mode a tex \"c\" endmode mode b palette off endmode endstat";
    const struct texture *textures = good_script(*state, text)->art.textures.at;
    assert_int_not_equal(textures[0].palette_group, NONE);
    assert_int_equal(textures[1].palette_group, textures[0].palette_group);
    assert_int_equal(textures[2].palette_group, NONE);

    textures = good_script(*state, studio_replace(*state, text, "off", "\"b\""))->art.textures.at;
    assert_int_equal(textures[2].palette_group, textures[0].palette_group);
}

static void palette_also_groups_what_the_program_may_set(void **state)
{
    static const char *const texts[] = {
        BOOK "obj \"o\" sprite clips \"g\" status \"o\" mode a palette \"b\" endmode endstat\n"
             "flipbook \"g\" clip \"c\" cel \"c\" 1 endclip endbook",
        BOOK "obj \"o\" sprite expose tex status \"o\" mode a palette \"b\" endmode endstat",
    };
    write_sample_art(*state);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const struct texture *textures = good_script(*state, texts[i])->art.textures.at;
        assert_int_not_equal(textures[0].palette_group, NONE);
        assert_int_equal(textures[0].palette_group, textures[1].palette_group);
    }
}

static void assert_glyphs(struct studio *studio, const struct font *font, const char *wanted)
{
    struct buffer found = {.arena = &studio->arena};
    EACH (glyph, font->glyphs) {
        utf8proc_uint8_t bytes[4];
        buffer_add(&found, bytes, (size_t)utf8proc_encode_char((int32_t)glyph->code, bytes));
    }
    assert_string_equal(buffer_text(&found), wanted);
}

static void a_font_has_the_glyphs_of_its_own_objects(void **state)
{
    write_sample_art(*state);
    const struct art *art =
        &good_script(*state,
                     "font \"unused\" \"font.fnt\" font \"f\" \"font.fnt\" glyphs \"B\" font \"g\" "
                     "\"font.fnt\"\n"
                     "obj \"a\" text chars 2 status \"a\" mode a font \"f\" endmode mode b string "
                     "\"e\u0301A\" endmode endstat\n"
                     "obj \"b\" text chars 2 status \"b\" mode a font \"g\" endmode endstat\n")
             ->art;
    assert_int_equal(art->fonts.count, 2);
    assert_glyphs(*state, &art->fonts.at[0], "?ABé");
    assert_glyphs(*state, &art->fonts.at[1], " -.01?AB");
}

static void a_number_brings_its_digits(void **state)
{
    write_sample_art(*state);
    const struct script *script =
        try_script(*state, "font \"f\" \"font.fnt\" glyphs \"\" obj \"a\" text chars 4 input \"i\" "
                           "bind \"a\" number decimals 2 endinput");
    assert_said(*state, "no glyph for \"2\"");
    assert_glyphs(*state, &script->art.fonts.at[0], "-.01?");
    assert_int_equal(script->inputs.at[0].binds.at[0].decimals, 2);
    assert_value(channel_default(KIND_TEXT, CHANNEL_FONT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(clips_keep_their_cels_and_endings),
        STUDIO_TEST(the_tags_of_a_sheet_are_clips),
        STUDIO_TEST(a_cel_is_trimmed_only_if_no_pixel_can_change),
        STUDIO_TEST(a_texture_is_linear_if_any_mode_of_its_object_is),
        STUDIO_TEST(palette_groups_what_it_may_pair),
        STUDIO_TEST(palette_also_groups_what_the_program_may_set),
        STUDIO_TEST(a_font_has_the_glyphs_of_its_own_objects),
        STUDIO_TEST(a_number_brings_its_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
