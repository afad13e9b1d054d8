/* A thermostat's main loop, against a simulated room. It draws only when something has changed, and
 * counts the pixels that a panel would be sent. ../firmware runs this layout on a Cortex-M4. */
#include <stdio.h>

#include "save.h"
#include "thermostat.h"

enum { WIDTH = THERMOSTAT_SCREEN_WIDTH, HEIGHT = THERMOSTAT_SCREEN_HEIGHT };
enum { FRAME_RATE = 30, FRAMES = 12 * FRAME_RATE, AREAS = 6 };
enum { LIVING_ROOM = 2, WANTED = 215 };

static thermostat_layout thermostat;
static morf_color panel[WIDTH * HEIGHT];

/* Redraws what differs from the last frame, and returns how many pixels that was. */
static long refresh(const morf_surface *screen)
{
    static morf_prim lists[2][THERMOSTAT_MAX_PRIMS];
    static size_t counts[2];
    static int shown;
    int next = !shown;
    counts[next] = thermostat_draw(&thermostat, lists[next]);

    morf_area areas[AREAS];
    size_t changed = morf_damage(lists[shown], counts[shown], lists[next], counts[next],
                                 (morf_area){0, 0, WIDTH, HEIGHT}, areas, AREAS);
    long pixels = 0;
    for (size_t i = 0; i < changed; i++) {
        morf_surface part = morf_surface_part(screen, areas[i]);
        morf_raster(&part, lists[next], counts[next]);
        pixels += part.width * part.height;
    }
    shown = next;
    return pixels;
}

/* Once a second: the room warms by half a degree, until it is warm enough. */
static void regulate(void)
{
    static int temperature = 180;
    bool cold = temperature < WANTED;
    if (cold != thermostat_playing(&thermostat, THERMOSTAT_ACTION_HEAT))
        thermostat_play(&thermostat, cold ? THERMOSTAT_ACTION_HEAT : THERMOSTAT_ACTION_REST);
    if (cold)
        temperature += 5;
    thermostat_set_input(&thermostat, THERMOSTAT_INPUT_TEMPERATURE, temperature);
}

int main(void)
{
    morf_surface screen = morf_surface_rgba(panel, WIDTH, HEIGHT, WIDTH * sizeof *panel);
    thermostat_init(&thermostat);
    thermostat_set_input(&thermostat, THERMOSTAT_INPUT_ROOM, LIVING_ROOM);

    int drawn = 0;
    long sent = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % FRAME_RATE == 0)
            regulate();
        thermostat_advance(&thermostat, MORF_TICKS_PER_SECOND / FRAME_RATE);
        if (thermostat_changed(&thermostat)) {
            sent += refresh(&screen);
            drawn++;
        }
    }
    save_pixels("thermostat.png", panel, WIDTH, HEIGHT);
    printf("thermostat: drew %d frames of %d, and sent %.1f%% of their pixels\n", drawn, FRAMES,
           100.0 * (double)sent / drawn / (WIDTH * HEIGHT));
    return 0;
}
