/* `language` declarations, their catalogues, and the input that chooses among them. */
#include <string.h>
#include <utf8proc.h>

#include "art/folder.h"
#include "check/texts.h"

enum { MAX_LANGUAGES = 256 };

void declare_language_input(struct checker *checker)
{
    if (!checker->languages.nodes.count ||
        map_find_name(&checker->inputs.indices, LANGUAGE_INPUT) != NONE)
        return;
    struct node *name = NEW(checker->arena, struct node, 1);
    *name = *checker->languages.nodes.at[0];
    name->text = LANGUAGE_INPUT;
    name->next = NULL;
    names_declare(checker->diag, &checker->inputs, name);
}

void limit_language_input(struct checker *checker, struct input *input)
{
    int32_t last = (int32_t)checker->languages.nodes.count - 1;
    if (last < 0 || strcmp(input->name, LANGUAGE_INPUT) != 0)
        return;
    bool is_free = !input->wraps && input->low == INT32_MIN && input->high == INT32_MAX;
    if (!is_free && (input->low < 0 || input->high > last))
        diag_error(checker->diag, input->at,
                   "this input chooses among the languages, so its values are from 0 to %d",
                   (int)last);
    if (is_free) {
        input->wraps = true;
        input->low = 0;
        input->high = last;
    }
}

static const struct catalogue *read_catalogue(struct checker *checker, const struct node *path)
{
    struct folders folders = {0};
    const char *written = check_path(checker, path);
    const char *found = folder_find(checker->diag, &folders, written);
    struct catalogue *catalogue = NEW(checker->arena, struct catalogue, 1);
    struct input_file file;
    return input_read(checker->diag, node_location(path), found ? found : written,
                      MAX_CATALOGUE_SIZE, &file) &&
                   catalogue_read(checker->diag, file, catalogue)
               ? catalogue
               : NULL;
}

static bool is_language_code(const char *code)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t length = strspn(code, letters);
    return length >= 2 && length <= 3 && strchr("-_@.", code[length]);
}

void check_languages(struct checker *checker)
{
    size_t count = checker->languages.nodes.count;
    if (count > MAX_LANGUAGES) {
        diag_error(checker->diag, node_location(checker->languages.nodes.at[MAX_LANGUAGES]),
                   "this is past the limit of %d languages", MAX_LANGUAGES);
        checker->too_large = true;
        return;
    }
    checker->catalogues = NEW(checker->arena, const struct catalogue *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct node *code = checker->languages.nodes.at[i];
        *APPEND(checker->arena, checker->script->languages) =
            (struct language){code->text, is_right_to_left(code->text)};
        if (!is_language_code(code->text))
            diag_warning(checker->diag, node_location(code),
                         "this is no language code, such as \"ar\" or \"pt-BR\", so its text will "
                         "run from left to right");
        if (code->next && !checker->lists_strings)
            checker->catalogues[i] = read_catalogue(checker, code->next);
    }
}

static bool has_letters(const char *text)
{
    for (const uint8_t *next = (const uint8_t *)text; *next;) {
        utf8proc_category_t category =
            utf8proc_category((utf8proc_int32_t)morf__take_character(&next));
        if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
            return true;
    }
    return false;
}

static bool has_one_hole(const char *text)
{
    const char *hole = strstr(text, "{}");
    return hole && !strstr(hole + 1, "{}");
}

void check_pattern(struct checker *checker, size_t object, const struct node *pattern)
{
    if (has_one_hole(pattern->text))
        *APPEND(checker->arena, checker->facts[object].strings) =
            (struct shown_string){pattern, NONE, .is_pattern = true};
    else
        diag_error(checker->diag, node_location(pattern),
                   "this must have {} once, where the number goes");
}

void list_messages(struct checker *checker)
{
    struct script *script = checker->script;
    struct map known = {0}, places = {0};
    for (size_t i = 0; i < script->objects.count; i++) {
        EACH (string, checker->facts[i].strings) {
            const char *text = string->text->text;
            if (!string->is_pattern && !has_letters(text))
                continue;
            size_t index = map_intern_name(checker->arena, &known, text, script->messages.count);
            if (index == script->messages.count)
                APPEND(checker->arena, script->messages)->text = text;
            struct message *message = &script->messages.at[index];
            struct location at = node_location(string->text);
            message->has_number |= string->is_pattern;
            const char *place = arena_printf(checker->arena, "%zu %u %s", index, (unsigned)at.line,
                                             at.source->name);
            size_t next = places.count;
            if (map_intern_name(checker->arena, &places, place, next) == next)
                *APPEND(checker->arena, message->places) = at;
        }
    }
}

const struct translation *translate(struct typesetter *setter, const struct shown_string *string,
                                    size_t language)
{
    struct checker *checker = setter->checker;
    const struct catalogue *catalogue = checker->catalogues[language];
    const char *text = string->text->text;
    if (!catalogue)
        return NULL;
    const struct translation *found = catalogue_find(catalogue, text);
    if (found && *found->text && !found->is_fuzzy) {
        if (!string->is_pattern || has_one_hole(found->text))
            return found;
        if (is_first_report(setter, found->at, "hole")) {
            diag_error(checker->diag, found->at,
                       "this translation must have {} once, where the number goes");
            diag_note(checker->diag, node_location(string->text), "it translates this");
        }
        return NULL;
    }
    const struct node *code = checker->languages.nodes.at[language];
    if (!has_letters(text) || !is_first_report(setter, node_location(code), text))
        return NULL;
    diag_warning(checker->diag, node_location(string->text),
                 "\"%s\" has %s translation of this, so it stays as written in \"%s\"",
                 code->next->text, found && *found->text ? "only a fuzzy" : "no", code->text);
    if (found)
        diag_note(checker->diag, found->at, "its entry is here");
    return NULL;
}
