/* The thermostat on a microcontroller with no room for a frame: it draws what has changed, a few
 * rows at a time. The script's test "tour" stands in for the sensor and the buttons. */
#include "panel.h"
#include "thermostat/thermostat_tour.h"

enum { TICKS_PER_FRAME = MORF_TICKS_PER_SECOND / PANEL_FRAME_RATE };

static thermostat_layout thermostat;
static thermostat_display display;
static uint16_t band[4 * PANEL_WIDTH];

static const morf_panel panel = {.pixels = &morf_pixels_rgb565_le,
                                 .width = PANEL_WIDTH,
                                 .height = PANEL_HEIGHT,
                                 .buffers = {band},
                                 .buffer_size = sizeof band,
                                 .send = panel_send};

static void run_for(morf_ticks ticks)
{
    for (morf_ticks step; ticks > 0; ticks -= step) {
        step = ticks < TICKS_PER_FRAME ? ticks : TICKS_PER_FRAME;
        thermostat_advance(&thermostat, step);
        thermostat_refresh(&thermostat, &display, &panel);
        panel_end_frame();
    }
}

int main(void)
{
    panel_start();
    thermostat_init(&thermostat);
    thermostat_tour(&thermostat, run_for);
    panel_stop();
    return 0;
}
