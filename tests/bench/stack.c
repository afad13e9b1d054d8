/* Plays the layout "scene" under qemu-arm, and writes how much stack advance, draw and the
 * rasterizer took, as three words. */
#include "scene.h"

enum { PAINTED_WORDS = 8192, PAINT = 0x5AC3A53C, FRAMES = 60 };
enum { SYSTEM_EXIT = 1, SYSTEM_WRITE = 4 };

static scene_layout scene;
static morf_prim prims[SCENE_MAX_PRIMS];
static uint16_t pixels[SCENE_SCREEN_HEIGHT][SCENE_SCREEN_WIDTH];

MORF__INLINE volatile uint32_t *stack_pointer(void)
{
    volatile uint32_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

/* Raises `most` to the bytes written below the stack pointer, and paints over them again. */
MORF__INLINE void note_stack(uint32_t *most)
{
    volatile uint32_t *top = stack_pointer();
    for (uint32_t words = PAINTED_WORDS; words; words--) {
        if (*(top - words) != PAINT && words * 4 > *most)
            *most = words * 4;
        *(top - words) = PAINT;
    }
}

static void call_system(long number, long first, const void *second, long third)
{
    __asm__ volatile("mov r7, %0; mov r0, %1; mov r1, %2; mov r2, %3; svc 0"
                     :
                     : "r"(number), "r"(first), "r"(second), "r"(third)
                     : "r0", "r1", "r2", "r7", "memory");
}

void start(void);

void start(void)
{
    uint32_t unpainted = 0, most[3] = {0};
    morf_surface surface =
        morf_surface_rgb565_be(pixels, SCENE_SCREEN_WIDTH, SCENE_SCREEN_HEIGHT, sizeof *pixels);
    note_stack(&unpainted);
    scene_init(&scene);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        if (frame % 10 == 0)
            scene_play(&scene, frame / 10);
        scene_advance(&scene, 20);
        note_stack(&most[0]);
        size_t count = scene_draw(&scene, prims);
        note_stack(&most[1]);
        morf_raster(&surface, prims, count);
        note_stack(&most[2]);
    }
    call_system(SYSTEM_WRITE, 1, most, sizeof most);
    call_system(SYSTEM_EXIT, 0, NULL, 0);
}
