/* Chooses the narrowest arithmetic that keeps the language's precision. */
#include <math.h>

#include "morf_lanes.h"
#include "plan/passes.h"

/* An array may have this many entries for each that changes. */
enum { STRIP_WASTE_MAX = 8 };

static bool is_length(channel_id channel)
{
    return channel_sort(channel) == SORT_LENGTH;
}

static uint8_t shift_for(const struct plan *plan, size_t index, const struct slot *slot)
{
    const struct object_plan *object = &plan->objects[index];
    bool exposed = plan->script->objects.at[index].exposed & (EXPOSE_POSITION | EXPOSE_SIZE);
    /* As a morf_coord it is ready to add to its parent's origin. */
    if (is_length(slot->channel) && slot->varies && object->unscaled && !object->under_pivot &&
        !slot->captured && !slot->moves && !slot->routed && !exposed &&
        range_magnitude(slot->range) < RANGE_MAX)
        return MORF_COORD_BITS;
    /* A fraction keeps rounding from adding up. */
    if (channel_is_byte(slot->channel) && slot->captured)
        return 8;
    return sort_info(channel_sort(slot->channel)).shift;
}

static void share_shifts(struct plan *plan, const struct family *family)
{
    const struct object_plan *first = &plan->objects[family->members.at[0]];
    for (channel_id channel = 0; channel < first->slot_count; channel++) {
        if (!object_slot(first, channel)->in_family)
            continue;
        uint8_t shift = 0;
        EACH (member, family->members) {
            const struct slot *unit = plan_slot(plan, *member, unit_start(channel));
            for (channel_id i = 0; i < unit_size(channel); i++)
                shift = unit[i].shift > shift ? unit[i].shift : shift;
        }
        EACH (member, family->members)
            plan_slot(plan, *member, channel)->shift = shift;
    }
}

/* Keeps one number of a strip's later vertices in an array, if many of them change, so that their
 * code can be a loop. Vertex 0 is the object's origin, and stays apart. */
static void choose_array(struct object_plan *object, uint32_t vertices, enum channel kind)
{
    uint32_t varying = 0;
    uint8_t shift = 0;
    for (uint32_t vertex = 1; vertex < vertices; vertex++) {
        const struct slot *slot = object_slot(object, channel_of_vertex(kind, vertex));
        if (slot->in_family)
            return;
        varying += slot->varies;
        if (slot->varies && slot->shift > shift)
            shift = slot->shift;
    }
    if (varying < FAMILY_MIN || varying * STRIP_WASTE_MAX < vertices)
        return;
    for (uint32_t vertex = 1; vertex < vertices; vertex++) {
        struct slot *slot = object_slot(object, channel_of_vertex(kind, vertex));
        slot->varies = slot->in_strip = true;
        slot->shift = shift;
    }
}

/* How far a length can move on screen. */
static double travel_of(const struct object_plan *object, const struct slot *slot)
{
    return (slot->range.high - slot->range.low) * object->scale_max *
           (object->under_pivot ? sqrt(2) : 1);
}

/* An object's travel is that of its own lengths and its ancestors', less what is too far for rows
 * in any case. */
static void find_travels(struct plan *plan)
{
    const struct script *script = plan->script;
    for (size_t i = 0; i < script->objects.count; i++) {
        struct object_plan *object = &plan->objects[i];
        double place = 0, size = 0;
        for (channel_id channel = 0; channel < object->slot_count; channel++) {
            const struct slot *slot = object_slot(object, channel);
            double *longest = channel < CHANNEL_X ? &size : &place;
            if (slot->in_family && is_length(channel) && travel_of(object, slot) <= ROW_TRAVEL_MAX)
                *longest = fmax(*longest, travel_of(object, slot));
        }
        size_t parent = script->objects.at[i].parent;
        object->travel = (parent == NONE ? 0 : plan->objects[parent].travel) + place + size;
    }
}

static int fraction_bits(double value)
{
    int bits = 0;
    while (bits < MORF__ROW_BITS && ldexp(value, bits) != round(ldexp(value, bits)))
        bits++;
    return bits;
}

/* The fraction that 16-bit keys need to hold every mode's value exactly, or -1 if they cannot. */
static int key_bits_for(const struct plan *plan, const struct family *family, channel_id channel)
{
    int shift = plan_slot(plan, family->members.at[0], channel)->shift;
    int bits = shift > MORF__OVERSHOOT_BITS ? shift - MORF__OVERSHOOT_BITS : 0;
    struct range all = {0, 0};
    EACH (member, family->members) {
        const struct object_plan *object = &plan->objects[*member];
        if (fmax(object->travel, travel_of(object, object_slot(object, channel))) > ROW_TRAVEL_MAX)
            return -1;
        EACH (mode, plan->script->objects.at[*member].modes) {
            const struct setting *setting = mode_setting(mode, channel);
            if (!setting)
                continue;
            range_include(&all, setting->value);
            if (fraction_bits(setting->value) > bits)
                bits = fraction_bits(setting->value);
        }
    }
    return bits <= MORF_COORD_BITS && ldexp(all.high - all.low, bits) <= INT16_MAX ? bits : -1;
}

static void choose_rows(struct plan *plan, const struct family *family)
{
    const struct object_plan *first = &plan->objects[family->members.at[0]];
    for (channel_id channel = 0; channel < first->slot_count; channel++) {
        const struct slot *slot = object_slot(first, channel);
        int bits = -1;
        if (slot->in_family && is_length(channel))
            bits = key_bits_for(plan, family, channel);
        else if (slot->in_family && channel_is_color(channel) && !slot->shift)
            bits = 0;
        if (bits < 0)
            continue;
        EACH (member, family->members) {
            plan_slot(plan, *member, channel)->in_rows = true;
            plan_slot(plan, *member, channel)->key_bits = (uint8_t)bits;
        }
    }
}

void choose_storage(struct plan *plan)
{
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        for (channel_id channel = 0; channel < plan->objects[i].slot_count; channel++)
            plan_slot(plan, i, channel)->shift = shift_for(plan, i, plan_slot(plan, i, channel));
    }
    shift_twins_alike(plan);
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        for (enum channel kind = CHANNEL_X; kind < CHANNEL_KINDS; kind++)
            choose_array(&plan->objects[i], plan->script->objects.at[i].vertex_count, kind);
    }
    find_travels(plan);
    EACH (family, plan->families) {
        share_shifts(plan, *family);
        choose_rows(plan, *family);
    }
}
