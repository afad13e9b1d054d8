/* Private: what draws under masks. It works on one tile of the screen at a time. */
#ifndef MORF_MASK_H
#define MORF_MASK_H

#include "morf_records.h"

MORF_BEGIN_DECLS

MORF__INLINE void morf__add_alpha(uint8_t *to, uint32_t alpha)
{
    *to = alpha >= 128 ? 128 : (uint8_t)(*to + (((128U - *to) * alpha + 64) >> 7));
}

/* Turns the alpha that was made into the mask in force. False if that hides the whole tile. */
static inline bool morf__finish_mask(uint8_t *levels, size_t size, bool inverted,
                                     const uint8_t *outer)
{
    for (size_t i = 0; inverted && i < size; i++)
        levels[i] = (uint8_t)(MORF__COVERED - levels[i]);
    for (size_t i = 0; outer && i < size; i++)
        levels[i] = (uint8_t)((levels[i] * outer[i] + 64) >> 7);
    for (size_t i = 0; i < size; i += 4)
        if (morf__load32(levels + i) != 0)
            return true;
    return false;
}

/* An output that multiplies what it is given by a mask. `mask` and `alpha` each have a level for
 * every pixel of the tile. */
typedef struct morf__sieve {
    morf__output input;
    morf__output *output;
    morf_area tile;
    const uint8_t *mask; /* NULL if none is in force */
    uint8_t *alpha;      /* of a mask being made, which takes the place of the output; or NULL */
} morf__sieve;

void morf__sieve_start(morf__sieve *sieve, morf__output *output);

/* Passes the part of a record that is within an area of the tile. */
void morf__sieve_record(morf__sieve *sieve, const morf_prim *prim, morf_area area);

MORF_END_DECLS

#endif
