/* Takes a list through the writer in steps, each so small that it fits any buffer. */
#include "morf_gs_parts.h"

enum stage { DONE, OPENING, PROLOGUE, DRAWING, RESTORING };

static bool is_on_screen(morf_area area)
{
    return !morf__gs_empty(area) && area.x0 >= 0 && area.y0 >= 0 && area.x1 <= MORF_SCREEN_MAX &&
           area.y1 <= MORF_SCREEN_MAX;
}

bool morf_gs_init(morf_gs *gs, const morf_gs_setup *setup)
{
    if (setup->vram_start > MORF_GS_VRAM || setup->vram_size > MORF_GS_VRAM - setup->vram_start)
        return false;
    uint32_t first = (setup->vram_start + MORF_GS_BLOCK - 1) / MORF_GS_BLOCK;
    uint32_t end = (setup->vram_start + setup->vram_size) / MORF_GS_BLOCK;
    if (end < first + MORF_GS_WINDOW_MIN / MORF_GS_BLOCK || !setup->slots ||
        setup->slot_count < 2 || setup->context > 2 || !is_on_screen(setup->scissor))
        return false;
    /* In steps: a compiler calls memmove for a literal that is filled through a pointer. */
    *gs = (morf_gs){.first_block = (uint16_t)first, .end_block = (uint16_t)end};
    MORF__COPY(&gs->setup, setup, sizeof *setup);
    morf_gs_forget(gs);
    return true;
}

static void start_primitive(morf_gs *gs)
{
    gs->cut = (morf__gs_cut){.drawn = true};
}

void morf_gs_begin(morf_gs *gs, const morf_prim *prims, size_t count)
{
    gs->stage = OPENING;
    gs->cursor = (morf__gs_cursor){.prims = prims, .count = count, .clip = gs->setup.scissor};
    gs->prologue = NULL;
    gs->restored = 0;
    gs->uploaded = 0;
    gs->patch.width = 0;
    morf__gs_open_window(gs);
    start_primitive(gs);
}

/* Both of these return whether the primitive is finished. */

static bool draw_whole(morf_gs *gs, morf__packet *packet, const morf_prim *prim)
{
    const morf_image *image = prim->image;
    morf__gs_art art;
    if (image) {
        morf_area all =
            morf__gs_area(0, 0, (int)morf_image_width(image), (int)morf_image_height(image));
        if (!morf__gs_fetch(gs, all, &art))
            return false;
    }
    morf__gs_vertex vertices[4];
    unsigned count = morf__gs_vertices(prim, vertices);
    morf__gs_draw(gs, packet, prim, vertices, count, gs->cursor.clip, image ? &art : NULL);
    return true;
}

static bool draw_cell(morf_gs *gs, morf__packet *packet, const morf_prim *prim)
{
    morf__gs_cut *cut = &gs->cut;
    if (cut->drawn && !morf__gs_next_cell(cut, &gs->cursor, morf__gs_room_for(gs, prim->image))) {
        start_primitive(gs);
        return true;
    }
    morf__gs_art art;
    cut->drawn = morf__gs_fetch(gs, cut->texels, &art);
    if (cut->drawn) {
        morf__gs_vertex vertices[4];
        unsigned count = morf__gs_vertices(prim, vertices) == 4 ? 3 : 2;
        morf__gs_draw(gs, packet, prim, vertices + cut->triangle, count, cut->cell, &art);
    }
    return false;
}

static void draw_step(morf_gs *gs, morf__packet *packet)
{
    if (gs->slots_pending > 0) {
        if (morf__gs_upload(gs, packet))
            morf__gs_texture_changed(gs);
    } else if (morf__gs_seek(&gs->cursor, gs->setup.scissor)) {
        const morf_prim *prim = &gs->cursor.prims[gs->cursor.at];
        if (morf__gs_needs_patch(&gs->cursor))
            gs->cursor.at += morf__gs_patcher_of(&gs->cursor)->draw(gs, packet);
        else if (!prim->image || morf__gs_fits(gs, prim->image))
            gs->cursor.at += draw_whole(gs, packet, prim);
        else
            gs->cursor.at += draw_cell(gs, packet, prim);
    } else {
        morf__gs_reset_view(gs, packet);
        gs->stage = gs->setup.restore_count > 0 ? RESTORING : DONE;
    }
}

static void step(morf_gs *gs, morf__packet *packet)
{
    if (gs->stage == DRAWING) {
        draw_step(gs, packet);
    } else if (gs->stage == OPENING) {
        morf__gs_set_defaults(gs, packet);
        gs->stage = gs->prologue ? PROLOGUE : DRAWING;
    } else if (gs->stage == PROLOGUE) {
        gs->prologue(gs, packet);
        gs->stage = DRAWING;
    } else {
        const morf_gs_register *next = &gs->setup.restore[gs->restored++];
        morf__packet_set(packet, next->address, next->value);
        if (gs->restored == gs->setup.restore_count)
            gs->stage = DONE;
    }
}

size_t morf_gs_write(morf_gs *gs, morf_qword *buffer, size_t capacity)
{
    if (gs->stage == DONE || capacity < MORF_GS_BUFFER_MIN)
        return 0;
    morf__packet packet;
    morf__packet_start(&packet, buffer,
                       capacity < MORF_GS_TRANSFER_MAX ? capacity : MORF_GS_TRANSFER_MAX);
    while (gs->stage != DONE && morf__packet_room(&packet) >= MORF__GS_STEP_MAX)
        step(gs, &packet);
    return morf__packet_finish(&packet,
                               gs->setup.one_packet ? gs->stage == DONE : packet.tag != NULL);
}

bool morf_gs_done(const morf_gs *gs)
{
    return gs->stage == DONE;
}
