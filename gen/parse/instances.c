/* A `use` becomes a copy of its component's text. The root takes its place, with the members of its
 * body after the root's own, and the rest is lifted to the top level. */
#include <math.h>
#include <string.h>

#include "parse/expander.h"
#include "parse/text.h"

enum { MAX_OBJECTS = 65535 };

struct use {
    struct expander *expander;
    const struct node *written;
    struct node word, name;     /* `use` and the instance's name, as they stand in this round */
    const struct origin *round; /* in which it stands */
    const struct component *component;
    struct member member; /* the instance, or the array */
    struct node *parent, *count, *pitch;
    const struct node *body;
};

static bool fail(struct expander *expander)
{
    expander->failed = true;
    return false;
}

bool take_root(struct expander *expander, struct scope *scope, const struct node *name)
{
    if (!scope->root) {
        scope->root = name->text;
        return true;
    }
    diag_error(expander->diag, node_location(name),
               "a component has one object at its top level; put \"%s\" in the body of \"%s\"",
               name->text, scope->root);
    return fail(expander);
}

static struct node *new_like(struct expander *expander, struct node model)
{
    struct node *node = node_new(expander->diag->arena, expander->tree);
    *node = model;
    node->next = NULL;
    return node;
}

static bool read_name(struct use *use, const struct node *written, struct node *name)
{
    struct expander *expander = use->expander;
    *name = in_round(written, use->round);
    if (!evaluate_text(expander->constants, name) || !normalize(expander->diag, name))
        return fail(expander);
    if (!name->text[0])
        diag_error(expander->diag, node_location(name), "a name cannot be empty");
    return name->text[0] || fail(expander);
}

static bool read_options(struct use *use, const struct node *option)
{
    struct expander *expander = use->expander;
    for (; option; option = option->next) {
        use->body = option->kind == TOK_BODY ? option : NULL;
        struct node **place = option->kind == TOK_PARENT      ? &use->parent
                              : option->kind == TOK_KEY_COUNT ? &use->count
                              : option->kind == TOK_RECYCLE   ? &use->pitch
                                                              : NULL;
        if (!place)
            continue;
        struct node *copy = new_like(expander, in_round(option, use->round));
        if (*place) {
            diag_error(expander->diag, node_location(copy), "`%s` is given twice",
                       token_name(copy->kind));
            return fail(expander);
        }
        *place = copy;
        /* The parent's name may have the index in it. */
        if (option->kind != TOK_PARENT)
            expand_node(expander, copy, copy->origin);
    }
    return true;
}

static bool check_nesting(const struct use *use)
{
    struct diag *diag = use->expander->diag;
    unsigned depth = 0;
    for (const struct scope *scope = use->word.origin->scope; scope; scope = scope->outer) {
        if (scope->component == use->component) {
            diag_error(diag, node_location(&use->word), "the component \"%s\" uses itself",
                       use->component->name);
            use->expander->gave_up = true;
            return false;
        }
        depth += scope->component != NULL;
    }
    if (depth < MAX_NESTING)
        return true;
    diag_error(diag, node_location(&use->word), "`use` is nested deeper than the limit of %d",
               MAX_NESTING);
    use->expander->gave_up = true;
    return false;
}

/* Counts what more instances add, before they are made. */
static bool make_room(const struct use *use, double bytes, double objects)
{
    struct expander *expander = use->expander;
    if ((double)expander->object_count + objects <= MAX_OBJECTS)
        return tree_grow(expander->diag, expander->tree, &use->word, bytes);
    diag_error(expander->diag, node_location(&use->word),
               "this `use` is past the limit of 65,535 objects");
    expander->gave_up = true;
    return false;
}

static bool is_script_wide(const struct node *statement)
{
    return statement->kind == TOK_SCREEN || statement->kind == TOK_LANGUAGE ||
           statement->kind == TOK_TEST || statement->kind == TOK_CHUNK;
}

/* Sends each statement of an instance to its place. Leaves any `reftri` that comes before the root,
 * and gives the root, or NULL. */
static struct node *sort_statements(struct expander *expander, struct scope *scope,
                                    struct node **link)
{
    struct node *root = NULL, *node = *link;
    for (struct node *next; node; node = next) {
        next = node->next;
        node->next = NULL;
        if (is_script_wide(node)) {
            diag_error(expander->diag, node_location(node),
                       "`%s` is about the whole script, and cannot stand in a component",
                       token_name(node->kind));
        } else if (is_art(node)) {
            keep_art(expander, scope, node);
        } else if (!root && (node->kind == TOK_OBJ || node->kind == TOK_REFTRI)) {
            root = node->kind == TOK_OBJ ? node : NULL;
            *link = node;
            link = &node->next;
        } else if (node->kind != TOK_OBJ) {
            *APPEND(expander->diag->arena, expander->lifted) = node;
        }
    }
    *link = NULL;
    return root;
}

static struct node *expand_component(const struct use *use, struct scope *scope,
                                     const struct origin *round, struct node **end)
{
    struct expander *expander = use->expander;
    struct constants *constants = expander->constants;
    const struct node *text = use->component->node->children;
    while (text->next)
        text = text->next;
    struct expansion via = {node_location(&use->word), .instance = scope->instance->name};
    const struct origin *inside = expansion_origin(expander, text->origin->source, via, scope);

    struct constant_frame *outer = constants->frame;
    bool was_in_for = constants->in_for;
    size_t outer_locals = expander->locals.count;
    constants->frame = open_instance(expander, use->written, round, inside);
    constants->in_for = false;
    expander->instance = scope;
    *expand_list(expander, text->children, inside, end) = NULL;
    expander->instance = NULL;
    expander->locals.count = outer_locals;
    constants->in_for = was_in_for;
    constants->frame = outer;

    if (expander_is_hopeless(expander))
        return *end = NULL;
    struct node *root = sort_statements(expander, scope, end);
    if (!root && !scope->root) {
        struct location at = use->component->at;
        at.via = inside->via;
        diag_error(expander->diag, at, "the component \"%s\" has no object", use->component->name);
    }
    scope->has_window_root = root && root->children->next->kind == TOK_WINDOW;
    return root;
}

static struct node **end_of(struct node **link)
{
    while (*link)
        link = &(*link)->next;
    return link;
}

/* The place of the root's body, which is after its options. */
static struct node **body_link(struct expander *expander, struct node *root)
{
    struct node **link = &root->children;
    for (; *link && (*link)->kind != TOK_BODY; link = &(*link)->next) {
        if ((*link)->kind == TOK_PARENT) {
            diag_error(expander->diag, node_location(*link),
                       "a component's root cannot name a parent: each `use` gives it one");
            expander->failed = true;
        }
    }
    return link;
}

/* A mode that the root has already takes the lines of one with the same name. */
static void add_members(struct arena *arena, struct node *body, struct node *members)
{
    struct map names = {0};
    statement_list modes = {0};
    for (struct node *own = body->children; own && members; own = own->next) {
        if (own->kind == TOK_MODE &&
            map_intern_name(arena, &names, own->children->text, modes.count) == modes.count)
            *APPEND(arena, modes) = own;
    }
    struct node **end = end_of(&body->children);
    for (struct node *member = members; member; member = member->next) {
        size_t same =
            member->kind == TOK_MODE ? map_find_name(&names, member->children->text) : NONE;
        if (same < modes.count && modes.at[same]) {
            *end_of(&modes.at[same]->children) = member->children->next;
            modes.at[same] = NULL;
        } else {
            *end = member;
            end = &member->next;
        }
    }
    *end = NULL;
}

static void finish_root(const struct use *use, struct node *root, const struct origin *round)
{
    struct expander *expander = use->expander;
    struct node **link = body_link(expander, root);
    if (use->parent) {
        struct node *parent = new_like(expander, in_round(use->parent, round));
        expand_node(expander, parent, parent->origin);
        parent->next = *link;
        *link = parent;
        link = &parent->next;
    }
    if (!use->body)
        return;
    if (!*link) {
        *link = new_like(expander, in_round(use->body, round));
        (*link)->children = NULL;
    }
    struct node *members = NULL;
    *expand_list(expander, use->body->children, round, &members) = NULL;
    if (!expander_is_hopeless(expander))
        add_members(expander->diag->arena, *link, members);
}

/* Puts the root at `end`, and gives it; or NULL after an error. */
static struct node *make_instance(const struct use *use, struct member member,
                                  const struct origin *round, struct node **end)
{
    struct expander *expander = use->expander;
    struct arena *arena = expander->diag->arena;
    *end = NULL;
    if (!make_room(use, use->component->node->children->number + (double)strlen(member.name), 1))
        return NULL;
    struct scope *scope = NEW(arena, struct scope, 1);
    *scope =
        (struct scope){.outer = round ? round->scope : NULL,
                       .number = 2 * use->component->number,
                       .component = use->component,
                       .instance = memcpy(NEW(arena, struct member, 1), &member, sizeof member)};
    struct node *root = expand_component(use, scope, round, end);
    if (!root) {
        expander->failed = true;
        return NULL;
    }
    *APPEND(arena, expander->tree->instances) =
        (struct instance){.name = member.name, .root_name = scope->root};
    finish_root(use, root, round);
    return root;
}

static bool read_array(const struct use *use, struct array *array)
{
    struct diag *diag = use->expander->diag;
    const struct node *count = use->count->children,
                      *pitch = use->pitch ? use->pitch->children : NULL;
    if (count->kind == TOK_FAULTY || (pitch && pitch->kind == TOK_FAULTY))
        return false;
    if ((count->kind != TOK_NUMBER && count->kind != TOK_COMPUTED) || count->number < 0.5 ||
        count->number > MAX_OBJECTS || fabs(count->number - rint(count->number)) > 1e-9) {
        diag_error(diag, node_location(count), "`count` must be a whole number from 1 to 65,535");
        return false;
    }
    if (pitch && ((pitch->kind != TOK_NUMBER && pitch->kind != TOK_COMPUTED) || pitch->number < 1 ||
                  pitch->number > 16383)) {
        diag_error(diag, node_location(pitch), "the pitch must be a number from 1 to 16,383");
        return false;
    }
    *array = (struct array){.name = use->member.name,
                            .at = node_location(pitch ? use->pitch : &use->word),
                            .count = (size_t)rint(count->number),
                            .pitch = pitch ? pitch->number : 0};
    return true;
}

/* What one round has made: its root, and so many of the lifted statements. */
struct made {
    struct node *root;
    size_t first, count;
};

static struct made make_round(const struct use *use, struct scope model, struct node **end)
{
    struct expander *expander = use->expander;
    struct arena *arena = expander->diag->arena;
    struct scope *scope = memcpy(NEW(arena, struct scope, 1), &model, sizeof model);
    struct member member = member_in_round(arena, use->member, scope);
    struct expansion via = {node_location(&use->word), .instance = member.name};
    const struct origin *round = expansion_origin(expander, use->word.origin->source, via, scope);

    struct constant_frame *outer = expander->constants->frame;
    size_t outer_locals = expander->locals.count;
    struct made made = {.first = expander->lifted.count};
    expander->constants->frame = open_round(expander, round);
    made.root = make_instance(use, member, round, end);
    made.count = expander->lifted.count - made.first;
    expander->constants->frame = outer;
    expander->locals.count = outer_locals;
    return made;
}

static bool are_alike(struct expander *expander, struct made first, struct made other)
{
    struct node *const *lifted = expander->lifted.at;
    bool is_alike = check_alike(expander->diag, first.root, other.root);
    for (size_t i = 0; is_alike && (i < first.count || i < other.count); i++)
        is_alike = check_alike(expander->diag, i < first.count ? lifted[first.first + i] : NULL,
                               i < other.count ? lifted[other.first + i] : NULL);
    return is_alike;
}

static struct node **make_array(const struct use *use, struct node **end)
{
    struct expander *expander = use->expander;
    struct arena *arena = expander->diag->arena;
    struct array array;
    if (!read_array(use, &array)) {
        expander->failed = true;
        return end;
    }
    *APPEND(arena, expander->tree->arrays) = array;
    size_t number = map_intern(arena, &expander->known_uses, use->written, sizeof *use->written,
                               expander->known_uses.count);
    struct scope scope = {
        .outer = use->word.origin->scope, .number = 2 * number + 1, .count = (uint32_t)array.count};
    if (!make_room(use, (double)(array.count - 1) * use->written->children->number, 0))
        return end;
    size_t objects = expander->object_count, errors = expander->diag->errors;
    struct made first = make_round(use, scope, end);
    objects = expander->object_count - objects;
    bool goes_on = first.root && make_room(use, 0, (double)objects * (double)(array.count - 1));
    for (scope.index = 1; goes_on && scope.index < array.count; scope.index++) {
        end = end_of(end);
        struct made other = make_round(use, scope, end);
        goes_on = other.root && !expander_is_hopeless(expander) &&
                  (expander->diag->errors > errors || are_alike(expander, first, other));
    }
    expander->failed |= !goes_on;
    return end_of(end);
}

/* The checker would find these too, but would point into the component. */
static bool is_new_name(const struct use *use)
{
    struct expander *expander = use->expander;
    struct arena *arena = expander->diag->arena;
    const char *name = arena_printf(arena, "%s%s", use->member.name, use->count ? "[0]" : "");
    size_t count = expander->instance_places.count;
    size_t first = map_intern_name(arena, &expander->instance_names, name, count);
    if (first == count) {
        *APPEND(arena, expander->instance_places) = node_location(&use->name);
        return true;
    }
    diag_error(expander->diag, node_location(&use->name), "the instance \"%s\" is declared twice",
               use->member.name);
    diag_note(expander->diag, expander->instance_places.at[first], "the first is here");
    return false;
}

/* `holder` is the instance whose root this one is, or NULL. */
static bool read_use(struct use *use, struct scope *holder)
{
    struct expander *expander = use->expander;
    const struct node *written = use->written->children->next;
    struct node component;
    if (!read_name(use, written, &component) || !read_name(use, written->next, &use->name) ||
        !read_options(use, written->next->next) ||
        (holder && !take_root(expander, holder, &use->name)))
        return false;
    if (holder && use->count) {
        diag_error(expander->diag, node_location(use->count),
                   "a component has one root, so this array needs an object around it");
        return false;
    }
    use->member = holder ? *holder->instance
                         : scope_member(expander->diag->arena, use->name.origin->scope,
                                        MEMBER_OBJECT, use->name.text);
    use->component = component_find(expander->components, &component);
    return use->component && check_nesting(use) && (holder || is_new_name(use));
}

struct node **expand_use(struct expander *expander, const struct node *written,
                         const struct origin *round, struct node **end)
{
    struct use use = {
        .expander = expander, .written = written, .word = in_round(written, round), .round = round};
    struct scope *holder = expander->instance;
    const struct node *outer_loop = expander->loop;
    bool was_inside = expander->is_inside;
    expander->instance = NULL;
    expander->loop = &use.word;
    expander->is_inside = true;
    *end = NULL;
    if (!read_use(&use, holder))
        expander->failed = true;
    else if (use.count)
        end = make_array(&use, end);
    else
        make_instance(&use, use.member, round, end);
    expander->instance = holder;
    expander->loop = outer_loop;
    expander->is_inside = was_inside;
    return end_of(end);
}
