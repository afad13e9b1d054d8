#include "emit/changed.h"
#include "emit/deeds.h"
#include "emit/names.h"
#include "emit/paths.h"
#include "emit/sharing.h"
#include "emit/steps.h"

static const char *time_of(const struct writer *w, size_t step)
{
    int32_t *times = NEW(w->e->arena, int32_t, w->machine->tracks.count);
    for (size_t lane = 0; lane < w->machine->tracks.count; lane++)
        times[lane] = (int32_t)w->machine->tracks.at[lane]->steps.at[step].ticks;
    const char *name = TEXT(w->e, "times__%s__%s", own_part(w->e, w->site->action->name),
                            own_part(w->e, w->object->name));
    return column_expression(w->e, (struct column){name, times, w->machine->tracks.count}, C_UINT32,
                             "i");
}

const char *each_lane(const struct writer *w)
{
    return TEXT(w->e, "for (int i = 0; i < %zu; i++)", w->machine->tracks.count);
}

void put_case(const struct machine_site *site, struct buffer *code, size_t *cases)
{
    ++*cases;
    put(code, "track->step%s = %zu;", machine_has_clocks(site->machine) ? "[i]" : "", *cases);
    put(code, "/* fall through */\ncase %zu:", *cases);
}

const char *put_timed_case(struct writer *w, size_t step)
{
    const char *time = time_of(w, step);
    put_case(w->site, &w->code, &w->cases);
    return time;
}

void put_wait(struct writer *w, const char *time)
{
    put(&w->code, "if (track->elapsed%s < %s%s)", w->clock, time,
        machine_holds(w->site) ? " || self->core.holding" : "");
    if (w->machine->eventful)
        put(&w->code, "return %s - track->elapsed;", time);
    else
        put(&w->code, "return;");
    put(&w->code, "track->elapsed%s -= %s;", w->clock, time);
}

static void put_repeat(struct writer *w, size_t step)
{
    bool begins = step_at(w, step)->kind == STEP_REPEAT;
    if (w->machine->steps[step].once)
        return;
    if (!machine_counts(w->machine, step)) {
        put(&w->code, begins ? "for (;;) {" : "}");
    } else if (begins) {
        uint32_t count = step_at(w, step)->count;
        put(&w->code, "track->repeats[%zu]%s = %s;", w->counters++, w->clock,
            blank_number(w->e, "repeats", (int32_t)count, C_UINT16, TEXT(w->e, "%u", count)));
        put(&w->code, "do {");
    } else {
        put(&w->code, "} while (--track->repeats[%zu]%s);", --w->counters, w->clock);
    }
}

static void put_clip(struct writer *w, size_t clip)
{
    const struct flipbook *book = &w->e->script->art.flipbooks.at[w->object->flipbook];
    put(&w->code, "morf__player_force(&self->players[%s], %s);",
        player_constant(w->e, w->site->track->object),
        blank_number(w->e, "clip", (int32_t)clip, C_UINT16, clip_constant(w->e, book, clip)));
    put_machine_changed(w->site, &w->code, false);
}

static void put_step(struct writer *w, size_t index)
{
    const struct step *step = step_at(w, index);

    switch (step->kind) {
    case STEP_WAIT:
        put(&w->code, "/* wait */");
        put_wait(w, put_timed_case(w, index));
        break;
    case STEP_SET:
        if (step->prepares)
            put_preparation(w->e, &w->code, w->site->track->object, step);
        put_set(w, index);
        break;
    case STEP_MORF:
        put_morf(w, index);
        break;
    case STEP_SIGNAL:
        put(&w->code, "morf__raise(&self->core, &%s_program, MORF_EVENT_SIGNAL, %s, 0);",
            w->e->prefix,
            shared_constant(w->e, "SIGNAL", w->e->script->signals.at[step->target], step->target));
        break;
    case STEP_CLIP:
        put_clip(w, step->target);
        break;
    case STEP_MOVE:
        put_move(w->site, &w->code, step->move, &w->cases);
        break;
    case STEP_REPEAT:
    case STEP_END_REPEAT:
        put_repeat(w, index);
        break;
    }
}

static struct buffer switch_of(struct writer *w)
{
    put(&w->code, "switch (track->step%s) {\ncase 0:", w->clock);
    for (size_t i = 0; i < w->site->track->steps.count; i++)
        put_step(w, i);
    put(&w->code, "track->step%s = %zu;\nbreak;\ndefault:\nbreak;\n}", w->clock, w->cases + 1);
    if (w->machine->eventful)
        put(&w->code, "return 0;");
    return w->code;
}

void put_machine_function(const struct machine_site *site, struct buffer *code,
                          const struct buffer *body, bool uses_self)
{
    put_twin_function(site->e, code,
                      TEXT(site->e, "static %s %s(%s_layout *self, %s *track, morf_ticks ticks%s)",
                           site->machine->eventful ? "morf_ticks" : "void", machine_function(site),
                           site->e->prefix, machine_state_type(site), twin_parameter(site->e)),
                      body, uses_self ? NULL : (const char *const[]){"self", NULL});
}

static bool machine_sets_slots(const struct machine *machine)
{
    for (size_t i = 0; i < machine->tracks.at[0]->steps.count; i++) {
        if (machine->steps[i].changes.count)
            return true;
    }
    return false;
}

static void put_unrolled(const struct machine_site *site, struct buffer *code)
{
    struct emitter *e = site->e;
    bool clocks = machine_has_clocks(site->machine);
    struct writer w = {.site = site,
                       .e = e,
                       .machine = site->machine,
                       .object = &e->script->objects.at[site->track->object],
                       .code = new_code(e),
                       .clock = clocks ? "[i]" : "",
                       .lane = site->machine->family ? "[i]" : ""};
    struct buffer steps = switch_of(&w), body = new_code(e);
    if (w.uses_progress)
        put(&body, "morf__progress p;");
    put(&body, "track->elapsed%s += ticks;", w.clock);
    put_code(&body, &steps);
    if (clocks) {
        const char *lane = TEXT(e, "%s__lane", machine_function(site));
        put_twin_function(
            e, code,
            TEXT(e,
                 "static MORF__NOINLINE void %s(%s_layout *self, %s *track, morf_ticks "
                 "ticks, int i%s)",
                 lane, e->prefix, machine_state_type(site), twin_parameter(e)),
            &body, (const char *const[]){"self", NULL});
        body = new_code(e);
        put(&body, "%s\n%s(self, track, ticks, i%s);", each_lane(&w), lane, twin_argument(e));
    }
    put_machine_function(site, code, &body, clocks || machine_sets_slots(site->machine));
}

void put_machine(const struct machine_site *site, struct buffer *code)
{
    const struct machine *machine = site->machine;
    const char *track = comment_place(
        site->e, site->e->script->objects.at[site->track->object].name, site->track->at);
    if (machine->tracks.count == 1)
        put(code, "/* track %s */", track);
    else
        put(code, "/* %s %s, and %zu more */",
            machine->family ? "track" : "signals and clips of track", track,
            machine->tracks.count - 1);
    switch (machine->kind) {
    case MACHINE_SINGLE:
    case MACHINE_LOCKSTEP:
    case MACHINE_STAGGERED:
        put_unrolled(site, code);
        break;
    case MACHINE_LONG:
        put_long_track(site, code);
        break;
    case MACHINE_CROWD:
        put_crowd(site, code);
        break;
    }
}
