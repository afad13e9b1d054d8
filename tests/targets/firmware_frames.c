/* firmware_frames FRAMES.bin: plays the firmware's output onto a panel, and after each frame
 * compares that with the whole frame as the host's reference rasterizer draws it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../examples/firmware/panel.h"

#if defined(BIKE)
#include "../examples/bike/ride.h"
#define LAYOUT(part) bike_##part
#define MAX_PRIMS BIKE_MAX_PRIMS
#define PANEL_WIDTH BIKE_SCREEN_WIDTH
#define SHARE_SENT_MAX 0.6
#elif defined(POCKET)
#include "lottie/pocket_tour.h"
#define LAYOUT(part) pocket_##part
#define MAX_PRIMS POCKET_MAX_PRIMS
#define SHARE_SENT_MAX 0.5
#else
#include "thermostat/thermostat_tour.h"
#define LAYOUT(part) thermostat_##part
#define MAX_PRIMS THERMOSTAT_MAX_PRIMS
#define SHARE_SENT_MAX 0.25
#endif

enum { TICKS_PER_FRAME = MORF_TICKS_PER_SECOND / PANEL_FRAME_RATE };

static LAYOUT(layout) layout;
static uint16_t panel[PANEL_HEIGHT][PANEL_WIDTH], wanted[PANEL_HEIGHT][PANEL_WIDTH];
static FILE *file;
static long frames, pixels_sent;

static void require(bool holds, const char *why)
{
    if (holds)
        return;
    fprintf(stderr, "firmware, frame %ld: %s\n", frames, why);
    exit(1);
}

static void receive_frame(void)
{
    for (;;) {
        morf_area area;
        require(fread(&area, sizeof area, 1, file) == 1, "it is missing");
        if (area.x1 == 0)
            return;
        require(area.x0 >= 0 && area.x0 < area.x1 && area.x1 <= PANEL_WIDTH && area.y0 >= 0 &&
                    area.y1 <= PANEL_HEIGHT,
                "a rectangle is not on the panel");
        size_t width = (size_t)(area.x1 - area.x0);
        for (int y = area.y0; y < area.y1; y++, pixels_sent += (long)width)
            require(fread(&panel[y][area.x0], 2, width, file) == width, "it is cut short");
    }
}

static void check_frames(morf_ticks ticks)
{
    morf_surface screen =
        morf_surface_rgb565_le(wanted, PANEL_WIDTH, PANEL_HEIGHT, PANEL_WIDTH * 2);
    morf_surface_use(&screen, MORF_KERNELS_PLAIN);
    for (morf_ticks step; ticks > 0; ticks -= step, frames++) {
        morf_prim prims[MAX_PRIMS];
        step = ticks < TICKS_PER_FRAME ? ticks : TICKS_PER_FRAME;
        LAYOUT(advance)(&layout, step);
        morf_clear(&screen, (morf_color){0, 0, 0, 128});
        morf_raster(&screen, prims, LAYOUT(draw)(&layout, prims));
        receive_frame();
        require(memcmp(panel, wanted, sizeof panel) == 0, "it is not the host's");
    }
}

int main(int count, char **words)
{
    file = count == 2 ? fopen(words[1], "rb") : NULL;
    require(file, "usage: firmware_frames FRAMES.bin");
    LAYOUT(init)(&layout);
    LAYOUT(tour)(&layout, check_frames);
    require(getc(file) == EOF, "there are too many frames");
    double share = (double)pixels_sent / (double)frames / (PANEL_WIDTH * PANEL_HEIGHT);
    printf("all frames are the host's, and %.1f%% of their pixels were sent\n", 100 * share);
    require(share < SHARE_SENT_MAX, "much more was sent than changed");
    return 0;
}
