/* Fills and strokes of any outline: their records, and the way from those to the path filler.
 *
 * The geometry is the morf__path; for a stroke, one record more, or three if it is cut; and then a
 * polyline's vertices. */
#include "morf_shape_avx2.h"

typedef char
    path_fits_its_records[sizeof(morf__path) <= MORF__PATH_RECORDS * MORF__DATA_SIZE ? 1 : -1];

/* A morf__stroke with no padding. */
struct stroke_words {
    uint32_t cut[2];
    morf_fixed width, miter_limit;
    uint8_t cap, join, dash_count, unused;
    morf_fixed trim_from, trim_to;
    morf_fixed trim_offset, dash_offset, dashes[MORF__DASHES_MAX]; /* only if it is cut */
};

/* Points a polyline at the vertices in some records. */
static void find_vertices(morf__path *path, const morf_prim *records)
{
    if (path->trace == morf__trace_polyline)
        path->as.polyline.vertices = (const uint8_t *)records + MORF__DATA_OFFSET;
}

static morf__canvas *with_scratch(morf__canvas *canvas, uint32_t *scratch)
{
    canvas->scratch = scratch;
    canvas->scratch_words = MORF_SHAPE_SCRATCH / sizeof *scratch;
    morf__choose_cells(canvas);
    return canvas;
}

/* Apart, so that only drawing has the scratch memory on its stack. */
static MORF__NOINLINE void fill(const morf__path *path, bool evenodd, morf__canvas *canvas)
{
    uint32_t scratch[MORF_SHAPE_SCRATCH / sizeof(uint32_t)];
    morf__fill_path(path, evenodd ? MORF__EVENODD : MORF__NONZERO, with_scratch(canvas, scratch));
    canvas->scratch = NULL;
}

static MORF__NOINLINE void stroke(const morf__path *path, const morf__stroke *style,
                                  morf__canvas *canvas)
{
    uint32_t scratch[MORF_SHAPE_SCRATCH / sizeof(uint32_t)];
    morf__stroke_path(path, style, with_scratch(canvas, scratch));
    canvas->scratch = NULL;
}

static void cover_fill(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    morf__path path;
    (void)geometry;
    find_vertices(&path, morf__get_data(&path, head + 1, sizeof path, MORF__DATA_SIZE));
    fill(&path, (head->flags & MORF__IS_EVENODD) != 0, canvas);
}

static void cover_stroke(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    morf__path path;
    morf__stroke style;
    struct stroke_words words;
    (void)geometry;
    const morf_prim *next = morf__get_data(&path, head + 1, sizeof path, MORF__DATA_SIZE);
    next = morf__get_data(&words, next, MORF__DATA_SIZE, MORF__DATA_SIZE);
    MORF__COPY(&style.cut, words.cut, sizeof style.cut);
    style.width = words.width;
    style.miter_limit = words.miter_limit;
    style.cap = words.cap;
    style.join = words.join;
    style.dash_count = words.dash_count;
    if (style.cut) {
        next = morf__get_data(&words, next - 1, sizeof words, MORF__DATA_SIZE);
        style.trim_from = words.trim_from;
        style.trim_to = words.trim_to;
        style.trim_offset = words.trim_offset;
        style.dash_offset = words.dash_offset;
        MORF__COPY(style.dashes, words.dashes, sizeof style.dashes);
    }
    find_vertices(&path, next);
    stroke(&path, &style, canvas);
}

const morf__code morf__fill_code = {MORF__SHAPE_CODE, .cover = cover_fill};
const morf__code morf__stroke_code = {MORF__SHAPE_CODE, .cover = cover_stroke};

static morf_prim *put_path(morf_pen *pen, const morf__shape *shape, const morf__code *code,
                           morf_area area, const struct stroke_words *words, size_t words_size)
{
    const morf_coord bounds[4] = {MORF_PIXELS(area.x0), MORF_PIXELS(area.y0), MORF_PIXELS(area.x1),
                                  MORF_PIXELS(area.y1)};
    morf_prim *head = area.x0 < area.x1 ? morf__open_shape(pen, code, bounds) : NULL;
    if (!head)
        return NULL;
    const morf__path *path = &shape->path;
    morf__path constant;
    size_t vertices = 0;
    if (path->trace == morf__trace_polyline) {
        MORF__COPY(&constant, path, sizeof constant);
        constant.as.polyline.vertices = NULL;
        constant.as.polyline.together = MORF__PAIRS_SIZE / sizeof(morf_point);
        constant.as.polyline.gap = sizeof(morf_prim) - MORF__PAIRS_SIZE;
        vertices = path->as.polyline.count;
        path = &constant;
    }
    morf__put_data(pen, path, sizeof *path, MORF__DATA_SIZE);
    if (words)
        morf__put_data(pen, words, words_size, MORF__DATA_SIZE);
    if (vertices > 0)
        morf__put_data(pen, shape->path.as.polyline.vertices, vertices * sizeof(morf_point),
                       MORF__PAIRS_SIZE);
    morf__close_shape(pen, shape, head);
    return head;
}

void morf__put_path_fill(morf_pen *pen, const morf__shape *shape)
{
    bool evenodd = shape->rule == MORF__EVENODD;
    if (morf__probe_canvas(pen))
        fill(&shape->path, evenodd, morf__probe_canvas(pen));
    morf_prim *head =
        put_path(pen, shape, &morf__fill_code, morf__fill_bounds(&shape->path), NULL, 0);
    if (head && evenodd)
        head->flags |= MORF__IS_EVENODD;
}

void morf__put_path_stroke(morf_pen *pen, const morf__shape *shape)
{
    const morf__stroke *style = &shape->stroke;
    struct stroke_words words;
    if (morf__probe_canvas(pen))
        stroke(&shape->path, style, morf__probe_canvas(pen));
    words.cut[1] = 0;
    MORF__COPY(words.cut, &style->cut, sizeof style->cut);
    words.width = style->width;
    words.miter_limit = style->miter_limit;
    words.cap = style->cap;
    words.join = style->join;
    words.dash_count = style->dash_count;
    words.unused = 0;
    words.trim_from = style->trim_from;
    words.trim_to = style->trim_to;
    words.trim_offset = style->trim_offset;
    words.dash_offset = style->dash_offset;
    for (int i = 0; style->cut && i < MORF__DASHES_MAX; i++)
        words.dashes[i] = i < style->dash_count ? style->dashes[i] : 0;
    put_path(pen, shape, &morf__stroke_code, morf__stroke_bounds(&shape->path, style), &words,
             style->cut ? sizeof words : MORF__DATA_SIZE);
}
