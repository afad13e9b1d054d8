/* Finding things in a bank that has been checked. */
#include "morf_bank.h"

#include "morf_bank_format.h"

uint32_t morf_bank_signature(const morf_bank *bank)
{
    return bank->bytes ? morf_read32(bank->bytes + MORF_HEAD_SIGNATURE) : 0;
}

bool morf_bank_texture(const morf_bank *bank, unsigned id, morf_texture *texture)
{
    if (id >= bank->texture_count)
        return false;
    morf_read_texture(bank->bytes, (uint16_t)id, texture);
    return true;
}

static bool next_chunk(const morf_bank *bank, unsigned owner, const char *tag, morf_chunk *chunk)
{
    size_t at = MORF_HEAD_SIZE;
    if (chunk->data)
        at = (size_t)((const uint8_t *)chunk->data - bank->bytes) + morf_chunk_span(chunk->size);
    while (at < bank->size) {
        const uint8_t *head = bank->bytes + at;
        uint32_t length = morf_read32(head + MORF_CHUNK_LENGTH);
        if (morf_chunk_is(head, owner, tag)) {
            chunk->tag = (const char *)head;
            chunk->data = head + MORF_CHUNK_SIZE;
            chunk->size = length;
            return true;
        }
        at += MORF_CHUNK_SIZE + morf_chunk_span(length);
    }
    return false;
}

bool morf_bank_next_chunk(const morf_bank *bank, const char *tag, morf_chunk *chunk)
{
    return next_chunk(bank, MORF_OWNER_PROGRAM, tag, chunk);
}

bool morf_bank_handle(const morf_bank *bank, const morf_chunk_handler *handlers, size_t count)
{
    morf_chunk chunk = {NULL, NULL, 0};
    while (morf_bank_next_chunk(bank, NULL, &chunk)) {
        for (size_t i = 0; i < count; i++) {
            if (morf_chunk_is((const uint8_t *)chunk.tag, MORF_OWNER_PROGRAM, handlers[i].tag) &&
                !handlers[i].handle(handlers[i].data, &chunk))
                return false;
        }
    }
    return true;
}

const morf_flipbook *morf_bank_flipbook_at(const morf_bank *bank, unsigned index)
{
    morf_chunk chunk = {NULL, NULL, 0};
    while (next_chunk(bank, MORF_OWNER_RUNTIME, MORF_TAG_FLIPBOOK, &chunk)) {
        if (index-- == 0)
            return chunk.data;
    }
    return NULL;
}

static bool is_named(const uint8_t *stored, const char *name)
{
    for (; *stored == (uint8_t)*name; stored++, name++) {
        if (!*stored)
            return true;
    }
    return false;
}

const morf_flipbook *morf_bank_flipbook(const morf_bank *bank, const char *name)
{
    morf_chunk chunk = {NULL, NULL, 0};
    while (next_chunk(bank, MORF_OWNER_RUNTIME, MORF_TAG_FLIPBOOK, &chunk)) {
        if (is_named(morf_book_names(chunk.data), name))
            return chunk.data;
    }
    return NULL;
}

unsigned morf_bank_clip(const morf_flipbook *book, const char *name)
{
    if (!book || book->storage != MORF_FLIPBOOK_IN_BANK)
        return MORF_NO_CLIP;
    const uint8_t *record = (const uint8_t *)book, *stored = morf_book_names(record);
    for (unsigned clip = 0; clip < morf_read16(record + MORF_BOOK_CLIPS); clip++) {
        while (*stored++) {
        }
        if (is_named(stored, name))
            return clip;
    }
    return MORF_NO_CLIP;
}
