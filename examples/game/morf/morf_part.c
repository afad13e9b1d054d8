#include "morf_part.h"

#include "morf_math.h"

#define UV_MASK 0x3FFF /* the GS reads no more */

/* Gives the first texel that four coordinates cover, and the one after the last. */
static MORF__NOINLINE void cover(const uint16_t coordinates[4], unsigned side, int16_t *first,
                                 int16_t *end)
{
    int32_t low = UV_MASK, high = 0;
    for (int i = 0; i < 4; i++) {
        int32_t at = coordinates[i] & UV_MASK;
        low = at < low ? at : low;
        high = at > high ? at : high;
    }
    *first = (int16_t)morf__clamp(low >> 4, 0, (int32_t)side - 1);
    *end = (int16_t)morf__clamp((high + 15) >> 4, *first + 1, (int32_t)side);
}

void morf__part_texels(morf_area *texels, const morf_prim *prim)
{
    const morf_prim *rest = prim + (prim->kind == MORF_PRIM_QUAD);
    cover((uint16_t[]){prim->with.uv.u0, prim->with.uv.u1, rest->with.uv.u0, rest->with.uv.u1},
          morf_image_width(prim->image), &texels->x0, &texels->x1);
    cover((uint16_t[]){prim->with.uv.v0, prim->with.uv.v1, rest->with.uv.v0, rest->with.uv.v1},
          morf_image_height(prim->image), &texels->y0, &texels->y1);
}
