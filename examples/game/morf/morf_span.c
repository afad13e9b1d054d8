/* Spans in which each pixel has its own colour or coverage, as smooth shapes make them. */
#include "morf_paint_word.h"
#include "morf_scan.h"

#if defined(MORF__HAS_SSE2) || defined(MORF__HAS_NEON)
#define BATCH 256 /* pixels */

/* Paints the colours as a sprite of one row. False if the span is too short to gain by that. */
static bool paint_as_sprite(const morf_surface *surface, const morf__brush *solid, uint8_t *pixel,
                            const morf__rgba *colors, int count)
{
    if (count < 8 || surface->paint == morf__paint_word)
        return false;
    const morf_image header[] = {MORF_IMAGE_HEADER(BATCH, 1, MORF_PSMCT32, 0, 0)};
    morf_image image[sizeof header + BATCH * sizeof *colors];
    MORF__COPY(image, header, sizeof header);
    const morf__brush brush = {
        .color = MORF__NEUTRAL, .blend = solid->blend, .fix = solid->fix, .image = image};
    for (int done = 0; done < count; done += BATCH) {
        morf__patch patch;
        morf__patch_start(&patch, surface, NULL);
        patch.pixels = pixel + done * surface->pixel_size;
        patch.width = (int)morf__lesser(count - done, BATCH);
        patch.height = 1;
        patch.u = patch.v = (morf__ramp){.step = {16, 0}, .divisor = 1};
        MORF__COPY(image + sizeof header, colors + done, (size_t)patch.width * sizeof *colors);
        surface->paint(&brush, &patch);
    }
    return true;
}
#else
#define BATCH 32
#define paint_as_sprite(surface, solid, pixel, colors, count) false
#endif

void morf__paint_colors(const morf_surface *surface, const morf__brush *brush, int32_t x, int32_t y,
                        const morf__rgba *colors, int count)
{
    if (count <= 0)
        return;
    uint8_t *pixel = morf__pixel_at(surface, x, y);
    if (paint_as_sprite(surface, brush, pixel, colors, count))
        return;
    morf__brush blending;
    blending.blend = brush->blend;
    blending.fix = brush->fix;
    blending.skipped_alpha = 0;
    morf__writer_for(surface->writers, &blending, pixel, 0)(pixel, colors, count, &blending);
}

void morf__paint_coverage(const morf_surface *surface, const morf__brush *brush, int32_t x,
                          int32_t y, const uint8_t *coverage, int count)
{
    const uint32_t rgb = brush->color & 0xFFFFFF, alpha = brush->color >> 24;
    for (; count > 0; count -= BATCH, x += BATCH) {
        morf__rgba colors[BATCH], *next = colors;
        const morf__rgba *end = colors + morf__lesser(count, BATCH);
        do
            *next++ = rgb | alpha * *coverage++ >> 7 << 24;
        while (next < end);
        morf__paint_colors(surface, brush, x, y, colors, (int)(end - colors));
    }
}
