#include "art/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/folder.h"
#include "art/import.h"

enum {
    MAX_JSON_SIZE = 32 << 20,
    MAX_OFFSET = 16383,
    MAX_MILLISECONDS = 3600 * 1000,
    MAX_CEL_AREA = 128 << 20, /* of all a sheet's cels, which may overlap in its picture */
};

void sheet_fail(struct sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vprintf(sheet->diag->arena, format, arguments);
    va_end(arguments);
    if (!sheet->failed)
        diag_error(sheet->diag, sheet->book->at, "\"%s\"%s: %s", sheet->path, sheet->subject,
                   fault);
    sheet->failed = true;
}

int32_t sheet_number(struct sheet *sheet, const json_t *object, const char *key, int32_t low,
                     int32_t high)
{
    const json_t *field = json_object_get(object, key);
    const char *text = json_string_value(field);
    char *end = NULL;
    double value = text ? strtod(text, &end) : json_number_value(field);
    if (!field)
        sheet_fail(sheet, "\"%s\" is missing", key);
    else if ((text ? end == text || *end : !json_is_number(field)) || !(value >= low) ||
             value > high || value != floor(value))
        sheet_fail(sheet, "\"%s\" must be a whole number from %d to %d", key, low, high);
    return sheet->failed ? low : (int32_t)value;
}

static void list_frames(struct sheet *sheet, json_t *frames)
{
    struct arena *arena = sheet->diag->arena;
    const char *name;
    json_t *fields;
    json_object_foreach(frames, name, fields) * APPEND(arena, sheet->frames) =
        (struct frame){.name = name, .fields = fields};
    for (size_t i = 0; i < json_array_size(frames); i++) {
        fields = json_array_get(frames, i);
        name = json_string_value(json_object_get(fields, "filename"));
        *APPEND(arena, sheet->frames) = (struct frame){.name = name, .fields = fields};
    }
    for (size_t i = 0; i < sheet->frames.count; i++) {
        struct frame *frame = &sheet->frames.at[i];
        frame->name = frame->name && *frame->name
                          ? normal_name(arena, frame->name)
                          : arena_printf(arena, "%s %zu", sheet->book->name, i);
        frame->texture = NONE;
    }
}

/* Where the last number in a name starts; its end if it has none. */
static const char *last_number(const char *name)
{
    const char *number = name + strlen(name);
    for (const char *at = name; *(at += strcspn(at, "0123456789")); at += strspn(at, "0123456789"))
        number = at;
    return number;
}

static unsigned long frame_number(const struct frame *frame)
{
    return strtoul(last_number(frame->name), NULL, 10);
}

static int by_frame_number(const void *a, const void *b)
{
    return (frame_number(a) > frame_number(b)) - (frame_number(a) < frame_number(b));
}

/* In the hash form the order of the keys is the order of the frames, and a tool that sorts keys
 * puts "run 10" before "run 2". So where the names number the frames, the numbers count. */
static void order_by_names(struct sheet *sheet)
{
    size_t count = sheet->frames.count;
    struct frame *sorted = NEW(sheet->diag->arena, struct frame, count);
    memcpy(sorted, sheet->frames.at, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_frame_number);
    size_t stem = (size_t)(last_number(sorted[0].name) - sorted[0].name);
    bool one_stem = true;
    for (size_t i = 0; i < count; i++) {
        const char *name = sorted[i].name, *number = last_number(name);
        if (!*number || (i && frame_number(&sorted[i]) == frame_number(&sorted[i - 1])))
            return;
        one_stem &= (size_t)(number - name) == stem && strncmp(name, sorted[0].name, stem) == 0;
    }
    if (one_stem || frame_number(&sorted[count - 1]) - frame_number(&sorted[0]) == count - 1)
        memcpy(sheet->frames.at, sorted, count * sizeof *sorted);
}

/* Aseprite's Inner Padding goes on all four sides of "frame", and is no part of the sprite. Only
 * the size in "spriteSourceSize" tells of it. */
static struct rect without_padding(struct rect part, const json_t *place)
{
    double width = json_number_value(json_object_get(place, "w"));
    double height = json_number_value(json_object_get(place, "h"));
    double margin = (part.width - width) / 2;
    if (fmin(width, height) < 1 || margin < 1 || margin != floor(margin) ||
        part.height - height != 2 * margin)
        return part;
    return (struct rect){part.x + (uint32_t)margin, part.y + (uint32_t)margin, (uint32_t)width,
                         (uint32_t)height};
}

static void read_frame(struct sheet *sheet, struct frame *frame)
{
    const json_t *part = json_object_get(frame->fields, "frame");
    const json_t *place = json_object_get(frame->fields, "spriteSourceSize");
    sheet->subject = arena_printf(sheet->diag->arena, ", frame \"%s\"", frame->name);
    if (!json_is_object(part))
        sheet_fail(sheet, "it has no \"frame\" rectangle");
    if (json_is_true(json_object_get(frame->fields, "rotated")))
        sheet_fail(sheet, "it is rotated; export the sheet without rotation");
    frame->part.x = (uint32_t)sheet_number(sheet, part, "x", 0, MAX_SHEET_SIDE);
    frame->part.y = (uint32_t)sheet_number(sheet, part, "y", 0, MAX_SHEET_SIDE);
    frame->part.width = (uint32_t)sheet_number(sheet, part, "w", 0, MAX_SHEET_SIDE);
    frame->part.height = (uint32_t)sheet_number(sheet, part, "h", 0, MAX_SHEET_SIDE);
    frame->milliseconds =
        (uint32_t)sheet_number(sheet, frame->fields, "duration", 0, MAX_MILLISECONDS);
    if (place) {
        frame->x = sheet_number(sheet, place, "x", -MAX_OFFSET, MAX_OFFSET);
        frame->y = sheet_number(sheet, place, "y", -MAX_OFFSET, MAX_OFFSET);
        frame->part = without_padding(frame->part, place);
    }
    if (!picture_holds(&sheet->picture, frame->part))
        sheet_fail(sheet, "it reaches outside the picture, which is %ux%u; export the two together",
                   sheet->picture.width, sheet->picture.height);
}

size_t sheet_texture(struct sheet *sheet, struct frame *frame)
{
    struct arena *arena = sheet->diag->arena;
    struct rect part = frame->part;
    if (frame->texture != NONE)
        return frame->texture;
    sheet->cel_area += (size_t)part.width * part.height;
    if (part.width > MORF_IMAGE_MAX || part.height > MORF_IMAGE_MAX)
        sheet_fail(sheet, "frame \"%s\" is %ux%u; the limit is 1024x1024", frame->name, part.width,
                   part.height);
    if (sheet->cel_area > MAX_CEL_AREA)
        sheet_fail(sheet, "the cels come to more than the limit of %d pixels", MAX_CEL_AREA);
    if (sheet->failed)
        return NONE;
    struct texture texture = {
        .name = frame->name,
        .at = sheet->book->at,
        .picture = part.width && part.height ? picture_crop(arena, &sheet->picture, part)
                                             : picture_new(arena, 1, 1),
    };
    const char *owner = arena_printf(arena, "%s %td", sheet->book->name, frame - sheet->frames.at);
    frame->texture = texture_add(sheet->diag, sheet->art, texture, owner);
    sheet->failed = frame->texture == NONE;
    return frame->texture;
}

static void read_picture(struct sheet *sheet, const json_t *meta)
{
    const char *image = json_string_value(json_object_get(meta, "image"));
    if (!image) {
        sheet_fail(sheet, "it names no picture in \"meta\"; export it with an output file");
        return;
    }
    struct folders folders = {0};
    const char *wanted = path_beside(sheet->diag->arena, sheet->path, base_name(image));
    const char *path = folder_find(sheet->diag, &folders, wanted);
    sheet->failed = !picture_read(sheet->diag, sheet->book->at, path ? path : wanted,
                                  MAX_SHEET_SIDE, &sheet->picture);
}

static void read_root(struct sheet *sheet, json_t *root)
{
    json_t *frames = json_object_get(root, "frames"), *meta = json_object_get(root, "meta");
    list_frames(sheet, frames);
    if (!sheet->frames.count) {
        sheet_fail(sheet, "it has no \"frames\", so it is not an Aseprite sheet");
        return;
    }
    if (json_is_object(frames))
        order_by_names(sheet);
    read_picture(sheet, meta);
    for (size_t i = 0; i < sheet->frames.count && !sheet->failed; i++)
        read_frame(sheet, &sheet->frames.at[i]);
    sheet->subject = "";
    if (!sheet->failed)
        sheet_read_tags(sheet, json_object_get(meta, "frameTags"));
}

static void explain(struct sheet *sheet, struct input_file file, const json_error_t *error)
{
    static const uint8_t aseprite_magic[] = {0xE0, 0xA5};
    if (file.size >= 6 && memcmp(file.bytes + 4, aseprite_magic, 2) == 0)
        sheet_fail(sheet, "it is Aseprite's own file; use Export Sprite Sheet, with JSON data");
    else if (memchr(file.bytes, 0, file.size) || json_error_code(error) == json_error_invalid_utf8)
        sheet_fail(sheet, "it is not JSON in UTF-8");
    else if (json_error_code(error) == json_error_duplicate_key)
        sheet_fail(sheet, "line %d: %s; if frames share a name, export them as an array",
                   error->line, error->text);
    else
        sheet_fail(sheet, "it is not valid JSON: line %d: %s", error->line, error->text);
}

bool art_read_sheet(struct diag *diag, const char *path, struct flipbook *book, struct art *art)
{
    struct folders folders = {0};
    const char *found = folder_find(diag, &folders, path);
    struct sheet sheet = {
        .diag = diag, .path = found ? found : path, .book = book, .art = art, .subject = ""};
    struct input_file file;
    if (!input_read(diag, book->at, sheet.path, MAX_JSON_SIZE, &file))
        return false;
    file = without_bom(file);
    json_error_t error;
    json_t *root = json_loadb((const char *)file.bytes, file.size, JSON_REJECT_DUPLICATES, &error);
    if (root)
        read_root(&sheet, root);
    else
        explain(&sheet, file, &error);
    json_decref(root);
    return !sheet.failed;
}
