/* Aseprite sheets, as the player then shows them. */
#include <string.h>

#include "bank/bank.h"
#include "morf_bank.h"
#include "sheet/import.h"
#include "support/studio.h"
#include "support/suite.h"

#define SAMPLES "tests/fuzz/sheet/"

/* The sheet becomes all of the studio's art. NULL after an error. */
static const struct flipbook *read_file(struct studio *studio, const char *path)
{
    studio->art = (struct art){0};
    struct flipbook *book = APPEND(&studio->arena, studio->art.flipbooks);
    book->name = "book";
    return art_read_sheet(&studio->diag, path, book, &studio->art) ? book : NULL;
}

static const struct flipbook *read_text(struct studio *studio, const char *text)
{
    studio_write_page(studio);
    return read_file(studio, studio_write_text(studio, "s.json", text));
}

static const char *sample(struct studio *studio, const char *path)
{
    return (const char *)studio_read(studio, path).bytes;
}

static const struct flipbook *read_changed(struct studio *studio, const char *old, const char *with)
{
    return read_text(studio,
                     studio_replace(studio, sample(studio, SAMPLES "hash.json"), old, with));
}

static struct buffer as_bank(struct studio *studio)
{
    studio->art.pieces.count = 0;
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    return bank_write(&studio->arena, &studio->art, NO_ACTIONS);
}

/* The number in the name of each frame that shows, up to the clip's end or `most` of them. */
static const char *play(struct studio *studio, const char *clip, unsigned most)
{
    struct buffer bytes = as_bank(studio), shown = {.arena = &studio->arena};
    morf_bank bank;
    morf__player player;
    assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_OK);
    morf__player_start(&player, morf_bank_flipbook(&bank, "book"));
    assert_true(morf__player_force(&player, morf_bank_clip(player.book, clip)));
    do {
        morf__shown_cel cel;
        assert_true(morf__player_show(&player, 0, &cel));
        const char *name = studio->art.textures.at[cel.texture.id].name;
        name += strcspn(name, "0123456789");
        buffer_printf(&shown, "%.*s ", (int)strspn(name, "0123456789"), name);
    } while (--most && morf__player_run(&player, morf__player_due(&player)) == MORF__NEW_CEL);
    return buffer_text(&shown);
}

static void frames_keep_their_pixels_place_and_total_time(void **state)
{
    struct studio *studio = *state;
    const struct flipbook *book = read_text(studio, sample(studio, SAMPLES "hash.json"));
    assert_silent(studio);
    const struct cel *cels = book->clips.at[0].cels.at;
    assert_true(cels[0].ticks == 8 && cels[1].ticks == 7 && cels[2].ticks == 30);
    assert_true(cels[0].x == 0 && cels[1].x == 6 && cels[1].y == 1);
    assert_int_equal(studio->art.textures.count, 3);
    const struct texture *trimmed = &studio->art.textures.at[cels[1].texture];
    assert_string_equal(trimmed->name, "run 9.ase");
    assert_int_equal(trimmed->picture.width, 3);
    assert_memory_equal(trimmed->picture.indices, "\1\2\2\1\2\0", 6);
}

static void inner_padding_does_not_move_a_frame(void **state)
{
    struct studio *studio = *state;
    const struct flipbook *book = read_changed(studio, "\"x\": 2, \"y\": 1, \"w\": 3, \"h\": 2",
                                               "\"x\": 1, \"y\": 0, \"w\": 5, \"h\": 4");
    const struct cel *cel = &book->clips.at[0].cels.at[1];
    const struct picture *picture = &studio->art.textures.at[cel->texture].picture;
    assert_true(cel->x == 6 && cel->y == 1 && picture->width == 3 && picture->height == 2);
    assert_memory_equal(picture->indices, "\1\2\2\1\2\0", 6);
}

static void with_no_tags_all_frames_loop_however_short_or_empty(void **state)
{
    struct studio *studio = *state;
    const struct clip *clip = read_text(studio, sample(studio, SAMPLES "array.json"))->clips.at;
    assert_string_equal(clip->name, "all");
    assert_true(clip->ending == MORF__ENDING_LOOP && clip->loops == 0 && clip->cels.count == 3);
    assert_true(clip->cels.at[0].ticks == 1 && clip->cels.at[1].ticks == 1 &&
                clip->cels.at[2].ticks == 28);
    assert_string_equal(studio->art.textures.at[1].key, "a in book 1");
    assert_int_equal(studio->art.textures.at[1].picture.pixels[0].a, 0);
    assert_string_equal(studio->art.textures.at[2].name, "book 2");
}

static void tags_play_as_in_aseprite(void **state)
{
    struct studio *studio = *state;
    const struct {
        const char *direction;
        int to, repeat;
        const char *frames;
    } cases[] = {
        {"forward", 2, 0, "8 9 10 8 9 10 8 9 10 8 9 10 "},
        {"reverse", 2, 1, "10 9 8 "},
        {"reverse", 2, 2, "10 9 8 10 9 8 "},
        {"pingpong", 2, 0, "8 9 10 9 8 9 10 9 8 9 10 9 "},
        {"pingpong", 2, 1, "8 9 10 "},
        {"pingpong", 2, 2, "8 9 10 9 8 "},
        {"pingpong", 2, 3, "8 9 10 9 8 9 10 "},
        {"pingpong", 2, 4, "8 9 10 9 8 9 10 9 8 "},
        {"pingpong_reverse", 2, 5, "10 9 8 9 10 9 8 9 10 9 8 "},
        {"pingpong_reverse", 1, 0, "9 8 9 8 9 8 9 8 9 8 9 8 "},
        {"pingpong", 0, 2, "8 8 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        read_changed(studio, "\"to\": 2, \"direction\": \"forward\"",
                     arena_printf(&studio->arena,
                                  "\"to\": %d, \"direction\": \"%s\", \"repeat\": %d", cases[i].to,
                                  cases[i].direction, cases[i].repeat));
        assert_string_equal(play(studio, "run", 12), cases[i].frames);
    }
}

static void a_sheet_reads_the_same_however_it_was_saved(void **state)
{
    struct studio *studio = *state;
    const char *changes[][2] = {
        {"{\"frames", "\xEF\xBB\xBF{\"frames"},
        {"\n", "\r\n"},
        {"\"x\": 5, \"y\": 0", "\"y\": 0, \"x\": 5"},
        {"100", "100.0"},
        {"\"3\"", "3"},
        {"C:\\\\art\\\\page one.png", "../old/page one.PNG"},
    };
    read_text(studio, sample(studio, SAMPLES "hash.json"));
    struct buffer clean = as_bank(studio);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        read_changed(studio, changes[i][0], changes[i][1]);
        assert_silent(studio);
        assert_memory_equal(as_bank(studio).bytes, clean.bytes, clean.size);
    }
}

static void numbered_keys_give_the_order_of_frames(void **state)
{
    struct studio *studio = *state;
    const char *cases[][4] = {
        {"run 10", "run 2", "run 9", "2 9 10 "},
        {"fall 11", "idle 9", "run 10", "9 10 11 "},
        {"idle 0", "idle 1", "run 0", "0 1 0 "},
        {"c 7", "b 1", "a 3", "7 1 3 "},
    };
    const char *frame = "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": 9}";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        read_text(studio, arena_printf(&studio->arena,
                                       "{\"meta\": {\"image\": \"page one.png\"}, \"frames\": "
                                       "{\"%s\": %s, \"%s\": %s, \"%s\": %s}}",
                                       cases[i][0], frame, cases[i][1], frame, cases[i][2], frame));
        assert_string_equal(play(studio, "all", 3), cases[i][3]);
    }
}

static void a_wrong_sheet_gets_its_cause(void **state)
{
    struct studio *studio = *state;
    const char *cases[][3] = {
        {"\"to\": 2", "\"to\": 3",
         "tag \"run\": it reaches frame 3, past the last, 2; Aseprite writes such tags when empty "
         "frames are skipped"},
        {"\"to\": 2", "\"to\": 0", "tag \"back\": it ends before it starts"},
        {"forward", "sideways", "\"direction\" must be"},
        {"\"3\"", "\"often\"", "\"repeat\" must be"},
        {"\"name\"", "\"title\"", "a tag has no \"name\""},
        {"\"frameTags\"", "\"frameTags\": 1, \"x\"", "must be an array"},
        {"\"frames\"", "\"layers\"", "not an Aseprite sheet"},
        {"\"frame\"", "\"box\"", "no \"frame\" rectangle"},
        {"\"image\"", "\"picture\"", "names no picture"},
        {"page one", "gone", "gone.png\": No such file"},
        {"\"x\": 5", "\"x\": 6",
         "frame \"run 10.ase\": it reaches outside the picture, which is 8x4"},
        {"\"duration\"", "\"time\"", "\"duration\" is missing"},
        {"100", "3600001", "from 0 to 3600000"},
        {"run 9", "run 8", "export them as an array"},
        {"]}", "", "not valid JSON: line"},
        {"back", "b\xE9", "not JSON in UTF-8"},
        {"{\"fram", "1234\xE0\xA5", "is damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_changed(studio, cases[i][0], cases[i][1]));
        assert_int_equal(studio->diag.errors, 1);
        assert_said(studio, cases[i][2]);
    }
}

static void tags_that_share_a_name_are_told_apart(void **state)
{
    struct studio *studio = *state;
    assert_string_equal(read_changed(studio, "back", "run")->clips.at[1].name, "run 2");
    assert_said(studio, "another tag called \"run\"");
}

static void a_tag_with_an_empty_name_gets_one(void **state)
{
    assert_string_equal(read_changed(*state, "back", "")->clips.at[1].name, "Tag");
}

static void a_sheet_may_be_large_but_a_cel_may_not(void **state)
{
    struct studio *studio = *state;
    studio_write_png(studio, "wide.png", picture_new(&studio->arena, 6072, 4));
    const char *wide =
        studio_replace(studio, sample(studio, SAMPLES "hash.json"), "page one", "wide");
    const char *last = "5, \"y\": 0, \"w\": 3";
    assert_non_null(
        read_text(studio, studio_replace(studio, wide, last, "1976, \"y\": 0, \"w\": 4096")));
    assert_null(read_text(studio, studio_replace(studio, wide, last, "5, \"y\": 0, \"w\": 4097")));
    assert_said(studio, "frame \"run 10.ase\" is 4097x4; the limit is 4096x4096");
}

static void other_peoples_sheets_play(void **state)
{
    struct studio *studio = *state;
    const char *cases[][3] = {
        {"beetle/beetle", "Loop", "0 1 2 1 0 1 2 1 "},
        {"beetle/beetle", "Animation 2", "2 1 2 1 2 1 2 1 "},
        {"complex/basic/complex.aseprite", "all", "0 1 2 3 4 5 6 7 "},
        {"complex/hash/complex.aseprite", "ping-pong", "2 3 2 3 2 3 2 3 "},
        {"complex/array/complex.aseprite", "ping-pong", "2 3 2 3 2 3 2 3 "},
        {"peachy/countAndColours", "PingPong", "15 16 17 18 17 16 15 16 "},
        {"peachy/countAndColours", "NumbersDown", "14 13 12 11 14 13 12 11 "},
        {"peachy/man", "WalkLeft", "10 11 10 11 10 11 10 11 "},
        {"peachy/sound", "Bounce", "0 1 2 3 4 5 6 7 "},
        {"peachy/spinner", "Spin", "0 1 2 3 4 5 6 7 "},
        {"kayahr/kayahr.aseprite", "Tag2", "  "},
    };
    need_shared_data();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        read_file(studio,
                  arena_printf(&studio->arena, SHARED_DATA "aseprite/%s.json", cases[i][0]));
        assert_silent(studio);
        assert_string_equal(play(studio, cases[i][1], 8), cases[i][2]);
        for (size_t texture = 0; texture < studio->art.textures.count; texture++)
            assert_stored_exactly(&studio->art, texture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(frames_keep_their_pixels_place_and_total_time),
        STUDIO_TEST(inner_padding_does_not_move_a_frame),
        STUDIO_TEST(with_no_tags_all_frames_loop_however_short_or_empty),
        STUDIO_TEST(tags_play_as_in_aseprite),
        STUDIO_TEST(a_sheet_reads_the_same_however_it_was_saved),
        STUDIO_TEST(numbered_keys_give_the_order_of_frames),
        STUDIO_TEST(a_wrong_sheet_gets_its_cause),
        STUDIO_TEST(tags_that_share_a_name_are_told_apart),
        STUDIO_TEST(a_tag_with_an_empty_name_gets_one),
        STUDIO_TEST(a_sheet_may_be_large_but_a_cel_may_not),
        STUDIO_TEST(other_peoples_sheets_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
