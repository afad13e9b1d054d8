/* What the grammar's actions build the tree with. While it is being built, a list is a ring that is
 * held by its last node, and a single node is a list too. */
#ifndef GEN_PARSE_BUILDING_H
#define GEN_PARSE_BUILDING_H

#include "parse/parser.h"

/* A node with no children, in the place of another. */
struct node *new_node(struct parser *parser, const struct node *place, script_token_kind_t kind);
struct node *retag(struct node *node, script_token_kind_t kind);

/* Makes the node's place reach to the end of the latest token. */
struct node *stretch(struct parser *parser, struct node *node);

struct node *join(struct node *front, struct node *back);

/* Turns a ring into an ordinary list, and gives its first node. */
struct node *first_of(struct node *list);

/* Adds lists to the children of the first argument. */
#define NODE(...) adopt((struct node *[]){__VA_ARGS__}, COUNT_OF(((struct node *[]){__VA_ARGS__})))
struct node *adopt(struct node *const *lists, size_t count);

/* Counts one more level of nesting, or gives up past the limit. */
void parser_nest(struct parser *parser, unsigned *depth, const struct node *opener);

/* A part's weight is the size of its tokens in bytes, by which expansion is limited. A `for` holds
 * a TOK_COMPUTED with the weight of its body, its variable, either its two ends or a TOK_IN with
 * its values, and a TOK_BODY. */
struct node *open_for(struct parser *parser, struct node *loop, struct node *variable,
                      struct node *rounds);
struct node *end_for(struct parser *parser, struct node *loop, struct node *body);

/* A `component` or a `use` also begins with a TOK_COMPUTED, which has its own weight. */
struct node *start_weighing(struct parser *parser, struct node *word);
struct node *end_weighing(struct parser *parser, struct node *node);

/* A TOK_PARAMETER holds a name and a value. */
struct node *new_parameter(struct parser *parser, struct node *name, struct node *value);
struct node *end_component(struct parser *parser, struct node *head, struct node *statements);

/* An `if` holds its condition, and a TOK_BODY for each part. */
struct node *open_if(struct parser *parser, struct node *head);
struct node *end_if(struct parser *parser, struct node *head, struct node *kept,
                    struct node *otherwise);

/* An object's body is a TOK_BODY. */
struct node *open_body(struct parser *parser, struct node *brace);
struct node *end_body(struct parser *parser, struct node *body, struct node *members);

struct node *new_include(struct parser *parser, struct node *line, script_token_kind_t holder);

/* A TOK_FUNCTION holds its name and its arguments. */
struct node *new_function(struct parser *parser, struct node *name, struct node *arguments);

#endif
