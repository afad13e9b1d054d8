/* What a pixel costs on a CPU with no vectors: instructions, for 128x128 sprites on an RGB565
 * screen that is drawn in bands of 4 rows. It fails if any is over its ceiling. */
#include "counter.h"
#include "morf_loops.h"
#include "support/random.h"

enum { WIDTH = 320, HEIGHT = 240, ROWS = 4, SIDE = 128, LEFT = 96, TOP = 56 };
enum { LETTER_WIDTH = 8, LETTER_HEIGHT = 16 };

enum art { SOLID, PHOTO, ALPHA4, ALPHA8, ALPHA32, MASK, LETTERS, ARTS };
enum pose { UPRIGHT, FLIPPED, ENLARGED, TURNED, AS_GLYPHS };

#if defined(__riscv)
enum { CPU = 2 };
#elif defined(__thumb2__)
enum { CPU = 0 };
#else
enum { CPU = 1 };
#endif

#define NEUTRAL 128, 128, 128, 128
#define TINT 100, 110, 120, 128

/* clang-format off */
static const struct work {
    const char *name;
    enum art art, ground;
    enum pose pose;
    morf_color color;
    uint16_t ceilings[3][2]; /* Cortex-M4, Cortex-M0 and riscv32; refresh and morf_raster */
} works[] = {
    {"opaque 16-bit image", PHOTO, SOLID, UPRIGHT, {NEUTRAL},
     {{11, 34}, {19, 51}, {16, 16}}},
    {"50% fill over a photo", SOLID, PHOTO, UPRIGHT, {200, 100, 40, 64},
     {{26, 25}, {41, 41}, {35, 35}}},
    {"alpha 4-bit", ALPHA4, SOLID, UPRIGHT, {NEUTRAL},
     {{15, 37}, {21, 74}, {16, 16}}},
    {"alpha 4-bit over a photo", ALPHA4, PHOTO, UPRIGHT, {NEUTRAL},
     {{37, 37}, {75, 74}, {53, 53}}},
    {"alpha 8-bit", ALPHA8, SOLID, UPRIGHT, {NEUTRAL},
     {{35, 36}, {86, 86}, {65, 65}}},
    {"alpha 32-bit", ALPHA32, SOLID, UPRIGHT, {NEUTRAL},
     {{34, 32}, {81, 81}, {61, 61}}},
    {"tinted mask", MASK, SOLID, UPRIGHT, {TINT},
     {{15, 37}, {20, 74}, {16, 16}}},
    {"turned and filtered, 32-bit", ALPHA32, SOLID, TURNED, {NEUTRAL},
     {{150, 167}, {264, 305}, {210, 210}}},
    {"turned and filtered, mask", MASK, SOLID, TURNED, {TINT},
     {{80, 168}, {140, 299}, {102, 102}}},
    {"glyphs of 8x16", LETTERS, SOLID, AS_GLYPHS, {TINT},
     {{64, 67}, {89, 97}, {88, 88}}},
    {"alpha 8-bit, fading", ALPHA8, SOLID, UPRIGHT, {128, 128, 128, 90},
     {{49, 49}, {100, 100}, {81, 81}}},
    {"alpha 8-bit, flipped", ALPHA8, SOLID, FLIPPED, {NEUTRAL},
     {{68, 68}, {128, 128}, {102, 102}}},
    {"alpha 8-bit, enlarged and filtered", ALPHA8, SOLID, ENLARGED, {NEUTRAL},
     {{140, 170}, {275, 303}, {214, 214}}},
};
/* clang-format on */

static struct texture {
    const morf_image *image;
    morf_color palette[256];
} textures[ARTS];

/* Alpha rises along the diagonal, and green is noise. */
static morf_color graded(int level, int levels, uint32_t *seed)
{
    return (morf_color){(uint8_t)(level * 255 / levels), (uint8_t)random_next(seed), 77,
                        (uint8_t)(level * 128 / levels)};
}

/* Two upright strokes with soft edges in each cell, as small letters have. */
static int letter_level(int x, int y, uint32_t *seed)
{
    static const uint8_t strokes[LETTER_WIDTH] = {1, 2, 1, 0, 0, 1, 2, 1};
    int stroke = y % LETTER_HEIGHT < 2 ? 0 : strokes[x % LETTER_WIDTH];
    return stroke == 1 ? random_in(seed, 0, 15) : stroke * 15 / 2;
}

static void put_texel(uint8_t *texels, enum art art, int at, uint32_t *seed)
{
    int x = at % SIDE, y = at / SIDE, level = (x + y) * 255 / 254;
    if (art == PHOTO) {
        texels[at * 2] = (uint8_t)random_next(seed);
        texels[at * 2 + 1] = (uint8_t)(random_next(seed) | 0x80);
    } else if (art == ALPHA32) {
        ((morf_color *)texels)[at] = graded(level, 255, seed);
    } else if (art == ALPHA8) {
        texels[at] = (uint8_t)level;
    } else {
        int index = art == LETTERS ? letter_level(x, y, seed) : level / 17;
        texels[at / 2] |= (uint8_t)(index << at % 2 * 4);
    }
}

static void make_textures(void)
{
    static const uint8_t formats[ARTS] = {
        [PHOTO] = MORF_PSMCT16,   [ALPHA4] = MORF_PSMT4, [ALPHA8] = MORF_PSMT8,
        [ALPHA32] = MORF_PSMCT32, [MASK] = MORF_PSMT4,   [LETTERS] = MORF_PSMT4};
    /* At odd addresses, since an image needs no alignment. */
    static uint8_t pool[1 + ARTS * MORF_IMAGE_HEADER_SIZE + SIDE * SIDE * 9];
    morf_image *image = pool + ((uintptr_t)pool % 2 == 0);
    uint32_t seed = 1;
    for (enum art art = PHOTO; art < ARTS; art++) {
        const morf_image header[] = {MORF_IMAGE_HEADER(SIDE, SIDE, formats[art], 0, 128)};
        for (size_t i = 0; i < sizeof header; i++)
            image[i] = header[i];
        for (int at = 0; at < SIDE * SIDE; at++)
            put_texel(image + sizeof header, art, at, &seed);
        for (int i = 0, colors = (int)morf_format_colors(formats[art]); i < colors; i++) {
            morf_color color = graded(i, colors - 1, &seed);
            textures[art].palette[i] = art < MASK ? color : (morf_color){255, 255, 255, color.a};
        }
        textures[art].image = image;
        image += sizeof header + morf_image_stride(image) * SIDE;
    }
}

static uint16_t position(int sixteenths)
{
    return (uint16_t)(MORF_PRIM_ORIGIN - 8 + sixteenths);
}

/* Shows the texels from (x, y) on, each on its own pixel. */
static morf_prim sprite(enum art art, morf_color color, int x, int y, int width, int height)
{
    morf_prim prim = {.kind = MORF_PRIM_SPRITE,
                      .blend = art == PHOTO ? MORF_BLEND_OFF : MORF_BLEND_NORMAL,
                      .color = color,
                      .x0 = position((LEFT + x) * 16),
                      .y0 = position((TOP + y) * 16),
                      .x1 = position((LEFT + x + width) * 16),
                      .y1 = position((TOP + y + height) * 16),
                      .image = textures[art].image,
                      .palette = textures[art].palette};
    prim.with.uv.u0 = (uint16_t)(x * 16);
    prim.with.uv.v0 = (uint16_t)(y * 16);
    prim.with.uv.u1 = (uint16_t)((x + width) * 16);
    prim.with.uv.v1 = (uint16_t)((y + height) * 16);
    return prim;
}

/* Turns a sprite by 30 degrees about the middle of the screen. */
static void turn(morf_prim quad[2])
{
    enum { X = WIDTH * 8, Y = HEIGHT * 8, COSINE = 887, SINE = 512 }; /* times half the side */
    quad[0].flags = MORF_PRIM_LINEAR;
    quad[1] = quad[0];
    for (int i = 0, side = -1; i < 2; i++, side = 1) {
        quad[i].kind = i ? MORF_PRIM_REST : MORF_PRIM_QUAD;
        quad[i].x0 = position(X - COSINE - side * SINE);
        quad[i].y0 = position(Y - SINE + side * COSINE);
        quad[i].x1 = position(X + COSINE - side * SINE);
        quad[i].y1 = position(Y + SINE + side * COSINE);
        quad[i].with.uv.v0 = quad[i].with.uv.v1 = (uint16_t)(i * SIDE * 16);
    }
}

/* Returns how many records it wrote. */
static size_t put_work(morf_prim *prims, const struct work *work)
{
    enum { ACROSS = SIDE / LETTER_WIDTH, GLYPHS = ACROSS * SIDE / LETTER_HEIGHT };
    *prims = sprite(work->art, work->color, 0, 0, SIDE, SIDE);
    switch (work->pose) {
    case UPRIGHT:
        break;
    case FLIPPED:
        prims->with.uv.u0 = SIDE * 16;
        prims->with.uv.u1 = 0;
        break;
    case ENLARGED:
        prims->flags = MORF_PRIM_LINEAR;
        prims->with.uv.u1 = prims->with.uv.v1 = SIDE * 11;
        break;
    case TURNED:
        turn(prims);
        return 2;
    case AS_GLYPHS:
        for (int i = 0; i < GLYPHS; i++)
            prims[i] = sprite(work->art, work->color, i % ACROSS * LETTER_WIDTH,
                              i / ACROSS * LETTER_HEIGHT, LETTER_WIDTH, LETTER_HEIGHT);
        return GLYPHS;
    }
    return 1;
}

/* With `listed`, as morf_raster draws it, and otherwise as a refresh does. */
static uint32_t frame_cost(const morf_prim *prims, size_t count, bool listed)
{
    static uint32_t band[ROWS][WIDTH / 2];
    morf_surface surface = (listed ? morf_surface_rgb565_le
                                   : morf__surface_rgb565_le)(band, WIDTH, ROWS, sizeof *band);
    counter_start();
    for (; surface.y < HEIGHT; surface.y += ROWS) {
        morf_clear(&surface, (morf_color){8, 12, 24, 128});
        if (listed)
            morf_raster(&surface, prims, count);
        else
            morf__raster(&surface, prims, count, &morf__all_loops);
    }
    return counter_instructions();
}

/* Right-aligned, and ending just before `end`. */
static void put_number(char *end, uint32_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
}

static uint32_t tenths_a_pixel(const struct work *work, bool listed)
{
    static morf_prim prims[1 + SIDE * SIDE / (LETTER_WIDTH * LETTER_HEIGHT)];
    size_t under = work->ground != SOLID;
    prims[0] = sprite(work->ground, (morf_color){NEUTRAL}, 0, 0, SIDE, SIDE);
    size_t count = under + put_work(prims + under, work);
    uint32_t cost = frame_cost(prims, count, listed) - frame_cost(prims, under, listed);
    return (cost * 10 + SIDE * SIDE / 2) / (SIDE * SIDE);
}

int main(void)
{
    int status = 0;
    make_textures();
    counter_print("                                    refresh  at most  morf_raster  at most\n");
    for (const struct work *work = works; work < works + sizeof works / sizeof *works; work++) {
        char line[] =
            "                                         .0                    .0         \n";
        for (size_t i = 0; work->name[i]; i++)
            line[2 + i] = work->name[i];
        for (int listed = 0; listed < 2; listed++) {
            uint32_t tenths = tenths_a_pixel(work, listed), ceiling = work->ceilings[CPU][listed];
            char *point = line + 41 + listed * 22;
            put_number(point, tenths / 10);
            put_number(point + 2, tenths % 10);
            put_number(point + 11, ceiling);
            status |= tenths > ceiling * 10;
        }
        counter_print(line);
    }
    return status;
}
