/* The bike's display on a Cortex-M4, which draws what has changed ten rows at a time. */
#include "../firmware/panel.h"
#include "ride.h"

static bike_layout bike;
static bike_display display;
static uint16_t band[10 * BIKE_SCREEN_WIDTH];

static const morf_panel panel = {.pixels = &morf_pixels_rgb565_le,
                                 .width = BIKE_SCREEN_WIDTH,
                                 .height = BIKE_SCREEN_HEIGHT,
                                 .buffers = {band},
                                 .buffer_size = sizeof band,
                                 .send = panel_send};

/* The ride waits for whole frames. */
static void run_for(morf_ticks ticks)
{
    enum { TICKS_PER_FRAME = MORF_TICKS_PER_SECOND / PANEL_FRAME_RATE };
    for (morf_ticks done = 0; done < ticks; done += TICKS_PER_FRAME) {
        bike_advance(&bike, TICKS_PER_FRAME);
        bike_refresh(&bike, &display, &panel);
        panel_end_frame();
    }
}

int main(void)
{
    panel_start();
    bike_init(&bike);
    bike_tour(&bike, run_for);
    panel_stop();
    return 0;
}
