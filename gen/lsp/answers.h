/* The answer to each request that is about a document. */
#ifndef GEN_LSP_ANSWERS_H
#define GEN_LSP_ANSWERS_H

#include "lsp/meaning.h"

json_t *answer_definition(const struct query *query);
json_t *answer_hover(const struct query *query);
json_t *answer_completion(const struct query *query);
json_t *answer_outline(const struct query *query);
json_t *answer_colors(const struct query *query);
json_t *answer_color_forms(const struct query *query); /* NULL if the parameters are wrong */

/* help.c: a line about a keyword, in Markdown. */
const char *keyword_help(script_token_kind_t keyword);

#endif
