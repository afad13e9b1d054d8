/* One piece of code for many instances of a component.
 *
 * A piece, such as an action or a setter, is first written with a blank for each value. Pieces that
 * then read the same are a team. The team's first is written again, and this time each blank is an
 * expression of the int `twin`, which says whose turn it is; or just the value, if all have it. So
 * a writer needs no second form for instances: it only passes its values through the functions
 * here. */
#ifndef GEN_EMIT_SHARING_H
#define GEN_EMIT_SHARING_H

#include "emit/numbers.h"

typedef void piece_writer(struct emitter *e, struct buffer *code, const void *context,
                          size_t piece);

struct sharing *sharing_new(struct emitter *e, size_t pieces, piece_writer *write,
                            const void *context);

/* Lets a piece join a team, if `member` has twins. Offer all before asking anything else. */
void offer_piece(struct sharing *sharing, size_t piece, const struct member *member);

/* 1 for a piece that is alone. */
size_t team_size(const struct sharing *sharing, size_t piece);
size_t team_member(const struct sharing *sharing, size_t piece, size_t twin);
size_t twin_of_piece(const struct sharing *sharing, size_t piece);

/* A part of an identifier that no other team of the sharing has; NULL for a piece that is alone. */
const char *team_name(const struct sharing *sharing, size_t piece);

/* Writes the piece's team, or the piece if it is alone. Nothing for a team's later members. */
void put_piece(const struct sharing *sharing, struct buffer *code, size_t piece);

/* The same in a loop over the team, for a piece that is statements. */
void put_piece_loop(const struct sharing *sharing, struct buffer *code, size_t piece);

/* The same as a case of a switch over `variable`, which holds a piece's number. `labels` has a
 * constant for each piece. The pieces must have been offered in order. */
void put_piece_case(const struct sharing *sharing, struct buffer *code, size_t piece,
                    const char *const *labels, const char *variable);

/* The last argument of a call to the piece's function, with its comma; empty if it is alone. */
const char *piece_argument(const struct sharing *sharing, size_t piece);

/* The rest is for writers. */

/* Whether the code at hand is only to be compared. */
bool is_offering(const struct emitter *e);

/* The name of the team that is being written, or `own` if none is. */
const char *shared_name(const struct emitter *e, const char *own);

/* Ends of the parameters and arguments of the team's own functions, each with its comma. */
const char *twin_parameter(const struct emitter *e);
const char *twin_argument(const struct emitter *e);

/* put_function, for one whose signature has twin_parameter. */
void put_twin_function(const struct emitter *e, struct buffer *code, const char *signature,
                       const struct buffer *body, const char *const *unused);

/* An expression for a number that is written as `literal`. `role` names its table. */
const char *blank_number(const struct emitter *e, const char *role, int32_t number,
                         enum c_type type, const char *literal);
const char *blank_int(const struct emitter *e, const char *role, int32_t number);
const char *blank_count(const struct emitter *e, const char *role, uint32_t count); /* unsigned */

/* The same for a constant of any C type. */
const char *blank_constant(const struct emitter *e, const char *role, const char *type,
                           const char *literal);

/* A pointer to a table's `length` entries, of which `entries` is the text. NULL if there is no team
 * or all its members have that table, which the caller then writes as usual. */
const char *blank_table(const struct emitter *e, const char *role, const char *type, size_t length,
                        const char *entries);

/* Text for a comment, in which the members may differ. The first one's is kept. */
const char *blank_remark(const struct emitter *e, const char *text);

#endif
