/* What can set off what within one tick, as a graph.
 *
 * A node can happen for ever only if something that sets it off can. A handler of a condition also
 * needs something that makes the condition false again. So nodes that lack either are taken away
 * until none does, and what is left then is an error. */
#include <math.h>

#include "check/states.h"

enum { LINKS_MAX = 1 << 22, EVENTS_MAX = 4096 };

struct link {
    uint32_t to;
    uint16_t times; /* 0 if it only makes that one's condition false */
};

struct node_facts {
    LIST(struct link) links;
    uint32_t causes, resets; /* the links to it from nodes that are left */
    bool needs_reset, is_gone;
    enum { UNSEEN, OPEN, COUNTED } state;
    size_t next_link, previous;
    double own_events, events; /* the second with all that it sets off */
};

struct indices {
    LIST(size_t) all;
};

/* Handlers are the first nodes. The other kinds begin at these. */
struct graph {
    struct checker *checker;
    const struct script *script;
    struct node_facts *nodes;
    size_t signals, starts, ends, groups, objects, count;
    struct indices *watchers; /* the handlers of each input's conditions, and last of the focus */
    size_t link_count;
};

static void add_link(struct graph *graph, size_t from, size_t to, double times)
{
    struct link link = {(uint32_t)to, (uint16_t)fmin(times, EVENTS_MAX + 1)};
    *APPEND(graph->checker->arena, graph->nodes[from].links) = link;
    graph->nodes[to].causes += link.times > 0;
    graph->nodes[to].resets += link.times == 0;
    graph->link_count++;
}

/* The focus is taken as one more input, whose value is an object. */
static struct condition condition_of(const struct graph *graph, const struct handler *handler)
{
    if (handler->trigger == TRIGGER_CONDITION)
        return handler->condition;
    return (struct condition){handler->trigger == TRIGGER_FOCUS ? CONDITION_EQUAL
                                                                : CONDITION_UNEQUAL,
                              graph->script->inputs.count, (int32_t)handler->subject};
}

static size_t changed_by(const struct graph *graph, const struct handler_cue *cue)
{
    return cue->kind == DO_FOCUS ? graph->script->inputs.count
           : cue->kind >= DO_SET ? cue->target
                                 : NONE;
}

static bool holds_at(struct condition condition, int32_t value)
{
    bool less = value<condition.value, greater = value> condition.value;
    return condition.kind == CONDITION_EQUAL     ? !less && !greater
           : condition.kind == CONDITION_UNEQUAL ? less || greater
           : condition.kind == CONDITION_LESS    ? less
           : condition.kind == CONDITION_GREATER ? greater
           : condition.kind == CONDITION_AT_MOST ? !greater
                                                 : !less;
}

/* Whether a cue can turn a condition true, or false. */
static bool can_make(const struct graph *graph, const struct handler_cue *cue,
                     struct condition condition, bool truth)
{
    if (cue->kind == DO_FOCUS)
        return holds_at(condition, (int32_t)cue->target) == truth;
    const struct input *input = &graph->script->inputs.at[cue->target];
    if (cue->kind == DO_SET)
        return holds_at(condition, input_held(input, cue->value)) == truth;
    if (cue->kind == DO_TOGGLE)
        return holds_at(condition, input_held(input, 0)) == truth ||
               holds_at(condition, input_held(input, 1)) == truth;
    if (input->wraps || condition.kind <= CONDITION_UNEQUAL)
        return cue->value != 0;
    bool is_above = condition.kind == CONDITION_GREATER || condition.kind == CONDITION_AT_LEAST;
    return is_above == truth ? cue->value > 0 : cue->value < 0;
}

/* A handler starts with its condition true, so its first change cannot make that so again. */
static void link_change(struct graph *graph, size_t index, const struct handler_cue *cue,
                        bool *has_changed_own)
{
    EACH (watcher, graph->watchers[changed_by(graph, cue)].all) {
        struct condition condition =
            condition_of(graph, &graph->script->states.handlers.at[*watcher]);
        if (can_make(graph, cue, condition, true) && (*watcher != index || *has_changed_own))
            add_link(graph, index, *watcher, 1);
        if (can_make(graph, cue, condition, false))
            add_link(graph, index, *watcher, 0);
        *has_changed_own |= *watcher == index;
    }
}

static void link_handler(struct graph *graph, size_t index)
{
    const struct handler *handler = &graph->script->states.handlers.at[index];
    bool has_changed_own = false;
    if (handler->trigger == TRIGGER_SIGNAL)
        add_link(graph, graph->signals + handler->subject, index, 1);
    if (handler->trigger == TRIGGER_END)
        add_link(graph, graph->ends + handler->subject, index, 1);
    graph->nodes[index].own_events = handler->trigger == TRIGGER_CONDITION;
    EACH (cue, handler->cues) {
        if (cue->kind == DO_PLAY || cue->kind == DO_REQUEST)
            add_link(graph, index, graph->starts + cue->target, 1);
        else if (cue->kind == DO_SIGNAL)
            add_link(graph, index, graph->signals + cue->target, 1);
        else if (changed_by(graph, cue) != NONE && graph->link_count <= LINKS_MAX)
            link_change(graph, index, cue, &has_changed_own);
        graph->nodes[index].own_events += cue->kind >= DO_SET && cue->kind != DO_FOCUS;
    }
}

static bool takes_time(const struct step *first, const struct step *end)
{
    for (; first < end; first++) {
        if (first->ticks || first->kind == STEP_MOVE)
            return true;
    }
    return false;
}

/* How often a step runs on one tick, given that for the step before. */
static double times_after(const struct track *track, const struct step *step, double times)
{
    const struct step *repeat =
        step->kind == STEP_END_REPEAT ? &track->steps.at[step->target] : step;
    if (repeat->kind != STEP_REPEAT || takes_time(repeat, &track->steps.at[repeat->target]))
        return times;
    return repeat == step ? times * repeat->count : times / repeat->count;
}

static void link_action(struct graph *graph, size_t index)
{
    const struct action *action = &graph->script->actions.at[index];
    bool lasts = false;
    EACH (track, action->tracks) {
        double times = 1;
        EACH (step, track->steps) {
            if (takes_time(step, step + 1)) {
                lasts = true;
                break;
            }
            times = times_after(track, step, times);
            if (step->kind == STEP_SIGNAL)
                add_link(graph, graph->starts + index, graph->signals + step->target,
                         fmax(round(times), 1));
        }
    }
    if (!lasts)
        add_link(graph, graph->starts + index, graph->ends + index, 1);
    if (action->then != NONE)
        add_link(graph, graph->ends + index, graph->starts + action->then, 1);
    graph->nodes[graph->ends + index].own_events = 1;
}

/* An object's node stands for a change in whether it is disabled. */
static void link_disabling(struct graph *graph)
{
    const struct script *script = graph->script;
    for (size_t i = 0; i < script->objects.count; i++) {
        if (script->objects.at[i].parent != NONE)
            add_link(graph, graph->objects + script->objects.at[i].parent, graph->objects + i, 1);
    }
    for (size_t i = 0; i < script->states.groups.count; i++) {
        const struct when_group *group = &script->states.groups.at[i];
        if (!mode_setting(&script->objects.at[group->object].modes.at[group->rest],
                          CHANNEL_DISABLED))
            continue;
        add_link(graph, graph->groups + i, graph->objects + group->object, 1);
        EACH (when, group->lines) {
            if (when->condition.kind == CONDITION_DISABLED)
                add_link(graph, graph->objects + when->condition.subject, graph->groups + i, 1);
        }
    }
}

static void build(struct graph *graph)
{
    const struct script *script = graph->script;
    struct arena *arena = graph->checker->arena;
    graph->signals = script->states.handlers.count;
    graph->starts = graph->signals + script->signals.count;
    graph->ends = graph->starts + script->actions.count;
    graph->groups = graph->ends + script->actions.count;
    graph->objects = graph->groups + script->states.groups.count;
    graph->count = graph->objects + script->objects.count;
    graph->nodes = NEW(arena, struct node_facts, graph->count);
    graph->watchers = NEW(arena, struct indices, script->inputs.count + 1);
    for (size_t i = 0; i < graph->signals; i++) {
        const struct handler *handler = &script->states.handlers.at[i];
        graph->nodes[i].needs_reset = handler->trigger == TRIGGER_CONDITION ||
                                      handler->trigger == TRIGGER_FOCUS ||
                                      handler->trigger == TRIGGER_BLUR;
        if (graph->nodes[i].needs_reset)
            *APPEND(arena, graph->watchers[condition_of(graph, handler).subject].all) = i;
    }
    for (size_t i = graph->signals; i < graph->starts; i++)
        graph->nodes[i].own_events = 1;
    for (size_t i = 0; i < graph->signals; i++)
        link_handler(graph, i);
    for (size_t i = 0; i < script->actions.count; i++)
        link_action(graph, i);
    link_disabling(graph);
}

static void drop_if_finite(struct graph *graph, size_t index, struct indices *dropped)
{
    struct node_facts *node = &graph->nodes[index];
    if (node->is_gone || (node->causes && (node->resets || !node->needs_reset)))
        return;
    node->is_gone = true;
    *APPEND(graph->checker->arena, dropped->all) = index;
}

static void drop_finite_nodes(struct graph *graph)
{
    struct indices dropped = {0};
    for (size_t i = 0; i < graph->count; i++)
        drop_if_finite(graph, i, &dropped);
    for (size_t i = 0; i < dropped.all.count; i++) {
        EACH (link, graph->nodes[dropped.all.at[i]].links) {
            graph->nodes[link->to].causes -= link->times > 0;
            graph->nodes[link->to].resets -= link->times == 0;
            drop_if_finite(graph, link->to, &dropped);
        }
    }
}

/* Each node that is left has a cause among the others, so going back from any comes to a loop. */
static size_t find_loop(struct graph *graph)
{
    size_t node = NONE;
    for (size_t i = graph->count; i-- > 0;) {
        if (graph->nodes[i].is_gone)
            continue;
        node = i;
        EACH (link, graph->nodes[i].links) {
            if (link->times)
                graph->nodes[link->to].previous = i;
        }
    }
    for (size_t i = 0; node != NONE && i < graph->count; i++)
        node = graph->nodes[node].previous;
    return node;
}

static bool is_written(const struct graph *graph, size_t node)
{
    return node < graph->signals || (node >= graph->groups && node < graph->objects);
}

static struct location place_of(const struct graph *graph, size_t node)
{
    const struct states *states = &graph->script->states;
    if (node < graph->signals)
        return states->handlers.at[node].at;
    const struct when *when = states->groups.at[node - graph->groups].lines.at;
    while (when->condition.kind != CONDITION_DISABLED)
        when++;
    return when->at;
}

/* Loops of actions alone have been refused before, so this one has a handler or a group. */
static void report_loop(const struct graph *graph, size_t start)
{
    enum { NOTES_MAX = 8 };
    struct diag *diag = graph->checker->diag;
    size_t first = NONE, node = start, notes = 0;
    do {
        first = is_written(graph, node) && node < first ? node : first;
        node = graph->nodes[node].previous;
    } while (node != start);
    diag_error(diag, place_of(graph, first),
               first < graph->signals
                   ? "this handler could set itself off for ever in no time; put an action that "
                     "takes time in between"
                   : "this `when` looks at a `disable` that it changes itself, so it could switch "
                     "for ever in no time");
    for (node = graph->nodes[first].previous; node != first; node = graph->nodes[node].previous) {
        if (is_written(graph, node) && notes++ < NOTES_MAX)
            diag_note(diag, place_of(graph, node), "%s set off by this one",
                      notes == 1 ? "it is" : "which is");
    }
}

/* Depth first, with `previous` as the stack. A loop that is left cannot go round twice. */
static double count_events(struct graph *graph, size_t root)
{
    struct node_facts *nodes = graph->nodes;
    if (nodes[root].state == COUNTED)
        return nodes[root].events;
    nodes[root].previous = NONE;
    for (size_t at = root; at != NONE;) {
        struct node_facts *node = &nodes[at];
        node->state = OPEN;
        if (node->next_link == node->links.count) {
            node->events = fmin(node->events + node->own_events, EVENTS_MAX + 1);
            node->state = COUNTED;
            at = node->previous;
            continue;
        }
        struct link link = node->links.at[node->next_link];
        if (link.times && nodes[link.to].state == UNSEEN) {
            nodes[link.to].previous = at;
            at = link.to;
        } else {
            node->events += link.times * nodes[link.to].events;
            node->next_link++;
        }
    }
    return nodes[root].events;
}

/* What handlers add to the events of an action on any one tick. */
static double added_by_action(struct graph *graph, size_t index)
{
    double added = count_events(graph, graph->ends + index) - 1;
    EACH (track, graph->script->actions.at[index].tracks) {
        double times = 1;
        EACH (step, track->steps) {
            times = times_after(track, step, times);
            if (step->kind == STEP_SIGNAL)
                added += times * (count_events(graph, graph->signals + step->target) - 1);
        }
    }
    return added;
}

/* One call of the program can set off handlers of each kind, but for one subject only. */
static double added_by_program(struct graph *graph)
{
    const struct script *script = graph->script;
    size_t subjects = script->objects.count + script->inputs.count + 1;
    double total = 0;
    for (enum trigger trigger = TRIGGER_PRESS; trigger <= TRIGGER_CONDITION; trigger++) {
        if (trigger == TRIGGER_SIGNAL || trigger == TRIGGER_END)
            continue;
        double *sums = NEW(graph->checker->arena, double, subjects), most = 0;
        for (size_t i = 0; i < graph->signals; i++) {
            const struct handler *handler = &script->states.handlers.at[i];
            if (handler->trigger == trigger)
                most = fmax(most, sums[handler->subject] += count_events(graph, i));
        }
        total += most;
    }
    return total;
}

static void limit_events(struct graph *graph)
{
    struct checker *checker = graph->checker;
    struct script *script = checker->script;
    for (size_t i = 0; i < graph->signals; i++) {
        if (count_events(graph, i) <= EVENTS_MAX)
            continue;
        diag_error(checker->diag, place_of(graph, i),
                   "this handler can set off more than the limit of 4,096 events on one tick");
        return;
    }
    double *layers = NEW(checker->arena, double, script->layers.count);
    double total = added_by_program(graph);
    for (size_t i = 0; i < script->actions.count; i++) {
        double *layer = &layers[script->actions.at[i].layer];
        *layer = fmax(*layer, added_by_action(graph, i));
    }
    for (size_t i = 0; i < script->layers.count; i++)
        total += layers[i];
    script->states.most_events = (size_t)fmin(total, UINT16_MAX);
}

void check_cascades(struct checker *checker)
{
    struct graph graph = {.checker = checker, .script = checker->script};
    if (checker_has_failed(checker) || checker->has_gaps || !has_reactions(&graph.script->states))
        return;
    build(&graph);
    if (graph.link_count > LINKS_MAX && graph.signals) {
        diag_error(checker->diag, place_of(&graph, 0),
                   "handlers can set each other off in more than the limit of 4,194,304 ways");
        return;
    }
    drop_finite_nodes(&graph);
    size_t loop = find_loop(&graph);
    if (loop != NONE)
        report_loop(&graph, loop);
    else if (graph.signals)
        limit_events(&graph);
}
