/* A sheet's tags as clips. */
#include "sheet/sheet.h"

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
    return tag->frames[tag->backwards ? pass - step : step];
}

/* A frame is cut out the first time that it shows. NONE after an error. */
static size_t texture_of(struct sheet *sheet, struct sheet_frame *frame, struct art *art)
{
    struct texture texture = {.name = frame->name, .at = sheet->at, .blends = sheet->blends};
    if (frame->texture == NONE && sheet_cut(sheet, frame, &texture.picture)) {
        const char *owner =
            arena_printf(sheet->diag->arena, "%s %td", sheet->name, frame - sheet->frames.at);
        frame->texture = texture_add(sheet->diag, art, texture, owner);
        sheet->failed = frame->texture == NONE;
    }
    return frame->texture;
}

/* Rounding the running total keeps a clip as long as it is in Aseprite. */
static void add_clip(struct sheet *sheet, const struct tag *tag, struct flipbook *book,
                     struct art *art)
{
    struct arena *arena = sheet->diag->arena;
    struct clip clip = {.name = tag->name, .at = sheet->at};
    size_t count = shape_clip(tag, &clip);
    if ((sheet->cels += count) > UINT16_MAX)
        sheet_fail(sheet, "too many cels; the limit is 65,535 in a flipbook");
    uint64_t milliseconds = 0, ticks = 0;
    for (size_t i = 0; i < count && !sheet->failed; i++) {
        struct sheet_frame *frame = &sheet->frames.at[frame_at(tag, i)];
        milliseconds += frame->milliseconds;
        uint64_t end = (milliseconds * MORF_TICKS_PER_SECOND + 500) / 1000;
        uint32_t length = end > ticks ? (uint32_t)(end - ticks) : 1;
        ticks += length;
        *APPEND(arena, clip.cels) =
            (struct cel){texture_of(sheet, frame, art), length, frame->x, frame->y};
    }
    if (!sheet->failed)
        *APPEND(arena, book->clips) = clip;
}

/* Aseprite lets tags share a name, and calls each new one "Tag". */
static void make_distinct(struct sheet *sheet, struct map *names, struct tag *tag, size_t index)
{
    struct arena *arena = sheet->diag->arena;
    const char *name = tag->name;
    while (map_intern_name(arena, names, tag->name, index) != index)
        tag->name = arena_printf(arena, "%s %zu", tag->name, index + 1);
    if (tag->name != name)
        diag_warning(sheet->diag, sheet->at,
                     "\"%s\" has another tag called \"%s\", which becomes the clip \"%s\"",
                     sheet->path, name, tag->name);
}

void sheet_make_clips(struct sheet *sheet, struct flipbook *book, struct art *art)
{
    struct map names = {0};
    if (!sheet->tags.count)
        sheet_add_tag(sheet, "all", 0, sheet->frames.count);
    for (size_t i = 0; i < sheet->tags.count && !sheet->failed; i++) {
        struct tag *tag = &sheet->tags.at[i];
        if (!tag->frames)
            continue;
        make_distinct(sheet, &names, tag, i);
        add_clip(sheet, tag, book, art);
    }
}
