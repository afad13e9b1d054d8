/* A look, as records. */
#include "morf_put.h"

morf_color morf__final_color(const morf_look *look)
{
    return morf__color_as_drawn(look);
}

bool morf__is_hidden(const morf_pen *pen, const int32_t xy[4], int32_t margin)
{
    return morf__is_scissored(pen) && morf__scissor_hides(&pen->clip, xy, margin);
}

morf_prim *morf__put_record(morf_pen *pen, enum morf_prim_kind kind, const int32_t xy[4])
{
    morf_prim *prim = pen->next++;
    uint8_t blend = morf__final_blend(&pen->look);
    prim->kind = (uint8_t)kind;
    prim->flags = pen->priority;
    prim->blend = blend;
    prim->fix = morf__final_fix(&pen->look, blend);
    prim->x0 = (uint16_t)xy[0];
    prim->y0 = (uint16_t)xy[1];
    prim->x1 = (uint16_t)xy[2];
    prim->y1 = (uint16_t)xy[3];
    prim->with.uv.u0 = prim->with.uv.v0 = prim->with.uv.u1 = prim->with.uv.v1 = 0;
    prim->image = NULL;
    prim->palette = NULL;
    prim->color = morf__final_color(&pen->look);
    return prim;
}

void morf__put_texture(const morf_look *look, morf_prim *prim, const int32_t uv[4])
{
    prim->image = look->texture->image;
    prim->palette = morf__final_palette(look);
    prim->flags |= morf__texture_flags(look);
    prim->with.uv.u0 = (uint16_t)uv[0];
    prim->with.uv.v0 = (uint16_t)uv[1];
    prim->with.uv.u1 = (uint16_t)uv[2];
    prim->with.uv.v1 = (uint16_t)uv[3];
}

const morf__mapping *morf__map(morf__mapping *mapping, const morf_look *look)
{
    const morf_texture *texture = look->texture;
    if (!texture)
        return NULL;
    for (int axis = 0; axis < MORF__AXES; axis++) {
        int32_t size = 16 * (axis ? texture->height : texture->width);
        int32_t trimmed = 16 * (axis ? texture->top : texture->left);
        int32_t kept = 16 * (int32_t)(axis ? morf_image_height(texture->image)
                                           : morf_image_width(texture->image));
        int32_t edges[2];
        morf__texel_edges(edges, (uint32_t)size / 16, axis ? look->v : look->u,
                          axis ? look->v_size : look->u_size);
        int flipped = look->flip >> axis & 1;
        morf__texels *texels = &mapping->axes[axis];
        texels->edges[flipped] = edges[0] - trimmed;
        texels->edges[!flipped] = edges[1] - trimmed;
        texels->low = trimmed > 0 ? 0 : INT32_MIN;
        texels->high = trimmed + kept < size ? kept : INT32_MAX;
    }
    return mapping;
}

void morf__map_whole(const morf_look *look, int32_t uv[4])
{
    int32_t width = 16 * look->texture->width, height = 16 * look->texture->height;
    uv[0] = look->flip & MORF_FLIP_X ? width : 0;
    uv[1] = look->flip & MORF_FLIP_Y ? height : 0;
    uv[2] = width - uv[0];
    uv[3] = height - uv[1];
}

bool morf__piece_of(morf__piece *piece, const morf__texels *texels, int index)
{
    int32_t last = texels->high < MORF__UV_MAX ? texels->high : MORF__UV_MAX;
    int32_t bounds[MORF__PIECES + 1] = {texels->low, 0, last, texels->high};
    int32_t from = texels->edges[0], to = texels->edges[1];
    if (from == to) {
        piece->ends[0] = 0;
        piece->ends[1] = piece->length = 1;
        piece->start = morf__clamp(from, 0, last);
        piece->step = 0;
        return index == 1;
    }
    piece->ends[0] = morf__distance(from, morf__clamp(from, bounds[index], bounds[index + 1]));
    piece->ends[1] = morf__distance(from, morf__clamp(to, bounds[index], bounds[index + 1]));
    piece->length = morf__distance(from, to);
    /* The outer pieces repeat the edge texel, and stay off its boundary. */
    piece->start = index == 1 ? from : index == 0 ? 8 : MORF__UV_MAX;
    piece->step = index != 1 ? 0 : from < to ? 1 : -1;
    return piece->ends[0] != piece->ends[1];
}
