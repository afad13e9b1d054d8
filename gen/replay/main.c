/* gs-replay PACKET WIDTH HEIGHT OUT.png: draws a GIF stream with the runtime's rasterizer. */
#include <stdlib.h>

#include "art/png_file.h"
#include "base/input.h"
#include "host/output.h"
#include "replay/replay.h"

enum { EXIT_USAGE = 2, STREAM_LIMIT = 256 << 20 };

static const struct location nowhere;

/* 0 if the text is no length that a frame's side can have. */
static int side_of(const char *text)
{
    char *end;
    long side = strtol(text, &end, 10);
    return *end == '\0' && side > 0 && side <= MORF_SCREEN_MAX ? (int)side : 0;
}

static bool replay_file(struct diag *diag, const char *path, int width, int height,
                        const char *picture_path)
{
    struct input_file file;
    if (!input_read(diag, nowhere, path, STREAM_LIMIT, &file))
        return false;
    morf_color *pixels = NEW(diag->arena, morf_color, (size_t)(width * height));
    morf_surface frame = morf_surface_rgba(pixels, width, height, width * 4);
    const char *fault = replay_stream(diag->arena, &frame, file.bytes, file.size);
    if (fault) {
        diag_error(diag, nowhere, "\"%s\" %s", path, fault);
        return false;
    }
    struct output picture = output_of(
        picture_path, png_file_write(diag->arena, pixels, (uint32_t)width, (uint32_t)height, true));
    return output_write(diag, &picture, 1);
}

int main(int argc, char **argv)
{
    if (argc != 5 || !side_of(argv[2]) || !side_of(argv[3])) {
        fprintf(stderr,
                "usage: gs-replay PACKET WIDTH HEIGHT OUT.png\n"
                "Draws a GIF stream as the GS would. WIDTH and HEIGHT are from 1 to %d pixels.\n",
                MORF_SCREEN_MAX);
        return EXIT_USAGE;
    }
    struct arena arena = {0};
    struct diag diag = {.arena = &arena, .stream = stderr};
    bool drawn = replay_file(&diag, argv[1], side_of(argv[2]), side_of(argv[3]), argv[4]);
    arena_free(&arena);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
