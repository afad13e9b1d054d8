/* Private: the GS's registers, and the tags that carry values to them. */
#ifndef MORF_GIF_H
#define MORF_GIF_H

#include "morf_gs.h"

MORF_BEGIN_DECLS

/* Where a register has one address for each context, context 2's is the next. */
enum {
    MORF_GIF_PRIM = 0x00,
    MORF_GIF_RGBAQ = 0x01,
    MORF_GIF_UV = 0x03,
    MORF_GIF_XYZ2 = 0x05,
    MORF_GIF_TEX0 = 0x06,
    MORF_GIF_CLAMP = 0x08,
    MORF_GIF_TEX1 = 0x14,
    MORF_GIF_XYOFFSET = 0x18,
    MORF_GIF_PRMODECONT = 0x1A,
    MORF_GIF_SCANMSK = 0x22,
    MORF_GIF_TEXA = 0x3B,
    MORF_GIF_TEXFLUSH = 0x3F,
    MORF_GIF_SCISSOR = 0x40,
    MORF_GIF_ALPHA = 0x42,
    MORF_GIF_DTHE = 0x45,
    MORF_GIF_COLCLAMP = 0x46,
    MORF_GIF_TEST = 0x47,
    MORF_GIF_PABE = 0x49,
    MORF_GIF_FBA = 0x4A,
    MORF_GIF_FRAME = 0x4C,
    MORF_GIF_ZBUF = 0x4E,
    MORF_GIF_BITBLTBUF = 0x50,
    MORF_GIF_TRXPOS = 0x51,
    MORF_GIF_TRXREG = 0x52,
    MORF_GIF_TRXDIR = 0x53
};

#define MORF_GIF_LOOPS_MAX 32767

/* A buffer being filled. Values join the open tag for as long as they have its form. Nothing here
 * checks for room: ask first. */
typedef struct morf_gif {
    morf_qword *start, *end;
    uint32_t *next;
    morf_qword *tag; /* NULL before the first */
    uint32_t loops;
    uint32_t form; /* the tag's second word */
    uint64_t descriptors;
} morf_gif;

static inline uint64_t morf_gif_value(uint32_t low, uint32_t high)
{
    return (uint64_t)high << 32 | low;
}

static inline uint32_t morf_gif_little_endian(uint32_t word)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = (word & 0x00FF00FFU) << 8 | (word >> 8 & 0x00FF00FFU);
    word = word << 16 | word >> 16;
#endif
    return word;
}

void morf_gif_start(morf_gif *gif, morf_qword *buffer, size_t capacity);

/* Whole quadwords left. */
static inline size_t morf_gif_room(const morf_gif *gif)
{
    return (size_t)((uint32_t *)gif->end - gif->next) / 4;
}

/* Writes any register: one quadword. */
void morf_gif_set(morf_gif *gif, unsigned address, uint64_t value);

/* Announces `count` values of half a quadword each, for registers below 14 whose addresses are the
 * nibbles of `descriptors`, lowest first. Give the values to morf_gif_put. */
void morf_gif_list(morf_gif *gif, unsigned count, uint64_t descriptors);

static inline void morf_gif_put(morf_gif *gif, uint64_t value)
{
    gif->next[0] = morf_gif_little_endian((uint32_t)value);
    gif->next[1] = morf_gif_little_endian((uint32_t)(value >> 32));
    gif->next += 2;
}

/* Room for the caller to fill with up to MORF_GIF_LOOPS_MAX quadwords of an upload. */
uint8_t *morf_gif_image(morf_gif *gif, uint32_t qwords);

/* Returns the quadwords written. Ending a packet with nothing in the buffer takes an empty tag. */
size_t morf_gif_finish(morf_gif *gif, bool end_packet);

MORF_END_DECLS

#endif
