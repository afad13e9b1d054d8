/* The names and the state of machines. */
#include "emit/deeds.h"
#include "emit/names.h"
#include "emit/sharing.h"
#include "emit/steps.h"

struct machine_site machine_site(struct emitter *e, const struct action *action,
                                 const struct machine *machine)
{
    return (struct machine_site){e, action, machine, machine->tracks.at[0]};
}

const char *action_symbol(const struct emitter *e, const char *kind, const struct action *action)
{
    const char *team = e->writing ? shared_name(e, NULL)
                                  : team_name(e->actions, (size_t)(action - e->script->actions.at));
    return team ? TEXT(e, "%s_%s__%s", e->prefix, kind, team)
                : private_symbol(e, kind, action->name);
}

/* In code that instances share, the object has the name that it has in the component. */
static const char *object_part(const struct machine_site *site)
{
    const struct emitter *e = site->e;
    const struct object *object = &e->script->objects.at[site->track->object];
    size_t action = (size_t)(site->action - e->script->actions.at);
    if (e->writing || team_size(e->actions, action) > 1)
        return TEXT(e, "%s__%zu",
                    name_part(e->arena, object->member ? object->member->written : object->name),
                    (size_t)(site->machine - e->plan->actions[action].machines.at) + 1);
    const char *part = own_part(e, object->name);
    return site->machine->ordinal ? TEXT(e, "%s__%zu", part, site->machine->ordinal + 1) : part;
}

const char *machine_function(const struct machine_site *site)
{
    return TEXT(site->e, "%s__%s", action_symbol(site->e, "track", site->action),
                object_part(site));
}

const char *machine_member(const struct machine_site *site)
{
    return TEXT(site->e, "obj_%s", object_part(site));
}

const char *layer_place(const struct emitter *e, size_t layer)
{
    return TEXT(e, "self->layers[%s]",
                blank_number(e, "layer", (int32_t)layer, C_INT32,
                             private_symbol(e, "layer", e->script->layers.at[layer])));
}

const char *action_member(const struct emitter *e, const struct action *action)
{
    return TEXT(e, "layer_%s.action_%s", own_part(e, e->script->layers.at[action->layer]),
                own_part(e, action->name));
}

bool machine_has_clocks(const struct machine *machine)
{
    return machine->kind == MACHINE_STAGGERED;
}

bool machine_holds(const struct machine_site *site)
{
    return site->machine->eventful && site->e->script->calls.count;
}

struct needs {
    size_t counters, sides;
    bool moves;
};

static struct needs needs_of(const struct machine_site *site)
{
    struct needs needs = {0};
    size_t depth = 0;
    for (size_t i = 0; i < site->track->steps.count; i++) {
        const struct step *step = &site->track->steps.at[i];
        if (step->kind == STEP_MOVE) {
            needs.moves = true;
            for (size_t until = needs.sides; until < step->move->untils.count; until++) {
                if (step->move->untils.at[until].kind <= UNTIL_SPEED)
                    needs.sides = until + 1;
            }
        }
        if (!machine_counts(site->machine, i))
            continue;
        if (step->kind == STEP_END_REPEAT)
            depth--;
        else if (++depth > needs.counters)
            needs.counters = depth;
    }
    return needs;
}

static bool is_plain(const struct machine_site *site)
{
    if (site->machine->table)
        return false;
    struct needs needs = needs_of(site);
    return !machine_has_clocks(site->machine) && !site->machine->captured.count &&
           !needs.counters && !needs.moves && !track_has_via(site->track);
}

const char *machine_state_type(const struct machine_site *site)
{
    return is_plain(site) ? "morf__track" : TEXT(site->e, "struct %s", machine_function(site));
}

/* A member for each captured channel, of `type` or else the slot's own. */
static void put_captured(const struct machine_site *site, struct buffer *header, const char *role,
                         const char *type, const char *lanes)
{
    const struct emitter *e = site->e;
    bool has_array[CHANNEL_KINDS] = {false};
    EACH (channel, site->machine->captured) {
        const struct slot *slot = plan_slot(e->plan, site->track->object, *channel);
        if (slot->in_strip && has_array[channel_kind(*channel)])
            continue;
        has_array[channel_kind(*channel)] |= slot->in_strip;
        put(header, "%s %s_%s%s;", type ? type : c_type_name(slot_type(e, slot)), role,
            slot_declarator(e, site->track->object, slot), lanes);
    }
}

void put_machine_state(const struct machine_site *site, struct buffer *header)
{
    if (site->machine->kind == MACHINE_CROWD)
        put_crowd_state(site, header);
    if (site->machine->kind == MACHINE_CROWD || is_plain(site))
        return;
    const struct emitter *e = site->e;
    const struct machine *machine = site->machine;
    const char *lanes = machine->family ? TEXT(e, "[%zu]", machine->tracks.count) : "";
    const char *clocks = machine_has_clocks(machine) ? lanes : "";
    struct needs needs = needs_of(site);
    put(header, "%s {", machine_state_type(site));
    for (channel_id channel = 0; site->track->shares && channel < CHANNEL_KINDS; channel++) {
        if (needs.moves && plan_slot(e->plan, site->track->object, channel)->moves)
            put(header, "morf__motion %s_motion;", channel_name(e, channel));
    }
    put(header, "morf_ticks elapsed%s;", clocks);
    if (machine->table)
        put(header, "morf_ticks length;\nmorf__table_place place;");
    if (needs.moves)
        put(header, "morf__stretch stretch;");
    if (track_has_via(site->track))
        put(header, "morf__route route;");
    put_captured(site, header, "from", NULL, lanes);
    if (needs.counters)
        put(header, "uint16_t repeats[%zu]%s;", needs.counters, clocks);
    if (machine->table)
        put(header, "morf__table_row row;%s", needs.moves ? "\nuint8_t step;" : "");
    else
        put(header, "%s step%s;", c_type_name(c_type_for(0, (int64_t)site->track->steps.count + 1)),
            clocks);
    if (needs.sides)
        put(header, "int8_t sides[%zu];", needs.sides);
    if (site->track->shares)
        put_captured(site, header, "gave", "bool", "");
    put(header, "};\n");
}
