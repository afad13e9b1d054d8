/* How the GS lays texels out in pages and blocks. */
#include "morf_gs_parts.h"

#define PAGE_BLOCKS (MORF_GS_PAGE / MORF_GS_BLOCK)

/* The log2 of a block's sides, and whether a page is 8 blocks by 4 rather than 4 by 8. */
typedef struct block_shape {
    uint8_t width_bits, height_bits;
    bool wide;
} block_shape;

static block_shape shape_of(unsigned format)
{
    switch (format) {
    case MORF_PSMT4:
        return (block_shape){5, 4, false};
    case MORF_PSMT8:
        return (block_shape){4, 4, true};
    case MORF_PSMCT16:
        return (block_shape){4, 3, false};
    default:
        return (block_shape){3, 3, true};
    }
}

/* Moves the low three bits to bits 0, 2 and 4. */
static unsigned spread(unsigned bits)
{
    return (bits & 1) | (bits & 2) << 1 | (bits & 4) << 2;
}

unsigned morf_gs_image_blocks(unsigned format, unsigned width, unsigned height)
{
    /* An image reaches as far as the block of its bottom right texel. */
    block_shape shape = shape_of(format);
    unsigned column = (width - 1) >> shape.width_bits, row = (height - 1) >> shape.height_bits;
    unsigned along = shape.wide ? column : row, across = shape.wide ? row : column;
    unsigned pages = (along / 8 + 1) * (across / 4 + 1);
    return (pages - 1) * PAGE_BLOCKS + (spread(along % 8) | spread(across % 4) << 1) + 1;
}

unsigned morf_gs_palette_blocks(unsigned format)
{
    return format == MORF_PSMT8 ? 4U : format == MORF_PSMT4 ? 1U : 0U;
}

int morf__gs_page_height(unsigned format)
{
    block_shape shape = shape_of(format);
    return (shape.wide ? 4 : 8) << shape.height_bits;
}

uint32_t morf__gs_buffer_width(unsigned format, int width)
{
    return (uint32_t)(morf_format_colors(format) ? (width + 127) / 128 * 2 : (width + 63) / 64);
}

unsigned morf__gs_side_bits(int texels)
{
    unsigned bits = 3;
    while (1 << bits < texels)
        bits++;
    return bits;
}

int morf__gs_piece_side(int texels, unsigned image_side)
{
    unsigned side = 1U << morf__gs_side_bits(texels);
    return (int)(side < image_side ? side : image_side);
}
