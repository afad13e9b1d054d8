#include "play/timeline.h"

#include <string.h>

#include "host/run.h"

static void reset(struct timeline *timeline)
{
    const struct script *script = timeline->session->script;
    session_restart(timeline->session);
    timeline->applied = 0;
    timeline->last_signal.signal = NONE;
    memset(timeline->raised, 0, script->calls.count * sizeof *timeline->raised);
}

static void keep_last_signal(struct timeline *timeline)
{
    struct session *session = timeline->session;
    if (session->signals.count)
        timeline->last_signal = session->signals.at[session->signals.count - 1];
    session->signals.count = 0;
}

static void advance_to(struct timeline *timeline, uint64_t tick)
{
    while (timeline->session->tick < tick) {
        uint64_t left = tick - timeline->session->tick;
        session_advance(timeline->session, left < UINT16_MAX ? (uint32_t)left : UINT16_MAX);
        keep_last_signal(timeline);
    }
}

static void go_to(struct timeline *timeline, uint64_t tick)
{
    if (tick < timeline->session->tick)
        reset(timeline);
    for (; timeline->applied < timeline->moments.count; timeline->applied++) {
        const struct timed_cue *next = &timeline->moments.at[timeline->applied];
        if (next->tick > tick)
            break;
        advance_to(timeline, next->tick);
        session_cue(timeline->session, &next->cue);
        keep_last_signal(timeline);
        if (next->cue.kind == CUE_RAISE || next->cue.kind == CUE_LOWER)
            timeline->raised[next->cue.target] = next->cue.kind == CUE_RAISE;
    }
    advance_to(timeline, tick);
}

static uint64_t later(uint64_t one, uint64_t other)
{
    return one > other ? one : other;
}

/* Flipbooks run by themselves, and a pointer that is down has a speed. */
static bool is_moving(struct session *session)
{
    return session->script->art.flipbooks.count || session->pointer.down ||
           session_is_busy(session);
}

/* Runs ahead to see when all is still, and comes back. */
static void find_end(struct timeline *timeline)
{
    struct session *session = timeline->session;
    uint64_t now = session->tick, end = later(now, timeline->start);
    EACH (moment, timeline->moments) {
        const struct cue *cue = &moment->cue;
        uint32_t chase = cue->kind == CUE_INPUT ? session->script->inputs.at[cue->target].chase : 0;
        end = later(end, moment->tick + chase);
    }
    go_to(timeline, end + LONGEST_OPEN_RUN);
    timeline->end = is_moving(session) ? session->tick : later(end, session->last_end);
    go_to(timeline, now);
}

static struct timeline empty_timeline(struct session *session)
{
    struct arena *arena = session->diag->arena;
    struct timeline timeline = {.session = session,
                                .raised = NEW(arena, bool, session->script->calls.count)};
    reset(&timeline);
    return timeline;
}

struct timeline timeline_of_test(struct session *session, const struct test *test)
{
    struct timeline timeline = empty_timeline(session);
    uint64_t tick = 0;
    EACH (cue, test->cues) {
        if (cue->kind == CUE_WAIT)
            tick += (uint64_t)cue->value;
        else if (cue->kind < CUE_FIRST_EXPECT)
            *APPEND(session->diag->arena, timeline.moments) = (struct timed_cue){tick, *cue};
    }
    find_end(&timeline);
    return timeline;
}

static const struct flipbook *flipbook_of(const struct script *script, size_t object)
{
    size_t book = script->objects.at[object].flipbook;
    return book == NONE ? NULL : &script->art.flipbooks.at[book];
}

/* The name of what a cue of this kind aims at, or NULL past the last. */
static const char *target_name(const struct script *script, enum cue_kind kind, size_t index)
{
    if (kind == CUE_INPUT)
        return index < script->inputs.count ? script->inputs.at[index].name : NULL;
    if (kind == CUE_PERFORM)
        return index < script->loaded.count ? script->loaded.at[index].name : NULL;
    if (kind == CUE_RAISE || kind == CUE_LOWER)
        return index < script->calls.count ? script->calls.at[index] : NULL;
    if (kind == CUE_CLIP || kind == CUE_REQUEST_CLIP || kind == CUE_SET || cue_is_gesture(kind))
        return index < script->objects.count ? script->objects.at[index].name : NULL;
    return index < script->actions.count ? script->actions.at[index].name : NULL;
}

static bool translate_clip(const struct flipbook *from, const struct flipbook *to, int32_t *clip)
{
    for (size_t i = 0; to && i < to->clips.count; i++) {
        if (strcmp(to->clips.at[i].name, from->clips.at[*clip].name) == 0) {
            *clip = (int32_t)i;
            return true;
        }
    }
    return false;
}

static bool translate_texture(const struct art *from, const struct art *to, int32_t *texture)
{
    size_t index = map_find_name(&to->keys, from->textures.at[*texture].key);
    *texture = (int32_t)index;
    return index != NONE && to->textures.at[index].named;
}

static bool translate_root(const struct script *from, const struct script *to, int32_t *root)
{
    for (size_t i = 0; i < to->objects.count; i++) {
        if (strcmp(to->objects.at[i].name, from->objects.at[*root].name) == 0) {
            *root = (int32_t)i;
            return true;
        }
    }
    return false;
}

static bool translate(const struct script *from, const struct script *to, struct cue *cue)
{
    size_t old_target = cue->target;
    if (old_target == NONE)
        return cue->kind != CUE_SCREEN || to->is_resizable;
    const char *wanted = target_name(from, cue->kind, old_target), *name;
    for (cue->target = 0; (name = target_name(to, cue->kind, cue->target)); cue->target++) {
        if (strcmp(name, wanted) != 0)
            continue;
        if (cue->kind == CUE_PERFORM && cue->value != MORF_NONE)
            return translate_root(from, to, &cue->value);
        if (cue->part == EXPOSE_TEX)
            return translate_texture(&from->art, &to->art, &cue->value);
        return (cue->kind != CUE_CLIP && cue->kind != CUE_REQUEST_CLIP) ||
               translate_clip(flipbook_of(from, old_target), flipbook_of(to, cue->target),
                              &cue->value);
    }
    return false;
}

struct timeline timeline_carried_over(struct session *session, const struct timeline *old)
{
    struct timeline timeline = empty_timeline(session);
    timeline.start = old->start;
    timeline.edited = old->edited;
    EACH (moment, old->moments) {
        /* Nothing may point into the old script. */
        struct cue cue = moment->cue;
        cue.at = (struct location){0};
        cue.text = cue.text ? arena_copy(session->diag->arena, cue.text, strlen(cue.text)) : NULL;
        if (translate(old->session->script, session->script, &cue))
            *APPEND(session->diag->arena, timeline.moments) = (struct timed_cue){moment->tick, cue};
    }
    find_end(&timeline);
    return timeline;
}

void timeline_follow(struct timeline *timeline, const struct timeline *old)
{
    uint64_t tick = old->session->tick;
    bool at_rest = tick == old->end && !is_moving(old->session);
    timeline_advance(timeline, at_rest ? timeline->end : tick);
}

void timeline_add_live(struct timeline *timeline, struct cue cue)
{
    struct session *session = timeline->session;
    timeline->edited = true;
    timeline->moments.count = timeline->applied;
    *APPEND(session->diag->arena, timeline->moments) = (struct timed_cue){session->tick, cue};
    timeline->end = session->tick;
    go_to(timeline, session->tick);
}

void timeline_add(struct timeline *timeline, struct cue cue)
{
    timeline_add_live(timeline, cue);
    if (cue.kind == CUE_PLAY || cue.kind == CUE_PERFORM || cue.kind == CUE_CLIP)
        timeline->start = timeline->session->tick;
    find_end(timeline);
}

void timeline_clear(struct timeline *timeline)
{
    timeline->edited = true;
    timeline->moments.count = timeline->start = 0;
    reset(timeline);
    find_end(timeline);
}

void timeline_seek(struct timeline *timeline, int64_t tick)
{
    uint64_t wanted = later(tick < 0 ? 0 : (uint64_t)tick, timeline->start);
    go_to(timeline, wanted < timeline->end ? wanted : timeline->end);
}

void timeline_advance(struct timeline *timeline, uint64_t ticks)
{
    uint64_t tick = timeline->session->tick + ticks;
    timeline_seek(timeline, (int64_t)tick);
    if (tick > timeline->end && is_moving(timeline->session)) {
        timeline->end = tick;
        go_to(timeline, tick);
    }
}
