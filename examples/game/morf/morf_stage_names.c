/* Where a loaded action meets the program: objects, clips, signals and calls, all by name. */
#include "morf_flipbook.h"
#include "morf_stage_parts.h"

static unsigned look_up(const morf__stage_program *program, enum morf__noun noun, unsigned scope,
                        const char *name)
{
    for (uint32_t i = 0; i < program->known_count; i++) {
        const morf__known_name *known = &program->names[i];
        if (known->noun == noun && known->scope == scope && morf__same_name(known->name, name))
            return known->id;
    }
    return MORF_NO_ID;
}

unsigned morf__stage_find(const morf__stage_program *program, enum morf__noun noun,
                          const uint8_t *chunk, uint32_t name, unsigned root)
{
    const char *inner = morf__loaded_name(chunk, name, MORF__NAME_INNER);
    if (root == MORF_NO_ID || !*inner)
        return look_up(program, noun, MORF_NO_ID, morf__loaded_name(chunk, name, MORF__NAME_WHOLE));
    unsigned id = look_up(program, noun, root, inner);
    if (id != MORF_NO_ID || noun == MORF__NOUN_OBJECT)
        return id;
    return look_up(program, noun, MORF_NO_ID, inner);
}

const char *morf__stage_spelling(const morf__loaded_track *track, uint32_t name)
{
    const char *inner = morf__loaded_name(track->chunk, name, MORF__NAME_INNER);
    if (track->root != MORF_NO_ID && *inner)
        return inner;
    return morf__loaded_name(track->chunk, name, MORF__NAME_WHOLE);
}

void morf__stage_clip(const morf__staging *staging, const morf__loaded_track *track, uint32_t name)
{
    const morf__performer_places *places = &staging->program->places[track->performer];
    if (!places->player)
        return;
    morf__player *player = (void *)((char *)staging->core + places->player);
    const char *spelling = morf__loaded_name(track->chunk, name, MORF__NAME_WHOLE);
    /* A flipbook in a bank has its own names. One in code has none. */
    unsigned clip = player->book && player->book->storage == MORF__FLIPBOOK_IN_BANK
                        ? morf_bank_clip(player->book, spelling)
                        : look_up(staging->program, MORF__NOUN_CLIP, places->flipbook, spelling);
    staging->core->changed |= morf__player_force(player, clip);
}

bool morf__stage_raise(const morf__staging *staging, const morf__loaded_track *track,
                       enum morf_event_kind kind, uint32_t name)
{
    morf__stage *stage = staging->stage;
    if (stage->event_count == MORF__STAGE_EVENTS)
        return false;
    unsigned id = MORF_NO_ID;
    if (kind == MORF_EVENT_SIGNAL)
        id = morf__stage_find(staging->program, MORF__NOUN_SIGNAL, track->chunk, name, track->root);
    unsigned place = (unsigned)(stage->event_first + stage->event_count) % MORF__STAGE_EVENTS;
    uint32_t waiting = staging->core->queue_count;
    morf__raise(staging->core, staging->program->program, kind, id, MORF__LOADED_EVENT);
    if (staging->core->queue_count != waiting) {
        stage->event_names[place] = morf__stage_spelling(track, name);
        stage->event_roots[place] = track->root;
        stage->event_count++;
    }
    return true;
}
