/* The .tri texture pack: two dumps of GS memory, and the registers that find textures in them. */
#ifndef GEN_ART_TRI_H
#define GEN_ART_TRI_H

#include "model/art.h"

/* GS memory after an upload, as 32-bit words in address order. */
struct tri_memory {
    uint32_t *words;
    size_t count;
};

struct tri_pack {
    const uint8_t *entries;
    size_t entry_count, entry_size;
    struct tri_memory texels, palettes;
};

/* Both return NULL, or what is wrong. The bytes must outlive the pack. */
const char *tri_open(struct arena *arena, const uint8_t *bytes, size_t size, struct tri_pack *pack);
const char *tri_decode(struct arena *arena, const struct tri_pack *pack, size_t entry,
                       struct picture *picture);

/* A pack holds only the hashes of names, which cover what precedes the first dot. */
uint32_t tri_hash(const char *name);

/* The entry with this name or, failing that, with this hash in six hex digits; or NONE. */
size_t tri_find(const struct tri_pack *pack, const char *name);

#endif
