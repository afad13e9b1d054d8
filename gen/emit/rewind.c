#include "emit/rewind.h"

#include "emit/slots.h"

struct notes {
    struct emitter *e;
    struct buffer save, restore;
    size_t values, motions;
};

static void note(struct notes *notes, size_t object, channel_id channel)
{
    struct emitter *e = notes->e;
    const struct slot *slot = plan_slot(e->plan, object, channel);
    const char *place = slot_own_place(e, object, channel);
    put(&notes->save, "tracks->values[%zu] = %s;", notes->values, place);
    put(&notes->restore, "%s = (%s)tracks->values[%zu];", place, c_type_name(slot_type(e, slot)),
        notes->values++);
    if (slot->moves) {
        put(&notes->save, "tracks->motions[%zu] = %s_motion;", notes->motions, place);
        put(&notes->restore, "%s_motion = tracks->motions[%zu];", place, notes->motions++);
    }
}

static void note_starts(struct notes *notes, const struct machine *machine)
{
    const struct track *track = machine->tracks.at[0];
    EACH (channel, machine->captured)
        note(notes, track->object, *channel);
    bool moved[CHANNEL_KINDS] = {false};
    EACH (step, track->steps) {
        for (size_t i = 0; step->kind == STEP_MOVE && i < step->move->motions.count; i++)
            moved[step->move->motions.at[i].channel] = true;
    }
    for (channel_id channel = 0; channel < CHANNEL_KINDS; channel++) {
        if (moved[channel])
            note(notes, track->object, channel);
    }
}

struct rewind rewind_of(struct emitter *e, const struct action_plan *action)
{
    struct notes notes = {e, new_code(e), new_code(e), 0, 0};
    struct rewind rewind = {new_code(e), new_code(e)};
    EACH (machine, action->machines) {
        if (e->script->calls.count && machine->tracks.at[0]->shares)
            note_starts(&notes, machine);
    }
    if (!notes.values)
        return rewind;
    if (notes.motions)
        put(&rewind.members, "morf__motion motions[%zu];", notes.motions);
    put(&rewind.members, "int32_t values[%zu];\nbool held;", notes.values);
    put(&rewind.code, "if (self->core.holding) {\n%s} else if (tracks->held) {\n%s}",
        buffer_text(&notes.save), buffer_text(&notes.restore));
    put(&rewind.code, "tracks->held = self->core.holding;");
    return rewind;
}
