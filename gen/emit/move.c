/* A `move` as a case of its track's machine. */
#include <math.h>

#include "emit/changed.h"
#include "emit/names.h"
#include "emit/sharing.h"
#include "emit/steps.h"
#include "morf_motion.h"

/* A track that shares works on a copy, since another may start or stop the object's own. */
static const char *motion_place(const struct machine_site *site, channel_id channel)
{
    if (site->track->shares)
        return TEXT(site->e, "track->%s_motion", channel_name(site->e, channel));
    return TEXT(site->e, "%s_motion", track_place(site, channel));
}

static const char *motion_of(const struct machine_site *site, channel_id channel)
{
    return TEXT(site->e, "&%s", motion_place(site, channel));
}

static const char *exact_literal(const struct emitter *e, double value)
{
    long long units = llround(value * MORF__MOTION_UNIT);
    if (units % MORF__MOTION_UNIT == 0)
        return TEXT(e, "MORF__EXACT(%lld)", units / MORF__MOTION_UNIT);
    for (int divisor = 10; MORF__MOTION_UNIT % divisor == 0; divisor *= 10) {
        if (units % (MORF__MOTION_UNIT / divisor) == 0)
            return TEXT(e, "MORF__EXACT(%lld) / %d", units / (MORF__MOTION_UNIT / divisor),
                        divisor);
    }
    return TEXT(e, "INT64_C(%lld)", units);
}

static const char *exact(const struct emitter *e, double value)
{
    return blank_constant(e, "motion", "int64_t", exact_literal(e, value));
}

static const char *measure(channel_id channel)
{
    return channel_is_angle(channel) ? "angle" : "length";
}

/* The arguments that name what an `until` on a channel waits for. */
static const char *goal_of(const struct machine_site *site, const struct until *until)
{
    return TEXT(site->e, "%s, %s, %s", motion_of(site, until->channel),
                until->kind == UNTIL_POSITION ? "MORF__POSITION" : "MORF__SPEED",
                exact(site->e, until->value));
}

static void put_start(const struct machine_site *site, struct buffer *code,
                      const struct motion *line)
{
    const char *motion = motion_of(site, line->channel);
    if (site->track->shares)
        put(code, "%s = %s_motion;", motion_place(site, line->channel),
            track_place(site, line->channel));
    put(code, "morf__motion_start_%s(%s, %s);", measure(line->channel), motion,
        track_place(site, line->channel));
    if (line->has_at)
        put(code, "morf__motion_at(%s, %s);", motion, exact(site->e, line->at));
    if (line->has_vel)
        put(code, "morf__motion_vel(%s, %s);", motion, exact(site->e, line->vel));
    if (line->has_bounce)
        put(code, "morf__motion_bounce(%s, %s);", motion, exact(site->e, line->bounce));
    if (line->has_acc)
        put(code, "morf__motion_acc(%s, %s);", motion, exact(site->e, line->acc));
}

static bool bounces(const struct move *move, channel_id channel)
{
    EACH (line, move->motions) {
        if (line->channel == channel)
            return line->has_bounce;
    }
    return false;
}

static void put_pose(const struct machine_site *site, struct buffer *code, channel_id channel)
{
    put(code, "%s = morf__motion_%s(%s, track->elapsed);", track_place(site, channel),
        measure(channel), motion_of(site, channel));
    if (site->track->shares)
        put(code, "%s_motion = %s;", track_place(site, channel), motion_place(site, channel));
}

static void put_stretch(const struct machine_site *site, struct buffer *code,
                        const struct move *move)
{
    put(code, "morf__stretch_begin(&track->stretch);");
    for (size_t i = 0; i < move->untils.count; i++) {
        const struct until *until = &move->untils.at[i];
        if (until->kind == UNTIL_TIME) {
            put(code, "morf__stretch_until(&track->stretch, %zu, %s - track->stretch.before);",
                i + 1, blank_count(site->e, "ticks", until->ticks ? until->ticks : 1));
        } else if (until->kind != UNTIL_CALL) {
            put(code,
                "morf__stretch_until(&track->stretch, %zu, morf__motion_reach(%s, "
                "&track->sides[%zu]));",
                i + 1, goal_of(site, until), i);
        }
    }
}

/* Leaves the machine until the stretch has ended. */
static void put_waiting(const struct machine_site *site, struct buffer *code,
                        const struct move *move)
{
    struct buffer leave = new_code(site->e);
    for (size_t i = 0; i < move->untils.count; i++) {
        if (move->untils.at[i].kind != UNTIL_CALL)
            continue;
        size_t call = move->untils.at[i].call;
        put(code, "if (morf__call_holds(&self->core, &self->answers[%s]) && track->elapsed)",
            shared_constant(site->e, "CALL", site->e->script->calls.at[call], call));
        put(code, "morf__stretch_until(&track->stretch, %zu, track->elapsed);", i + 1);
        if (!leave.size)
            put(&leave, "%s.asks = true;\nreturn 1;", layer_place(site->e, site->action->layer));
    }
    if (!leave.size)
        put(&leave, "return track->stretch.length - track->elapsed;");
    put_block(code,
              TEXT(site->e, "if (track->elapsed < track->stretch.length%s)",
                   machine_holds(site) ? " || self->core.holding" : ""),
              &leave);
}

static void put_ending(const struct machine_site *site, struct buffer *code,
                       const struct move *move, size_t index)
{
    const struct emitter *e = site->e;
    const struct until *until = &move->untils.at[index];
    struct buffer body = new_code(e);
    if (until->kind == UNTIL_POSITION || until->kind == UNTIL_SPEED) {
        put(&body, "morf__motion_land(%s, track->sides[%zu]);", goal_of(site, until), index);
        put_pose(site, &body, until->channel);
    }
    if (until->then != NONE) {
        put(&body, "morf__layer_then(&%s, %s);", layer_place(e, site->action->layer),
            shared_constant(e, "ACTION", e->script->actions.at[until->then].name, until->then));
        put(&body, "return 0;");
    }
    if (move->untils.count == 1)
        put_code(code, &body);
    else
        put_block(code, TEXT(e, "if (track->stretch.winner == %zu)", index + 1), &body);
}

/* In a track that shares, the next morf starts from where the move left the channel. */
static void put_remembering(const struct machine_site *site, struct buffer *code,
                            channel_id channel)
{
    EACH (captured, site->machine->captured) {
        if (!site->track->shares || *captured != channel)
            continue;
        put(code, "track->from_%s = %s;", channel_name(site->e, channel),
            track_place(site, channel));
        put(code, "track->gave_%s = true;", channel_name(site->e, channel));
    }
}

void put_move(const struct machine_site *site, struct buffer *code, const struct move *move,
              size_t *cases)
{
    put(code, "/* move */");
    EACH (line, move->motions)
        put_start(site, code, line);
    for (size_t i = 0; i < move->untils.count; i++) {
        const struct until *until = &move->untils.at[i];
        if (until->kind == UNTIL_POSITION || until->kind == UNTIL_SPEED) {
            put(code, "track->sides[%zu] = morf__motion_side(%s, %s);", i, goal_of(site, until),
                bounces(move, until->channel) ? "true" : "false");
        }
    }
    put(code, "morf__stretch_reset(&track->stretch);\ndo {");
    put_stretch(site, code, move);
    put_case(site, code, cases);
    put_machine_changed(site, code, false);
    EACH (line, move->motions)
        put_pose(site, code, line->channel);
    put_waiting(site, code, move);
    EACH (line, move->motions)
        put(code, "morf__motion_settle(%s);", motion_of(site, line->channel));
    put(code, "track->elapsed = 0;\n} while (!track->stretch.winner);");
    for (size_t i = 0; i < move->untils.count; i++)
        put_ending(site, code, move, i);
    EACH (line, move->motions)
        put_remembering(site, code, line->channel);
}
