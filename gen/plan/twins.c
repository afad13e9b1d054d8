/* The same object in each instance of a component is stored in the same way, even where its values
 * happen to need less. So the instances can share their code. */
#include "base/buffer.h"
#include "plan/passes.h"

static bool is_comparable(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    return object->twin != index &&
           plan->objects[index].slot_count == plan->objects[object->twin].slot_count;
}

/* For each first twin that has others, a byte for each channel. */
typedef uint8_t *channel_notes;

static channel_notes *new_notes(const struct plan *plan)
{
    channel_notes *notes = NEW(plan->arena, channel_notes, plan->script->objects.count);
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        size_t first = plan->script->objects.at[i].twin;
        if (!is_comparable(plan, i))
            continue;
        if (!notes[first])
            notes[first] = NEW(plan->arena, uint8_t, plan->objects[i].slot_count);
        notes[i] = notes[first];
    }
    return notes;
}

typedef void slot_visitor(struct slot *slot, uint8_t *note);

static void visit_slots(struct plan *plan, const channel_notes *notes, slot_visitor *visit)
{
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        for (channel_id channel = 0; notes[i] && channel < plan->objects[i].slot_count; channel++)
            visit(plan_slot(plan, i, channel), &notes[i][channel]);
    }
}

static void note_varying(struct slot *slot, uint8_t *note)
{
    *note |= slot->varies && slot->written;
}

static void take_varying(struct slot *slot, uint8_t *note)
{
    slot->varies |= *note && slot->written;
}

void vary_twins_alike(struct plan *plan)
{
    const channel_notes *notes = new_notes(plan);
    visit_slots(plan, notes, note_varying);
    visit_slots(plan, notes, take_varying);
}

static void note_shift(struct slot *slot, uint8_t *note)
{
    if (slot->varies && !slot->in_family && slot->shift > *note)
        *note = slot->shift;
}

static void take_shift(struct slot *slot, uint8_t *note)
{
    if (slot->varies && !slot->in_family)
        slot->shift = *note;
}

void shift_twins_alike(struct plan *plan)
{
    const channel_notes *notes = new_notes(plan);
    visit_slots(plan, notes, note_shift);
    visit_slots(plan, notes, take_shift);
}

static void add_slots(struct buffer *key, const struct object_plan *object, bool in_family)
{
    for (channel_id channel = 0; channel < object->slot_count; channel++) {
        const struct slot *slot = object_slot(object, channel);
        const uint32_t traits[] = {channel, slot->shift, slot->moves, slot->in_strip,
                                   slot->in_rows};
        if (slot->varies && slot->in_family == in_family)
            buffer_add(key, traits, sizeof traits);
    }
}

/* All that decides the members of an object's own struct, or of its family's. */
static struct buffer storage_of(const struct plan *plan, size_t index, const struct family *family)
{
    const struct object *object = &plan->script->objects.at[index];
    const struct text *text = object->text;
    size_t text_size =
        text && text->source != TEXT_OF_SCRIPT ? text->chars * text->char_size + 1 : 0;
    const size_t head[] = {object->twin, object->vertex_count, family ? family->crowded : text_size,
                           family ? family->members.count : 0};
    struct buffer key = {.arena = plan->arena};
    buffer_add(&key, head, sizeof head);
    add_slots(&key, &plan->objects[index], family != NULL);
    return key;
}

static void line_up_objects(struct plan *plan)
{
    size_t *counts = NEW(plan->arena, size_t, plan->script->objects.count);
    struct map known = {0};
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        struct object_plan *object = &plan->objects[i];
        object->first_twin = NONE;
        if (!has_twins(&plan->script->objects.at[i]))
            continue;
        struct buffer key = storage_of(plan, i, NULL);
        size_t first = map_intern(plan->arena, &known, key.bytes, key.size, i);
        object->twin_index = counts[first]++;
        if (first != i)
            object->first_twin = plan->objects[first].first_twin = first;
    }
}

static void line_up_families(struct plan *plan)
{
    size_t *counts = NEW(plan->arena, size_t, plan->script->objects.count);
    struct map known = {0};
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        struct family *family = plan->objects[i].family;
        if (!family || plan->objects[i].lane)
            continue;
        family->first_twin = NONE;
        if (!has_twins(&plan->script->objects.at[i]))
            continue;
        struct buffer key = storage_of(plan, i, family);
        size_t first = map_intern(plan->arena, &known, key.bytes, key.size, i);
        family->twin_index = counts[first]++;
        if (first != i)
            family->first_twin = plan->objects[first].family->first_twin = first;
    }
}

void line_up_twins(struct plan *plan)
{
    line_up_objects(plan);
    line_up_families(plan);
}
