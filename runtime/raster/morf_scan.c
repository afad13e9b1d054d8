/* Coverage and interpolation: which pixels a shape has, and where in the texture each one lies. */
#include "morf_paint.h"

#if defined(__arm__) && !defined(__ARM_FEATURE_IDIV)
#define HAS_DIVIDE 0
#else
#define HAS_DIVIDE 1
#endif

/* The sides of a triangle's part, and the change of u and v from a row to the next. */
struct morf__outline {
    const morf_surface *surface;
    morf__ramp left, right;
    morf__ratio u_down, v_down;
    int32_t x, y; /* the pixel at which the patch stands */
    bool textured;
};

/* Rounds down. */
static void divide(morf__ratio *ratio, uint32_t divisor, int64_t dividend)
{
    /* The floor of -n / d is ~((n - 1) / d), and n - 1 is ~-n. */
    uint64_t rest = (uint64_t)(dividend < 0 ? ~dividend : dividend);
    uint32_t whole = 0;
    if (HAS_DIVIDE && rest >> 32 == 0) {
        whole = (uint32_t)rest / divisor;
    } else {
        uint64_t part = divisor;
        while (part <= rest >> 1)
            part <<= 1;
        for (; part >= divisor; part >>= 1) {
            whole <<= 1;
            if (rest >= part) {
                rest -= part;
                whole++;
            }
        }
    }
    ratio->whole = dividend < 0 ? ~whole : whole;
    ratio->rest = (uint32_t)dividend - ratio->whole * divisor;
}

/* Starts from + (to - from) * distance / length, with a distance that grows by a pixel a step. */
static void start_ramp(morf__ramp *ramp, int32_t from, int32_t to, int32_t distance, int32_t length)
{
    int32_t rise = length < 0 ? from - to : to - from;
    ramp->divisor = (uint32_t)(length < 0 ? -length : length);
    divide(&ramp->at, ramp->divisor, morf__mul(rise, distance));
    divide(&ramp->step, ramp->divisor, rise * 16);
    ramp->at.whole += (uint32_t)from;
}

MORF__HOT uint8_t *pixel_at(const morf_surface *surface, int32_t x, int32_t y)
{
    return (uint8_t *)surface->pixels + (y - surface->y) * surface->stride +
           (x - surface->x) * surface->pixel_size;
}

/* `corners` gives the texture's place, and is needed only with a textured brush. */
static void paint_rectangle(const morf_surface *surface, const morf__brush *brush, int32_t x0,
                            int32_t y0, int32_t x1, int32_t y1, const morf__vertex *corners)
{
    morf__patch patch;
    x0 = morf__greater(x0, surface->x);
    y0 = morf__greater(y0, surface->y);
    patch.width = (int)(morf__lesser(x1, surface->x + surface->width) - x0);
    patch.height = (int)(morf__lesser(y1, surface->y + surface->height) - y0);
    if (patch.width <= 0 || patch.height <= 0)
        return;
    patch.pixels = pixel_at(surface, x0, y0);
    patch.stride = surface->stride;
    patch.swapped = surface->swapped;
    patch.outline = NULL;
    if (corners && brush->image) {
        const morf__vertex *a = &corners[0], *b = &corners[1];
        start_ramp(&patch.u, a->u, b->u, x0 * 16 - a->x, b->x - a->x);
        start_ramp(&patch.v, a->v, b->v, y0 * 16 - a->y, b->y - a->y);
    }
    surface->paint(brush, &patch);
}

void morf__scan_block(const morf_surface *surface, const morf__brush *brush, int32_t x0, int32_t y0,
                      int32_t x1, int32_t y1)
{
    paint_rectangle(surface, brush, x0, y0, x1, y1, NULL);
}

void morf__scan_sprite(const morf_surface *surface, const morf__brush *brush,
                       const morf__vertex corners[2])
{
    int32_t x0 = morf__first_pixel(corners[0].x), y0 = morf__first_pixel(corners[0].y);
    int32_t x1 = morf__first_pixel(corners[1].x), y1 = morf__first_pixel(corners[1].y);
    paint_rectangle(surface, brush, morf__lesser(x0, x1), morf__lesser(y0, y1),
                    morf__greater(x0, x1), morf__greater(y0, y1), corners);
}

void morf__scan_point(const morf_surface *surface, const morf__brush *brush, const morf__vertex *at)
{
    int32_t x = morf__nearest_pixel(at->x), y = morf__nearest_pixel(at->y);
    morf__scan_block(surface, brush, x, y, x + 1, y + 1);
}

/* The pixel along the major axis at which a line starts or stops: the next one if the end lies
 * beyond the diamond inside its own. */
static int32_t line_end(int32_t major, int32_t minor, int32_t direction)
{
    int32_t ahead = (((major + 8) & 15) - 8) * direction, aside = ((minor + 8) & 15) - 8;
    bool has_left = ahead > 0 && (aside < 0 ? ahead - aside > 8 : ahead + aside >= 8);
    return morf__nearest_pixel(major) + (has_left ? direction : 0);
}

static morf__rgba next_shade(morf__ramp channels[4])
{
    morf__rgba color = 0;
    for (int i = 0; i < 4; i++)
        color |= (morf__rgba)morf__clamp(morf__ramp_next(&channels[i]), 0, 255) << i * 8;
    return color;
}

void morf__scan_line(const morf_surface *surface, morf__brush *brush, const morf__vertex ends[2],
                     morf__rgba end_color)
{
    const morf__vertex *a = &ends[0], *b = &ends[1];
    if (morf__nearest_pixel(morf__greater(a->y, b->y)) + 1 < surface->y ||
        morf__nearest_pixel(morf__lesser(a->y, b->y)) - 1 >= surface->y + surface->height)
        return;
    bool steep = morf__greater(b->x - a->x, a->x - b->x) < morf__greater(b->y - a->y, a->y - b->y);
    int32_t major0 = steep ? a->y : a->x, minor0 = steep ? a->x : a->y;
    int32_t major1 = steep ? b->y : b->x, minor1 = steep ? b->x : b->y;
    int32_t length = major1 - major0, direction = length < 0 ? -1 : 1;
    int32_t first = line_end(major0, minor0, direction), stop = line_end(major1, minor1, direction);

    /* No pixel is drawn twice, so the order is free: always go right or down. */
    int32_t low = steep ? surface->y : surface->x;
    int32_t high = low + (steep ? surface->height : surface->width);
    low = morf__greater(low, length < 0 ? stop + 1 : first);
    high = morf__lesser(high, length < 0 ? first + 1 : stop);
    if (length == 0 || low >= high)
        return;

    morf__ramp minor, channels[4];
    int32_t distance = low * 16 - major0;
    bool shaded = brush->color != end_color;
    start_ramp(&minor, minor0, minor1, distance, length);
    for (int i = 0; shaded && i < 4; i++)
        start_ramp(&channels[i], (int32_t)(brush->color >> i * 8 & 0xFF),
                   (int32_t)(end_color >> i * 8 & 0xFF), distance, length);

    for (int32_t next = low + 1; next <= high; next++) {
        int32_t at = morf__nearest_pixel(morf__ramp_next(&minor));
        if (shaded)
            brush->color = next_shade(channels);
        else if (next < high && morf__nearest_pixel((int32_t)minor.at.whole) == at)
            continue; /* a straight run of one colour is painted at once */
        if (steep)
            morf__scan_block(surface, brush, at, low, at + 1, next);
        else
            morf__scan_block(surface, brush, low, at, next, at + 1);
        low = next;
    }
}

/* The first pixel of the present row at or right of a side, which then goes down a row. */
MORF__HOT int32_t cross_side(morf__ramp *side, const morf_surface *surface)
{
    int32_t between = side->at.rest != 0;
    int32_t x = morf__first_pixel(morf__ramp_next(side) + between);
    return morf__clamp(x, surface->x, surface->x + surface->width);
}

MORF__HOT void step_back(morf__ramp *ramp)
{
    bool borrow = ramp->at.rest < ramp->step.rest;
    ramp->at.rest += (borrow ? ramp->divisor : 0) - ramp->step.rest;
    ramp->at.whole -= ramp->step.whole + borrow;
}

/* u and v walk along the left side, which costs less than a division for each row. */
void morf__outline_down(morf__patch *patch)
{
    struct morf__outline *outline = patch->outline;
    int32_t x = cross_side(&outline->left, outline->surface);
    patch->width = (int)(cross_side(&outline->right, outline->surface) - x);
    patch->pixels = pixel_at(outline->surface, x, ++outline->y);
    if (!outline->textured)
        return;
    morf__ratio_add(&patch->u.at, outline->u_down, patch->u.divisor);
    morf__ratio_add(&patch->v.at, outline->v_down, patch->v.divisor);
    for (; outline->x < x; outline->x++) {
        morf__ramp_next(&patch->u);
        morf__ramp_next(&patch->v);
    }
    for (; outline->x > x; outline->x--) {
        step_back(&patch->u);
        step_back(&patch->v);
    }
}

/* A triangle as its top corner and the ways from there to the other two. */
struct triangle {
    int32_t x1, y1, x2, y2;
    uint32_t area; /* doubled */
    bool clockwise;
};

/* The plane that is 0 at the top corner and rises by `rise1` and `rise2` to the others: its value
 * at (x, y) from that corner, and its steps to the right and down. */
static void start_plane(morf__ramp *ramp, morf__ratio *down, const struct triangle *triangle,
                        int32_t rise1, int32_t rise2, int32_t x, int32_t y)
{
    if (!triangle->clockwise) {
        rise1 = -rise1;
        rise2 = -rise2;
    }
    int32_t per_x = rise1 * triangle->y2 - rise2 * triangle->y1;
    int32_t per_y = rise2 * triangle->x1 - rise1 * triangle->x2;
    ramp->divisor = triangle->area;
    divide(&ramp->at, triangle->area, morf__mul(per_x, x) + morf__mul(per_y, y));
    divide(&ramp->step, triangle->area, morf__mul(per_x, 16));
    divide(down, triangle->area, morf__mul(per_y, 16));
}

static void start_side(morf__ramp *side, const morf__vertex *from, const morf__vertex *to,
                       int32_t y)
{
    start_ramp(side, from->x, to->x, y * 16 - from->y, to->y - from->y);
}

static void order_by_y(const morf__vertex **upper, const morf__vertex **lower)
{
    const morf__vertex *first = *upper;
    if (first->y > (*lower)->y) {
        *upper = *lower;
        *lower = first;
    }
}

void morf__scan_triangle(const morf_surface *surface, const morf__brush *brush,
                         const morf__vertex corners[3])
{
    const morf__vertex *top = &corners[0], *middle = &corners[1], *bottom = &corners[2];
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);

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

    for (int part = 0; part < 2; part++) {
        const morf__vertex *from = part ? middle : top, *to = part ? bottom : middle;
        int32_t y = morf__greater(morf__first_pixel(from->y), surface->y);
        morf__patch patch;
        patch.height =
            (int)(morf__lesser(morf__first_pixel(to->y), surface->y + surface->height) - y);
        if (patch.height <= 0)
            continue;

        /* The outline starts a row above, and steps onto the first one as onto any other. */
        struct morf__outline outline;
        outline.surface = surface;
        outline.x = morf__clamp(from->x >> 4, surface->x, surface->x + surface->width);
        outline.y = y - 1;
        outline.textured = brush->image != NULL;
        start_side(triangle.clockwise ? &outline.right : &outline.left, from, to, y);
        start_side(triangle.clockwise ? &outline.left : &outline.right, top, bottom, y);
        if (outline.textured) {
            int32_t across = outline.x * 16 - top->x, down = outline.y * 16 - top->y;
            start_plane(&patch.u, &outline.u_down, &triangle, middle->u - top->u,
                        bottom->u - top->u, across, down);
            start_plane(&patch.v, &outline.v_down, &triangle, middle->v - top->v,
                        bottom->v - top->v, across, down);
            patch.u.at.whole += (uint32_t)top->u;
            patch.v.at.whole += (uint32_t)top->v;
        }
        patch.stride = surface->stride;
        patch.swapped = surface->swapped;
        patch.outline = &outline;
        morf__outline_down(&patch);
        surface->paint(brush, &patch);
    }
}
