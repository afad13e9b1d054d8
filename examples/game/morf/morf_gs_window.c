/* Decides what stays in the window of VRAM. The slots in use are kept in order of address.
 *
 * If all of a list's art fits, it is all there after the list. If not, art that the list is done
 * with gives way before art that it still needs, so the same few blocks take turns and the rest
 * stays from frame to frame. */
#include "morf_gs_parts.h"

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

void morf_gs_forget(morf_gs *gs)
{
    gs->slots_used = gs->slots_pending = 0;
}

/* Finding art */

static bool holds(const morf_gs_slot *slot, const morf_gs_slot *wanted)
{
    if (slot->art != wanted->art || slot->format != wanted->format)
        return false;
    if (slot->is_palette || slot->key != 0)
        return slot->key == wanted->key;
    const morf_area *has = &slot->texels, *needs = &wanted->texels;
    const morf_area *source = &slot->source, *shown = &wanted->source;
    return (morf__gs_full_width(slot) || (has->x0 <= needs->x0 && needs->x1 <= has->x1 &&
                                          source->x0 == shown->x0 && source->x1 == shown->x1)) &&
           (morf__gs_full_height(slot) || (has->y0 <= needs->y0 && needs->y1 <= has->y1 &&
                                           source->y0 == shown->y0 && source->y1 == shown->y1));
}

static morf_gs_slot *find(morf_gs *gs, const morf_gs_slot *wanted)
{
    size_t *at = &gs->last_found[wanted->is_palette];
    for (size_t tries = 0; tries < gs->slots_used; tries++, ++*at) {
        if (*at >= gs->slots_used)
            *at = 0;
        morf_gs_slot *slot = &gs->setup.slots[*at];
        if (holds(slot, wanted)) {
            slot->last_list = gs->list_number;
            return slot;
        }
    }
    return NULL;
}

/* What it would cost to lose art */

#define COST_IN_LIST ((uint64_t)1 << 32) /* more than all other art together */
#define COST_NEVER UINT64_MAX

static void look_ahead(morf_gs *gs)
{
    for (size_t i = 0; i < gs->slots_used; i++) {
        morf_gs_slot *slot = &gs->setup.slots[i];
        if (slot->next_use > gs->cursor.at)
            continue;
        /* That its image comes again says little about a piece. */
        bool whole = slot->is_palette || (morf__gs_full_width(slot) && morf__gs_full_height(slot));
        slot->next_use =
            whole ? morf__gs_next_use(gs->cursor, gs->setup.scissor, slot->art, slot->format)
                  : SIZE_MAX;
    }
}

static uint64_t cost_of(const morf_gs *gs, const morf_gs_slot *slot)
{
    uint32_t blocks = slot->blocks, age = gs->list_number - slot->last_list;
    if (slot->next_use == gs->cursor.at + 1)
        return COST_NEVER;
    if (slot->next_use != SIZE_MAX)
        return (uint64_t)(2 * blocks) << 32;
    if (age == 0)
        return (uint64_t)blocks << 32;
    /* Most old patches are of shapes that have changed since, so their size is no reason to stay.
     */
    return (slot->key != 0 ? 1 : blocks) * (1 + 4096 / age);
}

/* Making room */

/* Slots from `first` up to `end` would give way to art at `block`. */
typedef struct place {
    size_t first, end;
    unsigned block;
    uint64_t cost;
} place;

static place cheapest_place(const morf_gs *gs, unsigned blocks, bool only_free)
{
    const morf_gs_slot *slots = gs->setup.slots;
    place best = {0, 0, 0, COST_NEVER};
    for (size_t i = 0; i <= gs->slots_used && best.cost > 0; i++) {
        place here = {i, i, gs->first_block, 0};
        if (i > 0)
            here.block = (unsigned)slots[i - 1].block + slots[i - 1].blocks;
        if (here.block + blocks > gs->end_block)
            break;
        for (; here.cost < best.cost && here.end < gs->slots_used &&
               slots[here.end].block < here.block + blocks;
             here.end++) {
            uint64_t cost = only_free ? COST_NEVER : cost_of(gs, &slots[here.end]);
            here.cost = cost == COST_NEVER ? cost : here.cost + cost;
        }
        if (here.cost < best.cost)
            best = here;
    }
    return best;
}

static void remove_slots(morf_gs *gs, size_t first, size_t end)
{
    morf_gs_slot *slots = gs->setup.slots;
    size_t kept = 0;
    for (size_t i = 0; i < gs->slots_used; i++) {
        if (i < first || i >= end)
            slots[kept++] = slots[i];
        else if (slots[i].pending)
            gs->slots_pending--;
    }
    gs->slots_used = kept;
}

static void free_a_slot(morf_gs *gs)
{
    const morf_gs_slot *slots = gs->setup.slots;
    size_t cheapest = 0;
    for (size_t i = 1; i < gs->slots_used; i++)
        if (cost_of(gs, &slots[i]) < cost_of(gs, &slots[cheapest]))
            cheapest = i;
    remove_slots(gs, cheapest, cheapest + 1);
}

static bool list_fits(const morf_gs *gs)
{
    morf_area screen = gs->setup.scissor;
    morf__gs_cursor cursor = {.prims = gs->cursor.prims, .count = gs->cursor.count, .clip = screen};
    unsigned blocks = 0;
    while (blocks <= window_blocks(gs) && morf__gs_seek(&cursor, screen)) {
        const morf_prim *prim = &cursor.prims[cursor.at++];
        if (!prim->image || cursor.masks > 0)
            continue;
        /* Each counts at its last use. */
        unsigned format = morf_image_format(prim->image);
        if (morf__gs_next_use(cursor, screen, prim->image, format) == SIZE_MAX)
            blocks += whole_blocks(prim->image);
        if (prim->palette && morf__gs_next_use(cursor, screen, prim->palette, format) == SIZE_MAX)
            blocks += morf_gs_palette_blocks(format);
    }
    return blocks <= window_blocks(gs);
}

/* Drops what the list does not use and closes the gaps. What moves is uploaded again,
 * but for a patch, which has to wait for its primitive. */
static void pack(morf_gs *gs)
{
    size_t kept = 0;
    unsigned block = gs->first_block;
    for (size_t i = 0; i < gs->slots_used; i++) {
        morf_gs_slot slot = gs->setup.slots[i];
        if (cost_of(gs, &slot) < COST_IN_LIST || (slot.key != 0 && slot.block != block))
            continue;
        slot.pending = slot.block != block;
        slot.block = (uint16_t)block;
        block += slot.blocks;
        gs->slots_pending += slot.pending;
        gs->setup.slots[kept++] = slot;
    }
    gs->slots_used = kept;
}

static place make_room(morf_gs *gs, unsigned blocks)
{
    if (gs->slots_used == gs->setup.slot_count) {
        look_ahead(gs);
        free_a_slot(gs);
    }
    place best = cheapest_place(gs, blocks, true);
    if (best.cost == 0)
        return best;

    look_ahead(gs);
    best = cheapest_place(gs, blocks, false);
    if (best.cost >= COST_IN_LIST && !gs->tried_packing) {
        gs->tried_packing = true;
        if (list_fits(gs)) {
            pack(gs);
            best = cheapest_place(gs, blocks, false);
        }
    }
    /* The primitive's other half is in the way. It comes back straight after this one. */
    if (best.cost == COST_NEVER)
        best = (place){0, gs->slots_used, gs->first_block, 0};
    remove_slots(gs, best.first, best.end);
    return best;
}

static void add(morf_gs *gs, morf_gs_slot slot)
{
    place room = make_room(gs, slot.blocks);
    morf_gs_slot *slots = gs->setup.slots;
    slot.block = (uint16_t)room.block;
    slot.last_list = gs->list_number;
    slot.pending = true;
    gs->slots_pending++;
    gs->slots_used++;
    /* By exchanges: a compiler would turn a plain shift into a call of memmove. */
    for (size_t i = room.first; i + 1 < gs->slots_used; i++) {
        morf_gs_slot displaced = slots[i];
        slots[i] = slot;
        slot = displaced;
    }
    slots[gs->slots_used - 1] = slot;
}

static morf_gs_slot palette_slot(morf_gs_slot wanted)
{
    bool large = wanted.format == MORF_PSMT8;
    wanted.texels = morf__gs_area(0, 0, large ? 16 : 8, large ? 16 : 2);
    wanted.blocks = (uint16_t)morf_gs_palette_blocks(wanted.format);
    return wanted;
}

static morf_gs_slot image_slot(morf_gs_slot wanted)
{
    unsigned full_width = morf_image_width(wanted.art), full_height = morf_image_height(wanted.art);
    int width = morf__gs_piece_side(morf__gs_width(wanted.texels), full_width);
    int height = morf__gs_piece_side(morf__gs_height(wanted.texels), full_height);
    int x = width == (int)full_width ? 0 : wanted.texels.x0;
    int y = height == (int)full_height ? 0 : wanted.texels.y0;
    wanted.texels = morf__gs_area(x, y, x + width, y + height);
    wanted.blocks =
        (uint16_t)morf_gs_image_blocks(wanted.format, (unsigned)width, (unsigned)height);
    return wanted;
}

bool morf__gs_fetch(morf_gs *gs, morf_area texels, morf__gs_art *art)
{
    const morf_prim *prim = &gs->cursor.prims[gs->cursor.at];
    uint8_t format = (uint8_t)morf_image_format(prim->image);
    morf_gs_slot image = {.art = prim->image,
                          .texels = texels,
                          .source = morf__gs_shown_texels(prim),
                          .format = format};
    morf_gs_slot palette = {.art = prim->palette, .format = format, .is_palette = true};

    art->palette = NULL;
    if (morf_format_colors(format) != 0) {
        art->palette = find(gs, &palette);
        if (!art->palette) {
            add(gs, palette_slot(palette));
            return false;
        }
    }
    art->image = find(gs, &image);
    if (!art->image)
        add(gs, image_slot(image));
    return art->image != NULL;
}

bool morf__gs_fetch_patch(morf_gs *gs, const morf_image *header, uint64_t key, int width,
                          int height, morf__gs_art *art)
{
    uint8_t format = (uint8_t)morf_image_format(header);
    morf_gs_slot patch = {.art = header, .key = key, .format = format};
    morf_gs_slot palette = {.art = &morf__gs_ramp, .format = format, .is_palette = true};
    art->palette = NULL;
    if (format == MORF_PSMT8) {
        morf_gs_slot *found = find(gs, &palette);
        if (!found) {
            add(gs, palette_slot(palette));
            return false;
        }
        found->next_use = gs->cursor.at + 1;
        art->palette = found;
    }
    art->image = find(gs, &patch);
    if (!art->image) {
        patch.texels = morf__gs_area(0, 0, width, height);
        patch.blocks = (uint16_t)morf_gs_image_blocks(format, (unsigned)width, (unsigned)height);
        add(gs, patch);
    }
    return art->image != NULL;
}
