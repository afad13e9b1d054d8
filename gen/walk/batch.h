/* A batch: like objects, for which one piece of code is planned. A lone object is a batch of one.
 *
 * Objects are alike if they have the same kind, inherit in the same way, and the same channels of
 * theirs vary: see form_of in fold.c. So code may ask the first of them about those things, but
 * must get every value through a term. */
#ifndef GEN_WALK_BATCH_H
#define GEN_WALK_BATCH_H

#include "walk/drawing.h"

/* What a walk does with an object. */
enum role {
    ROLE_ENTER, /* works out what its descendants inherit */
    ROLE_LIGHT, /* notes where it is, for the objects that it lights */
    ROLE_VISIT,
    ROLE_LOCATE, /* shows a watcher where it is, though it is part of a matte and so not drawn */
    ROLE_MASK,   /* begins the mask that a shape gives its descendants */
    ROLE_MATTE,  /* begins the object's matte */
    ROLE_WINDOW, /* begins the true outline of a turned window */
    ROLE_UNMASK, /* ends the latest of those three */
    ROLE_VERTEX, /* draws a strip on to one of its vertices */
    ROLE_TURNS   /* a loop over other batches, whose rows are its turns */
};

struct task {
    enum role role;
    size_t object;
    uint32_t vertex;
};

typedef LIST(struct task) task_list;

static inline bool begins_a_mask(const struct task *task)
{
    return task->role == ROLE_MASK || task->role == ROLE_MATTE || task->role == ROLE_WINDOW;
}

struct batch {
    struct arena *arena;
    const struct plan *plan;
    struct drawing *drawing;
    const struct task *tasks;
    size_t count;
    size_t runs;             /* how often its loop starts */
    const char *index, *row; /* the names of that loop's variables */
    LIST(const struct term *) columns;
    size_t table;        /* in the drawing's list; NONE until code reads a row */
    size_t per_instance; /* of its tasks, if they are those of instances; else 0 */
    bool inlined; /* the code being planned is a shortcut's, where speed counts more than size */
};

static inline size_t batch_first(const struct batch *b)
{
    return b->tasks[0].object;
}

static inline const struct object *batch_object(const struct batch *b)
{
    return &b->plan->script->objects.at[batch_first(b)];
}

/* A channel's value: its slot if that varies, else known. In a batch of vertices, the channels of
 * vertex 0 are those of the strip's origin, and term_vertex gives those of the vertex. */
struct term *term_channel(struct batch *b, channel_id channel);
struct term *term_vertex(struct batch *b, enum channel kind);

/* The same as a byte, for a channel that may be kept with a fraction. */
struct term *term_byte(struct batch *b, struct term *channel);

/* The objects' own constants, or those of their flipbook players; and their own texts. */
struct term *term_objects(struct batch *b, enum notation notation);
struct term *term_own_text(struct batch *b);

/* Each object's place in the array of its twins; NULL unless they all lie in one. */
struct term *term_twin_index(struct batch *b);

/* An entry of the layout's `laid`, for each of the batch. */
/* An entry of `laid`, for each of a batch. */
struct term *term_laid(struct batch *b, const int64_t *places, unsigned shift);

/* The index of the batch's loop. */
struct term *term_index(struct batch *b);

/* Whether a channel is always this, in every object of the batch. */
bool batch_is_always(const struct batch *b, channel_id channel, double value);

/* Whether it always has the default of channels.def. */
bool batch_is_default(const struct batch *b, channel_id channel);

/* Of all that a channel can hold in any of the objects. */
struct range batch_range(const struct batch *b, channel_id channel);

/* Gives each known part of a term that needs one a column in its batch's table. */
void batch_take_columns(struct term *term);

/* Puts the declaration of the present row before code that uses it. */
struct block batch_with_row(struct batch *b, struct block code);

#endif
