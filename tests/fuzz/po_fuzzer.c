/* A .po file. What it holds must survive being written as a template and read again. */
#include <stdlib.h>
#include <string.h>

#include "text/catalogue.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool read_bytes(struct diag *diag, const void *bytes, size_t size, struct catalogue *into)
{
    const uint8_t *copy = (const uint8_t *)arena_copy(diag->arena, bytes, size);
    return catalogue_read(diag, (struct input_file){"f.po", copy, size}, into);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct diag diag = {.arena = &arena, .stream = fopen("/dev/null", "w")};
    struct catalogue first = {0}, second = {0};
    if (read_bytes(&diag, data, size, &first)) {
        struct message *messages = NEW(&arena, struct message, first.entries.count);
        for (size_t i = 0; i < first.entries.count; i++)
            messages[i].text = first.entries.at[i].original;
        struct buffer pot = {.arena = &arena};
        template_write(&pot, "f", messages, first.entries.count);
        if (!read_bytes(&diag, pot.bytes, pot.size, &second))
            abort();
        EACH (entry, first.entries) {
            if (!catalogue_find(&second, entry->original))
                abort();
        }
    } else if (diag.errors != 1) {
        abort();
    }
    if (diag.stream)
        fclose(diag.stream);
    arena_free(&arena);
    return 0;
}
