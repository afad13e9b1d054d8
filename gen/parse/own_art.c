/* The textures, fonts and flipbooks that a component declares. Each is made once for all the
 * instances that declare it alike, as "COMPONENT.NAME"; one that parameters have changed is named
 * after the first instance that has it so. */
#include <string.h>

#include "base/buffer.h"
#include "parse/expander.h"

bool is_art(const struct node *statement)
{
    return statement->kind == TOK_TEXTURE || statement->kind == TOK_TEXTURES ||
           statement->kind == TOK_FONT || statement->kind == TOK_FLIPBOOK;
}

static void spell(struct buffer *out, const struct node *node)
{
    buffer_printf(out, "(%d ", (int)node->kind);
    if (node_has_children(node)) {
        for (const struct node *child = node->children; child; child = child->next)
            spell(out, child);
    } else if (is_number(node)) {
        buffer_printf(out, "%a", node->number);
    } else if (node->kind != TOK_FAULTY) {
        buffer_printf(out, "%zu %s", strlen(node->text), node->text);
    }
    if (node->kind == TOK_PATH)
        buffer_printf(out, " %p", (const void *)node->origin->source);
    buffer_puts(out, ")");
}

/* Gives the declaration its full name, and returns the owner in that. */
static const char *name_art(struct expander *expander, const struct scope *scope,
                            struct node *declaration)
{
    struct arena *arena = expander->diag->arena;
    struct node *name = declaration->children;
    const char *owner = scope->component->name;
    const char *key = arena_printf(arena, "%d %s.%s", (int)declaration->kind, owner, name->text);
    size_t count = expander->art_names.count;
    if (map_intern_name(arena, &expander->art_names, key, count) != count)
        owner = scope->instance->name;
    name->text = arena_printf(arena, "%s.%s", owner, name->text);
    name->origin = origin_in_scope(arena, name->origin, NULL);
    return owner;
}

void keep_art(struct expander *expander, struct scope *scope, struct node *declaration)
{
    struct arena *arena = expander->diag->arena;
    const char *word = declaration->children->text;
    bool is_own =
        declaration->children->kind == TOK_NAME && declaration->children->origin->scope == scope;
    struct buffer key = {.arena = arena};
    buffer_printf(&key, "%zu ", is_own ? scope->number : NONE);
    spell(&key, declaration);
    size_t index =
        map_intern(arena, &expander->known_art, key.bytes, key.size, expander->art.count);
    if (index == expander->art.count) {
        *APPEND(arena, expander->art) = declaration;
        *APPEND(arena, expander->art_owners) =
            is_own ? name_art(expander, scope, declaration) : NULL;
    }
    if (is_own)
        *APPEND(arena, scope->art) = (struct own_art){word, expander->art_owners.at[index]};
}
