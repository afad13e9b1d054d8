#include "emit/value.h"

#include "morf_draw_math.h"

struct value value_of(const struct emitter *e, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(e->plan, object, channel);
    if (slot->varies)
        return (struct value){slot_place(e, object, channel, NULL), 0, slot->shift};
    return (struct value){NULL, slot_encode(e, slot, slot->initial), slot->shift};
}

struct value fixed_value(const char *text)
{
    return (struct value){text, 0, MORF_FIXED_BITS};
}

static struct value coord_value(const char *text, int32_t number)
{
    return (struct value){text, number, MORF_COORD_BITS};
}

const char *value_text(const struct emitter *e, struct value value, const char *label,
                       enum c_type type)
{
    if (value.text)
        return value.text;
    return hole(e, label, type, value.number, number_literal(e, value.number, value.shift));
}

const char *fixed_text(const struct emitter *e, struct value length, const char *label)
{
    if (length.shift == MORF_COORD_BITS)
        return TEXT(e, "%s * %d", length.text, 1 << (MORF_FIXED_BITS - MORF_COORD_BITS));
    return value_text(e, length, label, C_INT32);
}

const char *scale_text(const struct emitter *e, struct scale scale)
{
    if (scale.text)
        return scale.text;
    return scale.number == MORF_SCALE_ONE ? "MORF_SCALE_ONE"
                                          : TEXT(e, "INT64_C(%lld)", (long long)scale.number);
}

struct value length_minus(const struct emitter *e, struct value a, struct value b)
{
    if (value_is(b, 0))
        return a;
    if (!a.text && !b.text) {
        a.number = morf__fixed_add(a.number, -b.number);
        return a;
    }
    b.number = -b.number;
    const char *negated = TEXT(e, "%s%s", b.text ? "-" : "", fixed_text(e, b, "less"));
    if (value_is(a, 0))
        return fixed_value(negated);
    return fixed_value(TEXT(e, "morf__fixed_add(%s, %s)", fixed_text(e, a, "length"), negated));
}

static bool is_one(struct scale scale)
{
    return !scale.text && scale.number == MORF_SCALE_ONE;
}

struct value scaled(const struct emitter *e, struct scale scale, struct value length)
{
    if (is_one(scale) && !length.text)
        return coord_value(NULL, morf__coord_of(length.number));
    if (is_one(scale) && length.shift == MORF_COORD_BITS)
        return length;
    if (is_one(scale))
        return coord_value(TEXT(e, "morf__coord_of(%s)", length.text), 0);
    if (value_is(length, 0) || (!length.text && !scale.text))
        return coord_value(NULL, morf__scaled(scale.number, length.number));
    return coord_value(
        TEXT(e, "morf__scaled(%s, %s)", scale_text(e, scale), fixed_text(e, length, "length")), 0);
}

/* Unscaled lengths are far too small to overflow. */
static struct value coord_minus(const struct emitter *e, struct value a, struct value b)
{
    if (!a.text && !b.text)
        return coord_value(NULL, a.number - b.number);
    if (!b.text)
        return coord_value(TEXT(e, "%s%s", a.text, coord_term(e, "less", -b.number)), 0);
    if (value_is(a, 0))
        return coord_value(TEXT(e, "-%s", b.text), 0);
    return coord_value(TEXT(e, "%s - %s", value_text(e, a, "length", C_INT32), b.text), 0);
}

struct value edge(const struct emitter *e, struct scale scale, struct value origin, struct value a,
                  struct value b)
{
    struct value length = length_minus(e, a, b);
    if (value_is(length, 0) || (!length.text && !origin.text && !scale.text)) {
        struct value end = {.number = morf__fixed_add(origin.number, length.number)};
        return coord_value(NULL, length.number ? morf__coord_add(scaled(e, scale, end).number,
                                                                 -scaled(e, scale, origin).number)
                                               : 0);
    }
    if (is_one(scale))
        return coord_minus(e, scaled(e, scale, a), scaled(e, scale, b));
    if (value_is(origin, 0))
        return scaled(e, scale, length);
    return coord_value(TEXT(e, "morf__span(%s, %s, %s)", scale_text(e, scale),
                            fixed_text(e, origin, "origin"), fixed_text(e, length, "length")),
                       0);
}

const char *coord_term(const struct emitter *e, const char *label, morf_coord number)
{
    return term_hole(e, label, number,
                     number_literal(e, number < 0 ? -number : number, MORF_COORD_BITS));
}
