/* The code that draws a batch's objects: their look, and the figure that each kind makes. */
#ifndef GEN_WALK_FIGURE_H
#define GEN_WALK_FIGURE_H

#include "walk/placement.h"

/* What the code for a figure has to hand. */
struct visit {
    struct batch *batch;
    struct placement at;
    struct term *space; /* the objects' own, turned by their angles; NULL if they lie flat */
    struct term *look;  /* the morf_look to change */
    struct block code;
};

/* The code of ROLE_VISIT and of ROLE_VERTEX. */
struct block plan_visit(struct batch *b);
struct block plan_vertex(struct batch *b);

struct block plan_shape_vertex(struct batch *b);

/* The code of the four roles of masks. */
struct block plan_mask(struct batch *b);
struct block plan_matte(struct batch *b);
struct block plan_turned_window(struct batch *b);
struct block plan_unmask(struct batch *b);

typedef LIST(size_t) object_list;

/* Each object that can be this one's matte. */
object_list matte_sources(const struct plan *plan, size_t object);

/* Adds the code of ROLE_VERTEX for each later vertex of a lone, long strip. */
bool strip_has_one_color(const struct object_plan *object);
void add_vertex_loops(struct batch *b, struct block *code);

/* Whether a batch is drawn through a morf__space of its own. */
bool visits_in_space(const struct plan *plan, size_t object);

/* The objects' `pri`, or MORF__HIDDEN unless `shown`. */
struct term *term_pri(struct batch *b, struct term *shown);

/* Takes the look from its defaults to the objects'. Shading needs `space`. */
void set_look(struct visit *visit, struct term *space);

/* Of one vertex, whose channels `channel_of` gives. */
typedef struct term *channel_reader(struct batch *b, enum channel kind);
struct term *term_color(struct batch *b, channel_reader *channel_of);
struct term *term_color_from(struct batch *b, enum channel red);
channel_reader term_second_vertex;

/* The left, top, right and bottom of a sprite, zoom or spin, from its origin: on screen, or in the
 * script's units if `in_script_units`. They are added to the arguments of a call. */
struct term *with_rect(const struct visit *visit, struct term *call, bool in_script_units);

/* Each adds the calls that draw one kind of figure with the pen. */
void put_strip(struct visit *visit);
void put_rect(struct visit *visit);
void put_text(struct visit *visit);

/* Declares the objects' morf__text, wrapped to this width, and gives its address. */
struct term *declare_text_to_measure(struct batch *b, struct block *code, struct term *width);

/* The value last set, whatever a chase shows. */
struct term *term_language(struct batch *b);

/* A shape sets its look itself, with `lit_space` as set_look takes it. */
void put_shape(struct visit *visit, struct term *lit_space);

/* Puts a shape's fill area with the pen's look as it is, whatever the shape's own paints. */
void put_mask_outline(struct visit *visit);

/* If the batch is large and its figure simple enough, plans a shortcut for it and gives the call of
 * that, which takes the loop's index and `end`. Else NULL. */
struct term *plan_shortcut(struct batch *b, struct term *end);

#endif
