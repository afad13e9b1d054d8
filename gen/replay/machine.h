/* The state of the replayed GS, which the files of this folder share. A function here that returns
 * text returns NULL for success, and otherwise what is wrong. */
#ifndef GEN_REPLAY_MACHINE_H
#define GEN_REPLAY_MACHINE_H

#include "morf_gs_packet.h"
#include "morf_loops.h"
#include "morf_paint.h"
#include "replay/replay.h"

/* Bits `first` to `last` of a register: 32 at most. */
static inline uint32_t field(uint64_t value, unsigned first, unsigned last)
{
    return (uint32_t)(value >> first & (((uint64_t)2 << (last - first)) - 1));
}

enum { REGISTER_COUNT = 256, REGISTER_XYZ3 = 0x0D /* queues a vertex, and draws nothing */ };
enum { PRIM_GOURAUD = 1 << 3, PRIM_TEXTURED = 1 << 4, PRIM_BLENDED = 1 << 6 };

/* An image's place in VRAM. */
struct place {
    const struct layout *layout;
    uint32_t block;
    uint32_t width; /* of its buffer, in 64 texels */
};

struct upload {
    struct place place;
    uint32_t left, top, width;
    uint32_t done, total; /* texels */
};

struct replay {
    struct arena *arena;
    morf_surface surface;
    uint64_t registers[REGISTER_COUNT];

    morf__vertex queue[3]; /* before XYOFFSET */
    morf__rgba colors[3];
    unsigned queued;

    uint8_t *vram;
    struct upload upload;
    size_t uploaded_bytes; /* in all */
    morf_color palette[256];
    morf_image *window; /* the texels that the present primitive can reach */
    size_t window_size;
};

/* One of the registers that each context has, from the context that PRIM names. */
static inline uint64_t in_context(const struct replay *replay, unsigned address)
{
    return replay->registers[address + field(replay->registers[MORF__REG_PRIM], 9, 9)];
}

const char *replay_write(struct replay *replay, unsigned address, uint64_t value);

const char *vram_begin_upload(struct replay *replay);
const char *vram_upload(struct replay *replay, const uint8_t qword[16]);
const char *vram_load_palette(struct replay *replay, uint64_t tex0);

/* Gives the brush the part of the texture that these vertices span, and moves their u and v there.
 * The rasterizer only clamps, so any other wrapping is done in the copying. */
const char *vram_texture(struct replay *replay, morf__brush *brush, morf__vertex *vertices,
                         unsigned count);

#endif
