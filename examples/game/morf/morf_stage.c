/* Performances: starting and stopping them, and taking them through a tick. Their tracks lie side
 * by side in one array, in the order in which they started. */
#include "morf_stage_parts.h"

static morf__staging staging_of(const morf__core *core, const morf__stage_program *program)
{
    char *layout = (char *)core;
    morf__staging staging = {(morf__core *)core, program, (void *)(layout + program->stage_at),
                             (void *)(layout + program->performers_at),
                             (void *)(layout + program->tracks_at)};
    return staging;
}

static uint32_t action_word(const morf__loaded_track *track, unsigned word)
{
    return morf__loaded_word(track->chunk, MORF__ACTIONS, track->action, word);
}

static uint32_t end_of_performance(const morf__staging *staging, uint32_t first)
{
    uint32_t end = first + 1;
    while (end < staging->stage->track_count && !staging->tracks[end].first)
        end++;
    return end;
}

/* Stops the tracks of the performers that are marked as taken, and clears that mark. */
static void stop_taken(const morf__staging *staging)
{
    morf__loaded_track *tracks = staging->tracks;
    uint32_t left = 0, count = staging->stage->track_count;
    for (uint32_t i = 0; i < count;) {
        uint32_t first = i, end = end_of_performance(staging, i), first_left = left;
        for (; i < end; i++) {
            if (!staging->performers[tracks[i].performer].taken)
                tracks[left++] = tracks[i];
        }
        for (uint32_t k = first_left; k < left; k++) {
            tracks[k].first = k == first_left;
            tracks[k].robbed |= left - first_left < end - first;
        }
    }
    morf__zero(&tracks[left], (count - left) * sizeof *tracks);
    staging->stage->track_count = left;
    for (uint32_t i = 0; i < staging->program->performer_count; i++)
        staging->performers[i].taken = false;
}

static uint32_t track_word(const morf__loaded_track *start, uint32_t track, unsigned word)
{
    return morf__loaded_word(start->chunk, MORF__TRACKS,
                             action_word(start, MORF__ACTION_FIRST_TRACK) + track, word);
}

/* A performance that was robbed goes on only with the objects that it kept. */
static unsigned performer_for(const morf__staging *staging, const morf__loaded_track *start,
                              uint32_t track)
{
    unsigned performer = morf__stage_find(staging->program, MORF__NOUN_OBJECT, start->chunk,
                                          track_word(start, track, MORF__TRACK_NAME), start->root);
    bool is_lost = performer != MORF_NO_ID && start->robbed && !staging->performers[performer].kept;
    return is_lost ? MORF_NO_ID : performer;
}

/* `start` holds what all the tracks of the new performance have in common. */
static void start_performance(const morf__staging *staging, const morf__loaded_track *start)
{
    morf__stage *stage = staging->stage;
    uint32_t room = staging->program->performer_count * MORF__LOADED_TRACKS;
    uint32_t count = morf__at_most(action_word(start, MORF__ACTION_TRACKS), room);
    for (uint32_t i = 0; i < count; i++) {
        unsigned performer = performer_for(staging, start, i);
        if (performer != MORF_NO_ID)
            staging->performers[performer].taken = true;
    }
    stop_taken(staging);
    for (uint32_t i = 0, first = stage->track_count; i < count && stage->track_count < room; i++) {
        unsigned performer = performer_for(staging, start, i);
        if (performer == MORF_NO_ID)
            continue;
        morf__loaded_track *track = &staging->tracks[stage->track_count];
        *track = *start;
        track->first = stage->track_count++ == first;
        track->performer = (uint16_t)performer;
        track->place = track_word(start, i, MORF__TRACK_FIRST_ROW) * 2;
        track->shares = track_word(start, i, MORF__TRACK_SHARES) != 0;
        track->row.deed = MORF__DO_WAIT;
    }
}

/* `then` is an action plus 1, or 0. */
static void hand_over(const morf__staging *staging, uint32_t first, uint32_t end, uint32_t then)
{
    const morf__loaded_track *last = &staging->tracks[first];
    morf__loaded_track start;
    morf__zero(&start, sizeof start);
    start.chunk = last->chunk;
    start.action = (uint16_t)(then - 1);
    start.root = last->root;
    start.robbed = last->robbed;
    start.hops = (uint8_t)(last->hops + 1);
    for (uint32_t i = first; i < end; i++) {
        morf__performer *performer = &staging->performers[staging->tracks[i].performer];
        performer->kept = performer->taken = true;
    }
    stop_taken(staging);
    if (then && start.hops <= MORF__LOADED_HOPS)
        start_performance(staging, &start);
    for (uint32_t i = 0; i < staging->program->performer_count; i++)
        staging->performers[i].kept = false;
}

/* Returns whether it ended, which moves the tracks of the others. */
static bool run_performance(const morf__staging *staging, uint32_t first, uint32_t end)
{
    morf__loaded_track *tracks = staging->tracks;
    for (uint32_t i = first; i < end; i++) {
        if (tracks[i].unasked)
            return false;
    }
    uint32_t then = 0;
    bool over = true, has_signal = false;
    for (uint32_t i = first; i < end; i++) {
        morf__loaded_go_on(staging, &tracks[i]);
        then = then ? then : tracks[i].then;
        over &= tracks[i].row.deed == MORF__DO_END;
        has_signal |= tracks[i].row.deed == MORF__DO_SIGNAL;
    }
    if ((!over && !then) || has_signal ||
        !morf__stage_raise(staging, &tracks[first], MORF_EVENT_ACTION_END,
                           action_word(&tracks[first], MORF__ACTION_NAME)))
        return false;
    hand_over(staging, first, end, then ? then : action_word(&tracks[first], MORF__ACTION_THEN));
    return true;
}

static void run_performances(const morf__staging *staging)
{
    for (uint32_t first = 0; first < staging->stage->track_count;) {
        uint32_t end = end_of_performance(staging, first);
        first = run_performance(staging, first, end) ? 0 : end;
    }
}

static bool has_all_it_needs(const morf__stage_program *program, const morf__loaded_track *start)
{
    uint32_t first = action_word(start, MORF__ACTION_FIRST_NEED);
    uint32_t count = action_word(start, MORF__ACTION_NEEDS);
    for (uint32_t i = 0; i < count && i <= UINT16_MAX; i++) {
        uint32_t name = morf__loaded_word(start->chunk, MORF__NEEDS, first + i, MORF__NEED_NAME);
        uint32_t drives =
            morf__loaded_word(start->chunk, MORF__NEEDS, first + i, MORF__NEED_DRIVES);
        unsigned performer =
            morf__stage_find(program, MORF__NOUN_OBJECT, start->chunk, name, start->root);
        if (performer == MORF_NO_ID)
            return false;
        for (unsigned drive = 0; drive < MORF__DRIVES; drive++) {
            if (drives >> drive & 1 && !program->places[performer].drives[drive])
                return false;
        }
    }
    return true;
}

bool morf__perform(morf__core *core, const morf__stage_program *program, const morf_action *action,
                   int root)
{
    if (!action || root < MORF_NONE || root >= (int)MORF_NO_ID)
        return false;
    morf__loaded_track start;
    morf__zero(&start, sizeof start);
    start.chunk = morf__loaded_chunk(action, &start.action);
    start.root = (uint16_t)root;
    if (!has_all_it_needs(program, &start))
        return false;
    morf__staging staging = staging_of(core, program);
    start_performance(&staging, &start);
    run_performances(&staging);
    morf__settle(core, program->program);
    return true;
}

static bool is_meant(const morf__loaded_track *track, const morf_action *action, int root)
{
    uint16_t index = 0;
    return (root == MORF_NONE || root == track->root) &&
           (!action ||
            (morf__loaded_chunk(action, &index) == track->chunk && index == track->action));
}

bool morf__performing(const morf__core *core, const morf__stage_program *program,
                      const morf_action *action, int root)
{
    morf__staging staging = staging_of(core, program);
    for (uint32_t i = 0; i < staging.stage->track_count; i++) {
        if (is_meant(&staging.tracks[i], action, root))
            return true;
    }
    return false;
}

void morf__stop_performing(morf__core *core, const morf__stage_program *program,
                           const morf_action *action, int root)
{
    morf__staging staging = staging_of(core, program);
    for (uint32_t i = 0; i < staging.stage->track_count; i++) {
        if (is_meant(&staging.tracks[i], action, root))
            staging.performers[staging.tracks[i].performer].taken = true;
    }
    stop_taken(&staging);
    morf__settle(core, program->program);
}

/* A call as the program is asked it. */
struct question {
    const char *name;
    unsigned id;
};

static struct question question_of(const morf__staging *staging, const morf__loaded_track *track,
                                   unsigned until)
{
    uint32_t name = morf__loaded_call(track, until);
    struct question question = {
        morf__stage_spelling(track, name),
        morf__stage_find(staging->program, MORF__NOUN_CALL, track->chunk, name, track->root)};
    return question;
}

/* One answer goes to all the tracks that wait for it. They are found afresh, since the program may
 * have started or stopped any. */
static void give_answer(const morf__staging *staging, struct question asked, bool holds)
{
    for (uint32_t i = 0; i < staging->stage->track_count; i++) {
        morf__loaded_track *track = &staging->tracks[i];
        for (unsigned until = 0; track->unasked >> until; until++) {
            if (!(track->unasked >> until & 1))
                continue;
            struct question own = question_of(staging, track, until);
            if (own.id != asked.id || !morf__same_name(own.name, asked.name))
                continue;
            track->unasked = (uint8_t)(track->unasked ^ 1U << until);
            if (holds)
                morf__stretch_until(&track->stretch, (uint8_t)(until + 1), track->elapsed);
        }
    }
}

static void ask(const morf__staging *staging, const morf__loaded_track *track)
{
    morf__core *core = staging->core;
    const morf__calls *calls = (void *)((char *)core + staging->program->calls_at);
    unsigned until = 0;
    while (!(track->unasked >> until & 1))
        until++;
    struct question question = question_of(staging, track, until);
    unsigned call = question.id == MORF_NO_ID ? (unsigned)MORF_NONE : question.id;
    bool was_dispatching = core->dispatching;
    core->dispatching = core->asking = true;
    staging->stage->asking = question.name;
    bool holds = calls->asker && calls->asker(calls->data, call);
    staging->stage->asking = NULL;
    core->dispatching = was_dispatching;
    core->asking = false;
    give_answer(staging, question, holds);
}

void morf__stage_step(morf__core *core, const morf__stage_program *program, unsigned first,
                      unsigned end, morf_ticks ticks)
{
    morf__staging staging = staging_of(core, program);
    bool seeks = core->muted;
    for (uint32_t i = 0; ticks && !seeks && i < staging.stage->track_count; i++) {
        morf__loaded_pose(&staging, &staging.tracks[i], ticks);
        core->tick_unseen &= !staging.tracks[i].unasked;
    }
    program->step_layers(core, program->program, first, end, ticks);
    if (seeks)
        return;
    for (uint32_t i = 0; i < staging.stage->track_count;) {
        if (staging.tracks[i++].unasked) {
            ask(&staging, &staging.tracks[i - 1]);
            i = 0;
        }
    }
    run_performances(&staging);
}

morf_ticks morf__stage_due(const morf__core *core, const morf__stage_program *program)
{
    morf__staging staging = staging_of(core, program);
    morf_ticks due = 0;
    for (uint32_t i = 0; i < staging.stage->track_count; i++) {
        const morf__loaded_track *track = &staging.tracks[i];
        bool asks = track->row.deed == MORF__DO_MOVE && morf__loaded_calls(track);
        due = morf__sooner(due, asks || track->shares ? 1 : track->length - track->elapsed);
    }
    return due;
}

void morf__stage_relay(morf__core *core, const morf__stage_program *program, morf_event *event)
{
    if ((event->kind != MORF_EVENT_SIGNAL && event->kind != MORF_EVENT_ACTION_END) ||
        event->clip != MORF__LOADED_EVENT)
        return;
    morf__staging staging = staging_of(core, program);
    morf__stage *stage = staging.stage;
    event->clip = event->item = 0;
    event->name = stage->event_names[stage->event_first];
    event->root = stage->event_roots[stage->event_first];
    stage->event_first = (uint16_t)((stage->event_first + 1U) % MORF__STAGE_EVENTS);
    if (stage->event_count-- == MORF__STAGE_EVENTS) {
        run_performances(&staging);
        morf__settle(core, program->program);
    }
}
