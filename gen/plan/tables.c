/* Turns tracks into the rows, timings and keys of tables. */
#include "base/buffer.h"
#include "plan/passes.h"
#include "plan/table.h"

/* A lane with more timings than this keeps each only once. Fewer stay in order, so that lanes of
 * one form have the same rows. */
enum { ORDERED_TIMINGS_MAX = 64 };

typedef LIST(struct timing) timing_list;

struct lane_writer {
    struct plan *plan;
    struct table *table;
    const struct track *track;
    struct lane_keys *keys;
    struct track_rows made;
    timing_list timings;
    struct map known_timings, known_moves;
};

static const struct mode *mode_at(const struct plan *plan, size_t object, size_t mode)
{
    return &plan->script->objects.at[object].modes.at[mode];
}

/* A family's slot may vary for the sake of other lanes. */
static bool changes_anything(const struct plan *plan, size_t object, size_t mode)
{
    EACH (setting, mode_at(plan, object, mode)->settings) {
        if (plan_slot(plan, object, setting->channel)->varies)
            return true;
    }
    return false;
}

static size_t key_for(struct plan *plan, struct lane_keys *keys, size_t mode)
{
    if (!keys->key_of[mode]) {
        *APPEND(plan->arena, keys->modes) = mode_at(plan, keys->object, mode);
        keys->key_of[mode] = keys->modes.count;
    }
    return keys->key_of[mode] - 1;
}

static size_t initial_values_in(const struct plan *plan, size_t object, size_t mode)
{
    size_t count = 0;
    EACH (setting, mode_at(plan, object, mode)->settings) {
        const struct slot *slot = plan_slot(plan, object, setting->channel);
        count += slot->varies && setting->value == slot->initial;
    }
    return count;
}

/* Where the first key holds the values with which the object starts, `init` needs no table. */
static void choose_first_key(struct plan *plan, struct lane_keys *keys, const struct track *track)
{
    size_t best = NONE, most = 0;
    EACH (step, track->steps) {
        size_t count =
            step_has_mode(step) ? initial_values_in(plan, track->object, step->target) : 0;
        if (count > most) {
            most = count;
            best = step->target;
        }
    }
    /* Twins share their rows only if their keys are in one order. */
    if (best != NONE && !keys->modes.count && !has_twins(&plan->script->objects.at[track->object]))
        key_for(plan, keys, best);
}

static struct keys *keys_for(struct plan *plan, const struct machine *machine, struct map *known)
{
    struct keys keys = {.lane_count = machine->tracks.count};
    size_t first = machine->tracks.at[0]->object;
    bool *used = NEW(plan->arena, bool, plan->objects[first].slot_count);
    EACH (track, machine->tracks) {
        EACH (step, (*track)->steps) {
            if (!step_has_mode(step))
                continue;
            EACH (setting, mode_at(plan, (*track)->object, step->target)->settings) {
                if (plan_slot(plan, (*track)->object, setting->channel)->varies)
                    used[setting->channel] = true;
            }
        }
    }
    struct buffer name = {.arena = plan->arena};
    buffer_add(&name, (const size_t[]){first, keys.lane_count}, 2 * sizeof(size_t));
    for (channel_id channel = 0; channel < plan->objects[first].slot_count; channel++) {
        if (used[channel]) {
            *APPEND(plan->arena, keys.channels) = channel;
            buffer_add(&name, &channel, sizeof channel);
        }
    }
    size_t index = map_intern(plan->arena, known, name.bytes, name.size, plan->keys.count);
    if (index < plan->keys.count)
        return plan->keys.at[index];
    keys.lanes = NEW(plan->arena, struct lane_keys, keys.lane_count);
    for (size_t lane = 0; lane < keys.lane_count; lane++) {
        size_t object = keys.lanes[lane].object = machine->tracks.at[lane]->object;
        keys.lanes[lane].key_of =
            NEW(plan->arena, size_t, plan->script->objects.at[object].modes.count);
    }
    struct keys *kept = NEW(plan->arena, struct keys, 1);
    *kept = keys;
    return *APPEND(plan->arena, plan->keys) = kept;
}

static size_t timing_for(struct lane_writer *w, uint32_t ticks, const struct ease *ease,
                         const struct via *via)
{
    struct arena *arena = w->plan->arena;
    struct timing timing = {ticks, plan_curve(&w->plan->eases, ease).number, via};
    struct range progress = ease_range(ease);
    w->table->overshoots |= progress.low < 0 || progress.high > 1;
    w->table->eases |= timing.curve != 0;
    size_t index = w->timings.count;
    if (w->track->steps.count > ORDERED_TIMINGS_MAX)
        index = map_intern(arena, &w->known_timings, arena_copy(arena, &timing, sizeof timing),
                           sizeof timing, index);
    if (index == w->timings.count)
        *APPEND(arena, w->timings) = timing;
    return index;
}

/* Equal moves share their code. */
static size_t move_for(struct lane_writer *w, const struct move *move)
{
    struct buffer form = {.arena = w->plan->arena};
    buffer_add(&form, &move->motions.count, sizeof move->motions.count);
    EACH (line, move->motions) {
        const double parts[] = {line->channel,    line->has_at,  line->has_vel,
                                line->has_bounce, line->has_acc, line->at,
                                line->vel,        line->bounce,  line->acc};
        buffer_add(&form, parts, sizeof parts);
    }
    EACH (until, move->untils) {
        const double parts[] = {until->kind,  until->channel,      until->value,
                                until->ticks, (double)until->call, (double)until->then};
        buffer_add(&form, parts, sizeof parts);
    }
    size_t index =
        map_intern(form.arena, &w->known_moves, form.bytes, form.size, w->table->moves.count);
    if (index == w->table->moves.count)
        *APPEND(form.arena, w->table->moves) = move;
    return index;
}

static bool row_of_step(void *writer, const struct step *step, struct table_row *row)
{
    struct lane_writer *w = writer;
    bool is_idle =
        step_has_mode(step) && !changes_anything(w->plan, w->track->object, step->target);
    if (is_idle && step->kind == STEP_SET)
        return false;
    if (is_idle || step->kind == STEP_WAIT)
        *row = (struct table_row){.deed = MORF__DO_WAIT,
                                  .timing = timing_for(w, step->ticks, NULL, NULL)};
    else if (step_has_mode(step))
        row->target = key_for(w->plan, w->keys, step->target);
    if (row->deed == MORF__DO_MORF)
        row->timing = timing_for(w, step->ticks, step->ease, step->via);
    if (step->kind == STEP_MOVE)
        row->target = move_for(w, step->move);
    return true;
}

static void add_steps(struct lane_writer *w)
{
    w->made = rows_of_track(w->plan->arena, w->track, row_of_step, w);
    w->table->loops |= w->made.loops;
    if (w->made.counters > w->table->counters)
        w->table->counters = w->made.counters;
}

static size_t share_rows(const struct lane_writer *w, size_t lane, struct map *known)
{
    struct arena *arena = w->plan->arena;
    struct table *table = w->table;
    struct buffer form = {.arena = arena};
    EACH (row, w->made.rows) {
        size_t book = w->plan->script->objects.at[w->track->object].flipbook;
        const size_t parts[] = {row->deed, row->option, row->target, row->timing,
                                row->deed == MORF__DO_CLIP ? book : 0};
        buffer_add(&form, parts, sizeof parts);
    }
    size_t first = map_intern(arena, known, form.bytes, form.size, table->rows.count);
    if (first == table->rows.count) {
        *APPEND(arena, table->forms) = (struct table_form){lane, first, w->made.rows.count};
        EACH (row, w->made.rows)
            *APPEND(arena, table->rows) = *row;
    }
    return first;
}

/* Lanes share timings only if that saves much: otherwise where each lane's begin is a formula. */
static void share_timings(struct plan *plan, struct table *table, const timing_list *lanes,
                          size_t count)
{
    struct map known = {0};
    size_t all = 0, distinct = 0;
    for (size_t lane = 0; lane < count; lane++) {
        all += lanes[lane].count;
        if (!lanes[lane].count)
            continue;
        table->first_timing[lane] = map_intern(plan->arena, &known, lanes[lane].at,
                                               lanes[lane].count * sizeof(struct timing), distinct);
        distinct += table->first_timing[lane] == distinct ? lanes[lane].count : 0;
    }
    for (size_t lane = 0; lane < count; lane++) {
        if (2 * distinct > all)
            table->first_timing[lane] = table->timings.count;
        if (table->first_timing[lane] != table->timings.count)
            continue;
        EACH (timing, lanes[lane])
            *APPEND(plan->arena, table->timings) = *timing;
    }
}

/* NULL if a row cannot number all its timings or moves. */
static struct table *table_of(struct plan *plan, const struct machine *machine,
                              struct map *known_keys)
{
    size_t count = machine->tracks.count;
    struct table *table = NEW(plan->arena, struct table, 1);
    table->first_row = NEW(plan->arena, size_t, count);
    table->first_timing = NEW(plan->arena, size_t, count);
    table->keys = keys_for(plan, machine, known_keys);
    timing_list *timings = NEW(plan->arena, timing_list, count);
    struct map forms = {0};
    for (size_t lane = 0; lane < count; lane++) {
        struct lane_writer w = {.plan = plan,
                                .table = table,
                                .track = machine->tracks.at[lane],
                                .keys = &table->keys->lanes[lane]};
        choose_first_key(plan, w.keys, w.track);
        add_steps(&w);
        if (w.timings.count > UINT16_MAX || table->moves.count > UINT16_MAX)
            return NULL;
        table->first_row[lane] = share_rows(&w, lane, &forms);
        timings[lane] = w.timings;
    }
    share_timings(plan, table, timings, count);
    return table;
}

void plan_tables(struct plan *plan)
{
    struct map known_keys = {0};
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (machine->kind != MACHINE_LONG && machine->kind != MACHINE_CROWD)
                continue;
            machine->table = table_of(plan, machine, &known_keys);
            if (!machine->table)
                machine->kind = MACHINE_SINGLE;
        }
    }
    /* Only now are the keys that machines share complete. */
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (machine->table)
                choose_fields(plan, machine);
        }
    }
}
