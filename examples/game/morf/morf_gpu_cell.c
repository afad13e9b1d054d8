/* Works out the pixels of one record in software, at the target's scale. */
#include "morf_gpu_parts.h"

struct cell {
    morf__output output;
    morf_gpu *gpu;
    morf_area area;
    int32_t width;

    /* For a sprite or a quad. */
    const morf_prim *prim;
    morf__gpu_reader reader;
};

static void store_levels(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    const struct cell *cell = (const struct cell *)canvas;
    uint8_t *to = &cell->gpu->levels[y * cell->width + x];
    if (levels)
        MORF__COPY(to, levels, (size_t)count);
    else
        MORF__FILL(to, MORF__COVERED, (size_t)count);
}

static void store_texels(morf__output *output, int x, int y, int count, morf__rgba *texels)
{
    const struct cell *cell = (const struct cell *)output;
    MORF__COPY(&cell->gpu->texels[y * cell->width + x], texels, (size_t)count * sizeof *texels);
}

static void render_shape(struct cell *cell, const morf_prim *head)
{
    const morf_area area = cell->area;
    const morf_prim *copy = cell->gpu->shape;
    cell->output.canvas.area = morf__gpu_area(0, 0, cell->width, area.y1 - area.y0);
    cell->output.canvas.span = store_levels;
    cell->output.texels = store_texels;
    if (morf__gpu_zoom(cell->gpu, head, area))
        copy->with.code->render(&cell->output, copy, copy);
}

/* As the masks' sieve takes it. */
static morf__rgba finished(const morf_prim *prim, morf__rgba color)
{
    return morf__ignores_alpha(prim) && color >> 24 != 0 ? (color & 0xFFFFFF) | 0x80000000U : color;
}

static morf__rgba *texel_at(morf_gpu *gpu, morf_area cell, int32_t x, int32_t y)
{
    return &gpu->texels[(y - cell.y0) * (cell.x1 - cell.x0) + x - cell.x0];
}

static void store_run(const morf__gpu_runs *runs, morf_area pixels, morf__rgba color)
{
    for (int32_t y = pixels.y0; y < pixels.y1; y++)
        for (int32_t x = pixels.x0; x < pixels.x1; x++)
            *texel_at(runs->gpu, runs->area, x, y) = finished(runs->prim, color);
}

/* By the GS's rule: weights have four bits, and each channel is rounded down. */
static morf__rgba mixed(morf__rgba from, morf__rgba to, int32_t place)
{
    const uint32_t weight = (uint32_t)place / (MORF_GPU_TEXEL / 16) % 16, pair = 0x00FF00FFU;
    return (((from & pair) * (16 - weight) + (to & pair) * weight) >> 4 & pair) |
           (((from >> 8 & pair) * (16 - weight) + (to >> 8 & pair) * weight) << 4 & ~pair);
}

static morf__rgba sample(const struct cell *cell, int32_t u, int32_t v)
{
    const morf__gpu_reader *reader = &cell->reader;
    u *= reader->fineness;
    v *= reader->fineness;
    if (!(cell->prim->flags & MORF_PRIM_LINEAR) && reader->fineness == 1)
        return morf__gpu_read(reader, u >> 16, v >> 16);
    u -= MORF_GPU_TEXEL / 2;
    v -= MORF_GPU_TEXEL / 2;
    morf__rgba rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = mixed(morf__gpu_read(reader, u >> 16, (v >> 16) + i),
                        morf__gpu_read(reader, (u >> 16) + 1, (v >> 16) + i), u);
    return mixed(rows[0], rows[1], v);
}

/* Fills a row between two places on its centre line, in either order. */
static void fill_row(const struct cell *cell, int32_t y, morf__gpu_corner a, morf__gpu_corner b)
{
    const morf_prim *prim = cell->prim;
    const morf__rgba color = morf__rgba_at(&prim->color);
    const int32_t first =
        morf__greater(morf__gpu_pixel_from(morf__lesser(a.x, b.x)), cell->area.x0);
    const int32_t end = morf__lesser(morf__gpu_pixel_from(morf__greater(a.x, b.x)), cell->area.x1);
    if (first >= end)
        return;
    morf__gpu_ramp u =
        morf__gpu_ramp_between(morf__gpu_at_pixel(a.x, b.x, a.u, b.u, first),
                               morf__gpu_at_pixel(a.x, b.x, a.u, b.u, end - 1), end - first);
    morf__gpu_ramp v =
        morf__gpu_ramp_between(morf__gpu_at_pixel(a.x, b.x, a.v, b.v, first),
                               morf__gpu_at_pixel(a.x, b.x, a.v, b.v, end - 1), end - first);
    morf__rgba *to = texel_at(cell->gpu, cell->area, first, y);
    for (int32_t i = 0; i < end - first; i++) {
        morf__rgba texel =
            prim->image ? sample(cell, u.first + i * u.step, v.first + i * v.step) : MORF__NEUTRAL;
        to[i] = finished(prim, morf__gpu_tinted(texel, color));
    }
}

/* Where an edge crosses the centre line of a row; false if it does not. */
static bool cross(morf__gpu_corner *at, const morf__gpu_corner *a, const morf__gpu_corner *b,
                  int32_t y)
{
    if ((morf__gpu_pixel_from(a->y) <= y) == (morf__gpu_pixel_from(b->y) <= y))
        return false;
    at->x = morf__gpu_at_pixel(a->y, b->y, a->x, b->x, y);
    at->u = morf__gpu_at_pixel(a->y, b->y, a->u, b->u, y);
    at->v = morf__gpu_at_pixel(a->y, b->y, a->v, b->v, y);
    return true;
}

/* Fills a convex outline, on which u and v lie in planes. */
static void fill_outline(const struct cell *cell, const morf__gpu_corner *corners, int count)
{
    for (int32_t y = cell->area.y0; y < cell->area.y1; y++) {
        morf__gpu_corner ends[2];
        int found = 0;
        for (int i = 0; i < count && found < 2; i++)
            found += cross(&ends[found], &corners[i], &corners[i + 1 < count ? i + 1 : 0], y);
        if (found == 2)
            fill_row(cell, y, ends[0], ends[1]);
    }
}

static void render_figure(struct cell *cell, const morf_prim *prim)
{
    morf__gpu_corner corners[4];
    morf__gpu_corners(cell->gpu, prim, corners);
    cell->prim = prim;
    if (prim->image)
        morf__gpu_read_from(&cell->reader, cell->gpu, prim, corners, INT32_MAX);
    if (prim->kind == MORF_PRIM_QUAD) {
        fill_outline(cell, corners, 3);
        fill_outline(cell, corners + 1, 3);
        return;
    }
    const morf__gpu_corner a = corners[0], b = corners[1];
    const morf__gpu_corner outline[4] = {a, {b.x, a.y, b.u, a.v}, b, {a.x, b.y, a.u, b.v}};
    fill_outline(cell, outline, 4);
}

void morf__gpu_render(morf_gpu *gpu, const morf_prim *prim, morf_area area)
{
    struct cell cell = {.gpu = gpu, .area = area, .width = area.x1 - area.x0};
    const size_t size = (size_t)morf__area_pixels(&area);
    if (morf__has_texels(prim))
        MORF__FILL(gpu->texels, 0, size * sizeof *gpu->texels);
    else
        MORF__FILL(gpu->levels, 0, size);

    if (prim->kind == MORF_PRIM_SHAPE) {
        render_shape(&cell, prim);
    } else if (prim->kind <= MORF_PRIM_LINE) {
        morf__gpu_runs runs = {.gpu = gpu, .prim = prim, .area = area, .run = store_run};
        morf__gpu_scan_line(&runs);
    } else if (morf__has_texels(prim)) {
        render_figure(&cell, prim);
    } else {
        morf_area solid = morf__gpu_bounds(gpu, prim);
        const bool shows = morf__area_intersect(&solid, &area);
        for (int y = solid.y0; shows && y < solid.y1; y++)
            store_levels(&cell.output.canvas, solid.x0 - area.x0, y - area.y0, solid.x1 - solid.x0,
                         NULL);
    }
}
