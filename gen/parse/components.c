#include "parse/components.h"

#include "base/suggest.h"
#include "parse/imports.h"
#include "parse/text.h"

/* Whether a second component of the name takes the first one's place. */
static bool replaces(struct diag *diag, const struct component *first, const struct node *node,
                     const struct node *name)
{
    if (first->node == node || is_library(node->origin->source))
        return false;
    if (is_library(first->at.source))
        return true;
    diag_error(diag, node_location(name), "the component \"%s\" is declared twice", name->text);
    diag_note(diag, first->at, "the first is here");
    return false;
}

void component_declare(struct components *components, const struct node *node,
                       const struct origin *round)
{
    struct diag *diag = components->files->diag;
    struct node name = *node->children->next;
    name.origin = round ? round : name.origin;
    if (!evaluate_text(components->constants, &name) || !normalize(diag, &name))
        return;
    node = import_component(components, node, round);
    if (!node)
        return;
    if (!name.text[0])
        diag_error(diag, node_location(&name), "a name cannot be empty");
    size_t index =
        map_intern_name(diag->arena, &components->names, name.text, components->all.count);
    if (index == components->all.count)
        *APPEND(diag->arena, components->all) = NULL;
    else if (!replaces(diag, components->all.at[index], node, &name))
        return;
    struct component *component = NEW(diag->arena, struct component, 1);
    *component = (struct component){name.text, node_location(&name), index, node,
                                    round ? constants_of_rounds(components->constants) : NULL};
    components->all.at[index] = component;
}

const struct component *component_find(struct components *components, const struct node *name)
{
    struct diag *diag = components->files->diag;
    size_t index = map_find_name(&components->names, name->text);
    if (index != NONE)
        return components->all.at[index];
    struct suggestion suggestion = suggest_start(diag, name->text);
    EACH (component, components->all) {
        if (!suggest_offer(&suggestion, (*component)->name))
            break;
    }
    diag_error(diag, node_location(name), "no component \"%s\"%s", name->text,
               suggest_text(&suggestion));
    return NULL;
}
