/* Gives what instances declare, and the layers, signals and calls that they write, their full
 * names. Other names stay as they were written, to be looked up from their scopes. */
#include <string.h>

#include "base/buffer.h"
#include "parse/passes.h"
#include "parse/scope.h"

struct namer {
    struct diag *diag;
    struct tree *tree;
    struct map rows, patterns;
};

static size_t number_of(struct namer *namer, struct map *known, const struct buffer *key)
{
    return map_intern(namer->diag->arena, known, key->bytes, key->size, known->count);
}

static size_t row_of(struct namer *namer, enum member_kind kind, const struct member *member)
{
    struct buffer key = {.arena = namer->diag->arena};
    buffer_printf(&key, "%d", (int)kind);
    for (; member; member = member->owner)
        buffer_printf(&key, "\n%u %d %s", (unsigned)member->count, member->is_indexed,
                      member->word);
    return number_of(namer, &namer->rows, &key);
}

static size_t depth_of(const struct member *member)
{
    return member ? 1 + depth_of(member->owner) : 0;
}

/* A signal may also be named from outside its instance, where its parts are not known. */
static void keep_member(struct namer *namer, enum member_kind kind, struct member member)
{
    struct arena *arena = namer->diag->arena;
    struct members *members = &namer->tree->members[kind];
    size_t index = map_intern_name(arena, &members->indices, member.name, members->all.count);
    if (index == members->all.count)
        *APPEND(arena, members->all) = NEW(arena, struct member, 1);
    else if (depth_of(&member) <= depth_of(members->all.at[index]))
        return;
    member.row = row_of(namer, kind, &member);
    *members->all.at[index] = member;
}

static void give_full_name(struct namer *namer, enum member_kind kind, struct node *name)
{
    struct arena *arena = namer->diag->arena;
    const struct scope *scope = name && name->kind == TOK_NAME ? name->origin->scope : NULL;
    if (!scope)
        return;
    if (!name->text[0] && kind <= MEMBER_INPUT)
        diag_error(namer->diag, node_location(name), "a name cannot be empty");
    struct member member = scope_member(arena, scope, kind, name->text);
    if (!tree_grow(namer->diag, namer->tree, name, (double)strlen(member.name)))
        return;
    struct buffer key = {.arena = arena};
    buffer_printf(&key, "%zu %p %u", scope->number, (const void *)name->origin->source,
                  (unsigned)name->offset);
    member.pattern = number_of(namer, &namer->patterns, &key);
    member.component = scope->component ? scope->component->name : NULL;
    member.written = name->text;
    member.at = node_location(name);
    if (kind == MEMBER_OBJECT || member.owner || member.is_indexed)
        keep_member(namer, kind, member);
    name->text = member.name;
    name->origin = origin_in_scope(arena, name->origin, NULL);
}

static bool is_hopeless(const struct namer *namer)
{
    return namer->tree->size > MAX_SCRIPT_SIZE || diag_is_full(namer->diag);
}

static bool scrolls(const struct node *object)
{
    const struct node *body = object->children;
    while (body->next)
        body = body->next;
    const struct node *line = body->kind == TOK_BODY ? body->children : NULL;
    while (line && line->kind != TOK_SCROLL)
        line = line->next;
    return line != NULL;
}

/* A window that scrolls declares an input with its own name. */
static void name_object(struct namer *namer, struct node *object)
{
    give_full_name(namer, MEMBER_OBJECT, object->children);
    const struct member *member =
        member_named(&namer->tree->members[MEMBER_OBJECT], object->children->text);
    if (member && scrolls(object))
        keep_member(namer, MEMBER_INPUT, *member);
}

static void name_within(struct namer *namer, struct node *node)
{
    if (node->kind == TOK_OBJ)
        name_object(namer, node);
    else if (node->kind == TOK_SIGNAL)
        give_full_name(namer, MEMBER_SIGNAL, node->children);
    else if (node->kind == TOK_CALL)
        give_full_name(namer, MEMBER_CALL, node->children);
    else if (node->kind == TOK_LAYER)
        give_full_name(namer, MEMBER_LAYER, node->children);
    struct node *child = node_has_children(node) ? node->children : NULL;
    for (; child && !is_hopeless(namer); child = child->next)
        name_within(namer, child);
}

/* An instance has its own `main` too. */
static void name_main_layer(struct namer *namer, struct node *action)
{
    struct node *name = action->children;
    for (const struct node *option = name->next; option; option = option->next) {
        if (option->kind == TOK_LAYER || option->kind == TOK_LOADED)
            return;
    }
    struct node *layer = node_new(namer->diag->arena, namer->tree);
    struct node *word = node_new(namer->diag->arena, namer->tree);
    *word = *layer = *action;
    word->kind = TOK_NAME;
    word->text = "main";
    word->next = NULL;
    layer->kind = TOK_LAYER;
    layer->children = word;
    layer->next = name->next;
    name->next = layer;
}

/* A name that `index` went into is missing from the other instances. */
static void check_rows(struct namer *namer, enum member_kind kind)
{
    const struct members *members = &namer->tree->members[kind];
    size_t *counts = NEW(namer->diag->arena, size_t, namer->rows.count);
    EACH (member, members->all)
        counts[(*member)->row]++;
    EACH (member, members->all) {
        if (counts[(*member)->row] >= (*member)->count)
            continue;
        diag_error(namer->diag, (*member)->at,
                   "`index` cannot change a name, and need not: the full name \"%s\" has the index",
                   (*member)->name);
        return;
    }
}

static void note_twins(struct namer *namer, const struct members *members)
{
    size_t *counts = NEW(namer->diag->arena, size_t, namer->patterns.count);
    EACH (member, members->all)
        counts[(*member)->pattern]++;
    EACH (member, members->all)
        (*member)->has_twins = counts[(*member)->pattern] > 1;
}

bool name_members(struct diag *diag, struct tree *tree)
{
    struct namer namer = {.diag = diag, .tree = tree};
    size_t errors = diag->errors;
    for (struct node *node = tree->statements; node && !is_hopeless(&namer); node = node->next) {
        if (node->kind == TOK_ACTION && node->origin->scope)
            name_main_layer(&namer, node);
        if (node->kind == TOK_ACTION || node->kind == TOK_INPUT)
            give_full_name(&namer, node->kind == TOK_ACTION ? MEMBER_ACTION : MEMBER_INPUT,
                           node->children);
        name_within(&namer, node);
    }
    for (enum member_kind kind = MEMBER_OBJECT; kind < MEMBER_LAYER && diag->errors == errors;
         kind++)
        check_rows(&namer, kind);
    for (enum member_kind kind = MEMBER_OBJECT; kind < MEMBER_KINDS; kind++)
        note_twins(&namer, &tree->members[kind]);
    return diag->errors == errors;
}
