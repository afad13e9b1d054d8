/* Private: what the GPU back end's source files share. Areas are in the target's pixels unless a
 * comment says texels. */
#ifndef MORF_GPU_PARTS_H
#define MORF_GPU_PARTS_H

#include "morf_areas.h"
#include "morf_fingerprint.h"
#include "morf_gpu.h"
#include "morf_records.h"

MORF_BEGIN_DECLS

static inline morf_area morf__gpu_area(int32_t x0, int32_t y0, int32_t x1, int32_t y1)
{
    morf_area area = {
        (int16_t)morf__clamp(x0, -1, INT16_MAX), (int16_t)morf__clamp(y0, -1, INT16_MAX),
        (int16_t)morf__clamp(x1, -1, INT16_MAX), (int16_t)morf__clamp(y1, -1, INT16_MAX)};
    return area;
}

static inline bool morf__gpu_contains(morf_area outer, morf_area inner)
{
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && inner.x1 <= outer.x1 &&
           inner.y1 <= outer.y1;
}

/* morf_gpu_place.c: where records lie on the target. */

/* A corner of a record, in the units of a morf_gpu_vertex. u and v count from the image's
 * corner. */
typedef struct morf__gpu_corner {
    int32_t x, y, u, v;
} morf__gpu_corner;

/* Returns how many: 2, or for a quad 4. */
unsigned morf__gpu_corners(const morf_gpu *gpu, const morf_prim *prim, morf__gpu_corner corners[4]);

/* The first pixel whose centre is at or after a place. */
static inline int32_t morf__gpu_pixel_from(int32_t place)
{
    return (place + MORF_GPU_PIXEL / 2 - 1) >> 12;
}

/* The pixels that show an area of the layout's. */
morf_area morf__gpu_enlarged(const morf_gpu *gpu, morf_area area);

/* Holds all that a record may draw. */
morf_area morf__gpu_bounds(const morf_gpu *gpu, const morf_prim *prim);

/* What goes from `from` to `to` between two places, at the centre of a pixel between them. */
int32_t morf__gpu_at_pixel(int32_t start, int32_t end, int32_t from, int32_t to, int32_t pixel);

/* A texture coordinate over some pixels in a line. */
typedef struct morf__gpu_ramp {
    int32_t first, last; /* at the centres of the first and the last */
    int32_t step;
} morf__gpu_ramp;

morf__gpu_ramp morf__gpu_ramp_between(int32_t first, int32_t last, int32_t pixels);

/* Calls `run` for each run of one colour in a line or a point, with its pixels within `area`. */
typedef struct morf__gpu_runs morf__gpu_runs;
struct morf__gpu_runs {
    morf__brush brush; /* private */
    morf_gpu *gpu;
    const morf_prim *prim;
    morf_area area;
    void (*run)(const morf__gpu_runs *runs, morf_area pixels, morf__rgba color);
    int32_t top; /* private */
};

void morf__gpu_scan_line(morf__gpu_runs *runs);

/* morf_gpu_blend.c: the GS's blends and tints, as passes in a GPU's. */

/* Turns a texel of the GS's into one of a page. It has no padding, so it can be hashed. */
typedef struct morf__gpu_coat {
    morf__rgba tint;
    uint8_t step, blend, fix;
    uint8_t hardens; /* if not 0, a texel is opaque unless its alpha times this comes to 0 */
} morf__gpu_coat;

typedef struct morf__gpu_pass {
    morf__gpu_coat coat;
    morf_color color; /* of the vertices */
    enum morf_gpu_blend blend;
} morf__gpu_pass;

/* What a record's texels are, before its colour multiplies them. */
enum morf__gpu_source {
    MORF__GPU_SOLID,    /* one neutral texel, which is drawn even if the colour makes it clear */
    MORF__GPU_COVERAGE, /* neutral ones, with an alpha up to 128 */
    MORF__GPU_IMAGE,    /* its image's */
    MORF__GPU_FINISHED  /* they have the colour in them already, unless they are a gradient's */
};

#define MORF__GPU_PASSES 6

/* Returns how many passes draw a record in this colour, if no texel has more than `most_alpha`.
 * Notes it if its blend cannot be done. */
unsigned morf__gpu_plan(morf_gpu *gpu, const morf_prim *prim, morf__rgba color,
                        enum morf__gpu_source source, unsigned most_alpha,
                        morf__gpu_pass passes[MORF__GPU_PASSES]);

morf_color morf__gpu_coated(const morf__gpu_coat *coat, morf__rgba texel);

/* Whether a coat only changes the range of alpha. */
bool morf__gpu_is_bare(const morf__gpu_coat *coat);

/* Whether filtering coated texels gives what coating filtered ones does, for texels whose channels
 * are up to `most`, and whose alphas are from `least_alpha`. */
bool morf__gpu_filters_alike(const morf__gpu_coat *coat, morf__rgba most, unsigned least_alpha);

morf__rgba morf__gpu_tinted(morf__rgba texel, morf__rgba color);

/* morf_gpu_pages.c: what is in the pages. */

/* The longest side of anything in a page. The first band holds only white, for solid colours. */
#define MORF__GPU_SIDE_MAX (MORF_GPU_PAGE_SIDE - MORF__GPU_BAND)
#define MORF__GPU_WHITE (2 * MORF_GPU_TEXEL) /* its u and its v */

/* NULL if it is not known, or no longer in its page. A slot is good until the next is added. */
morf__gpu_slot *morf__gpu_find(morf_gpu *gpu, uint64_t key);

/* One with no texels. */
morf__gpu_slot *morf__gpu_add(morf_gpu *gpu, uint64_t key);

/* Gives a new slot an area, for the caller to fill. A `fleeting` one holds texels that are unlikely
 * to be needed again once they are out of use. */
void morf__gpu_make_room(morf_gpu *gpu, morf__gpu_slot *slot, int width, int height,
                         bool is_fleeting);

void morf__gpu_begin_page(morf_gpu *gpu, unsigned page);

/* morf_gpu_batch.c: gathering triangles. */

enum morf__gpu_filter { MORF__GPU_NEAREST, MORF__GPU_LINEAR, MORF__GPU_EITHER };

/* Four corners, as a strip, with u and v in the slot's page. With no slot they are solid. */
typedef struct morf__gpu_quad {
    morf__gpu_corner corners[4];
    const morf__gpu_slot *slot;
    enum morf__gpu_filter filter;
    morf_area bounds, clip;
} morf__gpu_quad;

void morf__gpu_put_quad(morf_gpu *gpu, const morf__gpu_quad *quad, const morf__gpu_pass *pass,
                        morf__rgba solid_texel);

/* Fills whole pixels from a slot, whose page the ramps count in; or else with one texel. */
void morf__gpu_put_pixels(morf_gpu *gpu, morf_area area, const morf__gpu_pass *pass,
                          const morf__gpu_slot *slot, const morf__gpu_ramp ramps[2],
                          enum morf__gpu_filter filter);
void morf__gpu_put_solid(morf_gpu *gpu, morf_area area, const morf__gpu_pass *pass,
                         morf__rgba texel);

void morf__gpu_flush(morf_gpu *gpu);

/* morf_gpu_image.c: reading images. */

typedef struct morf__gpu_reader {
    morf__sampler sampler; /* of the image, or of its hi-res copy */
    morf_area source;      /* the image's texels that may show */
    int32_t density;       /* the sampler's texels to one of the image's, along a side */
    int32_t fineness;      /* and those that are given; no more than the density */
} morf__gpu_reader;

/* Takes from the hi-res copy as much as shows between these corners, up to `finest`. */
void morf__gpu_read_from(morf__gpu_reader *reader, const morf_gpu *gpu, const morf_prim *prim,
                         const morf__gpu_corner corners[4], int32_t finest);

/* x and y count in the reader's fineness. Any will do. */
morf__rgba morf__gpu_read(const morf__gpu_reader *reader, int32_t x, int32_t y);

/* The most of each channel in a record's image, and the least alpha. */
typedef struct morf__gpu_range {
    morf__rgba most;
    unsigned least_alpha;
} morf__gpu_range;

morf__gpu_range morf__gpu_range_of(morf_gpu *gpu, const morf_prim *prim);

/* Finds some of an image's texels in a page, or uploads them. They get a border of one. */
const morf__gpu_slot *morf__gpu_fetch(morf_gpu *gpu, const morf__gpu_reader *reader,
                                      morf_area texels, const morf__gpu_coat *coat);

/* morf_gpu_figure.c: draws a point, line, sprite or quad. False, with nothing drawn, if only a
 * patch would be right. */
bool morf__gpu_draw_figure(morf_gpu *gpu, const morf_prim *prim, morf_area clip);

/* morf_gpu_patch.c: draws any record, under the masks in force, by working out its pixels. */
void morf__gpu_draw_patch(morf_gpu *gpu, const morf_prim *prim, morf_area clip);

/* morf_gpu_cell.c: a record's pixels in an area no larger than a cell, row after row. They go to
 * gpu->texels if morf__has_texels, and otherwise to gpu->levels. */
void morf__gpu_render(morf_gpu *gpu, const morf_prim *prim, morf_area area);

/* morf_gpu_mask.c: the product of the masks in force, likewise. It uses both of those. */
const uint8_t *morf__gpu_mask_levels(morf_gpu *gpu, morf_area cell);

/* morf_gpu_zoom.c: copies a shape's records to gpu->shape, at the scale, and moved so that the cell
 * starts at (0, 0). False if there are too many. */
bool morf__gpu_zoom(morf_gpu *gpu, const morf_prim *head, morf_area cell);

MORF_END_DECLS

#endif
