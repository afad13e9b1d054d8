/* players FILE [morf | rlottie | neither]: plays a Lottie file with rlottie, and as the layout
 * "scene", which was compiled from it. With a player's name it plays each frame once, for a counter
 * of instructions, and prints how many there are. With none it prints the microseconds that a frame
 * takes with each, and by how much their pictures differ, out of 255. */
#include <rlottie_capi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scene.h"

enum { WIDTH = SCENE_SCREEN_WIDTH, HEIGHT = SCENE_SCREEN_HEIGHT, ROUNDS = 15 };

static uint32_t ours[HEIGHT][WIDTH], theirs[HEIGHT][WIDTH];
static scene_layout scene;
static morf_surface surface;
static Lottie_Animation *animation;
static size_t frames;
static double ticks_a_frame;

static morf_ticks tick_of(size_t frame)
{
    return (morf_ticks)((double)frame * ticks_a_frame + 0.5);
}

static void draw_ours(size_t frame)
{
    static morf_prim prims[SCENE_MAX_PRIMS];
    if (frame == 0)
        scene_play(&scene, LOOP_ACTION);
    scene_advance(&scene, frame == 0 ? 0 : tick_of(frame) - tick_of(frame - 1));
    morf_clear(&surface, (morf_color){0, 0, 0, 0});
    morf_raster(&surface, prims, scene_draw(&scene, prims));
}

static void draw_theirs(size_t frame)
{
    lottie_animation_render(animation, frame, *theirs, WIDTH, HEIGHT, sizeof *theirs);
}

/* In processor time, of all threads. */
static double play(void (*draw)(size_t frame))
{
    clock_t start = clock();
    for (size_t frame = 0; frame < frames; frame++)
        draw(frame);
    return (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / (double)frames;
}

/* Premultiplied colour is colour on black. */
static double mean_difference(void)
{
    double total = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        draw_ours(frame);
        draw_theirs(frame);
        const uint8_t *our = (const uint8_t *)ours, *their = (const uint8_t *)theirs;
        for (size_t i = 0; i < sizeof ours; i++)
            total += i % 4 < 3 ? abs(our[i] - their[i]) : 0;
    }
    return total / (3.0 * WIDTH * HEIGHT * (double)frames);
}

int main(int argc, char **argv)
{
    animation = argc > 1 ? lottie_animation_from_file(argv[1]) : NULL;
    if (!animation) {
        fputs("usage: players FILE [morf | rlottie | neither]\n", stderr);
        return 2;
    }
    frames = lottie_animation_get_totalframe(animation);
    ticks_a_frame = MORF_TICKS_PER_SECOND / lottie_animation_get_framerate(animation);
    surface = morf_surface_bgra(ours, WIDTH, HEIGHT, sizeof *ours);
    scene_init(&scene);
    if (argc > 2) {
        if (strcmp(argv[2], "neither") != 0)
            play(strcmp(argv[2], "morf") == 0 ? draw_ours : draw_theirs);
        printf("%zu\n", frames);
    } else {
        double difference = mean_difference(), best[2] = {0, 0};
        for (int turn = 0; turn < 2 * ROUNDS; turn++) {
            double time = play(turn % 2 ? draw_theirs : draw_ours);
            best[turn % 2] = turn < 2 || time < best[turn % 2] ? time : best[turn % 2];
        }
        printf("%f %f %f\n", best[0], best[1], difference);
    }
    lottie_animation_destroy(animation);
    return 0;
}
