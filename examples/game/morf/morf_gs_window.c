/* Decides what stays in the window of VRAM.
 *
 * If all of a list's art fits, it is all there after the list. If not, art that the list is done
 * with gives way before art that it still needs, so the same few blocks take turns and the rest
 * stays from frame to frame.
 *
 * The time is linear in the list and the slots. Each search goes on from where it last stopped, one
 * that has failed is not tried again for as much, and the rest look only a short way. */
#include "morf_gs_parts.h"

/* How readily a slot gives way. The first three are also the rovers that look for such room. */
enum worth {
    FREE,
    OLD_PATCH, /* most are of shapes that have changed since */
    UNUSED,    /* by this list, so far as is known */
    DONE,
    NEEDED,
    HELD /* by the present primitive */
};

enum { TURNS_ROVER = UNUSED + 1, SLOT_ROVER };

#define NEAR_RECORDS 64 /* in which art that came during a list is looked for again */
#define NEAR_PLACES 16  /* of which the cheapest is taken when art has to take turns */

static unsigned window_blocks(const morf_gs *gs)
{
    return (unsigned)(gs->end_block - gs->first_block);
}

static unsigned whole_blocks(const morf_image *image)
{
    return morf_gs_image_blocks(morf_image_format(image), morf_image_width(image),
                                morf_image_height(image));
}

unsigned morf__gs_room_for(const morf_gs *gs, const morf_image *image)
{
    return window_blocks(gs) - morf_gs_palette_blocks(morf_image_format(image));
}

bool morf__gs_fits(const morf_gs *gs, const morf_image *image)
{
    return whole_blocks(image) <= morf__gs_room_for(gs, image);
}

void morf__gs_open_window(morf_gs *gs)
{
    gs->list_number++;
    gs->is_surveyed = gs->tried_packing = false;
    gs->least_slot_worth = OLD_PATCH;
    for (int worth = FREE; worth <= UNUSED; worth++)
        gs->most_room[worth] = (uint16_t)window_blocks(gs);
    for (morf_gs_slot *slot = gs->lowest, *next; slot; slot = next) {
        next = slot->above;
        slot->next_use = SIZE_MAX;
        /* A patch that a list left half sent cannot be finished without that list. */
        if (slot->pending && slot->key != 0)
            morf__gs_remove(gs, slot);
    }
}

/* Describing art */

static morf_gs_slot palette_slot(const morf_color *palette, unsigned format)
{
    bool large = format == MORF_PSMT8;
    return (morf_gs_slot){.art = palette,
                          .texels = morf__gs_area(0, 0, large ? 16 : 8, large ? 16 : 2),
                          .blocks = (uint16_t)morf_gs_palette_blocks(format),
                          .format = (uint8_t)format,
                          .is_palette = true};
}

static morf_gs_slot whole_image(const morf_image *image)
{
    morf_area all =
        morf__gs_area(0, 0, (int)morf_image_width(image), (int)morf_image_height(image));
    return (morf_gs_slot){
        .art = image, .texels = all, .source = all, .format = (uint8_t)morf_image_format(image)};
}

/* Grows the texels that are wanted to a size that the GS can read. */
static void size_image(morf_gs_slot *wanted)
{
    unsigned full_width = morf_image_width(wanted->art);
    unsigned full_height = morf_image_height(wanted->art);
    int width = morf__gs_piece_side(morf__gs_width(wanted->texels), full_width);
    int height = morf__gs_piece_side(morf__gs_height(wanted->texels), full_height);
    int x = width == (int)full_width ? 0 : wanted->texels.x0;
    int y = height == (int)full_height ? 0 : wanted->texels.y0;
    wanted->texels = morf__gs_area(x, y, x + width, y + height);
    wanted->blocks =
        (uint16_t)morf_gs_image_blocks(wanted->format, (unsigned)width, (unsigned)height);
}

/* Moves on to the next primitive that shows an image by itself. Describes that and its palette, and
 * returns how many those are; 0 at the end. */
static int next_art(const morf_gs *gs, morf__gs_cursor *cursor, morf_gs_slot art[2])
{
    while (morf__gs_seek(cursor, gs->setup.scissor)) {
        const morf_prim *prim = &cursor->prims[cursor->at++];
        if (prim->image && cursor->masks == 0) {
            art[0] = whole_image(prim->image);
            art[1] = palette_slot(prim->palette, art[0].format);
            return art[1].blocks != 0 ? 2 : 1;
        }
    }
    return 0;
}

/* What it would cost to lose art */

/* Tells each slot of its last use in the rest of the list. */
static void survey(morf_gs *gs)
{
    morf__gs_cursor cursor = gs->cursor;
    morf_gs_slot art[2];
    for (int count; !gs->is_surveyed && (count = next_art(gs, &cursor, art)) != 0;) {
        for (int i = 0; i < count; i++) {
            morf_gs_slot *slot = morf__gs_find(gs, &art[i]);
            if (slot)
                slot->next_use = cursor.at;
        }
    }
    gs->is_surveyed = true;
}

static void look_ahead(const morf_gs *gs, morf_gs_slot *slot)
{
    /* That its image comes again says little about a piece. */
    bool whole = slot->is_palette || (morf__gs_full_width(slot) && morf__gs_full_height(slot));
    morf__gs_cursor near = gs->cursor;
    if (near.count - near.at > NEAR_RECORDS)
        near.count = near.at + NEAR_RECORDS;
    slot->next_use =
        whole ? morf__gs_next_use(near, gs->setup.scissor, slot->art, slot->format) : SIZE_MAX;
}

/* Only says whether a slot is DONE or NEEDED if asked `exactly`. */
static enum worth worth_of(const morf_gs *gs, morf_gs_slot *slot, bool exactly)
{
    const uint32_t age = gs->list_number - slot->last_list;
    if (slot == gs->held)
        return HELD;
    if (exactly && slot->next_use <= gs->cursor.at)
        look_ahead(gs, slot);
    if (slot->next_use != SIZE_MAX)
        return NEEDED;
    return age == 0 ? DONE : age > 1 && slot->key != 0 ? OLD_PATCH : UNUSED;
}

/* Making room. A place is given by the slot below it, which is NULL at the window's start. */

static unsigned block_above(const morf_gs *gs, const morf_gs_slot *below)
{
    return below ? (unsigned)below->block + below->blocks : gs->first_block;
}

/* Looks upwards from a place for one where nothing is worth more. If there is none, it gives the
 * most blocks that there were. */
static unsigned sweep(morf_gs *gs, morf_gs_slot **place, enum worth worth, unsigned blocks)
{
    unsigned most = 0;
    for (morf_gs_slot *slot = morf__gs_above(gs, *place);; slot = slot->above) {
        unsigned room = (slot ? slot->block : gs->end_block) - block_above(gs, *place);
        most = room > most ? room : most;
        if (room >= blocks || !slot)
            return most;
        if (worth_of(gs, slot, false) > worth)
            *place = slot;
    }
}

static bool find_room(morf_gs *gs, morf_gs_slot **place, enum worth worth, unsigned blocks)
{
    if (blocks > gs->most_room[worth])
        return false;
    if (worth != FREE)
        survey(gs);
    *place = gs->rovers[worth];
    if (sweep(gs, place, worth, blocks) >= blocks)
        return true;
    *place = NULL;
    unsigned most = sweep(gs, place, worth, blocks);
    if (most < blocks)
        gs->most_room[worth] = (uint16_t)most;
    return most >= blocks;
}

#define COST_NEVER UINT32_MAX

static uint32_t cost_of(const morf_gs *gs, morf_gs_slot *slot)
{
    const enum worth worth = worth_of(gs, slot, true);
    return worth == HELD ? COST_NEVER : worth < DONE ? 0 : (uint32_t)slot->blocks << (worth - DONE);
}

static uint32_t cost_at(const morf_gs *gs, const morf_gs_slot *place, unsigned blocks)
{
    const unsigned end = block_above(gs, place) + blocks;
    uint32_t sum = end > gs->end_block ? COST_NEVER : 0;
    for (morf_gs_slot *slot = morf__gs_above(gs, place);
         slot && slot->block < end && sum != COST_NEVER; slot = slot->above) {
        uint32_t cost = cost_of(gs, slot);
        sum = cost == COST_NEVER ? cost : sum + cost;
    }
    return sum;
}

/* The cheapest of the places from where art last took turns: for so many blocks, or with 0 for the
 * slot above. False if there is none. */
static bool find_turn(morf_gs *gs, morf_gs_slot **best, unsigned blocks)
{
    morf_gs_slot *const first = gs->rovers[TURNS_ROVER], *place = first;
    uint32_t least = COST_NEVER;
    int tries = 0;
    do {
        morf_gs_slot *above = morf__gs_above(gs, place);
        uint32_t cost = blocks > 0 ? cost_at(gs, place, blocks)
                        : above    ? cost_of(gs, above)
                                   : COST_NEVER;
        if (cost < least) {
            least = cost;
            *best = place;
        }
        place = above;
    } while (place != first && least > 0 && (++tries < NEAR_PLACES || least == COST_NEVER));
    if (least != COST_NEVER)
        gs->rovers[TURNS_ROVER] = *best;
    return least != COST_NEVER;
}

/* False if the list uses all that are in the window. */
static bool free_unused_slot(morf_gs *gs)
{
    survey(gs);
    for (; gs->least_slot_worth <= UNUSED; gs->least_slot_worth++) {
        morf_gs_slot *const first = gs->rovers[SLOT_ROVER], *slot = first;
        do {
            if (slot && worth_of(gs, slot, false) <= gs->least_slot_worth) {
                gs->rovers[SLOT_ROVER] = slot;
                morf__gs_remove(gs, slot);
                return true;
            }
            slot = morf__gs_above(gs, slot);
        } while (slot != first);
    }
    return false;
}

/* To count each missing image and palette once, it gives them slots for a while, at the start. */
static bool list_fits(morf_gs *gs, unsigned blocks)
{
    morf__gs_cursor cursor = gs->cursor;
    morf_gs_slot art[2];
    size_t missing = 0;
    for (morf_gs_slot *slot = gs->lowest; slot; slot = slot->above)
        blocks += worth_of(gs, slot, false) > UNUSED ? slot->blocks : 0U;
    bool fits = blocks <= window_blocks(gs);
    for (int count; fits && (count = next_art(gs, &cursor, art)) != 0;) {
        for (int i = 0; fits && i < count; i++) {
            if (morf__gs_find(gs, &art[i]))
                continue;
            blocks += art[i].is_palette ? art[i].blocks : whole_blocks(art[i].art);
            fits = blocks <= window_blocks(gs) && (gs->spare || free_unused_slot(gs));
            if (fits) {
                morf__gs_insert(gs, &art[i], NULL);
                missing++;
            }
        }
    }
    for (; missing > 0; missing--)
        morf__gs_remove(gs, gs->lowest);
    return fits;
}

/* Drops what the list does not use and closes the gaps. What moves is uploaded again,
 * but for a patch, which has to wait for its primitive. */
static void pack(morf_gs *gs)
{
    for (morf_gs_slot *slot = gs->lowest, *next; slot; slot = next) {
        const unsigned block = block_above(gs, slot->below);
        next = slot->above;
        if (worth_of(gs, slot, false) <= UNUSED || (slot->key != 0 && slot->block != block)) {
            morf__gs_remove(gs, slot);
        } else if (slot->block != block) {
            slot->block = (uint16_t)block;
            slot->pending = true;
            gs->slots_pending++;
        }
    }
    gs->most_room[FREE] = (uint16_t)window_blocks(gs);
}

/* Returns the rover that found the place, or else TURNS_ROVER. */
static int choose_place(morf_gs *gs, morf_gs_slot **place, const morf_gs_slot *wanted)
{
    for (int worth = FREE; worth <= UNUSED; worth++)
        if (find_room(gs, place, (enum worth)worth, wanted->blocks))
            return worth;
    if (!gs->tried_packing) {
        gs->tried_packing = true;
        if (list_fits(gs, morf__gs_needs_patch(&gs->cursor) ? wanted->blocks : 0U)) {
            pack(gs);
            if (find_room(gs, place, FREE, wanted->blocks))
                return FREE;
        }
    }
    if (!find_turn(gs, place, wanted->blocks)) {
        /* The primitive's other half is in the way. It comes back straight after this one. */
        while (gs->lowest)
            morf__gs_remove(gs, gs->lowest);
        gs->most_room[FREE] = (uint16_t)window_blocks(gs);
        *place = NULL;
    }
    return TURNS_ROVER;
}

/* `held` is the primitive's other half, if that is there. */
static void add(morf_gs *gs, morf_gs_slot *wanted, const morf_gs_slot *held)
{
    morf_gs_slot *place = NULL;
    gs->held = held;
    if (!gs->spare && !free_unused_slot(gs) && find_turn(gs, &place, 0))
        morf__gs_remove(gs, morf__gs_above(gs, place));
    const int rover = choose_place(gs, &place, wanted);
    wanted->block = (uint16_t)block_above(gs, place);
    wanted->last_list = gs->list_number;
    wanted->pending = true;
    for (morf_gs_slot *slot; (slot = morf__gs_above(gs, place)) != NULL &&
                             slot->block < wanted->block + wanted->blocks;)
        morf__gs_remove(gs, slot);
    morf__gs_insert(gs, wanted, place);
    gs->rovers[rover] = gs->rovers[MORF__GS_UPLOAD_ROVER] = place;
}

static const morf_gs_slot *use(const morf_gs *gs, const morf_gs_slot *wanted)
{
    morf_gs_slot *slot = morf__gs_find(gs, wanted);
    if (slot) {
        slot->last_list = gs->list_number;
        slot->next_use = slot->next_use == SIZE_MAX ? 0 : slot->next_use;
    }
    return slot;
}

static bool fetch(morf_gs *gs, morf_gs_slot *image, const morf_color *colors, morf__gs_art *art)
{
    art->image = use(gs, image);
    art->palette = NULL;
    if (morf_format_colors(image->format) != 0) {
        morf_gs_slot palette = palette_slot(colors, image->format);
        art->palette = use(gs, &palette);
        if (!art->palette) {
            add(gs, &palette, art->image);
            return false;
        }
    }
    if (art->image)
        return true;
    if (image->key == 0)
        size_image(image);
    add(gs, image, art->palette);
    return false;
}

bool morf__gs_fetch(morf_gs *gs, morf_area texels, morf__gs_art *art)
{
    const morf_prim *prim = &gs->cursor.prims[gs->cursor.at];
    morf_gs_slot image = {.art = prim->image,
                          .texels = texels,
                          .source = morf__gs_shown_texels(prim),
                          .format = (uint8_t)morf_image_format(prim->image)};
    return fetch(gs, &image, prim->palette, art);
}

bool morf__gs_fetch_patch(morf_gs *gs, const morf_image *header, uint64_t key, int width,
                          int height, morf__gs_art *art)
{
    const unsigned format = morf_image_format(header);
    morf_gs_slot patch = {
        .art = header,
        .key = key,
        .texels = morf__gs_area(0, 0, width, height),
        .blocks = (uint16_t)morf_gs_image_blocks(format, (unsigned)width, (unsigned)height),
        .format = (uint8_t)format};
    return fetch(gs, &patch, &morf__gs_ramp, art);
}
