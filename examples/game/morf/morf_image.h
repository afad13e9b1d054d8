/* Art as it is stored: the same bytes in generated C and in a bank, on every CPU. */
#ifndef MORF_IMAGE_H
#define MORF_IMAGE_H

#include "morf_base.h"

/* The GS's own format numbers. */
enum { MORF_PSMCT32 = 0x00, MORF_PSMCT16 = 0x02, MORF_PSMT8 = 0x13, MORF_PSMT4 = 0x14 };

#define MORF_IMAGE_MAX 1024

/* An image is a header and then its rows, top to bottom, each a whole number of bytes. It holds no
 * pointer and needs no alignment. PSMCT32 is R, G, B, A; PSMCT16 is little-endian; in PSMT4 the
 * left texel is the low nibble. A PSMCT16 texel has alpha1 if its bit 15 is set, else alpha0. */
typedef uint8_t morf_image;
#define MORF_IMAGE_HEADER_SIZE 8
#define MORF_IMAGE_HEADER(width, height, format, alpha0, alpha1)                                   \
    (width) % 256, (width) / 256, (height) % 256, (height) / 256, (format), (alpha0), (alpha1), 0

static inline unsigned morf_image_width(const morf_image *image)
{
    return image[0] | (unsigned)image[1] << 8;
}

static inline unsigned morf_image_height(const morf_image *image)
{
    return image[2] | (unsigned)image[3] << 8;
}

static inline unsigned morf_image_format(const morf_image *image)
{
    return image[4];
}

static inline uint8_t morf_image_alpha(const morf_image *image, bool bit15)
{
    return image[bit15 ? 6 : 5];
}

static inline const uint8_t *morf_image_texels(const morf_image *image)
{
    return image + MORF_IMAGE_HEADER_SIZE;
}

static inline unsigned morf_format_bits(unsigned format)
{
    return format == MORF_PSMT4 ? 4U : format == MORF_PSMT8 ? 8U : 32U >> format / 2;
}

/* A palette always has this many colours, in index order; 0 for a format with no palette. */
static inline unsigned morf_format_colors(unsigned format)
{
    return format == MORF_PSMT4 ? 16U : format == MORF_PSMT8 ? 256U : 0U;
}

static inline size_t morf_image_stride(const morf_image *image)
{
    return (morf_image_width(image) * morf_format_bits(morf_image_format(image)) + 7) / 8;
}

/* A texture as the script knows it. Several may share an image or a palette. The image is smaller
 * than the texture where clear borders were trimmed, which is done to cels alone. A texture of more
 * than MORF_IMAGE_MAX a side is kept as several images, and `image` is the top left one. */
typedef struct morf_texture {
    const morf_image *image;
    const morf_color *palette; /* NULL unless the image is PSMT4 or PSMT8 */
    uint16_t width, height;
    uint16_t left, top; /* where the image lies in the texture */
    uint16_t id;        /* its number in the script that made it */
} morf_texture;

#endif
