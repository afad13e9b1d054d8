/* Actions: their machines, the state of those, and the table that the event loop reads. */
#include "emit/inputs.h"
#include "emit/machine.h"
#include "emit/names.h"
#include "emit/parts.h"
#include "emit/sharing.h"
#include "emit/slots.h"
#include "model/loaded.h"

/* A tick with an `until call` runs twice. Where tracks share a property, a step that starts in the
 * second run would then start from what a later track showed in the first. So the action notes such
 * values before the first run, and puts them back before the second.
 * These are the members of its state, and the statements that open its function. Both may be empty.
 */
struct rewind {
    struct buffer members, code;
};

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

static struct rewind rewind_of(struct emitter *e, const struct action_plan *action)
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

static const struct action_plan *plan_of(const struct emitter *e, const struct action *action)
{
    return &e->plan->actions[action - e->script->actions.at];
}

/* The action whose code and state it uses. */
static const struct action *original_of(const struct emitter *e, const struct action *action)
{
    return &e->script->actions.at[plan_of(e, action)->original];
}

static const char *state_type(const struct emitter *e, const struct action *action)
{
    return TEXT(e, "struct %s", action_symbol(e, "tracks", action));
}

static void put_action_type(struct emitter *e, struct buffer *header, const struct action *action)
{
    struct buffer members = new_code(e);
    EACH (machine, plan_of(e, action)->machines) {
        struct machine_site site = machine_site(e, action, machine);
        put_machine_state(&site, header);
        put(&members, "%s %s;", machine_state_type(&site), machine_member(&site));
    }
    struct rewind rewind = rewind_of(e, plan_of(e, action));
    put_code(&members, &rewind.members);
    if (members.size)
        put(header, "%s {\n%s};\n", state_type(e, action), buffer_text(&members));
}

void put_action_types(struct emitter *e, struct buffer *header)
{
    for (size_t i = 0; i < e->script->actions.count; i++) {
        if (!twin_of_piece(e->actions, i))
            put_action_type(e, header, &e->script->actions.at[i]);
    }
}

/* A layer plays one action at a time, so its actions share their room. */
void put_action_members(struct emitter *e, struct buffer *header)
{
    struct buffer *layers = NEW(e->arena, struct buffer, e->script->layers.count);
    EACH (action, e->script->actions) {
        layers[action->layer].arena = e->arena;
        if (action->tracks.count && original_of(e, action) == action) {
            put(&layers[action->layer], "%s action_%s;", state_type(e, action),
                own_part(e, action->name));
        }
    }
    for (size_t i = 0; i < e->script->layers.count; i++) {
        if (layers[i].size) {
            put(header, "union {\n%s} layer_%s;", buffer_text(&layers[i]),
                own_part(e, e->script->layers.at[i]));
        }
    }
}

static void put_runner(struct emitter *e, struct buffer *code, const struct action *action,
                       const struct buffer *body, bool has_tracks)
{
    static const char *const unused[] = {"layout", "ticks", "action", NULL};
    const char *signature =
        TEXT(e, "static morf_ticks %s(void *layout, morf_ticks ticks, const morf__action *action)",
             action_symbol(e, "run", action));
    put_function(code, signature, body, e->writing ? NULL : has_tracks ? unused + 2 : unused);
}

static void put_action(struct emitter *e, struct buffer *code, const void *context, size_t index)
{
    const struct action *action = (const struct action *)context + index;
    const struct action_plan *planned = plan_of(e, action);
    struct buffer body = new_code(e), calls = new_code(e);
    bool eventful = false;
    if (original_of(e, action) != action)
        return;
    put(code, "/* ---- action %s%s ---- */\n", comment_place(e, action->name, action->at),
        e->writing ? ", and the same in other instances" : "");
    EACH (machine, planned->machines) {
        struct machine_site site = machine_site(e, action, machine);
        put_machine(&site, code);
        const char *call = TEXT(e, "%s(self, &tracks->%s, ticks%s)", machine_function(&site),
                                machine_member(&site), twin_argument(e));
        put(&calls, machine->eventful ? "due = morf__sooner(due, %s);" : "%s;", call);
        eventful |= machine->eventful;
    }
    if (calls.size)
        put(&body, "%s_layout *self = layout;", e->prefix);
    if (e->writing)
        put(&body, "%s *tracks = morf__tracks_of(layout, action);\nint twin = action->twin;",
            state_type(e, action));
    else if (calls.size)
        put(&body, "%s *tracks = &self->%s;", state_type(e, action), action_member(e, action));
    struct rewind rewind = rewind_of(e, planned);
    put_code(&body, &rewind.code);
    if (eventful)
        put(&body, "morf_ticks due = 0;");
    put_code(&body, &calls);
    if (planned->tick_by_tick)
        put(&body,
            "/* Tracks share a property, so they go a tick at a time. */\nreturn due ? 1 : 0;");
    else
        put(&body, "return %s;", eventful ? "due" : "0");
    put_runner(e, code, action, &body, calls.size);
    /* Actions that share their code must have one type, too. */
    if (is_offering(e))
        put_action_type(e, code, action);
}

void share_actions(struct emitter *e)
{
    const struct script *script = e->script;
    e->actions = sharing_new(e, script->actions.count, put_action, script->actions.at);
    for (size_t i = 0; i < script->actions.count; i++) {
        if (e->plan->actions[i].machines.count)
            offer_piece(e->actions, i, script->actions.at[i].member);
    }
}

static bool has_own_runner(const struct emitter *e, size_t action)
{
    return e->plan->actions[action].original == action && !twin_of_piece(e->actions, action);
}

static void put_runners(const struct emitter *e, struct buffer *code)
{
    struct buffer names = new_code(e), rows = new_code(e);
    EACH (action, e->script->actions) {
        if (!has_own_runner(e, (size_t)(action - e->script->actions.at)))
            continue;
        put(&names, "%s,", action_symbol(e, "runner", action));
        put(&rows, "{.run = %s%s},", action_symbol(e, "run", action),
            action->tracks.count ? TEXT(e, ", .tracks_size = sizeof(%s)", state_type(e, action))
                                 : "");
    }
    put(code, "enum {\n%s};\n", buffer_text(&names));
    put(code, "static const morf__runner %s_runners[] = {\n%s};\n", e->prefix, buffer_text(&rows));
}

static void put_action_row(const struct emitter *e, struct buffer *code,
                           const struct action *action)
{
    const struct action *original = original_of(e, action);
    morf_ticks length = plan_of(e, original)->length;
    size_t twin = twin_of_piece(e->actions, plan_of(e, action)->original);
    put(code, "[%s] = {", public_constant(e, "ACTION", action->name));
    put(code, ".runner = %s,", action_symbol(e, "runner", original));
    if (twin)
        put(code, ".twin = %zu,", twin);
    put(code, ".length = %s,", length == MORF_NEVER ? "MORF_NEVER" : TEXT(e, "%u", length));
    if (action->tracks.count)
        put(code, ".tracks_at = offsetof(%s_layout, %s),", e->prefix, action_member(e, original));
    put(code, ".layer = %s,", private_symbol(e, "layer", e->script->layers.at[action->layer]));
    if (action->then != NONE)
        put(code, ".then = %s + 1,",
            public_constant(e, "ACTION", e->script->actions.at[action->then].name));
    if (action->locked)
        put(code, ".locked = true,");
    put(code, "},");
}

void put_actions(struct emitter *e, struct buffer *code)
{
    if (!e->script->actions.count)
        return;
    put(code, "enum {");
    EACH (layer, e->script->layers)
        put(code, "%s,", private_symbol(e, "layer", *layer));
    put(code, "};\n");
    for (size_t i = 0; i < e->script->actions.count; i++)
        put_piece(e->actions, code, i);
    put_runners(e, code);
    put(code, "static const morf__action %s_actions[] = {", e->prefix);
    EACH (action, e->script->actions)
        put_action_row(e, code, action);
    put(code, "};\n");
}

void put_program_fields(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    if (count_performers(script))
        put(code, ".step = %s_step,\n.relay = %s_relay,", e->prefix, e->prefix);
    else
        put(code, ".step = %s,", script->calls.count ? "morf__step_asking" : "morf__step");
    if (script->actions.count) {
        put(code, ".actions = %s_actions,\n.runners = %s_runners,", e->prefix, e->prefix);
        put(code, ".action_count = %s_ACTIONS,", e->macro_prefix);
        put(code, ".layers_at = offsetof(%s_layout, layers),", e->prefix);
        put(code, ".layer_count = %zu,", script->layers.count);
    }
    if (has_clocks(e)) {
        put(code, ".run_clocks = %s_run_clocks,", e->prefix);
        put(code, ".clocks_due = %s_clocks_due,", e->prefix);
    }
    if (script->calls.count) {
        put(code, ".calls_at = offsetof(%s_layout, calls),", e->prefix);
        put(code, ".call_count = %s_CALLS,", e->macro_prefix);
    }
    put(code, ".queue_at = offsetof(%s_layout, queue),", e->prefix);
    put(code, ".queue_size = %zu,", e->plan->queue_size);
}
