/* The tables of glyphs and of strings. Atlases are textures. */
#include "emit/art.h"
#include "emit/names.h"
#include "emit/slots.h"

static const char *put_glyphs(const struct emitter *e, struct buffer *code, const struct font *font)
{
    if (!font->glyphs.count)
        return "NULL";
    const char *name = private_symbol(e, "glyphs", font->name);
    put(code, "static const morf_glyph %s[%zu] = {", name, font->glyphs.count);
    EACH (glyph, font->glyphs) {
        put(code, "{0x%04X, %u, %u, %u, %u, %u, %u, %d, %d, %d},", glyph->code, glyph->plane,
            glyph->page, glyph->u, glyph->v, glyph->width, glyph->height, glyph->left, glyph->top,
            glyph->advance);
    }
    put(code, "};\n");
    return name;
}

static const char *put_kerns(const struct emitter *e, struct buffer *code, const struct font *font)
{
    if (!font->kerns.count)
        return "NULL";
    const char *name = private_symbol(e, "kerns", font->name);
    put(code, "static const morf_kern %s[%zu] = {", name, font->kerns.count);
    EACH (kern, font->kerns) {
        bool ends_line =
            kern + 1 == font->kerns.at + font->kerns.count || kern[1].first != kern->first;
        buffer_printf(code, "{%u, %u, %d},%c", kern->first, kern->second, kern->amount,
                      ends_line ? '\n' : ' ');
    }
    put(code, "};\n");
    return name;
}

void put_fonts(const struct emitter *e, struct buffer *code)
{
    struct buffer fonts = new_code(e), pages = new_code(e);
    EACH (font, e->script->art.fonts) {
        put(code, "/* font %s */", comment_place(e, font->name, font->at));
        const char *glyphs = put_glyphs(e, code, font), *kerns = put_kerns(e, code, font);
        put(&fonts, "{%s, %s, %zu, %zu, %d},", glyphs, kerns, font->kerns.count, font->glyphs.count,
            font->line_height);
        put(&pages, "%zu,", e->plan->texture_number[font->first_page]);
    }
    put(code, "static const morf_font %s_fonts[%zu] = {\n%s};\n", e->prefix,
        e->script->art.fonts.count, buffer_text(&fonts));
    put(code, "static const uint16_t %s_first_pages[] = {\n%s};\n", e->prefix, buffer_text(&pages));
}

/* Strings that only ever start a text's own buffer stay out of the table. */
void put_strings(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    bool *shown = NEW(e->arena, bool, script->strings.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        if (!plan_slot(e->plan, i, CHANNEL_STRING)->written)
            continue;
        EACH (mode, script->objects.at[i].modes) {
            const struct setting *string = mode_setting(mode, CHANNEL_STRING);
            if (string && string->value >= 0)
                shown[(size_t)string->value] = true;
        }
    }
    put(code, "static const char *const %s_strings[] = {", e->prefix);
    for (size_t i = 0; i < script->strings.count; i++) {
        if (shown[i])
            put(code, "[%s] = %s,", string_constant(e, i),
                string_literal(e->arena, script->strings.at[i]));
    }
    put(code, "};\n");
}
