/* Private: what the parts of the stage share. */
#ifndef MORF_STAGE_PARTS_H
#define MORF_STAGE_PARTS_H

#include "morf_stage.h"

/* A layout's stage, with its offsets made pointers. */
typedef struct morf__staging {
    morf__core *core;
    const morf__stage_program *program;
    morf__stage *stage;
    morf__performer *performers;
    morf__loaded_track *tracks;
} morf__staging;

/* In the queue, the `clip` of a signal or an end that comes from a loaded action. */
#define MORF__LOADED_EVENT 1

/* morf_stage_names.c */

/* What a name of the chunk means under this root: an id, or MORF_NO_ID. */
unsigned morf__stage_find(const morf__stage_program *program, enum morf__noun noun,
                          const uint8_t *chunk, uint32_t name, unsigned root);

/* The name as the program is told it. */
const char *morf__stage_spelling(const morf__loaded_track *track, uint32_t name);

void morf__stage_clip(const morf__staging *staging, const morf__loaded_track *track, uint32_t name);

/* False if there is no room for it yet. */
bool morf__stage_raise(const morf__staging *staging, const morf__loaded_track *track,
                       enum morf_event_kind kind, uint32_t name);

/* morf_stage_track.c */

/* Shows a track so many ticks later, but does not yet go on to its next row. */
void morf__loaded_pose(const morf__staging *staging, morf__loaded_track *track, morf_ticks ticks);

/* Takes the rows that are due. */
void morf__loaded_go_on(const morf__staging *staging, morf__loaded_track *track);

/* morf_stage_move.c, for a track whose row is a move. */

void morf__loaded_move_start(const morf__staging *staging, morf__loaded_track *track);
void morf__loaded_move_pose(const morf__staging *staging, morf__loaded_track *track);

/* Returns whether the move is over. */
bool morf__loaded_move_go_on(const morf__staging *staging, morf__loaded_track *track);

/* A bit for each `until call`; and the name of one. */
uint8_t morf__loaded_calls(const morf__loaded_track *track);
uint32_t morf__loaded_call(const morf__loaded_track *track, unsigned until);

/* NULL if the track's object has no such number. */
static inline int32_t *morf__driven(const morf__staging *staging, const morf__loaded_track *track,
                                    uint32_t drive)
{
    uint32_t at =
        drive < MORF__DRIVES ? staging->program->places[track->performer].drives[drive] : 0;
    return at ? (void *)((char *)staging->core + at) : NULL;
}

static inline uint32_t morf__at_most(uint32_t value, uint32_t limit)
{
    return value < limit ? value : limit;
}

#endif
