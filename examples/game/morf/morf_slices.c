/* Each axis is cut into strips, and each crossing of two strips is drawn as a rectangle of its own.
 * Neighbours get their corners from the same sums, so they meet exactly. */
#include "morf_slices.h"

#include "morf_mosaic.h"
#include "morf_put.h"

#define WAY_BITS 30
#define WHOLE_WAY ((int32_t)1 << WAY_BITS)
#define TEXEL_SHIFT (MORF_FIXED_BITS - 4) /* from a morf_fixed to 1/16 texel */
#define PANE_LENGTH ((int32_t)16 * MORF__PANE_STEP)

/* Beyond this, a mosaic's `uv` and `uvsize` would overflow in 1/16 texel. */
#define FARTHEST_PART MORF_FIXED(8000)

struct cut {
    int32_t way;   /* along the rectangle, from 0 to WHOLE_WAY */
    int32_t texel; /* in 1/16 */
};

struct axis {
    struct cut cuts[MORF__PANES_MAX + 3]; /* the two ends, two margins and the joins */
    int count, panes;
};

typedef void part_drawer(morf_pen *pen, const morf__mapping *mapping, const morf_point corners[4]);

/* Panes join in the middle of the texel that they share, where the filter needs no other. */
static int32_t join_before(int pane)
{
    return pane * PANE_LENGTH + 8;
}

/* Adds a cut, after those for any joins on the way to it. */
static void cut_at(struct axis *axis, int32_t way, int32_t texel)
{
    struct cut from = axis->cuts[axis->count - 1];
    bool rises = from.texel < texel;
    for (int i = 1; i < axis->panes; i++) {
        int32_t join = join_before(rises ? i : axis->panes - i);
        if (join <= morf__lesser(from.texel, texel) || join >= morf__greater(from.texel, texel))
            continue;
        axis->cuts[axis->count].texel = join;
        axis->cuts[axis->count++].way = morf__partway(
            from.way, way, morf__distance(from.texel, join), morf__distance(from.texel, texel));
    }
    axis->cuts[axis->count].texel = texel;
    axis->cuts[axis->count++].way = way;
}

static uint32_t in_sixteenths(morf_fixed margin)
{
    return (uint32_t)morf__clamp(margin >> TEXEL_SHIFT, 0, 16 * MORF__TEXTURE_MAX);
}

/* Gives whether the axis has a margin. */
static bool cut_margins(struct axis *axis, const morf__slices *slices, int index, bool flipped,
                        const int32_t edges[2])
{
    uint32_t first = in_sixteenths(index == MORF__DOWN ? slices->top : slices->left);
    uint32_t last = in_sixteenths(index == MORF__DOWN ? slices->bottom : slices->right);
    uint32_t near = flipped ? last : first, far = flipped ? first : last;
    uint32_t texels = morf__distance(edges[0], edges[1]);
    if (near + far > texels) {
        near = (uint32_t)morf__partway(0, (int32_t)texels, near, near + far);
        far = texels - near;
    }
    if (near + far == 0)
        return false;
    /* A rectangle that is too short is shared out as if it just held the margins. */
    uint32_t length = morf__distance(0, index == MORF__DOWN ? slices->height : slices->width);
    uint32_t least = (near + far) << TEXEL_SHIFT;
    length = length < least ? least : length > INT32_MAX ? INT32_MAX : length;
    int32_t step = edges[0] < edges[1] ? 1 : -1;
    cut_at(axis, morf__partway(0, WHOLE_WAY, near << TEXEL_SHIFT, length),
           edges[0] + step * (int32_t)near);
    cut_at(axis, morf__partway(0, WHOLE_WAY, length - (far << TEXEL_SHIFT), length),
           edges[1] - step * (int32_t)far);
    return true;
}

/* Gives the pane of the strip that starts at a cut, and the strip's place in that pane. */
static int map_strip(morf__texels *texels, const struct axis *axis, const struct cut *cut)
{
    int pane = 0;
    while (pane + 1 < axis->panes &&
           join_before(pane + 1) <= morf__lesser(cut[0].texel, cut[1].texel))
        pane++;
    texels->edges[0] = cut[0].texel - pane * PANE_LENGTH;
    texels->edges[1] = cut[1].texel - pane * PANE_LENGTH;
    return pane;
}

static morf_coord along(morf_coord from, morf_coord to, int32_t way)
{
    int64_t sum = morf__mul(from, WHOLE_WAY - way) + morf__mul(to, way);
    return (morf_coord)((sum + WHOLE_WAY / 2) >> WAY_BITS);
}

static morf_point point_at(const morf_point corners[4], int32_t across, int32_t down)
{
    morf_point point = {along(along(corners[0].x, corners[1].x, across),
                              along(corners[3].x, corners[2].x, across), down),
                        along(along(corners[0].y, corners[1].y, across),
                              along(corners[3].y, corners[2].y, across), down)};
    return point;
}

/* All of the look's part, as if the texture were one image. */
static void map_whole(morf__mapping *mapping, struct axis axes[MORF__AXES], morf_look look)
{
    const morf_texture *texture = look.texture;
    bool is_mosaic = morf__is_mosaic(texture->width, texture->height);
    if (is_mosaic) {
        look.u = morf__clamp(look.u, -FARTHEST_PART, FARTHEST_PART);
        look.v = morf__clamp(look.v, -FARTHEST_PART, FARTHEST_PART);
        look.u_size = morf__clamp(look.u_size, -FARTHEST_PART, FARTHEST_PART);
        look.v_size = morf__clamp(look.v_size, -FARTHEST_PART, FARTHEST_PART);
    }
    morf__map(mapping, &look);
    for (int i = 0; i < MORF__AXES; i++) {
        axes[i].panes = is_mosaic ? (int)morf__pane_count(i ? texture->height : texture->width) : 1;
        if (is_mosaic)
            mapping->axes[i].high = INT32_MAX;
    }
}

static void draw_parts(morf_pen *pen, morf__mapping *mapping, const struct axis axes[MORF__AXES],
                       const morf_point corners[4], part_drawer *draw)
{
    const struct axis *across = &axes[MORF__ACROSS], *down = &axes[MORF__DOWN];
    const morf_texture *whole = pen->look.texture;
    morf_texture pane = *whole;
    pen->look.texture = &pane;
    for (const struct cut *y = down->cuts; y + 1 < down->cuts + down->count; y++) {
        int row = map_strip(&mapping->axes[MORF__DOWN], down, y);
        for (const struct cut *x = across->cuts; x + 1 < across->cuts + across->count; x++) {
            if (x[0].way == x[1].way || y[0].way == y[1].way)
                continue;
            int column = map_strip(&mapping->axes[MORF__ACROSS], across, x);
            pane.image = whole->image;
            for (int before = row * across->panes + column; before > 0; before--)
                pane.image += morf__image_size(pane.image);
            morf_point part[4];
            for (int i = 0; i < 4; i++)
                part[i] = point_at(corners, x[i == 1 || i == 2].way, y[i >= 2].way);
            draw(pen, mapping, part);
        }
    }
    pen->look.texture = whole;
}

static void put_parts(morf_pen *pen, const morf__slices *slices, const morf_point corners[4],
                      part_drawer *draw)
{
    if (pen->watcher) {
        pen->show(pen, MORF_FIGURE_AREA, corners, 4);
        return;
    }
    if (!pen->look.texture) {
        draw(pen, NULL, corners);
        return;
    }
    morf__mapping mapping;
    struct axis axes[MORF__AXES];
    bool has_margins = false;
    map_whole(&mapping, axes, pen->look);
    for (int i = 0; i < MORF__AXES; i++) {
        const int32_t *edges = mapping.axes[i].edges;
        axes[i].cuts[0].way = 0;
        axes[i].cuts[0].texel = edges[0];
        axes[i].count = 1;
        if (slices && cut_margins(&axes[i], slices, i, (pen->look.flip >> i & 1) != 0, edges))
            has_margins = true;
        cut_at(&axes[i], WHOLE_WAY, edges[1]);
    }
    morf_prim *prim = pen->next;
    draw_parts(pen, &mapping, axes, corners, draw);
    for (; has_margins && prim < pen->next; prim++)
        prim->flags |= MORF_PRIM_PART;
}

static void draw_upright(morf_pen *pen, const morf__mapping *mapping, const morf_point corners[4])
{
    const int32_t xy[4] = {morf__edge(corners[0].x), morf__edge(corners[0].y),
                           morf__edge(corners[2].x), morf__edge(corners[2].y)};
    morf__draw_sprite(pen, mapping, xy);
}

void morf__put_sliced_rect(morf_pen *pen, const morf__slices *slices, morf_coord x0, morf_coord y0,
                           morf_coord x1, morf_coord y1)
{
    morf_point first = morf__from_origin(pen, x0, y0), last = morf__from_origin(pen, x1, y1);
    const morf_point corners[4] = {
        {first.x, first.y}, {last.x, first.y}, {last.x, last.y}, {first.x, last.y}};
    put_parts(pen, slices, corners, draw_upright);
}

void morf__put_sliced_spin(morf_pen *pen, const morf__slices *slices, morf_coord x0, morf_coord y0,
                           morf_coord x1, morf_coord y1, morf_angle angle)
{
    morf_point corners[4];
    morf__spin_corners(corners, pen, (morf_coord[]){x0, y0, x1, y1}, angle);
    put_parts(pen, slices, corners, morf__put_mapped_quad);
}

void morf__put_sliced_rect_in(morf_pen *pen, const morf__slices *slices, const morf__space *space,
                              morf_fixed x0, morf_fixed y0, morf_fixed x1, morf_fixed y1)
{
    morf_point corners[4];
    morf__space_corners(corners, space, x0, y0, x1, y1);
    put_parts(pen, slices, corners, morf__put_mapped_quad);
}
