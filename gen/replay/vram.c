/* Video memory: uploads into it, and palettes and textures out of it. Blocks lie where the GS puts
 * them, so images that overlap there spoil each other here. Inside a block, texels go row by row.
 */
#include <string.h>

#include "replay/machine.h"

enum { SIDE_BITS_MAX = 10, BLOCKS_PER_PAGE = MORF_GS_PAGE / MORF_GS_BLOCK };
enum { WINDOW_SIDE_MAX = MORF_IMAGE_MAX + 2 }; /* the filter reads a texel beyond either end */
enum { REPEAT, CLAMP_TO_SIZE, CLAMP_TO_REGION };

struct layout {
    uint8_t format;
    uint8_t block_width, block_height;
    bool wide; /* a page is 8 blocks by 4, and not 4 by 8 */
};

static const struct layout layouts[] = {{MORF_PSMCT32, 8, 8, true},
                                        {MORF_PSMCT16, 16, 8, false},
                                        {MORF_PSMT8, 16, 16, true},
                                        {MORF_PSMT4, 32, 16, false}};

static const char *find_place(struct replay *replay, struct place *place, uint32_t format,
                              uint32_t block, uint32_t width)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        *place = (struct place){&layouts[i], block, width};
        if (layouts[i].format == format)
            return NULL;
    }
    return arena_printf(replay->arena,
                        "pixel format 0x%02X is none of PSMCT32, PSMCT16, PSMT8 and PSMT4", format);
}

/* A block's number in its page interleaves the bits of its column and its row. */
static uint32_t spread_bits(uint32_t bits)
{
    return (bits & 1) | (bits & 2) << 1 | (bits & 4) << 2;
}

/* A texel's address, in bits, is the sum of these two. */
static uint32_t column_address(const struct place *place, uint32_t x)
{
    const struct layout *layout = place->layout;
    uint32_t column = x / layout->block_width, across = layout->wide ? 8 : 4;
    uint32_t block =
        column / across * BLOCKS_PER_PAGE + (spread_bits(column % across) << !layout->wide);
    return block * MORF_GS_BLOCK * 8 + x % layout->block_width * morf_format_bits(layout->format);
}

static uint32_t row_address(const struct place *place, uint32_t y)
{
    const struct layout *layout = place->layout;
    uint32_t row = y / layout->block_height, down = layout->wide ? 4 : 8;
    uint32_t pages_across = place->width * 64 / (layout->block_width * (BLOCKS_PER_PAGE / down));
    uint32_t block = place->block + row / down * pages_across * BLOCKS_PER_PAGE +
                     (spread_bits(row % down) << layout->wide);
    return block * MORF_GS_BLOCK * 8 +
           y % layout->block_height * layout->block_width * morf_format_bits(layout->format);
}

static uint32_t in_vram(uint32_t address)
{
    return address % (MORF_GS_VRAM * 8U);
}

static void copy_texel(uint8_t *to, uint32_t to_bit, const uint8_t *from, uint32_t from_bit,
                       unsigned bits)
{
    to += to_bit / 8;
    from += from_bit / 8;
    if (bits == 4)
        *to = (uint8_t)((*to & 0xF0 >> to_bit % 8) | (*from >> from_bit % 8 & 15) << to_bit % 8);
    else
        for (unsigned i = 0; i < bits / 8; i++)
            to[i] = from[i];
}

static bool is_in_frame(const struct replay *replay, uint32_t block)
{
    uint64_t frame = in_context(replay, MORF__REG_FRAME);
    int32_t rows = morf__clamp((int32_t)field(in_context(replay, MORF__REG_SCISSOR), 48, 58) + 1, 0,
                               replay->surface.y + replay->surface.height);
    uint32_t pages = field(frame, 16, 21) * (((uint32_t)rows + 31) / 32);
    return block / BLOCKS_PER_PAGE - field(frame, 0, 8) < pages;
}

const char *vram_begin_upload(struct replay *replay)
{
    const uint64_t *registers = replay->registers;
    uint64_t buffer = registers[MORF__REG_BITBLTBUF], size = registers[MORF__REG_TRXREG];
    struct upload *upload = &replay->upload;
    if (field(registers[MORF__REG_TRXDIR], 0, 1) != 0)
        return "TRXDIR is not 0, and only uploads are supported";
    if (is_in_frame(replay, field(buffer, 32, 45)))
        return "an upload goes into the frame's own VRAM, which is not supported";
    if (upload->done < upload->total)
        return arena_printf(replay->arena, "an upload starts when the last has %u of its %u texels",
                            upload->done, upload->total);
    *upload = (struct upload){.left = field(registers[MORF__REG_TRXPOS], 32, 42),
                              .top = field(registers[MORF__REG_TRXPOS], 48, 58),
                              .width = field(size, 0, 11),
                              .total = field(size, 0, 11) * field(size, 32, 43)};
    return find_place(replay, &upload->place, field(buffer, 56, 61), field(buffer, 32, 45),
                      field(buffer, 48, 53));
}

const char *vram_upload(struct replay *replay, const uint8_t qword[16])
{
    struct upload *upload = &replay->upload;
    if (upload->done == upload->total)
        return "there is IMAGE data that no upload is waiting for";
    replay->uploaded_bytes += 16;
    unsigned bits = morf_format_bits(upload->place.layout->format);
    for (uint32_t at = 0; at < 128 && upload->done < upload->total; at += bits, upload->done++) {
        uint32_t x = (upload->left + upload->done % upload->width) % MORF_SCREEN_MAX;
        uint32_t y = (upload->top + upload->done / upload->width) % MORF_SCREEN_MAX;
        uint32_t address = column_address(&upload->place, x) + row_address(&upload->place, y);
        copy_texel(replay->vram, in_vram(address), qword, at, bits);
    }
    return NULL;
}

const char *vram_load_palette(struct replay *replay, uint64_t tex0)
{
    unsigned count = morf_format_colors(field(tex0, 20, 25));
    if (count == 0 || field(tex0, 61, 63) == 0)
        return NULL;
    if (field(tex0, 61, 63) != 1 || field(tex0, 51, 55) != 0)
        return "a palette is supported only as PSMCT32, with CSM1, and with CLD 0 or 1";
    struct place place = {&layouts[0], field(tex0, 37, 50), 1};
    for (uint32_t i = 0; i < count; i++) {
        /* Runs of eight colours go down two rows, and then across. */
        uint32_t x = i % 8 + (i & 16) / 2, y = i / 32 * 2 + (i & 8) / 8;
        uint32_t address = in_vram(column_address(&place, x) + row_address(&place, y));
        memcpy(&replay->palette[i], replay->vram + address / 8, sizeof(morf_color));
    }
    return NULL;
}

/* Along one axis, the texel indices that a primitive can reach, before wrapping. */
struct reach {
    int32_t first, count;
    uint32_t mask;
};

static struct reach find_reach(int32_t low, int32_t high, unsigned side_bits, unsigned mode,
                               uint32_t region)
{
    int32_t first = (low - 8) >> 4, last = (high + 8) >> 4, edge = (1 << side_bits) - 1;
    if (mode == REPEAT)
        return (struct reach){first, last - first + 1, (uint32_t)edge};
    int32_t least = mode == CLAMP_TO_REGION ? (int32_t)field(region, 0, 9) : 0;
    int32_t most = mode == CLAMP_TO_REGION ? (int32_t)field(region, 10, 19) : edge;
    most = most < least ? least : most;
    first = morf__clamp(first, least, most);
    return (struct reach){first, morf__clamp(last, least, most) - first + 1, UINT32_MAX};
}

static void copy_window(struct replay *replay, const struct place *place, struct reach across,
                        struct reach down)
{
    size_t size = MORF_IMAGE_HEADER_SIZE + (size_t)across.count * (size_t)down.count * 4;
    if (size > replay->window_size) {
        replay->window_size = size * 2;
        replay->window = NEW(replay->arena, morf_image, replay->window_size);
    }
    uint64_t texa = replay->registers[MORF__REG_TEXA];
    const uint32_t header[] = {MORF_IMAGE_HEADER((uint32_t)across.count, (uint32_t)down.count,
                                                 place->layout->format, field(texa, 0, 7),
                                                 field(texa, 32, 39))};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        replay->window[i] = (uint8_t)header[i];

    uint32_t columns[WINDOW_SIDE_MAX], width = (uint32_t)across.count;
    for (uint32_t x = 0; x < width; x++)
        columns[x] = column_address(place, ((uint32_t)across.first + x) & across.mask);
    unsigned bits = morf_format_bits(place->layout->format);
    uint8_t *row = replay->window + MORF_IMAGE_HEADER_SIZE;
    for (int32_t y = 0; y < down.count; y++, row += morf_image_stride(replay->window)) {
        uint32_t start = row_address(place, (uint32_t)(down.first + y) & down.mask);
        for (uint32_t x = 0; x < width; x++)
            copy_texel(row, x * bits, replay->vram, in_vram(start + columns[x]), bits);
    }
}

/* AEM makes a PSMCT16 texel of all zeros clear, which takes 32 bits to say in an image. */
static void clear_black_texels(morf_image *image)
{
    uint8_t *texels = image + MORF_IMAGE_HEADER_SIZE;
    for (size_t i = (size_t)morf_image_width(image) * morf_image_height(image); i-- > 0;) {
        uint32_t bits = texels[i * 2] | (uint32_t)texels[i * 2 + 1] << 8;
        morf__put_rgba(texels + i * 4, bits ? morf__rgba_of_psmct16(image, bits) : 0);
    }
    image[4] = MORF_PSMCT32;
}

const char *vram_texture(struct replay *replay, morf__brush *brush, morf__vertex *vertices,
                         unsigned count)
{
    uint64_t tex0 = in_context(replay, MORF__REG_TEX0), clamp = in_context(replay, MORF__REG_CLAMP);
    uint64_t tex1 = in_context(replay, MORF__REG_TEX1);
    struct place place;
    const char *fault =
        find_place(replay, &place, field(tex0, 20, 25), field(tex0, 0, 13), field(tex0, 14, 19));
    if (fault)
        return fault;
    if (field(tex0, 26, 29) > SIDE_BITS_MAX || field(tex0, 30, 33) > SIDE_BITS_MAX)
        return "TEX0 gives a texture a side of more than 1024 texels";
    if (field(clamp, 0, 1) > CLAMP_TO_REGION || field(clamp, 2, 3) > CLAMP_TO_REGION)
        return "CLAMP asks for region repeat, which is not supported";
    if (field(tex1, 5, 5) != field(tex1, 6, 8))
        return "TEX1's two filters differ, which is not supported";
    if (is_in_frame(replay, place.block))
        return "a texture lies in the frame's own VRAM, which is not supported";

    morf__vertex low = vertices[0], high = vertices[0];
    for (unsigned i = 1; i < count; i++) {
        low.u = morf__lesser(low.u, vertices[i].u);
        low.v = morf__lesser(low.v, vertices[i].v);
        high.u = morf__greater(high.u, vertices[i].u);
        high.v = morf__greater(high.v, vertices[i].v);
    }
    struct reach across =
        find_reach(low.u, high.u, field(tex0, 26, 29), field(clamp, 0, 1), field(clamp, 4, 23));
    struct reach down =
        find_reach(low.v, high.v, field(tex0, 30, 33), field(clamp, 2, 3), field(clamp, 24, 43));
    for (unsigned i = 0; i < count; i++) {
        vertices[i].u -= across.first * 16;
        vertices[i].v -= down.first * 16;
    }
    copy_window(replay, &place, across, down);
    if (place.layout->format == MORF_PSMCT16 && field(replay->registers[MORF__REG_TEXA], 15, 15))
        clear_black_texels(replay->window);
    brush->image = replay->window;
    brush->palette = replay->palette;
    brush->linear = field(tex1, 5, 5);
    return NULL;
}
