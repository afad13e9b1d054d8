/* Sets the gauges as a home battery would, and saves the screen as it comes to life. */
#include <stdio.h>

#include "gauges.h"
#include "save.h"

enum { FRAME_RATE = 30, TEN_PAST_TEN = 10 * 60 + 10 };

static gauges_layout gauges;
static morf_prim prims[GAUGES_MAX_PRIMS];

/* Runs some frames, and saves the last. */
static void run(int frames, const char *path)
{
    for (int i = 0; i < frames; i++)
        gauges_advance(&gauges, MORF_TICKS_PER_SECOND / FRAME_RATE);
    save_frame(path, prims, gauges_draw(&gauges, prims), GAUGES_SCREEN_WIDTH, GAUGES_SCREEN_HEIGHT);
}

int main(void)
{
    gauges_init(&gauges);
    gauges_set_input(&gauges, GAUGES_INPUT_MINUTE, TEN_PAST_TEN);
    gauges_set_input(&gauges, GAUGES_INPUT_CHARGE, 78);
    gauges_play(&gauges, GAUGES_ACTION_PROTECT);
    gauges_play(&gauges, GAUGES_ACTION_CLOUDY);
    run(FRAME_RATE / 2, "gauges-waking.png");
    run(FRAME_RATE, "gauges-cloudy.png");

    gauges_set_input(&gauges, GAUGES_INPUT_SECOND, 2);
    gauges_play(&gauges, GAUGES_ACTION_SUNNY);
    run(FRAME_RATE, "gauges-sunny.png");

    /* A touch counts only on the paint itself, and not in the hole of the ring. */
    printf("gauges: the top of the ring is %s, and its middle is %s\n",
           gauges_contains(&gauges, GAUGES_OBJECT_RING, 84, 34) ? "hit" : "missed",
           gauges_contains(&gauges, GAUGES_OBJECT_RING, 84, 86) ? "hit" : "missed");
    return 0;
}
