/* Stored numbers as C that shows what the script said. */
#ifndef GEN_EMIT_NUMBERS_H
#define GEN_EMIT_NUMBERS_H

#include "emit/emitter.h"

/* A number with this many bits of fraction. */
const char *number_literal(const struct emitter *e, int32_t number, unsigned shift);

const char *scale_literal(const struct emitter *e, morf_scale scale);

/* The macro that gives a whole number so many bits of fraction, or NULL if there is none. */
const char *whole_unit_macro(unsigned shift);

#endif
