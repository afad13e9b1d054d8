/* A user's text as C: in identifiers, comments and strings. */
#ifndef GEN_EMIT_NAMES_H
#define GEN_EMIT_NAMES_H

#include "emit/emitter.h"
#include "model/spelling.h"

/* PREFIX_KIND_NAME, plus its index in an array; and prefix_kind__name. */
const char *public_constant(const struct emitter *e, const char *kind, const char *name);
const char *private_symbol(const struct emitter *e, const char *kind, const char *name);

/* The same constant for a number that may differ between instances that share the code at hand. */
const char *shared_constant(const struct emitter *e, const char *kind, const char *name,
                            size_t number);

/* Call before any private name is made. */
void start_spelling(struct emitter *e);

/* name_part for private names, in which "cell[3].icon" is icon_of_cell_3. */
const char *own_part(const struct emitter *e, const char *name);

/* The same for the name that a member shares with its twins, such as icon_of_slot. */
const char *pattern_part(const struct emitter *e, const struct member *member);

/* What a `use` has made of a name of that kind, or NULL. */
const struct member *public_member(const struct emitter *e, const char *kind, const char *name);

/* A script's name as part of a public function's. An array's members have the same. */
const char *public_part(const struct emitter *e, const char *kind, const char *name);

/* The number of an object in the walk, which is its place in the script. It differs from the public
 * constant if the script has arrays, whose objects the program wants in a row. */
const char *object_number(const struct emitter *e, size_t object);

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
