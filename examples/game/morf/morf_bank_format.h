/* Where things lie in a bank, for the code that writes and reads one. Programs use morf_bank.h.
 * Numbers are little-endian and are read a byte at a time, so any CPU can use a bank in place. */
#ifndef MORF_BANK_FORMAT_H
#define MORF_BANK_FORMAT_H

#include "morf_bank.h"

MORF_BEGIN_DECLS

#define MORF__BANK_MAGIC "MORFBANK"
#define MORF__TAG_TEXTURES "TEXS"
#define MORF__TAG_PIXELS "PIXL"
#define MORF__TAG_FLIPBOOK "BOOK"
#define MORF__TAG_FONT "FONT"

/* Each enum gives the offsets of a record's fields, and then its size. */
enum {
    MORF__HEAD_VERSION = 8,
    MORF__HEAD_LENGTH = 12,
    MORF__HEAD_CHECKSUM = 16,
    MORF__HEAD_SIGNATURE = 20, /* the checksum covers everything from here on */
    MORF__HEAD_SIZE = 32
};

enum { MORF__CHUNK_LENGTH = 4, MORF__CHUNK_OWNER = 8, MORF__CHUNK_SIZE = 16 };
enum { MORF__OWNER_RUNTIME, MORF__OWNER_PROGRAM };

enum {
    MORF__TEXTURE_IMAGE = 0,
    MORF__TEXTURE_PALETTE = 4,
    MORF__TEXTURE_WIDTH = 8,
    MORF__TEXTURE_HEIGHT = 10,
    MORF__TEXTURE_LEFT = 12,
    MORF__TEXTURE_TOP = 14,
    MORF__TEXTURE_SIZE = 16
};

/* The clips follow, then the cels, then the names. */
enum { MORF__BOOK_CLIPS = 2, MORF__BOOK_CELS = 4, MORF__BOOK_OFFSET = 8, MORF__BOOK_SIZE = 12 };

enum {
    MORF__CLIP_FIRST = 0,
    MORF__CLIP_COUNT = 2,
    MORF__CLIP_LOOP_FROM = 4,
    MORF__CLIP_LOOPS = 6,
    MORF__CLIP_ENDING = 8,
    MORF__CLIP_LOCKED = 9,
    MORF__CLIP_SIZE = 12
};

enum {
    MORF__CEL_TICKS = 0,
    MORF__CEL_X = 4,
    MORF__CEL_Y = 8,
    MORF__CEL_TEXTURE = 12,
    MORF__CEL_SIZE = 16
};

/* The language's limits, which keep a player's arithmetic in range. */
#define MORF__CEL_MAX_TICKS ((morf_ticks)3600 * MORF_TICKS_PER_SECOND)
#define MORF__CEL_MAX_OFFSET ((morf_fixed)16384 << MORF_FIXED_BITS)

/* As morf_bank_next_chunk, for either owner. */
bool morf__bank_next_chunk(const morf_bank *bank, unsigned owner, const char *tag,
                           morf_chunk *chunk);

/* CRC-32, as in PNG and zip. */
uint32_t morf__bank_checksum(const uint8_t *bytes, size_t size);

static inline uint16_t morf__read16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t morf__read32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* From the start of a chunk's data to the start of the next chunk. */
static inline size_t morf__chunk_span(size_t length)
{
    return (length + MORF__CHUNK_SIZE - 1) / MORF__CHUNK_SIZE * MORF__CHUNK_SIZE;
}

static inline bool morf__chunk_is(const uint8_t *chunk, unsigned owner, const char *tag)
{
    return morf__read32(chunk + MORF__CHUNK_OWNER) == owner &&
           (!tag || morf__read32(chunk) == morf__read32((const uint8_t *)tag));
}

/* The textures are the first chunk. */
static inline const uint8_t *morf__texture_record(const uint8_t *bank, unsigned id)
{
    return bank + MORF__HEAD_SIZE + MORF__CHUNK_SIZE + (size_t)id * MORF__TEXTURE_SIZE;
}

static inline const uint8_t *morf__clip_record(const uint8_t *book, unsigned clip)
{
    return book + MORF__BOOK_SIZE + (size_t)clip * MORF__CLIP_SIZE;
}

static inline const uint8_t *morf__cel_record(const uint8_t *book, unsigned cel)
{
    return morf__clip_record(book, morf__read16(book + MORF__BOOK_CLIPS)) +
           (size_t)cel * MORF__CEL_SIZE;
}

static inline const uint8_t *morf__book_names(const uint8_t *book)
{
    return morf__cel_record(book, morf__read16(book + MORF__BOOK_CELS));
}

static inline void morf__read_texture(const uint8_t *bank, uint16_t id, morf_texture *texture)
{
    const uint8_t *record = morf__texture_record(bank, id);
    uint32_t palette = morf__read32(record + MORF__TEXTURE_PALETTE);
    texture->image = bank + morf__read32(record + MORF__TEXTURE_IMAGE);
    texture->palette = palette ? (const morf_color *)(bank + palette) : NULL;
    texture->width = morf__read16(record + MORF__TEXTURE_WIDTH);
    texture->height = morf__read16(record + MORF__TEXTURE_HEIGHT);
    texture->left = morf__read16(record + MORF__TEXTURE_LEFT);
    texture->top = morf__read16(record + MORF__TEXTURE_TOP);
    texture->id = id;
}

static inline void morf__read_clip(const uint8_t *book, unsigned index, morf__clip_row *clip)
{
    const uint8_t *record = morf__clip_record(book, index);
    clip->first = morf__read16(record + MORF__CLIP_FIRST);
    clip->count = morf__read16(record + MORF__CLIP_COUNT);
    clip->loop_from = morf__read16(record + MORF__CLIP_LOOP_FROM);
    clip->loops = morf__read16(record + MORF__CLIP_LOOPS);
    clip->ending = record[MORF__CLIP_ENDING];
    clip->locked = record[MORF__CLIP_LOCKED] != 0;
}

MORF_END_DECLS

#endif
