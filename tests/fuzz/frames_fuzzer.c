/* An Aseprite file or a GIF. One that is accepted must make a bank that opens. */
#include <stdlib.h>
#include <string.h>

#include "art/aseprite.h"
#include "art/gif_frames.h"
#include "bank/bank.h"
#include "morf_bank.h"
#include "sheet/import.h"
#include "support/studio.h"

/* A few bytes can ask for a vast canvas, which is only slow. */
enum { MAX_SIDE = 64 };

static bool is_small(struct arena *arena, struct input_file file)
{
    struct aseprite sprite;
    gif_frames frames = {0};
    if (is_aseprite(file))
        return !aseprite_read(arena, file, MAX_SIDE, &sprite);
    return is_gif(file) && !gif_frames_read(arena, file, MAX_SIDE, 1, &frames);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *state;
    if (studio_open(&state))
        abort();
    struct studio *studio = state;
    struct input_file file = {"", (const uint8_t *)arena_copy(&studio->arena, data, size), size};
    struct flipbook *book = APPEND(&studio->arena, studio->art.flipbooks);
    book->name = "book";
    if (is_small(&studio->arena, file) &&
        art_read_sheet(&studio->diag, studio_write(studio, "file", data, size), book,
                       &studio->art)) {
        studio_check_packing(studio);
        struct buffer bytes = bank_write(&studio->arena, &studio->art, NO_ACTIONS);
        morf_bank bank;
        if (morf_bank_open(&bank, bytes.bytes, bytes.size) != MORF_BANK_OK)
            abort();
    }
    return studio_close(&state);
}
