/* Simulates an hour of jittery frames, and reports how far each way of keeping time is from the
 * moment at which a frame is seen. All ways get the same frames. */
#include <stdio.h>
#include <stdlib.h>

#include "morf_clock.h"
#include "pen/real.h"

/* Times are in microseconds. */
#define HOUR 3600e6
#define FIELD (1001e6 / 60000)
#define MAX_FRAMES 220000

struct display {
    const char *name;
    double refresh;      /* 0 if a frame shows as soon as it is done */
    int buffers;         /* frames that may be on their way at once */
    double work, jitter; /* a frame takes `work`, give or take `jitter` */
};

/* On every display, a frame starts up to 1 ms late, and one in 50 takes 10 to 50 ms more. */
static const struct display displays[] = {
    {"59.94 Hz, double-buffered", FIELD, 1, 8000, 4000},
    {"59.94 Hz, triple-buffered", FIELD, 2, 8000, 4000},
    {"serial LCD, no vsync", 0, 1, 25000, 4000},
};

struct frame {
    uint64_t began, shown;
};

static size_t simulate(const struct display *display, struct frame *frames)
{
    uint32_t seed = 1;
    size_t count = 0;
    for (double done = 0, shown = 0; shown < HOUR && count < MAX_FRAMES; count++) {
        size_t buffers = (size_t)display->buffers;
        double freed = count >= buffers ? (double)frames[count - buffers].shown : 0;
        double began = fmax(done, freed) + random_real(&seed, 0, 1000);
        done = began + display->work + random_real(&seed, -display->jitter, display->jitter);
        if (random_in(&seed, 1, 50) == 1)
            done += random_real(&seed, 10000, 50000);
        shown = display->refresh ? ceil(fmax(done, shown + 1) / display->refresh) * display->refresh
                                 : done;
        frames[count] = (struct frame){(uint64_t)began, (uint64_t)shown};
    }
    return count;
}

enum way { ELAPSED, LAST_DELAY, CLOCK, WAYS };
static const char *const way_names[] = {"elapsed time", "+ last delay", "morf_clock"};

/* For each frame: how far its animation lags the moment when it is seen, in milliseconds. */
static void measure(enum way way, const struct frame *frames, size_t count, double *lags)
{
    morf_clock clock;
    morf_clock_start(&clock, (morf_counter){1000000, 1, UINT64_MAX}, 0);
    double ticks = 0, last_delay = 0;
    for (size_t i = 0, told = 0; i < count; i++) {
        for (; frames[told].shown <= frames[i].began; told++) {
            morf_clock_shown(&clock, frames[told].began, frames[told].shown);
            last_delay = (double)(frames[told].shown - frames[told].began);
        }
        double aim = (double)frames[i].began + (way == LAST_DELAY ? last_delay : 0);
        ticks = way == CLOCK ? ticks + morf_clock_frame(&clock, frames[i].began)
                             : fmax(ticks, round(aim * MORF_TICKS_PER_SECOND / 1e6));
        lags[i] = (double)frames[i].shown / 1000 - ticks * 1000 / MORF_TICKS_PER_SECOND;
    }
}

static void report(enum way way, const double *lags, size_t count)
{
    double error = 0, jerk = 0, far = 0;
    for (size_t i = 1; i < count; i++) {
        error += fabs(lags[i]);
        far += fabs(lags[i]) > 5;
        jerk += fabs(lags[i] - lags[i - 1]);
    }
    double frames = (double)count - 1;
    printf("  %-26s %7.2f ms %10.1f%% %8.2f ms\n", way_names[way], error / frames,
           100 * far / frames, jerk / frames);
}

int main(void)
{
    static struct frame frames[MAX_FRAMES];
    static double lags[MAX_FRAMES];
    printf("%-28s %10s %11s %11s\n", "Display clock, simulated", "mean error", "over 5 ms",
           "mean jerk");
    for (size_t i = 0; i < sizeof displays / sizeof *displays; i++) {
        size_t count = simulate(&displays[i], frames);
        printf("%s\n", displays[i].name);
        for (enum way way = 0; way < WAYS; way++) {
            measure(way, frames, count, lags);
            report(way, lags, count);
        }
    }
    return EXIT_SUCCESS;
}
