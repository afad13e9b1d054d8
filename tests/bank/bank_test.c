/* Banks: what is written is what is read, and nothing else opens. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bank/bank.h"
#include "morf_bank_format.h"
#include "support/bank_tour.h"
#include "support/studio.h"
#include "support/suite.h"

static void add_clip(struct studio *studio, struct clip clip, const struct cel *cels, size_t count)
{
    struct flipbook *book = &studio->art.flipbooks.at[studio->art.flipbooks.count - 1];
    for (size_t i = 0; i < count; i++)
        *APPEND(&studio->arena, clip.cels) = cels[i];
    *APPEND(&studio->arena, book->clips) = clip;
}

static void add_chunk(struct studio *studio, const char *tag, const char *text)
{
    struct chunk *chunk = APPEND(&studio->arena, studio->art.chunks);
    *chunk = (struct chunk){.bytes = (const uint8_t *)text, .size = strlen(text)};
    memcpy(chunk->tag, tag, sizeof chunk->tag);
}

/* A texture of each format, a clip with each ending, and a chunk with one of morf's own tags. */
static struct buffer write_sample(struct studio *studio)
{
    static const morf_color inks[] = {{0}, {255, 1, 2, 128}, {8, 16, 24, 128}};
    static const struct cel cels[] = {{0, 10, -4.5, 2}, {1, 70000, 16383, -16383}, {2, 1, 0, 0}};
    studio->art = (struct art){0};
    studio_add(studio, studio_sketch(studio, inks, 3, "0000 0012"))->palette_group = 0;
    studio->art.textures.at[0].trimmable = true;
    studio_add(studio, studio_sketch(studio, inks, 2, "1"))->named = true;
    studio_add(studio, studio_sketch(studio, inks + 2, 1, "00"));
    struct texture *large = studio_add(studio, studio_sketch(studio, inks, 3, "2"));
    large->palette_group = 1;
    large->picture.palette = NEW(&studio->arena, morf_color, large->picture.palette_count = 17);
    large->picture.palette[large->picture.indices[0] = 16] = inks[2];

    APPEND(&studio->arena, studio->art.flipbooks)->name = "her";
    add_clip(studio, (struct clip){.name = "still", .ending = MORF__ENDING_STOP}, cels, 1);
    APPEND(&studio->arena, studio->art.flipbooks)->name = "hero";
    add_clip(studio, (struct clip){.name = "idle", .ending = MORF__ENDING_LOOP}, cels, 2);
    add_clip(studio, (struct clip){.name = "punch", .locked = true}, cels + 1, 2);
    add_clip(
        studio,
        (struct clip){.name = "cheer", .ending = MORF__ENDING_LOOP, .loops = 2, .loop_from = 1},
        cels, 3);
    add_clip(studio, (struct clip){.name = "burst", .ending = MORF__ENDING_VANISH}, cels, 1);
    add_chunk(studio, "HITS", "seventeen letters");
    add_chunk(studio, MORF__TAG_FLIPBOOK, "");
    add_chunk(studio, "HITS", "more");
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    return bank_write(&studio->arena, &studio->art, NO_ACTIONS);
}

static void assert_is_sample(const struct studio *studio, const morf_bank *bank)
{
    static const unsigned formats[] = {MORF_PSMT4, MORF_PSMCT32, MORF_PSMCT16, MORF_PSMT8};
    morf_texture texture;
    for (unsigned id = 0; id < COUNT_OF(formats); id++) {
        const struct picture *picture = &studio->art.textures.at[id].picture;
        assert_true(morf_bank_texture(bank, id, &texture));
        assert_true(texture.id == id && texture.width == picture->width &&
                    texture.height == picture->height);
        assert_int_equal(morf_image_format(texture.image), formats[id]);
        for (unsigned i = 0; i < picture_area(picture); i++) {
            morf_color texel = texel_at(&texture, i % texture.width, i / texture.width);
            assert_memory_equal(&texel, &picture->pixels[i], sizeof texel);
        }
    }
    assert_false(morf_bank_texture(bank, COUNT_OF(formats), &texture));

    const morf_flipbook *hero = morf_bank_flipbook(bank, "hero");
    assert_ptr_equal(hero, morf_bank_flipbook_at(bank, 1));
    assert_null(morf_bank_flipbook_at(bank, 2));
    assert_null(morf_bank_flipbook(bank, "heroes"));
    assert_int_equal(morf_bank_clip(hero, "burst"), 3);
    assert_int_equal(morf_bank_clip(hero, "hero"), MORF_NO_CLIP);
    assert_int_equal(morf_bank_clip(NULL, "idle"), MORF_NO_CLIP);

    morf__player player;
    morf__shown_cel cel;
    morf__player_start(&player, hero);
    assert_true(morf__player_show(&player, 0, &cel));
    assert_true(cel.x0 == MORF_FIXED(-4.5) && cel.y1 == MORF_FIXED(4) && cel.texture.left == 2);
    assert_true(morf__player_request(&player, 1));
    assert_false(morf__player_request(&player, 0));
    assert_int_equal(morf__player_due(&player), 70000);
}

static void a_bank_gives_back_its_art_at_any_aligned_address(void **state)
{
    struct studio *studio = *state;
    struct buffer bytes = write_sample(studio);
    uint8_t *room = NEW(&studio->arena, uint8_t, bytes.size + 64);
    for (size_t shift = 0; shift < 64; shift++) {
        morf_bank bank;
        morf_bank_status status = morf_bank_open(
            &bank, memcpy(room + shift, bytes.bytes, bytes.size), bytes.size + 64 - shift);
        assert_int_equal(status, shift % 16 ? MORF_BANK_MISALIGNED : MORF_BANK_OK);
        assert_int_equal(morf_bank_signature(&bank), status ? 0 : bank_signature(&studio->art));
        if (status == MORF_BANK_OK)
            assert_is_sample(studio, &bank);
    }
}

static void the_first_bank_opens_from_read_only_memory(void **state)
{
    struct studio *studio = *state;
    write_sample(studio);
    size_t size = studio_read(studio, FIRST_BANK).size;
    int file = open(FIRST_BANK, O_RDONLY);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    morf_bank bank;
    assert_int_equal(morf_bank_open(&bank, bytes, size), MORF_BANK_OK);
    assert_is_sample(studio, &bank);
    assert_int_equal(bank_tour(&bank), FIRST_BANK_TOUR);
    assert_int_equal(munmap(bytes, size) | close(file), 0);
    /* Banks that games have shipped must go on fitting the code that a later morf generates. */
    assert_int_equal(bank_signature(&studio->art), 0x851A725EU);
    assert_int_equal(morf__bank_checksum((const uint8_t *)"123456789", 9), 0xCBF43926);
}

static bool note_chunk(void *data, const morf_chunk *chunk)
{
    assert_int_equal((uintptr_t)chunk->data % MORF_BANK_ALIGNMENT, 0);
    buffer_printf(data, "%.4s:%.*s;", chunk->tag, (int)chunk->size, (const char *)chunk->data);
    return chunk->size != 0;
}

static void handlers_get_the_chunks_of_their_tags(void **state)
{
    struct studio *studio = *state;
    struct buffer bytes = write_sample(studio), notes = {.arena = &studio->arena};
    const morf_chunk_handler handlers[] = {
        {"NONE", note_chunk, &notes}, {"HITS", note_chunk, &notes}, {"BOOK", note_chunk, &notes}};
    morf_bank bank;
    assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_OK);
    assert_true(morf_bank_handle(&bank, handlers, 2));
    assert_string_equal(buffer_text(&notes), "HITS:seventeen letters;HITS:more;");
    notes.size = 0;
    assert_false(morf_bank_handle(&bank, handlers, 3));
    assert_string_equal(buffer_text(&notes), "HITS:seventeen letters;BOOK:;");

    morf_chunk chunk = {0};
    assert_true(morf_bank_next_chunk(&bank, "HITS", &chunk) && chunk.size == 17);
    assert_true(morf_bank_next_chunk(&bank, "HITS", &chunk) && chunk.size == 4);
    assert_false(morf_bank_next_chunk(&bank, "HITS", &chunk));
}

static void a_chunk_from_a_later_morf_is_skipped(void **state)
{
    struct studio *studio = *state;
    struct buffer bytes = write_sample(studio);
    const char later[2 * MORF__CHUNK_SIZE] = {'S', 'N', 'D', 'S', 9};
    buffer_add(&bytes, later, sizeof later);
    bank_seal(bytes.bytes, bytes.size);
    morf_bank bank;
    assert_int_equal(morf_bank_open(&bank, bytes.bytes, bytes.size), MORF_BANK_OK);
    assert_is_sample(studio, &bank);
    assert_false(morf_bank_next_chunk(&bank, "SNDS", &(morf_chunk){0}));
}

/* From memory of exactly that size, so that AddressSanitizer sees any read beyond it. */
static morf_bank_status try_copy(const void *bytes, size_t size)
{
    struct arena arena = {0};
    morf_bank bank;
    morf_bank_status status =
        morf_bank_open(&bank, memcpy(arena_alloc(&arena, size, 1), bytes, size), size);
    assert_int_equal(bank_tour(&bank) == 0, status != MORF_BANK_OK);
    arena_free(&arena);
    return status;
}

static void a_cut_damaged_or_foreign_bank_is_refused_with_its_reason(void **state)
{
    struct buffer bytes = write_sample(*state);
    for (size_t size = 0; size < bytes.size; size++)
        assert_int_equal(try_copy(bytes.bytes, size), MORF_BANK_CUT);
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        size_t at = bit / 8;
        ((uint8_t *)bytes.bytes)[at] ^= 1 << bit % 8;
        bool longer = morf__read32((uint8_t *)bytes.bytes + MORF__HEAD_LENGTH) > bytes.size;
        assert_int_equal(try_copy(bytes.bytes, bytes.size),
                         at < MORF__HEAD_VERSION  ? MORF_BANK_FOREIGN
                         : at < MORF__HEAD_LENGTH ? MORF_BANK_OTHER_VERSION
                         : longer                 ? MORF_BANK_CUT
                                                  : MORF_BANK_DAMAGED);
        ((uint8_t *)bytes.bytes)[at] ^= 1 << bit % 8;
    }
    assert_int_equal(morf_bank_open(&(morf_bank){0}, NULL, 99), MORF_BANK_CUT);
    const char *words[] = {"sound",   "address", "not a morf bank", "version", "cut",
                           "damaged", "rules"};
    for (morf_bank_status status = MORF_BANK_OK; status < COUNT_OF(words); status++)
        assert_non_null(strstr(morf_bank_reason(status), words[status]));
}

static morf_bank_status try_forged(struct buffer bytes, size_t at, uint8_t value)
{
    char was = bytes.bytes[at];
    bytes.bytes[at] = (char)value;
    bank_seal(bytes.bytes, bytes.size);
    morf_bank_status status = try_copy(bytes.bytes, bytes.size);
    bytes.bytes[at] = was;
    return status;
}

static void a_right_checksum_excuses_nothing(void **state)
{
    struct buffer bytes = write_sample(*state);
    const uint8_t *start = (const uint8_t *)bytes.bytes;
    morf_bank bank;
    assert_int_equal(morf_bank_open(&bank, start, bytes.size), MORF_BANK_OK);
    const uint8_t *book = (const uint8_t *)morf_bank_flipbook(&bank, "hero");
    const uint8_t *texture = morf__texture_record(start, 0);
    const uint8_t *image = start + morf__read32(texture), *cel = morf__cel_record(book, 0);
    const struct {
        const uint8_t *at;
        uint8_t value;
    } cases[] = {
        {start + MORF__HEAD_SIZE, 'X'},
        {book - MORF__CHUNK_SIZE + MORF__CHUNK_LENGTH + 3, 0xFF},
        {texture + MORF__TEXTURE_IMAGE + 3, 0xFF},
        {texture + MORF__TEXTURE_PALETTE + 2, 1},
        {texture + MORF__TEXTURE_LEFT, 3},
        {texture + MORF__TEXTURE_HEIGHT + 1, 4},
        {image, 0},
        {image + 4, 1},
        {book, MORF__FLIPBOOK_IN_CODE},
        {book + MORF__BOOK_CLIPS, 0},
        {book + MORF__BOOK_CELS, 99},
        {book + MORF__BOOK_OFFSET, 1},
        {morf__clip_record(book, 1) + MORF__CLIP_FIRST, 1},
        {morf__clip_record(book, 1) + MORF__CLIP_LOOP_FROM, 2},
        {morf__clip_record(book, 1) + MORF__CLIP_ENDING, 4},
        {morf__clip_record(book, 3) + MORF__CLIP_COUNT, 2},
        {cel + MORF__CEL_TICKS, 0},
        {cel + MORF__CEL_X + 3, 0x7F},
        {cel + MORF__CEL_TEXTURE, 4},
        {morf__book_names(book) + strlen("hero"), 'x'},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(try_forged(bytes, (size_t)(cases[i].at - start), cases[i].value),
                         MORF_BANK_MALFORMED);
    for (size_t i = 3 * (size_t)MORF__HEAD_SIZE; i < 3 * bytes.size; i++) {
        morf_bank_status status = try_forged(bytes, i / 3, (uint8_t) "\0\3\xFF"[i % 3]);
        assert_true(status == MORF_BANK_OK || status == MORF_BANK_MALFORMED);
    }
}

static void the_signature_follows_what_code_relies_on(void **state)
{
    struct studio *studio = *state;
    write_sample(studio);
    struct art *art = &studio->art;
    uint32_t last = bank_signature(art);
    art->textures.at[0].picture.pixels[0].r++;
    art->flipbooks.at[0].clips.at[0].cels.at[0].ticks++;
    art->chunks.count = 0;
    assert_int_equal(bank_signature(art), last);
    static morf__font table[9000]; /* large enough to go into the bank */
    struct font *font = APPEND(&studio->arena, art->fonts);
    for (int change = 0; change < 5; change++) {
        if (change == 0)
            art->textures.at[2].key = "other";
        if (change == 1)
            art->textures.at[1].picture.width++;
        if (change == 2)
            art->flipbooks.at[1].clips.at[2].name = "other";
        if (change == 3)
            *font = (struct font){.bytes = table, .size = sizeof table};
        if (change == 4)
            table[1]++;
        assert_int_not_equal(bank_signature(art), last);
        last = bank_signature(art);
    }
}

static void art_may_be_empty(void **state)
{
    struct studio *studio = *state;
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    struct buffer bytes = bank_write(&studio->arena, &studio->art, NO_ACTIONS);
    assert_int_equal(try_copy(bytes.bytes, bytes.size), MORF_BANK_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_bank_gives_back_its_art_at_any_aligned_address),
        STUDIO_TEST(the_first_bank_opens_from_read_only_memory),
        STUDIO_TEST(handlers_get_the_chunks_of_their_tags),
        STUDIO_TEST(a_chunk_from_a_later_morf_is_skipped),
        STUDIO_TEST(a_cut_damaged_or_foreign_bank_is_refused_with_its_reason),
        STUDIO_TEST(a_right_checksum_excuses_nothing),
        STUDIO_TEST(the_signature_follows_what_code_relies_on),
        STUDIO_TEST(art_may_be_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
