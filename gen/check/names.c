#include "check/names.h"

#include <string.h>

#include "base/observer.h"
#include "base/suggest.h"
#include "parse/scope.h"

static const char *in_owner(struct diag *diag, const struct names *names)
{
    return names->owner ? arena_printf(diag->arena, " in \"%s\"", names->owner) : "";
}

size_t names_mention(struct diag *diag, struct names *names, const struct node *name)
{
    if (names->nodes.count < MAX_NAMES) {
        size_t index =
            map_intern_name(diag->arena, &names->indices, name->text, names->nodes.count);
        if (index < names->nodes.count)
            return index;
        *APPEND(diag->arena, names->nodes) = name;
        if (diag->observer)
            diag->observer->declared(diag->observer, names->noun, name);
        return index;
    }
    size_t index = map_find_name(&names->indices, name->text);
    if (index == NONE && !names->is_incomplete) {
        diag_error(diag, node_location(name), "this is past the limit of 65,535 %ss%s", names->noun,
                   in_owner(diag, names));
        names->is_incomplete = true;
    }
    return index;
}

size_t names_declare(struct diag *diag, struct names *names, const struct node *name)
{
    if (!name->text[0])
        diag_error(diag, node_location(name), "a name cannot be empty");
    size_t index = names_mention(diag, names, name);
    if (index == NONE || names->nodes.at[index] == name)
        return index;
    diag_error(diag, node_location(name), "the %s \"%s\"%s is declared twice", names->noun,
               name->text, in_owner(diag, names));
    diag_note(diag, node_location(names->nodes.at[index]), "the first is here");
    return NONE;
}

size_t names_look_up(struct diag *diag, const struct names *names, const struct node *name)
{
    size_t index = scope_look_up(diag->arena, &names->indices, names->kind, name);
    if (diag->observer && index != NONE && name->origin && names->nodes.at[index]->origin)
        diag->observer->resolved(diag->observer, node_location(name),
                                 node_location(names->nodes.at[index]), NULL);
    return index;
}

/* How a name is written in the component in which another stands. */
static const char *as_written_near(const struct node *place, const char *name)
{
    const struct scope *scope = place->origin->scope;
    while (scope && !scope->component)
        scope = scope->outer;
    size_t size = scope ? strlen(scope->instance->name) : 0;
    if (!scope || strncmp(name, scope->instance->name, size) != 0)
        return name;
    return name[size] == '.' ? name + size + 1 : name[size] ? name : scope->root;
}

size_t names_find(struct diag *diag, const struct names *names, const struct node *name)
{
    size_t index = names_look_up(diag, names, name);
    if (index != NONE || names->is_incomplete)
        return index;
    struct suggestion suggestion = suggest_start(diag, name->text);
    EACH (known, names->nodes) {
        if (!suggest_offer(&suggestion, as_written_near(name, (*known)->text)))
            break;
    }
    diag_error(diag, node_location(name), "no %s \"%s\"%s%s", names->noun, name->text,
               in_owner(diag, names), suggest_text(&suggestion));
    return NONE;
}
