#include "emit/rows.h"

#include <string.h>

#include "emit/keys.h"
#include "emit/names.h"

size_t padded_lanes(const struct family *family)
{
    return (family->members.count + MORF__ROW_BLOCK - 1) / MORF__ROW_BLOCK * MORF__ROW_BLOCK;
}

const char *row_name(const struct emitter *e, channel_id channel)
{
    if (!channel_is_color(channel))
        return channel_name(e, channel);
    return channel_vertex(channel) ? TEXT(e, "color%u", channel_vertex(channel)) : "color";
}

const char *row_index(const struct emitter *e, channel_id channel, const char *lane)
{
    return channel_is_color(channel) ? TEXT(e, "4 * %s + %u", lane, channel - unit_start(channel))
                                     : lane;
}

size_t row_length(const struct family *family, channel_id channel)
{
    return padded_lanes(family) * unit_size(channel);
}

static enum c_type key_type(channel_id channel)
{
    return channel_is_color(channel) ? C_UINT8 : C_INT16;
}

static double lane_value(const struct emitter *e, const struct family *family, channel_id channel,
                         const struct mode *const *modes, size_t lane)
{
    const struct setting *setting = mode_setting(modes[lane], channel);
    return setting ? setting->value
                   : plan_slot(e->plan, family->members.at[lane], channel)->initial;
}

/* `width` channels for each lane, from that of `stored`, which says how they are to be encoded. */
static struct column family_column(const struct emitter *e, const struct family *family,
                                   const struct slot *stored, channel_id width,
                                   const struct mode *const *modes)
{
    size_t count = family->members.count * width;
    int32_t *numbers = NEW(e->arena, int32_t, count);
    for (size_t i = 0; i < count; i++) {
        channel_id channel = stored->channel + (channel_id)(i % width);
        numbers[i] = slot_encode(e, stored, lane_value(e, family, channel, modes, i / width));
    }
    const char *name =
        TEXT(e, "%s__%s__%s", family_name(e, family), name_part(e->arena, modes[0]->name),
             (width > 1 ? row_name : channel_name)(e, stored->channel));
    return (struct column){name, numbers, count};
}

static const char *family_keys(struct emitter *e, const struct family *family, channel_id channel,
                               const struct mode *const *modes)
{
    struct slot key = *plan_slot(e->plan, family->members.at[0], unit_start(channel));
    key.shift = key.key_bits;
    /* The names choose where lines end, so that a new member moves few numbers to other lines. */
    enum { LANES_PER_NOTE = 8 };
    const char **notes = NEW(e->arena, const char *, row_length(family, channel));
    for (size_t lane = 0; lane < family->members.count; lane++) {
        const char *name = e->script->objects.at[family->members.at[lane]].name;
        if (hash_bytes(name, strlen(name)) % LANES_PER_NOTE == 0)
            notes[(lane + 1) * unit_size(channel) - 1] = name;
    }
    return noted_table_of(e, family_column(e, family, &key, unit_size(channel), modes),
                          key_type(channel), row_length(family, channel), notes);
}

const char *family_value(struct emitter *e, const struct family *family, channel_id channel,
                         const struct mode *const *modes)
{
    const struct slot *slot = plan_slot(e->plan, family->members.at[0], channel);
    double first = lane_value(e, family, channel, modes, 0);
    size_t alike = 1;
    while (alike < family->members.count && lane_value(e, family, channel, modes, alike) == first)
        alike++;
    if (alike == family->members.count)
        return slot_literal(e, slot, first);
    if (!slot->in_rows)
        return column_expression(e, family_column(e, family, slot, 1, modes), slot_type(e, slot),
                                 "i");
    const char *key =
        TEXT(e, "%s[%s]", family_keys(e, family, channel, modes), row_index(e, channel, "i"));
    unsigned bits = (unsigned)(slot->shift - slot->key_bits);
    if (!slot->key_bits && whole_unit_macro(bits))
        return TEXT(e, "%s(%s)", whole_unit_macro(bits), key);
    return bits ? TEXT(e, "MORF__SHIFTED(%s, %u)", key, bits) : key;
}

const char *family_initial(struct emitter *e, const struct family *family, channel_id channel)
{
    const char *value = initial_from_keys(e, family, channel);
    if (value)
        return value;
    const struct mode **modes = NEW(e->arena, const struct mode *, family->members.count);
    static const struct mode none = {.name = "start"};
    for (size_t lane = 0; lane < family->members.count; lane++) {
        const struct object *object = &e->script->objects.at[family->members.at[lane]];
        modes[lane] = object->modes.count ? object->modes.at : &none;
    }
    return family_value(e, family, channel, modes);
}

void put_row_mix(struct emitter *e, struct buffer *code, const struct family *family,
                 channel_id channel, const struct mode *const *from, const struct mode *const *to)
{
    if (channel != unit_start(channel))
        return;
    const struct slot *slot = plan_slot(e->plan, family->members.at[0], channel);
    const char *first = family_keys(e, family, channel, from);
    bool is_color = channel_is_color(channel);
    put(code, "morf__mix_%s(self->%s.%s, %s, %s, p, %s%zu);", is_color ? "colors" : "lengths",
        family_member(e, family), row_name(e, channel), first, family_keys(e, family, channel, to),
        is_color ? "" : TEXT(e, "%d, ", MORF__ROW_BITS + slot->key_bits - slot->shift),
        padded_lanes(family) / MORF__ROW_BLOCK);
}
