#include "art/picture.h"

#include <string.h>

#include "art/aseprite.h"
#include "art/gif_frames.h"
#include "art/jpeg_file.h"
#include "art/png_file.h"
#include "base/observer.h"

/* Of a picture that is not a PNG, whose reader has a limit of its own on the pixels. */
enum { MAX_OTHER_SIDE = 8192 };

struct picture picture_new(struct arena *arena, uint32_t width, uint32_t height)
{
    struct picture picture = {.width = width, .height = height};
    picture.pixels = NEW(arena, morf_color, picture_area(&picture));
    return picture;
}

static morf_color *to_gs_colors(uint8_t *rgba, size_t count)
{
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = alpha_from_byte(rgba[4 * i + 3]);
    return (morf_color *)rgba;
}

const char *picture_from_png(struct arena *arena, struct input_file file, uint32_t max_side,
                             struct picture *picture)
{
    struct png_file png;
    const char *fault = png_file_read(arena, file.bytes, file.size, max_side, &png);
    if (fault)
        return fault;
    *picture = (struct picture){
        .width = png.width,
        .height = png.height,
        .pixels = to_gs_colors(png.pixels, (size_t)png.width * png.height),
        .indices = png.indices,
        .palette = to_gs_colors(png.palette, png.palette_count),
        .palette_count = png.palette_count,
    };
    return NULL;
}

static bool is_png(struct input_file file)
{
    return strncmp((const char *)file.bytes, "\x89PNG", strlen("\x89PNG")) == 0;
}

bool is_picture_file(struct input_file file)
{
    return is_png(file) || is_jpeg(file) || is_gif(file) || is_aseprite(file);
}

const char *picture_from_any(struct arena *arena, struct input_file file, uint32_t max_side,
                             struct picture *picture)
{
    if (is_png(file))
        return picture_from_png(arena, file, max_side, picture);
    max_side = max_side < MAX_OTHER_SIDE ? max_side : MAX_OTHER_SIDE;
    if (is_jpeg(file))
        return jpeg_file_read(arena, file, max_side, picture);
    if (is_aseprite(file)) {
        struct aseprite sprite;
        const char *fault = aseprite_read(arena, file, max_side, &sprite);
        return fault ? fault : aseprite_draw(&sprite, 0, arena, picture);
    }
    if (!is_gif(file))
        return "is not a PNG, JPEG, GIF or Aseprite file";
    gif_frames frames = {0};
    const char *fault = gif_frames_read(arena, file, max_side, 1, &frames);
    if (!fault)
        *picture = frames.at[0].picture;
    return fault;
}

const char *picture_decode(__typeof__(picture_from_png) *decode, struct diag *diag,
                           struct arena *arena, struct input_file file, uint32_t max_side,
                           struct picture *picture)
{
    struct memo *memo = quick_memo(diag);
    if (!memo)
        return decode(arena, file, max_side, picture);
    const char *key =
        arena_printf(diag->arena, "%jx %u %d", (uintmax_t)hash_bytes(file.bytes, file.size),
                     max_side, decode == picture_from_png);
    const uint32_t *size = memo_find(memo, key);
    if (size) {
        *picture = (struct picture){.width = size[0], .height = size[1]};
        return NULL;
    }
    const char *fault = decode(arena, file, max_side, picture);
    if (!fault)
        memo_keep(memo, key, (uint32_t[]){picture->width, picture->height}, sizeof(uint32_t[2]));
    return fault;
}

static bool read_with(__typeof__(picture_from_png) *decode, struct diag *diag, struct location at,
                      const char *path, uint32_t max_side, struct picture *picture)
{
    struct input_file file;
    if (!input_read(diag, at, path, MAX_ART_FILE_SIZE, &file))
        return false;
    const char *fault = decode(diag->arena, file, max_side, picture);
    if (fault)
        diag_error(diag, at, "\"%s\" %s", path, fault);
    return !fault;
}

bool picture_read(struct diag *diag, struct location at, const char *path, uint32_t max_side,
                  struct picture *picture)
{
    return read_with(picture_from_png, diag, at, path, max_side, picture);
}

bool picture_read_any(struct diag *diag, struct location at, const char *path, uint32_t max_side,
                      struct picture *picture)
{
    return read_with(picture_from_any, diag, at, path, max_side, picture);
}

bool picture_holds(const struct picture *picture, struct rect part)
{
    return (uint64_t)part.x + part.width <= picture->width &&
           (uint64_t)part.y + part.height <= picture->height;
}

static void *crop_rows(struct arena *arena, const void *rows, size_t width, size_t pixel_size,
                       struct rect part)
{
    size_t stride = part.width * pixel_size;
    uint8_t *copy = arena_alloc(arena, part.height, stride);
    for (size_t y = 0; y < part.height; y++)
        memcpy(copy + y * stride,
               (const uint8_t *)rows + ((part.y + y) * width + part.x) * pixel_size, stride);
    return copy;
}

static struct picture crop_alone(struct arena *arena, const struct picture *picture,
                                 struct rect part)
{
    struct picture copy = *picture;
    copy.width = part.width;
    copy.height = part.height;
    copy.pixels = crop_rows(arena, picture->pixels, picture->width, sizeof(morf_color), part);
    if (picture->indices)
        copy.indices = crop_rows(arena, picture->indices, picture->width, 1, part);
    return copy;
}

struct picture picture_crop(struct arena *arena, const struct picture *picture, struct rect part)
{
    const unsigned times = picture_density(picture);
    struct picture copy = crop_alone(arena, picture, part);
    if (picture->hires) {
        copy.hires = NEW(arena, struct picture, 1);
        *copy.hires = crop_alone(
            arena, picture->hires,
            (struct rect){part.x * times, part.y * times, part.width * times, part.height * times});
    }
    return copy;
}

/* A clear picture that has the other's palette, and room for indices if that has them. */
static struct picture picture_like(struct arena *arena, const struct picture *model, uint32_t width,
                                   uint32_t height)
{
    struct picture picture = picture_new(arena, width, height);
    if (model->indices) {
        picture.indices = NEW(arena, uint8_t, picture_area(&picture));
        picture.palette = model->palette;
        picture.palette_count = model->palette_count;
    }
    return picture;
}

static void copy_pixel(struct picture *to, size_t at, const struct picture *from, size_t source)
{
    to->pixels[at] = from->pixels[source];
    if (to->indices)
        to->indices[at] = from->indices[source];
}

struct picture picture_turned_back(struct arena *arena, const struct picture *picture,
                                   struct rect part)
{
    struct picture turned = picture_like(arena, picture, part.height, part.width);
    for (size_t y = 0; y < turned.height; y++) {
        for (size_t x = 0; x < turned.width; x++)
            copy_pixel(&turned, y * turned.width + x, picture,
                       (part.y + x) * picture->width + part.x + part.width - 1 - y);
    }
    return turned;
}

struct picture picture_on_canvas(struct arena *arena, const struct picture *picture, int32_t x,
                                 int32_t y, uint32_t width, uint32_t height)
{
    struct picture canvas = picture_like(arena, picture, width, height);
    uint32_t clear = 0;
    while (clear < canvas.palette_count && canvas.palette[clear].a)
        clear++;
    if (clear < canvas.palette_count)
        memset(canvas.indices, (int)clear, picture_area(&canvas));
    else
        canvas = (struct picture){.width = width, .height = height, .pixels = canvas.pixels};
    for (uint32_t row = 0; row < height; row++) {
        for (uint32_t column = 0; column < width; column++) {
            uint32_t u = column - (uint32_t)x, v = row - (uint32_t)y;
            if (u < picture->width && v < picture->height)
                copy_pixel(&canvas, (size_t)row * width + column, picture,
                           (size_t)v * picture->width + u);
        }
    }
    return canvas;
}

size_t texture_add(struct diag *diag, struct art *art, struct texture texture, const char *owner)
{
    size_t index = art->textures.count;
    if (index == UINT16_MAX) {
        diag_error(diag, texture.at, "too many textures; the limit is 65,535");
        return NONE;
    }
    texture.key = texture.name;
    for (size_t tries = 0; map_intern_name(diag->arena, &art->keys, texture.key, index) != index;
         tries++) {
        texture.key =
            tries ? arena_printf(diag->arena, "%s in %s %zu", texture.name, owner, tries + 1)
                  : arena_printf(diag->arena, "%s in %s", texture.name, owner);
    }
    texture.palette_group = texture.image = texture.palette = NONE;
    *APPEND(diag->arena, art->textures) = texture;
    return index;
}
