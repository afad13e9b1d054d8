#include "save.h"

#include <err.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(int width, int height, size_t pixel_size)
{
    void *pixels = calloc((size_t)width * (size_t)height, pixel_size);
    if (!pixels)
        err(1, "no memory for a picture");
    return pixels;
}

void save_pixels(const char *path, const morf_color *pixels, int width, int height)
{
    uint8_t(*rgb)[3] = allocate(width, height, sizeof *rgb);
    for (int i = 0; i < width * height; i++)
        memcpy(rgb[i], &pixels[i], sizeof *rgb);

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_file(&image, path, 0, rgb, 0, NULL))
        errx(1, "%s: %s", path, image.message);
    free(rgb);
}

void save_frame(const char *path, const morf_prim *prims, size_t count, int width, int height)
{
    morf_color *pixels = allocate(width, height, sizeof *pixels);
    morf_surface screen = morf_surface_rgba(pixels, width, height, width * 4);
    morf_raster(&screen, prims, count);
    save_pixels(path, pixels, width, height);
    free(pixels);
}
