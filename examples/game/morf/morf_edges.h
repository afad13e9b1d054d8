/* Private: the edges that cross one tile of the screen, and the coverage that they enclose.
 *
 * Each row of pixels is sampled along 16 level lines, the scans. Along a scan the fill rule is
 * applied exactly, and a pixel's coverage is the length that is inside. Where an edge crosses a
 * scan depends on that edge alone, so a pixel is the same in any tile, and edges that coincide
 * count once. */
#ifndef MORF_EDGES_H
#define MORF_EDGES_H

#include "morf_path.h"
#include "morf_path_math.h"

MORF_BEGIN_DECLS

#define MORF__SCAN_BITS 4
#define MORF__SCANS (1 << MORF__SCAN_BITS)
#define MORF__SCAN_PITCH_BITS (MORF_COORD_BITS - MORF__SCAN_BITS) /* morf_coords between two */

/* Places on a scan are morf_fixed. */
#define MORF__FINE_BITS (MORF_FIXED_BITS - MORF_COORD_BITS)

typedef struct morf__extent {
    morf_coord x0, y0, x1, y1;
} morf__extent;

struct morf__edge {
    uint32_t base, slope; /* x is base + slope * scan, modulo 2^32 */
    uint16_t bottom;      /* the scan after its last */
    int16_t below;        /* how many words further on in memory the next one is; 0 for none */
};

MORF__INLINE morf_fixed morf__edge_x(const struct morf__edge *edge, int scan)
{
    return (morf_fixed)(edge->base + edge->slope * (uint32_t)scan);
}

/* The next one down its chain; or the same, if it is the last. */
MORF__INLINE struct morf__edge *morf__edge_below(const struct morf__edge *edge)
{
    return (struct morf__edge *)((const uint32_t *)edge + edge->below);
}

/* Edges that follow each other down the tile, and all wind the same way. */
typedef struct morf__chain {
    struct morf__chain *previous, *next;
    struct morf__edge *edge; /* the one on `top` */
    uint16_t top, bottom;    /* the scans that are still to be counted */
    uint16_t until;          /* the scan before which it neither ends nor passes the next chain */
    int8_t winding;
    int8_t weight; /* 1 if the inside begins here, -1 if it ends, or else 0 */
} morf__chain;

typedef struct morf__tile {
    morf_fixed left, right;
    int top, bottom;    /* scans */
    morf__extent box;   /* the same, rounded outwards */
    morf_coord inner_x; /* from here, so many places are clear of both sides */
    uint32_t inner_width;

    int winding;            /* just left of the tile, besides what the chains add */
    morf_fixed least, most; /* bounds of x in the edges; the tile's own, where there are grids */

    /* Edges fill the scratch memory from its start, and chains from its end. */
    struct morf__edge *edges, *edges_end;
    morf__chain *chains, *chains_end;
    bool overflowed;
} morf__tile;

/* Leaves the edges of a line drawn through a tile. */
typedef struct morf__nib {
    morf__tile *tile;
    morf__xy at;
    int scan; /* the first at or below `at`, held to the tile */
    int sign; /* how often the line counts; negative if it is being drawn backwards */

    morf__chain *chain;      /* which the next edge may continue: */
    struct morf__edge *edge; /* from this, its newest, */
    int joint;               /* on this scan; or its complement, if it is growing upwards */

    int left_from, left_to; /* scans passed while left of the tile, not yet counted */
} morf__nib;

/* Places are within MORF_COORD_MAX. Each nib must be finished, and all together leave closed
 * outlines. */
void morf__nib_start(morf__nib *nib, morf__tile *tile, int sign);
void morf__nib_move(morf__nib *nib, morf_coord x, morf_coord y);
void morf__nib_line(morf__nib *nib, morf_coord x, morf_coord y);
void morf__nib_curve(morf__nib *nib, const morf__xy points[4]); /* from points[0], where it is */
void morf__nib_finish(morf__nib *nib);

/* How far a place is outside a box, along x or y; not positive if it is inside. */
int32_t morf__outside_by(const morf__extent *box, morf__xy at);

/* Gives a tile's coverage to a canvas; or nothing and false, if too little memory is left. */
bool morf__sweep(morf__tile *tile, enum morf__rule rule, morf__canvas *canvas);

/* The bits of a winding number that make it inside. */
MORF__INLINE int morf__rule_mask(enum morf__rule rule)
{
    return rule == MORF__EVENODD ? 1 : -1;
}

/* Something that can leave its edges in any tile, as often as it is asked. */
typedef struct morf__inside morf__inside;
struct morf__inside {
    void (*outline)(const morf__inside *inside, morf__tile *tile);
    const morf__path *path;
    const morf__stroke *stroke;
    enum morf__rule rule;
};

void morf__inside_draw(const morf__inside *inside, morf__canvas *canvas);

MORF_END_DECLS

#endif
