/* PNG files, and finding them in a folder. */
#include <glob.h>
#include <stb/stb_image.h>
#include <string.h>
#include <sys/stat.h>

#include "art/folder.h"
#include "art/png_file.h"
#include "morf_bank_format.h"
#include "support/studio.h"
#include "support/suite.h"

static const struct location nowhere;
static const morf_color inks[] = {{9, 8, 7, 0}, {255, 0, 0, 128}, {0, 0, 255, 64}, {1, 2, 3, 128}};

static size_t take(struct studio *studio, const char *folder, const char *name)
{
    struct art_source *source = art_source_open(&studio->diag, nowhere, folder);
    assert_non_null(source);
    return art_source_texture(&studio->diag, nowhere, source, name, &studio->art);
}

static void save(struct studio *studio, const char *name)
{
    studio_write_png(studio, name, studio_sketch(studio, inks, 4, "210 012"));
}

static void assert_agrees_with_stb(struct studio *studio, const char *path)
{
    int width, height, channels;
    uint16_t *theirs = stbi_load_16(path, &width, &height, &channels, 4);
    struct picture ours;
    assert_non_null(theirs);
    assert_true(picture_read(&studio->diag, nowhere, path, MORF_IMAGE_MAX, &ours));
    assert_int_equal(ours.width, width);
    assert_int_equal(ours.height, height);
    for (size_t i = 0; i < picture_area(&ours); i++) {
        uint8_t wanted[4];
        for (size_t c = 0; c < 4; c++)
            wanted[c] = (uint8_t)((theirs[4 * i + c] + 128) / 257);
        wanted[3] = (uint8_t)((wanted[3] * 256 + 255) / 510);
        if (memcmp(&ours.pixels[i], wanted, 4) != 0)
            fail_msg("%s differs at pixel %zu", path, i);
    }
    stbi_image_free(theirs);
    studio_add(studio, ours);
}

static void pngsuite_decodes_as_another_decoder_does_and_is_stored_exactly(void **state)
{
    struct studio *studio = *state;
    glob_t found;
    need_shared_data();
    assert_int_equal(glob(SHARED_DATA "pngsuite/valid/*.png", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 161);
    for (size_t i = 0; i < found.gl_pathc; i++)
        assert_agrees_with_stb(studio, found.gl_pathv[i]);
    globfree(&found);

    assert_true(art_pack(&studio->diag, &studio->art, 0));
    assert_silent(studio);
    for (size_t i = 0; i < studio->art.textures.count; i++)
        assert_stored_exactly(&studio->art, i);
}

static void pngsuite_broken_files_are_refused_by_name(void **state)
{
    struct studio *studio = *state;
    glob_t found;
    need_shared_data();
    assert_int_equal(glob(SHARED_DATA "pngsuite/invalid/*.png", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 14);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct picture picture;
        assert_false(picture_read(&studio->diag, nowhere, found.gl_pathv[i], 1024, &picture));
        assert_said(studio, base_name(found.gl_pathv[i]));
    }
    globfree(&found);
}

static void an_indexed_file_keeps_its_indices_and_unused_colours(void **state)
{
    struct studio *studio = *state;
    save(studio, "a.png");
    assert_agrees_with_stb(studio, studio_path(studio, "a.png"));
    const struct picture *picture = &studio->art.textures.at[0].picture;
    assert_memory_equal(picture->indices, "\2\1\0\0\1\2", 6);
    assert_int_equal(picture->palette_count, 4);
    assert_memory_equal(picture->palette, inks, sizeof inks);
}

static void a_written_file_reads_back_with_or_without_alpha(void **state)
{
    struct studio *studio = *state;
    for (int keep_alpha = 0; keep_alpha < 2; keep_alpha++) {
        struct buffer file = png_file_write(&studio->arena, inks, 2, 2, keep_alpha);
        struct png_file png;
        assert_null(png_file_read(&studio->arena, file.bytes, file.size, 2, &png));
        assert_memory_equal(png.pixels + 12, keep_alpha ? "\1\2\3\x80" : "\1\2\3\xFF", 4);
        assert_agrees_with_stb(studio, studio_write(studio, "a.png", file.bytes, file.size));
    }
}

static void a_file_cut_or_changed_anywhere_is_refused(void **state)
{
    struct studio *studio = *state;
    save(studio, "a.png");
    struct input_file file = studio_read(studio, studio_path(studio, "a.png"));
    struct png_file png;
    for (size_t i = 0; i < file.size; i++) {
        char *changed = arena_copy(&studio->arena, file.bytes, file.size);
        changed[i] ^= 4;
        assert_non_null(png_file_read(&studio->arena, file.bytes, i, 1024, &png));
        assert_non_null(png_file_read(&studio->arena, changed, file.size, 1024, &png));
    }
}

static void put_big_endian(char *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (char)(value >> (24 - 8 * i));
}

static void a_huge_size_is_refused_from_the_header(void **state)
{
    struct studio *studio = *state;
    const struct {
        uint32_t side, limit;
        const char *words;
    } cases[] = {
        {1025, 1024, "is 1025x1025; the limit is 1024x1024"},
        {2000000000, MAX_SHEET_SIDE, "is 2000000000x2000000000"},
        {60000, MAX_SHEET_SIDE, "the limit is 67108864 pixels"},
        {8000, MAX_SHEET_SIDE, "too short for the size that it claims"},
    };
    save(studio, "a.png");
    struct input_file file = studio_read(studio, studio_path(studio, "a.png"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *bytes = arena_copy(&studio->arena, file.bytes, file.size);
        put_big_endian(bytes + 16, cases[i].side);
        put_big_endian(bytes + 20, cases[i].side);
        put_big_endian(bytes + 29, morf__bank_checksum((uint8_t *)bytes + 12, 17));
        const char *path = studio_write(studio, "huge.png", bytes, file.size);
        struct picture picture;
        assert_false(picture_read(&studio->diag, nowhere, path, cases[i].limit, &picture));
        assert_said(studio, cases[i].words);
    }
}

static void names_saved_by_windows_and_macos_are_found(void **state)
{
    struct studio *studio = *state;
    assert_int_equal(mkdir(studio_path(studio, "ui"), 0700), 0);
    save(studio, "Loud.PNG");
    save(studio, "cafe\xCC\x81.png");
    save(studio, "ui/v1.2.Png");
    assert_int_equal(take(studio, studio->folder, "Loud"), 0);
    assert_int_equal(take(studio, studio->folder, "caf\xC3\xA9"), 1);
    assert_int_equal(take(studio, studio->folder, "ui\\v1.2"), 2);
    assert_silent(studio);
    assert_string_equal(studio->diag.inputs.at[0], studio_path(studio, "Loud.PNG"));
}

static void a_missing_texture_gets_a_suggestion(void **state)
{
    struct studio *studio = *state;
    save(studio, "cursor.png");
    const char *names[] = {"cursr", "Cursor", "cursor.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(take(studio, studio->folder, names[i]), NONE);
        assert_said(studio, "did you mean \"cursor\"?");
    }
    assert_int_equal(take(studio, studio->folder, ""), NONE);
    assert_said(studio, "no texture \"\"");
    assert_null(art_source_open(&studio->diag, nowhere, studio_path(studio, "gone")));
    assert_said(studio, "cannot find the folder or .tri pack");
}

static void a_texture_is_read_once_and_namesakes_get_distinct_keys(void **state)
{
    struct studio *studio = *state;
    const char *folders[] = {"day", "night", "day/night"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        assert_int_equal(mkdir(studio_path(studio, folders[i]), 0700), 0);
        save(studio, arena_printf(&studio->arena, "%s/sky.png", folders[i]));
        assert_int_equal(take(studio, studio_path(studio, folders[i]), "sky"), i);
    }
    assert_int_equal(take(studio, studio_path(studio, "night/../day/"), "sky"), 0);
    assert_string_equal(studio->art.textures.at[0].key, "sky");
    assert_string_equal(studio->art.textures.at[1].key, "sky in night");
    assert_string_equal(studio->art.textures.at[2].key, "sky in night 2");
    assert_string_equal(studio->art.textures.at[2].name, "sky");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(pngsuite_decodes_as_another_decoder_does_and_is_stored_exactly),
        STUDIO_TEST(pngsuite_broken_files_are_refused_by_name),
        STUDIO_TEST(an_indexed_file_keeps_its_indices_and_unused_colours),
        STUDIO_TEST(a_written_file_reads_back_with_or_without_alpha),
        STUDIO_TEST(a_file_cut_or_changed_anywhere_is_refused),
        STUDIO_TEST(a_huge_size_is_refused_from_the_header),
        STUDIO_TEST(names_saved_by_windows_and_macos_are_found),
        STUDIO_TEST(a_missing_texture_gets_a_suggestion),
        STUDIO_TEST(a_texture_is_read_once_and_namesakes_get_distinct_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
