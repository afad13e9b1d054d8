/* The chunk of loaded actions, in a bank that is otherwise sound. Whatever it holds is played. */
#include <stdlib.h>
#include <string.h>

#include "arena.h"
#include "bank/bank.h"

static void hear(void *data, const morf_event *event)
{
    *(size_t *)data += event->name ? strlen(event->name) : 0;
}

static bool answer(void *data, unsigned call)
{
    return ++*(size_t *)data % 5 == call % 2;
}

static void play(const morf_bank *bank)
{
    static const char *const names[] = {"kick", "sway", "roll", "chatter", "bow", "lift", ""};
    static arena_layout layout;
    static morf_prim prims[ARENA_MAX_PRIMS];
    size_t count = 0;
    arena_init(&layout);
    arena_listen(&layout, hear, &count);
    arena_answer(&layout, answer, &count);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const morf_action *action = morf_bank_action(bank, names[i]);
        if (!arena_perform(&layout, action, MORF_NONE))
            arena_perform(&layout, action, i % 2 ? ARENA_OBJECT_LEFT : ARENA_OBJECT_RIGHT);
        arena_advance(&layout, 7);
        arena_draw(&layout, prims);
    }
    arena_advance(&layout, MORF__STRETCH + 50);
    if (arena_overflowed(&layout))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena memory = {0};
    struct buffer actions = {.arena = &memory};
    buffer_add(&actions, data, size);
    struct buffer written = bank_write(&memory, &(struct art){0}, actions);
    void *bytes;
    morf_bank bank;
    if (posix_memalign(&bytes, MORF_BANK_ALIGNMENT, written.size) ||
        morf_bank_open(&bank, memcpy(bytes, written.bytes, written.size), written.size))
        abort();
    play(&bank);
    free(bytes);
    arena_free(&memory);
    return 0;
}
