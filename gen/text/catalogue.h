/* gettext's catalogues: reading a translator's .po file, and writing the .pot that it starts from.
 */
#ifndef GEN_TEXT_CATALOGUE_H
#define GEN_TEXT_CATALOGUE_H

#include "base/buffer.h"
#include "base/input.h"
#include "model/text.h"

enum { MAX_CATALOGUE_SIZE = 64 << 20 };

/* Both texts are in NFC. */
struct translation {
    const char *original;
    const char *text;   /* empty if there is none yet */
    struct location at; /* of its `msgstr` */
    bool is_fuzzy;
};

/* Entries that are obsolete, or have a context, are left out. One with plurals gives its first. */
struct catalogue {
    LIST(struct translation) entries;
    struct map by_original;
};

/* Reports the first fault, and returns false. */
bool catalogue_read(struct diag *diag, struct input_file file, struct catalogue *catalogue);

/* NULL if it has no such entry. */
const struct translation *catalogue_find(const struct catalogue *catalogue, const char *original);

/* The same messages always give the same bytes. */
void template_write(struct buffer *pot, const char *project, const struct message *messages,
                    size_t count);

#endif
