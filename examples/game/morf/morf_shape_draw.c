/* Draws a paint in software. */
#include "morf_rgb565.h"
#include "morf_shape_avx2.h"

void morf__cover_shape(const morf_prim *head, morf__canvas *canvas)
{
    morf__geometry geometry;
    morf__get_data(&geometry, head + 1, head->with.code->size, MORF__DATA_SIZE);
    head->with.code->cover(&geometry, head, canvas);
}

void morf__render_shape(morf__output *output, const morf_prim *head, const morf_prim *wanted)
{
    const morf_prim *part = morf__gradient_part(head);
    (void)wanted;
    if (part) {
        const morf__form *form;
        morf__get_data((void *)&form, part, sizeof form, MORF__DATA_SIZE);
        form->render(output, head);
    } else {
        morf__cover_shape(head, &output->canvas);
    }
}

static void any_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    const morf__output *output = (const morf__output *)canvas;
    if (levels)
        morf__paint_coverage(output->surface, &output->brush, x, y, levels, count);
    else
        morf__scan_block(output->surface, &output->brush, x, y, x + count, y + 1);
}

void morf__rgb565_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    const morf__output *output = (const morf__output *)canvas;
    const morf__rgba color = output->brush.color;
    uint8_t *pixel = morf__rgb565_at(output, x, y), *end = pixel + 2 * count;
    if (levels) {
        const bool swaps = morf__rgb565_swaps(output);
        do {
            uint32_t alpha = (color >> 24) * *levels++ >> 7;
            if (alpha == 128)
                morf__store(pixel, 2, output->word & 0xFFFF);
            else
                morf__rgb565_blend(pixel, color, alpha, swaps);
        } while ((pixel += 2) != end);
    } else if (color >> 24 == 128) {
        morf__fill_pixels(pixel, end, output->word);
    } else {
        any_span(canvas, x, y, count, levels);
    }
}

void morf__choose_span(morf__output *output)
{
    const morf_surface *surface = output->surface;
    uint32_t bits = morf__rgb565_of(output->brush.color);
    bool usual = surface->paint == morf__paint_word && surface->pixel_size == 2 &&
                 output->brush.blend == MORF_BLEND_NORMAL && output->brush.color >> 24 <= 128 &&
                 ((uintptr_t)surface->pixels | (uintptr_t)surface->stride) % 2 == 0;
    output->word = (morf__rgb565_swaps(output) ? morf__swap_bytes(bits) : bits) * 0x10001U;
    output->origin = -(surface->y * surface->stride + 2 * surface->x);
    output->canvas.span = usual ? morf__rgb565_span : any_span;
    morf__choose_vector_span(output);
}

size_t morf__draw_shape(const morf_surface *surface, const morf_area **clip, const morf_prim *head,
                        size_t count, const morf__loops *loops)
{
    enum { CORNER = MORF_PRIM_ORIGIN - 8 };
    morf__output output;
    morf_area *area = &output.canvas.area;
    (void)clip;
    (void)loops;
    area->y0 = (int16_t)morf__greater((head->y0 - CORNER) >> 4, surface->y);
    area->y1 = (int16_t)morf__lesser((head->y1 - CORNER) >> 4, surface->y + surface->height);
    if (area->y0 >= area->y1 || morf__run_records(head, count) == 0)
        return 1;
    area->x0 = (int16_t)morf__greater((head->x0 - CORNER) >> 4, surface->x);
    area->x1 = (int16_t)morf__lesser((head->x1 - CORNER) >> 4, surface->x + surface->width);
    output.texels = NULL;
    output.surface = surface;
    for (unsigned pass = 0, passes = area->x0 < area->x1; pass < passes; pass++) {
        passes = morf__smooth_brush(&output.brush, head, pass);
        morf__choose_span(&output);
        if (output.brush.color >> 24 != 0)
            morf__render_shape(&output, head, head);
    }
    return 1;
}
