/* `font` declarations and their options. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "check/texts.h"

enum {
    MAX_TEXELS = 16 << 20,        /* in all the atlases */
    TEXELS_AFTER_ERROR = 1 << 20, /* a refusal should not wait for more to be baked */
    LAST_CODE = 0x10FFFF,
};

static const char separators[] = " \t,";

size_t check_font_use(struct checker *checker, const struct node *name)
{
    size_t index = names_find(checker->diag, &checker->fonts, name);
    if (index != NONE)
        names_mention(checker->diag, &checker->named_fonts, checker->fonts.nodes.at[index]);
    return index;
}

bool has_default_font(const struct object *object)
{
    return object->kind == KIND_TEXT &&
           !(object->modes.count && mode_setting(&object->modes.at[0], CHANNEL_FONT));
}

static void read_features(struct checker *checker, const struct node *list,
                          struct font_request *request)
{
    for (const char *at = list->text; *(at += strspn(at, separators));) {
        int length = (int)strcspn(at, separators);
        hb_feature_t feature;
        const char *tag = at + strspn(at, "+-");
        if (!hb_feature_from_string(at, length, &feature) || strcspn(tag, " \t,=") != 4 ||
            request->features.count == MAX_FONT_FEATURES) {
            diag_error(checker->diag, node_location(list),
                       "\"%.*s\" is no feature; write up to %d OpenType tags, such as \"tnum ss01 "
                       "-kern salt=2\"",
                       length, at, MAX_FONT_FEATURES);
            return;
        }
        *APPEND(checker->arena, request->features) = feature;
        at += length;
    }
}

static void warn_of_absent_features(struct checker *checker, const struct font_cut *cut,
                                    const struct node *list)
{
    EACH (feature, cut->request.features) {
        char tag[5] = {0};
        hb_tag_to_string(feature->tag, tag);
        /* A font whose digits all have one width needs no feature for that. */
        if (feature->value && strcmp(tag, "tnum") != 0 && !font_has_feature(cut, feature->tag))
            diag_warning(checker->diag, node_location(list), "\"%s\" has no feature \"%s\"",
                         cut->faces.at[0]->file.path, tag);
    }
}

static void read_outline(struct diag *diag, const struct node *width, struct font_request *request)
{
    double rgba[4];
    request->outline = read_number(diag, width, (struct limits){"an outline's width", 0, 16});
    read_color(diag, width->next, COLOR_PLAIN, rgba);
    request->outline_color = (morf_color){(uint8_t)rgba[0], (uint8_t)rgba[1], (uint8_t)rgba[2],
                                          rgba[3] < OPAQUE_ALPHA ? (uint8_t)rgba[3] : OPAQUE_ALPHA};
}

/* One end of a range, in which ? stands for `wild`; -1 if there is none. */
static long take_code(const char **text, char wild)
{
    const char *at = *text;
    at += toupper((uint8_t)at[0]) == 'U' && at[1] == '+' ? 2 : 0;
    char digits[7] = {0};
    size_t count = strspn(at, "0123456789abcdefABCDEF?");
    if (!count || count >= sizeof digits)
        return -1;
    for (size_t i = 0; i < count; i++)
        digits[i] = (char)(at[i] == '?' ? wild : at[i]);
    *text = at + count;
    return strtol(digits, NULL, 16);
}

struct code_range {
    uint32_t first, last;
};

typedef LIST(struct code_range) range_list;

static range_list read_ranges(struct diag *diag, const struct node *list)
{
    range_list ranges = {0};
    for (const char *at = list->text; *(at += strspn(at, separators));) {
        const char *start = at, *again = at;
        long first = take_code(&at, '0'), last = take_code(&again, 'F');
        if (*at == '-') {
            at++;
            last = take_code(&at, 'F');
        }
        if (first < 0 || last < first || last > LAST_CODE || !strchr(separators, *at)) {
            diag_error(diag, node_location(list),
                       "\"%.*s\" is no range of characters; write them as \"U+00A0-017F U+20AC\"",
                       (int)strcspn(start, separators), start);
            return (range_list){0};
        }
        *APPEND(diag->arena, ranges) = (struct code_range){(uint32_t)first, (uint32_t)last};
    }
    return ranges;
}

struct font_cut *open_font(struct checker *checker, const struct node *name)
{
    struct diag *diag = checker->diag;
    const struct node *path = name->next, *option;
    size_t errors = diag->errors;
    struct font_request request = {.options.mono = find_option(diag, path, TOK_MONO) != NULL};
    *APPEND(checker->arena, request.paths) = check_path(checker, path);
    for (option = path; option; option = option->next) {
        for (const struct node *file = option->kind == TOK_FALLBACK ? option->children : NULL; file;
             file = file->next)
            *APPEND(checker->arena, request.paths) = check_path(checker, file);
    }
    if (request.paths.count > MAX_FONTS)
        diag_error(diag, node_location(name), "this is past the limit of %d files", MAX_FONTS);
    if ((option = find_option(diag, path, TOK_SIZE)))
        request.options.size =
            read_number(diag, option->children, (struct limits){"a font's size", 1, 1000});
    if ((option = find_option(diag, path, TOK_WEIGHT)))
        request.options.weight =
            read_number(diag, option->children, (struct limits){"`weight`", 1, 1000});
    if ((option = find_option(diag, path, TOK_INDEX)))
        request.options.index =
            read_count(diag, option->children, (struct limits){"`index`", 0, UINT16_MAX});
    if ((option = find_option(diag, path, TOK_OUTLINE)))
        read_outline(diag, option->children, &request);
    if ((option = find_option(diag, path, TOK_RANGE)))
        read_ranges(diag, option->children);
    find_option(diag, path, TOK_GLYPHS);
    const struct node *features = find_option(diag, path, TOK_FEATURES);
    if (features)
        read_features(checker, features->children, &request);

    struct font_cut *cut =
        diag->errors == errors ? font_open(diag, node_location(name), request) : NULL;
    if (cut && features)
        warn_of_absent_features(checker, cut, features->children);
    return cut;
}

static const char *spelled(struct arena *arena, uint32_t code)
{
    return arena_printf(arena, "\"%s\" (U+%04X)", utf8_of(arena, &code, 1), (unsigned)code);
}

static void warn_of_missing(struct diag *diag, const struct used_font *font, uint32_t code,
                            struct location at)
{
    diag_warning(diag, at, "the font \"%s\" has no glyph for %s, which shows as %s",
                 font->name->text, spelled(diag->arena, code),
                 font_has(font->cut, '?') ? "\"?\"" : "a box; add a `fallback`");
}

void warn_of_missing_glyph(struct typesetter *setter, const size_t *fonts, size_t count,
                           code_list codes, struct location at)
{
    EACH (code, codes) {
        size_t lacking = 0;
        while (lacking < count && !font_can_show(setter->fonts.at[fonts[lacking]].cut, *code))
            lacking++;
        if (lacking < count)
            continue;
        if (is_first_report(setter, at, "missing glyph"))
            warn_of_missing(setter->checker->diag, &setter->fonts.at[*fonts], *code, at);
        return;
    }
}

/* Accents on Latin, Greek and Cyrillic letters are composed with them, and need no warning. */
static bool warn_of_unshaped(struct diag *diag, const struct used_font *font, uint32_t code,
                             const struct node *list)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (!font->shows_any_text || is_invisible(code) || !needs_shaping(code) ||
        script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_CYRILLIC || script == HB_SCRIPT_COMMON)
        return false;
    diag_warning(diag, node_location(list),
                 "%s needs shaping, which text that the program sets does not get; put such text "
                 "in the script, and declare a `language`",
                 spelled(diag->arena, code));
    return true;
}

static void want_ranges(struct diag *diag, const struct used_font *font, const struct node *list)
{
    uint8_t *seen = NEW(diag->arena, uint8_t, LAST_CODE / 8 + 1);
    bool has_any = false, has_warned = false;
    range_list ranges = read_ranges(diag, list);
    EACH (range, ranges) {
        for (uint32_t code = range->first; code <= range->last && !font->cut->has_failed; code++) {
            bool is_new = !(seen[code / 8] & 1 << code % 8);
            seen[code / 8] |= (uint8_t)(1 << code % 8);
            if (!is_new || !font_has(font->cut, code))
                continue;
            font_want_character(font->cut, normal_character(diag->arena, code));
            has_any = true;
            has_warned = has_warned || warn_of_unshaped(diag, font, code, list);
        }
    }
    if (!has_any)
        diag_warning(diag, node_location(list), "the font \"%s\" has none of these characters",
                     font->name->text);
}

static void want_list(struct diag *diag, const struct used_font *font, const struct node *list)
{
    code_list codes = codes_of(diag->arena, list->text);
    bool has_missed = false, has_warned = false;
    EACH (code, codes) {
        if (!has_missed && !font_can_show(font->cut, *code)) {
            warn_of_missing(diag, font, *code, node_location(list));
            has_missed = true;
        }
        font_want_shown(font->cut, *code);
        has_warned = has_warned || warn_of_unshaped(diag, font, *code, list);
    }
}

void want_listed_glyphs(struct checker *checker, const struct used_font *font)
{
    struct diag *diag = checker->diag;
    const struct node *listed = find_option(diag, font->name->next, TOK_GLYPHS);
    const struct node *range = find_option(diag, font->name->next, TOK_RANGE);
    if (listed)
        want_list(diag, font, listed->children);
    for (uint32_t ascii = ' '; !listed && ascii <= '~'; ascii++)
        font_want_character(font->cut, ascii);
    if (range)
        want_ranges(diag, font, range->children);
    if (!font->cut->glyphs.count && !listed && !range)
        diag_warning(diag, node_location(font->name),
                     "the font \"%s\" has no ASCII; list what it may show in `glyphs` or `range`",
                     font->name->text);
    font_want_shown(font->cut, '?');
}

bool bake_font(struct checker *checker, const struct used_font *used)
{
    struct art *art = &checker->script->art;
    struct font *font = APPEND(checker->arena, art->fonts);
    *font = (struct font){.name = used->name->text, .at = node_location(used->name)};
    /* The pages of a script with no `language` stay as 0.1.0 made them, for its stored banks. */
    font->is_dense = checker->script->languages.count && !used->is_resampled && art->density <= 1;
    if (checker_is_done(checker) ||
        (checker_has_failed(checker) && checker->font_texels > TEXELS_AFTER_ERROR) ||
        !font_bake(used->cut, font, art))
        return false;
    for (size_t i = 0; i < font->page_count; i++)
        checker->font_texels += picture_area(&art->textures.at[font->first_page + i].picture);
    if (checker->font_texels > MAX_TEXELS)
        diag_error(checker->diag, font->at,
                   "this is past the limit of 16,777,216 texels in all the fonts");
    return checker->font_texels <= MAX_TEXELS;
}
