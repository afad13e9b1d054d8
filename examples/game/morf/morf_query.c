#include "morf_query.h"

#include "morf_path.h"
#include "morf_put.h"

struct locator {
    morf_watcher watcher;
    unsigned object;
    morf_place place;
};

static morf_fixed to_fixed(morf_coord coord)
{
    enum { FACTOR = 1 << (MORF_FIXED_BITS - MORF_COORD_BITS) };
    return morf__clamp(coord, -INT32_MAX / FACTOR, INT32_MAX / FACTOR) * FACTOR;
}

static bool locate(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    struct locator *locator = (struct locator *)watcher;
    if (object == locator->object) {
        locator->place.x = to_fixed(origin.x);
        locator->place.y = to_fixed(origin.y);
        locator->place.visible = shown;
    }
    return false;
}

morf_place morf__where(morf__inspector *inspect, const void *layout, unsigned object)
{
    struct locator locator = {{locate, NULL}, object, {0, 0, false}};
    inspect(layout, &locator.watcher);
    return locator.place;
}

/* In 1/16 pixel from the sample of the pixel asked about, rounded as it is drawn. */
struct offset {
    int32_t x, y;
};

struct hit_test {
    morf_watcher watcher;
    unsigned object;
    int32_t x, y;
    struct offset first, last;
    unsigned corners;
    bool inside, on_line;
    morf__probe probe;
    morf__canvas canvas;
};

/* A shape has the pixels that it covers by half or more. */
static void test_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    struct hit_test *test =
        (struct hit_test *)(void *)((char *)canvas - offsetof(struct hit_test, canvas));
    (void)x;
    (void)y;
    (void)count;
    test->probe.covered = !levels || *levels >= 64;
}

/* Whether an edge lies left of the sample or through it. An odd number of those means inside, by
 * the GS's rule for edges. */
static bool passes_left(struct offset a, struct offset b)
{
    if ((a.y <= 0) == (b.y <= 0))
        return false;
    int64_t side = morf__mul(a.x, b.y) - morf__mul(b.x, a.y);
    return a.y < b.y ? side <= 0 : side >= 0;
}

/* Whether a line has the pixel, counting both its ends. */
static bool passes_through(struct offset a, struct offset b)
{
    if (morf__distance(a.x, b.x) < morf__distance(a.y, b.y)) {
        a = (struct offset){a.y, a.x};
        b = (struct offset){b.y, b.x};
    }
    struct offset left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    if (left.x >= 8 || right.x < -8)
        return false;
    int32_t length = right.x > left.x ? right.x - left.x : 1;
    int64_t height = morf__mul(left.y + 8, length) - morf__mul(left.x, right.y - left.y);
    return height >= 0 && height < morf__mul(length, 16);
}

static void test_edge(struct hit_test *test, enum morf_figure figure, struct offset a,
                      struct offset b)
{
    if (figure != MORF_FIGURE_PATH && passes_left(a, b))
        test->inside = !test->inside;
    if (figure != MORF_FIGURE_AREA && passes_through(a, b))
        test->on_line = true;
}

static bool is_clipped(const morf_pen *pen, int32_t x, int32_t y)
{
    const morf_area *clip = &pen->clip;
    return morf__is_scissored(pen) &&
           (x < clip->x0 || x >= clip->x1 || y < clip->y0 || y >= clip->y1);
}

static void test_corner(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color)
{
    struct hit_test *test = (struct hit_test *)watcher;
    enum morf_figure figure = (enum morf_figure)pen->figure;
    (void)color;
    bool covered = test->probe.covered;
    test->probe.covered = false;
    if (is_clipped(pen, test->x, test->y) || pen->masks != 0)
        return;
    if (figure == MORF_FIGURE_SHAPE) {
        test->on_line |= covered;
        return;
    }
    int32_t shift = MORF_PRIM_ORIGIN + (figure == MORF_FIGURE_AREA ? 8 : 0);
    struct offset corner = {morf__spot(at.x + pen->pixel_shift.x) - shift - test->x * 16,
                            morf__spot(at.y + pen->pixel_shift.y) - shift - test->y * 16};
    if (test->corners++ == 0)
        test->first = test->last = corner;
    test_edge(test, figure, test->last, corner);
    if (figure != MORF_FIGURE_PATH && test->corners == 4)
        test_edge(test, figure, corner, test->first);
    test->last = corner;
}

static bool pick(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    (void)origin;
    return shown && object == ((struct hit_test *)watcher)->object;
}

MORF__INLINE void start_test(struct hit_test *test, unsigned object, int32_t x, int32_t y)
{
    const int32_t beyond_all = (MORF_COORD_MAX >> MORF_COORD_BITS) * 2;
    test->watcher.visit = pick;
    test->watcher.corner = test_corner;
    test->object = object;
    test->x = morf__clamp(x, -beyond_all, beyond_all);
    test->y = morf__clamp(y, -beyond_all, beyond_all);
    test->corners = 0;
    test->inside = test->on_line = false;
    test->probe.mark.visit = NULL;
    test->probe.watcher = &test->watcher;
    test->probe.canvas = &test->canvas;
    test->probe.covered = test->probe.sees_hidden = false;
    test->canvas.span = test_span;
    test->canvas.area.x0 = (int16_t)morf__clamp(test->x, 0, MORF_SCREEN_MAX);
    test->canvas.area.y0 = (int16_t)morf__clamp(test->y, 0, MORF_SCREEN_MAX);
    test->canvas.area.x1 = (int16_t)morf__clamp(test->x + 1, 0, MORF_SCREEN_MAX);
    test->canvas.area.y1 = (int16_t)morf__clamp(test->y + 1, 0, MORF_SCREEN_MAX);
}

bool morf__contains(morf__inspector *inspect, const void *layout, unsigned object, int32_t x,
                    int32_t y)
{
    struct hit_test test;
    start_test(&test, object, x, y);
    inspect(layout, &test.probe.mark);
    return test.inside || test.on_line;
}

static bool pick_even_hidden(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    (void)shown;
    return pick(watcher, object, true, origin);
}

static void test_masks(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color)
{
    (void)at;
    (void)color;
    ((struct hit_test *)watcher)->inside = pen->masks == 0;
}

bool morf__is_unmasked(morf__inspector *inspect, const void *layout, unsigned object, int32_t x,
                       int32_t y)
{
    struct hit_test test;
    start_test(&test, object, x, y);
    test.watcher.visit = pick_even_hidden;
    test.watcher.corner = test_masks;
    test.inside = test.probe.sees_hidden = true;
    inspect(layout, &test.probe.mark);
    return test.inside;
}
