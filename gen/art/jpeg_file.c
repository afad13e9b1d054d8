#include "art/jpeg_file.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

/* The first of these needs stdio.h before it, and the second needs the first. */
#include <jpeglib.h>

#include <jerror.h>
#include <libexif/exif-data.h>

/* Encoders write about ten. Each is a pass over the whole picture, and a tiny file can ask for
 * thousands. */
enum { MAX_SCANS = 200 };

struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct arena *arena;
    const char *fault;
    jmp_buf escape;
};

bool is_jpeg(struct input_file file)
{
    return file.size >= 3 && memcmp(file.bytes, "\xFF\xD8\xFF", 3) == 0;
}

static _Noreturn void refuse(struct reader *reader, const char *fault)
{
    reader->fault = fault;
    longjmp(reader->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    struct reader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    refuse(reader, arena_printf(reader->arena, "is a JPEG that cannot be read: %s", message));
}

/* libjpeg would go on after these, and make up the pixels that it lacks. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    struct reader *reader = jpeg->client_data;
    if (reader->jpeg.input_scan_number > MAX_SCANS)
        refuse(reader,
               arena_printf(reader->arena, "has more than the limit of %d scans", MAX_SCANS));
}

/* From 1 to 8, as EXIF numbers them. */
static unsigned orientation_of(jpeg_saved_marker_ptr marker)
{
    unsigned orientation = 0;
    for (; marker && !orientation; marker = marker->next) {
        ExifData *data = exif_data_new_from_data(marker->data, marker->data_length);
        if (!data)
            out_of_memory();
        const ExifEntry *entry =
            exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
            orientation = exif_get_short(entry->data, exif_data_get_byte_order(data));
        exif_data_unref(data);
    }
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

/* Adobe's programs store the inks inverted, and say so with their marker. */
static morf_color color_of(const struct jpeg_decompress_struct *jpeg, const JSAMPLE *sample)
{
    if (jpeg->out_color_space == JCS_RGB)
        return (morf_color){sample[0], sample[1], sample[2], OPAQUE_ALPHA};
    uint8_t rgb[3];
    int invert = jpeg->saw_Adobe_marker ? 0 : 255;
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(((sample[i] ^ invert) * (sample[3] ^ invert) + 127) / 255);
    return (morf_color){rgb[0], rgb[1], rgb[2], OPAQUE_ALPHA};
}

static void read_rows(struct reader *reader, unsigned orientation, struct picture *picture)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    size_t width = jpeg->output_width, height = jpeg->output_height;
    size_t step = (size_t)jpeg->output_components;
    bool transposes = orientation >= 5;
    bool reverses_rows = orientation == 2 || orientation == 3 || orientation >= 7;
    bool reverses_columns =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    *picture = picture_new(reader->arena, (uint32_t)(transposes ? height : width),
                           (uint32_t)(transposes ? width : height));
    JSAMPROW row = arena_alloc(reader->arena, width, step);
    for (size_t line = 0; line < height; line++) {
        jpeg_read_scanlines(jpeg, &row, 1);
        size_t y = reverses_columns ? height - 1 - line : line;
        for (size_t i = 0; i < width; i++) {
            size_t x = reverses_rows ? width - 1 - i : i;
            picture->pixels[transposes ? x * height + y : y * width + x] =
                color_of(jpeg, row + i * step);
        }
    }
}

static void decode(struct reader *reader, struct input_file file, uint32_t max_side,
                   struct picture *picture)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    if (setjmp(reader->escape))
        return;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, file.bytes, file.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->image_width > max_side || jpeg->image_height > max_side)
        refuse(reader, arena_printf(reader->arena, "is %ux%u; the limit is %ux%u",
                                    jpeg->image_width, jpeg->image_height, max_side, max_side));
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    read_rows(reader, orientation_of(jpeg->marker_list), picture);
}

const char *jpeg_file_read(struct arena *arena, struct input_file file, uint32_t max_side,
                           struct picture *picture)
{
    struct reader *reader = NEW(arena, struct reader, 1);
    reader->arena = arena;
    reader->jpeg.client_data = reader;
    reader->jpeg.err = jpeg_std_error(&reader->errors);
    reader->errors.error_exit = on_error;
    reader->errors.emit_message = on_message;
    reader->progress.progress_monitor = on_progress;
    decode(reader, file, max_side, picture);
    jpeg_destroy_decompress(&reader->jpeg);
    return reader->fault;
}
