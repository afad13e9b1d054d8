/* SVG path data. What is accepted is encoded, and traced by the runtime. */
#include <stdlib.h>
#include <string.h>

#include "morf_path.h"
#include "path/path.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct path path = {0};
    struct path_error error;
    if (path_parse(&arena, (const char *)data, size, &path, &error)) {
        struct path_words words = path_encode(&arena, &path, 1);
        require(strlen(path_commands(&arena, &path)) == path.steps.count &&
                *path_initializer(&arena, words) == '{');

        /* Outside the arena, so that reading too far is seen. */
        uint16_t *exact = malloc(words.count * sizeof *exact);
        memcpy(exact, words.at, words.count * sizeof *exact);
        morf__path outline = {
            morf__trace_data, {.xx = MORF_FIXED(1), .yy = MORF_FIXED(1)}, .as.data.from = exact};
        morf_area bounds = morf__fill_bounds(&outline);
        require(bounds.x0 >= 0 && bounds.x1 <= MORF_SCREEN_MAX);
        free(exact);
    } else {
        require(error.offset + error.length <= size && *error.message);
    }
    arena_free(&arena);
    return 0;
}
