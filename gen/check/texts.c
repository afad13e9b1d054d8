/* Text objects. They are checked last, since a font is baked with just what they may show. */
#include "check/texts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/observer.h"

bool is_first_report(struct typesetter *setter, struct location at, const char *thing)
{
    struct arena *arena = setter->checker->arena;
    const char *key = arena_printf(arena, "%p %u %s", (const void *)at.source, at.offset, thing);
    size_t next = setter->said.count;
    return map_intern_name(arena, &setter->said, key, next) == next;
}

static bool is_steady(const struct object *object, channel_id channel)
{
    return modes_agree_on(object, channel, starting_value(object, channel));
}

static int32_t starting_fixed(const struct object *object, channel_id channel)
{
    return (int32_t)floor(ldexp(starting_value(object, channel), MORF_FIXED_BITS) + 0.5);
}

bool has_right_to_left(const struct script *script)
{
    EACH (language, script->languages) {
        if (language->is_right_to_left)
            return true;
    }
    return false;
}

static void find_style(const struct script *script, struct subject *subject)
{
    const struct object *object = subject->object;
    struct text *text = subject->text;
    bool wraps = object->exposed & EXPOSE_SIZE || !modes_agree_on(object, CHANNEL_WIDTH, 0);
    subject->may_cut = !modes_agree_on(object, CHANNEL_LINES, 0);
    subject->has_fixed_style = subject->fonts.count == 1 && is_steady(object, CHANNEL_LINES) &&
                               is_steady(object, CHANNEL_LEADING) &&
                               is_steady(object, CHANNEL_SPACING) &&
                               is_steady(object, CHANNEL_ALIGN);
    subject->is_fixed = subject->has_fixed_style && !(object->exposed & EXPOSE_SIZE) &&
                        is_steady(object, CHANNEL_WIDTH);
    subject->style = (morf__text){
        .width = morf__text_width(starting_fixed(object, CHANNEL_WIDTH), MORF_FIXED_BITS),
        .leading = morf__text_pixels(starting_fixed(object, CHANNEL_LEADING), MORF_FIXED_BITS),
        .spacing = morf__text_pixels(starting_fixed(object, CHANNEL_SPACING), MORF_FIXED_BITS),
        .lines = (uint32_t)starting_value(object, CHANNEL_LINES),
        .align = (uint32_t)starting_value(object, CHANNEL_ALIGN),
    };
    text->has_anchor = some_mode_sets(object, CHANNEL_ANCHOR_X);
    if (wraps || subject->may_cut || !modes_agree_on(object, CHANNEL_REVEAL, 1))
        text->form = TEXT_WRAPPED;
    text->is_mirrored = has_right_to_left(script) && (wraps || text->has_anchor);
}

static bool may_overshoot(const struct ease *ease)
{
    return ease && ease->kind == EASE_BEZIER &&
           (fmin(ease->y1, ease->y2) < 0 || fmax(ease->y1, ease->y2) > 1);
}

/* Without `chars`, a number has room for any value of its input. */
static void size_numbers(const struct script *script)
{
    EACH (input, script->inputs) {
        EACH (bind, input->binds) {
            struct text *text = script->objects.at[bind->object].text;
            if (text && !bind->stops.count)
                text->is_signed = input->low < 0 || may_overshoot(input->ease);
            if (bind->stops.count || !text || text->chars)
                continue;
            char number[UINT8_MAX + 16];
            for (int end = 0; end < 2; end++) {
                morf__text_store_number(number, sizeof number - 1, end ? input->high : input->low,
                                        bind->digits, bind->decimals);
                text->chars = (uint32_t)fmax(text->chars, (double)strlen(number));
            }
        }
    }
}

static void find_text_sources(struct checker *checker)
{
    struct script *script = checker->script;
    for (size_t i = 0; i < script->objects.count; i++) {
        struct object *object = &script->objects.at[i];
        if (object->kind != KIND_TEXT)
            continue;
        struct text *text = object->text = NEW(checker->arena, struct text, 1);
        text->pattern = NONE;
        if (checker->facts[i].number)
            text->source = TEXT_OF_NUMBER;
        else if (object->chars && !checker->facts[i].owns_string)
            text->source = TEXT_OF_PROGRAM;
        EACH (string, checker->facts[i].strings)
            text->source = string->is_pattern ? TEXT_OF_PATTERN : text->source;
        text->chars = text->source == TEXT_OF_SCRIPT ? 0 : object->chars;
    }
    size_numbers(script);
}

/* The default font comes first, and then the others as modes first name them. That is their order
 * in the banks that 0.1.0 wrote. */
static size_t order_fonts(const struct checker *checker, bool has_default, size_t order[MAX_FONTS])
{
    size_t count = 0;
    if (has_default && checker->fonts.nodes.count)
        order[count++] = 0;
    EACH (name, checker->named_fonts.nodes) {
        size_t font = map_find_name(&checker->fonts.indices, (*name)->text);
        if (font || !has_default)
            order[count++] = font;
    }
    return count;
}

/* Until now a font has been its place among those declared. Unused ones are checked, and left
 * out. */
static bool open_used_fonts(struct typesetter *setter, size_t numbers[MAX_FONTS])
{
    struct checker *checker = setter->checker;
    bool is_used[MAX_FONTS] = {false}, has_default = false, all_opened = true;
    EACH (object, checker->script->objects) {
        has_default |= has_default_font(object);
        if (has_default_font(object) && !checker->fonts.nodes.count) {
            diag_error(checker->diag, object->at,
                       "\"%s\" is text, but the script declares no `font`", object->name);
            all_opened = false;
        }
        EACH (mode, object->modes) {
            const struct setting *font = mode_setting(mode, CHANNEL_FONT);
            if (font && font->value >= 0)
                is_used[(size_t)font->value] = true;
        }
    }
    is_used[0] |= has_default;
    struct font_cut *cuts[MAX_FONTS] = {0};
    for (size_t i = 0; i < checker->fonts.nodes.count; i++) {
        cuts[i] = checker_is_done(checker) ? NULL : open_font(checker, checker->fonts.nodes.at[i]);
        all_opened &= cuts[i] || !is_used[i];
        if (cuts[i] && !is_used[i])
            font_close(cuts[i]);
    }
    size_t order[MAX_FONTS], count = order_fonts(checker, has_default, order);
    for (const size_t *font = order; font < order + count; font++) {
        numbers[*font] = setter->fonts.count;
        if (cuts[*font] && is_used[*font])
            *APPEND(checker->arena, setter->fonts) =
                (struct used_font){.name = checker->fonts.nodes.at[*font], .cut = cuts[*font]};
    }
    return all_opened;
}

static void find_fonts(struct arena *arena, struct subject *subject, const size_t *numbers)
{
    bool is_known[MAX_FONTS] = {has_default_font(subject->object)};
    if (is_known[0])
        *APPEND(arena, subject->fonts) = 0;
    EACH (mode, subject->object->modes) {
        EACH (setting, mode->settings) {
            if (setting->channel != CHANNEL_FONT || setting->value < 0)
                continue;
            size_t font = numbers[(size_t)setting->value];
            setting->value = (double)font;
            if (!is_known[font])
                *APPEND(arena, subject->fonts) = font;
            is_known[font] = true;
        }
    }
}

static void add_subject(struct typesetter *setter, size_t index, const size_t *font_numbers)
{
    struct checker *checker = setter->checker;
    struct object *object = &checker->script->objects.at[index];
    struct subject subject = {object, &checker->facts[index], .text = object->text};
    find_fonts(checker->arena, &subject, font_numbers);
    if (!subject.fonts.count)
        return;
    EACH (string, subject.facts->strings) {
        /* A number replaces whatever string the object starts with. */
        if (!subject.facts->number || string->is_pattern)
            *APPEND(checker->arena, subject.strings) = (struct shown_string){
                string->text, string->font == NONE ? NONE : font_numbers[string->font],
                string->is_pattern};
    }
    find_style(checker->script, &subject);
    *APPEND(checker->arena, setter->subjects) = subject;
}

static void want_strings(struct typesetter *setter, const struct subject *subject, size_t font)
{
    struct text *text = subject->text;
    EACH (string, subject->strings) {
        for (size_t i = 0; i < language_count(setter->checker->script); i++) {
            if (!checker_spend(setter->checker, node_location(string->text), 1))
                return;
            const struct wording *wording = wording_of(setter, string, font, i);
            text->form = wording->is_shaped ? TEXT_SHAPED : text->form;
            if (text->source == TEXT_OF_PROGRAM && (wording->is_shaped || wording->translation))
                text->source = TEXT_OF_BOTH;
        }
    }
}

static bool may_be_resampled(const struct script *script, const struct object *object)
{
    bool may = !modes_agree_on(object, CHANNEL_LINEAR, false);
    while (object->parent != NONE) {
        object = &script->objects.at[object->parent];
        may |= object->kind == KIND_PIVOT || !modes_agree_on(object, CHANNEL_MAGNI, 1);
    }
    return may;
}

static void want_subject(struct typesetter *setter, const struct subject *subject)
{
    struct checker *checker = setter->checker;
    EACH (index, subject->fonts) {
        struct used_font *font = &setter->fonts.at[*index];
        want_strings(setter, subject, *index);
        font->keeps_listed |= subject->object->chars > 0;
        font->is_resampled |= may_be_resampled(checker->script, subject->object);
        font->shows_any_text |= text_has_setter(subject->text);
        if (subject->facts->number)
            want_digits(font->cut, subject->text->is_signed);
        if (subject->may_cut && font_want_character(font->cut, MORF__CODE_ELLIPSIS) == NONE &&
            is_first_report(setter, node_location(font->name), "ellipsis"))
            diag_warning(checker->diag, subject->object->at,
                         "the font \"%s\" has neither \"…\" nor \".\", so nothing will show where "
                         "`lines` cuts this text",
                         font->name->text);
    }
    EACH (string, subject->strings) {
        for (size_t i = 0; i < language_count(checker->script) && !checker_is_done(checker); i++)
            warn_of_wording(setter, subject, string, i);
    }
    const struct node *number = subject->facts->number;
    if (number) {
        bool has_point = false;
        for (const struct node *option = number->children; option; option = option->next)
            has_point |= option->kind == TOK_DECIMALS && option->children->number > 0;
        warn_of_missing_glyph(setter, subject->fonts.at, subject->fonts.count,
                              codes_of(checker->arena, has_point ? "0123456789." : "0123456789"),
                              node_location(number));
    }
}

static int by_parts(const void *a, const void *b)
{
    const morf__composition *left = a, *right = b;
    return left->first != right->first ? left->first - right->first : left->mark - right->mark;
}

/* What the setters need to put a program's text into NFC, as far as it can then be shown. */
static void list_script_compositions(const struct typesetter *setter)
{
    struct arena *arena = setter->checker->arena;
    struct script *script = setter->checker->script;
    composition_list steps = {0};
    bool *is_wanted = NEW(arena, bool, UINT16_MAX + 1), has_any = false;
    EACH (font, setter->fonts) {
        EACH (glyph, font->cut->glyphs) {
            if (!font->shows_any_text || glyph->code < 0x80 || glyph->code > UINT16_MAX)
                continue;
            has_any = is_wanted[glyph->code] = true;
            script->composes |= glyph->code >= 0xAC00 && glyph->code <= 0xD7A3;
            list_compositions(arena, glyph->code, &steps);
        }
    }
    composition_list respellings = has_any ? list_respellings(arena) : (composition_list){0};
    EACH (respelling, respellings) {
        if (is_wanted[respelling->result])
            *APPEND(arena, steps) = *respelling;
    }
    if (steps.count)
        qsort(steps.at, steps.count, sizeof *steps.at, by_parts);
    EACH (step, steps) {
        if (step == steps.at || by_parts(step - 1, step) != 0)
            *APPEND(arena, script->compositions) = *step;
    }
    script->composes |= steps.count > 0;
}

static void typeset(struct typesetter *setter, const size_t *font_numbers)
{
    struct checker *checker = setter->checker;
    struct script *script = checker->script;
    for (size_t i = 0; i < script->objects.count; i++) {
        if (script->objects.at[i].text)
            add_subject(setter, i, font_numbers);
    }
    EACH (subject, setter->subjects) {
        if (!checker_is_done(checker))
            want_subject(setter, subject);
    }
    EACH (font, setter->fonts) {
        if (font->keeps_listed)
            want_listed_glyphs(checker, font);
        if (font->shows_any_text && !checker_has_failed(checker))
            font_want_all_pairs(font->cut);
        if (!bake_font(checker, font))
            return;
    }
    check_arrangement(setter);
    EACH (subject, setter->subjects) {
        if (!checker_has_failed(checker))
            store_strings(setter, subject);
    }
    for (size_t i = 0; i < setter->fonts.count; i++) {
        if (!setter->fonts.at[i].shows_any_text)
            font_drop_dead_kerning(setter->fonts.at[i].cut, &script->art.fonts.at[i]);
    }
    list_script_compositions(setter);
}

void check_texts(struct checker *checker)
{
    if (checker->lists_strings) {
        list_messages(checker);
        return;
    }
    if (checker->fonts.nodes.count > MAX_FONTS) {
        diag_error(checker->diag, node_location(checker->fonts.nodes.at[MAX_FONTS]),
                   "this is past the limit of %d fonts", MAX_FONTS);
        return;
    }
    struct typesetter setter = {.checker = checker};
    size_t font_numbers[MAX_FONTS] = {0};
    find_text_sources(checker);
    if (!open_used_fonts(&setter, font_numbers) || !setter.fonts.count)
        check_arrangement(&setter);
    else if (!quick_memo(checker->diag))
        typeset(&setter, font_numbers);
    EACH (font, setter.fonts)
        font_close(font->cut);
}
