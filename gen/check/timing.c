/* What happens within one tick must come to an end: no loop may take no time, and the signals of
 * a tick are limited. */
#include <math.h>

#include "check/checker.h"
#include "morf_loaded_format.h"

enum { MAX_SIGNALS_AT_ONCE = 4096 };

/* The signals of a run of steps; or in a loaded action, the rows of its table. */
struct span {
    bool takes_time;
    double first, last; /* on its first and last ticks: the same, unless it takes time */
    double most;        /* on any tick */
};

static struct span one_after_another(struct span before, struct span after)
{
    double between = before.last + after.first;
    return (struct span){
        .takes_time = before.takes_time || after.takes_time,
        .first = before.takes_time ? before.first : between,
        .last = after.takes_time ? after.last : between,
        .most = fmax(between, fmax(before.most, after.most)),
    };
}

static struct span repeated(struct checker *checker, const struct step *repeat, struct span body)
{
    if (body.takes_time)
        return repeat->count == 1 ? body : one_after_another(body, body);
    if (!repeat->count && !checker->has_gaps)
        diag_error(checker->diag, repeat->at,
                   "this would repeat for ever in no time; it needs a count or a step that takes "
                   "time");
    double all = fmin(body.most * repeat->count, MAX_SIGNALS_AT_ONCE + 1);
    return (struct span){!repeat->count, all, all, all};
}

static struct span measure(struct checker *checker, const struct track *track, size_t from,
                           size_t to, bool loaded)
{
    struct span span = {0};
    for (size_t i = from; i < to; i++) {
        const struct step *step = &track->steps.at[i];
        double signals = loaded ? 1 + (step->kind == STEP_MORF) : step->kind == STEP_SIGNAL;
        struct span next = {step->ticks || step->kind == STEP_MOVE, signals, signals, signals};
        if (step->kind == STEP_REPEAT) {
            struct span body = measure(checker, track, i + 1, step->target, loaded);
            next = one_after_another(next, repeated(checker, step, one_after_another(body, next)));
            i = step->target;
        }
        span = one_after_another(span, next);
    }
    return span;
}

/* The tracks start together. Later ticks are counted for each track alone. */
static struct span measure_action(struct checker *checker, const struct action *action)
{
    struct span all = {0};
    EACH (track, action->tracks) {
        struct span span = measure(checker, track, 0, track->steps.count, false);
        all.takes_time |= span.takes_time;
        all.first += span.first;
        all.last = fmax(all.last, span.takes_time ? span.last : 0);
        all.most = fmax(all.most, span.most);
    }
    all.last = all.takes_time ? all.last : all.first;
    all.most = fmax(all.most, all.first);
    return all;
}

struct link {
    struct span span;
    enum { UNSEEN, ON_PATH, SETTLED } state;
    double opening;  /* signals as it starts, with those of all that it leads to in no time */
    size_t previous; /* on the path */
};

static void report_cycle(struct checker *checker, size_t first, size_t last)
{
    const struct action *actions = checker->script->actions.at;
    if (checker->has_gaps)
        return;
    diag_error(checker->diag, actions[first].at,
               "\"%s\" would repeat for ever in no time; it needs a step that takes time",
               actions[first].name);
    if (last != first)
        diag_note(checker->diag, actions[last].at, "`then` leads back to it from \"%s\"",
                  actions[last].name);
}

/* Follows `then` through actions that take no time, and adds up their signals on the way back. */
static void settle(struct checker *checker, struct link *links, size_t start)
{
    size_t last = NONE, next = start;
    while (next != NONE && links[next].state == UNSEEN) {
        links[next].state = ON_PATH;
        links[next].previous = last;
        last = next;
        next = links[last].span.takes_time ? NONE : checker->script->actions.at[last].then;
    }
    if (next != NONE && links[next].state == ON_PATH)
        report_cycle(checker, next, last);
    for (; last != NONE; next = last, last = links[last].previous) {
        links[last].opening = links[last].span.first + (next == NONE ? 0 : links[next].opening);
        links[last].state = SETTLED;
    }
}

static bool measure_loaded(struct checker *checker, const struct action *action)
{
    bool takes_time = false;
    EACH (track, action->tracks) {
        struct span span = measure(checker, track, 0, track->steps.count, true);
        takes_time |= span.takes_time;
        if (span.most >= MORF__LOADED_STEPS)
            diag_error(checker->diag, track->at,
                       "this loaded track passes the limit of %d steps on one tick",
                       MORF__LOADED_STEPS - 1);
    }
    return takes_time;
}

static void check_loaded_timing(struct checker *checker)
{
    const struct action *actions = checker->script->loaded.at;
    size_t count = checker->script->loaded.count;
    bool *takes_time = NEW(checker->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        takes_time[i] = measure_loaded(checker, &actions[i]);
    for (size_t i = 0; i < count && !checker->has_gaps && !checker_has_failed(checker); i++) {
        size_t hops = 0, next = i;
        for (; hops < MORF__LOADED_HOPS && next != NONE && !takes_time[next]; hops++)
            next = actions[next].then;
        if (hops == MORF__LOADED_HOPS)
            diag_error(checker->diag, actions[i].at,
                       "\"%s\" leads through more than %d loaded actions in no time; it needs a "
                       "step that takes time",
                       actions[i].name, MORF__LOADED_HOPS - 1);
    }
}

void check_timing(struct checker *checker)
{
    check_loaded_timing(checker);
    const struct action *actions = checker->script->actions.at;
    size_t count = checker->script->actions.count;
    struct link *links = NEW(checker->arena, struct link, count);
    for (size_t i = 0; i < count; i++)
        links[i].span = measure_action(checker, &actions[i]);
    for (size_t i = 0; i < count; i++)
        settle(checker, links, i);
    for (size_t i = 0; i < count; i++) {
        double handed_on = actions[i].then == NONE ? 0 : links[actions[i].then].opening;
        if (fmax(links[i].span.most, links[i].span.last + handed_on) > MAX_SIGNALS_AT_ONCE)
            diag_error(checker->diag, actions[i].at,
                       "\"%s\" gives more than the limit of 4,096 signals on one tick",
                       actions[i].name);
    }
}
