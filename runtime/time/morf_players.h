/* Flipbooks as part of a layout's event loop. */
#ifndef MORF_PLAYERS_H
#define MORF_PLAYERS_H

#include "morf_core.h"
#include "morf_flipbook.h"

static inline void morf__run_player(morf__core *core, const morf__program *program,
                                    morf__player *player, unsigned object, morf_ticks ticks)
{
    unsigned clip = morf__player_clip(player);
    enum morf__played played = morf__player_run(player, ticks);
    core->changed |= played != MORF__SAME_CEL;
    if (played == MORF__CLIP_ENDED)
        morf__raise(core, program, MORF_EVENT_CLIP_END, object, clip);
}

/* Ticks until a cel's time is up, or 0 if none ever will be. */
static inline morf_ticks morf__players_due(const morf__player *players, size_t count)
{
    morf_ticks due = MORF_NEVER;
    for (size_t i = 0; i < count; i++)
        due = morf__sooner(due, morf__player_due(&players[i]));
    return due == MORF_NEVER ? 0 : due;
}

#endif
