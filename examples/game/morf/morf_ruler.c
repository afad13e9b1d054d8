#include "morf_ruler.h"

#define LONGEST_STRETCH (MORF_UNIT / 4)
#define SHORTEST_STRETCH (MORF_UNIT >> 12)

/* A stretch is halved while its speed bends by more than would move a place this far on screen.
 * Simpson's rule is then wrong by a twelfth of that at a cusp, and by far less elsewhere. */
#define MOST_BEND (MORF_PIXELS(1) / 2)

/* Of a velocity's unit. */
static uint32_t speed_at(const morf__ruler *ruler, int32_t t)
{
    morf__xy direction;
    return morf__speed(&ruler->velocity, t, &direction);
}

/* A sixth of the distance that is gone at a speed. */
static inline uint32_t over(const morf__ruler *ruler, uint32_t speed, int32_t stretch)
{
    uint32_t fine = (uint32_t)(morf__umul(speed, (uint32_t)stretch) >> (MORF_UNIT_BITS - 4));
    return ((fine >> ruler->velocity.shift) + 1) >> 1;
}

static void next_stretch(morf__ruler *ruler)
{
    uint32_t *speeds = ruler->speeds;
    int32_t t = ruler->t = ruler->next_t, stretch = t & -t;
    stretch = stretch == 0 || stretch > LONGEST_STRETCH ? LONGEST_STRETCH : stretch;
    ruler->distance += 2 * (int64_t)ruler->half;
    speeds[0] = speeds[2];
    speeds[2] = speed_at(ruler, t + stretch);
    for (;; stretch /= 2, speeds[2] = speeds[1]) {
        speeds[1] = speed_at(ruler, t + stretch / 2);
        uint32_t ends = speeds[0] / 2 + speeds[2] / 2;
        uint32_t bend =
            over(ruler, ends > speeds[1] ? ends - speeds[1] : speeds[1] - ends, stretch);
        if (stretch == SHORTEST_STRETCH ||
            morf__scale_length(ruler->tracer->scale, bend, MOST_BEND) < MOST_BEND / 12) {
            ruler->half = over(ruler, ends + 2 * speeds[1], stretch);
            break;
        }
    }
    ruler->next_t = t + stretch;
}

void morf__ruler_start(morf__ruler *ruler, const morf__tracer *tracer)
{
    const morf__xy *own = tracer->own;
    ruler->tracer = tracer;
    ruler->distance = 0;
    ruler->t = 0;
    if (tracer->curved) {
        morf__velocity_start(&ruler->velocity, own);
        ruler->next_t = 0;
        ruler->half = 0;
        ruler->speeds[2] = speed_at(ruler, 0);
        next_stretch(ruler);
    } else {
        morf__xy direction;
        ruler->next_t = MORF_UNIT;
        ruler->half = morf__length(morf__half_step(own[0], own[3]), &direction);
    }
}

int64_t morf__ruler_length(morf__ruler *ruler)
{
    while (ruler->next_t < MORF_UNIT)
        next_stretch(ruler);
    return ruler->distance + 2 * (int64_t)ruler->half;
}

/* The part of the stretch's t in which a part of its length is covered, by halving. */
static int32_t part_of_stretch(const morf__ruler *ruler, int32_t part)
{
    /* The three speeds over their mean, and the cubic that sums their parabola; in 1/2^26. */
    int32_t stretch = ruler->next_t - ruler->t, speeds[3];
    for (int i = 0; i < 3; i++)
        speeds[i] = morf__quotient(over(ruler, ruler->speeds[i], stretch), ruler->half, 26) * 3;
    int32_t cube = morf__share(speeds[0] - 2 * speeds[1] + speeds[2], MORF_UNIT / 3 * 2);
    int32_t square = (1 << 26) - speeds[0] - cube, found = 0;
    morf_coord doubt = morf__scale_length(ruler->tracer->scale, ruler->half, MORF_COORD_MAX);
    int32_t step = MORF_UNIT / 2;
    for (; doubt > 4; doubt /= 2, step /= 2) {
        int32_t t = found + step;
        if (morf__share_down(morf__share_down(morf__share_down(cube, t) + square, t) + speeds[0],
                             t) <= part >>
            4)
            found = t;
    }
    return found + step;
}

int32_t morf__ruler_find(morf__ruler *ruler, int64_t distance)
{
    if (distance <= 0)
        return 0;
    while (distance >= ruler->distance + 2 * (int64_t)ruler->half) {
        if (ruler->next_t == MORF_UNIT)
            return MORF_UNIT;
        next_stretch(ruler);
    }
    uint32_t half = (uint32_t)((distance - ruler->distance) >> 1);
    int32_t part = morf__quotient(half, ruler->half, MORF_UNIT_BITS);
    if (!ruler->tracer->curved)
        return part;
    return ruler->t + morf__share(ruler->next_t - ruler->t, part_of_stretch(ruler, part));
}
