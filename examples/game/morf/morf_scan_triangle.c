/* Triangles: which pixels they have, and where in the texture each one lies. */
#include "morf_scan.h"

struct morf__outline {
    const morf_surface *surface;
    morf__ramp left, right;
    /* The side that turns at the middle corner, on the row `turning_y`, towards the bottom one. */
    morf__ramp *turning;
    const morf__vertex *middle, *bottom;
    int32_t turning_y;
    int32_t x, y; /* the first pixel of the present row */
    /* The change of u and v from a pixel to the one a row down and `slant` to the right. */
    morf__ratio u_down, v_down;
    int32_t slant;
    bool textured;
};

/* A side is kept just under a pixel to the right, so that rounding it down gives the first pixel
 * at or beyond it. */
static void start_side(morf__ramp *side, const morf__vertex *from, const morf__vertex *to,
                       int32_t y)
{
    morf__start_ramp(side, from->x, to->x, y * 16 - from->y, to->y - from->y);
    morf__ratio_add(&side->at, &(morf__ratio){15, side->divisor - 1}, side->divisor);
}

/* The first pixel of the present row at or right of a side, which then goes down a row. */
MORF__INLINE int32_t cross_side(morf__ramp *side, int32_t low, int32_t high)
{
    return morf__lesser(morf__greater(morf__ramp_next(side) >> 4, low), high);
}

/* NOLINTBEGIN(clang-analyzer-core.*): it runs only once `textured` says that the ramps are set */
/* Takes a coordinate down a row, by a way that goes some pixels further right than the last. */
static MORF__COMPACT void follow_side(morf__ramp *ramp, morf__ratio *down, int32_t further)
{
    for (; further > 0; further--)
        morf__ratio_add(down, &ramp->step, ramp->divisor);
    for (; further < 0; further++) {
        bool borrow = down->rest < ramp->step.rest;
        down->rest += (borrow ? ramp->divisor : 0) - ramp->step.rest;
        down->whole -= ramp->step.whole + borrow;
    }
    morf__ratio_add(&ramp->at, down, ramp->divisor);
}
/* NOLINTEND(clang-analyzer-core.*) */

/* u and v follow the left side. Its slant changes little from row to row, so correcting the last
 * row's way down costs less than a division. */
static bool outline_down(morf__patch *patch)
{
    struct morf__outline *outline = patch->outline;
    const morf_surface *surface = outline->surface;
    do {
        if (--patch->height == 0)
            return false;
        if (++outline->y == outline->turning_y)
            start_side(outline->turning, outline->middle, outline->bottom, outline->y);
        int32_t low = surface->x, high = low + surface->width;
        int32_t x = cross_side(&outline->left, low, high), slant = x - outline->x;
        patch->width = (int)(cross_side(&outline->right, low, high) - x);
        outline->x = x;
        if (outline->textured) {
            follow_side(&patch->u, &outline->u_down, slant - outline->slant);
            follow_side(&patch->v, &outline->v_down, slant - outline->slant);
            outline->slant = slant;
        }
    } while (patch->width <= 0);
    patch->pixels = morf__pixel_at(surface, outline->x, outline->y);
    return true;
}

/* A triangle as its top corner and the ways from there to the other two. */
struct triangle {
    int32_t x1, y1, x2, y2;
    uint32_t area; /* doubled */
    bool clockwise;
};

/* The plane that is 0 at the top corner and rises by `rise1` and `rise2` to the others: its value
 * at (x, y) from that corner, and its steps to the right and down. */
static MORF__COMPACT void start_plane(morf__ramp *ramp, morf__ratio *down,
                                      const struct triangle *triangle, int32_t rise1, int32_t rise2,
                                      int32_t x, int32_t y)
{
    if (!triangle->clockwise) {
        rise1 = -rise1;
        rise2 = -rise2;
    }
    int32_t per_x = rise1 * triangle->y2 - rise2 * triangle->y1;
    int32_t per_y = rise2 * triangle->x1 - rise1 * triangle->x2;
    ramp->divisor = triangle->area;
    morf__divide_down(&ramp->at, triangle->area, morf__mul(per_x, x) + morf__mul(per_y, y));
    morf__divide_down(&ramp->step, triangle->area, morf__mul(per_x, 16));
    morf__divide_down(down, triangle->area, morf__mul(per_y, 16));
}

static void order_by_y(const morf__vertex **upper, const morf__vertex **lower)
{
    const morf__vertex *first = *upper;
    if (first->y > (*lower)->y) {
        *upper = *lower;
        *lower = first;
    }
}

static bool is_beside(const morf_surface *surface, const morf__vertex corners[3])
{
    int32_t left = morf__lesser(corners[0].x, morf__lesser(corners[1].x, corners[2].x));
    int32_t right = morf__greater(corners[0].x, morf__greater(corners[1].x, corners[2].x));
    return morf__first_pixel(right) <= surface->x ||
           morf__first_pixel(left) >= surface->x + surface->width;
}

MORF__COMPACT void morf__scan_triangle(const morf_surface *surface, const morf__brush *brush,
                                       const morf__vertex corners[3])
{
    const morf__vertex *top = &corners[0], *middle = &corners[1], *bottom = &corners[2];
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    int32_t y = morf__greater(morf__first_pixel(top->y), surface->y);
    int32_t rows = morf__lesser(morf__first_pixel(bottom->y), surface->y + surface->height) - y;
    if (rows <= 0 || is_beside(surface, corners))
        return;

    struct triangle triangle;
    triangle.x1 = middle->x - top->x;
    triangle.y1 = middle->y - top->y;
    triangle.x2 = bottom->x - top->x;
    triangle.y2 = bottom->y - top->y;
    int64_t area = morf__mul(triangle.x1, triangle.y2) - morf__mul(triangle.x2, triangle.y1);
    triangle.area = (uint32_t)morf__magnitude(area);
    triangle.clockwise = area > 0;
    if (area == 0 || surface->width <= 0)
        return;

    /* The outline starts a row above, and steps onto the first one as onto any other. */
    struct morf__outline outline;
    outline.surface = surface;
    outline.turning = triangle.clockwise ? &outline.right : &outline.left;
    outline.middle = middle;
    outline.bottom = bottom;
    outline.turning_y = morf__greater(morf__first_pixel(middle->y), y);
    outline.x = outline.slant = 0;
    outline.y = y - 1;
    outline.textured = false;
    if (y < outline.turning_y)
        start_side(outline.turning, top, middle, y);
    start_side(triangle.clockwise ? &outline.left : &outline.right, top, bottom, y);

    morf__patch patch;
    morf__patch_start(&patch, surface, &outline);
    patch.height = (int)rows + 1;
    patch.outline_down = outline_down;
    if (!outline_down(&patch))
        return;
    if (brush->image) {
        int32_t across = outline.x * 16 - top->x, down = outline.y * 16 - top->y;
        start_plane(&patch.u, &outline.u_down, &triangle, middle->u - top->u, bottom->u - top->u,
                    across, down);
        start_plane(&patch.v, &outline.v_down, &triangle, middle->v - top->v, bottom->v - top->v,
                    across, down);
        patch.u.at.whole += (uint32_t)top->u;
        patch.v.at.whole += (uint32_t)top->v;
        outline.textured = true;
    }
    surface->paint(brush, &patch);
}

void morf__raster_quad(const morf_surface *surface, morf__brush *brush, const morf_prim *prim)
{
    morf__vertex vertices[4];
    morf__read_vertices(vertices, prim);
    morf__read_vertices(vertices + 2, prim + 1);
    morf__scan_triangle(surface, brush, vertices);
    morf__scan_triangle(surface, brush, vertices + 1);
}
