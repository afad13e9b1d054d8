/* The script's strings in each language and font: translated, and shaped if they need it. */
#include <string.h>

#include "check/texts.h"

/* Lengths along a line must stay within 32 bits. */
enum { MAX_CHARACTERS = 8192 };

static const char DIGITS[] = "0123456789-.";

static struct location place_of(const struct shown_string *string, const struct wording *wording)
{
    return wording->translation ? wording->translation->at : node_location(string->text);
}

static const char *with_number_code(struct arena *arena, const char *pattern)
{
    const char *hole = strstr(pattern, "{}");
    return arena_printf(arena, "%.*s%c%s", (int)(hole - pattern), pattern, MORF__CODE_NUMBER,
                        hole + 2);
}

/* A translator's file may have CR LF inside a text, and no text may hold the number's code. */
static const char *tidied(struct arena *arena, const char *text)
{
    char *copy = arena_copy(arena, text, strlen(text)), *to = copy;
    for (; *text; text++) {
        if (*text != MORF__CODE_NUMBER && !(text[0] == '\r' && text[1] == '\n'))
            *to++ = *text;
    }
    *to = '\0';
    return copy;
}

static void want_glyphs(struct typesetter *setter, struct wording *wording, size_t language)
{
    const struct script *script = setter->checker->script;
    struct font_cut *cut = setter->fonts.at[wording->font].cut;
    if (script->languages.count) {
        wording->shaping = shape_text(cut, wording->codes, script->languages.at[language].code);
        wording->is_shaped = !is_shaping_idle(cut, wording->codes, &wording->shaping);
    }
    if (wording->is_shaped)
        return;
    EACH (code, wording->codes)
        font_want_shown(cut, *code);
    want_wording_pairs(setter, wording, false);
}

struct wording *wording_of(struct typesetter *setter, const struct shown_string *string,
                           size_t font, size_t language)
{
    struct checker *checker = setter->checker;
    const char *written = string->text->text;
    const char *key =
        arena_printf(checker->arena, "%zu %zu %d %s", font, language, string->is_pattern, written);
    size_t index =
        map_intern_name(checker->arena, &setter->known_wordings, key, setter->wordings.count);
    if (index < setter->wordings.count)
        return setter->wordings.at[index];

    struct wording *wording = NEW(checker->arena, struct wording, 1);
    *APPEND(checker->arena, setter->wordings) = wording;
    wording->font = font;
    wording->translation = translate(setter, string, language);
    const char *text =
        tidied(checker->arena, wording->translation ? wording->translation->text : written);
    wording->text = string->is_pattern ? with_number_code(checker->arena, text) : text;
    wording->codes = codes_of(checker->arena, wording->text);
    struct location at = place_of(string, wording);
    if (wording->codes.count > MAX_CHARACTERS && is_first_report(setter, at, "length"))
        diag_error(checker->diag, at, "this string has %zu characters; the limit is 8,192",
                   wording->codes.count);
    if (wording->codes.count <= MAX_CHARACTERS && checker_spend(checker, at, wording->codes.count))
        want_glyphs(setter, wording, language);
    return wording;
}

/* The glyphs that may stand for a character: any digit, for the number. Gives how many. */
static size_t glyphs_for(struct font_cut *cut, uint32_t code, size_t glyphs[])
{
    if (code != MORF__CODE_NUMBER) {
        glyphs[0] = font_want_shown(cut, code);
        return glyphs[0] != NONE;
    }
    for (size_t i = 0; DIGITS[i]; i++)
        glyphs[i] = font_want_shown(cut, (uint32_t)DIGITS[i]);
    return strlen(DIGITS);
}

static void want_pairs(struct font_cut *cut, code_list codes, bool is_live)
{
    size_t before[sizeof DIGITS], glyphs[sizeof DIGITS], before_count = 0;
    EACH (code, codes) {
        size_t count = glyphs_for(cut, *code, glyphs);
        for (size_t i = 0; i < before_count * count; i++)
            font_want_pair(cut, before[i / count], glyphs[i % count], is_live);
        if (count || *code == '\n') {
            memcpy(before, glyphs, count * sizeof *glyphs);
            before_count = count;
        }
    }
}

void want_wording_pairs(struct typesetter *setter, const struct wording *wording, bool is_live)
{
    if (!wording->is_shaped)
        want_pairs(setter->fonts.at[wording->font].cut, wording->codes, is_live);
}

void want_digits(struct font_cut *cut, bool is_signed)
{
    for (const char *first = DIGITS; *first; first++) {
        if (is_signed || *first != '-')
            font_want_shown(cut, (uint32_t)*first);
    }
    for (const char *first = DIGITS; *first; first++) {
        for (const char *second = DIGITS; *second; second++) {
            if (is_signed || (*first != '-' && *second != '-'))
                font_want_pair(cut, font_want_shown(cut, (uint32_t)*first),
                               font_want_shown(cut, (uint32_t)*second), true);
        }
    }
}

static void warn_of_shaping(struct typesetter *setter, const struct subject *subject,
                            const struct wording *wording, struct location at)
{
    struct diag *diag = setter->checker->diag;
    if (wording->shaping.unformed && is_first_report(setter, at, "forms"))
        diag_warning(diag, at,
                     "the file that gives \"%s\" U+%04X has no rules for joining or ordering such "
                     "letters, so they will come out wrong; use an OpenType font for this script",
                     setter->fonts.at[wording->font].name->text,
                     (unsigned)wording->shaping.unformed);
    if (wording->shaping.has_joins && subject->style.spacing > 0 &&
        is_first_report(setter, at, "joins"))
        diag_warning(diag, at, "these letters join, so the `spacing` of \"%s\" leaves gaps in them",
                     subject->object->name);
}

void warn_of_wording(struct typesetter *setter, const struct subject *subject,
                     const struct shown_string *string, size_t language)
{
    struct checker *checker = setter->checker;
    const struct wording *wording = wording_of(setter, string, subject->fonts.at[0], language);
    struct location at = place_of(string, wording);
    if (string->font == NONE)
        warn_of_missing_glyph(setter, subject->fonts.at, subject->fonts.count, wording->codes, at);
    else
        warn_of_missing_glyph(setter, &string->font, 1, wording->codes, at);
    if (checker->script->languages.count) {
        size_t font = string->font == NONE ? subject->fonts.at[0] : string->font;
        warn_of_shaping(setter, subject, wording_of(setter, string, font, language), at);
        return;
    }
    EACH (code, wording->codes) {
        if (!needs_shaping(*code))
            continue;
        if (is_first_report(setter, at, "shaping"))
            diag_warning(checker->diag, at,
                         "U+%04X needs shaping, and will come out wrong; declare the script's "
                         "language, as in `language \"ar\"`, to have its strings shaped",
                         (unsigned)*code);
        return;
    }
}
