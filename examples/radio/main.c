/* The base API in a page: play actions, advance time, draw, and hand the list to each back end. */
#include <err.h>
#include <stdio.h>

#include "radio.h"
#include "save.h"

enum { WIDTH = RADIO_SCREEN_WIDTH, HEIGHT = RADIO_SCREEN_HEIGHT };
enum { TICKS_A_FRAME = MORF_TICKS_PER_SECOND / 60, SLOTS = 2 * RADIO_MAX_PRIMS, QWORDS = 1024 };

static radio_layout radio;               /* all the state */
static morf_prim prims[RADIO_MAX_PRIMS]; /* always enough */

static void play_to_end(unsigned action)
{
    radio_play(&radio, action);
    while (radio_playing(&radio, action))
        radio_advance(&radio, TICKS_A_FRAME); /* a game would draw here */
}

static void draw_in_software(const char *path)
{
    static morf_color pixels[WIDTH * HEIGHT];
    morf_surface screen = morf_surface_rgba(pixels, WIDTH, HEIGHT, WIDTH * sizeof *pixels);
    morf_clear(&screen, (morf_color){0, 0, 0, 128});
    morf_raster(&screen, prims, radio_draw(&radio, prims));
    save_pixels(path, pixels, WIDTH, HEIGHT);
}

/* On a PlayStation 2, each buffer would go to the GIF by DMA. */
static void draw_for_the_gs(const char *path)
{
    static morf_gs_slot slots[SLOTS];
    static morf_qword buffer[QWORDS];
    morf_gs gs;
    if (!morf_gs_init_stream(&gs, slots, SLOTS, WIDTH, HEIGHT))
        errx(1, "the frame leaves no VRAM for art");
    morf_gs_begin_frame(&gs, prims, radio_draw(&radio, prims), 0, (morf_color){0, 0, 0, 128});

    FILE *file = fopen(path, "wb");
    if (!file)
        err(1, "%s", path);
    for (size_t size; (size = morf_gs_write(&gs, buffer, QWORDS)) != 0;)
        if (fwrite(buffer, sizeof *buffer, size, file) != size)
            err(1, "%s", path);
    if (fclose(file) != 0)
        err(1, "%s", path);
}

int main(void)
{
    radio_init(&radio);
    radio_place(&radio, MORF_FIXED(0), MORF_FIXED(0)); /* the defaults: where it is on screen, */
    radio_set_priority(&radio, 0);                     /* and what is added to each `pri` */

    play_to_end(RADIO_ACTION_OPEN);
    draw_in_software("radio-open.png");

    play_to_end(RADIO_ACTION_TUNE);
    play_to_end(RADIO_ACTION_TALK);
    draw_in_software("radio.png");
    draw_for_the_gs("radio.gifpkt");

    radio_layout saved = radio; /* a copy is a saved game */
    radio_play(&radio, RADIO_ACTION_CLOSE);
    radio_advance(&radio, 33); /* time may be cut anywhere */
    draw_in_software("radio-closing.png");
    radio = saved;

    morf_place dial = radio_where(&radio, RADIO_OBJECT_DIAL);
    printf("radio: %zu bytes of state; the dial is at (%d, %d)\n", sizeof radio,
           (int)(dial.x >> MORF_FIXED_BITS), (int)(dial.y >> MORF_FIXED_BITS));
    return 0;
}
