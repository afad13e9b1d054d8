/* What can be said of one track alone. */
#include <math.h>

#include "plan/families.h"

/* An action counts its quiet tracks down in 32 bits. */
#define QUIET_LENGTH_MAX 4e9

/* Waits are joined up to this, which a table's clock can still tell from the past. */
enum { JOINED_WAIT_MAX = 1 << 28 };

static bool is_cue(const struct step *step)
{
    return step->kind == STEP_SIGNAL || step->kind == STEP_CLIP;
}

bool track_prepares(const struct track *track)
{
    EACH (step, track->steps) {
        if (step->prepares)
            return true;
    }
    return false;
}

bool track_has_cues(const struct track *track)
{
    EACH (step, track->steps) {
        if (is_cue(step))
            return true;
    }
    return false;
}

static bool poses_are_quiet(const struct track *track)
{
    EACH (step, track->steps) {
        if (step->kind == STEP_MOVE)
            return false;
    }
    double length = track_length(track);
    return !track->shares && !track->is_watched && (isinf(length) || length <= QUIET_LENGTH_MAX);
}

bool track_is_eventful(const struct track *track)
{
    return track_has_cues(track) || !poses_are_quiet(track);
}

bool track_can_share(const struct track *track)
{
    if (track_prepares(track))
        return false;
    return poses_are_quiet(track) && !track_has_via(track) && track->steps.count <= UINT16_MAX;
}

/* Builds a track from some of another's steps. */
struct copier {
    struct arena *arena;
    struct track *track;
    size_t repeats[REPEAT_NESTING_MAX], depth;
};

static struct copier copier_for(struct arena *arena, const struct track *track)
{
    struct track *copy = NEW(arena, struct track, 1);
    *copy = (struct track){.at = track->at, .object = track->object};
    return (struct copier){.arena = arena, .track = copy};
}

static void copy_step(struct copier *copier, struct step step)
{
    struct track *track = copier->track;
    if (step.kind == STEP_REPEAT)
        copier->repeats[copier->depth++] = track->steps.count;
    if (step.kind == STEP_END_REPEAT)
        step.target = copier->repeats[--copier->depth];
    *APPEND(copier->arena, track->steps) = step;
    if (step.kind == STEP_END_REPEAT)
        track->steps.at[step.target].target = track->steps.count - 1;
}

const struct track *poses_of(struct arena *arena, const struct track *track)
{
    if (!track_has_cues(track))
        return track;
    struct copier copier = copier_for(arena, track);
    EACH (step, track->steps) {
        if (!is_cue(step))
            copy_step(&copier, *step);
    }
    return copier.track;
}

const struct track *cues_of(struct arena *arena, const struct track *track)
{
    struct copier copier = copier_for(arena, track);
    struct track *cues = copier.track;
    bool waiting = false;
    EACH (step, track->steps) {
        if (step->kind == STEP_SET)
            continue;
        if (!step_takes_time(step))
            copy_step(&copier, *step);
        else if (waiting && cues->steps.at[cues->steps.count - 1].ticks < JOINED_WAIT_MAX)
            cues->steps.at[cues->steps.count - 1].ticks += step->ticks;
        else
            copy_step(&copier, (struct step){.kind = STEP_WAIT, .ticks = step->ticks});
        waiting = step_takes_time(step);
    }
    /* The poses last as long. */
    cues->steps.count -= waiting;
    return cues;
}

unsigned sizes_with_both_signs(const struct plan *plan, const struct track *track)
{
    unsigned positive = 0, negative = 0;
    EACH (step, track->steps) {
        for (unsigned side = 0; step_has_mode(step) && side < 2; side++) {
            const struct setting *size =
                mode_setting(&plan->script->objects.at[track->object].modes.at[step->target],
                             CHANNEL_WIDTH + side);
            positive |= (unsigned)(size && size->value > 0) << side;
            negative |= (unsigned)(size && size->value < 0) << side;
        }
    }
    return positive & negative;
}
