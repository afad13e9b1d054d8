#include "art/named.h"

#include <math.h>
#include <string.h>

#include "art/data_uri.h"
#include "art/resample.h"
#include "art/svg_file.h"
#include "base/observer.h"

enum { MAX_SOURCE_SIDE = 8192, MAX_HIRES_SIDE = 16384, MAX_HIRES_AREA = 32 << 20 };

/* Fills in what the request leaves to the file, which has this size. False after an error. */
static bool complete(struct diag *diag, struct picture_request *request, double width,
                     double height)
{
    struct rect *part = &request->part;
    if (part->width &&
        ((double)part->x + part->width > width || (double)part->y + part->height > height)) {
        diag_error(diag, request->at, "the `part` is not inside \"%s\", which is %gx%g",
                   request->path, width, height);
        return false;
    }
    if (request->width)
        return true;
    width = part->width ? part->width : width;
    height = part->width ? part->height : height;
    int most = request->is_sheet ? MAX_SOURCE_SIDE : MORF__TEXTURE_MAX;
    if (width > most || height > most) {
        diag_error(diag, request->at, "this %s is %gx%g, and the limit is %dx%d%s",
                   request->is_sheet ? "picture" : "texture", width, height, most, most,
                   request->is_sheet ? "" : "; give it a smaller `size`");
        return false;
    }
    request->width = (uint32_t)width;
    request->height = (uint32_t)height;
    return true;
}

static bool draw_svg(struct diag *diag, struct svg_file *svg, struct picture_request request,
                     unsigned density, struct picture *picture)
{
    double size[2] = {0};
    if (!svg_file_size(svg, size) && (request.part.width || !request.width)) {
        diag_error(diag, request.at,
                   "\"%s\" has no size and no viewBox, so it needs a `size`, and has no parts",
                   request.path);
        return false;
    }
    /* A size in millimetres may be a hair over a whole number of pixels. */
    if (!complete(diag, &request, fmax(ceil(size[0] - 0.01), 1), fmax(ceil(size[1] - 0.01), 1)))
        return false;
    *picture = picture_new(diag->arena, request.width, request.height);
    if (quick_memo(diag))
        return true;
    const struct rect *part = request.part.width ? &request.part : NULL;
    const double most = fmin(MAX_HIRES_SIDE / fmax(request.width, request.height),
                             sqrt(MAX_HIRES_AREA / (double)picture_area(picture)));
    density = (unsigned)fmin(density, most);
    if (density > 1) {
        picture->hires = NEW(diag->arena, struct picture, 1);
        *picture->hires =
            picture_new(diag->arena, request.width * density, request.height * density);
    }
    return svg_file_draw(svg, part, picture) &&
           (!picture->hires || svg_file_draw(svg, part, picture->hires));
}

/* Text that opens a tag, in UTF-8 or UTF-16; or that, compressed. */
static bool may_be_svg(struct input_file file)
{
    const char *text = (const char *)without_bom(file).bytes;
    return text[strspn(text, " \t\r\n")] == '<' || strncmp(text, "\x1F\x8B", 2) == 0 ||
           strncmp(text, "\xFF\xFE<", 3) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
}

static bool decode(struct diag *diag, struct picture_reader *reader, struct location at,
                   struct input_file file)
{
    reader->path = NULL;
    arena_free(&reader->memory);
    const char *fault = is_picture_file(file)
                            ? picture_decode(picture_from_any, diag, &reader->memory, file,
                                             MAX_SOURCE_SIDE, &reader->whole)
                            : "is not a PNG, JPEG, SVG, GIF or Aseprite file";
    if (fault)
        diag_error(diag, at, "\"%s\" %s", file.path, fault);
    else
        reader->path = file.path;
    reader->work += picture_area(&reader->whole);
    return !fault;
}

bool picture_fetch(struct diag *diag, struct picture_reader *reader, struct picture_request request,
                   struct picture *picture)
{
    bool is_inline = is_data_uri(request.path);
    const char *found = is_inline ? NULL : folder_find(diag, &reader->folders, request.path);
    request.path = found ? found : request.path;
    if (!reader->path || strcmp(reader->path, request.path) != 0) {
        struct input_file file;
        if (is_inline)
            file = data_uri_read(diag->arena, request.path);
        else if (!input_read(diag, request.at, request.path, MAX_ART_FILE_SIZE, &file))
            return false;
        request.path = file.path;
        if (!is_picture_file(file) && may_be_svg(file)) {
            struct svg_file *svg = svg_file_open(diag, request.at, file);
            bool drawn = svg && draw_svg(diag, svg, request, reader->density, picture);
            if (svg)
                svg_file_close(svg);
            return drawn;
        }
        if (!decode(diag, reader, request.at, file))
            return false;
    }
    const struct picture *whole = &reader->whole;
    if (!complete(diag, &request, whole->width, whole->height))
        return false;
    if (!request.part.width)
        request.part = (struct rect){0, 0, whole->width, whole->height};
    reader->work += (size_t)request.part.width * request.part.height;
    if (quick_memo(diag)) {
        *picture = picture_new(diag->arena, request.width, request.height);
        return true;
    }
    *picture = picture_resample(diag->arena, whole, request.part, request.width, request.height);
    if (picture->palette) {
        size_t size = whole->palette_count * sizeof(morf_color);
        picture->palette = memcpy(arena_alloc(diag->arena, 1, size), whole->palette, size);
    }
    return true;
}
