#include "emit/slots.h"

#include <string.h>

#include "emit/homes.h"
#include "emit/names.h"
#include "emit/paths.h"
#include "emit/rows.h"
#include "emit/sharing.h"
#include "morf_arrange.h"
#include "morf_prim.h"
#include "plan/arrangement.h"

const char *channel_name(const struct emitter *e, channel_id channel)
{
    const char *name = channel_info(channel)->name;
    return channel_vertex(channel) ? TEXT(e, "%s%u", name, channel_vertex(channel)) : name;
}

/* The most that a slot stores if it is held between 0 and that; else 0. */
static int32_t ceiling_of(const struct slot *slot)
{
    return sort_info(channel_sort(slot->channel)).ceiling << slot->shift;
}

enum c_type slot_type(const struct emitter *e, const struct slot *slot)
{
    switch (channel_sort(slot->channel)) {
    case SORT_FLAG:
    case SORT_COUNT:
    case SORT_BLEND:
    case SORT_FLIP:
    case SORT_SHADE:
    case SORT_ALIGN:
    case SORT_PAINT:
    case SORT_CAP:
    case SORT_JOIN:
    case SORT_RULE:
    case SORT_MASKING:
        return C_UINT8;
    case SORT_TEXTURE:
        return c_type_for(-1, (int64_t)e->plan->named_textures);
    case SORT_LIGHT:
        return c_type_for(-1, (int64_t)e->light_count);
    case SORT_OBJECT:
        return c_type_for(-1, (int64_t)e->script->objects.count);
    case SORT_PATH:
        return c_type_for(-1, (int64_t)e->script->paths.count);
    case SORT_FONT:
        return c_type_for(0, (int64_t)e->script->art.fonts.count);
    case SORT_STRING:
        return c_type_for(-1, (int64_t)e->script->strings.count);
    case SORT_SETTING:
    case SORT_FIXED:
    case SORT_LENGTH:
    case SORT_ANGLE:
    case SORT_MAGNI:
    case SORT_OPACITY:
    case SORT_LEVEL:
    case SORT_BYTE:
        break;
    }
    return ceiling_of(slot) ? c_type_for(0, ceiling_of(slot)) : C_INT32;
}

const char *object_member(const struct emitter *e, size_t object)
{
    return home_member(e, &e->object_homes[object]);
}

const char *family_member(const struct emitter *e, const struct family *family)
{
    return home_member(e, &e->family_homes[family->members.at[0]]);
}

const char *family_name(const struct emitter *e, const struct family *family)
{
    return home_name(&e->family_homes[family->members.at[0]]);
}

static const char *strip_entry(const struct emitter *e, const struct slot *slot, const char *index)
{
    return TEXT(e, "%ss[%s]", channel_name(e, channel_kind(slot->channel)), index);
}

const char *slot_field(const struct emitter *e, const struct slot *slot, const char *vertex)
{
    return slot->in_strip ? strip_entry(e, slot, vertex) : channel_name(e, slot->channel);
}

const char *slot_declarator(const struct emitter *e, size_t object, const struct slot *slot)
{
    if (!slot->in_strip)
        return channel_name(e, slot->channel);
    return strip_entry(e, slot, TEXT(e, "%u", e->script->objects.at[object].vertex_count));
}

/* What follows the struct that holds a slot. */
static const char *field_of(const struct emitter *e, const struct slot *slot, const char *lane)
{
    if (!slot->in_family)
        return slot_field(e, slot, lane);
    return TEXT(e, "%s[%s]", (slot->in_rows ? row_name : channel_name)(e, slot->channel),
                slot->in_rows ? row_index(e, slot->channel, lane) : lane);
}

static const struct home *home_of(const struct emitter *e, size_t object, const struct slot *slot)
{
    return slot->in_family ? &e->family_homes[e->plan->objects[object].family->members.at[0]]
                           : &e->object_homes[object];
}

const char *slot_member(const struct emitter *e, size_t object, channel_id channel,
                        const char *lane)
{
    const struct slot *slot = plan_slot(e->plan, object, channel);
    return TEXT(e, "%s.%s", home_member(e, home_of(e, object, slot)), field_of(e, slot, lane));
}

const char *twin_place(const struct emitter *e, size_t object, channel_id channel, const char *twin,
                       const char *lane)
{
    const struct slot *slot = plan_slot(e->plan, object, channel);
    return TEXT(e, "self->%s[%s].%s", home_name(home_of(e, object, slot)), twin,
                field_of(e, slot, lane));
}

const char *slot_place(const struct emitter *e, size_t object, channel_id channel, const char *lane)
{
    return TEXT(e, "self->%s", slot_member(e, object, channel, lane));
}

const char *slot_own_place(const struct emitter *e, size_t object, channel_id channel)
{
    const char *index = plan_slot(e->plan, object, channel)->in_family
                            ? blank_int(e, "lane", (int32_t)e->plan->objects[object].lane)
                            : TEXT(e, "%u", channel_vertex(channel));
    return slot_place(e, object, channel, index);
}

const char *drawn_member(const struct emitter *e, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(e->plan->drawn, object, channel);
    if (slot->laid)
        return TEXT(e, "laid[%s]", laid_constant(e, slot->laid - 1));
    size_t index = slot->in_family ? e->plan->objects[object].lane : channel_vertex(channel);
    return slot_member(e, object, channel, TEXT(e, "%zu", index));
}

const char *drawn_value(const struct emitter *e, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(e->plan->drawn, object, channel);
    return slot->varies ? TEXT(e, "self->%s", drawn_member(e, object, channel))
                        : slot_literal(e, slot, slot->initial);
}

int32_t slot_encode(const struct emitter *e, const struct slot *slot, double value)
{
    if (channel_sort(slot->channel) == SORT_TEXTURE && value >= 0)
        return (int32_t)e->plan->texture_number[(size_t)value];
    if (channel_sort(slot->channel) == SORT_LIGHT && value >= 0)
        return (int32_t)e->light_number[(size_t)value];
    return slot_stored(slot, value);
}

static const char *blend_literal(const struct emitter *e, unsigned blend)
{
    static const char *const colors[4] = {"MORF_CS", "MORF_CD", "MORF_ZERO"};
    static const char *const factors[4] = {"MORF_AS", "MORF_AD", "MORF_FIX"};
    switch (blend) {
    case MORF_BLEND_OFF:
        return "MORF_BLEND_OFF";
    case MORF_BLEND_NORMAL:
        return "MORF_BLEND_NORMAL";
    case MORF_BLEND_ADD:
        return "MORF_BLEND_ADD";
    case MORF_BLEND_SUB:
        return "MORF_BLEND_SUB";
    default:
        return TEXT(e, "MORF_BLEND(%s, %s, %s, %s)", colors[blend & 3], colors[blend >> 2 & 3],
                    factors[blend >> 4 & 3], colors[blend >> 6 & 3]);
    }
}

const char *light_constant(const struct emitter *e, size_t object)
{
    return private_symbol(e, "light", e->script->objects.at[object].name);
}

static const char *plain_literal(const struct emitter *e, const struct slot *slot, double value)
{
    enum sort sort = channel_sort(slot->channel);
    size_t index = value < 0 ? NONE : (size_t)value;
    if (index == NONE && !sort_info(sort).morphs && sort != SORT_SETTING)
        return "MORF_NONE";
    switch (sort) {
    case SORT_FLAG:
    case SORT_FLIP:
    case SORT_SHADE:
    case SORT_ALIGN:
    case SORT_PAINT:
    case SORT_CAP:
    case SORT_JOIN:
    case SORT_RULE:
    case SORT_MASKING:
        return sort_info(sort).words[index];
    case SORT_BLEND:
        return blend_literal(e, (unsigned)index);
    case SORT_TEXTURE:
        return public_constant(e, "TEXTURE", e->script->art.textures.at[index].key);
    case SORT_LIGHT:
        return light_constant(e, index);
    case SORT_OBJECT:
        return object_number(e, index);
    case SORT_PATH:
        return path_constant(e, index);
    case SORT_FONT:
        return private_symbol(e, "font", e->script->art.fonts.at[index].name);
    case SORT_STRING:
        return string_constant(e, index);
    case SORT_COUNT:
    case SORT_SETTING:
    case SORT_FIXED:
    case SORT_LENGTH:
    case SORT_ANGLE:
    case SORT_MAGNI:
    case SORT_OPACITY:
    case SORT_LEVEL:
    case SORT_BYTE:
        break;
    }
    return number_literal(e, slot_encode(e, slot, value), slot->shift);
}

const char *slot_literal(const struct emitter *e, const struct slot *slot, double value)
{
    const char *literal = plain_literal(e, slot, value);
    return e->writing ? blank_number(e, channel_name(e, slot->channel), slot_encode(e, slot, value),
                                     slot_type(e, slot), literal)
                      : literal;
}

const char *player_constant(const struct emitter *e, size_t object)
{
    return blank_number(e, "player", (int32_t)e->player_number[object], C_INT32,
                        private_symbol(e, "player", e->script->objects.at[object].name));
}

const char *turning_constant(enum turning turning)
{
    static const char *const turnings[] = {"MORF__RIGHT", "MORF__LEFT", "MORF__DIRECT"};
    return turnings[turning];
}

const char *slot_mixed(const struct emitter *e, const struct slot *slot, const char *from,
                       const char *to)
{
    enum c_type type = slot_type(e, slot);
    return TEXT(e, "%smorf__mix(%s, %s, p)",
                type == C_INT32 ? "" : TEXT(e, "(%s)", c_type_name(type)), from, to);
}

const char *slot_between(const struct emitter *e, const struct slot *slot, const char *from,
                         const char *to, enum turning turning)
{
    if (channel_is_angle(slot->channel)) {
        return TEXT(e, "morf__swing(%s, %s, %s, p)", from, to,
                    turning_constant(slot->channel == CHANNEL_ANGLE ? turning : TURN_DIRECT));
    }
    if (!ceiling_of(slot))
        return TEXT(e, "morf__lerp(%s, %s, p)", from, to);
    return TEXT(e, "(%s)morf__lerp_within(%s, %s, p, %s)", c_type_name(slot_type(e, slot)), from,
                to, number_literal(e, ceiling_of(slot), slot->shift));
}

const char *laid_constant(const struct emitter *e, size_t place)
{
    static const char *const measures[MORF__MEASURED_WORDS] = {"width", "height", "hash"};
    const struct cell *cell = e->plan->laying->by_place[place];
    const char *name = cell->label.name;
    if (cell->formula->kind == FORMULA_MEASURE)
        name = TEXT(e, "%s_%s", name, measures[place - cell->place]);
    return TEXT(e, "%s_laid_%s__%s", e->prefix, name,
                name_part(e->arena, e->script->objects.at[cell->label.object].name));
}

const char *input_constant(const struct emitter *e, size_t input)
{
    return public_constant(e, "INPUT", e->script->inputs.at[input].name);
}
