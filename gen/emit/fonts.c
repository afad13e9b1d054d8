/* The tables of fonts. Their atlases are textures. */
#include "bank/bank.h"
#include "emit/art.h"
#include "emit/names.h"

static const char *const FIELDS[MORF__FONT_FIELDS] = {
#define FIELD(name) [MORF__FONT_##name] = #name
    FIELD(GLYPHS),       FIELD(CHARACTERS),  FIELD(RUN_CODE), FIELD(RUN_COUNT),
    FIELD(RUN_GLYPH),    FIELD(LINE_HEIGHT), FIELD(ASCENT),   FIELD(INK_TOP),
    FIELD(INK_BOTTOM),   FIELD(LARGEST),     FIELD(OUTLINED), FIELD(PAGES),
    FIELD(TINTED_PAGES), FIELD(ROWS),        FIELD(ROW_SIZE), FIELD(KERN_SIZE),
#undef FIELD
};

void put_bytes(struct buffer *code, const uint8_t *bytes, size_t size)
{
    enum { BYTES_TO_A_LINE = 20 };
    for (size_t i = 0; i < size; i++)
        buffer_printf(code, "%u,%c", bytes[i],
                      (i + 1) % BYTES_TO_A_LINE && i + 1 < size ? ' ' : '\n');
}

static void put_glyphs(struct buffer *code, const struct font *font)
{
    put(code, "/* code, kind, page, u, v, width, height, left, top, advance, row, column */");
    EACH (g, font->glyphs) {
        put(code, "MORF__GLYPH(0x%04X, %u, %u, %u, %u, %u, %u, %d, %d, %d, %u, %u),", g->code,
            g->kind, g->page, g->u, g->v, g->width, g->height, g->left, g->top, g->advance, g->row,
            g->column);
    }
    put(code, "/* kerning */");
    size_t row_size = (size_t)font->header[MORF__FONT_ROW_SIZE];
    for (const uint8_t *row = morf__font_kerning(font->bytes); row < font->bytes + font->size;
         row += row_size)
        put_bytes(code, row, row_size);
}

/* Of a font in a bank, the code keeps only the header, against which it is checked. */
void put_fonts(const struct emitter *e, struct buffer *code)
{
    struct buffer fonts = new_code(e), pages = new_code(e);
    EACH (font, e->script->art.fonts) {
        const char *table = private_symbol(e, "glyphs", font->name);
        const char *constant = private_symbol(e, "font", font->name);
        put(code, "/* font %s */", comment_place(e, font->name, font->at));
        put(code, "static const morf__font %s[] = {", table);
        for (size_t i = 0; i < MORF__FONT_FIELDS; i++)
            put(code, "MORF__FONT_FIELD(%s, %d),", FIELDS[i], font->header[i]);
        if (e->art != ART_IN_BANK || !bank_holds_fonts(&e->script->art))
            put_glyphs(code, font);
        put(code, "};\n");
        put(&fonts, "[%s] = %s,", constant, table);
        put(&pages, "[%s] = %zu,", constant, e->plan->texture_number[font->first_page]);
    }
    put(code, "static const morf__font *const %s_fonts[] = {\n%s};\n", e->prefix,
        buffer_text(&fonts));
    if (e->drawing->uses_fonts)
        put(code, "static const uint16_t %s_first_pages[] = {\n%s};\n", e->prefix,
            buffer_text(&pages));
}
