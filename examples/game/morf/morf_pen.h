/* The pen with which generated code draws. For each object it calls morf__visit, changes those
 * parts of the look that are not the default, and calls one morf_put function.
 *
 * A pen either writes primitives or shows the objects to a watcher, so that asking where an object
 * is runs the very code that draws it. Primitives go into a list, or through a stream to a panel.
 */
#ifndef MORF_PEN_H
#define MORF_PEN_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

typedef struct morf_point {
    morf_coord x, y;
} morf_point;

#define MORF_OPACITY_BITS 15
#define MORF_OPAQUE (1 << MORF_OPACITY_BITS)
#define MORF_LEVEL_BITS 16 /* of a factor on R, G and B */
#define MORF_FULL_LEVEL ((int32_t)1 << MORF_LEVEL_BITS)
enum { MORF_FLIP_X = 1, MORF_FLIP_Y = 2 };

/* morf__visit puts every field to the default in its comment. */
typedef struct morf_look {
    const morf_texture *texture; /* NULL: solid */
    const morf_texture *palette; /* NULL: the texture's own. Ignored unless the formats agree */
    morf_fixed u, v;             /* 0 */
    morf_fixed u_size, v_size;   /* 1.0 */
    int32_t level;               /* MORF_FULL_LEVEL, the most: from `shade` and `addalpha` */
    morf_color color;            /* 128 each */
    uint16_t opacity;            /* MORF_OPAQUE; below that, blending that is off is normal */
    uint8_t blend, fix;          /* MORF_BLEND_OFF, 128 */
    uint8_t flip;                /* 0 */
    bool linear;                 /* false */
} morf_look;

MORF__INLINE void morf__reset_look(morf_look *look)
{
    look->texture = look->palette = NULL;
    look->u = look->v = 0;
    look->u_size = look->v_size = MORF_FIXED(1);
    look->level = MORF_FULL_LEVEL;
    look->color.r = look->color.g = look->color.b = look->color.a = 128;
    look->opacity = MORF_OPAQUE;
    look->blend = MORF_BLEND_OFF;
    look->fix = 128;
    look->flip = 0;
    look->linear = false;
}

/* A coordinate as the x or y of a point or a line, which may be out of a primitive's range. */
static inline int32_t morf__spot(morf_coord coord)
{
    return (((coord >> 5) + 1) >> 1) + MORF_PRIM_ORIGIN;
}

/* The same for a corner of a rectangle or a quad. */
static inline int32_t morf__edge(morf_coord coord)
{
    return morf__spot(coord) - 8;
}

/* A channel as it is drawn: R, G or B at a level, and alpha at an opacity. */
static inline uint8_t morf__lit(uint8_t channel, int32_t level)
{
    return (uint8_t)((channel * level + MORF_FULL_LEVEL / 2) >> MORF_LEVEL_BITS);
}

static inline uint8_t morf__faded(uint8_t alpha, uint16_t opacity)
{
    return (uint8_t)(((int32_t)alpha * opacity + MORF_OPAQUE / 2) >> MORF_OPACITY_BITS);
}

/* What the corners shown to a watcher stand for. */
enum morf_figure {
    MORF_FIGURE_PATH, /* a point, line or strip */
    MORF_FIGURE_BOX,
    MORF_FIGURE_AREA,
    MORF_FIGURE_SHAPE /* four corners around a smooth fill or stroke */
};

typedef struct morf_pen morf_pen;

/* Embed this as the first member of a struct with what the functions need. */
typedef struct morf_watcher morf_watcher;
struct morf_watcher {
    /* Every object, hidden ones too, in no promised order. Return whether to be shown its shape. */
    bool (*visit)(morf_watcher *watcher, unsigned object, bool shown, morf_point origin);
    /* The shape of the object last visited, before clipping: one call for each vertex of a point,
     * line or strip, and for the corners of a rectangle, a box or a text's bounds, in the order
     * (x0,y0), (x1,y0), (x1,y1), (x0,y1). Colour and blend are final; the pen has the rest. */
    void (*corner)(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color);
};

/* Stands in for a watcher that asks about one pixel, so that shapes and masks can answer. */
typedef struct morf__probe {
    morf_watcher mark;           /* with no functions, which tells a probe from a watcher */
    morf_watcher *watcher;       /* the true one */
    struct morf__canvas *canvas; /* of that pixel; it sets `covered` */
    bool covered; /* by the shape whose corners are being shown, or by a mask being made */

    /* Or for one that measures a text. */
    bool sees_hidden;
    int32_t text_width, text_height;
} morf__probe;

struct morf_font;
struct morf__text;
struct morf__text_frame;

struct morf__spread;

/* Turns of a loop, from `first` up to `end`: see morf_sight.h. */
typedef struct morf__turns {
    int first, end;
} morf__turns;

typedef morf__turns morf__turn_finder(const morf_pen *pen, const morf_area *scissor,
                                      const morf_point *origin, const struct morf__spread *spread);

/* Takes the records as they are made, for a pen that keeps no list. Its buffer holds what one
 * object writes, or what a text or a strip writes between two calls of morf__pause. */
typedef struct morf__stream {
    /* Deals with the records so far, under the pen's clip, and puts `next` back. */
    void (*drain)(morf_pen *pen);
    /* Whether it can do without this text's records, having seen the very same text before. */
    bool (*knows_text)(morf_pen *pen, const struct morf__text *text, morf_scale scale);
    /* The first record after the masks in force, or NULL if there are none. A drain leaves those
     * where they are, puts `next` back to here, and draws from the start of the buffer. */
    morf_prim *masked;
    morf__turn_finder *find_turns;
    morf_area area; /* only what touches these pixels is wanted */
    morf_area view; /* and of the object being visited, only what touches these */
} morf__stream;

struct morf_pen {
    morf_look look;
    morf_point origin;     /* of the object being visited */
    morf_prim *next;       /* where the next primitive goes */
    morf_watcher *watcher; /* NULL when drawing */
    morf__stream *stream;  /* NULL unless the records go to one */
    /* Has the last word in morf__visit, for a watcher or a stream. NULL when writing a list. */
    bool (*admit)(morf_pen *pen, unsigned object, unsigned pri);
    /* Shows the watcher x0, y0, x1, y1 about the origin. By pointer, so that a program which
     * only draws links none of that. */
    void (*show_rect)(morf_pen *pen, enum morf_figure figure, const morf_coord rect[4]);
    /* Likewise morf__show. */
    void (*show)(morf_pen *pen, enum morf_figure figure, const morf_point *corners, size_t count);
    /* Likewise a text. Code that watches any sets this to morf__show_text. */
    void (*show_text)(morf_pen *pen, const struct morf__text *text,
                      const struct morf__text_frame *frame);
    uint16_t pass;   /* bit P: objects with `pri P` draw in this pass. All set when watching */
    uint8_t waiting; /* the same, for the passes still to come */
    uint8_t base_priority;
    uint8_t priority; /* of this pass; when watching, of the object being visited */
    uint8_t figure;   /* when watching */
    morf_area clip;   /* in force */
    const char *text; /* when watching a text object: its UTF-8, unless that was not kept */
    const struct morf_font *font;
    const struct morf__text *shown_text;
    morf_point joint; /* the last vertex of a strip */
    morf_color joint_color;
    morf_point pixel_shift; /* when watching: from a turned corner to the pixel that it names */
    morf__probe *probe;     /* when watching; may be NULL */
    uint32_t masks; /* a bit for each mask begun, the last one lowest: set if it has records */
};

/* Starts drawing. Bit P of `pris` says that some object may have `pri P`, 7 standing for more. */
void morf__pen_start(morf_pen *pen, morf_prim *prims, unsigned base_priority, unsigned pris);

/* Sets up the next priority's pass over the objects; false when there is none. */
bool morf__pen_pass(morf_pen *pen);

/* Starts watching, which takes one pass and no call of morf__pen_pass. */
void morf__pen_watch(morf_pen *pen, morf_watcher *watcher, unsigned base_priority);

/* For `show_text`. With no frame, the text is unscaled. */
void morf__show_text(morf_pen *pen, const struct morf__text *text,
                     const struct morf__text_frame *frame);

/* Stands for the `pri` of an object that is hidden, culled or vanished. */
#define MORF__HIDDEN 8

static inline bool morf__in_pass(const morf_pen *pen, unsigned pri)
{
    return (pen->pass >> pri & 1) != 0;
}

/* Begins an object; returns whether its shape is wanted now. `pri` is 0 to 7, or MORF__HIDDEN. */
bool morf__visit(morf_pen *pen, unsigned object, unsigned pri, morf_coord x, morf_coord y);

/* The pixels whose centres lie between two corners, within `outer` unless that is NULL. */
morf_area morf__window(const morf_area *outer, morf_coord x0, morf_coord y0, morf_coord x1,
                       morf_coord y1);

/* Clips what follows, or with NULL stops clipping. A list gets one record if that is a change. */
void morf__scissor(morf_pen *pen, const morf_area *area);

/* Whether that call would change nothing. */
bool morf__has_scissor(const morf_pen *pen, const morf_area *area);

static inline bool morf__is_scissored(const morf_pen *pen)
{
    const morf_area *clip = &pen->clip;
    return clip->x1 - clip->x0 < MORF_SCREEN_MAX || clip->y1 - clip->y0 < MORF_SCREEN_MAX;
}

/* A loop that writes records calls this after each turn, so that a stream needs little room. */
static inline void morf__pause(morf_pen *pen)
{
    if (pen->stream)
        pen->stream->drain(pen);
}

/* Coordinates below are on screen, relative to the origin that morf__visit was given. */

/* One record. */
void morf__put_point(morf_pen *pen);

/* A strip starts at the origin; each further vertex writes one record. Both use `look.color`. */
void morf__strip_start(morf_pen *pen);
void morf__strip_to(morf_pen *pen, morf_coord x, morf_coord y);

/* An outline from the origin's pixel to that of (x, y), each pixel once: up to four records. */
void morf__put_box(morf_pen *pen, morf_coord x, morf_coord y);

/* A solid rectangle: one record. It ignores `look.texture`, and links no texture code. */
void morf__put_fill(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1);

/* A rectangle, solid or textured. The GS holds texel coordinates from 0 to just under 1024, so an
 * axis takes one more piece for each of these limits that it passes: 1 to 3 pieces across, times 1
 * to 3 down, of one record each. */
void morf__put_rect(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1);

/* A quad is a parallelogram, solid or textured. It has pieces as a
 * rectangle does. Each takes two records, or six if the whole is more than MORF__SMALL_QUAD pixels
 * wide or high, since only then can it reach from the screen to beyond a primitive's range. */
#define MORF__SMALL_QUAD 1020

/* A rectangle turned about the origin; records as for a quad. */
void morf__put_spin(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1,
                    morf_angle angle);

/* The same as morf__put_rect and morf__put_spin, where nothing need ever be cut: the shape is no
 * more than MORF__SMALL_QUAD pixels either way, and has all of an untrimmed texture that is under
 * 1024 either way, or none. They link much less. */
void morf__put_small_rect(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1,
                          morf_coord y1);
void morf__put_small_spin(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1,
                          morf_angle angle);

MORF_END_DECLS

#endif
