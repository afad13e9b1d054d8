/* Where things lie in a bank, for the code that writes and reads one. Programs use morf_bank.h.
 * Numbers are little-endian and are read a byte at a time, so any CPU can use a bank in place. */
#ifndef MORF_BANK_FORMAT_H
#define MORF_BANK_FORMAT_H

#include "morf_flipbook.h"

MORF_BEGIN_DECLS

#define MORF_BANK_MAGIC "MORFBANK"
#define MORF_TAG_TEXTURES "TEXS"
#define MORF_TAG_PIXELS "PIXL"
#define MORF_TAG_FLIPBOOK "BOOK"

/* Each enum gives the offsets of a record's fields, and then its size. */
enum {
    MORF_HEAD_VERSION = 8,
    MORF_HEAD_LENGTH = 12,
    MORF_HEAD_CHECKSUM = 16,
    MORF_HEAD_SIGNATURE = 20, /* the checksum covers everything from here on */
    MORF_HEAD_SIZE = 32
};

enum { MORF_CHUNK_LENGTH = 4, MORF_CHUNK_OWNER = 8, MORF_CHUNK_SIZE = 16 };
enum { MORF_OWNER_RUNTIME, MORF_OWNER_PROGRAM };

enum {
    MORF_TEXTURE_IMAGE = 0,
    MORF_TEXTURE_PALETTE = 4,
    MORF_TEXTURE_WIDTH = 8,
    MORF_TEXTURE_HEIGHT = 10,
    MORF_TEXTURE_LEFT = 12,
    MORF_TEXTURE_TOP = 14,
    MORF_TEXTURE_SIZE = 16
};

/* The clips follow, then the cels, then the names. */
enum { MORF_BOOK_CLIPS = 2, MORF_BOOK_CELS = 4, MORF_BOOK_OFFSET = 8, MORF_BOOK_SIZE = 12 };

enum {
    MORF_CLIP_FIRST = 0,
    MORF_CLIP_COUNT = 2,
    MORF_CLIP_LOOP_FROM = 4,
    MORF_CLIP_LOOPS = 6,
    MORF_CLIP_ENDING = 8,
    MORF_CLIP_LOCKED = 9,
    MORF_CLIP_SIZE = 12
};

enum {
    MORF_CEL_TICKS = 0,
    MORF_CEL_X = 4,
    MORF_CEL_Y = 8,
    MORF_CEL_TEXTURE = 12,
    MORF_CEL_SIZE = 16
};

/* The language's limits, which keep a player's arithmetic in range. */
#define MORF_CEL_MAX_TICKS ((morf_ticks)3600 * MORF_TICKS_PER_SECOND)
#define MORF_CEL_MAX_OFFSET ((morf_fixed)16384 << MORF_FIXED_BITS)

/* CRC-32, as in PNG and zip. */
uint32_t morf_bank_checksum(const uint8_t *bytes, size_t size);

static inline uint16_t morf_read16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t morf_read32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* From the start of a chunk's data to the start of the next chunk. */
static inline size_t morf_chunk_span(size_t length)
{
    return (length + MORF_CHUNK_SIZE - 1) / MORF_CHUNK_SIZE * MORF_CHUNK_SIZE;
}

static inline bool morf_chunk_is(const uint8_t *chunk, unsigned owner, const char *tag)
{
    return morf_read32(chunk + MORF_CHUNK_OWNER) == owner &&
           (!tag || morf_read32(chunk) == morf_read32((const uint8_t *)tag));
}

/* The textures are the first chunk. */
static inline const uint8_t *morf_texture_record(const uint8_t *bank, unsigned id)
{
    return bank + MORF_HEAD_SIZE + MORF_CHUNK_SIZE + (size_t)id * MORF_TEXTURE_SIZE;
}

static inline const uint8_t *morf_clip_record(const uint8_t *book, unsigned clip)
{
    return book + MORF_BOOK_SIZE + (size_t)clip * MORF_CLIP_SIZE;
}

static inline const uint8_t *morf_cel_record(const uint8_t *book, unsigned cel)
{
    return morf_clip_record(book, morf_read16(book + MORF_BOOK_CLIPS)) +
           (size_t)cel * MORF_CEL_SIZE;
}

static inline const uint8_t *morf_book_names(const uint8_t *book)
{
    return morf_cel_record(book, morf_read16(book + MORF_BOOK_CELS));
}

static inline void morf_read_texture(const uint8_t *bank, uint16_t id, morf_texture *texture)
{
    const uint8_t *record = morf_texture_record(bank, id);
    uint32_t palette = morf_read32(record + MORF_TEXTURE_PALETTE);
    texture->image = bank + morf_read32(record + MORF_TEXTURE_IMAGE);
    texture->palette = palette ? (const morf_color *)(bank + palette) : NULL;
    texture->width = morf_read16(record + MORF_TEXTURE_WIDTH);
    texture->height = morf_read16(record + MORF_TEXTURE_HEIGHT);
    texture->left = morf_read16(record + MORF_TEXTURE_LEFT);
    texture->top = morf_read16(record + MORF_TEXTURE_TOP);
    texture->id = id;
}

static inline void morf_read_clip(const uint8_t *book, unsigned index, morf_clip_row *clip)
{
    const uint8_t *record = morf_clip_record(book, index);
    clip->first = morf_read16(record + MORF_CLIP_FIRST);
    clip->count = morf_read16(record + MORF_CLIP_COUNT);
    clip->loop_from = morf_read16(record + MORF_CLIP_LOOP_FROM);
    clip->loops = morf_read16(record + MORF_CLIP_LOOPS);
    clip->ending = record[MORF_CLIP_ENDING];
    clip->locked = record[MORF_CLIP_LOCKED] != 0;
}

MORF_END_DECLS

#endif
