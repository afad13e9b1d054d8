/* `when` lines and `on` handlers: the passes, in the order in which they run. */
#ifndef GEN_CHECK_STATES_H
#define GEN_CHECK_STATES_H

#include "check/checker.h"

/* handlers.c: before the signals are listed. */
void check_handlers(struct checker *checker);

/* whens.c: once it is known which objects take touch. */
void check_whens(struct checker *checker);

/* cascades.c: refuses what could go round for ever in no time, and counts the events of the
 * rest. */
void check_cascades(struct checker *checker);

/* watched.c: after the owners are known. Drops the lines that can never hold, and marks the tracks
 * and inputs whose changes a condition must see on the tick that they happen. */
void mark_watched(struct checker *checker);

/* whens.c: a comparison of an input. Its subject is NONE after an error. */
struct condition check_comparison(struct checker *checker, const struct node *comparison);

#endif
