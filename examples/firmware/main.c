/* The thermostat on a microcontroller with no room for a frame: it draws what has changed, a few
 * rows at a time. The script's test "tour" stands in for the sensor and the buttons. */
#include "panel.h"
#include "thermostat/thermostat_tour.h"

enum { TICKS_PER_FRAME = MORF_TICKS_PER_SECOND / PANEL_FRAME_RATE };
enum { BAND_PIXELS = 4 * PANEL_WIDTH, AREAS = 6 };

static thermostat_layout thermostat;

static void send_area(morf_area area, const morf_prim *prims, size_t count)
{
    static uint16_t pixels[BAND_PIXELS];
    int width = area.x1 - area.x0, rows = BAND_PIXELS / width;
    morf_surface band = morf_surface_rgb565_le(pixels, width, rows, width * 2);
    band.x = area.x0;
    for (band.y = area.y0; band.y < area.y1; band.y += rows) {
        band.height = area.y1 - band.y < rows ? area.y1 - band.y : rows;
        morf_clear(&band, (morf_color){0, 0, 0, 128});
        morf_raster(&band, prims, count);
        panel_send((morf_area){area.x0, (int16_t)band.y, area.x1, (int16_t)(band.y + band.height)},
                   pixels);
    }
}

static void redraw(void)
{
    static morf_prim lists[2][THERMOSTAT_MAX_PRIMS];
    static const morf_prim *shown;
    static size_t shown_count;
    morf_prim *prims = lists[shown == lists[0]];
    size_t count = thermostat_draw(&thermostat, prims);

    const morf_area screen = {0, 0, PANEL_WIDTH, PANEL_HEIGHT};
    morf_area areas[AREAS];
    size_t changed = 0;
    if (shown)
        changed = morf_damage(shown, shown_count, prims, count, screen, areas, AREAS);
    else
        send_area(screen, prims, count);
    for (size_t i = 0; i < changed; i++)
        send_area(areas[i], prims, count);
    shown = prims;
    shown_count = count;
}

static void run_for(morf_ticks ticks)
{
    for (morf_ticks step; ticks > 0; ticks -= step) {
        step = ticks < TICKS_PER_FRAME ? ticks : TICKS_PER_FRAME;
        thermostat_advance(&thermostat, step);
        if (thermostat_changed(&thermostat))
            redraw();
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
