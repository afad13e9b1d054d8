/* Storing each text object's strings in the form that its layout takes. */
#include <math.h>
#include <string.h>

#include "check/texts.h"
#include "text/store.h"

static const struct font *font_at(const struct typesetter *setter, size_t font)
{
    return &setter->checker->script->art.fonts.at[font];
}

static bool is_mirrored(const struct script *script, const struct text *text, size_t language)
{
    return text->is_mirrored && script->languages.at[language].is_right_to_left;
}

/* What `reveal` counts. */
static size_t count_characters(const struct typesetter *setter, const struct wording *wording)
{
    if (wording->is_shaped)
        return wording->shaping.clusters.count;
    morf__reader reader;
    morf__read_from(&reader, font_at(setter, wording->font)->bytes, wording->text, NULL, 0);
    size_t count = 0;
    for (morf__read_character(&reader); reader.kind != MORF__KIND_END; count++)
        morf__read_character(&reader);
    return count;
}

static const struct buffer *clusters_of(const struct typesetter *setter, struct wording *wording)
{
    if (!wording->clusters.size)
        wording->clusters = store_shaped(setter->fonts.at[wording->font].cut, &wording->shaping);
    return &wording->clusters;
}

morf__text text_of_wording(const struct typesetter *setter, const struct subject *subject,
                           struct wording *wording, size_t language)
{
    morf__text text = subject->style;
    text.width = subject->widths ? subject->widths[language] : text.width;
    text.layout = morf__lay_shaped;
    text.font = font_at(setter, wording->font)->bytes;
    text.string = wording->is_shaped ? clusters_of(setter, wording)->bytes : wording->text;
    text.number = subject->text->source == TEXT_OF_PATTERN ? "0" : NULL;
    text.align =
        morf__text_align(text.align, is_mirrored(setter->checker->script, subject->text, language));
    return text;
}

/* For a subject whose style is fixed. */
static struct placement_report place(struct typesetter *setter, const struct subject *subject,
                                     struct wording *wording, size_t language)
{
    morf__text text = text_of_wording(setter, subject, wording, language);
    return store_placed(setter->checker->arena, &text, count_characters(setter, wording));
}

static void warn_of_fit(struct typesetter *setter, const struct subject *subject,
                        const struct wording *wording, const struct placement_report *report)
{
    struct diag *diag = setter->checker->diag;
    const struct object *object = subject->object;
    if (!wording->translation || !(report->was_cut || report->split_a_word) ||
        !is_first_report(setter, wording->translation->at, "fit"))
        return;
    diag_warning(diag, wording->translation->at,
                 report->was_cut ? "this does not fit in \"%s\", so it is cut short with \"…\""
                                 : "a word here is wider than \"%s\", so it is broken; a soft "
                                   "hyphen, U+00AD, can say where",
                 object->name);
    diag_note(diag, object->at, "its `width` and `lines` are those of this object");
}

/* Warns of the translations that do not fit, and says whether all the strings can be placed. */
static bool try_placing(struct typesetter *setter, const struct subject *subject)
{
    bool can_place = true;
    EACH (string, subject->strings) {
        for (size_t language = 0; language < language_count(setter->checker->script); language++) {
            struct wording *wording = wording_of(setter, string, *subject->fonts.at, language);
            if (!checker_spend(setter->checker, subject->object->at, wording->codes.count))
                return false;
            struct placement_report report = place(setter, subject, wording, language);
            warn_of_fit(setter, subject, wording, &report);
            can_place &= report.placed.size > 0;
        }
    }
    return can_place;
}

static size_t count_glyphs(const struct wording *wording)
{
    size_t count = 0;
    EACH (cluster, wording->shaping.clusters) {
        if (cluster->kind == MORF__KIND_SOFT_HYPHEN)
            count++;
        count += cluster->glyphs.count;
    }
    return wording->is_shaped ? count : wording->codes.count;
}

static size_t add_phrase(struct typesetter *setter, struct stored_phrase phrase)
{
    struct arena *arena = setter->checker->arena;
    struct script *script = setter->checker->script;
    struct buffer key = {.arena = arena};
    buffer_add(&key, phrase.text, strlen(phrase.text) + 1);
    if (phrase.bytes)
        buffer_add(&key, phrase.bytes, phrase.size);
    size_t index =
        map_intern(arena, &setter->known_phrases, key.bytes, key.size, script->phrases.count);
    if (index == script->phrases.count)
        *APPEND(arena, script->phrases) = phrase;
    return index;
}

static size_t phrase_of(struct typesetter *setter, const struct subject *subject,
                        struct wording *wording, size_t language)
{
    struct text *text = subject->text;
    struct buffer bytes = {0};
    size_t glyphs = count_glyphs(wording) + subject->may_cut;
    if (text->form == TEXT_PLACED) {
        struct placement_report report = place(setter, subject, wording, language);
        bytes = report.placed;
        glyphs = report.glyph_count;
    } else if (wording->is_shaped) {
        bytes = *clusters_of(setter, wording);
    }
    glyphs += text->source == TEXT_OF_PATTERN ? text->chars : 0;
    text->most_glyphs = glyphs > text->most_glyphs ? glyphs : text->most_glyphs;
    return add_phrase(setter, (struct stored_phrase){wording->text, (const uint8_t *)bytes.bytes,
                                                     bytes.size, NONE, language});
}

static void add_string(struct typesetter *setter, const char *written, const size_t *phrases)
{
    struct arena *arena = setter->checker->arena;
    struct script *script = setter->checker->script;
    size_t kin = map_intern_name(arena, &setter->twins, written, setter->twin_counts.count);
    if (kin == setter->twin_counts.count)
        (void)APPEND(arena, setter->twin_counts);
    for (size_t i = 0; phrases && i < language_count(script); i++) {
        if (script->phrases.at[phrases[i]].string == NONE)
            script->phrases.at[phrases[i]].string = script->strings.count;
    }
    *APPEND(arena, script->strings) =
        (struct string){written, setter->twin_counts.at[kin]++, phrases};
}

static bool uses_font(const struct subject *subject, size_t font)
{
    EACH (used, subject->fonts) {
        if (*used == font)
            return true;
    }
    return false;
}

/* Gives its place among the script's strings. */
static size_t store_string(struct typesetter *setter, const struct subject *subject,
                           const struct shown_string *string)
{
    struct arena *arena = setter->checker->arena;
    struct script *script = setter->checker->script;
    struct text *text = subject->text;
    bool is_stored = text->source != TEXT_OF_PROGRAM && text->source != TEXT_OF_NUMBER;
    size_t languages = language_count(script), rows = text->is_by_font ? setter->fonts.count : 1;
    size_t *phrases = NEW(arena, size_t, rows * languages);
    for (size_t i = 0; is_stored && i < rows * languages; i++) {
        size_t font = i / languages, language = i % languages;
        font = text->is_by_font && uses_font(subject, font) ? font : *subject->fonts.at;
        phrases[i] =
            phrase_of(setter, subject, wording_of(setter, string, font, language), language);
        text->is_translated |= phrases[i] != phrases[i - language];
    }
    struct buffer key = {.arena = arena};
    buffer_add(&key, string->text->text, strlen(string->text->text) + 1);
    buffer_add(&key, phrases, is_stored ? rows * languages * sizeof *phrases : 0);
    size_t first = script->strings.count;
    size_t index = map_intern(arena, &setter->known_strings, key.bytes, key.size, first);
    for (size_t row = 0; index == first && row < rows; row++)
        add_string(setter, string->text->text, is_stored ? phrases + row * languages : NULL);
    if (first <= MAX_NAMES && script->strings.count > MAX_NAMES)
        diag_error(setter->checker->diag, node_location(string->text),
                   "this is past the limit of 65,535 strings");
    return index;
}

/* Until now a mode's string has been its place among the checker's names. */
static void renumber_strings(struct typesetter *setter, struct subject *subject)
{
    struct checker *checker = setter->checker;
    struct map numbers = {0};
    EACH (string, subject->strings) {
        size_t index = store_string(setter, subject, string);
        if (string->is_pattern)
            subject->text->pattern = index;
        else
            map_intern_name(checker->arena, &numbers, string->text->text, index);
    }
    EACH (mode, subject->object->modes) {
        EACH (setting, mode->settings) {
            if (setting->channel != CHANNEL_STRING || setting->value < 0)
                continue;
            size_t index =
                map_find_name(&numbers, checker->strings.nodes.at[(size_t)setting->value]->text);
            setting->value = index == NONE ? -1 : (double)index;
        }
    }
}

static uint32_t size_in_utf8(uint32_t code)
{
    return 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

/* A buffer has room for any character of the text's fonts and of its own strings. */
static void size_buffer(struct typesetter *setter, const struct subject *subject)
{
    uint32_t highest = 0;
    EACH (font, subject->fonts) {
        EACH (glyph, font_at(setter, *font)->glyphs)
            highest = glyph->code > highest ? glyph->code : highest;
    }
    EACH (string, subject->strings) {
        code_list codes = codes_of(setter->checker->arena, string->text->text);
        EACH (code, codes)
            highest = *code > highest ? *code : highest;
    }
    subject->text->char_size = size_in_utf8(highest);
}

static void note_fonts(struct typesetter *setter, const struct subject *subject)
{
    struct text *text = subject->text;
    bool is_outlined = false;
    EACH (font, subject->fonts) {
        const int *header = font_at(setter, *font)->header;
        is_outlined |= header[MORF__FONT_OUTLINED] != 0;
        text->largest_glyph = (int)fmax(text->largest_glyph, header[MORF__FONT_LARGEST]);
        text->line_height = subject->fonts.count == 1 ? header[MORF__FONT_LINE_HEIGHT] : 0;
    }
    text->most_glyphs <<= is_outlined;
    /* So that `rest` is the font's own leading, and can be morphed to. */
    EACH (mode, subject->object->modes) {
        EACH (setting, mode->settings) {
            if (setting->channel == CHANNEL_LEADING && setting->value == 0)
                setting->value = text->line_height;
        }
    }
}

static void keep_kerning(struct typesetter *setter, const struct subject *subject)
{
    EACH (string, subject->strings) {
        EACH (font, subject->fonts) {
            for (size_t i = 0; i < language_count(setter->checker->script); i++)
                want_wording_pairs(setter, wording_of(setter, string, *font, i), true);
        }
    }
}

void store_strings(struct typesetter *setter, struct subject *subject)
{
    struct text *text = subject->text;
    /* A text with `chars` that needs nothing more shares the layout of those that are set. */
    bool wants_placing =
        text->source == TEXT_OF_SCRIPT && (!subject->object->chars || text->form != TEXT_PLAIN);
    bool is_checked = setter->checker->script->languages.count > 0;
    if (subject->is_fixed && (wants_placing || is_checked) && try_placing(setter, subject) &&
        wants_placing)
        text->form = TEXT_PLACED;
    else if (!text_has_setter(text))
        keep_kerning(setter, subject);
    text->is_by_font = text->form == TEXT_SHAPED && subject->fonts.count > 1;
    text->is_translated = text->is_mirrored;
    text->most_glyphs = text->source == TEXT_OF_SCRIPT ? 0 : text->chars + subject->may_cut;
    text->char_size = 1;
    if (text_has_setter(text))
        size_buffer(setter, subject);
    renumber_strings(setter, subject);
    note_fonts(setter, subject);
}
