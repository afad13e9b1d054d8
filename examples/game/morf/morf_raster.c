#include "morf_records.h"
#include "morf_scan.h"

static MORF__COMPACT void clip_surface(morf_surface *part, const morf_surface *surface,
                                       const morf_area *area)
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
    part->writers = surface->writers;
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

/* Whether all the vertices of some records lie above a surface's samples, or all below them. */
MORF__INLINE bool is_off_rows(const morf_surface *surface, const morf_prim *first,
                              const morf_prim *last)
{
    int32_t top = surface->y * 16 + MORF_PRIM_ORIGIN, bottom = top + (surface->height - 1) * 16;
    if (first->y0 <= top)
        return first->y1 <= top && last->y0 <= top && last->y1 <= top;
    return first->y0 > bottom && first->y1 > bottom && last->y0 > bottom && last->y1 > bottom;
}

static void raster_sprite(const morf_surface *surface, morf__brush *brush, const morf_prim *prim)
{
    morf__vertex corners[2];
    morf__read_vertices(corners, prim);
    morf__scan_sprite(surface, brush, corners);
}

static MORF__NOINLINE void draw(morf__scanner *scan, const morf_surface *surface,
                                const morf_prim *prim, const morf__loops *loops)
{
    morf__brush brush;
    morf_area part;
    morf__brush_start(&brush, prim);
    if (prim->image && prim->kind > MORF_PRIM_LINE) {
        brush.skipped_alpha = 0;
        brush.linear = (prim->flags & MORF_PRIM_LINEAR) != 0;
        brush.image = prim->image;
        brush.palette = prim->palette;
        brush.loops = loops;
        brush.part = NULL;
        if (prim->flags & MORF_PRIM_PART) {
            loops->parts(&part, prim);
            brush.part = &part;
        }
    }
    scan(surface, &brush, prim);
}

void morf__raster(const morf_surface *surface, const morf_prim *prims, size_t count,
                  const morf__loops *loops)
{
    morf_surface clipped;
    const morf_surface *target = surface;
    const morf_area *clip = NULL;
    for (; count > 0; count--, prims++) {
        if (prims->kind == MORF_PRIM_SPRITE) {
            if (!is_off_rows(target, prims, prims))
                draw(raster_sprite, target, prims, loops);
        } else if (prims->kind == MORF_PRIM_QUAD) {
            if (count > 1 && !is_off_rows(target, prims, prims + 1) && loops->quads)
                draw(loops->quads, target, prims, loops);
        } else if (prims->kind == MORF_PRIM_LINE || prims->kind == MORF_PRIM_POINT) {
            if (loops->lines)
                draw(loops->lines, target, prims, loops);
        } else if (prims->kind == MORF_PRIM_SHAPE) {
            prims->with.code->draw(target, NULL, prims, count, loops);
        } else if (prims->kind == MORF_PRIM_SCISSOR || prims->kind == MORF_PRIM_MASK) {
            size_t more = 0;
            if (prims->kind == MORF_PRIM_SCISSOR)
                clip = &prims->with.scissor;
            else
                more = prims->with.code->draw(surface, &clip, prims, count, loops) - 1;
            prims += more;
            count -= more;
            if (clip) {
                clip_surface(&clipped, surface, clip);
                target = &clipped;
            }
        }
    }
}
