/* The steps that take a mode: `set` and `morf`, with its `via`. */
#include "emit/changed.h"
#include "emit/names.h"
#include "emit/runs.h"
#include "emit/sharing.h"
#include "emit/steps.h"

void put_via_start(const struct machine_site *site, struct buffer *code,
                   const struct via_axis axes[2])
{
    for (channel_id axis = 0; axis < 2; axis++) {
        put(code, "morf__route_axis(track->route.%s, %s, %s, %s, %s);", axis ? "y" : "x",
            track_place(site, CHANNEL_X + axis), axes[axis].first, axes[axis].second,
            axes[axis].to);
    }
    put(code, "morf__route_measure(&track->route);");
}

void put_via_pose(const struct machine_site *site, struct buffer *code)
{
    put(code, "morf__route_at(&track->route, p, &%s, &%s);", track_place(site, CHANNEL_X),
        track_place(site, CHANNEL_Y));
}

static const struct slot *slot_of(const struct writer *w, channel_id channel)
{
    return plan_slot(w->e->plan, w->site->track->object, channel);
}

static const char *place(const struct writer *w, const struct channel_run *run)
{
    return run_place(w->e, run, w->machine->family ? "i" : NULL);
}

static const char *mode_name(const struct writer *w, size_t step)
{
    return w->object->modes.at[step_at(w, step)->target].name;
}

static const struct mode *const *lane_modes(const struct writer *w, size_t step)
{
    const struct mode **modes = NEW(w->e->arena, const struct mode *, w->machine->tracks.count);
    for (size_t lane = 0; lane < w->machine->tracks.count; lane++) {
        const struct track *track = w->machine->tracks.at[lane];
        modes[lane] =
            &w->e->script->objects.at[track->object].modes.at[track->steps.at[step].target];
    }
    return modes;
}

/* The value in a step's mode; for NONE, the one that the track gave before this step. */
static const char *value(const struct writer *w, size_t step, const struct channel_run *run)
{
    double *values = NEW(w->e->arena, double, run->changes.count);
    for (size_t i = 0; i < run->changes.count; i++) {
        const struct change *change = &run->changes.at[i];
        size_t giver = step == NONE ? change->given : step;
        if (w->machine->family)
            return family_value(w->e, w->machine->family, change->channel, lane_modes(w, giver));
        values[i] = machine_value(w->e->plan, w->machine, 0, giver, change->channel);
    }
    return run_value(w->e, run, values);
}

/* Adds statements about a lane's slots. */
static void put_for_lanes(struct writer *w, struct buffer body)
{
    if (w->machine->kind == MACHINE_LOCKSTEP)
        put_block(&w->code, each_lane(w), &body);
    else
        put_code(&w->code, &body);
}

static bool has_channel(const channel_id *channels, size_t count, channel_id channel)
{
    for (size_t i = 0; i < count; i++) {
        if (channels[i] == channel)
            return true;
    }
    return false;
}

/* Another track may change the slot, so this one keeps what it last gave. */
static bool remembers(const struct writer *w, channel_id channel)
{
    return w->site->track->shares &&
           has_channel(w->machine->captured.at, w->machine->captured.count, channel);
}

typedef void run_writer(const struct writer *w, struct buffer *body, size_t step,
                        const struct channel_run *run);

/* The statements that `write` gives for each change of a step. */
static struct buffer each_change(const struct writer *w, size_t step, run_writer *write)
{
    run_list runs = {0};
    EACH (change, w->machine->steps[step].changes) {
        unsigned form = (change->given == NONE) + 2U * remembers(w, change->channel);
        add_to_runs(w->e, &runs, w->site->track->object, *change, form);
    }
    runs = finish_runs(w->e, &runs);
    struct buffer code = new_code(w->e);
    EACH (run, runs) {
        struct buffer body = new_code(w->e);
        write(w, &body, step, run);
        put_run(w->e, &code, run, &body);
    }
    return code;
}

static void put_remembering(const struct writer *w, struct buffer *body, size_t step,
                            const struct channel_run *run)
{
    if (!remembers(w, run->slot->channel))
        return;
    const char *name = run_field(w->e, run);
    put(body, "track->from_%s = %s;", name, value(w, step, run));
    put(body, "track->gave_%s = true;", name);
}

static void put_assignment(const struct writer *w, struct buffer *body, size_t step,
                           const struct channel_run *run)
{
    const char *given = value(w, step, run);
    put(body, "%s = %s;", place(w, run), given);
}

static void put_rest(const struct writer *w, struct buffer *body, const struct channel_run *run)
{
    if (run->slot->moves)
        put(body, "morf__motion_rest(&%s_motion);", place(w, run));
}

static void put_step_changed(struct writer *w, size_t step)
{
    bool may_hide = false;
    EACH (change, w->machine->steps[step].changes)
        may_hide |= change->channel == CHANNEL_VISIBLE;
    if (w->machine->steps[step].changes.count || step_at(w, step)->via)
        put_machine_changed(w->site, &w->code, may_hide);
}

static void put_setting(const struct writer *w, struct buffer *body, size_t step,
                        const struct channel_run *run)
{
    put_assignment(w, body, step, run);
    put_rest(w, body, run);
    put_remembering(w, body, step, run);
}

void put_set(struct writer *w, size_t step)
{
    put(&w->code, "/* set \"%s\" */", comment_text(w->e->arena, mode_name(w, step)));
    put_for_lanes(w, each_change(w, step, put_setting));
    put_step_changed(w, step);
}

static bool hides(const struct writer *w, size_t step, channel_id channel)
{
    return channel == CHANNEL_VISIBLE &&
           machine_value(w->e->plan, w->machine, 0, step, channel) == 0;
}

static void put_morf_start(const struct writer *w, struct buffer *body, size_t step,
                           const struct channel_run *run)
{
    channel_id channel = run->slot->channel;
    if (!channel_is_number(channel)) {
        if (!hides(w, step, channel))
            put_assignment(w, body, step, run);
    } else if (run->changes.at[0].given == NONE) {
        const char *name = run_field(w->e, run);
        if (w->site->track->shares)
            put(body, "if (!track->gave_%s)", name);
        put(body, "track->from_%s%s = %s;", name, w->lane, place(w, run));
    }
    put_rest(w, body, run);
}

static const char *progress(const struct writer *w, size_t step, const char *time)
{
    const struct ease *ease = step_at(w, step)->ease;
    const char *elapsed = TEXT(w->e, "track->elapsed%s", w->clock);
    if (ease && ease->kind == EASE_STEPS)
        return TEXT(w->e, "morf__steps(%s, %s, %s)", elapsed, time,
                    blank_count(w->e, "steps", ease->steps));
    const char *linear = TEXT(w->e, "morf__linear(%s, %s)", elapsed, time);
    size_t table = w->machine->steps[step].ease;
    return table == NONE ? linear
                         : TEXT(w->e, "morf__ease(%s, %s)", ease_table(w->e, table), linear);
}

static const char *between(const struct writer *w, size_t step, channel_id channel,
                           const char *from, const char *to)
{
    const struct slot *slot = slot_of(w, channel);
    if (machine_mixes(w->e->plan, w->machine, step, channel))
        return slot_mixed(w->e, slot, from, to);
    if (machine_stops_at_zero(w->machine, channel) && !step_stays_between(step_at(w, step)))
        return TEXT(w->e, "morf__lerp_size(%s, %s, p)", from, to);
    return slot_between(w->e, slot, from, to, step_at(w, step)->turning);
}

static bool mixes_row(const struct writer *w, size_t step, const struct change *change)
{
    return w->machine->kind == MACHINE_LOCKSTEP &&
           machine_mixes_rows(w->e->plan, w->machine, step, change);
}

static void put_row_pose(const struct writer *w, struct buffer *body, size_t step,
                         const struct channel_run *run)
{
    const struct change *change = run->changes.at;
    if (mixes_row(w, step, change)) {
        put_row_mix(w->e, body, w->machine->family, change->channel, lane_modes(w, change->given),
                    lane_modes(w, step));
    }
}

static void put_lane_pose(const struct writer *w, struct buffer *body, size_t step,
                          const struct channel_run *run)
{
    const struct change *change = run->changes.at;
    channel_id channel = change->channel;
    bool routed = step_at(w, step)->via && (channel == CHANNEL_X || channel == CHANNEL_Y);
    if (!channel_is_number(channel) || routed || mixes_row(w, step, change))
        return;
    const char *from = change->given == NONE
                           ? TEXT(w->e, "track->from_%s%s", run_field(w->e, run), w->lane)
                           : value(w, NONE, run);
    const char *to = value(w, step, run);
    put(body, "%s = %s;", place(w, run), between(w, step, channel, from, to));
}

static void put_pose(struct writer *w, size_t step, const char *time)
{
    struct buffer rows = each_change(w, step, put_row_pose);
    struct buffer lanes = each_change(w, step, put_lane_pose);
    if (!rows.size && !lanes.size && !step_at(w, step)->via)
        return;
    w->uses_progress = true;
    put(&w->code, "p = %s;", progress(w, step, time));
    put_code(&w->code, &rows);
    put_for_lanes(w, lanes);
    if (step_at(w, step)->via)
        put_via_pose(w->site, &w->code);
}

static void put_morf_end(const struct writer *w, struct buffer *body, size_t step,
                         const struct channel_run *run)
{
    channel_id channel = run->slot->channel;
    /* A pose at the end of the step is the mode's value, but for whole turns. */
    if (channel == CHANNEL_ANGLE || hides(w, step, channel))
        put_assignment(w, body, step, run);
    put_remembering(w, body, step, run);
}

static void put_route(struct writer *w, size_t step)
{
    const struct via *via = step_at(w, step)->via;
    struct via_axis axes[2];
    for (channel_id axis = 0; axis < 2; axis++) {
        const struct slot *slot = slot_of(w, CHANNEL_X + axis);
        axes[axis] = (struct via_axis){
            slot_literal(w->e, slot, via->handles[axis][0]),
            slot_literal(w->e, slot, via->handles[axis][1]),
            slot_literal(w->e, slot,
                         machine_value(w->e->plan, w->machine, 0, step, slot->channel))};
    }
    put_via_start(w->site, &w->code, axes);
}

void put_morf(struct writer *w, size_t step)
{
    const char *name = comment_text(w->e->arena, mode_name(w, step));
    if (machine_has_clocks(w->machine) || w->e->writing)
        put(&w->code, "/* morf \"%s\" */", name);
    else
        put(&w->code, "/* morf %u \"%s\" */", step_at(w, step)->ticks, name);
    put_for_lanes(w, each_change(w, step, put_morf_start));
    if (step_at(w, step)->via)
        put_route(w, step);
    const char *time = put_timed_case(w, step);
    put_step_changed(w, step);
    put_pose(w, step, time);
    put_wait(w, time);
    put_for_lanes(w, each_change(w, step, put_morf_end));
}
