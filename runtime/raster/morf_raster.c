#include "morf_paint.h"

#define UV_MASK 0x3FFF /* the GS reads no more */

static void clip_surface(morf_surface *part, const morf_surface *surface, const morf_area *area)
{
    int32_t right = surface->x + surface->width, bottom = surface->y + surface->height;
    part->x = (int)morf__clamp(area->x0, surface->x, right);
    part->y = (int)morf__clamp(area->y0, surface->y, bottom);
    part->width = (int)morf__clamp(area->x1, part->x, right) - part->x;
    part->height = (int)morf__clamp(area->y1, part->y, bottom) - part->y;
    part->pixels = surface->pixels;
    if (part->width > 0 && part->height > 0)
        part->pixels = (uint8_t *)surface->pixels + (part->y - surface->y) * surface->stride +
                       (part->x - surface->x) * surface->pixel_size;
    part->stride = surface->stride;
    part->pixel_size = surface->pixel_size;
    part->swapped = surface->swapped;
    part->paint = surface->paint;
}

morf_surface morf_surface_part(const morf_surface *surface, morf_area area)
{
    morf_surface part;
    clip_surface(&part, surface, &area);
    return part;
}

void morf_clear(const morf_surface *surface, morf_color color)
{
    morf__brush brush;
    brush.color = morf__rgba_at(&color);
    brush.blend = MORF_BLEND_OFF;
    brush.fix = 0;
    brush.skipped_alpha = MORF__SKIP_NONE;
    brush.image = NULL;
    morf__scan_block(surface, &brush, surface->x, surface->y, surface->x + surface->width,
                     surface->y + surface->height);
}

static void read_vertices(morf__vertex vertices[2], const morf_prim *prim)
{
    vertices[0].x = (int32_t)prim->x0 - MORF_PRIM_ORIGIN;
    vertices[0].y = (int32_t)prim->y0 - MORF_PRIM_ORIGIN;
    vertices[0].u = prim->with.uv.u0 & UV_MASK;
    vertices[0].v = prim->with.uv.v0 & UV_MASK;
    vertices[1].x = (int32_t)prim->x1 - MORF_PRIM_ORIGIN;
    vertices[1].y = (int32_t)prim->y1 - MORF_PRIM_ORIGIN;
    vertices[1].u = prim->with.uv.u1 & UV_MASK;
    vertices[1].v = prim->with.uv.v1 & UV_MASK;
}

void morf_raster(const morf_surface *surface, const morf_prim *prims, size_t count)
{
    morf_surface clipped;
    const morf_surface *target = surface;
    for (; count > 0; count--, prims++) {
        morf__vertex vertices[4];
        morf__brush brush;
        brush.color = morf__rgba_at(&prims->color);
        brush.blend = prims->blend;
        brush.fix = prims->fix;
        brush.linear = (prims->flags & MORF_PRIM_LINEAR) != 0;
        brush.image = prims->kind > MORF_PRIM_LINE ? prims->image : NULL;
        brush.palette = prims->palette;
        brush.skipped_alpha = brush.image ? 0 : MORF__SKIP_NONE;
        read_vertices(vertices, prims);

        if (prims->kind == MORF_PRIM_SPRITE) {
            morf__scan_sprite(target, &brush, vertices);
        } else if (prims->kind == MORF_PRIM_QUAD && count > 1) {
            read_vertices(vertices + 2, prims + 1);
            morf__scan_triangle(target, &brush, vertices);
            morf__scan_triangle(target, &brush, vertices + 1);
        } else if (prims->kind == MORF_PRIM_LINE) {
            morf__scan_line(target, &brush, vertices, morf__rgba_at(&prims->with.end_color));
        } else if (prims->kind == MORF_PRIM_POINT) {
            morf__scan_point(target, &brush, vertices);
        } else if (prims->kind == MORF_PRIM_SCISSOR) {
            clip_surface(&clipped, surface, &prims->with.scissor);
            target = &clipped;
        }
    }
}
