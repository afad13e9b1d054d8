#include "model/span.h"

/* For an input that has no stops to tell its range. */
enum { USUAL_RANGE = 100 };

static void reach(struct input_span *span, int64_t value)
{
    if (value < span->low && value >= INT32_MIN)
        span->low = (int32_t)value;
    if (value > span->high && value <= INT32_MAX)
        span->high = (int32_t)value;
}

/* So that a slider can make it true, and false. */
static void reach_condition(struct input_span *span, size_t input, struct condition condition)
{
    if (!tests_input(condition) || condition.subject != input)
        return;
    bool below = condition.kind == CONDITION_LESS || condition.kind == CONDITION_AT_LEAST;
    bool above = condition.kind == CONDITION_GREATER || condition.kind == CONDITION_AT_MOST;
    reach(span, condition.value);
    reach(span, (int64_t)condition.value + above - below);
}

struct input_span input_span(const struct script *script, size_t index)
{
    const struct input *input = &script->inputs.at[index];
    if (input->low < input->high && input->low != INT32_MIN && input->high != INT32_MAX)
        return (struct input_span){input->low, input->high};
    struct input_span span = {input->start, input->start};
    EACH (bind, input->binds) {
        EACH (stop, bind->stops)
            reach(&span, stop->value);
    }
    for (size_t i = 0; input->is_watched && i < script->states.groups.count; i++) {
        EACH (when, script->states.groups.at[i].lines)
            reach_condition(&span, index, when->condition);
    }
    for (size_t i = 0; input->is_watched && i < script->states.handlers.count; i++) {
        if (script->states.handlers.at[i].trigger == TRIGGER_CONDITION)
            reach_condition(&span, index, script->states.handlers.at[i].condition);
    }
    if (span.low == span.high) {
        span.low = input->start < 0 ? input->start : 0;
        span.high = input->start > USUAL_RANGE ? input->start : USUAL_RANGE;
    }
    return span;
}
