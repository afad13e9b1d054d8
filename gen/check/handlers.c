/* `on` blocks and their cues. */
#include "check/states.h"

static enum trigger trigger_of(script_token_kind_t event)
{
    static const script_token_kind_t words[] = {
        [TRIGGER_PRESS] = TOK_PRESS, [TRIGGER_RELEASE] = TOK_RELEASE, [TRIGGER_TAP] = TOK_TAP,
        [TRIGGER_HOLD] = TOK_HOLD,   [TRIGGER_FOCUS] = TOK_FOCUS,     [TRIGGER_BLUR] = TOK_BLUR,
        [TRIGGER_BACK] = TOK_BACK,   [TRIGGER_START] = TOK_START,     [TRIGGER_SIGNAL] = TOK_SIGNAL,
        [TRIGGER_END] = TOK_END,
    };
    enum trigger trigger = TRIGGER_PRESS;
    while (trigger < TRIGGER_CONDITION && words[trigger] != event)
        trigger++;
    return trigger;
}

/* A sum must not leave 32 bits before it is wrapped, so a large step goes the other way round. */
static int32_t step_for(const struct input *input, int32_t step)
{
    if (!input->wraps || (int64_t)input->high + step <= INT32_MAX)
        return step;
    return input_held(input, step) - input->high - 1;
}

static void check_input_cue(struct checker *checker, const struct node *name,
                            struct handler_cue *cue)
{
    const struct node *change = name->next;
    cue->target = names_find(checker->diag, &checker->inputs, name);
    cue->kind = change->kind == TOK_TOGGLE ? DO_TOGGLE : change->kind == TOK_BY ? DO_ADD : DO_SET;
    if (cue->kind != DO_TOGGLE)
        cue->value = (int32_t)read_whole(
            checker->diag, cue->kind == DO_ADD ? change->children : change, INPUT_VALUE);
    if (cue->kind == DO_ADD && cue->target != NONE)
        cue->value = step_for(&checker->script->inputs.at[cue->target], cue->value);
}

static struct handler_cue check_cue(struct checker *checker, const struct node *node)
{
    struct diag *diag = checker->diag;
    const struct node *name = node->children;
    struct handler_cue cue = {.at = node_location(node)};
    if (node->kind == TOK_INPUT) {
        check_input_cue(checker, name, &cue);
    } else if (node->kind == TOK_SIGNAL) {
        cue.kind = DO_SIGNAL;
        cue.target = names_mention(diag, &checker->signals, name);
    } else if (node->kind == TOK_FOCUS) {
        cue.kind = DO_FOCUS;
        cue.target = names_find(diag, &checker->objects, name);
    } else {
        cue.kind = node->kind == TOK_PLAY ? DO_PLAY : node->kind == TOK_STOP ? DO_STOP : DO_REQUEST;
        cue.target = check_action_name(checker, name, false);
    }
    return cue;
}

/* In a body, the object's name comes before the event. */
static const struct node *event_of(const struct node *on)
{
    return on->children->kind == TOK_NAME ? on->children->next : on->children;
}

static void take_touch(struct object *object, enum trigger trigger)
{
    object->touch.takes = true;
    object->touch.focusable |= trigger == TRIGGER_TAP;
    object->touch.holds |= trigger == TRIGGER_HOLD;
}

static size_t check_subject(struct checker *checker, const struct node *on, struct handler *handler)
{
    struct diag *diag = checker->diag;
    const struct node *event = event_of(on);
    bool in_body = event != on->children, is_of_object = handler->trigger <= TRIGGER_BLUR;
    if (in_body != is_of_object) {
        diag_error(diag, node_location(event),
                   in_body
                       ? "this event is not an object's, so its `on` must stand outside the body"
                       : "this event is an object's, so its `on` must stand in that one's body");
        checker->has_gaps = true;
        return NONE;
    }
    if (in_body) {
        size_t object = names_find(diag, &checker->objects, on->children);
        if (object != NONE)
            take_touch(&checker->script->objects.at[object], handler->trigger);
        return object;
    }
    if (handler->trigger == TRIGGER_CONDITION) {
        handler->condition = check_comparison(checker, event);
        return handler->condition.subject;
    }
    checker->script->takes_keys |= handler->trigger == TRIGGER_BACK;
    return handler->trigger == TRIGGER_END ? names_find(diag, &checker->actions, event->children)
           : handler->trigger == TRIGGER_SIGNAL
               ? names_find(diag, &checker->signals, event->children)
               : 0;
}

static void add_handler(struct checker *checker, const struct node *on)
{
    struct script *script = checker->script;
    if (script->states.handlers.count == MAX_NAMES) {
        diag_error(checker->diag, node_location(on), "this is past the limit of 65,535 handlers");
        checker->too_large = true;
        return;
    }
    struct handler handler = {.at = node_location(on), .trigger = trigger_of(event_of(on)->kind)};
    for (const struct node *node = event_of(on)->next; node && !checker_is_done(checker);
         node = node->next) {
        struct handler_cue cue = check_cue(checker, node);
        if (cue.target != NONE)
            *APPEND(checker->arena, handler.cues) = cue;
    }
    *APPEND(checker->arena, script->states.handlers) = handler;
}

void check_handlers(struct checker *checker)
{
    const struct node *first = checker->tree->statements;
    /* Cues first, since they may give the signals that other handlers wait for. */
    for (const struct node *node = first; node && !checker_is_done(checker); node = node->next) {
        if (node->kind == TOK_ON)
            add_handler(checker, node);
    }
    checker->signals.is_incomplete |= checker->has_gaps;
    struct handler *handler = checker->script->states.handlers.at;
    for (const struct node *node = first; node && !checker_is_done(checker); node = node->next) {
        if (node->kind != TOK_ON)
            continue;
        handler->subject = check_subject(checker, node, handler);
        handler++;
    }
}
