#include "morf_route.h"

enum { CHORD = MORF__DONE / MORF__ROUTE_CHORDS, REACH_BITS = 15 };

void morf__route_axis(morf_fixed points[4], morf_fixed from, morf_fixed first, morf_fixed second,
                      morf_fixed to)
{
    points[0] = from;
    points[1] = morf__fixed_add(from, first);
    points[2] = morf__fixed_add(to, second);
    points[3] = to;
}

static morf_fixed point_at(const morf_fixed points[4], morf__progress t)
{
    morf_fixed between[4] = {points[0], points[1], points[2], points[3]};
    for (int count = 3; count; count--) {
        for (int i = 0; i < count; i++)
            between[i] = morf__lerp(between[i], between[i + 1], t);
    }
    return between[0];
}

/* To the nearest, for a square below 2^30. */
static uint32_t root(uint32_t square)
{
    uint32_t found = 0;
    for (uint32_t bit = 1U << 14; bit; bit >>= 1)
        found |= (found | bit) * (found | bit) <= square ? bit : 0;
    return found + (square - found * found > found);
}

void morf__route_measure(morf__route *route)
{
    /* In units so coarse that the curve spans 16 bits, and a chord less than 14. */
    uint32_t span = 0, shift = 0;
    for (int i = 1; i < 4; i++)
        span |= morf__distance(route->x[0], route->x[i]) | morf__distance(route->y[0], route->y[i]);
    while (span >> shift >> 16)
        shift++;

    uint32_t length = 0;
    morf_fixed x = route->x[0], y = route->y[0];
    for (int i = 0; i < MORF__ROUTE_CHORDS; i++) {
        morf_fixed next_x = point_at(route->x, (i + 1) * CHORD);
        morf_fixed next_y = point_at(route->y, (i + 1) * CHORD);
        uint32_t dx = morf__distance(x, next_x) >> shift, dy = morf__distance(y, next_y) >> shift;
        route->reach[i] = (uint16_t)root(dx * dx + dy * dy);
        length += route->reach[i];
        x = next_x;
        y = next_y;
    }
    for (uint32_t i = 0, so_far = 0; i < MORF__ROUTE_CHORDS; i++) {
        so_far += route->reach[i];
        route->reach[i] =
            (uint16_t)(morf__linear(so_far, length) >> (MORF__PROGRESS_BITS - REACH_BITS));
    }
}

void morf__route_at(const morf__route *route, morf__progress progress, morf_fixed *x, morf_fixed *y)
{
    enum { FINE_BITS = 21 }; /* as many as morf__linear takes */
    morf__progress t = progress < MORF__DONE ? 0 : MORF__DONE;
    if (progress > 0 && progress < MORF__DONE) {
        uint32_t along = (uint32_t)progress >> (MORF__PROGRESS_BITS - FINE_BITS), start = 0, end;
        for (const uint16_t *reach = route->reach;
             (end = (uint32_t)*reach << (FINE_BITS - REACH_BITS)) <= along; reach++) {
            start = end;
            t += CHORD;
        }
        t += morf__linear(along - start, end - start) / MORF__ROUTE_CHORDS;
    }
    *x = point_at(route->x, t);
    *y = point_at(route->y, t);
}
