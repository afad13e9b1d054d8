/* The chunks of an Aseprite file. Those that do not change the picture are passed over. */
#include "art/aseprite.h"

#include <string.h>

enum { HEADER_SIZE = 128, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, MAX_LAYERS = 65536 };
enum { HAS_LAYER_OPACITY = 1, GROUPS_BLEND = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_OF_IMAGES, LAYER_GROUP, LAYER_OF_TILES };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_OF_TILES };
enum { TILESET_EXTERNAL = 1, TILESET_INCLUDED = 2, TILESET_STARTS_EMPTY = 4 };
enum {
    CHUNK_RGB_PALETTE = 0x0004,
    CHUNK_VGA_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_TILESET = 0x2023
};

struct reader {
    struct aseprite *sprite;
    const uint8_t *at, *end; /* of the file, frame or chunk being read */
    const char *fault;       /* the first */
    uint32_t flags;
    struct ase_frame *frame;
    struct ase_palette *own_palette; /* of this frame, once it changes a colour */
    bool has_new_palette;
    struct map cels; /* places in their frames' lists, by frame and layer */
};

static void fail(struct reader *reader, const char *fault)
{
    reader->fault = reader->fault ? reader->fault : fault;
}

static void damaged(struct reader *reader, const char *how)
{
    fail(reader, arena_printf(reader->sprite->arena, "is damaged: %s", how));
}

/* NULL if there are too few. */
static const uint8_t *take_bytes(struct reader *reader, size_t count)
{
    if (count > (size_t)(reader->end - reader->at)) {
        fail(reader, "is cut short, or damaged");
        return NULL;
    }
    reader->at += count;
    return reader->at - count;
}

static uint32_t take(struct reader *reader, size_t size)
{
    const uint8_t *bytes = take_bytes(reader, size);
    return bytes ? little_endian(bytes, size) : 0;
}

static const char *take_string(struct reader *reader)
{
    size_t size = take(reader, 2);
    const uint8_t *bytes = take_bytes(reader, size);
    return bytes ? arena_copy(reader->sprite->arena, bytes, size) : "";
}

/* Narrows the reader to a frame or a chunk, which starts with its size. Gives the end so far. */
static const uint8_t *enter(struct reader *reader)
{
    const uint8_t *outer_end = reader->end;
    size_t size = (size_t)take(reader, 4) - 4;
    const uint8_t *start = take_bytes(reader, size);
    if (start) {
        reader->at = start;
        reader->end = start + size;
    }
    return outer_end;
}

static void leave(struct reader *reader, const uint8_t *outer_end)
{
    reader->at = reader->end;
    reader->end = outer_end;
}

static void set_color(struct reader *reader, uint32_t index, struct rgba color)
{
    if (index >= ASE_PALETTE_SIZE)
        return;
    if (!reader->own_palette) {
        reader->own_palette = NEW(reader->sprite->arena, struct ase_palette, 1);
        *reader->own_palette = *reader->frame->palette;
        reader->frame->palette = reader->own_palette;
    }
    reader->own_palette->colors[index] = color;
    if (index >= reader->own_palette->count)
        reader->own_palette->count = index + 1;
}

static void read_old_palette(struct reader *reader, unsigned brightest)
{
    /* Until version 1.3.5, Aseprite wrote this chunk after the new one. */
    reader->sprite->has_early_hsl |= reader->has_new_palette;
    uint32_t index = 0, packets = reader->has_new_palette ? 0 : take(reader, 2);
    for (; packets > 0 && !reader->fault; packets--) {
        index += take(reader, 1);
        uint32_t count = take(reader, 1);
        for (count = count ? count : ASE_PALETTE_SIZE; count > 0 && !reader->fault; count--) {
            uint8_t rgb[3];
            for (size_t i = 0; i < sizeof rgb; i++)
                rgb[i] = (uint8_t)((take(reader, 1) * 255 + brightest / 2) / brightest);
            set_color(reader, index++, (struct rgba){rgb[0], rgb[1], rgb[2], 255});
        }
    }
}

static void read_palette(struct reader *reader)
{
    reader->has_new_palette = true;
    take(reader, 4);
    uint64_t index = take(reader, 4), last = take(reader, 4);
    take_bytes(reader, 8);
    for (; index <= last && !reader->fault; index++) {
        bool has_name = take(reader, 2) & 1;
        const uint8_t *color = take_bytes(reader, 4);
        if (color)
            set_color(reader, (uint32_t)index,
                      (struct rgba){color[0], color[1], color[2], color[3]});
        if (has_name)
            take_bytes(reader, take(reader, 2));
    }
}

/* The latest layer that is less deep than this level. */
static size_t parent_for(const struct aseprite *sprite, unsigned level)
{
    size_t parent = sprite->layers.count ? sprite->layers.count - 1 : NONE;
    while (parent != NONE && sprite->layers.at[parent].level >= level)
        parent = sprite->layers.at[parent].parent;
    return parent;
}

static void read_layer(struct reader *reader)
{
    struct aseprite *sprite = reader->sprite;
    uint32_t flags = take(reader, 2), type = take(reader, 2), level = take(reader, 2);
    take(reader, 4);
    uint32_t blend = take(reader, 2), opacity = take(reader, 1);
    take(reader, 3);
    take_bytes(reader, take(reader, 2));
    struct ase_layer layer = {.parent = parent_for(sprite, level),
                              .level = level,
                              .is_group = type == LAYER_GROUP,
                              .is_tilemap = type == LAYER_OF_TILES,
                              .is_background = flags & LAYER_BACKGROUND,
                              .opacity = 255};
    const struct ase_layer *parent = layer.parent == NONE ? NULL : &sprite->layers.at[layer.parent];
    layer.tileset = layer.is_tilemap ? take(reader, 4) : 0;
    layer.shows = flags & LAYER_VISIBLE && !(flags & LAYER_REFERENCE) && (!parent || parent->shows);
    if (!layer.is_background && (!layer.is_group || sprite->groups_blend)) {
        layer.blend = (enum layer_blend)blend;
        layer.opacity = reader->flags & HAS_LAYER_OPACITY ? (uint8_t)opacity : 255;
    }
    if (layer.shows && (type > LAYER_OF_TILES || layer.blend >= LAYER_BLENDS))
        fail(reader, "has a kind of layer or a blend mode that morf does not know; hide that "
                     "layer, or export a sprite sheet");
    if (level > ASE_MAX_NESTING || sprite->layers.count == MAX_LAYERS)
        fail(reader, "is past the limit of 65,536 layers, in groups 64 deep");
    *APPEND(sprite->arena, sprite->layers) = layer;
}

static struct ase_grid *take_grid_size(struct reader *reader)
{
    struct ase_grid *grid = NEW(reader->sprite->arena, struct ase_grid, 1);
    grid->width = take(reader, 2);
    grid->height = take(reader, 2);
    grid->item_size = reader->sprite->pixel_size;
    return grid;
}

static void read_tile_format(struct reader *reader, struct ase_cel *cel)
{
    uint32_t bits = take(reader, 2);
    cel->has_tiles = true;
    cel->grid->item_size = bits / 8;
    cel->id_mask = take(reader, 4);
    cel->flip_x_mask = take(reader, 4);
    cel->flip_y_mask = take(reader, 4);
    cel->transpose_mask = take(reader, 4);
    take_bytes(reader, 10);
    if ((bits != 8 && bits != 16 && bits != 32) || !cel->id_mask)
        damaged(reader, "a tilemap has tiles of no known format");
}

static uint32_t cel_key(size_t frame, size_t layer)
{
    return (uint32_t)(frame << 16 | layer);
}

/* A link has a place and an opacity of its own. False if it leads to no cel. */
static bool follow_link(struct reader *reader, struct ase_cel *cel)
{
    size_t frame = take(reader, 2);
    uint32_t key = cel_key(frame, cel->layer);
    size_t index = map_find(&reader->cels, &key, sizeof key);
    if (index == NONE)
        return false;
    struct ase_cel linked = reader->sprite->frames.at[frame].cels.at[index];
    linked.x = cel->x;
    linked.y = cel->y;
    linked.z = cel->z;
    linked.opacity = cel->opacity;
    *cel = linked;
    return true;
}

static void read_cel(struct reader *reader)
{
    struct aseprite *sprite = reader->sprite;
    struct ase_cel cel = {.layer = take(reader, 2)};
    cel.x = (int16_t)take(reader, 2);
    cel.y = (int16_t)take(reader, 2);
    cel.opacity = (uint8_t)take(reader, 1);
    uint32_t type = take(reader, 2);
    cel.z = (int16_t)take(reader, 2);
    take_bytes(reader, 5);
    if (cel.layer >= sprite->layers.count)
        damaged(reader, "a cel is on a layer that does not exist");
    if (reader->fault || !sprite->layers.at[cel.layer].shows)
        return;
    if (type > CEL_OF_TILES) {
        fail(reader, "has a kind of cel that morf does not know; export a sprite sheet");
    } else if (type == CEL_LINKED) {
        if (!follow_link(reader, &cel))
            return;
    } else {
        cel.grid = take_grid_size(reader);
        if (type == CEL_OF_TILES)
            read_tile_format(reader, &cel);
        cel.grid->stored = reader->at;
        cel.grid->stored_size = (size_t)(reader->end - reader->at);
        if (type == CEL_RAW)
            cel.grid->items =
                take_bytes(reader, (size_t)cel.grid->width * cel.grid->height * sprite->pixel_size);
    }
    uint32_t *key = NEW(sprite->arena, uint32_t, 1);
    *key = cel_key(sprite->frames.count - 1, cel.layer);
    map_intern(sprite->arena, &reader->cels, key, sizeof *key, reader->frame->cels.count);
    *APPEND(sprite->arena, reader->frame->cels) = cel;
}

static void read_tileset(struct reader *reader)
{
    struct aseprite *sprite = reader->sprite;
    uint32_t *id = NEW(sprite->arena, uint32_t, 1);
    *id = take(reader, 4);
    uint32_t flags = take(reader, 4), count = take(reader, 4);
    struct ase_grid *grid = take_grid_size(reader);
    struct ase_tileset tileset = {count, grid->height, flags & TILESET_STARTS_EMPTY, NULL};
    take_bytes(reader, 16);
    take_bytes(reader, take(reader, 2));
    take_bytes(reader, flags & TILESET_EXTERNAL ? 8 : 0);
    if (!grid->width || !grid->height || count > UINT32_MAX / grid->height)
        damaged(reader, "a tileset has an impossible size");
    if (flags & TILESET_INCLUDED) {
        grid->height *= count;
        grid->stored_size = take(reader, 4);
        grid->stored = take_bytes(reader, grid->stored_size);
        tileset.grid = grid;
    }
    map_intern(sprite->arena, &sprite->tilesets_by_id, id, sizeof *id, sprite->tilesets.count);
    *APPEND(sprite->arena, sprite->tilesets) = tileset;
}

static void read_tags(struct reader *reader)
{
    uint32_t count = take(reader, 2);
    take_bytes(reader, 8);
    for (; count > 0 && !reader->fault; count--) {
        struct ase_tag *tag = APPEND(reader->sprite->arena, reader->sprite->tags);
        tag->from = take(reader, 2);
        tag->to = take(reader, 2);
        tag->direction = take(reader, 1);
        tag->repeat = take(reader, 2);
        take_bytes(reader, 10);
        tag->name = take_string(reader);
    }
}

static void read_chunk(struct reader *reader)
{
    const uint8_t *frame_end = enter(reader);
    uint32_t type = take(reader, 2);
    if (type == CHUNK_RGB_PALETTE || type == CHUNK_VGA_PALETTE)
        read_old_palette(reader, type == CHUNK_RGB_PALETTE ? 255 : 63);
    else if (type == CHUNK_PALETTE)
        read_palette(reader);
    else if (type == CHUNK_LAYER)
        read_layer(reader);
    else if (type == CHUNK_CEL)
        read_cel(reader);
    else if (type == CHUNK_TILESET)
        read_tileset(reader);
    else if (type == CHUNK_TAGS)
        read_tags(reader);
    leave(reader, frame_end);
}

static void read_frame(struct reader *reader, uint32_t usual_milliseconds)
{
    static const struct ase_palette no_colors;
    struct aseprite *sprite = reader->sprite;
    const struct ase_palette *palette = reader->frame ? reader->frame->palette : &no_colors;
    const uint8_t *file_end = enter(reader);
    if (take(reader, 2) != FRAME_MAGIC)
        damaged(reader, "a frame does not start as one");
    uint32_t short_count = take(reader, 2), milliseconds = take(reader, 2);
    take(reader, 2);
    uint32_t chunks = take(reader, 4);
    reader->own_palette = NULL;
    reader->frame = APPEND(sprite->arena, sprite->frames);
    reader->frame->palette = palette;
    reader->frame->milliseconds = milliseconds ? milliseconds : usual_milliseconds;
    for (chunks = chunks ? chunks : short_count; chunks > 0 && !reader->fault; chunks--)
        read_chunk(reader);
    leave(reader, file_end);
}

bool is_aseprite(struct input_file file)
{
    return file.size >= 6 && little_endian(file.bytes + 4, 2) == FILE_MAGIC;
}

const char *aseprite_read(struct arena *arena, struct input_file file, uint32_t max_side,
                          struct aseprite *sprite)
{
    struct reader reader = {.sprite = sprite, .at = file.bytes, .end = file.bytes + file.size};
    *sprite = (struct aseprite){.arena = arena};
    take_bytes(&reader, 6);
    uint32_t frames = take(&reader, 2);
    sprite->width = take(&reader, 2);
    sprite->height = take(&reader, 2);
    uint32_t depth = take(&reader, 2);
    sprite->pixel_size = depth / 8;
    reader.flags = take(&reader, 4);
    sprite->groups_blend = reader.flags & GROUPS_BLEND;
    uint32_t milliseconds = take(&reader, 2);
    take_bytes(&reader, 8);
    sprite->clear_index = (uint8_t)take(&reader, 1);
    take_bytes(&reader, HEADER_SIZE - (size_t)(reader.at - file.bytes));
    if (!frames || !sprite->width || !sprite->height || (depth != 8 && depth != 16 && depth != 32))
        damaged(&reader, "it has no frames, no size or no known colour mode");
    if (sprite->width > max_side || sprite->height > max_side)
        fail(&reader, arena_printf(arena, "is %ux%u; the limit is %ux%u", sprite->width,
                                   sprite->height, max_side, max_side));
    for (; frames > 0 && !reader.fault; frames--)
        read_frame(&reader, milliseconds);
    return reader.fault;
}
