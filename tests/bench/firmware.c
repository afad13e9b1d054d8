/* The smallest Cortex-M program that plays the layout "scene": with DRAW_PIXELS defined, it also
 * draws each frame to RGB565 in bands. It is linked to be measured. */
#include "scene.h"

static scene_layout scene;
static morf_prim prims[SCENE_MAX_PRIMS];

extern uint8_t bss_start[], bss_end[], stack_top[];

#ifdef DRAW_PIXELS
static void show(size_t count)
{
    enum { BAND_ROWS = 8 };
    static uint16_t band[BAND_ROWS][SCENE_SCREEN_WIDTH];
    morf_surface surface =
        morf_surface_rgb565_be(band, SCENE_SCREEN_WIDTH, BAND_ROWS, sizeof *band);
    for (; surface.y < SCENE_SCREEN_HEIGHT; surface.y += BAND_ROWS) {
        morf_clear(&surface, (morf_color){0, 0, 0, 128});
        morf_raster(&surface, prims, count);
    }
}
#else
static void show(size_t count)
{
    __asm__ volatile("" : : "r"(count), "r"(prims) : "memory");
}
#endif

void reset(void);

void reset(void)
{
    morf__zero(bss_start, (size_t)((uintptr_t)bss_end - (uintptr_t)bss_start));
    scene_init(&scene);
    scene_play(&scene, 0);
    for (;;) {
        scene_advance(&scene, 5);
        show(scene_draw(&scene, prims));
    }
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void);
} vectors = {stack_top, reset};

/* What the compilers call, in place of a C library. */

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
void clear_bytes(void *to, size_t size);

void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile uint8_t *)to)[i] = (uint8_t)byte;
    return to;
}

void clear_bytes(void *to, size_t size)
{
    memset(to, 0, size);
}
