#include "emit/runs.h"

#include "emit/names.h"

enum { LOOP_MIN = 4 };

void add_to_runs(const struct emitter *e, run_list *runs, size_t object, struct change change,
                 unsigned form)
{
    const struct slot *slot = plan_slot(e->plan, object, change.channel);
    struct channel_run *run = NULL;
    for (size_t i = 0; slot->in_strip && !run && i < runs->count; i++) {
        const struct slot *other = runs->at[i].slot;
        if (other->in_strip && channel_kind(other->channel) == channel_kind(slot->channel) &&
            runs->at[i].form == form)
            run = &runs->at[i];
    }
    if (!run) {
        run = APPEND(e->arena, *runs);
        *run = (struct channel_run){.object = object, .slot = slot, .form = form};
    }
    *APPEND(e->arena, run->changes) = change;
}

run_list finish_runs(const struct emitter *e, const run_list *runs)
{
    run_list finished = {0};
    EACH (run, *runs) {
        if (run->changes.count >= LOOP_MIN) {
            *APPEND(e->arena, finished) = *run;
            continue;
        }
        EACH (change, run->changes) {
            struct channel_run *alone = APPEND(e->arena, finished);
            *alone = (struct channel_run){.object = run->object,
                                          .slot = plan_slot(e->plan, run->object, change->channel),
                                          .form = run->form};
            *APPEND(e->arena, alone->changes) = *change;
        }
    }
    return finished;
}

static const char *run_column(struct emitter *e, const struct channel_run *run, const char *label,
                              const int32_t *numbers, enum c_type type)
{
    const char *name =
        TEXT(e, "each__%s__%s", own_part(e, e->script->objects.at[run->object].name), label);
    return column_expression(e, (struct column){name, numbers, run->changes.count}, type, "v");
}

static const char *run_vertex(struct emitter *e, const struct channel_run *run)
{
    int32_t *vertices = NEW(e->arena, int32_t, run->changes.count);
    for (size_t i = 0; i < run->changes.count; i++)
        vertices[i] = (int32_t)channel_vertex(run->changes.at[i].channel);
    return run_column(e, run, "vertex", vertices, C_INT32);
}

const char *run_place(struct emitter *e, const struct channel_run *run, const char *lane)
{
    if (run->slot->in_strip)
        return slot_place(e, run->object, run->slot->channel, run_vertex(e, run));
    return lane ? slot_place(e, run->object, run->slot->channel, lane)
                : slot_own_place(e, run->object, run->slot->channel);
}

const char *run_field(struct emitter *e, const struct channel_run *run)
{
    return slot_field(e, run->slot, run->slot->in_strip ? run_vertex(e, run) : NULL);
}

const char *run_value(struct emitter *e, const struct channel_run *run, const double *values)
{
    int32_t *numbers = NEW(e->arena, int32_t, run->changes.count);
    bool alike = true;
    for (size_t i = 0; i < run->changes.count; i++) {
        numbers[i] = slot_encode(e, run->slot, values[i]);
        alike &= numbers[i] == numbers[0];
    }
    if (alike)
        return slot_literal(e, run->slot, values[0]);
    return run_column(e, run, channel_name(e, channel_kind(run->slot->channel)), numbers,
                      slot_type(e, run->slot));
}

const char *run_setting(struct emitter *e, const struct channel_run *run, const struct mode *mode)
{
    double *values = NEW(e->arena, double, run->changes.count);
    for (size_t i = 0; i < run->changes.count; i++)
        values[i] = mode_setting(mode, run->changes.at[i].channel)->value;
    return run_value(e, run, values);
}

void put_run(const struct emitter *e, struct buffer *code, const struct channel_run *run,
             const struct buffer *body)
{
    if (run->changes.count == 1)
        put_code(code, body);
    else
        put_block(code, TEXT(e, "for (int v = 0; v < %zu; v++)", run->changes.count), body);
}
