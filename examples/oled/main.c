/* An espresso machine's display, on an SSD1306. The script's test "tour" stands in for the sensors
 * and the lever. */
#include "bus.h"
#include "oled/oled_tour.h"

enum { TICKS_PER_FRAME = MORF_TICKS_PER_SECOND / 30 };

enum {
    SET_ADDRESSING = 0x20,
    SET_COLUMNS = 0x21,
    SET_PAGES = 0x22,
    SET_CHARGE_PUMP = 0x8D,
    MIRROR_COLUMNS = 0xA1,
    DISPLAY_ON = 0xAF,
    MIRROR_ROWS = 0xC8
};

static void send(void *data, morf_area area, const void *pixels)
{
    int pages = (area.y1 - area.y0) / 8;
    const uint8_t window[] = {SET_COLUMNS, (uint8_t)area.x0,       (uint8_t)(area.x1 - 1),
                              SET_PAGES,   (uint8_t)(area.y0 / 8), (uint8_t)(area.y1 / 8 - 1)};
    (void)data;
    bus_write(BUS_COMMANDS, window, sizeof window);
    bus_write(BUS_DATA, pixels, (size_t)((area.x1 - area.x0) * pages));
}

static oled_layout oled;
static oled_display display;
static uint32_t buffer[512 / 4];

static const morf_panel panel = {.pixels = &morf_pixels_mono_pages,
                                 .width = 128,
                                 .height = 64,
                                 .buffers = {buffer},
                                 .buffer_size = sizeof buffer,
                                 .send = send};

static void run_for(morf_ticks ticks)
{
    for (morf_ticks step; ticks > 0; ticks -= step) {
        step = ticks < TICKS_PER_FRAME ? ticks : TICKS_PER_FRAME;
        oled_advance(&oled, step);
        oled_refresh(&oled, &display, &panel);
        bus_end_frame();
    }
}

int main(void)
{
    /* In addressing mode 0, data fills a window page by page. Most modules are mounted mirrored. */
    static const uint8_t setup[] = {SET_CHARGE_PUMP, 0x14,        SET_ADDRESSING, 0,
                                    MIRROR_COLUMNS,  MIRROR_ROWS, DISPLAY_ON};
    bus_start();
    bus_write(BUS_COMMANDS, setup, sizeof setup);
    oled_init(&oled);
    oled_tour(&oled, run_for);
    return 0;
}
