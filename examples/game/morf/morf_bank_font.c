/* A bank's fonts. They are checked here and not on opening, so that only scripts with text link it.
 */
#include "morf_bank_font.h"

#include "morf_bank_format.h"

static bool is_sound_glyph(const morf__font *font, const morf__glyph *glyph)
{
    uint32_t largest = morf__font_count(font, MORF__FONT_LARGEST);
    uint32_t width = morf__glyph_width(glyph), height = morf__glyph_height(glyph);
    return morf__glyph_kind(glyph) < MORF__KIND_NUMBER &&
           morf__glyph_page(glyph) < morf__font_count(font, MORF__FONT_PAGES) && width <= largest &&
           height <= largest && morf__glyph_u(glyph) + width < MORF_IMAGE_MAX &&
           morf__glyph_v(glyph) + height < MORF_IMAGE_MAX &&
           morf__glyph_row(glyph) < morf__font_count(font, MORF__FONT_ROWS) &&
           morf__glyph_column(glyph) + morf__font_count(font, MORF__FONT_KERN_SIZE) <=
               morf__font_count(font, MORF__FONT_ROW_SIZE);
}

static bool is_sound_font(const morf__font *font, size_t size, const morf__font *header)
{
    size_t glyphs = (size_t)morf__font_count(header, MORF__FONT_GLYPHS)
                    << morf__font_count(header, MORF__FONT_OUTLINED);
    size_t kerning = (size_t)morf__font_count(header, MORF__FONT_ROWS) *
                     morf__font_count(header, MORF__FONT_ROW_SIZE);
    if (size != MORF__FONT_HEADER_SIZE + glyphs * MORF__GLYPH_SIZE + kerning)
        return false;
    for (size_t i = 0; i < MORF__FONT_HEADER_SIZE; i++) {
        if (font[i] != header[i])
            return false;
    }
    /* No character may be a control code, which text gives other meanings. */
    for (uint32_t i = 0; i < glyphs; i++) {
        const morf__glyph *glyph = morf__glyph_at(font, i);
        bool is_character = i < morf__font_count(font, MORF__FONT_CHARACTERS);
        if (!is_sound_glyph(font, glyph) || (is_character && morf__glyph_code(glyph) < ' '))
            return false;
    }
    return true;
}

bool morf__bank_fonts(const morf_bank *bank, const morf__font *const *headers, size_t count,
                      const morf__font **fonts)
{
    morf_chunk chunk = {NULL, NULL, 0};
    for (size_t i = 0; i < count; i++) {
        if (!morf__bank_next_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_FONT, &chunk) ||
            !is_sound_font(chunk.data, chunk.size, headers[i]))
            return false;
        if (fonts)
            fonts[i] = chunk.data;
    }
    return true;
}
