/* GIF streams. Whatever one draws, the fastest kernels and the reference must draw alike. */
#include <stdlib.h>
#include <string.h>

#include "replay/replay.h"

enum { SIDE = 72 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    morf_surface fastest =
        morf_surface_rgba(NEW(&arena, morf_color, SIDE * SIDE), SIDE, SIDE, SIDE * 4);
    morf_surface plain = fastest;
    plain.pixels = NEW(&arena, morf_color, SIDE * SIDE);
    morf_surface_use(&plain, MORF_KERNELS_PLAIN);
    replay_stream(&arena, &fastest, data, size);
    replay_stream(&arena, &plain, data, size);
    if (memcmp(fastest.pixels, plain.pixels, SIDE * SIDE * sizeof(morf_color)) != 0)
        abort();
    arena_free(&arena);
    return 0;
}
