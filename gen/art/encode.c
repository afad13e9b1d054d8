#include "art/encode.h"

#include <string.h>

#include "art/colors.h"
#include "art/picture.h"
#include "base/buffer.h"

struct alphas {
    uint8_t low, high;
};

static struct alphas alpha_range(const struct picture *picture)
{
    struct alphas range = {UINT8_MAX, 0};
    for (size_t i = 0; i < picture_area(picture); i++) {
        uint8_t alpha = picture->pixels[i].a;
        range.low = alpha < range.low ? alpha : range.low;
        range.high = alpha > range.high ? alpha : range.high;
    }
    return range;
}

bool has_two_alphas(const struct picture *picture)
{
    struct alphas range = alpha_range(picture);
    for (size_t i = 0; i < picture_area(picture); i++) {
        if (picture->pixels[i].a != range.low && picture->pixels[i].a != range.high)
            return false;
    }
    return true;
}

/* The GS widens five bits with zeros, and picks one of two alphas with the last. */
unsigned direct_format(const struct picture *picture)
{
    for (size_t i = 0; i < picture_area(picture); i++) {
        morf_color color = picture->pixels[i];
        if ((color.r | color.g | color.b) & 7)
            return MORF_PSMCT32;
    }
    return has_two_alphas(picture) ? MORF_PSMCT16 : MORF_PSMCT32;
}

unsigned stored_format(const struct picture *picture, unsigned palette_size)
{
    return palette_size == SMALL_PALETTE   ? MORF_PSMT4
           : palette_size == LARGE_PALETTE ? MORF_PSMT8
                                           : direct_format(picture);
}

static size_t row_size(const struct picture *picture, unsigned format)
{
    return ((size_t)picture->width * morf_format_bits(format) + 7) / 8;
}

size_t image_size(const struct picture *picture, unsigned format)
{
    return MORF_IMAGE_HEADER_SIZE + row_size(picture, format) * picture->height;
}

static void encode_16_bits(const struct picture *picture, uint8_t high_alpha, uint8_t *texels)
{
    for (size_t i = 0; i < picture_area(picture); i++) {
        morf_color color = picture->pixels[i];
        int texel = color.r >> 3 | color.g << 2 | color.b << 7 | (color.a == high_alpha) << 15;
        texels[2 * i] = (uint8_t)texel;
        texels[2 * i + 1] = (uint8_t)(texel >> 8);
    }
}

static void encode_4_bits(const struct picture *picture, uint8_t *texels)
{
    const uint8_t *index = picture->indices;
    for (size_t y = 0; y < picture->height; y++, texels += row_size(picture, MORF_PSMT4)) {
        for (size_t x = 0; x < picture->width; x++)
            texels[x / 2] |= (uint8_t)(*index++ << x % 2 * 4);
    }
}

/* A paletted format takes the picture's indices, and the others its pixels. */
static uint8_t *image_encode(struct arena *arena, const struct picture *picture, unsigned format)
{
    size_t size = image_size(picture, format);
    uint8_t *image = NEW(arena, uint8_t, size), *texels = image + MORF_IMAGE_HEADER_SIZE;
    struct alphas alphas = format == MORF_PSMCT16 ? alpha_range(picture) : (struct alphas){0};
    const uint32_t header[] = {
        MORF_IMAGE_HEADER(picture->width, picture->height, format, alphas.low, alphas.high)};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        image[i] = (uint8_t)header[i];

    if (format == MORF_PSMT4)
        encode_4_bits(picture, texels);
    else if (format == MORF_PSMCT16)
        encode_16_bits(picture, alphas.high, texels);
    else
        memcpy(texels, format == MORF_PSMT8 ? (void *)picture->indices : picture->pixels,
               size - MORF_IMAGE_HEADER_SIZE);
    return image;
}

static void add_image(struct buffer *bytes, const struct picture *picture, unsigned format)
{
    struct arena scratch = {0};
    const struct picture *hires = picture->hires;
    uint8_t *image = image_encode(&scratch, picture, format);
    image[MORF_IMAGE_HEADER_SIZE - 1] = (uint8_t)picture_density(picture);
    buffer_add(bytes, image, image_size(picture, format));
    if (hires) {
        format = stored_format(hires, hires->palette_count);
        buffer_add(bytes, image_encode(&scratch, hires, format), image_size(hires, format));
        if (hires->palette_count)
            buffer_add(bytes, hires->palette, hires->palette_count * sizeof(morf_color));
    }
    arena_free(&scratch);
}

struct piece piece_encode(struct arena *arena, const struct picture *picture, unsigned format)
{
    struct buffer panes = {.arena = arena};
    if (!picture_is_mosaic(picture)) {
        add_image(&panes, picture, format);
        return (struct piece){.bytes = (const uint8_t *)panes.bytes, .size = panes.size};
    }
    unsigned columns = morf__pane_count(picture->width), rows = morf__pane_count(picture->height);
    for (unsigned i = 0; i < columns * rows; i++) {
        struct arena scratch = {0};
        struct rect part = {i % columns * MORF__PANE_STEP, i / columns * MORF__PANE_STEP,
                            morf__pane_side(picture->width, i % columns),
                            morf__pane_side(picture->height, i / columns)};
        struct picture pane = picture_crop(&scratch, picture, part);
        add_image(&panes, &pane, format);
        arena_free(&scratch);
    }
    return (struct piece){.bytes = (const uint8_t *)panes.bytes,
                          .size = panes.size,
                          .later_panes = columns * rows - 1};
}
