/* Finding things in a bank that has been checked. */
#include "morf_bank.h"

#include "morf_bank_format.h"

uint32_t morf_bank_signature(const morf_bank *bank)
{
    return bank->bytes ? morf__read32(bank->bytes + MORF__HEAD_SIGNATURE) : 0;
}

bool morf_bank_texture(const morf_bank *bank, unsigned id, morf_texture *texture)
{
    if (id >= bank->texture_count)
        return false;
    morf__read_texture(bank->bytes, (uint16_t)id, texture);
    return true;
}

bool morf__bank_next_chunk(const morf_bank *bank, unsigned owner, const char *tag,
                           morf_chunk *chunk)
{
    size_t at = MORF__HEAD_SIZE;
    if (chunk->data)
        at = (size_t)((const uint8_t *)chunk->data - bank->bytes) + morf__chunk_span(chunk->size);
    while (at < bank->size) {
        const uint8_t *head = bank->bytes + at;
        uint32_t length = morf__read32(head + MORF__CHUNK_LENGTH);
        if (morf__chunk_is(head, owner, tag)) {
            chunk->tag = (const char *)head;
            chunk->data = head + MORF__CHUNK_SIZE;
            chunk->size = length;
            return true;
        }
        at += MORF__CHUNK_SIZE + morf__chunk_span(length);
    }
    return false;
}

bool morf_bank_next_chunk(const morf_bank *bank, const char *tag, morf_chunk *chunk)
{
    return morf__bank_next_chunk(bank, MORF__OWNER_PROGRAM, tag, chunk);
}

bool morf_bank_handle(const morf_bank *bank, const morf_chunk_handler *handlers, size_t count)
{
    morf_chunk chunk = {NULL, NULL, 0};
    while (morf_bank_next_chunk(bank, NULL, &chunk)) {
        for (size_t i = 0; i < count; i++) {
            if (morf__chunk_is((const uint8_t *)chunk.tag, MORF__OWNER_PROGRAM, handlers[i].tag) &&
                !handlers[i].handle(handlers[i].data, &chunk))
                return false;
        }
    }
    return true;
}

const morf_flipbook *morf_bank_flipbook_at(const morf_bank *bank, unsigned index)
{
    morf_chunk chunk = {NULL, NULL, 0};
    while (morf__bank_next_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_FLIPBOOK, &chunk)) {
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
    while (morf__bank_next_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_FLIPBOOK, &chunk)) {
        if (is_named(morf__book_names(chunk.data), name))
            return chunk.data;
    }
    return NULL;
}

unsigned morf_bank_clip(const morf_flipbook *book, const char *name)
{
    if (!book || book->storage != MORF__FLIPBOOK_IN_BANK)
        return MORF_NO_CLIP;
    const uint8_t *record = (const uint8_t *)book, *stored = morf__book_names(record);
    for (unsigned clip = 0; clip < morf__read16(record + MORF__BOOK_CLIPS); clip++) {
        while (*stored++) {
        }
        if (is_named(stored, name))
            return clip;
    }
    return MORF_NO_CLIP;
}
