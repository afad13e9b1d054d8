/* The ways in which a program uses the layout "scene". `morf size` compiles this, and never runs
 * it. For each row of its report, use_ROW leads to the code, and ram_ROW is as large as the memory.
 */
#include "scene.h"

scene_layout ram_layout = {0};
morf_prim ram_prims[SCENE_MAX_PRIMS] = {0};

void use_advance(unsigned action, morf_ticks ticks)
{
    scene_init(&ram_layout);
    scene_play(&ram_layout, action);
    scene_advance(&ram_layout, ticks);
}

size_t use_draw(void)
{
    return scene_draw(&ram_layout, ram_prims);
}

void use_raster(void *pixels, uint16_t width, uint16_t height, size_t count)
{
    morf_surface surface = morf_surface_rgb565_be(pixels, width, height, (ptrdiff_t)width * 2);
    morf_clear(&surface, (morf_color){0, 0, 0, 128});
    morf_raster(&surface, ram_prims, count);
}

scene_display ram_display = {0};

bool use_refresh(morf_panel *panel)
{
    panel->pixels = &morf_pixels_rgb565_be;
    return scene_refresh(&ram_layout, &ram_display, panel);
}

morf_gs ram_gs = {0};

size_t use_gs(const morf_gs_setup *setup, size_t count, morf_qword *buffer, size_t capacity)
{
    if (!morf_gs_init(&ram_gs, setup))
        return 0;
    morf_gs_begin(&ram_gs, ram_prims, count);
    return morf_gs_write(&ram_gs, buffer, capacity);
}

/* How this compiler refers to a function that it calls, and to one whose address it takes. */

static volatile int sample_effect;

static MORF__NOINLINE void sample_static(void)
{
    sample_effect++;
}

void sample_calls(int which)
{
    sample_static();
    scene_init(&ram_layout);
    if (which)
        sample_static();
    else
        scene_init(&ram_layout);
}

void sample_addresses(void (**near)(void), void (**far)(scene_layout *))
{
    *near = sample_static;
    *far = scene_init;
}
