/* Go to definition, hover and the outline. */
#include <string.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "lsp/answers.h"

enum { MAX_QUOTED = 200 };

static json_t *start_of_file(const struct query *query, const char *path)
{
    const char *key = file_key(query->arena, path);
    struct stat status;
    if (!document_by_key(query->documents, key) &&
        (stat(key, &status) != 0 || !S_ISREG(status.st_mode)))
        return json_null();
    return json_pack("{ssso}", "uri", uri_of_key(query->arena, query->documents, key), "range",
                     range_of(query->documents, NULL, (struct location){0}));
}

json_t *answer_definition(const struct query *query)
{
    struct mention mention;
    if (!mention_at(query, &mention))
        return json_null();
    if (mention.role == ROLE_PATH)
        return start_of_file(query,
                             transcript_path(query->arena, mention.transcript, mention.token));
    const struct symbol *symbol = declaration_of(query, &mention);
    if (symbol)
        return analysis_location(query->analysis, node_location(&symbol->name->node));
    /* Such as a frame of an atlas, or `index`. */
    const struct link *link = next_link(query, &mention, NULL);
    if (link)
        return analysis_location(query->analysis, link->declaration);
    if (mention.role != ROLE_TEXTURE)
        return json_null();
    return start_of_file(
        query, arena_printf(query->arena, "%s%s.png", texture_folder(query), mention.name));
}

/* What a declaration has on its first line, up to any block. */
static const char *heading_of(struct arena *arena, const struct symbol *symbol)
{
    const struct token *last = symbol->first;
    const struct token *end = is_parameter(symbol) ? symbol->parent->last : symbol->last;
    int depth = 0;
    for (const struct token *next = last + 1; next <= end; last = next++) {
        script_token_kind_t kind = next->node.kind;
        bool is_body = kind == TOK_BRACE && next->block == symbol && symbol->role == ROLE_OBJECT;
        bool ends_parameter =
            is_parameter(symbol) && !depth && (kind == TOK_COMMA || kind == TOK_CLOSE);
        if (next->node.line != last->node.line || is_body || ends_parameter ||
            next->node.offset + next->node.length - symbol->first->node.offset > MAX_QUOTED)
            break;
        depth += kind == TOK_EXPRESSION || kind == TOK_PAREN || kind == TOK_BRACE;
        depth -= kind == TOK_CLOSE || kind == TOK_CLOSE_BRACE;
    }
    uint32_t start = symbol->first->node.offset;
    return arena_copy(arena, symbol->transcript->source->text + start,
                      last->node.offset + last->node.length - start);
}

static void put_values(struct buffer *out, const struct query *query, const struct mention *mention)
{
    const struct link *link = next_link(query, mention, NULL);
    if (!link || !link->value_count)
        return;
    buffer_printf(out, "%s$%s = ", out->size ? "\n" : "", mention->name);
    for (size_t i = 0; i < link->value_count; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", i < MAX_VALUES ? link->values[i] : "...");
}

/* In a fence that is longer than any run of backticks in the code. */
static const char *fenced(struct arena *arena, const char *code)
{
    const char *fence = "```";
    while (strstr(code, fence))
        fence = arena_printf(arena, "%s%s", fence, fence);
    return arena_printf(arena, "%smorf\n%s\n%s", fence, code, fence);
}

json_t *answer_hover(const struct query *query)
{
    struct mention mention;
    if (!mention_at(query, &mention))
        return json_null();
    const struct symbol *symbol = declaration_of(query, &mention);
    struct buffer code = {.arena = query->arena};
    if (symbol)
        buffer_puts(&code, heading_of(query->arena, symbol));
    put_values(&code, query, &mention);
    const char *text = code.size ? fenced(query->arena, buffer_text(&code))
                                 : keyword_help(mention.token->node.kind);
    if (!text)
        return json_null();
    return json_pack("{s{ssss}so}", "contents", "kind", "markdown", "value", text, "range",
                     range_of(query->documents, query->document, mention.at));
}

/* A block that declares nothing is listed under the object that it is about. */
static enum role outline_role(const struct symbol *symbol)
{
    script_token_kind_t word = symbol->first->node.kind;
    if (!symbol->name || word == TOK_FOR || symbol->role >= ROLE_SIGNAL ||
        (symbol->role == ROLE_INPUT && word != TOK_INPUT))
        return ROLE_NONE;
    return symbol->role ? symbol->role : ROLE_OBJECT;
}

static json_t *outline_entry(const struct query *query, const struct symbol *symbol)
{
    const struct node *name = &symbol->name->node;
    const char *shown =
        arena_printf(query->arena, "%s%s", name->kind == TOK_CONSTANT ? "$" : "", name->text);
    script_token_kind_t word = symbol->first->node.kind, kind = symbol->name[1].node.kind;
    const char *detail = is_parameter(symbol)                           ? "parameter"
                         : word == TOK_OBJ && kind >= TOK_FIRST_KEYWORD ? token_name(kind)
                                                                        : token_name(word);
    /* Editors refuse a name that is blank. */
    return json_pack("{sssssisosos[]}", "name", shown[strspn(shown, " \t")] ? shown : "\"\"",
                     "detail", detail, "kind", ROLES[outline_role(symbol)].symbol_kind, "range",
                     range_of(query->documents, query->document, symbol_location(symbol)),
                     "selectionRange",
                     range_of(query->documents, query->document, node_location(name)), "children");
}

/* Adds the symbols from `index` on that lie within `outer`, and gives the index after them. */
static size_t list_within(const struct query *query, const struct symbol *outer, size_t index,
                          json_t *list)
{
    while (index < query->transcript->symbols.count) {
        const struct symbol *symbol = query->transcript->symbols.at[index], *block = symbol->parent;
        while (block && block != outer)
            block = block->parent;
        if (block != outer)
            break;
        index++;
        if (outline_role(symbol)) {
            json_t *entry = outline_entry(query, symbol);
            index = list_within(query, symbol, index, json_object_get(entry, "children"));
            json_array_append_new(list, entry);
        }
    }
    return index;
}

json_t *answer_outline(const struct query *query)
{
    json_t *list = json_array();
    list_within(query, NULL, 0, list);
    return list;
}
