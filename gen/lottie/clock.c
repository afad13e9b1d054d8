#include "lottie/clock.h"

#include "morf_base.h"

/* The most by which frames may be longer than a whole number of ticks, for some to be long ones. */
#define EXCESS_MAX 0.025

static double frame_ticks(const struct importer *importer)
{
    return MORF_TICKS_PER_SECOND / importer->rate;
}

static bool has_long_frames(const struct importer *importer)
{
    double ticks = frame_ticks(importer), excess = ticks - floor(ticks);
    return ticks > 1 && excess > 1e-4 && excess < EXCESS_MAX;
}

/* A half goes down, so that what begins on a frame shows at either tick that is nearest to it. */
static double whole_tick(double tick)
{
    return ceil(tick - 0.5 - 1e-6);
}

double tick_of_frame(const struct importer *importer, double frame)
{
    return whole_tick((frame - importer->first) * frame_ticks(importer));
}

/* From a tick to the time, in ticks, at which an even pace would show the same picture. */
static double even_time(const struct importer *importer, double tick)
{
    if (!has_long_frames(importer))
        return tick;
    double each = frame_ticks(importer), frame = floor(tick / each);
    frame += whole_tick((frame + 1) * each) <= tick ? 1 : whole_tick(frame * each) > tick ? -1 : 0;
    double start = whole_tick(frame * each), end = whole_tick((frame + 1) * each);
    return (frame + (tick - start) / (end - start)) * each;
}

static double tick_of_time(const struct importer *importer, double time)
{
    if (!has_long_frames(importer))
        return time;
    double each = frame_ticks(importer), frame = floor(time / each);
    double start = whole_tick(frame * each), end = whole_tick((frame + 1) * each);
    return start + (time / each - frame) * (end - start);
}

uint32_t next_change_of_pace(const struct importer *importer, uint32_t tick)
{
    if (!has_long_frames(importer))
        return UINT32_MAX;
    double each = frame_ticks(importer), excess = each - floor(each);
    /* The long frame of a round is that in which the excess adds up to half a tick. */
    for (double round = fmax(floor(tick / each * excess) - 1, 0);; round++) {
        double frame = floor((round + 0.5 + 1e-6) / excess);
        double start = whole_tick(frame * each), end = whole_tick((frame + 1) * each);
        if (end > tick)
            return (uint32_t)fmin(start > tick ? start : end, UINT32_MAX);
    }
}

double clock_frame(const struct clock *clock, struct moment moment)
{
    return clock->start + clock->pace * (clock->remap ? varying_at(clock->remap, moment)->at[0]
                                                      : even_time(clock->importer, moment.tick));
}

double clock_tick(const struct clock *clock, double frame)
{
    return tick_of_time(clock->importer, (frame - clock->start) / clock->pace);
}

double clock_snap(const struct clock *clock, double frame)
{
    if (clock->remap || clock->pace == 0)
        return frame;
    return clock_frame(clock, (struct moment){whole_tick(clock_tick(clock, frame)), false});
}

double clock_snap_whole(const struct clock *clock, double frame)
{
    double outer = (frame - clock->start) / clock->pace / frame_ticks(clock->importer);
    return fabs(outer - round(outer)) < 2e-3 ? clock_snap(clock, frame) : frame;
}
