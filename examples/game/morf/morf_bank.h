/* Art, flipbooks and the program's own data, in a file that is used where it lies. */
#ifndef MORF_BANK_H
#define MORF_BANK_H

#include "morf_flipbook.h"

MORF_BEGIN_DECLS

#define MORF_BANK_VERSION 1
#define MORF_BANK_ALIGNMENT 16

typedef enum morf_bank_status {
    MORF_BANK_OK,
    MORF_BANK_MISALIGNED,
    MORF_BANK_FOREIGN,       /* not a bank at all */
    MORF_BANK_OTHER_VERSION, /* a bank that this runtime is too old for */
    MORF_BANK_CUT,
    MORF_BANK_DAMAGED,  /* its checksum is wrong */
    MORF_BANK_MALFORMED /* its checksum is right, but its contents break the format's rules */
} morf_bank_status;

/* All zero, it is an empty bank. Textures, flipbooks and chunks point into the bytes and not into
 * this, so only the bytes need to outlive them. */
typedef struct morf_bank {
    const uint8_t *bytes;
    uint32_t size;
    uint16_t texture_count;
} morf_bank;

/* Checks every byte, and writes none. `size` may be more than the bank's own, as that of a disc
 * sector or a flash partition is. A bank that is refused is left empty. */
morf_bank_status morf_bank_open(morf_bank *bank, const void *bytes, size_t size);

/* The status in words, such as "the bank is cut short". */
const char *morf_bank_reason(morf_bank_status status);

/* The same for banks whose textures, flipbooks and clips have the same numbers; 0 if empty. */
uint32_t morf_bank_signature(const morf_bank *bank);

/* Returns false if the bank has no such texture. */
bool morf_bank_texture(const morf_bank *bank, unsigned id, morf_texture *texture);

/* By place in the script, or by name; NULL if there is none. */
const morf_flipbook *morf_bank_flipbook_at(const morf_bank *bank, unsigned index);
const morf_flipbook *morf_bank_flipbook(const morf_bank *bank, const char *name);

/* The number of a clip in a bank's flipbook. No flipbook has MORF_NO_CLIP. */
#define MORF_NO_CLIP 0xFFFFU
unsigned morf_bank_clip(const morf_flipbook *book, const char *name);

/* A `loaded` action, for NAME_perform; NULL if there is none of that name. One that a component
 * declares is also found by its name there. */
typedef struct morf_action morf_action;
const morf_action *morf_bank_action(const morf_bank *bank, const char *name);

/* What a `chunk` line put in the bank. */
typedef struct morf_chunk {
    const char *tag;  /* four characters, with no zero after them */
    const void *data; /* aligned as the bank is */
    size_t size;
} morf_chunk;

/* Moves to the next chunk with this tag, or with NULL of any tag. Start with a chunk of zeros.
 * Returns false, and leaves the chunk as it is, when there are no more. */
bool morf_bank_next_chunk(const morf_bank *bank, const char *tag, morf_chunk *chunk);

typedef struct morf_chunk_handler {
    const char *tag;
    bool (*handle)(void *data, const morf_chunk *chunk);
    void *data;
} morf_chunk_handler;

/* Gives each chunk, in the script's order, to the handlers of its tag, and skips those that have
 * none. Stops and returns false as soon as a handler does. */
bool morf_bank_handle(const morf_bank *bank, const morf_chunk_handler *handlers, size_t count);

MORF_END_DECLS

#endif
