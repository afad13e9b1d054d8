/* Plays the layout to its end, and saves the last frame. A game would draw every frame. */
#include <stdio.h>

#include "hello.h"

enum { WIDTH = HELLO_SCREEN_WIDTH, HEIGHT = HELLO_SCREEN_HEIGHT };
enum { TICKS_A_FRAME = MORF_TICKS_PER_SECOND / 60 };

static hello_layout hello;
static morf_prim prims[HELLO_MAX_PRIMS];
static morf_color pixels[WIDTH * HEIGHT];

static bool save_picture(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT) > 0;
    for (int i = 0; written && i < WIDTH * HEIGHT; i++)
        written = fprintf(file, "%c%c%c", pixels[i].r, pixels[i].g, pixels[i].b) > 0;
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
    hello_init(&hello);
    hello_play(&hello, HELLO_ACTION_OPEN);
    int frames = 0;
    for (; hello_playing(&hello, HELLO_ACTION_OPEN); frames++)
        hello_advance(&hello, TICKS_A_FRAME);

    morf_surface screen = morf_surface_rgba(pixels, WIDTH, HEIGHT, WIDTH * sizeof *pixels);
    morf_clear(&screen, (morf_color){0, 0, 0, 128});
    morf_raster(&screen, prims, hello_draw(&hello, prims));

    const char *path = argc > 1 ? argv[1] : "hello.ppm";
    if (!save_picture(path)) {
        perror(path);
        return 1;
    }
    printf("The panel opened in %d frames; the last is in %s\n", frames, path);
    return 0;
}
