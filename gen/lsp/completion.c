/* The parser says which tokens can follow the text before the cursor, and the transcript says what
 * a name there would be the name of. */
#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "base/input.h"
#include "lsp/answers.h"

enum { KIND_KEYWORD = 14, KIND_FILE = 17, KIND_FOLDER = 19, MAX_CULPRITS = 8 };

struct completer {
    const struct query *query;
    const struct token *previous; /* the token before what is being typed, or NULL */
    struct location typed;        /* what a choice replaces */
    bool is_quoted;               /* an opening quote comes before that */
    bool lacks_quote;             /* and no closing one after it */
    struct map offered;
    json_t *items;
};

/* Gives the item, or NULL if there is one like it already. */
static json_t *offer(struct completer *completer, const char *label, const char *text, int kind,
                     const char *detail)
{
    const struct query *query = completer->query;
    size_t count = completer->offered.count;
    if (map_intern_name(query->arena, &completer->offered, text, count) != count)
        return NULL;
    json_t *item = json_pack(
        "{sssiss*s{soss}}", "label", label, "kind", kind, "detail", detail, "textEdit", "range",
        range_of(query->documents, query->document, completer->typed), "newText", text);
    return json_array_append_new(completer->items, item) == 0 ? item : NULL;
}

static bool is_word_byte(char byte)
{
    return isalnum((uint8_t)byte) || byte == '_' || (uint8_t)byte >= 0x80;
}

static bool can_be_bare(const char *name)
{
    const char *end = name;
    while (isalnum((uint8_t)*end) || *end == '_')
        end++;
    return !*end && !isdigit((uint8_t)*name);
}

static void offer_name(struct completer *completer, enum role role, const char *name)
{
    bool is_bare = role == ROLE_MODE && can_be_bare(name);
    const char *before = completer->is_quoted || is_bare ? "" : "\"";
    const char *after = completer->lacks_quote ? "\"" : before;
    if (name[0])
        offer(completer, name, arena_printf(completer->query->arena, "%s%s%s", before, name, after),
              ROLES[role].completion_kind, ROLES[role].noun);
}

/* The checker also knows the names that loops, instances and art files make. */
static void offer_made_names(struct completer *completer, enum role role, const char *noun)
{
    const char *name;
    json_t *unused;
    json_object_foreach(json_object_get(completer->query->project->names, noun), name, unused)
        offer_name(completer, role, name);
}

static void offer_names(struct completer *completer, enum role role)
{
    const struct query *query = completer->query;
    const struct token *previous = completer->previous;
    const struct symbol *object = role == ROLE_MODE ? object_of(query, previous->subject) : NULL;
    EACH_SYMBOL(symbol, query)
    {
        const struct token *name = (*symbol)->name;
        if ((*symbol)->role == role && name != previous + 1 && name->node.kind == TOK_NAME &&
            (role == ROLE_MODE || !strstr(name->node.text, "${")) &&
            distance_to(query, previous, object, *symbol) >= 0)
            offer_name(completer, role, name->node.text);
    }
    if (object && (object->has_body || object->first->node.kind == TOK_USE))
        offer_name(completer, role, "rest");
    if (role != ROLE_MODE)
        offer_made_names(completer, role, ROLES[role].noun);
    if (role == ROLE_ACTION)
        offer_made_names(completer, role, "loaded action");
}

static void offer_constants(struct completer *completer, const char *before, const char *after)
{
    const struct query *query = completer->query;
    EACH_SYMBOL(symbol, query)
    {
        if ((*symbol)->role != ROLE_CONSTANT ||
            distance_to(query, completer->previous, NULL, *symbol) < 0)
            continue;
        const char *label = arena_printf(query->arena, "%s%s", before, (*symbol)->name->node.text);
        offer(completer, label, arena_printf(query->arena, "%s%s", label, after),
              ROLES[ROLE_CONSTANT].completion_kind,
              is_parameter(*symbol) ? "parameter" : "constant");
    }
}

static void offer_parameters(struct completer *completer)
{
    const struct symbol *component = component_of(completer->query, completer->previous->subject);
    if (!component)
        return;
    EACH (symbol, component->transcript->symbols) {
        if ((*symbol)->parent == component && is_parameter(*symbol))
            offer(completer, (*symbol)->name->node.text, (*symbol)->name->node.text,
                  ROLES[ROLE_CONSTANT].completion_kind, "parameter");
    }
}

/* Those in the folder that has been typed so far. */
static void offer_files(struct completer *completer)
{
    struct arena *arena = completer->query->arena;
    const struct source *source = completer->query->transcript->source;
    const char *typed = arena_copy(arena, source->text + completer->typed.offset,
                                   completer->query->offset - completer->typed.offset);
    const char *written = path_beside(arena, typed, "");
    const char *folder = path_beside(arena, source->path, written);
    bool wants_script = completer->previous->node.kind == TOK_INCLUDE;
    completer->typed.offset += (uint32_t)strlen(written);
    completer->typed.length -= (uint32_t)strlen(written);
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        const char *name = arena_printf(arena, "%s", entry->d_name), *ending = strrchr(name, '.');
        struct stat status;
        if (name[0] == '.' || strchr(name, '"') ||
            stat(arena_printf(arena, "%s%s", folder, name), &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            offer(completer, name, arena_printf(arena, "%s/", name), KIND_FOLDER, NULL);
        else if (wants_script == (ending && !strcmp(ending, ".morf")))
            offer(completer, name,
                  arena_printf(arena, "%s%s", name, completer->lacks_quote ? "\"" : ""), KIND_FILE,
                  NULL);
    }
    if (entries)
        closedir(entries);
}

static void offer_undeclared_textures(struct completer *completer)
{
    DIR *entries = opendir(texture_folder(completer->query));
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        const char *name = entry->d_name, *ending = strrchr(name, '.');
        if (ending && !strcmp(ending, ".png") && !strchr(name, '"'))
            offer_name(completer, ROLE_TEXTURE,
                       arena_copy(completer->query->arena, name, (size_t)(ending - name)));
    }
    if (entries)
        closedir(entries);
}

static void offer_for_role(struct completer *completer)
{
    if (!completer->previous)
        return;
    enum role role = role_after(completer->query, completer->previous);
    if (role == ROLE_STATE) {
        offer_names(completer, ROLE_INPUT);
        offer_names(completer, ROLE_OBJECT);
    } else if (role == ROLE_PATH && completer->is_quoted) {
        offer_files(completer);
    } else if (ROLES[role].noun) {
        offer_names(completer, role);
    }
    if (role == ROLE_TEXTURE)
        offer_undeclared_textures(completer);
}

/* Just after a syntax error the parser expects nothing, so the token at fault is blanked out. */
static const bool *expected_tokens(const struct query *query, size_t size)
{
    char *text = arena_copy(query->arena, query->transcript->source->text, size);
    const struct token_log *log =
        transcript_parse(query->arena, query->transcript, text, size, true);
    for (int i = 0; i < MAX_CULPRITS && !log->has_answer && log->culprit.length; i++) {
        memset(text + log->culprit.offset, ' ', log->culprit.length);
        log = transcript_parse(query->arena, query->transcript, text, size, true);
    }
    return log->expected;
}

static void offer_words(struct completer *completer)
{
    const bool *expected = expected_tokens(completer->query, completer->typed.offset);
    bool is_in_sum = completer->previous && completer->previous->leaves_sum_open;
    if (expected[TOK_NAME])
        offer_for_role(completer);
    if (expected[TOK_IDENTIFIER] && !is_in_sum && completer->previous &&
        completer->previous->next_role != ROLE_NEW)
        offer_parameters(completer);
    if (expected[TOK_CONSTANT] && (is_in_sum || !expected[TOK_NAME] || expected[TOK_BRACE]))
        offer_constants(completer, is_in_sum ? "" : "$", "");
    for (script_token_kind_t kind = TOK_FIRST_KEYWORD; kind < TOK_COUNT; kind++) {
        if (expected[kind])
            json_object_set_new(
                offer(completer, token_name(kind), token_name(kind), KIND_KEYWORD, NULL),
                "documentation",
                json_pack("{ssss}", "kind", "markdown", "value", keyword_help(kind)));
    }
}

/* Between two tokens there is nothing but spaces and comments. */
static bool ends_in_comment(const char *text, const char *end)
{
    while (text < end) {
        const char *after = text + 1;
        if (text[0] == '/' && text[1] == '*') {
            after = strstr(text + 2, "*/");
            if (!after || (after += 2) > end)
                return true;
        } else if (text[0] == '#' || text[0] == '/') {
            after = text + strcspn(text, "\r\n");
            if (after >= end)
                return true;
        }
        text = after;
    }
    return false;
}

static void complete_in_quotes(struct completer *completer, const struct token *token)
{
    const struct query *query = completer->query;
    const char *text = query->transcript->source->text;
    uint32_t start = query->offset;
    while (is_word_byte(text[start - 1]))
        start--;
    if (text[start - 1] == '{' && text[start - 2] == '$') {
        completer->typed.offset = start;
        completer->typed.length = query->offset - start;
        offer_constants(completer, "", text[query->offset] == '}' ? "" : "}");
        return;
    }
    completer->is_quoted = true;
    completer->lacks_quote = token->node.kind == TOK_OPEN_QUOTE;
    completer->typed.offset = token->node.offset + 1;
    completer->typed.length =
        completer->lacks_quote ? query->offset - completer->typed.offset : token->node.length - 2;
    offer_for_role(completer);
}

json_t *answer_completion(const struct query *query)
{
    const struct transcript *transcript = query->transcript;
    const char *text = transcript->source->text;
    const struct token *token = token_before(transcript, query->offset);
    struct completer completer = {.query = query, .previous = token, .items = json_array()};
    uint32_t end = token ? token->node.offset + token->node.length : 0;
    if (query->offset > transcript->source->size ||
        (token && token->node.kind == TOK_OPEN_COMMENT) ||
        ends_in_comment(text + end, text + query->offset))
        return completer.items;

    completer.typed = (struct location){transcript->source, .line = 1, .offset = query->offset};
    for (uint32_t i = 0; i < query->offset; i++)
        completer.typed.line += ends_line(text + i);
    char first = *(token ? text + token->node.offset : " ");
    bool is_in_quotes = first == '"' && query->offset < end + (token->node.kind == TOK_OPEN_QUOTE);
    bool is_in_word = query->offset <= end &&
                      (is_word_byte(first) || (first == '$' && token->node.kind != TOK_EXPRESSION));
    if (token && (is_in_quotes || is_in_word)) {
        completer.previous = token_before(transcript, token->node.offset);
        completer.typed.offset = token->node.offset;
        completer.typed.length = query->offset - token->node.offset;
    }
    if (is_in_quotes)
        complete_in_quotes(&completer, token);
    else if (is_in_word && first == '$')
        offer_constants(&completer, "$", "");
    else if (first != '"' || query->offset > end)
        offer_words(&completer);
    return completer.items;
}
