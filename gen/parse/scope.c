#include "parse/scope.h"

#include <string.h>

struct member member_in_round(struct arena *arena, struct member member, const struct scope *round)
{
    member.name = arena_printf(arena, "%s[%u]", member.name, (unsigned)round->index);
    member.index = member.index * round->count + round->index;
    member.count *= round->count;
    member.is_indexed = true;
    return member;
}

/* A scrolling window's input has the window's name. */
static bool is_root(const struct scope *scope, enum member_kind kind, const char *word)
{
    return (kind == MEMBER_OBJECT || (kind == MEMBER_INPUT && scope->has_window_root)) &&
           scope->root && !strcmp(word, scope->root);
}

/* Where the root is an instance itself, ROOT.WORD is the same as WORD. */
static const char *past_root(const struct scope *scope, const char *word)
{
    size_t size = scope->root ? strlen(scope->root) : 0;
    return size && !strncmp(word, scope->root, size) && word[size] == '.' ? word + size + 1 : word;
}

struct member scope_member(struct arena *arena, const struct scope *scope, enum member_kind kind,
                           const char *word)
{
    if (!scope)
        return (struct member){.name = word, .word = word, .count = 1};
    if (!scope->component) {
        struct member member = scope_member(arena, scope->outer, kind, word);
        return kind == MEMBER_OBJECT ? member_in_round(arena, member, scope) : member;
    }
    if (is_root(scope, kind, word))
        return *scope->instance;
    struct member member = *scope->instance;
    member.word = past_root(scope, word);
    member.name = arena_printf(arena, "%s.%s", member.name, member.word);
    member.owner = scope->instance;
    return member;
}

/* In a round, the index goes after the first part: "a.b" may be "a[3].b". A window's input takes
 * one as the window does. */
static size_t look_in(struct arena *arena, const struct map *names, const struct scope *scope,
                      enum member_kind kind, const char *word)
{
    if (scope->component)
        return map_find_name(names, scope_member(arena, scope, kind, word).name);
    size_t index = map_find_name(names, scope_member(arena, scope, MEMBER_OBJECT, word).name);
    size_t size = strcspn(word, ".[");
    if (index != NONE || !word[size])
        return index;
    struct member head = scope_member(arena, scope, MEMBER_OBJECT, arena_copy(arena, word, size));
    return map_find_name(names, arena_printf(arena, "%s%s", head.name, word + size));
}

/* A sheet's cells have names that only begin with the one declared. */
static size_t look_for_art(struct arena *arena, const struct map *names, const struct scope *scope,
                           const char *word)
{
    while (scope && !scope->component)
        scope = scope->outer;
    for (size_t i = 0; scope && i < scope->art.count; i++) {
        const struct own_art *art = &scope->art.at[i];
        if (strncmp(word, art->word, strlen(art->word)) != 0)
            continue;
        size_t index = map_find_name(names, arena_printf(arena, "%s.%s", art->owner, word));
        if (index != NONE)
            return index;
    }
    return map_find_name(names, word);
}

/* The top of the script comes before the instances around the `use`, so that their own names cannot
 * catch what a component takes from outside. */
static size_t look_outwards(struct arena *arena, const struct map *names, const struct scope *scope,
                            enum member_kind kind, const char *word)
{
    size_t index = NONE;
    for (bool is_own = true; scope && is_own && index == NONE; scope = scope->outer) {
        index = look_in(arena, names, scope, kind, word);
        is_own = !scope->component;
    }
    if (index == NONE)
        index = map_find_name(names, word);
    for (; scope && index == NONE; scope = scope->outer)
        index = look_in(arena, names, scope, kind, word);
    return index;
}

size_t scope_look_up(struct arena *arena, const struct map *names, enum member_kind kind,
                     const struct node *name)
{
    const struct scope *scope = name->origin && kind != MEMBER_NONE ? name->origin->scope : NULL;
    return kind == MEMBER_ART ? look_for_art(arena, names, scope, name->text)
                              : look_outwards(arena, names, scope, kind, name->text);
}

const struct origin *origin_in_scope(struct arena *arena, const struct origin *origin,
                                     const struct scope *scope)
{
    struct origin *made = NEW(arena, struct origin, 1);
    *made = (struct origin){origin->source, origin->via, scope, false};
    return made;
}
