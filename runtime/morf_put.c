/* A look, as records and as the watcher sees it. */
#include "morf_put.h"

morf_color morf_final_color(const morf_look *look)
{
    morf_color color;
    color.r = morf_lit(look->color.r, look->level);
    color.g = morf_lit(look->color.g, look->level);
    color.b = morf_lit(look->color.b, look->level);
    color.a = morf_faded(look->color.a, look->opacity);
    return color;
}

morf_prim *morf_put_record(morf_pen *pen, enum morf_prim_kind kind, int32_t x0, int32_t y0,
                           int32_t x1, int32_t y1)
{
    morf_prim *prim = pen->next++;
    uint8_t blend = morf_final_blend(&pen->look);
    prim->kind = (uint8_t)kind;
    prim->flags = pen->priority;
    prim->blend = blend;
    prim->fix = (blend >> 4 & 3) == MORF_FIX ? pen->look.fix : 0;
    prim->x0 = (uint16_t)x0;
    prim->y0 = (uint16_t)y0;
    prim->x1 = (uint16_t)x1;
    prim->y1 = (uint16_t)y1;
    prim->with.uv.u0 = prim->with.uv.v0 = prim->with.uv.u1 = prim->with.uv.v1 = 0;
    prim->image = NULL;
    prim->palette = NULL;
    prim->color = morf_final_color(&pen->look);
    return prim;
}

void morf_put_texture(const morf_look *look, morf_prim *prim, int32_t u0, int32_t v0, int32_t u1,
                      int32_t v1)
{
    const morf_texture *texture = look->texture, *other = look->palette;
    bool swaps = other && morf_image_format(other->image) == morf_image_format(texture->image);
    prim->image = texture->image;
    prim->palette = swaps ? other->palette : texture->palette;
    prim->flags |= look->linear ? MORF_PRIM_LINEAR : 0;
    prim->with.uv.u0 = (uint16_t)u0;
    prim->with.uv.v0 = (uint16_t)v0;
    prim->with.uv.u1 = (uint16_t)u1;
    prim->with.uv.v1 = (uint16_t)v1;
}

void morf_show(morf_pen *pen, enum morf_figure figure, const morf_point *corners, size_t count)
{
    pen->figure = (uint8_t)figure;
    pen->look.blend = morf_final_blend(&pen->look);
    for (; count > 0; count--)
        pen->watcher->corner(pen->watcher, pen, *corners++, morf_final_color(&pen->look));
}

void morf_show_rect(morf_pen *pen, enum morf_figure figure, morf_coord x0, morf_coord y0,
                    morf_coord x1, morf_coord y1)
{
    morf_point first = morf_from_origin(pen, x0, y0), last = morf_from_origin(pen, x1, y1);
    morf_point corners[4] = {first, {last.x, first.y}, last, {first.x, last.y}};
    morf_show(pen, figure, corners, 4);
}

static void map_axis(morf_texels *texels, morf_fixed start, morf_fixed part, bool flipped,
                     int32_t size, int32_t trimmed, int32_t kept)
{
    int64_t first = morf_mul(start, size * 16) + (1 << (MORF_FIXED_BITS - 1));
    int32_t from = (int32_t)(first >> MORF_FIXED_BITS) - trimmed * 16;
    int32_t to = (int32_t)((first + morf_mul(part, size * 16)) >> MORF_FIXED_BITS) - trimmed * 16;
    texels->from = flipped ? to : from;
    texels->to = flipped ? from : to;
    texels->low = trimmed > 0 ? 0 : INT32_MIN;
    texels->high = trimmed + kept < size ? kept * 16 : INT32_MAX;
}

const morf_mapping *morf_map(morf_mapping *mapping, const morf_look *look)
{
    const morf_texture *texture = look->texture;
    if (!texture)
        return NULL;
    map_axis(&mapping->across, look->u, look->u_size, look->flip & MORF_FLIP_X, texture->width,
             texture->left, (int32_t)morf_image_width(texture->image));
    map_axis(&mapping->down, look->v, look->v_size, look->flip & MORF_FLIP_Y, texture->height,
             texture->top, (int32_t)morf_image_height(texture->image));
    return mapping;
}

bool morf_piece_of(morf_piece *piece, const morf_texels *texels, int index)
{
    int32_t last = texels->high < MORF_UV_MAX ? texels->high : MORF_UV_MAX;
    int32_t bounds[MORF_PIECES + 1] = {texels->low, 0, last, texels->high};
    int32_t from = texels->from, to = texels->to;
    if (from == to) {
        piece->ends[0] = 0;
        piece->ends[1] = piece->length = 1;
        piece->start = morf_clamp(from, 0, last);
        piece->step = 0;
        return index == 1;
    }
    piece->ends[0] = morf_distance(from, morf_clamp(from, bounds[index], bounds[index + 1]));
    piece->ends[1] = morf_distance(from, morf_clamp(to, bounds[index], bounds[index + 1]));
    piece->length = morf_distance(from, to);
    /* The outer pieces repeat the edge texel, and stay off its boundary. */
    piece->start = index == 1 ? from : index == 0 ? 8 : MORF_UV_MAX;
    piece->step = index != 1 ? 0 : from < to ? 1 : -1;
    return piece->ends[0] != piece->ends[1];
}
