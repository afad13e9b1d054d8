/* The animations on a Cortex-M4 with a 320 by 240 panel, four rows at a time. "pocket" is
 * lottie.morf at that size, and its test "tour" stands in for a finger on the button. */
#include "../firmware/panel.h"
#include "lottie/pocket_tour.h"

static pocket_layout pocket;

static void show_frame(morf_ticks ticks)
{
    static pocket_display display;
    static uint16_t band[4 * PANEL_WIDTH];
    static const morf_panel panel = {.pixels = &morf_pixels_rgb565_le,
                                     .width = PANEL_WIDTH,
                                     .height = PANEL_HEIGHT,
                                     .buffers = {band},
                                     .buffer_size = sizeof band,
                                     .send = panel_send};
    pocket_advance(&pocket, ticks);
    pocket_refresh(&pocket, &display, &panel);
    panel_end_frame();
}

static void run_for(morf_ticks ticks)
{
    enum { TICKS_PER_FRAME = MORF_TICKS_PER_SECOND / PANEL_FRAME_RATE };
    for (; ticks > TICKS_PER_FRAME; ticks -= TICKS_PER_FRAME)
        show_frame(TICKS_PER_FRAME);
    show_frame(ticks);
}

int main(void)
{
    panel_start();
    pocket_init(&pocket);
    pocket_tour(&pocket, run_for);
    panel_stop();
    return 0;
}
