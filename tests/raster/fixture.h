/* What the rasterizer's suites share: random art as cmocka's state, and plain primitives. */
#ifndef TESTS_RASTER_FIXTURE_H
#define TESTS_RASTER_FIXTURE_H

#include <stdlib.h>
#include <string.h>

#include "raster/scenes.h"
#include "support/suite.h"

static inline int make_art(void **state)
{
    uint32_t seed = 1;
    *state = malloc(sizeof(struct scene_art));
    scene_make_art(*state, &seed, malloc);
    return 0;
}

static inline int free_art(void **state)
{
    struct scene_art *art = *state;
    for (size_t i = 0; i < sizeof art->textures / sizeof *art->textures; i++) {
        free(art->textures[i].image);
        free(art->textures[i].palette);
    }
    free(art);
    return 0;
}

/* A whole number of pixels as a primitive holds it, with the half pixel taken off. */
static inline uint16_t edge_at(int pixels)
{
    return (uint16_t)(MORF_PRIM_ORIGIN + pixels * 16 - 8);
}

static inline morf_prim box(int x, int y, int width, int height)
{
    return (morf_prim){.kind = MORF_PRIM_SPRITE,
                       .blend = MORF_BLEND_OFF,
                       .color = {128, 128, 128, 128},
                       .x0 = edge_at(x),
                       .y0 = edge_at(y),
                       .x1 = edge_at(x + width),
                       .y1 = edge_at(y + height)};
}

#endif
