#include "art/gif_frames.h"

#include <gif_lib.h>
#include <string.h>

/* Browsers give a frame of under 20 ms this long instead. */
enum { SHORTEST_DELAY = 2, USUAL_MILLISECONDS = 100 };

struct reader {
    struct arena *arena, scratch;
    struct input_file rest; /* of the file */
    GifFileType *gif;
    GraphicsControlBlock control; /* for the next frame */
    struct picture canvas;
    size_t pixels; /* decoded so far */
};

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int take_bytes(GifFileType *gif, GifByteType *bytes, int wanted)
{
    struct input_file *rest = gif->UserData;
    size_t count = (size_t)wanted < rest->size ? (size_t)wanted : rest->size;
    memcpy(bytes, rest->bytes, count);
    rest->bytes += count;
    rest->size -= count;
    return (int)count;
}

static const char *fault_of(const struct reader *reader, int error)
{
    if (!reader->rest.size)
        return "is cut short";
    const char *words = GifErrorString(error);
    return arena_printf(reader->arena, "is a damaged GIF file: %s",
                        words ? words : "it is unsound");
}

static bool read_extension(struct reader *reader)
{
    int code;
    GifByteType *block;
    if (DGifGetExtension(reader->gif, &code, &block) == GIF_ERROR)
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &reader->control);
    while (block) {
        if (DGifGetExtensionNext(reader->gif, &block) == GIF_ERROR)
            return false;
    }
    return true;
}

/* The pixels of a row of the frame that lie on the canvas. */
static morf_color *row_on(const struct picture *canvas, const GifImageDesc *frame, int row,
                          size_t *count)
{
    size_t left = (size_t)frame->Left, y = (size_t)frame->Top + (size_t)row;
    *count = left < canvas->width && y < canvas->height ? canvas->width - left : 0;
    *count = *count < (size_t)frame->Width ? *count : (size_t)frame->Width;
    return *count ? &canvas->pixels[y * canvas->width + left] : canvas->pixels;
}

static void paint_row(const struct reader *reader, struct picture *picture, int row,
                      const GifPixelType *indices)
{
    const GifImageDesc *frame = &reader->gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : reader->gif->SColorMap;
    size_t count;
    morf_color *pixels = row_on(picture, frame, row, &count);
    for (size_t i = 0; i < count; i++) {
        GifColorType color =
            map && indices[i] < map->ColorCount ? map->Colors[indices[i]] : (GifColorType){0};
        if (indices[i] != reader->control.TransparentColor)
            pixels[i] = (morf_color){color.Red, color.Green, color.Blue, OPAQUE_ALPHA};
    }
}

static bool paint_frame(struct reader *reader, struct picture *picture)
{
    static const struct pass {
        int first, step;
    } plain[] = {{0, 1}, {0}}, interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}};
    const GifImageDesc *frame = &reader->gif->Image;
    GifPixelType indices[UINT16_MAX];
    for (const struct pass *pass = frame->Interlace ? interlaced : plain; pass->step; pass++) {
        for (int row = pass->first; row < frame->Height; row += pass->step) {
            if (DGifGetLine(reader->gif, indices, frame->Width) == GIF_ERROR)
                return false;
            paint_row(reader, picture, row, indices);
        }
    }
    return true;
}

/* Leaves on the canvas what the next frame is drawn over. */
static void dispose(struct reader *reader, const struct picture *shown)
{
    const GifImageDesc *frame = &reader->gif->Image;
    if (reader->control.DisposalMode == DISPOSE_PREVIOUS)
        return;
    memcpy(reader->canvas.pixels, shown->pixels, picture_area(shown) * sizeof(morf_color));
    for (int row = 0; reader->control.DisposalMode == DISPOSE_BACKGROUND && row < frame->Height;
         row++) {
        size_t count;
        morf_color *pixels = row_on(&reader->canvas, frame, row, &count);
        memset(pixels, 0, count * sizeof *pixels);
    }
}

static uint32_t longer(int a, int b)
{
    return (uint32_t)(a > b ? a : b);
}

static const char *read_frame(struct reader *reader, uint32_t max_side, gif_frames *frames)
{
    const GifFileType *gif = reader->gif;
    const GifImageDesc *frame = &gif->Image;
    if (DGifGetImageDesc(reader->gif) == GIF_ERROR)
        return fault_of(reader, gif->Error);
    if (frame->Width < 1 || frame->Height < 1)
        return "is a damaged GIF file: a frame has no size";
    if (!frames->count) {
        /* The canvas grows to hold the first frame. */
        uint32_t width = longer(gif->SWidth, frame->Left + frame->Width);
        uint32_t height = longer(gif->SHeight, frame->Top + frame->Height);
        if (width > max_side || height > max_side)
            return arena_printf(reader->arena, "is %ux%u; the limit is %ux%u", width, height,
                                max_side, max_side);
        reader->canvas = picture_new(&reader->scratch, width, height);
    }
    size_t own = (size_t)frame->Width * (size_t)frame->Height,
           whole = picture_area(&reader->canvas);
    reader->pixels += own > whole ? own : whole;
    if (reader->pixels > MAX_CEL_AREA)
        return "is past the limit of 134,217,728 pixels in all its frames";
    struct rect all = {0, 0, reader->canvas.width, reader->canvas.height};
    struct picture picture = picture_crop(reader->arena, &reader->canvas, all);
    if (!paint_frame(reader, &picture))
        return fault_of(reader, gif->Error);
    int delay = reader->control.DelayTime;
    *APPEND(reader->arena, *frames) = (struct gif_frame){
        picture, delay < SHORTEST_DELAY ? USUAL_MILLISECONDS : 10 * (uint32_t)delay};
    dispose(reader, &picture);
    reader->control = no_control;
    return NULL;
}

bool is_gif(struct input_file file)
{
    return strncmp((const char *)file.bytes, "GIF8", strlen("GIF8")) == 0;
}

const char *gif_frames_read(struct arena *arena, struct input_file file, uint32_t max_side,
                            size_t most, gif_frames *frames)
{
    struct reader reader = {.arena = arena, .rest = file, .control = no_control};
    int error = 0;
    reader.gif = DGifOpen(&reader.rest, take_bytes, &error);
    if (!reader.gif)
        return fault_of(&reader, error);
    const char *fault = NULL;
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (!fault && type != TERMINATE_RECORD_TYPE && frames->count < most) {
        if (DGifGetRecordType(reader.gif, &type) == GIF_ERROR ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(&reader)))
            fault = fault_of(&reader, reader.gif->Error);
        else if (type == IMAGE_DESC_RECORD_TYPE)
            fault = read_frame(&reader, max_side, frames);
    }
    DGifCloseFile(reader.gif, &error);
    arena_free(&reader.scratch);
    return fault ? fault : frames->count ? NULL : "is a GIF file with no frames";
}
