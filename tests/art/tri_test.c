/* .tri packs, against the pictures that public readers of the format decode from them. */
#include <glob.h>
#include <string.h>

#include "art/folder.h"
#include "art/tri.h"
#include "support/studio.h"
#include "support/suite.h"

#define PACKS "tests/fuzz/tri/"

enum { FIRST_ENTRY = 0x20, PS2_TEX0 = FIRST_ENTRY + 0x50 };

static const struct location nowhere;

static size_t take(struct studio *studio, const char *path, const char *name)
{
    struct art_source *source = art_source_open(&studio->diag, nowhere, path);
    return source ? art_source_texture(&studio->diag, nowhere, source, name, &studio->art) : NONE;
}

static void assert_decodes(struct studio *studio, const char *path, const char *pack, size_t count)
{
    glob_t found;
    assert_int_equal(
        glob(arena_printf(&studio->arena, "tests/art/tri/%s/*.png", pack), 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, count);
    for (size_t i = 0; i < count; i++) {
        const char *file = base_name(found.gl_pathv[i]);
        size_t index = take(studio, path, arena_copy(&studio->arena, file, strcspn(file, ".")));
        assert_silent(studio);
        struct picture wanted, got = studio->art.textures.at[index].picture;
        assert_true(picture_read(&studio->diag, nowhere, found.gl_pathv[i], 1024, &wanted));
        assert_int_equal(got.width, wanted.width);
        assert_int_equal(got.height, wanted.height);
        assert_memory_equal(got.pixels, wanted.pixels, picture_area(&got) * sizeof(morf_color));
    }
    globfree(&found);
}

static void every_texture_decodes_and_is_stored_exactly(void **state)
{
    struct studio *studio = *state;
    assert_decodes(studio, PACKS "ps2_8bit.tri", "ps2_8bit", 6);
    assert_decodes(studio, PACKS "ps2_4bit.tri", "ps2_4bit", 4);
    assert_decodes(studio, PACKS "pc_mixed", "pc_mixed", 5);
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    for (size_t i = 0; i < studio->art.textures.count; i++)
        assert_stored_exactly(&studio->art, i);
}

static void add_to_word(char *word, uint32_t more)
{
    for (int i = 0; i < 4; i++, more >>= 8) {
        more += (uint8_t)word[i];
        word[i] = (char)more;
    }
}

/* The padding gives four short entries exactly the room of four long ones. */
static void padding_before_the_texels_does_not_mislead(void **state)
{
    struct studio *studio = *state;
    enum { ENTRIES_END = FIRST_ENTRY + 4 * 160, PADDING = 4 * 32 };
    struct input_file file = studio_read(studio, PACKS "ps2_4bit.tri");
    char *padded = NEW(&studio->arena, char, file.size + PADDING);
    memcpy(padded, file.bytes, ENTRIES_END);
    memcpy(padded + ENTRIES_END + PADDING, file.bytes + ENTRIES_END, file.size - ENTRIES_END);
    add_to_word(padded + 0x18, PADDING);
    add_to_word(padded + 0x1C, PADDING);
    assert_decodes(studio, studio_write(studio, "p.TRI", padded, file.size + PADDING), "ps2_4bit",
                   4);
}

static void names_hash_as_in_the_packs(void **state)
{
    struct studio *studio = *state;
    assert_int_equal(tri_hash(""), 1);
    assert_int_equal(tri_hash("log"), 0x01BE47);
    assert_int_equal(tri_hash("Panel_BG"), 0x8A1DA9);
    assert_int_equal(tri_hash("panel_bg"), 0x8B21C9);
    assert_int_equal(tri_hash("node_menu.tri"), 0x99B405);
    assert_int_equal(take(studio, PACKS "ps2_8bit.tri", "f25ae7"), 0);
    assert_int_equal(studio->art.textures.at[0].picture.width, 150);
    assert_int_equal(take(studio, PACKS "ps2_8bit.tri", "Plasma"), NONE);
    assert_said(studio, "no texture \"Plasma\" in \"" PACKS "ps2_8bit.tri\"");
}

static void damage_is_named(void **state)
{
    struct studio *studio = *state;
    const struct {
        size_t at;
        const char *bytes, *words;
    } cases[] = {
        {0x00, "\x89PNG", "it is a PNG file"},
        {0x0A, "\x7F", "more than the GS's memory"},
        {0x12, "\x7F", "more textures than it has room for"},
        {0x1F, "\xFF", "cut short"},
        {FIRST_ENTRY + 2, "\xC0\x7F", "its rectangle lies outside"},
        {FIRST_ENTRY + 10, "\xA1\x40", "the limit is 1024x1024"},
        {PS2_TEX0 + 1, "\x3F", "its texels lie outside"},
        {PS2_TEX0 + 2, "\x21", "not PSMT4 or PSMT8"},
        {PS2_TEX0 + 5, "\xFF", "its palette lies outside"},
    };
    struct input_file file = studio_read(studio, PACKS "ps2_8bit.tri");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *bytes = arena_copy(&studio->arena, file.bytes, file.size);
        memmove(bytes + cases[i].at, cases[i].bytes, strlen(cases[i].bytes));
        assert_int_equal(take(studio, studio_write(studio, "bad.tri", bytes, file.size), "plasma"),
                         NONE);
        assert_said(studio, cases[i].words);
    }
    for (size_t size = 0; size < file.size; size += 1 + size / 2) {
        assert_int_equal(take(studio, studio_write(studio, "cut.tri", file.bytes, size), "dot"),
                         NONE);
        assert_said(studio, "cut.tri\" is not a sound .tri pack: it is cut short");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(every_texture_decodes_and_is_stored_exactly),
        STUDIO_TEST(padding_before_the_texels_does_not_mislead),
        STUDIO_TEST(names_hash_as_in_the_packs),
        STUDIO_TEST(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
