/* lottie FILE: draws whole frames of the layout "scene" and of the same scene as a Lottie file,
 * turn about, after checking that their pictures agree. */
#include <rlottie_capi.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "scene.h"

enum { WIDTH = SCENE_SCREEN_WIDTH, HEIGHT = SCENE_SCREEN_HEIGHT, FRAMES = 120, ROUNDS = 9 };

/* Out of 255. The pictures differ along edges, which rlottie smooths. */
#define MEAN_DIFFERENCE_MAX 1.5

static uint32_t ours[HEIGHT][WIDTH], theirs[HEIGHT][WIDTH];
static scene_layout scene;
static morf_surface surface;
static Lottie_Animation *animation;

static void draw_ours(size_t frame)
{
    static morf_prim prims[SCENE_MAX_PRIMS];
    if (frame == 0)
        scene_play(&scene, 0);
    scene_advance(&scene, 5);
    morf_clear(&surface, (morf_color){0, 0, 0, 0});
    morf_raster(&surface, prims, scene_draw(&scene, prims));
}

static void draw_theirs(size_t frame)
{
    lottie_animation_render(animation, frame + 1, *theirs, WIDTH, HEIGHT, sizeof *theirs);
}

/* Premultiplied colour is colour on black. */
static double mean_difference(void)
{
    double total = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            for (int shift = 0; shift < 24; shift += 8)
                total += abs((int)(ours[y][x] >> shift & 255) - (int)(theirs[y][x] >> shift & 255));
        }
    }
    return total / (3.0 * WIDTH * HEIGHT);
}

/* In processor time, of all threads. */
static void time_round(void (*draw)(size_t frame), double *best)
{
    clock_t start = clock();
    for (size_t frame = 0; frame < FRAMES; frame++)
        draw(frame);
    double microseconds = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / FRAMES;
    if (*best == 0 || microseconds < *best)
        *best = microseconds;
}

int main(int argc, char **argv)
{
    animation = argc == 2 ? lottie_animation_from_file(argv[1]) : NULL;
    if (!animation) {
        fputs("usage: lottie FILE, which must be a Lottie file\n", stderr);
        return 2;
    }
    surface = morf_surface_bgra(ours, WIDTH, HEIGHT, sizeof *ours);
    scene_init(&scene);

    double worst = 0, our_time = 0, their_time = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        draw_ours(frame);
        draw_theirs(frame);
        double difference = mean_difference();
        worst = difference > worst ? difference : worst;
    }
    printf("  the pictures differ by a mean of %.2f in 255, on the worst frame\n", worst);
    if (worst > MEAN_DIFFERENCE_MAX)
        return 1;
    for (int round = 0; round < ROUNDS; round++) {
        time_round(draw_ours, &our_time);
        time_round(draw_theirs, &their_time);
    }
    printf("  morf %.0f us a frame, rlottie %.0f us: %.1f times faster\n", our_time, their_time,
           their_time / our_time);
    lottie_animation_destroy(animation);
    return 0;
}
