/* A frame of an Aseprite file: its cels, laid over each other. */
#include "art/aseprite.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MAX_INFLATED = 1 << 30,
    MAX_DRAWN = 1 << 30,
    MAX_GROUP_PIXELS = 1 << 28, /* of the groups that are being drawn at one time */
    DEFLATE_BEST_RATIO = 1032
};

struct painter {
    struct aseprite *sprite;
    const struct ase_palette *palette;
    const struct ase_cel **cels; /* by layer */
    bool *has_cels;              /* by layer: it or one of its members has */
    uint8_t *indices;            /* the last that was drawn at each pixel; NULL if not indexed */
    const char *fault;
};

/* A cel, or a group that is drawn by itself. */
struct item {
    size_t layer;
    int place, z;
};

static size_t canvas_area(const struct aseprite *sprite)
{
    return (size_t)sprite->width * sprite->height;
}

static bool spend(struct painter *painter, size_t pixels)
{
    painter->sprite->drawn += pixels;
    if (painter->sprite->drawn > MAX_DRAWN)
        painter->fault = "is past the limit of 1,073,741,824 pixels in the layers of its frames";
    return !painter->fault;
}

static bool inflate_grid(struct painter *painter, struct ase_grid *grid)
{
    if (grid->items)
        return true;
    uint64_t size = (uint64_t)grid->width * grid->height * grid->item_size;
    if (size / DEFLATE_BEST_RATIO <= grid->stored_size) {
        if (size > MAX_INFLATED - painter->sprite->inflated) {
            painter->fault = "is past the limit of 1 GiB in its cels and tiles";
            return false;
        }
        painter->sprite->inflated += size;
        uint8_t *items = NEW(painter->sprite->arena, uint8_t, size + 1);
        uLongf got = size;
        if (!size ||
            (uncompress(items, &got, grid->stored, grid->stored_size) == Z_OK && got == size))
            grid->items = items;
    }
    if (!grid->items)
        painter->fault = "is damaged: the pixels of a cel or a tileset do not decompress";
    return grid->items != NULL;
}

static const uint8_t *item_at(const struct ase_grid *grid, size_t x, size_t y)
{
    return grid->items + (y * grid->width + x) * grid->item_size;
}

/* The pixel at a place in a tilemap, or NULL where it is empty. */
static const uint8_t *tile_pixel(const struct ase_cel *cel, const struct ase_tileset *tileset,
                                 uint32_t x, uint32_t y)
{
    uint32_t width = tileset->grid->width, height = tileset->tile_height;
    uint32_t tile = little_endian(item_at(cel->grid, x / width, y / height), cel->grid->item_size);
    uint32_t id = (tile & cel->id_mask) >> __builtin_ctz(cel->id_mask);
    uint32_t across = tile & cel->flip_x_mask ? width - 1 - x % width : x % width;
    uint32_t down = tile & cel->flip_y_mask ? height - 1 - y % height : y % height;
    uint32_t u = tile & cel->transpose_mask ? down : across;
    uint32_t v = tile & cel->transpose_mask ? across : down;
    if (id >= tileset->count || (!id && tileset->first_is_empty) || u >= width || v >= height)
        return NULL;
    return item_at(tileset->grid, u, (size_t)id * height + v);
}

/* NULL after a fault. */
static const struct ase_tileset *tileset_of(struct painter *painter, const struct ase_layer *layer)
{
    const struct aseprite *sprite = painter->sprite;
    size_t index = map_find(&sprite->tilesets_by_id, &layer->tileset, sizeof layer->tileset);
    if (index == NONE || !layer->is_tilemap)
        painter->fault = "is damaged: a tilemap has no tileset";
    else if (!sprite->tilesets.at[index].grid)
        painter->fault = "keeps a tileset in another file; export a sprite sheet";
    else if (inflate_grid(painter, sprite->tilesets.at[index].grid))
        return &sprite->tilesets.at[index];
    return NULL;
}

static struct rgba color_of(const struct painter *painter, const uint8_t *pixel)
{
    if (painter->sprite->pixel_size == 4)
        return (struct rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
    if (painter->sprite->pixel_size == 2)
        return (struct rgba){pixel[0], pixel[0], pixel[0], pixel[1]};
    return *pixel == painter->sprite->clear_index ? (struct rgba){0}
                                                  : painter->palette->colors[*pixel];
}

static struct layering layering_of(const struct painter *painter, const struct ase_layer *layer,
                                   uint8_t opacity)
{
    return (struct layering){layer->blend, (uint8_t)times_fraction(opacity, layer->opacity),
                             painter->sprite->has_early_hsl};
}

static size_t within(int64_t place, uint32_t side)
{
    return place < 0 ? 0 : place > side ? side : (size_t)place;
}

static void draw_cel(struct painter *painter, const struct ase_cel *cel, struct rgba *canvas)
{
    const struct aseprite *sprite = painter->sprite;
    const struct ase_layer *layer = &sprite->layers.at[cel->layer];
    const struct ase_tileset *tileset = cel->has_tiles ? tileset_of(painter, layer) : NULL;
    if (painter->fault || !inflate_grid(painter, cel->grid))
        return;
    int64_t width = (int64_t)cel->grid->width * (tileset ? tileset->grid->width : 1);
    int64_t height = (int64_t)cel->grid->height * (tileset ? tileset->tile_height : 1);
    size_t left = within(cel->x, sprite->width), right = within(cel->x + width, sprite->width);
    size_t top = within(cel->y, sprite->height), bottom = within(cel->y + height, sprite->height);
    if (!spend(painter, (right - left + 1) * (bottom - top)))
        return;
    struct layering how = layering_of(painter, layer, cel->opacity);
    for (size_t y = top; y < bottom; y++) {
        for (size_t x = left, at = y * sprite->width + x; x < right; x++, at++) {
            uint32_t u = (uint32_t)((int)x - cel->x), v = (uint32_t)((int)y - cel->y);
            const uint8_t *pixel =
                tileset ? tile_pixel(cel, tileset, u, v) : item_at(cel->grid, u, v);
            struct rgba color = pixel ? color_of(painter, pixel) : (struct rgba){0};
            if (!color.a)
                continue;
            canvas[at] = rgba_over(canvas[at], color, how);
            if (painter->indices)
                painter->indices[at] = *pixel;
        }
    }
}

static int by_place(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place) : a->z - b->z;
}

static void draw_members(struct painter *painter, size_t group, struct rgba *canvas, size_t depth);

/* NOLINTNEXTLINE(misc-no-recursion): to ASE_MAX_NESTING */
static void draw_group(struct painter *painter, size_t group, struct rgba *canvas, size_t depth)
{
    size_t area = canvas_area(painter->sprite);
    if (depth * area > MAX_GROUP_PIXELS)
        painter->fault = "has groups that are nested too deeply for its size";
    if (!spend(painter, area))
        return;
    struct arena scratch = {0};
    struct rgba *own = NEW(&scratch, struct rgba, area);
    struct layering how = layering_of(painter, &painter->sprite->layers.at[group], 255);
    draw_members(painter, group, own, depth);
    for (size_t i = 0; i < area; i++)
        canvas[i] = rgba_over(canvas[i], own[i], how);
    arena_free(&scratch);
}

/* Those of a group, or with NONE of the sprite. A cel's z moves it past so many layers, hidden ones
 * too, but never behind the background. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void draw_members(struct painter *painter, size_t group, struct rgba *canvas, size_t depth)
{
    const struct aseprite *sprite = painter->sprite;
    const struct ase_layer *layers = sprite->layers.at;
    struct arena scratch = {0};
    LIST(struct item) items = {0};
    int place = 0;
    for (size_t i = group == NONE ? 0 : group + 1;
         i < sprite->layers.count && (group == NONE || layers[i].level > layers[group].level);
         i++) {
        if (sprite->groups_blend && layers[i].parent != group)
            continue;
        int z = painter->cels[i] ? painter->cels[i]->z : 0;
        place++;
        if (painter->cels[i] || (sprite->groups_blend && painter->has_cels[i]))
            *APPEND(&scratch, items) =
                (struct item){i, layers[i].is_background ? INT_MIN : place + z, z};
    }
    if (items.count)
        qsort(items.at, items.count, sizeof *items.at, by_place);
    for (size_t i = 0; i < items.count && !painter->fault; i++) {
        size_t layer = items.at[i].layer;
        if (painter->cels[layer])
            draw_cel(painter, painter->cels[layer], canvas);
        else
            draw_group(painter, layer, canvas, depth + 1);
    }
    arena_free(&scratch);
}

static void list_cels(struct painter *painter, const struct ase_frame *frame, struct arena *scratch)
{
    const struct aseprite *sprite = painter->sprite;
    painter->cels = NEW(scratch, const struct ase_cel *, sprite->layers.count);
    painter->has_cels = NEW(scratch, bool, sprite->layers.count);
    EACH (cel, frame->cels) {
        if (sprite->layers.at[cel->layer].is_group)
            continue;
        painter->cels[cel->layer] = cel;
        for (size_t i = cel->layer; i != NONE; i = sprite->layers.at[i].parent)
            painter->has_cels[i] = true;
    }
}

/* On a background layer, the index that is clear elsewhere has its colour. */
static struct rgba backdrop_of(const struct painter *painter)
{
    EACH (layer, painter->sprite->layers) {
        if (painter->indices && layer->is_background && layer->shows)
            return painter->palette->colors[painter->sprite->clear_index];
    }
    return (struct rgba){0};
}

static morf_color gs_color(struct rgba color)
{
    return (morf_color){color.r, color.g, color.b, alpha_from_byte(color.a)};
}

static void keep_indices(const struct painter *painter, const struct rgba *canvas,
                         struct arena *arena, struct picture *picture)
{
    struct ase_palette palette = *painter->palette;
    uint8_t clear = painter->sprite->clear_index;
    palette.colors[clear] = backdrop_of(painter);
    for (size_t i = 0; i < picture_area(picture); i++) {
        uint8_t index = painter->indices[i];
        if (memcmp(&canvas[i], &palette.colors[index], sizeof *canvas) != 0)
            return;
        palette.count = index < palette.count ? palette.count : index + 1U;
    }
    picture->indices = (uint8_t *)arena_copy(arena, painter->indices, picture_area(picture));
    picture->palette = NEW(arena, morf_color, palette.count);
    picture->palette_count = palette.count;
    for (size_t i = 0; i < palette.count; i++)
        picture->palette[i] = gs_color(palette.colors[i]);
}

const char *aseprite_draw(struct aseprite *sprite, size_t frame, struct arena *arena,
                          struct picture *picture)
{
    enum { WORK_FOR_A_LAYER = 16 };
    struct painter painter = {.sprite = sprite, .palette = sprite->frames.at[frame].palette};
    struct arena scratch = {0};
    size_t area = canvas_area(sprite);
    if (!spend(&painter, area + WORK_FOR_A_LAYER * sprite->layers.count))
        return painter.fault;
    list_cels(&painter, &sprite->frames.at[frame], &scratch);
    if (sprite->pixel_size == 1)
        painter.indices = memset(NEW(&scratch, uint8_t, area), sprite->clear_index, area);
    struct rgba *canvas = NEW(&scratch, struct rgba, area), backdrop = backdrop_of(&painter);
    for (size_t i = 0; i < area; i++)
        canvas[i] = backdrop;
    draw_members(&painter, NONE, canvas, 0);
    *picture = picture_new(arena, sprite->width, sprite->height);
    for (size_t i = 0; i < area; i++)
        picture->pixels[i] = gs_color(canvas[i]);
    if (painter.indices)
        keep_indices(&painter, canvas, arena, picture);
    arena_free(&scratch);
    return painter.fault;
}
