/* Plays the layout "scene" for 120 frames of five ticks, then idles. Callgrind counts the two
 * functions by name. */
#include "scene.h"

enum { FRAMES = 120 };

static scene_layout scene;
static morf_prim prims[SCENE_MAX_PRIMS];

size_t measured_frame(void);
void measured_idle(void);

__attribute__((noinline)) size_t measured_frame(void)
{
    scene_advance(&scene, 5);
    return scene_draw(&scene, prims);
}

__attribute__((noinline)) void measured_idle(void)
{
    scene_advance(&scene, 5);
}

int main(void)
{
    size_t drawn = 0;
    scene_init(&scene);
    scene_play(&scene, 0);
#ifdef FIRST_INPUT
    scene_set_input(&scene, 0, FIRST_INPUT);
#endif
    for (int frame = 0; frame < FRAMES; frame++)
        drawn += measured_frame();
    scene_stop(&scene, 0);
    for (int frame = 0; frame < FRAMES; frame++)
        measured_idle();
    return drawn ? 0 : 1;
}
