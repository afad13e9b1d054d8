/* A frame buffer of the writer's own, for files and for programs with no graphics library. */
#include "morf_gs_parts.h"

/* The offset that primitives are made for, and that therefore never has to move. */
#define STREAM_OFFSET MORF_PRIM_ORIGIN

static uint16_t position_of(int pixel)
{
    return (uint16_t)(pixel * 16 + MORF_PRIM_ORIGIN);
}

static void set_up_frame(morf_gs *gs, morf__packet *packet)
{
    morf_area screen = gs->setup.scissor;
    unsigned context = morf__gs_context(gs);
    morf__packet_set(packet, MORF__REG_FRAME + context,
                     gs->frame_page | morf__gs_buffer_width(MORF_PSMCT32, screen.x1) << 16);
    morf__packet_set(packet, MORF__REG_XYOFFSET + context, morf__gs_offset(gs));
    morf__packet_set(packet, MORF__REG_SCANMSK, 0);
    morf__packet_set(packet, MORF__REG_DTHE, 0);

    morf_prim fill = {.kind = MORF_PRIM_SPRITE, .blend = MORF_BLEND_OFF, .color = gs->background};
    morf__gs_vertex corners[] = {{position_of(screen.x0), position_of(screen.y0), 0, 0},
                                 {position_of(screen.x1), position_of(screen.y1), 0, 0}};
    morf__gs_draw(gs, packet, &fill, corners, 2, screen, NULL);
}

void morf_gs_begin_frame(morf_gs *gs, const morf_prim *prims, size_t count, unsigned page,
                         morf_color background)
{
    morf_gs_begin(gs, prims, count);
    gs->prologue = set_up_frame;
    gs->frame_page = (uint16_t)page;
    gs->background = background;
}

unsigned morf_gs_frame_pages(unsigned width, unsigned height)
{
    return (width + 63) / 64 * ((height + 31) / 32);
}

bool morf_gs_init_stream(morf_gs *gs, morf_gs_slot *slots, size_t slot_count, unsigned width,
                         unsigned height)
{
    if (width > MORF_SCREEN_MAX || height > MORF_SCREEN_MAX)
        return false;
    uint32_t frame_size = morf_gs_frame_pages(width, height) * MORF_GS_PAGE;
    morf_gs_setup setup = {.slots = slots,
                           .slot_count = slot_count,
                           .vram_start = frame_size,
                           .vram_size = frame_size < MORF_GS_VRAM ? MORF_GS_VRAM - frame_size : 0,
                           .offset_x = STREAM_OFFSET,
                           .offset_y = STREAM_OFFSET,
                           .scissor = morf__gs_area(0, 0, (int)width, (int)height),
                           .one_packet = true};
    return morf_gs_init(gs, &setup);
}
