/* Takes the ride on the host, tells what the rider changed, and saves the last frame. */
#include <stdio.h>

#include "ride.h"
#include "save.h"

static bike_layout bike;

static void on_event(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind != MORF_EVENT_INPUT)
        return;
    if (event->id == BIKE_INPUT_BRIGHTNESS)
        printf("bike: the backlight goes to %d%%\n", (int)bike_input(&bike, event->id));
    if (event->id == BIKE_INPUT_LANGUAGE)
        printf("bike: language %d\n", (int)bike_input(&bike, event->id));
}

static void run_for(morf_ticks ticks)
{
    bike_advance(&bike, ticks);
}

int main(void)
{
    static morf_prim prims[BIKE_MAX_PRIMS];
    bike_init(&bike);
    bike_listen(&bike, on_event, NULL);
    bike_tour(&bike, run_for);
    save_frame("bike.png", prims, bike_draw(&bike, prims), BIKE_SCREEN_WIDTH, BIKE_SCREEN_HEIGHT);
    return 0;
}
