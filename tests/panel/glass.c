#include "glass.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LE565, BE565, RGB888, BGR888, RGBA, BGRA, GREY8, GREY4, MONO_ROWS, MONO_PAGES };

static const struct {
    const morf_pixels *pixels;
    int bits, across, down; /* a byte's pixels, either way */
} formats[FORMATS] = {
    {&morf_pixels_rgb565_le, 16, 1, 1}, {&morf_pixels_rgb565_be, 16, 1, 1},
    {&morf_pixels_rgb888, 24, 1, 1},    {&morf_pixels_bgr888, 24, 1, 1},
    {&morf_pixels_rgba, 32, 1, 1},      {&morf_pixels_bgra, 32, 1, 1},
    {&morf_pixels_grey8, 8, 1, 1},      {&morf_pixels_grey4, 4, 2, 1},
    {&morf_pixels_mono_rows, 1, 8, 1},  {&morf_pixels_mono_pages, 1, 1, 8},
};

void glass_require(const struct glass *glass, bool holds, const char *what)
{
    const morf_panel *panel = &glass->panel;
    if (holds)
        return;
    fprintf(stderr, "error: %s; format %d, %dx%d, turn %d, align %dx%d, %zu bytes\n", what,
            glass->format, panel->width, panel->height, panel->turn, panel->align_x, panel->align_y,
            panel->buffer_size);
    exit(1);
}

static int row_size(int format, int width)
{
    return format == MONO_PAGES ? width : (width * formats[format].bits + 7) / 8;
}

static size_t size_of(int format, int width, int height)
{
    return (size_t)row_size(format, width) *
           (size_t)(format == MONO_PAGES ? (height + 7) / 8 : height);
}

/* The first of several bytes is the highest. */
static uint32_t received(int format, const uint8_t *bytes, int width, int x, int y)
{
    if (format == MONO_PAGES)
        return bytes[y / 8 * width + x] >> y % 8 & 1U;
    int bits = formats[format].bits;
    const uint8_t *at = &bytes[y * row_size(format, width) + x * bits / 8];
    if (bits < 8)
        return *at >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
    uint32_t value = 0;
    for (int i = 0; i < bits / 8; i++)
        value = value << 8 | at[i];
    return value;
}

static uint32_t converted(int format, const uint8_t *drawn)
{
    if (format <= BE565)
        return (uint32_t)drawn[format == LE565] << 8 | drawn[format != LE565];
    uint32_t r = drawn[0], g = drawn[1], b = drawn[2];
    uint32_t color =
        format == BGR888 || format == BGRA ? b << 16 | g << 8 | r : r << 16 | g << 8 | b;
    if (format <= BGRA)
        return format >= RGBA ? color << 8 | drawn[3] : color;
    return (77 * r + 150 * g + 29 * b + 128) / 256 >> (8 - formats[format].bits);
}

static int cell_side(int align, int in_byte, int size)
{
    int side = align > 0 ? align : 1;
    while (side % in_byte)
        side += align > 0 ? align : 1;
    return side < size ? side : size;
}

static void check_alignment(const struct glass *glass, morf_area area)
{
    const morf_panel *panel = &glass->panel;
    int across = cell_side(panel->align_x, formats[glass->format].across, panel->width);
    int down = cell_side(panel->align_y, formats[glass->format].down, panel->height);
    if (size_of(glass->format, across, down) > panel->buffer_size) {
        across = formats[glass->format].across;
        down = formats[glass->format].down;
    }
    glass_require(glass,
                  area.x0 % across == 0 && (area.x1 % across == 0 || area.x1 == panel->width) &&
                      area.y0 % down == 0 && (area.y1 % down == 0 || area.y1 == panel->height),
                  "an area is not aligned");
}

static void start_transfer(struct glass *glass, const void *pixels, size_t size)
{
    const morf_panel *panel = &glass->panel;
    glass_require(glass, pixels == panel->buffers[0] || pixels == panel->buffers[1],
                  "the pixels do not begin a buffer");
    glass_require(glass, size <= panel->buffer_size, "the pixels overflow the buffer");
    if (!panel->buffers[1])
        return;
    glass_require(glass, pixels != glass->in_flight, "the buffers do not alternate");
    glass_require(glass,
                  !glass->in_flight ||
                      !memcmp(glass->in_flight, glass->in_flight_copy, glass->in_flight_size),
                  "a buffer was written during its transfer");
    glass->in_flight = pixels;
    glass->in_flight_size = size;
    memcpy(glass->in_flight_copy, pixels, size);
}

static void receive(void *data, morf_area area, const void *pixels)
{
    struct glass *glass = data;
    const morf_panel *panel = &glass->panel;
    int width = area.x1 - area.x0, height = area.y1 - area.y0;
    glass_require(glass,
                  area.x0 >= 0 && area.y0 >= 0 && width > 0 && height > 0 &&
                      area.x1 <= panel->width && area.y1 <= panel->height,
                  "an area is not on the panel");
    check_alignment(glass, area);
    start_transfer(glass, pixels, size_of(glass->format, width, height));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int at = (area.y0 + y) * panel->width + area.x0 + x;
            glass_require(glass, !glass->fresh[at], "a pixel is sent twice");
            glass->fresh[at] = true;
            glass->shown[at] = received(glass->format, pixels, width, x, y);
        }
    }
    glass->pixels_sent += (size_t)width * (size_t)height;
    glass->areas_sent++;
}

static size_t pixel_count(const struct glass *glass)
{
    return (size_t)glass->panel.width * (size_t)glass->panel.height;
}

void glass_open(struct glass *glass, morf_panel panel, int format, int buffers, size_t offset)
{
    *glass = (struct glass){.panel = panel, .format = format};
    glass->panel.pixels = formats[format].pixels;
    glass->panel.send = receive;
    glass->panel.data = glass;
    for (int i = 0; i < buffers; i++) {
        glass->memory[i] =
            memset(malloc(offset + panel.buffer_size), 0xA5, offset + panel.buffer_size);
        glass->panel.buffers[i] = glass->memory[i] + offset;
    }
    glass->in_flight_copy = malloc(panel.buffer_size);
    glass->fresh = calloc(pixel_count(glass), sizeof *glass->fresh);
    glass->shown = malloc(pixel_count(glass) * sizeof *glass->shown);
    memset(glass->shown, 0x5A, pixel_count(glass) * sizeof *glass->shown);
}

void glass_close(struct glass *glass)
{
    free(glass->memory[0]);
    free(glass->memory[1]);
    free(glass->in_flight_copy);
    free(glass->fresh);
    free(glass->shown);
}

void glass_start_frame(struct glass *glass)
{
    memset(glass->fresh, 0, pixel_count(glass) * sizeof *glass->fresh);
    glass->pixels_sent = glass->areas_sent = 0;
}

/* Where a pixel of the picture lands, as the picture is turned clockwise a quarter at a time. */
static int place_on_panel(int turn, int x, int y, int width, int height)
{
    for (; turn > 0; turn -= 90) {
        int old_x = x, old_width = width;
        x = height - 1 - y;
        y = old_x;
        width = height;
        height = old_width;
    }
    return y * width + x;
}

void glass_expect(const struct glass *glass, const morf_prim *prims, size_t count)
{
    const morf_panel *panel = &glass->panel;
    int width = panel->turn % 180 ? panel->height : panel->width;
    int height = panel->turn % 180 ? panel->width : panel->height;
    ptrdiff_t size = glass->format <= BE565 ? 2 : 4;
    uint8_t *picture = malloc(pixel_count(glass) * (size_t)size);
    morf_surface surface = size == 2 ? morf_surface_rgb565_be(picture, width, height, width * size)
                                     : morf_surface_rgba(picture, width, height, width * size);
    morf_color background = panel->background;
    background.a = 128;
    morf_clear(&surface, background);
    morf_raster(&surface, prims, count);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t wanted = converted(glass->format, &picture[(y * width + x) * size]);
            uint32_t shown = glass->shown[place_on_panel(panel->turn, x, y, width, height)];
            if (shown != wanted)
                fprintf(stderr, "error: (%d, %d) is %x, not %x\n", x, y, shown, wanted);
            glass_require(glass, shown == wanted, "the panel is not what morf_raster draws");
        }
    }
    free(picture);
}
