/* The arrays of a family, and the tables of values that fill them. */
#ifndef GEN_EMIT_ROWS_H
#define GEN_EMIT_ROWS_H

#include "emit/slots.h"

/* A family's number of lanes, rounded up to whole blocks. */
size_t padded_lanes(const struct family *family);

/* A slot in rows is part of a row, which has its four channels side by side if it is a colour. */
const char *row_name(const struct emitter *e, channel_id channel);
const char *row_index(const struct emitter *e, channel_id channel, const char *lane);
size_t row_length(const struct family *family, channel_id channel);

/* The value of a mode for each of a family's lanes, as an expression of the lane `i`. A mode that
 * lacks the channel gives its first value. */
const char *family_value(struct emitter *e, const struct family *family, channel_id channel,
                         const struct mode *const *modes);
const char *family_initial(struct emitter *e, const struct family *family, channel_id channel);

/* Adds the call that takes a row between two such modes at progress `p`. A colour's first channel
 * stands for all four. */
void put_row_mix(struct emitter *e, struct buffer *code, const struct family *family,
                 channel_id channel, const struct mode *const *from, const struct mode *const *to);

#endif
