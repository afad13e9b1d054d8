/* Plain sprites, written by a generated loop with the very bytes that the pen would give them. */
#ifndef MORF_QUICK_H
#define MORF_QUICK_H

#include "morf_pen.h"

/* In pixels. */
#define MORF__QUICK_SIDE_MAX 1023

/* Two 16-bit members of a record, or four bytes, stored at once. */
typedef uint32_t __attribute__((may_alias)) morf__quick_word;

static inline uint32_t morf__quick_pair(uint32_t first, uint32_t second)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return first << 16 | second;
#else
    return second << 16 | first;
#endif
}

/* A sprite's width and height, in 1/16 pixel, as one number. */
#define MORF__QUICK_SIZE(width, height) ((width) + (height)*65536)

/* A parent's origin, with all that morf__edge adds to a coordinate. */
static inline morf_point morf__quick_origin(morf_point origin)
{
    enum { BIAS = (MORF_PRIM_ORIGIN - 8) * 64 + 32 };
    origin.x += BIAS;
    origin.y += BIAS;
    return origin;
}

/* The first four bytes of a sprite's record. */
static inline uint32_t morf__quick_head(unsigned flags, unsigned blend)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return (uint32_t)MORF_PRIM_SPRITE << 24 | flags << 16 | blend << 8;
#else
    return MORF_PRIM_SPRITE | flags << 8 | blend << 16;
#endif
}

/* Writes all of a sprite but its colour. It is solid or has all of an untrimmed texture; x and y
 * are from a quick origin, and its size is a MORF__QUICK_SIZE. False, with nothing written, if it
 * lies so far out that it may need clipping. */
static inline bool morf__quick_sprite(morf_prim *prim, uint32_t head, const morf_texture *texture,
                                      morf_coord x, morf_coord y, uint32_t size)
{
    enum { REACH = (0xFFFF - MORF__QUICK_SIDE_MAX * 16) * 64 };
    if ((uint32_t)x >= REACH || (uint32_t)y >= REACH)
        return false;
    uint32_t corner = morf__quick_pair((uint32_t)x >> 6, (uint32_t)y >> 6);
    morf__quick_word *words = (morf__quick_word *)(void *)prim;
    words[offsetof(morf_prim, kind) / 4] = head;
    words[offsetof(morf_prim, x0) / 4] = corner;
    words[offsetof(morf_prim, x1) / 4] = corner + morf__quick_pair(size & 0xFFFF, size >> 16);
    prim->with.uv.u0 = prim->with.uv.v0 = 0;
    prim->with.uv.u1 = (uint16_t)(texture ? texture->width * 16 : 0);
    prim->with.uv.v1 = (uint16_t)(texture ? texture->height * 16 : 0);
    prim->image = texture ? texture->image : NULL;
    prim->palette = texture ? texture->palette : NULL;
    return true;
}

#endif
