/* Flipbooks as part of a layout's event loop. */
#ifndef MORF_PLAYERS_H
#define MORF_PLAYERS_H

#include "morf_core.h"
#include "morf_flipbook.h"

static inline void morf_run_player(morf_core *core, const morf_program *program,
                                   morf_player *player, unsigned object, morf_ticks ticks)
{
    unsigned clip = morf_player_clip(player);
    enum morf_played played = morf_player_run(player, ticks);
    core->changed |= played != MORF_SAME_CEL;
    if (played == MORF_CLIP_ENDED)
        morf_raise(core, program, MORF_EVENT_CLIP_END, object, clip);
}

/* Ticks until a cel's time is up, or 0 if none ever will be. */
static inline morf_ticks morf_players_due(const morf_player *players, size_t count)
{
    morf_ticks due = MORF_NEVER;
    for (size_t i = 0; i < count; i++)
        due = morf_sooner(due, morf_player_due(&players[i]));
    return due == MORF_NEVER ? 0 : due;
}

#endif
