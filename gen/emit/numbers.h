/* Numbers as C: one at a time, in a form that shows what the script said, or a column of them. */
#ifndef GEN_EMIT_NUMBERS_H
#define GEN_EMIT_NUMBERS_H

#include "emit/emitter.h"

/* Any 32-bit integer. */
const char *integer_literal(const struct emitter *e, int32_t value);

/* A number with this many bits of fraction. */
const char *number_literal(const struct emitter *e, int32_t number, unsigned shift);

const char *scale_literal(const struct emitter *e, morf_scale scale);

/* The macro that gives a whole number so many bits of fraction, or NULL if there is none. */
const char *whole_unit_macro(unsigned shift);

/* Columns: a number for each turn of a loop, as the smallest C that gives it. */

enum c_type { C_UINT8, C_INT8, C_UINT16, C_INT16, C_INT32, C_UINT32 };

const char *c_type_name(enum c_type type);
size_t c_type_size(enum c_type type);
enum c_type c_type_for(int64_t low, int64_t high);

struct column {
    const char *name; /* for its table, less the prefix */
    const int32_t *values;
    size_t count;
};

/* The narrowest type that holds it. */
enum c_type column_type(struct column column);

/* The name of a constant table, padded with zeros to `length`. Equal tables are written once. */
const char *column_table(struct emitter *e, struct column column, enum c_type type, size_t length);

/* The same, with a line ending at each entry that has a name among the `notes`. The first is of the
 * narrowest type.
 */
const char *noted_table(struct emitter *e, struct column column, const char *const *notes);
const char *noted_table_of(struct emitter *e, struct column column, enum c_type type, size_t length,
                           const char *const *notes);

/* An expression of the int `index` that can be assigned to `type`: a constant, a formula, or an
 * entry of the narrowest table. */
const char *column_expression(struct emitter *e, struct column column, enum c_type type,
                              const char *index);

#endif
