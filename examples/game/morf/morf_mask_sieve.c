/* Takes one record of any kind through a mask. */
#include "morf_areas.h"
#include "morf_mask.h"
#include "morf_paint_word.h"

/* Texels of a sprite, a line or a quad that are read at a time. */
#define BLOCK ((int)(MORF_SHAPE_SCRATCH > 4096 ? 2048 : 64))

static size_t index_of(const morf__sieve *sieve, int x, int y)
{
    return (size_t)((y - sieve->tile.y0) * (sieve->tile.x1 - sieve->tile.x0) + x - sieve->tile.x0);
}

static void pass_levels(morf__sieve *sieve, int x, int y, int count, const uint8_t *levels)
{
    if (!sieve->alpha) {
        sieve->output->canvas.span(&sieve->output->canvas, x, y, count, levels);
        return;
    }
    uint8_t *to = sieve->alpha + index_of(sieve, x, y);
    uint32_t alpha = sieve->input.brush.color >> 24;
    if (!levels && alpha >= 128)
        MORF__FILL(to, 128, (size_t)count);
    else
        for (int i = 0; i < count; i++)
            morf__add_alpha(&to[i], levels ? levels[i] * alpha >> 7 : alpha);
}

static void sieve_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    morf__sieve *sieve = (morf__sieve *)canvas;
    if (!sieve->mask) {
        pass_levels(sieve, x, y, count, levels);
        return;
    }
    const uint8_t *mask = sieve->mask + index_of(sieve, x, y);
    for (int at = 0, end = 0; at < count; at = end) {
        uint8_t level = mask[end++], products[MORF__CHUNK];
        if (level % MORF__COVERED == 0) {
            while (end < count && mask[end] == level)
                end++;
            if (level != 0)
                pass_levels(sieve, x + at, y, end - at, levels ? levels + at : NULL);
            continue;
        }
        while (end < count && end - at < MORF__CHUNK && mask[end] % MORF__COVERED != 0)
            end++;
        for (int i = at; levels && i < end; i++)
            products[i - at] = (uint8_t)((levels[i] * mask[i] + 64) >> 7);
        pass_levels(sieve, x + at, y, end - at, levels ? products : mask + at);
    }
}

static void sieve_texels(morf__output *input, int x, int y, int count, morf__rgba *texels)
{
    morf__sieve *sieve = (morf__sieve *)input;
    morf__output *output = sieve->output;
    size_t index = index_of(sieve, x, y);
    for (int i = 0; sieve->mask && i < count; i++)
        texels[i] =
            (texels[i] & 0xFFFFFF) | (texels[i] >> 24) * sieve->mask[index + (size_t)i] >> 7 << 24;
    if (sieve->alpha) {
        for (int i = 0; i < count; i++)
            morf__add_alpha(&sieve->alpha[index + (size_t)i],
                            (texels[i] >> 24) * (input->brush.color >> 24) >> 7);
        return;
    }
    output->dithers = input->dithers;
    (output->texels ? output->texels : morf__paint_texels)(output, x, y, count, texels);
}

void morf__sieve_start(morf__sieve *sieve, morf__output *output)
{
    sieve->input.canvas.span = sieve_span;
    sieve->input.texels = sieve_texels;
    sieve->output = output;
}

/* Has the rasterizer draw a block of a record with no blending, and passes on the colours. */
static MORF__NOINLINE void read_block(morf__sieve *sieve, const morf_prim *prim, morf_area area)
{
    static const morf__loops plain_loops = {.lines = morf__raster_line,
                                            .quads = morf__raster_quad,
                                            .filter = morf__filter_any,
                                            .parts = morf__part_texels};
    const int width = area.x1 - area.x0, size = width * (area.y1 - area.y0);
    const bool ignores_alpha = morf__ignores_alpha(prim);
    const size_t count = prim->kind == MORF_PRIM_QUAD ? 2 : 1;
    morf__rgba texels[BLOCK];
    morf_prim copy[2];
    MORF__COPY(copy, prim, count * sizeof *prim);
    copy[0].blend = MORF_BLEND_OFF;
    if (ignores_alpha && !prim->image)
        copy[0].color.a = 128;
    if (ignores_alpha && prim->kind == MORF_PRIM_LINE)
        copy[0].with.end_color.a = 128;
    for (int i = 0; i < size; i++)
        texels[i] = 0;
    /* Not morf_surface_rgba, which may spend long on asking the CPU what it has. */
    const morf_surface block = {.pixels = texels,
                                .stride = width * (ptrdiff_t)sizeof *texels,
                                .x = area.x0,
                                .y = area.y0,
                                .width = width,
                                .height = area.y1 - area.y0,
                                .pixel_size = sizeof *texels,
                                .paint = morf__paint_word,
                                .writers = &morf__writers_rgba};
    morf__raster(&block, copy, count, sieve->output->loops ? sieve->output->loops : &plain_loops);
    for (int i = 0; (ignores_alpha || !morf__little_endian()) && i < size; i++) {
        texels[i] = morf__little32(texels[i]);
        if (ignores_alpha && texels[i] >> 24 != 0)
            texels[i] = (texels[i] & 0xFFFFFF) | 0x80000000U;
    }
    for (int y = area.y0; y < area.y1; y++)
        sieve_texels(&sieve->input, area.x0, y, width, texels + (y - area.y0) * width);
}

enum column { HIDDEN = 0, SHOWN = MORF__COVERED, MIXED };

static enum column column_of(const morf__sieve *sieve, int x, const morf_area *area)
{
    const uint8_t *mask = sieve->mask + index_of(sieve, x, area->y0), level = *mask;
    const int stride = sieve->tile.x1 - sieve->tile.x0;
    for (int rows = area->y1 - area->y0; --rows > 0;)
        if (mask[rows * stride] != level)
            return MIXED;
    return level == 0 ? HIDDEN : level == MORF__COVERED ? SHOWN : MIXED;
}

/* Passes over the columns that the mask hides. Where it shows all, a texture may be drawn just as
 * it would be with no mask, if that gives the same pixels. */
static void read_record(morf__sieve *sieve, const morf_prim *prim, morf_area area)
{
    const morf_surface *surface = sieve->alpha ? NULL : sieve->output->surface;
    bool direct =
        surface && prim->image &&
        (!morf__ignores_alpha(prim) || (prim->blend == MORF_BLEND_OFF && surface->pixel_size == 2));
    const int end = area.x1;
    for (; area.x0 < end; area.x0 = area.x1) {
        enum column kind = sieve->mask ? column_of(sieve, area.x0, &area) : SHOWN;
        area.x1 = (int16_t)(sieve->mask ? area.x0 + 1 : end);
        while (area.x1 < end && column_of(sieve, area.x1, &area) == kind)
            area.x1++;
        if (kind == SHOWN && direct) {
            morf_surface part = morf_surface_part(surface, area);
            morf__raster(&part, prim, prim->kind == MORF_PRIM_QUAD ? 2 : 1, sieve->output->loops);
        } else if (kind != HIDDEN) {
            int width = (int)morf__lesser(area.x1 - area.x0, BLOCK);
            int rows = (int)morf__divide(BLOCK, (uint32_t)width);
            morf_area block = area;
            block.x1 = area.x1 = (int16_t)(area.x0 + width);
            for (; block.y0 < area.y1; block.y0 = block.y1) {
                block.y1 = (int16_t)morf__lesser(block.y0 + rows, area.y1);
                read_block(sieve, prim, block);
            }
        }
    }
}

void morf__sieve_record(morf__sieve *sieve, const morf_prim *prim, morf_area area)
{
    morf__output *input = &sieve->input;
    /* An output that does not draw takes the texels once, whatever the blend. */
    bool draws = sieve->alpha || sieve->output->surface;
    for (unsigned pass = 0, passes = 1; pass < passes && (draws || pass == 0); pass++) {
        passes = morf__smooth_brush(&input->brush, prim, pass);
        if (draws && input->brush.color >> 24 == 0)
            continue;
        if (!sieve->alpha && sieve->output->surface) {
            sieve->output->brush = input->brush;
            morf__choose_span(sieve->output);
        }
        input->canvas.area = area;
        input->dithers = false;
        if (prim->kind == MORF_PRIM_SHAPE)
            prim->with.code->render(input, prim, prim);
        else if (morf__has_texels(prim))
            read_record(sieve, prim, area);
        else
            for (int y = area.y0; y < area.y1; y++)
                sieve_span(&input->canvas, area.x0, y, area.x1 - area.x0, NULL);
    }
}
