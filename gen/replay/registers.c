/* What writing to each register does, and the drawing that a vertex sets off. */
#include <string.h>

#include "replay/machine.h"

enum { POINT, LINE, LINE_STRIP, TRIANGLE, TRIANGLE_STRIP, TRIANGLE_FAN, SPRITE, NO_TYPE };
enum { TEST_ALWAYS = 1, TEST_NOT_EQUAL = 7 };

/* A field that has one value wherever it matters. */
struct requirement {
    const char *name;
    uint8_t address;
    bool per_context;
    uint8_t first, last, value;
    uint8_t matters_with; /* bits of PRIM */
};

static const struct requirement requirements[] = {
    {"PRMODECONT", MORF__REG_PRMODECONT, false, 0, 0, 1, 0},
    {"PRIM's FGE (fog)", MORF__REG_PRIM, false, 5, 5, 0, 0},
    {"PRIM's AA1 (antialiasing)", MORF__REG_PRIM, false, 7, 7, 0, 0},
    {"SCANMSK", MORF__REG_SCANMSK, false, 0, 1, 0, 0},
    {"FBA", MORF__REG_FBA, true, 0, 0, 0, 0},
    {"FRAME's PSM", MORF__REG_FRAME, true, 24, 29, MORF_PSMCT32, 0},
    {"FRAME's FBMSK", MORF__REG_FRAME, true, 32, 63, 0, 0},
    {"TEST's DATE", MORF__REG_TEST, true, 14, 14, 0, 0},
    {"COLCLAMP", MORF__REG_COLCLAMP, false, 0, 0, 1, PRIM_BLENDED},
    {"PABE", MORF__REG_PABE, false, 0, 0, 0, PRIM_BLENDED},
    {"PRIM's FST", MORF__REG_PRIM, false, 8, 8, 1, PRIM_TEXTURED},
    {"TEX0's TCC", MORF__REG_TEX0, true, 34, 34, 1, PRIM_TEXTURED},
    {"TEX0's TFX", MORF__REG_TEX0, true, 35, 36, 0, PRIM_TEXTURED},
    {"TEX0's CSA", MORF__REG_TEX0, true, 56, 60, 0, PRIM_TEXTURED},
    {"TEX1's MXL (mipmaps)", MORF__REG_TEX1, true, 2, 4, 0, PRIM_TEXTURED},
};

static const char *check_requirements(const struct replay *replay, uint64_t prim)
{
    for (const struct requirement *it = requirements; it < requirements + COUNT_OF(requirements);
         it++) {
        uint64_t bits =
            it->per_context ? in_context(replay, it->address) : replay->registers[it->address];
        uint32_t value = field(bits, it->first, it->last);
        if ((prim & it->matters_with) == it->matters_with && value != it->value)
            return arena_printf(replay->arena, "%s is %u, and only %u is supported", it->name,
                                value, it->value);
    }
    return NULL;
}

static const char *set_tests(morf__brush *brush, uint64_t test)
{
    if (field(test, 16, 16) && field(test, 17, 18) != TEST_ALWAYS)
        return "TEST asks for a depth test, which is not supported";
    brush->skipped_alpha = MORF__SKIP_NONE;
    if (!field(test, 0, 0) || field(test, 1, 3) == TEST_ALWAYS)
        return NULL;
    if (field(test, 1, 3) != TEST_NOT_EQUAL || field(test, 12, 13))
        return "the only alpha test supported is \"not equal\", with AFAIL 0";
    brush->skipped_alpha = (uint16_t)field(test, 4, 11);
    return NULL;
}

static const char *set_blend(morf__brush *brush, uint64_t alpha)
{
    brush->blend = (uint8_t)alpha;
    brush->fix = (uint8_t)field(alpha, 32, 39);
    return alpha & alpha >> 1 & 0x55 ? "one of ALPHA's selectors is 3, which is reserved" : NULL;
}

static morf_surface scissored(const struct replay *replay)
{
    uint64_t scissor = in_context(replay, MORF__REG_SCISSOR);
    morf_area area = {(int16_t)field(scissor, 0, 10), (int16_t)field(scissor, 32, 42),
                      (int16_t)(field(scissor, 16, 26) + 1), (int16_t)(field(scissor, 48, 58) + 1)};
    return morf_surface_part(&replay->surface, area);
}

static const char *make_brush(struct replay *replay, morf__brush *brush, unsigned count)
{
    uint64_t prim = replay->registers[MORF__REG_PRIM];
    unsigned type = field(prim, 0, 2);
    const morf__rgba *colors = replay->colors;
    bool shaded = prim & PRIM_GOURAUD && type != SPRITE;
    *brush = (morf__brush){.color = colors[shaded ? 0 : count - 1],
                           .blend = MORF_BLEND_OFF,
                           .loops = &morf__all_loops};
    if (shaded && count == 3 && (colors[0] != colors[1] || colors[0] != colors[2]))
        return "a triangle has Gouraud shading, which is supported for lines alone";
    if (prim & PRIM_TEXTURED && type < TRIANGLE)
        return "a point or a line has a texture, which is not supported";
    const char *fault = check_requirements(replay, prim);
    if (!fault && prim & PRIM_BLENDED)
        fault = set_blend(brush, in_context(replay, MORF__REG_ALPHA));
    return fault ? fault : set_tests(brush, in_context(replay, MORF__REG_TEST));
}

static const char *draw(struct replay *replay, unsigned type, unsigned count)
{
    uint64_t offset = in_context(replay, MORF__REG_XYOFFSET);
    morf__vertex vertices[3];
    for (unsigned i = 0; i < count; i++) {
        vertices[i] = replay->queue[i];
        vertices[i].x -= (int32_t)field(offset, 0, 15);
        vertices[i].y -= (int32_t)field(offset, 32, 47);
    }
    morf__brush brush;
    const char *fault = make_brush(replay, &brush, count);
    if (!fault && replay->registers[MORF__REG_PRIM] & PRIM_TEXTURED)
        fault = vram_texture(replay, &brush, vertices, count);
    if (fault)
        return fault;

    morf_surface surface = scissored(replay);
    if (type == POINT)
        morf__scan_point(&surface, &brush, vertices);
    else if (type == SPRITE)
        morf__scan_sprite(&surface, &brush, vertices);
    else if (count == 2)
        morf__scan_line(&surface, &brush, vertices, replay->colors[1]);
    else
        morf__scan_triangle(&surface, &brush, vertices);
    return NULL;
}

static const char *queue_vertex(struct replay *replay, uint64_t position, bool draws)
{
    static const uint8_t vertex_counts[NO_TYPE + 1] = {
        [POINT] = 1,    [LINE] = 2,           [LINE_STRIP] = 2,
        [TRIANGLE] = 3, [TRIANGLE_STRIP] = 3, [SPRITE] = 2};
    unsigned type = field(replay->registers[MORF__REG_PRIM], 0, 2), count = vertex_counts[type];
    if (count == 0)
        return arena_printf(replay->arena, "PRIM's type is %u, which is not supported", type);

    uint64_t uv = replay->registers[MORF__REG_UV];
    replay->colors[replay->queued] = (morf__rgba)replay->registers[MORF__REG_RGBAQ];
    replay->queue[replay->queued++] =
        (morf__vertex){(int32_t)field(position, 0, 15), (int32_t)field(position, 16, 31),
                       (int32_t)field(uv, 0, 13), (int32_t)field(uv, 16, 29)};
    if (replay->queued < count)
        return NULL;

    const char *fault = draws ? draw(replay, type, count) : NULL;
    replay->queued = type == LINE_STRIP || type == TRIANGLE_STRIP ? count - 1 : 0;
    memmove(replay->queue, replay->queue + 1, replay->queued * sizeof *replay->queue);
    memmove(replay->colors, replay->colors + 1, replay->queued * sizeof *replay->colors);
    return fault;
}

/* Whether a register is read later, or has no effect on what is supported. */
static bool is_passive(unsigned address)
{
    enum { ST = 0x02, NOP = 0x0F, FOGCOL = 0x3D, DIMX = 0x44, FINISH = 0x61 };
    static const uint8_t single[] = {MORF__REG_RGBAQ,
                                     MORF__REG_UV,
                                     MORF__REG_PRMODECONT,
                                     MORF__REG_SCANMSK,
                                     MORF__REG_TEXA,
                                     MORF__REG_TEXFLUSH,
                                     MORF__REG_DTHE,
                                     MORF__REG_COLCLAMP,
                                     MORF__REG_PABE,
                                     MORF__REG_BITBLTBUF,
                                     MORF__REG_TRXPOS,
                                     MORF__REG_TRXREG,
                                     ST,
                                     NOP,
                                     FOGCOL,
                                     DIMX,
                                     FINISH};
    static const uint8_t paired[] = {MORF__REG_CLAMP,   MORF__REG_TEX1,  MORF__REG_XYOFFSET,
                                     MORF__REG_SCISSOR, MORF__REG_ALPHA, MORF__REG_TEST,
                                     MORF__REG_FBA,     MORF__REG_FRAME, MORF__REG_ZBUF};
    return memchr(single, (int)address, sizeof single) ||
           memchr(paired, (int)address, sizeof paired) ||
           memchr(paired, (int)address - 1, sizeof paired);
}

const char *replay_write(struct replay *replay, unsigned address, uint64_t value)
{
    replay->registers[address] = value;
    switch (address) {
    case MORF__REG_PRIM:
        replay->queued = 0;
        return NULL;
    case MORF__REG_XYZ2:
    case REGISTER_XYZ3:
        return queue_vertex(replay, value, address == MORF__REG_XYZ2);
    case MORF__REG_TEX0:
    case MORF__REG_TEX0 + 1:
        return vram_load_palette(replay, value);
    case MORF__REG_TRXDIR:
        return vram_begin_upload(replay);
    default:
        return is_passive(address)
                   ? NULL
                   : arena_printf(replay->arena, "register 0x%02X is not supported", address);
    }
}
