#include "track/repeated.h"

#include "base/buffer.h"
#include "base/map.h"

static void add_step(struct buffer *key, const struct step *step)
{
    const struct ease ease = step->ease ? *step->ease : (struct ease){0};
    const struct via via = step->via ? *step->via : (struct via){0};
    const size_t counts[] = {step->kind,    step->ticks, step->count, step->target, step->prepares,
                             step->turning, ease.kind,   ease.steps,  !step->via};
    const double handles[] = {ease.x1, ease.y1, ease.x2, ease.y2, ease.is_fine};
    buffer_add(key, counts, sizeof counts);
    buffer_add(key, handles, sizeof handles);
    buffer_add(key, via.handles, sizeof via.handles);
}

/* All that decides an action's code. False for one with a `move`, which is not compared. */
static bool find_key(struct buffer *key, const struct action *action)
{
    buffer_add(key, &action->layer, sizeof action->layer);
    EACH (track, action->tracks) {
        const size_t head[] = {track->object, track->steps.count, track->is_watched};
        buffer_add(key, head, sizeof head);
        EACH (step, track->steps) {
            if (step->move)
                return false;
            add_step(key, step);
        }
    }
    return action->tracks.count > 0;
}

const size_t *original_actions(struct arena *arena, const struct script *script)
{
    size_t *originals = NEW(arena, size_t, script->actions.count);
    struct map known = {0};
    for (size_t i = 0; i < script->actions.count; i++) {
        struct buffer key = {.arena = arena};
        bool compared = find_key(&key, &script->actions.at[i]);
        originals[i] = compared ? map_intern(arena, &known, key.bytes, key.size, i) : i;
    }
    return originals;
}
