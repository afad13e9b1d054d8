/* A constant may be used before it is defined, even by the `if` that decides whether another is. So
 * this takes all that is certain first, and then each `if` and `include $NAME` in turn. */
#include <ctype.h>
#include <string.h>

#include "parse/passes.h"

struct gatherer {
    struct files *files;
    struct constants *constants;
    struct parse_options options;
    LIST(const struct node *) components;
    struct map replacements; /* by name: the last of the options' definitions */
};

/* What was met on one walk. */
struct findings {
    LIST(const struct node *) constants;
    LIST(struct node *) undecided;
};

static void walk(struct gatherer *gatherer, struct node *node, struct findings *found);

/* With no `found`, as inside a `for`, a walk only reads files: the first `include` has its way. */
static void walk_file(struct gatherer *gatherer, struct script_file *file, struct findings *found)
{
    if (file->is_gathered)
        return;
    file->is_gathered = true;
    walk(gatherer, file->statements, found);
}

static void walk(struct gatherer *gatherer, struct node *node, struct findings *found)
{
    struct arena *arena = gatherer->files->diag->arena;
    for (; node && !diag_is_full(gatherer->files->diag); node = node->next) {
        if (node->kind == TOK_INCLUDE && node->inclusion->path->kind == TOK_PATH) {
            struct inclusion *line = node->inclusion;
            walk_file(gatherer, read_included_file(gatherer->files, line, line->path), found);
        } else if (node->kind == TOK_INCLUDE || node->kind == TOK_IF) {
            if (found)
                *APPEND(arena, found->undecided) = node;
        } else if (node->kind == TOK_CONST) {
            if (found)
                *APPEND(arena, found->constants) = node->children;
        } else if (node->kind == TOK_COMPONENT) {
            if (found)
                *APPEND(arena, gatherer->components) = node;
        } else if (node->kind != TOK_EXPRESSION && node_has_children(node)) {
            walk(gatherer, node->children, node->kind == TOK_FOR || has_count(node) ? NULL : found);
        }
    }
}

/* A shell takes the quotes away, so they are not needed where the value can only be text. */
static bool is_bare_text(const struct node *written, const char *value)
{
    return value[0] != '"' && value[0] != '{' &&
           (written->kind == TOK_QUOTED || value[0] == '#' ||
            (written->kind == TOK_CONSTANT && isalpha((unsigned char)value[0])));
}

static void define(struct gatherer *gatherer, const struct node *name)
{
    struct constant *constant = constant_define(gatherer->constants, name, name->next);
    size_t index = map_find_name(&gatherer->replacements, name->text);
    if (!constant || index == NONE)
        return;
    const char *text = strchr(gatherer->options.definitions[index], '=') + 1;
    const char *title = arena_printf(gatherer->files->diag->arena, "-D %s", name->text);
    const struct node *value =
        read_value(gatherer->files, title, text, is_bare_text(name->next, text));
    if (value)
        constant->value = *value;
}

static void settle(struct gatherer *gatherer, const struct findings *found);

static void decide(struct gatherer *gatherer, struct node *node)
{
    struct findings found = {0};
    if (node->kind == TOK_IF) {
        const struct node *part = kept_part(gatherer->constants, node->children);
        walk(gatherer, part ? part->children : NULL, &found);
        gatherer->files->are_broken |= !part;
    } else if (evaluate_text(gatherer->constants, node->inclusion->path)) {
        struct inclusion *line = node->inclusion;
        walk_file(gatherer, read_included_file(gatherer->files, line, line->path), &found);
    } else {
        gatherer->files->are_broken = true;
    }
    settle(gatherer, &found);
}

/* After a broken file, constants that seem to be missing prove nothing. */
static void settle(struct gatherer *gatherer, const struct findings *found)
{
    EACH (name, found->constants) {
        if (!gatherer->files->are_broken)
            define(gatherer, *name);
    }
    EACH (node, found->undecided) {
        if (!gatherer->files->are_broken)
            decide(gatherer, *node);
    }
}

static const char *defined_name(struct arena *arena, const char *definition)
{
    return arena_copy(arena, definition, strcspn(definition, "="));
}

void gather_constants(struct components *components, struct script_file *script,
                      struct parse_options options)
{
    struct files *files = components->files;
    struct constants *constants = components->constants;
    struct arena *arena = files->diag->arena;
    struct gatherer gatherer = {.files = files, .constants = constants, .options = options};
    for (size_t i = options.definition_count; i-- > 0;)
        map_intern_name(arena, &gatherer.replacements, defined_name(arena, options.definitions[i]),
                        i);
    struct findings found = {0};
    walk_file(&gatherer, script, &found);
    settle(&gatherer, &found);
    if (files->are_broken)
        return;
    for (size_t i = 0; i < options.definition_count; i++) {
        const char *name = defined_name(arena, options.definitions[i]);
        if (map_find_name(&constants->top.names, name) == NONE)
            diag_error(files->diag, (struct location){0}, "-D: the script has no constant \"%s\"%s",
                       name, constant_suggestion(constants, name));
    }
    EACH (constant, constants->top.all)
        constant_settle(constants, *constant);
    EACH (component, gatherer.components)
        component_declare(components, *component, NULL);
}
