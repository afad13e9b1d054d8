#include "emit/keys.h"

#include <math.h>

#include "emit/names.h"

/* A lane that takes no part still has a key, which sets nothing. */
static size_t key_count(const struct lane_keys *lane)
{
    return lane->modes.count ? lane->modes.count : 1;
}

static size_t all_keys(const struct keys *keys)
{
    size_t count = 0;
    for (size_t lane = 0; lane < keys->lane_count; lane++)
        count += key_count(&keys->lanes[lane]);
    return count;
}

static const struct setting *key_setting(const struct lane_keys *lane, size_t key,
                                         channel_id channel)
{
    return lane->modes.count ? mode_setting(lane->modes.at[key], channel) : NULL;
}

static double value_in_key(const struct emitter *e, const struct lane_keys *lane, size_t key,
                           channel_id channel)
{
    const struct setting *setting = key_setting(lane, key, channel);
    return setting ? setting->value : plan_slot(e->plan, lane->object, channel)->initial;
}

static const char *column_name(const struct emitter *e, const struct keys *keys, const char *role)
{
    return TEXT(e, "keys__%s__%s", own_part(e, e->script->objects.at[keys->lanes[0].object].name),
                role);
}

/* For a column with `width` entries to a key: the last of each lane gets its object's name. */
static const char *const *lane_notes(const struct emitter *e, const struct keys *keys, size_t width)
{
    const char **notes = NEW(e->arena, const char *, all_keys(keys) * width);
    for (size_t lane = 0, end = 0; keys->lane_count > 1 && lane < keys->lane_count; lane++) {
        end += key_count(&keys->lanes[lane]) * width;
        notes[end - 1] = e->script->objects.at[keys->lanes[lane].object].name;
    }
    return notes;
}

const char *first_key(struct emitter *e, const struct keys *keys)
{
    int32_t *firsts = NEW(e->arena, int32_t, keys->lane_count);
    for (size_t lane = 1; lane < keys->lane_count; lane++)
        firsts[lane] = firsts[lane - 1] + (int32_t)key_count(&keys->lanes[lane - 1]);
    struct column column = {column_name(e, keys, "first"), firsts, keys->lane_count};
    return column_expression(e, column, C_INT32, "i");
}

/* How a column's entries stand for stored numbers: with `bits` of fraction, or else in decimals. */
struct coding {
    unsigned bits;
    int32_t per_one; /* or 0 */
};

static bool encode(struct coding coding, unsigned shift, int32_t stored, int32_t *entry)
{
    if (!coding.per_one) {
        *entry = stored / (1 << (shift - coding.bits));
        return stored % (1 << (shift - coding.bits)) == 0;
    }
    double nearest = round(ldexp(stored, -(int)shift) * coding.per_one);
    if (fabs(nearest) > INT16_MAX || ldexp(1, (int)shift + 16) / coding.per_one >= INT32_MAX)
        return false;
    *entry = (int32_t)nearest;
    return MORF__DECIMAL(*entry, coding.per_one, shift) == stored;
}

static bool encode_all(struct coding coding, unsigned shift, struct column stored, int32_t *entries)
{
    for (size_t i = 0; i < stored.count; i++) {
        if (!encode(coding, shift, stored.values[i], &entries[i]))
            return false;
    }
    return true;
}

/* The coding with the narrowest entries; of equals, the one that reads most like the script. */
static struct coding choose_coding(const struct emitter *e, unsigned shift, struct column stored)
{
    enum { PER_ONE_MAX = 1000 };
    int32_t *entries = NEW(e->arena, int32_t, stored.count);
    struct column coded = {NULL, entries, stored.count};
    struct coding best = {0, 0};
    while (!encode_all(best, shift, stored, entries))
        best.bits++;
    size_t size = c_type_size(column_type(coded));
    for (int32_t per_one = 10; best.bits > MORF_COORD_BITS / 2 && per_one <= PER_ONE_MAX;
         per_one *= 10) {
        struct coding decimal = {0, per_one};
        if (encode_all(decimal, shift, stored, entries) && c_type_size(column_type(coded)) < size)
            return decimal;
    }
    return best;
}

static const char *decoded(const struct emitter *e, struct coding coding, unsigned shift,
                           const char *entry)
{
    if (coding.per_one)
        return TEXT(e, "MORF__DECIMAL(%s, %d, %u)", entry, coding.per_one, shift);
    if (coding.bits == shift)
        return entry;
    if (!coding.bits && whole_unit_macro(shift))
        return TEXT(e, "%s(%s)", whole_unit_macro(shift), entry);
    return TEXT(e, "MORF__SHIFTED(%s, %u)", entry, shift - coding.bits);
}

const char *key_value(struct emitter *e, const struct keys *keys, const struct channel_run *run,
                      unsigned shift, enum c_type type, const char *index)
{
    struct slot slot = *run->slot;
    slot.shift = (uint8_t)shift;
    size_t width = run->changes.count, count = 0;
    int32_t *stored = NEW(e->arena, int32_t, all_keys(keys) * width);
    bool alike = true;
    for (size_t lane = 0; lane < keys->lane_count; lane++) {
        for (size_t key = 0; key < key_count(&keys->lanes[lane]); key++) {
            EACH (change, run->changes) {
                stored[count] = slot_encode(
                    e, &slot, value_in_key(e, &keys->lanes[lane], key, change->channel));
                alike &= stored[count++] == stored[0];
            }
        }
    }
    if (alike)
        return slot_literal(e, &slot, value_in_key(e, keys->lanes, 0, slot.channel));

    struct column column = {column_name(e, keys, channel_name(e, slot.channel)), stored, count};
    struct coding coding = choose_coding(e, shift, column);
    encode_all(coding, shift, column, stored);
    const char *table = noted_table(e, column, lane_notes(e, keys, width));
    const char *entry = width > 1 ? TEXT(e, "%s[%zu * %s + v]", table, width, index)
                                  : TEXT(e, "%s[%s]", table, index);
    const char *value = decoded(e, coding, shift, entry);
    bool fits = type == C_INT32 || (value == entry && type == column_type(column));
    return fits ? value : TEXT(e, "(%s)%s", c_type_name(type), value);
}

const char *key_has(struct emitter *e, const struct table *table, size_t group, const char *index)
{
    enum { PER_COLUMN = 8 };
    const struct keys *keys = table->keys;
    size_t first = group - group % PER_COLUMN, count = 0;
    int32_t *masks = NEW(e->arena, int32_t, all_keys(keys));
    for (size_t lane = 0; lane < keys->lane_count; lane++) {
        for (size_t key = 0; key < key_count(&keys->lanes[lane]); key++, count++) {
            for (size_t bit = 0; bit < PER_COLUMN && first + bit < table->groups.count; bit++) {
                if (key_setting(&keys->lanes[lane], key, table->groups.at[first + bit]))
                    masks[count] |= 1 << bit;
            }
        }
    }
    struct column column = {column_name(e, keys, "has"), masks, count};
    return TEXT(e, "%s[%s] >> %zu & 1", noted_table(e, column, lane_notes(e, keys, 1)), index,
                group % PER_COLUMN);
}

static bool opens_with_initial(const struct emitter *e, const struct keys *keys, channel_id channel)
{
    bool found = false;
    EACH (own, keys->channels)
        found |= *own == channel;
    for (size_t lane = 0; found && lane < keys->lane_count; lane++) {
        found = value_in_key(e, &keys->lanes[lane], 0, channel) ==
                plan_slot(e->plan, keys->lanes[lane].object, channel)->initial;
    }
    return found;
}

const char *initial_from_keys(struct emitter *e, const struct family *family, channel_id channel)
{
    size_t first = family->members.at[0];
    EACH (keys, e->plan->keys) {
        if ((*keys)->lanes[0].object != first || (*keys)->lane_count != family->members.count ||
            !opens_with_initial(e, *keys, channel))
            continue;
        run_list runs = {0};
        add_to_runs(e, &runs, first, (struct change){channel, NONE}, 0);
        const struct slot *slot = runs.at->slot;
        return key_value(e, *keys, runs.at, slot->shift, slot_type(e, slot), first_key(e, *keys));
    }
    return NULL;
}
