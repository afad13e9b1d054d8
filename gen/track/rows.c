#include "track/rows.h"

#include <math.h>

double track_length(const struct track *track)
{
    double totals[REPEAT_NESTING_MAX + 1] = {0};
    size_t depth = 0;
    EACH (step, track->steps) {
        if (step->kind == STEP_REPEAT) {
            totals[++depth] = 0;
        } else if (step->kind == STEP_END_REPEAT) {
            uint32_t count = track->steps.at[step->target].count;
            double body = totals[depth--];
            totals[depth] += count ? fmin(body * count, isinf(body) ? body : 1e30) : HUGE_VAL;
        } else if (step_takes_time(step)) {
            totals[depth] += step->kind == STEP_MOVE ? HUGE_VAL : step->ticks;
        }
    }
    return totals[0];
}

bool repeat_takes_time(const struct track *track, size_t first)
{
    for (size_t i = first; i < track->steps.at[first].target; i++) {
        if (step_takes_time(&track->steps.at[i]))
            return true;
    }
    return false;
}

bool repeat_runs_once(const struct track *track, size_t first)
{
    if (track->steps.at[first].count == 1)
        return true;
    for (size_t i = first; i < track->steps.at[first].target; i++) {
        if (track->steps.at[i].kind == STEP_SIGNAL)
            return false;
    }
    return !repeat_takes_time(track, first);
}

struct track_rows rows_of_track(struct arena *arena, const struct track *track, row_maker *make,
                                void *data)
{
    static const enum morf__deed deeds[] = {
        [STEP_WAIT] = MORF__DO_WAIT,     [STEP_SET] = MORF__DO_SET,   [STEP_MORF] = MORF__DO_MORF,
        [STEP_SIGNAL] = MORF__DO_SIGNAL, [STEP_CLIP] = MORF__DO_CLIP, [STEP_MOVE] = MORF__DO_MOVE};
    struct track_rows made = {0};
    size_t bodies[REPEAT_NESTING_MAX] = {0}, depth = 0, counters = 0;
    for (size_t i = 0; i < track->steps.count; i++) {
        const struct step *step = &track->steps.at[i];
        if (step->kind != STEP_REPEAT && step->kind != STEP_END_REPEAT) {
            struct table_row row = {.deed = deeds[step->kind],
                                    .option = step->kind == STEP_MORF ? step->turning : 0,
                                    .target = step->target == NONE ? 0 : step->target};
            if (make(data, step, &row))
                *APPEND(arena, made.rows) = row;
        } else if (repeat_runs_once(track, step->kind == STEP_REPEAT ? i : step->target)) {
            continue;
        } else if (step->kind == STEP_REPEAT) {
            if (step->count)
                *APPEND(arena, made.rows) =
                    (struct table_row){MORF__DO_REPEAT, counters++, step->count, 0};
            bodies[depth++] = made.rows.count;
            made.loops = true;
            made.counters = counters > made.counters ? counters : made.counters;
        } else {
            size_t body = made.rows.count - bodies[--depth];
            *APPEND(arena, made.rows) =
                track->steps.at[step->target].count
                    ? (struct table_row){MORF__DO_AGAIN, --counters, body, 0}
                    : (struct table_row){MORF__DO_FOREVER, 0, body, 0};
        }
    }
    *APPEND(arena, made.rows) = (struct table_row){.deed = MORF__DO_END};
    return made;
}
