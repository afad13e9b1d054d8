/* Draws a list straight into one of LVGL's layers, over the pixels that are there. */
#include "morf_lvgl_widget.h"

enum { TILE_PIXELS = 1024, BLUE = 0, GREEN, RED, ALPHA };

/* In the order of that enum, and with the colours multiplied by the alpha. */
typedef struct pixel {
    uint8_t channels[4];
} pixel;

/* How to read and write a layer's pixels one at a time. */
struct format {
    lv_color_format_t name;
    pixel (*load)(const uint8_t *row, int32_t x);
    void (*store)(uint8_t *row, int32_t x, pixel color);
    morf_surface (*surface)(void *, int, int, ptrdiff_t); /* if the rasterizer has the format */
};

struct job {
    const struct format *format;
    const morf_prim *prims;
    size_t count;
    lv_opa_t opacity;
    uint8_t *rows; /* the layer's first */
    ptrdiff_t stride;
    int32_t x, y; /* where the list's (0, 0) is in the layer */
};

static uint8_t scale(unsigned value, unsigned factor)
{
    return (uint8_t)((value * factor + 127) / 255);
}

static pixel opaque(unsigned red, unsigned green, unsigned blue)
{
    return (pixel){{(uint8_t)blue, (uint8_t)green, (uint8_t)red, 255}};
}

static pixel from_565(unsigned bits)
{
    const unsigned red = bits >> 11, green = bits >> 5 & 63, blue = bits & 31;
    return opaque(red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2);
}

static unsigned to_565(pixel color)
{
    const unsigned red = color.channels[RED], green = color.channels[GREEN];
    return red >> 3 << 11 | green >> 2 << 5 | (unsigned)color.channels[BLUE] >> 3;
}

static pixel load_565(const uint8_t *row, int32_t x)
{
    return from_565((unsigned)row[2 * x + 1] << 8 | row[2 * x]);
}

static void store_565(uint8_t *row, int32_t x, pixel color)
{
    row[2 * x] = (uint8_t)to_565(color);
    row[2 * x + 1] = (uint8_t)(to_565(color) >> 8);
}

static pixel load_888(const uint8_t *row, int32_t x)
{
    return opaque(row[3 * x + RED], row[3 * x + GREEN], row[3 * x + BLUE]);
}

static void store_888(uint8_t *row, int32_t x, pixel color)
{
    lv_memcpy(row + 3 * x, &color, 3);
}

static pixel load_xrgb(const uint8_t *row, int32_t x)
{
    return load_888(row + 4 * x, 0);
}

static void store_four(uint8_t *row, int32_t x, pixel color)
{
    ((pixel *)row)[x] = color;
}

static pixel load_argb(const uint8_t *row, int32_t x)
{
    pixel color = ((const pixel *)row)[x];
    for (int i = BLUE; i <= RED; i++)
        color.channels[i] = scale(color.channels[i], color.channels[ALPHA]);
    return color;
}

static void store_argb(uint8_t *row, int32_t x, pixel color)
{
    const unsigned alpha = color.channels[ALPHA];
    for (int i = BLUE; i <= RED && alpha > 0; i++)
        color.channels[i] = (uint8_t)LV_MIN((color.channels[i] * 255U + alpha / 2) / alpha, 255);
    store_four(row, x, color);
}

static uint8_t grey_of(pixel color)
{
    const uint8_t *channels = color.channels;
    return (uint8_t)((77 * channels[RED] + 150 * channels[GREEN] + 29 * channels[BLUE] + 128) >> 8);
}

static pixel load_grey(const uint8_t *row, int32_t x)
{
    return opaque(row[x], row[x], row[x]);
}

static void store_grey(uint8_t *row, int32_t x, pixel color)
{
    row[x] = grey_of(color);
}

static pixel load_bit(const uint8_t *row, int32_t x)
{
    return row[x >> 3] & 0x80 >> (x & 7) ? opaque(255, 255, 255) : opaque(0, 0, 0);
}

static void store_bit(uint8_t *row, int32_t x, pixel color)
{
    const int bit = 0x80 >> (x & 7);
    row[x >> 3] = (uint8_t)(grey_of(color) >= 128 ? row[x >> 3] | bit : row[x >> 3] & ~bit);
}

#if LVGL_VERSION_MINOR >= 3
static pixel load_565_swapped(const uint8_t *row, int32_t x)
{
    return from_565((unsigned)row[2 * x] << 8 | row[2 * x + 1]);
}

static void store_565_swapped(uint8_t *row, int32_t x, pixel color)
{
    row[2 * x] = (uint8_t)(to_565(color) >> 8);
    row[2 * x + 1] = (uint8_t)to_565(color);
}

static pixel load_four(const uint8_t *row, int32_t x)
{
    return ((const pixel *)row)[x];
}
#endif

static const struct format formats[] = {
    {LV_COLOR_FORMAT_RGB565, load_565, store_565, morf_surface_rgb565_le},
    {LV_COLOR_FORMAT_RGB888, load_888, store_888, NULL},
    {LV_COLOR_FORMAT_XRGB8888, load_xrgb, store_four, morf_surface_bgra},
    {LV_COLOR_FORMAT_ARGB8888, load_argb, store_argb, NULL},
    {LV_COLOR_FORMAT_L8, load_grey, store_grey, NULL},
    {LV_COLOR_FORMAT_I1, load_bit, store_bit, NULL},
#if LVGL_VERSION_MINOR >= 3
    {LV_COLOR_FORMAT_RGB565_SWAPPED, load_565_swapped, store_565_swapped, morf_surface_rgb565_be},
    {LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED, load_four, store_four, NULL},
#endif
};

static uint8_t *row_at(const struct job *job, int y)
{
    return job->rows + (job->y + y) * job->stride;
}

static void paint_in_place(const struct job *job, const lv_area_t *area)
{
    const bool is_wide = job->format->name == LV_COLOR_FORMAT_XRGB8888;
    uint8_t *corner = row_at(job, area->y1) + (job->x + area->x1) * (is_wide ? 4 : 2);
    morf_surface surface = job->format->surface(corner, lv_area_get_width(area),
                                                lv_area_get_height(area), job->stride);
    surface.x = area->x1;
    surface.y = area->y1;
    morf_raster(&surface, job->prims, job->count);
    /* The rasterizer leaves its own alpha there, and some displays show that byte. */
    for (int y = 0; is_wide && y < surface.height; y++) {
        for (int x = 0; x < surface.width; x++)
            corner[y * job->stride + 4 * x + ALPHA] = 255;
    }
}

/* Fills a tile with the layer's pixels as they look over a grey, and draws the list on it. Returns
 * whether any of that grey showed through them. */
static bool draw_tile(const struct job *job, morf_surface *tile, pixel *pixels, unsigned grey)
{
    bool is_translucent = false;
    tile->pixels = pixels;
    for (int y = tile->y; y < tile->y + tile->height; y++) {
        for (int x = tile->x; x < tile->x + tile->width; x++, pixels++) {
            *pixels = job->format->load(row_at(job, y), job->x + x);
            const unsigned gap = 255U - pixels->channels[ALPHA];
            is_translucent |= gap > 0;
            for (int i = BLUE; i <= RED && gap > 0; i++)
                pixels->channels[i] = (uint8_t)LV_MIN(pixels->channels[i] + scale(grey, gap), 255);
            pixels->channels[ALPHA] = 128;
        }
    }
    morf_raster(tile, job->prims, job->count);
    return is_translucent;
}

/* The rasterizer keeps no coverage. That is found from how little a white ground adds. */
static uint8_t coverage(pixel on_black, pixel on_white)
{
    int through = 255;
    for (int i = BLUE; i <= RED; i++)
        through = LV_MIN(through, on_white.channels[i] - on_black.channels[i]);
    return (uint8_t)(255 - LV_MAX(through, 0));
}

static void store_tile(const struct job *job, const morf_surface *tile, const pixel *on_black,
                       const pixel *on_white)
{
    const unsigned opacity = job->opacity;
    for (int y = tile->y; y < tile->y + tile->height; y++) {
        for (int x = tile->x; x < tile->x + tile->width; x++, on_black++, on_white++) {
            const pixel under = job->format->load(row_at(job, y), job->x + x);
            pixel color = *on_black;
            bool differs = false;
            color.channels[ALPHA] = coverage(*on_black, *on_white);
            for (int i = BLUE; i <= ALPHA; i++) {
                if (opacity != LV_OPA_COVER)
                    color.channels[i] = (uint8_t)((color.channels[i] * opacity +
                                                   under.channels[i] * (255 - opacity) + 127) /
                                                  255);
                differs |= color.channels[i] != under.channels[i];
            }
            /* Multiplying by alpha loses bits, so what was not drawn on is left alone. */
            if (differs)
                job->format->store(row_at(job, y), job->x + x, color);
        }
    }
}

static void paint_by_tiles(const struct job *job, const lv_area_t *area)
{
    const int width = LV_MIN(lv_area_get_width(area), TILE_PIXELS), height = TILE_PIXELS / width;
    pixel *on_black = lv_malloc(2 * sizeof(pixel) * TILE_PIXELS);
    if (!on_black) {
        LV_LOG_WARN("morf: no memory to draw in");
        return;
    }
    pixel *on_white = on_black + TILE_PIXELS;
    morf_surface tile = morf_surface_bgra(NULL, 0, 0, 0);
    for (tile.y = area->y1; tile.y <= area->y2; tile.y += height) {
        for (tile.x = area->x1; tile.x <= area->x2; tile.x += width) {
            tile.width = LV_MIN(width, area->x2 + 1 - tile.x);
            tile.height = LV_MIN(height, area->y2 + 1 - tile.y);
            tile.stride = (ptrdiff_t)sizeof(pixel) * tile.width;
            const bool is_translucent = draw_tile(job, &tile, on_black, 0);
            if (is_translucent)
                draw_tile(job, &tile, on_white, 255);
            store_tile(job, &tile, on_black, is_translucent ? on_white : on_black);
        }
    }
    lv_free(on_black);
}

/* LVGL queues its drawing, and may do it on other threads or a GPU. False if it has no memory. */
static bool finish_what_is_under(lv_layer_t *layer)
{
    while (layer->draw_task_head) {
        lv_draw_dispatch_wait_for_request();
        lv_draw_dispatch();
    }
    return lv_draw_layer_alloc_buf(layer) != NULL;
}

void morf__lvgl_paint(lv_layer_t *layer, const lv_area_t *stage, const morf_prim *prims,
                      size_t count, lv_opa_t opacity)
{
    const struct format *format = formats, *end = formats + sizeof formats / sizeof *formats;
    while (format < end && format->name != layer->color_format)
        format++;
    if (format == end) {
        LV_LOG_WARN("morf: cannot draw in colour format %d", (int)layer->color_format);
        return;
    }
    lv_area_t area;
    if (opacity <= LV_OPA_MIN || !lv_area_intersect(&area, stage, &layer->_clip_area) ||
        !lv_area_intersect(&area, &area, &layer->buf_area) || !finish_what_is_under(layer))
        return;
    const struct job job = {format,
                            prims,
                            count,
                            opacity >= LV_OPA_MAX ? (lv_opa_t)LV_OPA_COVER : opacity,
                            lv_draw_layer_go_to_xy(layer, 0, 0),
                            (ptrdiff_t)layer->draw_buf->header.stride,
                            stage->x1 - layer->buf_area.x1,
                            stage->y1 - layer->buf_area.y1};
    lv_area_move(&area, -stage->x1, -stage->y1);
    lv_area_t in_buffer = area;
    lv_area_move(&in_buffer, job.x, job.y);
    lv_draw_buf_invalidate_cache(layer->draw_buf, &in_buffer);
    if (format->surface && job.opacity == LV_OPA_COVER)
        paint_in_place(&job, &area);
    else
        paint_by_tiles(&job, &area);
    lv_draw_buf_flush_cache(layer->draw_buf, &in_buffer);
}
