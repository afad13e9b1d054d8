/* The plan of a layout's drawing: typed operations on a pen, folded into loops over tables. */
#ifndef GEN_WALK_DRAWING_H
#define GEN_WALK_DRAWING_H

#include "walk/term.h"

struct block {
    LIST(struct statement) statements;
    unsigned uses;
    bool declares; /* so it needs braces of its own */
};

enum statement_kind {
    STATEMENT_DO,      /* `value` is a call */
    STATEMENT_ASSIGN,  /* `value` to `place` */
    STATEMENT_DECLARE, /* the local `name` of `type`, with `value` unless that is NULL */
    STATEMENT_ROW,     /* declares the present row of `batch` */
    STATEMENT_SCOPE,   /* `body` in braces */
    STATEMENT_IF,      /* `value` holds */
    STATEMENT_LOOP,    /* `name` from `place` up to `value`; with no `place`, from where it is */
    STATEMENT_SWITCH,  /* on `value`; the body's statements are scopes for 0, 1... */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_REMARK /* says which objects `batch` is for */
};

struct statement {
    enum statement_kind kind;
    const char *type, *name;
    size_t length; /* of a local that is an array */
    struct term *place, *value;
    const struct batch *batch;
    struct block body;
};

/* A part of a walk that stands by itself, so that a long walk can be cut between its passages. */
struct passage {
    size_t object; /* the first that it deals with, or NONE */
    struct block code;
    const struct task *first; /* of its tasks, in the walk's list */
};

struct walk {
    LIST(struct passage) passages;
};

/* What masks add to a walk, in records. */
struct mask_room {
    size_t in_a_pass; /* in all */
    size_t at_once;   /* of those that are in force together */
};

/* The walk that draws an object and its descendants as another's matte. */
struct matte {
    size_t source;
    struct walk walk;
    size_t records; /* the most that it writes */
};

/* A function that writes a batch's records straight into a list, from the object `i` up to `end`,
 * and returns the first that it must leave to the pen. */
struct shortcut {
    const struct batch *batch;
    struct block code;
    bool long_runs; /* it is not inlined, so that its loop has the registers to itself */
};

/* What objects inherit, where that is not known when compiling. The walk works it out as it enters
 * a parent, and keeps one of each for every level of the tree that changes it. */
enum inherited {
    INHERITED_SPACE,
    INHERITED_SCALE,
    INHERITED_AT,
    INHERITED_Z,
    INHERITED_SCISSOR,
    INHERITED_OPACITY,
    INHERITED_SHOWN,
    INHERITED_KINDS
};

struct inherited_info {
    const char *type, *name;
};

extern const struct inherited_info INHERITED[INHERITED_KINDS];

struct drawing {
    const struct plan *plan;
    bool art_in_bank;
    const struct heritage *heritages; /* by object */
    const struct reach *reaches;      /* likewise */
    unsigned levels[INHERITED_KINDS]; /* the most that any object needs */

    struct walk arranging;     /* before any other, if layout has values to work out */
    struct walk start;         /* once for each frame: the root, and the lights */
    struct walk drawn;         /* once for each priority */
    struct walk undrawn;       /* for watchers alone: the objects that never draw */
    LIST(struct matte) mattes; /* each after those that it uses */
    LIST(const struct batch *) tables;
    LIST(struct shortcut) shortcuts;
    struct sight *sight; /* while the walk that draws is being planned */
    bool finds_turns, has_only_small_rects, has_only_numbers;
    struct mask_room masks;
    size_t max_prims; /* with those of the masks */
    bool uses_fonts, uses_strings, uses_directions, uses_paths;
    size_t instances_at_hand; /* while a row of large instances is planned: how many they are */
    struct term *strip_twin;  /* while the vertex loops of twins are planned: whose turn it is */
};

const struct drawing *plan_drawing(const struct plan *sources, bool art_in_bank);

/* arranging.c: the code of NAME_arrange. */
void plan_arranging(struct drawing *drawing, const struct plan *sources);

/* figure_text.c: whether numbers are all that is laid out while running. */
bool has_only_numbers(const struct script *script);

/* figure_rect.c: whether no sprite or spin ever needs the code that cuts one into pieces. */
bool has_only_small_rects(const struct drawing *drawing);

/* Each of these adds one statement. An `if` with an empty body adds none. */
void block_do(struct batch *b, struct block *block, struct term *call);
void block_assign(struct batch *b, struct block *block, struct term *place, struct term *value);
void block_if(struct batch *b, struct block *block, struct term *condition, struct block body);
void block_add(struct batch *b, struct block *block, struct statement statement);

/* Gives the local, to be used in later statements. */
struct term *block_declare(struct batch *b, struct block *block, const char *type, const char *name,
                           struct term *value);

/* Adds a statement that only leaves, under a condition. */
void block_leave_if(struct batch *b, struct block *block, struct term *condition,
                    enum statement_kind how, struct term *value);

/* Adds the statements of another block, in braces if it declares anything. */
void block_join(struct batch *b, struct block *block, struct block more);

#endif
