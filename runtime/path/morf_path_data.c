#include "morf_path_data.h"

#include "morf_tracer.h"

typedef struct reader {
    const uint16_t *verbs, *numbers;
    unsigned shift;
    morf__xy points[4]; /* of the last verb, which ends at point 3 */
} reader;

static void start_reading(reader *from, const uint16_t *data)
{
    from->shift = data[1];
    from->verbs = data + MORF__PATH_HEAD_WORDS;
    from->numbers = from->verbs + (data[0] + MORF__VERBS_PER_WORD - 1U) / MORF__VERBS_PER_WORD;
    from->points[3] = morf__xy_of(0, 0);
}

MORF__INLINE enum morf__verb verb_at(const reader *from, unsigned index)
{
    unsigned word = from->verbs[index / MORF__VERBS_PER_WORD];
    return (enum morf__verb)(word >> index % MORF__VERBS_PER_WORD * 2 & 3);
}

/* Reads the points of a verb into the last of four places. */
static void read_points(reader *from, enum morf__verb verb, morf__xy points[4])
{
    const uint16_t *word = from->numbers;
    unsigned shift = from->shift;
    morf__xy *point = points + (verb == MORF__VERB_CUBIC ? 1 : 3);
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
    from->numbers = word;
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

/* Reads one side of a morph. A line that stands against a cubic gets handles at its thirds. */
static void read_side(reader *side, enum morf__verb verb, bool cubic)
{
    morf__xy *points = side->points, start = points[3];
    read_points(side, verb, points);
    if (cubic && verb != MORF__VERB_CUBIC) {
        points[1] = start;
        morf__xy_advance(&points[1], morf__half_step(start, points[3]), MORF_UNIT / 3 * 2);
        points[2] = morf__xy_sub(points[3], morf__xy_sub(points[1], start));
    }
}

void morf__trace_data(const morf__path *path, morf__tracer *tracer)
{
    const uint16_t *data = path->as.data.from, *other = path->as.data.to;
    morf_fixed progress = path->as.data.progress;
    if (other && progress == MORF_FIXED(1))
        data = other;
    bool morphs = other && other != data && progress != 0;
    reader from, to;
    start_reading(&from, data);
    if (morphs)
        start_reading(&to, other);

    for (unsigned index = 0, count = data[0]; index < count; index++) {
        enum morf__verb verb = verb_at(&from, index);
        if (morphs) {
            enum morf__verb other_verb = verb_at(&to, index);
            bool cubic = verb == MORF__VERB_CUBIC || other_verb == MORF__VERB_CUBIC;
            read_side(&from, verb, cubic);
            read_side(&to, other_verb, cubic);
            for (int i = cubic ? 1 : 3; i < 4; i++)
                mix_point(&tracer->own[i], &from.points[i], &to.points[i], progress);
            verb = cubic ? MORF__VERB_CUBIC : verb;
        } else {
            read_points(&from, verb, tracer->own);
        }
        if (verb == MORF__VERB_CUBIC)
            morf__trace_curve(tracer);
        else if (verb == MORF__VERB_LINE)
            morf__trace_line(tracer, tracer->own[3]);
        else
            morf__trace_move(tracer, tracer->own[3], verb == MORF__VERB_CLOSED);
    }
}
