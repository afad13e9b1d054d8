#include "host/golden.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "art/png_file.h"
#include "base/input.h"
#include "host/output.h"

enum { LARGEST_FILE = 64 << 20, LONGEST_SIDE = 2 * MORF_SCREEN_MAX };

struct comparison {
    const char *fault; /* or NULL */
    struct frame difference;
};

static const char *companion(struct arena *arena, const char *path, const char *role)
{
    size_t size = strlen(path), ending = strlen(".png");
    if (size > ending && strcasecmp(path + size - ending, ".png") == 0)
        size -= ending;
    return arena_printf(arena, "%.*s.%s.png", (int)size, path, role);
}

/* On black, as the frame is. */
static morf_color expected_pixel(const struct png_file *file, uint32_t x, uint32_t y)
{
    const uint8_t *pixel = file->pixels + 4 * ((size_t)y * file->width + x);
    return (morf_color){(uint8_t)(pixel[0] * pixel[3] / 255), (uint8_t)(pixel[1] * pixel[3] / 255),
                        (uint8_t)(pixel[2] * pixel[3] / 255), 0};
}

/* Pixels that differ are red, over a dim grey copy of the frame. Returns how many there are. */
static size_t mark_differences(const struct frame *frame, const struct png_file *file,
                               morf_color *marks, size_t *first)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)frame->width * frame->height; i++) {
        uint32_t x = (uint32_t)(i % frame->width), y = (uint32_t)(i / frame->width);
        morf_color pixel = frame->pixels[i];
        uint8_t grey = (uint8_t)((pixel.r + 2 * pixel.g + pixel.b) / 10);
        bool same =
            x < file->width && y < file->height && same_rgb(pixel, expected_pixel(file, x, y));
        marks[i] = same ? (morf_color){grey, grey, grey, 0} : (morf_color){255, 0, 0, 0};
        if (!same && !count++)
            *first = i;
    }
    return count;
}

static struct comparison compare(struct arena *arena, const struct frame *frame, const char *path)
{
    /* A diag of its own, since this file may be replaced, and so must not count as an input. */
    struct diag quiet = {.arena = arena};
    struct input_file input;
    struct png_file file;
    if (!input_read(&quiet, (struct location){0}, path, LARGEST_FILE, &input))
        return (struct comparison){.fault =
                                       access(path, F_OK) ? "does not exist" : "is unreadable"};
    const char *fault = png_file_read(arena, input.bytes, input.size, LONGEST_SIDE, &file);
    if (fault)
        return (struct comparison){.fault = fault};

    struct frame difference = {.width = frame->width, .height = frame->height};
    difference.pixels = NEW(arena, morf_color, (size_t)frame->width * frame->height);
    size_t first = 0, count = mark_differences(frame, &file, difference.pixels, &first);
    if (file.width != frame->width || file.height != frame->height)
        fault = arena_printf(arena, "is %ux%u, but the screen is %ux%u", file.width, file.height,
                             frame->width, frame->height);
    else if (count)
        fault = arena_printf(arena, "differs in %zu pixel%s, first at (%zu, %zu)", count,
                             count == 1 ? "" : "s", first % frame->width, first / frame->width);
    return (struct comparison){fault, difference};
}

static const char *explain(struct diag *diag, struct arena *scratch, const struct frame *frame,
                           const char *path, struct comparison found)
{
    struct output pictures[2] = {
        output_of(companion(scratch, path, "actual"), frame_png(scratch, frame))};
    size_t count = 1;
    if (found.difference.pixels)
        pictures[count++] =
            output_of(companion(scratch, path, "diff"), frame_png(scratch, &found.difference));

    struct buffer message = {.arena = diag->arena};
    buffer_printf(&message, "\"%s\" %s", path, found.fault);
    if (output_write(diag, pictures, count)) {
        for (size_t i = 0; i < count; i++)
            buffer_printf(&message, i ? " and \"%s\"" : "; see \"%s\"", pictures[i].path);
    }
    buffer_puts(&message, "; --update accepts the new picture");
    return buffer_text(&message);
}

const char *golden_check(struct diag *diag, const struct frame *frame, const char *path)
{
    struct arena scratch = {0};
    struct comparison found = compare(&scratch, frame, path);
    const char *message = found.fault ? explain(diag, &scratch, frame, path, found) : NULL;
    arena_free(&scratch);
    return message;
}

bool golden_update(struct diag *diag, const struct frame *frame, const char *path, bool *changed)
{
    struct arena scratch = {0};
    bool current = !compare(&scratch, frame, path).fault;
    *changed = !current;
    if (!current) {
        struct output picture = output_of(path, frame_png(&scratch, frame));
        current = output_write(diag, &picture, 1);
    }
    if (current) {
        unlink(companion(&scratch, path, "actual"));
        unlink(companion(&scratch, path, "diff"));
    }
    arena_free(&scratch);
    return current;
}
