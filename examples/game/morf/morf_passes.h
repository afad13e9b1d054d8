/* Private: the steps of a refresh. */
#ifndef MORF_PASSES_H
#define MORF_PASSES_H

#include "morf_areas.h"
#include "morf_math.h"
#include "morf_pixels.h"
#include "morf_refresh.h"

/* Adds a word to a hash. Changing just one of the two always changes the result. */
MORF__INLINE uint32_t morf__hash(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

/* The size is a multiple of 4, as is the address, and there is no padding. */
uint32_t morf__hash_words(uint32_t hash, const void *words, size_t size);

/* Opaque rectangles, under which nothing need be drawn. */
#define MORF__COVERS 4
typedef struct morf__cover_set {
    struct morf__cover {
        morf_area area;
        uint32_t rank;
    } covers[MORF__COVERS];
    unsigned count;
    /* Takes off the sides of an area that those above a rank hide; false if nothing is left. */
    bool (*cut)(morf_area *area, const struct morf__cover_set *set, uint32_t rank);
} morf__cover_set;

/* How the layout's screen lies on the panel. Pairs are along the panel's x and y. */
typedef struct morf__grid {
    const morf__adapter *adapter; /* NULL if pieces are sent just as they are drawn */
    int32_t size[2];
    int32_t cell[2];  /* areas begin and end on multiples of these */
    uint32_t room;    /* the pixels that a piece should have */
    uint32_t bytes;   /* of a buffer, as far as they can be of use */
    bool swapped;     /* the panel's x runs along the layout's y */
    bool backward[2]; /* the layout's axis runs the other way */
    bool has_shapes;
    bool in_place; /* a piece is drawn where it is sent from */
} morf__grid;

typedef struct morf__sender {
    const morf__refresh *job;
    const morf__grid *grid;
    morf__cover_set covers;
    morf_surface surface;
} morf__sender;

struct morf__adapter {
    /* Changes a grid from that of a plain panel. False if nothing can be sent to this one. */
    bool (*start)(morf__grid *grid, const morf_panel *panel);
    void (*to_panel)(const morf__grid *grid, morf_area *area); /* it also grows to whole cells */
    void (*to_layout)(const morf__grid *grid, morf_area *area);
    void (*fill)(morf__sender *sender, const morf_area *piece, uint8_t *buffer);
};

/* One walk over the objects. Each kind of pass has this as its first member. */
typedef struct morf__pass morf__pass;
struct morf__pass {
    morf__stream stream;

    /* The caller gives these, and the stream's `drain` and `area`. */
    uint8_t traits; /* only objects with one of these are wanted; 0 for all, in drawing order */
    bool (*take)(morf__pass *pass); /* may turn an object away, or cut down the view; or NULL */

    const morf__refresh *job;
    const morf__series *series;
    /* Of the object being visited. */
    const morf__item *item;
    unsigned mark; /* its first */
    uint32_t rank; /* rises in the order of drawing, from 1 */
};

/* Offers the objects that reach the pass's area. Those that are picked by their traits come by
 * rising number whatever their `pri`, which is quicker. `knows_text` may be NULL. */
void morf__walk(morf__pass *pass, const morf__refresh *job, morf__text_knower *knows_text);

/* Where an object's own records begin: after those of the masks in force. */
MORF__INLINE morf_prim *morf__own_records(const morf__pass *pass)
{
    return pass->stream.masked ? pass->stream.masked : pass->job->records;
}

/* Brings the marks up to date, and adds what they show to have changed, in the panel's terms. */
void morf__find_damage(const morf__refresh *job, const morf__grid *grid, morf__areas *damage);

/* Draws the background and an area of the layout into memory, with no gaps between its rows. */
void morf__draw_band(morf__sender *sender, morf_area area, void *pixels);

/* The most pixels across and down of a part of `area`: whole cells, and `room` pixels at most
 * unless one cell has more. */
void morf__choose_part(int32_t part[2], const morf__grid *grid, const morf_area *area,
                       const int32_t cell[2], uint32_t room);

/* Steps through an area in parts, by rows. Start with a part whose x1 and y0 are the area's x0 and
 * y0. False after the last. */
bool morf__next_part(morf_area *part, const morf_area *area, const int32_t size[2]);

/* Draws and sends areas of the panel, a buffer at a time. */
void morf__send_areas(const morf__refresh *job, const morf__grid *grid, const morf__areas *damage);

#endif
