/* Private: the steps of a refresh. */
#ifndef MORF_PASSES_H
#define MORF_PASSES_H

#include "morf_areas.h"
#include "morf_math.h"
#include "morf_pixels.h"
#include "morf_refresh.h"

/* One word more of a hash. No two words give the same from one hash, nor two hashes with one word.
 */
MORF__INLINE uint32_t morf__hash(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

/* The size is a multiple of 4, as is the address, and there is no padding. */
uint32_t morf__hash_words(uint32_t hash, const void *words, size_t size);

/* How the layout's screen lies on the panel. Pairs are along the panel's x and y. */
typedef struct morf__grid {
    int32_t size[2];
    int32_t cell[2];  /* areas begin and end on multiples of these */
    bool backward[2]; /* the layout's axis runs the other way */
    bool swapped;     /* the panel's x runs along the layout's y */
} morf__grid;

/* False if nothing can be sent to this panel. */
bool morf__grid_start(morf__grid *grid, const morf_panel *panel);

void morf__to_layout(const morf__grid *grid, morf_area *area);

/* The area also grows to whole cells. */
void morf__to_panel(const morf__grid *grid, morf_area *area);

/* The bytes of a row, and of all, for so many pixels across and down. */
size_t morf__row_bytes(const morf_pixels *format, int32_t width);
size_t morf__area_bytes(const morf_pixels *format, int32_t width, int32_t height);

/* One walk over the objects. Each kind of pass has this as its first member. */
typedef struct morf__pass {
    morf__stream stream;
    const morf__refresh *job;
    const morf__series *series; /* of the last object */
} morf__pass;

typedef struct morf__pass_kind {
    bool (*admit)(morf_pen *pen, unsigned object, unsigned pri);
    void (*drain)(morf_pen *pen);
    bool (*knows_text)(morf_pen *pen, const struct morf__text *text, morf_scale scale);
    bool in_order; /* else objects come by rising number whatever their `pri`, which is quicker */
} morf__pass_kind;

/* The caller sets the stream's view. */
void morf__walk(morf__pass *pass, const morf__pass_kind *kind, const morf__refresh *job);

/* Gives an object's item, and its first mark. */
MORF__INLINE const morf__item *morf__item_of(morf__pass *pass, unsigned object, unsigned *mark)
{
    const morf__series *series = pass->series;
    if (object < series->first)
        series = pass->job->scene->series;
    while (object >= series[1].first)
        series++;
    pass->series = series;
    uint32_t index = object - series->first, turn = 0;
    if (index >= series->item_count) {
        turn = morf__divide(index, series->item_count);
        index -= turn * series->item_count;
    }
    *mark = series->items[index].mark + turn * series->mark_step;
    return &series->items[index];
}

/* Where an object's own records begin: after those of the masks in force. */
MORF__INLINE morf_prim *morf__own_records(const morf__pass *pass)
{
    return pass->stream.masked ? pass->stream.masked : pass->job->records;
}

/* For a stream that wants the records of every text. */
bool morf__knows_no_text(morf_pen *pen, const struct morf__text *text, morf_scale scale);

/* Cuts an area down to the reach of the object being visited; false if nothing is left. */
bool morf__cut_to_reach(morf_area *area, const morf_pen *pen, const morf__item *item);

/* Brings the marks up to date, and adds what they show to have changed, in the panel's terms. */
void morf__survey(const morf__refresh *job, const morf__grid *grid, morf__areas *damage);

/* Opaque rectangles, under which nothing need be drawn. */
#define MORF__COVERS 3
typedef struct morf__cover_set {
    struct morf__cover {
        morf_area area;
        uint32_t rank;
    } covers[MORF__COVERS];
    unsigned count;
} morf__cover_set;

/* Rises in the order of drawing, from 1. */
static inline uint32_t morf__rank(const morf__refresh *job, unsigned object, unsigned pri)
{
    unsigned priority = job->core->priority + pri;
    return ((priority < MORF_PRIM_PRIORITY ? priority : MORF_PRIM_PRIORITY) << 28 | object) + 1;
}

/* Finds those that hide the most of an area of the layout. */
void morf__find_covers(morf__cover_set *set, const morf__refresh *job, const morf_area *area);

/* Takes off the sides of an area that covers above this rank hide; false if nothing is left. */
bool morf__cut_to_uncovered(morf_area *area, const morf__cover_set *set, uint32_t rank);

/* Draws the background and the layout on a surface. */
void morf__draw_band(const morf__refresh *job, const morf__cover_set *covers,
                     const morf_surface *surface);

/* Draws and sends areas of the panel, a buffer at a time. */
void morf__send_areas(const morf__refresh *job, const morf__grid *grid, const morf__areas *damage);

#endif
