#include "emit/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "emit/names.h"
#include "emit/sharing.h"
#include "morf_numbers.h"
#include "morf_pen.h"
#include "walk/progression.h"

static const struct unit {
    const char *whole, *ratio;
} units[] = {
    [8] = {"MORF__FINE", NULL},
    [MORF_COORD_BITS] = {"MORF_PIXELS", "MORF__PIXELS_OF"},
    [MORF_ANGLE_BITS] = {"MORF_ANGLE", "MORF__ANGLE_OF"},
    [MORF_OPACITY_BITS] = {NULL, "MORF__OPACITY_OF"},
    [MORF_FIXED_BITS] = {"MORF_FIXED", "MORF__FIXED_OF"},
    [MORF_MAGNI_BITS] = {NULL, "MORF__MAGNI_OF"},
};

/* C reads -2147483648 as the negation of a number that does not fit. */
const char *integer_literal(const struct emitter *e, int32_t value)
{
    return value == INT32_MIN ? "INT32_MIN" : TEXT(e, "%d", value);
}

const char *whole_unit_macro(unsigned shift)
{
    return shift < COUNT_OF(units) ? units[shift].whole : NULL;
}

const char *number_literal(const struct emitter *e, int32_t number, unsigned shift)
{
    enum { DECIMALS_MAX = 100000 };
    int32_t one = 1 << shift;
    if (!number || !shift)
        return TEXT(e, "%d", number);
    if (number % one == 0 && whole_unit_macro(shift))
        return TEXT(e, "%s(%d)", whole_unit_macro(shift), number / one);
    if (shift == MORF_OPACITY_BITS && number == MORF_OPAQUE)
        return "MORF_OPAQUE";

    /* The shortest decimal that gives the number, or else the number itself over its unit. */
    int64_t above = number;
    int32_t below = one;
    for (int32_t power = DECIMALS_MAX; power > 0; power /= 10) {
        int64_t nearest = llround(ldexp((double)number * power, -(int)shift));
        if (MORF__RATIO(nearest, power, shift) == number && nearest == (int32_t)nearest) {
            above = nearest;
            below = power;
        }
    }
    if (shift < COUNT_OF(units) && units[shift].ratio)
        return TEXT(e, "%s(%lld, %d)", units[shift].ratio, (long long)above, below);
    return TEXT(e, "MORF__RATIO(%lld, %d, %u)", (long long)above, below, shift);
}

const char *scale_literal(const struct emitter *e, morf_scale scale)
{
    if (scale == MORF_SCALE_ONE)
        return "MORF_SCALE_ONE";
    return TEXT(e, "MORF__SCALE(%lld, 0x%XU)", (long long)(scale >> MORF_SCALE_BITS),
                (uint32_t)scale);
}

static const struct {
    const char *name;
    size_t size;
    int64_t low, high;
} c_types[] = {
    [C_UINT8] = {"uint8_t", 1, 0, UINT8_MAX},
    [C_INT8] = {"int8_t", 1, INT8_MIN, INT8_MAX},
    [C_UINT16] = {"uint16_t", 2, 0, UINT16_MAX},
    [C_INT16] = {"int16_t", 2, INT16_MIN, INT16_MAX},
    [C_INT32] = {"int32_t", 4, INT32_MIN, INT32_MAX},
    [C_UINT32] = {"uint32_t", 4, 0, UINT32_MAX},
};

const char *c_type_name(enum c_type type)
{
    return c_types[type].name;
}

size_t c_type_size(enum c_type type)
{
    return c_types[type].size;
}

static bool holds(enum c_type type, int64_t low, int64_t high)
{
    return c_types[type].low <= low && high <= c_types[type].high;
}

enum c_type c_type_for(int64_t low, int64_t high)
{
    enum c_type type = C_UINT8;
    while (type < C_UINT32 && !holds(type, low, high))
        type++;
    return type;
}

enum c_type column_type(struct column column)
{
    int32_t low = column.values[0], high = low;
    for (size_t i = 0; i < column.count; i++) {
        low = column.values[i] < low ? column.values[i] : low;
        high = column.values[i] > high ? column.values[i] : high;
    }
    return c_type_for(low, high);
}

enum { PER_LINE = 16 };

static const char *shared_table(const struct emitter *e, struct column column, enum c_type type,
                                size_t length)
{
    struct buffer entries = new_code(e);
    for (size_t i = 0; i < length; i++)
        buffer_printf(&entries, "%d,%c", i < column.count ? column.values[i] : 0,
                      (i + 1) % PER_LINE && i + 1 < length ? ' ' : '\n');
    return blank_table(e, "table", c_type_name(type), length, buffer_text(&entries));
}

const char *noted_table_of(struct emitter *e, struct column column, enum c_type type, size_t length,
                           const char *const *notes)
{
    const char *shared = e->writing ? shared_table(e, column, type, length) : NULL;
    if (shared)
        return shared;
    int32_t *key = NEW(e->arena, int32_t, length + 1);
    memcpy(key, column.values, column.count * sizeof *key);
    key[length] = (int32_t)type;
    size_t index = map_intern(e->arena, &e->table_contents, key, (length + 1) * sizeof *key,
                              e->table_list.count);
    if (index < e->table_list.count)
        return e->table_list.at[index];

    const char *name = unused_name(e, column.name);
    *APPEND(e->arena, e->table_list) = name;
    put(&e->tables, "static const %s %s[%zu] = {", c_type_name(type), name, length);
    for (size_t i = 0, on_line = 1; i < column.count; i++, on_line++) {
        buffer_printf(&e->tables, "%d,", column.values[i]);
        if (notes && notes[i])
            buffer_printf(&e->tables, " /* \"%s\" */", comment_text(e->arena, notes[i]));
        if ((notes && notes[i]) || on_line == PER_LINE || i + 1 == column.count)
            on_line = 0;
        buffer_puts(&e->tables, on_line ? " " : "\n");
    }
    put(&e->tables, "};");
    return name;
}

const char *column_table(struct emitter *e, struct column column, enum c_type type, size_t length)
{
    return noted_table_of(e, column, type, length, NULL);
}

const char *noted_table(struct emitter *e, struct column column, const char *const *notes)
{
    return noted_table_of(e, column, column_type(column), column.count, notes);
}

static const char *cast(struct emitter *e, enum c_type type, const char *expression)
{
    return TEXT(e, "(%s)(%s)", c_type_name(type), expression);
}

static void add_term(struct buffer *sum, int64_t factor, const char *variable)
{
    if (!factor)
        return;
    buffer_puts(sum, !sum->size ? (factor < 0 ? "-" : "") : factor < 0 ? " - " : " + ");
    if (!variable || llabs(factor) != 1)
        buffer_printf(sum, "%lld%s", llabs(factor), variable ? " * " : "");
    buffer_puts(sum, variable ? variable : "");
}

/* The values as a formula of the index, or NULL. */
static const char *formula(struct emitter *e, struct column column, const char *index)
{
    struct progression found;
    int64_t *numbers = NEW(e->arena, int64_t, column.count);
    for (size_t i = 0; i < column.count; i++)
        numbers[i] = column.values[i];
    if (!find_progression(numbers, column.count, &found))
        return NULL;
    struct buffer sum = new_code(e);
    add_term(&sum, found.first, NULL);
    add_term(&sum, found.step, index);
    add_term(&sum, found.jump, TEXT(e, "(%s >> %u)", index, found.run_bits));
    return buffer_text(&sum);
}

const char *column_expression(struct emitter *e, struct column column, enum c_type type,
                              const char *index)
{
    int32_t low = column.values[0], high = low;
    uint32_t bits = 0;
    for (size_t i = 0; i < column.count; i++) {
        low = column.values[i] < low ? column.values[i] : low;
        high = column.values[i] > high ? column.values[i] : high;
        bits |= (uint32_t)column.values[i];
    }
    if (low == high)
        return blank_number(e, "value", low, type, TEXT(e, "%d", low));
    /* Instances would each have a formula of their own. */
    const char *text = e->writing ? NULL : formula(e, column, index);
    if (text && type != C_INT32)
        return cast(e, type, text);
    if (text)
        return strcmp(text, index) ? TEXT(e, "(%s)", text) : text;

    int32_t factor = (int32_t)(bits & -bits);
    if (c_type_size(c_type_for(low / factor, high / factor)) == c_type_size(c_type_for(low, high)))
        factor = 1;
    int32_t *entries = NEW(e->arena, int32_t, column.count);
    for (size_t i = 0; i < column.count; i++)
        entries[i] = column.values[i] / factor;
    column.values = entries;
    enum c_type stored = c_type_for(low / factor, high / factor);
    text = TEXT(e, "%s[%s]", column_table(e, column, stored, column.count), index);
    if (factor != 1)
        text = TEXT(e, "MORF__SHIFTED(%s, %d)", text, __builtin_ctz((unsigned)factor));
    bool fits = factor == 1 && holds(type, c_types[stored].low, c_types[stored].high);
    return fits || type == C_INT32 ? text : cast(e, type, text);
}
