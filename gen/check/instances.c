/* Instances and arrays in the model, and the numbers and names that their members have in C. */
#include <string.h>

#include "check/checker.h"
#include "model/spelling.h"

/* For each name, its place once every array's members stand together, where the first of them did.
 */
static size_t *rank_names(struct checker *checker, const struct names *names)
{
    const struct members *members = &checker->script->members[names->kind];
    size_t *ranks = NEW(checker->arena, size_t, names->nodes.count), next = 0;
    struct map rows = {0};
    for (size_t i = 0; i < names->nodes.count; i++) {
        const struct member *member = member_named(members, names->nodes.at[i]->text);
        size_t first =
            member ? map_intern(checker->arena, &rows, &member->row, sizeof member->row, next)
                   : next;
        if (first == next)
            next += member ? member->count : 1;
        ranks[i] = first + (member ? member->index : 0);
    }
    return ranks;
}

static void sort_names(struct checker *checker, struct names *names)
{
    size_t count = names->nodes.count;
    const size_t *ranks = rank_names(checker, names);
    const struct node **sorted = NEW(checker->arena, const struct node *, count);
    for (size_t i = 0; i < count; i++)
        sorted[ranks[i]] = names->nodes.at[i];
    names->indices = (struct map){0};
    for (size_t i = 0; i < count; i++) {
        names->nodes.at[i] = sorted[i];
        map_intern_name(checker->arena, &names->indices, sorted[i]->text, i);
    }
}

static void mention_members(struct checker *checker, struct names *names)
{
    EACH (member, checker->script->members[names->kind].all) {
        struct origin *origin = NEW(checker->arena, struct origin, 1);
        struct node *name = NEW(checker->arena, struct node, 1);
        struct location at = (*member)->at;
        *origin = (struct origin){.source = at.source, .via = at.via};
        *name =
            (struct node){TOK_NAME, at.line, at.offset, at.length, origin, .text = (*member)->name};
        names_mention(checker->diag, names, name);
    }
    checker->too_large |= names->is_incomplete;
}

/* Layers run in the order of their first mention, which sorting the actions must not change. */
static void mention_layers(struct checker *checker)
{
    EACH (name, checker->actions.nodes)
        check_layer(checker, *name);
}

void arrange_members(struct checker *checker)
{
    memcpy(checker->script->members, checker->tree->members, sizeof checker->script->members);
    if (!checker->tree->arrays.count || checker_has_failed(checker))
        return;
    mention_layers(checker);
    mention_members(checker, &checker->signals);
    mention_members(checker, &checker->calls);
    struct names *lists[] = {&checker->actions, &checker->inputs, &checker->signals,
                             &checker->calls};
    for (size_t i = 0; i < COUNT_OF(lists) && !checker_is_done(checker); i++)
        sort_names(checker, lists[i]);
}

static void link_members(struct checker *checker)
{
    struct script *script = checker->script;
    struct map firsts = {0};
    for (size_t i = 0; i < script->objects.count; i++) {
        struct object *object = &script->objects.at[i];
        const struct member *member = member_named(&script->members[MEMBER_OBJECT], object->name);
        object->member = member;
        object->twin =
            member ? map_intern(checker->arena, &firsts, &member->pattern, sizeof(size_t), i) : i;
    }
    EACH (action, script->actions)
        action->member = member_named(&script->members[MEMBER_ACTION], action->name);
    EACH (input, script->inputs)
        input->member = member_named(&script->members[MEMBER_INPUT], input->name);
}

void check_instances(struct checker *checker)
{
    struct script *script = checker->script;
    const struct map *objects = &checker->objects.indices;
    EACH (made, checker->tree->instances) {
        struct instance *instance = APPEND(checker->arena, script->instances);
        *instance = *made;
        instance->root = map_find_name(objects, made->name);
    }
    EACH (made, checker->tree->arrays) {
        struct array *array = APPEND(checker->arena, script->arrays);
        *array = *made;
        array->roots = NEW(checker->arena, size_t, array->count);
        for (size_t i = 0; i < array->count; i++)
            array->roots[i] =
                map_find_name(objects, arena_printf(checker->arena, "%s[%zu]", array->name, i));
    }
}

/* Finds two things that C would have one name for. */
struct speller {
    struct checker *checker;
    const char *noun;
    struct map known;
    LIST(const struct node *) holders;
};

static void take_spelling(struct speller *speller, const char *spelling, const struct node *name)
{
    struct checker *checker = speller->checker;
    size_t index =
        map_intern_name(checker->arena, &speller->known, spelling, speller->holders.count);
    if (index == speller->holders.count) {
        *APPEND(checker->arena, speller->holders) = name;
        return;
    }
    const struct node *first = speller->holders.at[index];
    diag_error(checker->diag, node_location(name),
               "the %ss \"%s\" and \"%s\" would have the same name in C; rename one", speller->noun,
               first->text, name->text);
    diag_note(checker->diag, node_location(first), "the first is here");
}

static bool has_setters(const struct object *object)
{
    return object->exposed & ~(unsigned)EXPOSE_MOTION || text_has_setter(object->text);
}

static void check_spellings(struct checker *checker, const struct names *names)
{
    const struct members *members = &checker->script->members[names->kind];
    struct speller constants = {.checker = checker, .noun = names->noun}, setters = constants;
    for (size_t i = 0; members->all.count && i < names->nodes.count; i++) {
        const struct node *name = names->nodes.at[i];
        const struct member *member = member_named(members, name->text);
        size_t errors = checker->diag->errors;
        if (member && member->index)
            continue;
        take_spelling(&constants, spell_member(checker->arena, members, name->text, name_upper),
                      name);
        if (names->kind == MEMBER_OBJECT && has_setters(&checker->script->objects.at[i]) &&
            checker->diag->errors == errors)
            take_spelling(&setters, spell_member(checker->arena, members, name->text, name_part),
                          name);
    }
}

void check_members(struct checker *checker)
{
    if (checker_has_failed(checker))
        return;
    const size_t *ids = rank_names(checker, &checker->objects);
    for (size_t i = 0; i < checker->script->objects.count; i++)
        checker->script->objects.at[i].id = ids[i];
    link_members(checker);
    const struct names *lists[] = {&checker->objects, &checker->actions, &checker->inputs,
                                   &checker->signals, &checker->calls};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        check_spellings(checker, lists[i]);
}
