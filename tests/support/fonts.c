#include "support/fonts.h"

#include "base/buffer.h"
#include "support/suite.h"

const struct font *bake(struct studio *studio, const char *path, double size, const char *glyphs)
{
    struct font_request request = {.options.size = size};
    *APPEND(&studio->arena, request.paths) = path;
    struct font_cut *cut = font_open(&studio->diag, (struct location){0}, request);
    if (!cut)
        return NULL;
    code_list codes = codes_of(&studio->arena, glyphs);
    EACH (code, codes)
        font_want_character(cut, *code);
    font_want_shown(cut, '?');
    font_want_all_pairs(cut);
    struct font *font = NEW(&studio->arena, struct font, 1);
    font->name = "f";
    bool is_baked = font_bake(cut, font, &studio->art);
    font_close(cut);
    return is_baked ? font : NULL;
}

const char *printable_ascii(struct studio *studio)
{
    struct buffer all = {.arena = &studio->arena};
    for (int letter = ' '; letter <= '~'; letter++)
        buffer_printf(&all, "%c", letter);
    return buffer_text(&all);
}

const struct glyph *glyph_of(const struct font *font, uint32_t code)
{
    EACH (glyph, font->glyphs) {
        if (glyph->code == code)
            return glyph;
    }
    fail_msg("no glyph U+%04X", code);
    return NULL;
}

morf_color ink_at(const struct art *art, const struct font *font, const struct glyph *glyph,
                  unsigned x, unsigned y)
{
    const struct picture *page = &art->textures.at[font->first_page + glyph->page].picture;
    return page->pixels[(glyph->v + y) * page->width + glyph->u + x];
}

int kern_of(const struct font *font, uint32_t first, uint32_t second)
{
    struct arena arena = {0};
    morf__reader reader;
    morf__read_from(&reader, font->bytes, utf8_of(&arena, (uint32_t[]){first, second}, 2), NULL, 0);
    morf__read_character(&reader);
    morf__read_character(&reader);
    arena_free(&arena);
    return reader.kern;
}

size_t count_kerned_pairs(const struct font *font)
{
    size_t count = 0;
    EACH (first, font->glyphs) {
        EACH (second, font->glyphs)
            count += kern_of(font, first->code, second->code) != 0;
    }
    return count;
}
