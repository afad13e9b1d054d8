/* What every back end needs to read a paint. */
#include "morf_records.h"

const morf_prim *morf__get_data(void *to, const morf_prim *record, size_t size, size_t each)
{
    uint8_t *next = (uint8_t *)to, *end = next + size;
    for (; next < end; record++) {
        const uint8_t *from = (const uint8_t *)record + MORF__DATA_OFFSET;
        uint8_t *stop = (size_t)(end - next) < each ? end : next + each;
        do {
            morf__store32(next, morf__load32(from));
            from += 4;
            next += 4;
        } while (next != stop);
    }
    return record;
}

unsigned morf__smooth_brush(morf__brush *brush, const morf_prim *prim, unsigned pass)
{
    enum {
        FACTOR = MORF_BLEND(0, 0, 3, 0),
        BASE = MORF_BLEND(0, 0, 0, 3),
        ADDALPHA = MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS),
        DARKEN = MORF_BLEND(MORF_ZERO, MORF_CD, MORF_AS, MORF_CD)
    };
    morf__brush_start(brush, prim);
    if (prim->kind != MORF_PRIM_SHAPE && morf__has_texels(prim))
        brush->color = MORF__NEUTRAL;
    unsigned blend = prim->blend, alpha = brush->color >> 24, passes = 1;
    if (blend == MORF_BLEND_OFF) {
        blend = MORF_BLEND_NORMAL;
        alpha = 128;
    } else if ((blend & (FACTOR | BASE)) == MORF_BLEND(0, 0, MORF_FIX, MORF_CD)) {
        blend &= ~(unsigned)FACTOR;
        alpha = prim->fix;
    } else if (blend == ADDALPHA && prim->fix <= 128) {
        blend = pass == 0 ? DARKEN : MORF_BLEND_ADD;
        alpha = pass == 0 ? 128U - prim->fix : 128U;
        passes = 2;
    } else if (morf__ignores_alpha(prim)) {
        alpha = 128;
    }
    brush->blend = (uint8_t)blend;
    brush->color = (brush->color & 0xFFFFFF) | alpha << 24;
    return passes;
}
