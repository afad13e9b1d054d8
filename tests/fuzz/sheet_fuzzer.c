/* An Aseprite sheet or an atlas, beside its picture. One that is accepted must make a bank that
 * opens. */
#include <stdlib.h>

#include "bank/bank.h"
#include "morf_bank.h"
#include "sheet/import.h"
#include "support/studio.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *state;
    if (studio_open(&state))
        abort();
    struct studio *studio = state;
    studio_write_page(studio);
    struct flipbook *book = APPEND(&studio->arena, studio->art.flipbooks);
    book->name = "book";
    const char *path = studio_write(studio, "s.json", data, size);
    texture_list textures = {0};
    art_read_atlas(&studio->diag, book->at, path, &textures);
    if (art_read_sheet(&studio->diag, path, book, &studio->art)) {
        studio_check_packing(studio);
        struct buffer bytes = bank_write(&studio->arena, &studio->art, NO_ACTIONS);
        morf_bank bank;
        if (morf_bank_open(&bank, bytes.bytes, bytes.size) != MORF_BANK_OK)
            abort();
    }
    return studio_close(&state);
}
