/* What the morf_put functions share. Points here are on screen, not relative to the origin. */
#ifndef MORF_PUT_H
#define MORF_PUT_H

#include "morf_math.h"
#include "morf_pen.h"

/* In a primitive's units: the largest x or y, the largest u or v, and the screen's far side. */
#define MORF__XY_MAX 0xFFFF
#define MORF__UV_MAX 0x3FFF
#define MORF__XY_END (MORF_PRIM_ORIGIN + MORF_SCREEN_MAX * 16)

/* A textured shape that is out of range is cut near the middle of the margin around the screen.
 * That leaves room to move the cut to where u and v are whole, which keeps it undistorted
 * while a texel is under 16,000 pixels across, or 4,000 in a slanted quad. */
#define MORF__HALF_MARGIN (MORF_PRIM_ORIGIN / 2)

static inline bool morf__in_range(int32_t bits_of_all)
{
    return (uint32_t)bits_of_all <= MORF__XY_MAX;
}

static inline morf_point morf__from_origin(const morf_pen *pen, morf_coord x, morf_coord y)
{
    morf_point point = {morf__coord_add(pen->origin.x, x), morf__coord_add(pen->origin.y, y)};
    return point;
}

/* The upright rectangle around four points. */
void morf__bounds(const morf_point corners[4], morf_point *low, morf_point *high);

/* The parts of a look as they go into a record. Each is cheap where the look has its default. */
MORF__INLINE morf_color morf__color_as_drawn(const morf_look *look)
{
    morf_color color = look->color;
    if (look->level != MORF_FULL_LEVEL) {
        color.r = morf__lit(color.r, look->level);
        color.g = morf__lit(color.g, look->level);
        color.b = morf__lit(color.b, look->level);
    }
    if (look->opacity != MORF_OPAQUE)
        color.a = morf__faded(color.a, look->opacity);
    return color;
}

/* The same, where flash counts more than speed. */
morf_color morf__final_color(const morf_look *look);

MORF__INLINE uint8_t morf__final_blend(const morf_look *look)
{
    bool fades = look->opacity < MORF_OPAQUE && look->blend == MORF_BLEND_OFF;
    return fades ? MORF_BLEND_NORMAL : look->blend;
}

MORF__INLINE uint8_t morf__final_fix(const morf_look *look, uint8_t final_blend)
{
    return (final_blend >> 4 & 3) == MORF_FIX ? look->fix : 0;
}

MORF__INLINE const morf_color *morf__final_palette(const morf_look *look)
{
    const morf_texture *own = look->texture, *other = look->palette;
    bool swaps = other && morf_image_format(other->image) == morf_image_format(own->image);
    return swaps ? other->palette : own->palette;
}

MORF__INLINE uint8_t morf__texture_flags(const morf_look *look)
{
    bool whole =
        (look->u | look->v | (look->u_size ^ MORF_FIXED(1)) | (look->v_size ^ MORF_FIXED(1))) == 0;
    return (look->linear ? MORF_PRIM_LINEAR : 0) | (whole ? 0 : MORF_PRIM_PART);
}

/* The two ends, in 1/16 texel, of a part of a texture that is so many texels long. */
MORF__INLINE void morf__texel_edges(int32_t edges[2], uint32_t texels, morf_fixed start,
                                    morf_fixed size)
{
    int32_t length = 16 * (int32_t)texels;
    int64_t from = morf__mul(start, length) + MORF_FIXED(1) / 2;
    edges[0] = (int32_t)(from >> MORF_FIXED_BITS);
    edges[1] = size == MORF_FIXED(1)
                   ? edges[0] + length
                   : (int32_t)((from + morf__mul(size, length)) >> MORF_FIXED_BITS);
}

/* A bit for each x % 16 at which a side, of this length in 1/16 pixel and from u0 to u1, cannot
 * start without some pixel's sample lying exactly between two texels. */
uint32_t morf__tie_places(int32_t length, int32_t u0, int32_t u1);

/* These move the edges of a textured record a little, to where that does not happen. A quad is left
 * alone unless its sides are level and plumb. */
void morf__untie_side(uint16_t *x0, uint16_t *x1, int32_t u0, int32_t u1);
void morf__untie_sprite(morf_prim *sprite);
void morf__untie_quad(morf_prim pair[2]);

/* A point or a line takes the pixel nearest to it, so it reaches this much further than an area. */
#define MORF__LINE_MARGIN 16

/* Whether a scissor hides all that lies within `margin` of two corners, given as x, y, x, y in a
 * primitive's units. */
MORF__INLINE bool morf__scissor_hides(const morf_area *scissor, const int32_t xy[4], int32_t margin)
{
    int32_t left = MORF_PRIM_ORIGIN + scissor->x0 * 16 - margin,
            right = MORF_PRIM_ORIGIN + (scissor->x1 - 1) * 16 + margin;
    int32_t top = MORF_PRIM_ORIGIN + scissor->y0 * 16 - margin,
            bottom = MORF_PRIM_ORIGIN + (scissor->y1 - 1) * 16 + margin;
    return (xy[1] <= top && xy[3] <= top) || (xy[1] > bottom && xy[3] > bottom) ||
           (xy[0] <= left && xy[2] <= left) || (xy[0] > right && xy[2] > right);
}

/* The same for the pen's scissor, if it has one; and for the two records of a quad. */
bool morf__is_hidden(const morf_pen *pen, const int32_t xy[4], int32_t margin);
bool morf__scissor_hides_quad(const morf_area *scissor, const morf_prim pair[2]);

/* Places on screen and in a texture come in pairs: x, y, x, y. */
enum { MORF__ACROSS, MORF__DOWN, MORF__AXES };

/* Adds an untextured record in the pen's look. Its x and y must be in range. */
morf_prim *morf__put_record(morf_pen *pen, enum morf_prim_kind kind, const int32_t xy[4]);

/* Gives a record the look's texture. */
void morf__put_texture(const morf_look *look, morf_prim *prim, const int32_t uv[4]);

/* Shows the watcher some corners. */
void morf__show(morf_pen *pen, enum morf_figure figure, const morf_point *corners, size_t count);

/* How one axis of a shape lies in its image, in 1/16 texel. */
typedef struct morf__texels {
    int32_t edges[2];
    int32_t low, high; /* nothing shows beyond these: the sides where the image was trimmed */
} morf__texels;

typedef struct morf__mapping {
    morf__texels axes[MORF__AXES];
} morf__mapping;

/* The mapping that the look asks for, or NULL if it is solid. */
const morf__mapping *morf__map(morf__mapping *mapping, const morf_look *look);

/* Gives u0, v0, u1 and v1, and says whether a record can hold them as they are. */
static inline bool morf__fits_record(const morf__mapping *mapping, int32_t uv[4])
{
    const morf__texels *u = &mapping->axes[MORF__ACROSS], *v = &mapping->axes[MORF__DOWN];
    uv[0] = u->edges[0];
    uv[1] = v->edges[0];
    uv[2] = u->edges[1];
    uv[3] = v->edges[1];
    return (uint32_t)(uv[0] | uv[1] | uv[2] | uv[3]) <= MORF__UV_MAX && uv[0] <= u->high &&
           uv[2] <= u->high && uv[1] <= v->high && uv[3] <= v->high;
}

/* An axis has up to three pieces: before what u can hold, within it, and after it. */
#define MORF__PIECES 3
typedef struct morf__piece {
    uint32_t ends[2], length; /* in steps from the first edge of the whole, which has `length` */
    int32_t start, step;      /* u is start + step * steps */
} morf__piece;

/* False if the axis lacks this piece. */
bool morf__piece_of(morf__piece *piece, const morf__texels *texels, int index);

static inline int32_t morf__piece_texel(const morf__piece *piece, uint32_t steps)
{
    return piece->start + piece->step * (int32_t)steps;
}

/* Rectangles in a primitive's units, for a pen that is drawing. With no mapping they are solid. */
void morf__draw_fill(morf_pen *pen, const int32_t xy[4]);
void morf__draw_sprite(morf_pen *pen, const morf__mapping *mapping, const int32_t xy[4]);
void morf__draw_small_sprite(morf_pen *pen, const int32_t xy[4]);

/* Gives u0, v0, u1 and v1 for all of the look's texture. */
void morf__map_whole(const morf_look *look, int32_t uv[4]);

/* These draw, or show the watcher. The first is morf__put_rect with a mapping of its own. */
void morf__put_mapped(morf_pen *pen, const morf__mapping *mapping, const morf_coord rect[4]);
void morf__put_mapped_quad(morf_pen *pen, const morf__mapping *mapping,
                           const morf_point corners[4]);
void morf__strip_to_point(morf_pen *pen, morf_point to);
void morf__put_box_at(morf_pen *pen, const morf_point corners[4]);
/* A parallelogram, with corners in the watcher's order. */
void morf__put_quad_at(morf_pen *pen, const morf_point corners[4]);

/* Those of a rectangle that is turned about the pen's origin. */
void morf__spin_corners(morf_point corners[4], const morf_pen *pen, const morf_coord rect[4],
                        morf_angle angle);

/* One piece of a quad, and a corner of it in a primitive's units. */
typedef struct morf__tile {
    morf__piece across, down;
    bool textured;
} morf__tile;

typedef struct morf__tile_corner {
    morf_point at;
    int32_t u, v;
} morf__tile_corner;

/* 1 if the way from a by b to c turns clockwise, -1 if the other way, else 0. */
int morf__turning(morf_point a, morf_point b, morf_point c);

/* The point that is these parts of the way across and down a quad. */
morf_point morf__quad_point(const morf_point corners[4], uint32_t across, uint32_t width,
                            uint32_t down, uint32_t height);

/* Two records: the triangles (a, b, c) and (b, c, d). */
void morf__put_triangles(morf_pen *pen, bool textured, const morf__tile_corner *a,
                         const morf__tile_corner *b, const morf__tile_corner *c,
                         const morf__tile_corner *d);

/* Draws the part of a tile that is in range, given where its own corners are. */
void morf__draw_cut_tile(morf_pen *pen, const morf__tile *tile, const morf_point corners[4]);

#endif
