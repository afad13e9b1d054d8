/* A GPU in floating point, which holds the back end to the promises of morf_gpu.h. */
#ifndef TESTS_GPU_MODEL_H
#define TESTS_GPU_MODEL_H

#include "morf_gpu.h"
#include "raster/fixture.h"

enum { MODEL_SIDE = 640, MODEL_PAGES = 3 };

struct model {
    morf_gpu gpu;
    morf_color *pages[MODEL_PAGES];
    bool *is_uploaded[MODEL_PAGES]; /* for each texel */

    /* The target shows this area, of up to MODEL_SIDE either way. */
    morf_area view;
    morf_color pixels[MODEL_SIDE][MODEL_SIDE];

    /* What the last list took. */
    size_t draws, uploaded_texels;
    unsigned pages_drawn; /* a bit for each */
};

/* cmocka's state. */
int model_make(void **state);
int model_free(void **state);
#define MODEL_TEST(test) cmocka_unit_test_setup_teardown(test, model_make, model_free)

/* Starts again, with empty pages. */
void model_connect(struct model *model, unsigned page_count, unsigned missing_blends);

/* Fills the view with a colour, and draws on that. */
const morf_prim *model_draw(struct model *model, const morf_prim *prims, size_t count, double scale,
                            morf_color background);

#endif
