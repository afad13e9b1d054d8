/* Aseprite's own files, as docs/ase-file-specs.md in its repository describes them. */
#ifndef GEN_ART_ASEPRITE_H
#define GEN_ART_ASEPRITE_H

#include "art/picture.h"
#include "art/rgba.h"

enum { ASE_MAX_NESTING = 64, ASE_PALETTE_SIZE = 256 };

/* Pixels or tiles, which are inflated when they are first drawn. */
struct ase_grid {
    uint32_t width, height, item_size;
    const uint8_t *stored, *items;
    size_t stored_size;
};

struct ase_layer {
    size_t parent; /* NONE at the top */
    unsigned level;
    bool is_group, is_tilemap, is_background;
    bool shows; /* it and its groups are visible, and it is no reference layer */
    enum layer_blend blend;
    uint8_t opacity;
    uint32_t tileset;
};

struct ase_cel {
    size_t layer;
    int x, y, z;
    uint8_t opacity;
    struct ase_grid *grid; /* which linked cels share */
    bool has_tiles;
    uint32_t id_mask, flip_x_mask, flip_y_mask, transpose_mask;
};

struct ase_tileset {
    uint32_t count, tile_height;
    bool first_is_empty;
    struct ase_grid *grid; /* the tiles, one above another; NULL if another file has them */
};

struct ase_palette {
    struct rgba colors[ASE_PALETTE_SIZE];
    uint32_t count;
};

struct ase_frame {
    uint32_t milliseconds;
    const struct ase_palette *palette;
    LIST(struct ase_cel) cels;
};

struct ase_tag {
    const char *name;
    unsigned from, to, direction, repeat;
};

struct aseprite {
    struct arena *arena;
    uint32_t width, height, pixel_size;
    uint8_t clear_index;
    bool groups_blend;  /* each is drawn by itself, and has an opacity and a blend mode */
    bool has_early_hsl; /* see struct layering */
    LIST(struct ase_layer) layers; /* from the bottom, each group before its members */
    LIST(struct ase_frame) frames; /* at least one */
    LIST(struct ase_tileset) tilesets;
    struct map tilesets_by_id;
    LIST(struct ase_tag) tags;
    size_t inflated, drawn; /* bytes and pixels so far, which have limits */
};

bool is_aseprite(struct input_file file);

/* Each returns NULL, or what is wrong, worded to follow the file's name. The sprite points into the
 * file's bytes. */
const char *aseprite_read(struct arena *arena, struct input_file file, uint32_t max_side,
                          struct aseprite *sprite);

/* A frame as Aseprite shows it. That of an indexed sprite keeps its indices, if no layers mix. */
const char *aseprite_draw(struct aseprite *sprite, size_t frame, struct arena *arena,
                          struct picture *picture);

#endif
