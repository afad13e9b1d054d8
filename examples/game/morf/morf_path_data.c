#include "morf_path_data.h"

#include "morf_tracer.h"

/* One path, or one side of a morph. */
typedef struct reader {
    const uint16_t *verb_words, *numbers;
    unsigned shift;
    unsigned verbs;     /* what is left of the present word of them */
    morf__xy points[4]; /* in a morph, those of the last verb, which ends at point 3 */
} reader;

typedef struct readers {
    reader sides[2];
    int count;
    morf_fixed progress;
} readers;

static void start_reading(reader *side, const uint16_t *data)
{
    side->shift = data[1];
    side->verb_words = data + MORF__PATH_HEAD_WORDS;
    side->numbers = side->verb_words + (data[0] + MORF__VERBS_PER_WORD - 1U) / MORF__VERBS_PER_WORD;
}

MORF__INLINE enum morf__verb verb_of(unsigned verbs)
{
    return (enum morf__verb)(verbs & 3);
}

MORF__INLINE int point_count(enum morf__verb verb)
{
    return verb == MORF__VERB_CUBIC ? 3 : 1;
}

/* Into the last of four places. */
MORF__QUICK void read_points(reader *side, int count, morf__xy points[4])
{
    const uint16_t *word = side->numbers;
    unsigned shift = side->shift;
    morf__xy *point = points + 4 - count;
    do {
        if (MORF__UNLIKELY(shift == MORF__PATH_WIDE)) {
            point->x = (int32_t)((uint32_t)word[0] << 16 | word[1]);
            point->y = (int32_t)((uint32_t)word[2] << 16 | word[3]);
            word += 4;
        } else {
            point->x = (int32_t)((uint32_t)(int16_t)word[0] << shift);
            point->y = (int32_t)((uint32_t)(int16_t)word[1] << shift);
            word += 2;
        }
    } while (++point != points + 4);
    side->numbers = word;
}

/* It saturates, since progress may overshoot. */
static inline morf_fixed between(morf_fixed from, morf_fixed to, morf_fixed progress)
{
    int64_t step = morf__mul(to, progress) - morf__mul(from, progress);
    return morf__nearest_int32(from + ((step + (1 << (MORF_FIXED_BITS - 1))) >> MORF_FIXED_BITS));
}

static void mix_point(morf__xy *point, const morf__xy *from, const morf__xy *to,
                      morf_fixed progress)
{
    point->x = between(from->x, to->x, progress);
    point->y = between(from->y, to->y, progress);
}

/* Reads the bounds of a word of verbs, and asks the tracer about them. */
static bool may_pass(readers *data, morf__tracer *tracer)
{
    morf__xy corners[2][4], mixed[2];
    read_points(&data->sides[0], 2, corners[0]);
    if (data->count == 1)
        return morf__trace_passes(tracer, corners[0] + 2);
    read_points(&data->sides[1], 2, corners[1]);
    /* Beyond either end, the other one counts against the result, so its corners change places. */
    for (int i = 2; i < 4; i++)
        mix_point(&mixed[i - 2], &corners[0][i ^ (data->progress > MORF_FIXED(1))],
                  &corners[1][i ^ (data->progress < 0)], data->progress);
    return morf__trace_passes(tracer, mixed);
}

/* A line that stands against a cubic gets handles at its thirds. */
static enum morf__verb read_morph(readers *data, morf__xy points[4])
{
    reader *sides = data->sides;
    enum morf__verb verb = verb_of(sides[0].verbs | sides[1].verbs);
    for (reader *side = sides; side < sides + 2; side++) {
        morf__xy *own = side->points;
        own[1] = own[0] = own[3];
        read_points(side, point_count(verb_of(side->verbs)), own);
        if (verb_of(side->verbs) != verb) {
            morf__xy_advance(&own[1], morf__half_step(own[0], own[3]), MORF_UNIT / 3 * 2);
            own[2] = morf__xy_sub(own[3], morf__xy_sub(own[1], own[0]));
        }
    }
    for (int i = 4 - point_count(verb); i < 4; i++)
        mix_point(&points[i], &sides[0].points[i], &sides[1].points[i], data->progress);
    return verb;
}

/* Goes on to the last of the segments that follow each other in this word. Returns by how many. */
static unsigned skip_segments(reader *side)
{
    unsigned count = 0, points = 0, verbs = side->verbs;
    for (; verb_of(verbs >> 2) >= MORF__VERB_LINE; verbs >>= 2, count++)
        points += (unsigned)point_count(verb_of(verbs));
    side->numbers += points * (side->shift == MORF__PATH_WIDE ? 4 : 2);
    side->verbs = verbs;
    return count;
}

/* How many points a short path has. */
MORF__INLINE unsigned count_points(const reader *side, unsigned verb_count)
{
    uint32_t verbs = side->verb_words[0];
    if (verb_count > MORF__VERBS_PER_WORD)
        verbs |= (uint32_t)side->verb_words[1] << 16;
    for (uint32_t cubics = verbs & verbs >> 1 & 0x55555555; cubics; cubics &= cubics - 1)
        verb_count += 2;
    return verb_count;
}

void morf__trace_data(const morf__path *path, morf__tracer *tracer)
{
    const uint16_t *from = path->as.data.from, *to = path->as.data.to;
    readers data;
    reader *first = &data.sides[0], *second = &data.sides[1];
    data.progress = path->as.data.progress;
    if (to && data.progress == MORF_FIXED(1))
        from = to;
    data.count = to && to != from && data.progress != 0 ? 2 : 1;
    start_reading(first, from);
    start_reading(second, data.count == 2 ? to : from);
    if (tracer->wants_bounds && data.count == 1 && from[0] - 1U < MORF__SHORT_PATH_VERBS &&
        first->shift != MORF__PATH_WIDE) {
        morf__trace_bounds(tracer, first->numbers, count_points(first, from[0]), first->shift);
        return;
    }
    first->points[3] = second->points[3] = morf__xy_of(0, 0);

    bool passing = false;
    for (unsigned index = 0, count = from[0]; index < count; index++) {
        if (index % MORF__VERBS_PER_WORD == 0) {
            first->verbs = *first->verb_words++;
            second->verbs = *second->verb_words++;
            passing = count > MORF__SHORT_PATH_VERBS && may_pass(&data, tracer);
        }
        enum morf__verb verb = verb_of(first->verbs);
        if (passing && verb >= MORF__VERB_LINE) {
            index += skip_segments(first);
            if (data.count == 2)
                skip_segments(second);
            verb = verb_of(first->verbs);
        }
        if (data.count == 2)
            verb = read_morph(&data, tracer->own);
        else
            read_points(first, point_count(verb), tracer->own);
        first->verbs >>= 2;
        second->verbs >>= 2;

        if (verb < MORF__VERB_LINE)
            morf__trace_move(tracer, tracer->own[3], verb == MORF__VERB_CLOSED);
        else if (verb == MORF__VERB_LINE || passing)
            morf__trace_line(tracer, tracer->own[3]);
        else
            morf__trace_curve(tracer);
    }
}
