/* Writes a primitive, after whatever part of the GS's state is not yet as it needs. */
#include "morf_gs_parts.h"

/* The registers whose values the writer remembers. */
enum state { PRIM, RGBAQ, TEX0, CLAMP, TEX1, TEXA, ALPHA, TEST, SCISSOR, XYOFFSET };

enum { POINT = 0, LINE = 1, TRIANGLE_STRIP = 4, SPRITE = 6 };
enum {
    GOURAUD = 1 << 3,
    TEXTURED = 1 << 4,
    BLENDED = 1 << 6,
    USES_UV = 1 << 8,
    CONTEXT_2 = 1 << 9
};
enum { REPEAT, CLAMP_TO_SIZE, CLAMP_TO_REGION };

/* Depth testing is turned off by passing everything: the GS forbids clearing ZTE. */
#define TEST_NOTHING 0x30000U
#define TEST_ALPHA_NOT_0 0x3000FU
#define FILTER_NEAREST 0x01U
#define FILTER_LINEAR 0x61U
#define Q_ONE 0x3F800000U

static bool is_known(const morf_gs *gs, enum state state)
{
    return (gs->known >> state & 1) != 0;
}

/* Notes a value; returns whether it has to be written. */
static bool changes(morf_gs *gs, enum state state, uint64_t value)
{
    if (is_known(gs, state) && gs->registers[state] == value)
        return false;
    gs->known |= (uint16_t)(1U << state);
    gs->registers[state] = value;
    return true;
}

static void set_in_context(morf_gs *gs, morf__packet *packet, enum state state, unsigned address,
                           uint64_t value)
{
    if (changes(gs, state, value))
        morf__packet_set(packet, address + morf__gs_context(gs), value);
}

static void set_view(morf_gs *gs, morf__packet *packet, morf_area clip, uint32_t x, uint32_t y)
{
    set_in_context(gs, packet, XYOFFSET, MORF__REG_XYOFFSET, morf__packet_value(x, y));
    set_in_context(gs, packet, SCISSOR, MORF__REG_SCISSOR,
                   morf__packet_value((uint32_t)clip.x0 | (uint32_t)(clip.x1 - 1) << 16,
                                      (uint32_t)clip.y0 | (uint32_t)(clip.y1 - 1) << 16));
}

void morf__gs_reset_view(morf_gs *gs, morf__packet *packet)
{
    set_view(gs, packet, gs->setup.scissor, gs->setup.offset_x, gs->setup.offset_y);
}

void morf__gs_set_defaults(morf_gs *gs, morf__packet *packet)
{
    /* XYOFFSET is the caller's, unless a list was given up while the writer had it moved. */
    if (!is_known(gs, XYOFFSET))
        changes(gs, XYOFFSET, morf__packet_value(gs->setup.offset_x, gs->setup.offset_y));
    gs->known = 1U << XYOFFSET;

    morf__packet_set(packet, MORF__REG_PRMODECONT, 1);
    morf__packet_set(packet, MORF__REG_COLCLAMP, 1);
    morf__packet_set(packet, MORF__REG_PABE, 0);
    morf__packet_set(packet, MORF__REG_FBA + morf__gs_context(gs), 0);
    morf__packet_set(packet, MORF__REG_ZBUF + morf__gs_context(gs), morf__packet_value(0, 1));
}

uint64_t morf__gs_offset(const morf_gs *gs)
{
    return gs->registers[XYOFFSET];
}

void morf__gs_texture_changed(morf_gs *gs)
{
    gs->known &= (uint16_t) ~(1U << TEX0);
}

/* What to add to a primitive's x and y. */
typedef struct shift {
    int32_t x, y;
} shift;

/* Under the caller's offset, a vertex far off screen may leave the GS's 16 bits. The offset that
 * primitives are made for then takes over, for the rest of the list. */
static shift set_view_for(morf_gs *gs, morf__packet *packet, const morf__gs_vertex *vertices,
                          unsigned count, morf_area clip)
{
    uint64_t offset = morf__gs_offset(gs);
    shift by = {(int32_t)(offset & 0xFFFF) - MORF_PRIM_ORIGIN,
                (int32_t)(offset >> 32) - MORF_PRIM_ORIGIN};
    uint32_t bits = 0;
    for (unsigned i = 0; i < count; i++)
        bits |= (uint32_t)(vertices[i].x + by.x) | (uint32_t)(vertices[i].y + by.y);
    if (bits > 0xFFFF)
        by = (shift){0, 0};
    set_view(gs, packet, clip, (uint32_t)(by.x + MORF_PRIM_ORIGIN),
             (uint32_t)(by.y + MORF_PRIM_ORIGIN));
    return by;
}

static void set_pixel_rules(morf_gs *gs, morf__packet *packet, const morf_prim *prim, bool textured)
{
    /* Either test lets through an untextured primitive that is nowhere clear. */
    bool fades = prim->kind == MORF_PRIM_LINE && prim->with.end_color.a != prim->color.a;
    if (textured || prim->color.a == 0 || fades || !is_known(gs, TEST))
        set_in_context(gs, packet, TEST, MORF__REG_TEST,
                       textured ? TEST_ALPHA_NOT_0 : TEST_NOTHING);
    if (prim->blend != MORF_BLEND_OFF) {
        uint32_t fix = (prim->blend >> 4 & 3) == MORF_FIX ? prim->fix : 0U;
        set_in_context(gs, packet, ALPHA, MORF__REG_ALPHA, morf__packet_value(prim->blend, fix));
    }
}

/* Whether each pixel along a sprite's side samples the centre of the next texel, or of the last. */
static bool is_on_centres(int32_t x0, int32_t x1, int32_t u0, int32_t u1)
{
    return (u1 - u0 == x1 - x0 && (u0 - x0 + 8) % 16 == 0) ||
           (u1 - u0 == x0 - x1 && (u0 + x0 + 8) % 16 == 0);
}

/* On texels' centres the filter should change nothing, but a console's rounding may blur them. */
static bool needs_filter(const morf_prim *prim)
{
    morf__gs_vertex at[4];
    if (!(prim->flags & MORF_PRIM_LINEAR))
        return false;
    const unsigned count = morf__gs_vertices(prim, at);
    const morf__gs_vertex *a = &at[0], *b = &at[count - 1];
    /* A quad may be such a sprite too: a spin at rest, say. */
    for (unsigned i = 1; i + 1 < count; i++) {
        const morf__gs_vertex *across = i == 1 ? b : a, *down = i == 1 ? a : b;
        if (at[i].x != across->x || at[i].u != across->u || at[i].y != down->y ||
            at[i].v != down->v)
            return true;
    }
    return !is_on_centres(a->x, b->x, a->u, b->u) || !is_on_centres(a->y, b->y, a->v, b->v);
}

static void set_sampling(morf_gs *gs, morf__packet *packet, const morf_prim *prim)
{
    set_in_context(gs, packet, TEX1, MORF__REG_TEX1,
                   needs_filter(prim) ? FILTER_LINEAR : FILTER_NEAREST);
    uint64_t alphas = morf__packet_value(morf_image_alpha(prim->image, false),
                                         morf_image_alpha(prim->image, true));
    if (morf_image_format(prim->image) == MORF_PSMCT16 && changes(gs, TEXA, alphas))
        morf__packet_set(packet, MORF__REG_TEXA, alphas);
}

static uint64_t texture_value(const morf__gs_art *art)
{
    const morf_gs_slot *image = art->image;
    int width = morf__gs_width(image->texels);
    uint64_t value = image->block | morf__gs_buffer_width(image->format, width) << 14 |
                     (uint32_t)image->format << 20 | (uint32_t)morf__gs_side_bits(width) << 26;
    value |= (uint64_t)morf__gs_side_bits(morf__gs_height(image->texels)) << 30;
    value |= (uint64_t)1 << 34; /* the texture has alpha */
    if (art->palette)
        value |= (uint64_t)art->palette->block << 37 | (uint64_t)1 << 61; /* and load it now */
    return value;
}

/* One axis of CLAMP: the mode, and the least and the most texel in ten bits each. */
typedef struct wrap {
    uint32_t mode, region;
} wrap;

static wrap wrap_of(bool full, int side, int first, int end)
{
    if (!full)
        return (wrap){REPEAT, 0};
    if (first == 0 && end == 1 << morf__gs_side_bits(side))
        return (wrap){CLAMP_TO_SIZE, 0};
    return (wrap){CLAMP_TO_REGION, (uint32_t)first | (uint32_t)(end - 1) << 10};
}

/* Stops at the edge of the image or of its part, so that the filter never reads a neighbour. */
static uint64_t clamp_value(const morf_gs_slot *image, morf_area shown)
{
    wrap across =
        wrap_of(morf__gs_full_width(image), morf__gs_width(image->texels), shown.x0, shown.x1);
    wrap down =
        wrap_of(morf__gs_full_height(image), morf__gs_height(image->texels), shown.y0, shown.y1);
    return morf__packet_value(across.mode | down.mode << 2 | across.region << 4 | down.region << 24,
                              down.region >> 8);
}

static uint32_t prim_value(const morf_gs *gs, const morf_prim *prim, bool textured)
{
    static const uint8_t types[] = {[MORF_PRIM_POINT] = POINT,
                                    [MORF_PRIM_LINE] = LINE | GOURAUD,
                                    [MORF_PRIM_SPRITE] = SPRITE,
                                    [MORF_PRIM_QUAD] = TRIANGLE_STRIP};
    return (uint32_t)(types[prim->kind] | (textured ? TEXTURED | USES_UV : 0) |
                      (prim->blend != MORF_BLEND_OFF ? BLENDED : 0) |
                      (morf__gs_context(gs) ? CONTEXT_2 : 0));
}

/* The values of one loop of a REGLIST tag, gathered from the last to the first. Like primitives
 * share a tag, and so do those that each change their texture. */
#define RECORD_MAX 12
typedef struct record {
    uint64_t values[RECORD_MAX], descriptors;
    unsigned count;
} record;

static void prepend(record *it, unsigned address, uint64_t value)
{
    it->values[it->count++] = value;
    it->descriptors = it->descriptors << 4 | address;
}

static uint64_t color_value(morf_color color)
{
    uint32_t rgba = color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16;
    return morf__packet_value(rgba | (uint32_t)color.a << 24, Q_ONE);
}

/* Repeating a colour takes less than the new tag that leaving it out would. So once the colour has
 * changed within a run, all the rest of the run carries one. */
static void prepend_color(morf_gs *gs, record *it, const morf_prim *prim, bool starts_run)
{
    bool changed = changes(gs, RGBAQ, color_value(prim->color));
    gs->colors_vary = !starts_run && (changed || gs->colors_vary);
    if (changed || gs->colors_vary)
        prepend(it, MORF__REG_RGBAQ, gs->registers[RGBAQ]);
    if (prim->kind == MORF_PRIM_LINE)
        gs->registers[RGBAQ] = color_value(prim->with.end_color);
}

static void prepend_texture(morf_gs *gs, record *it, const morf_prim *prim, const morf__gs_art *art)
{
    if (changes(gs, CLAMP, clamp_value(art->image, morf__gs_shown_texels(prim))))
        prepend(it, MORF__REG_CLAMP + morf__gs_context(gs), gs->registers[CLAMP]);
    if (changes(gs, TEX0, texture_value(art)))
        prepend(it, MORF__REG_TEX0 + morf__gs_context(gs), gs->registers[TEX0]);
}

void morf__gs_draw(morf_gs *gs, morf__packet *packet, const morf_prim *prim,
                   const morf__gs_vertex *vertices, unsigned count, morf_area clip,
                   const morf__gs_art *art)
{
    shift by = set_view_for(gs, packet, vertices, count, clip);
    set_pixel_rules(gs, packet, prim, art != NULL);
    if (art)
        set_sampling(gs, packet, prim);

    record it;
    it.descriptors = it.count = 0;
    for (unsigned i = count; i-- > 0;) {
        const morf__gs_vertex *at = &vertices[i];
        prepend(&it, MORF__REG_XYZ2, (uint32_t)(at->x + by.x) | (uint32_t)(at->y + by.y) << 16);
        if (art)
            prepend(&it, MORF__REG_UV, at->u | (uint32_t)at->v << 16);
        if (i == 1 && prim->kind == MORF_PRIM_LINE)
            prepend(&it, MORF__REG_RGBAQ, color_value(prim->with.end_color));
    }
    bool starts_run = changes(gs, PRIM, prim_value(gs, prim, art != NULL));
    prepend_color(gs, &it, prim, starts_run);
    if (art)
        prepend_texture(gs, &it, prim, art);
    /* Only writing PRIM starts a new strip. */
    if (starts_run || prim->kind == MORF_PRIM_QUAD)
        prepend(&it, MORF__REG_PRIM, gs->registers[PRIM]);

    morf__packet_list(packet, it.count, it.descriptors);
    while (it.count > 0)
        morf__packet_put(packet, it.values[--it.count]);
}
