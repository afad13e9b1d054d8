/* Private: what the GS writer's source files share. */
#ifndef MORF_GS_PARTS_H
#define MORF_GS_PARTS_H

#include "morf_fingerprint.h"
#include "morf_gs_packet.h"
#include "morf_part.h"
#include "morf_records.h"

MORF_BEGIN_DECLS

static inline int morf__gs_width(morf_area area)
{
    return area.x1 - area.x0;
}

static inline int morf__gs_height(morf_area area)
{
    return area.y1 - area.y0;
}

static inline bool morf__gs_empty(morf_area area)
{
    return area.x0 >= area.x1 || area.y0 >= area.y1;
}

static inline morf_area morf__gs_area(int x0, int y0, int x1, int y1)
{
    morf_area area = {(int16_t)x0, (int16_t)y0, (int16_t)x1, (int16_t)y1};
    return area;
}

/* 0 or 1: what to add to the address of a register that each context has. */
static inline unsigned morf__gs_context(const morf_gs *gs)
{
    return gs->setup.context == 2;
}

/* morf_gs_list.c: reading a list. */

typedef struct morf__gs_vertex {
    uint16_t x, y, u, v;
} morf__gs_vertex;

/* Returns how many: 1, 2 or, for a quad, 4. */
unsigned morf__gs_vertices(const morf_prim *prim, morf__gs_vertex vertices[4]);

/* The texels that a textured primitive may show: its part, or all of the image. */
static inline morf_area morf__gs_shown_texels(const morf_prim *prim)
{
    morf_area texels = morf__gs_area(0, 0, (int)morf_image_width(prim->image),
                                     (int)morf_image_height(prim->image));
    if (prim->flags & MORF_PRIM_PART)
        morf__part_texels(&texels, prim);
    return texels;
}

/* The pixels of `clip` that are sampled within the bounds of some vertices. */
morf_area morf__gs_bounds(const morf__gs_vertex *vertices, unsigned count, morf_area clip);

/* Moves on, if need be, to a primitive that may draw something; false at the end of the list. */
bool morf__gs_seek(morf__gs_cursor *cursor, morf_area screen);

/* Whether the GS cannot draw the cursor's primitive by itself. */
static inline bool morf__gs_needs_patch(const morf__gs_cursor *cursor)
{
    return cursor->masks > 0 || cursor->prims[cursor->at].kind == MORF_PRIM_SHAPE;
}

/* 1 + the index of the first such primitive with this image or palette, or else SIZE_MAX. The
 * format matters because one palette may serve both PSMT4 and PSMT8, which store it differently. */
size_t morf__gs_next_use(morf__gs_cursor from, morf_area screen, const void *art, unsigned format);

/* morf_gs_layout.c: how texels lie in VRAM. */

/* The log2 of the smallest texture side, 8 or more, that holds so many texels. */
unsigned morf__gs_side_bits(int texels);

/* The side of the piece of an image that holds so many texels: a power of two, or all of it. */
int morf__gs_piece_side(int texels, unsigned image_side);

int morf__gs_page_height(unsigned format);

/* TBW and DBW. */
uint32_t morf__gs_buffer_width(unsigned format, int width);

/* Whether a piece is as wide, or as high, as its image. Along a side where it is not, texel i is
 * stored at i modulo the piece's size and read with REPEAT, so that no coordinate has to change;
 * such a piece may reach past its source, whose edge texel then repeats. */
static inline bool morf__gs_full_width(const morf_gs_slot *slot)
{
    return morf__gs_width(slot->texels) == (int)morf_image_width((const morf_image *)slot->art);
}

static inline bool morf__gs_full_height(const morf_gs_slot *slot)
{
    return morf__gs_height(slot->texels) == (int)morf_image_height((const morf_image *)slot->art);
}

/* morf_gs_slots.c: the slots that are in use. */

/* The one that holds such art, or NULL. */
morf_gs_slot *morf__gs_find(const morf_gs *gs, const morf_gs_slot *wanted);

/* Takes a spare slot, of which there must be one. `below` is NULL for the lowest. */
void morf__gs_insert(morf_gs *gs, const morf_gs_slot *contents, morf_gs_slot *below);
void morf__gs_remove(morf_gs *gs, morf_gs_slot *slot);

static inline morf_gs_slot *morf__gs_above(const morf_gs *gs, const morf_gs_slot *below)
{
    return below ? below->above : gs->lowest;
}

#define MORF__GS_UPLOAD_ROVER (MORF__GS_ROVERS - 1)

/* morf_gs_window.c: what is in the window. */

/* At the start of a list. */
void morf__gs_open_window(morf_gs *gs);

typedef struct morf__gs_art {
    const morf_gs_slot *image, *palette;
} morf__gs_art;

/* The blocks that the window has for texels beside the image's palette. */
unsigned morf__gs_room_for(const morf_gs *gs, const morf_image *image);
bool morf__gs_fits(const morf_gs *gs, const morf_image *image);

/* Finds the art of the cursor's primitive, or these texels of it. If that takes uploads, makes
 * their slots pending and returns false. */
bool morf__gs_fetch(morf_gs *gs, morf_area texels, morf__gs_art *art);

/* The same for a patch, which has no art behind it. `header` stands for that, and gives its
 * format. */
bool morf__gs_fetch_patch(morf_gs *gs, const morf_image *header, uint64_t key, int width,
                          int height, morf__gs_art *art);

/* morf_gs_patch.c: shapes and masked primitives. */

/* Stands for the palette of masks, whose colour i is 128, 128, 128, i. */
extern const morf_color morf__gs_ramp;

struct morf__gs_patcher {
    /* Takes a step through the cursor's primitive, from a zeroed patch; true once it is
     * finished. */
    bool (*draw)(morf_gs *gs, morf__packet *packet);
    /* Works out `size` bytes of the present cell's texels, from `offset` on. */
    void (*make)(const morf_gs *gs, uint32_t row_size, uint32_t offset, uint32_t size,
                 uint8_t *out);
};

static inline const struct morf__gs_patcher *morf__gs_patcher_of(const morf__gs_cursor *cursor)
{
    return MORF__PATCHER_OF(
        (cursor->masks > 0 ? cursor->mask : &cursor->prims[cursor->at])->with.code);
}

/* morf_gs_upload.c: writes as much of a pending slot as there is room for; true once it is all. */
bool morf__gs_upload(morf_gs *gs, morf__packet *packet);

/* morf_gs_cut.c: moves `cut` to the next cell of the screen that the cursor's primitive touches,
 * whose texels take `blocks` at most. Starts from a zeroed cut; false when there is none left. */
bool morf__gs_next_cell(morf__gs_cut *cut, const morf__gs_cursor *cursor, unsigned blocks);

/* morf_gs_draw.c: primitives, and the state that they need. */

/* The most quadwords that any of these, or an upload's registers, take. */
#define MORF__GS_STEP_MAX 20

/* Sets what is the same for all primitives, and forgets the values of all other registers. */
void morf__gs_set_defaults(morf_gs *gs, morf__packet *packet);

/* Puts SCISSOR and XYOFFSET back to the setup's, if they are not. */
void morf__gs_reset_view(morf_gs *gs, morf__packet *packet);

/* The XYOFFSET that the writer takes to be in force. */
uint64_t morf__gs_offset(const morf_gs *gs);

/* After an upload, TEX0 must be written even if it is the same, since that loads the palette. */
void morf__gs_texture_changed(morf_gs *gs);

/* Draws `prim` with these vertices in place of its own. `art` is NULL if it is untextured. */
void morf__gs_draw(morf_gs *gs, morf__packet *packet, const morf_prim *prim,
                   const morf__gs_vertex *vertices, unsigned count, morf_area clip,
                   const morf__gs_art *art);

MORF_END_DECLS

#endif
