/* The GS has no smooth edges and no masks. So the rasterizer works out the texels of a shape or a
 * masked primitive, straight into the packet, and the GS blends that patch as sprites.
 *
 * A plain colour needs only its coverage, in PSMT8. Columns or rows that are all alike share a
 * texel, which cuts a patch into nine pieces at most. One that is too large for the window goes in
 * cells. */
#include "morf_areas.h"
#include "morf_gs_parts.h"
#include "morf_patch_key.h"
#include "morf_round.h"

#define CELL_MAX 512
#define PIECES 9

/* Wider than any cell, so that a slot's texels never count as all of their image. */
static const morf_image coverage_header[] = {
    MORF_IMAGE_HEADER(MORF_IMAGE_MAX, MORF_IMAGE_MAX, MORF_PSMT8, 0, 0)};
static const morf_image color_header[] = {
    MORF_IMAGE_HEADER(MORF_IMAGE_MAX, MORF_IMAGE_MAX, MORF_PSMCT32, 0, 0)};

static const morf_image *header_of(const morf__gs_patch *patch)
{
    return patch->format == MORF_PSMT8 ? coverage_header : color_header;
}

static int texels_along(const morf__gs_axis *axis)
{
    return axis->end - axis->first - morf__greater(axis->same_end - axis->same - 1, 0);
}

/* Whether a paint's colour stays the same along an axis of the screen. */
static bool is_even_along(const morf_prim *head, int axis)
{
    morf__gradient_head gradient;
    if (!morf__gradient_part(head))
        return true;
    morf__get_data(&gradient, morf__gradient_part(head), sizeof gradient, MORF__DATA_SIZE);
    return gradient.is.form->is_linear && (gradient.place.xy | gradient.place.yx) == 0 &&
           gradient.numbers[axis] == gradient.numbers[2 + axis];
}

/* Between its corners, and within its stroke, a box is the same all along an axis. */
static void find_same(morf__gs_axis *axis, const morf__box *box, bool down)
{
    const morf_coord *radii = box->radii;
    morf_coord start = down ? box->y : box->x, end = start + (down ? box->height : box->width);
    start += morf__greater(morf__greater(radii[0], radii[down ? 1 : 3]), box->half_width);
    end -= morf__greater(morf__greater(radii[2], radii[down ? 3 : 1]), box->half_width);
    int32_t same = morf__greater((start + MORF__PIXEL - 1) >> MORF_COORD_BITS, axis->first);
    int32_t same_end = morf__lesser(end >> MORF_COORD_BITS, axis->end);
    if (same < same_end) {
        axis->same = (int16_t)same;
        axis->same_end = (int16_t)same_end;
    }
}

static bool plan(morf_gs *gs, const morf_prim *prim)
{
    morf__gs_patch *patch = &gs->patch;
    morf_area area;
    if (!morf__record_bounds(&area, prim, 2) || !morf__area_intersect(&area, &gs->cursor.clip))
        return false;
    patch->axes[0] = (morf__gs_axis){area.x0, area.x1, area.x1, area.x1};
    patch->axes[1] = (morf__gs_axis){area.y0, area.y1, area.y1, area.y1};
    if (gs->cursor.masks == 0 && prim->with.code->is_box) {
        morf__box box;
        morf__get_data(&box, prim + 1, sizeof box, MORF__DATA_SIZE);
        for (int axis = 0; axis < 2; axis++)
            if (is_even_along(prim, axis))
                find_same(&patch->axes[axis], &box, axis == 1);
    }
    patch->format = morf__has_texels(prim) ? MORF_PSMCT32 : MORF_PSMT8;
    patch->key = morf__patch_key(gs->cursor.masks > 0 ? gs->cursor.mask_key : 0, prim);
    patch->key = morf__fingerprint(patch->key, &area, sizeof area);
    int width = (int)morf__lesser(texels_along(&patch->axes[0]), CELL_MAX);
    int height = (int)morf__lesser(texels_along(&patch->axes[1]), CELL_MAX);
    while (morf_gs_image_blocks(patch->format, (unsigned)width, (unsigned)height) >
           morf__gs_room_for(gs, header_of(patch))) {
        int *longer = width > height ? &width : &height;
        *longer = 1 << (morf__gs_side_bits(*longer) - 1);
    }
    patch->width = (int16_t)width;
    patch->height = (int16_t)height;
    patch->cell = morf__gs_area(0, 0, width, height);
    patch->piece = patch->pass = 0;
    return true;
}

/* Along one axis. */
struct piece {
    int pixel, pixels;
    int texel, texels;
};

/* The piece before, at or after the shared texel, within a range of texels. False if it is empty.
 */
static bool cut_piece(struct piece *piece, const morf__gs_axis *axis, int index, int low, int high)
{
    int before = axis->same - axis->first, after = before + (axis->same < axis->same_end);
    const int bounds[4] = {0, before, after, texels_along(axis)};
    piece->texel = (int)morf__greater(bounds[index], low);
    piece->texels = (int)morf__lesser(bounds[index + 1], high) - piece->texel;
    piece->pixel = piece->texel + (index == 2 ? axis->same_end - after : axis->first);
    piece->pixels = index == 1 ? axis->same_end - axis->same : piece->texels;
    return piece->texels > 0;
}

static bool cut_pieces(struct piece pieces[2], const morf__gs_patch *patch, int index,
                       morf_area texels)
{
    return cut_piece(&pieces[0], &patch->axes[0], index % 3, texels.x0, texels.x1) &&
           cut_piece(&pieces[1], &patch->axes[1], index / 3, texels.y0, texels.y1);
}

struct store {
    morf__output output;
    uint8_t *first; /* the texel of the area's top left pixel */
    size_t stride;
};

static uint8_t *texel_at(const struct store *store, int x, int y, size_t size)
{
    const morf_area *area = &store->output.canvas.area;
    return store->first + (size_t)(y - area->y0) * store->stride + (size_t)(x - area->x0) * size;
}

static void store_levels(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    uint8_t *to = texel_at((const struct store *)canvas, x, y, 1);
    if (levels)
        MORF__COPY(to, levels, (size_t)count);
    else
        MORF__FILL(to, MORF__COVERED, (size_t)count);
}

static void store_texels(morf__output *output, int x, int y, int count, morf__rgba *texels)
{
    uint8_t *to = texel_at((const struct store *)output, x, y, sizeof *texels);
    /* Whether a clear texel comes at all depends on the CPU, and the packet must not. */
    for (int i = 0; i < count; i++)
        morf__store32(to + i * 4, morf__little32(texels[i] >> 24 != 0 ? texels[i] : 0));
}

static void render(const morf__gs_cursor *cursor, const struct piece pieces[2], uint8_t *out,
                   size_t stride)
{
    const morf_prim *prim = &cursor->prims[cursor->at];
    const morf_prim *first = cursor->masks > 0 ? cursor->mask : prim;
    struct store store;
    store.output.canvas.area =
        morf__gs_area(pieces[0].pixel, pieces[1].pixel, pieces[0].pixel + pieces[0].texels,
                      pieces[1].pixel + pieces[1].texels);
    store.output.canvas.span = store_levels;
    store.output.texels = store_texels;
    store.output.surface = NULL;
    store.output.loops = NULL;
    store.first = out;
    store.stride = stride;
    first->with.code->render(&store.output, first, prim);
}

static void make_texels(const morf_gs *gs, morf_area texels, uint8_t *out, size_t stride)
{
    const morf__gs_patch *patch = &gs->patch;
    const morf_area *cell = &patch->cell;
    const size_t size = morf_format_bits(patch->format) / 8;
    morf_area wanted = morf__gs_area(cell->x0 + texels.x0, cell->y0 + texels.y0,
                                     (int)morf__lesser(cell->x0 + texels.x1, cell->x1),
                                     (int)morf__lesser(cell->y0 + texels.y1, cell->y1));
    struct piece pieces[2];
    for (int index = 0; index < PIECES; index++)
        if (cut_pieces(pieces, patch, index, wanted))
            render(&gs->cursor, pieces,
                   out + (size_t)(pieces[1].texel - wanted.y0) * stride +
                       (size_t)(pieces[0].texel - wanted.x0) * size,
                   stride);
}

/* As many whole rows as can be at a time, since a path is walked afresh for each call. */
static void make_patch(const morf_gs *gs, uint32_t row_size, uint32_t offset, uint32_t size,
                       uint8_t *out)
{
    const uint32_t bits = gs->patch.format == MORF_PSMT8 ? 0 : 2;
    /* A quadword at a time: a program with no C library may have a memset that goes by bytes. */
    for (uint32_t i = 0; i < size / sizeof(morf_qword); i++)
        for (int word = 0; word < 4; word++)
            morf__store32(out + i * sizeof(morf_qword) + word * 4, 0);
    while (size > 0) {
        uint32_t y = offset / row_size, first = offset % row_size;
        uint32_t count = row_size - first < size ? row_size - first : size;
        uint32_t rows = count == row_size ? size / row_size : 1;
        make_texels(gs,
                    morf__gs_area((int)(first >> bits), (int)y, (int)((first + count) >> bits),
                                  (int)(y + rows)),
                    out, row_size);
        out += count * rows;
        offset += count * rows;
        size -= count * rows;
    }
}

static morf__gs_vertex corner_of(const struct piece pieces[2], const morf_area *cell, int far)
{
    uint16_t at[2], texel[2];
    for (int axis = 0; axis < 2; axis++) {
        const struct piece *it = &pieces[axis];
        /* A shared texel is sampled at its centre all along. */
        int offset = it->pixels > it->texels ? 8 : far * it->texels * 16;
        at[axis] = (uint16_t)((it->pixel + far * it->pixels) * 16 + MORF_PRIM_ORIGIN - 8);
        texel[axis] = (uint16_t)((it->texel - (axis ? cell->y0 : cell->x0)) * 16 + offset);
    }
    return (morf__gs_vertex){at[0], at[1], texel[0], texel[1]};
}

/* False if it has to wait for an upload. */
static bool draw_piece(morf_gs *gs, morf__packet *packet, const morf__brush *brush,
                       const struct piece pieces[2])
{
    const morf__gs_patch *patch = &gs->patch;
    morf_prim sprite = {.kind = MORF_PRIM_SPRITE, .blend = brush->blend, .fix = brush->fix};
    morf__put_rgba(&sprite.color.r, brush->color);
    /* The middle of a plain box is a plain sprite, or a hole. */
    uint8_t level = 1;
    if (patch->piece == PIECES / 2 && patch->format == MORF_PSMT8) {
        level = 0;
        render(&gs->cursor, pieces, &level, 0);
    }
    morf__gs_art art;
    if (level % MORF__COVERED != 0) {
        uint64_t key = morf__fingerprint(patch->key, &patch->cell, sizeof patch->cell);
        sprite.image = header_of(patch);
        if (!morf__gs_fetch_patch(gs, sprite.image, key + (key == 0), morf__gs_width(patch->cell),
                                  morf__gs_height(patch->cell), &art))
            return false;
    }
    const morf__gs_vertex corners[2] = {corner_of(pieces, &patch->cell, 0),
                                        corner_of(pieces, &patch->cell, 1)};
    if (level != 0)
        morf__gs_draw(gs, packet, &sprite, corners, 2, gs->cursor.clip, sprite.image ? &art : NULL);
    return true;
}

static bool next_cell(morf__gs_patch *patch)
{
    int width = texels_along(&patch->axes[0]), height = texels_along(&patch->axes[1]);
    bool wraps = patch->cell.x1 == width;
    int x = wraps ? 0 : patch->cell.x1, y = wraps ? patch->cell.y1 : patch->cell.y0;
    patch->cell = morf__gs_area(x, y, (int)morf__lesser(x + patch->width, width),
                                (int)morf__lesser(y + patch->height, height));
    return y < height;
}

static bool draw_patch(morf_gs *gs, morf__packet *packet)
{
    const morf_prim *prim = &gs->cursor.prims[gs->cursor.at];
    morf__gs_patch *patch = &gs->patch;
    morf__brush brush;
    struct piece pieces[2] = {{0, 0, 0, 0}, {0, 0, 0, 0}};
    if (patch->width == 0 && !plan(gs, prim))
        return true;
    if (patch->pass == morf__smooth_brush(&brush, prim, patch->pass)) {
        patch->pass = 0;
        if (!next_cell(patch))
            patch->width = 0;
        return patch->width == 0;
    }
    while (patch->piece < PIECES &&
           (brush.color >> 24 == 0 || !cut_pieces(pieces, patch, patch->piece, patch->cell)))
        patch->piece++;
    if (patch->piece == PIECES) {
        patch->piece = 0;
        patch->pass++;
    } else if (draw_piece(gs, packet, &brush, pieces)) {
        patch->piece++;
    }
    return false;
}

const struct morf__gs_patcher morf__patcher = {draw_patch, make_patch};
