/* The GS writer: turns a list of primitives into GIF packets, with the uploads that they need.
 *
 *     morf_gs_begin(&gs, prims, hud_draw(&hud, prims));
 *     for (size_t size; (size = morf_gs_write(&gs, buffer, BUFFER_QWORDS)) != 0;)
 *         send_and_wait(buffer, size);
 *
 * A list counts on FRAME and XYOFFSET alone, and leaves them as they were. It puts SCISSOR to the
 * setup's, and may change ALPHA, TEST, ZBUF, FBA, TEX0, TEX1 and CLAMP of its own context, and
 * PRMODECONT, COLCLAMP, PABE and TEXA. It neither tests nor writes depth. */
#ifndef MORF_GS_H
#define MORF_GS_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

/* Sixteen bytes of a packet, in the GS's byte order on every CPU, and aligned as DMA needs. */
typedef struct MORF__ALIGNED(16) MORF__MAY_ALIAS morf_qword {
    uint32_t words[4];
} morf_qword;

#define MORF_GS_BUFFER_MIN 32      /* quadwords: the smallest buffer that the writer can use */
#define MORF_GS_TRANSFER_MAX 65535 /* quadwords: what one DMA transfer holds */

#define MORF_GS_VRAM (4 * 1024 * 1024) /* all of these are bytes */
#define MORF_GS_PAGE 8192
#define MORF_GS_BLOCK 256
#define MORF_GS_WINDOW_MIN (5 * MORF_GS_BLOCK) /* the largest palette, and one block of texels */

/* Describes one image, part of an image, patch or palette in VRAM. Private. */
typedef struct morf_gs_slot {
    const void *art;
    uint64_t key;    /* of a patch: a hash of all that decides its texels. Otherwise 0 */
    size_t next_use; /* 1 + the index of a later use in the list, or SIZE_MAX; stale once passed */
    struct morf_gs_slot *below, *above;  /* in VRAM. Spare slots are linked by `above` */
    struct morf_gs_slot *bucket, *chain; /* the first in a hash chain; and the next in this one's */
    uint32_t last_list;
    morf_area texels;
    morf_area source; /* a piece repeats the edges of these texels of the image */
    uint16_t block, blocks;
    uint8_t format;
    bool is_palette, pending;
} morf_gs_slot;

typedef struct morf_gs_register {
    uint64_t value;
    uint8_t address;
} morf_gs_register;

typedef struct morf_gs_setup {
    /* One for each image, palette and patch that may stay in VRAM at a time; 2 or more. */
    morf_gs_slot *slots;
    size_t slot_count;

    /* The window of VRAM that the writer may fill, in bytes. Art that does not fit takes turns in
     * it, and an image larger than the window is drawn in parts. The pixels are the same. */
    uint32_t vram_start, vram_size;

    unsigned context;            /* 1 or 2; 0 counts as 1 */
    uint16_t offset_x, offset_y; /* that context's XYOFFSET, in 1/16 pixel */
    morf_area scissor;           /* what may be drawn on: usually {0, 0, width, height} */

    /* Written after each list, to put back what the rest of the program counts on. May be NULL. */
    const morf_gs_register *restore;
    size_t restore_count;

    /* Only a list's last tag ends a packet, rather than each buffer's: for files. */
    bool one_packet;
} morf_gs_setup;

struct morf__packet;

/* A place in a list. Private. */
typedef struct morf__gs_cursor {
    const morf_prim *prims;
    size_t at, count;
    morf_area clip;
    const morf_prim *mask; /* begins the outermost mask in force, if `masks` is not 0 */
    unsigned masks;
    uint64_t mask_key; /* a hash of what has made masks since then */
} morf__gs_cursor;

/* One axis of a patch. Pixels from `first` to `end` have a texel each, except that those from
 * `same` to `same_end` share one. Private. */
typedef struct morf__gs_axis {
    int16_t first, same, same_end, end;
} morf__gs_axis;

/* Progress through a shape or a masked primitive. Private. */
typedef struct morf__gs_patch {
    uint64_t key;
    morf__gs_axis axes[2];
    int16_t width, height; /* of a cell of its texels; 0 before it is planned */
    morf_area cell;
    uint8_t format, piece, pass;
} morf__gs_patch;

/* Progress through a primitive whose image is larger than the window. Private. */
typedef struct morf__gs_cut {
    uint8_t triangle;      /* of a quad */
    int16_t width, height; /* of a cell; 0 before the first */
    morf_area cell, texels;
    bool drawn;
} morf__gs_cut;

#define MORF__GS_ROVERS 6

/* All private. */
typedef struct morf_gs {
    morf_gs_setup setup;
    uint16_t first_block, end_block;
    morf_gs_slot *lowest, *spare;
    morf_gs_slot *rovers[MORF__GS_ROVERS]; /* where each kind of search last stopped */
    const morf_gs_slot *held;
    size_t slots_pending;
    uint32_t uploaded; /* quadwords of the first pending slot */

    /* Of this list. */
    uint32_t list_number;
    uint16_t most_room[3]; /* in blocks, for each worth of what gives way */
    uint8_t least_slot_worth;
    bool is_surveyed, tried_packing;

    uint8_t stage;
    morf__gs_cursor cursor;
    morf__gs_cut cut;
    morf__gs_patch patch;
    size_t restored;
    void (*prologue)(struct morf_gs *gs, struct morf__packet *packet);
    uint16_t frame_page;
    morf_color background;

    bool colors_vary; /* in this run of like primitives */
    uint16_t known;   /* a bit for each register whose value in the GS is that in `registers` */
    uint64_t registers[10];
} morf_gs;

/* False if the window is not within VRAM or holds less than MORF_GS_WINDOW_MIN in whole blocks,
 * there are fewer than two slots, the context is neither, or the scissor is empty or out of range.
 * The slots and `restore` must last as long as the writer. */
bool morf_gs_init(morf_gs *gs, const morf_gs_setup *setup);

/* Starts on a list, which must stay as it is until it is all written. */
void morf_gs_begin(morf_gs *gs, const morf_prim *prims, size_t count);

/* Writes whole packets, MORF_GS_TRANSFER_MAX quadwords at most, and returns how many quadwords; 0
 * once the list is done, or if `capacity` is below MORF_GS_BUFFER_MIN. Send every buffer, in order,
 * and nothing else to the GS between those of one list. */
size_t morf_gs_write(morf_gs *gs, morf_qword *buffer, size_t capacity);

/* Whether all of the list has been written. */
bool morf_gs_done(const morf_gs *gs);

/* Art is known by its address. Call this between lists when the bytes at such an address have
 * changed (another bank was loaded there), something else has used the window, or a buffer was
 * written and never sent. */
void morf_gs_forget(morf_gs *gs);

/* The blocks of VRAM that an image takes, and those of its palette. */
unsigned morf_gs_image_blocks(unsigned format, unsigned width, unsigned height);
unsigned morf_gs_palette_blocks(unsigned format);

/* For a program with no graphics library, and for files. */

/* As morf_gs_begin, but first sets up all drawing state for a PSMCT32 frame at `page`, as wide as
 * the scissor's right edge, and fills the scissor with `background`. */
void morf_gs_begin_frame(morf_gs *gs, const morf_prim *prims, size_t count, unsigned page,
                         morf_color background);

/* The pages that such a frame takes. */
unsigned morf_gs_frame_pages(unsigned width, unsigned height);

/* Makes a writer for a self-contained stream: context 1, one packet, and for art all the VRAM after
 * a frame at page 0. Follow it with morf_gs_begin_frame for page 0. Twice as many slots as
 * primitives are always enough to give each image and palette its own base, while VRAM lasts.
 * False if the frame leaves no room for art, or there are fewer than two slots. */
bool morf_gs_init_stream(morf_gs *gs, morf_gs_slot *slots, size_t slot_count, unsigned width,
                         unsigned height);

MORF_END_DECLS

#endif
