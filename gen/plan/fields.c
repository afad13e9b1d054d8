/* Chooses the cheapest arithmetic for each channel of a table that keeps the language's precision.
 */
#include <math.h>

#include "base/buffer.h"
#include "plan/passes.h"
#include "plan/table.h"

/* What a pace may cost a position, in pixels; and a curve, as a part of its distance. */
#define PACE_PIXELS_MAX (1.0 / 64)
#define PACE_CURVE_MAX 0.0003

/* The offsets within which the language promises 1/16 pixel, and the largest coordinate. */
#define PRECISE_PIXELS 1024.0
#define COORDINATE_MAX 16383.0

/* What the tracks do to a channel. */
struct use {
    bool morphed;
    size_t opening_lanes, last_opening_lane; /* that set it before time passes; the second plus 1 */
    struct range progress;
};

static struct use *find_uses(const struct plan *plan, const struct machine *machine)
{
    size_t channels = plan->objects[machine->tracks.at[0]->object].slot_count;
    struct use *uses = NEW(plan->arena, struct use, channels);
    for (size_t lane = 0; lane < machine->tracks.count; lane++) {
        const struct track *track = machine->tracks.at[lane];
        bool begun = false;
        EACH (step, track->steps) {
            begun |= step_takes_time(step);
            if (!step_has_mode(step))
                continue;
            struct range progress = ease_range(step->kind == STEP_MORF ? step->ease : NULL);
            EACH (setting,
                  plan->script->objects.at[track->object].modes.at[step->target].settings) {
                if (setting->channel >= channels)
                    continue;
                struct use *use = &uses[setting->channel];
                use->morphed |= step->kind == STEP_MORF && channel_is_number(setting->channel);
                range_include(&use->progress, progress.low);
                range_include(&use->progress, progress.high);
                if (!begun && use->last_opening_lane != lane + 1) {
                    use->opening_lanes++;
                    use->last_opening_lane = lane + 1;
                }
            }
        }
    }
    return uses;
}

/* The most that a point on screen can move as a slot crosses its range. */
static double reach_of(const struct plan *plan, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(plan, object, channel);
    double span = slot->range.high - slot->range.low, scale = plan->objects[object].scale_max;
    if (channel_is_angle(channel))
        return (span / 4096 + 1) * 2 * M_PI * PRECISE_PIXELS;
    if (channel_sort(channel) == SORT_MAGNI)
        return span * scale * COORDINATE_MAX;
    return sort_info(channel_sort(channel)).ceiling ? 0 : 2 * span * fmax(scale, 1);
}

static bool paces_will_do(struct plan *plan, const struct machine *machine, const struct use *uses)
{
    double reach = 0;
    EACH (channel, machine->table->keys->channels) {
        EACH (track, machine->tracks) {
            if (uses[*channel].morphed)
                reach = fmax(reach, reach_of(plan, (*track)->object, *channel));
        }
    }
    EACH (track, machine->tracks) {
        EACH (step, (*track)->steps) {
            if (step->kind != STEP_MORF)
                continue;
            /* Fine progress drops four of a pace's 32 bits. */
            double error = ldexp(step->ticks + 16.0, -32);
            double steps = step->ease && step->ease->kind == EASE_STEPS ? step->ease->steps : 0;
            if (step->ticks > MORF__ROW_TICKS_MAX ||
                (error + ldexp(steps, -MORF__PROGRESS_BITS)) * reach > PACE_PIXELS_MAX ||
                error * plan_curve(&plan->eases, step->ease).steepness > PACE_CURVE_MAX ||
                error * steps * step->ticks >= 1)
                return false;
        }
    }
    return true;
}

static bool lengths_will_do(const struct plan *plan, const struct machine *machine,
                            const struct field *field)
{
    double most = ldexp(ROW_TRAVEL_MAX, table_coarse_bits(machine->table) - MORF__ROW_BITS);
    EACH (track, machine->tracks) {
        if (plan->objects[(*track)->object].travel > most)
            return false;
    }
    /* What a slot holds need not be a whole number of a key's units. */
    return !field->holds && !(field->overshoots && machine_stops_at_zero(machine, field->channel));
}

static enum field_kind crowd_field_kind(const struct plan *plan, const struct machine *machine,
                                        const struct field *field, struct range progress)
{
    const struct slot *slot = plan_slot(plan, machine->tracks.at[0]->object, field->channel);
    if (range_magnitude(progress) >= ldexp(INT16_MAX, -MORF__OVERSHOOT_BITS))
        return FIELD_CAREFUL;
    if (slot->in_rows && channel_is_color(field->channel))
        return FIELD_COLORS;
    if (slot->in_rows && lengths_will_do(plan, machine, field))
        return FIELD_LENGTHS;
    int ceiling = sort_info(channel_sort(field->channel)).ceiling << slot->shift;
    if (ceiling > UINT8_MAX && ceiling <= UINT16_MAX && !machine->table->overshoots)
        return FIELD_LEVELS;
    /* Another field's curve may make progress negative, but this one's ends are then equal. */
    bool unlimited =
        !ceiling && !(field->overshoots && machine_stops_at_zero(machine, field->channel));
    bool fits =
        channel_is_angle(field->channel) || family_subtracts(plan, machine->family, field->channel);
    return unlimited && fits && progress.low >= 0 ? FIELD_NUMBERS : FIELD_CAREFUL;
}

static size_t group_of(const struct plan *plan, struct table *table, channel_id channel,
                       struct map *known)
{
    struct buffer presence = {.arena = plan->arena};
    bool always = true;
    for (size_t lane = 0; lane < table->keys->lane_count; lane++) {
        EACH (mode, table->keys->lanes[lane].modes) {
            bool present = mode_setting(*mode, channel);
            buffer_add(&presence, &present, sizeof present);
            always &= present;
        }
    }
    if (always)
        return NONE;
    size_t group =
        map_intern(plan->arena, known, presence.bytes, presence.size, table->groups.count);
    if (group == table->groups.count)
        *APPEND(plan->arena, table->groups) = channel;
    return group;
}

void choose_fields(struct plan *plan, struct machine *machine)
{
    struct table *table = machine->table;
    const struct use *uses = find_uses(plan, machine);
    bool is_crowd = machine->kind == MACHINE_CROWD;
    table->exact = is_crowd && !paces_will_do(plan, machine, uses);
    machine->captured.count = 0;
    struct map groups = {0};
    EACH (channel, table->keys->channels) {
        const struct use *use = &uses[*channel];
        struct field field = {.channel = *channel,
                              .group = group_of(plan, table, *channel, &groups),
                              .holds = use->opening_lanes < machine->tracks.count,
                              .overshoots = use->progress.low < 0 || use->progress.high > 1};
        if (use->morphed && is_crowd) {
            field.kind = crowd_field_kind(plan, machine, &field, use->progress);
        } else if (use->morphed) {
            field.kind = FIELD_CAREFUL;
            *APPEND(plan->arena, machine->captured) = *channel;
        }
        *APPEND(plan->arena, table->fields) = field;
    }
}
