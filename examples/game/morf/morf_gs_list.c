/* Reads a list for the GS writer, passing over what cannot show, so that its art is not uploaded.
 */
#include "morf_gs_parts.h"

static void read_pair(const morf_prim *prim, morf__gs_vertex *pair)
{
    pair[0] = (morf__gs_vertex){prim->x0, prim->y0, prim->with.uv.u0, prim->with.uv.v0};
    pair[1] = (morf__gs_vertex){prim->x1, prim->y1, prim->with.uv.u1, prim->with.uv.v1};
}

unsigned morf__gs_vertices(const morf_prim *prim, morf__gs_vertex vertices[4])
{
    read_pair(prim, vertices);
    if (prim->kind != MORF_PRIM_QUAD)
        return prim->kind == MORF_PRIM_POINT ? 1 : 2;
    read_pair(prim + 1, vertices + 2);
    return 4;
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

static morf_area intersect(morf_area a, morf_area b)
{
    return morf__gs_area(greater(a.x0, b.x0), greater(a.y0, b.y0), lesser(a.x1, b.x1),
                         lesser(a.y1, b.y1));
}

static int pixel_from(int position)
{
    return (position + 15) / 16 - MORF_PRIM_ORIGIN / 16;
}

morf_area morf__gs_bounds(const morf__gs_vertex *vertices, unsigned count, morf_area clip)
{
    int x0 = vertices[0].x, x1 = x0, y0 = vertices[0].y, y1 = y0;
    for (unsigned i = 1; i < count; i++) {
        x0 = lesser(x0, vertices[i].x);
        x1 = greater(x1, vertices[i].x);
        y0 = lesser(y0, vertices[i].y);
        y1 = greater(y1, vertices[i].y);
    }
    return intersect(morf__gs_area(pixel_from(x0), pixel_from(y0), pixel_from(x1), pixel_from(y1)),
                     clip);
}

/* Goes from a MASK to its MASKED, or else to the last record. */
static void enter_mask(morf__gs_cursor *cursor)
{
    const morf_prim *first = &cursor->prims[cursor->at];
    size_t count = 1;
    for (int making = 1; making > 0 && cursor->at + count < cursor->count; count++)
        making += (first[count].kind == MORF_PRIM_MASK) - (first[count].kind == MORF_PRIM_MASKED);
    if (cursor->masks++ == 0) {
        cursor->mask = first;
        cursor->mask_key = 0;
    }
    cursor->mask_key = morf__fingerprint(cursor->mask_key, first, count * sizeof *first);
    cursor->at += count - 1;
}

/* Takes in the record at the cursor; returns whether it may draw something. */
static bool read_record(morf__gs_cursor *cursor, morf_area screen)
{
    const morf_prim *prim = &cursor->prims[cursor->at];
    morf__gs_vertex vertices[4];
    switch ((enum morf_prim_kind)prim->kind) {
    case MORF_PRIM_SCISSOR:
        cursor->clip = intersect(prim->with.scissor, screen);
        return false;
    case MORF_PRIM_POINT:
    case MORF_PRIM_LINE:
        return !morf__gs_empty(cursor->clip);
    case MORF_PRIM_QUAD:
    case MORF_PRIM_SPRITE:
    case MORF_PRIM_SHAPE:
        return morf__run_records(prim, cursor->count - cursor->at) != 0 &&
               !morf__gs_empty(
                   morf__gs_bounds(vertices, morf__gs_vertices(prim, vertices), cursor->clip));
    case MORF_PRIM_MASK:
        enter_mask(cursor);
        break;
    case MORF_PRIM_UNMASK:
        cursor->masks -= cursor->masks > 0;
        cursor->mask_key = morf__fingerprint(cursor->mask_key, prim, sizeof *prim);
        break;
    case MORF_PRIM_REST:
    case MORF_PRIM_DATA:
    case MORF_PRIM_MASKED:
        break;
    }
    return false;
}

bool morf__gs_seek(morf__gs_cursor *cursor, morf_area screen)
{
    for (; cursor->at < cursor->count; cursor->at++)
        if (read_record(cursor, screen))
            return true;
    return false;
}

size_t morf__gs_next_use(morf__gs_cursor from, morf_area screen, const void *art, unsigned format)
{
    for (; from.at < from.count; from.at++) {
        const morf_prim *prim = &from.prims[from.at];
        if (prim->kind >= MORF_PRIM_SCISSOR)
            read_record(&from, screen);
        else if (from.masks == 0 &&
                 (prim->image == art ||
                  (prim->palette == art && morf_image_format(prim->image) == format)) &&
                 read_record(&from, screen))
            return from.at + 1;
    }
    return SIZE_MAX;
}
