/* "Did you mean": the name that is nearest to one that was not found.
 *
 *     struct suggestion suggestion = suggest_start(diag, name);
 *     for (size_t i = 0; i < count && suggest_offer(&suggestion, names[i]); i++) {}
 *     diag_error(diag, at, "no texture \"%s\"%s", name, suggest_text(&suggestion));
 */
#ifndef GEN_BASE_SUGGEST_H
#define GEN_BASE_SUGGEST_H

#include "base/diag.h"

enum { SUGGEST_MAX_LENGTH = 64 }; /* in characters: longer names are not compared */

struct suggestion {
    struct diag *diag;
    const char *best; /* or NULL */
    size_t distance;  /* that a name must be under to become the best */
    size_t length;
    int32_t wanted[SUGGEST_MAX_LENGTH];
};

struct suggestion suggest_start(struct diag *diag, const char *wanted);

/* The name must outlive the suggestion. Returns false once more offers are of no use: a run has
 * a fixed allowance of comparing, so that many faults among many names stay quick. */
bool suggest_offer(struct suggestion *suggestion, const char *name);

/* The end of a message: `; did you mean "NAME"?`, or nothing. */
const char *suggest_text(const struct suggestion *suggestion);

#endif
