/* BMFont's binary form, version 3: "BMF", the version, and blocks of a kind, a size and records. */
#include "font/bmfont.h"

#include <stdlib.h>
#include <string.h>

#include "morf_bank_format.h"

enum { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_CHARS, BLOCK_KERNS };
enum { FILE_HEAD = 4, BLOCK_HEAD = 5, INFO_SIZE = 14, COMMON_SIZE = 15, CHAR_SIZE = 20 };
enum { KERN_SIZE = 10 };

/* Exporters count the bits of a byte from either end. */
enum { UNICODE_BITS = 0x42, PACKED_BITS = 0x81 };

struct block {
    const uint8_t *bytes;
    size_t size;
};

static int signed_at(const uint8_t *bytes)
{
    return (int16_t)morf__read16(bytes);
}

static bool is_metric(int value)
{
    return abs(value) <= MAX_FONT_METRIC;
}

static bool read_info(struct bmfont *font, struct block block)
{
    if (block.size < INFO_SIZE)
        return false;
    font->size = abs(signed_at(block.bytes));
    font->charset = block.bytes[2] & UNICODE_BITS ? NULL : bmfont_charset(NULL, block.bytes[3]);
    font->has_outline = block.bytes[13] != 0;
    return true;
}

static bool read_common(struct bmfont *font, struct block block)
{
    if (block.size < COMMON_SIZE)
        return false;
    font->has_common = true;
    font->line_height = signed_at(block.bytes);
    font->base = signed_at(block.bytes + 2);
    font->is_packed = block.bytes[10] & PACKED_BITS;
    for (size_t i = 0; i < BMFONT_CHANNELS; i++) {
        uint8_t content = block.bytes[14 - i];
        font->contents[i] = content <= BMFONT_ONE ? content : BMFONT_GLYPH;
    }
    return is_metric(font->line_height) && is_metric(font->base);
}

static void read_pages(struct arena *arena, struct bmfont *font, struct block block)
{
    const char *name = arena_copy(arena, block.bytes, block.size), *end = name + block.size;
    for (size_t i = 0; name < end && i < BMFONT_MAX_PAGES; name += strlen(name) + 1) {
        if (*name)
            font->pages[i++] = name;
    }
}

static void read_chars(struct arena *arena, struct bmfont *font, struct block block)
{
    for (size_t start = 0; start + CHAR_SIZE <= block.size; start += CHAR_SIZE) {
        const uint8_t *at = block.bytes + start;
        struct bmfont_char glyph = {
            .code = morf__read32(at),
            .part = {morf__read16(at + 4), morf__read16(at + 6), morf__read16(at + 8),
                     morf__read16(at + 10)},
            .left = signed_at(at + 12),
            .top = signed_at(at + 14),
            .advance = signed_at(at + 16),
            .page = at[18],
            .channels = at[19],
        };
        if (!is_metric(glyph.left) || !is_metric(glyph.top) || !is_metric(glyph.advance))
            glyph.fault = "an offset or advance is past the limit of 16,383";
        *APPEND(arena, font->chars) = glyph;
    }
}

static void read_kerns(struct arena *arena, struct bmfont *font, struct block block)
{
    for (size_t start = 0; start + KERN_SIZE <= block.size; start += KERN_SIZE) {
        const uint8_t *at = block.bytes + start;
        *APPEND(arena, font->kerns) =
            (struct bmfont_kern){morf__read32(at), morf__read32(at + 4), signed_at(at + 8)};
    }
}

static bool read_block(struct arena *arena, struct bmfont *font, unsigned kind, struct block block)
{
    if (kind == BLOCK_INFO)
        return read_info(font, block);
    if (kind == BLOCK_COMMON)
        return read_common(font, block);
    if (kind == BLOCK_PAGES)
        read_pages(arena, font, block);
    if (kind == BLOCK_CHARS)
        read_chars(arena, font, block);
    if (kind == BLOCK_KERNS)
        read_kerns(arena, font, block);
    return true;
}

bool bmfont_read_binary(const struct face *face, struct bmfont *font)
{
    const struct input_file *file = &face->file;
    if (file->bytes[3] != 3)
        return face_fail(face, "is a binary BMFont of version %u; export it again, as version 3",
                         file->bytes[3]);
    for (size_t at = FILE_HEAD; at < file->size;) {
        size_t left = file->size - at;
        const uint8_t *head = file->bytes + at;
        if (left < BLOCK_HEAD || morf__read32(head + 1) > left - BLOCK_HEAD)
            return face_fail(face, "is cut short, in the block at byte %zu", at);
        struct block block = {head + BLOCK_HEAD, morf__read32(head + 1)};
        if (!read_block(face->diag->arena, font, *head, block))
            return face_fail(face, "is damaged, in the block at byte %zu", at);
        at += BLOCK_HEAD + block.size;
    }
    return font->has_common || face_fail(face, "is not a BMFont file: it has no `common` block");
}
