/* Flipbooks and sets of textures from files of frames, whatever the kind of file. */
#include <string.h>

#include "art/aseprite.h"
#include "art/folder.h"
#include "art/gif_frames.h"
#include "sheet/import.h"
#include "sheet/sheet.h"

enum { MAX_CANVAS_OFFSET = 16383 };

void sheet_fail(struct sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vprintf(sheet->diag->arena, format, arguments);
    va_end(arguments);
    if (!sheet->failed)
        diag_error(sheet->diag, sheet->at, "\"%s\"%s: %s", sheet->path, sheet->subject, fault);
    sheet->failed = true;
}

void sheet_warn(struct sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *doubt = arena_vprintf(sheet->diag->arena, format, arguments);
    va_end(arguments);
    if (!sheet->failed)
        diag_warning(sheet->diag, sheet->at, "\"%s\"%s: %s", sheet->path, sheet->subject, doubt);
}

/* Takes what a reader of pictures returns. */
static bool is_sound(struct sheet *sheet, const char *fault)
{
    if (fault && !sheet->failed)
        diag_error(sheet->diag, sheet->at, "\"%s\" %s", sheet->path, fault);
    sheet->failed |= fault != NULL;
    return !sheet->failed;
}

struct sheet_frame *sheet_add_frame(struct sheet *sheet, const char *name)
{
    struct arena *arena = sheet->diag->arena;
    name = name && *name ? normal_name(arena, name)
                         : arena_printf(arena, "%s %zu", sheet->name, sheet->frames.count);
    struct sheet_frame *frame = APPEND(arena, sheet->frames);
    *frame = (struct sheet_frame){.name = name, .texture = NONE};
    return frame;
}

struct tag *sheet_add_tag(struct sheet *sheet, const char *name, size_t from, size_t count)
{
    struct arena *arena = sheet->diag->arena;
    sheet->tagged_frames += count;
    if (sheet->tagged_frames > UINT16_MAX)
        sheet_fail(sheet, "too many cels; the limit is 65,535 in a flipbook");
    if (sheet->failed)
        return NULL;
    struct tag *tag = APPEND(arena, sheet->tags);
    /* A clip needs a name, and this is the one that Aseprite starts a tag with. */
    *tag = (struct tag){.name = normal_name(arena, *name ? name : "Tag"),
                        .from = from,
                        .count = count,
                        .frames = NEW(arena, size_t, count)};
    for (size_t i = 0; i < count; i++)
        tag->frames[i] = from + i;
    return tag;
}

static bool make_room(struct sheet *sheet, const struct sheet_frame *frame, uint32_t width,
                      uint32_t height)
{
    sheet->cel_area += (size_t)width * height;
    if (width > MORF__TEXTURE_MAX || height > MORF__TEXTURE_MAX)
        sheet_fail(sheet, "frame \"%s\" is %ux%u; the limit is 4096x4096", frame->name, width,
                   height);
    if (sheet->cel_area > MAX_CEL_AREA)
        sheet_fail(sheet, "the frames come to more than the limit of 134,217,728 pixels");
    return !sheet->failed;
}

bool sheet_cut(struct sheet *sheet, const struct sheet_frame *frame, struct picture *picture)
{
    struct arena *arena = sheet->diag->arena;
    struct rect part = frame->part;
    if (!make_room(sheet, frame, part.width, part.height))
        return false;
    if (sheet->sprite)
        return is_sound(sheet, aseprite_draw(sheet->sprite, (size_t)(frame - sheet->frames.at),
                                             arena, picture));
    if (!part.width || !part.height)
        *picture = picture_new(arena, 1, 1);
    else if (frame->is_turned)
        *picture = picture_turned_back(arena, frame->page, part);
    else if (part.width == frame->page->width && part.height == frame->page->height)
        *picture = *frame->page;
    else
        *picture = picture_crop(arena, frame->page, part);
    return true;
}

static void read_aseprite(struct sheet *sheet, struct input_file file)
{
    enum { REVERSE = 1, PING_PONG = 2, DIRECTIONS = 4 };
    struct arena *arena = sheet->diag->arena;
    struct aseprite *sprite = sheet->sprite = NEW(arena, struct aseprite, 1);
    if (!is_sound(sheet, aseprite_read(arena, file, MORF__TEXTURE_MAX, sprite)))
        return;
    if ((size_t)sprite->width * sprite->height * sprite->frames.count > MAX_CEL_AREA)
        sheet_fail(sheet, "the frames come to more than the limit of 134,217,728 pixels");
    EACH (own, sprite->frames) {
        struct sheet_frame *frame = sheet_add_frame(sheet, NULL);
        frame->part = (struct rect){0, 0, sprite->width, sprite->height};
        frame->milliseconds = own->milliseconds;
    }
    EACH (own, sprite->tags) {
        /* Aseprite, too, holds a tag within the frames that there are. */
        size_t last = sprite->frames.count - 1, to = own->to < last ? own->to : last;
        size_t from = own->from < to ? own->from : to;
        struct tag *tag = sheet_add_tag(sheet, own->name, from, to - from + 1);
        if (!tag)
            return;
        tag->backwards = own->direction < DIRECTIONS && own->direction & REVERSE;
        tag->bounces = own->direction < DIRECTIONS && own->direction & PING_PONG;
        tag->repeat = own->repeat;
    }
}

static void read_gif(struct sheet *sheet, struct input_file file)
{
    gif_frames frames = {0};
    if (!is_sound(sheet, gif_frames_read(sheet->diag->arena, file, MORF__TEXTURE_MAX,
                                         UINT16_MAX + 1, &frames)))
        return;
    EACH (own, frames) {
        struct sheet_frame *frame = sheet_add_frame(sheet, NULL);
        frame->page = &own->picture;
        frame->part = (struct rect){0, 0, own->picture.width, own->picture.height};
        frame->milliseconds = own->milliseconds;
    }
}

static bool open_sheet(struct sheet *sheet, struct input_file *file)
{
    struct folders folders = {0};
    const char *found = folder_find(sheet->diag, &folders, sheet->path);
    sheet->path = found ? found : sheet->path;
    sheet->subject = "";
    return input_read(sheet->diag, sheet->at, sheet->path, MAX_ART_FILE_SIZE, file);
}

bool art_read_sheet(struct diag *diag, const char *path, struct flipbook *book, struct art *art)
{
    struct sheet sheet = {
        .diag = diag, .at = book->at, .path = path, .name = book->name, .blends = true};
    struct input_file file;
    if (!open_sheet(&sheet, &file))
        return false;
    if (is_aseprite(file))
        read_aseprite(&sheet, file);
    else if (is_gif(file))
        read_gif(&sheet, file);
    else if (is_picture_file(file))
        sheet_fail(&sheet, "it is a single picture; name the JSON file that goes with it, or cut "
                           "it up with `textures \"NAME\" \"FILE\" grid W H` and write the clips");
    else
        sheet_read_json(&sheet, file);
    if (!sheet.failed)
        sheet_make_clips(&sheet, book, art);
    return !sheet.failed;
}

/* A trimmed frame gets its clear borders back. */
static bool cut_untrimmed(struct sheet *sheet, const struct sheet_frame *frame,
                          struct picture *picture)
{
    const json_t *size = json_object_get(frame->fields, "sourceSize");
    sheet->subject = arena_printf(sheet->diag->arena, ", frame \"%s\"", frame->name);
    uint32_t width = size ? (uint32_t)sheet_number(sheet, size, "w", 0, MAX_CANVAS_OFFSET) : 0;
    uint32_t height = size ? (uint32_t)sheet_number(sheet, size, "h", 0, MAX_CANVAS_OFFSET) : 0;
    sheet->subject = "";
    if (!sheet_cut(sheet, frame, picture))
        return false;
    if (!width || !height || (width == picture->width && height == picture->height))
        return true;
    if (!make_room(sheet, frame, width, height))
        return false;
    *picture = picture_on_canvas(sheet->diag->arena, picture, frame->x, frame->y, width, height);
    return true;
}

bool art_read_atlas(struct diag *diag, struct location at, const char *path, texture_list *textures)
{
    struct sheet sheet = {.diag = diag,
                          .at = at,
                          .path = path,
                          .name = without_extension(diag->arena, base_name(path))};
    struct input_file file;
    if (!open_sheet(&sheet, &file))
        return false;
    if (is_picture_file(file))
        sheet_fail(&sheet,
                   "it is a picture, not an atlas; name the JSON file that goes with it, or "
                   "cut it up with `textures \"NAME\" \"FILE\" grid W H`");
    json_t *root = sheet.failed ? NULL : sheet_parse(&sheet, file);
    if (root)
        sheet_read_frames(&sheet, root);
    struct map names = {0};
    for (size_t i = 0; i < sheet.frames.count && !sheet.failed; i++) {
        const struct sheet_frame *frame = &sheet.frames.at[i];
        struct texture texture = {.name = without_extension(diag->arena, frame->name), .at = at};
        size_t first = map_intern_name(diag->arena, &names, texture.name, i);
        if (first != i)
            sheet_fail(&sheet, "the frames \"%s\" and \"%s\" would both be the texture \"%s\"",
                       sheet.frames.at[first].name, frame->name, texture.name);
        else if (cut_untrimmed(&sheet, frame, &texture.picture))
            *APPEND(diag->arena, *textures) = texture;
    }
    json_decref(root);
    return !sheet.failed;
}
