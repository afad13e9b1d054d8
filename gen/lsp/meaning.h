/* What the names in a transcript stand for. The checker's word counts where it has one. Elsewhere,
 * as in a script that does not parse, the nearest declaration of that name and role does. */
#ifndef GEN_LSP_MEANING_H
#define GEN_LSP_MEANING_H

#include "lsp/workspace.h"

/* What a request is about. */
struct query {
    struct arena *arena; /* for this request only */
    const struct documents *documents;
    const struct document *document;
    const struct project *project;
    struct analysis *analysis;
    const struct transcript *transcript;
    uint32_t offset; /* of its position, if it has one */
    const json_t *parameters;
};

/* A name as it stands in the script. */
struct mention {
    const struct transcript *transcript;
    const struct token *token;
    enum role role;
    const char *name;
    struct location at; /* the token; or a ${NAME} in it */
};

/* The token at the query's position. False if there is none. */
bool mention_at(const struct query *query, struct mention *mention);

/* The role of a name that follows the token, with that of an argument worked out. */
enum role role_after(const struct query *query, const struct token *token);

/* NULL if none is found. */
const struct symbol *declaration_of(const struct query *query, const struct mention *mention);

/* The next after `link`, or the first after NULL, of those that the checker made from the name. */
const struct link *next_link(const struct query *query, const struct mention *mention,
                             const struct link *link);

/* How many blocks lie between a token and the one in which the symbol can be named; or -1 if it
 * cannot be named there. A mode must be one of `object`. */
int distance_to(const struct query *query, const struct token *token, const struct symbol *object,
                const struct symbol *symbol);

/* The one that a `use` names, or NULL. */
const struct symbol *component_of(const struct query *query, const struct symbol *use);

/* The `obj` or `use` whose modes a body, `status`, `track` or `bind` is about, or NULL. */
const struct symbol *object_of(const struct query *query, const struct symbol *subject);

/* Where a texture that is not declared is looked for, going by the `reftri` before the query's
 * position. It ends in a slash. */
const char *texture_folder(const struct query *query);

bool is_parameter(const struct symbol *symbol);

/* Loops over the symbols of all the script's files. */
#define EACH_SYMBOL(symbol, query)                                                                 \
    EACH (each_transcript, (query)->analysis->transcripts)                                         \
        EACH (symbol, (*each_transcript)->symbols)

#endif
