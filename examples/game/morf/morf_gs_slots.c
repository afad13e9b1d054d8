/* The slots, which never move: those in use are linked in order of address, and each is in a hash
 * chain. The heads of the chains are in the slots too, since the writer has no other memory. */
#include "morf_gs_parts.h"

void morf_gs_forget(morf_gs *gs)
{
    morf_gs_slot *slots = gs->setup.slots;
    for (size_t i = 0; i < gs->setup.slot_count; i++) {
        slots[i].bucket = NULL;
        slots[i].above = i + 1 < gs->setup.slot_count ? &slots[i + 1] : NULL;
    }
    gs->spare = slots;
    gs->lowest = NULL;
    gs->slots_pending = 0;
    for (int i = 0; i < MORF__GS_ROVERS; i++)
        gs->rovers[i] = NULL;
}

static morf_gs_slot **bucket_of(const morf_gs *gs, const morf_gs_slot *slot)
{
    uint32_t hash = ((uint32_t)(uintptr_t)slot->art ^ (uint32_t)slot->key) * 0x9E3779B1U;
    uint32_t count = gs->setup.slot_count < 0xFFFF ? (uint32_t)gs->setup.slot_count : 0xFFFF;
    return &gs->setup.slots[(hash >> 16) * count >> 16].bucket;
}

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

morf_gs_slot *morf__gs_find(const morf_gs *gs, const morf_gs_slot *wanted)
{
    morf_gs_slot *slot = *bucket_of(gs, wanted);
    while (slot && !holds(slot, wanted))
        slot = slot->chain;
    return slot;
}

void morf__gs_insert(morf_gs *gs, const morf_gs_slot *contents, morf_gs_slot *below)
{
    morf_gs_slot *slot = gs->spare, *bucket = slot->bucket;
    gs->spare = slot->above;
    MORF__COPY(slot, contents, sizeof *slot);
    slot->bucket = bucket;
    slot->chain = *bucket_of(gs, slot);
    *bucket_of(gs, slot) = slot;

    slot->below = below;
    slot->above = morf__gs_above(gs, below);
    *(below ? &below->above : &gs->lowest) = slot;
    if (slot->above)
        slot->above->below = slot;
    gs->slots_pending += slot->pending;
}

void morf__gs_remove(morf_gs *gs, morf_gs_slot *slot)
{
    morf_gs_slot **link = bucket_of(gs, slot);
    while (*link != slot)
        link = &(*link)->chain;
    *link = slot->chain;

    *(slot->below ? &slot->below->above : &gs->lowest) = slot->above;
    if (slot->above)
        slot->above->below = slot->below;
    for (int i = 0; i < MORF__GS_ROVERS; i++)
        if (gs->rovers[i] == slot)
            gs->rovers[i] = slot->below;
    gs->slots_pending -= slot->pending;
    slot->above = gs->spare;
    gs->spare = slot;
}
