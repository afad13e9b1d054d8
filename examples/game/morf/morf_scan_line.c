/* Points and lines, by the GS's diamond rule. */
#include "morf_scan.h"

void morf__scan_point(const morf_surface *surface, const morf__brush *brush, const morf__vertex *at)
{
    int32_t x = morf__nearest_pixel(at->x), y = morf__nearest_pixel(at->y);
    morf__scan_block(surface, brush, x, y, x + 1, y + 1);
}

/* The pixel along the major axis at which a line starts or stops: the next one if the end lies
 * beyond the diamond inside its own. */
static MORF__COMPACT int32_t line_end(int32_t major, int32_t minor, int32_t direction)
{
    int32_t ahead = (((major + 8) & 15) - 8) * direction, aside = ((minor + 8) & 15) - 8;
    bool has_left = ahead > 0 && (aside < 0 ? ahead - aside > 8 : ahead + aside >= 8);
    return morf__nearest_pixel(major) + (has_left ? direction : 0);
}

static MORF__COMPACT morf__rgba next_shade(morf__ramp channels[4])
{
    morf__rgba color = 0;
    for (int i = 0; i < 4; i++)
        color |= (morf__rgba)morf__clamp(morf__ramp_next(&channels[i]), 0, 255) << i * 8;
    return color;
}

MORF__COMPACT void morf__scan_line(const morf_surface *surface, morf__brush *brush,
                                   const morf__vertex ends[2], morf__rgba end_color)
{
    const morf__vertex *a = &ends[0], *b = &ends[1];
    if (morf__nearest_pixel(morf__greater(a->y, b->y)) + 1 < surface->y ||
        morf__nearest_pixel(morf__lesser(a->y, b->y)) - 1 >= surface->y + surface->height)
        return;
    bool steep = morf__greater(b->x - a->x, a->x - b->x) < morf__greater(b->y - a->y, a->y - b->y);
    int32_t major0 = steep ? a->y : a->x, minor0 = steep ? a->x : a->y;
    int32_t major1 = steep ? b->y : b->x, minor1 = steep ? b->x : b->y;
    int32_t length = major1 - major0, direction = length < 0 ? -1 : 1;
    int32_t first = line_end(major0, minor0, direction), stop = line_end(major1, minor1, direction);

    /* No pixel is drawn twice, so the order is free: always go right or down. */
    int32_t low = steep ? surface->y : surface->x;
    int32_t high = low + (steep ? surface->height : surface->width);
    low = morf__greater(low, length < 0 ? stop + 1 : first);
    high = morf__lesser(high, length < 0 ? first + 1 : stop);
    if (length == 0 || low >= high)
        return;

    morf__ramp minor, channels[4];
    int32_t distance = low * 16 - major0;
    bool shaded = brush->color != end_color;
    morf__start_ramp(&minor, minor0, minor1, distance, length);
    for (int i = 0; shaded && i < 4; i++)
        morf__start_ramp(&channels[i], (int32_t)(brush->color >> i * 8 & 0xFF),
                         (int32_t)(end_color >> i * 8 & 0xFF), distance, length);

    for (int32_t next = low + 1; next <= high; next++) {
        int32_t at = morf__nearest_pixel(morf__ramp_next(&minor));
        if (shaded)
            brush->color = next_shade(channels);
        else if (next < high && morf__nearest_pixel((int32_t)minor.at.whole) == at)
            continue; /* a straight run of one colour is painted at once */
        if (steep)
            morf__scan_block(surface, brush, at, low, at + 1, next);
        else
            morf__scan_block(surface, brush, low, at, next, at + 1);
        low = next;
    }
}

MORF__COMPACT void morf__raster_line(const morf_surface *surface, morf__brush *brush,
                                     const morf_prim *prim)
{
    morf__vertex ends[2];
    morf__read_vertices(ends, prim);
    if (prim->kind == MORF_PRIM_POINT)
        morf__scan_point(surface, brush, ends);
    else
        morf__scan_line(surface, brush, ends, morf__rgba_at(&prim->with.end_color));
}
