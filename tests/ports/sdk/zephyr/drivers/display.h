/* A stand-in for Zephyr's header: that of 4.4, or with OLD_ZEPHYR that of 4.1. */
#pragma once
#include <stdint.h>
#include <zephyr/device.h>

enum display_pixel_format {
    PIXEL_FORMAT_MONO01,
    PIXEL_FORMAT_MONO10,
    PIXEL_FORMAT_L_8,
    PIXEL_FORMAT_AL_88,
    PIXEL_FORMAT_RGB_565,
    PIXEL_FORMAT_RGB_888,
    PIXEL_FORMAT_ARGB_8888,
#ifdef OLD_ZEPHYR
    PIXEL_FORMAT_BGR_565
#else
    PIXEL_FORMAT_RGB_565X,
    PIXEL_FORMAT_BGR_888,
    PIXEL_FORMAT_XRGB_8888
#endif
};

enum {
    SCREEN_INFO_MONO_VTILED = 1,
    SCREEN_INFO_MONO_MSB_FIRST = 2,
    SCREEN_INFO_DOUBLE_BUFFER = 4,
    SCREEN_INFO_X_ALIGNMENT_WIDTH = 8
};

struct display_capabilities {
    uint16_t x_resolution, y_resolution;
    enum display_pixel_format current_pixel_format;
    uint32_t screen_info;
};

struct display_buffer_descriptor {
    uint32_t buf_size;
    uint16_t width, height, pitch;
};

void display_get_capabilities(const struct device *device, struct display_capabilities *out);
int display_write(const struct device *device, uint16_t x, uint16_t y,
                  const struct display_buffer_descriptor *shape, const void *pixels);
int display_blanking_off(const struct device *device);
