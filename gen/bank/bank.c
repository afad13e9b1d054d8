#include "bank/bank.h"

#include <math.h>
#include <string.h>

#include "morf_bank.h"
#include "morf_loaded_format.h"

enum { PIECE_ALIGNMENT = 4 };

static void put(struct buffer *bank, size_t at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bank->bytes[at + i] = (char)(value >> 8 * i);
}

/* Adds at most MORF__HEAD_SIZE zeros, and gives their offset. */
static size_t add_zeros(struct buffer *bank, size_t size)
{
    static const uint8_t zeros[MORF__HEAD_SIZE];
    buffer_add(bank, zeros, size);
    return bank->size - size;
}

static void add_name(struct buffer *bank, const char *name)
{
    buffer_add(bank, name, strlen(name) + 1);
}

static size_t start_chunk(struct buffer *bank, unsigned owner, const char *tag)
{
    size_t chunk = add_zeros(bank, MORF__CHUNK_SIZE);
    memcpy(bank->bytes + chunk, tag, MORF__CHUNK_LENGTH);
    put(bank, chunk + MORF__CHUNK_OWNER, owner, 4);
    return chunk;
}

static void end_chunk(struct buffer *bank, size_t chunk)
{
    size_t length = bank->size - chunk - MORF__CHUNK_SIZE;
    put(bank, chunk + MORF__CHUNK_LENGTH, length, 4);
    add_zeros(bank, morf__chunk_span(length) - length);
}

static void add_textures(struct buffer *bank, const struct art *art)
{
    size_t chunk = start_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_TEXTURES);
    size_t record = bank->size;
    for (size_t i = 0; i < art->textures.count; i++)
        add_zeros(bank, MORF__TEXTURE_SIZE);
    end_chunk(bank, chunk);

    size_t *offsets = NEW(bank->arena, size_t, art->pieces.count);
    chunk = start_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_PIXELS);
    for (size_t i = 0; i < art->pieces.count; i++) {
        add_zeros(bank, -bank->size % PIECE_ALIGNMENT);
        offsets[i] = bank->size;
        buffer_add(bank, art->pieces.at[i].bytes, art->pieces.at[i].size);
    }
    end_chunk(bank, chunk);

    EACH (texture, art->textures) {
        put(bank, record + MORF__TEXTURE_IMAGE, offsets[texture->image], 4);
        if (texture->palette != NONE)
            put(bank, record + MORF__TEXTURE_PALETTE, offsets[texture->palette], 4);
        put(bank, record + MORF__TEXTURE_WIDTH, texture->picture.width, 2);
        put(bank, record + MORF__TEXTURE_HEIGHT, texture->picture.height, 2);
        put(bank, record + MORF__TEXTURE_LEFT, texture->left, 2);
        put(bank, record + MORF__TEXTURE_TOP, texture->top, 2);
        record += MORF__TEXTURE_SIZE;
    }
}

static void add_clip(struct buffer *bank, const struct clip *clip, size_t first)
{
    size_t record = add_zeros(bank, MORF__CLIP_SIZE);
    put(bank, record + MORF__CLIP_FIRST, first, 2);
    put(bank, record + MORF__CLIP_COUNT, clip->cels.count, 2);
    put(bank, record + MORF__CLIP_LOOP_FROM, clip->loop_from, 2);
    put(bank, record + MORF__CLIP_LOOPS, clip->loops, 2);
    put(bank, record + MORF__CLIP_ENDING, clip->ending, 1);
    put(bank, record + MORF__CLIP_LOCKED, clip->locked, 1);
}

static void add_cel(struct buffer *bank, const struct cel *cel)
{
    size_t record = add_zeros(bank, MORF__CEL_SIZE);
    put(bank, record + MORF__CEL_TICKS, cel->ticks, 4);
    put(bank, record + MORF__CEL_X, (uint64_t)llround(ldexp(cel->x, MORF_FIXED_BITS)), 4);
    put(bank, record + MORF__CEL_Y, (uint64_t)llround(ldexp(cel->y, MORF_FIXED_BITS)), 4);
    put(bank, record + MORF__CEL_TEXTURE, cel->texture, 2);
}

static void add_flipbook(struct buffer *bank, const struct flipbook *book)
{
    size_t chunk = start_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_FLIPBOOK);
    size_t record = add_zeros(bank, MORF__BOOK_SIZE), cels = 0;
    EACH (clip, book->clips) {
        add_clip(bank, clip, cels);
        cels += clip->cels.count;
    }
    EACH (clip, book->clips) {
        EACH (cel, clip->cels)
            add_cel(bank, cel);
    }
    add_name(bank, book->name);
    EACH (clip, book->clips)
        add_name(bank, clip->name);
    put(bank, record, MORF__FLIPBOOK_IN_BANK, 1);
    put(bank, record + MORF__BOOK_CLIPS, book->clips.count, 2);
    put(bank, record + MORF__BOOK_CELS, cels, 2);
    put(bank, record + MORF__BOOK_OFFSET, record, 4);
    end_chunk(bank, chunk);
}

void bank_seal(void *bytes, size_t size)
{
    struct buffer bank = {.bytes = bytes};
    const uint8_t *covered = (const uint8_t *)bytes + MORF__HEAD_SIGNATURE;
    put(&bank, MORF__HEAD_LENGTH, size, 4);
    put(&bank, MORF__HEAD_CHECKSUM, morf__bank_checksum(covered, size - MORF__HEAD_SIGNATURE), 4);
}

bool bank_holds_fonts(const struct art *art)
{
    enum { MOST_FONT_BYTES_IN_CODE = 8192 };
    size_t size = 0;
    EACH (font, art->fonts)
        size += font->size;
    return size > MOST_FONT_BYTES_IN_CODE;
}

static void add_fonts(struct buffer *bank, const struct art *art)
{
    EACH (font, art->fonts) {
        size_t chunk = start_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_FONT);
        buffer_add(bank, font->bytes, font->size);
        end_chunk(bank, chunk);
    }
}

struct buffer bank_write(struct arena *arena, const struct art *art, struct buffer actions)
{
    struct buffer bank = {.arena = arena};
    add_zeros(&bank, MORF__HEAD_SIZE);
    add_textures(&bank, art);
    EACH (book, art->flipbooks)
        add_flipbook(&bank, book);
    if (bank_holds_fonts(art))
        add_fonts(&bank, art);
    if (actions.size) {
        size_t chunk = start_chunk(&bank, MORF__OWNER_RUNTIME, MORF__TAG_ACTIONS);
        buffer_add(&bank, actions.bytes, actions.size);
        end_chunk(&bank, chunk);
    }
    EACH (own, art->chunks) {
        size_t chunk = start_chunk(&bank, MORF__OWNER_PROGRAM, own->tag);
        buffer_add(&bank, own->bytes, own->size);
        end_chunk(&bank, chunk);
    }

    memcpy(bank.bytes, MORF__BANK_MAGIC, sizeof MORF__BANK_MAGIC - 1);
    put(&bank, MORF__HEAD_VERSION, MORF_BANK_VERSION, 4);
    put(&bank, MORF__HEAD_SIGNATURE, bank_signature(art), 4);
    bank_seal(bank.bytes, bank.size);
    return bank;
}

static void add_glyph_places(struct buffer *facts, const struct font *font)
{
    EACH (glyph, font->glyphs)
        buffer_printf(facts, "glyph %u %u %u %u %u %u %u\n", glyph->code >> 16,
                      glyph->code & 0xFFFF, glyph->page, glyph->u, glyph->v, glyph->width,
                      glyph->height);
}

uint32_t bank_signature(const struct art *art)
{
    struct arena arena = {0};
    struct buffer facts = {.arena = &arena};
    EACH (texture, art->textures) {
        buffer_printf(&facts, "texture %s\n", texture->key);
        if (texture->named)
            buffer_printf(&facts, "%u %u\n", texture->picture.width, texture->picture.height);
    }
    EACH (book, art->flipbooks) {
        buffer_printf(&facts, "flipbook %s\n", book->name);
        EACH (clip, book->clips)
            buffer_printf(&facts, "clip %s\n", clip->name);
    }
    /* Only code that was generated for such cels draws all of one. */
    if (art->has_mosaic_cels)
        buffer_puts(&facts, "mosaic cels\n");
    bool holds_fonts = bank_holds_fonts(art);
    EACH (font, art->fonts) {
        /* Strings that were shaped or placed rely on every number. */
        if (holds_fonts)
            buffer_add(&facts, font->bytes, font->size);
        else
            add_glyph_places(&facts, font);
    }
    uint32_t sum = morf__bank_checksum((const uint8_t *)buffer_text(&facts), facts.size);
    arena_free(&arena);
    return sum ? sum : 1;
}
