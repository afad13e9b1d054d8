#include "art/png_file.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    MAX_PIXELS = 8192 * 8192,
    MAX_DEFLATE_RATIO = 1032,
};

struct reader {
    struct arena *arena;
    const uint8_t *bytes;
    size_t size, used;
    const char *fault;
};

static void take_bytes(png_structp png, png_bytep into, size_t count)
{
    struct reader *reader = png_get_io_ptr(png);
    if (count > reader->size - reader->used)
        png_error(png, "it is cut short");
    memcpy(into, reader->bytes + reader->used, count);
    reader->used += count;
}

static void fail_to_read(png_structp png, const char *message)
{
    struct reader *reader = png_get_error_ptr(png);
    reader->fault = arena_printf(reader->arena, "is a damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

/* Judges the size that the header claims, before any memory is taken for it. */
static const char *size_fault(png_structp png, png_infop info, uint32_t max_side)
{
    const struct reader *reader = png_get_io_ptr(png);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    const char *is = arena_printf(reader->arena, "is %" PRIu32 "x%" PRIu32, width, height);
    if (width > max_side || height > max_side)
        return arena_printf(reader->arena, "%s; the limit is %" PRIu32 "x%" PRIu32, is, max_side,
                            max_side);
    if ((uint64_t)width * height > MAX_PIXELS)
        return arena_printf(reader->arena, "%s; the limit is %d pixels", is, MAX_PIXELS);
    if ((uint64_t)png_get_rowbytes(png, info) * height / MAX_DEFLATE_RATIO > reader->size)
        png_error(png, "it is too short for the size that it claims");
    return NULL;
}

static uint8_t *read_rows(png_structp png, png_infop info, struct arena *arena)
{
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = png_get_rowbytes(png, info), height = png_get_image_height(png, info);
    uint8_t *rows = arena_alloc(arena, height, stride);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, rows + y * stride, NULL);
    png_read_end(png, NULL);
    return rows;
}

static void read_indexed(png_structp png, png_infop info, struct arena *arena,
                         struct png_file *file)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    file->palette_count = (uint32_t)color_count;
    file->palette = arena_alloc(arena, file->palette_count, 4);
    for (int i = 0; i < color_count; i++) {
        uint8_t alpha = i < alpha_count ? alphas[i] : 255;
        uint8_t entry[4] = {colors[i].red, colors[i].green, colors[i].blue, alpha};
        memcpy(file->palette + 4 * i, entry, 4);
    }

    png_set_packing(png);
    file->indices = read_rows(png, info, arena);
    size_t count = (size_t)file->width * file->height;
    file->pixels = arena_alloc(arena, count, 4);
    for (size_t i = 0; i < count; i++) {
        if (file->indices[i] >= file->palette_count)
            png_error(png, "a pixel lies beyond its palette");
        memcpy(file->pixels + 4 * i, file->palette + 4 * file->indices[i], 4);
    }
}

static void read_direct(png_structp png, png_infop info, struct arena *arena, struct png_file *file)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    file->pixels = read_rows(png, info, arena);
}

static void read_file(png_structp png, png_infop info, uint32_t max_side, struct png_file *file)
{
    struct reader *reader = png_get_io_ptr(png);
    /* size_fault has the better message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skip every chunk that does not make pixels, but let no damage pass. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    reader->fault = size_fault(png, info, max_side);
    if (reader->fault)
        return;

    int type = png_get_color_type(png, info);
    *file = (struct png_file){
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
    };
    if (type == PNG_COLOR_TYPE_PALETTE)
        read_indexed(png, info, reader->arena, file);
    else
        read_direct(png, info, reader->arena, file);
}

const char *png_file_read(struct arena *arena, const void *bytes, size_t size, uint32_t max_side,
                          struct png_file *file)
{
    if (size < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0)
        return "is not a PNG file";
    /* Not a local, whose value longjmp would leave undefined. */
    struct reader *reader = NEW(arena, struct reader, 1);
    *reader = (struct reader){.arena = arena, .bytes = bytes, .size = size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, fail_to_read, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        reader->fault = "cannot be read: libpng did not start";
    } else if (!setjmp(png_jmpbuf(png))) {
        png_set_read_fn(png, reader, take_bytes);
        read_file(png, info, max_side, file);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return reader->fault;
}

static void give_bytes(png_structp png, png_bytep bytes, size_t count)
{
    buffer_add(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* Only a lack of memory can bring this about. */
static _Noreturn void fail_to_write(png_structp png, const char *message)
{
    (void)png;
    fprintf(stderr, "morf: error: cannot encode a PNG: %s\n", message);
    exit(1);
}

struct buffer png_file_write(struct arena *arena, const void *pixels, uint32_t width,
                             uint32_t height, bool keep_alpha)
{
    struct buffer file = {.arena = arena};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_to_write, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        fail_to_write(png, "libpng did not start");
    png_set_write_fn(png, &file, give_bytes, flush_nothing);
    png_set_IHDR(png, info, width, height, 8, keep_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (!keep_alpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < height; y++)
        png_write_row(png, (const uint8_t *)pixels + y * width * 4);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}
