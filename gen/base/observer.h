/* How an editor follows the front end: it supplies unsaved text, and is told the messages and what
 * each name turned out to mean. */
#ifndef GEN_BASE_OBSERVER_H
#define GEN_BASE_OBSERVER_H

#include "base/diag.h"

struct node;

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

/* What is worth keeping from one run to the next. Zero is an empty one. */
struct memo {
    struct arena arena;
    struct map keys;
    LIST(const void *) values;
    size_t size; /* bytes of the values */
};

struct observer {
    /* The text to take in place of the file's, or NULL. */
    const char *(*unsaved_text)(struct observer *observer, const char *path, size_t *size);

    /* A note belongs to the error or warning before it. */
    void (*message)(struct observer *observer, enum severity severity, struct location at,
                    const char *text);

    /* `noun` is "object", "mode" and so on. */
    void (*declared)(struct observer *observer, const char *noun, const struct node *name);

    /* `value` is that of a constant, and NULL for any other name. */
    void (*resolved)(struct observer *observer, struct location use, struct location declaration,
                     const struct node *value);

    /* If there is one, the run is quick: pictures have only their sizes, and no font is baked. */
    struct memo *memo;
};

/* The memo of a quick run, or else NULL. */
struct memo *quick_memo(const struct diag *diag);

/* What was kept under the key, or NULL. */
const void *memo_find(const struct memo *memo, const char *key);
void memo_keep(struct memo *memo, const char *key, const void *bytes, size_t size);

#endif
