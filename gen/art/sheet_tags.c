/* Aseprite's tags as clips. */
#include "art/sheet.h"

#include <string.h>

#include "art/folder.h"

struct tag {
    const char *name;
    size_t from, count;
    bool backwards, bounces;
    uint32_t repeat; /* 0: for ever */
};

/* Sets how the clip ends, and gives its number of cels. Aseprite counts each pass of a ping-pong
 * as a repeat, and shows the frame at which it turns once. */
static size_t shape_clip(const struct tag *tag, struct clip *clip)
{
    size_t pass = tag->count - 1, cels = tag->count;
    clip->loops = tag->repeat;
    if (tag->bounces && pass && !tag->repeat) {
        cels = 2 * pass;
    } else if (tag->bounces && pass && tag->repeat > 1) {
        /* The first frame and any odd pass, then a loop of two passes. */
        clip->loop_from = (uint32_t)(1 + tag->repeat % 2 * pass);
        clip->loops = tag->repeat / 2;
        cels = clip->loop_from + 2 * pass;
    }
    clip->ending = clip->loops == 1 ? MORF__ENDING_END : MORF__ENDING_LOOP;
    if (clip->ending == MORF__ENDING_END)
        clip->loops = clip->loop_from = 0;
    return cels;
}

static size_t frame_at(const struct tag *tag, size_t cel)
{
    size_t pass = tag->count - 1, step = pass ? cel % (2 * pass) : 0;
    step = step > pass ? 2 * pass - step : step;
    return tag->from + (tag->backwards ? pass - step : step);
}

/* Rounding the running total keeps a clip as long as it is in Aseprite. */
static void add_clip(struct sheet *sheet, const struct tag *tag, size_t *total)
{
    struct arena *arena = sheet->diag->arena;
    struct clip clip = {.name = tag->name, .at = sheet->book->at};
    size_t count = shape_clip(tag, &clip);
    if ((*total += count) > UINT16_MAX)
        sheet_fail(sheet, "too many cels; the limit is 65,535 in a flipbook");
    uint64_t milliseconds = 0, ticks = 0;
    for (size_t i = 0; i < count && !sheet->failed; i++) {
        struct frame *frame = &sheet->frames.at[frame_at(tag, i)];
        milliseconds += frame->milliseconds;
        uint64_t end = (milliseconds * MORF_TICKS_PER_SECOND + 500) / 1000;
        uint32_t length = end > ticks ? (uint32_t)(end - ticks) : 1;
        ticks += length;
        *APPEND(arena, clip.cels) =
            (struct cel){sheet_texture(sheet, frame), length, frame->x, frame->y};
    }
    if (!sheet->failed)
        *APPEND(arena, sheet->book->clips) = clip;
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

static struct tag read_tag(struct sheet *sheet, const json_t *fields)
{
    const char *name = json_string_value(json_object_get(fields, "name"));
    sheet->subject = "";
    if (!name)
        sheet_fail(sheet, "a tag has no \"name\"");
    /* A clip needs a name, and this is the one that Aseprite starts a tag with. */
    struct tag tag = {.name = normal_name(sheet->diag->arena, name && *name ? name : "Tag")};
    sheet->subject = arena_printf(sheet->diag->arena, ", tag \"%s\"", tag.name);
    int32_t from = sheet_number(sheet, fields, "from", 0, INT32_MAX);
    int32_t to = sheet_number(sheet, fields, "to", 0, INT32_MAX);
    if (to < from)
        sheet_fail(sheet, "it ends before it starts");
    if ((size_t)to >= sheet->frames.count)
        sheet_fail(sheet,
                   "it reaches frame %d, past the last, %zu; Aseprite writes such tags when empty "
                   "frames are skipped, so export again without \"Ignore Empty\"",
                   to, sheet->frames.count - 1);
    tag.from = (size_t)from;
    tag.count = (size_t)(to - from) + 1;
    read_direction(sheet, json_object_get(fields, "direction"), &tag);
    if (json_object_get(fields, "repeat"))
        tag.repeat = (uint32_t)sheet_number(sheet, fields, "repeat", 0, UINT16_MAX);
    return tag;
}

/* Aseprite lets tags share a name, and calls each new one "Tag". */
static void make_distinct(struct sheet *sheet, struct map *names, struct tag *tag, size_t index)
{
    struct arena *arena = sheet->diag->arena;
    const char *name = tag->name;
    while (map_intern_name(arena, names, tag->name, index) != index)
        tag->name = arena_printf(arena, "%s %zu", tag->name, index + 1);
    if (tag->name != name)
        diag_warning(sheet->diag, sheet->book->at,
                     "\"%s\" has another tag called \"%s\", which becomes the clip \"%s\"",
                     sheet->path, name, tag->name);
}

void sheet_read_tags(struct sheet *sheet, const json_t *tags)
{
    size_t total = 0;
    struct map names = {0};
    if (tags && !json_is_null(tags) && !json_is_array(tags))
        sheet_fail(sheet, "\"frameTags\" must be an array");
    if (!json_array_size(tags))
        add_clip(sheet, &(struct tag){.name = "all", .count = sheet->frames.count}, &total);
    for (size_t i = 0; i < json_array_size(tags) && !sheet->failed; i++) {
        struct tag tag = read_tag(sheet, json_array_get(tags, i));
        if (sheet->failed)
            return;
        make_distinct(sheet, &names, &tag, i);
        add_clip(sheet, &tag, &total);
    }
}
