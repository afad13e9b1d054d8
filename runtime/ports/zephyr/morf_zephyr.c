#include "morf_zephyr.h"

#include <errno.h>
#include <zephyr/device.h>
#include <zephyr/drivers/display.h>
#include <zephyr/dt-bindings/display/panel.h>
#include <zephyr/kernel.h>

enum { SMALLEST_BUFFER = 512 };

static const morf_pixels *pixels_for(const struct display_capabilities *display)
{
    switch (display->current_pixel_format) {
/* Zephyr 4.4, which brought this name, has the low byte first. Earlier ones have it last. */
#ifdef PANEL_PIXEL_FORMAT_RGB_565X
    case PIXEL_FORMAT_RGB_565:
        return &morf_pixels_rgb565_le;
    case PIXEL_FORMAT_RGB_565X:
        return &morf_pixels_rgb565_be;
    case PIXEL_FORMAT_RGB_888:
        return &morf_pixels_bgr888;
#else
    case PIXEL_FORMAT_RGB_565:
        return &morf_pixels_rgb565_be;
    case PIXEL_FORMAT_BGR_565:
        return &morf_pixels_rgb565_le;
    case PIXEL_FORMAT_RGB_888:
        return &morf_pixels_rgb888;
#endif
#ifdef PANEL_PIXEL_FORMAT_BGR_888
    case PIXEL_FORMAT_BGR_888:
        return &morf_pixels_rgb888;
#endif
#ifdef PANEL_PIXEL_FORMAT_L_8
    case PIXEL_FORMAT_L_8:
        return &morf_pixels_grey8;
#endif
#ifdef PANEL_PIXEL_FORMAT_XRGB_8888
    case PIXEL_FORMAT_XRGB_8888:
#endif
    case PIXEL_FORMAT_ARGB_8888:
        return &morf_pixels_bgra;
    case PIXEL_FORMAT_MONO01:
    case PIXEL_FORMAT_MONO10:
        return display->screen_info & SCREEN_INFO_MONO_VTILED ? &morf_pixels_mono_pages
                                                              : &morf_pixels_mono_rows;
    default:
        return NULL;
    }
}

static uint32_t size_of(const morf_pixels *pixels, uint32_t width, uint32_t height)
{
    if (pixels == &morf_pixels_mono_pages)
        return width * ((height + 7) / 8);
    if (pixels == &morf_pixels_mono_rows)
        return (width + 7) / 8 * height;
    if (pixels == &morf_pixels_grey8)
        return width * height;
    if (pixels == &morf_pixels_rgb565_le || pixels == &morf_pixels_rgb565_be)
        return 2 * width * height;
    if (pixels == &morf_pixels_rgb888 || pixels == &morf_pixels_bgr888)
        return 3 * width * height;
    return 4 * width * height;
}

static uint8_t mirrored(unsigned byte)
{
    byte = (byte & 0x0F) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (uint8_t)((byte & 0x55) << 1 | (byte >> 1 & 0x55));
}

/* Makes up for where the device's format differs from the nearest of morf's. */
static void adapt(const morf_zephyr *screen, uint8_t *bytes, uint32_t size)
{
    const morf_pixels *pixels = screen->panel.pixels;
    for (uint32_t i = 0; screen->inverts && i < size; i++)
        bytes[i] = (uint8_t)~bytes[i];
    for (uint32_t i = 0; screen->mirrors_bytes && i < size; i++)
        bytes[i] = mirrored(bytes[i]);
    /* A device may show the alpha byte, in which the rasterizer leaves its own. */
    for (uint32_t i = 3; (pixels == &morf_pixels_bgra || pixels == &morf_pixels_rgba) && i < size;
         i += 4)
        bytes[i] = 255;
}

/* Not `send`, which the POSIX layer declares. */
static void write_area(void *data, morf_area area, const void *pixels)
{
    morf_zephyr *screen = data;
    const uint16_t width = (uint16_t)(area.x1 - area.x0), height = (uint16_t)(area.y1 - area.y0);
    const struct display_buffer_descriptor shape = {
        .buf_size = size_of(screen->panel.pixels, width, height),
        .width = width,
        .height = height,
        .pitch = width};
    /* The pixels are in the panel's buffer, which is ours to change. */
    adapt(screen, (uint8_t *)pixels, shape.buf_size);
    for (int left = screen->writes_twice ? 2 : 1; left > 0; left--) {
        int error =
            display_write(screen->device, (uint16_t)area.x0, (uint16_t)area.y0, &shape, pixels);
        if (!screen->error)
            screen->error = error;
    }
}

int morf_zephyr_open(morf_zephyr *screen, const struct device *device, void *buffer, size_t size)
{
    const morf_counter milliseconds = {1000, 1, UINT32_MAX};
    struct display_capabilities display = {0};
    *screen = (morf_zephyr){.device = device};
    morf_clock_start(&screen->clock, milliseconds, k_uptime_get_32());
    if (!device_is_ready(device))
        return -ENODEV;
    display_get_capabilities(device, &display);
    const morf_pixels *pixels = pixels_for(&display);
    const bool takes_rows = display.screen_info & SCREEN_INFO_X_ALIGNMENT_WIDTH;
    if (!pixels || display.x_resolution > MORF_SCREEN_MAX || display.y_resolution > MORF_SCREEN_MAX)
        return -ENOTSUP;
    if (!buffer || size < SMALLEST_BUFFER ||
        (takes_rows && size < size_of(pixels, display.x_resolution, 1)))
        return -ENOMEM;

    /* morf's first pixel is the highest bit in a row, but the lowest in a page. */
    const bool starts_high = display.screen_info & SCREEN_INFO_MONO_MSB_FIRST;
    screen->mirrors_bytes =
        pixels == (starts_high ? &morf_pixels_mono_pages : &morf_pixels_mono_rows);
    screen->inverts = display.current_pixel_format == PIXEL_FORMAT_MONO10;
    screen->writes_twice = display.screen_info & SCREEN_INFO_DOUBLE_BUFFER;
    screen->panel = (morf_panel){.pixels = pixels,
                                 .width = display.x_resolution,
                                 .height = display.y_resolution,
                                 .align_x = takes_rows ? display.x_resolution : 0,
                                 .buffers = {buffer},
                                 .buffer_size = size,
                                 .send = write_area,
                                 .data = screen};
    return 0;
}

morf_ticks morf_zephyr_ticks(morf_zephyr *screen)
{
    return morf_clock_frame(&screen->clock, k_uptime_get_32());
}
