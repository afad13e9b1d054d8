/* `action` blocks, their tracks and their steps. */
#include "check/checker.h"

struct track_draft {
    struct checker *checker;
    struct track *track;
    size_t layer;
};

const struct ease *check_ease(struct checker *checker, const struct node *curve)
{
    static const struct ease in = {EASE_BEZIER, 0.42, 0, 1, 1, 0, false};
    static const struct ease out = {EASE_BEZIER, 0, 0, 0.58, 1, 0, false};
    static const struct ease inout = {EASE_BEZIER, 0.42, 0, 0.58, 1, 0, false};
    static const struct ease back = {EASE_BEZIER, 0.34, 1.56, 0.64, 1, 0, false};
    static const struct ease *const named[TOK_COUNT] = {
        [TOK_IN] = &in, [TOK_OUT] = &out, [TOK_INOUT] = &inout, [TOK_BACK] = &back};
    if (named[curve->kind])
        return named[curve->kind];

    struct diag *diag = checker->diag;
    struct ease *ease = NEW(checker->arena, struct ease, 1);
    const struct node *value = curve->children;
    if (curve->kind == TOK_STEPS) {
        ease->kind = EASE_STEPS;
        ease->steps = read_count(diag, value, (struct limits){"the number of steps", 1, 65535});
        return ease;
    }
    const struct limits ranges[] = {{"a curve's x", 0, 1}, {"a curve's y", -8, 8}};
    double *parts[] = {&ease->x1, &ease->y1, &ease->x2, &ease->y2};
    ease->kind = EASE_BEZIER;
    for (size_t i = 0; i < COUNT_OF(parts); i++, value = value->next)
        *parts[i] = read_number(diag, value, ranges[i % 2]);
    ease->is_fine = value;
    return ease;
}

static enum turning check_turning(struct diag *diag, const struct node *options)
{
    const struct node *right = find_option(diag, options, TOK_RIGHT);
    const struct node *left = find_option(diag, options, TOK_LEFT);
    const struct node *direct = find_option(diag, options, TOK_DIRECT);
    refuse_both(diag, right, left);
    refuse_both(diag, right ? right : left, direct);
    return direct ? TURN_DIRECT : left ? TURN_LEFT : TURN_RIGHT;
}

static size_t check_mode_name(const struct track_draft *draft, const struct node *name)
{
    struct checker *checker = draft->checker;
    return names_find(checker->diag, &checker->facts[draft->track->object].modes, name);
}

static bool may_morph(const struct mode *mode)
{
    EACH (setting, mode->settings) {
        if (channel_is_number(setting->channel) || setting->channel == CHANNEL_DATA)
            return true;
    }
    return false;
}

/* A body's `rest` is not known until the whole track is. */
static void warn_of_idle_options(const struct track_draft *draft, const struct node *option,
                                 size_t target, uint32_t ticks)
{
    const struct checker *checker = draft->checker;
    size_t object = draft->track->object;
    bool is_known =
        target != NONE && (target || !checker->facts[object].has_body) && !checker->has_gaps;
    const struct mode *mode =
        is_known ? &checker->script->objects.at[object].modes.at[target] : NULL;
    for (; option && !checker_has_failed(checker); option = option->next) {
        const char *why = !ticks ? "this step takes no time" : NULL;
        if (ticks && mode && option->kind == TOK_EASE && !may_morph(mode))
            why = "nothing in this mode morphs";
        if (ticks && mode && option->kind == TOK_LEFT && !mode_setting(mode, CHANNEL_ANGLE))
            why = "this mode has no `angle`";
        if (why)
            diag_warning(checker->diag, node_location(option), "`%s` has no effect, since %s",
                         token_name(option->kind), why);
    }
}

static const struct via *check_via(struct checker *checker, const struct node *option)
{
    if (!option)
        return NULL;
    struct via *via = NEW(checker->arena, struct via, 1);
    const struct node *point = option->children;
    for (int end = 0; end < 2; end++, point = point->next) {
        via->handles[0][end] = read_number(checker->diag, point->children, COORDINATE);
        via->handles[1][end] = read_number(checker->diag, point->children->next, COORDINATE);
    }
    return via;
}

static void check_morf(const struct track_draft *draft, const struct node *time, struct step *step)
{
    struct diag *diag = draft->checker->diag;
    uint32_t ticks = read_ticks(diag, time);
    step->target = check_mode_name(draft, time->next);
    const struct node *options = time->next->next;
    enum turning turning = check_turning(diag, options);
    const struct node *curve = find_option(diag, options, TOK_EASE);
    const struct ease *ease = curve ? check_ease(draft->checker, curve->children) : NULL;
    const struct via *via = check_via(draft->checker, find_option(diag, options, TOK_VIA));
    warn_of_idle_options(draft, options, step->target, ticks);
    step->kind = ticks ? STEP_MORF : STEP_SET;
    if (ticks) {
        step->ticks = ticks;
        step->turning = turning;
        step->ease = ease;
        step->via = via;
    }
}

/* A faulty step keeps its time, and NONE as its target. */
static struct step check_step(const struct track_draft *draft, const struct node *node)
{
    struct checker *checker = draft->checker;
    struct step step = {.at = node_location(node), .target = NONE};
    if (node->kind == TOK_WAIT) {
        step.kind = STEP_WAIT;
        step.ticks = read_ticks(checker->diag, node->children);
    } else if (node->kind == TOK_SET) {
        step.kind = STEP_SET;
        step.target = check_mode_name(draft, node->children);
    } else if (node->kind == TOK_MORF) {
        check_morf(draft, node->children, &step);
    } else if (node->kind == TOK_SIGNAL) {
        step.kind = STEP_SIGNAL;
        step.target = names_mention(checker->diag, &checker->signals, node->children);
    } else if (node->kind == TOK_CLIP) {
        step.kind = STEP_CLIP;
        step.target = check_clip(checker, draft->track->object, node->children);
    } else {
        step.kind = STEP_MOVE;
        step.move = check_move(checker, node, draft->track->object, draft->layer);
    }
    return step;
}

static void add_step(const struct track_draft *draft, struct step step)
{
    *APPEND(draft->checker->arena, draft->track->steps) = step;
}

static void check_steps(const struct track_draft *draft, const struct node *node);

static void check_repeat(const struct track_draft *draft, const struct node *node)
{
    const struct limits limits = {"the count of a `repeat`", 1, 65535};
    const struct node *count = is_value(node->children) ? node->children : NULL;
    struct step step = {.kind = STEP_REPEAT, .at = node_location(node)};
    step.count = count ? read_count(draft->checker->diag, count, limits) : 0;
    size_t start = draft->track->steps.count;
    add_step(draft, step);
    check_steps(draft, count ? count->next : node->children);
    draft->track->steps.at[start].target = draft->track->steps.count;
    step.kind = STEP_END_REPEAT;
    step.target = start;
    add_step(draft, step);
}

static void check_steps(const struct track_draft *draft, const struct node *node)
{
    for (; node && !checker_is_done(draft->checker); node = node->next) {
        if (node->kind == TOK_REPEAT) {
            check_repeat(draft, node);
            continue;
        }
        struct step step = check_step(draft, node);
        if (step.kind != STEP_WAIT || step.ticks)
            add_step(draft, step);
    }
}

static size_t count_steps(const struct node *node)
{
    size_t count = 0;
    for (; node; node = node->next)
        count += node->kind == TOK_REPEAT ? 2 + count_steps(node->children) : 1;
    return count;
}

static bool has_mode(const struct step *step)
{
    return (step->kind == STEP_SET || step->kind == STEP_MORF) && step->target != NONE;
}

static void narrow_track_rest(struct checker *checker, struct track *track)
{
    LIST(size_t) modes = {0};
    const struct step *resting = NULL;
    EACH (step, track->steps) {
        if (has_mode(step))
            *APPEND(checker->arena, modes) = step->target;
        if (has_mode(step) && step->target == 0 && !resting)
            resting = step;
    }
    size_t rest =
        resting ? narrow_rest(checker, track->object, modes.at, modes.count, resting->at) : 0;
    EACH (step, track->steps) {
        if (has_mode(step) && step->target == 0)
            step->target = rest;
    }
}

/* Call once a body's `rest` is known. */
static void drop_idle_vias(struct checker *checker, struct track *track)
{
    EACH (step, track->steps) {
        if (!step->via || !has_mode(step))
            continue;
        const struct mode *mode =
            &checker->script->objects.at[track->object].modes.at[step->target];
        if (mode_setting(mode, CHANNEL_X) && mode_setting(mode, CHANNEL_Y))
            continue;
        if (!checker->has_gaps && !checker_has_failed(checker))
            diag_warning(checker->diag, step->at,
                         "`via` has no effect, since this mode does not place vertex 0");
        step->via = NULL;
    }
}

static void check_track(struct checker *checker, struct action *action, const struct node *node)
{
    const struct node *name = node->children;
    size_t object = names_find(checker->diag, &checker->objects, name);
    if (object == NONE) {
        checker->has_gaps = true;
        return;
    }
    struct track *track = APPEND(checker->arena, action->tracks);
    track->at = node_location(node);
    track->object = object;
    RESERVE(checker->arena, track->steps, count_steps(name->next));
    check_steps(&(struct track_draft){checker, track, action->layer}, name->next);
    if (checker->facts[object].has_body)
        narrow_track_rest(checker, track);
    drop_idle_vias(checker, track);
}

size_t check_then(struct checker *checker, const struct node *name, size_t layer)
{
    size_t index = check_action_name(checker, name, layer == NONE);
    if (layer == NONE)
        return index;
    const struct action *next = index == NONE ? NULL : &checker->script->actions.at[index];
    if (!next || next->layer == layer)
        return index;
    diag_error(checker->diag, node_location(name),
               "`then` must stay on the layer \"%s\", but \"%s\" is on the layer \"%s\"",
               checker->layers.nodes.at[layer]->text, name->text,
               checker->layers.nodes.at[next->layer]->text);
    diag_note(checker->diag, next->at, "it is declared here");
    return NONE;
}

size_t check_layer(struct checker *checker, const struct node *name)
{
    static const struct node main_layer = {.kind = TOK_NAME, .text = "main"};
    const struct node *layer = find_option(checker->diag, name->next, TOK_LAYER);
    return names_mention(checker->diag, &checker->layers, layer ? layer->children : &main_layer);
}

static void check_heading(struct checker *checker, const struct node *name)
{
    *APPEND(checker->arena, checker->script->actions) = (struct action){
        .name = name->text,
        .at = node_location(name),
        .layer = check_layer(checker, name),
        .locked = find_option(checker->diag, name->next, TOK_LOCKED) != NULL,
    };
}

static void check_loaded_heading(struct checker *checker, const struct node *name)
{
    for (const struct node *option = name->next; option; option = option->next) {
        if (option->kind == TOK_LAYER || option->kind == TOK_LOCKED)
            diag_error(checker->diag, node_location(option),
                       "a loaded action is on no layer, so it cannot have `%s`",
                       token_name(option->kind));
    }
    *APPEND(checker->arena, checker->script->loaded) =
        (struct action){.name = name->text, .at = node_location(name), .layer = NONE};
}

static void check_action(struct checker *checker, struct action *action, const struct names *names,
                         size_t index)
{
    const struct node *node = names->nodes.at[index]->next;
    const struct node *then = find_option(checker->diag, node, TOK_THEN);
    const struct node *loop = find_option(checker->diag, node, TOK_LOOP);
    refuse_both(checker->diag, then, loop);
    action->then = then ? check_then(checker, then->children, action->layer) : loop ? index : NONE;
    RESERVE(checker->arena, action->tracks, node_count(node));
    for (; node && !checker_is_done(checker); node = node->next) {
        if (node->kind == TOK_TRACK)
            check_track(checker, action, node);
    }
}

void check_actions(struct checker *checker)
{
    EACH (name, checker->actions.nodes)
        check_heading(checker, *name);
    for (size_t i = 0; i < checker->actions.nodes.count && !checker_is_done(checker); i++)
        check_action(checker, &checker->script->actions.at[i], &checker->actions, i);
    EACH (name, checker->loaded.nodes)
        check_loaded_heading(checker, *name);
    for (size_t i = 0; i < checker->loaded.nodes.count && !checker_is_done(checker); i++)
        check_action(checker, &checker->script->loaded.at[i], &checker->loaded, i);
    check_loaded_limits(checker);
}
