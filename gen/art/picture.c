#include "art/picture.h"

#include <string.h>

#include "art/png_file.h"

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

bool picture_read(struct diag *diag, struct location at, const char *path, uint32_t max_side,
                  struct picture *picture)
{
    struct input_file file;
    if (!input_read(diag, at, path, MAX_ART_FILE_SIZE, &file))
        return false;
    const char *fault = picture_from_png(diag->arena, file, max_side, picture);
    if (fault)
        diag_error(diag, at, "\"%s\" %s", path, fault);
    return !fault;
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

struct picture picture_crop(struct arena *arena, const struct picture *picture, struct rect part)
{
    struct picture copy = *picture;
    copy.width = part.width;
    copy.height = part.height;
    copy.pixels = crop_rows(arena, picture->pixels, picture->width, sizeof(morf_color), part);
    if (picture->indices)
        copy.indices = crop_rows(arena, picture->indices, picture->width, 1, part);
    return copy;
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
