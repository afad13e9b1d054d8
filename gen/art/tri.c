#include "art/tri.h"

#include <stdlib.h>
#include <string.h>

#include "art/picture.h"
#include "morf_bank_format.h"

enum {
    HEAD_TEXEL_ROWS = 0x08,
    HEAD_PALETTE_ROWS = 0x0C,
    HEAD_ENTRY_COUNT = 0x10,
    HEAD_TEXELS = 0x18,
    HEAD_PALETTES = 0x1C,
    HEAD_SIZE = 0x20,

    ENTRY_U = 0x00, /* each of these two is a float for x, then one for y */
    ENTRY_U_SCALE = 0x08,
    ENTRY_HASH = 0x10,
    ENTRY_TEX0_FROM_END = 0x50,
    PS2_ENTRY_SIZE = 160,
    PC_ENTRY_SIZE = 192,

    ROW_WORDS = 64,
    PAGE_ROWS = 32,
    MAX_ROWS = 512 * PAGE_ROWS, /* all of the GS's memory */
    HASH_DIGITS = 6,
};

/* The fields of TEX0 that place a texture. */
struct placement {
    uint32_t base, buffer_width, format, width_bits, height_bits;
    uint32_t palette_base, palette_layout, palette_start;
};

static uint32_t bits(uint64_t value, unsigned first, unsigned count)
{
    return (uint32_t)(value >> first) & ((1U << count) - 1);
}

static struct placement read_placement(const uint8_t *entry, size_t entry_size)
{
    const uint8_t *field = entry + entry_size - ENTRY_TEX0_FROM_END;
    uint64_t tex0 = morf__read32(field) | (uint64_t)morf__read32(field + 4) << 32;
    return (struct placement){
        .base = bits(tex0, 0, 14),
        .buffer_width = bits(tex0, 14, 6),
        .format = bits(tex0, 20, 6),
        .width_bits = bits(tex0, 26, 4),
        .height_bits = bits(tex0, 30, 4),
        .palette_base = bits(tex0, 37, 14),
        .palette_layout = bits(tex0, 51, 5), /* CPSM and CSM */
        .palette_start = bits(tex0, 56, 5),
    };
}

/* The GS numbers the blocks of a page by interleaving the bits of their column and row. */
static uint32_t weave(uint32_t three_bits, uint32_t two_bits)
{
    return (three_bits & 1) | (two_bits & 1) << 1 | (three_bits & 2) << 1 | (two_bits & 2) << 2 |
           (three_bits & 4) << 2;
}

static size_t word_address(uint32_t block, uint32_t column, uint32_t x, uint32_t y)
{
    return (size_t)block * 64 + column % 4 * 16 + ((x & 1) | (y & 1) << 1 | (x & 6) << 1);
}

/* Of a PSMCT32 pixel in a buffer 64 wide. */
static size_t color_address(uint32_t base, uint32_t x, uint32_t y)
{
    return word_address(base + y / PAGE_ROWS * 32 + weave(x / 8, y / 8), y / 2, x, y);
}

static const char *upload(struct arena *arena, const uint8_t *bytes, size_t size, uint32_t offset,
                          uint32_t rows, struct tri_memory *memory)
{
    if (rows > MAX_ROWS)
        return "it claims more than the GS's memory";
    if (offset > size || (size_t)rows * ROW_WORDS * 4 > size - offset)
        return "it is cut short";
    memory->count = (size_t)(rows + PAGE_ROWS - 1) / PAGE_ROWS * PAGE_ROWS * ROW_WORDS;
    memory->words = NEW(arena, uint32_t, memory->count);
    const uint8_t *word = bytes + offset;
    for (uint32_t y = 0; y < rows; y++) {
        for (uint32_t x = 0; x < ROW_WORDS; x++, word += 4)
            memory->words[color_address(0, x, y)] = morf__read32(word);
    }
    return NULL;
}

/* No field gives the size of an entry, so each size is scored: by the entries that then have a
 * paletted format, and by filling the room before the texels. 0 if they do not fit. */
static size_t score_entry_size(const struct tri_pack *pack, size_t room, size_t entry_size)
{
    if (pack->entry_count > room / entry_size)
        return 0;
    size_t score = pack->entry_count * entry_size == room ? 2 : 1;
    for (size_t i = 0; i < pack->entry_count; i++) {
        if (morf_format_colors(read_placement(pack->entries + i * entry_size, entry_size).format))
            score += 2;
    }
    return score;
}

const char *tri_open(struct arena *arena, const uint8_t *bytes, size_t size, struct tri_pack *pack)
{
    if (size >= 4 && memcmp(bytes + 1, "PNG", 3) == 0)
        return "it is a PNG file; name the folder that holds it";
    if (size < HEAD_SIZE)
        return "it is cut short";
    uint32_t texels = morf__read32(bytes + HEAD_TEXELS);
    const char *fault =
        upload(arena, bytes, size, texels, morf__read32(bytes + HEAD_TEXEL_ROWS), &pack->texels);
    if (!fault)
        fault = upload(arena, bytes, size, morf__read32(bytes + HEAD_PALETTES),
                       morf__read32(bytes + HEAD_PALETTE_ROWS), &pack->palettes);
    if (fault)
        return fault;
    if (texels < HEAD_SIZE)
        return "its texels lie in its header";

    pack->entries = bytes + HEAD_SIZE;
    pack->entry_count = morf__read32(bytes + HEAD_ENTRY_COUNT);
    size_t ps2 = score_entry_size(pack, texels - HEAD_SIZE, PS2_ENTRY_SIZE);
    size_t pc = score_entry_size(pack, texels - HEAD_SIZE, PC_ENTRY_SIZE);
    pack->entry_size = pc > ps2 ? PC_ENTRY_SIZE : PS2_ENTRY_SIZE;
    return ps2 ? NULL : "it claims more textures than it has room for";
}

uint32_t tri_hash(const char *name)
{
    uint32_t hash = 0;
    for (; *name && *name != '.'; name++)
        hash = ((hash << 5 | hash >> 19) + (uint8_t)*name) & 0xFFFFFF;
    return hash ? hash : 1;
}

static size_t find_hash(const struct tri_pack *pack, uint32_t hash)
{
    for (size_t i = 0; i < pack->entry_count; i++) {
        if (morf__read32(pack->entries + i * pack->entry_size + ENTRY_HASH) == hash)
            return i;
    }
    return NONE;
}

size_t tri_find(const struct tri_pack *pack, const char *name)
{
    size_t entry = find_hash(pack, tri_hash(name));
    if (entry == NONE && strspn(name, "0123456789abcdefABCDEF") == HASH_DIGITS &&
        !name[HASH_DIGITS])
        return find_hash(pack, (uint32_t)strtoul(name, NULL, 16));
    return entry;
}

/* Reads a fraction of the atlas as whole texels; false if that lies outside any atlas. */
static bool read_texels(const uint8_t *field, uint32_t side_bits, uint32_t *texels)
{
    uint32_t word = morf__read32(field);
    float fraction;
    memcpy(&fraction, &word, sizeof fraction);
    double scaled = (double)fraction * (1U << side_bits);
    if (!(scaled > -1 && scaled < 2 * MORF_IMAGE_MAX))
        return false;
    *texels = (uint32_t)scaled;
    return true;
}

static bool read_rect(const uint8_t *entry, const struct placement *place, struct rect *rect)
{
    if (!read_texels(entry + ENTRY_U, place->width_bits, &rect->x) ||
        !read_texels(entry + ENTRY_U + 4, place->height_bits, &rect->y) ||
        !read_texels(entry + ENTRY_U_SCALE, place->width_bits, &rect->width) ||
        !read_texels(entry + ENTRY_U_SCALE + 4, place->height_bits, &rect->height))
        return false;
    /* The fractions run between the centres of the first texel and the last. */
    rect->width++;
    rect->height++;
    return true;
}

static bool fetch_index(const struct tri_memory *memory, const struct placement *place, uint32_t x,
                        uint32_t y, uint8_t *index)
{
    bool wide = place->format == MORF_PSMT8;
    uint32_t page = x / 128 + y / (wide ? 64 : 128) * (place->buffer_width / 2);
    uint32_t block = wide ? weave(x / 16, y / 16) : weave(y / 16, x / 32);
    uint32_t flip = ((y >> 1 ^ y >> 2) & 1) * 8;
    size_t address = word_address(place->base + 32 * page + block, y / 4, x, y) ^ flip;
    if (address >= memory->count)
        return false;
    unsigned depth = morf_format_bits(place->format), slot = 2 * (x / 8) + y / 2 % 2;
    *index = (uint8_t)bits(memory->words[address], slot * depth % 32, depth);
    return true;
}

static bool fetch_palette(const struct tri_memory *memory, const struct placement *place,
                          struct picture *picture)
{
    for (uint32_t i = 0; i < picture->palette_count; i++) {
        uint32_t n = place->format == MORF_PSMT4 ? 16 * place->palette_start + i : i;
        size_t address =
            color_address(place->palette_base, n % 8 + 8 * (n / 16 % 2), n / 8 % 2 + 2 * (n / 32));
        if (address >= memory->count)
            return false;
        uint32_t word = memory->words[address], alpha = word >> 24;
        picture->palette[i] =
            (morf_color){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                         (uint8_t)(alpha < OPAQUE_ALPHA ? alpha : OPAQUE_ALPHA)};
    }
    return true;
}

const char *tri_decode(struct arena *arena, const struct tri_pack *pack, size_t entry,
                       struct picture *picture)
{
    const uint8_t *record = pack->entries + entry * pack->entry_size;
    struct placement place = read_placement(record, pack->entry_size);
    struct rect rect;
    if (!morf_format_colors(place.format) || place.palette_layout)
        return "it is not PSMT4 or PSMT8 with a 32-bit palette";
    if (!read_rect(record, &place, &rect))
        return "its rectangle lies outside its atlas";
    if (rect.width > MORF_IMAGE_MAX || rect.height > MORF_IMAGE_MAX)
        return arena_printf(arena, "it is %ux%u; the limit is 1024x1024", rect.width, rect.height);

    *picture = picture_new(arena, rect.width, rect.height);
    picture->indices = NEW(arena, uint8_t, picture_area(picture));
    picture->palette_count = morf_format_colors(place.format);
    picture->palette = NEW(arena, morf_color, picture->palette_count);
    if (!fetch_palette(&pack->palettes, &place, picture))
        return "its palette lies outside the pack";
    for (uint32_t y = 0, i = 0; y < rect.height; y++) {
        for (uint32_t x = 0; x < rect.width; x++, i++) {
            if (!fetch_index(&pack->texels, &place, rect.x + x, rect.y + y, &picture->indices[i]))
                return "its texels lie outside the pack";
            picture->pixels[i] = picture->palette[picture->indices[i]];
        }
    }
    return NULL;
}
