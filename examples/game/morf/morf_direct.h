/* Private: records written straight into a list, by a generated loop over many like objects.
 *
 * All of this is inlined, so that whatever a loop's look leaves at its default costs nothing. Each
 * morf__write function gives the very bytes that the matching morf__put function would, or
 * returns false, with nothing written, for an object that needs the pen: one that must be cut to
 * a primitive's range, say. Only what lies on no screen may be left out. x and y are the object's
 * origin, from the writer's own. */
#ifndef MORF_DIRECT_H
#define MORF_DIRECT_H

#include "morf_put.h"
#include "morf_tilt.h"

/* A primitive's x and y count in steps of 1/16 pixel. */
#define MORF__STEP_BITS (MORF_COORD_BITS - 4)
#define MORF__COORDS_PER_STEP (1 << MORF__STEP_BITS)

typedef struct morf__writer {
    morf_prim *next;
    uint32_t x, y; /* an origin, with all that morf__edge adds before it shifts */
    unsigned pass, priority;
    bool has_scissor;
    morf_area scissor;
} morf__writer;

MORF__INLINE bool morf__fills_list(const morf_pen *pen)
{
    return MORF__LIKELY(!pen->admit);
}

MORF__INLINE morf__writer morf__writer_of(const morf_pen *pen)
{
    enum { BIAS = (MORF_PRIM_ORIGIN - 8) * MORF__COORDS_PER_STEP + MORF__COORDS_PER_STEP / 2 };
    morf__writer writer;
    writer.next = pen->next;
    writer.x = writer.y = BIAS;
    writer.pass = pen->pass;
    writer.priority = pen->priority;
    writer.has_scissor = false;
    writer.scissor = pen->clip;
    return writer;
}

MORF__INLINE void morf__write_from(morf__writer *writer, morf_point origin)
{
    writer->x += (uint32_t)origin.x;
    writer->y += (uint32_t)origin.y;
}

/* Leaves out what the pen's scissor hides. */
MORF__INLINE void morf__write_within(morf__writer *writer, const morf_pen *pen)
{
    writer->has_scissor = morf__is_scissored(pen);
}

MORF__INLINE bool morf__writes_pri(const morf__writer *writer, unsigned pri)
{
    return (writer->pass >> pri & 1) != 0;
}

/* As morf__edge, but a place that is out of range gives more than MORF__XY_MAX. */
MORF__INLINE uint32_t morf__edge_step(uint32_t origin, morf_coord from_origin)
{
    return (origin + (uint32_t)from_origin) >> MORF__STEP_BITS;
}

/* The same as morf__spot. */
MORF__INLINE uint32_t morf__spot_step(uint32_t origin, morf_coord from_origin)
{
    return morf__edge_step(origin + 8 * MORF__COORDS_PER_STEP, from_origin);
}

MORF__INLINE bool morf__skips(const morf__writer *writer, uint32_t x0, uint32_t y0, uint32_t x1,
                              uint32_t y1, int32_t margin)
{
    const int32_t xy[4] = {(int32_t)x0, (int32_t)y0, (int32_t)x1, (int32_t)y1};
    return writer->has_scissor && morf__scissor_hides(&writer->scissor, xy, margin);
}

/* Adds a record with no texture. `first` and `second` are each an x and a y in one word. */
MORF__INLINE morf_prim *morf__write_record(morf__writer *writer, const morf_look *look,
                                           unsigned kind, unsigned flags, uint32_t first,
                                           uint32_t second)
{
    morf_prim *prim = writer->next++;
    uint8_t blend = morf__final_blend(look);
    uint32_t head = kind | (writer->priority | flags) << 8 | (uint32_t)blend << 16 |
                    (uint32_t)morf__final_fix(look, blend) << 24;
    morf__store32(&prim->kind, morf__little32(head));
    prim->color = morf__color_as_drawn(look);
    morf__store32(&prim->x0, first);
    morf__store32(&prim->x1, second);
    prim->with.uv.u0 = prim->with.uv.v0 = prim->with.uv.u1 = prim->with.uv.v1 = 0;
    prim->image = NULL;
    prim->palette = NULL;
    return prim;
}

/* Gives u0, v0, u1 and v1 in a texture that is not trimmed; false if a record cannot hold them. */
MORF__INLINE bool morf__write_uv(const morf_look *look, int32_t uv[4])
{
    int32_t across[2], down[2];
    uv[0] = uv[1] = uv[2] = uv[3] = 0;
    if (!look->texture)
        return true;
    morf__texel_edges(across, look->texture->width, look->u, look->u_size);
    morf__texel_edges(down, look->texture->height, look->v, look->v_size);
    uv[0] = look->flip & MORF_FLIP_X ? across[1] : across[0];
    uv[1] = look->flip & MORF_FLIP_Y ? down[1] : down[0];
    uv[2] = look->flip & MORF_FLIP_X ? across[0] : across[1];
    uv[3] = look->flip & MORF_FLIP_Y ? down[0] : down[1];
    return (uint32_t)(across[0] | across[1] | down[0] | down[1]) <= MORF__UV_MAX;
}

MORF__INLINE morf_prim *morf__write_textured(morf__writer *writer, const morf_look *look,
                                             unsigned kind, uint32_t first, uint32_t second,
                                             int32_t u0, int32_t v0, int32_t u1, int32_t v1)
{
    unsigned flags = look->texture ? morf__texture_flags(look) : 0;
    morf_prim *prim = morf__write_record(writer, look, kind, flags, first, second);
    if (look->texture) {
        prim->with.uv.u0 = (uint16_t)u0;
        prim->with.uv.v0 = (uint16_t)v0;
        prim->with.uv.u1 = (uint16_t)u1;
        prim->with.uv.v1 = (uint16_t)v1;
        prim->image = look->texture->image;
        prim->palette = morf__final_palette(look);
    }
    return prim;
}

MORF__INLINE bool morf__write_steps(morf__writer *writer, const morf_look *look, uint32_t x0,
                                    uint32_t y0, uint32_t x1, uint32_t y1)
{
    int32_t uv[4];
    if (MORF__UNLIKELY((x0 | y0 | x1 | y1) > MORF__XY_MAX || !morf__write_uv(look, uv)))
        return false;
    if (morf__skips(writer, x0, y0, x1, y1, 0))
        return true;
    morf_prim *prim =
        morf__write_textured(writer, look, MORF_PRIM_SPRITE, morf__word_of_halves(x0, y0),
                             morf__word_of_halves(x1, y1), uv[0], uv[1], uv[2], uv[3]);
    if (look->texture && !look->linear)
        morf__untie_sprite(prim);
    return true;
}

MORF__INLINE bool morf__write_rect(morf__writer *writer, const morf_look *look, morf_coord x,
                                   morf_coord y, morf_coord left, morf_coord top, morf_coord right,
                                   morf_coord bottom)
{
    uint32_t across = writer->x + (uint32_t)x, down = writer->y + (uint32_t)y;
    return morf__write_steps(writer, look, morf__edge_step(across, left),
                             morf__edge_step(down, top), morf__edge_step(across, right),
                             morf__edge_step(down, bottom));
}

/* In pixels. What is no larger than this either lies within a primitive's range, or on no
 * screen. */
#define MORF__PLAIN_SIDE_MAX 1022

/* Whether a top left corner, of something that small, is too far out for any of it to show. */
MORF__INLINE bool morf__is_far(const morf__writer *writer, morf_coord x, morf_coord y)
{
    enum { FIRST = MORF__COORDS_PER_STEP, END = (MORF__XY_END + 1) * MORF__COORDS_PER_STEP };
    return writer->x + (uint32_t)x - FIRST >= END - FIRST ||
           writer->y + (uint32_t)y - FIRST >= END - FIRST;
}

/* What the compiler knows of a side's morf__tie_places. Without this bit they are just those, and
 * moving the side back one step avoids them; with it they are only somewhere among those. */
#define MORF__TIES_AMONG 0x10000
#define MORF__TIES_UNKNOWN (MORF__TIES_AMONG | 0xFFFF)

/* `place` is *x0 % 16. */
MORF__INLINE void morf__untie_known(uint16_t *x0, uint16_t *x1, uint32_t place, uint32_t ties,
                                    int32_t u0, int32_t u1)
{
    if (MORF__LIKELY((ties >> place & 1) == 0))
        return;
    if (ties & MORF__TIES_AMONG) {
        morf__untie_side(x0, x1, u0, u1);
    } else {
        --*x0;
        --*x1;
    }
}

/* As morf__write_rect, but faster, for a rectangle that starts at the origin, is not morf__is_far,
 * and whose sides are whole steps up to MORF__PLAIN_SIDE_MAX. */
MORF__INLINE bool morf__write_sprite(morf__writer *writer, const morf_look *look, morf_coord x,
                                     morf_coord y, morf_coord width, morf_coord height,
                                     uint32_t ties_across, uint32_t ties_down)
{
    uint32_t left = morf__edge_step(writer->x, x), top = morf__edge_step(writer->y, y);
    uint32_t wide = (uint32_t)width >> MORF__STEP_BITS, high = (uint32_t)height >> MORF__STEP_BITS;
    int32_t uv[4];
    if (MORF__UNLIKELY(!morf__write_uv(look, uv)))
        return false;
    if (morf__skips(writer, left, top, left + wide, top + high, 0))
        return true;
    uint32_t corner = morf__word_of_halves(left, top);
    bool unties = look->texture && !look->linear, at_zero = ties_across == 1 && ties_down == 1;
    /* Taking 1 from a multiple of 16, and only from that, changes bit 4. */
    if (unties && at_zero)
        corner -= (((corner - 0x10001) ^ corner) & 0x100010) >> 4;
    morf_prim *prim =
        morf__write_textured(writer, look, MORF_PRIM_SPRITE, corner,
                             corner + morf__word_of_halves(wide, high), uv[0], uv[1], uv[2], uv[3]);
    if (unties && !at_zero) {
        morf__untie_known(&prim->x0, &prim->x1, left % 16, ties_across, uv[0], uv[2]);
        morf__untie_known(&prim->y0, &prim->y1, top % 16, ties_down, uv[1], uv[3]);
    }
    return true;
}

/* A parallelogram, with its corners from the writer's origin, and too thick for rounding to
 * fold. */
MORF__INLINE bool morf__write_quad(morf__writer *writer, const morf_look *look, uint32_t x,
                                   uint32_t y, morf_point a, morf_point b, morf_point c,
                                   morf_point d)
{
    uint32_t ax = morf__edge_step(x, a.x), ay = morf__edge_step(y, a.y);
    uint32_t cx = morf__edge_step(x, c.x), cy = morf__edge_step(y, c.y);
    if (MORF__UNLIKELY(a.y == b.y) && c.y == d.y && b.x == c.x && d.x == a.x)
        return morf__write_steps(writer, look, ax, ay, cx, cy);
    uint32_t bx = morf__edge_step(x, b.x), by = morf__edge_step(y, b.y);
    uint32_t dx = morf__edge_step(x, d.x), dy = morf__edge_step(y, d.y);
    int32_t uv[4];
    bool may_tie = look->texture && !look->linear && (ax == bx || ay == by);
    if (MORF__UNLIKELY((ax | ay | bx | by | cx | cy | dx | dy) > MORF__XY_MAX ||
                       !morf__write_uv(look, uv)))
        return false;
    morf_prim *pair =
        morf__write_textured(writer, look, MORF_PRIM_QUAD, morf__word_of_halves(ax, ay),
                             morf__word_of_halves(bx, by), uv[0], uv[1], uv[2], uv[1]);
    morf__write_textured(writer, look, MORF_PRIM_REST, morf__word_of_halves(dx, dy),
                         morf__word_of_halves(cx, cy), uv[0], uv[3], uv[2], uv[3]);
    const morf_area scissor = writer->scissor;
    if (writer->has_scissor && morf__scissor_hides_quad(&scissor, pair))
        writer->next = pair;
    else if (MORF__UNLIKELY(may_tie))
        morf__untie_quad(pair);
    return true;
}

/* Whether a length is from `least` up to `most`, either way. */
MORF__INLINE bool morf__is_between(int32_t from, int32_t to, uint32_t least, uint32_t most)
{
    return morf__distance(from, to) - least <= most - least;
}

MORF__INLINE morf_point morf__turned(morf_coord x, morf_coord y, int32_t sine, int32_t cosine)
{
    morf_point point;
    point.x = (morf_coord)morf__unit_round(morf__mul(x, cosine) - morf__mul(y, sine));
    point.y = (morf_coord)morf__unit_round(morf__mul(x, sine) + morf__mul(y, cosine));
    return point;
}

MORF__INLINE bool morf__write_spin(morf__writer *writer, const morf_look *look, morf_coord x,
                                   morf_coord y, morf_coord left, morf_coord top, morf_coord right,
                                   morf_coord bottom, morf_angle angle)
{
    const uint32_t thin = MORF_PIXELS(1) / 2, far = MORF_PIXELS(65536);
    if (!morf__is_between(left, right, thin, far) || !morf__is_between(top, bottom, thin, far) ||
        !morf__is_between(0, left, 0, far) || !morf__is_between(0, top, 0, far))
        return false;
    int32_t sine, cosine;
    morf__sin_and_cos(angle, &sine, &cosine);
    return morf__write_quad(
        writer, look, writer->x + (uint32_t)x, writer->y + (uint32_t)y,
        morf__turned(left, top, sine, cosine), morf__turned(right, top, sine, cosine),
        morf__turned(right, bottom, sine, cosine), morf__turned(left, bottom, sine, cosine));
}

MORF__INLINE morf_point morf__plane_point(const morf__plane *plane, int64_t x, int64_t y,
                                          morf_fixed across, morf_fixed down)
{
    morf_point point;
    point.x = (morf_coord)morf__unit_round(x + morf__mul(plane->x_step.x, across) +
                                           morf__mul(plane->y_step.x, down));
    point.y = (morf_coord)morf__unit_round(y + morf__mul(plane->x_step.y, across) +
                                           morf__mul(plane->y_step.y, down));
    return point;
}

/* A rectangle at a point of a plane, all in the script's units. */
MORF__INLINE bool morf__write_rect_in(morf__writer *writer, const morf_look *look,
                                      const morf__plane *plane, morf_fixed x, morf_fixed y,
                                      morf_fixed z, morf_fixed left, morf_fixed top,
                                      morf_fixed right, morf_fixed bottom)
{
    const uint32_t thin = MORF_FIXED(2);
    if (morf__distance(left, right) < thin || morf__distance(top, bottom) < thin)
        return false;
    int64_t at_x = plane->x + morf__mul(plane->x_step.x, x) + morf__mul(plane->y_step.x, y) +
                   morf__mul(plane->z_step.x, z);
    int64_t at_y = plane->y + morf__mul(plane->x_step.y, x) + morf__mul(plane->y_step.y, y) +
                   morf__mul(plane->z_step.y, z);
    return morf__write_quad(writer, look, writer->x, writer->y,
                            morf__plane_point(plane, at_x, at_y, left, top),
                            morf__plane_point(plane, at_x, at_y, right, top),
                            morf__plane_point(plane, at_x, at_y, right, bottom),
                            morf__plane_point(plane, at_x, at_y, left, bottom));
}

MORF__INLINE bool morf__write_point(morf__writer *writer, const morf_look *look, morf_coord x,
                                    morf_coord y)
{
    uint32_t x0 = morf__spot_step(writer->x, x), y0 = morf__spot_step(writer->y, y);
    if ((x0 | y0) <= MORF__XY_MAX && !morf__skips(writer, x0, y0, x0, y0, MORF__LINE_MARGIN))
        morf__write_record(writer, look, MORF_PRIM_POINT, 0, morf__word_of_halves(x0, y0), 0);
    return true;
}

MORF__INLINE bool morf__write_line(morf__writer *writer, morf_look *look, morf_coord x,
                                   morf_coord y, morf_coord across, morf_coord down,
                                   morf_color end_color)
{
    uint32_t x0 = morf__spot_step(writer->x, x), y0 = morf__spot_step(writer->y, y);
    uint32_t x1 = morf__spot_step(writer->x + (uint32_t)x, across);
    uint32_t y1 = morf__spot_step(writer->y + (uint32_t)y, down);
    if (MORF__UNLIKELY((x0 | y0 | x1 | y1) > MORF__XY_MAX))
        return false;
    if (morf__skips(writer, x0, y0, x1, y1, MORF__LINE_MARGIN))
        return true;
    morf_prim *prim =
        morf__write_record(writer, look, MORF_PRIM_LINE, 0, morf__word_of_halves(x0, y0),
                           morf__word_of_halves(x1, y1));
    look->color = end_color;
    prim->with.end_color = morf__color_as_drawn(look);
    return true;
}

MORF__INLINE void morf__write_side(morf__writer *writer, const morf_look *look, uint32_t x0,
                                   uint32_t y0, uint32_t x1, uint32_t y1)
{
    if (!morf__skips(writer, x0, y0, x1, y1, 0))
        morf__write_record(writer, look, MORF_PRIM_SPRITE, 0, morf__word_of_halves(x0, y0),
                           morf__word_of_halves(x1, y1));
}

/* The edge before the pixel that a place names. */
MORF__INLINE uint32_t morf__pixel_step(uint32_t origin, morf_coord from_origin)
{
    return (morf__edge_step(origin + 16 * MORF__COORDS_PER_STEP, from_origin) & ~15U) - 8;
}

MORF__INLINE bool morf__write_box(morf__writer *writer, const morf_look *look, morf_coord x,
                                  morf_coord y, morf_coord across, morf_coord down)
{
    uint32_t left = morf__pixel_step(writer->x + (uint32_t)x, across < 0 ? across : 0);
    uint32_t right = morf__pixel_step(writer->x + (uint32_t)x, across < 0 ? 0 : across);
    uint32_t top = morf__pixel_step(writer->y + (uint32_t)y, down < 0 ? down : 0);
    uint32_t bottom = morf__pixel_step(writer->y + (uint32_t)y, down < 0 ? 0 : down);
    if (MORF__UNLIKELY((left | top | (right + 16) | (bottom + 16)) > MORF__XY_MAX))
        return false;
    if (right - left <= 16 || bottom - top <= 16) {
        morf__write_side(writer, look, left, top, right + 16, bottom + 16);
        return true;
    }
    morf__write_side(writer, look, left, top, right + 16, top + 16);
    morf__write_side(writer, look, left, top + 16, left + 16, bottom);
    morf__write_side(writer, look, right, top + 16, right + 16, bottom);
    morf__write_side(writer, look, left, bottom, right + 16, bottom + 16);
    return true;
}

#endif
