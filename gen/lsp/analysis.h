/* One run of the compiler's front end on a script, and what an editor can learn from it. */
#ifndef GEN_LSP_ANALYSIS_H
#define GEN_LSP_ANALYSIS_H

#include "base/observer.h"
#include "lsp/transcript.h"

enum { MAX_VALUES = 8 };

/* What a name meant. In a `for` or a component, one name can have several links and values. */
struct link {
    struct location use, declaration;
    const char *values[MAX_VALUES]; /* of a constant, as a script would write them */
    size_t value_count;             /* one more than fit, if there are more */
};

struct analysis {
    struct observer observer; /* first, so that its functions can find the rest */
    struct arena arena;
    const struct documents *documents;
    const char *root;

    json_t *diagnostics; /* an array of them for each URI */
    json_t *names;       /* by noun, a set of the checker's; empty if the text did not parse */
    LIST(struct link) links;
    LIST(struct transcript *) transcripts;

    /* Private. */
    struct map known_links, known_paths, known_transcripts;
    LIST(const char *) keys;
    json_t *latest_diagnostic;
};

/* With a memo the run is quick, and gives the transcripts too. With none it bakes the art. */
struct analysis *analysis_run(const struct documents *documents, const char *root,
                              struct memo *memo);
void analysis_free(struct analysis *analysis);

/* NULL if the script has no such file. */
const struct transcript *transcript_by_key(const struct analysis *analysis, const char *key);

/* As file_key, but it remembers. */
const char *analysis_key(struct analysis *analysis, const char *path);

/* The protocol's Location. A place in text that is no file, as in a library, gives the line that
 * brought that text in. */
json_t *analysis_location(struct analysis *analysis, struct location at);

#endif
