#include "emit/tables.h"

#include "emit/names.h"
#include "emit/slots.h"

struct field_type {
    const char *name;
    size_t size;
};

static struct field_type of_c_type(enum c_type type)
{
    return (struct field_type){c_type_name(type), c_type_size(type)};
}

static int64_t in_units(const struct term *column, size_t row)
{
    int64_t number = term_number_at(column, row);
    return column->known.whole ? number / (1 << column->shift) : number;
}

static enum c_type narrowest_type(const struct term *column)
{
    int64_t low = in_units(column, 0), high = low;
    for (size_t row = 1; row < column->known.count; row++) {
        low = in_units(column, row) < low ? in_units(column, row) : low;
        high = in_units(column, row) > high ? in_units(column, row) : high;
    }
    return c_type_for(low, high);
}

static struct field_type type_of(const struct emitter *e, const struct term *column)
{
    switch (column->known.notation) {
    case NOTATION_NUMBER:
    case NOTATION_LAID:
        break;
    case NOTATION_BITS:
        return of_c_type(narrowest_type(column) == C_INT32 ? C_UINT32 : narrowest_type(column));
    case NOTATION_SCALE:
        return (struct field_type){"morf_scale", sizeof(morf_scale)};
    case NOTATION_CHOICE:
        return of_c_type(slot_type(e, &(struct slot){.channel = column->channel}));
    case NOTATION_OBJECT:
    case NOTATION_PLAYER:
        return of_c_type(c_type_for(0, (int64_t)e->script->objects.count));
    case NOTATION_SLOT_OFFSET:
    case NOTATION_TEXT_OFFSET:
        return of_c_type(C_UINT32);
    }
    return of_c_type(narrowest_type(column));
}

/* Widest first, which leaves no gaps. */
static void put_fields(const struct emitter *e, struct buffer *code, const struct batch *b)
{
    for (size_t size = sizeof(morf_scale); size; size /= 2) {
        for (size_t i = 0; i < b->columns.count; i++) {
            struct field_type type = type_of(e, b->columns.at[i]);
            if (type.size == size)
                put(code, "%s %s;", type.name, column_name(e, b, i));
        }
    }
}

static void put_row(const struct emitter *e, struct buffer *code, const struct batch *b, size_t row)
{
    for (size_t i = 0; i < b->columns.count; i++) {
        const struct term *column = b->columns.at[i];
        buffer_printf(code, "%s.%s = ", i ? ", " : "{", column_name(e, b, i));
        if (column->known.whole)
            buffer_printf(code, "%lld", (long long)in_units(column, row));
        else
            buffer_puts(code, known_literal(e, column, row));
    }
    put(code, "},");
}

const char *put_table(struct emitter *e, struct buffer *code, const struct batch *b)
{
    const char *part = own_part(e, batch_object(b)->name);
    const char *name = unused_name(e, TEXT(e, "%s__%s", b->row, part));
    put(code, "static const struct %s {", name);
    put_fields(e, code, b);
    put(code, "} %s[] = {", name);
    for (size_t row = 0; row < b->count; row++)
        put_row(e, code, b, row);
    put(code, "};\n");
    return TEXT(e, "const struct %s *%s = &%s[%s];", name, b->row, name, b->index);
}
