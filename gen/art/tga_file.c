#include "art/tga_file.h"

enum {
    HEADER_SIZE = 18,
    TRUE_COLOR = 2,
    GREY = 3,
    RUN_LENGTH = 8,
    RUN = 0x80,
    MAX_AREA = 64 << 20
};
enum { RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };

static morf_color color_at(const uint8_t *bytes, size_t size)
{
    if (size == 1)
        return (morf_color){*bytes, *bytes, *bytes, OPAQUE_ALPHA};
    return (morf_color){bytes[2], bytes[1], bytes[0],
                        size == 4 ? alpha_from_byte(bytes[3]) : OPAQUE_ALPHA};
}

const char *tga_file_read(struct arena *arena, struct input_file file, struct picture *picture)
{
    const uint8_t *header = file.bytes;
    if (file.size < HEADER_SIZE)
        return "is cut short";
    unsigned type = header[2] & ~(unsigned)RUN_LENGTH, bits = header[16];
    if (header[1] || !(type == GREY ? bits == 8 : type == TRUE_COLOR && (bits == 24 || bits == 32)))
        return "is not a TGA file of 8-bit grey or of 24- or 32-bit colour; export it as PNG";
    size_t width = header[12] | (size_t)header[13] << 8,
           height = header[14] | (size_t)header[15] << 8;
    if (!width || !height || width * height > MAX_AREA)
        return "is empty, or past the limit of 67,108,864 pixels";
    if (width * height / RUN > file.size)
        return "is cut short";

    struct picture read = picture_new(arena, (uint32_t)width, (uint32_t)height);
    size_t at = HEADER_SIZE + (size_t)header[0], size = bits / 8;
    size_t left = header[2] & RUN_LENGTH ? 0 : width * height; /* of the present packet */
    bool repeats = false;
    for (size_t i = 0; i < width * height; i++) {
        if (!left && at < file.size) {
            repeats = file.bytes[at] & RUN;
            left = file.bytes[at++] % RUN + 1U;
        }
        if (at + size > file.size)
            return "is cut short";
        size_t x = header[17] & RIGHT_TO_LEFT ? width - 1 - i % width : i % width;
        size_t y = header[17] & TOP_DOWN ? i / width : height - 1 - i / width;
        read.pixels[y * width + x] = color_at(file.bytes + at, size);
        at += --left && repeats ? 0 : size;
    }
    *picture = read;
    return NULL;
}
