/* Numbers in drawing code, worked out at compile time as far as they are known. */
#ifndef GEN_EMIT_VALUE_H
#define GEN_EMIT_VALUE_H

#include "emit/slots.h"

struct value {
    const char *text; /* an expression, or NULL if `number` is the value */
    int32_t number;
    uint8_t shift;
};

struct scale {
    const char *text; /* likewise */
    morf_scale number;
};

static inline bool value_is(struct value value, int32_t number)
{
    return !value.text && value.number == number;
}

struct value value_of(const struct emitter *e, size_t object, channel_id channel);
struct value fixed_value(const char *text);

/* As C. A known value is a hole with this label. */
const char *value_text(const struct emitter *e, struct value value, const char *label,
                       enum c_type type);
const char *fixed_text(const struct emitter *e, struct value length, const char *label);
const char *scale_text(const struct emitter *e, struct scale scale);

/* A known morf_coord as a term of a sum, with its sign. */
const char *coord_term(const struct emitter *e, const char *label, morf_coord number);

/* Of two lengths in the script's units; saturating. */
struct value length_minus(const struct emitter *e, struct value a, struct value b);

/* A length on screen, as a morf_coord. */
struct value scaled(const struct emitter *e, struct scale scale, struct value length);

/* On screen, the way from `origin` to the edge that lies a - b beyond it. */
struct value edge(const struct emitter *e, struct scale scale, struct value origin, struct value a,
                  struct value b);

#endif
