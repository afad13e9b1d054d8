/* Private: the GS's registers, and the tags that carry values to them. */
#ifndef MORF_GS_PACKET_H
#define MORF_GS_PACKET_H

#include "morf_gs.h"

MORF_BEGIN_DECLS

/* Where a register has one address for each context, context 2's is the next. */
enum {
    MORF__REG_PRIM = 0x00,
    MORF__REG_RGBAQ = 0x01,
    MORF__REG_UV = 0x03,
    MORF__REG_XYZ2 = 0x05,
    MORF__REG_TEX0 = 0x06,
    MORF__REG_CLAMP = 0x08,
    MORF__REG_TEX1 = 0x14,
    MORF__REG_XYOFFSET = 0x18,
    MORF__REG_PRMODECONT = 0x1A,
    MORF__REG_SCANMSK = 0x22,
    MORF__REG_TEXA = 0x3B,
    MORF__REG_TEXFLUSH = 0x3F,
    MORF__REG_SCISSOR = 0x40,
    MORF__REG_ALPHA = 0x42,
    MORF__REG_DTHE = 0x45,
    MORF__REG_COLCLAMP = 0x46,
    MORF__REG_TEST = 0x47,
    MORF__REG_PABE = 0x49,
    MORF__REG_FBA = 0x4A,
    MORF__REG_FRAME = 0x4C,
    MORF__REG_ZBUF = 0x4E,
    MORF__REG_BITBLTBUF = 0x50,
    MORF__REG_TRXPOS = 0x51,
    MORF__REG_TRXREG = 0x52,
    MORF__REG_TRXDIR = 0x53
};

#define MORF__PACKET_LOOPS_MAX 32767

/* A buffer being filled. Values join the open tag for as long as they have its form. Nothing here
 * checks for room: ask first. */
typedef struct morf__packet {
    morf_qword *start, *end;
    uint32_t *next;
    morf_qword *tag; /* NULL before the first */
    uint32_t loops;
    uint32_t form; /* the tag's second word */
    uint64_t descriptors;
} morf__packet;

static inline uint64_t morf__packet_value(uint32_t low, uint32_t high)
{
    return (uint64_t)high << 32 | low;
}

void morf__packet_start(morf__packet *packet, morf_qword *buffer, size_t capacity);

/* Whole quadwords left. */
static inline size_t morf__packet_room(const morf__packet *packet)
{
    return (size_t)((uint32_t *)packet->end - packet->next) / 4;
}

/* Writes any register: one quadword. */
void morf__packet_set(morf__packet *packet, unsigned address, uint64_t value);

/* Announces `count` values of half a quadword each, for registers below 14 whose addresses are the
 * nibbles of `descriptors`, lowest first. Give the values to morf__packet_put. */
void morf__packet_list(morf__packet *packet, unsigned count, uint64_t descriptors);

static inline void morf__packet_put(morf__packet *packet, uint64_t value)
{
    packet->next[0] = morf__little32((uint32_t)value);
    packet->next[1] = morf__little32((uint32_t)(value >> 32));
    packet->next += 2;
}

/* Room for the caller to fill with up to MORF__PACKET_LOOPS_MAX quadwords of an upload. */
uint8_t *morf__packet_image(morf__packet *packet, uint32_t qwords);

/* Returns the quadwords written. Ending a packet with nothing in the buffer takes an empty tag. */
size_t morf__packet_finish(morf__packet *packet, bool end_packet);

MORF_END_DECLS

#endif
