/* Numbers, times, colours and options, read from the tree. After an error each gives a harmless
 * value, so that checking can go on. */
#ifndef GEN_PARSE_VALUES_H
#define GEN_PARSE_VALUES_H

#include "parse/tree.h"

/* What a script may give for a number. */
struct limits {
    const char *what; /* for "... must be from 0 to 1" */
    double least, most;
};

#define COORDINATE ((struct limits){"a coordinate", -16383, 16383})
#define ANGLE ((struct limits){"an angle", -32767, 32767})
#define INPUT_VALUE ((struct limits){"an input's value", INT32_MIN, INT32_MAX})

double read_number(struct diag *diag, const struct node *node, struct limits limits);
double read_whole(struct diag *diag, const struct node *node, struct limits limits);
uint32_t read_count(struct diag *diag, const struct node *node, struct limits limits);
uint32_t read_ticks(struct diag *diag, const struct node *node);

/* The same as read_number, but that it also takes degrees. */
double read_angle(struct diag *diag, const struct node *node, struct limits limits);

bool is_value(const struct node *node);

/* The node of this kind among `first` and those after it, or NULL. A second one is an error. */
const struct node *find_option(struct diag *diag, const struct node *first,
                               script_token_kind_t kind);

/* Reports two options that rule each other out, if both are there. */
void refuse_both(struct diag *diag, const struct node *one, const struct node *other);

#endif
