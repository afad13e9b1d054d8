#include "host/gif_file.h"

#include <gif_lib.h>
#include <string.h>

#include "art/colors.h"
#include "art/picture.h"
#include "morf_math.h"

enum { MOST_COLORS = 255, LONGEST_DELAY = UINT16_MAX };

/* A picture, kept until the next one tells how long it shows. */
struct patch {
    int x, y, width, height;
    GifByteType *indices;
    GifColorType colors[MOST_COLORS + 1];
    int color_count; /* the index after them is clear: the pixel stays as it is */
    uint64_t time;
};

/* Of a row, from its first change to just after its last. */
struct columns {
    int x0, x1;
};

struct gif_file {
    GifFileType *encoder;
    struct buffer bytes;
    morf_color *shown, *changes;
    int *places; /* of the changes */
    struct columns *rows;
    struct patch patch;
    bool started;
};

/* The bytes go to memory, so that only running out of it can make giflib fail. */
static void require(bool done)
{
    if (!done)
        out_of_memory();
}

static int take_bytes(GifFileType *encoder, const GifByteType *bytes, int size)
{
    buffer_add(encoder->UserData, bytes, (size_t)size);
    return size;
}

struct gif_file *gif_file_begin(struct arena *arena, uint32_t width, uint32_t height)
{
    static const char application[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
    struct gif_file *file = NEW(arena, struct gif_file, 1);
    file->bytes.arena = arena;
    file->shown = NEW(arena, morf_color, (size_t)width * height);
    file->changes = NEW(arena, morf_color, (size_t)width * height);
    file->places = NEW(arena, int, (size_t)width *height);
    file->rows = NEW(arena, struct columns, height);
    file->patch.indices = NEW(arena, GifByteType, (size_t)width * height);
    int error;
    GifFileType *encoder = file->encoder = EGifOpen(&file->bytes, take_bytes, &error);
    require(encoder);
    EGifSetGifVersion(encoder, true);
    require(EGifPutScreenDesc(encoder, (int)width, (int)height, 8, 0, NULL) &&
            EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(encoder, sizeof application - 1, application) &&
            EGifPutExtensionBlock(encoder, sizeof for_ever, for_ever) &&
            EGifPutExtensionTrailer(encoder));
    return file;
}

static void put_patch(GifFileType *encoder, struct patch *patch, int delay)
{
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, patch->color_count};
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    int bits = GifBitSize(patch->color_count + 1);
    ColorMapObject map = {1 << bits, bits, false, patch->colors};
    require(
        EGifPutExtension(encoder, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
        EGifPutImageDesc(encoder, patch->x, patch->y, patch->width, patch->height, false, &map) &&
        EGifPutLine(encoder, patch->indices, patch->width * patch->height));
}

static void flush_patch(struct gif_file *file, uint64_t time)
{
    uint64_t left = time - file->patch.time;
    do {
        uint64_t delay = left < LONGEST_DELAY ? left : LONGEST_DELAY;
        left -= delay;
        put_patch(file->encoder, &file->patch,
                  delay < GIF_SHORTEST_DELAY ? GIF_SHORTEST_DELAY : (int)delay);
        /* One clear pixel, to carry the rest of a very long delay. */
        file->patch = (struct patch){.width = 1, .height = 1, .indices = file->patch.indices};
        file->patch.indices[0] = 0;
    } while (left);
}

static inline bool has_changed(const struct gif_file *file, const struct frame *frame, size_t pixel)
{
    return !file->started || (color_bits(frame->pixels[pixel]) ^ color_bits(file->shown[pixel]))
                                 << 8;
}

static struct columns changed_columns(const struct gif_file *file, const struct frame *frame, int y)
{
    size_t row = (size_t)y * frame->width;
    struct columns columns = {0, (int)frame->width};
    if (file->started &&
        memcmp(frame->pixels + row, file->shown + row, frame->width * sizeof *file->shown) == 0)
        return (struct columns){0, 0};
    while (columns.x0 < columns.x1 && !has_changed(file, frame, row + (size_t)columns.x0))
        columns.x0++;
    while (columns.x0 < columns.x1 && !has_changed(file, frame, row + (size_t)columns.x1 - 1))
        columns.x1--;
    return columns;
}

/* Notes each row's changes too. Its x0 is past its x1 if nothing has changed. */
static morf_area changed_area(struct gif_file *file, const struct frame *frame)
{
    morf_area area = {INT16_MAX, INT16_MAX, 0, 0};
    for (int y = 0; y < (int)frame->height; y++) {
        struct columns row = file->rows[y] = changed_columns(file, frame, y);
        if (row.x0 < row.x1)
            area = (morf_area){(int16_t)(row.x0 < area.x0 ? row.x0 : area.x0),
                               (int16_t)(y < area.y0 ? y : area.y0),
                               (int16_t)(row.x1 < area.x1 ? area.x1 : row.x1), (int16_t)(y + 1)};
    }
    return area;
}

/* Lists the pixels that changed, in order, with their places in the patch; returns how many. */
static size_t gather_changes(const struct gif_file *file, const struct frame *frame)
{
    const struct patch *patch = &file->patch;
    size_t count = 0;
    for (int y = patch->y; y < patch->y + patch->height; y++) {
        for (int x = file->rows[y].x0; x < file->rows[y].x1; x++) {
            size_t pixel = (size_t)y * frame->width + (size_t)x;
            if (!has_changed(file, frame, pixel))
                continue;
            file->changes[count] = frame->pixels[pixel];
            file->changes[count].a = OPAQUE_ALPHA;
            file->places[count++] = (y - patch->y) * patch->width + x - patch->x;
        }
    }
    return count;
}

static void fill_patch(struct gif_file *file, const struct frame *frame)
{
    struct patch *patch = &file->patch;
    size_t count = gather_changes(file, frame);
    reduce_colors_quickly(file->changes, count, MOST_COLORS);
    struct color_set set = {0};
    color_set_add(&set, file->changes, count);
    patch->color_count = (int)set.count;
    for (unsigned i = 0; i < set.count; i++)
        patch->colors[i] = (GifColorType){set.colors[i].r, set.colors[i].g, set.colors[i].b};

    memset(patch->indices, (int)set.count, (size_t)patch->width * (size_t)patch->height);
    for (size_t i = 0; i < count; i++)
        patch->indices[file->places[i]] = color_set_index(&set, file->changes[i]);
}

void gif_file_add(struct gif_file *file, const struct frame *frame, uint64_t time)
{
    morf_area area = changed_area(file, frame);
    if (area.x0 > area.x1)
        return;
    if (file->started)
        flush_patch(file, time);
    file->patch = (struct patch){area.x0,
                                 area.y0,
                                 area.x1 - area.x0,
                                 area.y1 - area.y0,
                                 file->patch.indices,
                                 .time = file->started ? time : 0};
    fill_patch(file, frame);
    memcpy(file->shown, frame->pixels, (size_t)frame->width * frame->height * sizeof *file->shown);
    file->started = true;
}

size_t gif_file_size(const struct gif_file *file)
{
    return file->bytes.size;
}

struct buffer gif_file_end(struct gif_file *file, uint64_t time)
{
    flush_patch(file, time);
    int error;
    require(EGifCloseFile(file->encoder, &error));
    return file->bytes;
}
