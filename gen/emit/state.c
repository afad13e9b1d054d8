/* The objects' part of a layout: its members and its first values. */
#include "emit/emitter.h"
#include "emit/homes.h"
#include "emit/names.h"
#include "emit/parts.h"
#include "emit/rows.h"
#include "emit/runs.h"
#include "emit/sharing.h"
#include "emit/text.h"

/* Widest first, which leaves no gaps. */
static void put_slots(const struct emitter *e, struct buffer *members, size_t index,
                      const struct family *family)
{
    const struct object_plan *object = &e->plan->objects[index];
    for (size_t size = 4; size; size /= 2) {
        for (channel_id channel = 0; channel < object->slot_count; channel++) {
            const struct slot *slot = object_slot(object, channel);
            if (!slot->varies || slot->in_family != (family != NULL) ||
                c_type_size(slot_type(e, slot)) != size ||
                (slot->in_strip && channel_vertex(channel) > 1))
                continue;
            const char *type = c_type_name(slot_type(e, slot)),
                       *name = slot_declarator(e, index, slot);
            if (!family)
                put(members, "%s %s;", type, name);
            else if (!slot->in_rows)
                put(members, "%s %s[%zu];", type, name,
                    family->crowded ? padded_lanes(family) : family->members.count);
            else if (channel == unit_start(channel))
                put(members, "%s %s[%zu];", type, row_name(e, channel),
                    row_length(family, channel));
        }
    }
}

static struct buffer own_members(const struct emitter *e, size_t index)
{
    const struct object_plan *object = &e->plan->objects[index];
    struct buffer members = new_code(e);
    for (channel_id channel = 0; channel < object->slot_count; channel++) {
        if (object_slot(object, channel)->moves)
            put(&members, "morf__motion %s_motion;", channel_name(e, channel));
    }
    put_slots(e, &members, index, NULL);
    put_text_member(e, &members, index);
    return members;
}

static struct buffer family_members(const struct emitter *e, const struct family *family)
{
    struct buffer members = new_code(e);
    put_slots(e, &members, family->members.at[0], family);
    return members;
}

void find_object_homes(struct emitter *e)
{
    struct housing objects = {.e = e, .prefix = "obj"}, families = {.e = e, .prefix = "like"};
    e->object_homes = NEW(e->arena, struct home, e->script->objects.count);
    e->family_homes = NEW(e->arena, struct home, e->script->objects.count);
    for (size_t i = 0; i < e->script->objects.count; i++) {
        const struct object *object = &e->script->objects.at[i];
        const struct object_plan *planned = &e->plan->objects[i];
        find_home(&objects, &e->object_homes[i], object->name, object->member, planned->first_twin);
        if (planned->family && !planned->lane)
            find_home(&families, &e->family_homes[i], object->name, object->member,
                      planned->family->first_twin);
    }
}

static void put_member(const struct emitter *e, struct buffer *header, const struct buffer *members,
                       const struct home *home)
{
    const char *name = home_declarator(e, home);
    if (members->size && name)
        put(header, "struct {\n%s} %s;", buffer_text(members), name);
}

void put_object_members(const struct emitter *e, struct buffer *header)
{
    for (size_t i = 0; i < e->script->objects.count; i++) {
        struct buffer members = own_members(e, i);
        put_member(e, header, &members, &e->object_homes[i]);
    }
    EACH (family, e->plan->families) {
        struct buffer members = family_members(e, *family);
        put_member(e, header, &members, &e->family_homes[(*family)->members.at[0]]);
    }
}

static struct buffer object_start(struct emitter *e, size_t index)
{
    const struct object_plan *object = &e->plan->objects[index];
    run_list runs = {0};
    for (channel_id channel = 0; channel < object->slot_count; channel++) {
        const struct slot *slot = object_slot(object, channel);
        if (slot->varies && !slot->in_family && !slot->aimed &&
            (e->writing || slot_encode(e, slot, slot->initial)))
            add_to_runs(e, &runs, index, (struct change){channel, NONE}, 0);
    }
    runs = finish_runs(e, &runs);
    struct buffer code = new_code(e);
    EACH (run, runs) {
        double *values = NEW(e->arena, double, run->changes.count);
        for (size_t i = 0; i < run->changes.count; i++)
            values[i] = object_slot(object, run->changes.at[i].channel)->initial;
        struct buffer line = new_code(e);
        const char *place = run_place(e, run, NULL);
        put(&line, "%s = %s;", place, run_value(e, run, values));
        put_run(e, &code, run, &line);
    }
    put_text_start(e, &code, index);
    return code;
}

static struct buffer family_start(struct emitter *e, const struct family *family)
{
    size_t first = family->members.at[0];
    struct buffer code = new_code(e), body = new_code(e);
    for (channel_id channel = 0; channel < e->plan->objects[first].slot_count; channel++) {
        if (!plan_slot(e->plan, first, channel)->in_family)
            continue;
        put(&body, "%s = %s;", slot_place(e, first, channel, "i"),
            family_initial(e, family, channel));
    }
    put_block(&code, TEXT(e, "for (int i = 0; i < %zu; i++)", family->members.count), &body);
    return code;
}

static void put_start(struct emitter *e, struct buffer *code, const void *context, size_t index)
{
    (void)context;
    const struct object_plan *object = &e->plan->objects[index];
    struct buffer start = object_start(e, index);
    put_code(code, &start);
    if (object->family && !object->lane) {
        struct buffer lanes = family_start(e, object->family);
        put_code(code, &lanes);
    }
}

void put_object_starts(struct emitter *e, struct buffer *code, struct buffer *functions)
{
    struct chunks chunks = {.e = e,
                            .kind = "init_from",
                            .parameters = TEXT(e, "%s_layout *self", e->prefix),
                            .arguments = (const char *const[]){"self", NULL}};
    struct sharing *starts = sharing_new(e, e->script->objects.count, put_start, NULL);
    for (size_t i = 0; i < e->script->objects.count; i++)
        offer_piece(starts, i, e->script->objects.at[i].member);
    for (size_t i = 0; i < e->script->objects.count; i++) {
        struct buffer start = new_code(e);
        put_piece_loop(starts, &start, i);
        add_to_chunks(&chunks, own_part(e, e->script->objects.at[i].name), &start);
    }
    put_chunks(&chunks, code, functions);
}
