/* `font` declarations. Each font is baked last, with the glyphs of the objects that may use it. */
#include <stdlib.h>
#include <utf8proc.h>

#include "art/import.h"
#include "base/buffer.h"
#include "check/checker.h"

enum {
    MAX_FONTS = 256,
    MAX_TEXELS = 16 << 20,        /* in all the atlases */
    TEXELS_AFTER_ERROR = 1 << 20, /* a refusal should not wait for more to be baked */
};

size_t check_font_use(struct checker *checker, const struct node *name)
{
    size_t index = names_find(checker->diag, &checker->fonts, name);
    return index == NONE
               ? NONE
               : names_mention(checker->diag, &checker->used_fonts, checker->fonts.nodes.at[index]);
}

bool has_default_font(const struct object *object)
{
    return object->kind == KIND_TEXT &&
           !(object->modes.count && mode_setting(&object->modes.at[0], CHANNEL_FONT));
}

void check_first_fonts(struct checker *checker)
{
    size_t count = checker->fonts.nodes.count;
    EACH (object, checker->script->objects) {
        if (!has_default_font(object))
            continue;
        if (count == 1)
            check_font_use(checker, checker->fonts.nodes.at[0]);
        else if (!count)
            diag_error(checker->diag, object->at,
                       "\"%s\" is text, but the script declares no `font`", object->name);
        else if (!checker->has_gaps)
            diag_error(checker->diag, object->modes.count ? object->modes.at[0].at : object->at,
                       "there are several fonts, so the first mode of \"%s\" must name one",
                       object->name);
    }
}

struct font_set {
    size_t count;
    size_t at[MAX_FONTS];
};

static void fonts_of(const struct object *object, struct font_set *fonts)
{
    bool is_known[MAX_FONTS] = {has_default_font(object)};
    fonts->count = is_known[0];
    fonts->at[0] = 0;
    EACH (mode, object->modes) {
        const struct setting *font = mode_setting(mode, CHANNEL_FONT);
        if (!font || font->value < 0 || is_known[(size_t)font->value])
            continue;
        is_known[(size_t)font->value] = true;
        fonts->at[fonts->count++] = (size_t)font->value;
    }
}

static void gather_glyphs(struct checker *checker, size_t index, struct buffer *glyphs)
{
    const struct object *object = &checker->script->objects.at[index];
    const struct object_facts *facts = &checker->facts[index];
    struct font_set fonts;
    fonts_of(object, &fonts);
    for (size_t i = 0; i < fonts.count; i++) {
        if (facts->number)
            buffer_puts(&glyphs[fonts.at[i]], "0123456789-.");
        EACH (string, facts->strings) {
            if (!checker_spend(checker, node_location(string->text), string->text->length))
                return;
            buffer_puts(&glyphs[fonts.at[i]], string->text->text);
        }
    }
}

static bool bake(struct checker *checker, const struct node *name, struct buffer *glyphs,
                 struct art *art)
{
    struct diag *diag = checker->diag;
    if (checker_is_done(checker) ||
        (checker_has_failed(checker) && checker->font_texels > TEXELS_AFTER_ERROR))
        return false;
    const struct node *path = name->next;
    size_t errors = diag->errors;
    const struct node *size = find_option(diag, path, TOK_SIZE);
    const struct node *listed = find_option(diag, path, TOK_GLYPHS);
    if (listed)
        buffer_puts(glyphs, listed->children->text);
    for (char ascii = ' '; !listed && ascii <= '~'; ascii++)
        buffer_add(glyphs, &ascii, 1);

    struct font_request request = {check_path(checker, path), 0, buffer_text(glyphs)};
    if (size)
        request.size = read_number(diag, size->children, (struct range){"a font's size", 1, 1000});
    struct font font = {.name = name->text, .at = node_location(name)};
    bool baked = diag->errors == errors && art_bake_font(diag, request, &font, art);
    *APPEND(checker->arena, art->fonts) = font;
    for (size_t i = 0; baked && i < font.page_count; i++) {
        const struct picture *page = &art->textures.at[font.first_page + i].picture;
        checker->font_texels += (size_t)page->width * page->height;
    }
    if (checker->font_texels > MAX_TEXELS)
        diag_error(diag, font.at, "this is past the limit of 16,777,216 texels in all the fonts");
    return baked;
}

static int compare_code(const void *code, const void *item)
{
    const morf_glyph *glyph = item;
    return *(const utf8proc_int32_t *)code - (glyph->plane << 16 | glyph->code);
}

static bool any_has_glyph(const struct art *art, const struct font_set *fonts,
                          utf8proc_int32_t code)
{
    for (size_t i = 0; i < fonts->count; i++) {
        const struct font *font = &art->fonts.at[fonts->at[i]];
        if (font->glyphs.count &&
            bsearch(&code, font->glyphs.at, font->glyphs.count, sizeof(morf_glyph), compare_code))
            return true;
    }
    return false;
}

static void warn_of_missing_glyph(struct checker *checker, const struct font_set *fonts,
                                  const struct node *string)
{
    const struct art *art = &checker->script->art;
    for (const char *at = string->text; *at && fonts->count;) {
        utf8proc_int32_t code;
        int size = (int)utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
        if (code != '\n' && !any_has_glyph(art, fonts, code)) {
            diag_warning(checker->diag, node_location(string),
                         "the font \"%s\" has no glyph for \"%.*s\" (U+%04X), which shows as \"?\"",
                         art->fonts.at[fonts->at[0]].name, size, at, (unsigned)code);
            return;
        }
        at += size;
    }
}

static void warn_of_missing_glyphs(struct checker *checker, size_t index)
{
    struct font_set fonts, own;
    fonts_of(&checker->script->objects.at[index], &fonts);
    own.count = 1;
    EACH (string, checker->facts[index].strings) {
        own.at[0] = string->font;
        warn_of_missing_glyph(checker, string->font == NONE ? &fonts : &own, string->text);
    }
    if (checker->facts[index].number) {
        struct node digits = *checker->facts[index].number;
        digits.text = "0123456789";
        warn_of_missing_glyph(checker, &fonts, &digits);
    }
}

void bake_fonts(struct checker *checker)
{
    if (checker->fonts.nodes.count > MAX_FONTS) {
        diag_error(checker->diag, node_location(checker->fonts.nodes.at[MAX_FONTS]),
                   "this is past the limit of %d fonts", MAX_FONTS);
        return;
    }
    struct script *script = checker->script;
    size_t count = checker->used_fonts.nodes.count;
    struct buffer *glyphs = NEW(checker->arena, struct buffer, count);
    for (size_t i = 0; i < count; i++)
        glyphs[i].arena = checker->arena;
    for (size_t i = 0; count && i < script->objects.count; i++)
        gather_glyphs(checker, i, glyphs);

    bool all_baked = true;
    for (size_t i = 0; i < count; i++)
        all_baked &= bake(checker, checker->used_fonts.nodes.at[i], &glyphs[i], &script->art);
    for (size_t i = 0; count && all_baked && i < script->objects.count; i++)
        warn_of_missing_glyphs(checker, i);
    for (size_t i = 0; all_baked && i < count; i++) {
        const struct node *path = checker->used_fonts.nodes.at[i]->next;
        const struct node *listed = find_option(checker->diag, path, TOK_GLYPHS);
        if (listed)
            warn_of_missing_glyph(checker, &(struct font_set){1, {i}}, listed->children);
    }

    /* A font that nothing uses is checked, and left out. */
    EACH (name, checker->fonts.nodes) {
        if (map_find_name(&checker->used_fonts.indices, (*name)->text) == NONE)
            bake(checker, *name, &(struct buffer){.arena = checker->arena}, &(struct art){0});
    }
}
