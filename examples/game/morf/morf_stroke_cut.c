/* Trims and dashes. Distances are along the whole outline, in the shape's own morf_fixed. Which
 * dash is where follows from the distance alone, so whatever is hidden can be passed over. */
#include "morf_ruler.h"
#include "morf_stroker.h"

#define ENDLESS ((int64_t)1 << 60)

/* A trim needs every length twice; so many are remembered. */
#define REMEMBERED 8

typedef struct range {
    int64_t from, to;
} range;

typedef struct cutter {
    range kept[2]; /* in order; two if the trim goes round the end */
    int kept_count;
    int64_t period; /* 0 if solid */
    int64_t total;
    int64_t distance, contour_start; /* of the segment's start, and its contour's */
    unsigned segments, remembered;
    uint32_t halves[REMEMBERED];
    morf__ruler ruler;
} cutter;

/* One that is drawn, and its place in the pattern. */
typedef struct dash {
    int64_t from, to;
    unsigned index;
} dash;

static int64_t next_length(morf__stroker *stroker)
{
    cutter *cut = stroker->cutter;
    if (stroker->tracer.half_length)
        return 2 * (int64_t)stroker->tracer.half_length;
    unsigned index = cut->segments++;
    if (index < cut->remembered)
        return 2 * (int64_t)cut->halves[index];
    morf__ruler_start(&cut->ruler, &stroker->tracer);
    int64_t length = morf__ruler_length(&cut->ruler);
    if (index == cut->remembered && index < REMEMBERED && length >> 33 == 0)
        cut->halves[cut->remembered++] = (uint32_t)(length >> 1);
    return length;
}

static void measure_segment(morf__tracer *tracer)
{
    morf__stroker *stroker = (morf__stroker *)tracer;
    cutter *cut = stroker->cutter;
    cut->total += next_length(stroker);
}

/* From 0 up to the divisor, for a value of either sign. */
static int64_t modulo(int64_t value, int64_t divisor)
{
    uint64_t rest = morf__magnitude(value), part = (uint64_t)divisor;
    while (part <= rest >> 1)
        part <<= 1;
    for (; part >= (uint64_t)divisor; part >>= 1)
        rest -= rest >= part ? part : 0;
    return value < 0 && rest ? divisor - (int64_t)rest : (int64_t)rest;
}

static MORF__NOINLINE morf_fixed next_in_pattern(const morf__stroke *stroke, unsigned *index)
{
    morf_fixed length = stroke->dashes[*index];
    *index = *index + 1 < stroke->dash_count ? *index + 1 : 0;
    return length > 0 ? length : 0;
}

static void next_dash(const morf__stroke *stroke, dash *it)
{
    it->from = it->to + next_in_pattern(stroke, &it->index);
    it->to = it->from + next_in_pattern(stroke, &it->index);
}

/* The first dash that goes beyond a distance, or is a dot at it. */
static void find_dash(const morf__stroker *stroker, dash *it, int64_t origin, int64_t distance)
{
    const cutter *cut = stroker->cutter;
    it->index = 0;
    it->from = distance - modulo(distance - origin + stroker->stroke->dash_offset, cut->period);
    it->to = it->from + next_in_pattern(stroker->stroke, &it->index);
    while (it->to <= distance && it->from < distance)
        next_dash(stroker->stroke, it);
}

/* Strokes the segment, which is `length` long, between two distances that lie on it. */
static void draw_between(morf__stroker *stroker, int32_t t, int64_t from, int64_t to,
                         int64_t length)
{
    cutter *cut = stroker->cutter;
    to -= cut->distance;
    if (from > cut->contour_start)
        stroker->at_start = false;
    morf__stroke_part(stroker, t, to >= length ? MORF_UNIT : morf__ruler_find(&cut->ruler, to));
}

static void draw_dashes(morf__stroker *stroker, range part, int64_t origin, int64_t length)
{
    cutter *cut = stroker->cutter;
    dash it;
    find_dash(stroker, &it, origin, part.from);
    while (it.from < part.to || it.to == part.to || (length == 0 && it.from <= part.to)) {
        int64_t from = it.from > part.from ? it.from : part.from;
        int64_t to = it.to < part.to ? it.to : part.to;
        int32_t t = morf__ruler_find(&cut->ruler, from - cut->distance);

        /* The outline cannot come into view in less than the distance to it. */
        morf__xy at;
        morf__segment_at(stroker, t, &at);
        int32_t outside = morf__outside_by(&stroker->tracer.view, at);
        if (outside > MORF_PIXELS(1)) {
            uint32_t margin = (uint32_t)(outside - outside / 64 - MORF_PIXELS(1) / 2);
            int64_t seen = from + morf__quotient(margin, stroker->tracer.scale,
                                                 2 * MORF_FIXED_BITS - MORF_COORD_BITS);
            if (seen > to) {
                morf__stroke_lift(stroker);
                if (seen > part.to)
                    return;
                find_dash(stroker, &it, origin, seen);
                continue;
            }
        }
        draw_between(stroker, t, from, to, length);
        if (it.to > part.to || stroker->left.tile->overflowed)
            return;
        morf__stroke_lift(stroker);
        next_dash(stroker->stroke, &it);
    }
}

static void draw_kept(morf__stroker *stroker, int index, int64_t length)
{
    cutter *cut = stroker->cutter;
    range kept = cut->kept[index], part = {cut->distance, cut->distance + length};
    if (length ? kept.to <= part.from || kept.from >= part.to
               : kept.to < part.from || kept.from > part.to)
        return;
    part.from = kept.from > part.from ? kept.from : part.from;
    part.to = kept.to < part.to ? kept.to : part.to;

    morf__stroke_prepare(stroker);
    bool whole = part.to - part.from == length && !cut->period;
    if (whole || stroker->tracer.hidden) {
        draw_between(stroker, 0, part.from, ENDLESS, length);
        if (cut->period)
            morf__stroke_lift(stroker);
    } else {
        morf__ruler_start(&cut->ruler, &stroker->tracer);
        if (cut->period) {
            /* Dashes start afresh on each contour, but go on round the end of a closed one. */
            int64_t origin = kept.from > cut->contour_start ? kept.from : cut->contour_start;
            if (index + 1 < cut->kept_count && origin == 0 && stroker->tracer.closed)
                origin = cut->kept[1].from - cut->total;
            draw_dashes(stroker, part, origin, length);
        } else {
            int32_t t = morf__ruler_find(&cut->ruler, part.from - cut->distance);
            draw_between(stroker, t, part.from, part.to, length);
        }
    }
    if (part.to == kept.to)
        morf__stroke_lift(stroker);
}

static void cut_segment(morf__tracer *tracer)
{
    morf__stroker *stroker = (morf__stroker *)tracer;
    cutter *cut = stroker->cutter;
    if (tracer->first) {
        stroker->at_start = tracer->closed;
        cut->contour_start = cut->distance;
    }
    if (cut->distance > cut->kept[cut->kept_count - 1].to)
        return;
    int64_t length = next_length(stroker);
    for (int index = 0; index < cut->kept_count; index++)
        draw_kept(stroker, index, length);
    cut->distance += length;
}

/* 0 if the stroke is solid. */
static int64_t find_period(const morf__stroker *stroker)
{
    const morf__stroke *stroke = stroker->stroke;
    int64_t period = 0;
    for (unsigned i = 0, index = 0; i < stroke->dash_count; i++)
        period += next_in_pattern(stroke, &index);
    period += stroke->dash_count % 2 ? period : 0;
    uint32_t length = period >> 32 ? UINT32_MAX : (uint32_t)period;
    return morf__scale_length(stroker->tracer.scale, length, MORF_PIXELS(1)) < MORF_PIXELS(1)
               ? 0
               : period;
}

/* For a fraction from 0 to 1. */
static MORF__NOINLINE int64_t part_of(int64_t total, uint32_t fraction)
{
    uint64_t high = morf__umul((uint32_t)(total >> 32), fraction) << (32 - MORF_FIXED_BITS);
    return (int64_t)(high + (morf__umul((uint32_t)total, fraction) >> MORF_FIXED_BITS));
}

void morf__cut_stroke(const morf__path *path, morf__stroker *stroker)
{
    const morf__stroke *stroke = stroker->stroke;
    const morf_fixed one = MORF_FIXED(1);
    morf_fixed from = morf__clamp(stroke->trim_from, 0, one);
    morf_fixed to = morf__clamp(stroke->trim_to, 0, one);
    uint32_t share = morf__distance(from, to);
    if (share == 0)
        return;
    cutter cut;
    stroker->cutter = &cut;
    cut.period = find_period(stroker);
    cut.kept[0].from = 0;
    cut.kept[0].to = ENDLESS;
    cut.kept_count = 1;
    cut.remembered = 0;

    morf__tracer *tracer = &stroker->tracer;
    if (share == (uint32_t)one && !cut.period) {
        morf__trace(path, tracer);
        return;
    }
    tracer->passes = NULL; /* what is hidden still has its length */
    if (share < (uint32_t)one) {
        void (*end_contour)(morf__tracer *) = tracer->end;
        cut.total = cut.segments = 0;
        tracer->segment = measure_segment;
        tracer->end = NULL;
        morf__trace(path, tracer);
        tracer->end = end_contour;

        uint32_t start = ((uint32_t)(from < to ? from : to) + (uint32_t)stroke->trim_offset) &
                         (uint32_t)(one - 1);
        uint32_t end = start + share;
        if (end > (uint32_t)one) {
            end -= (uint32_t)one;
            cut.kept[cut.kept_count++].to = ENDLESS;
        }
        cut.kept[cut.kept_count - 1].from = part_of(cut.total, start);
        cut.kept[0].to = part_of(cut.total, end);
    }
    cut.distance = cut.segments = 0;
    tracer->segment = cut_segment;
    morf__trace(path, tracer);
}
