/* The JSON of Aseprite's sheets and of TexturePacker's atlases, which list their frames alike. */
#include "sheet/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/folder.h"
#include "sheet/labels.h"

enum {
    MAX_JSON_SIZE = 32 << 20,
    MAX_OFFSET = 16383,
    MAX_MILLISECONDS = 3600 * 1000,
    ATLAS_MILLISECONDS = 100
};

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

/* Whether the error is a line end or a tab in user data, which Aseprite writes as they are. */
static bool breaks_in_user_data(struct arena *arena, struct input_file file,
                                const json_error_t *error)
{
    size_t end = (size_t)error->position < file.size ? (size_t)error->position : file.size;
    size_t start = end;
    while (start > 0 && file.bytes[start - 1] != '\n')
        start--;
    const char *line = arena_copy(arena, file.bytes + start, end - start);
    return (strstr(error->text, "unexpected newline") ||
            strstr(error->text, "control character")) &&
           (strstr(line, "\"data\"") || strstr(line, "\"properties\""));
}

static void explain(struct sheet *sheet, struct input_file file, const json_error_t *error)
{
    if (memchr(file.bytes, 0, file.size) || json_error_code(error) == json_error_invalid_utf8)
        sheet_fail(sheet, "it is not JSON in UTF-8");
    else if (json_error_code(error) == json_error_duplicate_key)
        sheet_fail(sheet,
                   "line %d: %s; if frames share a name, as they do with \"Split Grid\", with "
                   "tilesets, or with no {frame} in \"Item Filename\", export them as an array",
                   error->line, error->text);
    else if (breaks_in_user_data(sheet->diag->arena, file, error))
        sheet_fail(sheet,
                   "line %d: Aseprite writes invalid JSON when the user data of a tag, layer, cel "
                   "or slice has a line break or a tab; put that text on one line and export "
                   "again, or use the .aseprite file itself",
                   error->line);
    else
        sheet_fail(sheet, "it is not valid JSON: line %d: %s", error->line, error->text);
}

json_t *sheet_parse(struct sheet *sheet, struct input_file file)
{
    if (file.size > MAX_JSON_SIZE) {
        sheet_fail(sheet, "it is larger than the limit of 32 MiB");
        return NULL;
    }
    file = without_bom(file);
    json_error_t error;
    json_t *root = json_loadb((const char *)file.bytes, file.size, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        explain(sheet, file, &error);
    return root;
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

/* An outline of more than four corners lets other sprites into the frame's rectangle. */
static bool is_polygon(const json_t *fields)
{
    const json_t *corners = json_object_get(fields, "vertices");
    for (size_t i = 0; i < json_array_size(corners); i++) {
        size_t in_line[2] = {0, 0};
        for (size_t other = 0; other < 4; other++) {
            for (size_t axis = 0; axis < 2; axis++)
                in_line[axis] +=
                    json_equal(json_array_get(json_array_get(corners, i), axis),
                               json_array_get(json_array_get(corners, other), axis)) != 0;
        }
        if (i >= 4 || in_line[0] != 2 || in_line[1] != 2)
            return true;
    }
    return false;
}

static void read_frame(struct sheet *sheet, struct sheet_frame *frame)
{
    const json_t *part = json_object_get(frame->fields, "frame");
    const json_t *place = json_object_get(frame->fields, "spriteSourceSize");
    sheet->subject = arena_printf(sheet->diag->arena, ", frame \"%s\"", frame->name);
    if (!json_is_object(part))
        sheet_fail(sheet, "it has no \"frame\" rectangle");
    if (is_polygon(frame->fields))
        sheet_fail(sheet, "it is packed as a polygon, so its rectangle may hold parts of others; "
                          "set TexturePacker's trim mode to Trim or None");
    frame->part.x = (uint32_t)sheet_number(sheet, part, "x", 0, MAX_SHEET_SIDE);
    frame->part.y = (uint32_t)sheet_number(sheet, part, "y", 0, MAX_SHEET_SIDE);
    frame->part.width = (uint32_t)sheet_number(sheet, part, "w", 0, MAX_SHEET_SIDE);
    frame->part.height = (uint32_t)sheet_number(sheet, part, "h", 0, MAX_SHEET_SIDE);
    if (place) {
        frame->x = sheet_number(sheet, place, "x", -MAX_OFFSET, MAX_OFFSET);
        frame->y = sheet_number(sheet, place, "y", -MAX_OFFSET, MAX_OFFSET);
        frame->part = without_padding(frame->part, place);
    }
    /* The size of a rotated frame is given as it is upright. */
    frame->is_turned = json_is_true(json_object_get(frame->fields, "rotated"));
    if (frame->is_turned)
        frame->part =
            (struct rect){frame->part.x, frame->part.y, frame->part.height, frame->part.width};
    if (!picture_holds(frame->page, frame->part))
        sheet_fail(sheet, "it reaches outside the picture, which is %ux%u; export the two together",
                   frame->page->width, frame->page->height);
    sheet->subject = "";
}

static void read_page(struct sheet *sheet, const json_t *about, struct picture *page)
{
    const char *image = json_string_value(json_object_get(about, "image"));
    if (!image) {
        sheet_fail(sheet, "it names no picture in \"meta\"; export it with an output file");
        return;
    }
    struct folders folders = {0};
    const char *wanted = path_beside(sheet->diag->arena, sheet->path, base_name(image));
    const char *path = folder_find(sheet->diag, &folders, wanted);
    sheet->failed =
        !picture_read_any(sheet->diag, sheet->at, path ? path : wanted, MAX_SHEET_SIDE, page);
}

static void read_frames_of_page(struct sheet *sheet, json_t *frames, const json_t *about)
{
    struct picture *page = NEW(sheet->diag->arena, struct picture, 1);
    size_t first = sheet->frames.count;
    const char *name;
    json_t *fields;
    json_object_foreach(frames, name, fields) sheet_add_frame(sheet, name)->fields = fields;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        fields = json_array_get(frames, i);
        name = json_string_value(json_object_get(fields, "filename"));
        sheet_add_frame(sheet, name)->fields = fields;
    }
    if (sheet->frames.count > first)
        read_page(sheet, about, page);
    for (size_t i = first; i < sheet->frames.count && !sheet->failed; i++) {
        sheet->frames.at[i].page = page;
        read_frame(sheet, &sheet->frames.at[i]);
    }
    sheet->page_area += picture_area(page);
    if (sheet->page_area > MAX_CEL_AREA)
        sheet_fail(sheet, "its pictures come to more than the limit of 134,217,728 pixels");
}

void sheet_read_frames(struct sheet *sheet, json_t *root)
{
    /* TexturePacker's form for Phaser lists several pictures, each with its own frames. */
    const json_t *pages = json_object_get(root, "textures");
    read_frames_of_page(sheet, json_object_get(root, "frames"), json_object_get(root, "meta"));
    for (size_t i = 0; i < json_array_size(pages) && !sheet->failed; i++) {
        const json_t *page = json_array_get(pages, i);
        read_frames_of_page(sheet, json_object_get(page, "frames"), page);
    }
    if (!sheet->frames.count)
        sheet_fail(sheet,
                   "it has no \"frames\", so it is not an Aseprite sheet or a TexturePacker atlas");
}

static void read_direction(struct sheet *sheet, const json_t *field, struct tag *tag)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = field ? json_string_value(field) : directions[0];
    for (size_t i = 0; direction && i < COUNT_OF(directions); i++) {
        if (strcmp(direction, directions[i]) == 0) {
            tag->backwards = i % 2;
            tag->bounces = i / 2;
            return;
        }
    }
    sheet_fail(sheet, "\"direction\" must be forward, reverse, pingpong or pingpong_reverse");
}

static void read_tag(struct sheet *sheet, const json_t *fields)
{
    const char *name = json_string_value(json_object_get(fields, "name"));
    if (!name) {
        sheet_fail(sheet, "a tag has no \"name\"");
        return;
    }
    sheet->subject = arena_printf(sheet->diag->arena, ", tag \"%s\"", name);
    int32_t from = sheet_number(sheet, fields, "from", 0, UINT16_MAX);
    int32_t to = sheet_number(sheet, fields, "to", 0, UINT16_MAX);
    if (to < from)
        sheet_fail(sheet, "it ends before it starts");
    struct tag *tag = sheet_add_tag(sheet, name, (size_t)from, (size_t)(to - from) + 1);
    if (tag)
        read_direction(sheet, json_object_get(fields, "direction"), tag);
    if (tag && json_object_get(fields, "repeat"))
        tag->repeat = (uint32_t)sheet_number(sheet, fields, "repeat", 0, UINT16_MAX);
    sheet->subject = "";
}

static void read_exported_sheet(struct sheet *sheet, const json_t *root, const json_t *tags)
{
    sheet->blends = false;
    EACH (frame, sheet->frames) {
        sheet->subject = arena_printf(sheet->diag->arena, ", frame \"%s\"", frame->name);
        frame->milliseconds =
            (uint32_t)sheet_number(sheet, frame->fields, "duration", 0, MAX_MILLISECONDS);
    }
    sheet->subject = "";
    if (tags && !json_is_null(tags) && !json_is_array(tags))
        sheet_fail(sheet, "\"frameTags\" must be an array");
    for (size_t i = 0; i < json_array_size(tags) && !sheet->failed; i++)
        read_tag(sheet, json_array_get(tags, i));
    if (!sheet->failed)
        sheet_place_tags(sheet, root);
}

static void read_animation(struct sheet *sheet, const struct map *frames, const char *name,
                           const json_t *members, bool has_other_packs)
{
    struct arena *arena = sheet->diag->arena;
    sheet->subject = arena_printf(arena, ", animation \"%s\"", name);
    if (!json_array_size(members))
        sheet_fail(sheet, "it must be an array of the names of frames, with at least one");
    struct tag *tag = sheet_add_tag(sheet, name, 0, json_array_size(members));
    for (size_t i = 0; tag && i < tag->count && !sheet->failed; i++) {
        const char *member = json_string_value(json_array_get(members, i));
        tag->frames[i] = member ? map_find_name(frames, normal_name(arena, member)) : NONE;
        if (!member)
            sheet_fail(sheet, "it must be an array of the names of frames");
        else if (tag->frames[i] == NONE)
            sheet_fail(sheet, "the atlas has no frame \"%s\"%s", member,
                       has_other_packs ? "; Multipack may have put it in another file" : "");
    }
    sheet->subject = "";
}

static void read_atlas(struct sheet *sheet, json_t *root)
{
    struct arena *arena = sheet->diag->arena;
    json_t *animations = json_object_get(root, "animations"), *members;
    bool has_other_packs = json_object_get(json_object_get(root, "meta"), "related_multi_packs");
    struct map frames = {0};
    const char *name;
    if (json_is_object(json_object_get(root, "frames")))
        restore_order(sheet, label_frames(sheet));
    for (size_t i = 0; i < sheet->frames.count; i++)
        map_intern_name(arena, &frames, sheet->frames.at[i].name, i);
    for (size_t i = 0; i < sheet->frames.count; i++) {
        struct sheet_frame *frame = &sheet->frames.at[i];
        frame->name = without_extension(arena, frame->name);
        frame->milliseconds = ATLAS_MILLISECONDS;
        map_intern_name(arena, &frames, frame->name, i);
    }
    if (animations && !json_is_null(animations) && !json_is_object(animations) &&
        !(json_is_array(animations) && !json_array_size(animations)))
        sheet_fail(sheet,
                   "\"animations\" must be an object, with an array of frames for each name");
    json_object_foreach(animations, name, members)
        read_animation(sheet, &frames, name, members, has_other_packs);
    if (has_other_packs && !sheet->tags.count)
        sheet_warn(sheet, "Multipack has put more frames in other files, and those do not play");
}

void sheet_read_json(struct sheet *sheet, struct input_file file)
{
    json_t *root = sheet_parse(sheet, file);
    const json_t *tags = json_object_get(json_object_get(root, "meta"), "frameTags");
    bool is_timed = false;
    if (root)
        sheet_read_frames(sheet, root);
    EACH (frame, sheet->frames)
        is_timed |= json_object_get(frame->fields, "duration") != NULL;
    if (!sheet->failed && (tags || is_timed))
        read_exported_sheet(sheet, root, tags);
    else if (!sheet->failed)
        read_atlas(sheet, root);
    json_decref(root);
}
