/* The values in a table's keys, as columns with a line for each object. */
#ifndef GEN_EMIT_KEYS_H
#define GEN_EMIT_KEYS_H

#include "emit/runs.h"
#include "plan/table.h"

/* The index of the first key of lane `i`. */
const char *first_key(struct emitter *e, const struct keys *keys);

/* What the key at `index` gives to a run's channels, with `shift` bits of fraction and as `type`. A
 * key that lacks them gives their first values. */
const char *key_value(struct emitter *e, const struct keys *keys, const struct channel_run *run,
                      unsigned shift, enum c_type type, const char *index);

/* The test of whether the key at `index` has a group of the table's fields. */
const char *key_has(struct emitter *e, const struct table *table, size_t group, const char *index);

/* The first value of a family's channel in lane `i`, if some table's keys hold it; else NULL. */
const char *initial_from_keys(struct emitter *e, const struct family *family, channel_id channel);

#endif
