/* Cutting a quad that reaches from the screen to beyond a primitive's range. */
#include "morf_put.h"

#define MAX_CORNERS 8 /* four, and one more for each side of the range */

/* A corner on screen, and how far across and down the tile it is, in 1/MORF_UNIT. */
enum { X, Y, ACROSS, DOWN, FIELDS };
struct node {
    int32_t at[FIELDS];
};

struct polygon {
    struct node nodes[MAX_CORNERS];
    int count;
};

static void add_node(struct polygon *polygon, const struct node *node)
{
    /* Only rounding, in a sliver with no area, can ask for more. */
    if (polygon->count < MAX_CORNERS)
        polygon->nodes[polygon->count++] = *node;
}

static bool is_beyond(const struct node *node, int axis, bool far)
{
    int32_t edge = morf__edge(node->at[axis]);
    return far ? edge > MORF__XY_MAX : edge < 0;
}

/* Cuts at one side of the range. What becomes of an edge depends on its own ends alone, so two
 * faces that share it still do. */
static void cut_side(struct polygon *kept, const struct polygon *polygon, int axis, bool far)
{
    enum { COORDS_PER_STEP = 1 << (MORF_COORD_BITS - 4) };
    morf_coord cut = (far ? MORF_SCREEN_MAX * 16 + MORF__HALF_MARGIN : -MORF__HALF_MARGIN) *
                     (morf_coord)COORDS_PER_STEP;
    kept->count = 0;
    for (int i = 0; i < polygon->count; i++) {
        const struct node *a = &polygon->nodes[i];
        const struct node *b = &polygon->nodes[i + 1 < polygon->count ? i + 1 : 0];
        bool a_beyond = is_beyond(a, axis, far);
        if (!a_beyond)
            add_node(kept, a);
        if (a_beyond == is_beyond(b, axis, far) || (a->at[axis] < cut) == (b->at[axis] < cut))
            continue;
        struct node crossing;
        for (int field = 0; field < FIELDS; field++)
            crossing.at[field] =
                morf__partway(a->at[field], b->at[field], morf__distance(a->at[axis], cut),
                              morf__distance(a->at[axis], b->at[axis]));
        add_node(kept, &crossing);
    }
}

/* A place along one axis of the whole quad, as part / whole. */
struct place {
    uint32_t part, whole;
    int32_t texel;
};

/* The whole step at a fraction of a piece, rounding up from 1 - `bias`. */
static struct place place_in(const morf__piece *piece, int32_t fraction, int32_t bias)
{
    struct place place = {(uint32_t)fraction, MORF_UNIT, piece->start};
    if (piece->step != 0) {
        place.whole = piece->ends[1] - piece->ends[0];
        place.part =
            (uint32_t)((morf__mul(fraction, (int32_t)place.whole) + bias) >> MORF_UNIT_BITS);
        place.texel = morf__piece_texel(piece, piece->ends[0] + place.part);
    }
    return place;
}

/* Moves a node to a point close by where u and v are whole: the nearest, or else any of the four
 * around it that is in range. If they are all too far away, it stays. */
static void settle(morf__tile_corner *corner, const struct node *node, const morf__tile *tile,
                   const morf_point points[4])
{
    enum { NEAREST = 4 };
    int32_t x = morf__edge(node->at[X]), y = morf__edge(node->at[Y]);
    for (int choice = NEAREST; choice >= 0; choice--) {
        int32_t half = choice == NEAREST ? MORF_UNIT / 2 : 0;
        struct place across =
            place_in(&tile->across, node->at[ACROSS], choice & 1 ? MORF_UNIT - 1 : half);
        struct place down =
            place_in(&tile->down, node->at[DOWN], choice & 2 ? MORF_UNIT - 1 : half);
        morf_point at = morf__quad_point(points, across.part, across.whole, down.part, down.whole);
        morf__tile_corner moved = {{morf__edge(at.x), morf__edge(at.y)}, across.texel, down.texel};
        if (tile->textured && morf__in_range(moved.at.x | moved.at.y) &&
            morf__distance(moved.at.x, x) < MORF__HALF_MARGIN &&
            morf__distance(moved.at.y, y) < MORF__HALF_MARGIN) {
            *corner = moved;
            return;
        }
        if (choice == NEAREST)
            *corner = (morf__tile_corner){{x, y}, moved.u, moved.v};
    }
}

/* The corner after `from` on the convex hull. Moved corners need not be convex, or in order. */
static const morf__tile_corner *next_on_hull(const morf__tile_corner *corners, int count,
                                             const morf__tile_corner *from)
{
    const morf__tile_corner *best = from;
    for (const morf__tile_corner *other = corners; other < corners + count; other++) {
        int turn = morf__turning(from->at, best->at, other->at);
        bool farther =
            morf__distance(other->at.x, from->at.x) + morf__distance(other->at.y, from->at.y) >
            morf__distance(best->at.x, from->at.x) + morf__distance(best->at.y, from->at.y);
        if (turn < 0 || (turn == 0 && farther))
            best = other;
    }
    return best;
}

static void draw_hull(morf_pen *pen, bool textured, const morf__tile_corner *corners, int count)
{
    const morf__tile_corner *first = corners;
    for (const morf__tile_corner *other = corners; other < corners + count; other++)
        if (other->at.y < first->at.y || (other->at.y == first->at.y && other->at.x < first->at.x))
            first = other;
    const morf__tile_corner *a = next_on_hull(corners, count, first);
    while (a != first) {
        const morf__tile_corner *b = next_on_hull(corners, count, a);
        if (b == first)
            break;
        const morf__tile_corner *c = next_on_hull(corners, count, b);
        morf__put_triangles(pen, textured, a, first, b, c);
        a = c;
    }
}

static bool misses_screen(morf_coord low, morf_coord high)
{
    return morf__edge(high) <= MORF_PRIM_ORIGIN || morf__edge(low) >= MORF__XY_END;
}

void morf__draw_cut_tile(morf_pen *pen, const morf__tile *tile, const morf_point corners[4])
{
    morf_point low, high;
    morf__bounds(corners, &low, &high);
    if (misses_screen(low.x, high.x) || misses_screen(low.y, high.y))
        return;

    struct polygon polygon, spare;
    polygon.count = 4;
    for (int i = 0; i < 4; i++)
        polygon.nodes[i] = (struct node){
            {corners[i].x, corners[i].y, i == 1 || i == 2 ? MORF_UNIT : 0, i >= 2 ? MORF_UNIT : 0}};
    for (int axis = X; axis <= Y; axis++) {
        cut_side(&spare, &polygon, axis, false);
        cut_side(&polygon, &spare, axis, true);
    }
    if (polygon.count < 3)
        return;

    morf__tile_corner settled[MAX_CORNERS];
    for (int i = 0; i < polygon.count; i++)
        settle(&settled[i], &polygon.nodes[i], tile, corners);
    draw_hull(pen, tile->textured, settled, polygon.count);
}
