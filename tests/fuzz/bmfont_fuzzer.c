/* A BMFont file in any form, beside one page. Every glyph must lie inside its atlas. */
#include <stdlib.h>

#include "support/fonts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *state;
    if (studio_open(&state))
        abort();
    struct studio *studio = state;
    studio_write_page(studio);
    /* So that no page is looked for outside the scratch folder. */
    char *text = arena_copy(&studio->arena, data, size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '/' || text[i] == '\\')
            text[i] = '_';
    }
    const struct font *font =
        bake(studio, studio_write(studio, "f.fnt", text, size), 4, " ABC012\xF0\x9F\x98\x80");
    if (font) {
        EACH (glyph, font->glyphs) {
            struct rect part = {glyph->u, glyph->v, glyph->width + 1U, glyph->height + 1U};
            if (!picture_holds(&studio->art.textures.at[glyph->page].picture, part))
                abort();
        }
        studio_check_packing(studio);
    }
    return studio_close(&state);
}
