/* Decides what stays in the pages. A page is filled in shelves, each holding things of about one
 * height, and the shelves that have been out of use the longest give way to a new one. */
#include "morf_gpu_parts.h"

#define WAYS 8 /* slots in which a key may be */

/* Lists for which a shelf that is out of use is worth another page. */
enum { FLEETING_LISTS = 8, LASTING_LISTS = 600 };

void morf_gpu_forget(morf_gpu *gpu)
{
    MORF__FILL(gpu->slots, 0, sizeof gpu->slots);
    MORF__FILL(gpu->shelves, 0, sizeof gpu->shelves);
    gpu->list_number = gpu->last_serial = 0;
    gpu->pages_begun = 0;
}

static morf__gpu_slot *slots_for(morf_gpu *gpu, uint64_t key)
{
    return &gpu->slots[(size_t)((uint32_t)(key >> 32) % (MORF__GPU_SLOTS / WAYS)) * WAYS];
}

static void keep(const morf_gpu *gpu, morf__gpu_shelf *shelf)
{
    shelf->kept_until = gpu->list_number + (shelf->is_fleeting ? FLEETING_LISTS : LASTING_LISTS);
}

morf__gpu_slot *morf__gpu_find(morf_gpu *gpu, uint64_t key)
{
    morf__gpu_slot *slot = slots_for(gpu, key);
    for (const morf__gpu_slot *end = slot + WAYS; slot < end; slot++) {
        if (slot->key != key || slot->last_list == 0)
            continue;
        if (slot->shelf != 0) {
            morf__gpu_shelf *shelf = &gpu->shelves[slot->page][slot->is.area.y0 / MORF__GPU_BAND];
            if (shelf->serial != slot->shelf) {
                slot->last_list = 0;
                return NULL;
            }
            keep(gpu, shelf);
        }
        slot->last_list = gpu->list_number;
        return slot;
    }
    return NULL;
}

morf__gpu_slot *morf__gpu_add(morf_gpu *gpu, uint64_t key)
{
    morf__gpu_slot *slots = slots_for(gpu, key), *oldest = slots;
    for (int i = 1; i < WAYS; i++)
        oldest = slots[i].last_list < oldest->last_list ? &slots[i] : oldest;
    oldest->key = key;
    oldest->last_list = gpu->list_number;
    oldest->shelf = 0;
    return oldest;
}

void morf__gpu_begin_page(morf_gpu *gpu, unsigned page)
{
    enum { SIDE = 2 * MORF__GPU_WHITE / MORF_GPU_TEXEL };
    morf_color white[SIDE * SIDE];
    if (page < gpu->pages_begun)
        return;
    MORF__FILL(white, 255, sizeof white);
    gpu->setup.upload(gpu->setup.data, page, morf__gpu_area(0, 0, SIDE, SIDE), white);
    gpu->pages_begun = page + 1;
}

struct place {
    unsigned page;
    int band;
    uint32_t kept_until; /* of the shelves that are there */
};

static bool find_shelf(const morf_gpu *gpu, struct place *place, int width, int bands,
                       bool is_fleeting)
{
    for (place->page = 0; place->page < gpu->pages_begun; place->page++) {
        for (place->band = 1; place->band < MORF__GPU_BANDS; place->band++) {
            const morf__gpu_shelf *shelf = &gpu->shelves[place->page][place->band];
            if (shelf->serial != 0 && shelf->is_fleeting == is_fleeting && shelf->bands >= bands &&
                shelf->bands <= bands + bands / 2 && shelf->filled + width <= MORF_GPU_PAGE_SIDE)
                return true;
        }
    }
    return false;
}

static void find_oldest(const morf_gpu *gpu, unsigned page, int bands, struct place *best)
{
    const morf__gpu_shelf *shelves = gpu->shelves[page];
    for (int band = 1; band + bands <= MORF__GPU_BANDS;
         band += shelves[band].serial != 0 ? shelves[band].bands : 1) {
        struct place here = {page, band, 0};
        for (int i = band; i < band + bands; i++)
            if (shelves[i].serial != 0 && shelves[i].kept_until > here.kept_until)
                here.kept_until = shelves[i].kept_until;
        if (here.kept_until < best->kept_until)
            *best = here;
    }
}

static struct place make_shelf(morf_gpu *gpu, int bands, bool is_fleeting)
{
    struct place best = {0, 1, UINT32_MAX};
    for (unsigned page = 0; page < gpu->setup.page_count && best.kept_until > gpu->list_number;
         page++)
        find_oldest(gpu, page, bands, &best);
    /* Triangles that are waiting may show what is there. */
    if (best.kept_until > gpu->list_number)
        morf__gpu_flush(gpu);
    morf__gpu_begin_page(gpu, best.page);
    morf__gpu_shelf *shelf = &gpu->shelves[best.page][best.band];
    for (int i = 1; i < bands; i++)
        shelf[i].serial = 0;
    *shelf = (morf__gpu_shelf){++gpu->last_serial, 0, 0, (uint8_t)bands, is_fleeting};
    return best;
}

void morf__gpu_make_room(morf_gpu *gpu, morf__gpu_slot *slot, int width, int height,
                         bool is_fleeting)
{
    const int bands = (height + MORF__GPU_BAND - 1) / MORF__GPU_BAND;
    struct place place;
    if (!find_shelf(gpu, &place, width, bands, is_fleeting))
        place = make_shelf(gpu, bands, is_fleeting);
    morf__gpu_shelf *shelf = &gpu->shelves[place.page][place.band];
    const int top = place.band * MORF__GPU_BAND;
    slot->shelf = shelf->serial;
    slot->page = (uint8_t)place.page;
    slot->is.area = morf__gpu_area(shelf->filled, top, shelf->filled + width, top + height);
    shelf->filled = (uint16_t)(shelf->filled + width);
    keep(gpu, shelf);
}
