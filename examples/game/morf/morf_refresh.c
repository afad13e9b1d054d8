/* A refresh from start to end, and what its passes share. */
#include "morf_bank_format.h"
#include "morf_passes.h"

/* An area costs a walk and a transfer, which is about what so many pixels do. */
enum { AREAS = 8, SPARE_PIXELS = 128 };

uint32_t morf__hash_words(uint32_t hash, const void *words, size_t size)
{
    for (const uint8_t *at = words, *end = at + size; at < end; at += 4)
        hash = morf__hash(hash, morf__load32(at));
    return hash;
}

uint32_t morf__bank_stamp(const morf_bank *bank)
{
    uint32_t checksum = bank->bytes ? morf__read32(bank->bytes + MORF__HEAD_CHECKSUM) : 0;
    return morf__hash_words(checksum, (const void *)&bank->bytes, sizeof bank->bytes);
}

/* Objects that never change have no marks, and this is all that their pixels depend on. */
static uint32_t hash_setting(const morf__refresh *job)
{
    const morf_panel *panel = job->panel;
    const morf_color *under = &panel->background;
    const uint32_t words[] = {
        (uint32_t)job->core->x,
        (uint32_t)job->core->y,
        (uint32_t)(job->core->priority << 24 | under->r << 16 | under->g << 8 | under->b),
        (uint32_t)panel->width << 16 | (uint32_t)panel->height,
        (uint32_t)panel->turn,
        (uint32_t)(uintptr_t)panel->pixels};
    uint32_t hash = morf__hash_words(job->art, words, sizeof words);
    return hash ? hash : 1;
}

/* False if nothing can be sent to this panel. */
static bool start_grid(morf__grid *grid, const morf__refresh *job)
{
    const uint32_t most = MORF_SCREEN_MAX * MORF_SCREEN_MAX * 8;
    const morf_panel *panel = job->panel;
    if (!panel->pixels || !panel->buffers[0] || !panel->send ||
        (((unsigned)panel->width - 1) | ((unsigned)panel->height - 1)) >= MORF_SCREEN_MAX)
        return false;
    grid->adapter = job->adapter ? job->adapter : panel->pixels->adapter;
    grid->size[0] = panel->width;
    grid->size[1] = panel->height;
    grid->cell[0] = grid->cell[1] = 1;
    grid->bytes = panel->buffer_size < most ? (uint32_t)panel->buffer_size : most;
    grid->has_shapes = job->scene->has_shapes;
    grid->room = grid->bytes >> (panel->pixels->drawn_size >> 1);
    grid->swapped = false;
    return grid->adapter ? grid->adapter->start(grid, panel) : grid->room > 0;
}

bool morf__refresh_panel(const morf__refresh *job)
{
    morf__grid grid;
    if (!start_grid(&grid, job))
        return false;
    morf_area areas[AREAS];
    morf__areas damage = {areas, 0, AREAS, SPARE_PIXELS};
    uint32_t setting = hash_setting(job);
    if (job->display->setting != setting) {
        job->display->setting = setting;
        if (job->marks)
            MORF__FILL(job->marks, 0, job->scene->marks * sizeof *job->marks);
        areas[damage.count++] = (morf_area){0, 0, (int16_t)grid.size[0], (int16_t)grid.size[1]};
    }
    morf__find_damage(job, &grid, &damage);
    if (damage.count > 0)
        morf__send_areas(job, &grid, &damage);
    return damage.count > 0;
}
