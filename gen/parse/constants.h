/* The names of `const`, `for` and parameters, and the values and quoted names that use them. */
#ifndef GEN_PARSE_CONSTANTS_H
#define GEN_PARSE_CONSTANTS_H

#include "parse/tree.h"

struct constant {
    const char *name;
    struct location at;
    enum { CONSTANT_UNDEFINED, CONSTANT_WAITING, CONSTANT_BUSY, CONSTANT_READY } state;
    struct node value;   /* as written until it is ready */
    const char *spelled; /* the value as text, once a name has needed it */
    struct constant_frame *frame;
    bool is_local; /* to a round of a `for` */
};

/* The constants of the script, of an instance or of a round of an array. They hide those outside.
 */
struct constant_frame {
    struct map names;
    LIST(struct constant *) all;
    struct constant_frame *outer; /* or NULL, for the script's own */
    bool is_sealed; /* it is a component's, and sees none of the `for` rounds now running */
};

struct constants {
    struct diag *diag;
    struct tree *tree;
    struct constant_frame top;
    struct constant_frame *frame; /* that of the text at hand; NULL for `top` */
    unsigned depth;
    bool in_for;
};

struct constant_frame *constant_frame_new(struct constants *constants, struct constant_frame *outer,
                                          bool is_sealed);

/* Each gives NULL if there is none: in that frame alone, or in sight of the text at hand. */
struct constant *constant_in_frame(const struct constant_frame *frame, const char *name);
struct constant *constant_find(const struct constants *constants, const char *name);

/* A frame that keeps what the `for` rounds now running at the top have defined. */
struct constant_frame *constants_of_rounds(struct constants *constants);

/* The origin of an argument's text, wherever a constant brings it. */
const struct origin *passed_origin(struct arena *arena, const struct origin *place,
                                   const struct scope *scope);

/* The new constant, waiting for its value, or NULL after reporting that the name is in use. */
struct constant *constant_define(struct constants *constants, const struct node *name,
                                 const struct node *value);

/* Works out a constant's value. It is then ready, though perhaps TOK_FAULTY. */
void constant_settle(struct constants *constants, struct constant *constant);

/* Turns a value as written into a plain one. What its children were is left as it was. */
void evaluate(struct constants *constants, struct node *value);

/* Turns a name, path or string as written into a TOK_NAME or TOK_PATH with its final text: looks up
 * a constant, or replaces each ${NAME}. Inside a `for`, an unknown NAME is an error; elsewhere that
 * is just text. False after an error. */
bool evaluate_text(struct constants *constants, struct node *name);

/* The part that the condition of an `if` keeps, or NULL after an
 * error. */
const struct node *kept_part(struct constants *constants, const struct node *condition);

/* The value of a constant that is ready, as text. */
const char *constant_spelling(struct arena *arena, struct constant *constant);

/* The end of a message about a constant that is not there. */
const char *constant_suggestion(struct constants *constants, const char *name);

#endif
