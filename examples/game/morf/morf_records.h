/* Private: how shapes and masks lie in a list, and the code that their records point to.
 *
 * A paint is a SHAPE record and then one or two parts, each a run of DATA records: the geometry,
 * and a gradient if it has one. A back end reaches their code only through `with.code`, so a
 * program links no more of it than its scripts name. */
#ifndef MORF_RECORDS_H
#define MORF_RECORDS_H

#include "morf_loops.h"
#include "morf_paint.h"
#include "morf_shape.h"

MORF_BEGIN_DECLS

/* In `flags`. */
#define MORF__HAS_GRADIENT 0x20 /* of a SHAPE */
#define MORF__IS_EVENODD 0x40   /* of a SHAPE */
#define MORF__IS_INVERTED 0x20  /* of a MASKED */

#define MORF__COVERED 128 /* the level of a pixel that is wholly inside */

/* Bytes of stack for the path filler, and as many again for masks. More is faster on large shapes;
 * the pixels are the same. */
#ifndef MORF_SHAPE_SCRATCH
#define MORF_SHAPE_SCRATCH (sizeof(void *) > 4 ? 32768 : 1024)
#endif

/* The most pixels of a row that are worked out at a time. */
#define MORF__CHUNK ((int)(MORF_SHAPE_SCRATCH > 4096 ? 256 : 32))

/* A DATA record holds as much on every CPU, so that counts of records are the same. */
#define MORF__DATA_OFFSET 4
#define MORF__DATA_SIZE 28
#define MORF__PAIRS_SIZE 24 /* of a record of vertices or stops, which have 8 bytes each */

/* Copies `size` bytes, a multiple of 4, out of records that hold `each`. Returns the next
 * record. */
const morf_prim *morf__get_data(void *to, const morf_prim *record, size_t size, size_t each);

/* The first record of a part gives its length. */
static inline size_t morf__part_records(const morf_prim *first)
{
    return first->blend | (size_t)first->fix << 8;
}

static inline const morf_prim *morf__gradient_part(const morf_prim *head)
{
    return head->flags & MORF__HAS_GRADIENT ? head + 1 + morf__part_records(head + 1) : NULL;
}

/* How many of `count` records make one thing with the first; 0 if they stop short. */
static inline size_t morf__run_records(const morf_prim *first, size_t count)
{
    size_t used = first->kind == MORF_PRIM_QUAD ? 2 : 1;
    if (first->kind == MORF_PRIM_SHAPE)
        for (int parts = first->flags & MORF__HAS_GRADIENT ? 2 : 1; parts > 0; parts--)
            used += used < count ? morf__part_records(first + used) : 1;
    return used <= count ? used : 0;
}

/* Takes a paint as texels that the brush's colour then multiplies, just as the GS takes it. A texel
 * that does not come is clear. */
typedef struct morf__output morf__output;
struct morf__output {
    morf__canvas canvas; /* takes a plain colour's coverage: the alpha of texels of 128, 128, 128 */
    /* Takes whole texels, and may change them. If NULL, they go to morf__paint_texels. */
    void (*texels)(morf__output *output, int x, int y, int count, morf__rgba *texels);
    const morf_surface *surface; /* NULL unless they are drawn */
    const morf__loops *loops;    /* with which to read masked sprites, lines and quads; or NULL */
    morf__brush brush;
    ptrdiff_t origin; /* for RGB565: from the first pixel to where (0, 0) would be */
    uint32_t word;    /* and the colour, as two pixels */
    bool dithers;
};

/* Gives an output that draws the quickest `span` for its surface and its brush. */
void morf__choose_span(morf__output *output);

/* What stands for the `texels` of an output that draws. */
void morf__paint_texels(morf__output *output, int x, int y, int count, morf__rgba *texels);

/* Draws a gradient's run of one texel, if there is a quicker way than morf__paint_texels. */
bool morf__paint_even(const morf__output *output, int x, int y, int count, morf__rgba color);

/* Coverage multiplies alpha, so an equation that ignores alpha is drawn as one or two that give the
 * same where it is whole. Sets the brush for one of those passes, and returns how many there
 * are. */
unsigned morf__smooth_brush(morf__brush *brush, const morf_prim *prim, unsigned pass);

/* Whether those passes take no notice of a record's own alpha. */
static inline bool morf__ignores_alpha(const morf_prim *prim)
{
    return prim->blend == MORF_BLEND_OFF || (prim->blend >> 4 & 3) == MORF_FIX;
}

/* Whether a record comes to an output as whole texels, and not as the coverage of one colour. */
static inline bool morf__has_texels(const morf_prim *prim)
{
    if (prim->kind == MORF_PRIM_SHAPE)
        return (prim->flags & MORF__HAS_GRADIENT) != 0;
    return prim->kind != MORF_PRIM_SPRITE || prim->image;
}

/* The GS writer's code for patches is needed only by a program that has both shapes and that
 * writer. A linker cannot keep code only if two others are both used. Where memory is plentiful it
 * comes with the shapes, so that other programs for the GS do without it; on small CPUs it comes
 * with the writer. */
extern const struct morf__gs_patcher morf__patcher;
#if defined(_MIPS_ARCH_R5900) || defined(__R5900__) || UINTPTR_MAX > 0xFFFFFFFFU
#define MORF__CODE_PATCHER (&morf__patcher)
#define MORF__PATCHER_OF(code) ((code)->patcher)
#else
#define MORF__CODE_PATCHER NULL
#define MORF__PATCHER_OF(code) ((void)(code), &morf__patcher)
#endif

typedef struct morf__code morf__code;
struct morf__code {
    /* Draws a shape, or all from a MASK to its UNMASK, and returns how many records to pass over.
     * Only a mask takes the scissor, which may be NULL, and moves it on to the last that it
     * passes. */
    size_t (*draw)(const morf_surface *surface, const morf_area **clip, const morf_prim *first,
                   size_t count, const morf__loops *loops);
    /* Gives the texels of `wanted` to an output. `first` is the same record, or else the MASK that
     * begins the outermost of the masks over it. */
    void (*render)(morf__output *output, const morf_prim *first, const morf_prim *wanted);
    /* A shape's coverage, from a copy of the start of its geometry, and from its records. */
    void (*cover)(const void *geometry, const morf_prim *head, morf__canvas *canvas);
    /* As morf__shape_change, for two shapes that differ only in their first DATA. May be NULL. */
    bool (*change)(const morf_prim *old, const morf_prim *now, morf_area changed[2]);
    const struct morf__gs_patcher *patcher;
    uint8_t size; /* of that copy */
    bool is_box;  /* whether that is a morf__box */
};

extern const morf__code morf__box_code, morf__turned_code, morf__ellipse_code, morf__arc_code;
extern const morf__code morf__circle_code, morf__dashes_code, morf__strip_code;
extern const morf__code morf__line_code, morf__fill_code, morf__stroke_code, morf__mask_code;

/* The geometry of a fill or a stroke begins with a morf__path. A stroke's goes on with its
 * `cut`. */
#define MORF__PATH_RECORDS 2

/* Room for any such copy. */
typedef union morf__geometry {
    morf__path path;
    uint32_t words[2 * MORF__DATA_SIZE / 4];
} morf__geometry;

/* The `draw` and the `render` of every shape. */
size_t morf__draw_shape(const morf_surface *surface, const morf_area **clip, const morf_prim *head,
                        size_t count, const morf__loops *loops);
void morf__render_shape(morf__output *output, const morf_prim *head, const morf_prim *wanted);

#define MORF__SHAPE_CODE                                                                           \
    .draw = morf__draw_shape, .render = morf__render_shape, .patcher = MORF__CODE_PATCHER

void morf__cover_shape(const morf_prim *head, morf__canvas *canvas);

/* A gradient's part begins with this, in two records, and goes on with its stops. */
typedef struct morf__gradient_head {
    union {
        const morf__form *form;
        uint64_t room;
    } is;
    morf__affine place;
    morf_fixed numbers[5];
    uint32_t count;
} morf__gradient_head;

struct morf__shader;

struct morf__form {
    /* Adds a gradient's part to the records. */
    void (*put)(morf_pen *pen, const morf__shape *shape, morf_prim *head);
    void (*render)(morf__output *output, const morf_prim *head);
    /* False if the gradient has no extent. */
    bool (*start)(struct morf__shader *shader, const morf__gradient_head *gradient);
    /* Where some pixels of a row are between the first stop and the last, from 0 to 65536. */
    void (*locate)(const struct morf__shader *shader, int x, int y, int count, uint32_t *places);
    /* For a form whose rows can be of one colour: morf__paint_even. Else NULL. */
    bool (*paint_even)(const morf__output *output, int x, int y, int count, morf__rgba color);
    bool is_linear;
};

/* Writing records. */

/* Adds `size` bytes, a multiple of 4 and not 0, in records that hold `each`. */
void morf__put_data(morf_pen *pen, const void *from, size_t size, size_t each);

static inline void morf__close_part(const morf_pen *pen, morf_prim *first)
{
    size_t records = (size_t)(pen->next - first);
    first->blend = (uint8_t)records;
    first->fix = (uint8_t)(records >> 8);
}

/* The canvas on which to cover a paint before showing it to the watcher, or NULL. */
static inline morf__canvas *morf__probe_canvas(const morf_pen *pen)
{
    return pen->watcher && pen->probe ? pen->probe->canvas : NULL;
}

/* Adds the SHAPE record of a paint within x0, y0, x1 and y1 on screen; or shows it to the watcher.
 * Unless it returns NULL, add the geometry and then call morf__close_shape. */
morf_prim *morf__open_shape(morf_pen *pen, const morf__code *code, const morf_coord bounds[4]);
void morf__close_shape(morf_pen *pen, const morf__shape *shape, morf_prim *head);

/* All of that, for a geometry of `code->size`. */
void morf__put_geometry(morf_pen *pen, const morf__shape *shape, const morf__code *code,
                        const morf_coord bounds[4], const void *geometry);

MORF_END_DECLS

#endif
