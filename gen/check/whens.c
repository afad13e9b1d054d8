/* `when` lines, and the groups that they form. */
#include "check/properties.h"
#include "check/states.h"
#include "morf_groups.h"

struct line {
    struct when when;
    size_t leader; /* an earlier line of its group, or itself */
};

/* Takes one object at a time. */
struct grouper {
    struct checker *checker;
    size_t object;
    LIST(struct line) lines;
    struct properties named;
    struct {
        size_t object; /* plus 1; entries of other objects count for nothing */
        size_t line;
    } first_to_name[PROPERTY_COUNT];
};

static const enum condition_kind CONDITIONS[TOK_COUNT] = {
    [TOK_EQUAL] = CONDITION_EQUAL,       [TOK_UNEQUAL] = CONDITION_UNEQUAL,
    [TOK_LESS] = CONDITION_LESS,         [TOK_GREATER] = CONDITION_GREATER,
    [TOK_AT_MOST] = CONDITION_AT_MOST,   [TOK_AT_LEAST] = CONDITION_AT_LEAST,
    [TOK_PRESSED] = CONDITION_PRESSED,   [TOK_HOVERED] = CONDITION_HOVERED,
    [TOK_FOCUSED] = CONDITION_FOCUSED,   [TOK_EDITING] = CONDITION_EDITING,
    [TOK_DISABLED] = CONDITION_DISABLED,
};

struct condition check_comparison(struct checker *checker, const struct node *comparison)
{
    const struct node *name = comparison->children;
    return (struct condition){CONDITIONS[comparison->kind],
                              names_find(checker->diag, &checker->inputs, name),
                              (int32_t)read_whole(checker->diag, name->next, INPUT_VALUE)};
}

static size_t nearest_taker(const struct script *script, size_t object)
{
    for (size_t above = object; above != NONE; above = script->objects.at[above].parent) {
        if (script->objects.at[above].touch.takes && script->objects.at[above].kind != KIND_WINDOW)
            return above;
    }
    return object;
}

static struct condition check_condition(struct checker *checker, const struct node *node,
                                        size_t object)
{
    struct condition condition = {.kind = CONDITIONS[node->kind]};
    if (tests_input(condition))
        return check_comparison(checker, node);
    condition.subject = node->children
                            ? names_find(checker->diag, &checker->objects, node->children)
                            : nearest_taker(checker->script, object);
    return condition;
}

static size_t leader_of(struct grouper *grouper, size_t line)
{
    struct line *lines = grouper->lines.at;
    while (lines[line].leader != line)
        line = lines[line].leader = lines[lines[line].leader].leader;
    return line;
}

static void join_by_properties(struct grouper *grouper, size_t line, const struct object *object)
{
    properties_of_mode(object, &object->modes.at[grouper->lines.at[line].when.mode],
                       &grouper->named);
    for (size_t i = 0; i < grouper->named.count; i++) {
        channel_id property = grouper->named.at[i];
        if (grouper->first_to_name[property].object != grouper->object + 1) {
            grouper->first_to_name[property].object = grouper->object + 1;
            grouper->first_to_name[property].line = line;
        }
        size_t one = leader_of(grouper, grouper->first_to_name[property].line);
        size_t other = leader_of(grouper, line);
        grouper->lines.at[one > other ? one : other].leader = one > other ? other : one;
    }
}

static void add_line(struct grouper *grouper, const struct node *node)
{
    struct checker *checker = grouper->checker;
    struct diag *diag = checker->diag;
    const struct object *object = &checker->script->objects.at[grouper->object];
    const struct node *condition = node->children->next, *mode = condition->next;
    const struct node *time = mode->next, *curve = time ? time->next : NULL;
    struct when when = {.at = node_location(node)};
    when.condition = check_condition(checker, condition, grouper->object);
    when.mode = names_find(diag, &checker->facts[grouper->object].modes, mode);
    when.ticks = time ? read_ticks(diag, time) : 0;
    const struct ease *ease = curve ? check_ease(checker, curve) : NULL;
    when.ease = when.ticks ? ease : NULL;
    if (curve && !when.ticks && !checker_has_failed(checker))
        diag_warning(diag, node_location(curve),
                     "this curve has no effect, since the change takes no time");
    if (when.condition.subject == NONE || when.mode == NONE ||
        !checker_spend(checker, when.at, object->modes.at[when.mode].settings.count))
        return;
    if (when.mode && !object->modes.at[when.mode].settings.count) {
        if (!checker->has_gaps && !checker_has_failed(checker))
            diag_warning(diag, node_location(mode),
                         "this `when` has no effect, since the mode sets nothing");
        return;
    }
    size_t line = grouper->lines.count;
    *APPEND(checker->arena, grouper->lines) = (struct line){when, line};
    if (when.mode)
        join_by_properties(grouper, line, object);
}

/* The mode, with the starting values for whatever it leaves out. */
static size_t filled_out(struct checker *checker, const struct when_group *group, size_t index)
{
    struct object *object = &checker->script->objects.at[group->object];
    const struct mode *written = &object->modes.at[index], *rest = &object->modes.at[group->rest];
    if (!index)
        return group->rest;
    if (written->settings.count == rest->settings.count ||
        !checker_spend(checker, written->at, rest->settings.count))
        return index;
    struct mode full = {.name = written->name, .at = written->at};
    EACH (setting, rest->settings) {
        const struct setting *given = mode_setting(written, setting->channel);
        *APPEND(checker->arena, full.settings) = given ? *given : *setting;
    }
    return add_mode(checker, object, full);
}

/* A line for `rest` names no property, and is in all of the object's groups. */
static void make_group(struct grouper *grouper, size_t leader)
{
    struct checker *checker = grouper->checker;
    struct when_group group = {.object = grouper->object};
    LIST(size_t) modes = {0};
    struct location at = grouper->lines.at[leader].when.at;
    if (!checker_spend(checker, at, grouper->lines.count))
        return;
    for (size_t i = 0; i < grouper->lines.count; i++) {
        const struct when *when = &grouper->lines.at[i].when;
        if (when->mode && leader_of(grouper, i) != leader)
            continue;
        *APPEND(checker->arena, group.lines) = *when;
        *APPEND(checker->arena, modes) = when->mode;
    }
    if (group.lines.count > MORF__WHEN_LINES_MAX) {
        diag_error(checker->diag, group.lines.at[MORF__WHEN_LINES_MAX].at,
                   "this is past the limit of %d `when` lines that share properties",
                   MORF__WHEN_LINES_MAX);
        return;
    }
    group.rest = narrow_rest(checker, group.object, modes.at, modes.count, at);
    EACH (when, group.lines) {
        if (checker_is_done(checker))
            return;
        when->named = when->mode;
        when->mode = filled_out(checker, &group, when->mode);
    }
    if (!checker_is_done(checker))
        *APPEND(checker->arena, checker->script->states.groups) = group;
}

static void make_groups(struct grouper *grouper)
{
    struct checker *checker = grouper->checker;
    bool any = false;
    for (size_t i = 0; i < grouper->lines.count && !checker_is_done(checker); i++) {
        if (!grouper->lines.at[i].when.mode || leader_of(grouper, i) != i)
            continue;
        make_group(grouper, i);
        any = true;
    }
    if (!any && grouper->lines.count && !checker->has_gaps && !checker_has_failed(checker))
        diag_warning(checker->diag, grouper->lines.at[0].when.at,
                     "this `when` has no effect: `rest` brings back only what the object's other "
                     "`when` lines set");
}

void check_whens(struct checker *checker)
{
    struct nodes {
        LIST(const struct node *) all;
    } *by_object = NULL;
    size_t count = checker->script->objects.count;
    for (const struct node *node = checker->tree->statements; node; node = node->next) {
        size_t object = node->kind == TOK_WHEN
                            ? names_find(checker->diag, &checker->objects, node->children)
                            : NONE;
        if (object == NONE)
            continue;
        if (!by_object)
            by_object = NEW(checker->arena, struct nodes, count);
        *APPEND(checker->arena, by_object[object].all) = node;
    }
    if (!by_object)
        return;
    struct grouper *grouper = NEW(checker->arena, struct grouper, 1);
    grouper->checker = checker;
    for (; grouper->object < count && !checker_is_done(checker); grouper->object++) {
        grouper->lines.count = 0;
        EACH (node, by_object[grouper->object].all) {
            if (!checker_is_done(checker))
                add_line(grouper, *node);
        }
        make_groups(grouper);
    }
}
