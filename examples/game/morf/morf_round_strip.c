/* Thin strips with round joins, such as a chart's. The stroke is the union of a rectangle for each
 * segment and a disc for each vertex. Each is convex, so it covers one run of a line of samples; a
 * pixel has 16 by 16 of those, as bits, and so takes the paint once where they overlap. */
#include "morf_geometry.h"

#define SAMPLE_BITS 4
#define SAMPLES (1 << SAMPLE_BITS)
#define SAMPLE (MORF__PIXEL / SAMPLES)
#define WIDTH 16 /* pixels at a time */
#define VERTICES_IN_A_RECORD 3

/* One row of WIDTH pixels. */
struct sheet {
    uint32_t bits[SAMPLES][WIDTH / 2];
    bool is_marked;
    morf_coord radius;
    morf_point corner; /* the first sample */
};

struct vertices {
    const struct morf__strip *strip;
    const uint8_t *first;
    size_t gap; /* after each VERTICES_IN_A_RECORD */
};

static morf_point vertex_at(const struct vertices *all, uint32_t index)
{
    const morf__affine *place = &all->strip->place;
    const uint8_t *at = all->first + index * sizeof(morf_point) +
                        morf__divide(index, VERTICES_IN_A_RECORD) * all->gap;
    morf_fixed x = (morf_fixed)morf__load32(at), y = (morf_fixed)morf__load32(at + 4);
    morf_point point = {place->x + morf__round_length(x, place->xx),
                        place->y + morf__round_length(y, place->yy)};
    if (place->xy != 0) {
        point.x += morf__round_length(y, place->xy);
        point.y += morf__round_length(x, place->yx);
    }
    return point;
}

/* Sets a run of a line's samples. */
MORF__INLINE void mark(uint32_t *line, uint32_t first, uint32_t end)
{
    uint32_t *bits = line + first / 32, *last = line + (end - 1) / 32, run = ~0U << first % 32;
    for (; bits != last; bits++, run = ~0U)
        *bits |= run;
    *bits |= run & ~0U >> (0U - end) % 32;
}

static void mark_disc(struct sheet *sheet, morf_point centre)
{
    enum { SHIFT = MORF_COORD_BITS - SAMPLE_BITS };
    const morf_coord radius = sheet->radius;
    sheet->is_marked = true;
    for (int line = 0; line < SAMPLES; line++, centre.y -= SAMPLE) {
        if (morf__absolute(centre.y) >= radius)
            continue;
        morf_coord half = (morf_coord)morf__root((uint32_t)(radius * radius - centre.y * centre.y),
                                                 (uint32_t)radius + 2);
        int32_t first = morf__greater((centre.x - half + SAMPLE - 1) >> SHIFT, 0);
        int32_t end = morf__lesser(((centre.x + half) >> SHIFT) + 1, WIDTH * SAMPLES);
        if (first < end)
            mark(sheet->bits[line], (uint32_t)first, (uint32_t)end);
    }
}

/* What lies between two parallel lines: the samples from first / across up to end / across. Both
 * grow by `down` from one line of samples to the next. */
struct slab {
    int32_t first, end, down;
    uint32_t across;
};

/* Where low <= (x, y) . (dx, dy) <= high, counted from the first sample. */
static MORF__NOINLINE void find_slab(struct slab *slab, int32_t dx, int32_t dy, int64_t low,
                                     int64_t high)
{
    int32_t near = (int32_t)morf__saturate(low, 1 << 30),
            far = (int32_t)morf__saturate(high, 1 << 30);
    int32_t across = morf__greater(morf__absolute(dx) * SAMPLE, 1);
    slab->across = (uint32_t)across;
    slab->first = (dx < 0 ? -far : near) + across - 1;
    slab->end = (dx < 0 ? -near : far) + across;
    slab->down = (dx < 0 ? dy : -dy) * SAMPLE;
}

MORF__INLINE uint32_t sample_at(int32_t place, uint32_t across)
{
    return morf__divide((uint32_t)morf__greater(place, 0), across);
}

static MORF__NOINLINE void mark_slabs(struct sheet *sheet, const struct slab slabs[2])
{
    struct slab sides = slabs[0], ends = slabs[1];
    sheet->is_marked = true;
    for (int line = 0; line < SAMPLES; line++) {
        int32_t first = morf__greater((int32_t)sample_at(sides.first, sides.across),
                                      (int32_t)sample_at(ends.first, ends.across));
        int32_t end = morf__lesser((int32_t)sample_at(sides.end, sides.across),
                                   (int32_t)sample_at(ends.end, ends.across));
        end = morf__lesser(end, WIDTH * SAMPLES);
        if (first < end)
            mark(sheet->bits[line], (uint32_t)first, (uint32_t)end);
        sides.first += sides.down;
        sides.end += sides.down;
        ends.first += ends.down;
        ends.end += ends.down;
    }
}

/* Whether a span from a to b, counted from the first sample, comes near so many pixels. */
MORF__INLINE bool is_near(morf_coord a, morf_coord b, morf_coord radius, int32_t pixels)
{
    return morf__greater(a, b) + radius > 0 && morf__lesser(a, b) - radius < MORF_PIXELS(pixels);
}

static void mark_segment(struct sheet *sheet, morf_point a, morf_point b)
{
    int32_t dx = b.x - a.x, dy = b.y - a.y;
    if ((dx | dy) == 0)
        return;
    for (; (morf__distance(dx, 0) | morf__distance(dy, 0)) >> 14 == 0; dy *= 2)
        dx *= 2;
    /* How far the segment is to the side, and where it starts and ends, times its length. */
    int64_t places[3] = {morf__mul(dx, a.y) - morf__mul(dy, a.x),
                         morf__mul(dx, a.x) + morf__mul(dy, a.y),
                         morf__mul(dx, b.x) + morf__mul(dy, b.y)};
    for (; (morf__distance(dx, 0) | morf__distance(dy, 0)) >> 15 != 0; dx /= 2, dy /= 2) {
        for (int i = 0; i < 3; i++)
            places[i] >>= 1;
    }
    int64_t reach = morf__mul(
        sheet->radius, (int32_t)morf__root((uint32_t)(dx * dx) + (uint32_t)(dy * dy), 1U << 15));
    struct slab slabs[2];
    find_slab(&slabs[0], -dy, dx, places[0] - reach, places[0] + reach);
    find_slab(&slabs[1], dx, dy, places[1], places[2]);
    mark_slabs(sheet, slabs);
}

/* Gives the row's levels to the canvas, and leaves the sheet clear. */
static void count_samples(struct sheet *sheet, morf__canvas *canvas, int x, int y)
{
    uint8_t levels[WIDTH];
    for (int pair = 0; pair < WIDTH / 2; pair++) {
        uint32_t sums = 0;
        for (int line = 0; line < SAMPLES; line++) {
            uint32_t count = sheet->bits[line][pair];
            if (count == 0)
                continue;
            sheet->bits[line][pair] = 0;
            count -= count >> 1 & 0x55555555;
            count = (count & 0x33333333) + (count >> 2 & 0x33333333);
            sums += (count + (count >> 4)) & 0x0F0F0F0F;
        }
        sums = ((sums & 0xFF00FF) + (sums >> 8 & 0xFF00FF) + 0x10001) >> 1;
        levels[2 * pair] = (uint8_t)sums;
        levels[2 * pair + 1] = (uint8_t)(sums >> 16);
    }
    int first = (int)morf__greater(canvas->area.x0 - x, 0);
    int end = (int)morf__lesser(canvas->area.x1 - x, WIDTH);
    while (first < end && levels[first] == 0)
        first++;
    while (first < end && levels[end - 1] == 0)
        end--;
    if (first < end)
        canvas->span(canvas, x + first, y, end - first, levels + first);
}

/* Marks the segments from `first` to `last`, and narrows those to the ones near this column. */
static void mark_row(struct sheet *sheet, const struct vertices *all, uint32_t range[2])
{
    const uint32_t first = range[0], last = range[1];
    const morf_coord radius = sheet->radius;
    morf_point a = {0, 0};
    range[0] = last;
    range[1] = first;
    for (uint32_t i = first; i <= last; i++) {
        morf_point b = vertex_at(all, i);
        b.x -= sheet->corner.x;
        b.y -= sheet->corner.y;
        if (i > first && is_near(a.x, b.x, radius, WIDTH)) {
            range[0] = range[0] < i - 1 ? range[0] : i - 1;
            range[1] = i;
            if (is_near(a.y, b.y, radius, 1))
                mark_segment(sheet, a, b);
        }
        bool is_an_end = i == 0 || i + 1 == all->strip->count;
        if (is_near(b.y, b.y, radius, 1) && is_near(b.x, b.x, radius, WIDTH) &&
            (!is_an_end || all->strip->has_caps))
            mark_disc(sheet, b);
        a = b;
    }
}

static MORF__NOINLINE void cover_vertices(const struct vertices *all, morf__canvas *canvas)
{
    struct sheet sheet;
    for (int i = 0; i < WIDTH / 2 * SAMPLES; i++)
        sheet.bits[i % SAMPLES][i / SAMPLES] = 0;
    sheet.radius = all->strip->half_width;
    /* Columns are fixed to the screen, so that rounding is the same in any area. */
    for (int x = canvas->area.x0 & -WIDTH; x < canvas->area.x1; x += WIDTH) {
        uint32_t range[2] = {0, all->strip->count - 1U};
        for (int y = canvas->area.y0; y < canvas->area.y1 && range[0] < range[1]; y++) {
            sheet.corner.x = MORF_PIXELS(x) + SAMPLE / 2;
            sheet.corner.y = MORF_PIXELS(y) + SAMPLE / 2;
            sheet.is_marked = false;
            mark_row(&sheet, all, range);
            if (sheet.is_marked)
                count_samples(&sheet, canvas, x, y);
        }
    }
}

static void cover_strip(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    struct vertices all = {(const struct morf__strip *)geometry,
                           (const uint8_t *)(head + 2) + MORF__DATA_OFFSET,
                           sizeof(morf_prim) - MORF__PAIRS_SIZE};
    cover_vertices(&all, canvas);
}

const morf__code morf__strip_code = {MORF__SHAPE_CODE, .cover = cover_strip,
                                     .size = sizeof(struct morf__strip)};

void morf__put_round_strip(morf_pen *pen, const morf__shape *shape)
{
    const morf_coord half_width = morf__half_width(shape, MORF__STROKED);
    struct morf__strip strip;
    struct vertices all = {&strip, (const uint8_t *)shape->path.as.polyline.vertices, 0};
    if (half_width < 0)
        return;
    strip.place = shape->path.place;
    strip.half_width = (uint16_t)morf__lesser(half_width, MORF__STRIP_HALF_WIDTH_MAX);
    strip.count = (uint8_t)shape->path.as.polyline.count;
    strip.has_caps = shape->stroke.cap == MORF__CAP_ROUND;
    morf_coord bounds[4] = {INT32_MAX, INT32_MAX, -INT32_MAX, -INT32_MAX};
    for (uint32_t i = 0; i < strip.count; i++) {
        morf_point vertex = vertex_at(&all, i);
        bounds[0] = morf__lesser(bounds[0], vertex.x - half_width);
        bounds[1] = morf__lesser(bounds[1], vertex.y - half_width);
        bounds[2] = morf__greater(bounds[2], vertex.x + half_width);
        bounds[3] = morf__greater(bounds[3], vertex.y + half_width);
    }
    if (morf__probe_canvas(pen))
        cover_vertices(&all, morf__probe_canvas(pen));
    morf_prim *head = morf__open_shape(pen, &morf__strip_code, bounds);
    if (!head)
        return;
    morf__put_data(pen, &strip, sizeof strip, MORF__DATA_SIZE);
    morf__put_data(pen, all.first, strip.count * sizeof(morf_point), MORF__PAIRS_SIZE);
    morf__close_shape(pen, shape, head);
}
