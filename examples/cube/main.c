/* Turns the cubes, flips the cards, and asks which of the turned planes is under a pointer. */
#include <stdio.h>

#include "cube.h"
#include "save.h"

enum { SECONDS = 4, POINTER_X = 120, POINTER_Y = 168 };

static cube_layout cube;
static morf_prim prims[CUBE_MAX_PRIMS];

/* A culled face contains nothing, so there is one answer at most. */
static const char *emblem_at(int x, int y)
{
    static const struct {
        unsigned object;
        const char *emblem;
    } faces[] = {{CUBE_OBJECT_GLOSS0, "the heart"}, {CUBE_OBJECT_GLOSS1, "the sun"},
                 {CUBE_OBJECT_GLOSS2, "the leaf"},  {CUBE_OBJECT_GLOSS3, "the drop"},
                 {CUBE_OBJECT_GLOSS4, "the moon"},  {CUBE_OBJECT_GLOSS5, "the star"}};
    for (size_t i = 0; i < sizeof faces / sizeof *faces; i++)
        if (cube_contains(&cube, faces[i].object, x, y))
            return faces[i].emblem;
    return "nothing";
}

int main(void)
{
    cube_init(&cube);
    cube_play(&cube, CUBE_ACTION_TURN);
    cube_play(&cube, CUBE_ACTION_HIDE);

    for (int second = 1; second <= SECONDS; second++) {
        cube_advance(&cube, MORF_TICKS_PER_SECOND);
        printf("cube: after %d s the pointer is on %s\n", second, emblem_at(POINTER_X, POINTER_Y));

        char path[32];
        snprintf(path, sizeof path, "cube-%d.png", second);
        save_frame(path, prims, cube_draw(&cube, prims), CUBE_SCREEN_WIDTH, CUBE_SCREEN_HEIGHT);
    }
    return 0;
}
