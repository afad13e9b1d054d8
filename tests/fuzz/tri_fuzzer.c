/* A .tri pack: its first few textures are decoded and stored, and must come back exactly. */
#include "art/tri.h"
#include "support/studio.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct studio studio = {.diag.arena = &studio.arena};
    struct tri_pack pack;
    if (!tri_open(&studio.arena, data, size, &pack)) {
        size_t named = tri_find(&pack, "f25ae7");
        for (size_t i = 0; i < pack.entry_count && i < 4; i++) {
            struct picture picture;
            if (!tri_decode(&studio.arena, &pack, i || named == NONE ? i : named, &picture))
                studio_add(&studio, picture)->palette_group = i % 2 ? NONE : 0;
        }
        studio_check_packing(&studio);
    }
    arena_free(&studio.arena);
    return 0;
}
