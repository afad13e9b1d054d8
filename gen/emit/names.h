/* A user's text as C: in identifiers, comments and strings. */
#ifndef GEN_EMIT_NAMES_H
#define GEN_EMIT_NAMES_H

#include "emit/emitter.h"

/* Part of an identifier, different for every name. It holds no "__" and does not start with '_',
 * so parts joined by "__" stay different too. A name of lower-case letters, digits and single inner
 * underscores is kept; any other has its odd characters as codes, and ends in '_'. */
const char *name_part(struct arena *arena, const char *name);

/* The same for a constant: a name that is kept goes to upper case. */
const char *name_upper(struct arena *arena, const char *name);

/* PREFIX_KIND_NAME, and prefix_kind__name. */
const char *public_constant(const struct emitter *e, const char *kind, const char *name);
const char *private_symbol(const struct emitter *e, const char *kind, const char *name);

/* prefix_WANTED, with a number after it if this has given out that name before. */
const char *unused_name(struct emitter *e, const char *wanted);

/* PREFIX_CLIP_NAME_of_BOOK. */
const char *clip_constant(const struct emitter *e, const struct flipbook *book, size_t clip);

/* Sets the prefixes, and gives the base name of the files; NULL after reporting why not. */
const char *choose_prefix(struct emitter *e, struct diag *diag, const char *name);

/* Text that is safe inside a comment. */
const char *comment_text(struct arena *arena, const char *text);

/* The same in quotes, with "file:line" after it if --lines asks for that. */
const char *comment_place(const struct emitter *e, const char *name, struct location at);

/* An expression of type const char *. */
const char *string_literal(struct arena *arena, const char *text);

#endif
