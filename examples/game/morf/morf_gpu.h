/* Turns a list of primitives into batches of triangles for any GPU API, at any scale.
 *
 *     static morf_gpu gpu;
 *     morf_gpu_init(&gpu, &(morf_gpu_setup){.upload = upload, .draw = draw, .page_count = 4});
 *     ...
 *     morf_gpu_draw(&gpu, prims, hud_draw(&hud, prims), MORF_FIXED(2), window);
 *
 * The program keeps a few square RGBA textures, the pages, and this decides what they hold. */
#ifndef MORF_GPU_H
#define MORF_GPU_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

#define MORF_GPU_PAGE_SIDE 2048
#define MORF_GPU_PAGES_MAX 16
#define MORF_GPU_BATCH_MAX 12288 /* vertices */
#define MORF_GPU_SCALE_MAX 64    /* and the least is 1 over this */

#define MORF_GPU_PIXEL 4096  /* the unit of x and y */
#define MORF_GPU_TEXEL 65536 /* the unit of u and v */

/* Colours here are a GPU's: 255 is opaque, and leaves a texel as it is. None is premultiplied. */
typedef struct morf_gpu_vertex {
    int32_t x, y; /* from the top left corner of the target */
    int32_t u, v; /* from that of the page */
    morf_color color;
} morf_gpu_vertex;

/* S is the texel times the vertex's colour, A is its alpha, and D is what the target holds. */
enum morf_gpu_blend {
    MORF_GPU_NORMAL,   /* S A + D (1 - A) */
    MORF_GPU_ADD,      /* S A + D */
    MORF_GPU_SUBTRACT, /* D - S A */
    MORF_GPU_INVERT,   /* S (1 - D) + D (1 - S) */
    MORF_GPU_BRIGHTEN, /* S D + D */
    MORF_GPU_BLEND_COUNT
};

typedef struct morf_gpu_batch {
    const morf_gpu_vertex *vertices; /* three to a triangle, which may face either way */
    size_t count;
    unsigned page;
    bool linear; /* the filter; otherwise nearest */
    enum morf_gpu_blend blend;
    morf_area scissor; /* never empty */
} morf_gpu_batch;

typedef struct morf_gpu_setup {
    /* Replaces an area of a page. The rows have no gaps between them. A page's first upload comes
     * before any other use of it, and what is never uploaded is never shown. */
    void (*upload)(void *data, unsigned page, morf_area area, const morf_color *texels);
    /* Uploads and draws must take effect in the order of the calls. Neither may keep its pointer.
     */
    void (*draw)(void *data, const morf_gpu_batch *batch);
    void *data;

    unsigned page_count;     /* 1 to MORF_GPU_PAGES_MAX. One is used until it is full */
    unsigned missing_blends; /* 1 << each morf_gpu_blend that `draw` cannot do */
} morf_gpu_setup;

#define MORF__GPU_SLOTS 8192
#define MORF__GPU_BAND 8 /* rows of a page */
#define MORF__GPU_BANDS (MORF_GPU_PAGE_SIDE / MORF__GPU_BAND)
#define MORF__GPU_CELL 128 /* the side of what is worked out in software at a time */
#define MORF__GPU_CELL_AREA (MORF__GPU_CELL * MORF__GPU_CELL)
#define MORF__GPU_MASKS 16
#define MORF__GPU_SHAPE_RECORDS 1400 /* the longest strip, with a cut stroke and a gradient */

/* Something that has been worked out, by a hash of all that decides it. Private. */
typedef struct morf__gpu_slot {
    uint64_t key;
    uint32_t last_list; /* 0 if the slot is free */
    uint32_t shelf;     /* the serial number of the one that holds its texels; 0 if it has none */
    union {
        morf_area area; /* of the page */
        uint32_t words[2];
    } is;
    uint8_t page;
} morf__gpu_slot;

/* Some bands of a page, which are filled from the left and given up together. Private. */
typedef struct morf__gpu_shelf {
    uint32_t serial;     /* 0 if no shelf starts at this band */
    uint32_t kept_until; /* the list before which a new page is better than giving this up */
    uint16_t filled;
    uint8_t bands;
    bool is_fleeting;
} morf__gpu_shelf;

/* The records from a MASK up to its MASKED, with a hash of them and of those outside. Private. */
typedef struct morf__gpu_mask {
    const morf_prim *first, *end;
    uint64_t key;
} morf__gpu_mask;

#define MORF__GPU_NOTED_QUADS 128

/* A batch that can still take triangles. Private. */
typedef struct morf__gpu_open_batch {
    morf_gpu_batch batch;
    bool has_page, has_filter;               /* whether any of its triangles needs its own */
    morf_area bounds[MORF__GPU_NOTED_QUADS]; /* of its first quads */
    morf_gpu_vertex vertices[MORF_GPU_BATCH_MAX];
} morf__gpu_open_batch;

/* All private. It takes over a megabyte, so keep it off the stack. */
typedef struct morf_gpu {
    morf_gpu_setup setup;
    morf_fixed scale;
    morf_area view;
    const morf_prim *refused;
    morf__gpu_mask masks[MORF__GPU_MASKS];
    unsigned mask_count;

    uint32_t list_number, last_serial;
    unsigned pages_begun;
    morf__gpu_slot slots[MORF__GPU_SLOTS];
    morf__gpu_shelf shelves[MORF_GPU_PAGES_MAX][MORF__GPU_BANDS];

    morf__gpu_open_batch batches[2]; /* the later is empty only if both are */
    unsigned later;

    uint32_t texels[MORF__GPU_CELL_AREA];
    morf_color outgoing[MORF__GPU_CELL_AREA];
    uint8_t levels[MORF__GPU_CELL_AREA];
    uint8_t planes[MORF__GPU_MASKS * MORF__GPU_CELL_AREA];
    morf_prim shape[MORF__GPU_SHAPE_RECORDS];
} morf_gpu;

/* False if a function is missing, or the count of pages is out of range. */
bool morf_gpu_init(morf_gpu *gpu, const morf_gpu_setup *setup);

/* Draws a list `scale` times as large, within an area of the target; a scale out of range draws
 * nothing. Returns NULL, or else the first primitive whose blend cannot be done. One that needs a
 * missing blend is left out, and one with `Ad` is drawn as if that were 128. */
const morf_prim *morf_gpu_draw(morf_gpu *gpu, const morf_prim *prims, size_t count,
                               morf_fixed scale, morf_area view);

/* Call this when the pages are lost. Art is known by its address, so also call it after loading
 * another bank where one has been. */
void morf_gpu_forget(morf_gpu *gpu);

MORF_END_DECLS

#endif
