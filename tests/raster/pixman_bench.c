/* Draws the same work with morf and with pixman, in turns on one thread, and prints each one's best
 * round in CPU time. A rate counts the pixels that the sprites cover. An argument picks other
 * kernels than the fastest: plain, word, sse2, avx2, avx512 or neon. */
#include <math.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "morf_raster.h"
#include "support/cpu_time.h"
#include "support/random.h"

enum { WIDTH = 640, HEIGHT = 448, SIDE = 64, TEXTURES = 4, SPRITES = 256, ROUNDS_MIN = 20 };
#define SECONDS_EACH 0.6
enum { SOLID = -1 };
enum tint { UNTINTED, FADED, COLORED };
enum pose { UPRIGHT, SCALED, ROTATED };

struct work {
    const char *name;
    double targets[2]; /* times pixman's rate, without AVX-512 and with it; 0 for none */
    int format;
    enum tint tint;
    enum pose pose;
    int side;
    bool noisy; /* else indices change smoothly */
};

static const struct work works[] = {
    {"blended sprites, 1:1", {2, 4.2}, MORF_PSMCT32, UNTINTED, UPRIGHT, SIDE, false},
    {"the same, tinted", {2.5, 2.5}, MORF_PSMCT32, COLORED, UPRIGHT, SIDE, false},
    {"the same, only faded", {0}, MORF_PSMCT32, FADED, UPRIGHT, SIDE, false},
    {"scaled, linear, blended", {3, 3}, MORF_PSMCT32, UNTINTED, SCALED, SIDE, false},
    {"rotated, linear, blended", {3.5, 3.5}, MORF_PSMCT32, UNTINTED, ROTATED, SIDE, false},
    {"blended solid rectangles", {2, 6.3}, SOLID, COLORED, UPRIGHT, SIDE, false},
    {"the same, 24x24", {0}, SOLID, COLORED, UPRIGHT, 24, false},
    {"8-bit sprites, 1:1", {0, 3}, MORF_PSMT8, UNTINTED, UPRIGHT, SIDE, false},
    {"the same, of noise", {0}, MORF_PSMT8, UNTINTED, UPRIGHT, SIDE, true},
    {"4-bit sprites, 1:1", {0}, MORF_PSMT4, UNTINTED, UPRIGHT, SIDE, false},
    {"8-bit, scaled", {0}, MORF_PSMT8, UNTINTED, SCALED, SIDE, false},
    {"4-bit, scaled", {0}, MORF_PSMT4, UNTINTED, SCALED, SIDE, false},
    {"8-bit, rotated", {0}, MORF_PSMT8, UNTINTED, ROTATED, SIDE, false},
    {"4-bit, rotated", {0}, MORF_PSMT4, UNTINTED, ROTATED, SIDE, false},
};

/* One picture, for each library. pixman's is premultiplied a8r8g8b8 whatever morf's format is,
 * since that is faster than its own paletted formats. */
struct texture {
    uint32_t premultiplied[SIDE * SIDE];
    morf_color palette[256];
    _Alignas(16) morf_image image[MORF_IMAGE_HEADER_SIZE + SIDE * SIDE * 4];
};

struct composite {
    pixman_image_t *source, *mask;
    int x, y, width, height;
};

struct scene {
    _Alignas(64) uint32_t morf_pixels[WIDTH * HEIGHT], pixman_pixels[WIDTH * HEIGHT];
    struct texture textures[TEXTURES];
    morf_prim prims[SPRITES * 2];
    struct composite composites[SPRITES];
    size_t prim_count;
    double area;
};

static uint32_t premultiply(morf_color color)
{
    uint32_t a = color.a;
    return a * 255 / 128 << 24 | color.r * a / 128 << 16 | color.g * a / 128 << 8 |
           color.b * a / 128;
}

static void make_texture(struct texture *texture, const struct work *work, uint32_t *seed)
{
    const int format = work->format;
    const morf_image header[] = {MORF_IMAGE_HEADER(SIDE, SIDE, (uint8_t)format, 0, 0)};
    uint8_t *texels = (uint8_t *)memcpy(texture->image, header, sizeof header) + sizeof header;
    int colors = format == MORF_PSMT4 ? 16 : 256;
    uint8_t blue = (uint8_t)random_next(seed);
    for (int i = 0; i < colors; i++) {
        int level = i * 255 / (colors - 1);
        texture->palette[i] = (morf_color){(uint8_t)level, (uint8_t)random_in(seed, 90, 160), blue,
                                           (uint8_t)((level + 1) / 2)};
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        int index = (i % SIDE + i / SIDE) * (colors - 1) / (SIDE * 2 - 2);
        if (work->noisy)
            index = random_in(seed, 0, colors - 1);
        texture->premultiplied[i] = premultiply(texture->palette[index]);
        if (format == MORF_PSMT4)
            texels[i / 2] |= (uint8_t)(index << i % 2 * 4);
        else if (format == MORF_PSMT8)
            texels[i] = (uint8_t)index;
        else
            memcpy(texels + i * 4, &texture->palette[index], 4);
    }
}

static pixman_image_t *solid_image(uint32_t argb)
{
    pixman_color_t color = {(uint16_t)((argb >> 16 & 255) * 257),
                            (uint16_t)((argb >> 8 & 255) * 257), (uint16_t)((argb & 255) * 257),
                            (uint16_t)((argb >> 24) * 257)};
    return pixman_image_create_solid_fill(&color);
}

static uint16_t position_of(double pixels)
{
    return (uint16_t)(MORF_PRIM_ORIGIN - 8 + lround(pixels * 16));
}

/* Writes the sprite's records, given the first with its colour and art. */
static size_t place_prim(morf_prim *prim, const struct composite *box, double size, double angle)
{
    double x = box->x + box->width / 2.0, y = box->y + box->height / 2.0;
    double c = cos(angle) * size / 2, s = sin(angle) * size / 2;
    prim->kind = angle == 0 ? MORF_PRIM_SPRITE : MORF_PRIM_QUAD;
    prim->x0 = position_of(x - c + s);
    prim->y0 = position_of(y - s - c);
    prim->x1 = position_of(x + c - s);
    prim->y1 = position_of(y + s + c);
    prim->with.uv.u1 = prim->with.uv.v1 = prim->image ? SIDE * 16 : 0;
    if (angle == 0)
        return 1;
    morf_prim *rest = memcpy(prim + 1, prim, sizeof *prim);
    rest->kind = MORF_PRIM_REST;
    rest->x0 = position_of(x - c - s);
    rest->y0 = position_of(y - s + c);
    rest->with.uv.v0 = SIDE * 16;
    prim->x1 = position_of(x + c + s);
    prim->y1 = position_of(y + s - c);
    prim->with.uv.v1 = 0;
    return 2;
}

static void transform_source(const struct composite *box, double size, double angle)
{
    double c = cos(angle) * SIDE / size, s = sin(angle) * SIDE / size, half = box->width / 2.0;
    struct pixman_f_transform exact = {
        {{c, s, SIDE / 2.0 - (c + s) * half}, {-s, c, SIDE / 2.0 - (c - s) * half}, {0, 0, 1}}};
    pixman_transform_t transform;
    pixman_transform_from_pixman_f_transform(&transform, &exact);
    pixman_image_set_transform(box->source, &transform);
    pixman_image_set_filter(box->source, PIXMAN_FILTER_BILINEAR, NULL, 0);
    pixman_image_set_repeat(box->source, angle == 0 ? PIXMAN_REPEAT_PAD : PIXMAN_REPEAT_NONE);
}

static void add_sprite(struct scene *scene, const struct work *work, int number, uint32_t *seed)
{
    double size = work->pose == SCALED ? random_in(seed, SIDE * 3 / 4, SIDE * 2) : work->side;
    double angle = work->pose == ROTATED ? random_in(seed, 1, 628) / 100.0 : 0;
    struct composite *box = &scene->composites[number];
    box->width = box->height = (int)ceil(size * (fabs(cos(angle)) + fabs(sin(angle))));
    box->x = random_in(seed, 0, WIDTH - box->width);
    box->y = random_in(seed, 0, HEIGHT - box->height);

    morf_prim *prim = &scene->prims[scene->prim_count];
    *prim = (morf_prim){.blend = MORF_BLEND_NORMAL, .color = {128, 128, 128, 128}};
    if (work->tint != UNTINTED)
        prim->color.a = (uint8_t)random_in(seed, 32, 127);
    if (work->tint == COLORED) {
        prim->color.r = (uint8_t)random_in(seed, 112, 128);
        prim->color.b = (uint8_t)random_in(seed, 112, 128);
    }
    if (work->format == SOLID) {
        box->source = solid_image(premultiply(prim->color));
    } else {
        struct texture *texture = &scene->textures[number % TEXTURES];
        prim->image = texture->image;
        prim->palette = texture->palette;
        box->source =
            pixman_image_create_bits(PIXMAN_a8r8g8b8, SIDE, SIDE, texture->premultiplied, SIDE * 4);
    }
    if (prim->image && work->tint != UNTINTED) {
        morf_color doubled = {(uint8_t)(prim->color.r * 255 / 128), 255,
                              (uint8_t)(prim->color.b * 255 / 128), prim->color.a};
        box->mask = solid_image(premultiply(doubled));
        pixman_image_set_component_alpha(box->mask, work->tint == COLORED);
    }
    if (work->pose != UPRIGHT) {
        prim->flags = MORF_PRIM_LINEAR;
        transform_source(box, size, angle);
    }
    scene->prim_count += place_prim(prim, box, size, angle);
    scene->area += size * size;
}

static double mean_difference(const struct scene *scene)
{
    const uint8_t *ours = (const uint8_t *)scene->morf_pixels;
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        for (int channel = 0; channel < 3; channel++)
            sum += abs(ours[i * 4 + channel] -
                       (int)(scene->pixman_pixels[i] >> (16 - channel * 8) & 255));
    }
    return sum / (WIDTH * HEIGHT * 3);
}

/* False if the two pictures are not of the same work. */
static bool race(struct scene *scene, const struct work *work, const morf_surface *surface)
{
    pixman_image_t *frame =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, WIDTH, HEIGHT, scene->pixman_pixels, WIDTH * 4);
    double ours = INFINITY, theirs = INFINITY;
    double enough = cpu_seconds() + SECONDS_EACH;
    for (int round = 0; round < ROUNDS_MIN || cpu_seconds() < enough; round++) {
        memset(scene->morf_pixels, 0x40, sizeof scene->morf_pixels);
        double start = cpu_seconds();
        morf_raster(surface, scene->prims, scene->prim_count);
        ours = fmin(ours, cpu_seconds() - start);

        memset(scene->pixman_pixels, 0x40, sizeof scene->pixman_pixels);
        start = cpu_seconds();
        for (const struct composite *it = scene->composites; it < scene->composites + SPRITES; it++)
            pixman_image_composite32(PIXMAN_OP_OVER, it->source, it->mask, frame, 0, 0, 0, 0, it->x,
                                     it->y, it->width, it->height);
        theirs = fmin(theirs, cpu_seconds() - start);
    }
    pixman_image_unref(frame);

    double difference = mean_difference(scene);
    printf("%-26s %8.0f %8.0f %7.2f %11.2f", work->name, scene->area / ours / 1e6,
           scene->area / theirs / 1e6, theirs / ours, difference);
    morf_surface widest = *surface;
    double target = work->targets[morf_surface_use(&widest, MORF_KERNELS_AVX512) &&
                                  widest.paint == surface->paint];
    if (target > 0)
        printf("  %s %.1f", theirs / ours >= target ? "meets" : "MISSES", target);
    printf("\n");
    return difference < 6;
}

static bool measure(const struct work *work, morf_surface surface)
{
    static struct scene scene;
    uint32_t seed = 3;
    memset(&scene, 0, sizeof scene);
    for (int i = 0; i < TEXTURES; i++)
        make_texture(&scene.textures[i], work, &seed);
    for (int i = 0; i < SPRITES; i++)
        add_sprite(&scene, work, i, &seed);
    surface.pixels = scene.morf_pixels;
    bool alike = race(&scene, work, &surface);
    for (int i = 0; i < SPRITES; i++) {
        pixman_image_unref(scene.composites[i].source);
        if (scene.composites[i].mask)
            pixman_image_unref(scene.composites[i].mask);
    }
    return alike;
}

int main(int argc, char **argv)
{
    static const char *const names[MORF_KERNELS_COUNT] = {"plain", "word", "sse2",
                                                          "avx2",  "neon", "avx512"};
    morf_surface surface = morf_surface_rgba(NULL, WIDTH, HEIGHT, WIDTH * 4);
    const char *chosen = NULL;
    for (enum morf_kernels kernels = 0; kernels < MORF_KERNELS_COUNT; kernels++) {
        if ((argc < 2 || strcmp(argv[1], names[kernels]) == 0) &&
            morf_surface_use(&surface, kernels))
            chosen = names[kernels];
    }
    if (!chosen) {
        fprintf(stderr, "this CPU has no \"%s\" kernels\n", argv[1]);
        return 2;
    }
    printf("morf (%s) and pixman %s, in millions of pixels a second\n", chosen,
           pixman_version_string());
    printf("%-26s %8s %8s %7s %11s\n", "", "morf", "pixman", "times", "mean error");
    bool alike = true;
    for (size_t i = 0; i < sizeof works / sizeof *works; i++)
        alike &= measure(&works[i], surface);
    if (!alike)
        fprintf(stderr, "the pictures differ too much to compare their times\n");
    return !alike;
}
