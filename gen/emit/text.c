#include "emit/text.h"

#include <string.h>

#include "bank/bank.h"
#include "emit/art.h"
#include "emit/names.h"
#include "emit/sharing.h"
#include "emit/slots.h"

static const char *const FIELDS[MORF__FONT_FIELDS] = {
#define FIELD(name) [MORF__FONT_##name] = #name
    FIELD(GLYPHS),       FIELD(CHARACTERS),  FIELD(RUN_CODE), FIELD(RUN_COUNT),
    FIELD(RUN_GLYPH),    FIELD(LINE_HEIGHT), FIELD(ASCENT),   FIELD(INK_TOP),
    FIELD(INK_BOTTOM),   FIELD(LARGEST),     FIELD(OUTLINED), FIELD(PAGES),
    FIELD(TINTED_PAGES), FIELD(ROWS),        FIELD(ROW_SIZE), FIELD(KERN_SIZE),
#undef FIELD
};

static void put_bytes(struct buffer *code, const uint8_t *bytes, size_t size)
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

const char *string_constant(const struct emitter *e, size_t string)
{
    enum { LONGEST_NAME = 24 };
    const char *text = e->script->strings.at[string].text;
    size_t twins = e->script->strings.at[string].twins;
    const char *twin = twins ? TEXT(e, "__v%zu", twins + 1) : "";
    if (strlen(text) <= LONGEST_NAME)
        return TEXT(e, "%s%s", private_symbol(e, "string", text), twin);
    return TEXT(e, "%s__%016llx%s", private_symbol(e, "string", arena_copy(e->arena, text, 8)),
                (unsigned long long)hash_bytes(text, strlen(text)), twin);
}

static const char *phrase_symbol(const struct emitter *e, const struct stored_phrase *phrase)
{
    const char *string = string_constant(e, phrase->string);
    if (!e->script->languages.count)
        return TEXT(e, "%s__glyphs", string);
    return TEXT(e, "%s__in__%s", string,
                name_part(e->arena, e->script->languages.at[phrase->language].code));
}

void put_phrases(const struct emitter *e, struct buffer *code)
{
    EACH (phrase, e->script->phrases) {
        if (!phrase->bytes)
            continue;
        put(code, "/* \"%s\" */", comment_text(e->arena, phrase->text));
        put(code, "static const uint8_t %s[] = {", phrase_symbol(e, phrase));
        put_bytes(code, phrase->bytes, phrase->size);
        put(code, "};\n");
    }
}

static void put_entries(const struct emitter *e, struct buffer *code, size_t language)
{
    const struct script *script = e->script;
    for (size_t i = 0; i < script->strings.count; i++) {
        if (!script->strings.at[i].phrases)
            continue;
        const struct stored_phrase *phrase =
            &script->phrases.at[script->strings.at[i].phrases[language]];
        put(code, "[%s] = %s,", string_constant(e, i),
            phrase->bytes ? phrase_symbol(e, phrase) : string_literal(e->arena, phrase->text));
    }
}

static void put_table(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    if (script->languages.count <= 1) {
        put(code, "static const void *const %s_strings[] = {", e->prefix);
        put_entries(e, code, 0);
    } else {
        put(code, "static const void *const %s_strings[%zu][%zu] = {", e->prefix,
            script->languages.count, script->strings.count);
        for (size_t i = 0; i < script->languages.count; i++) {
            put(code, "/* language \"%s\" */\n{",
                comment_text(e->arena, script->languages.at[i].code));
            put_entries(e, code, i);
            put(code, "},");
        }
    }
    put(code, "};\n");
}

static void put_compositions(const struct emitter *e, struct buffer *code)
{
    put(code, "/* How the setters put text into NFC: a character, a mark, and what they make. */");
    put(code, "static const morf__composition %s_compositions[] = {", e->prefix);
    EACH (step, e->script->compositions)
        put(code, "{.first = 0x%04X, .mark = 0x%04X, .result = 0x%04X},", step->first, step->mark,
            step->result);
    put(code, "};\n");
}

void put_strings(const struct emitter *e, struct buffer *code)
{
    if (e->drawing->uses_strings)
        put_table(e, code);
    if (e->drawing->uses_directions) {
        put(code, "static const bool %s_right_to_left[] = {", e->prefix);
        EACH (language, e->script->languages)
            put(code, "%s, /* \"%s\" */", language->is_right_to_left ? "true" : "false",
                comment_text(e->arena, language->code));
        put(code, "};\n");
    }
    if (e->script->compositions.count)
        put_compositions(e, code);
}

void put_phrase_list(const struct emitter *e, struct buffer *code)
{
    EACH (phrase, e->script->phrases) {
        if (phrase->bytes && e->drawing->uses_strings)
            put(code, "{%s, %s},", phrase_symbol(e, phrase),
                string_literal(e->arena, phrase->text));
    }
}

void put_text_member(const struct emitter *e, struct buffer *members, size_t object)
{
    const struct text *text = e->script->objects.at[object].text;
    if (text && text->source != TEXT_OF_SCRIPT)
        put(members, "char text[%u];", text->chars * text->char_size + 1);
}

void put_text_start(const struct emitter *e, struct buffer *code, size_t object)
{
    const struct text *text = e->script->objects.at[object].text;
    double string = starting_value(&e->script->objects.at[object], CHANNEL_STRING);
    if (!text_has_setter(text) || string < 0)
        return;
    const char *literal = string_literal(e->arena, e->script->strings.at[(size_t)string].text);
    if (text->source == TEXT_OF_BOTH)
        put(code, "self->%s.text[0] = MORF__TEXT_UNSET;", object_member(e, object));
    else if (e->script->objects.at[object].member)
        put(code, "%s;",
            text_store_call(e, object, blank_constant(e, "text", "char *const", literal)));
    else
        put(code, "%s_set_text_%s(self, %s);", e->prefix,
            name_part(e->arena, e->script->objects.at[object].name), literal);
}

const char *text_store_call(const struct emitter *e, size_t object, const char *utf8)
{
    const struct script *script = e->script;
    const struct text *text = script->objects.at[object].text;
    const char *arguments = TEXT(e, "self->%s.text, %u, %u, %s, &self->core.changed",
                                 object_member(e, object), text->chars, text->char_size, utf8);
    if (!script->composes)
        return TEXT(e, "morf__text_store(%s)", arguments);
    return TEXT(e, "morf__text_store_composed(%s, %s, %zu)", arguments,
                script->compositions.count ? TEXT(e, "%s_compositions", e->prefix) : "NULL",
                script->compositions.count);
}
