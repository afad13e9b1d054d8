#include "raster/scenes.h"

#include "morf_paint.h"
#include "support/random.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

static bool one_in(uint32_t *seed, int32_t odds)
{
    return random_in(seed, 1, odds) == 1;
}

void scene_fill(uint8_t *bytes, size_t size, uint32_t *seed)
{
    for (size_t i = 0, bits = 0; i < size; i++, bits >>= 8) {
        if (i % 4 == 0)
            bits = random_next(seed);
        bytes[i] = (uint8_t)bits;
    }
}

/* Kernels treat clear, opaque and more than opaque each in their own way. */
static uint8_t make_alpha(uint32_t *seed, int32_t most)
{
    return (uint8_t)(one_in(seed, 2) ? 128 * random_in(seed, 0, 1) : random_in(seed, 0, most));
}

static void make_alphas(uint8_t *colors, size_t count, uint32_t *seed)
{
    int32_t most = one_in(seed, 3) ? 255 : 128, run = one_in(seed, 2) ? 1 : 20;
    uint8_t alpha = 128;
    for (size_t i = 0; i < count; i++) {
        if (one_in(seed, run))
            alpha = make_alpha(seed, most);
        colors[i * 4 + 3] = alpha;
    }
}

/* Kernels have quick ways for flat areas, clear ones above all, and for near indices. */
static void smooth(uint8_t *bytes, size_t size, uint32_t *seed)
{
    for (size_t i = 1; i < size; i++) {
        if (one_in(seed, 40))
            bytes[i] = (uint8_t)(one_in(seed, 2) ? 0 : bytes[i] % 16 * 17);
        else
            bytes[i] = (uint8_t)(bytes[i - 1] + (one_in(seed, 6) ? random_in(seed, -20, 20) : 0));
    }
}

void scene_make_art(struct scene_art *art, uint32_t *seed, scene_allocator *allocate)
{
    static const uint8_t formats[] = {MORF_PSMCT32, MORF_PSMCT16, MORF_PSMT8, MORF_PSMT4};
    static const int32_t largest[][2] = {{2, 2}, {9, 9}, {40, 40}, {160, 30}, {70, 70}, {1024, 3}};
    for (int i = 0; i < COUNT(art->textures); i++) {
        unsigned format = formats[i % 4], colors = morf_format_colors(format);
        int32_t width = random_in(seed, 1, largest[i / 4 % COUNT(largest)][0]);
        int32_t height = random_in(seed, 1, largest[i / 4 % COUNT(largest)][1]);
        uint8_t alpha0 = make_alpha(seed, 255), alpha1 = make_alpha(seed, 128);
        const int32_t fields[] = {
            MORF_IMAGE_HEADER(width, height, (int32_t)format, alpha0, alpha1)};
        morf_image header[MORF_IMAGE_HEADER_SIZE];
        for (size_t at = 0; at < sizeof header; at++)
            header[at] = (morf_image)fields[at];
        size_t size = morf_image_stride(header) * (size_t)height;
        morf_image *image = art->textures[i].image = allocate(sizeof header + size);
        for (size_t at = 0; at < sizeof header; at++)
            image[at] = header[at];
        scene_fill(image + sizeof header, size, seed);
        if (format == MORF_PSMCT32)
            make_alphas(image + sizeof header, size / 4, seed);
        else if (i >= COUNT(art->textures) / 2)
            smooth(image + sizeof header, size, seed);

        uint8_t *palette = colors ? allocate(colors * sizeof(morf_color)) : NULL;
        scene_fill(palette, colors * sizeof(morf_color), seed);
        make_alphas(palette, colors, seed);
        if (colors && i % 3 == 0) { /* a mask, as glyphs are */
            for (size_t at = 0; at < colors * sizeof(morf_color); at++)
                palette[at] = at % 4 == 3 ? (uint8_t)(at / 4 * 128 / (colors - 1)) : 255;
        }
        art->textures[i].palette = (morf_color *)palette;
    }
}

static morf_color make_color(uint32_t *seed, bool textured)
{
    morf_color color = {128, 128, 128, 128};
    if (textured && one_in(seed, 3))
        return color;
    if (!textured || !one_in(seed, 4)) {
        int32_t most = one_in(seed, 2) ? 128 : 255;
        color.r = (uint8_t)random_in(seed, 0, most);
        color.g = (uint8_t)random_in(seed, 0, most);
        color.b = (uint8_t)random_in(seed, 0, most);
    }
    color.a = one_in(seed, 3) ? make_alpha(seed, 255) : (uint8_t)random_in(seed, 0, 128);
    return color;
}

static uint8_t make_blend(uint32_t *seed)
{
    static const uint8_t common[] = {MORF_BLEND_OFF,    MORF_BLEND_NORMAL, MORF_BLEND_NORMAL,
                                     MORF_BLEND_NORMAL, MORF_BLEND_ADD,    MORF_BLEND_SUB};
    if (!one_in(seed, 4))
        return common[random_in(seed, 0, COUNT(common) - 1)];
    uint8_t blend = 0;
    for (int shift = 0; shift < 8; shift += 2)
        blend |= (uint8_t)(random_in(seed, 0, 2) << shift);
    return blend;
}

/* Mostly near the surface, and now and then anywhere that the GS can hold. */
static uint16_t make_position(uint32_t *seed, int32_t side)
{
    if (one_in(seed, 16))
        return (uint16_t)(one_in(seed, 2) ? random_in(seed, 0, 0xFFFF)
                                          : 0xFFFF * random_in(seed, 0, 1));
    int32_t position = MORF_PRIM_ORIGIN + random_in(seed, -8 * 16, (side + 8) * 16);
    return (uint16_t)(one_in(seed, 2) ? position : position / 8 * 8);
}

static uint16_t make_coordinate(uint32_t *seed, unsigned side)
{
    int32_t most = side >= 1020 || one_in(seed, 12) ? 16383 : (int32_t)side * 16 + 48;
    int32_t coordinate = random_in(seed, 0, most);
    return (uint16_t)(one_in(seed, 2) ? coordinate : coordinate / 16 * 16);
}

static void place(morf_prim *prim, uint32_t *seed)
{
    prim->x0 = make_position(seed, SCENE_WIDTH);
    prim->y0 = make_position(seed, SCENE_HEIGHT);
    prim->x1 = make_position(seed, SCENE_WIDTH);
    prim->y1 = make_position(seed, SCENE_HEIGHT);
    if (prim->image) {
        prim->with.uv.u0 = make_coordinate(seed, morf_image_width(prim->image));
        prim->with.uv.v0 = make_coordinate(seed, morf_image_height(prim->image));
        prim->with.uv.u1 = make_coordinate(seed, morf_image_width(prim->image));
        prim->with.uv.v1 = make_coordinate(seed, morf_image_height(prim->image));
    }
}

/* Makes a sprite a run of its image's own texels. */
static void keep_inside(morf_prim *prim, uint32_t *seed)
{
    int32_t width = (int32_t)morf_image_width(prim->image);
    int32_t height = (int32_t)morf_image_height(prim->image);
    prim->with.uv.u0 = (uint16_t)(random_in(seed, 0, morf__lesser(width - 1, 3)) * 16);
    prim->with.uv.v0 = (uint16_t)(random_in(seed, 0, morf__lesser(height - 1, 3)) * 16);
    prim->with.uv.u1 = (uint16_t)morf__lesser(width * 16, 16383);
    prim->with.uv.v1 = (uint16_t)(height * 16);
}

/* Gives a sprite a texel to a pixel, or a whole number of pixels to a texel, either way round. */
static void scale_evenly(morf_prim *prim, uint32_t *seed)
{
    if (one_in(seed, 2))
        keep_inside(prim, seed);
    int32_t scale = one_in(seed, 4) ? random_in(seed, 2, 4) : 1;
    int32_t width = prim->with.uv.u1 - prim->with.uv.u0,
            height = prim->with.uv.v1 - prim->with.uv.v0;
    prim->x1 = (uint16_t)(prim->x0 + width * (one_in(seed, 4) ? -scale : scale));
    prim->y1 = (uint16_t)(prim->y0 + height * (one_in(seed, 4) ? -scale : scale));
}

size_t scene_make_prim(morf_prim *prims, const struct scene_art *art, uint32_t *seed)
{
    static const uint8_t kinds[] = {MORF_PRIM_POINT,  MORF_PRIM_LINE,   MORF_PRIM_SPRITE,
                                    MORF_PRIM_SPRITE, MORF_PRIM_SPRITE, MORF_PRIM_SPRITE,
                                    MORF_PRIM_QUAD,   MORF_PRIM_QUAD,   MORF_PRIM_SCISSOR};
    morf_prim *prim = prims;
    *prim = (morf_prim){.kind = kinds[random_in(seed, 0, COUNT(kinds) - 1)]};
    if (prim->kind == MORF_PRIM_SCISSOR) {
        prim->with.scissor.x0 = (int16_t)random_in(seed, 0, SCENE_WIDTH / 2);
        prim->with.scissor.y0 = (int16_t)random_in(seed, 0, SCENE_HEIGHT / 2);
        prim->with.scissor.x1 = (int16_t)random_in(seed, 0, SCENE_WIDTH * 2);
        prim->with.scissor.y1 = (int16_t)random_in(seed, 0, SCENE_HEIGHT * 2);
        return 1;
    }
    if (prim->kind > MORF_PRIM_LINE && !one_in(seed, 4)) {
        int32_t texture = random_in(seed, 0, COUNT(art->textures) - 1);
        prim->image = art->textures[texture].image;
        prim->palette = art->textures[texture].palette;
        prim->flags = one_in(seed, 2) ? MORF_PRIM_LINEAR : 0;
        prim->flags |= one_in(seed, 3) ? MORF_PRIM_PART : 0;
    }
    prim->blend = make_blend(seed);
    prim->fix = (uint8_t)random_next(seed);
    prim->color = make_color(seed, prim->image != NULL);
    place(prim, seed);
    if (prim->kind == MORF_PRIM_LINE)
        prim->with.end_color = one_in(seed, 2) ? prim->color : make_color(seed, false);
    if (prim->kind == MORF_PRIM_SPRITE && prim->image && one_in(seed, 2))
        scale_evenly(prim, seed);
    if (prim->kind != MORF_PRIM_QUAD)
        return 1;
    prims[1] = *prim;
    prims[1].kind = MORF_PRIM_REST;
    place(&prims[1], seed);
    return 2;
}

size_t scene_make_list(morf_prim *prims, const struct scene_art *art, uint32_t *seed)
{
    size_t count = 0, least = (size_t)random_in(seed, 1, SCENE_PRIMS - 1);
    while (count < least)
        count += scene_make_prim(prims + count, art, seed);
    return count;
}

morf_surface scene_surface(int format, void *pixels, int width, int height, ptrdiff_t stride)
{
    static morf_surface (*const makers[SCENE_FORMATS])(void *, int, int, ptrdiff_t) = {
        morf_surface_rgba, morf_surface_bgra, morf_surface_rgb565_le, morf_surface_rgb565_be};
    return makers[format](pixels, width, height, stride);
}

bool scene_kernels_agree(enum morf_kernels kernels, const struct scene_art *art, uint32_t seed,
                         uint8_t *buffers[2])
{
    morf_prim prims[SCENE_PRIMS];
    size_t count = scene_make_list(prims, art, &seed);
    morf_color background = make_color(&seed, false);
    bool cleared = one_in(&seed, 3), upwards = one_in(&seed, 4);
    int format = random_in(&seed, 0, SCENE_FORMATS - 1);
    int width = one_in(&seed, 4) ? random_in(&seed, 1, SCENE_WIDTH) : SCENE_WIDTH;
    ptrdiff_t row = width * scene_pixel_size(format);
    ptrdiff_t stride = row + (one_in(&seed, 2) ? 0 : random_in(&seed, 1, 8));
    /* The surface ends where its buffer does. */
    ptrdiff_t start = SCENE_BUFFER_SIZE - row - stride * (SCENE_HEIGHT - 1);
    for (int i = 0; i < 2; i++) {
        uint32_t noise = seed;
        scene_fill(buffers[i], SCENE_BUFFER_SIZE, &noise);
        morf_surface surface =
            scene_surface(format, buffers[i] + (upwards ? SCENE_BUFFER_SIZE - row : start), width,
                          SCENE_HEIGHT, upwards ? -stride : stride);
        /* RGB565 has no kernel in AVX-512. */
        bool narrower = kernels == MORF_KERNELS_AVX512 && scene_pixel_size(format) == 2;
        if (!morf_surface_use(&surface, !i         ? MORF_KERNELS_PLAIN
                                        : narrower ? MORF_KERNELS_AVX2
                                                   : kernels))
            return false;
        if (cleared)
            morf_clear(&surface, background);
        morf_raster(&surface, prims, count);
    }
    size_t same = 0;
    while (same < SCENE_BUFFER_SIZE && buffers[0][same] == buffers[1][same])
        same++;
    return same == SCENE_BUFFER_SIZE;
}
